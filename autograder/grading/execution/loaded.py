"""A student's code in a child, brought to whichever moment the grader wants to try an answer at."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

from autograder.grading.execution.child.precompiled import pack
from autograder.grading.execution.child.wire import Garbled
from autograder.grading.execution.children import FATAL, Child, Stopped, run_ours
from autograder.grading.execution.launchers import GraderFault, launcher
from autograder.grading.execution.our_versions import OurVersions
from autograder.grading.execution.replies import read_reply
from autograder.grading.execution.workspace import Workspace
from helpers.checking.model import Crash, Reply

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


class LoadedProgram(ABC):
    """It starts a new child whenever the last one has died, has gone too far or knows too much.

    The `unruly` exercises have ended a child in the middle of a batch of calls.
    """

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.unruly: set[str] = set()
        self._child: Child | None = None
        self._ours = OurVersions(workspace)
        self._at = Moment(0)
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

    def close(self) -> None:
        child, self._child = self._child, None
        with closing(self._ours):
            if child:
                child.close()

    def prepare(self, attempt: Attempt, hidden: bool) -> None:
        """Make a child ready to be called on visible cases, or on hidden ones."""
        # Messages come from the visible cases, so a child that saw hidden ones could leak them.
        if self._has_seen_hidden and not hidden:
            self.close()
        # An answer that is not self-contained may have kept hold of the function to be replaced.
        is_simple = self.workspace.program.needs[attempt.name].self_contained
        self._reach(attempt.moment, () if is_simple else attempt.replaced)
        self._replace(attempt.replaced)
        self._has_seen_hidden |= hidden

    def exchange(self, seconds: float, request: dict[str, Any]) -> bytes | Crash:
        """Return the child's reply, or else why the child is gone."""
        if self._child is None:
            return Crash(FATAL, "the process that ran it had ended")
        try:
            return self._child.ask(seconds, **request)
        except Stopped as stopped:
            self.close()
            return stopped.crash

    def read(self, body: bytes | Crash, given: tuple[Any, ...] = ()) -> Reply:
        try:
            return Reply(crash=body) if isinstance(body, Crash) else read_reply(body, given)
        except Garbled as error:
            self.close()
            return Reply(crash=Crash(FATAL, str(error)))

    def _reach(self, goal: Moment, loaded_with: tuple[str, ...] = ()) -> None:
        if self._at > goal or self._loaded_with != loaded_with:
            self.close()
        while self._child is None or self._at < goal:
            if self._child is None:
                self._at, self._loaded_with = Moment(0), loaded_with
                self._ours.names, self._has_seen_hidden = (), False
                self._start()
                self._replace(loaded_with)
                if self._child is None:
                    raise GraderFault("a child ended before it had run any of the student's code")
            elif self._ours.names != loaded_with:
                self._replace(loaded_with)
            else:
                self._advance(goal)

    def _open(self, preload: list[str], in_shell: bool, folder: Path | None = None) -> None:
        workspace, template = self.workspace, self.workspace.template
        starter = launcher(workspace.limits, "cells" if in_shell else "student")
        self._child = Child(starter, workspace.watchdog, workspace.files, preload)
        run_ours(
            self._child,
            do="open",
            folder=str(folder or self._child.folder),
            cells=[*map(pack, template.notebook.preamble), *map(pack, template.stubs.values())],
            exercises=template.exercises,
            judges=template.judges,
            in_shell=in_shell,
        )

    def _replace(self, names: tuple[str, ...]) -> None:
        if names == self._ours.names or self._child is None:
            return
        self._ours.names, self._child.relay_to = names, self._ours.relay if names else None
        self._ask(self.workspace.limits.step_seconds, {"do": "replace", "names": names})

    def _ask(self, seconds: float, request: dict[str, Any]) -> Reply:
        return self.read(self.exchange(seconds, request))


def slow_imports(sources: list[str]) -> list[str]:
    """Return what the warm server should import. A student's own words never reach it."""
    return sorted({_SLOW_IMPORTS[name] for name in _MENTIONED.findall(" ".join(sources))})
