"""One learner in Chromium, with every other host blocked. The tests share a page, to save time."""

import pytest
from playwright.sync_api import expect

from autograder.shipped.masters import exercises as exercises_of
from autograder.shipped.reference import with_body
from tests.support.carrying import WAYS, in_new_kernel, not_carried, pass_each
from tests.support.site import PANEL, LessonPage, visitor
from tests.support.submissions import grade_notebook, lost

LESSON, NEXT = "02_logic_gates", "03_forward_propagation"
MY_SIGMOID = "def sigmoid(z):\n    return (1 + np.tanh(z / 2)) / 2"


@pytest.fixture(scope="module")
def lesson(browser, host, site_url):
    with visitor(browser, host) as page:
        page.goto(site_url)
        page.get_by_role("link", name="Start lesson 2").click()
        lesson = LessonPage(page).wait(LESSON)
        lesson.run("setup")
        yield lesson


def test_the_first_cell_runs_with_nothing_to_choose_or_install(lesson, host):
    assert lesson.printed("setup") == ""
    expect(lesson.page.locator(".jp-Dialog, .nn-notice, .jp-KernelName")).to_have_count(0)
    assert "mnist.npz" not in [file.name for file in host.sent]


def test_figures_and_maths_are_drawn(lesson):
    picture = lesson.cell("figure").locator("img")
    expect(picture).to_be_visible()
    assert picture.evaluate("async (img) => (await img.decode(), img.naturalWidth)") > 400
    expect(lesson.page.locator("mjx-container").first).to_be_attached()


def test_a_wrong_answer_is_diagnosed(lesson):
    mistake = exercises_of(LESSON)["sigmoid"].mistakes[0]
    lesson.type("sigmoid", with_body(LESSON, "sigmoid", mistake.bodies[0]))
    output = lesson.run("sigmoid", "test_sigmoid")
    expect(output).to_contain_text(mistake.explanation.replace("`", "")[:60])


def test_hints_and_worked_solutions_open(lesson):
    output = lesson.run("sigmoid", lesson.add("hint(sigmoid); solution(sigmoid)"))
    expect(output).to_contain_text("Hint 1 of 3")
    expect(output).to_contain_text("A worked solution of sigmoid")


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("import matplotlib.pyplot as plt", "There is no `matplotlib` in the browser edition"),
        ("%pip install pandas", "Packages cannot be installed in the browser edition"),
    ],
)
def test_a_missing_package_is_explained(lesson, source, message):
    expect(lesson.run(lesson.add(source))).to_contain_text(message)


def test_the_stop_button_ends_a_loop_and_keeps_the_variables(lesson):
    output = lesson.start(lesson.add("kept = 6 * 7\nprint('looping')\nwhile True: pass"))
    expect(output).to_contain_text("looping")
    lesson.page.locator('[data-command="notebook:interrupt-kernel"]').click()
    expect(output).to_contain_text("KeyboardInterrupt")
    expect(lesson.run(lesson.add("kept"))).to_contain_text("42")


@pytest.mark.parametrize("step", ["while True: pass", "time.sleep(1e6)"])
def test_a_check_stops_a_loop_that_catches_everything(lesson, step):
    body = f"import time\nwhile True:\n    try:\n        {step}\n    except:\n        pass"
    lesson.type("sigmoid", with_body(LESSON, "sigmoid", body))
    lesson.run("sigmoid")
    expect(lesson.start("test_sigmoid")).to_contain_text("still running after 5 seconds")


def test_a_slider_redraws_its_lab(lesson):
    lesson.solve(LESSON)
    output = lesson.run("sigmoid", "add_bias", "neuron", lesson.add("labs.neuron(neuron)"))
    expect(output).to_contain_text("z = −2 ")
    output.get_by_role("slider").first.press("ArrowRight")
    expect(output).to_contain_text("z = −1.5 ")


def test_a_downloaded_notebook_grades_like_any_other(lesson):
    lesson.solve(LESSON)
    lesson.type("half_adder_weights", "def half_adder_weights():\n    return []")
    with lesson.page.expect_download() as started:
        lesson.page.get_by_role("button", name="Download").click()
    assert started.value.suggested_filename == f"{LESSON}.ipynb"
    result = grade_notebook(started.value.path().read_bytes(), LESSON, step_seconds=10)
    assert lost(result) == {"half_adder_weights": "wrong"}
    assert result.notes == []


def test_answers_are_carried_between_the_browser_and_the_installed_edition(lesson, tmp_path):
    def in_browser(source):
        lesson.run(cell := lesson.add(source))
        return lesson.printed(cell)

    from_browser = pass_each(WAYS, in_browser)
    installed = pass_each(WAYS, in_new_kernel, str(tmp_path))
    assert not_carried(from_browser, in_browser) == {}
    assert not_carried(from_browser, in_new_kernel, str(tmp_path)) == {}
    assert not_carried(installed, in_browser) == {}


def test_work_and_progress_outlive_the_page(lesson, site_url):
    page = lesson.page
    lesson.type("sigmoid", MY_SIGMOID)
    expect(lesson.run("sigmoid", "test_sigmoid")).to_contain_text("passed")
    expect(page.locator("#nn-saved")).to_have_text("Saved")
    with page.expect_navigation():  # In one step, so that no save can come between the two.
        page.evaluate(
            f"""() => {{
                const {{ cells }} = {PANEL}.model.sharedModel;
                cells.find(({{ id }}) => id === "written_answer").setSource("Last words: θ");
                location.reload();
            }}"""
        )
    cells = lesson.wait(LESSON).cells()
    assert cells["sigmoid"]["source"] == MY_SIGMOID
    assert cells["written_answer"]["source"] == "Last words: θ"
    assert "passed" in lesson.printed("test_sigmoid")

    closing = next(id for id, cell in cells.items() if f"({NEXT}.ipynb)" in cell["source"])
    lesson.cell(closing).get_by_role("link").last.click()
    lesson.wait(NEXT)
    assert len(page.context.pages) == 1
    expect(lesson.run("setup", "earlier")).to_contain_text("Running on your own sigmoid")

    page.get_by_role("link", name="All lessons").click()
    expect(page.locator(f'[id="{LESSON}"]')).to_contain_text("1 of 6 passed")
    expect(page.locator("#start")).to_have_text("Continue with lesson 2")
