"""Finds an exercise's checks: beside the notebook if they are there, or else as installed."""

import contextlib
import os
from functools import cache, lru_cache
from pathlib import Path

from helpers.checking import checks_file
from helpers.checking.checks_file import LessonEntry
from helpers.checking.model import Checks
from helpers.environment import IN_BROWSER

INSTALLED = Path(__file__).parents[1] / "lessons"
# A course writes this folder beside its notebooks, since its lessons may differ from ours.
BESIDE = ".checks"
_NOTEBOOK_FOLDER = Path.cwd()


def files(folder: Path = _NOTEBOOK_FOLDER) -> dict[LessonEntry, Path]:
    """Return the file of each lesson that a notebook in `folder` can check, its own ones first."""
    own = {}
    if not IN_BROWSER:  # There each look at a file is a slow message to the page.
        with contextlib.suppress(OSError), os.scandir(f"{folder}/{BESIDE}") as found:
            paths = [Path(entry) for entry in found if entry.name.endswith(".json")]
            own = {_entry(path): path for path in sorted(paths)}
    names = {entry.name for entry in own}
    return own | {entry: path for entry, path in installed().items() if entry.name not in names}


def folders() -> list[Path]:
    """Return where a hand-out puts its files, in the order in which they count."""
    return [_NOTEBOOK_FOLDER / BESIDE, INSTALLED]


@cache
def installed() -> dict[LessonEntry, Path]:
    return {_entry(path): path for path in sorted(INSTALLED.glob("*.json"))}


def lessons() -> list[LessonEntry]:
    return sorted(files(), key=lambda lesson: lesson.name)


def exercises() -> list[str]:
    """Return the names of all the exercises in order."""
    return [name for lesson in lessons() for name in lesson.exercises]


def lesson_of(name: str) -> LessonEntry | None:
    """Return the lesson that has an exercise of this name, if any has."""
    return next((lesson for lesson in files() if name in lesson.exercises), None)


def checks(name: str) -> Checks:
    for lesson, path in files().items():
        if name in lesson.exercises:
            return read_checks(lesson, path, name)
    raise KeyError(f"No exercise is called {name!r}.")


@lru_cache(maxsize=256)
def read_checks(lesson: LessonEntry, path: Path, name: str) -> Checks:
    """`lesson` keys the cache: a rebuilt file has another entry."""
    return checks_file.read_checks(path.read_text(encoding="utf-8"), name)


def _entry(path: Path) -> LessonEntry:
    with path.open(encoding="utf-8") as file:
        return checks_file.read_entry(file.readline(), path)
