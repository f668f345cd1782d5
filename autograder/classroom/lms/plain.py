"""No LMS: a folder of work that a person or nbgrader has arranged, and any other class list."""

import re

from autograder.classroom.lms.adapter import Adapter, Claim, GradeUpload, Parts, Rows
from autograder.classroom.lms.assignment import Assignment
from autograder.errors import UserError

_WORK = re.compile(r"\.(ipynb(\.\w+)?|zip|pdf)$", re.IGNORECASE)


class Plain(Adapter):
    name, title, download_title = "plain", "a folder", "folder of work"
    is_lms = False

    def fits(self, path: Parts, assignment: Assignment) -> bool:
        return bool(_WORK.search(path[-1]))

    def claims(self, paths: list[Parts], assignment: Assignment) -> list[Claim | None]:
        depth = 0
        while _is_wrapper([parts[depth:] for parts in paths if len(parts) > depth], assignment):
            depth += 1
        return [_claim(path[depth:], assignment) if len(path) > depth else None for path in paths]

    def owns_roster(self, headings: list[str]) -> bool:
        return True

    def student_id(self, written: str) -> str | None:
        return written

    def grade_rows(self, upload: GradeUpload) -> Rows:
        raise UserError("A folder of work has no gradebook to upload to. Use --format csv.")

    def feedback_name(self, lesson: str, student: str, name: str, upload: int) -> str:
        return f"{student}/{lesson}_feedback.html"


def _claim(parts: Parts, assignment: Assignment) -> Claim | None:
    """Read <student>/..., nbgrader's <student>/<lesson>/..., or a file named after the student."""
    if len(parts) == 1:
        return _loose_file(parts[0], assignment)
    folder = parts[1] if len(parts) > 2 else ""
    return Claim(parts[0], parts[2:] if folder == assignment.name else parts[1:], folder=folder)


def _loose_file(file: str, assignment: Assignment) -> Claim | None:
    stem = _WORK.sub("", file)
    student = assignment.own_names.sub("", stem).strip(" _-")
    if not _WORK.search(file) or not student or re.fullmatch(r"\(\d+\)", student):
        return None
    # Where there are several notebooks, nbgrader tells them apart by their exact names.
    named = assignment.notebooks.intersection(assignment.own_names.findall(stem))
    if len(assignment.notebooks) > 1 and len(named) == 1 and file.endswith(".ipynb"):
        file = f"{named.pop()}.ipynb"
    return Claim(student, (file,))


def _is_wrapper(paths: list[Parts], assignment: Assignment) -> bool:
    """Say whether the work is all in one folder that is the class's and not one student's."""
    work = [parts for parts in paths if len(parts) > 1 or _WORK.search(parts[0])]
    if len({parts[0] for parts in work}) != 1 or any(len(parts) == 1 for parts in work):
        return False
    inside = [parts[1:] for parts in work]
    owners = {claim.student for parts in inside if (claim := _claim(parts, assignment))}
    names = {parts[0] for parts in inside}
    if any(assignment.own_names.match(n) and not _loose_file(n, assignment) for n in names):
        return False
    return len(owners) > 1 or _is_wrapper(inside, assignment)
