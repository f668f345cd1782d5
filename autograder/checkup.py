"""`nncourse check`: the visible checks on a notebook of one's own, with no browser or course."""

from collections import deque
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from autograder.content.cells import LessonNotebook, as_file
from autograder.errors import UserError
from autograder.grading.execution.loaded import LoadedProgram
from autograder.grading.execution.workspace import Workspace
from autograder.grading.intake.cells import Cell, read_cells
from autograder.grading.intake.submission import Unreadable, is_junk, read_file
from autograder.grading.limits import SUBMISSION_BYTES, SUBMISSION_FILES, Limits
from autograder.grading.program.recognising import lessons_of
from autograder.grading.program.repair import repair
from autograder.grading.program.template import Template
from autograder.grading.results import ExerciseResult
from autograder.grading.scoring.readings import best_of_readings
from autograder.grading.scoring.verdicts import Finding, try_visible
from autograder.shipped.notebooks import as_released, student_notebook
from helpers.checking import catalogue, checks_file
from helpers.checking.checks_file import LessonEntry

_STUB = "def {name}(*args):\n    raise NotImplementedError()"


def check_notebook(path: Path, limits: Limits | None = None) -> dict[str, ExerciseResult]:
    """Return each exercise's verdict. The code runs unconfined."""
    try:
        cells = read_cells(read_file(path))
    except Unreadable as cause:
        raise UserError(f"{path} {cause}.") from cause
    files = catalogue.files(path.resolve().parent)
    if not (lessons := lessons_of(cells, list(files))):
        raise UserError(f"{path} holds none of this course's exercises.")
    entry = next(entry for entry in files if entry.name == lessons[0])
    template = _template(entry, files[entry], cells)
    program = repair(cells, template)
    folder, limits = path.resolve().parent, limits or Limits(sandbox=False)
    beside = {} if program.is_whole else _files_in(folder)
    with closing(Workspace(program, template, limits, beside, {}, folder)) as workspace:
        results = best_of_readings(workspace, cells, _visible_only).results
    for name, needs in program.needs.items():
        failing = [other for other in needs.earlier if results[other].status != "passed"]
        if failing and results[name].status not in ("passed", "not_attempted"):
            message = f"It calls `{failing[0]}`, which does not pass yet. Put that right first."
            results[name] = replace(results[name], mistake=None, message=message)
    return results


def _visible_only(loaded: LoadedProgram) -> list[Finding]:
    return [try_visible(loaded, attempt) for attempt in loaded.attempts()]


def _files_in(folder: Path) -> dict[str, bytes]:
    """Return as much of the folder as a submission could hold, the nearest files first."""
    files: dict[str, bytes] = {}
    room, pending = SUBMISSION_BYTES, deque([folder])
    for _ in range(SUBMISSION_FILES):
        if not pending:
            break
        with suppress(OSError, Unreadable):
            if (path := pending.popleft()).is_dir():
                pending += sorted(each for each in path.iterdir() if not is_junk(each.name))
            elif path.is_file():
                content = files[path.relative_to(folder).as_posix()] = read_file(path, room)
                room -= len(content)
    return files


def _template(entry: LessonEntry, file: Path, cells: list[Cell]) -> Template:
    checks = {name: catalogue.read_checks(entry, file, name) for name in entry.exercises}
    judges = checks_file.read_judges(file.read_text(encoding="utf-8"))
    if entry in catalogue.installed():
        return Template(as_released(entry.name, student_notebook(entry.name)), checks, judges)
    # A course's own edition is known only by its checks. Its set-up is in the notebook itself.
    given = [c.source for c in cells if any(id.startswith(("setup", "earlier")) for id in c.ids)]
    stubs = {name: _STUB.format(name=name) for name in checks}
    stored = [_code_cell(f"setup_{i}", source, "locked") for i, source in enumerate(given)]
    stored += [_code_cell(name, stub, "solution") for name, stub in stubs.items()]
    release = as_file({"cells": stored}).decode()
    return Template(LessonNotebook(entry.name, release, [*given, *stubs.values()]), checks, judges)


def _code_cell(cell_id: str, source: str, kind: str) -> dict[str, object]:
    marks = {"grade_id": cell_id, kind: True}
    return {"cell_type": "code", "source": source, "metadata": {"nbgrader": marks}}
