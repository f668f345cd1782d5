"""A cell's source as separate top-level statements, so that a bad one spoils no other."""

import ast
import re
import sys
import warnings
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Literal

from autograder.content.code import DEFINES, plain_python
from autograder.grading.program.names import Names, names_in

Kind = Literal["definition", "stub", "import", "star import", "broken", "other"]

_PARSE_ERRORS = (SyntaxError, ValueError, RecursionError, MemoryError)
_STARTS_STATEMENT = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#)\]}]")
_ASSIGNED = re.compile(r"(?:type +)?(\w+) *=")
_CALLED = re.compile(r"(?<![\w.])(\w+)\(")
_LONGEST_JOIN = 30


@dataclass(frozen=True)
class Statement:
    """`line` is where it starts in its cell. A `broken` one does not parse; `error` says why.

    A plain one is a library's import, a constant or a function with no state: it means the same
    wherever in the notebook it runs.
    """

    source: str
    line: int
    kind: Kind
    names: Names
    error: str = ""
    is_plain: bool = False


@lru_cache(maxsize=256)  # Most of a submission's cells are the lesson's own.
def statements_in(cell: str) -> tuple[Statement, ...]:
    with warnings.catch_warnings(action="ignore"):
        try:
            return tuple(_parse(cell, first_line=1))
        except _PARSE_ERRORS:
            return tuple(_salvage(plain_python(cell)))


def _salvage(cell: str) -> list[Statement]:
    """Cut a cell where lines start at the margin, and parse the pieces one by one."""
    try:
        return _parse(cell, first_line=1)
    except _PARSE_ERRORS:
        lines = cell.split("\n")
    starts = sorted({0} | {i for i, line in enumerate(lines) if _STARTS_STATEMENT.match(line)})
    pieces = ["\n".join(lines[a:b]) for a, b in pairwise([*starts, len(lines)])]
    found: list[Statement] = []
    retries_left = 2 * len(cell) + 10_000  # in characters, so that the time stays linear
    index = 0
    while index < len(pieces):
        line, first_error = starts[index] + 1, None
        # A decorator, a long string or an open bracket can carry on at the margin.
        for end in range(index + 1, min(index + _LONGEST_JOIN, len(pieces)) + 1):
            joined = "\n".join(pieces[index:end])
            try:
                found += _parse(joined, line)
                index, first_error = end, None
                break
            except _PARSE_ERRORS as error:
                first_error = first_error or error
                unfinished = re.search("never closed|unterminated triple", str(error))
                if not (unfinished or pieces[end - 1].startswith("@")) or retries_left <= 0:
                    break
                retries_left -= len(joined)
        if first_error:
            found.append(_broken(pieces[index], line, first_error))
            index += 1
    return found


def _broken(source: str, line: int, error: BaseException) -> Statement:
    reason = "it is too deeply nested, or holds a character that Python cannot read"
    if isinstance(error, SyntaxError) and error.lineno:
        text = (error.text or "").strip()[:200]
        reason = f"{error.msg}, in line {line + error.lineno - 1} of its cell: `{text}`"
    # IPython, or the course's own Python, may yet be able to run it.
    assigned = _ASSIGNED.match(source)
    binds = frozenset([assigned[1]] if assigned else DEFINES.findall(source))
    names = Names(binds, uses=frozenset(_CALLED.findall(source)) - binds)
    return Statement(source, line, "broken", names, reason)


def _parse(source: str, first_line: int) -> list[Statement]:
    # The parser counts columns in bytes.
    lines = source.encode().split(b"\n")
    found = []
    for node in ast.parse(source).body:
        decorators = getattr(node, "decorator_list", [])
        start = decorators[0].lineno if decorators else node.lineno
        own = lines[start - 1 : node.end_lineno]
        own[-1] = own[-1][: node.end_col_offset]
        own[0] = own[0][node.col_offset :]
        text = b"\n".join(own).decode()
        line = first_line + start - 1
        names = names_in(node, text)
        found.append(Statement(text, line, _kind(node), names, is_plain=_is_plain(node)))
    return found


def _kind(node: ast.stmt) -> Kind:
    match node:
        case ast.FunctionDef(body=body) if all(map(_is_placeholder, body)):
            return "stub"
        case ast.FunctionDef() | ast.ClassDef() | ast.Assign(value=ast.Lambda()):
            return "definition"
        case ast.ImportFrom(names=[ast.alias("*")]):
            return "star import"
        case ast.Import() | ast.ImportFrom():
            return "import"
    return "other"


def _is_plain(node: ast.AST | None) -> bool:
    match node:
        case ast.FunctionDef(args=args, decorator_list=[]) | ast.Lambda(args=args):
            return all(map(_is_plain, [*args.defaults, *args.kw_defaults]))
        case ast.Assign([ast.Name()], value) | ast.Expr(value) | ast.UnaryOp(operand=value):
            return _is_plain(value)
        case ast.ImportFrom(module=str(module), names=names):
            return _is_library(module) and names[0].name != "*"
        case ast.Import(names=names):
            return all(_is_library(alias.name) for alias in names)
    return node is None or isinstance(node, ast.Constant)


def _is_library(module: str) -> bool:
    """A module of the student's own may hold settings that other cells change."""
    top = module.partition(".")[0]
    return top in sys.stdlib_module_names or top in ("numpy", "scipy", "matplotlib", "helpers")


def _is_placeholder(node: ast.stmt) -> bool:
    match node:
        case ast.Raise(ast.Name("NotImplementedError") | ast.Call(ast.Name("NotImplementedError"))):
            return True
    return isinstance(node, ast.Pass) or (
        isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    )
