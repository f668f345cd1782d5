"""Hold an exercise for a person when its lost marks may not be the student's doing."""

import re
import sys
from dataclasses import replace
from typing import NamedTuple

from autograder.grading.execution.case_pass import NO_TIME_FOR_EXERCISE
from autograder.grading.execution.environments import describe, environment
from autograder.grading.execution.workspace import Workspace
from autograder.grading.intake.cells import Cell, source_text
from autograder.grading.limits import Limits
from autograder.grading.results import ExerciseResult
from autograder.grading.scoring.causes import (
    NO_MODULE,
    OFTEN_A_SLIP,
    RUNAWAY,
    is_numpy_name,
    library_cause,
    outside_cause,
    skipped_command,
)
from autograder.grading.scoring.verdicts import Finding
from helpers.checking.model import Crash

UNDEFINED = re.compile(r"name '(\w+)' is not defined")
_LOOKS_FOR_FILES = re.compile(r"\b(exists|is_?file|is_?dir|r?glob|listdir|iterdir)\(")
_READS_FILE_OR_COMMAND = re.compile(r"\b(open|load\w*|read\w*|genfromtxt|fromfile)\(|= *!")
# A `try` block, and whether its handler imports something else instead.
_TRIED = re.compile(r"\btry(:(?s:.{0,2000}?))\bexcept\b[^:]{0,200}:(\s*(?:import|from) )?")
_IMPORTED = re.compile(r"(?:^|:)[ \t]*(?:import|from) +(\w{1,60})", re.MULTILINE)
_STAR = re.compile(r"from +(numpy|pylab) +import +\*")
_SLOW_WHEN_HIDDEN = "it passes the visible cases, and runs out of time on a hidden one"
_TOO_SLOW = "code that it may rely on runs for longer than the grader allows"


class Evidence(NamedTuple):
    """`findings` are from the most faithful reading, and `upstream` the errors in other code."""

    best: Finding
    findings: list[Finding]
    upstream: list[Crash]
    cells: list[Cell]

    @property
    def code(self) -> str:
        return source_text([cell for cell in self.cells if cell.is_code])

    @property
    def own_crashes(self) -> list[Crash]:
        """An error in a wrong earlier answer is held there, and need not hold this one as well."""
        own = (f for f in [self.best, *self.findings] if f.confounded == self.best.confounded)
        return [crash for found in own for crash in found.crashes]

    def is_their_slip(self, crash: Crash) -> bool:
        """Say whether the student saw this error too, or it is a known mistake."""
        was_seen = any(cell.saved.shows_crash_at(crash.line) for cell in self.cells)
        return was_seen or bool(self.best.result.mistake)


def saved_pass(cells: list[Cell], name: str) -> bool:
    return any(cell.saved.shows_pass(name) for cell in cells)


def with_doubt(result: ExerciseResult, evidence: Evidence, workspace: Workspace) -> ExerciseResult:
    if result.status == "passed":
        return result
    best, limits = evidence.best, workspace.limits
    cause = _outside_cause(evidence, limits) or _silent_cause(best, evidence.cells, workspace)
    cause = cause or _library_cause(evidence)
    if cause := ", and ".join(filter(None, [cause, _command_cause(evidence, workspace, cause)])):
        message = f"It could not be marked automatically: {cause}."
        # What an error seems to say of the answer, such as to check its spelling, may be false.
        if result.status == "wrong":
            message += f" As it ran here: {result.message}"
        status = "error" if result.status == "not_attempted" else result.status
        return replace(result, status=status, mistake=None, message=message, held=cause)
    is_green_here = any(found.is_green for found in [best, *evidence.findings])
    if is_green_here or not saved_pass(evidence.cells, best.name):
        return result
    cause = "its saved check shows a pass that the grader cannot repeat"
    here = result.message
    if result.status == "error" and best.crashes:
        here = f"{best.crashes[0].kind}: {best.crashes[0].message}"
    message = f"{cause.capitalize()}. With {describe(limits)}, the result is: {here}"
    return replace(result, message=message, held=cause)


def _command_cause(evidence: Evidence, workspace: Workspace, other_cause: str) -> str:
    """Any command may have made a file that the answer reads, or what was found missing."""
    places = workspace.program.needs[evidence.best.name].cells
    if other_cause or any(_READS_FILE_OR_COMMAND.search(evidence.cells[i].source) for i in places):
        return skipped_command(evidence.code)
    return ""


def _silent_cause(best: Finding, cells: list[Cell], workspace: Workspace) -> str:
    """Return a cause if the answer's code takes another turn here, with no error to show it."""
    if best.is_green:
        return ""
    code = "\n".join(step.source for step in workspace.program.needs[best.name].steps)
    if _LOOKS_FOR_FILES.search(code):
        return "its code looks for files, and the grader has only those that were handed in"
    blocks = (block for block, imports_another in _TRIED.findall(code) if not imports_another)
    if optional := {name for block in blocks for name in _IMPORTED.findall(block)}:
        known = {*sys.stdlib_module_names, *environment(workspace.limits).modules()}
        known.update(re.split(r"[/.]", file)[0] for file in workspace.files)
        if absent := optional - known:
            return f"its code {NO_MODULE.format(name=min(absent))}"
    undefined = [found[1] for c in best.crashes if (found := UNDEFINED.search(c.message))]
    if (names := list(filter(is_numpy_name, undefined))) and _STAR.search(source_text(cells)):
        versions = describe(workspace.limits)
        return f"its code uses `{names[0]}`, which the grader's {versions} do not have"
    return ""


def _outside_cause(evidence: Evidence, limits: Limits) -> str:
    best = evidence.best
    if best.is_green:
        causes = [
            outside_cause(c, limits, quoting=False, ignoring=[RUNAWAY]) for c in best.hidden_crashes
        ]
        causes += [_SLOW_WHEN_HIDDEN for crash in best.hidden_crashes if crash.kind == "Timeout"]
        return next(filter(None, causes), "")
    if NO_TIME_FOR_EXERCISE in best.crashes:  # `check` limits each call, but not their sum.
        return "the time for the exercise was used up, though no one call took too long"
    causes = []
    for crash in evidence.own_crashes:
        ignoring = [RUNAWAY, OFTEN_A_SLIP] if evidence.is_their_slip(crash) else [RUNAWAY]
        causes.append(outside_cause(crash, limits, ignoring=ignoring))
    causes += [outside_cause(crash, limits) for crash in evidence.upstream]
    causes += [_TOO_SLOW for crash in evidence.upstream if crash.kind == "Timeout"]
    return next(filter(None, causes), "")


def _library_cause(evidence: Evidence) -> str:
    unseen = [crash for crash in evidence.own_crashes if not evidence.is_their_slip(crash)]
    if evidence.best.is_green or not (crashes := unseen + evidence.upstream):
        return ""
    return library_cause(crashes, evidence.code)
