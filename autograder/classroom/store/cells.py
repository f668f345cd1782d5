"""Keeps the gradebook's list of a lesson's notebooks and cells the same as the lesson.

nbgrader refuses to add or remove a cell once there are submissions. Here every mark is kept.
"""

import json
import sqlite3

from autograder.classroom.folder import Course
from autograder.classroom.store.database import SHELF, connect, row_id
from autograder.content.cells import LessonCell, LessonNotebook
from autograder.content.lesson import Lesson

_TABLES = {"GradeCell": "grade_cells", "TaskCell": "task_cells", "SolutionCell": "solution_cells"}
_SHELVE = """
    INSERT INTO nncourse_shelf
    SELECT work.assignment_id, notebook.name, cell.name, {values} FROM {table} AS item
    JOIN base_cell AS cell ON cell.id = item.cell_id
    JOIN notebook ON notebook.id = cell.notebook_id
    JOIN submitted_notebook AS work ON work.id = item.notebook_id
    WHERE cell.id = ? AND coalesce({entered}) IS NOT NULL
"""
_SHELVE_GRADES = _SHELVE.format(
    table="grade",
    values="manual_score, extra_credit, needs_manual_grade, NULL",
    entered="manual_score, extra_credit",
)
_SHELVE_COMMENTS = _SHELVE.format(
    table="comment", values="NULL, NULL, NULL, manual_comment", entered="manual_comment, NULL"
)
_SHELVED = """
    SELECT shelf.rowid, shelf.* FROM nncourse_shelf AS shelf
    JOIN submitted_assignment AS work ON work.id = shelf.submission_id WHERE work.assignment_id = ?
"""
_CARRY_OVERRIDES = """
    INSERT OR IGNORE INTO grade
        (id, notebook_id, cell_id, manual_score, extra_credit, needs_manual_grade)
    SELECT lower(hex(randomblob(16))), grade.notebook_id, :new,
        coalesce(manual_score, auto_score, 0), extra_credit, 1
    FROM grade JOIN base_cell AS cell ON cell.id = grade.cell_id
    JOIN grade_cells ON grade_cells.id = cell.id
    WHERE cell.notebook_id = :notebook AND cell_type = 'code'
        AND coalesce(manual_score, extra_credit) IS NOT NULL
        AND cell.name NOT IN (SELECT value FROM json_each(:kept))
        AND NOT EXISTS (SELECT 1 FROM nncourse_shelf AS shelf WHERE shelf.cell = :name)
"""
_IS_RECORDED = "SELECT 1 FROM nncourse_edition WHERE id = ? AND edition = ?"
Cells = dict[tuple[str, str, str], str]  # The row's id, by notebook, cell and kind.


def record_cells(course: Course, lesson: Lesson) -> list[str]:
    """Write the lesson to the gradebook in one transaction. Return what to tell the instructor."""
    with connect(course) as database:
        database.execute("BEGIN IMMEDIATE")
        database.execute(SHELF)
        key = {"name": lesson.name}
        assignment = row_id(database, "assignment", key, course_id=course.course_id)
        database.execute("CREATE TABLE IF NOT EXISTS nncourse_edition (id PRIMARY KEY, edition)")
        edition = [assignment, lesson.edition]
        if database.execute(_IS_RECORDED, edition).fetchone():
            return []
        database.execute("INSERT OR REPLACE INTO nncourse_edition VALUES (?, ?)", edition)
        notebooks, kept = {}, Cells()
        known = {id for (id,) in database.execute("SELECT id FROM base_cell")}
        for notebook in lesson.notebooks:
            keys = {"name": notebook.name, "assignment_id": assignment}
            notebooks[notebook.name] = row_id(database, "notebook", keys)
            kept |= _record_notebook(database, notebook, notebooks[notebook.name])
        added = {key: id for key, id in kept.items() if id not in known}
        _carry_overrides(database, lesson, notebooks, added)
        shelved = _drop_others(database, assignment, notebooks, kept)
        restored = _restore_marks(database, assignment, notebooks, added)
    gone = ", ".join(sorted(shelved - restored))
    return [f"the marks and comments on {gone} are kept, and return if it does."] * bool(gone)


def recorded_points(course: Course, lesson: str) -> dict[str, float]:
    query = """
        SELECT cell.name, max_score FROM grade_cells JOIN base_cell AS cell USING (id)
        JOIN notebook ON notebook.id = cell.notebook_id
        JOIN assignment ON assignment.id = notebook.assignment_id WHERE assignment.name = ?
    """
    with connect(course) as database:
        return dict(database.execute(query, [lesson]).fetchall())


def _record_notebook(database: sqlite3.Connection, notebook: LessonNotebook, id: str) -> Cells:
    from nbformat import from_dict
    from nbgrader.utils import compute_checksum

    document, recorded = notebook.document(), Cells()
    kernel = json.dumps(document["metadata"].get("kernelspec", {}))
    database.execute("UPDATE notebook SET kernelspec = ? WHERE id = ?", [kernel, id])
    database.execute("DELETE FROM source_cell WHERE notebook_id = ?", [id])
    for stored, cell in zip(document["cells"], notebook.cells, strict=True):
        marks, keys = stored["metadata"].get("nbgrader", {}), {"name": cell.id, "notebook_id": id}
        if not marks.get("grade_id"):
            continue
        kind, is_answer = "code" if cell.is_code else "markdown", marks.get("solution")
        # nbgrader records answers as they are handed out, and tests with their hidden part.
        source = cell.released if is_answer else cell.full
        checksum = compute_checksum(from_dict(stored | {"source": source}))
        text = {"source": source, "locked": not is_answer, "checksum": checksum}
        row_id(database, "source_cell", keys, cell_type=kind, **text)
        for name in _kinds(cell):
            row = row_id(database, "base_cell", keys | {"type": name})
            values = [row] if name == "SolutionCell" else [row, cell.points, kind]
            slots = ", ".join("?" * len(values))
            database.execute(f"INSERT OR REPLACE INTO {_TABLES[name]} VALUES ({slots})", values)
            recorded[notebook.name, cell.id, name] = row
    return recorded


def _kinds(cell: LessonCell) -> list[str]:
    if cell.role == "task":
        return ["TaskCell"]
    is_answer = cell.role in ("answer", "written")
    return ["GradeCell"] * (cell.points is not None) + ["SolutionCell"] * is_answer


def _carry_overrides(
    database: sqlite3.Connection, lesson: Lesson, notebooks: dict[str, str], added: Cells
) -> None:
    """A test that comes as another goes may be the same one under a new id.

    So a manual mark on the old one is put on the new one, where it waits to be confirmed.
    """
    kept = json.dumps([question.cell for question in lesson.questions])
    for question in lesson.questions:
        new = added.get((question.notebook, question.cell, "GradeCell"))
        if new and not question.by_hand:
            where = {"notebook": notebooks[question.notebook], "name": question.cell}
            database.execute(_CARRY_OVERRIDES, where | {"new": new, "kept": kept})


def _drop_others(
    database: sqlite3.Connection, assignment: str, notebooks: dict[str, str], kept: Cells
) -> set[str]:
    """Remove what the lesson no longer has. Return the cells whose marks were shelved."""
    shelved, query = set(), "SELECT id FROM notebook WHERE assignment_id = ?"
    for (notebook,) in database.execute(query, [assignment]).fetchall():
        cells = "SELECT id, name, type FROM base_cell WHERE notebook_id = ?"
        for id, name, kind in database.execute(cells, [notebook]).fetchall():
            if id in kept.values():
                continue
            if sum(database.execute(q, [id]).rowcount for q in (_SHELVE_GRADES, _SHELVE_COMMENTS)):
                shelved.add(name)
            for table in ("grade", "comment"):
                database.execute(f"DELETE FROM {table} WHERE cell_id = ?", [id])
            for table in (_TABLES[kind], "base_cell"):
                database.execute(f"DELETE FROM {table} WHERE id = ?", [id])
        if notebook not in notebooks.values():
            for table in ("submitted_notebook", "source_cell"):
                database.execute(f"DELETE FROM {table} WHERE notebook_id = ?", [notebook])
            database.execute("DELETE FROM notebook WHERE id = ?", [notebook])
    return shelved


def _restore_marks(
    database: sqlite3.Connection, assignment: str, notebooks: dict[str, str], added: Cells
) -> set[str]:
    """Marks follow a cell's id, also into another notebook. Return the cells that got theirs."""
    restored, rows = set(), database.execute(_SHELVED, [assignment]).fetchall()
    for row, submission, notebook, cell, score, extra, outdated, comment in rows:
        kinds = ("GradeCell" if comment is None else "SolutionCell", "TaskCell")
        namesakes = [key for key in added if key[1] == cell and key[2] in kinds]
        found = [key for key in namesakes if key[0] == notebook] or namesakes
        if len(found) != 1:
            continue
        restored.add(cell)
        keys = {"notebook_id": notebooks[found[0][0]], "assignment_id": submission}
        work = row_id(database, "submitted_notebook", keys, flagged=False)
        keys = {"notebook_id": work, "cell_id": added[found[0]]}
        if comment is None:
            marks = {"manual_score": score, "extra_credit": extra, "needs_manual_grade": outdated}
            row_id(database, "grade", keys, **marks)
        else:
            row_id(database, "comment", keys, manual_comment=comment)
        database.execute("DELETE FROM nncourse_shelf WHERE rowid = ?", [row])
    return restored
