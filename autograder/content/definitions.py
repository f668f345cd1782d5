"""Loads a lesson's exercises folder: every `Exercise` in its files, and its right answers."""

import importlib
import itertools
import sys
import traceback
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType

from autograder.content.exercise import Exercise
from autograder.errors import UserError
from helpers.checking.checks_file import JUDGES

_packages = itertools.count()


@dataclass(frozen=True)
class Definitions:
    """`judges` is the source of judges.py. `right_answers` are other answers that must pass."""

    exercises: dict[str, Exercise] = field(default_factory=dict)
    judges: str = ""
    right_answers: dict[str, list[str]] = field(default_factory=dict)


def load_definitions(folder: Path) -> Definitions:
    """Import the folder as a package of its own, so that its files can import one another."""
    package = ModuleType(f"nncourse_exercises_{next(_packages)}")
    package.__path__ = [str(folder)]
    sys.modules[package.__name__] = package
    exercises: dict[str, Exercise] = {}
    right_answers: dict[str, list[str]] = {}
    for path in sorted(folder.glob("[!.]*.py")):
        try:
            module = importlib.import_module(f"{package.__name__}.{path.stem}")
        except Exception as error:
            raise UserError(f"{path.name} does not load: {located(error, folder)}") from error
        right_answers |= getattr(module, "RIGHT_ANSWERS", {})
        for found in vars(module).values():
            if isinstance(found, Exercise) and exercises.setdefault(found.name, found) is not found:
                raise UserError(f"{path.name} defines the exercise {found.name} a second time.")
    judges = folder / f"{JUDGES}.py"
    source = judges.read_text(encoding="utf-8-sig") if judges.is_file() else ""
    return Definitions(exercises, source, right_answers)


def located(error: BaseException, folder: Path | None = None) -> str:
    """Return an error with the last line that it passed in a file of `folder`, or in a cell."""
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if Path(frame.filename).parent == folder or frame.filename.startswith("<cell")
    ]
    place = ""
    if frames:
        name = Path(frames[-1].filename).name
        source = "its cell" if name.startswith("<") else name
        place = f", at line {frames[-1].lineno} of {source}: {frames[-1].line}"
    return f"{type(error).__name__}: {error}{place}"
