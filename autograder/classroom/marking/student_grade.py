"""Where one student stands in a lesson: their marks, their state and their total."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from autograder.classroom.course.policy import Lateness
from autograder.classroom.people import Person
from autograder.content.questions import Question
from autograder.grading.results import ExerciseResult, Result

State = Literal[
    "marked",
    "not yet marked",
    "lateness unknown",
    "not yet graded",
    "unreadable",
    "missing",
    "absent",
]


@dataclass(frozen=True)
class Mark:
    """One question. `score` is None until there is one."""

    question: Question
    score: float | None
    by_hand: bool = False
    comment: str = ""
    result: ExerciseResult | None = None

    @property
    def name(self) -> str:
        return self.question.name

    @property
    def max_score(self) -> float:
        return self.question.points


@dataclass(frozen=True)
class StudentGrade:
    """One student. `id` is the course's id for them, and `attention` what a person should see.

    `no_time` says why the late penalty cannot be worked out, if that holds up the grade.
    `held` says which marks a person must give or correct in the formgrader, and why.
    """

    id: str
    person: Person
    state: State
    marks: list[Mark]
    result: Result | None = None
    lateness: Lateness = Lateness()
    attention: list[str] = field(default_factory=list)
    handed_in: datetime | None = None
    no_time: str = ""
    to_mark_again: bool = False
    held: list[str] = field(default_factory=list)

    @property
    def max_score(self) -> float:
        return round(sum(mark.max_score for mark in self.marks), 6)

    @property
    def earned(self) -> float | None:
        """The marks so far, before any penalty; None if there are none to speak of."""
        scored = self.state in ("marked", "not yet marked", "lateness unknown")
        return round(sum(mark.score or 0 for mark in self.marks), 6) if scored else None

    @property
    def penalty(self) -> float | None:
        if self.earned is None or self.no_time:
            return None
        return round(self.earned * (self.lateness.percent or 0) / 100, 2)

    @property
    def so_far(self) -> float | None:
        if self.earned is None or self.penalty is None:
            return None
        return round(self.earned - self.penalty, 6)

    @property
    def total(self) -> float | None:
        """The final grade, which exists only once everything is marked."""
        return self.so_far if self.state == "marked" else None
