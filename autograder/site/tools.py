"""Runs the outside programs that a build needs, and explains their failures."""

import shutil
import subprocess
from pathlib import Path

from autograder.errors import UserError


def node_program(name: str) -> str:
    """Return the path of `node` or `npm`."""
    if path := shutil.which(name):
        return path
    raise UserError(
        f"Building the site needs Node.js 20 or later, and `{name}` is not on the PATH. "
        "Install Node.js, then run this again. Visitors to the site will not need it."
    )


def run(purpose: str, *command: str | Path, cwd: Path) -> None:
    """Run a command quietly. If it fails, say what it was for and how its output ended."""
    done = subprocess.run(
        command, cwd=cwd, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace"
    )
    if done.returncode:
        ending = "\n".join(line[:300] for line in done.stdout.strip().splitlines()[-12:])
        raise UserError(f"Could not {purpose}:\n{ending}")
