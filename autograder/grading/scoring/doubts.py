"""Hold an exercise for a person when its lost marks may not be the student's doing."""

from dataclasses import replace
from typing import NamedTuple

from autograder.grading.execution.environments import describe
from autograder.grading.intake.cells import Cell
from autograder.grading.limits import Limits
from autograder.grading.results import ExerciseResult
from autograder.grading.scoring.causes import OFTEN_A_SLIP, RUNAWAY, outside_cause
from autograder.grading.scoring.verdicts import Finding
from helpers.checking.model import Crash

_TOO_SLOW = "code that it may rely on runs for longer than the grader allows"


class Evidence(NamedTuple):
    """`findings` are from the most faithful reading, and `upstream` the errors in other code."""

    best: Finding
    findings: list[Finding]
    upstream: list[Crash]
    cells: list[Cell]


def saved_pass(cells: list[Cell], name: str) -> bool:
    return any(cell.saved.shows_pass(name) for cell in cells)


def with_doubt(result: ExerciseResult, evidence: Evidence, limits: Limits) -> ExerciseResult:
    if result.status == "passed":
        return result
    if cause := _outside_cause(evidence, limits):
        # What the error seems to say of the answer, such as to check its spelling, may be false.
        message = f"It could not be run here: {cause}."
        status = "error" if result.status == "not_attempted" else result.status
        return replace(result, status=status, mistake=None, message=message, held=cause)
    is_green_here = any(found.is_green for found in [evidence.best, *evidence.findings])
    if saved_pass(evidence.cells, evidence.best.name) and not is_green_here:
        cause = f"its saved check shows a pass, which the grader's {describe(limits)} cannot repeat"
        return replace(result, held=cause)
    return result


def _outside_cause(evidence: Evidence, limits: Limits) -> str:
    best = evidence.best

    def own_faults(crash: Crash) -> list[str]:
        """A slip that the student saw too, or that is a known mistake, is theirs."""
        was_seen = any(cell.saved.shows_crash_at(crash.line) for cell in evidence.cells)
        return [RUNAWAY, OFTEN_A_SLIP] if was_seen or best.result.mistake else [RUNAWAY]

    if best.is_green:
        causes = [
            outside_cause(c, limits, quoting=False, ignoring=[RUNAWAY]) for c in best.hidden_crashes
        ]
        return next(filter(None, causes), "")
    # An error in a wrong earlier answer is held there, and need not hold this one as well.
    own = [found for found in [best, *evidence.findings] if found.confounded == best.confounded]
    causes = [outside_cause(c, limits, ignoring=own_faults(c)) for f in own for c in f.crashes]
    causes += [outside_cause(crash, limits) for crash in evidence.upstream]
    causes += [_TOO_SLOW for crash in evidence.upstream if crash.kind == "Timeout"]
    return next(filter(None, causes), "")
