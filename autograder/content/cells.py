"""A lesson's notebook: its cells, their ids, and the role that each plays in grading."""

import json
import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

from autograder.content.code import runnable

NOTEBOOK_FORMAT = 1
INSTALL_ID = "install"  # A handout adds this cell to the release.
# given: locked code. free: code that a student may change. demo: code that grading never runs.
Role = Literal["prose", "given", "free", "demo", "answer", "test", "written", "task"]
HIDDEN_TEST = """
### BEGIN HIDDEN TESTS
from autograder.grading.scorer import score; score({name})
### END HIDDEN TESTS"""
_OWN_ANSWERS = re.compile(r"^use_own_answers\([^)]*\)", re.MULTILINE)
_IMPORTS_HELPERS = re.compile(r"^\s*(from|import) helpers\b", re.MULTILINE)


def id_of_test(exercise: str) -> str:
    """Return the id of an exercise's test cell. Its answer cell's id is its own name."""
    return f"test_{exercise}"


@dataclass(frozen=True)
class LessonCell:
    """`full` is the instructor's text and `released` the students'. Graded cells have `points`."""

    id: str
    role: Role
    is_code: bool
    full: str
    released: str
    points: float | None = None


@dataclass(frozen=True)
class LessonNotebook:
    """`release` is the file that students get, and `full` has the instructor's text of each cell.

    `former` has, by id, what cells said in earlier releases, which students may still hand in.
    `own_helpers` says that the assignment has a `helpers` of its own, which hides ours.
    """

    name: str
    release: str
    full: list[str]
    former: dict[str, list[str]] = field(default_factory=dict)
    own_helpers: bool = False

    @cached_property
    def cells(self) -> list[LessonCell]:
        pairs = zip(self.document()["cells"], self.full, strict=True)
        return [_lesson_cell(cell, full) for cell, full in pairs]

    @cached_property
    def title(self) -> str:
        lines = (line for c in self.cells if not c.is_code for line in c.released.split("\n")[:1])
        return next((line[2:].strip() for line in lines if line.startswith("# ")), self.name)

    @cached_property
    def preamble(self) -> list[str]:
        """The code that every answer may rely on: set-up, and earlier lessons' functions."""
        return [given_code(cell) for cell in self.cells if cell.role == "given"]

    @property
    def uses_our_helpers(self) -> bool:
        imports = any(cell.is_code and _IMPORTS_HELPERS.search(cell.full) for cell in self.cells)
        return imports and not self.own_helpers

    def after(self, earlier: "LessonNotebook") -> "LessonNotebook":
        """Return this notebook, remembering what the cells of an earlier release said."""
        former = {id: list(texts) for id, texts in (earlier.former | self.former).items()}
        now = {cell.id: cell.released for cell in self.cells}
        for cell in earlier.cells:
            if cell.released not in [now.get(cell.id), *former.get(cell.id, [])]:
                former.setdefault(cell.id, []).append(cell.released)
        return replace(self, former=former)

    def document(self) -> dict[str, Any]:
        """Return a copy of the release that the caller may change."""
        document: dict[str, Any] = json.loads(self.release)
        return document

    def solved(self) -> bytes:
        """Return the release with the instructor's own answers typed in."""
        document = self.document()
        for stored, cell in zip(document["cells"], self.cells, strict=True):
            if cell.role in ("answer", "written"):
                stored["source"] = cell.full
        return json.dumps(document).encode()


def given_code(cell: LessonCell) -> str:
    """Return a cell's code for running outside a notebook, where no learner's answers are kept."""
    return _OWN_ANSWERS.sub("", runnable(cell.full))


def cell_id(cell: dict[str, Any]) -> str:
    """Return the id by which a notebook's cell is known: nbgrader's, or else its own."""
    return str(cell["metadata"].get("nbgrader", {}).get("grade_id") or cell.get("id", ""))


def text_and_points(cell: dict[str, Any]) -> tuple[str, float | None]:
    """Return what a person edits in a cell. Opening and saving a notebook changes the rest."""
    return "".join(cell["source"]), cell["metadata"].get("nbgrader", {}).get("points")


def as_file(document: dict[str, Any]) -> bytes:
    return (json.dumps(document, indent=1, sort_keys=True, ensure_ascii=False) + "\n").encode()


def _lesson_cell(cell: dict[str, Any], full: str) -> LessonCell:
    marks, is_code = cell["metadata"].get("nbgrader", {}), cell["cell_type"] == "code"
    role: Role
    if marks.get("task"):
        role = "task"
    elif marks.get("solution"):
        role = "answer" if is_code else "written"
    elif not is_code:
        role = "prose"
    elif marks.get("grade"):
        role = "test"
    elif marks.get("locked"):
        role = "given"
    else:
        role = "demo" if "demo" in cell["metadata"].get("tags", []) else "free"
    points = float(marks["points"]) if marks.get("grade") or marks.get("task") else None
    return LessonCell(cell_id(cell), role, is_code, full, "".join(cell["source"]), points)
