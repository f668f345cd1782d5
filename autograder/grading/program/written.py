"""Find a student's written answer, wherever it has ended up."""

from itertools import takewhile

from autograder.grading import limits
from autograder.grading.intake.cells import Cell
from autograder.grading.program.template import WRITTEN_ID, Template, squeeze


def written_answer(cells: list[Cell], template: Template) -> str:
    """Return the text to mark, or "" if there is none.

    That is the answer's own cell, and new text cells that follow it or its question. Where those
    hold nothing, the marker is shown all of the student's text and not a blank, with any new code
    cells in that place too: a new cell is a code cell unless its author knows to change it.
    """
    landmarks = set()
    for question, blank in zip(template.cells, template.cells[1:], strict=False):
        if WRITTEN_ID in blank.ids:
            landmarks = {squeeze(question.source), squeeze(blank.source)}
    places = {
        index
        for index, cell in enumerate(cells)
        if WRITTEN_ID in cell.ids or squeeze(cell.source) in landmarks
    }
    own = {index for index in places if WRITTEN_ID in cells[index].ids}
    following: set[int] = set()
    for place in places:
        after = takewhile(
            lambda i: i not in places and not template.is_given(cells[i]),
            range(place + 1, len(cells)),
        )
        following.update(after)
    prose = {index for index, cell in enumerate(cells) if not cell.is_code}
    text = _own_text(cells, own | (following & prose), template)
    text = text or _own_text(cells, following | prose, template)
    if len(text) > limits.CELL_CHARACTERS:
        return f"{text[: limits.CELL_CHARACTERS]}\n[cut at {limits.CELL_CHARACTERS:,} characters]"
    return text


def _own_text(cells: list[Cell], places: set[int], template: Template) -> str:
    chosen = (cells[index] for index in sorted(places))
    texts = dict.fromkeys(cell.source.strip() for cell in chosen if not template.is_given(cell))
    return "\n\n".join(filter(None, texts))
