"""Where one student stands in a lesson: their marks, their state and their total."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from autograder.classroom.course.policy import Lateness
from autograder.classroom.people import Person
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
    """One exercise or written answer. `score` is None until there is one."""

    name: str
    score: float | None
    max_score: float
    by_hand: bool = False
    comment: str = ""
    result: ExerciseResult | None = None


@dataclass(frozen=True)
class StudentGrade:
    """One student. `id` is the course's id for them, and `attention` what a person should see.

    `no_time` says why the late penalty cannot be worked out, if that holds up the grade.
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

    @property
    def max_score(self) -> float:
        return sum(mark.max_score for mark in self.marks)

    @property
    def earned(self) -> float | None:
        """The marks so far, before any penalty; None if there are none to speak of."""
        scored = self.state in ("marked", "not yet marked", "lateness unknown")
        return round(sum(mark.score or 0 for mark in self.marks), 2) if scored else None

    @property
    def penalty(self) -> float | None:
        if self.earned is None or self.no_time:
            return None
        return round(self.earned * (self.lateness.percent or 0) / 100, 2)

    @property
    def so_far(self) -> float | None:
        if self.earned is None or self.penalty is None:
            return None
        return round(self.earned - self.penalty, 2)

    @property
    def total(self) -> float | None:
        """The final grade, which exists only once everything is marked."""
        return self.so_far if self.state == "marked" else None
