"""Prepares a graded notebook for the marker: what is to be marked, with nothing that can run."""

import re
from typing import Any

from markupsafe import escape
from nbconvert.preprocessors import Preprocessor
from nbformat import NotebookNode
from nbformat.v4 import new_output

from autograder.classroom.pages.rendering import last_section
from autograder.grading.autograded import NOTES_ID, TASK_WORK

_BASE_64 = re.compile(r"[A-Za-z0-9+/=\n]+")


class ForMarking(Preprocessor):
    """Leaves only text and PNG outputs. Markdown is made safe by the filter that renders it."""

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        # nbgrader's template puts these in the page as they are.
        for key in ("student", "first_name", "last_name", "notebook_path"):
            if resources.get(key):
                resources[key] = escape(resources[key])
        nb.cells = [_inert(cell) for cell in _in_marking_order(nb.cells)]
        return nb, resources


def _in_marking_order(cells: list[NotebookNode]) -> list[NotebookNode]:
    """Return the grader's notes, each hand-marked answer under its question, and then the rest."""
    first = [cell for cell in cells if cell.get("id") == NOTES_ID]
    rest = []
    for above, cell in zip([None, *cells], cells, strict=False):
        marks = cell.metadata.get("nbgrader", {})
        if marks.get("task") or cell.get("id", "").startswith(TASK_WORK):
            first.append(cell)
        elif marks.get("solution") and marks.get("grade"):
            if above and above.cell_type == "markdown" and not any(above is c for c in first):
                above.source = last_section(above.source) or above.source
                first.append(above)
            first.append(cell)
        elif marks.get("solution") or marks.get("grade"):
            rest.append(cell)
    return first + [cell for cell in rest if not any(cell is shown for shown in first)]


def _inert(cell: NotebookNode) -> NotebookNode:
    if cell.cell_type != "code":
        cell.cell_type = "markdown"
        return cell
    texts = filter(None, map(_as_text, cell.outputs))
    pictures = [str(output.get("data", {}).get("image/png", "")) for output in cell.outputs]
    cell.outputs = [new_output("stream", name="stdout", text=text) for text in texts]
    for picture in filter(_BASE_64.fullmatch, pictures):
        cell.outputs.append(new_output("display_data", {"image/png": picture}))
    return cell


def _as_text(output: NotebookNode) -> str:
    if output.output_type == "error":
        return f"{output.ename}: {output.evalue}"
    return str(output.get("text", ""))
