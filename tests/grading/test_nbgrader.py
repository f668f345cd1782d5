"""Plain nbgrader gives the same scores as `nncourse grade`, and can read what that writes."""

import json
import subprocess
import sys
from html.parser import HTMLParser

import nbformat
import pytest
from nbconvert.filters import markdown2html_mistune
from nbgrader.utils import determine_grade, is_grade

from autograder.classroom.marking.batch import grade_lesson
from autograder.grading.job import grade
from autograder.grading.results import read_results
from autograder.grading.scorer import score
from autograder.shipped import reference
from tests.support.submissions import (
    FILE,
    LESSON,
    SECRET,
    WRONG_OUTPUT_DELTA,
    blank,
    cell,
    gradebook_scores,
    insert,
    job_for,
    solved,
    stripped,
    submit,
    text,
)


def test_plain_autograde_and_the_formgraders_button_share_the_core(new_course):
    copied = solved(penalty_gradient="return lam / m * theta")
    insert(copied, cell(copied, "backprop"), after="backprop")
    work = {
        "solved": solved(),
        "blank": blank(),
        "copied": copied,
        "stripped": stripped(solved(backprop="import os\nos._exit(0)")),
        "other": solved("04_cost"),
    }
    ours, theirs = new_course("ours"), new_course("theirs")
    for course in (ours, theirs):
        for student, notebook in work.items():
            submit(course, student, {FILE: notebook, "page.html": b"<script></script>"})
    grade_lesson(ours, LESSON)
    # The button calls NbGraderAPI.autograde; the command then takes the students who are left.
    script = f"""
from nbgrader.apps import NbGraderAPI, AutogradeApp
app = AutogradeApp()
app.initialize([{LESSON!r}])
assert NbGraderAPI(config=app.config).autograde({LESSON!r}, "copied")["success"]
app.start()
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=theirs.root, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    assert gradebook_scores(theirs) == gradebook_scores(ours)
    assert read_results(theirs.root, LESSON) == read_results(ours.root, LESSON)
    assert [path.name for path in theirs.autograded("solved", LESSON).iterdir()] == [FILE]
    assert grade_lesson(theirs, LESSON).graded_now == []


def test_nbgrader_reads_the_same_scores_from_the_rebuilt_notebook():
    graded = grade(job_for({FILE: solved(output_delta=WRONG_OUTPUT_DELTA, backprop="return 1")}))
    notebook = nbformat.reads(graded.notebooks[LESSON].decode(), as_version=4)
    nbformat.validate(notebook)
    read = {each.id: determine_grade(each)[0] for each in notebook.cells if is_grade(each)}
    expected = {f"test_{name}": e.score for name, e in graded.result.exercises.items()}
    assert read == expected | {"written_answer": None}
    assert WRONG_OUTPUT_DELTA in cell(notebook, "output_delta").source


@pytest.mark.parametrize("files", [{FILE: blank()}, {FILE: b"{"}])
def test_the_rebuilt_notebook_holds_no_secret_and_shows_the_cause(files):
    graded = grade(job_for(files))
    notebook = nbformat.reads(graded.notebooks[LESSON].decode(), as_version=4)
    nbformat.validate(notebook)
    assert graded.result.attention[0] in notebook.cells[0].source
    for secret in ("HIDDEN TESTS", "BEGIN SOLUTION", str(SECRET), "return H - Y"):
        assert secret not in graded.notebooks[LESSON].decode()


class Tags(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.found = set()
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self.found.add(tag)


def test_a_students_markdown_and_outputs_are_inert():
    hostile = (
        "<script>go()</script> <IMG src=x onerror=go()> [a](javascript:go()) ![b](x.png) "
        "<javascript:go()> $\\href{javascript:go()}{c}$ and $a<b$\n\n[d]: javascript:go()\n\n[d]"
    )
    notebook = insert(solved(), text(hostile), after="written_answer")
    cell(notebook, "backprop")["outputs"] = [{"data": {"text/html": hostile}}]
    rebuilt = json.loads(grade(job_for({"<img src=x>.ipynb": notebook})).notebooks[LESSON])
    assert Tags(markdown2html_mistune(hostile)).found >= {"script", "img", "a"}
    for cell_id in ("written_answer", "grader_notes"):
        page = markdown2html_mistune(cell(rebuilt, cell_id)["source"])
        assert Tags(page).found <= {"p", "ul", "li", "strong"} and "\\href" not in page
    assert "$a< b$" in cell(rebuilt, "written_answer")["source"]
    assert "text/html" not in json.dumps(rebuilt)


def test_the_hidden_test_line_scores_under_stock_nbgrader(course, monkeypatch):
    def answer(body):
        return reference.define(LESSON, "backprop", reference.with_body(LESSON, "backprop", body))

    assert score(reference.namespace(LESSON)["backprop"]) is None
    assert score(answer("return []")) == 0.0

    def inputs_in(folder):
        seen = []
        monkeypatch.chdir(folder)
        spy = answer("SEEN.append(X.tolist())")
        spy.__globals__["SEEN"] = seen
        score(spy)
        return seen

    inside, outside = course.release(LESSON).parent, course.root.parent
    assert inputs_in(inside) == inputs_in(course.root)
    assert inputs_in(outside) != inputs_in(outside)
