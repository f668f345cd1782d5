"""One lesson as a course sets it: the release, its points, and a digest of its tests."""

import hashlib
import json
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any

from autograder.authoring import masters
from autograder.errors import UserError
from autograder.grading.intake.cells import read_cells
from autograder.grading.intake.submission import Unreadable
from autograder.grading.limits import Limits
from autograder.grading.program.template import Template
from autograder.grading.scoring.hidden import hidden_cases
from helpers.checking import catalogue


@dataclass(frozen=True)
class Exam:
    """`release` is the notebook file that was handed out. Its test cells give the points."""

    lesson: str
    release: bytes

    @cached_property
    def template(self) -> Template:
        master, cells = masters.load(self.lesson), tuple(read_cells(self.release))
        return Template(self.lesson, tuple(master.answers), master.preamble, cells)

    @cached_property
    def points(self) -> dict[str, float]:
        marks = [cell["metadata"].get("nbgrader", {}) for cell in self.notebook()["cells"]]
        by_id = {mark.get("grade_id"): mark for mark in marks}
        return {name: float(by_id[f"test_{name}"]["points"]) for name in self.template.exercises}

    def notebook(self) -> dict[str, Any]:
        """Return a copy of the release that the caller may change."""
        notebook: dict[str, Any] = json.loads(self.release)
        return notebook

    def solutions(self, last: str) -> str:
        """Return our answers, up to and including `last`."""
        answers = masters.load(self.lesson).answers
        return "\n\n".join(list(answers.values())[: list(answers).index(last) + 1])

    def digest(self, secret: int, limits: Limits) -> str:
        """Return a digest that changes with whatever could change a grade in this lesson."""
        cases = [
            [case.args, case.group, case.judge, case.expected]
            for name in self.template.exercises
            for case in hidden_cases(self.lesson, name, secret)
        ]
        parts = [code_digest(self.lesson), repr(limits), json.dumps(catalogue.encode(cases))]
        return hashlib.sha256("".join(parts).encode() + self.release).hexdigest()


@lru_cache(maxsize=16)
def load_exam(lesson: str, release: bytes) -> Exam:
    exam = Exam(lesson, release)
    try:
        exam.points  # noqa: B018
    except (Unreadable, ValueError, KeyError, TypeError) as error:
        raise UserError(
            f"The release of {lesson} is damaged, or lacks a test cell ({error}). "
            f"Make it again with `nbgrader generate_assignment {lesson} --force`."
        ) from error
    return exam


@cache
def code_digest(lesson: str) -> str:
    """Return a digest of the code that grades a lesson, the same on every machine that has it."""
    master, checking = masters.load(lesson), catalogue.FOLDER.parent
    exercises = masters.FOLDER.parent / "exercises"
    topic = lesson.partition("_")[2]
    paths = [
        catalogue.FOLDER / f"{lesson}.json",
        *exercises.glob(f"{topic}.py"),
        *sorted(exercises.glob(f"{topic}/*.py")),
        *sorted(checking.rglob("*.py")),
        *sorted(Path(__file__).parent.rglob("*.py")),
    ]
    texts = [master.preamble, *master.answers.values(), *(p.read_text("utf-8") for p in paths)]
    return hashlib.sha256("\0".join(texts).encode()).hexdigest()
