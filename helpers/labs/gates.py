"""Truth tables, for the two labs on logic gates."""

import numpy as np

from helpers.drawing import panels, svg
from helpers.drawing.axes import Axes, Scale
from helpers.drawing.svg import Box

CORNERS = np.array([[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]])
GATES = {
    "AND": np.array([0, 0, 0, 1]),
    "OR": np.array([0, 1, 1, 1]),
    "NOR": np.array([1, 0, 0, 0]),
    "NAND": np.array([1, 1, 1, 0]),
    "XNOR": np.array([1, 0, 0, 1]),
}
BITS = [(0, "0"), (1, "1")]


def square(box: Box) -> Axes:
    return Axes(box, Scale(-0.3, 1.3), Scale(-0.3, 1.3))


def frame(axes: Axes, title: str, letter: str) -> str:
    labels = f"{letter}_{{1}}", f"{letter}_{{2}}"
    return axes.frame(title, *labels, grid=False, x_ticks=BITS, y_ticks=BITS)


def truth_table(box: Box, gate: str, working: dict[str, list[str]], h: np.ndarray) -> str:
    """Draw the inputs, some columns of working, and the outputs h marked against the gate."""
    right = np.abs(h - GATES[gate]) <= 0.1
    columns = {
        "x_{1}": [f"{x:.0f}" for x in CORNERS[:, 0]],
        "x_{2}": [f"{x:.0f}" for x in CORNERS[:, 1]],
        **working,
        "h": [svg.fixed(value) for value in h],
        gate: [str(bit) for bit in GATES[gate]],
        "": ["✓" if is_right else "✗" for is_right in right],
    }
    score, colour = f"{right.sum()} of 4 rows right", svg.GREEN if right.all() else None
    return (
        svg.heading(box.x, box.y - 16, "Truth table")
        + panels.table(box, list(columns), list(zip(*columns.values(), strict=True)))
        + panels.readout(box.x, box.bottom + 24, "h within 0.1 of the target", score, colour)
    )
