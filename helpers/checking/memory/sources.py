"""Finds the text that a function's code was compiled from, since bytecode suits one Python only."""

import __future__

import ast
import linecache
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from types import CodeType
from typing import Any
from weakref import WeakKeyDictionary

from helpers.checking.memory.rebuild import Place, code_from_source

_places: WeakKeyDictionary[CodeType, Place] = WeakKeyDictionary()


def place_of(code: CodeType, notebook: dict[str, Any]) -> Place | None:
    """Return where code was written. Text counts only if it compiles to exactly this code."""
    if code in _places:
        return _places[code]
    name, line = code.co_name, code.co_firstlineno
    flags = code.co_flags & __future__.annotations.compiler_flag
    for text in _texts(code, notebook):
        # IPython compiles a statement at a time, and Python a file at a time.
        for source in (statement_at(text, line), text):
            with suppress(SyntaxError, ValueError, IndexError):
                for nth in range(source.count("lambda") if name == "<lambda>" else 1):
                    if code_from_source(source, flags, name, line, nth) == code:
                        return _places.setdefault(code, (source, flags, name, line, nth))
    return None


def statement_at(text: str, line: int) -> str:
    """Return the outermost statement that covers a line, below as many empty lines as it was."""
    for first, last in _spans(text):
        if first <= line <= last:
            return "\n" * (first - 1) + "\n".join(text.split("\n")[first - 1 : last]) + "\n"
    return ""


def _texts(code: CodeType, notebook: dict[str, Any]) -> Iterator[str]:
    yield "".join(linecache.getlines(code.co_filename))
    # Python keeps no text for `exec` or `%%time`, but it was a string in a cell or a variable.
    word = code.co_name.strip("<>")
    cells = notebook.get("In")
    for cell in reversed(cells) if isinstance(cells, list) else ():
        for node in ast.walk(_parsed(cell)) if isinstance(cell, str) and word in cell else ():
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                yield node.value
                if (ipython := sys.modules.get("IPython")) and (shell := ipython.get_ipython()):
                    yield shell.transform_cell(node.value)
    yield from [value for value in notebook.values() if type(value) is str and word in value]


@lru_cache(maxsize=64)
def _spans(text: str) -> list[tuple[int, int]]:
    return [
        (min(part.lineno for part in [node, *getattr(node, "decorator_list", [])]), node.end_lineno)
        for node in _parsed(text).body
        if node.end_lineno
    ]


def _parsed(text: str) -> ast.Module:
    try:
        return ast.parse(text)
    except (SyntaxError, ValueError):
        return ast.Module([], [])
