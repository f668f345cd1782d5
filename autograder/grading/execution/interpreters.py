"""Finds the Python that a course names, and asks it what it has."""

import json
import os
import pkgutil
import re
import shutil
import site
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from autograder.errors import UserError
from autograder.grading.execution.child import survey
from autograder.grading.execution.own_paths import OWN_PATHS
from autograder.grading.limits import PYTHON_VERSION

OLDEST = (3, 11)
_ANSWER_SECONDS = 120
_IN_AN_ENVIRONMENT = ("bin/python", "bin/python3", "Scripts/python.exe", "python.exe")


@dataclass(frozen=True)
class Interpreter:
    """`installed` has the version of each distribution in `folders`."""

    executable: str
    prefix: str
    version: str
    folders: list[str]
    installed: dict[str, str]

    @property
    def is_own(self) -> bool:
        return Path(self.prefix).resolve() == Path(sys.prefix).resolve()

    def lacks(self, requirements: list[str]) -> list[str]:
        """Return the requirements that it does not meet, or that only pip can judge."""
        have = {canonicalize_name(name): version for name, version in self.installed.items()}
        short = ".".join(self.version.split(".")[:2])
        markers = {"python_version": short, "python_full_version": self.version}

        def meets(wanted: Requirement) -> bool:
            if wanted.marker and not wanted.marker.evaluate(markers):
                return True
            version = have.get(canonicalize_name(wanted.name))
            if not version or wanted.extras or wanted.url:
                return False
            return wanted.specifier.contains(version, prereleases=True)

        return [text for text in requirements if not meets(Requirement(text))]

    def modules(self) -> list[str]:
        """Return the top-level names that `import` finds outside the standard library."""
        names = {module.name for module in pkgutil.iter_modules(self.folders)}
        # A namespace package is a folder with no __init__.py.
        names.update(p.name for f in self.folders for p in Path(f).iterdir() if p.is_dir())
        return sorted(name for name in names if name.isidentifier() and not name.startswith("__"))


@cache
def own() -> Interpreter:
    """Return the grader's own as a child sees it, which is with no other folder of the user's."""
    seen = {*site.getsitepackages(), *OWN_PATHS}
    return Interpreter(**survey.survey([each for each in survey.package_folders() if each in seen]))


def find(python: str) -> Interpreter:
    """Return the interpreter for a version, a command, or a path to one or to its environment."""
    if PYTHON_VERSION.fullmatch(python):
        return _of_version(python)
    path = Path(python)
    if path.is_absolute() and path.is_dir():
        if executable := executable_in(path):
            return ask(executable)
        raise UserError(f"{path} is not a virtual environment: it holds no Python.")
    if executable := shutil.which(python):
        return ask(executable)
    raise UserError(
        f"There is no program {path}." if path.is_absolute() else f"No {python} is on the PATH."
    )


def executable_in(environment: Path) -> str | None:
    paths = (environment / name for name in _IN_AN_ENVIRONMENT)
    return next((str(path) for path in paths if path.is_file()), None)


def ask(*command: str) -> Interpreter:
    said = output_of(*command, "--version")
    if not (found := re.match(r"Python (\d+\.\d+)", said)):
        raise UserError(f"{command[0]} is not a Python. It says: {said[:200]}")
    _require_recent(found[1])
    report = output_of(*command, "-I", survey.__file__)
    return Interpreter(**json.loads(re.findall(r'^\{"executable".*', report, re.MULTILINE)[-1]))


def output_of(*command: str, seconds: float | None = _ANSWER_SECONDS) -> str:
    """Return what a program prints. If it fails, raise with its last words."""
    variables = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=variables,
            errors="replace",
            timeout=seconds,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise UserError(f"{command[0]} does not run: {error}") from error
    if done.returncode:
        lines = [line[:300] for line in done.stdout.splitlines() if line.strip()]
        program = command[command.index("-m") + 1] if "-m" in command else command[0]
        raise UserError("\n  ".join([f"{program} failed:", *lines[-15:]]))
    return done.stdout.strip()


def _of_version(version: str) -> Interpreter:
    _require_recent(version)
    if f"{own().version}.".startswith(f"{version}."):
        return own()
    for command in _candidates(".".join(version.split(".")[:2])):
        try:
            found = ask(*command)
        except UserError:
            continue  # pyenv leaves a command on the PATH even for a version that is not active.
        if f"{found.version}.".startswith(f"{version}."):
            return found
    raise UserError(
        f"No Python {version} was found on the PATH, or among those of pyenv and uv. "
        "Install it, or give the path to it."
    )


def _candidates(version: str) -> Iterator[list[str]]:
    for folder in os.get_exec_path():
        if path := shutil.which(f"python{version}", path=folder):
            yield [path]
    if sys.platform == "win32":
        yield ["py", f"-{version}"]
    pyenv = Path(os.environ.get("PYENV_ROOT") or Path.home() / ".pyenv", "versions")
    uv = Path(os.environ.get("UV_PYTHON_INSTALL_DIR") or Path.home() / ".local/share/uv/python")
    for prefix in sorted([*pyenv.glob(f"{version}.*"), *uv.glob(f"cpython-{version}.*")]):
        if path := executable_in(prefix):
            yield [path]


def _require_recent(version: str) -> None:
    if tuple(map(int, version.split(".")[:2])) < OLDEST:
        raise UserError(f"That is Python {version}, and grading takes 3.11 or later.")
