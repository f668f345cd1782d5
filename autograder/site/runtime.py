"""Packs the browser's Python so that it is small to fetch and quick to start."""

import json
import lzma
import re
import shutil
import tarfile
import zipfile
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from autograder.site.cache import cached, fingerprint
from autograder.site.downloads import downloads
from autograder.site.tools import node_program, run

COMPILER = Path(__file__).with_name("compile_startup.mjs")
INTERPRETER_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
# These two carry JupyterLab extensions. The kernel's own wheels are inside the second.
NOT_FOR_THE_KERNEL = ("jupyterlab_widgets", "jupyterlite_pyodide_kernel")
KERNEL_WHEEL = re.compile(r"/static/pypi/(ipykernel|piplite|pyodide_kernel)-.*\.whl$")
NEVER_RUN = re.compile(
    r"""(^|/)(tests|f2py|labextension|nbextension|_examples)/ | \.data/ | /RECORD$
      | \.(pyi|pxd|pyx|a|c|h|png)$ | ^numpy/.*_tests\..*\.so$
      | ^pygments/lexers/(?!__init__|_mapping|python|special)""",
    re.VERBOSE,
)


def runtime() -> Path:
    """Return a folder with the interpreter, its standard library and `packages.zip.xz`."""
    source = downloads()
    key = fingerprint(source.name, Path(__file__), COMPILER)
    return cached("runtime", key, lambda folder: _pack(source, folder))


def _pack(source: Path, folder: Path) -> None:
    with TemporaryDirectory() as scratch:
        work = Path(scratch)
        with tarfile.open(source / "pyodide.tgz") as tarball:
            tarball.extractall(work, filter="data")
        pyodide, stdlib, packages = work / "package", work / "stdlib", work / "packages"
        shutil.unpack_archive(pyodide / "python_stdlib.zip", stdlib)
        for wheel in _kernel_wheels(source):
            wheel.extractall(packages, [n for n in wheel.namelist() if not NEVER_RUN.search(n)])
        run("compile the browser's Python", node_program("node"), COMPILER, work, cwd=work)

        for name in INTERPRETER_FILES:
            shutil.copy(pyodide / name, folder)
        (folder / "python_stdlib.zip").write_bytes(_zipped(stdlib, zipfile.ZIP_DEFLATED))
        # Compressed as a whole, which is far smaller than file by file.
        whole = _zipped(packages, zipfile.ZIP_STORED)
        (folder / "packages.zip.xz").write_bytes(lzma.compress(whole))
        # With no packages in the lock file, Pyodide never looks for one on another host.
        lock = json.loads((pyodide / "pyodide-lock.json").read_bytes()) | {"packages": {}}
        (folder / "pyodide-lock.json").write_text(json.dumps(lock), encoding="utf-8")


def _kernel_wheels(source: Path) -> Iterator[zipfile.ZipFile]:
    for path in sorted(source.glob("*.whl")):
        with zipfile.ZipFile(path) as wheel:
            if not path.name.startswith(NOT_FOR_THE_KERNEL):
                yield wheel
            for name in filter(KERNEL_WHEEL.search, wheel.namelist()):
                yield zipfile.ZipFile(BytesIO(wheel.read(name)))


def _zipped(folder: Path, compression: int) -> bytes:
    buffer = BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for file in sorted(filter(Path.is_file, folder.rglob("*"))):
            # A bare ZipInfo has a fixed date, so the same inputs give the same bytes.
            entry = zipfile.ZipInfo(file.relative_to(folder).as_posix())
            archive.writestr(entry, file.read_bytes(), compression, compresslevel=9)
    return buffer.getvalue()
