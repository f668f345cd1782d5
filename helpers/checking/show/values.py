"""Writes out a case's inputs and results, with the entries that differ marked."""

from html import escape
from typing import Any

import numpy as np

from helpers.checking.judge.compare import differing, leaves
from helpers.checking.model import Formula, Opaque, Seed
from helpers.checking.run.plain import in_words, is_number
from helpers.checking.show.cards import Card

MAX_ROWS, MAX_COLUMNS, MAX_ITEMS = 8, 10, 6
# Stand-ins for the two ends of a mark, which text and HTML draw differently.
_OPEN, _CLOSE = "\x02", "\x03"
_MARK = '<span style="font-weight:bold;outline:1.5px solid #d55e00;border-radius:2px">'


def value_card(value: Any, other: Any = None) -> Card:
    """Return a value written out. Entries that differ from those of `other` are marked."""
    written = _write(value, other)
    html = escape(written).replace(_OPEN, _MARK + " ").replace(_CLOSE, " </span>")
    return Card(written.replace(_OPEN, "*").replace(_CLOSE, "*"), html)


def _write(value: Any, other: Any) -> str:
    match value:
        case np.ndarray():
            return _array(value, other)
        case list() | tuple():
            return _sequence(value, other)
        case dict():
            others = other if isinstance(other, dict) else {}
            return "\n".join(hang(f"{k!r}: ", _write(v, others.get(k))) for k, v in value.items())
        case Seed(seed):
            return f"np.random.default_rng({seed})"
        case Formula(function, constants):
            summary = f"a function. {function.__doc__ or ''}".strip().splitlines()[0]
            return summary + (f"\nIts constants: {_write(constants, None)}" if constants else "")
        case Opaque():
            return in_words(value)
        case int() | float() | np.generic():
            value = np.asarray(value).item()
            differs = is_number(other) and differing(*leaves([value, other])).any()
            return f"{_OPEN}{_number(value, 7)}{_CLOSE}" if differs else _number(value, 7)
    return repr(value)[:200]


def _sequence(items: list[Any] | tuple[Any, ...], other: Any) -> str:
    others = other if isinstance(other, list | tuple) and len(other) == len(items) else None
    limit = MAX_COLUMNS if all(map(is_number, items)) else MAX_ITEMS
    parts = [_write(item, others[i] if others else None) for i, item in enumerate(items[:limit])]
    more = [f"… {len(items)} in all"] if len(items) > limit else []
    if any("\n" in part or "shape" in part for part in parts):
        return "\n".join([hang(f"item {i}: ", part) for i, part in enumerate(parts)] + more)
    return ("[{}]" if isinstance(items, list) else "({})").format(", ".join(parts + more))


def _array(array: np.ndarray, other: Any) -> str:
    heading = f"shape {array.shape}" + (", float32" if array.dtype == np.float32 else "")
    comparable = isinstance(other, np.ndarray) and other.shape == array.shape
    marks = differing(array, other) if comparable else np.zeros(array.shape, bool)
    if array.size == 0:
        return heading
    if array.ndim > 2:
        layer = np.unravel_index(marks.argmax(), marks.shape)[:-2]  # The first that differs.
        heading += f", layer [{', '.join(map(str, layer))}]"
        array, marks = array[layer], marks[layer]
    grid, marks = np.atleast_2d(array, marks)
    # A large array is cut to a window that holds its first difference.
    row, column = np.argwhere(marks)[0] if marks.any() else (0, 0)
    top, left = (0 if row < MAX_ROWS else row), (0 if column < MAX_COLUMNS else column)
    window = np.s_[top : top + MAX_ROWS, left : left + MAX_COLUMNS]
    if grid[window].shape != grid.shape:
        heading += f", the part from row {top}, column {left}"
    cells = [[_number(entry, 5) for entry in line] for line in grid[window].tolist()]
    width = max(len(cell) for line in cells for cell in line)
    lines = [
        "".join(
            f"{_OPEN}{cell:>{width}}{_CLOSE}" if marked else f" {cell:>{width}} "
            for cell, marked in zip(line, line_marks, strict=True)
        )
        for line, line_marks in zip(cells, marks[window], strict=True)
    ]
    return "\n".join([heading, *(f"[{line}]" for line in lines)])


def _number(number: float, digits: int) -> str:
    if isinstance(number, float):
        return f"{number:.{digits}g}"
    return str(number) if abs(number) < 10**30 else "a huge number"


def hang(label: str, text: str) -> str:
    """Return text after a label, with its later lines indented to match."""
    return label + text.replace("\n", "\n" + " " * len(label))
