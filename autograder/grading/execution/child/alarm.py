"""Interrupts a cell that takes too long, as the stop button would.

It only saves time. If the code ignores it, or there is no timer, the watchdog ends the child.
"""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager


class Alarm:
    """It counts CPU time. `rang` says whether it has gone off since it was last set."""

    def __init__(self) -> None:
        self.rang = False
        if sys.platform != "win32":
            signal.signal(signal.SIGPROF, self._ring)

    @contextmanager
    def after(self, seconds: float) -> Iterator[None]:
        """With 0 seconds, it never goes off."""
        self.rang = False
        self._set(seconds)
        try:
            yield
        finally:
            self._set(0)

    @contextmanager
    def paused(self) -> Iterator[None]:
        left = self._set(0)
        try:
            yield
        finally:
            self._set(left)

    def _set(self, seconds: float) -> float:
        """Return the time that was left."""
        if sys.platform == "win32":
            return 0
        return signal.setitimer(signal.ITIMER_PROF, seconds)[0]

    def _ring(self, *_: object) -> None:
        self.rang = True
        raise KeyboardInterrupt
