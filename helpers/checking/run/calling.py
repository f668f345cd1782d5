"""Calls an answer in this process and reports what happened."""

import __future__

import io
import linecache
import re
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, redirect_stderr, redirect_stdout
from functools import partial
from types import CodeType
from typing import Any

import numpy as np

from helpers.checking.model import Crash, Reply, Runner, Seed
from helpers.checking.run.deadline import Timeout, deadline
from helpers.checking.run.plain import plain
from helpers.checking.run.reads import namespace_of, outside_arrays, unused_parameters

MAX_PRINTED = 2_000
MAX_MESSAGE = 500


def run_here(
    answer: Callable[..., Any], seconds: float | None = None, use: Callable[..., Any] | None = None
) -> Runner:
    """Return a runner for an answer. With `seconds`, a call that takes longer is stopped.

    With `use`, each call is `use(answer, *args)`: that is how a class is exercised.
    """
    namespace, called = namespace_of(answer), partial(use, answer) if use else answer
    # Reading an answer's code is slow, and serves only to say that it takes an array from outside.
    has_arrays = any(isinstance(value, np.ndarray | list) for value in namespace.values())
    outside = outside_arrays(answer) if has_arrays else []
    unused = unused_parameters(answer) if outside else []

    def run(args: tuple[Any, ...]) -> Reply:
        copies, printed = fresh(args), ShortText(MAX_PRINTED)
        result, value, args_after, crash = None, None, [], None
        try:
            with _quietly(printed), deadline(seconds, namespace) if seconds else nullcontext():
                value = plain(result := called(*copies))
            args_after = [plain(argument) for argument in copies]
        except (Exception, SystemExit, Timeout) as error:
            value, crash = None, crash_from(error, namespace)
        matrix = _holds_matrix(result)
        return Reply(value, args_after, crash, printed.getvalue(), outside, unused, matrix)

    return run


def _holds_matrix(result: Any) -> bool:
    parts = result if type(result) in (list, tuple) else [result]
    return any(type(part) is np.matrix for part in parts)


def fresh(argument: Any) -> Any:
    """Return a copy of an argument for the answer to use, with a new generator for each `Seed`."""
    match argument:
        case Seed(value):
            return np.random.default_rng(value)
        case np.ndarray():
            return argument.copy()
        case list() | tuple():
            return type(argument)(fresh(item) for item in argument)
        case dict():
            return {key: fresh(item) for key, item in argument.items()}
    return argument


def crash_from(error: BaseException, namespace: dict[str, Any]) -> Crash:
    """Return an exception as data, placed at the last line it passed in the learner's namespace."""
    kind, message = type(error).__name__, str(error)[:MAX_MESSAGE]
    steps = [s for s in traceback.walk_tb(error.__traceback__) if s[0].f_globals is namespace]
    if isinstance(error, SyntaxError) and not steps:
        return Crash(kind, message, line=(error.text or "").strip()[:MAX_MESSAGE])
    if not steps:
        return Crash(kind, message)
    frame, number = steps[-1]
    line = linecache.getline(frame.f_code.co_filename, number or 0).strip()[:MAX_MESSAGE]
    variables = {**namespace, **frame.f_locals}
    shapes = {
        name: list(variables[name].shape)
        for name in re.findall(r"(?<![.\w])[^\W\d]\w*(?!\w|\s*=[^=])", line)
        if isinstance(variables.get(name), np.ndarray)
    }
    function = frame.f_code.co_qualname.partition(".")[0]
    return Crash(kind, message, function, line, number or 0, shapes)


def compile_remembering(source: str, label: str) -> CodeType:
    """Compile source so that its lines can be quoted when it crashes."""
    filename = f"<{label} {hash(source):x}>"
    remember_lines(filename, source)
    # Statements are compiled apart, so a notebook's own `from __future__` would not reach them.
    return compile(source, filename, "exec", __future__.annotations.compiler_flag)


def remember_lines(filename: str, source: str) -> None:
    linecache.cache[filename] = (len(source), None, source.splitlines(keepends=True), filename)


class ShortText(io.StringIO):
    """Keeps the first characters that are written to it, and drops the rest."""

    def __init__(self, most: int) -> None:
        super().__init__()
        self._most = most

    def write(self, text: str) -> int:
        super().write(text[: max(0, self._most - self.tell())])
        return len(text)


@contextmanager
def _quietly(printed: io.StringIO) -> Iterator[None]:
    with redirect_stdout(printed), redirect_stderr(printed), np.errstate(all="ignore"):  # noqa: SIM117
        with warnings.catch_warnings(action="ignore"):
            yield
