"""Joins an instructor's edits with a newer edition. Where both changed a thing, theirs stays."""

import json
from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from autograder.content.cells import as_file, cell_id, text_and_points
from autograder.content.sources import Sources

Part = TypeVar("Part")
Cell = dict[str, Any]


def merge(original: Sources, own: Sources, newer: Sources) -> tuple[Sources, list[str]]:
    """Return the joined lesson, and the places where the instructor's version was preferred."""
    conflicts: list[str] = []

    def files(base: dict[str, bytes], mine: dict[str, bytes], new: dict[str, bytes]) -> dict:
        joined = {}
        for name in sorted({*mine, *new}):
            versions = base.get(name), mine.get(name), new.get(name)
            if name.endswith(".ipynb") and None not in versions and len(set(versions)) == 3:
                joined[name] = _notebook(base[name], mine[name], new[name], conflicts.append)
            elif (content := _choose(*versions, name, conflicts.append)) is not None:
                joined[name] = content
        return joined

    source = files(original.files, own.files, newer.files)
    exercises = files(original.exercises, own.exercises, newer.exercises)
    return replace(own, files=source, exercises=exercises), conflicts


def _choose(base: Part, mine: Part, new: Part, what: str, conflict: Callable[[str], None]) -> Part:
    if mine == base:
        return new
    if new not in (base, mine):
        conflict(what)
    return mine


def _notebook(base: bytes, mine: bytes, new: bytes, conflict: Callable[[str], None]) -> bytes:
    was, own, newer = (_cells(content) for content in (base, mine, new))
    order = list(own)
    for above, id in zip([None, *newer], newer, strict=False):
        if id not in was and id not in own:
            order.insert(_place_after(above, list(newer), order), id)
    cells = []
    for id in order:
        if id in was and id in newer:
            cells.append(_cell(was[id], own[id], newer[id], conflict))
        elif id not in was:
            cells.append(own.get(id) or newer[id])
        elif text_and_points(own[id]) != text_and_points(was[id]):
            conflict(f"cell {id}")  # The newer edition drops it.
            cells.append(own[id])
    return as_file(json.loads(mine) | {"cells": cells})


def _cells(notebook: bytes) -> dict[str, Cell]:
    cells = json.loads(notebook)["cells"]
    return {cell_id(cell) or f"cell {number}": cell for number, cell in enumerate(cells, 1)}


def _place_after(above: str | None, newer: list[str], order: list[str]) -> int:
    """Return the place below the nearest cell, from `above` upwards, that the instructor kept."""
    kept = [id for id in newer[: newer.index(above) + 1] if id in order] if above else []
    return order.index(kept[-1]) + 1 if kept else 0


def _cell(base: Cell, mine: Cell, new: Cell, conflict: Callable[[str], None]) -> Cell:
    where = f"cell {cell_id(mine)}"
    versions = zip(*map(text_and_points, (base, mine, new)), strict=True)
    text, points = (_choose(was, own, newer, where, conflict) for was, own, newer in versions)
    metadata = mine["metadata"]
    if points is not None and "nbgrader" in metadata:
        metadata = metadata | {"nbgrader": metadata["nbgrader"] | {"points": points}}
    return mine | {"source": text, "metadata": metadata}
