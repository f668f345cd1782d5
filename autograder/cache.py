"""Folders that are slow to make, and so are kept in the user's cache."""

import shutil
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock


def filled_once(folder: Path, fill: Callable[[Path], None]) -> Path:
    """Return the folder, which `fill` makes the first time. Other processes wait for it."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_suffix(".lock")):
        if not folder.exists():
            # Renamed only when whole, so a killed build leaves nothing that looks finished.
            partial = folder.with_suffix(".partial")
            shutil.rmtree(partial, ignore_errors=True)
            partial.mkdir()
            try:
                fill(partial)
                partial.rename(folder)
            finally:
                shutil.rmtree(partial, ignore_errors=True)
    return folder
