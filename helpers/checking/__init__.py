"""Checks an answer on the visible cases, and tells the learner what it found.

The names here are those that a lesson's cases and judges are written with.
"""

from helpers.checking.judge.compare import labels, require_equal, require_like
from helpers.checking.model import Call, Case, Formula, Seed, Strain, Wrong

__all__ = [
    "Call",
    "Case",
    "Formula",
    "Seed",
    "Strain",
    "Wrong",
    "labels",
    "require_equal",
    "require_like",
]
