"""Put a written answer together with its pictures, from its cells and the submitted files.

A picture that cannot be shown becomes a note in its place. Nothing is ever fetched.
"""

import hashlib
import re
from collections import Counter
from collections.abc import Callable
from pathlib import PurePosixPath
from urllib.parse import unquote

from autograder.grading import limits
from autograder.grading.intake.cells import Cell
from autograder.grading.intake.embedded import ATTACHMENT, lift_pasted
from autograder.grading.intake.submission import Unreadable
from autograder.grading.pictures import Pictures, named

PICTURE_FILE = r"[^\"'\n]{0,200}\.(?i:png|jpe?g|jfif|gif|webp|svg|hei[cf]|avif|bmp|tiff?)"
_TARGET = r"(?:[^()\n]|\([^()\n]{0,50}\)){0,2000}+"
_REFERENCE = re.compile(
    rf"""!\[(?P<alt>[^\[\]\n]{{0,500}}+)\]\((?P<target>{_TARGET})\)
    |<img\b[^<>]{{0,500}}?\bsrc\s*=\s*(?:"(?P<double>[^"<>]*+)"|'(?P<single>[^'<>]*+)'|(?P<bare>[^\s<>]++))[^<>]*+>
    |<?(?P<loose>attachment:[0-9a-f]{{16}})>?""",
    re.IGNORECASE | re.VERBOSE,
)
_LONGEST = limits.CELL_CHARACTERS + 1  # One more, so that the answer says that it was cut.
_TITLE = re.compile(r"""\s["']([^"']*+)["']$""")


class Album:
    """One submission's pictures. `files` are those that came with the notebook, by their paths."""

    def __init__(self, files: dict[str, bytes], folder: PurePosixPath) -> None:
        self.pictures: Pictures = {}
        self.used: set[str] = set()
        self._files, self._folder = files, folder
        self._by_name = {PurePosixPath(path).name.casefold(): path for path in files}
        self._shown: dict[bytes, str] = {}
        self._uses: Counter[str] = Counter()

    def illustrated(self, passage: Cell) -> str:
        """Return Markdown in which every picture is one of `pictures`, or a note."""
        text, pasted = lift_pasted(passage.source)
        held: dict[str, list[bytes]] = {}
        for picture in (*passage.pictures, *pasted):
            held.setdefault(picture.name, []).append(picture.data())
        unused = dict(held)

        def attached(name: str) -> str:
            if name not in unused:
                return "[the same picture]" if name in held else ""
            return "\n\n".join(map(self.show, unused.pop(name)))

        text = _REFERENCE.sub(lambda found: self._replaced(found, attached), text[:_LONGEST])
        return "\n\n".join([text, *map(attached, list(unused))]).strip()

    def show(self, data: bytes, name: str = "") -> str:
        """Return what stands for a picture in an answer. It differs whenever the file does."""
        if data not in self._shown:
            self._shown[data] = self._redrawn(data, name)
        shown = self._shown[data]
        self._uses[shown] += 1
        is_overused = self._uses[shown] > limits.PICTURE_USES and shown.startswith("!")
        return "[the same picture]" if is_overused else shown

    def _redrawn(self, data: bytes, name: str) -> str:
        from autograder.grading.intake.redrawing import redrawn

        digest = hashlib.sha256(data).hexdigest()[:16]
        try:
            if len(self._shown) >= limits.PICTURES:
                raise Unreadable(f"is past the limit of {limits.PICTURES} pictures")
            self.pictures[digest] = redrawn(data)
        except Unreadable as cause:
            where = f"Open {quoted(name)}" if name else "It is in the submitted notebook"
            return f"[A picture is not shown here: it {cause}. {where} (checksum {digest[:8]}).]"
        return named(digest)

    def _replaced(self, found: re.Match[str], attached: Callable[[str], str]) -> str:
        alt, *targets = found.groups()
        target = next(filter(None, targets), "").strip()
        captions = [alt or "", *_TITLE.findall(target)]
        target = _TITLE.sub("", target).strip("<> ")
        if target.startswith(ATTACHMENT):
            name = target.removeprefix(ATTACHMENT)
            shown = attached(name) or attached(unquote(name)) or _missing(name)
        elif re.match(r"(https?:)?//", target, re.IGNORECASE):
            shown = f"[A picture on the web, which is not fetched: {quoted(target)}]"
        elif target.startswith("data:"):
            shown = self.show(unquote(target.partition(",")[2]).encode())
        elif not (shown := self._from_file(target)):
            return found[0]
        # Editors fill in the file's name, which says nothing.
        said = [each for each in captions if " " in each and not re.fullmatch(PICTURE_FILE, each)]
        return " ".join([shown, *said])

    def _from_file(self, target: str) -> str:
        """The path may be one on the student's own machine, so its last part is enough."""
        path = PurePosixPath(unquote(target).replace("\\", "/"))
        exact = str(self._folder / path)
        name = exact if exact in self._files else self._by_name.get(path.name.casefold())
        if name is None:
            return _missing(target) if re.fullmatch(PICTURE_FILE, path.name) else ""
        self.used.add(name)
        return self.show(self._files[name], name)


def quoted(name: str) -> str:
    return f"“{' '.join(name[:500].split())}”"


def _missing(name: str) -> str:
    return f"[A picture that did not come with the notebook: {quoted(name)}]"
