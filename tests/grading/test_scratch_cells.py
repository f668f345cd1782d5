"""Scratch cells have no effect, except to define what an answer uses."""

import pytest

from autograder.grading.intake.cells import read_cells
from autograder.grading.program.repair import repair
from autograder.shipped.masters import lesson_names
from tests.support.submissions import (
    FILE,
    cell,
    code,
    grade_files,
    grade_notebook,
    insert,
    lost,
    saved,
    solved,
    stripped,
    template,
)

HARMFUL = [
    "input()",
    "exit()",
    "import os; os._exit(1)",
    "this is not Python",
    "%pip install torch",
    "!ls",
    "%%bash\nls",
    "while True:\n    pass",
    "thetas = [backprop(thetas, X, Y, 0) for _ in range(10**9)]",
    "sum = len = range = reversed = 0",
    "np = 3",
    "np.zeros = np.sum = None",
    "def forward(thetas, X):\n    return None",
    "backprop = backprop([], 1, 2, 3)",
    "for output_delta in range(3):\n    pass",
    "del hidden_delta",
    "x = " + "(" * 5000,
    "x = " + "1+" * 20000 + "1",
    "x = '\0'",
]


@pytest.mark.parametrize("after", ["setup", "output_delta", "test_backprop"])
def test_harmful_scratch_cells_are_never_run(after):
    result = grade_notebook(insert(solved(), *map(code, HARMFUL), after=after))
    assert (lost(result), result.notes) == ({}, [])


@pytest.mark.parametrize(
    "scratch",
    [
        ["SIGN = -1"],
        ["input()\nSIGN = -1\nexit()"],
        ["from math import cos, pi", "SIGN = cos(pi)"],
        ["from math import *", "SIGN = cos(pi)"],
        ["signs = []", "signs.append(-1)", "SIGN = signs[0]"],
        ["SIGN = np.zeros(())", "SIGN[()] = 1", "SIGN *= -1"],
        ["def choose():\n    global SIGN\n    SIGN = -1", "choose()"],
        ["signs = []", "def add():\n    signs.append(-1)", "add()", "SIGN = signs[0]"],
        ["SIGN, np, len = -1, 3, 0"],
        ["%time SIGN = -1"],
        ["%%writefile mine.py\nSIGN = -1", "from mine import SIGN"],
        ["import dataclasses\n@dataclasses.dataclass\nclass C:\n    s: 'int' = -1", "SIGN = C().s"],
    ],
)
def test_what_an_answer_uses_is_taken_from_other_cells(scratch):
    notebook = insert(solved(output_delta="return SIGN * (Y - H)"), *map(code, scratch))
    assert lost(grade_notebook(notebook)) == {}


@pytest.mark.parametrize("lesson", lesson_names())
def test_no_demonstration_is_run_whichever_exercise_is_left_blank(lesson):
    given = template(lesson)
    assert given.exercises
    for name in given.exercises:
        notebook = stripped(solved(lesson, **{name: "raise NotImplementedError()"}))
        steps = repair(read_cells(saved(notebook)), given).steps
        assert [set(step.binds) for step in steps] == [{n} for n in given.exercises if n != name]


def test_an_experiment_below_the_check_does_not_change_a_constant():
    notebook = insert(solved(output_delta="return SIGN * (Y - H)"), code("SIGN = -1"))
    assert lost(grade_notebook(insert(notebook, code("SIGN = 5"), after="test_backprop"))) == {}


@pytest.mark.parametrize(
    "statement", ["while True: pass", "import os; os._exit(3)", "exit()", "input()", "1 / 0"]
)
def test_a_bad_statement_beside_an_answer_costs_nothing(statement):
    notebook = solved()
    answer = cell(notebook, "hidden_delta")
    answer["source"] = f"{statement}\n{answer['source']}\ncheck(hidden_delta)"
    assert lost(grade_notebook(notebook)) == {}


def test_slow_statements_stop_at_the_limit_for_their_cell():
    notebook = solved()
    answer = cell(notebook, "hidden_delta")
    answer["source"] = "import time\n" + "time.sleep(0.3)\n" * 1000 + answer["source"]
    result = grade_notebook(notebook, cell_seconds=0.5)
    assert lost(result) == {}
    assert "ran too long" in result.notes[0]


def test_own_modules_can_be_imported_but_hide_nothing():
    body = "import mine, package.part\nreturn mine.minus(H, Y) * package.part.ONE"
    files = {
        FILE: solved(output_delta=body),
        "mine.py": b"import numpy, fractions\nminus = numpy.subtract",
        "package/part.py": b"ONE = 1",
        "numpy.py": b"raise SystemExit",
        "fractions.py": b"raise SystemExit",
        "helpers.py": b"raise SystemExit",
    }
    assert lost(grade_files(files)) == {}


def test_marks_lost_beside_a_students_own_helpers_are_held_for_a_person():
    notebook = solved(output_delta="from helpers import minus\nreturn minus(H, Y)")
    result = grade_files({FILE: notebook, "helpers.py": b"def minus(a, b):\n    return a - b"})
    held = [name for name, exercise in result.exercises.items() if exercise.held]
    assert held == list(lost(result)) == ["output_delta"]
    assert "helpers.py of their own" in result.attention[0]


def test_answers_may_use_scipy_and_pyplot_and_write_a_file():
    body = """
    import matplotlib.pyplot as plt
    import scipy.linalg, scipy.special
    plt.close()
    np.save("mine.npy", H)
    return scipy.special.logit(scipy.special.expit(np.load("mine.npy"))) - Y
    """
    result = grade_notebook(solved(output_delta=body), step_seconds=20)
    assert lost(result) == {}, result.exercises["output_delta"].message
