"""Turns a student notebook into its browser form, with pictures in place of matplotlib cells."""

import json
import re

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from autograder.shipped import notebooks
from autograder.site.cache import fingerprint
from autograder.site.figures import RENDERED_ROLES

KERNEL = {"name": "python", "display_name": "Python", "language": "python"}
NOTEBOOK_LINK = re.compile(r"\[(?P<text>[^\]]*)\]\((?P<target>\w+)\.ipynb(#[^)]*)?\)")
FOLDED_CODE = '<details class="nn-figure-code"><summary>The code that drew this</summary>'
SCIPY_NOTE = (
    "*The browser has no SciPy, so this code was run for you, with our answers to the exercises.*"
)


def browser_notebook(lesson: str, figures: list[list[dict]], published: list[str]) -> NotebookNode:
    """Return the notebook that the site opens for this lesson, given its figures' outputs."""
    notebook = notebooks.student_notebook(lesson)
    outputs = iter(figures)
    for position, cell in enumerate(notebook.cells):
        if set(cell.metadata.get("tags", ())) & set(RENDERED_ROLES):
            notebook.cells[position] = _rendered(cell, next(outputs))
        elif cell.cell_type == "markdown":
            cell.source = without_dead_links(cell.source, published)
    notebook.metadata.kernelspec = KERNEL
    # web/revisions.js reads this, to tell a revised lesson and the cells that a learner added.
    notebook.metadata.nncourse_site = {
        "format": 1,
        "edition": fingerprint(json.dumps([cell.source for cell in notebook.cells])),
        "cells": [cell.id for cell in notebook.cells],
    }
    return notebook


def without_dead_links(markdown: str, published: list[str]) -> str:
    """Return the text with no links to the lessons that the site leaves out."""
    return NOTEBOOK_LINK.sub(
        lambda link: link[0] if link["target"] in published else link["text"], markdown
    )


def _rendered(cell: NotebookNode, outputs: list[dict]) -> NotebookNode:
    """Return a Markdown cell, which Run All cannot clear, showing what the cell would show."""
    parts, attachments = [], {}
    for number, output in enumerate(outputs, 1):
        if "webp" in output:
            name = f"{cell.id}-{number}.webp"
            attachments[name] = {"image/webp": output["webp"]}
            alt = "A figure, explained in the text beside it"
            parts.append(f'<img src="attachment:{name}" width="{output["width"]}" alt="{alt}">')
        elif "html" in output:
            parts.append(output["html"])
        elif output["text"].strip():
            parts.append(f"```text\n{output['text'].rstrip()}\n```")

    code = f"```python\n{cell.source}\n```"
    if "scipy" in cell.metadata.tags:
        parts = [code, SCIPY_NOTE, *parts]
    else:
        parts += [FOLDED_CODE, code, "</details>"]
    metadata = {"editable": False, "tags": cell.metadata.tags}
    source = "\n\n".join(parts)
    return new_markdown_cell(source, id=cell.id, metadata=metadata, attachments=attachments)
