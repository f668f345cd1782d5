"""Reads marks from nbgrader's gradebook and writes names to it.

In plain SQL: one query serves a class of thousands in less time than nbgrader takes to import.
"""

from collections import defaultdict
from dataclasses import dataclass

from autograder.classroom.folder import Course
from autograder.classroom.people import Person
from autograder.classroom.store.database import connect

_SUBMITTED_CELLS = """
    SELECT work.student_id, sheet.name, cell.name, {columns} FROM {table} AS item
    JOIN base_cell AS cell ON cell.id = item.cell_id
    JOIN notebook AS sheet ON sheet.id = cell.notebook_id
    JOIN submitted_notebook AS notebook ON notebook.id = item.notebook_id
    JOIN submitted_assignment AS work ON work.id = notebook.assignment_id
    JOIN assignment ON assignment.id = work.assignment_id
    WHERE assignment.name = :lesson AND (:student IS NULL OR work.student_id = :student)
"""


@dataclass
class Marking:
    """What a person has entered in the formgrader for one cell.

    `outdated` says that the student has replaced the work since.
    """

    score: float | None = None
    extra: float = 0.0
    comment: str = ""
    outdated: bool = False


Markings = dict[tuple[str, str], Marking]  # by notebook and cell


def read_markings(course: Course, lesson: str, student: str | None = None) -> dict[str, Markings]:
    """Return the markings by student."""
    markings: dict[str, Markings] = defaultdict(lambda: defaultdict(Marking))
    which = {"lesson": lesson, "student": student}
    with connect(course) as database:
        columns = "manual_score, extra_credit, needs_manual_grade"
        query = _SUBMITTED_CELLS.format(table="grade", columns=columns)
        for id, notebook, cell, score, extra, due in database.execute(query, which):
            outdated = bool(due) and score is not None
            markings[id][notebook, cell] = Marking(score, extra or 0.0, "", outdated)
        query = _SUBMITTED_CELLS.format(table="comment", columns="manual_comment")
        for id, notebook, cell, comment in database.execute(query, which):
            markings[id][notebook, cell].comment = comment or ""
    return markings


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
