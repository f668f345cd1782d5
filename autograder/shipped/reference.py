"""Runs the shipped lessons' solutions, and other answers in their place."""

from collections.abc import Callable
from functools import cache
from typing import Any

from autograder.content import code
from autograder.content.reference import Reference
from autograder.shipped.masters import load


@cache
def solved(lesson: str) -> Reference:
    master = load(lesson)
    return Reference([master.preamble, *master.answers.values()], master.answers)


def namespace(lesson: str) -> dict[str, Any]:
    """Return the lesson's names after its set-up and its solutions have run."""
    return solved(lesson).names


def with_body(lesson: str, name: str, body: str) -> str:
    """Return the source of an answer cell with `body` typed in place of the solution."""
    return code.with_body(load(lesson).answers[name], name, body)


def define(lesson: str, name: str, source: str) -> Callable[..., Any]:
    return solved(lesson).define(name, source)
