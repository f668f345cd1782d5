"""What a lesson is built from, as bytes."""

from dataclasses import dataclass
from fnmatch import fnmatch
from functools import cached_property
from pathlib import Path

from autograder.errors import UserError

MAX_BYTES = 1_000_000_000
# Hidden files are never handed out: .nncourse/ holds the answers that passed in the source.
_NEVER_RELEASED = (".*", "*.pyc", "__pycache__")


@dataclass(frozen=True)
class Sources:
    """`files` are those of the source folder, and `exercises` those of the exercises folder."""

    name: str
    files: dict[str, bytes]
    exercises: dict[str, bytes]
    folder: Path = Path()

    @cached_property
    def notebooks(self) -> dict[str, bytes]:
        """The notebooks by their names. As in nbgrader, they are those at the top."""
        names = sorted(name for name in self.files if name.endswith(".ipynb") and "/" not in name)
        return {name.removesuffix(".ipynb"): self.files[name] for name in names}

    @cached_property
    def data(self) -> dict[str, bytes]:
        """The other files. A notebook in a subfolder would keep its solutions, so it stays back."""
        return {name: data for name, data in self.files.items() if not name.endswith(".ipynb")}

    def same_as(self, other: "Sources | None") -> bool:
        return other is not None and (self.files, self.exercises) == (other.files, other.exercises)

    @property
    def has_own_helpers(self) -> bool:
        return any(name == "helpers.py" or name.startswith("helpers/") for name in self.files)


def read_files(folder: Path) -> dict[str, bytes]:
    """Return a folder's files by relative path, but for those that are never handed out."""
    paths: list[Path] = []
    waiting = [folder]
    while waiting:
        for path in waiting.pop().glob("*"):
            if not any(fnmatch(path.name, pattern) for pattern in _NEVER_RELEASED):
                (waiting if path.is_dir() else paths).append(path)
    if sum(path.stat().st_size for path in paths) > MAX_BYTES:
        raise UserError(f"{folder} holds more than the limit of {MAX_BYTES // 10**9} GB.")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in sorted(paths)}
