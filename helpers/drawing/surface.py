"""Functions of two inputs, drawn as colour and contour lines, and labelled points on top."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from helpers.drawing import bitmap, svg
from helpers.drawing.axes import Axes


def grid(axes: Axes, side: int) -> np.ndarray:
    """Return the (side², 2) centres of the pixels of a square image of the axes, top row first."""
    along = (np.arange(side) + 0.5) / side
    xs = axes.x.low + along * (axes.x.high - axes.x.low)
    ys = axes.y.high - along * (axes.y.high - axes.y.low)
    return np.column_stack([np.tile(xs, side), np.repeat(ys, side)])


def sample(axes: Axes, f: Callable[[np.ndarray], ArrayLike], side: int = 100) -> np.ndarray:
    """Return f on the grid, as a (side, side) image."""
    return np.asarray(f(grid(axes, side)), float).reshape(side, side)


def contour(box: svg.Box, values: np.ndarray, level: float) -> np.ndarray:
    """Return the pieces (x0, y0, x1, y1) of the curve where an image crosses `level`."""
    rows, columns = values.shape
    above = values > level
    mixed = np.sum(_corners(above), axis=0) % 4 != 0
    row, column = np.nonzero(mixed)
    height = np.column_stack([corner[mixed] for corner in _corners(values)]) - level
    place = (column + 1j * row)[:, None] + np.array([0, 1, 1 + 1j, 1j])
    next_height, next_place = np.roll(height, -1, axis=1), np.roll(place, -1, axis=1)
    # Marching squares: going round one crosses the level an even number of times, in pairs.
    crossed = (height > 0) != (next_height > 0)
    with np.errstate(all="ignore"):
        ends = (place + (next_place - place) * height / (height - next_height))[crossed]
    xs = box.x + (ends.real + 0.5) * box.width / columns
    ys = box.y + (ends.imag + 0.5) * box.height / rows
    pieces = np.column_stack([xs, ys]).reshape(-1, 4)
    return pieces[np.isfinite(pieces).all(axis=1)]


def halfway(box: svg.Box, outputs: np.ndarray) -> np.ndarray:
    """Return the contour at which a sigmoid's outputs pass 0.5."""
    # A sharp boundary is a smooth line in log-odds, but a staircase in the outputs themselves.
    held = np.clip(outputs, 1e-15, 1 - 1e-15)
    return contour(box, np.log(held / (1 - held)), 0)


def outline(pieces: np.ndarray) -> str:
    return "M%.1f %.1fL%.1f %.1f" * len(pieces) % tuple(pieces.ravel().tolist())


def _corners(image: np.ndarray) -> list[np.ndarray]:
    return [image[:-1, :-1], image[:-1, 1:], image[1:, 1:], image[1:, :-1]]


def decision(box: svg.Box, outputs: np.ndarray, line_width: float = 1.6) -> str:
    """Draw an image of outputs from 0 (orange) to 1 (blue), with a line where they pass 0.5."""
    boundary = outline(halfway(box, outputs))
    colour = bitmap.signed(box, 2 * outputs - 1, strength=0.4, smooth=True)
    return colour + svg.path(boundary, svg.INK, line_width, data_name="boundary")


def points(axes: Axes, X: np.ndarray, y: np.ndarray, radius: float = 3.4) -> str:
    """Draw class 1 as blue discs and class 0 as orange squares."""
    xs, ys = axes.pixels(X[:, 0], X[:, 1])
    marks = []
    for label, cap, colour, size in [(0, "square", svg.ORANGE, 1.7), (1, "round", svg.BLUE, 2)]:
        dots, width = svg.dots(xs[y == label], ys[y == label]), size * radius
        marks.append(svg.path(dots, svg.PAPER, width + 1 + radius / 5, stroke_linecap=cap))
        marks.append(svg.path(dots, colour, width, stroke_linecap=cap))
    return svg.clipped(axes.box, marks)


def class_key(x: float, y: float) -> str:
    return svg.group(
        [
            svg.circle((x + 4, y), 4.5, svg.BLUE),
            svg.note(x + 14, y, "y = 1"),
            svg.rect(svg.Box(x + 62, y - 4, 8, 8), svg.ORANGE),
            svg.note(x + 76, y, "y = 0"),
        ]
    )
