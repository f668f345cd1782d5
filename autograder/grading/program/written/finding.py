"""Choose the passages that answer each written question.

The further from its question, the more it takes for words to count. In doubt they do: a stray
note costs the marker a moment, and a missed answer costs the student its marks.
"""

import re
from collections.abc import Iterable

from autograder.content.code import DEFINES, squeeze
from autograder.grading import limits
from autograder.grading.intake.cells import Cell
from autograder.grading.intake.embedded import ATTACHMENT, lift_pasted
from autograder.grading.program.answers import Surroundings, surroundings
from autograder.grading.program.template import Template
from autograder.grading.program.written.additions import Additions, Edit
from autograder.grading.program.written.album import PICTURE_FILE
from autograder.grading.program.written.prose import (
    Remark,
    as_text,
    is_labelled,
    is_lacking,
    is_only_words,
    is_prose,
    remarks_in,
    words,
)

# Lengths, in words.
_PHRASE, _SENTENCE, _LONG_SENTENCE, _PARAGRAPH = 4, 6, 12, 30
_REACH = 3  # the lesson's own cells after an answer that still count as beside it
_PLACEHOLDER = re.compile(r"\W{0,9}(\w{1,9} )?your answer (goes )?here\W{0,9}", re.IGNORECASE)
_HAS_PICTURE = re.compile(r"!\[|<img\b|attachment:", re.IGNORECASE)
_OPENS_PICTURE = re.compile(rf"(?:Image|open|imread)\([\w =]{{0,20}}[\"']({PICTURE_FILE})[\"']")


def written_passages(cells: list[Cell], template: Template) -> dict[str, list[Cell]]:
    """Return each written answer that was given, by its id, as Markdown cells."""
    asked = [cell.id for cell in template.cells if cell.role == "written"]
    if not asked:
        return {}
    texts = [squeeze(cell.source) for cell in cells]
    cells = [_without_pasted(cell) for cell in cells]
    around, reader = surroundings(cells, texts, template), _Reader(cells, texts, template)
    by_hand = [c.id for c in template.cells if c.id in asked or (c.role == "answer" and c.points)]
    near = {id: around[id].answer for id in by_hand}
    for id in asked:
        taken = set[int]().union(*(around[other].places for other in by_hand if other != id))
        near[id] = around[id].answer | _reach(around[id], reader, taken, len(cells))
    has_ids = any(cell.ids & template.answer_ids for cell in cells)
    answers = {}
    for id in asked:
        taken = set[int]().union(*(near[other] for other in by_hand if other != id)) - near[id]
        found = {place: reader.beside(place, id) for place in near[id]}
        # Words in the lesson's own cells may be the lesson's, and must not end the search.
        sure = (text for at, text in found.items() if id in cells[at].ids or not reader.is_ours(at))
        lacks = is_lacking(" ".join(sure))
        # With no ids, the cells that seem to answer another question may answer this one.
        for place in reader.additions.changed - (taken if has_ids or not lacks else set()):
            if found.get(place):
                continue
            if place in near[id]:
                found[place] = reader.scratch(place) if lacks else reader.in_comments(place)
            else:
                found[place] = reader.elsewhere(place) if lacks else reader.labelled(place)
        if passages := [
            Cell(False, text, pictures=cells[place].pictures)
            for place, text in sorted(found.items())
            if text or (id in cells[place].ids and cells[place].pictures)
        ]:
            answers[id] = passages
    return answers


def _without_pasted(cell: Cell) -> Cell:
    """Intake leaves code as it is, but a picture may have been pasted there too."""
    source, pasted = lift_pasted(cell.source)
    return cell._replace(source=source, pictures=(*cell.pictures, *pasted)) if pasted else cell


def _reach(around: Surroundings, reader: "_Reader", taken: set[int], count: int) -> set[int]:
    """Return the places from just above a question to a little below its answer."""
    if not around.places:
        return set()
    first, last = min(around.places), max(around.places)
    places = set(around.places)
    for run, left in [(range(first - 1, -1, -1), 2), (range(last + 1, count), _REACH + 1)]:
        for place in run:
            if not left or place in taken or reader.is_exercise(place):
                break
            places.add(place)
            left -= reader.is_ours(place)
    return places - taken


class _Reader:
    """Gives what the student wrote in a cell as Markdown, or "" if that is no answer."""

    def __init__(self, cells: list[Cell], texts: list[str], template: Template) -> None:
        self._cells, self._texts = cells, texts
        self.additions = Additions(cells, texts, template)
        self._exercises = {c.id for c in template.cells if c.role in ("answer", "test", "task")}

    def is_exercise(self, place: int) -> bool:
        return not self._cells[place].ids.isdisjoint(self._exercises)

    def is_ours(self, place: int) -> bool:
        is_given = bool(self._texts[place]) and place not in self.additions.changed
        return is_given or place in self.additions.ours

    def beside(self, place: int, question: str) -> str:
        """Read a cell near the question, where any words count."""
        cell, source = self._cells[place], self._source(place)
        if place not in self.additions.changed or _PLACEHOLDER.fullmatch(source.strip()):
            return ""
        if place in self.additions.edits:
            return self._typed_into_prose(place, is_near=True)
        if not cell.is_code:
            return source.strip()
        if question in cell.ids:
            said = _joined(remarks_in(source)) if is_only_words(source) else ""
            return said or as_text(source) or _as_code(source)
        if self.is_ours(place):
            if self.additions.is_other_release:
                return self.in_comments(place)
            return _joined(filter(_is_said, self._remarks(place)))
        if pictures := self._opened_pictures(place):
            comments = _joined(remark for remark in self._remarks(place) if _is_said(remark))
            return as_text(source) or f"{comments}\n\n{pictures}".strip()
        if is_only_words(source) and (remarks := self._remarks(place)):
            is_said = any(r.is_comment or is_prose(r.text) or "\\" in r.text for r in remarks)
            return _joined(remarks) if is_said or is_labelled(source) else ""
        return as_text(source)

    def scratch(self, place: int) -> str:
        """Read a new code cell near the question. It is shown whole if it has any prose."""
        if self.is_ours(place) or not self._cells[place].is_code:
            return ""
        source = self._source(place)
        has_prose = any(map(_is_said, self._remarks(place))) or is_labelled(source)
        return _as_code(source) if has_prose and not _PLACEHOLDER.fullmatch(source.strip()) else ""

    def elsewhere(self, place: int) -> str:
        """Read a cell that is far from the question."""
        cell, source = self._cells[place], self._source(place)
        if place in self.additions.edits:
            return self._typed_into_prose(place, is_near=False)
        if _PLACEHOLDER.fullmatch(source.strip()):
            return ""
        if not cell.is_code and not self.is_exercise(place):
            return source.strip()
        if not self.is_ours(place) and len(words(text := as_text(source))) >= _SENTENCE:
            return text
        displayed = self._opened_pictures(place) if cell.pictures else ""
        return f"{self.in_comments(place)}\n\n{displayed}".strip()

    def labelled(self, place: int) -> str:
        """Read such a cell only if the student calls it the answer."""
        source = self._source(place)
        text = self.elsewhere(place) if "answer" in source.lower() and is_labelled(source) else ""
        return text if is_labelled(text) or not self.is_ours(place) else ""

    def in_comments(self, place: int) -> str:
        """Comments are ordinary in code, so these must stand apart, be long or have a label."""
        if place in self.additions.edits:
            return ""
        may_be_older = self.additions.is_other_release and self.is_ours(place)
        may_be_older = may_be_older and not self.is_exercise(place)
        source = self._source(place).rstrip()
        holds_words = is_only_words(source)
        is_scratch = not self.is_ours(place) and self._exercises.isdisjoint(DEFINES.findall(source))

        def counts(remark: Remark) -> bool:
            length = len(words(remark.text)) if is_prose(remark.text) else 0
            if is_labelled(remark.text):
                return length >= _PHRASE
            if may_be_older and not source.endswith(remark.text.rpartition("\n")[2]):
                return False
            if remark.is_comment and holds_words and is_scratch and not may_be_older:
                return length > 0  # The cell was made to hold these words.
            if remark.is_last and (remark.is_comment or holds_words):
                return length >= _SENTENCE
            return length >= (_LONG_SENTENCE if remark.is_comment and is_scratch else _PARAGRAPH)

        return _joined(filter(counts, self._remarks(place)))

    def _typed_into_prose(self, place: int, is_near: bool) -> str:
        edit = self.additions.edits[place]
        if place in self.additions.repeated:
            return ""
        if self._cells[place].pictures and _HAS_PICTURE.search(edit.added):
            return edit.added
        if self.additions.is_other_release:
            # Most of what differs is the lesson's own. A student adds to the end.
            if not is_near and not is_labelled(edit.added):
                return ""
            ending = self.additions.ending(place)
            counts = _is_extended(ending) and (is_near or is_labelled(ending.added))
            return ending.added.strip() if counts else ""
        if edit.removed:
            least = _SENTENCE if is_near else _PARAGRAPH
        elif is_near or _HAS_PICTURE.search(edit.added):
            least = 0
        else:
            least = _PHRASE if is_labelled(edit.added) else _SENTENCE
        return edit.added if edit.fresh_words >= least else ""

    def _opened_pictures(self, place: int) -> str:
        if names := dict.fromkeys(picture.name for picture in self._cells[place].pictures):
            return "\n\n".join(f"![]({ATTACHMENT}{name})" for name in names)
        return "\n\n".join(f"![]({name})" for name in _OPENS_PICTURE.findall(self._source(place)))

    def _remarks(self, place: int) -> list[Remark]:
        return remarks_in(self._source(place), self.additions.known_lines)

    def _source(self, place: int) -> str:
        """One character over the limit is kept, so that the answer says that it was cut."""
        return self._cells[place].source[: limits.CELL_CHARACTERS + 1]


def _is_extended(ending: Edit) -> bool:
    """Say whether a cell ends with a paragraph more than ours does, or with many other words."""
    has_more = ending.added.count("\n\n") > ending.removed.count("\n\n")
    return ending.fresh_words >= (_PHRASE if has_more else _LONG_SENTENCE)


def _is_said(remark: Remark) -> bool:
    """A short string among code is a title or a key."""
    if remark.is_comment:
        return remark.is_last or is_prose(remark.text)
    return is_prose(remark.text) and (remark.is_last or len(words(remark.text)) >= _PHRASE)


def _joined(remarks: Iterable[Remark]) -> str:
    text = "\n\n".join(r.text for r in remarks if not _PLACEHOLDER.fullmatch(r.text))
    # Outside maths, an asterisk in a comment multiplies.
    return text if "$" in text or "\\" in text else text.replace("*", r"\*")


def _as_code(source: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", source))])
    return f"{fence}\n{source.strip()}\n{fence}"
