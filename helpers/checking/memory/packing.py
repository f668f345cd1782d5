"""Packs an answer by value, as it stands, with everything that it reaches in its notebook.

This is pickle, taught to copy the learner's functions, classes and modules. cloudpickle does that
too, but its files load only in the Python that wrote them, and a record must outlive an upgrade.
"""

import base64
import functools
import importlib
import io
import marshal
import pickle
import re
import sys
import types
import warnings
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from importlib.util import MAGIC_NUMBER
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from helpers.checking.memory import rebuild, sources
from helpers.checking.memory.classes import reduce_class
from helpers.checking.memory.origins import is_importable, is_library
from helpers.checking.memory.wrappers import reduce_other
from helpers.checking.run.reads import global_names

MAX_MEGABYTES = 5
_MAX_BYTES = MAX_MEGABYTES * 1_000_000
_PROTOCOL = 4
_FUNCTION_PARTS = "__name__ __qualname__ __module__ __doc__ __defaults__ __kwdefaults__ __dict__"
_LOOK_UP_NAMES = {"eval", "exec", "globals", "vars"}
_UNNAMED_TYPES = {kind: name for name, kind in vars(types).items() if type(kind) is type}
_WRITTEN_IN_C = 1 << 8  # Py_TPFLAGS_IMMUTABLETYPE
_DISPATCHER = functools.singledispatch(len).__code__  # type: ignore[attr-defined]


class TooLarge(Exception):
    """What an answer reaches is past the limit."""


@dataclass(frozen=True)
class Packed:
    """`is_plain` means only functions, libraries and simple data, whose copies are exact."""

    text: str
    source: str
    is_plain: bool


def pack(
    name: str,
    answer: Any,
    notebook: dict[str, Any],
    references: Mapping[Any, str],
    without: Collection[str] = (),
) -> Packed:
    """Functions in `references` are only named. The names `without` are left out."""
    file = _Limited()
    packer = _Packer(file, notebook, references, without)
    with warnings.catch_warnings(action="ignore"):
        packer.dump((answer, packer.stand_in(notebook)))
        while attributes := packer.module_attributes():
            packer.dump(attributes)
        packer.dump([])
        packer.dump(packer.submodules())
    return Packed(base64.b64encode(file.getvalue()).decode(), packer.source(name), packer.is_plain)


class _Limited(io.BytesIO):
    def write(self, data: Any) -> int:
        if self.tell() + len(data) > _MAX_BYTES:
            raise TooLarge
        return super().write(data)


class _Packer(pickle.Pickler):
    """Namespaces and closure cells are packed empty and filled later, which allows for cycles."""

    def __init__(
        self,
        file: io.BytesIO,
        notebook: dict[str, Any],
        references: Mapping[Any, str],
        without: Collection[str],
    ) -> None:
        super().__init__(file, _PROTOCOL)
        self.is_plain = True
        self._notebook, self._references, self._without = notebook, references, without
        self._namespaces: dict[int, ModuleType] = {}
        self._cells: dict[int, CellType] = {}
        self._places: dict[CodeType, rebuild.Place] = {}
        self._library_of: dict[CodeType, str] = {}
        self._words: set[str] = set()  # All that the packed code could look up in a module.
        self._libraries: set[str] = set()
        self._own_modules: list[tuple[ModuleType, dict[str, Any]]] = []

    def persistent_id(self, thing: Any) -> str | None:
        return self._references.get(thing) if type(thing) is FunctionType else None

    def reducer_override(self, thing: Any) -> Any:
        kind = type(thing)
        if kind is FunctionType:
            return NotImplemented if is_importable(thing) else self._function(thing)
        if kind is CodeType:
            return self._code(thing)
        if issubclass(kind, ModuleType):
            return self._module(thing)
        if issubclass(kind, type):
            return self._class(thing)
        if issubclass(kind, np.ndarray) and thing.nbytes > _MAX_BYTES:
            raise TooLarge  # Before NumPy makes a copy of it.
        return reduce_other(thing)

    def stand_in(self, namespace: dict[str, Any]) -> ModuleType:
        """Return the module whose names a function from this namespace will have."""
        name = str(namespace.get("__name__", "__main__"))
        if is_library(name) and vars(sys.modules[name]) is namespace:
            return sys.modules[name]
        return self._namespaces.setdefault(id(namespace), ModuleType(name))

    def module_attributes(self) -> list[tuple[ModuleType, str, Any]]:
        """Return what the code packed so far may want from the learner's modules, once each."""
        return [
            (stand_in, name, left.pop(name))
            for stand_in, left in self._own_modules
            for name in list(left)
            if name in self._words or ("getattr" in self._words and not name.startswith("__"))
        ]

    def submodules(self) -> list[str]:
        """Return the likes of `scipy.special`, which importing `scipy` may not bring."""
        found, parents = [], sorted(self._libraries)
        while parents:
            children = (f"{parent}.{word}" for parent in parents for word in sorted(self._words))
            parents = [name for name in children if name in sys.modules]
            found += parents
        return found

    def source(self, name: str) -> str:
        """Return the statement that defines the answer, or else the first that it is made from."""
        named = [code for code in self._places if code.co_qualname.partition(".")[0] == name]
        for code in named or self._places:
            return sources.statement_at(self._places[code][0], code.co_firstlineno).strip()
        return ""

    def _function(self, function: Any) -> tuple[Any, ...]:
        code, home = function.__code__, self.stand_in(function.__globals__)
        if vars(function).get("__wrapped__") is open and is_library(home.__name__):
            return getattr, (io, "open")  # IPython gives each notebook a wrapper of it.
        if code is _DISPATCHER:
            default, registry = function.__wrapped__, dict(function.registry)
            return (
                functools.singledispatch,
                (default,),
                registry,
                None,
                None,
                rebuild.fill_dispatcher,
            )
        cells, enclosed = {}, {}
        for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            cells[name] = self._cells.setdefault(id(cell), CellType())
            with suppress(ValueError):  # It has no value yet.
                enclosed[name] = cell.cell_contents
        attributes = {part: getattr(function, part) for part in _FUNCTION_PARTS.split()}
        if vars(home) is function.__globals__:
            self._library_of[code] = home.__name__
        state = (attributes, {} if code in self._library_of else self._globals(function), enclosed)
        return rebuild.function, (code, home, cells), state, None, None, rebuild.fill_function

    def _globals(self, function: FunctionType) -> dict[str, Any]:
        code, namespace = function.__code__, function.__globals__
        wanted = ["__package__", *global_names(code)]
        parts = list(rebuild.nested(code))
        self._words.update(name for part in parts for name in part.co_names)
        if _LOOK_UP_NAMES.intersection(wanted):
            self.is_plain = False
            values = [c for part in parts for c in part.co_consts] + [*map(namespace.get, wanted)]
            texts = [text for text in values if type(text) is str and text != function.__doc__]
            words = re.findall(r"\w+", " ".join(texts))
            wanted += words
            self._words.update(words)
        left_out = self._without if namespace is self._notebook else ()
        return {n: namespace[n] for n in wanted if n in namespace and n not in left_out}

    def _code(self, code: CodeType) -> tuple[Any, ...]:
        with suppress(LookupError, AttributeError):
            address = (self._library_of[code], code.co_qualname)
            if rebuild.code_from_library(*address) is code:
                return rebuild.code_from_library, address
        if place := sources.place_of(code, self._notebook):
            self._places[code] = place
            return rebuild.code_from_source, place
        version = f"{sys.version_info.major}.{sys.version_info.minor}"
        return rebuild.code_from_bytes, (MAGIC_NUMBER, version, marshal.dumps(code))

    def _module(self, module: ModuleType) -> tuple[Any, ...]:
        if module in self._namespaces.values():
            return rebuild.module, (module.__name__,)
        stand_in = self.stand_in(vars(module))
        if stand_in is module:
            self._libraries.add(module.__name__)
            return importlib.import_module, (module.__name__,)
        self.is_plain = False
        self._own_modules.append((stand_in, dict(vars(module))))
        return rebuild.same, (stand_in,)

    def _class(self, cls: type) -> Any:
        if is_importable(cls):
            return NotImplemented
        if cls in _UNNAMED_TYPES:
            return getattr, (types, _UNNAMED_TYPES[cls])
        if cls.__flags__ & _WRITTEN_IN_C:
            return NotImplemented
        self.is_plain = False
        return reduce_class(cls)
