"""Mend a student's notebook into a program: their answers, and what those seem to need.

This reading forgives cells that are damaged, out of order or spoilt by a scratch cell, and it runs
no scratch work. It comes first because it is cheap. `run_all.py` has the reading that is exact.
"""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from autograder.content.code import DEFINES, squeeze
from autograder.grading import limits
from autograder.grading.intake.cells import Cell
from autograder.grading.program.run_all import is_installer
from autograder.grading.program.slicing import BUILTINS, Entry, Slicer
from autograder.grading.program.statements import Statement, statements_in
from autograder.grading.program.template import Template

FENCE = re.compile(r"^[ \t]*(```|~~~).*", re.MULTILINE)
_WRITEFILE = re.compile(r"\s*%%(?:writefile|file)[ \t]+(\w+\.py)[ \t]*\n(.*)", re.DOTALL)
_OPAQUE = re.compile(r"%(run|load|store)\b|\b(exec|globals|locals|vars|get_ipython)\(")


class Step(NamedTuple):
    """A statement to run. It may not rebind the names in `keep`."""

    source: str
    cell: int
    line: int
    keep: tuple[str, ...]
    defines_only: bool
    binds: frozenset[str]


class Needs(NamedTuple):
    """What an answer reaches: some `steps`, and some `earlier` exercises.

    One that is `self_contained` reaches only plain functions, imports and constants. If it
    `has_state`, any cell might matter to it. `cells` are those that are seen to.
    """

    steps: frozenset[Step]
    earlier: list[str]
    self_contained: bool
    has_state: bool
    cells: frozenset[int]


@dataclass
class Program:
    """All that is read from a notebook's code without running it. The dicts are keyed by exercise.

    `attempted` has the code to show a marker, and `syntax_errors` the answers that do not parse.
    `opaque` has the places of cells that can set a name without spelling it out.
    It `is_whole` if the student wrote nothing but plain answers: Run All then does the same.
    """

    steps: list[Step] = field(default_factory=list)
    needs: dict[str, Needs] = field(default_factory=dict)
    attempted: dict[str, str] = field(default_factory=dict)
    syntax_errors: dict[str, str] = field(default_factory=dict)
    modules: dict[str, bytes] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    opaque: set[int] = field(default_factory=set)
    is_whole: bool = True


def repair(cells: list[Cell], template: Template) -> Program:
    program = Program(notes=_layout_notes(cells, template))
    sources = _code_sources(cells, template, program)
    if not template.exercises:
        return program
    own = {i: source for i, source in sources.items() if not template.is_given(cells[i])}
    entries = _entries(cells, own, template)
    if any(not e.statement.names.uses.isdisjoint(template.optional_names) for e in entries):
        entries = _entries(cells, sources, template)
    slicer = Slicer(entries, template.given_names)
    steps = {e: _step(e, template) for e in entries if e.statement.kind != "broken"}
    wanted = {entry for entry in entries if entry.in_answer and not _tries_out(entry, template)}
    program.opaque = {place for place, source in own.items() if _OPAQUE.search(source)}
    for position, name in enumerate(template.exercises):
        homes = _homes(name, entries, cells, program)
        found = slicer.slice_for(name, _checked_at(name, homes[-1] if homes else 0, cells))
        earlier = [other for other in template.exercises[:position] if other in found.names]
        needed = found.entries if homes else set()
        needed_steps = frozenset(steps[entry] for entry in needed if entry in steps)
        is_plain = found.is_plain and not program.opaque
        program.needs[name] = Needs(needed_steps, earlier, is_plain, found.has_state, found.cells)
        wanted |= needed
        if homes:
            program.attempted[name] = _shown(sources, homes, needed, template)
    program.steps = [step for entry, step in steps.items() if entry in wanted]
    program.is_whole = (
        all(needs.self_contained for needs in program.needs.values())
        and all(e.statement.is_plain and e in wanted for e in entries if e.cell in own)
        and not (program.modules or any("%%" in source for source in own.values()))
    )
    return program


def _homes(name: str, entries: list[Entry], cells: list[Cell], program: Program) -> list[int]:
    """Return the places of the cells that answer an exercise, and note anything unusual."""
    binders = [entry for entry in entries if name in entry.statement.names.binds]
    real = [e for e in binders if e.statement.kind in ("definition", "import")]
    bound = [e for e in binders if e.statement.kind == "other" and _may_answer(e, name)]
    broken = [e for e in binders if e.statement.kind == "broken"]
    found = real or [e for e in bound if e.in_answer][-1:] or broken[-1:] or bound[-1:]
    homes = sorted({entry.cell for entry in found})
    if found and found[0].statement.kind == "broken":
        program.syntax_errors[name] = found[0].statement.error
    if len(homes) > 1:
        program.notes.append(f"{name} is defined in several cells")
    elif homes and name not in cells[homes[0]].ids and any(name in cell.ids for cell in cells):
        program.notes.append(f"{name} was found outside its own cell")
    return homes


def _code_sources(cells: list[Cell], template: Template, program: Program) -> dict[int, str]:
    """Return the code of each cell that has any, by its place. An answer may have become text."""
    sources, texts = {}, {}
    for index, cell in enumerate(cells):
        if len(cell.source) > limits.CELL_CHARACTERS:
            limit = f"{limits.CELL_CHARACTERS:,} characters"
            program.notes += [f"cell {index + 1} is over {limit} and was left out"] * cell.is_code
        elif cell.is_code and (module := _WRITEFILE.match(cell.source)):
            program.modules[module[1]] = module[2].encode()
        elif is_installer(cell):
            continue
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


def _tries_out(entry: Entry, template: Template) -> bool:
    """Say whether a statement calls an answer, perhaps to train for minutes."""
    statement = entry.statement
    return statement.kind == "other" and not statement.names.uses.isdisjoint(template.exercises)


def _may_answer(entry: Entry, name: str) -> bool:
    """`sigmoid = expit` may be an answer; `cost = cost(...)` and `for layer in ...` are not."""
    statement = entry.statement
    assigns = re.match(rf"{name}\s*=", statement.source) and name not in statement.names.uses
    return bool(assigns or re.search(rf"\b(def|class|import|as)[ \t]+{name}\b", statement.source))


def _checked_at(name: str, home: int, cells: list[Cell]) -> int:
    """Return the place at which running the notebook from the top checks this answer."""
    checks = (i for i in range(home, len(cells)) if f"check({name})" in cells[i].source)
    return next(checks, len(cells))


def _shown(
    sources: dict[int, str], homes: list[int], needed: set[Entry], template: Template
) -> str:
    source = "\n\n# Further down:\n".join(dict.fromkeys(sources[home] for home in homes))
    elsewhere = [
        entry.statement.source
        for entry in sorted(needed, key=lambda entry: (entry.cell, entry.statement.line))
        if entry.cell not in homes and entry.statement.names.binds.isdisjoint(template.exercises)
    ]
    if not elsewhere:
        return source
    return "\n".join(["# From other cells:", *elsewhere, "", "# The answer's cell:", source])


def _step(entry: Entry, template: Template) -> Step:
    """A scratch statement may not rebind set-up names, nor builtins or answers in passing."""
    statement, keep = entry.statement, list[str]()
    if not entry.in_answer:
        keep += template.given_names
        keep += statement.names.binds & BUILTINS if statement.kind == "other" else []
        keep += template.exercises if statement.kind == "star import" else []
    defines_only = statement.kind != "other"
    binds = statement.names.binds
    return Step(statement.source, entry.cell, statement.line, tuple(keep), defines_only, binds)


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
