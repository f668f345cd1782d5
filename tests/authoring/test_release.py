"""Nothing that a student is given holds a solution or a hidden test."""

import hashlib
import re
import zipfile

import numpy as np
import pytest

from autograder.content.cells import HIDDEN_TEST
from autograder.content.code import SOLUTION, without_markers
from autograder.content.wheel import build_student_wheel
from autograder.errors import UserError
from autograder.shipped import converting, masters, notebooks, reference
from helpers import datasets

LESSON = "04_cost"


@pytest.mark.parametrize(
    ("leak", "named"),
    [
        (HIDDEN_TEST.replace("BEGIN", "BEGN"), "a hidden test"),
        (without_markers(masters.load(LESSON).answers["penalty"]), "solution of penalty"),
        (masters.load(LESSON).model_answer, "the model answer"),
    ],
)
def test_a_leak_stops_the_release(leak, named):
    notebook = notebooks.student_notebook(LESSON)
    notebook.cells[0].source += leak
    with pytest.raises(UserError, match=named):
        notebooks.prove_edition(LESSON, notebook)


def test_the_student_wheel_holds_no_solution(tmp_path):
    checks = {lesson: masters.checks_text(lesson) for lesson in masters.lesson_names()}
    with zipfile.ZipFile(build_student_wheel(tmp_path, checks)) as wheel:
        names = wheel.namelist()
        code = "".join(wheel.read(n).decode() for n in names if n.endswith((".py", ".json")))
    code = code.replace("\\n", "\n").replace('\\"', '"')  # A lesson's judges are a JSON string.
    assert "helpers/data/mnist.npz" in names and not any("autograder" in n for n in names)
    assert {f"helpers/lessons/{lesson}.json" for lesson in checks} <= set(names)
    assert not re.search(r"(from|import) autograder", code)
    for lesson in masters.lesson_names():
        for name, source in masters.load(lesson).answers.items():
            solution = SOLUTION.search(source)[2]
            assert "".join(solution.split()) not in "".join(code.split()), name


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ("### BEGIN SOLUTION", "### BEGIN SOLUTON", "a BEGIN SOLUTION and an END SOLUTION"),
        ('tags=["demo"]', 'tags=["dmeo"]', "needs one of the tags"),
        ("\ncheck(penalty)", "\ncheck(cost)", "hold just `check.penalty.`"),
        ('["test"] points=', '["test"] pints=', "points=N"),
    ],
)
def test_a_slip_in_a_master_is_named(tmp_path, monkeypatch, old, new, named):
    text = (masters.FOLDER / LESSON / masters.MASTER).read_text(encoding="utf-8")
    (tmp_path / LESSON).mkdir()
    (tmp_path / LESSON / masters.MASTER).write_text(text.replace(old, new), encoding="utf-8")
    monkeypatch.setattr(converting, "FOLDER", tmp_path)
    with pytest.raises(UserError, match=named):
        converting.convert(LESSON)


def test_mnist_is_the_published_set():
    credits = datasets.data_file("README.md").read_text(encoding="utf-8")
    with np.load(datasets.data_file("mnist.npz")) as arrays:
        for name in ("x_train", "y_train", "x_test", "y_test"):
            assert hashlib.sha256(arrays[name].tobytes()).hexdigest() in credits


def test_the_pretrained_network_reads_digits():
    images, y = datasets.mnist("test")
    predict = reference.namespace("03_forward_propagation")["predict"]
    assert np.mean(predict(datasets.pretrained(), images.reshape(-1, 784) / 255) == y) > 0.95
