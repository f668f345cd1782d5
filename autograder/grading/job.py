"""One grading job: plain data in, plain data out, so that it can run in any process anywhere."""

from contextlib import closing
from dataclasses import dataclass, replace
from typing import NamedTuple

from autograder.errors import UserError
from autograder.grading.autograded import autograded_notebook
from autograder.grading.choosing import take_in
from autograder.grading.exam import Exam, code_digest, load_exam
from autograder.grading.execution.launchers import GraderFault, close_launchers, launcher
from autograder.grading.execution.workspace import Workspace
from autograder.grading.intake.submission import Files
from autograder.grading.limits import Limits
from autograder.grading.results import Result
from autograder.grading.scoring.exercises import mark


@dataclass(frozen=True)
class Job:
    files: Files
    lesson: str
    release: bytes
    secret: int
    limits: Limits
    tests_digest: str = ""
    code_digest: str = ""


class Graded(NamedTuple):
    result: Result
    notebook: bytes


def grade(job: Job) -> Graded:
    """Grade one submission. Whatever the submission holds, this returns a result."""
    if job.code_digest not in ("", code_digest(job.lesson)):
        raise UserError("A worker has another version of nncourse than this machine has.")
    exam = load_exam(job.lesson, job.release)
    launcher(job.limits.sandbox)  # Refuses here if the system cannot confine.
    try:
        result, answers = _grade(job, exam)
    except GraderFault:
        close_launchers()
        raise
    result = replace(result, work_digest=job.files.digest(), tests_digest=job.tests_digest)
    return Graded(result, autograded_notebook(exam, result, answers))


def failed(job: Job, error: BaseException) -> Graded:
    """Return the result of a job that the grader could not finish. It is tried again next time."""
    exam = load_exam(job.lesson, job.release)
    notes = [f"the grader failed ({type(error).__name__}); run `nncourse grade` again"]
    result = Result("unreadable", sum(exam.points.values()), notes=notes, attention=notes)
    result = replace(result, work_digest=job.files.digest())
    return Graded(result, autograded_notebook(exam, result, {}))


def _grade(job: Job, exam: Exam) -> tuple[Result, dict[str, str]]:
    intake, most = take_in(job.files, exam.template), sum(exam.points.values())
    notes, attention, program = intake.notes, intake.attention, intake.program
    if program is None:
        return Result("unreadable" if intake.damaged else "missing", most, {}, notes, attention), {}
    with closing(Workspace(program, exam.template, job.limits, intake.beside)) as workspace:
        exercises = mark(workspace, exam, job.secret)
        notes = notes + workspace.notes()
        if workspace.seconds_left <= 0:
            late = [f"the notebook used up all its {workspace.total_seconds:g} seconds"]
            notes, attention = late + notes, late + attention
    result = Result("graded", most, exercises, notes, attention, intake.written_answer)
    return result, program.attempted
