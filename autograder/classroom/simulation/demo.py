"""Packs simulated work as Canvas and Moodle would, and fills a course with a simulated class."""

import csv
import io
import re
from datetime import datetime, timedelta

from autograder.classroom.folder import Course
from autograder.classroom.lms.importing import import_work
from autograder.classroom.people import Person
from autograder.classroom.simulation.students import (
    Files,
    Simulated,
    simulate,
    simulated_person,
    zipped,
)
from autograder.errors import UserError
from autograder.files import write_if_changed
from autograder.shipped.masters import lesson_names, load


def add_demo_class(course: Course, count: int) -> None:
    """Put a simulated Canvas download for each lesson in demo/, and import it."""
    folder = course.root / "demo"
    present = {student for lesson in lesson_names() for student in course.students(lesson)}
    sheet = folder / "gradebook.csv"
    simulated = re.findall(r"simulated(\d+)@", sheet.read_text("utf-8")) if sheet.exists() else []
    if present - set(simulated):
        raise UserError(f"{course.root} holds real work. Give the simulated class a new folder.")
    people = [simulated_person(number) for number in range(max(count, len(simulated)))]
    write_if_changed(sheet, canvas_gradebook(people))
    for lesson in lesson_names():
        download = folder / f"{lesson}_submissions.zip"
        write_if_changed(download, zipped(canvas_download(simulate(lesson, len(people)))))
        import_work(course, lesson, download, sheet)


def canvas_download(students: list[Simulated]) -> Files:
    files = {}
    for student in students:
        name = re.sub(r"\W", "", _last_first(student.name).lower())
        prefix = f"{name}_{'LATE_' if student.late else ''}{student.id}"
        for number, (file, content) in enumerate(student.files.items()):
            files[f"{prefix}_{student.id}0{number}_{file}"] = content
    return files


def canvas_gradebook(people: list[Person]) -> bytes:
    lessons = [f"Lesson {load(name).title} (5{name[:2]})" for name in lesson_names()]
    empty = [""] * len(lessons)
    return _as_csv(
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", *lessons, "Current Score"],
        ["    Points Possible", "", "", "", "", *["100.00"] * len(lessons), "(read only)"],
        *(
            [_last_first(p.name), p.id, f"S{p.id}", p.email, "Simulated", *empty, ""]
            for p in people
        ),
    )


def moodle_download(students: list[Simulated]) -> Files:
    return {
        f"{student.name}_{student.id}_assignsubmission_file/{file}": content
        for student in students
        for file, content in student.files.items()
    }


def moodle_worksheet(people: list[Person], students: list[Simulated], due: datetime) -> bytes:
    """Return a worksheet in which late students are 30 hours late, and the others an hour early."""
    times = {s.id: due + timedelta(hours=30 if s.late else -1) for s in students}
    headings = (
        "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,"
        "Last modified (submission),Last modified (grade),Feedback comments"
    )
    rows = [headings.split(",")]
    for p in people:
        time = f"{times[p.id]:%A, %d %B %Y, %I:%M %p}" if p.id in times else "-"
        status = "Submitted for grading" if p.id in times else "No submission"
        rows.append(
            [f"Participant {p.id}", p.name, p.email, status, "", "100.00", "Yes", time, "-", ""]
        )
    return _as_csv(*rows)


def _last_first(name: str) -> str:
    return ", ".join(reversed(name.split(" ", 1)))


def _as_csv(*rows: list[str]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode("utf-8-sig")
