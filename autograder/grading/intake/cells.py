"""The cells of a notebook file, whatever its age or origin, read within limits.

nbformat is not used: it rejects notebooks that can be graded, and takes seconds to import.
"""

import json
import re
from typing import Any, NamedTuple

from autograder.content.cells import NOTEBOOK_FORMAT
from autograder.grading import limits
from autograder.grading.intake.bounded_json import TooLarge, load_json
from autograder.grading.intake.embedded import Embedded, attached, lift_pasted
from autograder.grading.intake.saved import Saved, saved_in
from autograder.grading.intake.submission import Unreadable, valid_text
from helpers.formats import NewerFormat, require_format

_OTHER_FORMATS = {
    b"%PDF": "a PDF",
    b"<": "a web page",
    b"PK": "an Office document or an empty archive",
    b"\x1f\x8b": "a gzip archive (only zip is unpacked)",
    b"Rar!": "a RAR archive (only zip is unpacked)",
    b"7z": "a 7z archive (only zip is unpacked)",
}


class Cell(NamedTuple):
    """`ids` holds the cell's nbgrader id and its own id, as far as they have survived."""

    is_code: bool
    source: str
    ids: frozenset[str] = frozenset()
    pictures: tuple[Embedded, ...] = ()
    saved: Saved = Saved()


def looks_like_notebook(name: str, data: bytes) -> bool:
    """Say whether a file is worth parsing: by its name, or by how it starts."""
    start = _decode(data[:4096]).lstrip()
    keys = re.search(r'"(cells|nbformat|worksheets|metadata)"\s*:', start)
    return ".ipynb" in name.rpartition("/")[2].lower() or (start[:1] == "{" and bool(keys))


def describe_other(data: bytes) -> str:
    """Return what a file that is no notebook is instead, worded to follow its name."""
    start = data[:4096].lstrip()
    if not start:
        return "is empty"
    kinds = [kind for magic, kind in _OTHER_FORMATS.items() if start.startswith(magic)]
    return f"is {kinds[0]}, not a notebook" if kinds else "is not a notebook"


def read_cells(data: bytes) -> list[Cell]:
    text = _decode(data).strip()
    if not text.startswith("{"):
        raise Unreadable(describe_other(data))
    try:
        notebook = load_json(text, limits.JSON_VALUES)
    except TooLarge as error:
        raise Unreadable(str(error)) from error
    except ValueError as error:
        raise Unreadable(f"is cut short or damaged ({error})") from error
    stated = _of_type(_of_type(notebook.get("metadata"), dict).get("nncourse"), dict).get("format")
    try:
        require_format(stated, NOTEBOOK_FORMAT, "")
    except NewerFormat as error:
        raise Unreadable(str(error).strip().rstrip(".")) from error
    # Format 3 kept its cells in worksheets.
    sheets = [notebook, *_of_type(notebook.get("worksheets"), list)]
    found = [c for sheet in sheets for c in _of_type(_of_type(sheet, dict).get("cells"), list)]
    if not found:
        raise Unreadable("has no cells")
    if len(found) > limits.CELLS:
        raise Unreadable(f"has more than the limit of {limits.CELLS:,} cells")
    cells = [_cell(cell) for cell in found if isinstance(cell, dict)]
    text = source_text(cells)
    if len(text) > limits.SOURCE_CHARACTERS:
        raise Unreadable(f"has more than the limit of {limits.SOURCE_CHARACTERS:,} characters")
    if text.count("\n") + text.count(";") > limits.SOURCE_LINES:
        raise Unreadable(f"has more than the limit of {limits.SOURCE_LINES:,} lines")
    return cells


def source_text(cells: list[Cell]) -> str:
    """Return all the cells' text, but for oversized cells, which are never read."""
    return "\n".join(c.source for c in cells if len(c.source) <= limits.CELL_CHARACTERS)


def _decode(data: bytes) -> str:
    return data.decode(json.detect_encoding(data), "replace")


def _cell(cell: dict[str, Any]) -> Cell:
    source = cell.get("source", cell.get("input"))
    lines = source if isinstance(source, list) else [source]
    text = "".join(line for line in lines if isinstance(line, str))
    metadata = _of_type(cell.get("metadata"), dict)
    # Colab moves a cell's id into its metadata.
    ids = (
        _of_type(metadata.get("nbgrader"), dict).get("grade_id"),
        cell.get("id"),
        metadata.get("id"),
    )
    is_code = cell.get("cell_type") == "code"
    text = valid_text(text).replace("\r\n", "\n").replace("\r", "\n")
    text, pasted = (text, []) if is_code else lift_pasted(text)
    return Cell(
        is_code=is_code,
        source=text,
        ids=frozenset(name for name in ids if isinstance(name, str)),
        pictures=(*pasted, *attached(cell, text)),
        saved=saved_in(cell) if is_code else Saved(),
    )


def _of_type(value: Any, kind: type) -> Any:
    return value if isinstance(value, kind) else kind()
