"""Find, among a submission's files, the notebooks to grade."""

from dataclasses import dataclass, field
from itertools import permutations
from pathlib import PurePosixPath

from autograder.content.lesson import Lesson
from autograder.grading import limits
from autograder.grading.intake.cells import (
    Cell,
    describe_other,
    looks_like_notebook,
    read_cells,
    source_text,
)
from autograder.grading.intake.submission import CHECKPOINTS, Files, Unreadable, unpack
from autograder.grading.pictures import Pictures
from autograder.grading.program.answers import answer_places, answer_text, in_kind, typed_as_text
from autograder.grading.program.recognising import NO_LESSON, is_doubtful, template_for
from autograder.grading.program.repair import Program, repair
from autograder.grading.program.revisions import outdated_cell
from autograder.grading.program.statements import statements_in
from autograder.grading.program.template import Template, templates_of
from autograder.grading.program.written.album import Album
from autograder.grading.program.written.composing import composed, stray_files
from autograder.grading.program.written.finding import written_passages

_MOST_LISTED = 10


@dataclass
class Copy:
    """A student's copy of one notebook. `answers` has the text of those given, by cell id.

    `places` says which cells each answer came from, and `beside` has the files next to the copy.
    `passages` are the parts of the answers in words, and `pictures` those that the answers name.
    """

    path: PurePosixPath
    cells: list[Cell]
    program: Program
    answers: dict[str, str]
    places: dict[str, list[int]]
    beside: dict[str, bytes] = field(default_factory=dict)
    passages: dict[str, list[Cell]] = field(default_factory=dict)
    pictures: Pictures = field(default_factory=dict)

    @property
    def is_checkpoint(self) -> bool:
        return CHECKPOINTS in self.path.parts


@dataclass
class Intake:
    """`copies` are by the notebook's name. With none, `attention` starts with the cause.

    `doubts` has the notebooks in which lost marks may not be the student's doing, with the cause.
    """

    copies: dict[str, Copy] = field(default_factory=dict)
    damaged: bool = False
    notes: list[str] = field(default_factory=list)
    attention: list[str] = field(default_factory=list)
    doubts: dict[str, str] = field(default_factory=dict)


@dataclass
class _Sorted:
    """A submission's files. `faults` could not be read, and `foreign` belong elsewhere."""

    copies: dict[str, list[Copy]]
    faults: dict[str, str]
    foreign: dict[str, str] = field(default_factory=dict)
    others: dict[str, bytes] = field(default_factory=dict)


def take_in(packed: Files, lesson: Lesson) -> Intake:
    unpacked = unpack(packed)
    files = _sort(unpacked, lesson)
    described = {name: describe_other(data) for name, data in files.others.items()}
    if not any(files.copies.values()):
        why = _listed(files.faults | files.foreign | described) or "the folder holds no files"
        notes = [f"no notebook to grade: {why}"]
        return Intake(damaged=bool(files.faults), notes=notes, attention=notes)
    intake, templates = Intake(), templates_of(lesson)
    for template in templates:
        if files.copies[template.name]:
            _choose(files, template, intake)
            chosen = intake.copies[template.name]
            chosen.beside = _files_beside(chosen, unpacked)
            _complete_written(chosen, files, template, lesson)
        elif any(question.notebook == template.name for question in lesson.questions):
            # The work may be in a file that we could not read or did not recognise.
            causes = _listed(files.faults | files.foreign)
            intake.doubts[template.name] = f"{template.name}.ipynb is missing" + (
                f" ({causes})" if causes else ""
            )
    intake.doubts = _answered_elsewhere(intake.copies, templates) | intake.doubts
    intake.attention += intake.doubts.values()
    if faults := {name: cause for name, cause in files.faults.items() if CHECKPOINTS not in name}:
        finished = all(_is_finished(intake.copies.get(t.name), t) for t in templates)
        (intake.notes if finished else intake.attention).append(f"not read: {_listed(faults)}")
    for template in templates:
        copy = intake.copies.get(template.name)
        if copy and template.answer_ids and not _attempted(copy, template):
            intake.attention.append(f"no exercise is attempted in {copy.path}")
    intake.notes[:0] = intake.attention
    return intake


def _sort(files: Files, lesson: Lesson) -> _Sorted:
    templates = templates_of(lesson)
    refused = {name: cause for name, cause in files.refused.items() if name not in lesson.files}
    found, parsed = _Sorted({template.name: [] for template in templates}, refused), 0

    def likeliest_first(name: str) -> tuple[bool, int, str]:
        return not any(template.name in name for template in templates), len(name), name

    for name in sorted(files.contents, key=likeliest_first):  # There may be more than we read.
        data = files.contents[name]
        if not looks_like_notebook(name, data):
            found.others[name] = data
            continue
        try:
            if (parsed := parsed + 1) > limits.NOTEBOOKS:
                raise Unreadable(f"is past the limit of {limits.NOTEBOOKS} notebooks")
            cells = read_cells(data)
        except Unreadable as cause:
            found.faults[name] = str(cause)
            continue
        template = template_for(name, cells, templates, lesson.neighbours)
        if isinstance(template, str):
            found.foreign[name] = template
        elif len(found.copies[template.name]) == limits.COPIES:
            found.faults[name] = f"is past the limit of {limits.COPIES} copies of one lesson"
        else:
            found.copies[template.name].append(_copy(name, cells, template))
    return found


def _copy(name: str, cells: list[Cell], template: Template) -> Copy:
    program, places = repair(cells, template), answer_places(cells, template)
    if len(source_text(cells)) > limits.CELL_CHARACTERS:
        statements_in.cache_clear()  # Parsed, it takes hundreds of times its size.
    answers = program.attempted | {
        asked.id: answer_text(asked, [cells[place] for place in places[asked.id]])
        for asked in template.cells
        if places.get(asked.id)
    }
    passages = written_passages(cells, template) | {
        task.id: [cells[i]._replace(source=in_kind(task, cells[i])) for i in places[task.id]]
        for task in template.cells
        if task.role == "task" and places[task.id]
    }
    answers |= {id: source_text(found) for id, found in passages.items()}
    return Copy(PurePosixPath(name), cells, program, answers, places, passages=passages)


def _choose(files: _Sorted, template: Template, intake: Intake) -> None:
    copies, expected = files.copies[template.name], PurePosixPath(f"{template.name}.ipynb")

    def rank(copy: Copy) -> tuple[bool, int, int, bool]:
        attempted = _attempted(copy, template)
        saved_work = bool(attempted) and not copy.is_checkpoint
        return saved_work, attempted, len(copy.answers), copy.path == expected

    best = intake.copies[template.name] = max(copies, key=rank)
    if best.is_checkpoint:
        intake.attention.append(f"only an automatic checkpoint held any work: {best.path}")
    elif best.path != expected:
        intake.notes.append(f"renamed file: {best.path}")
    rest = [copy for copy in copies if copy is not best and not copy.is_checkpoint]
    if rivals := [c for c in rest if _attempted(c, template) and _work(c) != _work(best)]:
        intake.doubts[template.name] = f"graded {best.path}, but other work is in {_names(rivals)}"
    elif rest:
        intake.notes.append(f"graded the worked copy {best.path}, and not {_names(rest)}")
    if is_doubtful(best.cells, template):
        intake.doubts[template.name] = f"{best.path} has little of the text of {expected}"
    elif revised := outdated_cell(best.cells, template):
        intake.doubts[template.name] = f"{best.path} was written before cell {revised} changed"
    elif name := typed_as_text(best.cells, template):
        intake.doubts[template.name] = f"{best.path} has `{name}` in a text cell, which is not run"
    intake.notes += best.program.notes


def _files_beside(copy: Copy, files: Files) -> dict[str, bytes]:
    """Other notebooks are among them, because `%run` can load one."""
    folder = copy.path.parent.parent if copy.is_checkpoint else copy.path.parent
    paths = {PurePosixPath(name): data for name, data in files.contents.items()}
    return {
        str(path.relative_to(folder)): data
        for path, data in paths.items()
        if folder in path.parents and path != copy.path and CHECKPOINTS not in path.parts
    }


def _complete_written(copy: Copy, files: _Sorted, template: Template, lesson: Lesson) -> None:
    """Add the pictures, and the words that are in another copy or another file."""
    for other in files.copies[template.name]:
        if not other.is_checkpoint:
            copy.passages = other.passages | copy.passages
    unread = files.faults | {name: why for name, why in files.foreign.items() if why == NO_LESSON}
    strays = stray_files(Files(files.others, unread), copy.cells, copy.path, lesson.files)
    album = Album(files.others, copy.path.parent)
    copy.answers |= composed(copy.passages, strays, template, album)
    copy.pictures = album.pictures


def _answered_elsewhere(copies: dict[str, Copy], templates: list[Template]) -> dict[str, str]:
    """The instructor may have moved a question to another notebook since it was answered."""
    doubts = {}
    for home, other in permutations((t for t in templates if t.name in copies), 2):
        copy = copies[other.name]
        strays = home.answer_ids - copies[home.name].answers.keys() - other.answer_ids
        for cell in copy.cells:
            if (moved := cell.ids & strays) and not other.is_given(cell):
                doubts[home.name] = f"the answer to {min(moved)} is in {copy.path}"
    return doubts


def _to_attempt(template: Template) -> set[str]:
    """Return the ids of the code answers, or of the written ones if there are no others."""
    return {cell.id for cell in template.cells if cell.role == "answer"} or set(template.answer_ids)


def _attempted(copy: Copy, template: Template) -> int:
    return len(copy.answers.keys() & _to_attempt(template))


def _is_finished(copy: Copy | None, template: Template) -> bool:
    return bool(copy and not copy.is_checkpoint and copy.answers.keys() >= _to_attempt(template))


def _work(copy: Copy) -> tuple[list[str], list[str]]:
    others = [text for id, text in copy.answers.items() if id not in copy.program.attempted]
    return [step.source for step in copy.program.steps], others


def _names(copies: list[Copy]) -> str:
    return ", ".join(str(copy.path) for copy in copies[:_MOST_LISTED])


def _listed(causes: dict[str, str]) -> str:
    shown = [f"{name[:200]} {cause}" for name, cause in list(causes.items())[:_MOST_LISTED]]
    more = [f"and {len(causes) - len(shown)} more"] if len(causes) > len(shown) else []
    return "; ".join(shown + more)
