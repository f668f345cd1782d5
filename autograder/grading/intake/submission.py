"""A submission as plain data: the bytes of its files, with archives unpacked, within limits."""

import hashlib
import io
import os
import zipfile
import zlib
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from autograder.grading import limits

CHECKPOINTS = ".ipynb_checkpoints"
TIMESTAMP = "timestamp.txt"
_JUNK = {"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"}
_TOO_LARGE = f"past the limit of {limits.SUBMISSION_BYTES // limits.MB} MB for a submission"
_TOO_MANY = f"more than the limit of {limits.SUBMISSION_FILES:,} files"


class Unreadable(Exception):
    """A file that cannot be used. The message is the cause, worded to follow the file's name."""


@dataclass
class Files:
    """`contents` maps relative paths to bytes, and `refused` maps the other paths to the cause."""

    contents: dict[str, bytes] = field(default_factory=dict)
    refused: dict[str, str] = field(default_factory=dict)

    def digest(self) -> str:
        hashes = [(name, hashlib.sha256(data).digest()) for name, data in self.contents.items()]
        return hashlib.sha256(ascii((hashes, self.refused)).encode()).hexdigest()


def valid_text(text: str) -> str:
    """Replace lone surrogates, which JSON and file names can hold and UTF-8 cannot."""
    return text.encode("utf-8", "replace").decode()


def is_junk(name: str) -> bool:
    return name in _JUNK or (name.startswith(".") and name != CHECKPOINTS)


def read_folder(folder: Path) -> Files:
    """Read a submission's folder. A link is never followed: it could point at the solutions."""
    files = Files()
    found: list[tuple[int, str, str]] = []
    pending = [(folder, "")]
    seen = 0
    while pending and seen <= limits.SUBMISSION_FILES:
        directory, prefix = pending.pop()
        try:
            with os.scandir(directory) as entries:
                for entry in entries:
                    if (seen := seen + 1) > limits.SUBMISSION_FILES:
                        return Files(refused={"the folder": f"holds {_TOO_MANY}"})
                    name = prefix + valid_text(entry.name)
                    if is_junk(entry.name) or name == TIMESTAMP:
                        continue
                    if entry.is_file(follow_symlinks=False):
                        found.append((entry.stat().st_size, name, entry.path))
                    elif not entry.is_dir(follow_symlinks=False):
                        files.refused[name] = "is a link or a device, not an ordinary file"
                    elif name.count("/") < limits.FOLDER_DEPTH:
                        pending.append((Path(entry.path), name + "/"))
                    else:
                        files.refused[name] = f"is over {limits.FOLDER_DEPTH} folders deep"
        except OSError as error:
            files.refused[prefix or "the folder"] = f"cannot be opened ({error.strerror})"
    files.refused = dict(sorted(files.refused.items()))
    room = limits.SUBMISSION_BYTES
    for size, name, path in sorted(found, key=lambda file: _priority(*file[:2])):
        try:
            files.contents[name] = read_file(Path(path), room)
            room -= size
        except Unreadable as cause:
            files.refused[name] = str(cause)
    return files


def read_file(path: Path, room: int = limits.SUBMISSION_BYTES) -> bytes:
    try:
        if path.stat().st_size > room:
            raise Unreadable(f"is {_TOO_LARGE}")
        return path.read_bytes()
    except OSError as error:
        raise Unreadable(f"cannot be opened ({error.strerror})") from error


def unpack(files: Files) -> Files:
    """Return the files with each zip archive replaced by its members, as `archive.zip/member`."""
    unpacker = _Unpacker(files)
    for name, data in files.contents.items():
        unpacker.add(name, data, depth=0)
    return unpacker.files


def _priority(size: int, name: str) -> tuple[bool, int, str]:
    """Notebooks first, then small files, so that a large extra file never crowds out the work."""
    return ".ipynb" not in PurePosixPath(name).name.lower(), size, name


class _Unpacker:
    def __init__(self, packed: Files) -> None:
        self.files = Files(refused=dict(packed.refused))
        self.bytes_left = limits.SUBMISSION_BYTES
        self.files_left = limits.SUBMISSION_FILES

    def add(self, name: str, data: bytes, depth: int) -> None:
        # NumPy's and Office's files are zips too, but not ones that hold a submission.
        if not data.startswith(b"PK\x03\x04") or name.lower().endswith((".npz", ".docx", ".whl")):
            self.files.contents[name] = data
            return
        # Counted before parsing: the index of a million empty members would fill the memory.
        members = data.count(b"PK\x01\x02")
        if depth >= limits.ARCHIVE_DEPTH:
            self.files.refused[name] = f"is nested more than {limits.ARCHIVE_DEPTH} archives deep"
        elif members > self.files_left:
            self.files.refused[name] = f"holds {_TOO_MANY}"
        else:
            self._add_members(name, data, depth + 1)

    def _add_members(self, name: str, data: bytes, depth: int) -> None:
        try:
            archive = zipfile.ZipFile(io.BytesIO(data))
        except _ZIP_ERRORS:
            self.files.refused[name] = "is a damaged or truncated zip archive"
            return
        self.files_left -= len(archive.infolist())
        for member in sorted(archive.infolist(), key=lambda m: _priority(m.file_size, m.filename)):
            parts = [p for p in member.filename.replace("\\", "/").split("/") if p.strip(".")]
            if not parts or member.filename.endswith("/") or any(map(is_junk, parts)):
                continue
            path = valid_text("/".join([name, *parts]))
            try:
                self.add(path, self._read(archive, member), depth)
            except Unreadable as cause:
                self.files.refused[path] = str(cause)

    def _read(self, archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
        if member.flag_bits & 1:
            raise Unreadable("is locked with a password")
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            # For other methods, zipfile expands a block whole, however large it turns out.
            raise Unreadable("is packed with a method other than zip's usual one (deflate)")
        if member.filename.count("/") > limits.FOLDER_DEPTH:
            raise Unreadable(f"is over {limits.FOLDER_DEPTH} folders deep")
        if (size := max(member.file_size, member.compress_size)) > self.bytes_left:
            raise Unreadable(f"unpacks {_TOO_LARGE}")
        self.bytes_left -= size
        try:
            with archive.open(member) as stream:
                return stream.read(member.file_size + 1)
        except _ZIP_ERRORS as error:
            raise Unreadable("is damaged inside its zip archive") from error


_ZIP_ERRORS = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    ValueError,
    OverflowError,
    NotImplementedError,
)
