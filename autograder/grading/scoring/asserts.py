"""Give points for an instructor's own test cells, and keep what a marker needs to see.

Only a pass, a failure or a number is taken from a run that includes hidden tests. Every word and
every output comes from a run without them, so that feedback cannot leak a hidden test.
"""

import math
from dataclasses import dataclass, field, replace
from itertools import takewhile

from autograder.content.code import squeeze
from autograder.content.questions import Question, beyond_cases
from autograder.grading.execution.cell_runs import CellRunner, Ran
from autograder.grading.execution.workspace import NO_TIME_LEFT, Workspace
from autograder.grading.program.cell_order import Reading, Turn, readings, reuses_names
from autograder.grading.program.choosing import Copy
from autograder.grading.results import ExerciseResult, Output
from autograder.grading.scoring.causes import OFTEN_A_SLIP, outside_cause, skipped_command
from helpers.checking.model import Crash, Status
from helpers.checking.run import crashes

_OUT_OF_ORDER = "its test does better only when it runs after the cells below it"
_NOT_DEFINED = ("NameError", "NotImplementedError")


@dataclass
class CellMarks:
    """`tests` and `outputs` are by cell id."""

    tests: dict[str, ExerciseResult] = field(default_factory=dict)
    outputs: dict[str, Output] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


def mark_cells(workspace: Workspace, copy: Copy, questions: list[Question]) -> CellMarks:
    """`questions` are those of this notebook. Nothing runs if none of them needs it."""
    with_cases = {question.cell for question in questions if question.kind == "cases"}
    to_show = {q.cell: copy.places[q.cell] for q in questions if q.kind in ("code", "task")}
    shown = {place for places in to_show.values() for place in places}
    extras = (beyond_cases(c.full) for c in workspace.template.cells if c.id in with_cases)
    if not (shown or any(question.kind == "asserts" for question in questions) or any(extras)):
        return CellMarks()
    tests, outputs = _Tests(workspace, copy, questions), {}
    for reading in readings(copy.cells, workspace.template, with_cases):
        seen = tests.try_reading(reading, shown)
        if shown:
            outputs = {cell: _output(places, seen) for cell, places in to_show.items()}
            shown = set()
    notes = [
        f"cell {turn.place + 1} was left out: "
        + ("it ran too long" if crash.kind == "Timeout" else "it ended the process that ran it")
        for turn, crash in tests.runner.dropped.items()
        if turn.place is not None
    ]
    return CellMarks(tests.best, outputs, notes)


class _Tests:
    """`best` has each test cell's best result in the readings so far."""

    def __init__(self, workspace: Workspace, copy: Copy, questions: list[Question]) -> None:
        self.runner = CellRunner(workspace)
        self.best: dict[str, ExerciseResult] = {}
        self._workspace, self._copy = workspace, copy
        self._questions = {question.cell: question for question in questions}
        self._undefined: set[str] = set()  # Tests that failed for want of any answer above them.

    def try_reading(self, reading: Reading, shown: set[int]) -> dict[Turn, Ran]:
        """Return what the cells did, from a run that may be shown."""
        passed = {cell for cell, result in self.best.items() if result.status == "passed"}
        turns, tests = reading.turns, [t for t in reading.turns if t.test and t.test not in passed]
        if not tests and not shown:
            return {}
        points = {turn: self._questions[turn.test].points for turn in tests}
        seen = full = self.runner.run(turns, hidden=True, shown=shown)
        scores = {turn: _score(full[turn], points[turn]) for turn in tests}
        news = [turn for turn in tests if _is_better(scores[turn], self.best.get(turn.test))]
        to_explain = any(scores[turn] != points[turn] for turn in news)
        if (shown or to_explain) and any(turn.source != turn.visible for turn in turns):
            seen = self.runner.run(turns, hidden=False, shown=shown)
        for turn in news:
            result = self._judged(turn, scores[turn], full, seen)
            if reading.loose and (
                turn.test not in self._undefined or reuses_names(self._workspace.template)
            ):
                result = self.best[turn.test].held_for(_OUT_OF_ORDER, even_blank=True)
            self.best[turn.test] = result
        self._undefined |= {turn.test for turn in tests if _kind(full[turn]) in _NOT_DEFINED}
        return seen

    def _judged(
        self, test: Turn, score: float | None, full: dict[Turn, Ran], seen: dict[Turn, Ran]
    ) -> ExerciseResult:
        question, workspace = self._questions[test.test], self._workspace
        answers = self._copy.answers.keys()
        attempted = not question.answers or not answers.isdisjoint(question.answers)
        result = _result(question, score, full[test], seen[test], attempted)
        if result.status == "passed" or not (attempted or score):
            return result
        if _kind(seen[test]) == "NameError":
            result = replace(result, message=result.message + _earlier_error(test, seen))
        doubt = _doubt(test, seen, workspace, quoting=True) or _doubt(test, full, workspace, False)
        if not doubt and seen[test].crash and self._was_saved_passing(test):
            doubt = "its test cell was saved with no error, which the grader cannot repeat"
        return result.held_for(doubt, even_blank=True)

    def _was_saved_passing(self, test: Turn) -> bool:
        copies = (
            cell for cell in self._copy.cells if squeeze(cell.source) == squeeze(test.visible)
        )
        return any(cell.saved.ran_without_error for cell in copies)


def _score(ran: Ran, points: float) -> float | None:
    """As in nbgrader, a last value that is a number is the score. None means that it cannot be."""
    if ran.crash or ran.value is False or (isinstance(ran.value, float) and math.isnan(ran.value)):
        return 0.0 if points else -1.0  # A test worth nothing can fail too.
    if ran.value is None or ran.value is True:
        return points
    if not -1e-9 <= ran.value <= points + 1e-9:
        return None
    return points if math.isclose(ran.value, points) else min(round(ran.value, 2), points)


def _kind(ran: Ran) -> str:
    return ran.crash.kind if ran.crash else ""


def _is_better(score: float | None, before: ExerciseResult | None) -> bool:
    return before is None or (score or 0) > before.score


def _result(
    question: Question, score: float | None, full: Ran, seen: Ran, attempted: bool
) -> ExerciseResult:
    points = question.points
    if score == points:
        return ExerciseResult("passed", points, points, message="It passes every test.")
    if score is None:
        cause = f"its test cell ends in a number that is not between 0 and {points:g}"
        return ExerciseResult("error", 0.0, points, message=f"{cause.capitalize()}.", held=cause)
    status, message = _status(seen.crash or full.crash), "It fails a hidden test."
    if not attempted and not score:
        status, message = "not_attempted", "This exercise is not written yet."
    elif seen.crash:
        message = _explained(seen.crash)
    elif score > 0:
        message = "Its tests give it part of the points."
    elif seen is full or _score(seen, points) != points:
        message = "Its test gives it no points."
    return ExerciseResult(status, max(score, 0.0), points, message=message)


def _status(crash: Crash | None) -> Status:
    kinds: dict[str, Status] = {
        "AssertionError": "wrong",
        "NotImplementedError": "not_attempted",
        "Timeout": "timeout",
    }
    return kinds.get(crash.kind, "error") if crash else "wrong"


def _explained(crash: Crash) -> str:
    if crash.kind == "NotImplementedError":
        return "It still reaches `raise NotImplementedError()`."
    if crash.kind == "AssertionError":
        return f"It fails `{crash.line}`. {crash.message}".strip()
    if crash.function == "<module>":
        return f"The line `{crash.line}` raised {crash.kind}: {crash.message}"
    return crashes.explain(crash)


def _earlier_error(test: Turn, seen: dict[Turn, Ran]) -> str:
    """A name is often undefined because the cell that should have set it stopped early."""
    above = takewhile(lambda turn: turn != test, seen)
    errors = [crash for turn in above if not turn.test and (crash := seen[turn].crash)]
    errors = [crash for crash in errors if crash.kind not in _NOT_DEFINED] or errors
    return f". Before that, a cell had stopped. {_explained(errors[-1])}" if errors else ""


def _doubt(test: Turn, ran: dict[Turn, Ran], workspace: Workspace, quoting: bool) -> str:
    """Return why a failure may not be the student's, from the cells up to the test."""
    template = workspace.template
    for turn, outcome in ran.items():
        if outcome.crash == NO_TIME_LEFT:
            return "the notebook's time was used up before its test"
        crash, ignoring = outcome.crash, [] if turn == test else [OFTEN_A_SLIP]
        if crash and (cause := outside_cause(crash, workspace.limits, quoting, ignoring)):
            return cause
        is_own = turn.place is not None and squeeze(turn.source) not in template.given_cells
        if is_own and (cause := skipped_command(turn.source)):
            return cause
        if turn == test:
            break
    return ""


def _output(places: list[int], seen: dict[Turn, Ran]) -> Output:
    cells = [ran for turn, ran in seen.items() if turn.place in places]
    texts = [
        ran.printed + (f"{ran.crash.kind}: {ran.crash.message}\n" if ran.crash else "")
        for ran in cells
    ]
    return Output.within_limits("".join(texts), [f for ran in cells for f in ran.figures])
