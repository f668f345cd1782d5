"""Turns a course's `python` and `packages` into the interpreter that runs students' code."""

import json
import platform
import sys
from dataclasses import dataclass
from functools import cache

import numpy

from autograder.errors import UserError
from autograder.grading.execution.own_paths import OWN_PATHS, ROOT
from autograder.grading.limits import Limits

# Only our two packages come from where we are installed: beside them may be another NumPy. They go
# before any other nncourse that the environment has, and then yield to a notebook's own `helpers`.
_BOOTSTRAP = """\
import sys
from importlib.machinery import PathFinder
root = sys.argv[1]
sys.path += sys.argv[2:]
class Ours:
    def find_spec(name, *_):
        return PathFinder.find_spec(name, [root]) if name in ("autograder", "helpers") else None
sys.meta_path.insert(0, Ours)
import autograder, helpers
sys.meta_path.remove(Ours)
sys.meta_path.append(Ours)
"""


@dataclass(frozen=True)
class Environment:
    """`paths` are searched besides the interpreter's own, which leave out the user's packages."""

    executable: str
    python: str
    numpy: str
    paths: tuple[str, ...] = ()

    def command(self, code: str) -> list[str]:
        """Return the command that runs code there, with our `autograder` and `helpers`."""
        return [self.executable, "-P", "-s", "-c", _BOOTSTRAP + code, ROOT, *self.paths]

    def modules(self) -> list[str]:
        """Return the top-level names that can be imported, apart from the standard library's."""
        from autograder.grading.execution import interpreters

        is_own = self.executable == sys.executable
        found = interpreters.own() if is_own else interpreters.ask(self.executable)
        return sorted({*found.modules(), "helpers"} - {"autograder"})


def environment(limits: Limits) -> Environment:
    """Return where students' code runs. The first call may have to install packages."""
    return _environment(limits.python, limits.packages)


def describe(limits: Limits) -> str:
    """Return what students' code runs on, such as "Python 3.11.7 and NumPy 2.4.6"."""
    found = environment(limits)
    return f"Python {found.python} and NumPy {found.numpy}"


@cache
def _environment(python: str, packages: tuple[str, ...]) -> Environment:
    if python or packages:
        # Most courses name neither, and need not wait for these imports.
        from autograder.grading.execution.provisioning import provide

        try:
            found = provide(python, packages)
        except UserError as error:
            settings = {"python": python, "packages": packages}
            named = (f"{k} = {json.dumps(v, ensure_ascii=False)}" for k, v in settings.items() if v)
            raise UserError(f"Cannot grade with {' and '.join(named)}. {error}") from error
        if not found.is_own:
            return Environment(found.executable, found.version, found.installed["numpy"])
    return Environment(sys.executable, platform.python_version(), numpy.__version__, OWN_PATHS)
