"""Tells the learner's own code, which is copied, from a library's, which is only named."""

import sys
from typing import Any

from helpers.environment import is_installed


def is_library(name: object) -> bool:
    """Return whether any later notebook can import the module of this name."""
    if not isinstance(name, str) or name == "__main__" or name not in sys.modules:
        return False
    package = name.partition(".")[0]
    if package == "helpers" or package in sys.stdlib_module_names:
        return True
    top = vars(sys.modules.get(package, sys.modules[name]))
    places = [top["__file__"]] if top.get("__file__") else top.get("__path__", [])
    return any(map(is_installed, places))


def is_importable(thing: Any) -> bool:
    """Return whether a function or a class can be found in a library under its own name."""
    module = getattr(thing, "__module__", None)
    if module is None or not is_library(module):
        return False
    found: Any = sys.modules[module]
    for name in getattr(thing, "__qualname__", "").split("."):
        found = getattr(found, name, None)
    return found is thing
