"""Find the cells of each answer that is no exercise, wherever they have ended up."""

from collections import Counter
from itertools import takewhile
from typing import NamedTuple

from autograder.content.cells import INSTALL_ID, LessonCell
from autograder.content.code import DEFINES, squeeze
from autograder.grading import limits
from autograder.grading.intake.cells import Cell
from autograder.grading.program.template import Template


class Surroundings(NamedTuple):
    """Where a question's wording is, and where its own cell and the new cells after either are."""

    question: set[int]
    answer: set[int]

    @property
    def places(self) -> set[int]:
        return self.question | self.answer


def surroundings(
    cells: list[Cell], texts: list[str], template: Template
) -> dict[str, Surroundings]:
    """Return those of each cell to be answered, by its id. `texts` are the cells, squeezed."""
    asked = _asked(template)
    return {cell.id: _near(cell, above, cells, texts, template) for above, cell in asked}


def answer_places(cells: list[Cell], template: Template) -> dict[str, list[int]]:
    """Return the cells of each task and code answer, by its id. Repair finds the exercises.

    An answer is its own cell, and new cells that follow it or its question. Where those hold
    nothing, the marker is shown the student's other cells and not a blank.
    """
    asked = [cell for _, cell in _asked(template)]
    if all(cell.role == "written" for cell in asked):
        return {}
    texts = [squeeze(cell.source) for cell in cells]
    own = {i for i, text in enumerate(texts) if text and text not in template.given_cells}
    near = {id: each.answer & own for id, each in surroundings(cells, texts, template).items()}
    has_ids = any(cell.ids & template.answer_ids for cell in cells)
    # An answer in a cell whose id the lesson no longer has is loose: the id may have been changed.
    taken = {INSTALL_ID, *(cell.id for cell in template.cells if cell.role != "prose")}
    loose = {index for index in own if not cells[index].ids & taken}
    if has_ids:
        # A task is often the last cell, so whatever is added at the end follows it.
        loose = loose.difference(*(near[cell.id] for cell in asked if cell.role != "task"))
    places = {}
    for cell in (cell for cell in asked if cell.role != "written"):
        found = near[cell.id]
        if cell.points is not None:
            found = found or {i for i in loose if cells[i].is_code or cell.role == "task"}
        places[cell.id] = sorted(found)
    return places


def typed_as_text(cells: list[Cell], template: Template) -> str:
    """Return an answer to `assert` tests that is defined only in a text cell, or ""."""
    answers = [c for c in template.cells if c.role == "answer" and c.id not in template.checks]
    wanted = {name for cell in answers for name in DEFINES.findall(cell.full)}
    as_code: set[str] = set()
    as_text: set[str] = set()
    for cell in cells if wanted else ():
        if len(cell.source) <= limits.CELL_CHARACTERS and not template.is_given(cell):
            runs = cell.is_code or any(answer.id in cell.ids for answer in answers)
            (as_code if runs else as_text).update(DEFINES.findall(cell.source))
    return min((wanted & as_text) - as_code, default="")


def answer_text(asked: LessonCell, cells: list[Cell]) -> str:
    """Return the cells as one, of the same kind as the cell that was asked for."""
    return within_limit("\n\n".join(dict.fromkeys(in_kind(asked, cell) for cell in cells)))


def within_limit(text: str) -> str:
    if len(text) > limits.CELL_CHARACTERS:
        return f"{text[: limits.CELL_CHARACTERS]}\n[cut at {limits.CELL_CHARACTERS:,} characters]"
    return text


def _asked(template: Template) -> list[tuple[LessonCell | None, LessonCell]]:
    """Return each cell to be answered, with the cell above it."""
    return [
        (above, cell)
        for above, cell in zip([None, *template.cells], template.cells, strict=False)
        if cell.role in ("answer", "written", "task") and cell.id not in template.checks
    ]


def _near(
    asked: LessonCell,
    above: LessonCell | None,
    cells: list[Cell],
    texts: list[str],
    template: Template,
) -> Surroundings:
    # Several blanks may say the same, and then they tell nothing about the place.
    uses = Counter(text for found in template.texts.values() for text in found)
    known = template.texts[asked.id]
    if above and asked.role != "task" and above.id not in template.answer_ids:
        known |= template.texts[above.id]
    landmarks = {text for text in known if uses[text] == 1}
    marked = {index for index, cell in enumerate(cells) if asked.id in cell.ids}
    found = {index for index, text in enumerate(texts) if text in landmarks}
    # The instructor may have swapped ids about, so the question's own words count too.
    marked |= {
        index + 1
        for index in found
        if texts[index] not in template.texts[asked.id]
        and index + 1 < len(cells)
        and cells[index + 1].ids & template.answer_ids
        and cells[index + 1].is_code == asked.is_code
        and not marked
    }
    starts = marked | found
    others = {INSTALL_ID, *(cell.id for cell in template.cells)} - {asked.id}

    def is_new(index: int) -> bool:
        is_blank = texts[index] in template.texts[asked.id] or not texts[index]
        is_ours = cells[index].ids & others or texts[index] in template.given_cells and not is_blank
        return index not in starts and not is_ours

    following = (takewhile(is_new, range(start + 1, len(cells))) for start in starts)
    return Surroundings(found, marked.union(*following))


def in_kind(asked: LessonCell, cell: Cell) -> str:
    text = cell.source.strip("\n") if cell.is_code else cell.source.strip()
    if asked.role == "task" and cell.is_code:
        return "\n".join(f"    {line}" for line in text.split("\n"))
    if asked.role == "answer" and not cell.is_code and asked.id not in cell.ids:
        return "\n".join(f"# {line}" for line in text.split("\n"))
    return text
