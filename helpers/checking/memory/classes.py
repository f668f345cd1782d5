"""Takes a learner's class apart for pickle.

What Python generated for a dataclass, a named tuple or an enumeration differs between versions, so
it is left out, and `rebuild` has it generated again.
"""

import dataclasses
import enum
import inspect
import typing
from types import FunctionType, MemberDescriptorType
from typing import Any

from helpers.checking.memory import rebuild
from helpers.checking.memory.origins import is_importable, is_library

_PYTHONS_OWN = {
    *("__dict__", "__weakref__", "__slots__", "__slotnames__", "__classdictcell__", "_abc_impl"),
    *("__annotations__", "__annotations_cache__", "__annotate__", "__annotate_func__"),
    *("__orig_bases__", "__parameters__", "__type_params__"),
}
_FIELD_OPTIONS = ("default", "default_factory", "init", "repr", "hash", "compare", "kw_only")
_CLASS_OPTIONS = ("init", "repr", "eq", "order", "unsafe_hash", "frozen")


def reduce_class(cls: Any) -> tuple[Any, ...]:
    """Return the recipe for an empty class, and what to fill it with, which may refer to it."""
    make, arguments = _empty(cls)
    generated, members, recipe = set[str](), {}, None
    if make is not rebuild.plain_class:
        generated = {
            name for name in vars(make(*arguments)) if not _is_written(vars(cls).get(name))
        }
    if make is rebuild.enumeration:
        members = {
            name: {key: value for key, value in vars(member).items() if not key.endswith("_")}
            for name, member in cls.__members__.items()
        }
    if "__dataclass_fields__" in vars(cls):
        generated |= {name for name, value in vars(cls).items() if _is_dataclass_part(name, value)}
        options = {name: getattr(cls.__dataclass_params__, name) for name in _CLASS_OPTIONS}
        recipe = (sorted(generated), list(map(_field, cls.__dataclass_fields__.values())), options)
    attributes = {"__qualname__": cls.__qualname__, "__module__": cls.__module__} | {
        name: value
        for name, value in vars(cls).items()
        if name not in generated | _PYTHONS_OWN and type(value) is not MemberDescriptorType
    }
    return make, arguments, (attributes, members, recipe), None, None, rebuild.fill_class


def _empty(cls: Any) -> tuple[Any, tuple[Any, ...]]:
    if issubclass(cls, enum.Enum):
        values = {name: member.value for name, member in cls.__members__.items()}
        return rebuild.enumeration, (cls.__name__, cls.__bases__, values)
    if issubclass(cls, tuple) and "_field_defaults" in vars(cls):
        return rebuild.named_tuple, (cls.__name__, cls._fields, cls.__new__.__defaults__ or ())
    needed = ["__module__", "__slots__"]
    if typing.Generic in cls.__mro__:
        needed.append("__orig_bases__")
    body = {name: vars(cls)[name] for name in needed if name in vars(cls)}
    maker = next(filter(is_importable, inspect.getmro(type(cls))))
    return rebuild.plain_class, (maker, type(cls), cls.__name__, cls.__bases__, body)


def _is_written(value: Any) -> bool:
    return type(value) is FunctionType and not is_library(value.__globals__.get("__name__"))


def _is_dataclass_part(name: str, value: Any) -> bool:
    if type(value) is not FunctionType:
        return name in ("__dataclass_fields__", "__dataclass_params__")
    code = getattr(inspect.unwrap(value), "__code__", value.__code__)
    is_written_for_it = code.co_qualname.startswith("__create_fn__")
    return is_written_for_it or (name == "__replace__" and not _is_written(value))


def _field(field: Any) -> tuple[str, str, dict[str, Any]]:
    options = {name: getattr(field, name) for name in _FIELD_OPTIONS}
    given = {name: value for name, value in options.items() if value is not dataclasses.MISSING}
    return field.name, field._field_type.name, given | {"metadata": dict(field.metadata)}
