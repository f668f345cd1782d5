"""Fresh Python environments, for trying the course as it is installed elsewhere."""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from importlib.metadata import distribution
from pathlib import Path

from packaging.requirements import Requirement

from autograder.grading.execution.provisioning import NEEDS

CHECKOUT = Path(__file__).parents[2]


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def make_environment(folder, *packages, python=sys.executable):
    """Install packages into a new environment, with uv for speed, and return its Python."""
    uv = (sys.executable, "-m", "uv", "--quiet")
    run(*uv, "venv", "--python", python, folder)
    run(*uv, "pip", "install", "--link-mode=copy", "--python", folder, *packages)
    return folder / ("Scripts" if sys.platform == "win32" else "bin") / "python"


def like_ours(folder):
    """Make an environment from our own copies of what grading needs. Return its site-packages."""
    venv.create(folder, symlinks=os.name == "posix")
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": str(folder)}))
    waiting, tops = list(NEEDS), set()
    while waiting:
        wanted = Requirement(waiting.pop())
        if not wanted.marker or wanted.marker.evaluate({"extra": ""}):
            found = distribution(wanted.name)
            parts = {file.parts[0] for file in found.files} - {"..", "__pycache__"}
            new = {Path(found.locate_file(part)) for part in parts} - tops
            waiting += (found.requires or []) if new else []
            tops |= new
    for top in tops:
        if top.is_dir():
            skip = shutil.ignore_patterns("tests", "third_party")
            shutil.copytree(top, packages / top.name, ignore=skip, copy_function=_link_or_copy)
        else:
            _link_or_copy(top, packages / top.name)
    return packages


def _link_or_copy(source, target):
    try:
        os.link(source, target)
    except OSError:
        shutil.copy2(source, target)


def tiny_wheel(folder, name, version, source):
    about = f"{name}-{version}.dist-info"
    with zipfile.ZipFile(folder / f"{name}-{version}-py3-none-any.whl", "w") as wheel:
        wheel.writestr(f"{name}.py", source)
        wheel.writestr(
            f"{about}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
        )
        wheel.writestr(f"{about}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        wheel.writestr(f"{about}/RECORD", "")
