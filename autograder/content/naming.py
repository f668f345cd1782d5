"""Works out which lesson a user means."""

from collections.abc import Sequence
from pathlib import Path

from autograder.errors import UserError


def find_among(names: Sequence[str], text: str) -> str:
    """Return the name that is meant by "4", "04", "04_cost", "04_cost.ipynb" or "PS1"."""
    typed = Path(text.strip()).name
    if typed in names:
        return typed
    wanted = typed.lower().removesuffix(".ipynb")
    matches = [name for name in names if name.lower() == wanted]
    if not matches and wanted.isdecimal():
        matches = [name for name in names if name.partition("_")[0] == wanted.zfill(2)]
    if len(matches) > 1:
        raise UserError(f"{text!r} could be {' or '.join(matches)}. Give the whole name.")
    if not matches:
        raise UserError(f"There is no lesson {text!r}. The lessons are: {', '.join(names)}.")
    return matches[0]
