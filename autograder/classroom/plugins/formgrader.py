"""Prepares a graded notebook for the marker: what is to be marked, with nothing that can run."""

from itertools import pairwise
from typing import Any

from markupsafe import escape
from nbconvert.preprocessors import Preprocessor
from nbformat import NotebookNode
from nbformat.v4 import new_output

from autograder.classroom.pages.rendering import last_section
from autograder.grading.program.template import WRITTEN_ID


class ForMarking(Preprocessor):
    """Leaves only text outputs. Markdown is then made safe by the filter that renders it."""

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        # nbgrader's template puts these in the page as they are.
        for key in ("student", "first_name", "last_name", "notebook_path"):
            if resources.get(key):
                resources[key] = escape(resources[key])
        nb.cells = [_inert(cell) for cell in _in_marking_order(nb.cells)]
        return nb, resources


def _in_marking_order(cells: list[NotebookNode]) -> list[NotebookNode]:
    """Return the grader's notes, the written question and answer, and then the exercises."""
    notes = [cell for cell in cells if cell.get("id") == "grader_notes"]
    written = next((pair for pair in pairwise(cells) if pair[1].get("id") == WRITTEN_ID), ())
    if written:
        written[0].source = last_section(written[0].source)
    exercises = [
        cell
        for cell in cells
        if cell.get("id") != WRITTEN_ID
        and any(cell.metadata.get("nbgrader", {}).get(key) for key in ("solution", "grade"))
    ]
    return [*notes, *written, *exercises]


def _inert(cell: NotebookNode) -> NotebookNode:
    if cell.cell_type == "code":
        texts = filter(None, map(_as_text, cell.outputs))
        cell.outputs = [new_output("stream", name="stdout", text=text) for text in texts]
        return cell
    cell.cell_type = "markdown"
    return cell


def _as_text(output: NotebookNode) -> str:
    if output.output_type == "error":
        return f"{output.ename}: {output.evalue}"
    return str(output.get("text", ""))
