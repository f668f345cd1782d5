"""Calls into the C library that Python has no wrapper for."""

import ctypes
import os
from typing import Any

_libc = ctypes.CDLL(None, use_errno=True)


def call(function: str, *args: Any) -> int:
    """Call a C function, and raise OSError if it fails."""
    # Variadic functions read whole registers, so integers go as longs.
    widened = [ctypes.c_long(arg) if isinstance(arg, int) else arg for arg in args]
    result: int = getattr(_libc, function)(*widened)
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


def prctl(option: int, *args: Any) -> None:
    call("prctl", option, *(*args, 0, 0, 0, 0)[:4])
