"""Runs a master's solutions, and other answers in their place."""

import textwrap
from collections.abc import Callable
from functools import cache
from typing import Any

from autograder.authoring.masters import SOLUTION, load
from helpers.checking.run.calling import compile_remembering


@cache
def namespace(lesson: str) -> dict[str, Any]:
    """Return the lesson's names after its set-up and its reference solutions have run."""
    master = load(lesson)
    names: dict[str, Any] = {"__name__": "reference"}
    for source in (master.preamble, *master.answers.values()):
        exec(compile_remembering(source, lesson), names)
    return names


def with_body(lesson: str, name: str, body: str) -> str:
    """Return the source of an answer cell with `body` typed in place of the solution."""
    lines = textwrap.dedent(body).strip("\n").rstrip()
    return SOLUTION.sub(lambda found: textwrap.indent(lines, found[1]), load(lesson).answers[name])


def define(lesson: str, name: str, source: str) -> Callable[..., Any]:
    """Return the function that an answer cell defines, with every other exercise solved."""
    names = dict(namespace(lesson))
    exec(compile_remembering(source, name), names)
    return names[name]
