"""Make the stored text of each answer in words, with what was handed in beside the notebook."""

import hashlib
import json
import re
from collections.abc import Iterable
from pathlib import PurePosixPath

from autograder.grading import limits
from autograder.grading.intake.cells import Cell, source_text
from autograder.grading.intake.submission import CHECKPOINTS, Files
from autograder.grading.program.answers import within_limit
from autograder.grading.program.template import Template
from autograder.grading.program.written.album import PICTURE_FILE, Album, quoted
from autograder.grading.program.written.prose import is_lacking

_PLAIN_TEXT = (".txt", ".md", ".tex")
_DOCUMENTS = (*_PLAIN_TEXT, ".pdf", ".doc", ".docx", ".odt", ".rtf", ".pages", ".ipynb")
_NOT_WORK = re.compile(r"readme|licen[cs]e|requirements|submission_secret|timestamp", re.IGNORECASE)
_MOST_FILES = 2 * limits.PICTURES


def composed(
    passages: dict[str, list[Cell]], strays: Files, template: Template, album: Album
) -> dict[str, str]:
    """Return the answers by id. `strays` are the files that may be part of one.

    A picture that no answer names goes with each. A document goes with one that is lacking.
    """
    texts = {id: [*dict.fromkeys(map(album.illustrated, each))] for id, each in passages.items()}
    names = [name for name in [*strays.contents, *strays.refused] if name not in album.used]
    pictures = [name for name in names if _is_picture(name)]
    loose = {name: _loose_file(name, strays, album) for name in sorted(names)[:_MOST_FILES]}
    for cell in template.cells if names else ():
        if cell.role == "written":
            said = texts.setdefault(cell.id, [])
            lacks = is_lacking(" ".join(said))
            said += [text for name, text in loose.items() if lacks or name in pictures]
    return {id: _stored("\n\n".join(found)) for id, found in texts.items() if found}


def stray_files(
    files: Files, cells: list[Cell], notebook: PurePosixPath, given: Iterable[str]
) -> Files:
    """Return the pictures and documents that are not `given`, and that the code does not name."""

    def is_stray(name: str) -> bool:
        path = PurePosixPath(name)
        if CHECKPOINTS in path.parts or _NOT_WORK.match(path.name) or path.name in handed_out:
            return False
        is_export = path.stem == notebook.stem and path.suffix in (".pdf", ".md")
        is_document = path.suffix.lower() in _DOCUMENTS and not is_export
        return (is_document or _is_picture(name)) and path.name not in code

    handed_out = {PurePosixPath(name).name for name in given}
    code = source_text([c for c in cells if c.is_code]) if files.contents or files.refused else ""
    # A file that is shown, or named in a comment, is not the code's own.
    code = re.sub(r"#.*|\bImage\(.*", "", code)
    return Files(
        {name: data for name, data in files.contents.items() if data and is_stray(name)},
        {name: cause for name, cause in files.refused.items() if is_stray(name)},
    )


def _is_picture(name: str) -> bool:
    return bool(re.fullmatch(PICTURE_FILE, f"file{PurePosixPath(name).suffix}"))


def _loose_file(name: str, strays: Files, album: Album) -> str:
    heading = f"Also handed in: {quoted(name)}"
    if name in strays.refused:
        return f"[{heading}, which {strays.refused[name]}.]"
    data = strays.contents[name]
    if _is_picture(name):
        return f"[{heading}]\n\n{album.show(data, name)}"
    if name.lower().endswith(_PLAIN_TEXT) and len(data) <= limits.CELL_CHARACTERS:
        text = data.decode(json.detect_encoding(data), "replace").replace("\r\n", "\n")
        return f"[{heading}]\n\n{album.illustrated(Cell(False, text))}"
    return (
        f"[{heading}, which is not shown here (checksum {hashlib.sha256(data).hexdigest()[:8]}).]"
    )


def _stored(text: str) -> str:
    """Pages show any inline picture, so only `with_pictures` may make one."""
    return within_limit(text.replace("](data:", "] (data:"))
