"""Finds the shipped lessons, and reads each from the source notebook that `build` made of it."""

import json
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from autograder.content.cells import as_file, id_of_test
from autograder.content.code import definitions_in, without_markers
from autograder.content.definitions import Definitions, load_definitions
from autograder.content.exercise import Exercise
from autograder.content.naming import find_among
from autograder.content.sources import Sources, read_files
from helpers.checking import catalogue

FOLDER = Path(__file__).parents[1] / "lessons"
MASTER, SOURCE, EXERCISES = "lesson.py", "source.ipynb", "exercises"
CODE_TAGS = ("setup", "earlier", "answer", "test", "demo", "figure", "scipy")


@dataclass(frozen=True)
class Cell:
    id: str
    cell_type: str
    source: str
    metadata: dict[str, Any]


@dataclass(frozen=True)
class Master:
    """A shipped lesson, with its solutions. `summary` is its line on the site's front page."""

    name: str
    summary: str
    cells: list[Cell]

    @property
    def title(self) -> str:
        return self.cells[0].source.splitlines()[0].removeprefix("# ")

    @cached_property
    def answers(self) -> dict[str, str]:
        """The source of each answer cell, in the lesson's order."""
        return {cell.id: cell.source for cell in self.cells if role(cell) == "answer"}

    @cached_property
    def points(self) -> dict[str, float]:
        marks = {cell.id: cell.metadata.get("nbgrader", {}) for cell in self.cells}
        return {name: marks[id_of_test(name)]["points"] for name in self.answers}

    @property
    def model_answer(self) -> str:
        return "\n\n".join(self.sources("written"))

    @cached_property
    def definitions(self) -> dict[str, str]:
        """What a later lesson may ask for: the answers, and the functions given in set-up cells."""
        solved = {name: without_markers(source) for name, source in self.answers.items()}
        return solved | definitions_in("\n".join(self.sources("setup")))

    @cached_property
    def earlier(self) -> dict[str, str]:
        """The earlier lessons' functions that this one carries."""
        return definitions_in("\n".join(self.sources("earlier")))

    @property
    def preamble(self) -> str:
        """All the code that the answers may rely on."""
        first, *others = self.sources("setup")
        return "\n\n\n".join([first, *self.earlier.values(), *others])

    def sources(self, wanted_role: str) -> list[str]:
        return [cell.source for cell in self.cells if role(cell) == wanted_role]


def lesson_names() -> list[str]:
    return sorted(path.parent.name for path in FOLDER.glob(f"*/{MASTER}"))


def find_lesson(text: str) -> str:
    return find_among(lesson_names(), text)


@cache
def load(lesson: str) -> Master:
    stored = json.loads((FOLDER / lesson / SOURCE).read_bytes())
    cells = [
        Cell(cell["id"], cell["cell_type"], "".join(cell["source"]), cell["metadata"])
        for cell in stored["cells"]
    ]
    return Master(lesson, stored["metadata"].get("summary", ""), cells)


def source_document(lesson: str) -> dict[str, Any]:
    """Return the instructor's notebook, with solutions and hidden tests."""
    document: dict[str, Any] = json.loads((FOLDER / lesson / SOURCE).read_bytes())
    document["metadata"].pop("summary", None)
    for cell in document["cells"]:
        cell["source"] = "".join(cell["source"])
    return document


def sources(lesson: str) -> Sources:
    """Return the lesson as a course gets it."""
    files = {f"{lesson}.ipynb": as_file(source_document(lesson))}
    return Sources(lesson, files, read_files(FOLDER / lesson / EXERCISES))


@cache
def definitions(lesson: str) -> Definitions:
    return load_definitions(FOLDER / lesson / EXERCISES)


def exercises(lesson: str) -> dict[str, Exercise]:
    return {name: definitions(lesson).exercises[name] for name in load(lesson).answers}


def checks_text(lesson: str) -> str:
    return (catalogue.INSTALLED / f"{lesson}.json").read_text(encoding="utf-8")


def role(cell: Any) -> str:
    """Return the role of a master's or a notebook's cell: one of CODE_TAGS, written or prose."""
    roles = [tag for tag in cell.metadata.get("tags", []) if tag in (*CODE_TAGS, "written")]
    return roles[0] if roles else "prose"
