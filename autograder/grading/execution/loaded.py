"""A student's program, loaded in a child, and loaded again whenever that child dies."""

import builtins
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from autograder.grading.execution.child.wire import Garbled
from autograder.grading.execution.children import START_SECONDS, Child, Stopped, trusted
from autograder.grading.execution.launchers import GraderFault, launcher
from autograder.grading.execution.replies import read_reply
from autograder.grading.execution.workspace import Workspace, training_seconds
from autograder.grading.program.repair import Step
from autograder.grading.program.template import Template
from helpers.checking import checks_file
from helpers.checking.model import Checks, Crash, Reply, Runner


class LoadedProgram:
    """The exercises named in `replaced` are answered by `solutions`, in another child."""

    def __init__(
        self,
        workspace: Workspace,
        steps: list[Step],
        replaced: Sequence[str] = (),
        solutions: Sequence[str] = (),
    ) -> None:
        self.failed_steps: dict[Step, Crash] = {}
        self._workspace, self._steps = workspace, steps
        self._replaced, self._solutions = list(replaced), solutions
        self._child: Child | None = None

    def runner(self, checks: Checks, printed: list[str]) -> Runner:
        """Return a runner with time for one pass over an exercise's cases."""
        workspace = self._workspace
        left = workspace.limits.exercise_seconds + training_seconds(checks)

        def run(args: tuple[Any, ...]) -> Reply:
            nonlocal left
            if min(left, workspace.seconds_left) <= 0:
                whose = "exercise" if left <= 0 else "whole notebook"
                return Reply(crash=Crash("Timeout", f"The time for the {whose} was used up."))
            child, started = self._loaded(), workspace.watchdog.spent
            seconds = checks.seconds or workspace.limits.step_seconds
            encoded = checks_file.encode(list(args))
            request = {"name": checks.name, "args": encoded, "use": checks_file.encode(checks.use)}
            reply = self._ask(child, seconds, args, do="call", **request)
            left -= workspace.watchdog.spent - started
            printed.append(reply.printed)
            return reply

        return run

    def close(self) -> None:
        child, self._child = self._child, None
        if child:
            child.close()

    def _ask(self, child: Child, seconds: float, given: tuple[Any, ...], **request: Any) -> Reply:
        try:
            try:
                return read_reply(child.ask(seconds, **request), given)
            except Garbled as error:
                raise child.stop(str(error)) from error
        except Stopped as stopped:
            self._child = None
            return Reply(crash=stopped.crash)

    def _loaded(self) -> Child:
        while self._child is None:
            self._start()
            self._run_steps()
        return self._child

    def _start(self) -> None:
        workspace, template = self._workspace, self._workspace.template
        limits, sources = workspace.limits, [step.source for step in self._steps]
        # SciPy takes longer to import than a notebook takes to grade.
        preload = ["scipy.special"] if re.search(r"\bscipy\b", " ".join(sources)) else []
        child = self._child = Child(launcher(limits), workspace.watchdog, workspace.files, preload)
        preamble = template.notebook.preamble
        with trusted():
            code = [*preamble, *template.stubs.values()]
            _open(child, code, template, self._replaced, workspace.folder)
            if self._replaced:
                starter = launcher(limits, "stand-ins")
                child.peer = Child(starter, workspace.watchdog, workspace.data, [])
                _open(child.peer, [*preamble, *self._solutions], template, [], None)
                child.peer.ask(START_SECONDS, do="expose", names=self._replaced)

    def _run_steps(self) -> None:
        """Run the program. If a statement ends the child, drop that statement and return."""
        workspace = self._workspace
        steps = [step for step in self._steps if step not in workspace.dropped]
        self.failed_steps = dict(workspace.dropped)
        used: dict[int, float] = defaultdict(float)
        for step in self._with_retries(steps):
            out_of_time = (
                used[step.cell] >= workspace.limits.cell_seconds or workspace.seconds_left <= 0
            )
            if out_of_time and not (step.defines_only and workspace.seconds_left > 0):
                workspace.dropped[step] = Crash("Timeout", "The time for its cell was used up.")
                continue
            assert self._child
            started = workspace.watchdog.spent
            request = {"source": step.source, "line": step.line, "keep": self._kept_names(step)}
            crash = self._ask(
                self._child, workspace.limits.step_seconds, (), do="run", **request
            ).crash
            used[step.cell] += workspace.watchdog.spent - started
            if crash and self._child is None:
                workspace.dropped[step] = crash
                return
            if crash:
                self.failed_steps[step] = crash
            else:
                self.failed_steps.pop(step, None)

    def _with_retries(self, steps: list[Step]) -> Iterator[Step]:
        """Yield the steps, and then again those that only stood above something that they need."""
        yield from steps
        last_to_bind = {name: step for step in steps for name in step.binds}
        for step in steps:
            crash = self.failed_steps.get(step)
            too_early = crash and crash.kind in ("NameError", "NotImplementedError")
            if too_early and all(last_to_bind[name] is step for name in step.binds):
                yield step

    def _kept_names(self, step: Step) -> list[str]:
        template = self._workspace.template
        if not step.scratch:
            return []
        if not step.defines_only:
            return [
                *template.given_names,
                *(name for name in step.binds if hasattr(builtins, name)),
            ]
        return [*template.given_names, *(() if step.binds else template.exercises)]  # import *


def _open(
    child: Child, code: list[str], template: Template, replaced: list[str], folder: Path | None
) -> None:
    request = {"exercises": template.exercises, "judges": template.judges, "replaced": replaced}
    where = str(folder or child.folder)
    body = child.ask(START_SECONDS, do="open", cells=code, folder=where, **request)
    if crash := read_reply(body).crash:
        cause = f"{crash.kind}: {crash.message}"
        raise GraderFault(f"the lesson's own code did not load: `{crash.line}` raised {cause}")
