"""Keeps the time of a submission's children, and kills one that passes a limit."""

import contextlib
import math
import sys
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath

import psutil

from autograder.grading.execution.folders import measure
from autograder.grading.execution.launchers import Process
from autograder.grading.limits import MB, Limits

TICK = 0.05
OUT_OF_TIME = "out of time"


@dataclass(eq=False)
class Watched:
    """`killed_for` is set before the watchdog kills the process."""

    process: Process
    given_files: dict[str, bytes]
    cpu_seconds: float = 0.0
    killed_for: str = ""


class Watchdog:
    """`spent` grows with the children's CPU time, and with time that they spend asleep.

    Time spent waiting for a core counts only by 1 / `clock_factor`, so a loaded machine gives the
    same grades. It is counted in ticks, so a suspended machine does too.
    """

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.spent = 0.0
        self.allowed = math.inf
        self.awaited: Watched | None = None
        self._deadline = math.inf
        self._children: list[Watched] = []
        self._lock = threading.Lock()
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)
        self._thread.start()

    def add(self, child: Watched) -> None:
        with self._lock:
            self._children.append(child)
            self.spent += TICK  # A child may be gone again before a tick can measure it.

    def remove(self, child: Watched) -> None:
        """After this returns, the child's pid is not used again."""
        with self._lock:
            self._children.remove(child)

    @contextlib.contextmanager
    def allowing(self, seconds: float) -> Iterator[None]:
        """Inside another allowance, this one stops the outer clock."""
        outer, left = self.allowed, self._deadline - self.spent
        self.allowed, self._deadline, self.awaited = seconds, self.spent + seconds, None
        try:
            yield
        finally:
            self.allowed, self._deadline, self.awaited = outer, self.spent + left, None

    def close(self) -> None:
        self._closed.set()
        self._thread.join()

    def _watch(self) -> None:
        while not self._closed.wait(TICK):
            with self._lock:
                self._tick()

    def _tick(self) -> None:
        used, causes = 0.0, {}
        for child in self._children:
            with contextlib.suppress(psutil.Error):  # It has just ended.
                used += self._measure(child)
                causes[child] = self._excess(child)
        self.spent += max(used, TICK / self.limits.clock_factor if self.awaited else 0)
        for child in self._children:
            if cause := OUT_OF_TIME if self.spent > self._deadline else causes.get(child):
                child.killed_for = child.killed_for or cause
                child.process.kill()

    def _measure(self, child: Watched) -> float:
        family = self._family(child)
        cpu = sum(sum(member.cpu_times()[:2]) for member in family)
        used, child.cpu_seconds = max(0.0, cpu - child.cpu_seconds), cpu
        asleep = child is self.awaited and _is_asleep(family[-1], used)
        return max(used, TICK) if asleep else used

    def _excess(self, child: Watched) -> str:
        limits = self.limits
        if sum(member.memory_info().rss for member in self._family(child)) > limits.memory_bytes:
            return f"it used more than the limit of {limits.memory_bytes // MB:,} MB of memory"
        return self._excess_of_files(child)

    def _excess_of_files(self, child: Watched) -> str:
        limits, given = self.limits, child.given_files
        folders = {parent for name in given for parent in PurePosixPath(name).parents[:-1]}
        most = limits.file_count + len(given) + len(folders)
        count, size = measure(child.process.folder, most)
        if count > most or size > limits.file_bytes + sum(map(len, given.values())):
            return f"it wrote more than {limits.file_count} files or {limits.file_bytes // MB} MB"
        return ""

    def _family(self, child: Watched) -> list[psutil.Process]:
        """Unconfined code can start processes, and on Windows a venv's Python itself is two."""
        process = psutil.Process(child.process.pid)
        return [process] if self.limits.sandbox else [process, *process.children(recursive=True)]


def _is_asleep(process: psutil.Process, cpu_used: float) -> bool:
    if sys.platform != "win32":
        return bool(process.status() == psutil.STATUS_SLEEPING)
    # Windows calls a sleeping process running. It is asleep if it had no CPU while a core was free.
    return not cpu_used and min(psutil.cpu_percent(percpu=True)) < 90
