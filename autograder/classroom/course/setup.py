"""Makes a course folder, or brings the lessons in one up to date without losing anything."""

import hashlib
import json
import shutil
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Any

from alembic.script import ScriptDirectory
from nbformat import NotebookNode
from nbgrader import api, dbutil, utils

from autograder.authoring.masters import lesson_names
from autograder.authoring.notebooks import source_notebook, student_notebook
from autograder.classroom.folder import SETTINGS_FILE, Course
from autograder.classroom.lms.records import read_json, set_aside, write_json
from autograder.classroom.store.marks import connect
from autograder.errors import UserError
from autograder.files import write_if_changed

NBGRADER_CONFIG = "nbgrader_config.py"
# Digests of the notebooks as last written. A file that still matches holds nobody's edits.
DELIVERED = ".delivered.json"


@dataclass(frozen=True)
class Prepared:
    course: Course
    changed: list[str]
    notes: list[str]


def init_course(folder: Path, lessons: list[str] | None = None) -> Course:
    return prepare_course(folder, lessons).course


def prepare_course(folder: Path, lessons: list[str] | None = None) -> Prepared:
    course = _make_folder(Path(folder))
    delivered = read_json(course.root / DELIVERED).get("digests", {})
    done = Prepared(course, [], [])
    with api.Gradebook(course.db_url, course.course_id) as gradebook:
        known = {assignment.name for assignment in gradebook.assignments}
        for lesson in lessons or lesson_names():
            if _update_lesson(lesson, gradebook, lesson in known, delivered, done):
                write_json(course.root / DELIVERED, {"digests": delivered})
                done.changed.append(lesson)
    return done


def _make_folder(folder: Path) -> Course:
    if folder.is_file():
        raise UserError(f"{folder} is a file. Name a folder for the course.")
    if not (folder / SETTINGS_FILE).exists():
        if (folder / NBGRADER_CONFIG).exists():
            raise UserError(f"{folder} is another nbgrader course. Name a new folder.")
        folder.mkdir(parents=True, exist_ok=True)
        if not any(folder.iterdir()):
            folder.chmod(0o700)  # it will hold solutions and grades
    for name in (SETTINGS_FILE, NBGRADER_CONFIG):
        if not (folder / name).exists():
            template = files("autograder.classroom") / "templates" / f"{name}.txt"
            write_if_changed(folder / name, template.read_bytes())
    course = Course.open(folder)
    course.make_seed()
    if not course.gradebook_file.exists():
        _stamp_gradebook(course)
    return course


def _stamp_gradebook(course: Course) -> None:
    """Record the schema's version. nbgrader would start a process for it, which takes seconds."""
    version = ScriptDirectory(dbutil.ALEMBIC_DIR).get_current_head()
    course.gradebook_file.touch()
    with connect(course) as database:
        database.execute("BEGIN")
        database.execute("CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL)")
        database.execute("INSERT INTO alembic_version VALUES (?)", [version])


def _update_lesson(
    lesson: str, gradebook: api.Gradebook, known: bool, delivered: dict[str, str], done: Prepared
) -> bool:
    course, source, release = done.course, source_notebook(lesson), student_notebook(lesson)
    for cell in release.cells:
        if "nbgrader" in cell.metadata:
            checksum = utils.compute_checksum(cell)
            cell.metadata.nbgrader.update(checksum=checksum, cell_type=cell.cell_type)
    editions = {course.source(lesson): _as_file(source), course.release(lesson): _as_file(release)}
    keys = {path: path.relative_to(course.root).as_posix() for path in editions}
    is_new = any(delivered.get(keys[path]) != _digest(text) for path, text in editions.items())
    due = {path: text for path, text in editions.items() if is_new or not path.exists()}
    if is_new or not known:
        # nbgrader records answers as they are handed out, and tests with their hidden part.
        pairs = zip(source.cells, release.cells, strict=True)
        cells = [given if utils.is_solution(full) else full for full, given in pairs]
        _record_cells(lesson, NotebookNode(source, cells=cells), gradebook, done)
    for path, text in due.items():
        ours = (delivered.get(keys[path]), _digest(text))
        if path.exists() and _digest(path.read_bytes()) not in ours:
            kept = path.rename(set_aside(course, path))
            done.notes.append(f"{keys[path]} had been edited. That version is now {kept}.")
        write_if_changed(path, text)
        delivered[keys[path]] = _digest(text)
    return bool(due) or not known


def _record_cells(
    lesson: str, source: NotebookNode, gradebook: api.Gradebook, done: Prepared
) -> None:
    """Do what `generate_assignment` does to the gradebook, in one commit.

    nbgrader refuses to add or remove a cell once there are submissions. Here their marks stay.
    """
    database = gradebook.db
    assignment = database.query(api.Assignment).filter_by(name=lesson).one_or_none()
    assignment = assignment or api.Assignment(name=lesson, course_id=gradebook.course_id)
    notebook = next((n for n in assignment.notebooks if n.name == lesson), None)
    notebook = notebook or api.Notebook(name=lesson, assignment=assignment)
    notebook.kernelspec = json.dumps(source.metadata.kernelspec)
    database.add(notebook)
    old = {
        (type(row), row.name): row
        for row in (*notebook.source_cells, *notebook.grade_cells, *notebook.solution_cells)
    }
    for kind, name, fields in _rows(source):
        row = old.pop((kind, name), None)
        if row is None:
            database.add(row := kind(name=name, notebook=notebook, **fields))
            if entry := {api.GradeCell: api.Grade, api.SolutionCell: api.Comment}.get(kind):
                database.add_all([entry(cell=row, notebook=work) for work in notebook.submissions])
        for field, value in fields.items():
            setattr(row, field, value)
    if old and notebook.submissions:
        course = done.course
        kept = shutil.copy2(course.gradebook_file, set_aside(course, course.gradebook_file))
        done.notes.append(f"{lesson} has lost a cell. Its marks and comments are kept in {kept}.")
    for row in old.values():
        for item in (*getattr(row, "grades", ()), *getattr(row, "comments", ()), row):
            database.delete(item)
    database.commit()


def _rows(source: NotebookNode) -> list[tuple[Any, str, dict[str, Any]]]:
    rows: list[tuple[Any, str, dict[str, Any]]] = []
    for cell in source.cells:
        if marks := cell.metadata.get("nbgrader"):
            kind = {"cell_type": cell.cell_type}
            text = {"source": cell.source, "checksum": utils.compute_checksum(cell)}
            rows.append((api.SourceCell, cell.id, kind | text | {"locked": marks["locked"]}))
            if marks["grade"]:
                rows.append((api.GradeCell, cell.id, kind | {"max_score": float(marks["points"])}))
            if marks["solution"]:
                rows.append((api.SolutionCell, cell.id, {}))
    return rows


def _as_file(notebook: NotebookNode) -> bytes:
    return (json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False) + "\n").encode()


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
