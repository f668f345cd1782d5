"""Whole charts, each returned as a `Chart` that knows its size."""

from collections.abc import Callable, Mapping, Sequence
from itertools import cycle
from textwrap import wrap
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from helpers.drawing import bitmap, surface, svg
from helpers.drawing.axes import Axes, Scale, legend
from helpers.drawing.svg import Box


class Chart(NamedTuple):
    width: float
    height: float
    parts: list[str]


def curves(
    series: Mapping[str, Any], x_label: str, y_label: str, log_x: bool, log_y: bool
) -> Chart:
    lines = {name: _xs_and_ys(values) for name, values in series.items()}
    xs, ys = np.hstack([np.empty((2, 0)), *lines.values()])
    axes = Axes(Box(76, 10, 480, 260), Scale.around(xs, log_x, 0.02), Scale.around(ys, log_y))
    x_ticks = axes.x.ticks(9)
    if np.all(xs == np.round(xs)):
        x_ticks = [(value, label) for value, label in x_ticks if np.isclose(value, round(value))]
    parts = [axes.frame("", x_label, y_label, x_ticks=x_ticks)]
    styles = cycle(zip(svg.SERIES, svg.DASHES, strict=True))
    for row, (name, line) in enumerate(lines.items()):
        colour, dash = next(styles)
        parts.append(axes.curve(line[0], line[1], colour, dash=dash))
        if line.shape[1] <= 25:
            parts += [
                axes.dot(x, y, colour, 3.5) for x, y in line.T if np.isfinite(axes.at(x, y)[1])
            ]
        parts.append(legend(572, 22 + 22 * row, [(str(name), colour, dash)]))
    return Chart(612 + _text_width(list(lines)), max(314, 22 + 22 * len(lines)), parts)


def _xs_and_ys(values: Any) -> np.ndarray:
    array = np.asarray(values, float)
    if array.ndim == 2 and len(array) == 2:
        return array
    return np.array([np.arange(1, array.size + 1), array.ravel()])


def _text_width(labels: Sequence[object]) -> float:
    return 7.2 * max((len(str(label)) for label in labels), default=0)


def plane(f: Callable[[np.ndarray], Any] | None, X: np.ndarray, y: np.ndarray) -> Chart:
    across, up = (Scale.around(column, margin=0.12) for column in X.T)
    axes = Axes(Box(60, 10, 320, 320), across, up)
    parts = [
        surface.decision(axes.box, surface.sample(axes, f)) if f else "",
        axes.frame("", "x_{1}", "x_{2}", grid=f is None),
        surface.points(axes, X, y, 8 if len(X) < 10 else 3.4),
        surface.class_key(270, 360),
    ]
    return Chart(396, 374, parts)


def squares(images: ArrayLike) -> np.ndarray:
    """Return pictures of shape (m, 28, 28) or (m, 784) as the former."""
    array = np.asarray(images, np.float32)
    if array.size and array.shape[-1:] != (784,) and array.shape[-2:] != (28, 28):
        raise ValueError(f"Pictures must have shape (m, 28, 28) or (m, 784), not {array.shape}.")
    return array.reshape(-1, 28, 28)


def brightness(images: ArrayLike) -> np.ndarray:
    """Return (m, 28, 28) pixels in 0..1, from images that may or may not have been prepared."""
    pixels = squares(images)
    return pixels / 255 if pixels.max(initial=0) > 2 else pixels


def gallery(
    images: np.ndarray,
    captions: Sequence[object] = (),
    draw: Callable[[Box, np.ndarray], str] = bitmap.ink,
    columns: int = 10,
    side: float = 70,
) -> Chart:
    lines = [wrap(str(caption), int(side / 5.8)) for caption in captions]
    across, down = side + 8, side + 8 + 15 * max(map(len, lines), default=0)
    parts = []
    for index, image in enumerate(images):
        box = Box(8 + across * (index % columns), 8 + down * (index // columns), side, side)
        parts += [draw(box, image), svg.rect(box, "none", stroke=svg.RULE)]
        for row, words in enumerate(lines[index] if index < len(lines) else []):
            parts.append(svg.text(box.centre[0], box.bottom + 11 + 15 * row, words, size=11.5))
    rows = -(-len(images) // columns)
    return Chart(8 + across * min(len(images), columns), 8 + down * rows, parts)


def cell(box: Box, words: str, strength: float, size: float = 12) -> str:
    """Draw one entry of a matrix, tinted from −1 (orange) to +1 (blue)."""
    tint = 0.55 * min(abs(float(np.nan_to_num(strength))), 1)
    return (
        svg.rect(box.grown(-1), svg.CARD, 3)
        + svg.rect(box.grown(-1), svg.sign_colour(strength), 3, fill_opacity=tint)
        + svg.text(*box.centre, words, svg.GREY if words == "0" else None, size=size)
    )


def matrix(M: np.ndarray, row_label: str, column_label: str) -> Chart:
    rows, columns = M.shape
    largest = np.abs(M[np.isfinite(M)]).max(initial=1e-300)
    # The square root keeps small entries visible beside large ones.
    strength = np.sign(M) * np.sqrt(np.abs(M) / largest)
    if max(rows, columns) > 16:
        box = Box(56, 46, 640 * min(1, columns / rows), max(60, 640 * min(1, rows / columns)))
        parts = [bitmap.signed(box, strength)]
    else:
        width, height = (44 if np.all(np.round(M) == M) else 72), 32
        box = Box(56, 46, width * columns, height * rows)
        parts = [svg.note(box.x + width * (j + 0.5), 36, str(j), "middle") for j in range(columns)]
        parts += [svg.note(48, box.y + height * (i + 0.5), str(i), "end") for i in range(rows)]
        for (i, j), value in np.ndenumerate(M):
            place = Box(box.x + width * j, box.y + height * i, width, height)
            parts.append(cell(place, svg.figures(value), strength[i, j]))
    x, y = box.centre
    parts.append(svg.text(x, 14, column_label, svg.GREY))
    parts.append(svg.text(16, y, row_label, svg.GREY, transform=f"rotate(-90 16 {y})"))
    return Chart(box.right + 12, box.bottom + 12, parts)


def bars(values: Mapping[Any, float]) -> Chart:
    left = 20 + _text_width(list(values))
    scale = Scale.around([0, *values.values()], margin=0)
    zero = left + 400 * float(scale.fraction(0))
    parts = [svg.line((zero, 6), (zero, 10 + 28 * len(values)), svg.GREY)]
    for row, (label, value) in enumerate(values.items()):
        y = 22 + 28 * row
        end = left + 400 * float(scale.fraction(value)) if np.isfinite(value) else zero
        parts += [
            svg.text(left - 10, y, str(label), anchor="end"),
            svg.rect(Box(min(zero, end), y - 9, abs(end - zero), 18), svg.sign_colour(value), 2),
            svg.text(max(zero, end) + 8, y, svg.figures(value, 4), anchor="start"),
        ]
    return Chart(left + 500, 16 + 28 * len(values), parts)
