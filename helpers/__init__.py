"""What a lesson's notebook imports."""

from helpers.checking.notebook.checks import check, ready
from helpers.checking.notebook.earlier import use_own_answers
from helpers.checking.notebook.hints import hint, model_answer, solution
from helpers.checking.notebook.progress import progress
from helpers.environment import IN_BROWSER, one_core

__all__ = [
    "IN_BROWSER",
    "check",
    "hint",
    "model_answer",
    "one_core",
    "progress",
    "ready",
    "solution",
    "use_own_answers",
]
