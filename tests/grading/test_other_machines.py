"""Marks that the grader's machine may have cost wait for a person. Plainly lost ones do not."""

import pytest

from autograder.grading.execution import watchdog
from tests.support.submissions import (
    cell,
    code,
    grade_files,
    grade_notebook,
    insert,
    linux_only,
    lost,
    solved,
)

LESSON, NAME = "04_cost", "squared_error"
RIGHT, WRONG = "np.sum((H - Y) ** 2) / len(H)", "np.sum((H - Y) ** 2) / len(H) + 0.125"


def notebook_with(result, *above, card=""):
    notebook = solved(LESSON, **{NAME: f"return {result}"})
    if card:
        shown = {"output_type": "display_data", "metadata": {}, "data": {"text/plain": [card]}}
        cell(notebook, f"test_{NAME}")["outputs"] = [shown]
    return insert(notebook, *map(code, above), after="earlier")


def held(notebook):
    result = grade_notebook(notebook, LESSON)
    assert list(lost(result)) == [NAME]
    exercise = result.exercises[NAME]
    assert bool(result.attention) == bool(exercise.held)
    assert not (exercise.held and "spelling" in exercise.message)
    return exercise.held


ELSEWHERE = {
    "package": ([f"absent.one * {RIGHT}", "import absent"], "`absent`"),
    "package in the answer": ([f"__import__('absent').one * {RIGHT}"], "`absent`"),
    "package beside a needed one": ([f"math.cos(0) * {RIGHT}", "import absent, math"], "`absent`"),
    "package that is tried": (
        [f"one * {RIGHT}", "try:\n    from absent import one\nexcept ImportError:\n    one = None"],
        "`absent`",
    ),
    "package above a setting": (
        [f"D['k'] * {RIGHT}", "D = {'k': 2}\nsame = D", "import absent\nsame['k'] = 1"],
        "`absent`",
    ),
    "name that NumPy dropped": ([f"np.product([1]) * {RIGHT}"], "`product`"),
    "method that NumPy dropped": ([f"np.arange(2).ptp() * {RIGHT}"], "`ptp`"),
    "dropped name under a star": ([f"float_(1) * {RIGHT}", "from numpy import *"], "`float_`"),
    "generator in np.sum": (["np.sum(e**2 for e in (H - Y).flat) / len(H)"], "generator"),
    "array of one entry": ([f"float(np.array([{RIGHT}]))"], "array as a number"),
    "newer library": ([f"math.some_day(1) * {RIGHT}", "import math"], "`some_day`"),
    "newer syntax": ([f"one() * {RIGHT}", "def one[T]() -> T:\n    return 1"], "newer"),
    "file": ([f"K * {RIGHT}", "K = np.load('left at home.npy')"], "a file"),
    "script": ([f"K * {RIGHT}", "%run left_at_home.py"], "a file"),
    "script whose error is captured": (
        [f"K * {RIGHT}", "%%capture\n%run home.py"],
        "`%run home.py`",
    ),
    "package in a script": (
        [f"K * {RIGHT}", "%%writefile s.py\nimport absent\nK = 1", "%run s.py"],
        "`absent`",
    ),
    "output of a command": ([f"int(out[0]) * {RIGHT}", "out = !echo 1"], "shell command"),
    "module that a command makes": (
        [f"K * {RIGHT}", "!echo K = 1 > made.py", "from made import K"],
        "shell command",
    ),
    "stored variable": ([f"K * {RIGHT}", "%store -r K"], "`%store`"),
    "library that fails above a setting": (
        [
            f"D['k'] * {RIGHT}",
            "D = {'k': 2}\nsame = D",
            "import os\nuser = os.environ['USER']\nsame['k'] = 1",
        ],
        "`user = os.environ['USER']`, raises KeyError",
    ),
    "library that fails in the answer": (
        [f"fmean([1], some_day=1) * {RIGHT}", "from statistics import fmean"],
        "raises TypeError",
    ),
    "file that is looked for": (
        [f"K * {RIGHT}", "import os\nK = 2\nif os.path.exists('home.txt'):\n    K = 1"],
        "looks for files",
    ),
    "file without which it makes a known mistake": (
        [
            "np.sum((H - Y) ** 2) / size(H)",
            "import os\nsize = len if os.path.exists('home.txt') else np.size",
        ],
        "looks for files",
    ),
    "file that a library does without": (
        [
            f"conf.getint('net', 'k', fallback=2) * {RIGHT}",
            "import configparser\nconf = configparser.ConfigParser()\nconf.read('home.ini')",
        ],
        "a file",
    ),
    "file that is tried": (
        [f"K * {RIGHT}", "try:\n    K = np.load('home.npy')\nexcept OSError:\n    K = 2"],
        "a file",
    ),
    "file that a command changes": (
        [
            f"K * {RIGHT}",
            "%%writefile k.txt\n2",
            "import os\nos.system('echo 1 > k.txt')",
            "K = np.loadtxt('k.txt')",
        ],
        "shell command",
    ),
    "input": ([f"K * {RIGHT}", "K = int(input())"], "input"),
}


@pytest.mark.parametrize("kind", ELSEWHERE)
def test_what_another_machine_could_run_is_held_with_its_cause(kind):
    parts, cause = ELSEWHERE[kind]
    assert cause in held(notebook_with(*parts))


@linux_only
@pytest.mark.parametrize(
    ("above", "cause"),
    [
        ("K = datasets.mnist('test')[0].ndim - 2", "course's data"),
        ("import threading\nK = threading.Thread().start() or 1", "thread"),
    ],
)
def test_what_confinement_stops_is_held_with_its_line(above, cause):
    found = held(notebook_with(f"K * {RIGHT}", above))
    assert cause in found and above.rpartition("\n")[2] in found


def test_a_saved_pass_holds_the_mark_and_earns_nothing():
    notebook = notebook_with(WRONG, card=f"✓ `{NAME}` passed: Right on 6 cases.")
    assert "saved check" in held(notebook)
    assert grade_notebook(notebook, LESSON).exercises[NAME].score == 0


PLAINLY_WRONG = {
    "unused package": [WRONG, "import absent"],
    "unused package beside its constant": [f"K * {WRONG}", "K = 1\nimport absent"],
    "unused package and a star": [WRONG, "from math import *", "import absent"],
    "unused file and a setting": [f"D[0] * {WRONG}", "D = [1]", "open('notes.txt')"],
    "unused data": [WRONG, "images, labels = datasets.mnist('train')"],
    "file that an earlier cell wrote": [
        f"K * {WRONG}",
        "np.save('k.npy', 1)",
        "K = np.load('k.npy')",
    ],
    "unused command": [WRONG, "!nvidia-smi"],
    "command beside a setting": [f"D[0] * {WRONG}", "D = [1]\n!echo saved"],
    "libraries beside a setting": [
        f"D[0] * {WRONG}",
        "import csv, matplotlib.pyplot as plt\nD = [1]\nplt.plot(D)\nplt.savefig('d.png')",
    ],
    "unused library that fails": [WRONG, "import os\nos.environ['USER']"],
    "misspelt name beside a library": ["fmean(h)", "from statistics import fmean"],
    "bad shapes beside a library": ["np.sum(H @ np.ones(99))", "import os, numpy as np"],
    "own error above a setting": [f"D[0] * {RIGHT}", "D = [2]", "1 / 0\nD[0] = 1 / 0"],
    "misspelt NumPy name": ["np.summ(H - Y)"],
    "misspelt variable": ["np.sum(h - Y)", "import absent"],
    "syntax error": ["np.sum((H - Y) ** 2", "import absent"],
    "huge array": ["np.ones(10**12)"],
}


@pytest.mark.parametrize("kind", PLAINLY_WRONG)
def test_a_plainly_wrong_answer_is_not_held(kind):
    assert held(notebook_with(*PLAINLY_WRONG[kind])) == ""


@linux_only
def test_a_slip_that_names_the_data_of_a_later_demonstration_is_not_held():
    lesson = "03_forward_propagation"
    result = grade_notebook(solved(lesson, layer="return sigmoid(add_bias(X) @ theta.T)"), lesson)
    assert lost(result) == {"layer": "error"} and not result.attention


def test_a_held_answer_that_ran_still_says_what_is_wrong_with_it():
    notebook = notebook_with(f"D[0] * {WRONG}", "D = [1]", "import absent\nD.append(2)")
    alone = grade_notebook(notebook_with(WRONG), LESSON).exercises[NAME].message
    assert "`absent`" in held(notebook)
    assert grade_notebook(notebook, LESSON).exercises[NAME].message.endswith(alone)


def test_a_notebook_that_was_handed_in_too_can_be_run():
    tools = {"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": [code("K = 1")]}
    notebook = notebook_with(f"K * {RIGHT}", '%%capture\n%run "my tools.ipynb"')
    assert not lost(grade_files({f"{LESSON}.ipynb": notebook, "my tools.ipynb": tools}, LESSON))


@pytest.mark.parametrize("magic", ["%conda install numpy", "%autosave 60", "%clear"])
def test_a_magic_for_the_students_own_machine_does_not_stop_its_cell(magic):
    notebook = notebook_with(f"D[0] * {RIGHT}", "D = [2]\nsame = D", f"{magic}\nsame[0] = 1")
    assert not lost(grade_notebook(notebook, LESSON))


def test_an_error_that_the_student_saw_too_is_theirs():
    card = f"✗ `{NAME}` stopped with an error: Your code raised TypeError: `return float(H)`."
    assert held(notebook_with("float(H)", card=card)) == ""


@pytest.mark.parametrize(
    ("cpu_used", "load", "asleep"),
    [(0, [100, 3], True), (0, [100, 100], False), (0.01, [0], False)],
)
def test_on_windows_a_child_with_no_cpu_time_beside_a_free_core_is_asleep(
    monkeypatch, cpu_used, load, asleep
):
    monkeypatch.setattr(watchdog.psutil, "cpu_percent", lambda percpu: load)
    with monkeypatch.context() as windows:
        windows.setattr(watchdog.sys, "platform", "win32")
        found = watchdog._is_asleep(None, cpu_used)
    assert found == asleep
