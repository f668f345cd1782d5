"""Small pieces of text and number that several labs set beside their plots."""

from collections.abc import Callable, Sequence

import numpy as np

from helpers.drawing import svg
from helpers.drawing.charts import cell
from helpers.drawing.svg import Box


def readout(x: float, y: float, label: str, value: str, colour: str | None = None) -> str:
    """Draw a large value under its small label, which is also the name that tests find it by."""
    return svg.note(x, y, label) + svg.text(
        x, y + 21, value, colour, anchor="start", size=18, bold=True, name=label
    )


def caption(box: Box, *lines: str) -> str:
    """Draw lines of explanation on a card."""
    top = box.centre[1] - 11 * (len(lines) - 1)
    words = [
        svg.text(box.x + 14, top + 22 * row, line, anchor="start", size=13.5)
        for row, line in enumerate(lines)
    ]
    return svg.rect(box, svg.CARD, 8) + svg.group(words, data_name="caption")


def chip(box: Box, title: str, value: str, colour: str = svg.INK, remark: str = "") -> str:
    """Draw one factor of a formula: its symbol over its value, and what it means below."""
    x, y = box.centre
    return svg.group(
        [
            svg.rect(box, svg.CARD, 8, stroke=colour, stroke_width=1.3),
            svg.text(x, y - 12, title, colour),
            svg.text(x, y + 13, value, size=15, bold=True, name=remark or None),
            svg.note(x, box.bottom + 13, remark, "middle"),
        ]
    )


def entries(
    box: Box,
    values: np.ndarray,
    write: Callable[[float], str] = svg.fixed,
    largest: float = 1,
    lit: np.ndarray | None = None,
) -> str:
    """Fill a box with a matrix's entries, tinted by size. Those that are not `lit` are faint."""
    return svg.group(
        svg.group(
            [cell(entry_box(box, values, i, j), write(value), value / largest)],
            opacity=None if lit is None or lit[i, j] else 0.42,
        )
        for (i, j), value in np.ndenumerate(values)
    )


def once_known(places: int, otherwise: str = "?") -> Callable[[float], str]:
    """Return a writer of entries, for a matrix that holds nan where it has no number."""
    return lambda value: otherwise if np.isnan(value) else svg.fixed(value, places)


def entry_box(box: Box, values: np.ndarray, i: int, j: int) -> Box:
    width, height = box.width / values.shape[1], box.height / len(values)
    return Box(box.x + j * width, box.y + i * height, width, height)


def table(box: Box, headers: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """Draw a table of short entries, in which ✓ is green and ✗ orange."""
    width, height = box.width / len(headers), box.height / (len(rows) + 1)
    parts = []
    for i, row in enumerate([headers, *rows]):
        y = box.y + height * i
        parts.append(svg.line((box.x, y + height), (box.right, y + height), svg.RULE))
        for j, words in enumerate(row):
            mark = {"✓": svg.GREEN, "✗": svg.ORANGE}.get(words)
            x, colour = box.x + width * (j + 0.5), svg.GREY if i == 0 else mark
            parts.append(svg.text(x, y + height / 2, words, colour, size=17 if mark else 13))
    return svg.group(parts, data_name="table")


def sum_of(terms: Sequence[str]) -> str:
    """Join terms with plus signs, writing "+ −2" as "− 2"."""
    return " + ".join(terms).replace("+ −", "− ")
