"""Lists the files of a folder or zip without unpacking anything."""

import io
import os
import re
import stat
import zipfile
import zlib
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from fnmatch import translate
from functools import partial
from pathlib import Path
from typing import IO

from autograder.errors import UserError

MAX_FILES = 200_000
MAX_TOTAL_BYTES = 20 * 10**9
MAX_FILE_BYTES = 100 * 10**6
MAX_DEPTH = 20
READ_ERRORS = (OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error)
_JUNK_NAMES = (
    "__MACOSX .DS_Store ._* Thumbs.db desktop.ini ~$* .ipynb_checkpoints __pycache__ "
    ".git .venv .nncourse *.whl"
)
_JUNK = re.compile("|".join(map(translate, _JUNK_NAMES.split())), re.IGNORECASE)


@dataclass(frozen=True)
class Entry:
    """One file. `refusal` says why it must not be taken in, if it must not."""

    parts: tuple[str, ...]
    size: int
    open: Callable[[], IO[bytes]]
    refusal: str = ""

    def read(self) -> bytes:
        if self.refusal:
            raise ValueError(self.refusal)
        with self.open() as file:
            return file.read(self.size + 1)  # bounded, in case a zip understates the size

    @property
    def path(self) -> str:
        return "/".join(self.parts)

    @property
    def is_junk(self) -> bool:
        return any(_JUNK.match(part) for part in self.parts)

    @property
    def is_zip(self) -> bool:
        return self.parts[-1].lower().endswith(".zip")


def list_files(source: Path, stack: ExitStack) -> list[Entry]:
    """Return the files in a folder or zip. They can be opened until `stack` closes."""
    if not source.exists():
        raise UserError(f"There is no file or folder {source}.")
    try:
        entries = _in_folder(source) if source.is_dir() else in_zip(source, stack)
    except READ_ERRORS as error:
        raise UserError(
            f"{source} is neither a folder nor a whole zip file ({error}). Download it again."
        ) from error
    refuse_oversize(entries, source)
    return entries


def refuse_oversize(entries: list[Entry], source: Path) -> None:
    size = sum(entry.size for entry in entries if not entry.refusal)
    if len(entries) > MAX_FILES or size > MAX_TOTAL_BYTES:
        raise UserError(
            f"{source} holds more than {MAX_FILES:,} files or {MAX_TOTAL_BYTES // 10**9} GB, "
            "which is the most that one import takes."
        )


def in_zip(file: Path | IO[bytes], stack: ExitStack, inside: tuple[str, ...] = ()) -> list[Entry]:
    archive = stack.enter_context(zipfile.ZipFile(file))
    entries = []
    for info in archive.infolist():
        parts = info.filename.replace("\\", "/").split("/")
        if not parts[-1]:
            continue
        if not info.flag_bits & 0x800:
            # macOS and the LMSs write UTF-8 without saying so, and zipfile then assumes cp437.
            parts = [part.encode("cp437").decode(errors="backslashreplace") for part in parts]
        kept = inside + (tuple(part for part in parts if part not in ("", ".")) or ("_",))
        refusal = _refusal(kept, info.file_size, not stat.S_ISLNK(info.external_attr >> 16))
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            refusal = (
                "it is packed with an unusual method; unzip the download and import the folder"
            )
        entries.append(Entry(kept, info.file_size, partial(archive.open, info), refusal))
    return entries


def _in_folder(root: Path) -> list[Entry]:
    entries = []
    for folder, subfolders, names in os.walk(root):
        links = [name for name in subfolders if Path(folder, name).is_symlink()]
        for path in (Path(folder, name) for name in names + links):
            status, parts = path.lstat(), path.relative_to(root).parts
            refusal = _refusal(parts, status.st_size, stat.S_ISREG(status.st_mode))
            entries.append(Entry(parts, status.st_size, partial(io.FileIO, path), refusal))
        if len(entries) > MAX_FILES:
            break
    return sorted(entries, key=lambda entry: entry.parts)


def _refusal(parts: tuple[str, ...], size: int, is_plain_file: bool) -> str:
    if ".." in parts:
        return "its path leads out of its folder"
    if not is_plain_file:
        return "it is a link, not a file"
    if len(parts) > MAX_DEPTH:
        return f"it is more than {MAX_DEPTH} folders deep"
    return f"it is larger than {MAX_FILE_BYTES // 10**6} MB" if size > MAX_FILE_BYTES else ""
