"""What a learner's function reads: its parameters, and names from the rest of the notebook."""

import dis
import inspect
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType, FunctionType
from typing import Any

import numpy as np


def own_function(answer: Any) -> FunctionType | None:
    """Return the Python function behind an answer, if there is one."""
    inner = inspect.unwrap(getattr(answer, "pyfunc", answer))  # np.vectorize keeps it in `pyfunc`.
    return inner if isinstance(inner, FunctionType) else None


def own_functions(answer: Any) -> list[FunctionType]:
    """Return the function behind an answer, or its methods if it is a class."""
    parts = vars(answer).values() if isinstance(answer, type) else [answer]
    found = [own_function(getattr(part, "fget", part)) for part in parts]
    # A dataclass also has methods that its author did not write.
    return [f for f in found if f and not _is_generated(f, answer)]


def _is_generated(function: FunctionType, answer: Any) -> bool:
    return isinstance(answer, type) and answer.__name__ not in function.__globals__


def namespace_of(answer: Any) -> dict[str, Any]:
    """Return the names among which an answer was defined."""
    return next((function.__globals__ for function in own_functions(answer)), {})


def exercise_name(
    answer: Any, every: list[str], namespace: dict[str, Any], spelt: tuple[str, ...] = ()
) -> str | None:
    """Return the exercise that an object answers: a lambda or `expit` has another `__name__`."""
    bound = [name for name in every if name in namespace and namespace[name] is answer]
    own_name = getattr(answer, "__name__", None)
    candidates = [name for name in bound if name in spelt] + [own_name] + bound
    return next((name for name in candidates if name in every), None)


def reached_globals(answer: Any) -> dict[str, Any]:
    """Return the notebook's names that an answer reads, itself or through functions it calls."""
    namespace, reached, waiting = namespace_of(answer), dict[str, Any](), own_functions(answer)
    while waiting:
        for name in global_names(waiting.pop().__code__):
            if name in namespace and name not in reached:
                value = reached[name] = namespace[name]
                called = own_functions(value) if callable(value) else []
                waiting += [function for function in called if function.__globals__ is namespace]
    return reached


def global_names(code: CodeType) -> list[str]:
    """Return the global names that code loads, itself or in the functions and classes inside it."""
    return _loads(code)[0]


def outside_arrays(answer: Any) -> list[str]:
    """Return the names of the notebook's own arrays and lists that an answer reads."""
    reached = reached_globals(answer)
    return [name for name, value in reached.items() if isinstance(value, np.ndarray | list)]


def unused_parameters(answer: Any) -> list[str]:
    function = own_function(answer)
    if function is None:
        return []
    code = function.__code__
    return [name for name in code.co_varnames[: code.co_argcount] if name not in _loads(code)[1]]


@lru_cache(maxsize=256)
def jumps_to_itself(code: CodeType) -> bool:
    """Return whether the code has a loop like `while True: pass`, which never starts a new line."""
    return any(i.opname == "JUMP_BACKWARD" and i.argval == i.offset for i in _instructions(code))


@lru_cache(maxsize=256)
def _loads(code: CodeType) -> tuple[list[str], set[str]]:
    """Return the global names and the local names that the code loads."""
    outer_names, local_names = [], set[str]()
    for instruction in _instructions(code):
        if instruction.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
            outer_names.append(instruction.argval)
        elif "LOAD_FAST" in instruction.opname or instruction.opname == "LOAD_DEREF":
            names = instruction.argval  # Newer Pythons load two names in one instruction.
            local_names.update(names if isinstance(names, tuple) else [names])
    return outer_names, local_names


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _instructions(constant)
