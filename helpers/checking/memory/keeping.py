"""Turns an answer that passed into a record, and a record back into the answer.

The packing modules are imported when first needed, so that neither a kernel's start nor the grader
pays for them.
"""

from collections.abc import Callable
from typing import Any
from weakref import WeakKeyDictionary

from helpers.checking import catalogue
from helpers.checking.memory.store import Record
from helpers.checking.model import Verdict
from helpers.checking.run.calling import compile_remembering
from helpers.checking.run.reads import reached_globals

# The answers that this kernel loaded. They have records of their own, so others only name them.
carried: WeakKeyDictionary[Callable[..., Any], str] = WeakKeyDictionary()


class CannotCarry(Exception):
    """The message tells the learner why, and what to do."""


def record_of(
    name: str, answer: Any, notebook: dict[str, Any], assess: Callable[[Any], Verdict]
) -> Record:
    """Return the record of a passing answer, once a copy has been seen to load from it."""
    from helpers.checking.memory import packing, rebuild

    every = catalogue.exercises()
    earlier = {use: notebook[use] for use in every[: every.index(name)] if use in notebook}
    earlier = {use: value for use, value in earlier.items() if callable(value)}
    loaded = {exercise: function for function, exercise in carried.items()}
    try:
        try:
            packed, left_out = packing.pack(name, answer, notebook, carried), False
        except Exception:  # An exercise that cannot be carried need not hold back its callers.
            packed, left_out = packing.pack(name, answer, notebook, carried, earlier), True
        copy, names = rebuild.unpack(packed.text, loaded.get)
    except Exception as error:
        raise CannotCarry(_explain(error, _culprit(answer, notebook))) from error
    uses = [use for use in earlier if left_out or use in names]
    if left_out:
        names.update(earlier)
    if not packed.is_plain and (verdict := assess(copy)).status != "passed":
        raise CannotCarry(
            f"A copy of it fails away from this notebook. {verdict.message} "
            "Have it use what it needs directly, by name, and check it again."
        )
    return Record("passed", packed.source, uses, packed.text)


def answer_from(
    name: str, record: Record, uses: dict[str, Any], earlier: Callable[[str], Any]
) -> Any:
    """Return a record's answer, among names of its own that cannot clash with a notebook's.

    `uses` replace its copies of other exercises, and `earlier` finds those that it only names.
    """
    if not record.packed:
        names = dict(uses)
        exec(compile_remembering(record.source, f"your {name}"), names)
        return names[name]
    from helpers.checking.memory import rebuild

    answer, names = rebuild.unpack(record.packed, earlier)
    names.update(uses)
    names.setdefault(name, answer)
    return answer


def _explain(error: Exception, culprit: str | None) -> str:
    from helpers.checking.memory.packing import MAX_MEGABYTES, TooLarge

    subject = f"It uses `{culprit}`, which" if culprit else "What it uses"
    fault = f"cannot be saved ({error})"
    if isinstance(error, TooLarge):
        fault = f"takes more than the limit of {MAX_MEGABYTES} MB"
    return f"{subject} {fault}. Do without that, or make it inside the function, and check again."


def _culprit(answer: Any, notebook: dict[str, Any]) -> str | None:
    """Return the name of something that an answer reaches, and that cannot be packed alone."""
    from helpers.checking.memory.packing import pack

    for name, value in reversed(reached_globals(answer).items()):  # Its callers are before it.
        try:
            pack(name, value, notebook, carried)
        except Exception:
            return name
    return None
