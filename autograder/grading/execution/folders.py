"""A child's private folder. Its code may have nested folders there without end, or locked them."""

import contextlib
import os
import tempfile
import uuid
from pathlib import Path


def new_folder() -> Path:
    return Path(tempfile.mkdtemp(prefix="nncourse-")).resolve()


def furnish(folder: Path, files: dict[str, bytes]) -> None:
    """Leave nothing in the folder but these files, whose relative paths intake has cleaned."""
    _empty(folder)
    for name, data in files.items():
        # A name that this system cannot store is one that no answer could have opened.
        with contextlib.suppress(OSError, ValueError):
            if (path := folder / name).is_relative_to(folder):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(data)


def remove(folder: Path) -> None:
    with contextlib.suppress(OSError):
        _empty(folder)
        folder.rmdir()


def measure(folder: Path, most: int) -> tuple[int, int]:
    """Return how many files and folders are in it, counting no further than needed to pass
    `most`, and their bytes. A folder that cannot be looked into counts as too many.
    """
    count, size, pending = 0, 0, [str(folder)]
    while pending and count <= most:
        try:
            with os.scandir(pending.pop()) as entries:
                for entry in entries:
                    count += 1
                    if entry.is_dir(follow_symlinks=False):
                        pending.append(entry.path)
                    else:
                        with contextlib.suppress(FileNotFoundError):
                            size += entry.stat(follow_symlinks=False).st_size
        except (FileNotFoundError, NotADirectoryError):
            continue  # The code has just removed it.
        except OSError:
            return most + 1, size
    return count, size


def _empty(folder: Path) -> None:
    """`shutil.rmtree` would meet the limit on recursion, so deeper folders are moved up instead."""
    pending = [folder]
    while pending:
        inner = pending.pop()
        for entry in list(os.scandir(inner)):
            if not entry.is_dir(follow_symlinks=False):
                Path(entry).unlink()
                continue
            Path(entry).chmod(0o700)
            pending.append(Path(entry).rename(folder / uuid.uuid4().hex))
        if inner != folder:
            inner.rmdir()
