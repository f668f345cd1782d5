"""Finds the earlier statements that a cell depends on, so that a build runs no others."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from autograder.grading.program.names import Names, names_in


class Statement(NamedTuple):
    node: ast.stmt
    source: str
    names: Names


def statements(cell_source: str) -> Iterator[Statement]:
    """Yield a cell's statements, with `if ready(...)` opened: our answers are always ready."""
    for node in ast.parse(cell_source).body:
        match node:
            case ast.If(test=ast.Call(func=ast.Name("ready")), body=body):
                yield from statements("\n".join(map(ast.unparse, body)))
            case _:
                source = ast.unparse(node)
                yield Statement(node, source, names_in(node, source))


def needed(earlier: list[Statement], cell: list[Statement]) -> list[int]:
    """Return the positions in `earlier` of the statements that `cell` depends on."""
    every = earlier + cell
    functions = {s.node.name: s.names.uses for s in every if isinstance(s.node, ast.FunctionDef)}
    imports = [s for s in every if isinstance(s.node, ast.Import | ast.ImportFrom)]
    imported = {name for s in imports for name in s.names.binds}
    wanted: set[str] = set()
    chosen = []
    for position, (node, _, names) in reversed(list(enumerate(every))):
        # Drawing from a generator changes what it gives next, however it is passed.
        changes = (names.changes | {name for name in names.uses if "rng" in name}) - imported
        if position < len(earlier):
            if wanted.isdisjoint(names.binds | (changes - functions.keys())):
                continue
            chosen.append(position)
        if not isinstance(node, ast.If | ast.While | ast.Try):
            wanted -= names.binds
        wanted |= _with_globals(names.uses - _loop_variables(node), functions)
    return chosen[::-1]


def _with_globals(names: frozenset[str], functions: dict[str, frozenset[str]]) -> frozenset[str]:
    """A function reads its globals when it is called, which may be long after it was defined."""
    more = names.union(*(functions.get(name, ()) for name in names))
    return names if more == names else _with_globals(more, functions)


def _loop_variables(node: ast.stmt) -> set[str]:
    if not isinstance(node, ast.For):
        return set()

    def named(part: ast.expr) -> set[str]:
        return {inner.id for inner in ast.walk(part) if isinstance(inner, ast.Name)}

    return named(node.target) - named(node.iter)
