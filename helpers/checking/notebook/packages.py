"""Warns when an answer needs a package that the course does not grade with."""

import ast
import contextlib
import importlib.util
import sys
import tokenize
from collections.abc import Iterator
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Any

from helpers.checking import graded_with
from helpers.checking.model import Verdict
from helpers.checking.run.imports import Import, Needs, needs_of, plain_imports, statements_of
from helpers.checking.run.reads import reached_globals
from helpers.checking.show.cards import Card
from helpers.environment import is_installed


def package_warnings(verdict: Verdict, namespace: dict[str, Any]) -> list[Card]:
    if verdict.status == "not_attempted" or not (course := graded_with.read()):
        return []
    search = _Search({*course.modules, *sys.stdlib_module_names, "__main__"})
    search.in_notebook(verdict.exercise, namespace)
    if not search.missing:
        return []
    names = ", ".join(f"`{name}`" for name in search.missing)
    it = "it" if len(search.missing) == 1 else "them"
    message = (
        f"`{verdict.exercise}` depends on {' and '.join(dict.fromkeys(search.missing.values()))}. "
        f"The grader has Python {course.python} and NumPy {course.numpy}, but not {names}. "
        f"Before you hand in, rewrite the answer without {it} and take the import out, "
        f"or ask your instructor to add {it} to the course."
    )
    return [Card.note("warning", f"Your course does not grade with {names}", message)]


class _Search:
    """Follows imports through the student's own files. `missing` says how each package comes in."""

    def __init__(self, provided: set[str]) -> None:
        self.missing: dict[str, str] = {}
        self._provided = provided
        self._words_followed: dict[str, set[str]] = {}

    def in_notebook(self, answer: str, namespace: dict[str, Any]) -> None:
        history = namespace.get("_ih", [])  # IPython's `In`, under a name that nobody reuses.
        cells = [statements_of(source) for source in history]
        statements = [statement for cell in cells for statement in cell]
        needs = needs_of([answer], statements)
        needs.imports += _stars(needs, plain_imports(statements))
        # Even an unused import stops the answer's cell before it gets to the answer.
        for cell in reversed(cells):
            if places := [place for place, each in enumerate(cell) if answer in each.binds]:
                needs.imports += plain_imports(cell[: places[-1]])
                break
        self._follow(needs, package="", where="")
        # These came from `%run`, say, so only the objects can tell.
        for name in sorted(needs.unbound & namespace.keys()):
            for module in _modules_behind(namespace[name]):
                self._module(module, {name}, f"`{name}`")

    def _follow(self, needs: Needs, package: str, where: str) -> None:
        for node in needs.imports:
            for module in _imported(node, package):
                self._module(module, needs.words, f"`{ast.unparse(node)}`{where}")

    def _module(self, name: str, words: set[str], how: str) -> None:
        top = name.partition(".")[0]
        if top in self._provided or not (spec := _spec(top)):
            return
        places = [spec.origin or "", *(spec.submodule_search_locations or [])]
        if any(map(is_installed, filter(None, places))):
            self.missing.setdefault(top, how)
            return
        while name:
            self._own_file(name, words)
            name = name.rpartition(".")[0]

    def _own_file(self, name: str, words: set[str]) -> None:
        followed = self._words_followed.get(name)
        if (followed is not None and words <= followed) or not (spec := _spec(name)):
            return
        self._words_followed[name] = words | (followed or set())
        if not (spec.origin or "").endswith(".py"):
            return
        path, statements = Path(str(spec.origin)), []
        with contextlib.suppress(OSError, SyntaxError, ValueError), tokenize.open(path) as file:
            statements = statements_of(file.read())
        needs = needs_of(words, statements)
        needs.imports += plain_imports(statements)
        needs.words |= needs.unbound  # They may come from a star import.
        self._follow(needs, spec.parent or "", f" in {path.name}")


def _imported(node: Import, package: str) -> list[str]:
    """Return the modules that a statement may import: in `from a import b`, `b` can be one."""
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    try:
        module = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
    except ImportError:
        return []
    return [f"{module}.{alias.name}" for alias in node.names]


def _stars(needs: Needs, imports: list[Import]) -> Iterator[Import]:
    for node in imports:
        if isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
            offered = getattr(sys.modules.get(node.module or ""), "__dict__", {})
            if any(name in offered for name in needs.unbound if not name.startswith("_")):
                yield node


def _modules_behind(value: Any) -> list[str]:
    is_own = callable(value) and getattr(value, "__module__", None) == "__main__"
    values = [value, *(reached_globals(value).values() if is_own else ())]
    names = (
        each.__name__ if isinstance(each, ModuleType) else getattr(each, "__module__", None)
        for each in values
    )
    return [name for name in names if isinstance(name, str)]


def _spec(name: str) -> ModuleSpec | None:
    """Find a module without running any: to find `a.b`, Python would import `a`."""
    if "." in name or name in sys.modules:
        return getattr(sys.modules.get(name), "__spec__", None)
    try:
        return importlib.util.find_spec(name)
    except (ImportError, ValueError):
        return None
