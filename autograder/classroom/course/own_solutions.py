"""Grades the instructor's own solutions as if a student had handed them in."""

from dataclasses import replace

from autograder.content.cells import LessonNotebook, as_file
from autograder.content.lesson import Lesson
from autograder.errors import UserError
from autograder.grading.execution.environments import environment
from autograder.grading.execution.launchers import GraderFault, close_launchers, launcher
from autograder.grading.intake.submission import Files
from autograder.grading.job import Job, grade
from autograder.grading.limits import Limits
from autograder.grading.results import Result


def require_full_marks(lesson: Lesson, data: dict[str, bytes], limits: Limits) -> None:
    """Raise, with the cause, if they lose a point: then so would every student."""
    files = Files({f"{notebook.name}.ipynb": notebook.solved() for notebook in lesson.notebooks})
    environment(limits)  # A fault in it is no sign that the system cannot confine.
    try:
        job = Job(files, lesson, replace(limits, sandbox=_can_confine(limits)), data)
        if not _losses(grade(job).result):
            return
        # The instructor may be told which hidden test failed.
        opened = replace(lesson, notebooks=list(map(_with_tests_shown, lesson.notebooks)))
        losses = _losses(grade(replace(job, lesson=opened)).result) or _losses(grade(job).result)
    except GraderFault as fault:
        raise UserError(f"In grading, {fault}") from fault
    finally:
        close_launchers()
    raise UserError("\n  ".join(["Its own solutions do not earn full marks:", *losses]))


def _can_confine(limits: Limits) -> bool:
    """Handing out needs no confinement, since the code is the instructor's own."""
    try:
        launcher(limits)
    except UserError:
        return False
    return limits.sandbox


def _losses(result: Result) -> list[str]:
    if result.status != "graded":
        return result.notes
    losses = [
        f"{name}: {each.score:g} of {each.max_score:g}. {each.message}"
        for name, each in result.exercises.items()
        if each.status != "passed"
    ]
    causes = {each.held for each in result.exercises.values() if each.held}
    notes = [note for note in result.notes if note not in result.attention]
    if any("confinement" in cause for cause in causes):
        notes.append("Confined code has no network, threads or processes.")
    if any(each.status == "timeout" for each in result.exercises.values()):
        notes.append("cell_seconds in course.toml gives `assert` cells more time.")
    return losses and losses + notes


def _with_tests_shown(notebook: LessonNotebook) -> LessonNotebook:
    document = notebook.document()
    for stored, cell in zip(document["cells"], notebook.cells, strict=True):
        if cell.role == "test":
            stored["source"] = cell.full
    return replace(notebook, release=as_file(document).decode()).after(notebook)
