"""Puts a packed answer together again, on any Python, without running a statement of its cells.

Records call these functions by name, so their names and parameters must stay.
"""

import ast
import base64
import builtins
import collections
import dataclasses
import functools
import importlib
import io
import linecache
import marshal
import operator
import pickle
import sys
import typing
import warnings
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib.util import MAGIC_NUMBER
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any
from weakref import WeakSet

# Source, compiler flags, the code's name and first line, and which of the line's lambdas it is.
Place = tuple[str, int, str, int, int]

_rebuilt_classes: WeakSet[type] = WeakSet()


def unpack(packed: str, earlier: Callable[[str], Any]) -> tuple[Any, dict[str, Any]]:
    """Return an answer and its own copy of its notebook's names. `earlier` finds an exercise."""
    reader = _Reader(base64.b64decode(packed), earlier)
    with warnings.catch_warnings(action="ignore"):
        answer, notebook = reader.load()
        while attributes := reader.load():
            for owner, name, value in attributes:
                setattr(owner, name, value)
        for submodule in reader.load():
            with suppress(ImportError):  # Another version may not need it imported.
                importlib.import_module(submodule)
    return answer, vars(notebook)


class _Reader(pickle.Unpickler):
    def __init__(self, data: bytes, earlier: Callable[[str], Any]) -> None:
        super().__init__(io.BytesIO(data))
        self._earlier = earlier

    def persistent_load(self, name: str) -> Any:
        return self._earlier(name)

    def find_class(self, module: str, name: str) -> Any:
        if module == "__main__":
            raise pickle.UnpicklingError(f"`{name}` exists only in its own notebook")
        try:
            return super().find_class(module, name)
        except (ImportError, AttributeError):
            # Libraries move things between their private modules, and keep the public name.
            public, private, _ = module.partition("._")
            if not private:
                raise
            return super().find_class(public, name)


def nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested(constant)


def code_from_source(source: str, flags: int, name: str, line: int, nth: int) -> CodeType:
    """Return the function that starts on a line: of several lambdas, the nth from the left."""
    filename = f"<your answer {zlib.crc32(source.encode()):x}>"
    program = _with_one_lambda(source, line, nth) if name == "<lambda>" else source
    every = nested(compile(program, filename, "exec", flags, dont_inherit=True))
    code = [code for code in every if (code.co_name, code.co_firstlineno) == (name, line)][0]
    lines = [f"{text}\n" for text in source.split("\n")]
    linecache.cache[filename] = (len(source), None, lines, filename)  # For a crash to quote.
    return code


def _with_one_lambda(source: str, line: int, nth: int) -> ast.Module:
    """Move the line's other lambdas off it: Pythons differ in the order that they compile them."""
    tree = ast.parse(source)
    lambdas = [n for n in ast.walk(tree) if isinstance(n, ast.Lambda) and n.lineno == line]
    chosen = sorted(lambdas, key=lambda node: node.col_offset)[nth]
    for other in set(lambdas) - set(ast.walk(chosen)):
        other.lineno, other.end_lineno = line + 1, line + 2
    return tree


def code_from_library(module: str, qualname: str) -> CodeType:
    """Return the code of an inner function, such as the wrapper from a library's decorator."""
    maker = operator.attrgetter(qualname.partition(".<locals>")[0])(importlib.import_module(module))
    return [code for code in nested(maker.__code__) if code.co_qualname == qualname][0]


def code_from_bytes(magic: bytes, version: str, data: bytes) -> CodeType:
    if magic != MAGIC_NUMBER:
        raise pickle.UnpicklingError(f"part of it was compiled for Python {version}")
    return marshal.loads(data)


def module(name: str) -> ModuleType:
    made = ModuleType(name)
    vars(made)["__builtins__"] = builtins  # C code looks for it here when it imports something.
    return made


def cell() -> CellType:
    return CellType()


def same(value: Any) -> Any:
    return value


def current_shell() -> Any:
    return sys.modules["IPython"].get_ipython()


def function(code: CodeType, home: ModuleType, cells: dict[str, CellType]) -> FunctionType:
    return FunctionType(code, vars(home), closure=tuple(cells[n] for n in code.co_freevars))


def fill_function(made: FunctionType, state: tuple[dict[str, Any], ...]) -> None:
    attributes, names, enclosed = state
    for name, value in attributes.items():
        setattr(made, name, value)
    made.__globals__.update(names)
    for name, holder in zip(made.__code__.co_freevars, made.__closure__ or (), strict=True):
        if name in enclosed:
            holder.cell_contents = enclosed[name]


def fill_instance(made: Any, attributes: dict[str, Any]) -> None:
    vars(made).update(attributes)


def cached(inner: Callable[..., Any], parameters: dict[str, Any]) -> Any:
    return functools.lru_cache(**parameters)(inner)


def fill_dispatcher(made: Any, registry: dict[type, Any]) -> None:
    for kind, implementation in registry.items():
        made.register(kind, implementation)


def plain_class(
    maker: Any, metaclass: type, name: str, bases: tuple[type, ...], body: dict[str, Any]
) -> type:
    """`maker` is the library's part of the metaclass. The learner's hooks have run once already."""
    ancestors = {ancestor for base in bases for ancestor in base.__mro__}
    hook = "__init_subclass__"
    hooks = {a: vars(a)[hook] for a in ancestors if a in _rebuilt_classes and hook in vars(a)}
    for ancestor in hooks:
        type.__delattr__(ancestor, hook)
    made = maker.__new__(metaclass, name, bases, body)
    for ancestor, method in hooks.items():
        type.__setattr__(ancestor, hook, method)
    _rebuilt_classes.add(made)
    return made


def named_tuple(name: str, fields: tuple[str, ...], defaults: tuple[Any, ...]) -> type:
    return collections.namedtuple(name, fields, defaults=defaults, rename=True)


def enumeration(name: str, bases: tuple[type, ...], members: dict[str, Any]) -> type:
    metaclass: Any = type(bases[-1])
    body = metaclass.__prepare__(name, bases)
    for member, value in members.items():
        body[member] = value
    return metaclass(name, bases, body)


def fill_class(made: Any, state: tuple[Any, ...]) -> None:
    attributes, members, recipe = state
    for name, value in attributes.items():
        type.__setattr__(made, name, value)
    for name, extras in members.items():
        vars(made[name]).update(extras)
    if recipe:
        _add_dataclass_methods(made, *recipe)


def _add_dataclass_methods(
    made: type, names: list[str], fields: list[Any], options: dict[str, bool]
) -> None:
    """Have this Python write the methods for a twin, which leaves the class's slots in place."""
    kinds = {"_FIELD_CLASSVAR": typing.ClassVar, "_FIELD_INITVAR": dataclasses.InitVar}
    declared = [(name, kinds.get(kind, Any), dataclasses.field(**f)) for name, kind, f in fields]
    body = {"__post_init__": made.__post_init__} if hasattr(made, "__post_init__") else {}
    twin = dataclasses.make_dataclass(made.__name__, declared, namespace=body, **options)  # type: ignore[arg-type]
    for name in vars(twin).keys() & names:
        type.__setattr__(made, name, vars(twin)[name])
