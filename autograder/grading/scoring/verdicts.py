"""Verdicts on the visible cases. Every word that a student reads about an answer starts here."""

from dataclasses import replace

from autograder.grading.execution.loaded import LoadedProgram
from autograder.grading.execution.workspace import Workspace
from autograder.grading.intake.submission import valid_text
from autograder.grading.results import ExerciseResult
from autograder.grading.scoring.hidden import JUDGE_ERRORS
from helpers.checking.model import Status, Verdict
from helpers.checking.run import crashes
from helpers.checking.tutor.diagnose import assess

_LONGEST_MESSAGE = 2_000


def try_visible(workspace: Workspace, loaded: LoadedProgram, name: str) -> ExerciseResult:
    """Return what the visible cases show of an answer, with no points yet."""
    checks, printed = workspace.template.checks[name], list[str]()
    try:
        verdict = assess(loaded.runner(checks, printed), checks)
    except JUDGE_ERRORS:
        verdict = Verdict(name, "wrong", "Its result is not of the kind that is asked for.")
    if verdict.status == "not_attempted":
        verdict = _why_undefined(workspace, loaded, verdict)
    output, most = "".join(printed), workspace.limits.output_characters
    if len(output) > most:
        output = f"{output[:most]}\n[output cut at {most:,} characters]\n"
    message = valid_text(verdict.message[:_LONGEST_MESSAGE])
    return ExerciseResult(verdict.status, 0.0, 0.0, verdict.mistake, message, output=output)


def _why_undefined(workspace: Workspace, loaded: LoadedProgram, verdict: Verdict) -> Verdict:
    """The stub is still in place. That may be because the student's definition did not load."""
    name = verdict.exercise
    if error := workspace.program.syntax_errors.get(name):
        return Verdict(name, "error", f"Python cannot read your code: {error}")
    for step, crash in loaded.failed_steps.items():
        if name in step.binds and name in workspace.program.attempted:
            status: Status = "timeout" if crash.kind == "Timeout" else "error"
            return Verdict(name, status, f"It could not be defined. {crashes.explain(crash)}")
    if name in workspace.program.attempted:
        return replace(verdict, message="It still reaches `raise NotImplementedError()`.")
    return replace(verdict, message="This exercise is not written yet.")
