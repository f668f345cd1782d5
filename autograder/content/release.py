"""Makes the students' notebook from the instructor's, with nbgrader's own steps."""

import hashlib
import json
import math
from pathlib import Path
from typing import Any

import nbformat
from nbgrader import preprocessors as steps
from nbgrader.nbgraderformat import MetadataValidator, SchemaTooNewError, SchemaTooOldError
from traitlets.config import Config

from autograder.content.cells import NOTEBOOK_FORMAT, LessonNotebook, as_file, cell_id
from autograder.errors import UserError
from helpers.formats import require_format

_CELL_TYPES = ("code", "markdown", "raw")
_COMPLETING = (steps.IncludeHeaderFooter, steps.InstantiateTests, steps.LockCells)
_CLEARING = (
    steps.ClearSolutions,
    steps.ClearOutput,
    steps.ClearHiddenTests,
    steps.ClearMarkScheme,
    steps.ComputeChecksums,
)


def make_release(name: str, source: bytes, config: Config, folder: Path) -> LessonNotebook:
    """`config` is nbgrader's, and `folder` is where the source notebook belongs."""
    notebook = read_notebook(f"{name}.ipynb", source)
    resources = {"metadata": {"path": str(folder)}}
    try:
        for step in _COMPLETING:
            notebook, _ = step(config=config)(notebook, resources)
        _give_ids(notebook)
        MetadataValidator().validate_nb(notebook)
        full = [cell.source for cell in notebook.cells]
        for step in _CLEARING:
            _clear(step(config=config), notebook)
    except SchemaTooOldError as error:
        raise UserError(f"{name}.ipynb is from an old nbgrader: run `nbgrader update`.") from error
    except SchemaTooNewError as error:
        raise UserError(f"{name}.ipynb is from a newer nbgrader than this one.") from error
    except Exception as error:  # nbgrader's steps raise many kinds, each with the cause.
        raise UserError(f"{name}.ipynb: {getattr(error, 'message', error)}") from error
    return LessonNotebook(name, as_file(notebook).decode(), full)


def _clear(step: steps.NbGraderPreprocessor, notebook: nbformat.NotebookNode) -> None:
    """Take the cells one at a time, since nbgrader's errors do not say which is at fault."""
    for cell in notebook.cells:
        start = cell.source.strip().partition("\n")[0][:60]
        try:
            step(nbformat.NotebookNode(notebook, cells=[cell]), {})
        except RuntimeError as error:
            raise UserError(f"in cell {cell_id(cell)}, which starts {start!r}: {error}") from error


def read_notebook(name: str, content: bytes) -> nbformat.NotebookNode:
    try:
        notebook = nbformat.v4.to_notebook_json(json.loads(content))
        language = notebook.metadata.get("kernelspec", {}).get("language", "python")
        require_format(notebook.metadata.get("nncourse", {}).get("format"), NOTEBOOK_FORMAT, name)
        for number, cell in enumerate(notebook.cells, 1):
            _require_usable(cell, f"{name}, cell {number}")
    except (ValueError, AttributeError, KeyError, TypeError) as error:
        raise UserError(f"{name} is damaged, or is not a notebook ({error}).") from error
    if not language.lower().startswith("python"):
        raise UserError(f"{name} is in {language}, and nncourse grades only Python.")
    return notebook


def _require_usable(cell: nbformat.NotebookNode, where: str) -> None:
    if cell.get("cell_type") not in _CELL_TYPES or not isinstance(cell.get("source"), str):
        raise UserError(f"{where} is damaged: it has no text, or is of no known type.")
    marks = cell.metadata.get("nbgrader", {})
    points = marks.get("points")
    is_number = type(points) in (int, float) and 0 <= points < math.inf
    if (marks.get("grade") or marks.get("task")) and not is_number:
        raise UserError(f"{where}: points are a plain number, 0 or more, and not {points!r}.")


def _give_ids(notebook: Any) -> None:
    """Older notebooks have no cell ids. Those made from the text outlast changes to other cells."""
    notebook.nbformat_minor = max(5, notebook.nbformat_minor)
    taken: set[str] = set()
    for cell in notebook.cells:
        while not cell.get("id") or cell.id in taken:
            cell.id = hashlib.sha256(f"{cell.get('id')}{cell.source}".encode()).hexdigest()[:8]
        taken.add(cell.id)
