"""Puts the learner's own answers from earlier lessons in the place of ours."""

import functools
import sys
from collections.abc import Iterator
from typing import Any

import numpy as np

from helpers.checking import catalogue
from helpers.checking.judge.compare import judged_by_value
from helpers.checking.memory import keeping, store
from helpers.checking.notebook.checks import FROM_EARLIER, Answer, verdict_on
from helpers.checking.notebook.pace import paced
from helpers.checking.show.cards import Card, display
from helpers.environment import under_nbgrader


def use_own_answers(*names: str) -> None:
    """Rebind each name in the notebook to the learner's passing answer, where there is one."""
    if under_nbgrader():
        return
    notebook = sys._getframe(1).f_globals
    loader = _Loader(notebook)
    own = {name: answer for name in names if (answer := loader.own(name)) is not None}
    notebook.update(own)
    for name in names:
        setattr(notebook[name], FROM_EARLIER, True)

    stuck = [name for name in names if name in loader.problems]
    ours = [name for name in names if name not in own and name not in stuck]
    lines = [f"Running on your own {_listed(list(own))}."] if own else []
    if ours:
        lines.append(
            f"Using our {_listed(ours)}. Once yours pass their checks in the earlier lessons, "
            "run this cell again and they take over."
        )
    lines += [
        f"Using our `{name}`: yours passed in its own notebook, but {loader.problems[name]}. "
        "Check it again there."
        for name in stuck
    ]
    display(Card.note("info", "From earlier lessons", " ".join(lines)))


class _Loader:
    """Loads each of the learner's answers once. `problems` says why one that passed is not used."""

    def __init__(self, notebook: dict[str, Any]) -> None:
        self.problems: dict[str, str] = {}
        self._notebook = notebook
        self._loaded: dict[str, Answer | None] = {}

    def own(self, name: str) -> Answer | None:
        if name not in self._loaded:
            self._loaded[name] = None  # An answer may call an older version of itself.
            if catalogue.lesson_of(name) and (answer := self._passing(name)) is not None:
                self._loaded[name] = self._ready_for_use(name, answer)
        return self._loaded[name]

    def _own_or_ours(self, name: str) -> Answer | None:
        answer = self.own(name)
        return self._notebook.get(name) if answer is None else answer

    def _passing(self, name: str) -> Answer | None:
        record = store.read(name)
        if not (record.packed or record.source):
            if record.status == "passed":
                self.problems[name] = "could not be carried"
            return None
        latest = {use: found for use in record.uses if callable(found := self._own_or_ours(use))}
        # If it fails on the latest versions of what it calls, it has those that it passed with.
        for uses in [latest, {}] if latest and record.packed else [latest]:
            try:
                answer = keeping.answer_from(name, record, uses, self._own_or_ours)
            except Exception as error:
                self.problems[name] = f"cannot be loaded here ({error})"
                return None
            if not isinstance(answer, type):  # Wrapped, a class would no longer be one.
                answer = _in_usual_form(name, answer)
            if verdict_on(name, answer).status == "passed":
                return answer
        self.problems[name] = "does not pass here"
        return None

    def _ready_for_use(self, name: str, answer: Answer) -> Answer:
        if isinstance(answer, type):
            return answer
        # Timing a function means calling it again, which would use up random numbers.
        if name in self._notebook and "rng" not in catalogue.checks(name).parameters:
            answer = paced(name, answer, self._notebook[name])
        keeping.carried[answer] = name
        return answer


def _in_usual_form(name: str, answer: Answer) -> Answer:
    """Wrap an answer so that an np.matrix or a boolean array from it cannot break later code."""
    results = [case.expected for case in catalogue.checks(name).cases if judged_by_value(case)]
    like: Any = results[-1] if results else None
    is_whole = bool(results) and all(
        isinstance(result, np.ndarray) and result.dtype.kind == "i" for result in results
    )

    @functools.wraps(answer)
    def wrapped(*args: Any, **kwargs: Any) -> Any:
        value = answer(*args, **kwargs)
        if is_whole:  # Labels or counts, which later code uses as indices.
            array = np.asarray(value).astype(int)
            return array.ravel() if like.ndim == 1 else array
        return _tidy(value, like)

    wrapped.__name__ = name
    return wrapped


def _tidy(value: Any, like: Any) -> Any:
    """Return the same numbers in the form of `like`, which is one of the reference's results."""
    if isinstance(like, np.ndarray):
        array = np.asarray(value)
        widen = like.dtype.kind == "f" and array.dtype.kind != "f"
        return (array.astype(like.dtype) if widen else array)[()]
    if isinstance(like, list | tuple) and like:
        parts = (_tidy(item, like[min(i, len(like) - 1)]) for i, item in enumerate(value))
        return type(like)(parts)
    if isinstance(value, list | tuple | Iterator):
        return [_tidy(item, None) for item in value]
    if isinstance(value, np.ndarray):
        return value.item() if like is not None and value.size == 1 else np.asarray(value)
    return value


def _listed(names: list[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)
