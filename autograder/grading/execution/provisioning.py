"""Gives a Python the packages that it lacks, in a virtual environment in the user's cache."""

import hashlib
import json
import sys
from pathlib import Path

from platformdirs import user_cache_path

from autograder.cache import filled_once
from autograder.content.wheel import REQUIRES
from autograder.errors import UserError
from autograder.grading.execution import interpreters
from autograder.grading.execution.interpreters import Interpreter, output_of

# What the child and `helpers` import.
NEEDS = [*REQUIRES, "ipython>=8", "psutil"]


def provide(python: str, packages: tuple[str, ...]) -> Interpreter:
    """Return an interpreter with these packages. None that the user has is ever changed."""
    found = interpreters.find(python) if python else interpreters.own()
    if found.is_own and not found.lacks(list(packages)):
        return interpreters.own()
    wanted = sorted({*packages, *NEEDS})
    if found.lacks(wanted):
        found = _extended(found, wanted)
    output_of(found.executable, "-I", "-c", "import numpy, IPython")
    return found


def _extended(base: Interpreter, wanted: list[str]) -> Interpreter:
    # A named environment is named for what it has, so that stays in sight. What was compiled for
    # NumPy 1 would not work, though, and the grader's own packages are not the course's.
    keeps = not base.is_own and not base.installed.get("numpy", "").startswith("1.")
    below, kept = (base.folders, base.installed) if keeps else ([], {})
    recipe = [str(Path(base.executable).resolve()), base.version, wanted, below, kept]
    key = hashlib.sha256(json.dumps(recipe, sort_keys=True).encode()).hexdigest()[:16]
    folder = user_cache_path("nncourse") / "environments" / key

    def fill(draft: Path) -> None:
        extra = ", ".join(text for text in wanted if text not in NEEDS) or "what the lessons need"
        note = f"Installing {extra} for Python {base.version} in {folder}. This is done once."
        print(note, file=sys.stderr, flush=True)
        # Debian's Python cannot put pip in a new environment, so ours does the installing.
        output_of(base.executable, "-I", "-m", "venv", "--without-pip", str(draft))
        empty = interpreters.find(str(draft))
        Path(empty.folders[-1], "named.pth").write_text("".join(f"{each}\n" for each in below))
        pip = [sys.executable, "-P", "-m", "pip", "--python", empty.executable, "install"]
        options = ["--quiet", "--no-input", "--disable-pip-version-check", "--prefer-binary"]
        output_of(*pip, *options, "--", *wanted, seconds=None)

    try:
        filled_once(folder, fill)
    except OSError as error:
        raise UserError(f"Cannot make an environment in {folder.parent}: {error}") from error
    try:
        made = interpreters.find(str(folder))
        if made.lacks(NEEDS):
            raise UserError(f"It lacks {', '.join(made.lacks(NEEDS))}.")
    except UserError as error:
        raise UserError(f"{folder} is damaged: delete it, and try again. {error}") from error
    return made
