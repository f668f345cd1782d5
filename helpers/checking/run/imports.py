"""Finds the imports that a name depends on, in the cells that ran or in a module's source."""

import ast
import dis
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from types import CodeType

_RUN_THEIR_BODY = ("time", "capture", "prun")
_CATCH_IMPORTS = {"ImportError", "ModuleNotFoundError", "Exception", "BaseException"}

Import = ast.Import | ast.ImportFrom


@dataclass
class Statement:
    """`later` is what its functions read when they are called. `changes` are as in `x[0] = 1`."""

    node: ast.stmt
    binds: set[str] = field(default_factory=set)
    changes: set[str] = field(default_factory=set)
    reads: set[str] = field(default_factory=set)
    later: set[str] = field(default_factory=set)
    words: set[str] = field(default_factory=set)


@dataclass
class Needs:
    """`words` are all the names and attributes in the needed code. No statement binds `unbound`."""

    imports: list[Import] = field(default_factory=list)
    words: set[str] = field(default_factory=set)
    unbound: set[str] = field(default_factory=set)


def needs_of(names: Iterable[str], statements: list[Statement]) -> Needs:
    needs, chosen = Needs(), set[int]()
    waiting = [(name, len(statements)) for name in sorted(names)]
    seen = set(waiting)
    while waiting:
        name, before = waiting.pop()
        for index in reversed(range(before)):
            statement = statements[index]
            if name in statement.binds or name in statement.changes:
                chosen.add(index)
                wanted = {(read, index) for read in statement.reads}
                wanted |= {(read, len(statements)) for read in statement.later}
                waiting += wanted - seen
                seen |= wanted
            if name in statement.binds:
                break
        else:
            needs.unbound.add(name)
    for index in sorted(chosen):
        needs.imports += _required_imports(statements[index].node)
        needs.words |= statements[index].words
    return needs


def plain_imports(statements: list[Statement]) -> list[Import]:
    """Return the imports that run whether or not anything uses them."""
    return [each.node for each in statements if isinstance(each.node, Import)]


@lru_cache(maxsize=4096)
def statements_of(source: str) -> list[Statement]:
    try:
        with warnings.catch_warnings(action="ignore"):  # They were shown when the code ran.
            match nodes := ast.parse(source).body:
                case [ast.Expr(ast.Call(ast.Attribute(attr="run_cell_magic"), arguments))]:
                    magic, _, body = map(ast.literal_eval, arguments)
                    return statements_of(body) if magic in _RUN_THEIR_BODY else []
            return [_statement(node) for node in nodes]
    except (SyntaxError, ValueError, TypeError, RecursionError):
        return []


def _statement(node: ast.stmt) -> Statement:
    """The compiler knows best which names are local."""
    found, module = Statement(node), ast.Module([node], [])
    code = compile(module, "", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    for instruction in dis.get_instructions(code):
        if instruction.opname in ("STORE_NAME", "STORE_GLOBAL"):
            found.binds.add(instruction.argval)
        elif _loads_global(instruction) and instruction.argval not in found.binds:
            found.reads.add(instruction.argval)
    is_definition = isinstance(node, ast.FunctionDef | ast.ClassDef)
    defers = is_definition or any(isinstance(part, ast.Lambda) for part in ast.walk(node))
    found.words.update(code.co_names)
    for inner in _inner_code(code):
        loaded = {each.argval for each in dis.get_instructions(inner) if _loads_global(each)}
        (found.later if defers else found.reads).update(loaded - found.binds)
        found.words.update(inner.co_names)
    for part in () if is_definition else ast.walk(node):
        if isinstance(part, ast.Subscript | ast.Attribute) and isinstance(part.ctx, ast.Store):
            while isinstance(part, ast.Subscript | ast.Attribute):
                part = part.value
            found.changes.update([part.id] if isinstance(part, ast.Name) else [])
    return found


def _loads_global(instruction: dis.Instruction) -> bool:
    return instruction.opname in ("LOAD_NAME", "LOAD_GLOBAL")


def _inner_code(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from _inner_code(constant)


def _required_imports(node: ast.AST) -> Iterator[Import]:
    match node:
        case ast.Import() | ast.ImportFrom():
            yield node
        case ast.Call(
            ast.Name("__import__" | "import_module") | ast.Attribute(attr="import_module"),
            [ast.Constant(str(name))],
        ):
            yield ast.Import([ast.alias(name)])
    optional = node.body if isinstance(node, ast.Try) and _has_fallback(node) else []
    for child in ast.iter_child_nodes(node):
        if child not in optional:
            yield from _required_imports(child)


def _has_fallback(node: ast.Try) -> bool:
    """Say whether code goes on another way if an import fails. `!pip install` is no other way."""
    caught = {
        name.id
        for handler in node.handlers
        for name in ast.walk(handler.type or ast.Name("BaseException"))
        if isinstance(name, ast.Name)
    }
    steps = [*node.body, *(step for handler in node.handlers for step in handler.body)]
    idle = ast.Pass | ast.Expr | ast.Raise
    only_imports = all(isinstance(step, Import | idle) for step in steps)
    imports_another = any(isinstance(step, Import) for step in steps[len(node.body) :])
    return bool(caught & _CATCH_IMPORTS) and (imports_another or not only_imports)
