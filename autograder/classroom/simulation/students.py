"""Simulated students, for trying a course out and for benchmarks. None of it is anyone's work."""

import io
import json
import random
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from autograder.classroom.folder import Course
from autograder.classroom.people import Person
from autograder.shipped.masters import exercises, load
from autograder.shipped.notebooks import solved_notebook, student_notebook
from autograder.shipped.reference import with_body

Notebook = dict[str, Any]
Files = dict[str, bytes]
FIRST_NAMES = (
    "Ada Bo Chidi Dana Émile Farah Goran Hana Iñaki Jun Kofi Лена Maya نور Omar Priya 小明"
)
LAST_NAMES = (
    "Abara Brandt Costa Dubois Eze Fujii García Haddad Иванова Jensen 김 Müller O'Neil Singh"
)
WRITTEN_ANSWERS = (
    r"A weight acts through $z = \Theta a$, so I looked at $\frac{\partial J}{\partial z}$.",
    "I tried it with small numbers. The effect is largest when $g(z)$ is close to 0 or 1.",
    "I think it is because the sum $\\sum_i \\theta_i^2$ grows with every weight.",
)


@dataclass(frozen=True)
class Simulated:
    """One submission. `mistakes` has a known mistake's id, or "blank", by failed exercise."""

    id: str
    name: str
    files: Files
    answers: dict[str, str]
    mistakes: dict[str, str]
    mess: str = ""
    late: bool = False

    @property
    def readable(self) -> bool:
        return self.mess not in ("truncated", "pdf")


def simulated_person(number: int) -> Person:
    rng = random.Random(number)
    name = f"{rng.choice(FIRST_NAMES.split())} {rng.choice(LAST_NAMES.split())}"
    return Person(str(1001 + number), name, f"simulated{1001 + number}@example.org")


def simulate(lesson: str, count: int, seed: int = 0, messy: bool = True) -> list[Simulated]:
    """Return `count` different submissions. With `messy`, every fourth has a fault in its files."""
    solved, blank = solved_notebook(lesson), student_notebook(lesson)
    stubs = {cell.id: cell.source for cell in blank.cells}
    right = {cell.id: cell.source for cell in solved.cells if cell.id in load(lesson).answers}
    difficulty = {name: random.Random(f"{seed} {name}").uniform(0.2, 1.2) for name in right}
    students = []
    for number in range(count):
        rng, person = random.Random(f"{seed} {lesson} {number}"), simulated_person(number)
        weakness, answers, mistakes = rng.betavariate(1.3, 2.5), dict(right), {}
        for name, exercise in exercises(lesson).items():
            if rng.random() < weakness * difficulty[name]:
                if rng.random() < 0.15 or not exercise.mistakes:
                    answers[name], mistakes[name] = stubs[name], "blank"
                    continue
                # As in a real class, a few mistakes are far commoner than the rest.
                odds = [1 / rank**2 for rank in range(1, len(exercise.mistakes) + 1)]
                (mistake,) = rng.choices(exercise.mistakes, odds)
                answers[name] = with_body(lesson, name, rng.choice(mistake.bodies))
                mistakes[name] = mistake.id
            answers[name] = f"# Simulated student {person.id}, class {seed}\n{answers[name]}"
        answers["written_answer"] = f"(Simulated answer {person.id}.) {rng.choice(WRITTEN_ANSWERS)}"
        cells = [dict(cell, source=answers.get(cell.id, cell.source)) for cell in solved.cells]
        mess = list(MESSES)[number // 4 % len(MESSES)] if messy and number % 4 == 3 else ""
        save = MESSES.get(mess, _tidy)
        files = save(lesson, dict(solved, cells=cells), blank)
        late = rng.random() < 0.12
        students.append(Simulated(person.id, person.name, files, answers, mistakes, mess, late))
    return students


def write_submissions(course: Course, lesson: str, students: list[Simulated]) -> None:
    for student in students:
        folder = course.submitted(student.id, lesson)
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in student.files.items():
            (folder / name).write_bytes(content)


def zipped(files: Files) -> bytes:
    """Return a zip of the files, undated so that the same files give the same bytes."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 1)
    return packed.getvalue()


def _bytes(notebook: Notebook) -> bytes:
    return json.dumps(notebook).encode()


def _tidy(lesson: str, work: Notebook, blank: Notebook) -> Files:
    return {f"{lesson}.ipynb": _bytes(work)}


def _stripped(lesson: str, work: Notebook, blank: Notebook) -> Files:
    cells = [cell | {"metadata": {}} for cell in work["cells"]]
    for cell in cells:
        del cell["id"]
    return _tidy(lesson, work | {"cells": cells, "metadata": {}, "nbformat_minor": 0}, blank)


def _copied_cell(lesson: str, work: Notebook, blank: Notebook) -> Files:
    cells = work["cells"]
    at = next(i for i, cell in enumerate(cells) if cell["id"] in load(lesson).answers)
    copy = cells[at] | {"id": "copy"}
    return _tidy(lesson, work | {"cells": [*cells[: at + 1], copy, *cells[at + 1 :]]}, blank)


MESSES: dict[str, Callable[[str, Notebook, Notebook], Files]] = {
    "renamed": lambda lesson, work, _: {"my homework (1).ipynb": _bytes(work)},
    "truncated": lambda lesson, work, _: {f"{lesson}.ipynb": _bytes(work)[:3000]},
    "zipped": lambda lesson, work, _: {
        "work.zip": zipped({f"work/{lesson}.ipynb": _bytes(work), "__MACOSX/._work": b"\0"})
    },
    "metadata stripped": _stripped,
    "cell copied": _copied_cell,
    "beside the blank": lambda lesson, work, blank: {
        f"{lesson}.ipynb": _bytes(blank),
        f"{lesson} solved.ipynb": _bytes(work),
    },
    "pdf": lambda lesson, work, _: {f"{lesson}.pdf": b"%PDF-1.4\n% simulated\n"},
}
