"""Keeps a right but slow answer from an earlier lesson from stalling a later one.

Loops over examples pass their checks, but would turn a minute of training into hours.
"""

import functools
import time
from typing import Any

from helpers.checking.notebook.checks import Answer
from helpers.checking.show.cards import Card, display

FIRST_RACE_AFTER_SECONDS = 0.5
TIMES_SLOWER = 5

_handovers: list[str] = []


def paced(name: str, own: Answer, ours: Answer) -> Answer:
    """Return `own`, which hands over to `ours` if it proves far slower on the lesson's inputs."""
    current, spent, next_race = own, 0.0, FIRST_RACE_AFTER_SECONDS

    @functools.wraps(own)
    def answer(*args: Any, **kwargs: Any) -> Any:
        nonlocal current, spent, next_race
        handovers = len(_handovers)
        value, seconds = _timed(current, args, kwargs)
        spent += seconds
        # If something that it calls has just handed over, the delay was not its own.
        if current is own and spent > next_race and handovers == len(_handovers):
            next_race = 4 * spent
            if seconds < FIRST_RACE_AFTER_SECONDS:  # One short call may have met a busy machine.
                seconds = min(seconds, _timed(own, args, kwargs)[1], _timed(own, args, kwargs)[1])
            ratio = seconds / max(_timed(ours, args, kwargs)[1], 1e-4)
            if ratio > TIMES_SLOWER:
                current = ours
                _announce(name, ratio)
        return value

    return answer


def _timed(function: Answer, args: tuple[Any, ...], kwargs: dict[str, Any]) -> tuple[Any, float]:
    start = time.perf_counter()
    return function(*args, **kwargs), time.perf_counter() - start


def _announce(name: str, ratio: float) -> None:
    _handovers.append(name)
    message = (
        f"Yours is right, but on inputs of this size it takes about {ratio:.0f} times as long. "
        "To train on your own, go back to its lesson and replace its loops with array operations."
    )
    display(Card.note("info", f"Switching to our `{name}`", message))
