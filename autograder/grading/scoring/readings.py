"""Read a notebook in up to three ways, cheapest first. Each exercise keeps its best result.

1. The mended program, which runs no scratch work.
2. Run All in a hurry, for the exercises that lost marks.
3. Run All with time for every cell, down to the last one where the hurry could have mattered.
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
from autograder.grading.program.repair import Program
from autograder.grading.program.run_all import cells_to_run, takes_set_up_name
from autograder.grading.results import ExerciseResult
from autograder.grading.scoring.doubts import UNDEFINED, Evidence, saved_pass, with_doubt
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

    read(mended)
    if not program.is_whole and (watched := [n for n in exercises if exercises[n].is_open]):
        to_run = cells_to_run(cells, workspace.template)
        if takes_set_up_name(to_run, workspace.template):  # They may have run that cell last.
            theirs = [cell for cell in to_run if cell.whose != "lesson"]
            read(ByCell(workspace, theirs, watched))
        read(hurried := ByCell(workspace, to_run, watched))
        watched = [name for name in watched if exercises[name].is_open]
        places = [_last_that_matters(exercises[name], program, cells, hurried) for name in watched]
        if any(place <= max(places, default=-1) for place in hurried.unfinished):
            read(ByCell(workspace, to_run, watched, hurried_from=max(places) + 1))

    results = {}
    for name, exercise in exercises.items():
        upstream = _upstream_errors(exercise, cells, mended)
        evidence = Evidence(exercise.best, exercise.latest, upstream, cells)
        result = _why_undefined(workspace, mended, exercise.best)
        results[name] = with_doubt(_noting_ours(result, exercises), evidence, workspace)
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
    def lookups(self) -> list[Crash]:
        return [crash for found in self.latest for crash in found.crashes if crash.kind in _LOOKUPS]

    @property
    def is_open(self) -> bool:
        return self.best.result.status != "passed" or bool(self.best.result.replaced)


def _rank(found: Finding) -> tuple[float, bool, bool, int]:
    """On equal points, prefer the verdict that says most about the answer itself."""
    result = found.result
    is_passed = result.status == "passed"
    is_clear = not result.replaced if is_passed else not found.confounded
    return result.score, is_passed, is_clear, _HOW_FAR_IT_GOT[result.status]


def _last_that_matters(
    exercise: _Exercise, program: Program, cells: list[Cell], hurried: ByCell
) -> int:
    """Return the place of the last cell that might make it pass if given its time, or -1."""
    name = exercise.best.name
    if exercise.best.result.status == "passed":
        return -1
    needs, left_out = program.needs[name], " ".join(cells[i].source for i in hurried.unfinished)
    # A name that is merely misspelt is in no other cell.
    undefined = (UNDEFINED.search(crash.message) for crash in exercise.lookups)
    lacks = any(not found or found[1] in left_out for found in undefined)
    if lacks or saved_pass(cells, name):
        return len(cells)
    if not (needs.has_state or program.opaque or needs.cells & hurried.unfinished):
        return -1
    return max([_last_check(name, cells), *needs.cells, *program.opaque])


def _last_check(name: str, cells: list[Cell]) -> int:
    checks = (i for i, cell in enumerate(cells) if "check(" in cell.source and name in cell.source)
    return max(checks, default=len(cells))


def _upstream_errors(exercise: _Exercise, cells: list[Cell], mended: ByStatement) -> list[Crash]:
    """Return the errors in other code that an answer may rely on."""
    name, workspace, last = exercise.best.name, mended.workspace, exercise.last_reading
    program, needs = workspace.program, workspace.program.needs[name]
    errors = {step: crash for step, crash in mended.failed.items() if step in needs.steps}
    # To use a name that a later demonstration happens to set is a slip, such as `X` for `A`.
    for step in list(errors):
        if workspace.template.is_given(cells[step.cell]) and step.cell > _last_check(name, cells):
            del errors[step]
    if not isinstance(last, ByCell):
        return list(errors.values())
    # A statement may have failed only for want of another that the mending left out.
    found = [crash for step, crash in errors.items() if not last.completed(step.cell)]
    places = frozenset[int]() if needs.self_contained else needs.cells
    if exercise.lookups or exercise.best.result.status == "not_attempted":
        places |= program.opaque
    own = (cell for cell in last.failed if cell.whose == "student" and cell.place in places)
    return found + [last.failed[cell] for cell in own]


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


def _noting_ours(result: ExerciseResult, exercises: dict[str, _Exercise]) -> ExerciseResult:
    if not result.replaced:
        return result
    names = " and ".join(f"`{name}`" for name in result.replaced)
    has_error = any(exercises[name].best.result.status != "passed" for name in result.replaced)
    reason = ", so that one error costs only once" if has_error else ""
    note = f"It was marked with our {names} in place of yours{reason}."
    return replace(result, message=f"{result.message} {note}")


def _notes(mended: ByStatement) -> list[str]:
    notes = dict.fromkeys(
        f"line {step.line} of cell {step.cell + 1} was left out: "
        + ("it ran too long" if crash.kind == "Timeout" else crash.message)
        for step, crash in mended.dropped.items()
    )
    return list(notes)[:_MOST_NOTES]
