"""Tell a person's words from code, and find them in a code cell that may not be valid Python."""

import keyword
import re
import textwrap
from collections.abc import Container, Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from autograder.content.code import squeeze

# Thai, Japanese and Chinese have no spaces, so each character counts as a word.
_UNSPACED = r"\u0e00-\u0e7f\u3040-\u30ff\u4e00-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]|(?:[^\W\d{_UNSPACED}]|[\u0300-\u036f\u0900-\u0dff])++")
_LABEL = re.compile(
    r"written[ _](answer|question)|\bmy[ _]answer|(?:^|#)[^\w\n#]{0,9}answer\w{0,9}\W{0,3}[:=]",
    re.IGNORECASE | re.MULTILINE,
)
_POINTS_AWAY = re.compile(
    r"\b(see|above|below|top|bottom|cell|comments?|attached|file|pdf|docx?|txt)\b", re.IGNORECASE
)
_LONGEST_POINTER = 30  # words
_COMMENT_OR_STRING = re.compile(
    r"""\#++(?P<comment>.*)
    |(?<!\w)[rRfF]{0,2}(?:(?P<three>\"{3}|'{3})(?P<long>(?s:.*?))(?:(?P=three)|\Z)
    |(?P<one>["'])(?P<short>(?:\\.|(?!(?P=one))[^\\\n])*+)(?P=one)?)""",
    re.VERBOSE,
)
# What may stand around a string in a cell that does nothing but hold or show it.
_WRAPPING = re.compile(
    r"from IPython.*|\b(print|display|Markdown|Latex|Math|HTML)\b|\b\w++ *+=(?!=)|[\s(),+\\]++"
)
_STATEMENT = re.compile(
    r"\s*([%!]\w|(import|from|def|return|for|if) |[\w.]+(\(.*\)\s*$| = .*[(\[]))"
)
_TEXT_MAGIC = re.compile(r"\s*%%(markdown|latex|html)\b.*")


class Remark(NamedTuple):
    """Comments or strings with no code between. One that has code after it may only explain it."""

    text: str
    is_last: bool
    is_comment: bool


def words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def is_prose(text: str) -> bool:
    """Say whether two words stand side by side, which in Python takes a keyword."""
    return any(
        not text[first.end() : second.start()].strip(" ")
        and not (keyword.iskeyword(first[0]) or keyword.iskeyword(second[0]))
        for first, second in pairwise(_WORD.finditer(text))
    )


def is_labelled(text: str) -> bool:
    """Say whether text calls itself the answer."""
    return bool(_LABEL.search(text))


def is_lacking(answer: str) -> bool:
    """Say whether an answer is blank, or may only say where the real one is."""
    is_pointer = len(words(answer)) < _LONGEST_POINTER and _POINTS_AWAY.search(answer)
    return not answer.strip() or bool(is_pointer)


def as_text(code: str) -> str:
    """Return what a code cell says if it is text with no comment signs or quotes, or else ""."""
    if magic := _TEXT_MAGIC.match(code):
        return code[magic.end() :].strip()
    lines = [line for line in _COMMENT_OR_STRING.sub(";", code).split("\n") if line.strip("; ")]
    prose = [line for line in lines if is_prose(line) and not _STATEMENT.match(line)]
    return (
        code.strip()
        if lines and 2 * len(prose) >= len(lines) or "\\begin{" in "".join(lines)
        else ""
    )


def is_only_words(code: str) -> bool:
    return not _WRAPPING.sub("", _COMMENT_OR_STRING.sub("", code))


def remarks_in(code: str, known: Container[str] = ()) -> list[Remark]:
    """Return a code cell's comments and strings, less code and lines that are `known`."""
    pieces = list(_pieces(code))
    last = pieces[-1][0]
    remarks = []
    for number, group in groupby(pieces, key=lambda piece: piece[0]):
        kept = [
            (line, is_comment)
            for _, text, is_comment in group
            for line in text.split("\n")
            if not (line.strip() and squeeze(line) in known)
            and (is_prose(line) or not _STATEMENT.match(line))
        ]
        if text := "\n".join(line for line, _ in kept).strip():
            remarks.append(Remark(text, number == last, any(each for line, each in kept if line)))
    return remarks


def _pieces(code: str) -> Iterator[tuple[int, str, bool]]:
    """Yield each comment and string, with a number that grows wherever code comes between."""
    number = end = 0
    for found in _COMMENT_OR_STRING.finditer(code):
        before = code[end : found.start()]
        number, end = number + bool(_WRAPPING.sub("", before)), found.end()
        if found["comment"] is None:
            first, _, rest = (found["long"] or found["short"] or "").partition("\n")
            yield number, f"{first}\n{textwrap.dedent(rest)}".strip(), False
        else:
            yield number, found["comment"].strip(), True
            number += bool(_WRAPPING.sub("", before.rpartition("\n")[2]))  # It ends a line of code.
    yield number + bool(_WRAPPING.sub("", code[end:])), "", False
