"""Lesson 03: the forward pass, one unit at a time, as a diagram and as matrices."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from helpers.drawing import panels, svg
from helpers.drawing.network import Diagram, symbol
from helpers.drawing.svg import Box
from helpers.labs.answers import Answer, arrays
from helpers.labs.live import controls
from helpers.labs.live.lab import WIDTH, Lab, on_answers
from helpers.labs.maths import example_weights, sizes_of

NETWORKS = {
    "2-3-2": example_weights([2, 3, 2], seed=3),
    "2-4-3-1": example_weights([2, 4, 3, 1], seed=1),
}
CAPTION = Box(0, 352, WIDTH, 66)

# (layer, unit), where the input is layer 0 and a layer's first unit is unit 1.
Unit = tuple[int, int]


@on_answers
def lab(forward: Answer, more: Mapping[str, Sequence[ArrayLike]] | None = None) -> Lab:
    """Step an example through a network. `more` adds small networks of two inputs, by name."""
    view = Lab()
    networks = NETWORKS | {name: arrays(thetas) for name, thetas in (more or {}).items()}
    network = controls.menu("Network", list(networks))
    inputs = [controls.slider("x₁", 1, -2, 2), controls.slider("x₂", 0, -2, 2)]
    step = controls.counter("Step", 0, 0, len(_order(networks[network.value])))

    def restart() -> None:
        step.value, step.max = 0, len(_order(networks[network.value]))

    def draw() -> str:
        thetas = networks[network.value]
        activations = arrays(forward(thetas, np.array([[x.value for x in inputs]])))
        current = [(0, 2), *_order(thetas)][step.value]
        parts = [_diagram(thetas, activations, current), _working(thetas, activations, current)]
        return svg.picture(WIDTH, 420, parts, "A network part of the way through its forward pass")

    view.when(network, restart)
    return view.start(
        draw,
        [network, *inputs],
        controls.stepper(step),
        on_click=lambda key: view.set({step: int(key)}),
    )


def _order(thetas: list[np.ndarray]) -> list[Unit]:
    return [(layer + 1, i + 1) for layer, theta in enumerate(thetas) for i in range(len(theta))]


def _diagram(thetas: list[np.ndarray], activations: list[np.ndarray], current: Unit) -> str:
    sizes = sizes_of(thetas)
    diagram = Diagram(Box(44, 24, 388, 284), sizes)
    layer, unit = current
    feeding = {(layer - 1, unit - 1, j) for j in range(sizes[layer - 1] + 1)} if layer else None
    parts = [
        svg.heading(4, 14, "The network"),
        diagram.edges(thetas, feeding, typical=np.abs(thetas[0]).max()),
        diagram.pulse(feeding or []),
        diagram.biases(),
        *(diagram.unit(0, j + 1, svg.fixed(x, 1), x) for j, x in enumerate(activations[0][0])),
    ]
    for step, (k, i) in enumerate(_order(thetas), start=1):
        a = activations[k][0, i - 1] if (k, i) <= current else None
        words = symbol("a", k, i) if a is None else svg.fixed(a)
        circle = diagram.unit(k, i, words, a, ring=(k, i) == current)
        parts.append(svg.button([circle], str(step), f"Unit {i} of layer {k + 1}"))
    for edge in sorted(feeding or []):
        weight = thetas[edge[0]][edge[1:]]
        parts.append(diagram.edge_label(edge, svg.figures(weight), svg.sign_colour(weight)))
    for k, A in enumerate(activations):
        x, name = diagram.place(k, 0)[0], {0: "X", len(thetas): "H"}.get(k, symbol("a", k))
        parts.append(svg.text(x, 320, f"{name}  {A.shape}"))
        parts.append(svg.note(x, 338, f"forward(…)[{k}]", "middle"))
    return svg.group(parts)


def _working(thetas: list[np.ndarray], activations: list[np.ndarray], current: Unit) -> str:
    """Draw the current layer's matrix product, and write out the current unit's row of it."""
    layer, unit = current if current[0] else (1, 0)
    theta, before = thetas[layer - 1], np.append(1, activations[layer - 1])
    z, a = theta @ before, activations[layer][0]
    source = symbol("a", layer - 1) if layer > 1 else "x"
    rows = np.arange(1, len(theta) + 1)[:, None]

    def known(column: np.ndarray) -> np.ndarray:
        return np.where(rows <= unit, column[:, None], np.nan)

    def write(value: float) -> str:
        return panels.once_known(1 if abs(value) >= 10 else 2)(value)

    blocks = [
        (symbol("Θ", layer - 1), theta, svg.figures, 35, "×"),
        (f"[1; {source}]", before[:, None], write, 46, "="),
        (symbol("z", layer), known(z), write, 46, "→"),
        (symbol("a", layer), known(a), write, 46, ""),
    ]
    x = WIDTH - 35 * theta.shape[1] - 206
    parts = [svg.heading(x, 14, "The same layer as a matrix product")]
    for index, (name, values, writer, width, sign) in enumerate(blocks):
        box = Box(x, 166 - 17 * len(values), width * values.shape[1], 34 * len(values))
        lit = np.broadcast_to(rows == unit, values.shape) if unit and index != 1 else None
        shape = values.shape if index == 0 else (len(values),)
        parts += [
            svg.text(box.centre[0], box.y - 16, name, size=15),
            panels.entries(box, values, writer, max(1, np.abs(np.nan_to_num(values)).max()), lit),
            svg.note(box.centre[0], box.bottom + 14, str(shape), "middle"),
            svg.text(box.right + 11, 166, sign, size=16),
            svg.note(box.right + 11, 150, "g" if sign == "→" else "", "middle"),
        ]
        x = box.right + 22
    if unit:
        products = [
            f"{svg.figures(w)} × {_factor(value)}"
            for w, value in zip(theta[unit - 1], before, strict=True)
        ]
        total = svg.fixed(z[unit - 1])
        lines = [
            f"{symbol('z', layer, unit)} = {panels.sum_of(products)} = {total}",
            f"{symbol('a', layer, unit)} = g({total}) = {svg.fixed(a[unit - 1])}",
        ]
    else:
        lines = [
            "The input layer computes nothing: it holds one example, x.",
            "Press Next, or click a unit, to see where its number comes from.",
        ]
    return svg.group([*parts, panels.caption(CAPTION, *lines)])


def _factor(value: float) -> str:
    written = svg.figures(round(value, 2))
    return f"({written})" if value < 0 else written
