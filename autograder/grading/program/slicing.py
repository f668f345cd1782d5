"""Which of a notebook's statements an answer needs."""

import builtins
import re
from collections import defaultdict
from dataclasses import dataclass

from autograder.grading.program.statements import Statement

_BUILTINS = frozenset(vars(builtins))
_DELIBERATE = ("definition", "stub", "import")
_MOST_SET_BY_A_CALL = 20  # Without a bound, the work could grow with the square of the code.


@dataclass(frozen=True, eq=False)
class Entry:
    """A statement in its place in the notebook."""

    statement: Statement
    cell: int
    in_answer: bool


class Slicer:
    def __init__(self, entries: list[Entry], given: dict[str, frozenset[str]]) -> None:
        self._given = given
        self._stars = [entry for entry in entries if entry.statement.kind == "star import"]
        self._setters: dict[str, list[Entry]] = defaultdict(list)
        # Calling a function that says `global x` or `x.append(1)` changes x.
        set_by: dict[str, list[str]] = {}
        for entry in entries:
            for function in entry.statement.names.binds:
                set_by[function] = sorted(entry.statement.names.sets_later)[:_MOST_SET_BY_A_CALL]
        self._set_later = set[str]().union(*set_by.values()) - given.keys()
        for entry in entries:
            names = entry.statement.names
            touched = set(names.binds | names.changes)
            if entry.statement.kind == "other":
                touched.update(*(set_by.get(name, ()) for name in names.uses))
            for name in touched - self._protected(entry, touched):
                self._setters[name].append(entry)

    def _protected(self, entry: Entry, names: set[str]) -> set[str]:
        """Return those of the names that this statement has no right to set."""
        if entry.in_answer:
            return set()
        deliberate = entry.statement.kind in _DELIBERATE
        return {n for n in names if n in self._given or (n in _BUILTINS and not deliberate)}

    def needs(self, answer: str, checked_at: int) -> tuple[set[Entry], set[str]]:
        """Return the statements and the names that an answer reaches.

        Experiments further down than the answer's check do not alter what it already had.
        """
        reached, pending, needed = {answer}, [answer], set[Entry]()
        while pending:
            name = pending.pop()
            through_given = self._given.get(name, frozenset()) - reached
            pending += through_given
            reached |= through_given
            setters = self._setters.get(name, [])
            binders = [entry for entry in setters if name in entry.statement.names.binds]
            settled = any(entry.cell <= checked_at for entry in binders)
            if not binders and name not in self._given and name not in _BUILTINS:
                needed.update(self._stars)
            # Passing a function or a module to something, as in check(f), does not change it.
            is_data = binders[-1].statement.kind == "other" if binders else name in self._set_later
            # Assigning to an attribute changes a class too: methods can be added in later cells.
            patches = [e for e in setters if re.match(rf"{name}\.\w+ *=[^=]", e.statement.source)]
            for entry in setters if is_data else binders + patches:
                late = entry.cell > checked_at and entry.statement.kind not in _DELIBERATE
                if entry not in needed and not (settled and late):
                    needed.add(entry)
                    pending += entry.statement.names.uses - reached
                    reached |= entry.statement.names.uses
        return needed, reached
