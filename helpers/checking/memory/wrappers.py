"""Recipes for everyday objects of Python and NumPy that pickle refuses, or would wrongly copy."""

import functools
import gc
import importlib
import operator
import pathlib
import sys
import threading
import types
import typing
from collections.abc import Callable
from typing import Any

import numpy as np

from helpers.checking.memory import rebuild
from helpers.checking.memory.origins import is_importable

# A process has one of each, so a later notebook should get its own and not a copy.
_SHARED = [
    ("sys", "stdout"),
    ("sys", "stderr"),
    ("os", "environ"),
    ("random", "_inst"),
    ("numpy.random.mtrand", "_rand"),
]


def reduce_other(thing: Any) -> Any:
    """Return how to make an object again, or NotImplemented if pickle's own way will do."""
    kind = type(thing)
    if kind in _RECIPES:
        return _RECIPES[kind](thing)
    for module, name in _SHARED:
        if thing is getattr(sys.modules.get(module), name, None):
            return getattr, (importlib.import_module(module), name)
    if (ipython := sys.modules.get("IPython")) and thing is ipython.get_ipython():
        return rebuild.current_shell, ()
    if hasattr(kind, "__getattr__") and not hasattr(kind, "__setstate__"):
        return _without_asking(thing)
    return NotImplemented


def _without_asking(thing: Any) -> Any:
    """Pickle asks the empty object for `__setstate__`, which many a `__getattr__` cannot bear."""
    recipe = thing.__reduce_ex__(4)
    if isinstance(recipe, tuple) and len(recipe) == 5 and type(recipe[2]) is dict:
        return *recipe, rebuild.fill_instance
    return recipe


def _cached(wrapper: Any) -> Any:
    if is_importable(wrapper):
        return NotImplemented
    ours = ("__wrapped__", "cache_parameters", "__annotations__", "__annotate__", "__type_params__")
    attributes = {name: value for name, value in vars(wrapper).items() if name not in ours}
    return rebuild.cached, (wrapper.__wrapped__, wrapper.cache_parameters()), attributes


def _vectorized(wrapper: Any) -> Any:
    attributes = {name: value for name, value in vars(wrapper).items() if name != "_ufunc"}
    return np.vectorize, (wrapper.pyfunc,), attributes


def _ufunc(ufunc: Any) -> Any:
    if not ufunc.__name__.endswith("(vectorized)"):
        return NotImplemented
    inner = next(filter(callable, gc.get_referents(ufunc)))  # NumPy has no attribute for it.
    return np.frompyfunc, (inner, ufunc.nin, ufunc.nout)


def _method(method: Any) -> Any:
    if is_importable(method.__func__):
        return NotImplemented
    return types.MethodType, (method.__func__, method.__self__)


_RECIPES: dict[type, Callable[[Any], Any]] = {
    type(functools.cache(len)): _cached,
    np.vectorize: _vectorized,
    np.ufunc: _ufunc,
    types.MethodType: _method,
    types.CellType: lambda _: (rebuild.cell, ()),
    types.MappingProxyType: lambda proxy: (types.MappingProxyType, (dict(proxy),)),
    classmethod: lambda method: (classmethod, (method.__func__,)),
    staticmethod: lambda method: (staticmethod, (method.__func__,)),
    property: lambda p: (property, (p.fget, p.fset, p.fdel, p.__doc__)),
    functools.cached_property: lambda p: (type(p), (p.func,), {"attrname": p.attrname}),
    typing.TypeVar: lambda variable: (typing.TypeVar, (variable.__name__,)),
    type(pathlib.Path()): lambda path: (pathlib.Path, (path.as_posix(),)),
    type(threading.Lock()): lambda _: (operator.methodcaller("Lock"), (threading,)),
    type({}.keys()): lambda view: (dict.keys, (dict(view.mapping),)),
    type({}.values()): lambda view: (dict.values, (dict(view.mapping),)),
    type({}.items()): lambda view: (dict.items, (dict(view.mapping),)),
}
