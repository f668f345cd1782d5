"""What grading found for one submission, and where a course keeps it.

Nothing here comes from a hidden case but scores and the names of groups, so a student may see all
of it. Its strings can hold text that the student wrote: escape them.
"""

import json
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from autograder.content.questions import Question, answer_key
from autograder.errors import UserError
from helpers.checking.model import Status
from helpers.formats import require_format

FORMAT = 2
_MOST_CHARACTERS, _MOST_FIGURES = 20_000, 12


@dataclass(frozen=True)
class ExerciseResult:
    """One exercise's marks. `groups` says which groups of hidden cases passed.

    `replaced` lists the student's failing earlier functions for which ours stood in.
    `output` is what the answer printed on the visible cases. `held` says why the score is in
    doubt; it then counts only once a person has given the mark.
    """

    status: Status
    score: float
    max_score: float
    mistake: str | None = None
    message: str = ""
    groups: dict[str, bool] = field(default_factory=dict)
    replaced: list[str] = field(default_factory=list)
    output: str = ""
    held: str = ""

    def held_for(self, cause: str, even_blank: bool = False) -> "ExerciseResult":
        """Return the result held for a person, if there is a cause and marks were lost."""
        settled = self.status == "passed" or (self.status == "not_attempted" and not even_blank)
        return self if settled or self.held else replace(self, held=cause)


@dataclass(frozen=True)
class Output:
    """What hand-marked code showed when it ran. `figures` are PNG files in base 64."""

    text: str = ""
    figures: list[str] = field(default_factory=list)

    @classmethod
    def within_limits(cls, text: str, figures: list[str]) -> "Output":
        return cls(text[:_MOST_CHARACTERS], figures[:_MOST_FIGURES])


@dataclass(frozen=True)
class Result:
    """One submission's marks. Only a `graded` one has exercises.

    `notes` say what was repaired or went wrong. `attention` repeats those that need a person; it
    starts with the cause when the submission is not graded. `answers` and `outputs` are by
    `answer_key`, and a blank answer is left out. A written one names its pictures: see `pictures`.
    `in_doubt` names the notebooks that are missing or may be the wrong ones, in which a blank is
    not yet a zero.
    """

    status: Literal["graded", "unreadable", "missing"]
    max_score: float
    exercises: dict[str, ExerciseResult] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    attention: list[str] = field(default_factory=list)
    answers: dict[str, str] = field(default_factory=dict)
    outputs: dict[str, Output] = field(default_factory=dict)
    in_doubt: list[str] = field(default_factory=list)
    # The submitted files, the lesson's scoring and the limits: grading skips work if none changed.
    work_digest: str = ""
    tests_digest: str = ""
    limits: str = ""

    @property
    def score(self) -> float | None:
        """The auto-graded total, with no manual marks and no late penalty."""
        if self.status != "graded":
            return None
        return round(sum(exercise.score for exercise in self.exercises.values()), 6)

    def auto_score(self, question: Question) -> float | None:
        """Return a question's score, or None where a person must give it."""
        if not question.by_hand:
            exercise = self.exercises.get(question.name)
            return exercise.score if exercise and not exercise.held else None
        # A task has no cell of its own, so it is never known to be blank.
        if self.status != "graded" or question.kind == "task" or question.notebook in self.in_doubt:
            return None
        return None if answer_key(question.notebook, question.cell) in self.answers else 0.0

    def to_json(self) -> str:
        return json.dumps({"format": FORMAT, **asdict(self)}, indent=1)

    def summary(self) -> dict[str, Any]:
        """Return this student's entry in `nncourse grade --json`."""
        keys = ("status", "score", "max_score", "mistake", "message", "held")
        return {
            "status": self.status,
            "score": self.score,
            "max_score": self.max_score,
            "notes": self.notes,
            "exercises": {
                name: {key: getattr(exercise, key) for key in keys}
                for name, exercise in self.exercises.items()
            },
        }


def results_folder(course_root: Path, lesson: str) -> Path:
    """Return the folder with one `<student>.json` for each submission of a lesson."""
    return course_root / "results" / lesson


def result_from(fields: dict[str, Any]) -> Result:
    exercises = {name: ExerciseResult(**each) for name, each in fields["exercises"].items()}
    outputs = {key: Output(**each) for key, each in fields.get("outputs", {}).items()}
    return replace(Result(**fields), exercises=exercises, outputs=outputs)


def read_result(path: Path) -> Result:
    try:
        fields = json.loads(path.read_bytes())
        require_format(fields["format"], FORMAT, path)
        if (found := fields.pop("format")) != FORMAT:
            raise ValueError(f"it has format {found}, and this nncourse reads format {FORMAT}")
        return result_from(fields)
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise UserError(f"Cannot read {path}: {error}. `nncourse grade` rewrites it.") from error


def read_results(course_root: Path, lesson: str) -> dict[str, Result]:
    """Return the stored results of a lesson by student id; empty before it is graded."""
    paths = sorted(results_folder(course_root, lesson).glob("*.json"))
    return {path.stem: read_result(path) for path in paths}
