"""Write results to nbgrader's gradebook, leaving manual marks and comments alone.

This is SQL on nbgrader's tables, because importing its API takes longer than grading a class, and
that API commits after every cell. The tests read the rows back through it.
"""

import sqlite3
import uuid
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from autograder.errors import UserError
from autograder.grading.program.template import WRITTEN_ID
from autograder.grading.results import Result

NO_RESPONSE = "No response."  # nbgrader's own words


class Entry(NamedTuple):
    """`before` is the result that this one replaces, to which any manual marks were given."""

    student: str
    result: Result
    submitted_at: datetime | None
    before: Result | None


class Gradebook:
    def __init__(self, path: Path, lesson: str) -> None:
        advice = f"Run `nbgrader generate_assignment {lesson} --force` in the course's folder."
        try:
            self._db = sqlite3.connect(path, timeout=600, isolation_level=None)
            found = self._db.execute(
                "SELECT a.id, n.id FROM assignment a JOIN notebook n ON n.assignment_id = a.id "
                "WHERE a.name = ? AND n.name = ?",
                (lesson, lesson),
            ).fetchone()
        except sqlite3.Error as error:
            raise UserError(f"Cannot read the gradebook {path}: {error}. {advice}") from error
        if not found:
            raise UserError(f"The gradebook does not know {lesson}. {advice}")
        self._assignment, self._notebook = found
        query = "SELECT id, name, type FROM base_cell WHERE notebook_id = ?"
        self._cells = self._db.execute(query, (self._notebook,)).fetchall()

    def record(self, entries: list[Entry]) -> None:
        """Write all the entries or none. Writing one again changes nothing."""
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            for entry in entries:
                self._record(entry)

    def marked_before_resubmitting(self) -> set[str]:
        """Return the students who have a manual mark that was given to earlier work."""
        rows = self._db.execute(
            "SELECT a.student_id FROM grade g JOIN submitted_notebook n ON n.id = g.notebook_id "
            "JOIN submitted_assignment a ON a.id = n.assignment_id "
            "WHERE n.notebook_id = ? AND g.manual_score IS NOT NULL AND g.needs_manual_grade",
            (self._notebook,),
        )
        return {student for (student,) in rows}

    def close(self) -> None:
        self._db.close()

    def _record(self, entry: Entry) -> None:
        self._db.execute("INSERT OR IGNORE INTO student (id) VALUES (?)", (entry.student,))
        keys = {"assignment_id": self._assignment, "student_id": entry.student}
        submission = self._row("submitted_assignment", keys)
        if entry.submitted_at:
            self._db.execute(
                "UPDATE submitted_assignment SET timestamp = ? WHERE id = ?",
                (entry.submitted_at.strftime("%Y-%m-%d %H:%M:%S.%f"), submission),
            )
        keys = {"notebook_id": self._notebook, "assignment_id": submission}
        notebook = self._row("submitted_notebook", keys, flagged=False)
        for cell, name, kind in self._cells:
            row = {"id": uuid.uuid4().hex, "notebook": notebook, "cell": cell}
            if kind != "SolutionCell":
                score = {"score": _auto_score(entry.result, name), "new": _is_new_work(entry, name)}
                self._db.execute(_SET_GRADE, row | score)
            if kind != "GradeCell":
                self._db.execute(_SET_COMMENT, row | {"text": _auto_comment(entry.result, name)})

    def _row(self, table: str, keys: dict[str, str], **defaults: object) -> str:
        """Return the id of the row with these keys, which is added if there is none."""
        where = " AND ".join(f"{column} = :{column}" for column in keys)
        if found := self._db.execute(f"SELECT id FROM {table} WHERE {where}", keys).fetchone():
            return str(found[0])
        row = {"id": uuid.uuid4().hex, **keys, **defaults}
        values = ", ".join(f":{column}" for column in row)
        self._db.execute(f"INSERT INTO {table} ({', '.join(row)}) VALUES ({values})", row)
        return str(row["id"])


_SET_GRADE = """
    INSERT INTO grade (id, notebook_id, cell_id, auto_score, needs_manual_grade)
    VALUES (:id, :notebook, :cell, :score, :score IS NULL)
    ON CONFLICT (cell_id, notebook_id) DO UPDATE SET
        auto_score = :score,
        needs_manual_grade = CASE
            WHEN manual_score IS NULL THEN :score IS NULL ELSE needs_manual_grade OR :new END
"""
_SET_COMMENT = """
    INSERT INTO comment (id, notebook_id, cell_id, auto_comment)
    VALUES (:id, :notebook, :cell, :text)
    ON CONFLICT (cell_id, notebook_id) DO UPDATE SET auto_comment = :text
"""


def _is_new_work(entry: Entry, cell: str) -> bool:
    if entry.before is None:
        return False
    if cell == WRITTEN_ID:
        return entry.before.written_answer != entry.result.written_answer
    return entry.before.work_digest != entry.result.work_digest


def _auto_score(result: Result, cell: str) -> float | None:
    """Return a cell's score, or None where a person must give it."""
    if exercise := result.exercises.get(cell.removeprefix("test_")):
        return exercise.score
    return 0.0 if _is_blank(result, cell) else None


def _auto_comment(result: Result, cell: str) -> str | None:
    if result.status != "graded":
        return f"Not graded: {result.attention[0]}"
    return NO_RESPONSE if _is_blank(result, cell) else None


def _is_blank(result: Result, cell: str) -> bool:
    if exercise := result.exercises.get(cell):
        return exercise.status == "not_attempted"
    return cell == WRITTEN_ID and result.status == "graded" and not result.written_answer
