"""Writing a file so that a reader, or a crash, never meets half of it."""

import os
from pathlib import Path


def write_if_changed(path: Path, content: bytes) -> bool:
    """Replace the file in one step, unless it already holds `content`. Say whether it changed."""
    if path.is_file() and path.read_bytes() == content:
        return False
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.draft")
    draft.write_bytes(content)
    draft.replace(path)
    return True


def write_all(folder: Path, files: dict[str, bytes]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        write_if_changed(folder / name, content)
