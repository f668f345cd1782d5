"""The playground's picture: each run's units, its decision surface and its costs."""

import numpy as np

from helpers.drawing import bitmap, panels, surface, svg
from helpers.drawing.axes import Axes, Scale, legend
from helpers.drawing.network import weight_width, weights_of
from helpers.drawing.svg import Box, Point
from helpers.labs.live.lab import WIDTH
from helpers.labs.playground_lab.runs import Run

SPAN = Scale(-1.2, 1.2)
SIDE = 60
GRID = surface.grid(Axes(Box(0, 0, 1, 1), SPAN, SPAN), SIDE)
CURVES = [("training", svg.GREEN, None), ("unseen", svg.PURPLE, "5 4")]


def draw(runs: list[Run], epoch: int, enlarged: str, question: str) -> str:
    """`enlarged` is the key of a unit to show in place of its run's output, or empty."""
    epochs = [*range(0, epoch, 1 + epoch // 200), epoch]
    costs = np.array([[run.costs[each] for each in epochs] for run in runs])
    tallest = np.max(costs, where=np.isfinite(costs), initial=0.8)
    heights = Scale(0, min(1.05 * tallest, 4))
    parts = [svg.text(4, 12, question, anchor="start", size=13.5)]
    if len(runs) == 1:
        parts += [
            _network(runs[0], "A", epoch, enlarged, Box(4, 54, 470, 340), Box(534, 54, 340, 340)),
            _costs(epochs, costs[0], Box(40, 434, 434, 92), heights),
            _scores(runs[0], "", epoch, (534, 428), 170),
            panels.readout(534, 484, "epoch", str(epoch)),
            surface.class_key(704, 486),
            svg.note(704, 508, "Click a unit to enlarge it."),
        ]
    else:
        for name, run, history, y in zip("AB", runs, costs, (54, 326), strict=True):
            parts += [
                svg.text(4, y - 14, name, anchor="start", size=18, bold=True),
                _network(run, name, epoch, enlarged, Box(4, y, 320, 236), Box(366, y, 236, 236)),
                _costs(epochs, history, Box(646, y, 228, 148), heights),
                _scores(run, f"{name}: ", epoch, (622, y + 200), 132),
            ]
        parts.append(svg.text(WIDTH - 6, 12, f"epoch {epoch}", anchor="end", bold=True))
    return svg.picture(WIDTH, 568, parts, "Networks in training, their surfaces and their costs")


def _network(run: Run, name: str, epoch: int, enlarged: str, box: Box, plane: Box) -> str:
    """Draw each unit as a small picture of its own output, and the network's as a large one."""
    images = [A.T.reshape(-1, SIDE, SIDE) for A in run.activations(epoch, GRID)]
    images[0] = (images[0] / SPAN.high + 1) / 2
    hidden = run.settings.hidden
    gap = box.height / max(4, *hidden, 0)
    side = min(gap - 5, 62, box.width / (len(hidden) + 1) / 2)
    xs = np.linspace(box.x + 22, plane.x, len(images))
    tiles = [
        [
            Box(x, box.centre[1] + gap * (unit - (len(layer) - 1) / 2) - side / 2, side, side)
            for unit in range(len(layer))
        ]
        for x, layer in zip(xs, images, strict=True)
    ]
    parts = [
        _wire(tiles[layer][j - 1], tiles[layer + 1][i], weight)
        for (layer, i, j), weight in weights_of(run.thetas[epoch])
        if j > 0
    ]
    shown, title = images[-1][0], "Output"
    for layer, column in enumerate(tiles[:-1]):
        for unit, tile in enumerate(column):
            key, image = f"{name} {layer} {unit}", images[layer][unit]
            label = f"Unit {unit + 1} of layer {layer + 1}"
            if key == enlarged:
                shown, title = image, label
            face = bitmap.signed(tile, 2 * image[1::3, 1::3] - 1, 0.85, smooth=True)
            width = 3 if key == enlarged else 1
            border = svg.rect(tile, "none", 2, stroke=svg.INK, stroke_width=width)
            parts.append(svg.button([svg.rect(tile, svg.PAPER), face, border], key, label))
    for unit, tile in enumerate(tiles[0]):
        parts.append(svg.text(tile.x - 12, tile.centre[1], f"x_{{{unit + 1}}}"))
    for layer, units in enumerate(hidden, start=1):
        parts.append(svg.note(xs[layer] + side / 2, box.y - 14, f"{units} hidden", "middle"))
    points = surface.points(Axes(plane, SPAN, SPAN), *run.training, plane.width / 250 + 2)
    parts += [
        svg.heading(plane.x, plane.y - 16, title),
        surface.decision(plane, shown),
        svg.rect(plane, "none", stroke=svg.GREY),
        points,
    ]
    return svg.group(parts, data_name=f"run {name}")


def _wire(start: Box, end: Box, weight: float) -> str:
    outline = svg.wire((start.right, start.centre[1]), (end.x, end.centre[1]))
    return svg.path(outline, svg.sign_colour(weight), weight_width(weight, 8), stroke_opacity=0.7)


def _costs(epochs: list[int], costs: np.ndarray, box: Box, heights: Scale) -> str:
    last = epochs[-1]
    axes = Axes(box, Scale(0, max(50, last)), heights)
    # A saturated output makes the cost infinite or nan, which belongs at the top.
    held = np.fmin(costs, heights.high)
    parts = [axes.frame("Cost", "epoch"), legend(box.right - 190, box.y - 16, CURVES)]
    for column, (_, colour, dash) in zip(held.T, CURVES, strict=True):
        parts += [
            axes.curve(epochs, column, colour, 2, dash),
            axes.dot(last, column[-1], colour, 4),
        ]
    return svg.group(parts)


def _scores(run: Run, prefix: str, epoch: int, place: Point, gap: float) -> str:
    return svg.group(
        panels.readout(
            place[0] + gap * k, place[1], f"{prefix}{name}, right", f"{share:.0%}", colour
        )
        for k, (share, (name, colour, _)) in enumerate(
            zip(run.accuracies(epoch), CURVES, strict=True)
        )
    )
