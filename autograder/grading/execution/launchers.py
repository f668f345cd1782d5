"""The two ways to start a child: forked and confined on Linux, or plainly spawned anywhere."""

import contextlib
import json
import os
import signal
import socket
import subprocess
import sys
import threading
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO, cast

import psutil

from autograder.errors import UserError
from autograder.grading.execution.child.wire import Wire
from autograder.grading.execution.environments import environment
from autograder.grading.execution.folders import furnish, new_folder, remove
from autograder.grading.limits import THREAD_VARIABLES, Limits

_KEPT_VARIABLES = ("PATH", "SYSTEMROOT", "LD_LIBRARY_PATH")
_HOMES = ("HOME", "USERPROFILE", "TMPDIR", "TEMP", "MPLCONFIGDIR")
# Training frees and takes the same large arrays at every step, and fresh pages are slow to get.
_KEEP_MEMORY = {"MALLOC_MMAP_THRESHOLD_": "32000000", "MALLOC_TRIM_THRESHOLD_": "64000000"}
_local = threading.local()


class GraderFault(Exception):
    """Something failed that is not the student's doing, so no marks may be drawn from it."""


@dataclass(frozen=True)
class Process:
    """A running child. `kill` is safe from any thread; `reap` ends it and returns its exit code."""

    pid: int
    folder: Path
    wire: Wire
    kill: Callable[[], None]
    reap: Callable[[], int]


class Launcher:
    """Starts children one at a time, each in a private folder that holds nothing but `files`."""

    def __init__(self, limits: Limits) -> None:
        self._environment = environment(limits)

    def start(self, limits: Limits, files: dict[str, bytes], preload: list[str]) -> Process:
        folder = new_folder()
        furnish(folder, files)
        process = self._python("serve", folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE)

        def kill() -> None:
            with contextlib.suppress(psutil.Error):
                for descendant in psutil.Process(process.pid).children(recursive=True):
                    descendant.kill()
            with contextlib.suppress(OSError):
                if sys.platform == "win32":
                    process.kill()
                else:
                    os.killpg(process.pid, signal.SIGKILL)

        def reap() -> int:
            kill()
            code = process.wait()
            remove(folder)
            return code

        wire = Wire(cast(BinaryIO, process.stdout), cast(BinaryIO, process.stdin))
        return Process(process.pid, folder, wire, kill, reap)

    def close(self) -> None:
        """Free whatever is kept between children."""

    def _python(self, module: str, folder: Path, **streams: Any) -> subprocess.Popen[bytes]:
        """Start `main` of a module of the child, with next to nothing of our environment."""
        variables = {name: os.environ[name] for name in _KEPT_VARIABLES if name in os.environ}
        variables |= dict.fromkeys(THREAD_VARIABLES, "1") | dict.fromkeys(_HOMES, str(folder))
        variables |= {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "MPLBACKEND": "agg"} | _KEEP_MEMORY
        variables |= {"NBGRADER_EXECUTION": "autograde", "GRADER_PID": str(os.getpid())}
        code = f"from autograder.grading.execution.child.{module} import main; main()"
        command = self._environment.command(code)
        return subprocess.Popen(
            command, cwd=folder, env=variables, start_new_session=True, **streams
        )


class ConfinedLauncher(Launcher):
    def __init__(self, limits: Limits) -> None:
        if sys.platform != "linux":
            raise cannot_confine("that takes Linux")
        super().__init__(limits)
        self._folder = new_folder()  # The server removes it, even if we are killed.
        self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            self._server = self._python(
                "warm_server", self._folder, stdin=theirs, stdout=subprocess.DEVNULL
            )
        if (answer := self._control.recv(4096)) != b"ready":
            self.close()
            raise cannot_confine(answer.decode() or "the process that does so did not start")

    def start(self, limits: Limits, files: dict[str, bytes], preload: list[str]) -> Process:
        furnish(self._folder, files)
        order = {"memory_bytes": limits.memory_bytes, "file_bytes": limits.file_bytes}
        (their_input, our_output), (our_input, their_output) = os.pipe(), os.pipe()
        wire = Wire(os.fdopen(our_input, "rb"), os.fdopen(our_output, "wb"))
        try:
            pid = self._ask(json.dumps(order | {"preload": preload}), their_input, their_output)
        finally:
            os.close(their_input)
            os.close(their_output)

        def kill() -> None:
            with contextlib.suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)

        return Process(pid, self._folder, wire, kill, reap=lambda: self._ask("."))

    def close(self) -> None:
        self._control.close()
        self._server.wait()

    def _ask(self, message: str, *descriptors: int) -> int:
        try:
            socket.send_fds(self._control, [message.encode()], descriptors)
            return int(self._control.recv(64))
        except (OSError, ValueError) as error:
            raise GraderFault("the process that starts confined children has died") from error


def launcher(limits: Limits, purpose: str = "student") -> Launcher:
    """Return this thread's launcher for a purpose. Starting one takes time, so they are kept."""
    # A forked worker must not share the launchers of its parent.
    kept: dict[object, Launcher] = vars(_local).setdefault(str(os.getpid()), {})
    key = (limits.sandbox, limits.python, limits.packages, purpose)
    if key not in kept:
        kept[key] = ConfinedLauncher(limits) if limits.sandbox else Launcher(limits)
    return kept[key]


def close_launchers() -> None:
    for kept in vars(_local).pop(str(os.getpid()), {}).values():
        kept.close()


def cannot_confine(reason: str) -> UserError:
    return UserError(
        f"Students' code cannot be confined on this system: {reason}. Grade in a Linux container "
        "or under WSL2. Or pass --no-sandbox (sandbox = false in course.toml), which keeps the "
        "limits on time and output but lets students' code read and change all that you can."
    )
