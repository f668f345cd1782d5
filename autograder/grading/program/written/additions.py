"""Tell what a student added to a notebook from the lesson's own text, in any release.

The course knows the wording of the releases that it made. Any other is known by its likeness to
today's: a student's words leave the lesson's in place, and another release's replace them.
"""

import re
from collections import Counter
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from autograder.content.cells import INSTALL_ID
from autograder.content.code import squeeze
from autograder.grading import limits
from autograder.grading.intake.cells import Cell
from autograder.grading.program.template import Template
from autograder.grading.program.written.prose import remarks_in, words

_NUMBER = re.compile(r"_[0-9a-f]+$")  # as in the id prose_12
_HEADING = re.compile(r"^#+ .*$", re.MULTILINE)
_TOKEN = re.compile(r"\w+|\S")
_ALIKE = 0.5  # the share of its pairs of words that a reworded cell keeps
_IN_A_ROW = 3  # words or signs, for a match that is no accident
_LONG_LINE = 20  # characters, for the same
_MOST_COMPARED, _MOST_TOKENS = 200, 3_000
_REWORDED_CELLS = 2  # One may be a slip of the student's hand.
Pairs = frozenset[tuple[str, str]]


class Edit(NamedTuple):
    """How a text cell of the lesson differs: the text that is new, and the text that is gone."""

    added: str
    removed: str

    @property
    def fresh_words(self) -> int:
        return (Counter(words(self.added)) - Counter(words(self.removed))).total()


class Wording:
    """A template's text, arranged for comparison. `lines` are squeezed."""

    def __init__(self, template: Template) -> None:
        self.ids = {cell.id for cell in template.cells}
        self.prose = {c.id: template.wordings[c.id] for c in template.cells if c.role == "prose"}
        self.pairs = {id: [*map(_pairs, texts)] for id, texts in self.prose.items()}
        numbered = (c.id for c in template.cells if c.role in ("prose", "demo"))
        self.stems = {_NUMBER.sub("", id) for id in numbered if _NUMBER.search(id)}
        texts = [text for found in template.wordings.values() for text in found]
        for cell in (cell for cell in template.cells if cell.is_code):
            versions = {cell.full, *template.wordings[cell.id]}
            texts += [remark.text for code in versions for remark in remarks_in(code)]
        self.lines = {squeeze(line) for text in texts for line in text.split("\n")}


_wording_of = lru_cache(maxsize=16)(Wording)


class Additions:
    """`changed` has the places of the cells that no known release has.

    `ours` has those of them that began as the lesson's, and `edits` how the text cells differ.
    """

    def __init__(self, cells: list[Cell], texts: list[str], template: Template) -> None:
        self._cells, self._wording = cells, _wording_of(template)
        self.known_lines = self._wording.lines
        self.changed = {
            place
            for place, (cell, text) in enumerate(zip(cells, texts, strict=True))
            if text and text not in template.given_cells and INSTALL_ID not in cell.ids
        }
        self._originals = self._find_originals(set(texts), template)
        self.ours = {p for p in self.changed if p in self._originals or self._has_our_id(p)}
        read = (text[: limits.CELL_CHARACTERS] for text in texts if self._originals)
        everything = "".join(read)
        self.edits = {place: self._edit(place, everything) for place in self._originals}
        reworded = sum(bool(edit.removed) for edit in self.edits.values())
        self.is_other_release = reworded >= _REWORDED_CELLS
        # Words that were added to several of the lesson's cells answer no one question.
        uses = Counter(squeeze(edit.added) for edit in self.edits.values())
        self.repeated = {p for p, edit in self.edits.items() if uses[squeeze(edit.added)] > 2}

    def ending(self, place: int) -> Edit:
        """Return how one of `edits` differs after the last words that it shares with ours."""
        both = self._source(place), self._originals[place]
        theirs, ours = ([*_TOKEN.finditer(text)][:_MOST_TOKENS] for text in both)
        matcher = SequenceMatcher(None, [t[0] for t in theirs], [t[0] for t in ours])
        shared = [block for block in matcher.get_matching_blocks() if block.size >= _IN_A_ROW]
        if not shared or not _is_alike(*map(_pairs, both)):
            return Edit(*(_HEADING.split(text)[-1].strip() for text in both))
        a, b, size = shared[-1]
        return Edit(both[0][theirs[a + size - 1].end() :], both[1][ours[b + size - 1].end() :])

    def _source(self, place: int) -> str:
        return self._cells[place].source[: limits.CELL_CHARACTERS]

    def _has_our_id(self, place: int) -> bool:
        ids, stems = self._wording.ids, self._wording.stems
        return any(id in ids or _NUMBER.sub("", id) in stems for id in self._cells[place].ids)

    def _find_originals(self, present: set[str], template: Template) -> dict[int, str]:
        """Return what each text cell began as. Ids shift between releases, so words go first."""
        wording, originals = self._wording, {}
        absent = [id for id in wording.prose if present.isdisjoint(template.texts[id])]
        others = wording.ids - wording.prose.keys()
        answers = template.answer_ids
        cells = [(place, self._cells[place]) for place in sorted(self.changed)]
        cells = [(place, c) for place, c in cells if not c.is_code and c.ids.isdisjoint(answers)]
        for place, cell in cells[:_MOST_COMPARED]:
            own, pairs = sorted(cell.ids & wording.prose.keys()), _pairs(self._source(place))
            alike = [
                (len(pairs & known), text)
                for id in [*own, *absent]
                for known, text in zip(wording.pairs[id], wording.prose[id], strict=True)
                if _is_alike(pairs, known)
            ]
            if alike:
                originals[place] = max(alike)[1]
            elif own:
                originals[place] = wording.prose[own[0]][-1]
            elif self._has_our_id(place) and cell.ids.isdisjoint(others):
                originals[place] = ""  # The lesson has dropped it.
        return originals

    def _edit(self, place: int, everything: str) -> Edit:
        ours, whole = self._originals[place].split("\n"), squeeze(self._originals[place])
        starts = [line.strip() for line in ours if len(line.strip()) > _LONG_LINE]

        def added(line: str) -> str:
            """The student may have begun to type at the end of a line of ours."""
            text = squeeze(line)
            is_known = text in whole or text in self.known_lines
            if is_known and (len(text) > _LONG_LINE or line in ours and words(line)):
                return ""
            start = max(filter(line.startswith, starts), key=len, default="")
            return line[len(start) :].strip() if start else line

        new = "\n".join(map(added, self._source(place).split("\n")))
        gone = "\n".join(line for line in ours if squeeze(line) not in everything)
        is_same = squeeze(self._source(place)) in whole or not re.search(r"\w", new)
        return Edit("" if is_same else re.sub(r"\n{3,}", "\n\n", new).strip(), gone)


def _pairs(text: str) -> Pairs:
    return frozenset(pairwise(words(text)))


def _is_alike(one: Pairs, other: Pairs) -> bool:
    return len(one & other) >= max(_IN_A_ROW, _ALIKE * min(len(one), len(other)))
