"""Notices a right answer that would crawl on its lesson's large inputs. This costs no marks."""

import timeit
from collections.abc import Callable
from typing import Any

from helpers.checking.model import Checks
from helpers.checking.run.calling import run_here

SECONDS, TIMES_LONGER = 0.002, 15


def slowness(checks: Checks, answer: Callable[..., Any], only_hopeless: bool = False) -> str | None:
    """Return advice if a passing answer is far too slow for its lesson."""
    strain = checks.strain
    if strain is None or (only_hopeless and not strain.hopeless):
        return None
    run = run_here(answer, use=checks.use)

    def seconds(args: tuple[Any, ...]) -> float:
        return timeit.timeit(lambda: run(args), number=1)

    limit = max(SECONDS, TIMES_LONGER * min(seconds(strain.small) for _ in range(3)))
    # One slow call may only have met a busy machine.
    return strain.advice if all(seconds(strain.large) > limit for _ in range(3)) else None
