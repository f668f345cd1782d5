"""Find, among a submission's files, the notebook to grade."""

import re
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from autograder.grading import limits
from autograder.grading.intake.cells import (
    Cell,
    describe_other,
    looks_like_notebook,
    read_cells,
    source_text,
)
from autograder.grading.intake.submission import CHECKPOINTS, Files, Unreadable, unpack
from autograder.grading.program.repair import Program, repair
from autograder.grading.program.statements import DEFINES, statements_in
from autograder.grading.program.template import Template
from autograder.grading.program.written import written_answer
from helpers.checking import catalogue

_CHECKED = re.compile(r"^check\((\w+)\)", re.MULTILINE)
_MOST_LISTED = 10


@dataclass
class Intake:
    """What was found. With no `program`, `attention` starts with the cause."""

    program: Program | None = None
    written_answer: str = ""
    beside: dict[str, bytes] = field(default_factory=dict)
    damaged: bool = False
    notes: list[str] = field(default_factory=list)
    attention: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _Copy:
    path: PurePosixPath
    program: Program
    written_answer: str

    @property
    def is_checkpoint(self) -> bool:
        return CHECKPOINTS in self.path.parts


def take_in(packed: Files, template: Template) -> Intake:
    files = unpack(packed)
    faults = dict(files.refused)
    others: dict[str, bytes] = {}
    foreign: dict[str, str] = {}
    copies: list[_Copy] = []
    parsed = 0
    # The likeliest files come first, in case there are more than we read.
    for name in sorted(files.contents, key=lambda n: (template.lesson not in n, len(n), n)):
        data = files.contents[name]
        if not looks_like_notebook(name, data):
            others[name] = data
            continue
        try:
            if (parsed := parsed + 1) > limits.NOTEBOOKS:
                raise Unreadable(f"is past the limit of {limits.NOTEBOOKS} notebooks")
            cells = read_cells(data)
        except Unreadable as cause:
            faults[name] = str(cause)
            continue
        found = lessons_of(cells)
        if template.lesson in found and len(copies) == limits.COPIES:
            faults[name] = f"is past the limit of {limits.COPIES} copies of one lesson"
        elif template.lesson in found:
            path = PurePosixPath(name)
            copies.append(_Copy(path, repair(cells, template), written_answer(cells, template)))
            if len(source_text(cells)) > limits.CELL_CHARACTERS:
                statements_in.cache_clear()  # Parsed, it takes hundreds of times its size.
        elif found:
            foreign[name] = f"is the notebook of lesson {found[0]}"
        else:
            foreign[name] = "holds none of this lesson's exercises"
    if copies:
        return _choose(copies, others, faults, template)
    described = {name: describe_other(data) for name, data in others.items()}
    why = _listed(faults | foreign | described) or "the folder holds no files"
    notes = [f"no notebook to grade: {why}"]
    return Intake(damaged=bool(faults), notes=notes, attention=notes)


def lessons_of(cells: list[Cell]) -> list[str]:
    """Return the lessons that a notebook belongs to, the likeliest first.

    Definitions count only when nothing else tells: a later lesson defines earlier exercises too.
    """
    text = source_text(cells)
    titles = {line[2:].strip() for line in text.split("\n") if line.startswith("# ")}
    ids = {cell_id for cell in cells for cell_id in cell.ids}
    checked = set(_CHECKED.findall(text))
    lessons = catalogue.lessons()
    marks = {
        entry.name: sum(name in ids or name in checked for name in entry.exercises)
        + (entry.title in titles)
        for entry in lessons
    }
    if not any(marks.values()):
        defined = set(DEFINES.findall(text))
        marks = {entry.name: len(defined.intersection(entry.exercises)) for entry in lessons}
    return sorted((name for name in marks if marks[name]), key=lambda name: -marks[name])


def _choose(
    copies: list[_Copy], others: dict[str, bytes], faults: dict[str, str], template: Template
) -> Intake:
    expected = PurePosixPath(f"{template.lesson}.ipynb")

    def rank(copy: _Copy) -> tuple[bool, int, bool, bool]:
        attempted = len(copy.program.attempted)
        saved_work = bool(attempted) and not copy.is_checkpoint
        return saved_work, attempted, bool(copy.written_answer), copy.path == expected

    best = max(copies, key=rank)
    notes, attention = [], []
    if best.is_checkpoint:
        attention.append(f"only an automatic checkpoint held any work: {best.path}")
    elif best.path != expected:
        notes.append(f"renamed file: {best.path}")
    rest = [copy for copy in copies if copy is not best and not copy.is_checkpoint]
    if rivals := [c for c in rest if c.program.attempted and _work(c) != _work(best)]:
        attention.append(f"graded {best.path}, but other work is in {_names(rivals)}")
    elif rest:
        notes.append(f"graded the worked copy {best.path}, and not {_names(rest)}")
    if faults := {name: cause for name, cause in faults.items() if CHECKPOINTS not in name}:
        unfinished = len(best.program.attempted) < len(template.exercises) or best.is_checkpoint
        (attention if unfinished else notes).append(f"not read: {_listed(faults)}")
    if not best.program.attempted:
        attention.append(f"no exercise is attempted in {best.path}")
    folder = best.path.parent.parent if best.is_checkpoint else best.path.parent
    beside = {
        str(PurePosixPath(name).relative_to(folder)): data
        for name, data in others.items()
        if folder in PurePosixPath(name).parents
    }
    notes = attention + notes + best.program.notes
    return Intake(best.program, best.written_answer, beside, notes=notes, attention=attention)


def _work(copy: _Copy) -> tuple[list[str], str]:
    return [step.source for step in copy.program.steps], copy.written_answer


def _names(copies: list[_Copy]) -> str:
    return ", ".join(str(copy.path) for copy in copies[:_MOST_LISTED])


def _listed(causes: dict[str, str]) -> str:
    shown = [f"{name[:200]} {cause}" for name, cause in list(causes.items())[:_MOST_LISTED]]
    more = [f"and {len(causes) - len(shown)} more"] if len(causes) > len(shown) else []
    return "; ".join(shown + more)
