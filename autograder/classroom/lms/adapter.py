"""What the rest of the classroom asks of Canvas, Moodle or a plain folder of work."""

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass, field

from autograder.classroom.lms.assignment import Assignment
from autograder.classroom.people import Person, file_name
from autograder.errors import UserError

Parts = tuple[str, ...]
Cell = str | float | None
Rows = list[list[Cell]]


class Adapter(ABC):
    """One system. The methods with a body do what suits a system with nothing special there."""

    name: str  # as stored in imports/, and as given to --format
    title: str
    download_title: str
    # An LMS gives out the students' ids, and lets students name their files as they like.
    is_lms = True
    # Whether ids hold for one assignment only. If so, no other class list can have them.
    renumbers = False
    # The name of a made-up student that the system adds to its class lists.
    test_student: str | None = None

    # Downloads

    @abstractmethod
    def fits(self, path: Parts, assignment: Assignment) -> bool:
        """Say whether a file is named as work in this system's downloads is."""

    @abstractmethod
    def claims(self, paths: list[Parts], assignment: Assignment) -> list["Claim | None"]:
        """Return a claim for each path, or None where its name does not say whose it is."""

    def current_files(self, claims: list["Claim"], assignment: Assignment) -> dict["Claim", Parts]:
        """Return those of one student's files that count, and the path to store each under."""
        return {claim: claim.path for claim in claims}

    # Class lists

    @abstractmethod
    def owns_roster(self, headings: list[str]) -> bool:
        """Say whether a class list with these headings is this system's."""

    def student_id(self, written: str) -> str | None:
        """Return the id in a class list's cell, or None if this system gives no such id."""
        digits = re.fullmatch(r"(\d+)(?:[.,]0{1,2})?", written)  # a spreadsheet may add decimals
        return digits[1] if digits else None

    def maxima_row(self, headings: list[str], row: list[str]) -> dict[str, str] | None:
        """Return what each column is out of, if the row says that and is no student's."""
        return None

    def read_extras(self, roster: "Roster", id: str, where: str) -> None:
        """Add to the roster what a student's row says besides who they are."""
        return None

    # Grades and feedback

    @abstractmethod
    def grade_rows(self, upload: "GradeUpload") -> Rows:
        """Return the table that the system imports grades from."""

    @abstractmethod
    def feedback_name(self, lesson: str, student: str, name: str, upload: int) -> str:
        """Return a page's path in the zip of feedback, or "" if the system cannot take it."""

    def why_no_time(self, lesson: str, flagged_late: bool, has_deadline: bool) -> str:
        """Say why work that may be late has no hand-in time."""
        return "it came with no hand-in time"


@dataclass(frozen=True)
class Claim:
    """Whose a file is, and its path within their work.

    `late` is the system's flag and `upload` its rising file id, if it has those. `folder` is the
    one that in nbgrader's layout would name the assignment.
    """

    student: str
    path: Parts
    name: str = ""
    late: bool | None = None
    upload: int = 0
    folder: str = ""


@dataclass
class Roster:
    """A class list, with what its LMS needs to see again in a file of grades.

    `cells` has each student's row by lower-case heading. `maxima` is what each graded column is
    out of, by its heading as written. `handed_in` has times in ISO form, without a zone.
    """

    lms: str = "plain"
    people: list[Person] = field(default_factory=list)
    cells: dict[str, dict[str, str]] = field(default_factory=dict)
    maxima: dict[str, str] = field(default_factory=dict)
    handed_in: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Total:
    """One student's final grade, if they have one.

    `id` is the course's id for them and `lms_id` the LMS's, or "" if that is not known. `cells` is
    their row in the LMS's class list.
    """

    id: str
    person: Person
    score: float | None
    lms_id: str
    cells: dict[str, str]


@dataclass
class GradeUpload:
    """A lesson's grades on their way to an LMS. The adapter adds `notes` for the instructor.

    `sheet` is that LMS's own class list, or an empty one. `column` is the instructor's choice of
    assignment there, and `lessons` has all of the course's.
    """

    lesson: str
    points: float
    totals: list[Total]
    came_from: Adapter
    sheet: Roster
    column: str
    lessons: list[str]
    notes: list[str] = field(default_factory=list)

    def out_of(self, heading: str) -> float:
        """Return what a column of the sheet is out of, or else the lesson's points."""
        written, points = self.sheet.maxima.get(heading), self.points
        if written is None:
            return points
        try:
            out_of = float(written.replace(",", "."))
        except ValueError:
            out_of = -1
        # 1,000 and 1.000 are each a thousand somewhere, and one elsewhere.
        is_clear = 0 < out_of < 10**6 and not re.fullmatch(r"[1-9][.,]\d{3}", written)
        if not (is_clear or out_of == points == 0):
            raise UserError(
                f"The sheet says that the assignment is out of {written!r}. Give it points in the "
                "LMS, written as in 100.00, and import the sheet again."
            )
        if out_of != points:
            self.notes.append(
                f"Scaled from the lesson's {points:g} points to the assignment's {out_of:g}."
                if points
                else f"The lesson has no points, so nothing is scaled to the LMS's {out_of:g}."
            )
        return out_of

    def scaled(self, score: float, out_of: float) -> float:
        return score * out_of / self.points if self.points else score


def heading_key(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading).casefold()


def name_before_ids(name: str) -> str:
    """Return a student's name for a file that an LMS will split at underscores to find its ids."""
    return file_name(name or "student").replace("_", " ").lstrip(".~")
