"""The adapters, and which of them a download or a class list needs."""

from collections import Counter

from autograder.classroom.lms.adapter import Adapter, Parts
from autograder.classroom.lms.assignment import Assignment
from autograder.classroom.lms.canvas import Canvas
from autograder.classroom.lms.moodle import Moodle
from autograder.classroom.lms.plain import Plain

PLAIN = Plain()
# The most particular first: the first that fits a file or a class list takes it, and wins a tie.
ADAPTERS: dict[str, Adapter] = {adapter.name: adapter for adapter in (Moodle(), Canvas(), PLAIN)}


def for_download(paths: list[Parts], assignment: Assignment) -> Adapter:
    """Return the system whose layout most of the handed-in work follows."""
    votes = Counter(dict.fromkeys(ADAPTERS.values(), 0))
    for path in paths:
        if fitting := next((one for one in votes if one.fits(path, assignment)), None):
            votes[fitting] += 1
    return votes.most_common(1)[0][0] if votes.total() else PLAIN


def for_roster(headings: list[str]) -> Adapter:
    return next(adapter for adapter in ADAPTERS.values() if adapter.owns_roster(headings))
