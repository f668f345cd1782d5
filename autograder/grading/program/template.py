"""What repair needs to know of a lesson: the notebook as handed out, and its exercises."""

from dataclasses import dataclass
from functools import cached_property

from autograder.grading.intake.cells import Cell
from autograder.grading.program.statements import statements_in

WRITTEN_ID = "written_answer"


@dataclass(frozen=True)
class Template:
    """`preamble` is the code that every answer may rely on: set-up and earlier lessons."""

    lesson: str
    exercises: tuple[str, ...]
    preamble: str
    cells: tuple[Cell, ...]

    @cached_property
    def given_names(self) -> dict[str, frozenset[str]]:
        """The names that the preamble binds, each with those it uses, which may be exercises."""
        return {name: s.names.uses for s in statements_in(self.preamble) for name in s.names.binds}

    @cached_property
    def given_statements(self) -> frozenset[str]:
        return frozenset(squeeze(s.source) for s in statements_in(self.preamble))

    @cached_property
    def given_cells(self) -> frozenset[str]:
        """The text of every cell as it was handed out, by `squeeze`."""
        return frozenset(squeeze(cell.source) for cell in self.cells)

    @cached_property
    def stubs(self) -> dict[str, str]:
        return {name: cell.source for name in self.exercises for cell in self.with_id(name)}

    @cached_property
    def stub_statements(self) -> frozenset[str]:
        stubs = self.stubs.values()
        return frozenset(squeeze(s.source) for stub in stubs for s in statements_in(stub))

    def with_id(self, cell_id: str) -> list[Cell]:
        return [cell for cell in self.cells if cell_id in cell.ids]

    def is_given(self, cell: Cell) -> bool:
        return squeeze(cell.source) in self.given_cells


def squeeze(text: str) -> str:
    """Return text without white space, which editors and converters change freely."""
    return "".join(text.split())
