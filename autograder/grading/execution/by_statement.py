"""Runs the mended program one statement at a time, so that a bad one spoils no other."""

from collections import defaultdict
from collections.abc import Iterator

from autograder.grading.execution.loaded import Attempt, LoadedProgram, Moment, slow_imports
from autograder.grading.execution.workspace import Workspace
from autograder.grading.program.repair import Step
from helpers.checking.model import Crash

_LOADED = Moment(1)
_TOO_EARLY = ("NameError", "NotImplementedError")


class ByStatement(LoadedProgram):
    """Every answer is tried at the end. `dropped` statements ended a child, or had no time left."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.dropped: dict[Step, Crash] = {}
        self.failed: dict[Step, Crash] = {}

    def attempts(self) -> Iterator[Attempt]:
        return (Attempt(name, _LOADED) for name in self.workspace.template.exercises)

    def _start(self) -> None:
        sources = [step.source for step in self.workspace.program.steps]
        self._open(slow_imports(sources), in_shell=False, folder=self.workspace.folder)

    def _advance(self, goal: Moment) -> None:
        workspace, limits = self.workspace, self.workspace.limits
        steps = [step for step in workspace.program.steps if step not in self.dropped]
        self.failed = dict(self.dropped)
        used: dict[int, float] = defaultdict(float)
        for step in self._with_retries(steps):
            is_late = used[step.cell] >= limits.cell_seconds and not step.defines_only
            if is_late or workspace.seconds_left <= 0:
                self.dropped[step] = Crash("Timeout", "The time for its cell was used up.")
                continue
            started = workspace.watchdog.spent
            request = {"source": step.source, "line": step.line, "keep": step.keep}
            crash = self._ask(limits.step_seconds, {"do": "statement", **request}).crash
            used[step.cell] += workspace.watchdog.spent - started
            if crash and self._child is None:
                self.dropped[step] = crash
                return
            if crash:
                self.failed[step] = crash
            else:
                self.failed.pop(step, None)
        self._at = _LOADED

    def _with_retries(self, steps: list[Step]) -> Iterator[Step]:
        """Yield the steps, and then again those that only stood above something that they need."""
        yield from steps
        last_to_bind = {name: step for step in steps for name in step.binds}
        for step in steps:
            crash = self.failed.get(step)
            too_early = crash and crash.kind in _TOO_EARLY
            if too_early and all(last_to_bind[name] is step for name in step.binds):
                yield step
