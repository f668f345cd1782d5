"""A student's code in a child, brought to whichever moment the grader wants to try an answer at."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from autograder.grading.execution.child.wire import Garbled
from autograder.grading.execution.children import START_SECONDS, Child, Stopped, trusted
from autograder.grading.execution.launchers import GraderFault, launcher
from autograder.grading.execution.replies import read_reply
from autograder.grading.execution.workspace import Workspace, training_seconds
from helpers.checking import checks_file
from helpers.checking.model import Crash, Reply, Runner

# Each takes longer to import than a notebook takes to grade.
_SLOW_IMPORTS = {"scipy": "scipy.special", "matplotlib": "matplotlib.pyplot", "pandas": "pandas"}
_MENTIONED = re.compile(rf"\b({'|'.join(_SLOW_IMPORTS)})\b")


class Moment(NamedTuple):
    """A point in a run: after so many whole steps, and so many checks within the next one."""

    steps: int
    checks: int = 0


class Attempt(NamedTuple):
    """An exercise as it stands at a moment, with ours in place of the `replaced` exercises."""

    name: str
    moment: Moment
    replaced: tuple[str, ...] = ()


@dataclass
class Log:
    """What a runner got back: the replies as they came, and as they were read."""

    bodies: list[bytes] = field(default_factory=list)
    replies: list[Reply] = field(default_factory=list)


class LoadedProgram(ABC):
    """It starts a new child whenever the last one has died, has gone too far or knows too much."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._child: Child | None = None
        self._peer: Child | None = None
        self._at = Moment(0)
        self._replaced: tuple[str, ...] = ()
        self._loaded_with: tuple[str, ...] = ()
        self._has_seen_hidden = False

    @abstractmethod
    def attempts(self) -> Iterator[Attempt]:
        """Yield each moment at which an exercise is to be tried, in order."""

    @abstractmethod
    def _start(self) -> None:
        """Start a child, with `_open`."""

    @abstractmethod
    def _advance(self, goal: Moment) -> None:
        """Move `_at` on. A step that ends the child must not be run again."""

    def runner(self, attempt: Attempt, log: Log, hidden: bool) -> Runner:
        """Return a runner with time for one pass over an exercise's visible or hidden cases."""
        workspace, checks = self._workspace, self._workspace.template.checks[attempt.name]
        left = workspace.limits.exercise_seconds + training_seconds(checks)
        seconds = checks.seconds or workspace.limits.step_seconds
        request = {"do": "call", "name": checks.name, "use": checks_file.encode(checks.use)}

        def run(args: tuple[Any, ...]) -> Reply:
            nonlocal left
            if min(left, workspace.seconds_left) <= 0:
                whose = "exercise" if left <= 0 else "whole notebook"
                return Reply(crash=Crash("Timeout", f"The time for the {whose} was used up."))
            self._prepare(attempt, hidden)
            started = workspace.watchdog.spent
            reply = self._ask(
                seconds, request | {"args": checks_file.encode(list(args))}, args, log
            )
            left -= workspace.watchdog.spent - started
            log.replies.append(reply)
            return reply

        return run

    def close(self) -> None:
        children, self._child, self._peer = (self._child, self._peer), None, None
        for child in filter(None, children):
            child.close()

    def _prepare(self, attempt: Attempt, hidden: bool) -> None:
        # Messages come from the visible cases, so a child that saw hidden ones could leak them.
        if self._has_seen_hidden and not hidden:
            self.close()
        # An answer that is not self-contained may have kept hold of the function to be replaced.
        is_simple = self._workspace.program.needs[attempt.name].self_contained
        self._reach(attempt.moment, () if is_simple else attempt.replaced)
        self._replace(attempt.replaced)
        self._has_seen_hidden |= hidden

    def _reach(self, goal: Moment, loaded_with: tuple[str, ...] = ()) -> None:
        if self._at > goal or self._loaded_with != loaded_with:
            self.close()
        while self._child is None or self._at < goal:
            if self._child is None:
                self._at, self._loaded_with = Moment(0), loaded_with
                self._replaced, self._has_seen_hidden = (), False
                self._start()
                self._replace(loaded_with)
                if self._child is None:
                    raise GraderFault("a child ended before it had run any of the student's code")
            elif self._replaced != loaded_with:
                self._replace(loaded_with)
            else:
                self._advance(goal)

    def _open(self, preload: list[str], in_shell: bool, folder: Path | None = None) -> None:
        workspace, template = self._workspace, self._workspace.template
        starter = launcher(workspace.limits, "cells" if in_shell else "student")
        self._child = Child(starter, workspace.watchdog, workspace.files, preload)
        _run_ours(
            self._child,
            do="open",
            folder=str(folder or self._child.folder),
            cells=[*template.notebook.preamble, *template.stubs.values()],
            exercises=template.exercises,
            judges=template.judges,
            in_shell=in_shell,
        )

    def _replace(self, names: tuple[str, ...]) -> None:
        if names == self._replaced or self._child is None:
            return
        if names:
            self._offer(names)
        self._child.peer, self._replaced = self._peer if names else None, names
        self._ask(self._workspace.limits.step_seconds, {"do": "replace", "names": names})

    def _offer(self, names: tuple[str, ...]) -> None:
        """Our solutions run in a child of their own, which is never given the one under test."""
        workspace, template = self._workspace, self._workspace.template
        if self._peer is None:
            starter = launcher(workspace.limits, "stand-ins")
            self._peer = Child(starter, workspace.watchdog, workspace.data, [])
            _run_ours(self._peer, do="enter", folder=str(self._peer.folder))
        code = [*template.notebook.preamble, *template.solutions(last=names[-1])]
        _run_ours(self._peer, do="offer", cells=code, names=names)

    def _ask(
        self,
        seconds: float,
        request: dict[str, Any],
        given: tuple[Any, ...] = (),
        log: Log | None = None,
    ) -> Reply:
        """If no reply can be had, the child is closed and the crash says why."""
        if (child := self._child) is None:
            return Reply(crash=Crash("a fatal error", "the process that ran it had ended"))
        try:
            try:
                body = child.ask(seconds, **request)
                if log:
                    log.bodies.append(body)
                return read_reply(body, given)
            except Garbled as error:
                raise child.stop(str(error)) from error
        except Stopped as stopped:
            self.close()
            return Reply(crash=stopped.crash)


def slow_imports(sources: list[str]) -> list[str]:
    """Return what the warm server should import. A student's own words never reach it."""
    return sorted({_SLOW_IMPORTS[name] for name in _MENTIONED.findall(" ".join(sources))})


def _run_ours(child: Child, **request: Any) -> None:
    with trusted():
        crash = read_reply(child.ask(START_SECONDS, **request)).crash
    if crash:
        cause = f"{crash.kind}: {crash.message}"
        raise GraderFault(f"the lesson's own code did not load: `{crash.line}` raised {cause}")
