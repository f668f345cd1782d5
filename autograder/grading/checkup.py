"""`nncourse check`: the visible checks on a notebook of one's own, with no browser or course."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path

from autograder.authoring import masters
from autograder.authoring.notebooks import student_notebook
from autograder.errors import UserError
from autograder.grading.choosing import lessons_of
from autograder.grading.execution.loaded import LoadedProgram
from autograder.grading.execution.workspace import Workspace
from autograder.grading.intake.cells import Cell, read_cells
from autograder.grading.intake.submission import Unreadable, read_file
from autograder.grading.limits import Limits
from autograder.grading.program.repair import Step, repair
from autograder.grading.program.run_all import steps_at_check
from autograder.grading.program.template import Template
from autograder.grading.results import ExerciseResult
from autograder.grading.scoring.verdicts import try_visible


def check_notebook(path: Path, limits: Limits | None = None) -> dict[str, ExerciseResult]:
    """Return each exercise's verdict. The code runs unconfined, in the notebook's own folder."""
    try:
        cells = read_cells(read_file(path))
    except Unreadable as cause:
        raise UserError(f"{path} {cause}.") from cause
    if not (lessons := lessons_of(cells)):
        raise UserError(f"{path} holds none of this course's exercises.")
    template = _template(lessons[0])
    program = repair(cells, template)
    workspace = Workspace(
        program, template, limits or Limits(sandbox=False), {}, path.resolve().parent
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


def _template(lesson: str) -> Template:
    master = masters.load(lesson)
    cells = tuple(
        Cell(cell.cell_type == "code", cell.source, frozenset([cell.id]))
        for cell in student_notebook(lesson).cells
    )
    return Template(lesson, tuple(master.answers), master.preamble, cells)
