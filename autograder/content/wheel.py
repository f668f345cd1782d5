"""Builds the student wheel: `helpers`, some lessons' checks and the data, with no `autograder`."""

import base64
import hashlib
import zipfile
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

import helpers
from helpers import datasets
from helpers.checking import catalogue, graded_with

NAME = "nncourse_student"
HANDOUTS = "handouts.txt"
_WHEEL = b"Wheel-Version: 1.0\nGenerator: nncourse\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
REQUIRES = [
    "anywidget>=0.9",
    "ipywidgets>=8.1",
    "matplotlib>=3.9",
    "numpy>=2.0",
    "scipy>=1.13",
    "threadpoolctl",
]


def build_student_wheel(
    folder: Path,
    checks: dict[str, str],
    serves: Sequence[str] = (),
    with_data: bool = True,
    course: graded_with.GradedWith | None = None,
) -> Path:
    """Write the wheel into a folder. `checks` has each lesson's file of checks, by name.

    `serves` are the stamps of the handouts whose notebooks can run on it.
    """
    files = {name: path.read_bytes() for name, path in _contents(with_data).items()}
    files |= {f"helpers/lessons/{name}.json": text.encode() for name, text in checks.items()}
    files[f"helpers/lessons/{HANDOUTS}"] = "".join(f"{stamp}\n" for stamp in serves).encode()
    if course:
        files[f"helpers/lessons/{graded_with.FILE}"] = course.text.encode()
    records = [f"{name},sha256={_digest(data)},{len(data)}\n" for name, data in files.items()]
    # pip skips a wheel whose version it already has, so other contents need another version.
    number = f"{version('nncourse')}+c{hashlib.sha256(''.join(records).encode()).hexdigest()[:8]}"
    release = f"{NAME}-{number}"
    metadata = [
        "Metadata-Version: 2.1",
        f"Name: {NAME}",
        f"Version: {number}",
        "Summary: The checks, labs and data that nncourse's notebooks import.",
        "Requires-Python: >=3.11",
        *(f"Requires-Dist: {requirement}" for requirement in REQUIRES),
    ]
    about = {
        f"{release}.dist-info/METADATA": "\n".join([*metadata, ""]).encode(),
        f"{release}.dist-info/WHEEL": _WHEEL,
    }
    records += [f"{name},sha256={_digest(data)},{len(data)}\n" for name, data in about.items()]
    record = f"{release}.dist-info/RECORD"
    files |= about | {record: "".join([*records, f"{record},,\n"]).encode()}

    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{release}-py3-none-any.whl"
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)  # Undated, so the same course gives the same bytes.
            entry.external_attr = 0o100644 << 16
            method = zipfile.ZIP_STORED if name.endswith(".npz") else zipfile.ZIP_DEFLATED
            archive.writestr(entry, data, method)
    return path


def _contents(with_data: bool) -> dict[str, Path]:
    package, data = Path(helpers.__file__).parent, datasets.data_file("")
    contents = {
        f"helpers/{path.relative_to(package).as_posix()}": path
        for path in sorted(package.rglob("*"))
        if path.is_file()
        and "__pycache__" not in path.parts
        and path.parent not in (data, catalogue.INSTALLED)
    }
    if with_data:
        contents |= {f"helpers/data/{path.name}": path for path in sorted(data.glob("*.*"))}
    return contents


def _digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
