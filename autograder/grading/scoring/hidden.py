"""Scores an answer on hidden cases, in groups."""

from helpers.checking.judge.trials import try_case
from helpers.checking.model import Case, Runner


def try_groups(run: Runner, cases: list[Case]) -> dict[str, bool]:
    """Return whether each group passes, which it does only if all its cases do."""
    groups = dict.fromkeys((case.group for case in cases), True)
    for case in cases:
        groups[case.group] = groups[case.group] and _passes(run, case)
    return groups


def points_for(groups: dict[str, bool], points: float) -> float:
    passed = sum(groups.values())
    return points if passed == len(groups) else round(points * passed / len(groups), 2)


def _passes(run: Runner, case: Case) -> bool:
    try:
        return try_case(run, case).passed
    except JUDGE_ERRORS:
        return False


# What a judge may raise on a result that is stranger than its author foresaw.
JUDGE_ERRORS = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError, MemoryError)
