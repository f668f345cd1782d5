"""Notices when code opens a file that is not there, though it may go on without a word."""

import os
import sys
import traceback
from pathlib import Path
from typing import Any


class Misses:
    """Python cannot take an audit hook back, so only a child that needs one makes this."""

    def __init__(self) -> None:
        self._first: FileNotFoundError | None = None
        sys.addaudithook(self._hear)

    def take(self) -> FileNotFoundError | None:
        """Return the first miss since the last call."""
        first, self._first = self._first, None
        return first

    def _hear(self, event: str, details: tuple[Any, ...]) -> None:
        if event != "open" or self._first:
            return
        path, _, flags = details
        is_read = isinstance(path, str | Path) and not flags & os.O_CREAT
        if is_read and not os.access(path, os.F_OK) and not _is_for_an_import(Path(path)):
            self._first = FileNotFoundError(str(path))


def _is_for_an_import(path: Path) -> bool:
    """A library that is loading looks for caches and settings, and does without them."""
    modules = (frame.f_globals.get("__name__") for frame, _ in traceback.walk_stack(None))
    return path.suffix == ".pyc" or (path.is_absolute() and "importlib._bootstrap" in modules)
