"""The files that confined code may read: Python, its libraries, and `helpers` without its data."""

import sys
import sysconfig
from collections.abc import Iterator
from pathlib import Path

import numpy

import autograder
import helpers
from autograder.grading.execution.child.survey import PACKAGE_FOLDERS, package_folders

_SYSTEM_FILES = ("/dev/urandom", "/etc/ld.so.cache", "/etc/localtime", "/usr/share/zoneinfo")
_SYSTEM_LIBRARIES = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib")


def readable_paths() -> set[Path]:
    """Return what to allow. Landlock can only allow, so a folder with a secret comes in parts."""
    ours = Path(helpers.__file__).resolve().parent
    standard = Path(sysconfig.get_path("stdlib"))
    packages = _package_folders()
    libraries = {
        Path(sys.prefix, "lib"),
        Path(sys.base_prefix, "lib"),
        *map(Path, _SYSTEM_LIBRARIES),
    }

    roots = {ours, *map(Path, _SYSTEM_FILES), *packages}
    roots.update(path for path in _entries(standard) if path.name not in PACKAGE_FOLDERS)
    for folder in {folder.resolve() for folder in libraries}:
        # Only shared libraries: a folder there may hold another Python, with this course in it.
        roots.update(p for p in _entries(folder) if ".so" in p.name or "-linux-" in p.name)

    secrets = {Path(autograder.__file__).parent, ours / "data", ours.parent / "data"}
    # The environment may have another nncourse, of which nothing is needed.
    secrets.update(folder / name for folder in packages for name in ("autograder", "helpers"))
    resolved = {secret.resolve() for secret in secrets if secret.exists()} - {ours}
    return {path for root in roots for path in _without(root, resolved)}


def listable_paths() -> set[Path]:
    """Return the folders in which `import` must see the names of files."""
    found = {Path(sysconfig.get_path("stdlib")), *_package_folders(), Path(helpers.__file__).parent}
    return {folder for folder in found if folder.is_dir()}


def _package_folders() -> set[Path]:
    return {*map(Path, package_folders()), Path(numpy.__file__).parent.parent}


def _without(path: Path, secrets: set[Path]) -> Iterator[Path]:
    real = path.resolve()
    if not real.exists() or any(real.is_relative_to(secret) for secret in secrets):
        return
    if not any(secret.is_relative_to(real) for secret in secrets):
        yield real
    elif not path.is_symlink():  # A link to a folder above a secret leads to a checkout.
        for entry in _entries(real):
            yield from _without(entry, secrets)


def _entries(folder: Path) -> list[Path]:
    return list(folder.iterdir()) if folder.is_dir() else []
