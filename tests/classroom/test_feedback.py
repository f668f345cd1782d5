import base64
import re
import shutil

import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from autograder.classroom.pages.rendering import last_section, markdown
from autograder.content.code import SOLUTION
from autograder.grading.results import results_folder
from autograder.shipped import masters
from tests.support.classroom import LESSON, NOTEBOOK, mark, nncourse, notebook, write_files
from tests.support.pictures import opened, picture, uri

TELLTALE = """def penalty(thetas, lam, m):
    print("printed", thetas, lam, m)
    raise ValueError(f"raised {thetas} {lam} {m}")"""


def test_a_page_is_the_same_whatever_the_hidden_cases_were(course):
    write_files(course.submitted("ada", LESSON), {NOTEBOOK: notebook(penalty=TELLTALE)})
    pages = []
    for seed in ("1", "2"):
        course.seed_file.write_text(seed)
        assert "1 new or changed" in nncourse("grade", course)
        nncourse("feedback", course)
        pages.append((course.feedback("ada", LESSON) / f"{LESSON}.html").read_text("utf-8"))
    assert pages[0] == pages[1]
    page = BeautifulSoup(pages[0], "html.parser")
    assert "Raised an error" in page.text and "ValueError" in page.text
    solution = SOLUTION.search(masters.load(LESSON).answers["penalty"])[2]
    assert solution.strip() not in page.text and "scorer" not in page.text
    assert not page.select("script, link, [src], a:not([href^='#'])")


@pytest.mark.parametrize("lesson", masters.lesson_names())
def test_the_maths_of_each_written_question_is_typeset(lesson):
    question = masters.load(lesson).cells
    asked = next(
        a for a, b in zip(question, question[1:], strict=False) if masters.role(b) == "written"
    )
    page = BeautifulSoup(markdown(last_section(asked.source)), "html.parser")
    assert not re.search(r"[$\\]|</?\w+>", page.text)
    assert bool(page.math) == ("$" in last_section(asked.source))


def test_text_stays_text_and_broken_maths_is_shown_as_typed():
    page = BeautifulSoup(
        markdown(r"if a<b and <b>c</b>: $\frac{1}{m}$, $x^$, $\def\a{\a}\a$"), "html.parser"
    )
    assert "a<b and <b>c</b>" in page.text and page.mfrac
    assert [code.text for code in page.select("code")] == ["x^", r"\def\a{\a}\a"]


def test_a_functions_name_stands_apart_from_its_argument():
    page = BeautifulSoup(markdown(r"$\log h + \log(x)$"), "html.parser")
    assert [space.find_next_sibling().text for space in page.select("mspace")] == ["h"]


@pytest.mark.parametrize(
    "formula",
    [
        "$X$",
        "$ X $",
        "$$X$$",
        "$$\nX\n+ c\n=\nd\n$$",
        r"\(X\)",
        r"\[X\]",
        "\\begin{equation}\nX \\label{eq:one}\n\\end{equation}",
        r"\begin{equation*}X\end{equation*}",
        "\\begin{align}\nc &= X \\nonumber \\\\\n\n- d &= e\n\\end{align}",
        r"$$\begin{aligned}c &= X\end{aligned}$$",
        r"\begin{equation}\begin{split}c &= X\end{split}\end{equation}",
        r"\begin{eqnarray}c &=& X\end{eqnarray}",
        r"$90% + X$",
        r"$\text{if a<b} X$",
    ],
)
@pytest.mark.parametrize("gap", [" ", "\n", "\n\n"])
def test_maths_is_typeset_however_it_is_set_off(formula, gap):
    typed = gap.join(["Before", formula.replace("X", r"\frac{a_1}{b_2}"), "after."])
    page = BeautifulSoup(markdown(typed), "html.parser")
    assert page.mfrac.text == "a1b2" and not re.search(r"[$\\&]", page.text)
    assert page.text.startswith("Before") and page.text.strip().endswith("after.")


@pytest.mark.parametrize(
    "typed",
    [
        "It costs $5 and $10.",
        "x[i](y) < 3 > z",
        "[Answer]: smaller",
        "<!-- unsure --> <details>fine</details>",
        "![alt](https://example.org/a.png 'title')",
        "a | b\n-|-\none | two | surplus",
        "``` they shrink",
        r"\begin{equation} never closed",
        "&#xe000;7&#xe001;",
    ],
)
def test_what_markdown_would_drop_is_shown_as_typed(typed):
    assert BeautifulSoup(markdown(typed), "html.parser").text.strip() == typed


def test_a_price_does_not_swallow_the_maths_after_it():
    typed = "$5 or $10, \\(a\\) and\n\\begin{equation}b\\end{equation} at $3 give $c$ and $2 d$."
    page = BeautifulSoup(markdown(typed), "html.parser")
    assert [each.text for each in page.select("math")] == ["a", "b", "c", "2d"]


def test_latex_that_is_not_understood_is_shown_as_typed():
    page = BeautifulSoup(markdown(r"$\mynorm{w}$ `$a$` $\phantom{b}$"), "html.parser")
    assert [code.text for code in page.select("code")] == [r"\mynorm{w}", "$a$", r"\phantom{b}"]


def test_a_picture_is_kept_with_its_answer_and_a_new_one_needs_a_new_mark(course, bring_in, export):
    def hand_in(colour):
        answer = f"```\n$ ![]({uri(picture(colour=colour))}) $ and so they shrink"
        bring_in({"ada.ipynb": notebook(written_answer=answer)})

    def colours():
        nncourse("feedback", course)
        html = (course.feedback("ada", LESSON) / f"{LESSON}.html").read_text("utf-8")
        shown = BeautifulSoup(html, "html.parser").select_one("#written_answer")
        assert "and so they shrink" in shown.text
        files = [base64.b64decode(each["src"].split(",")[1]) for each in shown.select("img")]
        return [opened(file).getpixel((0, 0)) for file in files]

    hand_in("red")
    mark(course, {"ada": 2})
    assert (colours(), export()["ada"]["status"]) == ([(255, 0, 0)], "marked")
    kept = results_folder(course.root, LESSON) / "pictures"
    shutil.rmtree(kept)
    nncourse("grade", course)
    assert (colours(), export()["ada"]["status"]) == ([(255, 0, 0)], "marked")
    hand_in("blue")
    assert (colours(), export()["ada"]["status"]) == ([(0, 0, 255)], "not yet marked")
    assert len(list(kept.rglob("*.png"))) == 1


PIECES = [
    "$",
    "$$",
    "\n\n",
    "{",
    "}",
    r"\text{",
    r"\href{javascript:a()}",
    "<script>",
    "<img src=x onerror=a()>",
    "</math>",
    "[a](page.html)",
    "![a](http://example.org/a.png)",
    "[a](javascript:a())",
    "\ud800",
    "`",
]


@given(st.lists(st.sampled_from(PIECES), max_size=10).map("".join))
def test_no_markdown_runs_or_loads_anything(text):
    for tag in BeautifulSoup(markdown(text), "html.parser").find_all():
        assert tag.name not in ("script", "style", "iframe")
        assert not any(name.startswith("on") or name == "src" for name in tag.attrs)
        assert tag.get("href", "http://").startswith("http://")
