import re

import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from autograder.classroom.pages.rendering import last_section, markdown
from autograder.content.code import SOLUTION
from autograder.shipped import masters
from tests.support.classroom import LESSON, NOTEBOOK, nncourse, notebook, write_files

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
