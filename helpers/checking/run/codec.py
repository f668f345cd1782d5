"""Plain data to and from values that JSON can hold. No pickle, so any input is safe to decode."""

from binascii import a2b_base64, b2a_base64
from collections.abc import Callable
from typing import Any

import numpy as np

from helpers.checking.model import Opaque
from helpers.checking.run.plain import MAX_DEPTH

_DTYPES = ("b1", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f2", "f4", "f8")
_SCALARS = (float, int, str, bool, type(None))
_MAX_NESTING = MAX_DEPTH + 8  # Room for the records that carry a value.

Hook = Callable[[Any], Any]


def _refuse(value: Any) -> Any:
    raise ValueError(f"not plain data: {type(value).__name__}")


def encode(value: Any, other: Hook = _refuse) -> Any:
    """Return `value` as JSON-able data. `other` encodes whatever is not plain data."""
    match value:
        case np.ndarray():
            dtype = value.dtype.str[1:]
            content = b2a_base64(value.astype("<" + dtype, copy=False).tobytes(), newline=False)
            return {"array": [dtype, list(value.shape), content.decode()]}
        case np.generic():
            return value.item()
        case None | bool() | int() | float() | str():
            return value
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
    # Grading a class decodes millions of these three, and `match` takes several times as long.
    if (form := type(data)) in _SCALARS:
        return data
    if form is list:
        return [decode(item, other, depth + 1) for item in data]
    if form is dict and type(parts := data.get("array")) is list and len(parts) == 3:
        return _decode_array(*parts)
    match data:
        case {"tuple": list(items)}:
            return tuple(decode(item, other, depth + 1) for item in items)
        case {"dict": dict(items)}:
            return {key: decode(item, other, depth + 1) for key, item in items.items()}
        case {"opaque": str(kind)}:
            return Opaque(kind)
        case {"other": content}:
            return other(content)
    raise ValueError("malformed data")


def _decode_array(dtype: Any, shape: Any, content: Any) -> np.ndarray:
    if dtype not in _DTYPES or type(shape) is not list or type(content) is not str:
        raise ValueError("malformed array")
    # An empty array can claim any length at no cost, so lengths have a limit of their own.
    if not all(type(length) is int and 0 <= length < 2**26 for length in shape):
        raise ValueError("malformed shape")
    array = np.frombuffer(a2b_base64(content), "<" + dtype).reshape(shape)
    # In a browser the default integer has 32 bits, and some functions refuse 64.
    return array.astype(int if dtype == "i8" else dtype)
