"""`nncourse check`: the visible checks on a notebook of one's own, with no browser or course."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path

from autograder.content.cells import LessonNotebook, as_file
from autograder.errors import UserError
from autograder.grading.execution.loaded import LoadedProgram
from autograder.grading.execution.workspace import Workspace
from autograder.grading.intake.cells import Cell, read_cells
from autograder.grading.intake.submission import Unreadable, read_file
from autograder.grading.limits import Limits
from autograder.grading.program.recognising import lessons_of
from autograder.grading.program.repair import Step, repair
from autograder.grading.program.run_all import steps_at_check
from autograder.grading.program.template import Template
from autograder.grading.results import ExerciseResult
from autograder.grading.scoring.verdicts import try_visible
from autograder.shipped.notebooks import as_released, student_notebook
from helpers.checking import catalogue, checks_file
from helpers.checking.checks_file import LessonEntry

_STUB = "def {name}(*args):\n    raise NotImplementedError()"


def check_notebook(path: Path, limits: Limits | None = None) -> dict[str, ExerciseResult]:
    """Return each exercise's verdict. The code runs unconfined, in the notebook's own folder."""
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
    workspace = Workspace(
        program, template, limits or Limits(sandbox=False), {}, {}, path.resolve().parent
    )
    with closing(workspace):
        results = _verdicts(workspace, program.steps, template.exercises)
        for name, first in results.items():
            if first.status != "passed" and (steps := steps_at_check(program, template, name)):
                again = _verdicts(workspace, steps, (name,))[name]
                results[name] = again if again.status == "passed" else first
    for name, earlier in program.prerequisites.items():
        failing = [other for other in earlier if results[other].status != "passed"]
        if failing and results[name].status not in ("passed", "not_attempted"):
            message = f"It calls `{failing[0]}`, which does not pass yet. Put that right first."
            results[name] = replace(results[name], mistake=None, message=message)
    return results


def _verdicts(
    workspace: Workspace, steps: list[Step], names: tuple[str, ...]
) -> dict[str, ExerciseResult]:
    with closing(LoadedProgram(workspace, steps)) as loaded:
        return {name: try_visible(workspace, loaded, name) for name in names}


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
