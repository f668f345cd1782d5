"""An answer may be a class."""

import subprocess
import sys

import pytest

from tests.support.classroom import write_files
from tests.support.instructor import Teacher, hidden, new_cell, solution

JUDGES = """
def add_all(Mean, values):
    mean = Mean()
    return [mean.add(value) for value in values]
"""
EXERCISES = """
from autograder.content import Exercise, Mistake, draws
from helpers.checking import Case
from .judges import add_all

def cases(rng):
    return [Case((draws.numbers(rng, n),)) for n in (1, 3, 8)]

SUM = "class Mean:\\n t = 0\\n def add(self, x):\\n  self.t += x\\n  return self.t"
MEAN = Exercise(name="Mean", cases=cases, use=add_all, mistakes=[Mistake("sum", SUM, "A sum.")])
LAST = Exercise(name="last_mean", cases=cases)
"""
HEAD = "class Mean:\n    def __init__(self):\n        self.seen = []\n\n    def add(self, x):\n"
BODY = "        self.seen.append(x)\n        return {}"
MARKED = f"        ### BEGIN SOLUTION\n{BODY}\n        ### END SOLUTION"
OURS = HEAD + MARKED.format("np.mean(self.seen)")
DATACLASS = """from dataclasses import dataclass

@dataclass
class Mean:
    total: float = 0
    count: int = 0

    def add(self, x):
        self.total, self.count = self.total + x, self.count + 1
        return self.total / self.count"""


@pytest.fixture
def teacher(course):
    def test(name):
        code = f"from autograder.grading.scorer import score; score({name})"
        return new_cell("test", f"check({name})" + hidden(code), f"test_{name}", 2)

    teacher = Teacher(course, "means")
    last = solution("def last_mean(xs):", "m = Mean(); return [m.add(x) for x in xs][-1]")
    teacher.write(
        "means",
        new_cell("given", "import numpy as np\nfrom helpers import check, hint", "setup"),
        new_cell("answer", OURS, "Mean"),
        test("Mean"),
        new_cell("answer", last, "last_mean"),
        test("last_mean"),
    )
    write_files(
        course.exercises("means"), {"judges.py": JUDGES.encode(), "a.py": EXERCISES.encode()}
    )
    return teacher


def test_a_class_is_graded_and_what_depends_on_a_wrong_one_is_held(teacher):
    teacher.receive("right", teacher.solved().typed(Mean=DATACLASS).stripped())
    teacher.receive("sums", teacher.solved().typed(Mean=HEAD + BODY.format("sum(self.seen)")))
    teacher.receive("blank", teacher.blank())
    patched = teacher.solved().typed(Mean=HEAD + "        return 0")
    method = f"def add(self, x):\n{BODY.format('np.mean(self.seen)')}\nMean.add = add"
    teacher.receive("patched", patched.add(new_cell("plain", method), after="Mean"))
    graded, rows = teacher.grade(), teacher.export()
    assert graded["sums"]["exercises"]["Mean"]["mistake"] == "sum"
    assert graded["blank"]["exercises"]["Mean"]["status"] == "not_attempted"
    assert rows.pop("patched")["total"] == "4"
    assert {s: rows[s]["total"] for s in rows} == {"right": "4", "blank": "0", "sums": ""}
    assert "may fail only because `Mean` does" in teacher.said
    teacher.mark("sums", "test_last_mean", 2)
    assert teacher.export()["sums"]["total"] == "2"


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (DATACLASS, "`Mean` passed"),
        (HEAD + BODY.format("sum(self.seen)"), "A sum."),
        (HEAD + "        while True:\n            pass", "did not finish"),
    ],
)
def test_check_exercises_a_class(teacher, answer, said):
    teacher.run("build")
    quick = "import helpers.checking.notebook.checks as c; c.SECONDS_PER_CALL = 0.5"
    command = [sys.executable, "-c", f"{quick}\n{answer}\nc.check(Mean)"]
    folder = teacher.course.release("means").parent
    assert said in subprocess.check_output(command, cwd=folder, text=True, encoding="utf-8")


def test_a_class_is_carried_to_a_later_notebook(teacher):
    teacher.run("build")
    folder = teacher.course.release("means").parent
    (folder / "first.py").write_text(f"from helpers import check\n{DATACLASS}\ncheck(Mean)")
    later = "import helpers\nclass Mean: ...\nhelpers.use_own_answers('Mean')\nprint(Mean(6, 2))"
    subprocess.run([sys.executable, "-X", "utf8", "first.py"], cwd=folder, check=True)
    (folder / "first.py").unlink()
    said = subprocess.check_output([sys.executable, "-X", "utf8", "-c", later], cwd=folder)
    assert b"Running on your own `Mean`" in said and b"Mean(total=6, count=2)" in said
