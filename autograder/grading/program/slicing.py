"""Which statements an answer seems to need, going by the names in them.

This is a guess, and no mark is lost on it alone: a failing answer also runs as Run All has it.
"""

import builtins
from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from autograder.grading.program.statements import Statement

BUILTINS = frozenset(vars(builtins))
_USUAL_IMPORT = "import numpy as np"
_DELIBERATE = ("definition", "stub", "import")


@dataclass(frozen=True, eq=False)
class Entry:
    """A statement in its place in the notebook."""

    statement: Statement
    cell: int
    in_answer: bool


class Slice(NamedTuple):
    """It `is_plain` if each name in it has one plain meaning, which nothing else touches.

    It `has_state` if it reaches an object that any code might change, by whatever name.
    `cells` are the places of the cells that set the answer or a name that is not plain, or that
    mention such an object.
    """

    entries: set[Entry]
    names: set[str]
    is_plain: bool
    has_state: bool
    cells: frozenset[int]


class Slicer:
    """`given` has the names that the lesson sets up, each with those that it uses."""

    def __init__(self, entries: list[Entry], given: dict[str, frozenset[str]]) -> None:
        self._entries, self._given = entries, given
        self._stars = [entry for entry in entries if entry.statement.kind == "star import"]
        self._setters: dict[str, list[Entry]] = defaultdict(list)
        for entry in entries:
            names = entry.statement.names
            for name in names.binds | names.changes | names.patches:
                self._setters[name].append(entry)

    def slice_for(self, answer: str, checked_at: int) -> Slice:
        """Experiments further down than the answer's check do not alter what it already had."""
        reached, pending, needed = {answer}, [answer], set[Entry]()
        while pending:
            name = pending.pop()
            setters = [e for e in self._setters.get(name, []) if self._may_set(e, name)]
            binders = [entry for entry in setters if name in entry.statement.names.binds]
            if not binders and name not in self._given and name not in BUILTINS:
                needed.update(self._stars)
            # Passing a function or a module to something, as in check(f), does not change it.
            if not binders or binders[-1].statement.kind != "other":
                setters = binders + [e for e in setters if name in e.statement.names.patches]
            if any(entry.cell <= checked_at for entry in binders):
                setters = [
                    e for e in setters if e.cell <= checked_at or e.statement.kind in _DELIBERATE
                ]
            uses = [entry.statement.names.uses for entry in setters if entry not in needed]
            new = self._given.get(name, frozenset()).union(*uses) - reached
            needed.update(setters)
            pending += new
            reached |= new
        state = set(filter(self._has_state, reached))
        unsure = {name for name in reached if not self._is_plain(name)}
        touching = [entry for name in {answer, *unsure} for entry in self._setting(name)]
        aliases = set(state)
        for entry in self._entries if state else ():
            if not aliases.isdisjoint(entry.statement.names.uses):
                touching.append(entry)
                aliases |= entry.statement.names.binds - reached
        cells = frozenset(entry.cell for entry in touching + self._stars)
        return Slice(needed, reached, not (unsure or self._stars), bool(state), cells)

    def _may_set(self, entry: Entry, name: str) -> bool:
        """Only an answer's cell may set a set-up name, or hide a builtin in passing."""
        if entry.in_answer:
            return True
        return name not in self._given and (
            name not in BUILTINS or entry.statement.kind in _DELIBERATE
        )

    def _setting(self, name: str) -> list[Entry]:
        entries = self._setters.get(name, [])
        return [e for e in entries if name in e.statement.names.binds | e.statement.names.patches]

    def _is_plain(self, name: str) -> bool:
        setters = {entry.statement.source: entry.statement for entry in self._setting(name)}
        if name in self._given or name in BUILTINS:  # It has one meaning already.
            return setters.keys() <= {_USUAL_IMPORT}
        return len(setters) <= 1 and all(statement.is_plain for statement in setters.values())

    def _has_state(self, name: str) -> bool:
        statements = (entry.statement for entry in self._setting(name))
        return not all(s.is_plain or s.error and s.source.startswith("def ") for s in statements)
