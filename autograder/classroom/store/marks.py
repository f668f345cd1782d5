"""Reads marks from nbgrader's gradebook and writes names to it.

In plain SQL: one query serves a class of thousands in less time than nbgrader takes to import.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass

from autograder.classroom.folder import Course
from autograder.classroom.people import Person
from autograder.errors import UserError

_SUBMITTED_CELLS = """
    SELECT work.student_id, cell.name, {columns} FROM {table} AS item
    JOIN base_cell AS cell ON cell.id = item.cell_id
    JOIN submitted_notebook AS notebook ON notebook.id = item.notebook_id
    JOIN submitted_assignment AS work ON work.id = notebook.assignment_id
    JOIN assignment ON assignment.id = work.assignment_id
    WHERE assignment.name = :lesson AND (:student IS NULL OR work.student_id = :student)
"""


@dataclass
class Marking:
    """What a person has entered in the formgrader for one exercise or written answer.

    `outdated` says that the student has replaced the work since.
    """

    score: float | None = None
    extra: float = 0.0
    comment: str = ""
    outdated: bool = False


@contextmanager
def connect(course: Course) -> Iterator[sqlite3.Connection]:
    try:
        address = f"{course.gradebook_file.as_uri()}?mode=rw"
        with closing(sqlite3.connect(address, uri=True, timeout=120)) as database, database:
            yield database
    except sqlite3.Error as error:
        raise UserError(f"Cannot use the gradebook {course.gradebook_file}: {error}.") from error


def read_markings(
    course: Course, lesson: str, student: str | None = None
) -> dict[str, dict[str, Marking]]:
    """Return the markings by student, then by exercise."""
    markings: dict[str, dict[str, Marking]] = defaultdict(lambda: defaultdict(Marking))
    which = {"lesson": lesson, "student": student}
    with connect(course) as database:
        columns = "manual_score, extra_credit, needs_manual_grade"
        query = _SUBMITTED_CELLS.format(table="grade", columns=columns)
        for id, cell, score, extra, due in database.execute(query, which):
            outdated = bool(due) and score is not None
            markings[id][cell.removeprefix("test_")] = Marking(score, extra or 0.0, "", outdated)
        query = _SUBMITTED_CELLS.format(table="comment", columns="manual_comment")
        for id, cell, comment in database.execute(query, which):
            markings[id][cell].comment = comment or ""
    return markings


def read_points(course: Course, lesson: str) -> dict[str, float]:
    """Return what each exercise, and the written answer, is worth, in the lesson's order."""
    cells = course.released_cells(lesson)
    graded = [cell["metadata"].get("nbgrader", {}) for cell in cells]
    return {
        g["grade_id"].removeprefix("test_"): float(g["points"]) for g in graded if g.get("grade")
    }


def save_names(course: Course, people: dict[str, Person]) -> None:
    """Give the formgrader the students' names."""
    rows = []
    for id, person in people.items():
        last, comma, first = person.name.partition(", ")
        if not comma:
            first, _, last = person.name.rpartition(" ")
        rows.append((id, first or None, last or None, person.email or None))
    with connect(course) as database:
        database.executemany(
            """INSERT INTO student (id, first_name, last_name, email) VALUES (?, ?, ?, ?)
            ON CONFLICT (id) DO UPDATE SET first_name = excluded.first_name,
                last_name = excluded.last_name, email = excluded.email
            WHERE excluded.last_name IS NOT NULL AND (first_name, last_name, email)
                IS NOT (excluded.first_name, excluded.last_name, excluded.email)""",
            rows,
        )
