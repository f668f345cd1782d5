"""The pictures of written answers: how an answer names them, and where a course keeps them.

An answer's text names each picture by a digest of the student's file, so a changed picture is a
changed answer. The pictures are kept apart, since a whole class's results are held in memory.
"""

import base64
import re
import shutil
from collections.abc import Callable
from pathlib import Path

from autograder.files import write_if_changed

Pictures = dict[str, bytes]  # PNG and JPEG files of our own making, by digest
NAMED = re.compile(r"!\[picture\]\(picture:([0-9a-f]{16})\)")
INLINE = re.compile(r"!\[[^\[\]\n]*\]\((data:image/(?:png|jpeg|gif);base64,[A-Za-z0-9+/=]++)\)")
_GONE = "[A picture is missing from the results. `nncourse grade` restores it.]"


def named(digest: str) -> str:
    return f"![picture](picture:{digest})"


def with_pictures(answer: str, pictures: Pictures, words: Callable[[str], str] = str) -> str:
    """Return an answer with its pictures inline. `words` is applied to the text between them."""
    parts = NAMED.split(answer)
    parts[::2] = map(words, parts[::2])
    parts[1::2] = [_inline(pictures[name]) if name in pictures else _GONE for name in parts[1::2]]
    return "".join(parts)


class PictureFolder:
    """One student's pictures, beside the results of a lesson."""

    def __init__(self, results: Path, student: str) -> None:
        self._folder = results / "pictures" / student

    def read(self) -> Pictures:
        return {path.stem: path.read_bytes() for path in self._folder.glob("*.*g")}

    def has_all(self, answers: dict[str, str]) -> bool:
        wanted = {digest for text in answers.values() for digest in NAMED.findall(text)}
        return not wanted or wanted <= {path.stem for path in self._folder.glob("*.*g")}

    def write(self, pictures: Pictures) -> None:
        """Keep these pictures and no others."""
        shutil.rmtree(self._folder, ignore_errors=True)
        for digest, data in pictures.items():
            write_if_changed(self._folder / f"{digest}.{_kind(data)}", data)


def _kind(data: bytes) -> str:
    return "png" if data.startswith(b"\x89PNG") else "jpeg"


def _inline(data: bytes) -> str:
    return f"![picture](data:image/{_kind(data)};base64,{base64.b64encode(data).decode()})"
