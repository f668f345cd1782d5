"""Parse JSON from a student. Unchecked, it could take thirty times its size in memory."""

import json
import re
from itertools import accumulate
from typing import Any

from autograder.grading import limits

_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")
_OTHERS = bytes(set(range(256)) - set(b"[{]}"))


class TooLarge(ValueError):
    """The message is worded to follow the name of what was being read."""


def load_json(text: str, most_values: int) -> Any:
    opened = text.count("[") + text.count("{")
    if opened > limits.JSON_DEPTH or opened + text.count(",") >= most_values:
        outline, strings = _STRING.subn("", text, count=most_values)
        if max(strings, sum(map(outline.count, ",[{"))) >= most_values:
            raise TooLarge(f"has more than the limit of {most_values:,} JSON values")
        steps = outline.encode("ascii", "ignore").translate(_STEPS, _OTHERS)[: 2 * most_values]
        if max(accumulate(memoryview(steps).cast("b")), default=0) > limits.JSON_DEPTH:
            raise TooLarge(f"is nested more than the limit of {limits.JSON_DEPTH} levels deep")
    return json.loads(text, strict=False)
