"""Proves that a release gives nothing away."""

import ast
import re
import textwrap
from collections.abc import Collection, Iterator
from difflib import get_close_matches

from autograder.content.cells import LessonCell, LessonNotebook
from autograder.content.code import SOLUTION, definitions_in, parsed, squeeze
from autograder.errors import UserError

_MARKERS = {
    f"{edge}{squeeze(region)}": what
    for edge in ("BEGIN", "END")
    for region, what in [
        ("HIDDEN TESTS", "a hidden test"),
        ("SOLUTION", "a solution marker"),
        ("MARK SCHEME", "a mark scheme"),
    ]
}
_IN_A_COPY = re.compile(
    rb'BEGIN (?:SOLUTION|HIDDEN TESTS|MARK SCHEME)|"schema_version": ?\d,\s*"solution": ?true'
)
# A shorter line may recur by chance.
_TELLING_LENGTH = 30


def prove_release(notebook: LessonNotebook, exercises: Collection[str]) -> None:
    """Raise if students would see a hidden test, an output, a model answer or a solution."""
    secrets = [("a hidden test", "autograder.grading"), *_solutions(notebook.cells, exercises)]
    for stored, cell in zip(notebook.document()["cells"], notebook.cells, strict=True):
        where = f"{notebook.name}: cell {cell.id}"
        if stored.get("outputs"):
            raise UserError(f"{notebook.name}: the release holds the output of cell {cell.id}.")
        for what, line in _markers_left(cell):
            raise UserError(
                f"{where} gives away {what}: the line {line!r} is left in it. "
                "Check the spelling of the BEGIN and END lines there."
            )
        text = squeeze(_without_earlier_lessons(cell))
        for what, passage in secrets:
            if squeeze(passage) in text:
                raise UserError(f"{where} gives away {what}: {passage[:80]}")


def prove_other_files(notebooks: list[LessonNotebook], data: dict[str, bytes]) -> None:
    """Raise if a file beside the notebooks is a backup, an export or a scratch copy of one."""
    advice = "Every file in the folder is handed out, so move it elsewhere."
    for name, content in data.items():
        if found := _IN_A_COPY.search(content):
            raise UserError(f"{name} has {found[0].decode()!r} in it. {advice}")
    answers = [cell for each in notebooks for cell in each.cells if cell.role == "answer"]
    bodies = {squeeze(body): cell.id for cell in answers for _, body in SOLUTION.findall(cell.full)}
    texts = {name: data[name].decode(errors="replace") for name in data if name.endswith(".py")}
    for notebook in notebooks:
        if re.search(r"-Copy\d+$", notebook.name):
            raise UserError(f"{notebook.name}.ipynb is named as Jupyter names a copy. {advice}")
        if all(cell.role in ("prose", "free", "demo") for cell in notebook.cells):
            texts[f"{notebook.name}.ipynb"] = "".join(cell.released for cell in notebook.cells)
    for name, text in texts.items():
        squeezed = squeeze(text)
        for body, cell_id in bodies.items():
            if len(body) > _TELLING_LENGTH and body in squeezed:
                raise UserError(f"{name} gives away the solution of {cell_id}. {advice}")


def _markers_left(cell: LessonCell) -> Iterator[tuple[str, str]]:
    """nbgrader leaves a region in the release when its first line is misspelt."""
    pattern = r"^\s*#.{0,40}$" if cell.is_code else r"^\s*(?:===|### *(?:BEGIN|END)).{0,40}$"
    for line in re.findall(pattern, cell.released, re.MULTILINE):
        letters = re.sub("[^A-Z]", "", line.upper())
        for marker in get_close_matches(letters, _MARKERS, n=1, cutoff=0.87):
            yield _MARKERS[marker], line.strip()


def _solutions(cells: list[LessonCell], exercises: Collection[str]) -> Iterator[tuple[str, str]]:
    for cell in cells:
        if cell.role == "written" and len(cell.full) > _TELLING_LENGTH:
            if squeeze(cell.full) != squeeze(cell.released):
                yield "the model answer", cell.full
        elif cell.role == "answer" and cell.id in exercises:
            yield from ((f"the solution of {cell.id}", line) for line in _telling_lines(cell.full))


def _telling_lines(answer: str) -> list[str]:
    """Return the solution, and each of its statements, if they are long enough to tell."""
    bodies = [textwrap.dedent(body) for _, body in SOLUTION.findall(answer)]
    tree, simple = parsed(answer), (ast.Return, ast.Assign, ast.AugAssign)
    statements = [node for node in ast.walk(tree) if isinstance(node, simple)] if tree else []
    lines = [ast.get_source_segment(answer, node) or "" for node in statements]
    hidden = [line for line in lines if any(line in body for body in bodies)]
    whole = bodies if len(bodies) == 1 and len(squeeze(bodies[0])) > _TELLING_LENGTH / 2 else []
    return whole + [line for line in hidden if len(squeeze(line)) > _TELLING_LENGTH]


def _without_earlier_lessons(cell: LessonCell) -> str:
    """An earlier lesson's solution may share a line with one of this lesson's."""
    text = cell.released
    for source in definitions_in(text).values() if cell.id == "earlier" else ():
        text = text.replace(source, "")
    return text
