"""The hidden test of a source notebook, for running it in a kernel or under stock nbgrader.

The verdict is made in the notebook's own kernel, so a student could forge it. A course that
`nncourse init` made never runs this on a submission.
"""

import secrets
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from autograder.content.lesson import Lesson, built_file
from autograder.grading.limits import Limits
from autograder.grading.scoring.hidden import points_for, try_groups
from helpers.checking.notebook.checks import checks_for
from helpers.checking.run.calling import run_here


def score(answer: Callable[..., Any]) -> float | None:
    """Return the points that an answer earns, or None, which nbgrader reads as full marks."""
    checks = checks_for(answer, sys._getframe(1))
    lesson = _lesson(checks.lesson)
    run = run_here(answer, checks.seconds or Limits.step_seconds, checks.use)
    groups = try_groups(run, lesson.hidden_cases[checks.name])
    return None if all(groups.values()) else points_for(groups, lesson.points[checks.name])


def _lesson(name: str) -> Lesson:
    for folder in [Path.cwd(), *Path.cwd().parents]:
        if (path := built_file(folder, name)).is_file():
            return Lesson.read(path.read_bytes(), path)
    from autograder.shipped.lessons import built

    return built(name, secrets.randbits(128))
