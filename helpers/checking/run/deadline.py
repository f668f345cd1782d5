"""Stops a learner's code when its time is up."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

from helpers.checking.run.reads import jumps_to_itself


class Timeout(BaseException):
    """Raised inside an answer that runs too long. An `except Exception` cannot swallow it."""


@contextmanager
def deadline(seconds: float, namespace: dict[str, Any]) -> Iterator[None]:
    """Stop the learner's code by tracing it: a browser has neither signals nor threads."""
    end = time.perf_counter() + seconds

    def watch(frame: FrameType, event: str, argument: Any) -> Any:
        if frame.f_globals is not namespace:
            return None
        if event == "call" and jumps_to_itself(frame.f_code):
            frame.f_trace_opcodes = True
        if time.perf_counter() > end:
            raise Timeout(f"It was still running after {seconds:g} seconds.")
        return watch

    if sys.gettrace():  # Someone is stepping through the answer in a debugger.
        yield
        return
    sys.settrace(watch)
    try:
        yield
    finally:
        sys.settrace(None)
