"""The self-study folder: making it, keeping it up to date, and opening it."""

import hashlib
import json
import os
from pathlib import Path

from autograder.errors import UserError
from autograder.files import write_if_changed
from autograder.shipped.masters import lesson_names, load
from autograder.shipped.notebooks import START_NOTEBOOK, study_files
from helpers.checking.memory import store
from helpers.formats import require_format

FORMAT = 1
# What was last written here. A file that still matches has none of the learner's work in it.
DELIVERED = store.FOLDER / "delivered" / "files.json"
# Frequent autosave, line numbers to match a check's messages, no news and no instructor's menus.
LAB_CONFIG = Path(__file__).parent / "study_config"


def update_folder(folder: Path) -> list[str]:
    """Add what is missing and refresh what is untouched. Return what to tell the learner."""
    if folder.is_file():
        raise UserError(f"{folder} is a file. Name a folder for the notebooks.")
    delivered, notes = _delivered(folder), []
    for path, text in study_files(lesson_names()).items():
        content = text.encode()
        key, target, latest = path.as_posix(), folder / path, _digest(content)
        if not target.exists() or _digest(target.read_bytes()) in (latest, delivered.get(key)):
            write_if_changed(target, content)
        elif delivered.get(key, latest) != latest:
            # Named by its content, so it cannot replace an earlier update that was worked in.
            copy = folder / path.with_stem(f"{path.stem}-update-{latest[:6]}")
            if not copy.exists():
                write_if_changed(copy, content)
            notes.append(f"Kept your {path}. A newer edition is beside it: {copy.name}")
        delivered[key] = latest
    write_if_changed(
        folder / DELIVERED, json.dumps({"format": FORMAT, "files": delivered}).encode()
    )
    return notes


def first_unfinished(folder: Path) -> str:
    """Return the file name of the first lesson with an exercise that has not passed."""
    for lesson in lesson_names():
        if any(store.read(name, folder).status != "passed" for name in load(lesson).answers):
            return f"{lesson}.ipynb"
    return START_NOTEBOOK


def launch(folder: Path, notebook: str) -> None:
    from jupyterlab.labapp import LabApp

    options = [
        f"--ServerApp.root_dir={folder.resolve()}",
        f"--LabApp.default_url=/lab/tree/{notebook}",
        "--ServerApp.allow_root=True",
    ]
    # Kernels must be this Python, even where the user has a "python3" kernel of their own.
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    os.environ["JUPYTER_CONFIG_PATH"] = str(LAB_CONFIG)
    LabApp.launch_instance(options)


def _delivered(folder: Path) -> dict[str, str]:
    try:
        stored = json.loads((folder / DELIVERED).read_bytes())
        require_format(stored["format"], FORMAT, folder / DELIVERED)
        return dict(stored["files"])
    except (OSError, ValueError, KeyError, TypeError):
        return {}  # Then every file that differs from ours counts as the learner's work.


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
