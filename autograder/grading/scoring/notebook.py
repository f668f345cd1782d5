"""Mark one notebook of a submission, and say where a person must decide."""

from contextlib import closing
from dataclasses import dataclass, field

from autograder.content.lesson import Lesson
from autograder.grading.execution.workspace import Workspace
from autograder.grading.limits import Limits
from autograder.grading.program.choosing import Copy
from autograder.grading.program.template import Template
from autograder.grading.results import ExerciseResult, Output
from autograder.grading.scoring.asserts import mark_cells
from autograder.grading.scoring.exercises import Marker
from autograder.grading.scoring.readings import best_of_readings


@dataclass
class NotebookMarks:
    """`exercises` are by the question's name, and `outputs` by cell id."""

    exercises: dict[str, ExerciseResult]
    outputs: dict[str, Output] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    attention: list[str] = field(default_factory=list)


def mark_notebook(
    copy: Copy, template: Template, lesson: Lesson, data: dict[str, bytes], limits: Limits
) -> NotebookMarks:
    questions = [question for question in lesson.questions if question.notebook == template.name]
    with closing(Workspace(copy.program, template, limits, copy.beside, data)) as workspace:
        by_cases, notes = best_of_readings(workspace, copy.cells, Marker(workspace, lesson))
        cells = mark_cells(workspace, copy, questions)
        marks = NotebookMarks({}, cells.outputs, notes + cells.notes)
        if out_of_time := workspace.seconds_left <= 0:
            marks.attention = [f"the notebook used up all its {workspace.total_seconds:g} seconds"]
    doubt = _replaced_module(copy, template, data)
    classes = _failing_classes(copy, template, by_cases)
    for question in questions:
        cases = by_cases.get(question.name) if question.kind == "cases" else None
        if found := [each for each in (cases, cells.tests.get(question.cell)) if each]:
            result = min(found, key=lambda each: (each.score, each.status == "passed"))
            if out_of_time and result.status == "timeout":
                result = result.held_for("the notebook's time was used up")
            marks.exercises[question.name] = result.held_for(
                doubt or classes.get(question.name, "")
            )
        elif not question.by_hand:  # Its test cell is empty.
            marks.exercises[question.name] = ExerciseResult(
                "passed", question.points, question.points
            )
    return marks


def _failing_classes(
    copy: Copy, template: Template, results: dict[str, ExerciseResult]
) -> dict[str, str]:
    """Return a cause for each exercise that uses a wrong class, for which ours cannot stand in."""
    return {
        name: f"it may fail only because `{other}` does"
        for name, needs in copy.program.needs.items()
        for other in reversed(needs.earlier)
        if template.checks[other].use and results[other].status != "passed"
    }


def _replaced_module(copy: Copy, template: Template, data: dict[str, bytes]) -> str:
    """Return a cause if the student's code may rely on a file of theirs that was not used."""
    theirs = copy.program.modules | copy.beside
    if template.notebook.uses_our_helpers and "helpers.py" in theirs:
        return "the student has a helpers.py of their own, and the course's `helpers` was used"
    for name, content in data.items():
        if name.endswith(".py") and theirs.get(name, content).split() != content.split():
            return f"the student changed {name}, and the course's version was used"
    return ""
