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
    """It `is_plain` if each name in it has one plain meaning, which nothing else touches."""

    entries: set[Entry]
    names: set[str]
    is_plain: bool


class Slicer:
    """`given` has the names that the lesson sets up, each with those that it uses."""

    def __init__(self, entries: list[Entry], given: dict[str, frozenset[str]]) -> None:
        self._given = given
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
        return Slice(needed, reached, not self._stars and all(map(self._is_plain, reached)))

    def _may_set(self, entry: Entry, name: str) -> bool:
        """Only an answer's cell may set a set-up name, or hide a builtin in passing."""
        if entry.in_answer:
            return True
        return name not in self._given and (
            name not in BUILTINS or entry.statement.kind in _DELIBERATE
        )

    def _is_plain(self, name: str) -> bool:
        statements = [entry.statement for entry in self._setters.get(name, [])]
        setters = {s.source: s for s in statements if name in s.names.binds | s.names.patches}
        if name in self._given or name in BUILTINS:  # It has one meaning already.
            return setters.keys() <= {_USUAL_IMPORT}
        return len(setters) <= 1 and all(statement.is_plain for statement in setters.values())
