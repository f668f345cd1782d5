"""Writes grades: in full for a spreadsheet, or as Canvas and Moodle import them."""

import csv
import io
import re
from dataclasses import dataclass, field
from pathlib import Path

from autograder.classroom.lms.roster import Lms, Roster, heading_key
from autograder.classroom.marking.class_grades import ClassGrades
from autograder.classroom.marking.student_grade import StudentGrade
from autograder.errors import UserError
from autograder.files import write_if_changed

Cell = str | float | None
Rows = list[list[Cell]]


@dataclass
class Exported:
    """Everyone's grade, and what the instructor should know before uploading."""

    grades: list[StudentGrade]
    notes: list[str] = field(default_factory=list)


def export_grades(class_grades: ClassGrades, to: Path, format: str, column: str = "") -> Exported:
    """Write the file. `column` names the assignment's column in Canvas's gradebook."""
    grades = class_grades.everyone()
    done = Exported(grades)
    roster = class_grades.record.roster
    sheet = roster if roster and roster.lms == format else Roster()
    if format == "csv":
        rows = _in_full(class_grades, grades)
    elif format == "canvas":
        rows = _for_canvas(class_grades, grades, sheet, column, done.notes)
    else:
        rows = _for_moodle(class_grades, grades, sheet, done.notes)
    # Excel needs the byte-order mark to read UTF-8. The LMSs need none.
    write_table(to, rows, "utf-8-sig" if format == "csv" else "utf-8")
    return done


def write_table(to: Path, rows: Rows, encoding: str = "utf-8") -> None:
    text = io.StringIO()
    csv.writer(text).writerows([_as_text(cell) for cell in row] for row in rows)
    try:
        write_if_changed(to, text.getvalue().encode(encoding, errors="replace"))
    except OSError as error:
        raise UserError(f"Cannot write {to}: {error.strerror}.") from error


def _as_text(cell: Cell) -> str:
    if isinstance(cell, str):
        # A spreadsheet would run text that starts like a formula. Moodle's lone dash is harmless.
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


def _for_canvas(
    class_grades: ClassGrades,
    grades: list[StudentGrade],
    sheet: Roster,
    column: str,
    notes: list[str],
) -> Rows:
    """Leave out whoever has no grade: Canvas reads an empty cell as "remove the grade"."""
    heading = _canvas_column(class_grades.lesson, sheet, column)
    points = sum(class_grades.points.values())
    out_of = _out_of(sheet.maxima.get(heading), points, notes)
    if heading in sheet.maxima:
        notes.append(f'The grades are for "{heading}". --column chooses another assignment.')
    else:
        notes.append(
            f'Canvas will ask which assignment "{heading}" is, and set it to {points:g} points. '
            "To keep an assignment's own points, import the gradebook export with --roster and "
            "name the assignment with --column."
        )
    if class_grades.record.lms == "moodle" and not sheet.people:
        raise UserError("These are Moodle's ids, which Canvas would take for other people's.")
    rows: Rows = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", heading],
        ["    Points Possible", "", "", "", "", out_of],
    ]
    # Canvas tries its own id, then the SIS id, the login and the name.
    by_sis_id, left_out = class_grades.record.lms == "plain" and not sheet.people, []
    for s in grades:
        own, cells = _in_lms(class_grades, s, sheet, "canvas")
        if cells.get(heading_key(heading), "").upper() == "EX":
            notes.append(f"{s.person.name} is excused in Canvas, and is left so.")
        elif s.total is not None and (own or by_sis_id):
            sis = cells.get("sisuserid", "") if own else s.person.id
            login = s.person.login or ("" if own else s.person.id)
            who = (s.person.name or s.id, own, sis, login, cells.get("section", ""))
            rows.append([*who, s.total * out_of / points])
        elif s.total is not None:
            left_out.append(s.id)
    if left_out:
        notes.append(f"Left out, with no id in Canvas: {', '.join(left_out)}.")
    return rows


def _in_lms(
    class_grades: ClassGrades, s: StudentGrade, sheet: Roster, lms: Lms
) -> tuple[str, dict[str, str]]:
    """Return the student's id in the LMS, or "" if it is not known, and their row in its sheet."""
    if s.person.listed and (cells := sheet.cells.get(s.person.id)):
        return s.person.id, cells
    from_lms = class_grades.record.lms == lms and s.id.isdigit() and s.state != "absent"
    return s.id if from_lms else "", {}


def _canvas_column(lesson: str, sheet: Roster, wanted: str) -> str:
    """Return the heading, as in "Lesson 4 (5120)", of the lesson's assignment or of a new one."""
    titles = {heading: heading.rpartition(" (")[0] for heading in sheet.maxima}
    if wanted:
        matches = [
            h
            for h, title in titles.items()
            if wanted.casefold() in (h.casefold(), title.casefold())
        ]
    else:
        number, topic = int(lesson[:2]), heading_key(lesson[3:])
        pattern = rf"(?<!\d)0?{number}{topic}|lesson0?{number}(?!\d)"
        matches = [h for h, title in titles.items() if re.search(pattern, heading_key(title))]
    if len(matches) > 1 or (wanted and titles and not matches):
        choices = "; ".join(matches or titles)
        raise UserError(f"Choose {lesson}'s assignment with --column. Canvas has: {choices}.")
    return matches[0] if matches else wanted or lesson


def _for_moodle(
    class_grades: ClassGrades, grades: list[StudentGrade], sheet: Roster, notes: list[str]
) -> Rows:
    """Write an offline grading worksheet. Moodle skips a row whose grade is empty."""
    if class_grades.record.lms != "moodle" and not sheet.people:
        raise UserError(
            "Moodle knows students by participant number, and this work did not come from Moodle. "
            "Import the grading worksheet first: "
            f"nncourse import {class_grades.lesson} WORKSHEET.csv"
        )
    points = sum(class_grades.points.values())
    if not sheet.people:
        notes.append(
            f"These grades are out of {points:g}. Make that the assignment's maximum grade, "
            "or import its grading worksheet with --roster and export again to have them scaled."
        )
    elif not sheet.maxima.get("Grade"):
        raise UserError(
            "The worksheet has no maximum grade. Set the grade type to Point in Moodle."
        )
    out_of = _out_of(sheet.maxima.get("Grade"), points, notes)
    rows: Rows = [["Identifier", "Full name", "Grade", "Maximum Grade", "Last modified (grade)"]]
    for s in grades:
        number, cells = _in_lms(class_grades, s, sheet, "moodle")
        if not number:
            if s.total is not None:
                notes.append(f"{s.id} has no participant number, and is left out.")
            continue
        # Moodle drops a grade above the maximum without a word.
        grade = None if s.total is None else min(s.total * out_of / points, out_of)
        modified = cells.get("lastmodifiedgrade") or "-"
        rows.append([f"Participant {number}", s.person.name, grade, out_of, modified])
    return rows


def _out_of(written: str | None, points: float, notes: list[str]) -> float:
    if written is None:
        return points
    try:
        out_of = float(written.replace(",", "."))
    except ValueError:
        out_of = 0
    # 1,000 and 1.000 are each a thousand somewhere, and one elsewhere.
    if not 0 < out_of < 10**6 or re.fullmatch(r"[1-9][.,]\d{3}", written):
        raise UserError(
            f"The sheet says that the assignment is out of {written!r}. Give it points in the LMS, "
            "written as in 100.00, and import the sheet again."
        )
    if out_of != points:
        notes.append(f"Scaled from the lesson's {points:g} points to the assignment's {out_of:g}.")
    return out_of
