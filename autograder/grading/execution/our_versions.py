"""Answers a student's calls to our versions of earlier exercises, from a child of their own."""

import math

from autograder.grading.execution.child.precompiled import pack
from autograder.grading.execution.children import Child, run_ours
from autograder.grading.execution.launchers import launcher
from autograder.grading.execution.remembered import LONGEST, recall, remember
from autograder.grading.execution.workspace import Workspace
from helpers.checking.judge.compare import judged_by_value


class OurVersions:
    """Only those in `names` can be called. They never include the exercise under test."""

    def __init__(self, workspace: Workspace) -> None:
        self.names: tuple[str, ...] = ()
        self._workspace = workspace
        self._child: Child | None = None
        self._offered: tuple[str, ...] = ()

    def relay(self, frame: bytes) -> bytes:
        """Return the frame that answers this one.

        Most students make the very same calls, so that often no child has to be started.
        """
        template = self._workspace.template
        key = (template, self.names, frame)
        if len(frame) <= LONGEST and (known := recall(key)):
            return bytes(known)
        answer = self._ready_child().relay(frame)
        if len(frame) + len(answer) <= LONGEST and self._would_repeat(frame, answer):
            remember(key, answer)
        return answer

    def close(self) -> None:
        child, self._child, self._offered = self._child, None, ()
        if child:
            child.close()

    def _would_repeat(self, frame: bytes, answer: bytes) -> bool:
        """Say whether this is a plain call, with one right result, and with no function passed."""
        checks = self._workspace.template.checks
        is_call = frame.startswith(b'{"call"') and answer.startswith(b'{"value"')
        has_one_result = all(judged_by_value(c) for name in self.names for c in checks[name].cases)
        return is_call and has_one_result and b'"function"' not in frame

    def _ready_child(self) -> Child:
        workspace, template = self._workspace, self._workspace.template
        with workspace.watchdog.allowing(math.inf):  # This time is not the student's.
            if self._child is None:
                starter = launcher(workspace.limits, "stand-ins")
                self._child = Child(starter, workspace.watchdog, workspace.data, [])
                run_ours(self._child, do="enter", folder=str(self._child.folder))
            if self._offered != self.names:
                code = [*template.notebook.preamble, *template.solutions(last=self.names[-1])]
                run_ours(self._child, do="offer", cells=list(map(pack, code)), names=self.names)
                self._offered = self.names
        return self._child
