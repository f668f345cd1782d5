"""Tells whether two builds of a lesson could give any submission different marks."""

from pathlib import PurePosixPath
from typing import Any

from autograder.content.cells import LessonNotebook, given_code
from autograder.content.code import behaviour
from autograder.content.lesson import Lesson
from autograder.content.questions import beyond_cases
from helpers.checking import checks_file
from helpers.checking.judge.compare import same
from helpers.checking.model import Case

_DOCUMENTS = (".pdf", ".md", ".docx", ".pptx")


def score_alike(one: Lesson, other: Lesson) -> bool:
    """Words do not count, nor the points of hand-marked questions, nor rounding in the cases."""
    return _rules(one) == _rules(other) and all(
        same(_facts(cases), _facts(other.hidden_cases[name]))
        for name, cases in one.hidden_cases.items()
    )


def _rules(lesson: Lesson) -> list[Any]:
    questions = {
        q.name: (q.kind, q.notebook, q.cell, None if q.by_hand else q.points)
        for q in lesson.questions
    }
    calls = {name: (c.seconds, checks_file.encode(c.use)) for name, c in lesson.checks.items()}
    code = {notebook.name: _code(lesson, notebook) for notebook in lesson.notebooks}
    return [questions, calls, code, behaviour(lesson.judges), _data(lesson)]


def _code(lesson: Lesson, notebook: LessonNotebook) -> list[str]:
    """Return the instructor's code that runs in grading."""
    kinds = {q.cell: q.kind for q in lesson.questions if q.notebook == notebook.name}
    code = []
    for cell in notebook.cells:
        has_cases = kinds.get(cell.id) == "cases"
        if cell.role in ("given", "free", "test"):
            source = beyond_cases(cell.full) if has_cases else given_code(cell)
            code.append((cell.role, behaviour(source)))
    # Cells that students may change are run from the source only for the sake of `assert` tests.
    has_tests = any(role == "test" and source for role, source in code)
    return [source for role, source in code if source and (has_tests or role != "free")]


def _data(lesson: Lesson) -> dict[str, str]:
    """Leave out a document, or a file that the prose shows, unless the code may open it."""
    cells = [cell for notebook in lesson.notebooks for cell in notebook.cells]
    code = "\n".join(cell.full for cell in cells if cell.is_code)
    prose = "\n".join(cell.full for cell in cells if not cell.is_code)

    def is_for_reading(name: str) -> bool:
        suffix = PurePosixPath(name).suffix
        if suffix.lower() in _DOCUMENTS:
            return suffix not in code
        return name not in code and any(link in prose for link in (f"]({name})", f'src="{name}"'))

    return {name: digest for name, digest in lesson.files.items() if not is_for_reading(name)}


def _facts(cases: list[Case]) -> list[Any]:
    """A group's name is only a word, so its place stands for it."""
    groups = list(dict.fromkeys(case.group for case in cases))
    return [_comparable([c.args, groups.index(c.group), c.judge, c.expected]) for c in cases]


def _comparable(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [_comparable(item) for item in value]
    return checks_file.encode(value) if callable(value) else value
