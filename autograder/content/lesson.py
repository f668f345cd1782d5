"""A built lesson: all that grading needs, as data, so that no upgrade can change it."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from autograder.content.cells import LessonCell, LessonNotebook
from autograder.content.questions import Question
from helpers.checking import checks_file
from helpers.checking.checks_file import LessonEntry
from helpers.checking.judge.trials import as_hidden
from helpers.checking.model import Case, Checks
from helpers.formats import require_format

FORMAT = 1
_MOST_KEPT = 16
_unpickled: dict[str, "Lesson"] = {}


@dataclass(frozen=True, eq=False)
class Lesson:
    """`checks_text` is the public file of checks, and `hidden` has each exercise's hidden cases.

    `files` has a digest of each file that is handed out beside the notebooks.
    `neighbours` are the lessons whose notebooks a student might hand in by mistake.
    `inputs` is a digest of what it was built from, and `drawn_from` of what gave the hidden cases.
    `scoring` changes only when a grade could.
    """

    name: str
    notebooks: list[LessonNotebook]
    questions: list[Question]
    checks_text: str
    hidden: dict[str, str]
    files: dict[str, str] = field(default_factory=dict)
    neighbours: list[LessonEntry] = field(default_factory=list)
    inputs: str = ""
    drawn_from: str = ""
    scoring: str = ""

    @cached_property
    def entry(self) -> LessonEntry:
        return checks_file.read_entry(self.checks_text)

    @cached_property
    def judges(self) -> str:
        return checks_file.read_judges(self.checks_text)

    @cached_property
    def checks(self) -> dict[str, Checks]:
        text = self.checks_text
        return {name: checks_file.read_checks(text, name) for name in self.entry.exercises}

    @cached_property
    def hidden_cases(self) -> dict[str, list[Case]]:
        return {
            name: as_hidden(read_cases(text, self.judges), self.checks[name].cases)
            for name, text in self.hidden.items()
        }

    @cached_property
    def points(self) -> dict[str, float]:
        """What each question that needs no marker is worth."""
        return {q.name: q.points for q in self.questions if not q.by_hand}

    @cached_property
    def edition(self) -> str:
        """A digest of all the notebooks' text."""
        return digest([[each.name, each.release, each.full] for each in self.notebooks])

    def notebook(self, name: str) -> LessonNotebook:
        return next(notebook for notebook in self.notebooks if notebook.name == name)

    def cell(self, question: Question) -> LessonCell:
        return next(c for c in self.notebook(question.notebook).cells if c.id == question.cell)

    @cached_property
    def stored(self) -> bytes:
        return json.dumps({"format": FORMAT, **asdict(self)}).encode()

    @classmethod
    def read(cls, stored: bytes, source: object = "A built lesson") -> "Lesson":
        fields = json.loads(stored)
        require_format(fields.pop("format"), FORMAT, source)
        fields["notebooks"] = [LessonNotebook(**each) for each in fields["notebooks"]]
        fields["questions"] = [Question(**each) for each in fields["questions"]]
        fields["neighbours"] = [
            LessonEntry(each["name"], each["title"], tuple(each["exercises"]))
            for each in fields["neighbours"]
        ]
        lesson = cls(**fields)
        vars(lesson)["stored"] = stored
        return lesson

    @cached_property
    def _key(self) -> str:
        return hashlib.sha256(self.stored).hexdigest()

    def __reduce__(self) -> tuple[Callable[..., "Lesson"], tuple[str, bytes]]:
        """Every job carries its lesson, and a worker should decode each lesson only once."""
        return _unpickle, (self._key, self.stored)


def _unpickle(key: str, stored: bytes) -> Lesson:
    if key not in _unpickled:
        if len(_unpickled) >= _MOST_KEPT:
            _unpickled.clear()
        _unpickled[key] = Lesson.read(stored)
    return _unpickled[key]


def built_file(course_root: Path, lesson: str) -> Path:
    """Return where a course keeps a built lesson."""
    return course_root / "editions" / lesson / "built.json"


def write_cases(cases: list[Case]) -> str:
    return json.dumps(checks_file.encode([checks_file.case_fields(case) for case in cases]))


def read_cases(text: str, judges: str) -> list[Case]:
    return [Case(*fields) for fields in checks_file.decode(json.loads(text), judges)]


def digest(value: Any) -> str:
    """Return a digest of anything that JSON can hold, with bytes allowed too."""
    text = json.dumps(value, sort_keys=True, default=lambda data: hashlib.sha256(data).hexdigest())
    return hashlib.sha256(text.encode()).hexdigest()
