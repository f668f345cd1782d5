"""Lay out a notebook for its `assert` tests: the student's cells, with ours put back among them."""

from collections import Counter, defaultdict
from typing import NamedTuple

from autograder.content.cells import LessonCell
from autograder.content.code import squeeze
from autograder.content.questions import beyond_cases
from autograder.grading import limits
from autograder.grading.intake.cells import Cell
from autograder.grading.program.repair import FENCE
from autograder.grading.program.run_all import is_installer, needless_demos
from autograder.grading.program.statements import Statement, statements_in
from autograder.grading.program.template import Template


class Turn(NamedTuple):
    """A cell to run. `visible` is `source` without its hidden tests.

    A test has its id in `test`, and a student's cell has its `place` in their notebook.
    """

    source: str
    visible: str
    test: str = ""
    place: int | None = None


class Reading(NamedTuple):
    """One order of cells. In a `loose` one, a test may see what later answers did."""

    turns: list[Turn]
    loose: bool = False


def readings(cells: list[Cell], template: Template, with_cases: set[str]) -> list[Reading]:
    """Return the cells in the student's order and then, if theirs is unusual, in others.

    `with_cases` are the test cells that belong to exercises. Only their other statements are run.
    """
    layout = _Layout(cells, template, with_cases)
    found = [Reading(layout.as_handed_in())]
    if (repaired := layout.as_handed_out()) != found[0].turns:
        found.append(Reading(repaired))
    if any(index is None for _, index in layout.theirs):
        found.append(Reading(_tests_last(repaired), loose=True))
    return found


def reuses_names(template: Template) -> bool:
    """Say whether two of the instructor's answers set the same name, as with `answer = …`."""
    answers = (statements_in(cell.full) for cell in template.cells if cell.role == "answer")
    touched = Counter(
        name
        for statements in answers
        for name in {n for s in statements if "import" not in s.kind for n in _sets(s)}
    )
    return any(count > 1 for count in touched.values())


def _sets(statement: Statement) -> frozenset[str]:
    return statement.names.binds | statement.names.changes


class _Layout:
    def __init__(self, cells: list[Cell], template: Template, with_cases: set[str]) -> None:
        self._cells, self._template, self._with_cases = cells, template, with_cases
        self._ours = [cell for cell in template.cells if cell.is_code and cell.role != "task"]
        self.theirs = _identified(cells, template, self._ours)
        self._places = {index: place for place, index in self.theirs if index is not None}
        self._skipped = self._needless_demos()

    def as_handed_in(self) -> list[Turn]:
        """Each locked cell that is lost goes above the first cell that should follow it."""
        lost = [i for i in range(len(self._ours)) if i not in self._places and self._is_locked(i)]
        turns: list[Turn] = []
        for place, index in self.theirs:
            while lost and index is not None and lost[0] < index:
                turns.append(self._given(lost.pop(0)))
            if index is not None and (self._is_locked(index) or self._is_outdated(index)):
                turns.append(self._given(index))
            elif index not in self._skipped:
                turns.append(self._own(place))
        return _filled([*turns, *map(self._given, lost)])

    def as_handed_out(self) -> list[Turn]:
        """Every cell of ours is in its place, and a new cell follows the one that it followed."""
        following: dict[int | None, list[Turn]] = defaultdict(list)
        above = None
        for place, index in self.theirs:
            if index is None:
                following[above].append(self._own(place))
            else:
                above = index
        turns = following[None]
        for number in range(len(self._ours)):
            turns += self._versions(number) + following[number]
        return _filled(turns)

    def _versions(self, index: int) -> list[Turn]:
        """Return what to run for one of our cells: the student's version, ours, or both."""
        cell, place, ours = self._ours[index], self._places.get(index), [self._given(index)]
        if index in self._skipped or (cell.role == "answer" and place is None):
            return []
        if place is None or self._is_outdated(index):
            return ours
        theirs = [self._own(place)]
        if self._is_locked(index):
            return ours if self._template.is_given(self._cells[place]) else theirs + ours
        # Both sides have changed it, and the tests may need what the instructor added.
        is_revised = cell.role == "free" and cell.id in self._template.notebook.former
        has_latest = squeeze(theirs[0].source) == squeeze(cell.released)
        return ours + theirs if is_revised and not has_latest else theirs

    def _is_outdated(self, index: int) -> bool:
        """Say whether the student left an unlocked cell alone, and the instructor has not."""
        ours, text = self._ours[index], squeeze(self._cells[self._places[index]].source)
        return ours.role == "free" and text in self._template.texts[ours.id] - {
            squeeze(ours.released)
        }

    def _needless_demos(self) -> set[int]:
        sources = [
            self._cells[self._places[index]].source if index in self._places else cell.full
            for index, cell in enumerate(self._ours)
        ]
        sources += [self._cells[place].source for place, index in self.theirs if index is None]
        sources += [cell.full for cell in self._ours if cell.role == "test"]
        return needless_demos(sources, {i for i, c in enumerate(self._ours) if c.role == "demo"})

    def _is_locked(self, index: int) -> bool:
        return self._ours[index].role in ("given", "test")

    def _given(self, index: int) -> Turn:
        cell = self._ours[index]
        texts = [cell.full, cell.released]
        source, visible = map(beyond_cases, texts) if cell.id in self._with_cases else texts
        return Turn(source, visible, cell.id if cell.role == "test" else "")

    def _own(self, place: int) -> Turn:
        cell = self._cells[place]
        source = cell.source if cell.is_code else FENCE.sub("", cell.source)
        return Turn(source, source, place=place)


def _filled(turns: list[Turn]) -> list[Turn]:
    return [turn for turn in turns if turn.source.strip()]


def _tests_last(turns: list[Turn]) -> list[Turn]:
    """Set-up comes first, then cells that only define things, then the rest, and the tests last."""

    def stage(turn: Turn) -> int:
        if turn.place is None:
            return 3 if turn.test else 0
        return 2 if any(each.kind == "other" for each in statements_in(turn.source)) else 1

    # A locked cell may need an answer above it, so it runs in its own place as well.
    early = sorted((turn for turn in turns if stage(turn) < 2), key=stage)
    return early + sorted((turn for turn in turns if stage(turn) != 1), key=lambda t: bool(t.test))


def _identified(
    cells: list[Cell], template: Template, ours: list[LessonCell]
) -> list[tuple[int, int | None]]:
    """Return the place of each cell to run, with its index in `ours` if it is one of those."""
    by_id = {cell.id: index for index, cell in enumerate(ours)}
    by_text: dict[str, list[int]] = {}
    for index, given in enumerate(ours):
        for text in template.texts[given.id]:
            by_text.setdefault(text, []).append(index)
    found: list[tuple[int, int | None]] = []
    seen: set[int] = set()
    for place, cell in enumerate(cells):
        if len(cell.source) > limits.CELL_CHARACTERS or not (text := squeeze(cell.source)):
            continue
        if is_installer(cell):
            continue
        named = [by_id[cell_id] for cell_id in sorted(cell.ids) if cell_id in by_id]
        if not cell.is_code and not any(ours[index].role == "answer" for index in named):
            continue
        match = next((i for i in named or by_text.get(text, []) if i not in seen), None)
        if match is not None:
            seen.add(match)
            found.append((place, match))
        elif text not in template.given_cells:  # Or else it is a copy, or has been dropped.
            found.append((place, None))
    return found
