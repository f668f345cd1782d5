"""One grading job: plain data in, plain data out, so that it can run in any process anywhere."""

import hashlib
from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from autograder import content
from autograder.content.lesson import Lesson
from autograder.content.questions import answer_key
from autograder.errors import UserError
from autograder.grading.autograded import autograded_notebooks
from autograder.grading.execution.launchers import GraderFault, close_launchers, launcher
from autograder.grading.intake.submission import Files
from autograder.grading.limits import Limits
from autograder.grading.pictures import Pictures
from autograder.grading.program.choosing import Intake, take_in
from autograder.grading.program.template import templates_of
from autograder.grading.results import ExerciseResult, Result
from autograder.grading.scoring.notebook import mark_notebook
from helpers import checking


@dataclass(frozen=True)
class Job:
    """`data` has the files that were handed out. `engine` is the sender's `engine_digest`."""

    files: Files
    lesson: Lesson
    limits: Limits
    data: dict[str, bytes] = field(default_factory=dict)
    engine: str = ""


class Graded(NamedTuple):
    """`notebooks` are for the formgrader, by name. `pictures` are those that answers name."""

    result: Result
    notebooks: dict[str, bytes]
    pictures: Pictures


def grade(job: Job) -> Graded:
    """Grade one submission. Whatever the submission holds, this returns a result."""
    if job.engine and job.engine != engine_digest():
        raise UserError("A worker has another version of nncourse than this machine has.")
    launcher(job.limits)  # Refuses here if the system cannot confine.
    intake = take_in(job.files, job.lesson)
    pictures = dict(item for copy in intake.copies.values() for item in copy.pictures.items())
    try:
        result = _grade(job, intake)
    except GraderFault:
        close_launchers()
        raise
    result = replace(result, work_digest=job.files.digest(), tests_digest=job.lesson.scoring)
    result = replace(result, limits=job.limits.chosen)
    return Graded(result, autograded_notebooks(job.lesson, result, pictures), pictures)


def failed(job: Job, error: BaseException) -> Graded:
    """Return the result of a job that the grader could not finish. It is tried again next time."""
    notes = [f"the grader failed ({type(error).__name__}); run `nncourse grade` again"]
    result = Result("unreadable", sum(job.lesson.points.values()), notes=notes, attention=notes)
    result = replace(result, work_digest=job.files.digest())
    return Graded(result, autograded_notebooks(job.lesson, result, {}), {})


@cache
def engine_digest() -> str:
    """Return a digest of the code that grades, to tell a worker that has another version."""
    folders = [Path(str(file)).parent for file in (__file__, content.__file__, checking.__file__)]
    texts = [path.read_text("utf-8") for folder in folders for path in sorted(folder.rglob("*.py"))]
    return hashlib.sha256("\0".join(texts).encode()).hexdigest()


def _grade(job: Job, intake: Intake) -> Result:
    lesson = job.lesson
    most = round(sum(lesson.points.values()), 6)
    if not intake.copies:
        notes, attention = intake.notes, intake.attention
        return Result("unreadable" if intake.damaged else "missing", most, {}, notes, attention)
    result = Result("graded", most, {}, list(intake.notes), list(intake.attention))
    marked: dict[str, ExerciseResult] = {}
    for template in templates_of(lesson):
        if copy := intake.copies.get(template.name):
            marks = mark_notebook(copy, template, lesson, job.data, job.limits)
            marked |= marks.exercises
            result.notes[:] = marks.attention + result.notes + marks.notes
            result.attention[:0] = marks.attention
            for cell, text in copy.answers.items():
                result.answers[answer_key(template.name, cell)] = text
            for cell, output in marks.outputs.items():
                result.outputs[answer_key(template.name, cell)] = output
    held = defaultdict(list)
    for question in (question for question in lesson.questions if not question.by_hand):
        absent = ExerciseResult("not_attempted", 0.0, question.points, message="It is missing.")
        exercise = marked.get(question.name, absent)
        exercise = exercise.held_for(intake.doubts.get(question.notebook, ""), even_blank=True)
        result.exercises[question.name] = exercise
        if exercise.held:
            held[exercise.held].append(question.name)
    causes = [
        f"a person must mark {', '.join(names)}" + ("" if why in result.attention else f": {why}")
        for why, names in held.items()
    ]
    notes, attention = result.notes + causes, result.attention + causes
    return replace(result, notes=notes, attention=attention, in_doubt=list(intake.doubts))
