"""Hints, solutions, progress, and the learner's own answers in later lessons."""

from pathlib import Path

import pytest

from autograder.shipped.masters import load
from autograder.study import update_folder
from helpers.checking import catalogue
from helpers.checking.memory import store
from helpers.checking.notebook import hints


def test_hints_come_one_at_a_time(notebook):
    hints._times_asked.clear()
    lesson, texts = notebook("04_cost"), catalogue.checks("penalty").hints
    lesson.answer("penalty", "return 0")
    for shown in (1, 2, 3, 3):
        said = lesson.run("hint(penalty)")
        assert [text in said for text in texts] == [i < shown for i in range(3)]


def test_solutions_open_in_self_study_alone(notebook):
    lesson = notebook("04_cost")
    lesson.answer("penalty", "return 0")
    assert lesson.run("solution(penalty); model_answer(4)").count("Not available here") == 2
    update_folder(Path())
    assert "def penalty" in lesson.run("solution(penalty)")
    assert load("04_cost").model_answer in lesson.run("model_answer(4)")


def test_progress_survives_a_restart(notebook):
    lesson = notebook("02_logic_gates")
    lesson.solve("sigmoid")
    lesson.answer("add_bias", "return A")
    said = notebook("02_logic_gates").run("def sigmoid(z): ...\nprogress()")
    assert "✓ `sigmoid` · ✗ `add_bias` · ○ `neuron`" in said
    assert "The course, 1 of" in said


def test_a_later_lesson_runs_on_own_answers_with_their_helpers(notebook):
    first = notebook("02_logic_gates")
    first.run("from numpy import tanh as squash\nHALF = 0.5\nunrelated = 1 / 3")
    first.run("def lift(t):\n    print('mine!')\n    return HALF * (t + 1)")
    assert "passed" in first.run("sigmoid = lambda z: lift(squash(z / 2))\ncheck(sigmoid)")
    first.answer("sigmoid", "return z")  # A later slip does not lose the answer that passed.

    later = notebook("04_cost")
    assert "your own `sigmoid`." in later.opening and "Using our `add_bias`" in later.opening
    assert "mine!" in later.run("forward([np.ones((1, 2))], np.ones((1, 1)))")
    assert "unrelated" not in store.read("sigmoid").source


@pytest.mark.parametrize("opening", ["from numpy import *", "%%time\nfrom numpy import exp"])
def test_an_answer_is_carried_from_a_timed_cell_or_with_a_star_import(notebook, opening):
    first = notebook("02_logic_gates")
    first.run(f"{opening}\ndef sigmoid(z): return 1 / (1 + exp(-z))")
    assert "passed" in first.run("check(sigmoid)")
    assert "your own `sigmoid`" in notebook("04_cost").opening


def test_an_unusual_result_is_put_in_the_usual_form_for_later_lessons(notebook):
    assert "passed" in notebook("02_logic_gates").answer(
        "add_bias", "return np.matrix(np.c_[np.ones(len(A)), A])"
    )
    later = notebook("03_forward_propagation")
    assert "your own `add_bias`" in later.opening
    assert "ndarray" in later.run("print(type(add_bias(np.eye(2))))")


def test_checking_our_function_earns_no_progress(notebook):
    assert "passed" in notebook("04_cost").run("check(sigmoid)")
    assert store.read("sigmoid").status == "not_attempted"


@pytest.mark.parametrize(
    "stored",
    [
        "",
        "[1]",
        '{"status": "passed", "source": "def sigmoid(z): return z", "uses": []}',
        '{"status": "passed", "source": "import missing_module", "uses": []}',
    ],
)
def test_a_damaged_or_outdated_record_falls_back_on_ours(notebook, stored):
    store.FOLDER.mkdir()
    (store.FOLDER / "sigmoid.json").write_text(stored)
    assert "Using our `sigmoid`" in notebook("04_cost").opening


def test_a_carried_answer_keeps_its_fractions(notebook):
    notebook("03_forward_propagation").solve("layer", "forward")
    later = notebook("06_backpropagation")
    assert "`forward`" in later.opening.partition("Using our")[0]
    assert "0.25" in later.run("print(forward([np.ones((1, 2))], np.array([[0.25]]))[0])")


def test_only_the_slow_answer_hands_over_to_ours(notebook):
    second = notebook("02_logic_gates")
    second.run("import time")
    second.answer("sigmoid", "time.sleep(0.6 * (np.size(z) > 999))\nreturn 1 / (1 + np.exp(-z))")
    notebook("03_forward_propagation").solve("layer", "forward")
    later = notebook("04_cost")
    large = "print(forward([np.zeros((1, 2))], np.ones((1000, 1)))[-1].mean())"
    said = later.run(large)
    assert said.count("Switching") == 1 and "Switching to our `sigmoid`" in said and "0.5" in said
    assert later.run(large).strip() == "0.5"
