"""Moodle: its download of submissions, its grading worksheet, and its zip of feedback files."""

import re
import shlex

from autograder.classroom.dates import read_date
from autograder.classroom.lms.adapter import (
    Adapter,
    Claim,
    GradeUpload,
    Parts,
    Roster,
    Rows,
    heading_key,
    name_before_ids,
)
from autograder.classroom.lms.assignment import Assignment
from autograder.errors import UserError

# <Full Name>_<participant id>_assignsubmission_<plugin>, a folder or a file's prefix.
_FILE = re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")
_HEADINGS = ("Identifier", "Full name", "Grade", "Maximum Grade", "Last modified (grade)")


class Moodle(Adapter):
    name, title, download_title = "moodle", "Moodle", "Moodle download"
    renumbers = True

    def fits(self, path: Parts, assignment: Assignment) -> bool:
        return _claim(path) is not None

    def claims(self, paths: list[Parts], assignment: Assignment) -> list[Claim | None]:
        return [_claim(path) for path in paths]

    def owns_roster(self, headings: list[str]) -> bool:
        return {"identifier", "lastmodifiedgrade"} <= set(map(heading_key, headings))

    def student_id(self, written: str) -> str | None:
        return super().student_id(re.sub(r"(?i)^participant\s*", "", written))

    def read_extras(self, roster: Roster, id: str, where: str) -> None:
        cells = roster.cells[id]
        roster.maxima["Grade"] = cells.get("maximumgrade", "")
        if (time := cells.get("lastmodifiedsubmission", "")) not in ("", "-"):
            roster.handed_in[id] = read_date(time, where).isoformat(" ")

    def grade_rows(self, upload: GradeUpload) -> Rows:
        """Write an offline grading worksheet. Moodle skips a row whose grade is empty."""
        sheet, notes = upload.sheet, upload.notes
        if upload.came_from is not self and not sheet.people:
            raise UserError(
                "Moodle knows students by participant number, and this work did not come from "
                "Moodle. Import the grading worksheet first: "
                f"nncourse import {shlex.quote(upload.lesson)} WORKSHEET.csv"
            )
        if not sheet.people:
            notes.append(
                f"These grades are out of {upload.points:g}. Make that the assignment's maximum "
                "grade, or import its grading worksheet with --roster and export again to have "
                "them scaled."
            )
        elif not sheet.maxima.get("Grade"):
            raise UserError(
                "The worksheet has no maximum grade. Set the grade type to Point in Moodle."
            )
        out_of = upload.out_of("Grade")
        rows: Rows = [[*_HEADINGS]]
        for total in upload.totals:
            if not total.lms_id:
                if total.score is not None:
                    notes.append(f"{total.id} has no participant number, and is left out.")
                continue
            # Moodle drops a grade above the maximum without a word.
            grade = None if total.score is None else min(upload.scaled(total.score, out_of), out_of)
            modified = total.cells.get("lastmodifiedgrade") or "-"
            rows.append([f"Participant {total.lms_id}", total.person.name, grade, out_of, modified])
        return rows

    def feedback_name(self, lesson: str, student: str, name: str, upload: int) -> str:
        folder = f"{name_before_ids(name)}_{student}_assignsubmission_file_"
        return f"{folder}/{lesson}_feedback.html" if student.isdigit() else ""

    def why_no_time(self, lesson: str, flagged_late: bool, has_deadline: bool) -> str:
        return "no worksheet has the time of this work (import the current one with --roster)"


def _claim(parts: Parts) -> Claim | None:
    for depth, part in enumerate(parts):
        if match := _FILE.fullmatch(part[:300]):
            path = tuple(filter(None, (match["file"], *parts[depth + 1 :])))
            return Claim(match["id"], path, match["name"]) if path else None
    return None
