"""The hidden test of a source notebook, for running it under stock nbgrader.

The verdict is made in the notebook's own kernel, so a student could forge it. A course that
`nncourse init` made never runs this on a submission.
"""

import secrets
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from autograder.authoring import masters
from autograder.classroom.folder import Course
from autograder.grading.limits import Limits
from autograder.grading.scoring.hidden import hidden_cases, points_for, try_groups
from helpers.checking.notebook.checks import sheet_for
from helpers.checking.run.calling import run_here


def score(answer: Callable[..., Any]) -> float | None:
    """Return the points that an answer earns, or None, which nbgrader reads as full marks."""
    sheet = sheet_for(answer, sys._getframe(1))
    run = run_here(answer, sheet.seconds or Limits.step_seconds)
    groups = try_groups(run, hidden_cases(sheet.lesson, sheet.name, _secret()))
    if all(groups.values()):
        return None
    return points_for(groups, masters.load(sheet.lesson).points[sheet.name])


def _secret() -> int:
    for course in map(Course, [Path.cwd(), *Path.cwd().parents]):
        if course.settings_file.is_file() and course.seed_file.is_file():
            return course.seed
    return secrets.randbits(128)
