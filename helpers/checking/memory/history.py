"""Recovers an answer's source, with the helpers and imports it needs, from the cells that ran."""

import ast
import builtins
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache


@dataclass
class Statement:
    """Few statements are ever needed, so what they read is worked out only on request."""

    node: ast.stmt
    binds: set[str]
    runs_later: bool  # A function reads its names when it is called, not when it is defined.

    @cached_property
    def source(self) -> str:
        return ast.unparse(self.node)

    @cached_property
    def reads(self) -> set[str]:
        parts = list(ast.walk(self.node))
        names = [part for part in parts if isinstance(part, ast.Name)]
        local = {part.arg for part in parts if isinstance(part, ast.arg)}
        if isinstance(self.node, ast.FunctionDef | ast.ClassDef):
            local |= {name.id for name in names if isinstance(name.ctx, ast.Store)}
        return {name.id for name in names if isinstance(name.ctx, ast.Load)} - local


def answer_source(
    name: str, cells: list[str], is_exercise: Callable[[str], object]
) -> tuple[str, list[str]]:
    """Return source that defines `name`, and the other exercises that it leaves to its caller."""
    statements = [statement for cell in cells for statement in statements_of(cell)]
    chosen: set[int] = set()
    uses: set[str] = set()
    waiting = [(name, len(statements))]
    while waiting:
        wanted, before = waiting.pop()
        if wanted != name and is_exercise(wanted):
            uses.add(wanted)
            continue
        index = next((i for i in reversed(range(before)) if wanted in statements[i].binds), None)
        if index is None and not hasattr(builtins, wanted):
            chosen.update(i for i in range(before) if "*" in statements[i].binds)
        elif index is not None and index not in chosen:
            chosen.add(index)
            limit = len(statements) if statements[index].runs_later else index
            waiting += [(read, limit) for read in statements[index].reads]
    return "\n".join(statements[index].source for index in sorted(chosen)), sorted(uses)


@lru_cache(maxsize=1024)
def statements_of(cell: str) -> list[Statement]:
    try:
        nodes = ast.parse(cell).body
    except (SyntaxError, ValueError):
        return []
    match nodes:  # IPython records a cell that starts with %%time as one call.
        case [ast.Expr(ast.Call(ast.Attribute(attr="run_cell_magic"), [*_, ast.Constant(body)]))]:
            return statements_of(body)
    return [statement for node in nodes if (statement := _definition(node))]


def _definition(node: ast.stmt) -> Statement | None:
    match node:
        case ast.FunctionDef() | ast.ClassDef():
            return Statement(node, {node.name}, True)
        case ast.Import() | ast.ImportFrom():
            binds = {alias.asname or alias.name.partition(".")[0] for alias in node.names}
            return Statement(node, binds, False)
        case ast.Assign() | ast.AnnAssign():
            names = (part for part in ast.walk(node) if isinstance(part, ast.Name))
            stored = {name.id for name in names if isinstance(name.ctx, ast.Store)}
            return Statement(node, stored, isinstance(node.value, ast.Lambda))
    return None
