"""Notices a right answer that would crawl on its lesson's large inputs. This costs no marks."""

import timeit
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from helpers.checking.run.calling import run_here

SECONDS, TIMES_LONGER = 0.002, 15


class Strain(NamedTuple):
    """A quick method takes about as long on `large` as on `small`. A `hopeless` one never ends."""

    small: tuple[Any, ...]
    large: tuple[Any, ...]
    advice: str
    hopeless: bool = False


def _one_by_one(name: str, tables: int) -> Strain:
    def arguments(m: int) -> tuple[Any, ...]:
        return [np.ones((2, 3)), np.ones((2, 3))], *[np.full((m, 2), 0.5)] * tables

    advice = (
        f"Your `{name}` is right, but it takes the examples one by one, so the experiments below "
        "will need many minutes. Work on the whole of X at once and they will need seconds."
    )
    return Strain(arguments(2), arguments(300), advice)


_STRAINS = {
    "count_terms": Strain(
        (2, 3),
        (120, 3),
        "Your `count_terms` is right, but it goes through the terms one by one, and below there "
        "are billions. Make it work the count out instead; see 'Counting the terms'.",
        hopeless=True,
    ),
    "relu_forward": _one_by_one("relu_forward", tables=1),
    "relu_backprop": _one_by_one("relu_backprop", tables=2),
}


def slowness(name: str, answer: Callable[..., Any], only_hopeless: bool = False) -> str | None:
    """Return advice if a passing answer is far too slow for its lesson."""
    strain = _STRAINS.get(name)
    if strain is None or (only_hopeless and not strain.hopeless):
        return None
    run = run_here(answer)

    def seconds(args: tuple[Any, ...]) -> float:
        return timeit.timeit(lambda: run(args), number=1)

    limit = max(SECONDS, TIMES_LONGER * min(seconds(strain.small) for _ in range(3)))
    # One slow call may only have met a busy machine.
    return strain.advice if all(seconds(strain.large) > limit for _ in range(3)) else None
