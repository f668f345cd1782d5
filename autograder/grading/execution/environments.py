"""Turns a course's `python` and `packages` into the interpreter that runs students' code."""

import platform

import numpy

from autograder.grading.limits import Limits


def describe(limits: Limits) -> str:
    """Return what students' code runs on, such as "Python 3.11.7 and NumPy 2.4.6"."""
    return f"Python {platform.python_version()} and NumPy {numpy.__version__}"
