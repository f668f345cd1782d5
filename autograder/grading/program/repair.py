"""Rebuild a student's notebook as a program: their answers, and only what those need."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from autograder.content.code import DEFINES, squeeze
from autograder.grading import limits
from autograder.grading.intake.cells import Cell
from autograder.grading.program.slicing import Entry, Slicer
from autograder.grading.program.statements import Statement, statements_in
from autograder.grading.program.template import Template

FENCE = re.compile(r"^[ \t]*(```|~~~).*", re.MULTILINE)
_WRITEFILE = re.compile(r"\s*%%(?:writefile|file)[ \t]+(\w+\.py)[ \t]*\n(.*)", re.DOTALL)


class Step(NamedTuple):
    """A statement to run. A `scratch` one may not rebind set-up names, nor builtins in passing."""

    source: str
    cell: int
    line: int
    scratch: bool
    defines_only: bool
    binds: frozenset[str]


@dataclass
class Program:
    """All that grading takes from a notebook's code. The dicts are keyed by exercise.

    `attempted` has the code to show a marker, `syntax_errors` the answers that do not parse, and
    `prerequisites` the earlier exercises that each one reaches. `entries` are all the statements
    that parse, of which `steps` are those to run, and `checked_at` the places of the checks.
    """

    steps: list[Step] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    checked_at: dict[str, int] = field(default_factory=dict)
    attempted: dict[str, str] = field(default_factory=dict)
    syntax_errors: dict[str, str] = field(default_factory=dict)
    prerequisites: dict[str, list[str]] = field(default_factory=dict)
    modules: dict[str, bytes] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


def repair(cells: list[Cell], template: Template) -> Program:
    program = Program(notes=_layout_notes(cells, template))
    sources = _code_sources(cells, template, program)
    if not template.exercises:
        return program
    entries = _entries(cells, sources, template)
    program.entries = [entry for entry in entries if entry.statement.kind != "broken"]
    runnable = _without_namesakes(program.entries, template)
    slicer = Slicer(runnable, template.given_names)
    wanted = {entry for entry in runnable if entry.in_answer}
    for position, name in enumerate(template.exercises):
        binders = [entry for entry in runnable if name in entry.statement.names.binds]
        real = [e for e in binders if e.statement.kind in ("definition", "import")]
        bound = [e for e in binders if e.statement.kind == "other" and _may_answer(e, name)]
        broken = [
            e for e in entries if e.statement.kind == "broken" and name in e.statement.names.binds
        ]
        if not (found := real or [e for e in bound if e.in_answer] or broken or bound):
            continue
        home = found[-1].cell
        if found is broken:
            program.syntax_errors[name] = found[-1].statement.error
        if len({entry.cell for entry in real}) > 1:
            program.notes.append(f"{name} is defined in several cells; the last one counts")
        elif name not in cells[home].ids and any(name in cell.ids for cell in cells):
            program.notes.append(f"{name} was found outside its own cell")
        program.checked_at[name] = _checked_at(name, home, cells)
        needed, reached = slicer.needs(name, program.checked_at[name])
        wanted |= needed
        program.prerequisites[name] = [n for n in template.exercises[:position] if n in reached]
        program.attempted[name] = _shown(sources[home], home, needed, template)
    program.steps = [step_for(entry) for entry in runnable if entry in wanted]
    return program


def _code_sources(cells: list[Cell], template: Template, program: Program) -> dict[int, str]:
    """Return the code of each cell that has any, by its place. An answer may have become text."""
    sources, texts = {}, {}
    for index, cell in enumerate(cells):
        if len(cell.source) > limits.CELL_CHARACTERS:
            limit = f"{limits.CELL_CHARACTERS:,} characters"
            program.notes += [f"cell {index + 1} is over {limit} and was left out"] * cell.is_code
        elif cell.is_code and (module := _WRITEFILE.match(cell.source)):
            program.modules[module[1]] = module[2].encode()
        elif cell.is_code:
            sources[index] = cell.source
        elif not template.is_given(cell):
            texts[index] = FENCE.sub("", cell.source)
    for name in template.exercises:
        quoting = [index for index, text in texts.items() if name in DEFINES.findall(text)]
        own = [index for index in quoting if name in cells[index].ids]
        # Notes may quote an old attempt, so other text counts only when no code has an answer.
        if quoting and not own and not any(name in _defined(s, template) for s in sources.values()):
            own = [index for index in quoting if not cells[index].ids & template.answer_ids]
        for index in own[-1:]:
            sources[index] = texts[index]
            program.notes.append(f"{name} was in a text cell, and was run as code")
    return dict(sorted(sources.items()))


def _entries(cells: list[Cell], sources: dict[int, str], template: Template) -> list[Entry]:
    entries = []
    for index, source in sources.items():
        in_answer = bool(
            cells[index].ids.intersection(template.exercises) or _defined(source, template)
        )
        entries += [Entry(s, index, in_answer) for s in _statements(source, template)]
    return entries


def _without_namesakes(entries: list[Entry], template: Template) -> list[Entry]:
    """Leave out a function like `cost(w)` that borrows an answer's name but not its parameters."""
    namesakes = set[Entry]()
    for name, checks in template.checks.items():
        count = len(checks.parameters)
        functions = [e for e in entries if e.statement.takes and name in e.statement.names.binds]
        unfit = [entry for entry in functions if count not in entry.statement.takes]
        if len(unfit) < len(functions) and not checks.use:
            namesakes.update(unfit)
    return [entry for entry in entries if entry not in namesakes]


def _statements(source: str, template: Template) -> list[Statement]:
    """Return a cell's statements but for the exercises' untouched stubs."""
    return [
        statement
        for statement in statements_in(source)
        if statement.names.binds.isdisjoint(template.exercises)
        or not (statement.kind == "stub" or squeeze(statement.source) in template.stub_statements)
    ]


def _defined(source: str, template: Template) -> set[str]:
    definitions = (s for s in _statements(source, template) if s.kind == "definition")
    return {name for s in definitions for name in s.names.binds if name in template.exercises}


def _may_answer(entry: Entry, name: str) -> bool:
    """`sigmoid = expit` may be an answer; `cost = cost(...)` and `for layer in ...` are not."""
    statement = entry.statement
    assigns = re.match(rf"{name}\s*=", statement.source) and name not in statement.names.uses
    return bool(assigns or re.search(rf"\b(def|class|import|as)[ \t]+{name}\b", statement.source))


def _checked_at(name: str, home: int, cells: list[Cell]) -> int:
    """Return the place at which running the notebook from the top checks this answer."""
    checks = (i for i in range(home, len(cells)) if f"check({name})" in cells[i].source)
    return next(checks, len(cells))


def _shown(source: str, home: int, needed: set[Entry], template: Template) -> str:
    elsewhere = [
        entry.statement.source
        for entry in sorted(needed, key=lambda entry: (entry.cell, entry.statement.line))
        if entry.cell != home and entry.statement.names.binds.isdisjoint(template.exercises)
    ]
    if not elsewhere:
        return source
    return "\n".join(["# From other cells:", *elsewhere, "", "# The answer's cell:", source])


def step_for(entry: Entry) -> Step:
    statement = entry.statement
    return Step(
        statement.source,
        entry.cell,
        statement.line,
        scratch=not entry.in_answer,
        defines_only=statement.kind != "other",
        binds=statement.names.binds,
    )


def _layout_notes(cells: list[Cell], template: Template) -> list[str]:
    notes = []
    if template.answer_ids and not any(cell.ids & template.answer_ids for cell in cells):
        notes.append("cell ids were missing or unknown; cells were matched by content")
    present = {squeeze(cell.source) for cell in cells if cell.is_code}
    locked = [cell.id for cell in template.cells if cell.role in ("given", "test")]
    lost = [id for id in locked if present.isdisjoint(template.texts[id])]
    if lost:
        notes.append(f"missing or changed cells were rebuilt: {', '.join(lost)}")
    return notes
