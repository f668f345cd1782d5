"""Simulated submissions of lesson 06 with scratch cells, and with right answers in many styles."""

import json
import random
from dataclasses import replace

from autograder.classroom.simulation.students import Simulated, simulate
from tests.support.right_answers import right_answers
from tests.support.submissions import cell, code, insert

LESSON = "06_backpropagation"
SCRATCH = [
    "a = np.arange(6.0).reshape(2, 3)\nprint(a.shape, a.T @ a)",
    "import matplotlib.pyplot as plt\nplt.plot(sigmoid(np.linspace(-5, 5)))\nplt.show()",
    "%timeit -n 200 -r 3 np.ones((50, 50)) @ np.ones((50, 50))",
    "class Settings:\n    rate = 1.0\n\nSettings.rate = 0.5",
    "from scipy.special import expit\nprint(expit(0.3), sigmoid(0.3))",
    "def shapes(arrays):\n    return [each.shape for each in arrays]",
    "print(delta.shape)",
    "np.outer?",
    """w = np.zeros((3, 1))
inputs, wanted = add_bias(np.eye(2)), np.array([[0.0], [1.0]])
for _ in range(50_000):
    w -= inputs.T @ (sigmoid(inputs @ w) - wanted)""",
]
CELLS_EACH = 6


def messy_class(count: int) -> list[Simulated]:
    styles, students = right_answers(LESSON), []
    for student in simulate(LESSON, count, messy=False):
        rng, ((file, content),) = random.Random(student.id), student.files.items()
        notebook = json.loads(content)
        for name, sources in styles.items():
            if name not in student.mistakes:
                cell(notebook, name)["source"] = rng.choice(sources)
        for number, source in enumerate(rng.sample(SCRATCH, CELLS_EACH)):
            scratch = code(source) | {"id": f"scratch_{number}"}
            insert(notebook, scratch, after=f"test_{rng.choice(list(styles))}")
        students.append(replace(student, files={file: json.dumps(notebook).encode()}))
    return students
