"""Fetches the makers' packages by name with pip and npm, so that any configured mirror is used."""

import hashlib
import sys
from pathlib import Path

from autograder.errors import UserError
from autograder.site.cache import cached, fingerprint
from autograder.site.tools import node_program, run

WHEEL_PINS = Path(__file__).with_name("wheels.txt")
PYODIDE = "pyodide@314.0.8"
PYODIDE_SHA256 = "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
BROWSER_PYTHON = ("--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32")


def downloads() -> Path:
    """Return a folder with the pinned wheels and `pyodide.tgz`."""
    return cached("downloads", fingerprint(WHEEL_PINS, PYODIDE_SHA256), _download)


def require_hash(file: Path, sha256: str) -> None:
    """Refuse a file that is not the pinned one."""
    found = hashlib.sha256(file.read_bytes()).hexdigest()
    if found != sha256:
        raise UserError(
            f"{file.name} is not the file that this course pins: its SHA-256 is {found}, "
            f"and should be {sha256}. Nothing was built from it."
        )


def _download(folder: Path) -> None:
    npm = node_program("npm")
    run(
        "download the browser's Python packages",
        *(sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"),
        *(*BROWSER_PYTHON, "--require-hashes", "--requirement", WHEEL_PINS),
        cwd=folder,
    )
    run(f"download {PYODIDE}", npm, "pack", "--ignore-scripts", PYODIDE, cwd=folder)
    (tarball,) = folder.glob("*.tgz")
    require_hash(tarball, PYODIDE_SHA256)
    tarball.rename(folder / "pyodide.tgz")
