"""What a lesson gives points for, read from its cells."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from autograder.content.cells import LessonCell, LessonNotebook, id_of_test
from autograder.content.code import DEFINES, behaviour
from autograder.errors import UserError

Kind = Literal["cases", "asserts", "written", "code", "task"]
_SCORER = re.compile(r"^from autograder\.grading\.scorer import score\b;? *", re.MULTILINE)
_OUR_CHECK = re.compile(r"^from helpers import (\*|.*\bcheck\b|\([^)]*\bcheck\b)", re.MULTILINE)
_CALL = re.compile(r"^(check|score)\( *(\w+) *\);? *(#.*)?$", re.MULTILINE)


@dataclass(frozen=True)
class Question:
    """One graded cell. `name` is its key in results and exports: an exercise's name, or the id.

    `answers` are the ids of the cells in which students answer it.
    """

    name: str
    kind: Kind
    notebook: str
    cell: str
    points: float
    answers: list[str]

    @property
    def by_hand(self) -> bool:
        return self.kind not in ("cases", "asserts")


def answer_key(notebook: str, cell: str) -> str:
    """Return the key of a student's answer. Two notebooks may use the same id."""
    return f"{notebook}/{cell}"


def exercises_in(notebook: LessonNotebook, defined: Collection[str]) -> dict[str, LessonCell]:
    """Return the answer cell of each exercise that has a definition and is left to students."""
    found = {c.id: c for c in notebook.cells if c.role == "answer" and c.id in defined}
    for name, cell in found.items():
        if name not in DEFINES.findall(cell.released):
            raise UserError(
                f"{notebook.name}.ipynb, cell {name}: students must be given the line that defines "
                f"`{name}`. Keep it above ### BEGIN SOLUTION."
            )
    return found


def questions_in(notebooks: list[LessonNotebook], defined: Collection[str]) -> list[Question]:
    """Return the questions in order. `defined` names the exercises that have generated cases."""
    graded = [(nb, cell) for nb in notebooks for cell in nb.cells if cell.points is not None]
    checked = {(nb.name, c.id): _checked(nb, c, defined) for nb, c in graded if c.role == "test"}
    uses = Counter(checked.get((nb.name, cell.id)) or cell.id for nb, cell in graded)
    answers = {nb.name: _answers_by_question(nb) for nb in notebooks}
    questions = []
    for notebook, cell in graded:
        exercise, kind = checked.get((notebook.name, cell.id)), _KINDS[cell.role]
        name = cell.id if uses[cell.id] == 1 else answer_key(notebook.name, cell.id)
        own = answers[notebook.name][cell.id]
        if exercise:
            name, kind, own = exercise, "cases", list(dict.fromkeys([exercise, *own]))
        questions.append(Question(name, kind, notebook.name, cell.id, cell.points or 0.0, own))
    return questions


@lru_cache(maxsize=256)
def beyond_cases(test_cell: str) -> str:
    """Return what an exercise's test cell does besides `check` and `score`; "" if nothing."""
    rest = _CALL.sub("", _SCORER.sub("", test_cell))
    return rest if behaviour(rest) else ""


def scores_hidden_cases(test_cell: str) -> bool:
    return any(call[0] == "score" for call in _CALL.findall(_SCORER.sub("", test_cell)))


_KINDS: dict[str, Kind] = {
    "test": "asserts",
    "written": "written",
    "answer": "code",
    "task": "task",
}


def _checked(notebook: LessonNotebook, cell: LessonCell, defined: Collection[str]) -> str:
    """Return the exercise whose cases a test cell runs, or "" if it is a test of its own."""
    names = [name for _, name, _ in _CALL.findall(_SCORER.sub("", cell.full))]
    # An assignment from elsewhere may have a `check` of its own.
    if not names or not (defined or _imports_our_check(notebook)):
        return ""
    where = f"{notebook.name}.ipynb, cell {cell.id}"
    for name in names:
        if name not in defined:
            raise UserError(
                f"{where} checks `{name}`, but no file in this lesson's exercises folder defines "
                f'an Exercise(name="{name}"). Add one, or test it with `assert`.'
            )
        if name not in exercises_in(notebook, defined):
            raise UserError(
                f"{where} checks `{name}`, but no autograded answer cell has the id {name}. "
                "Give that id to its answer, or to drop the exercise, delete both its answer cell "
                "and its test cell."
            )
        if cell.id != id_of_test(name):
            raise UserError(
                f"{where} checks `{name}`, which only the cell {id_of_test(name)} may do. "
                "Give it that id, or test with `assert` here."
            )
    if not _imports_our_check(notebook):
        raise UserError(
            f"{where} needs a read-only cell above it with `from helpers import check`."
        )
    return names[0]


def _imports_our_check(notebook: LessonNotebook) -> bool:
    return not notebook.own_helpers and any(_OUR_CHECK.search(c.full) for c in notebook.cells)


def _answers_by_question(notebook: LessonNotebook) -> dict[str, list[str]]:
    """Give each answer cell with no points of its own to the next test, or to the last question."""
    answers: dict[str, list[str]] = {}
    waiting: list[str] = []
    for cell in notebook.cells:
        if cell.role == "test":
            answers[cell.id], waiting = waiting, []
        elif cell.points is not None:
            answers[cell.id] = [cell.id]
        elif cell.role in ("answer", "written"):
            waiting.append(cell.id)
    if answers:
        answers[next(reversed(answers))] += waiting
    return answers
