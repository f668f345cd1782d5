"""What a student's notebook is read against: the notebook as handed out, and its exercises."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from autograder.content.cells import LessonCell, LessonNotebook
from autograder.content.code import runnable, squeeze
from autograder.content.lesson import Lesson
from autograder.grading.intake.cells import Cell
from autograder.grading.intake.embedded import lift_pasted
from autograder.grading.program.statements import statements_in
from helpers.checking.model import Checks


@dataclass(frozen=True, eq=False)
class Template:
    """`checks` are those of this notebook's exercises, and `judges` is the source they rely on."""

    notebook: LessonNotebook
    checks: dict[str, Checks]
    judges: str = ""

    @property
    def name(self) -> str:
        return self.notebook.name

    @property
    def cells(self) -> list[LessonCell]:
        return self.notebook.cells

    @cached_property
    def exercises(self) -> tuple[str, ...]:
        return tuple(self.checks)

    @cached_property
    def given_names(self) -> dict[str, frozenset[str]]:
        """The names that the preamble binds, each with those it uses, which may be exercises."""
        statements = (s for source in self.notebook.preamble for s in statements_in(source))
        return {name: s.names.uses for s in statements for name in s.names.binds}

    @cached_property
    def optional_names(self) -> frozenset[str]:
        """The names that the lesson's other cells set, such as its demonstrations."""
        cells = [cell for cell in self.cells if cell.role in ("demo", "free")]
        statements = (s for cell in cells for s in statements_in(cell.released))
        return frozenset(name for s in statements for name in s.names.binds)

    @cached_property
    def wordings(self) -> dict[str, list[str]]:
        """By id, what a cell says in each release, as intake reads it. Dropped cells are here."""
        texts = {id: list(former) for id, former in self.notebook.former.items()}
        for cell in self.cells:
            texts.setdefault(cell.id, []).append(cell.released)
        code = {cell.id for cell in self.cells if cell.is_code}
        return {
            id: found if id in code else [lift_pasted(text)[0] for text in found]
            for id, found in texts.items()
        }

    @cached_property
    def texts(self) -> dict[str, frozenset[str]]:
        """The same, by `squeeze`."""
        return {id: frozenset(map(squeeze, found)) for id, found in self.wordings.items()}

    @cached_property
    def given_cells(self) -> frozenset[str]:
        return frozenset[str]().union(*self.texts.values())

    @cached_property
    def stubs(self) -> dict[str, str]:
        return {cell.id: runnable(cell.released) for cell in self.cells if cell.id in self.checks}

    @cached_property
    def stub_statements(self) -> frozenset[str]:
        former = [text for name in self.exercises for text in self.notebook.former.get(name, [])]
        stubs = [*self.stubs.values(), *former]
        return frozenset(squeeze(s.source) for stub in stubs for s in statements_in(stub))

    @cached_property
    def answer_ids(self) -> frozenset[str]:
        """The ids of the cells that students are to fill in."""
        return frozenset(cell.id for cell in self.cells if cell.role in ("answer", "written"))

    def is_given(self, cell: Cell) -> bool:
        return squeeze(cell.source) in self.given_cells

    def solutions(self, last: str) -> list[str]:
        """Return the instructor's code up to and including the answer to `last`."""
        place = [cell.id for cell in self.cells].index(last)
        above = self.cells[: place + 1]
        return [runnable(cell.full) for cell in above if cell.role in ("free", "answer")]


@lru_cache(maxsize=16)
def templates_of(lesson: Lesson) -> list[Template]:
    templates = []
    for notebook in lesson.notebooks:
        answers = [cell.id for cell in notebook.cells if cell.role == "answer"]
        checks = {name: lesson.checks[name] for name in answers if name in lesson.checks}
        templates.append(Template(notebook, checks, lesson.judges))
    return templates
