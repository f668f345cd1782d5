"""Take the pictures out of a cell, still encoded, so that they do not count as its text."""

import base64
import hashlib
import re
from typing import Any, NamedTuple

from autograder.grading import limits

ATTACHMENT = "attachment:"
# Some converters wrap the data over many lines.
_DATA_URI = re.compile(
    r"""data:(?:image/[\w.+-]{1,30}|application/octet-stream)(?:;[\w=.-]{1,40}){0,3};base64,
    ([\w+/=%-]*+(?:\n[\w+/=]{40,}+)*+(?:\n[\w+/=]++(?=["')]))?)""",
    re.ASCII | re.VERBOSE,
)
_SHOWS_A_FILE = re.compile(r"\bImage(\.open)?\(|\bimread\(")


class Embedded(NamedTuple):
    """A picture that a cell holds. Its text refers to it as `attachment:<name>`, if at all."""

    name: str
    encoded: str

    def data(self) -> bytes:
        """Return the file, or the text itself where that is not base 64, as with SVG."""
        text = self.encoded.replace("%2B", "+").replace("%2F", "/").replace("%3D", "=")
        try:
            is_markup = text.lstrip().startswith("<")
            return text.encode() if is_markup else base64.urlsafe_b64decode(text + "==")
        except ValueError:
            return text.encode(errors="replace")


def lift_pasted(text: str) -> tuple[str, list[Embedded]]:
    """Return Markdown in which each `data:` address has become an attachment, and those."""
    found: list[Embedded] = []

    def lift(uri: re.Match[str]) -> str:
        found.append(Embedded(hashlib.sha256(uri[1].encode()).hexdigest()[:16], uri[1]))
        return ATTACHMENT + found[-1].name

    return _DATA_URI.sub(lift, text, count=limits.CELLS) if ";base64," in text else text, found


def attached(cell: dict[str, Any], source: str) -> list[Embedded]:
    """Return a cell's attachments, and what it displayed if its code opens a picture file."""
    attachments, outputs = cell.get("attachments"), cell.get("outputs")
    bundles = list(attachments.items()) if isinstance(attachments, dict) else []
    if outputs and isinstance(outputs, list) and _SHOWS_A_FILE.search(source):
        bundles += [("", output.get("data")) for output in outputs if isinstance(output, dict)]
    found = []
    for name, bundle in bundles[: limits.CELLS]:
        kinds = bundle if isinstance(bundle, dict) else {}
        pictures = [content for kind, content in kinds.items() if name or kind.startswith("image/")]
        for content in pictures[:1]:
            lines = content if isinstance(content, list) else [content]
            found.append(Embedded(name, "".join(line for line in lines if isinstance(line, str))))
    return found
