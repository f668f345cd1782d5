"""Verdicts on the visible cases. Every word that a student reads about an answer starts here."""

import hashlib
from dataclasses import dataclass

from autograder.grading.execution.case_pass import CasePass
from autograder.grading.execution.loaded import Attempt, LoadedProgram
from autograder.grading.intake.submission import valid_text
from autograder.grading.results import ExerciseResult
from autograder.grading.scoring.hidden import JUDGE_ERRORS
from helpers.checking.model import Crash, Verdict
from helpers.checking.tutor.diagnose import assess

_LONGEST_MESSAGE = 2_000


@dataclass(frozen=True)
class Finding:
    """What came of one attempt. `is_green` says that it passed the visible cases.

    Attempts with the same `behaviour` gave the same replies to those, and `crashes` are among the
    replies. `hidden_crashes` may hold a hidden input, so no word of them can be shown.
    It is `confounded` if a wrong earlier answer had a part in it, or ours stood in for no cause.
    """

    name: str
    result: ExerciseResult
    is_green: bool
    behaviour: bytes
    crashes: list[Crash]
    hidden_crashes: tuple[Crash, ...] = ()
    confounded: bool = False


def try_visible(loaded: LoadedProgram, attempt: Attempt) -> Finding:
    """Return what the visible cases show of an answer, with no points yet."""
    name, workspace = attempt.name, loaded.workspace
    checks = workspace.template.checks[name]
    calls = CasePass(loaded, attempt, checks.cases, hidden=False)
    try:
        verdict = calls.judged_by(lambda run: assess(run, checks))
    except JUDGE_ERRORS:
        verdict = Verdict(name, "wrong", "Its result is not of the kind that is asked for.")
    output = "".join(reply.printed for reply in calls.replies)
    if len(output) > (most := workspace.limits.output_characters):
        output = f"{output[:most]}\n[output cut at {most:,} characters]\n"
    message = valid_text(verdict.message[:_LONGEST_MESSAGE])
    result = ExerciseResult(verdict.status, 0.0, 0.0, verdict.mistake, message, output=output)
    behaviour = hashlib.sha256(b"".join(calls.bodies)).digest()
    crashes = [reply.crash for reply in calls.replies if reply.crash]
    return Finding(name, result, verdict.status == "passed", behaviour, crashes)
