"""Puts the learner's own answers from earlier lessons in the place of ours."""

import functools
import sys
from collections.abc import Iterator
from typing import Any

import numpy as np

from helpers.checking import catalogue
from helpers.checking.judge.compare import judged_by_value
from helpers.checking.memory import store
from helpers.checking.notebook.checks import FROM_EARLIER, Answer, verdict_on
from helpers.checking.notebook.pace import paced
from helpers.checking.run.calling import compile_remembering
from helpers.checking.show.cards import Card, display
from helpers.environment import under_nbgrader


def use_own_answers(*names: str) -> None:
    """Rebind each name in the notebook to the learner's passing answer, where there is one."""
    if under_nbgrader():
        return
    notebook = sys._getframe(1).f_globals
    loaded: dict[str, Answer | None] = {}
    own = [name for name in names if _load(name, notebook, loaded)]
    notebook.update({name: loaded[name] for name in own})
    for name in names:
        setattr(notebook[name], FROM_EARLIER, True)

    stuck = [name for name in names if name not in own and store.read(name).status == "passed"]
    ours = [name for name in names if name not in own + stuck]
    lines = [f"Running on your own {_listed(own)}."] if own else []
    if ours:
        lines.append(
            f"Using our {_listed(ours)}. Once yours pass their checks in the earlier lessons, "
            "run this cell again and they take over."
        )
    if stuck:
        lines.append(
            f"Using our {_listed(stuck)}: yours passed in its own notebook, but does not work "
            "here. Move whatever it takes from other cells into the function, and check it again."
        )
    display(Card.note("info", "From earlier lessons", " ".join(lines)))


def _load(name: str, notebook: dict[str, Any], loaded: dict[str, Answer | None]) -> Answer | None:
    if name in loaded:
        return loaded[name]
    loaded[name] = None
    record = store.read(name)
    if not record.source or not catalogue.lesson_of(name):
        return None
    # Its own namespace keeps the answer's helpers from clashing with this notebook's names.
    namespace: dict[str, Any] = {
        use: _load(use, notebook, loaded) or notebook.get(use) for use in record.uses
    }
    try:
        exec(compile_remembering(record.source, f"your {name}"), namespace)
    except Exception:
        return None
    if name not in namespace:
        return None
    is_class = isinstance(namespace[name], type)  # Wrapped, it would no longer be one.
    answer = namespace[name] if is_class else _in_usual_form(name, namespace[name])
    if verdict_on(name, answer).status != "passed":
        return None
    # Timing a function means calling it again, which would use up random numbers.
    is_random = "rng" in catalogue.checks(name).parameters
    can_race = name in notebook and not (is_random or is_class)
    loaded[name] = paced(name, answer, notebook[name]) if can_race else answer
    return loaded[name]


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
