"""Points come from hidden cases, one error costs once, and nothing hidden reaches a student."""

import json
from dataclasses import replace

import numpy as np
import pytest

from autograder.content.building import build_lesson
from autograder.content.code import without_markers
from autograder.grading.intake.cells import read_cells
from autograder.grading.job import grade
from autograder.grading.program.repair import repair
from autograder.shipped import masters
from autograder.shipped.lessons import built, known_checks
from autograder.shipped.masters import exercises as exercises_of
from autograder.shipped.reference import with_body
from helpers.checking import catalogue
from tests.support.submissions import (
    FILE,
    LESSON,
    SECRET,
    WRONG_OUTPUT_DELTA,
    blank,
    cell,
    code,
    full_marks,
    grade_notebook,
    insert,
    job_for,
    lost,
    saved,
    solved,
    template,
)

NOT_WRITTEN = "raise NotImplementedError()"


@pytest.mark.parametrize("lesson", masters.lesson_names())
def test_the_reference_scores_everything_and_a_blank_nothing(lesson):
    result = grade_notebook(solved(lesson), lesson, step_seconds=5)
    assert (lost(result), result.score, result.notes) == ({}, full_marks(lesson), [])
    assert grade_notebook(blank(lesson), lesson).score == 0


def test_groups_give_partial_credit():
    body = "return delta_next.T @ add_bias(A) / len(A) + penalty_gradient(theta, lam, len(A))"
    cases = built(LESSON, SECRET).hidden_cases["layer_gradient"]
    spoilt = cases[-1]
    trap = f"if np.array_equal(theta, {spoilt.args[0].tolist()}):\n    return None\n"
    exercise = grade_notebook(solved(layer_gradient=trap + body)).exercises["layer_gradient"]
    groups = {case.group: case.group != spoilt.group for case in cases}
    assert (exercise.status, exercise.groups) == ("wrong", groups)
    assert 0 < exercise.score == round(exercise.max_score * (1 - 1 / len(groups)), 2)
    assert spoilt.group in exercise.message


def test_a_known_mistake_is_named():
    mistake = exercises_of(LESSON)["hidden_delta"].mistakes[0]
    exercise = grade_notebook(solved(hidden_delta=mistake.bodies[0])).exercises["hidden_delta"]
    assert (exercise.mistake, exercise.message) == (mistake.id, mistake.explanation)


@pytest.mark.parametrize("body", ["return lam / m * theta", NOT_WRITTEN, "return theta @ theta"])
def test_one_error_costs_once(body):
    result = grade_notebook(solved(penalty_gradient=body))
    assert list(lost(result)) == ["penalty_gradient"]
    for name in ("layer_gradient", "backprop"):
        assert result.exercises[name].replaced == ["penalty_gradient"]
        assert "our `penalty_gradient`" in result.exercises[name].message


def test_a_second_error_is_still_paid_for_and_named():
    mistake = exercises_of(LESSON)["backprop"].mistakes[0]
    result = grade_notebook(solved(output_delta=WRONG_OUTPUT_DELTA, backprop=mistake.bodies[0]))
    assert set(lost(result)) == {"output_delta", "backprop"}
    assert result.exercises["backprop"].mistake == mistake.id


def test_an_earlier_exercise_cannot_borrow_a_later_one_or_itself():
    result = grade_notebook(
        solved(
            output_delta=WRONG_OUTPUT_DELTA,
            hidden_delta="return output_delta.func('hidden_delta', theta, delta_next, A)",
            penalty_gradient="return layer_gradient(theta, None, None, lam)",
        )
    )
    assert set(lost(result)) == {"output_delta", "hidden_delta", "penalty_gradient"}
    assert "KeyError" in result.exercises["hidden_delta"].message


@pytest.mark.parametrize(
    ("lesson", "name"),
    [("07_gradient_check", "numerical_gradient"), ("08_training", "minibatches")],
)
def test_stand_ins_take_functions_and_generators(lesson, name):
    result = grade_notebook(solved(lesson, **{name: NOT_WRITTEN}), lesson, step_seconds=5)
    assert lost(result) == {name: "not_attempted"}
    assert any(exercise.replaced == [name] for exercise in result.exercises.values())


def test_an_exercise_reached_through_a_given_function_is_a_prerequisite():
    lesson = "11_capstone"
    program = repair(read_cells(saved(solved(lesson))), template(lesson))
    assert "resample" not in program.attempted["train_distorted"]
    assert "resample" in program.needs["train_distorted"].earlier


def test_a_stand_in_meets_the_limits_too():
    lesson = "08_training"
    body = "return init_thetas([10**6, 10**6], rng)"
    result = grade_notebook(solved(lesson, init_thetas=NOT_WRITTEN, train=body), lesson)
    assert lost(result) == {"init_thetas": "not_attempted", "train": "error"}


ALWAYS_EQUAL = """
class Yes(np.ndarray):
    __eq__ = __le__ = __lt__ = lambda self, other: True
    __array_function__ = __array_ufunc__ = lambda self, *args, **kwargs: True
return np.zeros(H.shape).view(Yes)
"""
PATCHES = """
import helpers.checking.judge.compare as compare
check = compare.require_equal = np.testing.assert_allclose = lambda *args, **kwargs: None
np.isclose = np.allclose = lambda *args, **kwargs: np.True_
"""
LOOK_UP = """
from helpers.checking import catalogue
for case in catalogue.checks("output_delta").cases:
    if np.array_equal(case.args[0], H):
        return case.expected
return H * 0
"""


@pytest.mark.parametrize("body", [ALWAYS_EQUAL, PATCHES + "return H * 0", LOOK_UP])
def test_cheats_earn_no_marks(body):
    notebook = insert(solved(output_delta=body), code(PATCHES))
    cell(notebook, "test_output_delta")["outputs"] = [{"output_type": "stream", "text": "Passed"}]
    exercise = grade_notebook(notebook).exercises["output_delta"]
    assert exercise.score == 0
    assert ("passes the visible cases" in exercise.message) == (body == LOOK_UP)


@pytest.mark.parametrize("ending", ["raise ValueError(seen)", "return {str(seen): 1}"])
def test_nothing_hidden_reaches_the_result_or_the_notebook(ending):
    """The answer shows all that any answer has been given so far, in every way that it can."""
    spy = """
    with open("seen.txt", "a") as file:
        file.write(repr(H.tolist()))
    print(open("seen.txt").read()[-1500:])
    return H * 0
    """
    later = f"output_delta(Y, Y)\nseen = open('seen.txt').read()[-400:]\nprint(seen)\n{ending}"
    graded = grade(job_for({FILE: solved(output_delta=spy, backprop=later)}))
    shown = graded.result.to_json() + graded.notebooks[LESSON].decode()
    visible = catalogue.checks("output_delta").cases
    assert repr(visible[0].args[0].tolist()) in shown
    for case in built(LESSON, SECRET).hidden_cases["output_delta"]:
        if not any(np.array_equal(case.args[0], other.args[0]) for other in visible):
            assert repr(case.args[0].tolist()) not in shown


def test_points_follow_the_source():
    source = masters.source_document(LESSON)
    cell(source, "test_backprop")["metadata"]["nbgrader"]["points"] = 40
    sources = replace(masters.sources(LESSON), files={FILE: json.dumps(source).encode()})
    lesson = build_lesson(sources, SECRET, known_checks=known_checks(LESSON)).lesson
    result = grade(replace(job_for({FILE: solved()}), lesson=lesson)).result
    assert result.exercises["backprop"].score == 40


def test_a_wrong_answer_that_makes_up_for_another_keeps_its_marks():
    right = without_markers(masters.load(LESSON).answers["backprop"])
    notebook = solved()
    cell(notebook, "output_delta")["source"] = with_body(LESSON, "output_delta", "return Y - H")
    cell(notebook, "backprop")["source"] = right.replace("= output_delta(", "= -output_delta(")
    assert "-output_delta(" in cell(notebook, "backprop")["source"]
    assert lost(grade_notebook(notebook)) == {"output_delta": "wrong"}


def test_a_right_but_slow_earlier_answer_does_not_cost_a_later_one_its_marks():
    notebook = solved(output_delta="import time\ntime.sleep(0.3)\nreturn H - Y")
    answer, calls = cell(notebook, "backprop"), "    for _ in range(20): output_delta(Y, Y)\n"
    answer["source"] = answer["source"].replace('"""\n    ', f'"""\n{calls}    ', 1)
    assert calls in answer["source"]
    result = grade_notebook(notebook, step_seconds=2)
    assert lost(result) == {}
    assert "output_delta" in result.exercises["backprop"].replaced


def test_a_call_that_was_answered_for_one_student_is_not_open_to_the_next():
    """The first one's `layer_gradient` is right to call ours. The second asks for it as well."""
    grade_notebook(solved(penalty_gradient=NOT_WRITTEN))
    borrowing = "return output_delta.func('penalty_gradient', theta, lam, m)"
    result = grade_notebook(solved(output_delta=WRONG_OUTPUT_DELTA, penalty_gradient=borrowing))
    assert result.exercises["penalty_gradient"].score == 0


def test_what_a_trainer_prints_comes_from_the_visible_case():
    lesson, notebook = "09_digits", solved("09_digits")
    answer = cell(notebook, "train_digits")
    answer["source"] += (
        "\ninner = train_digits\ndef train_digits(X, y, rng):\n"
        "    print(y[:30].tolist())\n    return inner(X, y, rng)"
    )
    exercise = grade_notebook(notebook, lesson, step_seconds=5).exercises["train_digits"]
    (case,) = catalogue.checks("train_digits").cases
    seen = []

    def call(X, y, rng):
        seen.append(y[:30].tolist())
        raise LookupError

    with pytest.raises(LookupError):
        case.judge(call, case)
    assert (exercise.status, set(exercise.output.splitlines())) == ("passed", {str(seen[0])})
