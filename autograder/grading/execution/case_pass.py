"""One pass over an exercise's visible or hidden cases: the calls to the child, and their time."""

from collections.abc import Callable
from typing import Any, TypeVar

from autograder.grading.execution.loaded import Attempt, LoadedProgram
from autograder.grading.execution.remembered import LONGEST, recall, remember
from autograder.grading.execution.workspace import NO_TIME_LEFT, training_seconds
from helpers.checking import checks_file
from helpers.checking.judge.compare import judged_by_value
from helpers.checking.model import Case, Crash, Reply, Runner

T = TypeVar("T")
NO_TIME_FOR_EXERCISE = Crash("Timeout", "The time for the exercise was used up.")
_BATCH_SECONDS = 0.25


class CasePass:
    """`bodies` are the replies as they came, and `replies` as they were read."""

    def __init__(
        self, loaded: LoadedProgram, attempt: Attempt, cases: list[Case], hidden: bool
    ) -> None:
        self.bodies: list[bytes] = []
        self.replies: list[Reply] = []
        self._loaded, self._attempt, self._hidden = loaded, attempt, hidden
        self._workspace, self._template = loaded.workspace, loaded.workspace.template
        self._checks = checks = self._template.checks[attempt.name]
        self._request = {"name": checks.name, "use": checks_file.encode(checks.use)}
        self._seconds_left = self._workspace.limits.exercise_seconds + training_seconds(checks)
        self._foreseen = [c.args for c in cases if judged_by_value(c) and not checks.seconds]
        self._ready: dict[tuple[int, ...], bytes] = {}
        self._went_beyond_batch = False

    def judged_by(self, judge: Callable[[Runner], T]) -> T:
        """Return what `judge` makes of the answer.

        Many students' replies are the same to the last byte, and those are judged only once.
        """
        batch = self._batch()
        key = (self._template, self._attempt.name, self._hidden, batch)
        if known := recall(key):
            outcome, self.bodies, self.replies = known
            return outcome
        lines = batch.split(b"\n", len(self._foreseen)) if batch else []
        self._ready = dict(zip(map(_identity, self._foreseen), lines, strict=False))
        outcome = judge(self._run)
        if not self._went_beyond_batch and len(batch) <= LONGEST:
            remember(key, (outcome, self.bodies, self.replies))
        return outcome

    def _batch(self) -> bytes:
        """Make the quick calls in one request, which takes far less time than one request each.

        If that ends the child, nobody knows which call did, so they are all made again singly.
        """
        loaded, name = self._loaded, self._attempt.name
        if not self._foreseen or name in loaded.unruly or self._workspace.seconds_left <= 0:
            return b""
        key = (self._template, name, self._hidden)
        if (each := recall(key)) is None:
            remember(key, each := [checks_file.encode(list(args)) for args in self._foreseen])
        loaded.prepare(self._attempt, self._hidden)
        seconds = min(_BATCH_SECONDS, self._workspace.limits.step_seconds)
        body = loaded.exchange(seconds, {"do": "calls", "each": each, **self._request})
        if isinstance(body, Crash):
            loaded.unruly.add(name)
            return b""
        return body

    def _run(self, args: tuple[Any, ...]) -> Reply:
        body = self._ready.pop(_identity(args), None) or self._call(args)
        if isinstance(body, bytes):
            self.bodies.append(body)
        self.replies.append(self._loaded.read(body, args))
        return self.replies[-1]

    def _call(self, args: tuple[Any, ...]) -> bytes | Crash:
        self._went_beyond_batch, workspace = True, self._workspace
        if min(self._seconds_left, workspace.seconds_left) <= 0:
            return NO_TIME_FOR_EXERCISE if self._seconds_left <= 0 else NO_TIME_LEFT
        self._loaded.prepare(self._attempt, self._hidden)
        request = {"do": "call", "args": checks_file.encode(list(args)), **self._request}
        started = workspace.watchdog.spent
        body = self._loaded.exchange(self._checks.seconds or workspace.limits.step_seconds, request)
        self._seconds_left -= workspace.watchdog.spent - started
        return body


def _identity(args: tuple[Any, ...]) -> tuple[int, ...]:
    """A judge passes on the very objects that its case holds."""
    return tuple(map(id, args))
