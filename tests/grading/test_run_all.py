"""An answer whose check is green after Run All gets its marks, whatever other cells do."""

import re

import pytest

from autograder.checkup import check_notebook
from autograder.grading.execution.by_cell import ByCell
from autograder.grading.intake.cells import read_cells
from autograder.grading.program.repair import repair
from autograder.shipped.lessons import built
from autograder.shipped.masters import lesson_names
from tests.support.submissions import (
    SECRET,
    cell,
    code,
    grade_notebook,
    insert,
    lost,
    saved,
    solved,
    stripped,
    template,
)

LESSON = "04_cost"
PENALTY = (
    "def penalty(thetas, lam, m):\n"
    "    return lam / (2 * m) * np.sum([np.sum(t[:, 1:] ** 2) for t in thetas])\n"
)


def notebook_with(total, before="", above="", below="", later_answer=""):
    """Return a notebook whose `squared_error` is `total / m`, with other code around it."""
    notebook = solved(LESSON)
    answer = f"{before}\ndef squared_error(H, Y):\n    return {total} / len(H)"
    cell(notebook, "squared_error")["source"] = answer
    cell(notebook, "penalty")["source"] = PENALTY + later_answer
    return insert(insert(notebook, code(above)), code(below), after="test_cost")


SQUARE = "def f(x): return x**2"
GREEN = {
    "helper's name reused in a later answer": notebook_with(
        "f(H - Y).sum()", SQUARE, later_answer="def f(x): return x"
    ),
    "helper's name reused in a scratch cell": notebook_with(
        "f(H - Y).sum()", SQUARE, below="def f(x): return x"
    ),
    "constant reused in a later answer": notebook_with(
        "np.sum((H - Y) ** p)", "p = 2", later_answer="p = penalty([np.ones((2, 2))], 1, 4)"
    ),
    "list changed in a later answer": notebook_with(
        "np.sum((H - Y) ** p[-1])", "p = [2]", later_answer="p.append(1)"
    ),
    "import hidden by a later one": notebook_with(
        "pow(H - Y, 2).sum()", "from numpy import power as pow", below="from math import pow"
    ),
    "import hidden by a later star": notebook_with(
        "fabs((H - Y) ** 2).sum()", "from numpy import *", below="from math import *"
    ),
    "builtin hidden in a later answer": notebook_with(
        "sum(sum((H - Y) ** 2))", later_answer="sum = 0"
    ),
    "builtin replaced on purpose": notebook_with("sum((H - Y) ** 2)", above="sum = np.sum"),
    "builtin replaced by a star": notebook_with("sum((H - Y) ** 2)", above="from numpy import *"),
    "helper with a set-up name": notebook_with(
        "predict(H - Y).sum()", above="def predict(x): return x**2"
    ),
    "answer's name borrowed by a function": notebook_with(
        "np.sum((H - Y) ** 2)", below="def cost(w):\n    return w**2"
    ),
    "answer's name borrowed by a lambda": notebook_with(
        "np.sum((H - Y) ** 2)", below="cost = lambda w: w**2"
    ),
    "helper with an earlier answer's name": insert(
        notebook_with("one_hot(H - Y).sum()"),
        code("def one_hot(x): return x**2"),
        after="test_one_hot",
    ),
    "annotations from the future": notebook_with(
        "f(H - Y).sum()", "from __future__ import annotations\ndef f(x: Matrix): return x**2"
    ),
}


@pytest.mark.parametrize("strip", [False, True], ids=["as saved", "stripped"])
@pytest.mark.parametrize("kind", GREEN)
def test_green_checks_get_full_marks(kind, strip):
    notebook = {**GREEN[kind], "cells": [dict(each) for each in GREEN[kind]["cells"]]}
    assert lost(grade_notebook(stripped(notebook) if strip else notebook, LESSON)) == {}


def test_the_check_command_agrees(tmp_path):
    path = tmp_path / "mine.ipynb"
    path.write_bytes(saved(GREEN["constant reused in a later answer"]))
    assert {result.status for result in check_notebook(path).values()} == {"passed"}


@pytest.mark.parametrize("prompts", [(">>> ", "... "), ("In [7]: ", "   ...: ")])
def test_an_answer_pasted_with_its_prompts_is_read(prompts):
    notebook = solved(LESSON)
    lines = zip(prompts, PENALTY.splitlines(), strict=True)
    cell(notebook, "penalty")["source"] = "\n".join(prompt + line for prompt, line in lines)
    assert lost(grade_notebook(notebook, LESSON)) == {}


def test_an_answer_that_is_wrong_in_both_readings_gains_nothing():
    notebook = notebook_with("f(H - Y).sum()", "def f(x): return x**4", below="def f(x): return x")
    assert lost(grade_notebook(notebook, LESSON)) == {"squared_error": "wrong"}


def test_an_experiment_below_the_check_does_not_replace_the_answer():
    notebook = notebook_with("np.sum((H - Y) ** 2)", below="def squared_error(H, Y): return -1")
    assert lost(grade_notebook(notebook, LESSON)) == {}


def test_one_error_costs_once_in_the_second_reading_too():
    body = "return cross_entropy(forward(thetas, X)[-1], Y) + ONE * penalty(thetas, lam, len(X))"
    notebook = insert(solved(LESSON, penalty="return -1", cost=body), code("ONE = 1"))
    insert(notebook, code("def ONE(): return 1"), after="test_cost")
    result = grade_notebook(notebook, LESSON)
    assert (lost(result), result.exercises["cost"].replaced) == ({"penalty": "wrong"}, ["penalty"])


@pytest.mark.parametrize("lesson", lesson_names())
def test_an_ordinary_notebook_needs_no_second_reading(lesson):
    given = template(lesson)
    program = repair(read_cells(saved(solved(lesson))), given)
    assert given.exercises
    assert program.is_whole


def cells_run(monkeypatch, notebook):
    """Grade it, and return each cell that was run whole, with whether it had its full time."""
    ran, run = [], ByCell._run

    def recording(self, cell, resuming):
        ran.append((cell.source, not self._is_hurried(cell)))
        return run(self, cell, resuming)

    monkeypatch.setattr(ByCell, "_run", recording)
    return grade_notebook(notebook, LESSON), ran


ENDLESS = [
    "while True:\n    pass",
    "import time\ntime.sleep(10**6)",
    "sum(range(10**15))",
    "while True:\n    try:\n        while True: pass\n    except BaseException:\n        pass",
    "import os\nos._exit(1)",
]


def test_right_answers_cost_no_scratch_work(monkeypatch):
    result, ran = cells_run(monkeypatch, insert(solved(LESSON), *map(code, ENDLESS)))
    assert (lost(result), ran) == ({}, [])


@pytest.mark.parametrize("total", ["np.sum(H - Y)", "np.sum(misspelt)"])
def test_a_wrong_answer_does_not_wait_for_scratch_work_or_demonstrations(monkeypatch, total):
    result, ran = cells_run(monkeypatch, insert(notebook_with(total), *map(code, ENDLESS)))
    assert (list(lost(result)), result.attention) == (["squared_error"], [])
    assert set(ENDLESS) <= dict(ran).keys() and not any(dict(ran).values())
    demos = {each.released for each in template(LESSON).cells if each.role == "demo"}
    assert demos.isdisjoint(dict(ran))


def test_a_wrong_answer_with_state_does_not_wait_for_what_is_below_it(monkeypatch):
    notebook = notebook_with("np.sum(H - Y) * K[0]", "K = [1]", below=ENDLESS[0])
    result, ran = cells_run(monkeypatch, notebook)
    assert (list(lost(result)), dict(ran)[ENDLESS[0]]) == (["squared_error"], False)


def test_trying_an_answer_out_in_its_own_cell_costs_nothing():
    notebook = solved(LESSON)
    cell(notebook, "penalty")["source"] += "\nwhile True:\n    penalty([], 1, 1)"
    result = grade_notebook(notebook, LESSON)
    assert (lost(result), result.notes) == ({}, [])


def test_only_the_demonstration_that_is_needed_is_run(monkeypatch):
    notebook = notebook_with("np.sum((H - Y) ** P)", "P = %time len(colours) - 1")
    result, ran = cells_run(monkeypatch, notebook)
    demos = [each for each in template(LESSON).cells if each.role == "demo"]
    assert (lost(result), [d.id for d in demos if d.released in dict(ran)]) == ({}, ["demo"])


def test_a_long_blank_line_takes_no_time_to_read():
    notebook = notebook_with("np.sum(H - Y)", " " * 99_000 + "\nx = 1")
    assert lost(grade_notebook(notebook, LESSON)) == {"squared_error": "wrong"}


def test_a_cell_that_ends_the_child_after_its_check_still_counts():
    notebook = notebook_with("np.sum((H - Y) ** P)", "P = %time 2")
    cell(notebook, "squared_error")["source"] += "\ncheck(squared_error)\nimport os; os._exit(1)"
    assert lost(grade_notebook(notebook, LESSON)) == {}


def test_a_cell_that_checks_without_end_is_stopped():
    notebook = notebook_with("np.sum(H - Y)", below="while True:\n    check(squared_error)")
    assert lost(grade_notebook(notebook, LESSON)) == {"squared_error": "wrong"}


def test_a_later_cell_cannot_carry_a_hidden_input_into_a_message():
    spy = """
SEEN = %time []
def one_hot(y, k):
    SEEN.append("n" + "_".join(map(str, y)))
    return np.eye(k)[y]
"""
    notebook = notebook_with("np.sum((H - Y) ** 2) * bool(SEEN)")
    cell(notebook, "one_hot")["source"] = spy
    insert(notebook, code("__import__(SEEN[-1])"), after="test_one_hot")
    cell(notebook, "cost")["source"] = "def cost(*args):\n    return len(SEEN)"
    result = grade_notebook(notebook, LESSON)
    lesson = built(LESSON, SECRET)
    hidden, visible = (
        {"n" + "_".join(map(str, case.args[0])) for case in cases}
        for cases in (lesson.hidden_cases["one_hot"], lesson.checks["one_hot"].cases)
    )
    shown = set(re.findall(r"\w+", result.to_json()))
    assert result.exercises["one_hot"].status == "passed"
    assert shown & visible and hidden - visible and not shown & (hidden - visible)
