"""Writes grades: in full for a spreadsheet, or as an LMS imports them."""

import csv
import io
import re
from dataclasses import dataclass, field
from pathlib import Path

from autograder.classroom.lms.adapter import Adapter, Cell, GradeUpload, Roster, Rows, Total
from autograder.classroom.lms.systems import ADAPTERS
from autograder.classroom.marking.class_grades import ClassGrades
from autograder.classroom.marking.student_grade import StudentGrade
from autograder.errors import UserError
from autograder.files import write_if_changed


@dataclass
class Exported:
    """Everyone's grade, and what the instructor should know before uploading."""

    grades: list[StudentGrade]
    notes: list[str] = field(default_factory=list)


def export_grades(class_grades: ClassGrades, to: Path, format: str, column: str = "") -> Exported:
    """Write the file. `column` names the assignment's column in the LMS's gradebook."""
    grades = class_grades.everyone()
    if format == "csv":
        # Excel needs the byte-order mark to read UTF-8. The LMSs need none.
        write_table(to, _in_full(class_grades, grades), "utf-8-sig")
        return Exported(grades)
    lms = ADAPTERS[format]
    upload = _upload(class_grades, grades, lms, column)
    write_table(to, lms.grade_rows(upload))
    return Exported(grades, upload.notes)


def write_table(to: Path, rows: Rows, encoding: str = "utf-8") -> None:
    text = io.StringIO()
    csv.writer(text).writerows([_as_text(cell) for cell in row] for row in rows)
    try:
        write_if_changed(to, text.getvalue().encode(encoding, errors="replace"))
    except OSError as error:
        raise UserError(f"Cannot write {to}: {error.strerror}.") from error


def _as_text(cell: Cell) -> str:
    if isinstance(cell, str):
        # A spreadsheet would run text that starts like a formula. A lone dash is harmless.
        return f"'{cell}" if re.match(r"\s*[=+@]|\s*-.|[\t\r]", cell, re.DOTALL) else cell
    return "" if cell is None else f"{round(cell, 2):g}"


def _in_full(class_grades: ClassGrades, grades: list[StudentGrade]) -> Rows:
    after = ["days_late", "late_penalty", "total", "max_score", "notes"]
    rows: Rows = [["student", "name", "email", "status", *class_grades.points, *after]]
    for s in grades:
        late = (s.lateness.days, s.penalty) if s.earned is not None else (None, None)
        notes = dict.fromkeys(s.attention + (s.result.notes if s.result else []))
        who = (s.id, s.person.name, s.person.email, s.state)
        scores = (mark.score for mark in s.marks)
        rows.append([*who, *scores, *late, s.total, s.max_score, "; ".join(notes)])
    return rows


def _upload(
    class_grades: ClassGrades, grades: list[StudentGrade], lms: Adapter, column: str
) -> GradeUpload:
    record = class_grades.record
    sheet = record.roster if record.roster and record.roster.lms == lms.name else Roster()

    def total(s: StudentGrade) -> Total:
        if s.person.listed and (cells := sheet.cells.get(s.person.id)):
            return Total(s.id, s.person, s.total, s.person.id, cells)
        from_lms = record.adapter is lms and s.id.isdigit() and s.state != "absent"
        return Total(s.id, s.person, s.total, s.id if from_lms else "", {})

    return GradeUpload(
        lesson=class_grades.lesson,
        points=sum(class_grades.points.values()),
        totals=[total(s) for s in grades],
        came_from=record.adapter,
        sheet=sheet,
        column=column,
        lessons=class_grades.course.lessons(),
    )
