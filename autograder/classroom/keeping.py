"""A course's small JSON records, and the place for whatever is replaced."""

import json
from pathlib import Path
from typing import Any

from autograder.classroom.folder import FORMAT, Course
from autograder.errors import UserError
from autograder.files import write_if_changed
from helpers.formats import require_format


def read_json(path: Path) -> dict[str, Any]:
    if not path.exists():
        return {}
    try:
        stored = json.loads(path.read_bytes())
    except ValueError as error:
        raise UserError(f"{path} is damaged ({error}). Restore it, or delete it.") from error
    found = stored.get("format") if isinstance(stored, dict) else None
    require_format(found, FORMAT, path)
    if found != FORMAT:
        raise UserError(f"{path} is not in format {FORMAT}, the one that this nncourse reads.")
    return stored


def write_json(path: Path, content: dict[str, Any]) -> None:
    write_if_changed(path, json.dumps({"format": FORMAT} | content, indent=1).encode())


def set_aside(course: Course, path: Path) -> Path:
    """Return a free place under superseded/ for something in the course that is being replaced."""
    folder = course.root / "superseded" / path.relative_to(course.root)
    folder.mkdir(parents=True, exist_ok=True)
    number = 1 + max((int(p.stem) for p in folder.iterdir() if p.stem.isdigit()), default=0)
    return folder / f"{number}{path.suffix}"
