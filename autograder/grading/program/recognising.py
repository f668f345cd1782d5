"""Tell which of a lesson's notebooks a student's file is a copy of, if any."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from autograder.content.code import DEFINES, squeeze
from autograder.grading.intake.cells import Cell, source_text
from autograder.grading.program.template import Template
from helpers.checking.checks_file import LessonEntry

NO_LESSON = "holds none of this lesson's exercises"
_CHECKED = re.compile(r"^check\((\w+)\)", re.MULTILINE)
# Shares of a notebook's own text. Two assignments may well have a header and ids in common.
_POSSIBLY, _SURELY = 0.25, 0.5


def template_for(
    file: str, cells: list[Cell], templates: list[Template], neighbours: Sequence[LessonEntry]
) -> Template | str:
    """Return the notebook's template, or else why it has none, worded to follow its name."""
    entries = [LessonEntry(t.name, t.notebook.title, t.exercises) for t in templates if t.checks]
    found = lessons_of(cells, [*entries, *neighbours])
    ids = {cell_id for cell in cells for cell_id in cell.ids}

    def is_named(template: Template) -> bool:
        return PurePosixPath(file).stem.casefold() == template.name.casefold()

    def may_be(template: Template) -> bool:
        if template.checks:
            return template.name in found
        has_ids = not ids.isdisjoint(template.answer_ids)
        return is_named(template) or has_ids or _likeness(cells, template) >= _POSSIBLY

    candidates = list(filter(may_be, templates))
    if len(candidates) > 1:
        return max(candidates, key=lambda t: (_likeness(cells, t), is_named(t)))
    if candidates:
        return candidates[0]
    if found:
        return f"is the notebook of lesson {found[0]}"
    return NO_LESSON


def is_doubtful(cells: list[Cell], template: Template) -> bool:
    """Say whether the notebook might be another assignment's."""
    return not template.checks and _likeness(cells, template) < _SURELY


def lessons_of(cells: list[Cell], lessons: Sequence[LessonEntry]) -> list[str]:
    """Return those of the lessons that a notebook belongs to, the likeliest first.

    Definitions count only when nothing else tells: a later lesson defines earlier exercises too.
    """
    text = source_text(cells)
    titles = {line[2:].strip() for line in text.split("\n") if line.startswith("# ")}
    ids = {cell_id for cell in cells for cell_id in cell.ids}
    checked = set(_CHECKED.findall(text))
    marks = {
        entry.name: sum(name in ids or name in checked for name in entry.exercises)
        + (entry.title in titles)
        for entry in lessons
    }
    if not any(marks.values()):
        defined = set(DEFINES.findall(text))
        marks = {entry.name: len(defined.intersection(entry.exercises)) for entry in lessons}
    return sorted((name for name in marks if marks[name]), key=lambda name: -marks[name])


def _likeness(cells: list[Cell], template: Template) -> float:
    """Return the share of the cells that students leave alone which this notebook has."""
    texts = {squeeze(cell.source) for cell in cells}
    kept = [c for c in template.cells if c.id not in template.answer_ids and c.released.strip()]
    found = [not texts.isdisjoint(template.texts[cell.id]) for cell in kept]
    return sum(found) / len(found) if found else 1.0
