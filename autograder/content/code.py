"""Reads and edits the Python in a lesson's cells."""

import ast
import re
import textwrap
import warnings
from functools import lru_cache

SOLUTION = re.compile(r"^( *)### BEGIN SOLUTION *\n(.*?)^ *### END SOLUTION *$", re.M | re.S)
DEFINES = re.compile(r"^[ \t]*(?:def|class)[ \t]+(\w+)", re.MULTILINE)
_PYTHON_CELL_MAGIC = re.compile(r"\A\s*%%(time|capture|prun)\b.*")
_PROMPT = re.compile(r"^[ \t]*(>>>|\.\.\.:?|In \[\d+\]:)( |$)", re.MULTILINE)
_TIMED_LINE = re.compile(r"^([ \t]*)%time[ \t]+", re.MULTILINE)
_MAGIC_LINE = re.compile(r"^([ \t]*)(%[a-zA-Z]|![^=]).*", re.MULTILINE)


def squeeze(text: str) -> str:
    """Return text without white space, which editors and converters change freely."""
    return _squeeze_again(text) if len(text) < 10_000 else "".join(text.split())


@lru_cache(maxsize=512)  # Most of what a class hands in is the lesson's own text.
def _squeeze_again(text: str) -> str:
    return "".join(text.split())


def plain_python(cell: str) -> str:
    """Take out IPython's syntax, and keep each line's number."""
    cell = _PYTHON_CELL_MAGIC.sub(lambda magic: "\n" * magic[0].count("\n"), cell)
    if cell.lstrip().startswith("%%"):
        return ""
    if _PROMPT.match(cell.lstrip()):  # Pasted from a terminal.
        cell = _PROMPT.sub("", cell)
    return _MAGIC_LINE.sub(r"\1pass", _TIMED_LINE.sub(r"\1", textwrap.dedent(cell)))


def runnable(cell: str) -> str:
    """Return a cell as it is if Python can read it, and otherwise without IPython's syntax."""
    return cell if parsed(cell) else plain_python(cell)


def parsed(source: str) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError):
        return None


def definitions_in(source: str) -> dict[str, str]:
    """Return the source of each top-level function and class, with its decorators."""
    tree, lines = parsed(source), source.split("\n")
    found = {}
    for node in tree.body if tree else []:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            start = min(part.lineno for part in [node, *node.decorator_list])
            found[node.name] = "\n".join(lines[start - 1 : node.end_lineno])
    return found


def without_markers(source: str) -> str:
    return SOLUTION.sub(lambda found: found[2].rstrip("\n"), source)


def with_body(answer_cell: str, name: str, typed: str) -> str:
    """Return an answer cell as a learner left it. `typed` is a body, or else the whole cell."""
    typed = textwrap.dedent(typed).strip("\n").rstrip()
    if re.search(rf"^(def {name}\(|class {name}\b|{name} = |from .* as {name}$)", typed, re.M):
        return typed
    if len(SOLUTION.findall(answer_cell)) != 1:
        raise ValueError(f"`{name}` has no single solution to replace: write the whole definition")
    return SOLUTION.sub(lambda found: textwrap.indent(typed, found[1]), answer_cell)


def behaviour(source: str) -> str:
    """Return code without its layout, comments, docstrings and messages, which are only words."""
    tree = parsed(source)
    return ast.unparse(_Wordless().visit(tree)) if tree else squeeze(source)


class _Wordless(ast.NodeTransformer):
    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        is_text = isinstance(node.value, ast.Constant) and isinstance(node.value.value, str)
        return None if is_text else self.generic_visit(node)

    def visit_Assert(self, node: ast.Assert) -> ast.AST:
        node.msg = None
        return node

    def visit_Raise(self, node: ast.Raise) -> ast.AST:
        match node.exc:
            case ast.Call(ast.Name("Wrong" | "AssertionError")) as call:
                call.args = []
        return node
