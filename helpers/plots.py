"""The course's style and its recurring diagrams, for the lessons' matplotlib figures."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise, product
from typing import TYPE_CHECKING, Any

import numpy as np

from helpers.drawing.palette import BLACK, BLUE, GREEN, GREY, ORANGE, WHITE

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_PALE_BLUE, _PALE_GREY = "#e4f0fb", "#eef0f3"
_STYLE: dict[Any, Any] = {
    "figure.dpi": 100,
    "figure.facecolor": WHITE,
    "font.size": 10.5,
    "axes.titlesize": 11.5,
    "axes.edgecolor": GREY,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "xtick.color": "#4d5866",
    "ytick.color": "#4d5866",
    "grid.color": "#e3e7ec",
    "legend.frameon": False,
    "lines.linewidth": 2,
}


def figure(
    columns: int = 1, rows: int = 1, width: float | None = None, height: float | None = None
) -> tuple[Figure, Any]:
    """Return a figure of the given size in inches, and its axes as `plt.subplots` gives them."""
    import matplotlib.pyplot as plt

    plt.rcParams.update(_STYLE)
    plt.rc("axes", prop_cycle=plt.cycler(color=[BLUE, ORANGE, GREEN, GREY, BLACK]))
    size = width or min(9.0, 3.0 + 2.8 * columns), height or 0.5 + 3.0 * rows
    return plt.subplots(rows, columns, figsize=size, layout="constrained")


def network(
    ax: Axes,
    sizes: Sequence[int],
    bias: bool = False,
    unit_labels: Sequence[Sequence[str]] | None = None,
    weight_labels: Sequence[Any] | None = None,
    layer_labels: Sequence[str] | None = None,
    highlight: Iterable[tuple[int, int, int]] | None = None,
) -> None:
    """Draw a network from left to right, with a +1 unit on top of each layer if `bias`.

    `unit_labels` leaves out the bias units. `weight_labels` has the shapes of the thetas, and None
    or "" leaves a weight unlabelled. `highlight` lists edges as (layer, from unit, to unit), all
    counted from 0; the bias unit is −1.
    """
    from matplotlib.patches import Circle

    radius, spacing, chosen = 0.34, 2.6, set(highlight or ())
    places = {}
    for layer, size in enumerate(sizes):
        first = -1 if bias and layer < len(sizes) - 1 else 0
        for unit in range(first, size):
            places[layer, unit] = np.array([spacing * layer, (size - 1 + first) / 2 - unit])

    for layer, (inputs, outputs) in enumerate(pairwise(sizes)):
        pairs = list(product(range(-1 if bias else 0, inputs), range(outputs)))
        along = _clearest(np.array([[places[layer, j], places[layer + 1, i]] for j, i in pairs]))
        for j, i in pairs:
            start, end = places[layer, j], places[layer + 1, i]
            lit = (layer, j, i) in chosen
            colour, width = (ORANGE, 2.8) if lit else (GREY, 1)
            ax.plot(*np.transpose([start, end]), color=colour, lw=width, zorder=1 + lit / 2)
            if weight_labels is not None and weight_labels[layer] is not None:
                row = weight_labels[layer][i]
                _edge_label(ax, start + along * (end - start), row[j + len(row) - inputs])

    for (layer, unit), (x, y) in places.items():
        face, edge = (_PALE_GREY, GREY) if unit < 0 else (_PALE_BLUE, BLUE)
        ax.add_patch(Circle((x, y), radius, facecolor=face, edgecolor=edge, lw=1.5, zorder=3))
        label = "+1" if unit < 0 else unit_labels[layer][unit] if unit_labels else ""
        ax.text(x, y, label, ha="center", va="center", zorder=4)
    top = max(y for _, y in places.values()) + radius + 0.1
    for layer, label in enumerate(layer_labels or ()):
        ax.text(spacing * layer, -top - 0.1, label, ha="center", va="top", color="#4d5866")
    bottom = -top - (0.6 if layer_labels else 0)
    ax.set(xlim=(-0.8, spacing * (len(sizes) - 1) + 0.8), ylim=(bottom, top), aspect="equal")
    ax.axis("off")


def _clearest(edges: np.ndarray) -> float:
    """Return how far along their edges the labels of one layer keep farthest apart."""

    def least_gap(along: float) -> float:
        heights = np.sort((1 - along) * edges[:, 0, 1] + along * edges[:, 1, 1])
        return round(np.diff(heights).min(initial=0.5), 6)

    return max([0.5, 1 / 3, 2 / 3, 0.25, 0.75], key=least_gap)


def _edge_label(ax: Axes, place: np.ndarray, label: object) -> None:
    if label is None or label == "":
        return
    words = label if isinstance(label, str) else f"{label:.3g}".replace("-", "−")
    backing = {"facecolor": WHITE, "edgecolor": "none", "boxstyle": "round,pad=0.12"}
    ax.text(place[0], place[1], words, ha="center", va="center", size=9.5, bbox=backing, zorder=3)


def points(ax: Axes, X: np.ndarray, y: np.ndarray) -> None:
    """Plot class 1 as blue discs and class 0 as orange squares, as the labs do."""
    X, y = np.asarray(X), np.ravel(y)
    size = 130 if len(X) < 10 else 26
    for label, colour, marker in [(1, BLUE, "o"), (0, ORANGE, "s")]:
        style: dict[str, Any] = {"c": colour, "marker": marker, "edgecolors": WHITE, "lw": 0.6}
        ax.scatter(
            X[y == label, 0], X[y == label, 1], size, label=f"y = {label}", zorder=3, **style
        )
    ax.set(xlabel="$x_1$", ylabel="$x_2$")
    ax.set_box_aspect(1)
    ax.margins(0.12)


def boundary(ax: Axes, f: Callable[[np.ndarray], Any], X: np.ndarray, y: np.ndarray) -> None:
    """Colour the plane by f, which maps (m, 2) points to values in 0..1, with the data on top."""
    from matplotlib.colors import LinearSegmentedColormap

    points(ax, X, y)
    (left, right), (bottom, top) = ax.get_xlim(), ax.get_ylim()
    xs, ys = np.meshgrid(np.linspace(left, right, 200), np.linspace(bottom, top, 200))
    outputs = np.asarray(f(np.column_stack([xs.ravel(), ys.ravel()])), float).reshape(xs.shape)
    colours = LinearSegmentedColormap.from_list("classes", [ORANGE, WHITE, BLUE])
    extent = (left, right, bottom, top)
    ax.imshow(
        outputs, colours, aspect="auto", alpha=0.45, vmin=0, vmax=1, origin="lower", extent=extent
    )
    if outputs.min() < 0.5 < outputs.max():
        ax.contour(xs, ys, outputs, [0.5], colors=BLACK, linewidths=1.3)


def flow(
    ax: Axes,
    nodes: Mapping[str, tuple[float, float, str]],
    arrows: Iterable[tuple[str, str, str]],
) -> None:
    """Draw boxes `{name: (x, y, label)}` joined by arrows `(from, to, label)`."""
    style = {"boxstyle": "round,pad=0.5", "facecolor": _PALE_BLUE, "edgecolor": BLUE, "lw": 1.5}
    boxes = {
        name: ax.text(x, y, label, ha="center", va="center", size=12, bbox=style).get_bbox_patch()
        for name, (x, y, label) in nodes.items()
    }
    for source, target, label in arrows:
        (x0, y0, _), (x1, y1, _) = nodes[source], nodes[target]
        arrow = {"arrowstyle": "-|>", "color": GREY, "lw": 1.5, "mutation_scale": 15}
        ends = {"patchA": boxes[source], "patchB": boxes[target]}
        ax.annotate("", (x1, y1), (x0, y0), arrowprops=arrow | ends)
        middle = (x0 + x1) / 2, (y0 + y1) / 2
        if x0 == x1:
            ax.annotate(label, middle, (6, 0), textcoords="offset points", va="center")
        elif y0 == y1:
            ax.annotate(label, middle, (0, 5), textcoords="offset points", ha="center", va="bottom")
        else:
            _edge_label(ax, np.array(middle), label)
    xs, ys = zip(*(node[:2] for node in nodes.values()), strict=True)
    ax.set(xlim=(min(xs) - 0.6, max(xs) + 0.6), ylim=(min(ys) - 0.5, max(ys) + 0.5))
    ax.axis("off")
