"""Read a notebook in up to three ways, cheapest first. Each exercise keeps its best result.

1. The mended program, which runs no scratch work.
2. Run All in a hurry, for the exercises that lost marks.
3. Run All with time for every cell, where the hurry could have mattered.
"""

from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from typing import NamedTuple

from autograder.grading.execution.by_cell import ByCell
from autograder.grading.execution.by_statement import ByStatement
from autograder.grading.execution.loaded import LoadedProgram
from autograder.grading.execution.workspace import Workspace
from autograder.grading.intake.cells import Cell
from autograder.grading.program.repair import Needs
from autograder.grading.program.run_all import cells_to_run, takes_set_up_name
from autograder.grading.results import ExerciseResult
from autograder.grading.scoring.doubts import Evidence, saved_pass, with_doubt
from autograder.grading.scoring.verdicts import Finding
from helpers.checking.model import Crash, Status
from helpers.checking.run import crashes

Judge = Callable[[LoadedProgram], list[Finding]]
# What an answer raises for want of something that an unfinished cell would have made.
_LOOKUPS = {
    "NameError",
    "AttributeError",
    "ImportError",
    "ModuleNotFoundError",
    "FileNotFoundError",
}
_HOW_FAR_IT_GOT = {"not_attempted": 0, "error": 1, "timeout": 1, "wrong": 2, "passed": 3}
_MOST_NOTES = 5


class Readings(NamedTuple):
    results: dict[str, ExerciseResult]
    notes: list[str]


def best_of_readings(workspace: Workspace, cells: list[Cell], judge: Judge) -> Readings:
    """`judge` tries the exercises in one reading."""
    program, mended = workspace.program, ByStatement(workspace)
    exercises = {name: _Exercise() for name in workspace.template.exercises}

    def read(loaded: LoadedProgram) -> None:
        with closing(loaded):
            findings = judge(loaded)
        for name in {found.name for found in findings}:
            exercises[name].add([found for found in findings if found.name == name], loaded)

    def needs_patience(name: str) -> bool:
        exercise = exercises[name]
        lacks = any(crash.kind in _LOOKUPS for found in exercise.latest for crash in found.crashes)
        may_differ = lacks or not program.needs[name].self_contained or saved_pass(cells, name)
        return exercise.best.result.status != "passed" and may_differ

    read(mended)
    if not program.is_whole and (watched := [n for n in exercises if exercises[n].is_open]):
        to_run = cells_to_run(cells, workspace.template)
        if takes_set_up_name(to_run, workspace.template):  # They may have run that cell last.
            theirs = [cell for cell in to_run if cell.whose != "lesson"]
            read(ByCell(workspace, theirs, watched, hurried=True))
        read(hurried := ByCell(workspace, to_run, watched, hurried=True))
        if hurried.unfinished and any(map(needs_patience, watched)):
            watched = [name for name in watched if exercises[name].is_open]
            read(ByCell(workspace, to_run, watched, hurried=False))

    results = {}
    for name, exercise in exercises.items():
        upstream = _upstream_errors(program.needs[name], mended, exercise.last_reading)
        evidence = Evidence(exercise.best, exercise.latest, upstream, cells)
        result = _why_undefined(workspace, mended, exercise.best)
        results[name] = with_doubt(result, evidence, workspace.limits)
    return Readings(results, _notes(mended))


class _Exercise:
    """`latest` are its findings in `last_reading`, which is the most faithful one that tried it."""

    def __init__(self) -> None:
        self.latest: list[Finding] = []
        self.last_reading: LoadedProgram | None = None
        self._all: list[Finding] = []

    def add(self, findings: list[Finding], reading: LoadedProgram) -> None:
        self.latest, self.last_reading, self._all = findings, reading, findings + self._all

    @property
    def best(self) -> Finding:
        return max(self._all, key=_rank)

    @property
    def is_open(self) -> bool:
        return self.best.result.status != "passed" or bool(self.best.result.replaced)


def _rank(found: Finding) -> tuple[float, bool, bool, int]:
    """On equal points, prefer the verdict that says most about the answer itself."""
    result = found.result
    is_passed = result.status == "passed"
    is_clear = not result.replaced if is_passed else not found.confounded
    return result.score, is_passed, is_clear, _HOW_FAR_IT_GOT[result.status]


def _upstream_errors(needs: Needs, mended: ByStatement, last: LoadedProgram | None) -> list[Crash]:
    """Return the errors in other code that an answer may rely on."""
    errors = {step: crash for step, crash in mended.failed.items() if step in needs.steps}
    if not isinstance(last, ByCell):
        return list(errors.values())
    # A statement may have failed only for want of another that the mending left out.
    real = [crash for step, crash in errors.items() if not last.completed(step.cell)]
    return real if needs.self_contained else real + list(last.failed.values())


def _why_undefined(workspace: Workspace, mended: ByStatement, found: Finding) -> ExerciseResult:
    """If the stub is still in place, that may be because the student's definition did not load."""
    name, result, program = found.name, found.result, workspace.program
    if result.status != "not_attempted":
        return result
    if name not in program.attempted:
        return replace(result, message="This exercise is not written yet.")
    if error := program.syntax_errors.get(name):
        return replace(result, status="error", message=f"Python cannot read your code: {error}")
    for step, crash in mended.failed.items():
        if name in step.binds:
            status: Status = "timeout" if crash.kind == "Timeout" else "error"
            message = f"It could not be defined. {crashes.explain(crash)}"
            return replace(result, status=status, message=message)
    return replace(result, message="It still reaches `raise NotImplementedError()`.")


def _notes(mended: ByStatement) -> list[str]:
    notes = dict.fromkeys(
        f"line {step.line} of cell {step.cell + 1} was left out: "
        + ("it ran too long" if crash.kind == "Timeout" else crash.message)
        for step, crash in mended.dropped.items()
    )
    return list(notes)[:_MOST_NOTES]
