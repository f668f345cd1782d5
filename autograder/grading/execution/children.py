"""The grader's hold on one child: send a request, and get a reply or the reason there is none."""

import contextlib
import json
import signal
from collections.abc import Callable
from typing import Any

from autograder.grading.execution.child.wire import RELAY, REPLY, REQUEST, Garbled
from autograder.grading.execution.launchers import GraderFault, Launcher
from autograder.grading.execution.replies import read_reply
from autograder.grading.execution.watchdog import OUT_OF_TIME, Watchdog, Watched
from helpers.checking.model import Crash

_START_SECONDS = 60.0
FATAL = "a fatal error"
_OUT_OF_TURN = "it wrote to the grader's own connection"


class Stopped(Exception):
    """The child is gone, and `crash` says why."""

    def __init__(self, crash: Crash) -> None:
        super().__init__(crash.message)
        self.crash = crash


class Child:
    """`files` are put in its folder. Its calls to stand-ins go to `relay_to`."""

    def __init__(
        self, launcher: Launcher, watchdog: Watchdog, files: dict[str, bytes], preload: list[str]
    ) -> None:
        process = launcher.start(watchdog.limits, files, preload)
        self.folder = process.folder
        self.relay_to: Callable[[bytes], bytes] | None = None
        self._watchdog = watchdog
        self._watched = Watched(process, files)
        self._exit_code: int | None = None
        watchdog.add(self._watched)

    def ask(self, seconds: float, **request: Any) -> bytes:
        """Return the body of the reply. Raise `Stopped`, with the child closed, if none comes."""
        with self._watchdog.allowing(seconds):
            kind, body = self._exchange(REQUEST, json.dumps(request).encode())
            while kind == RELAY and self.relay_to:
                kind, body = self._exchange(RELAY, self.relay_to(body))
        if kind != REPLY:
            raise self.stop(_OUT_OF_TURN)
        return body

    def relay(self, frame: bytes) -> bytes:
        """Answer another child's frame, within the time that the other child has."""
        kind, body = self._exchange(RELAY, frame)
        if kind != RELAY:
            raise self.stop(_OUT_OF_TURN)
        return body

    def stop(self, cause: str) -> Stopped:
        code = self.close()
        if not cause:
            died = code < 0 and -code in tuple(signal.Signals)
            how = signal.Signals(-code).name if died else f"exit code {code}"
            cause = f"the process that ran it ended with {how}"
        return Stopped(Crash(FATAL, cause))

    def close(self) -> int:
        if self._exit_code is None:
            self._watchdog.remove(self._watched)
            process, self._exit_code = self._watched.process, 0
            try:
                self._exit_code = process.reap()
            finally:
                for stream in (process.wire.incoming, process.wire.outgoing):
                    with contextlib.suppress(OSError):
                        stream.close()
        return self._exit_code

    def _exchange(self, kind: bytes, body: bytes) -> tuple[bytes, bytes]:
        self._watchdog.awaited, wire = self._watched, self._watched.process.wire
        try:
            wire.send(kind, body)
            return wire.receive(self._watchdog.limits.reply_bytes)
        except Garbled as error:
            raise self.stop(str(error)) from error
        except (EOFError, OSError) as error:
            if self._watched.killed_for != OUT_OF_TIME:
                raise self.stop(self._watched.killed_for) from error
            self.close()
            raise out_of_time(self._watchdog.allowed) from error


def run_ours(child: Child, **request: Any) -> None:
    """Run the lesson's own code: if that fails, no student is to blame."""
    try:
        crash = read_reply(child.ask(_START_SECONDS, **request)).crash
    except Stopped as stopped:
        raise GraderFault(f"the lesson's own code did not load: {stopped}") from stopped
    if crash:
        cause = f"{crash.kind}: {crash.message}"
        raise GraderFault(f"the lesson's own code did not load: `{crash.line}` raised {cause}")


def out_of_time(seconds: float) -> Stopped:
    return Stopped(Crash("Timeout", f"It was still running after {seconds:.3g} seconds."))
