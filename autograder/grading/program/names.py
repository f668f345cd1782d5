"""Which notebook-level names a statement binds, changes and uses."""

import ast
import symtable
from collections.abc import Iterator
from typing import NamedTuple

_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda)


class Names(NamedTuple):
    """`changes` may be altered in place. `sets_later` change when a function defined here runs."""

    binds: frozenset[str] = frozenset()
    changes: frozenset[str] = frozenset()
    uses: frozenset[str] = frozenset()
    sets_later: frozenset[str] = frozenset()


def names_in(statement: ast.stmt, source: str) -> Names:
    module = symtable.symtable(source, "<cell>", "exec")
    symbols = module.get_symbols()
    inner = [symbol for symbol in _inner_symbols(module) if symbol.is_global()]
    changes = frozenset(_changed(statement))
    body = {name for child in ast.iter_child_nodes(statement) for name in _changed(child)}
    return Names(
        binds=frozenset(s.get_name() for s in symbols if s.is_assigned() or s.is_imported()),
        changes=changes,
        uses=changes | {s.get_name() for s in symbols + inner if s.is_referenced()},
        sets_later=frozenset(
            s.get_name() for s in inner if s.is_assigned() or s.get_name() in body
        ),
    )


def _inner_symbols(table: symtable.SymbolTable) -> Iterator[symtable.Symbol]:
    for child in table.get_children():
        yield from child.get_symbols()
        yield from _inner_symbols(child)


def _changed(node: ast.AST) -> Iterator[str]:
    """Yield x for `x[0] = 1`, `x += 1`, `x.append(1)` and `fill(x)`."""
    targets: list[ast.expr] = []
    match node:
        case ast.Subscript(ctx=ast.Store() | ast.Del()) | ast.Attribute(ctx=ast.Store()):
            targets = [node]
        case ast.AugAssign():
            targets = [node.target]
        case ast.Expr(ast.Call(func=ast.Name("print" | "display"))):
            return
        case ast.Expr(ast.Call(func=function, args=args)):
            targets = [function, *args] if isinstance(function, ast.Attribute) else args
    for target in targets:
        while isinstance(target, ast.Subscript | ast.Attribute):
            target = target.value
        if isinstance(target, ast.Name):
            yield target.id
    if not isinstance(node, _SCOPES):
        for child in ast.iter_child_nodes(node):
            yield from _changed(child)
