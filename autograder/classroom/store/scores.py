"""Write results to nbgrader's gradebook, leaving manual marks and comments alone.

This is SQL on nbgrader's tables, because importing its API takes longer than grading a class, and
that API commits after every cell. The tests read the rows back through it.
"""

import sqlite3
import uuid
from collections import defaultdict
from datetime import datetime
from typing import NamedTuple

from autograder.classroom.folder import Course
from autograder.classroom.store.cells import record_cells
from autograder.classroom.store.database import open_database, row_id, unusable
from autograder.content.lesson import Lesson
from autograder.content.questions import Question, answer_key
from autograder.grading.results import Result

NO_RESPONSE = "No response."  # nbgrader's own words
_CELLS = """
    SELECT notebook.id, notebook.name, cell.id, cell.name, cell.type FROM notebook
    JOIN base_cell AS cell ON cell.notebook_id = notebook.id WHERE notebook.assignment_id = ?
"""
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


class Entry(NamedTuple):
    """`before` is the result that this one replaces, to which any manual marks were given."""

    student: str
    result: Result
    submitted_at: datetime | None
    before: Result | None

    @property
    def is_resubmitted(self) -> bool:
        return self.before is not None and self.before.work_digest != self.result.work_digest


class Gradebook:
    def __init__(self, course: Course, lesson: Lesson) -> None:
        record_cells(course, lesson)  # The gradebook may have been restored from an older copy.
        self._questions = {(q.notebook, q.cell): q for q in lesson.questions}
        self._cells: dict[tuple[str, str], list[tuple[str, str, str]]] = defaultdict(list)
        try:
            self._db = open_database(course)
            self._assignment = row_id(self._db, "assignment", {"name": lesson.name})
            for notebook, name, *cell in self._db.execute(_CELLS, [self._assignment]):
                self._cells[notebook, name].append(tuple(cell))
        except sqlite3.Error as error:
            raise unusable(course, error) from error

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
            "WHERE a.assignment_id = ? AND g.manual_score IS NOT NULL AND g.needs_manual_grade",
            (self._assignment,),
        )
        return {student for (student,) in rows}

    def close(self) -> None:
        self._db.close()

    def _record(self, entry: Entry) -> None:
        self._db.execute("INSERT OR IGNORE INTO student (id) VALUES (?)", (entry.student,))
        keys = {"assignment_id": self._assignment, "student_id": entry.student}
        submission = row_id(self._db, "submitted_assignment", keys)
        if entry.submitted_at:
            self._db.execute(
                "UPDATE submitted_assignment SET timestamp = ? WHERE id = ?",
                (entry.submitted_at.strftime("%Y-%m-%d %H:%M:%S.%f"), submission),
            )
        if entry.is_resubmitted:
            query = "UPDATE nncourse_shelf SET outdated = 1 WHERE submission_id = ?"
            self._db.execute(query, [submission])
        for (notebook_id, notebook), cells in self._cells.items():
            keys = {"notebook_id": notebook_id, "assignment_id": submission}
            work = row_id(self._db, "submitted_notebook", keys, flagged=False)
            for cell_id, cell, kind in cells:
                row = {"id": uuid.uuid4().hex, "notebook": work, "cell": cell_id}
                question = self._questions.get((notebook, cell))
                if question and kind != "SolutionCell":
                    score, new = entry.result.auto_score(question), _is_new_work(entry, question)
                    self._db.execute(_SET_GRADE, row | {"score": score, "new": new})
                if kind != "GradeCell":
                    text = _auto_comment(entry.result, notebook, cell, kind)
                    self._db.execute(_SET_COMMENT, row | {"text": text})


def _is_new_work(entry: Entry, question: Question) -> bool:
    if entry.before is None or question.kind != "written":
        return entry.is_resubmitted
    key = answer_key(question.notebook, question.cell)
    was, now = entry.before.answers.get(key), entry.result.answers.get(key)
    # With the same files, another text means that the cell's id now stands for another question.
    return was != now and (entry.is_resubmitted or bool(was and now))


def _auto_comment(result: Result, notebook: str, cell: str, kind: str) -> str | None:
    if result.status != "graded":
        return f"Not graded: {result.attention[0]}"
    exercise = result.exercises.get(cell)
    blank = answer_key(notebook, cell) not in result.answers and kind != "TaskCell"
    return NO_RESPONSE if blank or (exercise and exercise.status == "not_attempted") else None
