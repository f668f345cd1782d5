"""Simulated honest answers: every right answer in several precisions, and some that are borderline.

A borderline answer need not pass the visible cases. If it does, it must pass the hidden ones.
"""

from collections.abc import Iterator
from functools import wraps

import numpy as np

from autograder.shipped import reference
from autograder.shipped.masters import load
from helpers.checking.run.calling import compile_remembering
from tests.support.borderline import BORDERLINE
from tests.support.right_answers import right_answers


def honest_answers(lesson, name):
    """Yield a description and a function for each answer."""
    solution = load(lesson).answers[name]
    borderline = [reference.with_body(lesson, name, body) for body in BORDERLINE.get(name, [])]
    for source in [solution, *right_answers(lesson)[name], *borderline]:
        yield source, reference.define(lesson, name, source)
    for source in [solution, *right_answers(lesson)[name]]:
        single = _in_float32(lesson, name, source)
        yield f"in float32:\n{source}", single
        yield f"in float32, cast back:\n{source}", _then(single, np.float64)
    exact = reference.define(lesson, name, solution)
    yield "with its result as float32", _then(exact, np.float32)
    for places in (6, 7, 8):
        yield f"rounded to {places} places", _then(exact, lambda x, n=places: np.round(x, n))


def _in_float32(lesson, name, source):
    """Every function of the lesson takes and gives float32, the given ones included."""
    master, names = load(lesson), {}
    for cell in [master.preamble, *(master.answers | {name: source}).values()]:
        exec(compile_remembering(cell, name), names)
    for key, value in list(names.items()):
        if key == name or getattr(value, "__globals__", None) is names:
            names[key] = _single(value)
    return names[name]


def _single(function):
    @wraps(function)
    def single(*args, **options):
        return _floats(function(*_floats(args, np.float32), **options), np.float32)

    return single


def _then(function, change):
    return lambda *args: _floats(function(*args), change)


def _floats(value, change):
    if isinstance(value, list | tuple | Iterator):
        items = [_floats(item, change) for item in value]
        return tuple(items) if isinstance(value, tuple) else items
    if isinstance(value, dict):
        return {key: _floats(item, change) for key, item in value.items()}
    if isinstance(value, float | np.floating | np.ndarray) and np.asarray(value).dtype.kind == "f":
        return change(value)
    return value
