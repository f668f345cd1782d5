import re
import sys

from playwright.sync_api import expect

from tests.support.browser import jupyter_lab
from tests.support.classroom import LESSON, NOTEBOOK, nncourse, notebook, read_csv, write_files
from tests.support.pictures import noise, uri

SCRIPT = "<img src=x onerror='window.ran=1'><script>window.ran=1</script>"
ANSWER = rf"Since $\frac{{a}}{{b}}$ grows. {SCRIPT} [more](page.html) $\text{{{SCRIPT}}}$"
ANSWER += f" ![]({uri(noise())}) ![](https://example.org/a.png)"
ANSWER += r" \begin{equation}\sqrt{c}\end{equation}"
PRINTS = f"def penalty(thetas, lam, m):\n    print({SCRIPT!r})  # {SCRIPT}\n    return 0.0"


def test_marking_a_repaired_and_an_unreadable_submission(course, tmp_path, page):
    work = notebook(written_answer=ANSWER, penalty=PRINTS)
    write_files(course.submitted("repaired", LESSON), {"copy of it.ipynb": work})
    write_files(course.submitted("unreadable", LESSON), {NOTEBOOK: work[:500]})
    roster = f"id,first name,last name\nrepaired,Ada,{SCRIPT}\nunreadable,Bo,Brandt"
    nncourse("import", course, write_files(tmp_path, {"r.csv": roster.encode()}) / "r.csv")
    nncourse("grade", course)
    write_files(course.submitted("later", LESSON), {NOTEBOOK: notebook()})
    requests, errors = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    command = [sys.executable, "-m", "autograder", "formgrader", "4", "--no-browser", "--port", "0"]

    with jupyter_lab(tmp_path, [*command, "--course", course.root]) as server:
        page.goto(f"{server.url}?token={server.token}")
        links = page.locator("td.name a.name-hidden")
        expect(links).to_have_count(2)
        for address in [link.get_attribute("href") for link in links.all()]:
            page.goto(server.url + address.lstrip("/"))
            expect(page.locator("#written_answer-comment")).to_have_attribute(
                "placeholder", re.compile(".")
            )
            if "Not graded" in page.inner_text("body"):
                expect(page.locator("body")).to_contain_text("cut short or damaged")
                score = "0.5"
            else:
                expect(page.locator("body")).to_contain_text("copy of it.ipynb")
                answer = page.locator(".nbgrader_cell").first
                expect(answer).to_contain_text("onerror='window.ran=1'>")
                expect(answer.locator("mfrac")).to_be_visible()
                expect(answer.locator("msqrt")).to_be_visible()
                expect(answer.locator("img")).to_have_js_property("naturalWidth", 300)
                expect(answer.locator("a[href]")).to_have_count(0)
                score = "1.5"
            assert page.evaluate("window.ran") is None
            for box, text in (("#written_answer", score), ("#written_answer-comment", "Seen.")):
                page.fill(box, text)
                with page.expect_response(lambda response: response.request.method == "PUT"):
                    page.locator(box).blur()

        page.goto(f"{server.url}formgrader/manage_submissions/{LESSON}")
        page.locator("tr", has_text="later").locator("td.autograde a").click()
        expect(page.locator(".modal-body")).to_contain_text("Successfully autograded")

    assert not errors and all(url.startswith((server.url, "data:")) for url in requests)
    nncourse("export", course, "--to", tmp_path / "out.csv")
    rows = read_csv(tmp_path / "out.csv", "student")
    assert [rows[id]["written_answer"] for id in ("repaired", "unreadable")] == ["1.5", "0.5"]
    assert rows["unreadable"]["total"] == "" and float(rows["later"]["penalty"]) > 0
    nncourse("feedback", course)
    page.goto((course.feedback("repaired", LESSON) / f"{LESSON}.html").as_uri())
    expect(page.locator("#written_answer blockquote")).to_contain_text("Seen.")
    expect(page.locator("#written_answer")).to_contain_text(SCRIPT)
    expect(page.locator("#written_answer img")).to_have_js_property("naturalWidth", 300)
    assert page.evaluate("window.ran") is None
