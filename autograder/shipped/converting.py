"""Turns a master, in jupytext's percent format, into the instructor's notebook."""

import ast
import hashlib
import textwrap
from collections import Counter
from typing import Any

import jupytext
from nbformat import NotebookNode
from nbformat.v4 import new_notebook

from autograder.content.cells import HIDDEN_TEST, NOTEBOOK_FORMAT, id_of_test
from autograder.content.code import SOLUTION, definitions_in
from autograder.errors import UserError
from autograder.shipped.masters import CODE_TAGS, FOLDER, MASTER, lesson_names, load, role
from autograder.shipped.notebooks import KERNEL


def convert(lesson: str) -> NotebookNode:
    master = jupytext.read(FOLDER / lesson / MASTER, fmt="py:percent")
    _require_well_formed(lesson, master.cells)
    cells: list[NotebookNode] = []
    for written in master.cells:
        kind, source = role(written), written.source.strip("\n")
        cell_id = written.metadata.get("id") or _usual_id(kind, source, cells)
        if kind == "test":
            source += HIDDEN_TEST.format(name=cells[-1].id)
        elif kind == "earlier":
            source = _earlier_cell(lesson, source)
        elif kind == "figure":
            source = _figure_cell(source)
        cell = NotebookNode(cell_type=written.cell_type, id=cell_id, source=source)
        cell.update(metadata=_metadata(kind, cell_id, written.metadata.get("points", 0)))
        if cell.cell_type == "code":
            cell.update(execution_count=None, outputs=[])
        cells.append(cell)
    if twice := [name for name, count in Counter(c.id for c in cells).items() if count > 1]:
        raise UserError(f'{lesson}: two cells have the id {twice[0]}. Give one another id="…".')
    about = {"format": NOTEBOOK_FORMAT, "lesson": lesson}
    summary = master.metadata.get("summary", "")
    return new_notebook(
        cells=cells, metadata={"kernelspec": KERNEL, "nncourse": about, "summary": summary}
    )


def _usual_id(kind: str, source: str, before: list[NotebookNode]) -> str:
    if kind == "answer":
        return next(iter(definitions_in(source)))
    if kind == "test":
        return id_of_test(before[-1].id)
    named = {"earlier": "earlier", "written": "written_answer"}
    return named.get(kind, f"{kind}_{hashlib.sha256(source.encode()).hexdigest()[:6]}")


def _metadata(kind: str, cell_id: str, points: float) -> dict[str, Any]:
    if kind == "prose":
        return {}
    metadata: dict[str, Any] = {"tags": [kind, "demo"] if kind in ("figure", "scipy") else [kind]}
    if kind in ("earlier", "figure"):
        metadata["jupyter"] = {"source_hidden": True}
    if "demo" in metadata["tags"]:
        return metadata
    locked, graded = kind in ("setup", "earlier", "test"), kind in ("test", "written")
    metadata["deletable"] = False
    if locked:
        metadata["editable"] = False
    metadata["nbgrader"] = {
        "grade": graded,
        "grade_id": cell_id,
        "locked": locked,
        "schema_version": 3,
        "solution": not locked,
        "task": False,
    } | ({"points": points} if graded else {})
    return metadata


def _figure_cell(source: str) -> str:
    """A folded cell shows its first line, and a notebook would print the value of its last."""
    label = "" if source.startswith("#") else "# Figure. Run this cell to draw it.\n"
    return f"{label}{source}\npass"


def _earlier_cell(lesson: str, request: str) -> str:
    """Return the earlier lessons' functions that `request` imports, and those that they call."""
    earlier = [load(name) for name in lesson_names() if name < lesson]
    known = {name: source for master in earlier for name, source in master.definitions.items()}
    asked = {node.name for node in ast.walk(ast.parse(request)) if isinstance(node, ast.alias)}
    if unknown := asked - known.keys():
        raise UserError(f"{lesson}: no earlier lesson has {', '.join(sorted(unknown))}.")
    waiting = list(asked)
    while waiting:
        nodes = ast.walk(ast.parse(known[waiting.pop()]))
        called = ({node.id for node in nodes if isinstance(node, ast.Name)} & known.keys()) - asked
        asked |= called
        waiting += called
    carried = [name for name in known if name in asked]
    exercises = [name for name in carried if any(name in master.answers for master in earlier)]
    names = textwrap.fill(", ".join(f'"{name}"' for name in exercises), 88)
    return "\n\n\n".join(
        [
            "# Functions from earlier lessons. Run this cell; there is no need to open it.\n"
            "from helpers import use_own_answers",
            *(known[name] for name in carried),
            f"use_own_answers(\n{textwrap.indent(names, '    ')}\n)",
        ]
    )


def _require_well_formed(lesson: str, cells: list[NotebookNode]) -> None:
    def fail(problem: str, source: str = "") -> UserError:
        return UserError(f"{lesson}: {problem}\n{source[:300]}".rstrip())

    for cell, following in zip(cells, [*cells[1:], None], strict=True):
        if cell.cell_type == "code" and role(cell) not in CODE_TAGS:
            raise fail(f"this code cell needs one of the tags {CODE_TAGS}:", cell.source)
        points = cell.metadata.get("points")
        if role(cell) in ("test", "written") and not isinstance(points, int | float):
            raise fail("this cell needs `points=N`:", cell.source)
        if role(cell) != "answer":
            continue
        if not SOLUTION.search(cell.source) or not definitions_in(cell.source):
            needs = "a function or class, with a BEGIN SOLUTION and an END SOLUTION"
            raise fail(f"this answer needs {needs}:", cell.source)
        test = f"check({next(iter(definitions_in(cell.source)))})"
        if following is None or role(following) != "test" or following.source.strip() != test:
            raise fail(f"the cell after an answer must be tagged `test` and hold just `{test}`.")
    roles = Counter(map(role, cells))
    if roles["answer"] != roles["test"]:
        raise fail("there is a test cell with no answer before it.")
    if not roles["setup"]:
        raise fail("a lesson needs a `setup` cell.")
