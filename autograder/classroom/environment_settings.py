"""Reads `python` and `packages` from a course's settings."""

import os
from pathlib import Path

from autograder.errors import UserError
from autograder.grading.limits import PYTHON_VERSION

MOST_PACKAGES = 200
MOST_CHARACTERS = 1_000


def read_python(value: object, root: Path) -> str:
    """Return a version or a command as it is, and a path in full."""
    if not _is_one_line(value):
        raise UserError(
            'python is a version, a command or a path, in quotes, as in python = "3.12". '
            f"It is not {value!r:.80}."
        )
    text = str(value).strip()
    if not text or PYTHON_VERSION.fullmatch(text):
        return text
    # Links are not followed: a virtual environment's python is a link out of it.
    path = root / os.path.expanduser(text)  # noqa: PTH111
    return str(path) if Path(text).name != text or os.path.exists(path) else text  # noqa: PTH110


def read_packages(value: object) -> tuple[str, ...]:
    if not isinstance(value, list) or not all(map(_is_one_line, value)):
        raise UserError(
            'packages is a list of names in quotes, as in packages = ["pandas", "numpy==2.1.3"]. '
            f"It is not {value!r:.80}."
        )
    if len(value) > MOST_PACKAGES:
        raise UserError(f"packages may name up to {MOST_PACKAGES}, not {len(value)}.")
    return tuple(dict.fromkeys(_requirement(text.strip()) for text in value))


def _requirement(text: str) -> str:
    from packaging.requirements import InvalidRequirement, Requirement

    if text.startswith("-"):
        raise UserError(
            f"{text!r} in packages is an option of pip, not a package. "
            "Options go in pip's own configuration: see `pip config`."
        )
    try:
        Requirement(text)
    except InvalidRequirement as error:
        raise UserError(
            f'{text!r} in packages is not one package, such as "pandas" or "numpy==2.1.3". '
            f"{str(error).splitlines()[0]}."
        ) from error
    return text


def _is_one_line(value: object) -> bool:
    return isinstance(value, str) and len(value) <= MOST_CHARACTERS and value.strip().isprintable()
