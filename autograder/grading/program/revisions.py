"""Tell when a student worked from code that the instructor has since changed."""

from autograder.content.cells import LessonCell
from autograder.content.code import behaviour, squeeze
from autograder.grading.intake.cells import Cell, source_text
from autograder.grading.program.template import Template


def outdated_cell(cells: list[Cell], template: Template) -> str:
    """Return the id of a cell that the student filled in or edited before it was revised, or "".

    Today's tests may rely on the revision, and it cannot be merged into the student's own work.
    """
    if not template.notebook.former:
        return ""
    text, whole_cells = squeeze(source_text(cells)), {squeeze(cell.source) for cell in cells}
    for cell in template.cells:
        untouched = not whole_cells.isdisjoint(template.texts[cell.id])
        if cell.role not in ("answer", "free") or untouched:
            continue
        for former in _former_texts(cell, template):
            added = _lines(cell.released) - _lines(former)
            is_revised = behaviour(former) != behaviour(cell.released)
            if is_revised and not all(line in text for line in added):
                return cell.id
    return ""


def _former_texts(cell: LessonCell, template: Template) -> list[str]:
    """An exercise that is renamed gets a new id as well."""
    former = template.notebook.former
    renamed = [
        text
        for id, texts in former.items()
        for text in texts
        if text.replace(id, cell.id) == cell.released
    ]
    return former.get(cell.id, []) + renamed


def _lines(source: str) -> set[str]:
    return {squeeze(line) for line in source.split("\n") if not line.lstrip().startswith("#")}
