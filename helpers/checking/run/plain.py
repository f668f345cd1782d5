"""Reduces whatever an answer returns to plain data, so that it has no say in how it is compared."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np

from helpers.checking.model import Opaque

MAX_DEPTH = 8
MAX_ITEMS = 100_000
NUMERIC_KINDS = "biuf"


def plain(value: Any, depth: int = 0) -> Any:
    """Return a copy made of None, numbers, text, arrays, lists, tuples, dicts and `Opaque`."""
    if value is None or type(value) in (bool, int, float, str, Opaque):
        return value
    if isinstance(value, np.ndarray | np.generic):
        array = np.array(value)
        if array.dtype.kind not in NUMERIC_KINDS or array.itemsize > 8:
            return Opaque(f"ndarray[{array.dtype}]")
        return array if array.ndim else array.item()
    if depth < MAX_DEPTH:
        if isinstance(value, dict):
            return {str(key): plain(item, depth + 1) for key, item in value.items()}
        if isinstance(value, list | tuple | range | Iterator):
            items = [plain(item, depth + 1) for item in islice(value, MAX_ITEMS + 1)]
            if len(items) > MAX_ITEMS:
                return Opaque(f"len > {MAX_ITEMS:,}")
            return tuple(items) if isinstance(value, tuple) else items
    return Opaque(type(value).__name__)


def is_number(value: Any) -> bool:
    return isinstance(value, int | float)


def outline(value: Any) -> Any:
    """Return the structure of plain data without its numbers."""
    if isinstance(value, list | tuple):
        return [outline(item) for item in value]
    if isinstance(value, dict):
        return {key: outline(item) for key, item in value.items()}
    if isinstance(value, np.ndarray):
        return {"shape": value.shape}
    if isinstance(value, Opaque) or value is None:
        return value
    return 0 if is_number(value) else ""


def in_words(value: Any) -> str:
    """Return what kind of thing a plain value is, such as 'an array of shape (2, 3)'."""
    match value:
        case None:
            return "None"
        case np.ndarray():
            return f"an array of shape {value.shape}"
        case int() | float():
            return "a single number"
        case list() | tuple() | dict():
            return f"a {type(value).__name__} of {counted(len(value), 'item')}"
        case Opaque(kind):
            return f"an object that is not plain numbers ({kind})"
    return "text"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
