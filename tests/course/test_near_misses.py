"""A hidden case forgives rounding, and only to an answer that passes the visible cases."""

import numpy as np
import pytest

from autograder.content.code import without_markers
from autograder.shipped.masters import load
from helpers.checking import Case, catalogue
from helpers.checking.judge.trials import as_hidden, try_case
from helpers.checking.run.calling import run_here
from tests.support.submissions import LESSON, full_marks, grade_notebook, lost, solved

VISIBLE = [Case((0,), expected=1.0)]


def passes_hidden(got, expected, visibly=1.0):
    (case,) = as_hidden([Case((1,), expected=expected)], VISIBLE)
    return try_case(run_here(lambda is_hidden: got if is_hidden else visibly), case).passed


@pytest.mark.parametrize(
    ("got", "expected"),
    [
        (1.0002, 1.0),
        (3e-7, 0.0),
        (np.array([20.0, 1e-4]), np.array([20.0, 0.0])),
        ([np.array([20.0]), 1e-4], [np.array([20.0]), 0.0]),
        (34.99999999999999, 35),
    ],
)
def test_a_near_miss_passes_only_after_the_visible_cases_do(got, expected):
    assert passes_hidden(got, expected)
    assert not passes_hidden(got, expected, visibly=1.0002)
    assert not try_case(run_here(lambda: got), Case((), expected=expected)).passed


@pytest.mark.parametrize(
    ("got", "expected"),
    [
        (1.002, 1.0),
        (0.0, 1e-4),
        (100_001, 100_000),
        (np.array([False, True]), np.array([True, True])),
        (np.array([1.0, np.nan]), np.array([1.0, 0.0])),
        (np.ones((2, 1)), np.ones(2)),
    ],
)
def test_any_other_miss_fails(got, expected):
    assert not passes_hidden(got, expected)


def test_a_near_miss_does_not_excuse_a_changed_argument():
    def answer(x):
        if np.ndim(x):
            x += 1
        return 1.0002 if np.ndim(x) else 1.0

    (case,) = as_hidden([Case((np.zeros(2),), expected=1.0)], VISIBLE)
    assert try_case(run_here(answer), case).trace.symptom == "changes-argument"


def test_grading_gives_the_slack_to_a_green_answer_and_to_no_other():
    seen = [case.args[1].tolist() for case in catalogue.checks("backprop").cases]
    solution = without_markers(load(LESSON).answers["backprop"])

    def scaled(factor):
        return solved(
            backprop=solution.replace("return grads", f"return [{factor} * g for g in grads]")
        )

    assert grade_notebook(scaled(f"(1 if X.tolist() in {seen} else 1.0002)")).score == full_marks()
    result = grade_notebook(scaled("1.0002"))
    assert list(lost(result)) == ["backprop"] and result.exercises["backprop"].score == 0
