"""A notebook as Run All has it: the student's own cells, whole and in their own order."""

import re
from typing import Literal, NamedTuple

from autograder.content.cells import INSTALL_ID, given_code
from autograder.content.code import squeeze
from autograder.grading import limits
from autograder.grading.intake.cells import Cell
from autograder.grading.program.statements import statements_in
from autograder.grading.program.template import Template

_MAGIC = re.compile(r"^[ \t]*+(?:[\w, ]++= *+)?%[a-z].*|\A\s*+%%(?s:.*)", re.MULTILINE)


class CellToRun(NamedTuple):
    """`whose` is "lesson" for our locked code, and "demo" for a demonstration that is needed."""

    source: str
    place: int
    whose: Literal["student", "lesson", "demo"]


def cells_to_run(cells: list[Cell], template: Template) -> list[CellToRun]:
    """Return what is left to run once the lesson's set-up has been."""
    ours = {text: c for c in template.cells if c.is_code for text in template.texts[c.id]}
    found: list[CellToRun] = []
    for place, cell in enumerate(cells):
        if not cell.is_code or len(cell.source) > limits.CELL_CHARACTERS or is_installer(cell):
            continue
        given = ours.get(text := squeeze(cell.source))
        if given and given.role == "given":
            # It has run already, but a cell above it may since have taken one of its names.
            found += [CellToRun(given_code(given), place, "lesson")] if found else []
        elif given and given.role == "demo":
            found.append(CellToRun(cell.source, place, "demo"))
        elif text:
            found.append(CellToRun(cell.source, place, "student"))
    sources = [cell.source for cell in found]
    skipped = needless_demos(sources, {i for i, cell in enumerate(found) if cell.whose == "demo"})
    return [cell for index, cell in enumerate(found) if index not in skipped]


def takes_set_up_name(cells: list[CellToRun], template: Template) -> bool:
    """Say whether a student's cell sets a name that our code, further down, will take back."""
    last = max((cell.place for cell in cells if cell.whose == "lesson"), default=-1)
    above = (cell.source for cell in cells if cell.whose == "student" and cell.place < last)
    definitions = (s for source in above for s in statements_in(source) if s.kind == "definition")
    return any(not each.names.binds.isdisjoint(template.given_names) for each in definitions)


def is_installer(cell: Cell) -> bool:
    """Say whether this is a hand-out's first cell, with nothing typed at its end."""
    return INSTALL_ID in cell.ids and cell.source.rstrip().endswith("')")


def needless_demos(sources: list[str], demos: set[int]) -> set[int]:
    """Return those of the demonstrations, by index, that set no name which another cell needs."""
    if not demos:
        return set()
    others = [source for index, source in enumerate(sources) if index not in demos]
    wanted, needless = set[str]().union(*map(_free_names, others)), set()
    for index in sorted(demos, reverse=True):
        statements = statements_in(sources[index])
        if any(wanted & (each.names.binds | each.names.patches) for each in statements):
            wanted |= _free_names(sources[index])
        else:
            needless.add(index)
    return needless


def _free_names(source: str) -> set[str]:
    """Return the names that a cell uses and takes from other cells."""
    magics = " ".join(_MAGIC.findall(source))  # Any word of these may be a name.
    free = set(re.findall(r"\w+", magics))
    bound: set[str] = set()
    for statement in statements_in(source):
        free |= statement.names.uses - bound
        bound |= statement.names.binds
    return free
