"""Runs a lesson's own solutions, and other answers in their place."""

import contextlib
import io
from collections.abc import Callable, Iterable
from typing import Any

from autograder.content.code import with_body
from autograder.content.definitions import located
from helpers.checking.run.calling import compile_remembering


class Reference:
    """`names` is the namespace after `cells` have run, and `answers` has each exercise's cell.

    A cell that fails need not matter to any exercise, so it is only listed in `faults`.
    """

    def __init__(self, cells: Iterable[str], answers: dict[str, str]) -> None:
        self.answers = answers
        self.names: dict[str, Any] = {"__name__": "__main__"}
        self.faults: list[str] = []
        for source in cells:
            try:
                with contextlib.redirect_stdout(io.StringIO()):
                    exec(compile_remembering(source, "cell"), self.names)
            except Exception as error:
                self.faults.append(located(error))

    def with_body(self, name: str, typed: str) -> str:
        """Return the source of an answer cell with `typed` in place of the solution."""
        return with_body(self.answers[name], name, typed)

    def define(self, name: str, source: str) -> Callable[..., Any]:
        """Return what an answer cell defines, with every other exercise solved."""
        names = dict(self.names)
        exec(compile_remembering(source, name), names)
        return names[name]
