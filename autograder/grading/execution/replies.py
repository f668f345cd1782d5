"""Read a child's reply. A student's code may have written every byte of it."""

from typing import Any

from autograder.grading.execution.child.wire import Garbled
from autograder.grading.intake.bounded_json import load_json
from autograder.grading.intake.submission import valid_text
from helpers.checking.model import Crash, Reply
from helpers.checking.run import codec
from helpers.checking.run.calling import MAX_MESSAGE, MAX_PRINTED

_MOST_VALUES = 500_000
_MOST_NAMES = 20


def read_reply(body: bytes, args: tuple[Any, ...] = ()) -> Reply:
    """Return the reply to a call on `args`, or raise `Garbled`."""
    try:
        return _reply(load_json(body.decode("ascii"), _MOST_VALUES), args)
    except (ValueError, TypeError, OverflowError) as error:
        raise Garbled("its result could not be read") from error


def _reply(data: Any, args: tuple[Any, ...]) -> Reply:
    match data:
        case {
            "value": value,
            "changed": list(changed),
            "crash": crash,
            "printed": str(printed),
            "outside_arrays": list(outside),
            "unused_parameters": list(unused),
        }:
            now = dict(changed)
            after = [codec.decode(now[i]) if i in now else arg for i, arg in enumerate(args)]
            return Reply(
                codec.decode(value),
                after,
                None if crash is None else _crash(crash),
                _text(printed, MAX_PRINTED),
                [_text(name) for name in outside[:_MOST_NAMES]],
                [_text(name) for name in unused[:_MOST_NAMES]],
            )
    raise ValueError("malformed reply")


def _crash(data: Any) -> Crash:
    match data:
        case {
            "kind": kind,
            "message": message,
            "function": function,
            "line": line,
            "line_number": int(number),
            "shapes": dict(shapes),
        } if 0 <= number < 2**31:
            sizes = {_text(name): _shape(shapes[name]) for name in list(shapes)[:_MOST_NAMES]}
            return Crash(_text(kind), _text(message), _text(function), _text(line), number, sizes)
    raise ValueError("malformed crash")


def _shape(data: Any) -> list[int]:
    if not isinstance(data, list) or not all(type(n) is int and 0 <= n < 2**63 for n in data):
        raise ValueError("malformed shape")
    return data[:_MOST_NAMES]


def _text(data: Any, longest: int = MAX_MESSAGE) -> str:
    if not isinstance(data, str):
        raise ValueError("malformed text")
    return valid_text(data[:longest])
