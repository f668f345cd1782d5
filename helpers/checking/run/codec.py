"""Plain data to and from values that JSON can hold. No pickle, so any input is safe to decode."""

import base64
from collections.abc import Callable
from typing import Any

import numpy as np

from helpers.checking.model import Opaque
from helpers.checking.run.plain import MAX_DEPTH

_DTYPES = ("b1", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f2", "f4", "f8")
_MAX_NESTING = MAX_DEPTH + 8  # Room for the records that carry a value.

Hook = Callable[[Any], Any]


def _refuse(value: Any) -> Any:
    raise ValueError(f"not plain data: {type(value).__name__}")


def encode(value: Any, other: Hook = _refuse) -> Any:
    """Return `value` as JSON-able data. `other` encodes whatever is not plain data."""
    match value:
        case np.generic():
            return value.item()
        case None | bool() | int() | float() | str():
            return value
        case np.ndarray():
            dtype = value.dtype.str[1:]
            content = base64.b64encode(value.astype("<" + dtype, copy=False).tobytes()).decode()
            return {"array": [dtype, list(value.shape), content]}
        case list():
            return [encode(item, other) for item in value]
        case tuple():
            return {"tuple": [encode(item, other) for item in value]}
        case dict():
            return {"dict": {key: encode(item, other) for key, item in value.items()}}
        case Opaque(kind):
            return {"opaque": kind}
    return {"other": other(value)}


def decode(data: Any, other: Hook = _refuse, depth: int = 0) -> Any:
    """Return the value that `encode` was given. Raise ValueError for anything malformed."""
    if depth > _MAX_NESTING:
        raise ValueError("nested too deeply")
    match data:
        case None | bool() | int() | float() | str():
            return data
        case list():
            return [decode(item, other, depth + 1) for item in data]
        case {"array": [str(dtype), list(shape), str(content)]} if dtype in _DTYPES:
            return _decode_array(dtype, shape, content)
        case {"tuple": list(items)}:
            return tuple(decode(item, other, depth + 1) for item in items)
        case {"dict": dict(items)}:
            return {key: decode(item, other, depth + 1) for key, item in items.items()}
        case {"opaque": str(kind)}:
            return Opaque(kind)
        case {"other": content}:
            return other(content)
    raise ValueError("malformed data")


def _decode_array(dtype: str, shape: list[Any], content: str) -> np.ndarray:
    # An empty array can claim any length at no cost, so lengths have a limit of their own.
    if not all(type(length) is int and 0 <= length < 2**26 for length in shape):
        raise ValueError("malformed shape")
    array = np.frombuffer(base64.b64decode(content), "<" + dtype).reshape(shape)
    # In a browser the default integer has 32 bits, and some functions refuse 64.
    return array.astype(int if dtype == "i8" else dtype)
