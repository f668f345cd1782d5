"""The grader's hold on one child: send a request, and get a reply or the reason there is none."""

import contextlib
import json
import signal
from collections.abc import Iterator
from typing import Any

from autograder.grading.execution.child.wire import RELAY, REPLY, REQUEST, Garbled
from autograder.grading.execution.launchers import GraderFault, Launcher
from autograder.grading.execution.watchdog import OUT_OF_TIME, Watchdog, Watched
from helpers.checking.model import Crash

START_SECONDS = 60.0


class Stopped(Exception):
    """The child is gone, and `crash` says why."""

    def __init__(self, crash: Crash) -> None:
        super().__init__(crash.message)
        self.crash = crash


class Child:
    """`files` are put in its folder. Its calls to stand-ins go to `peer`."""

    def __init__(
        self, launcher: Launcher, watchdog: Watchdog, files: dict[str, bytes], preload: list[str]
    ) -> None:
        process = launcher.start(watchdog.limits, files, preload)
        self.folder = process.folder
        self.peer: Child | None = None
        self._watchdog = watchdog
        self._watched = Watched(process, files)
        self._exit_code: int | None = None
        watchdog.add(self._watched)

    def ask(self, seconds: float, **request: Any) -> bytes:
        """Return the body of the reply. Raise `Stopped`, with the child closed, if none comes."""
        try:
            with self._watchdog.allowing(seconds):
                return self._exchange(json.dumps(request).encode())
        except Garbled as error:
            raise self.stop(str(error)) from error
        except (EOFError, OSError) as error:
            cause = self._watched.killed_for or (self.peer._watched.killed_for if self.peer else "")
            if cause == OUT_OF_TIME:
                self.close()
                raise out_of_time(seconds) from error
            raise self.stop(cause) from error

    def stop(self, cause: str) -> Stopped:
        code = self.close()
        if not cause:
            died = code < 0 and -code in tuple(signal.Signals)
            how = signal.Signals(-code).name if died else f"exit code {code}"
            cause = f"the process that ran it ended with {how}"
        return Stopped(Crash("a fatal error", cause))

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

    def _exchange(self, body: bytes) -> bytes:
        active, kind = self, REQUEST
        while True:
            self._watchdog.awaited = active._watched
            wire = active._watched.process.wire
            wire.send(kind, body)
            kind, body = wire.receive(self._watchdog.limits.reply_bytes)
            if kind == REPLY and active is self:
                return body
            if kind != RELAY or self.peer is None:
                raise Garbled("it wrote to the grader's own connection")
            active = self.peer if active is self else self


@contextlib.contextmanager
def trusted() -> Iterator[None]:
    """Run the lesson's own code: if that ends the child, no student is to blame."""
    try:
        yield
    except Stopped as stopped:
        raise GraderFault(f"the lesson's own code did not load: {stopped}") from stopped


def out_of_time(seconds: float) -> Stopped:
    return Stopped(Crash("Timeout", f"It was still running after {seconds:.3g} seconds."))
