"""What a worker keeps from one submission to the next, within a bound."""

from collections.abc import Hashable
from typing import Any

LONGEST = 20_000  # Anything made from more bytes than this is not worth keeping.
_MOST = 2_000
_kept: dict[Hashable, Any] = {}

recall = _kept.get


def remember(key: Hashable, value: Any) -> None:
    if len(_kept) >= _MOST:
        _kept.clear()
    _kept[key] = value
