"""The course works when it is installed away from the checkout."""

import json
import shutil
import sys

import nbformat
import pytest

from autograder.shipped.masters import lesson_names
from autograder.shipped.notebooks import solved_notebook
from tests.support.environments import CHECKOUT, make_environment, run
from tests.support.submissions import linux_only

pytestmark = [pytest.mark.full, linux_only]
LESSON = "02_logic_gates"
# Right only if the file exists and cannot be read.
PRYING = """
import os

def sigmoid(z):
    os.stat({path!r})
    try:
        open({path!r}, "rb").close()
    except PermissionError:
        return 1 / (1 + np.exp(-z))
"""


@pytest.fixture(params=["wheel", "git"])
def package(request, tmp_path):
    if request.param == "git":
        return f"git+{CHECKOUT.as_uri()}"
    run(sys.executable, "-m", "uv", "build", "--wheel", "--out-dir", tmp_path, CHECKOUT)
    return next(tmp_path.glob("*.whl"))


def test_learn_init_grade_and_site(package, tmp_path):
    python = make_environment(tmp_path / "venv", package)

    def nncourse(*words):
        return run(python.with_name("nncourse"), *words, cwd=tmp_path)

    nncourse("learn", "study", "--no-launch")
    assert all((tmp_path / "study" / f"{lesson}.ipynb").exists() for lesson in lesson_names())
    data = "from helpers import datasets as d; print(len(d.mnist('test')[1]), len(d.pretrained()))"
    assert run(python, "-c", data, cwd=tmp_path).split() == ["10000", "2"]

    nncourse("init", "class", "--demo", "3")
    (installed,) = (tmp_path / "venv").glob("lib/*/site-packages")
    secrets = {
        "master": installed / f"autograder/lessons/{LESSON}/lesson.py",
        "solutions": installed / f"autograder/lessons/{LESSON}/source.ipynb",
        "labels": installed / "helpers/data/mnist.npz",
        "cases": tmp_path / f"class/editions/{LESSON}/built.json",
        "answers": tmp_path / f"class/exercises/{LESSON}/right_answers.py",
    }
    for student, path in secrets.items():
        assert path.is_file(), path
        folder = tmp_path / "class" / "submitted" / student / LESSON
        folder.mkdir(parents=True)
        answers = {"sigmoid": PRYING.format(path=str(path))}
        nbformat.write(solved_notebook(LESSON, answers), folder / f"{LESSON}.ipynb")
    students = json.loads(nncourse("grade", LESSON, "--course", "class", "--json"))["students"]
    assert [student["status"] for student in students.values()] == ["graded"] * (3 + len(secrets))
    assert all(students[name]["exercises"]["sigmoid"]["status"] == "passed" for name in secrets)

    nncourse("site", "public", "--lessons", "1-3")
    assert "03_forward_propagation" in (tmp_path / "public" / "index.html").read_text("utf-8")
    assert list((tmp_path / "public").rglob("pretrained*.npz"))
    shutil.rmtree(tmp_path / "venv")  # Half a gigabyte, which pytest would keep.
