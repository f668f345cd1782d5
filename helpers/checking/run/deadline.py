"""Stops a learner's code when its time is up, by tracing it: a browser has no signals or threads.

Python drops a trace function that raises, so code that catches the `Timeout` would run free.
Python drops the frame's `_Tracer` in the same step, and that object's end starts the tracing again.
"""

import dis
import math
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from numbers import Real
from threading import get_ident
from types import CodeType, FrameType
from typing import Any

from helpers.checking.run.reads import jumps_to_itself

# For this long past the limit, code is stopped only between the rounds of a loop, so that its
# `finally` blocks and context managers can put things back.
GRACE_SECONDS = 0.5

# Pyodide's own modules lie in its standard library, and a sleep there runs their event loop.
_NOT_THE_LEARNERS = {*sys.stdlib_module_names, "pyodide", "_pyodide", "helpers"}
# Raising at one of these would skip an `__exit__`, or leave `sys.exception()` set for good.
_DELICATE = {dis.opmap[name] for name in ("PUSH_EXC_INFO", "POP_EXCEPT")}


class Timeout(BaseException):
    """Raised inside an answer that runs too long. An `except Exception` cannot swallow it."""


@contextmanager
def deadline(seconds: float, namespace: dict[str, Any]) -> Iterator[None]:
    """Raise `Timeout` if the learner's code runs or sleeps past `seconds`, whatever it catches.

    That is the code of `namespace` and of the learner's own modules. A library's call runs to its
    end. Within another deadline, this one holds until it is left.
    """
    outer = sys.gettrace()
    if outer and not isinstance(getattr(outer, "__self__", None), _Watch):
        yield  # Someone is stepping through the answer in a debugger.
        return
    watch = _Watch(seconds, namespace)
    try:
        watch.start()
        yield
    except (Exception, SystemExit):
        if not watch.timeout:
            raise
    finally:
        watch.thread = None  # First, or a tracer that ends would start the tracing again.
        sys.settrace(outer)
        watch.restore_sleep()
    if watch.timeout:
        raise watch.timeout


class _Watch:
    """One deadline while it is in force."""

    def __init__(self, seconds: float, namespace: dict[str, Any]) -> None:
        self.thread: int | None = get_ident()
        self.timeout: Timeout | None = None
        self._seconds, self._namespace = seconds, namespace
        self._end, self._grace_end = time.perf_counter() + seconds, math.inf
        self._own: dict[int, dict[str, Any]] = {}  # The namespaces that have run, by id.
        self._foreign: dict[int, dict[str, Any]] = {}
        self._calls = 0
        self._rounds: defaultdict[CodeType, _Rounds] = defaultdict(_Rounds)
        self._real_sleep, self._short_sleep = time.sleep, self._sleep

    def start(self) -> None:
        time.sleep = self._short_sleep
        sys.settrace(self._on_call)

    def resume(self, frame: FrameType) -> None:
        if self.thread == get_ident():
            sys.settrace(self._on_call)
            if id(frame.f_globals) in self._own:
                frame.f_trace = self._on_step

    def _on_call(self, frame: FrameType, event: str, argument: Any) -> Callable[..., None] | None:
        key = id(frame.f_globals)
        if key in self._foreign or (key not in self._own and not self._adopt(frame)):
            return None
        if sys.version_info < (3, 12) and jumps_to_itself(frame.f_code):
            frame.f_trace_opcodes = True
        # Endless recursion makes this function raise too. One tracer in that stack is enough to
        # resume, and one for every call would double the cost of a call.
        self._calls += 1
        return self._on_step if self._calls % 23 else _Tracer(_Watch._on_step, self)

    def _adopt(self, frame: FrameType) -> bool:
        """Note a namespace that runs for the first time, and return whether it is the learner's."""
        names = frame.f_globals
        if names is self._namespace or _is_own(names.get("__name__"), names.get("__file__")):
            self._own[id(names)] = names
            _replace(names, self._real_sleep, self._short_sleep)
            return True
        self._foreign[id(names)] = names
        return False

    def _on_step(self, frame: FrameType, event: str, argument: Any) -> None:
        if time.perf_counter() > self._end and self.thread:
            self._note_lateness()
            if self._can_stop(frame, event):
                frame.f_trace = _Tracer(_Watch._on_step, self)
                raise self._new_timeout()

    def _can_stop(self, frame: FrameType, event: str) -> bool:
        opcode = frame.f_code.co_code[frame.f_lasti]
        is_jump = event == "opcode" and opcode == dis.opmap["JUMP_BACKWARD"]
        if not (is_jump or event == "line") or opcode in _DELICATE:
            return False
        if time.perf_counter() > self._grace_end:
            return True
        return self._rounds[frame.f_code].begins_another(frame.f_lasti) and not sys.exception()

    def _note_lateness(self) -> None:
        if not self.timeout:
            self._grace_end = time.perf_counter() + GRACE_SECONDS
            self._new_timeout()

    def _new_timeout(self) -> Timeout:
        self.timeout = Timeout(f"It was still running after {self._seconds:g} seconds.")
        return self.timeout

    def _sleep(self, seconds: Any) -> None:
        """Stand in for `time.sleep`, during which no line runs."""
        left = max(0.0, self._end - time.perf_counter())
        if self.thread != get_ident() or not isinstance(seconds, Real) or seconds <= left:
            return self._real_sleep(seconds)
        self._real_sleep(left)
        self._note_lateness()
        raise self._new_timeout()

    def restore_sleep(self) -> None:
        time.sleep = self._real_sleep
        for names in self._own.values():
            _replace(names, self._short_sleep, self._real_sleep)


class _Rounds:
    """Finds where a loop begins from the places that its code passes."""

    def __init__(self) -> None:
        self._last = -1
        self._landings: set[int] = set()

    def begins_another(self, place: int) -> bool:
        went_back, self._last = place <= self._last, place
        if not went_back:
            return False
        # Leaving an `except` goes back too, but only the loop's start is never gone behind.
        again = place in self._landings
        self._landings = {place, *(other for other in self._landings if other < place)}
        return again


class _Tracer(partial[None]):
    """A frame's trace function that resumes the tracing. No traceback keeps a `partial` alive."""

    def __del__(self) -> None:
        if sys.gettrace() is None and self.args[0].thread:
            self.args[0].resume(sys._getframe(1))


@lru_cache(maxsize=1024)
def _is_own(module: str | None, file: str | None) -> bool:
    is_installed = "site-packages" in str(file) or "dist-packages" in str(file)
    return not is_installed and str(module).partition(".")[0] not in _NOT_THE_LEARNERS


def _replace(names: dict[str, Any], old: Any, new: Any) -> None:
    names.update({name: new for name, value in names.items() if value is old})
