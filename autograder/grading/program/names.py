"""Which notebook-level names a statement binds, changes and uses."""

import ast
import symtable
from collections.abc import Iterator
from typing import NamedTuple

_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda)


class Names(NamedTuple):
    """`changes` may be altered in place. `patches` surely are, now or when a function here runs."""

    binds: frozenset[str] = frozenset()
    changes: frozenset[str] = frozenset()
    uses: frozenset[str] = frozenset()
    patches: frozenset[str] = frozenset()


def names_in(statement: ast.stmt, source: str) -> Names:
    module = symtable.symtable(source, "<cell>", "exec")
    symbols = module.get_symbols()
    inner = [symbol for symbol in _inner_symbols(module) if symbol.is_global()]
    # Walking a tree is slow, and what a function does with its own names is of no interest.
    nodes = [] if isinstance(statement, _SCOPES) else list(_outside_functions(statement))
    stored = {name for node in nodes for name in _roots(_stored_into(node))}
    changes = stored.union(*(_roots(_passed_in(node)) for node in nodes))
    return Names(
        binds=frozenset(s.get_name() for s in symbols if s.is_assigned() or s.is_imported()),
        changes=frozenset(changes),
        uses=frozenset(changes | {s.get_name() for s in symbols + inner if s.is_referenced()}),
        patches=frozenset(stored | {s.get_name() for s in inner if s.is_assigned()}),
    )


def _inner_symbols(table: symtable.SymbolTable) -> Iterator[symtable.Symbol]:
    for child in table.get_children():
        yield from child.get_symbols()
        yield from _inner_symbols(child)


def _outside_functions(node: ast.AST) -> Iterator[ast.AST]:
    yield node
    if not isinstance(node, _SCOPES):
        for child in ast.iter_child_nodes(node):
            yield from _outside_functions(child)


def _stored_into(node: ast.AST) -> list[ast.expr]:
    """Return the target of `x[0] = 1`, `x.a = 1` or `x += 1`."""
    match node:
        case ast.Subscript(ctx=ast.Store() | ast.Del()) | ast.Attribute(ctx=ast.Store()):
            return [node]
        case ast.AugAssign():
            return [node.target]
    return []


def _passed_in(node: ast.AST) -> list[ast.expr]:
    """Return what a call such as `x.append(1)` or `fill(x)` may change."""
    match node:
        case ast.Expr(ast.Call(func=ast.Name("print" | "display"))):
            return []
        case ast.Expr(ast.Call(func=function, args=args)):
            return [function, *args] if isinstance(function, ast.Attribute) else args
    return []


def _roots(targets: list[ast.expr]) -> Iterator[str]:
    for target in targets:
        while isinstance(target, ast.Subscript | ast.Attribute):
            target = target.value
        if isinstance(target, ast.Name):
            yield target.id
