"""Lesson 10: how much gradient reaches each layer of a deep network, with sigmoid and ReLU."""

import numpy as np

from helpers import datasets
from helpers.drawing import bitmap, panels, svg
from helpers.drawing.axes import Axes, Scale, legend
from helpers.drawing.network import symbol
from helpers.drawing.svg import Box
from helpers.labs.answers import Answer, arrays
from helpers.labs.live import controls
from helpers.labs.live.lab import WIDTH, Lab, on_answers

BATCH = 64
PLOT = Box(92, 226, 600, 220)
KINDS = [("sigmoid", svg.ORANGE, "7 5"), ("ReLU", svg.BLUE, None)]
# A tile is blank where the gradient is this many powers of ten below the last layer's.
FADE = 4


@on_answers
def lab(init_thetas: Answer, backprop: Answer, he_init: Answer, relu_backprop: Answer) -> Lab:
    """Deepen two untrained networks, and compare the size of the gradient layer by layer."""
    view = Lab()
    images, labels = datasets.mnist("train")
    X, Y = images[:BATCH].reshape(BATCH, -1) / 255, np.eye(10)[labels[:BATCH]]
    depth = controls.counter("Hidden layers", 6, 1, 12)
    width = controls.ladder("Units per layer", {str(n): n for n in (8, 16, 32, 64, 128)}, 32)
    scale = controls.ladder("Weight scale", {f"×{k}": k for k in (0.25, 0.5, 1, 2, 4, 8)}, 1)

    def start(initialise: Answer) -> list[np.ndarray]:
        sizes = [784, *[width.value] * depth.value, 10]
        return [
            scale.value * t for t in arrays(initialise(sizes, np.random.default_rng(view.seed)))
        ]

    def draw() -> str:
        gradients = [backprop(start(init_thetas), X, Y, 0.0), relu_backprop(start(he_init), X, Y)]
        weights_only = [[D[:, 1:] for D in arrays(grads)] for grads in gradients]
        sizes = np.array([[np.sqrt(np.mean(D**2)) for D in grads] for grads in weights_only])
        heights = Scale.around([*sizes.ravel(), 1e-6, 1], log=True)
        axes = Axes(PLOT, Scale(-0.5, depth.value + 0.5), heights)
        layers = np.arange(depth.value + 1)
        ticks = [(float(layer), symbol("D", layer)) for layer in layers]
        parts = [
            svg.heading(4, 14, "The gradient of each layer's weights: the fainter, the smaller"),
            svg.arrow((PLOT.right, 38), (PLOT.x, 38), svg.GREY),
            svg.text(PLOT.centre[0], 38, "  backpropagation  ", svg.GREY, size=12, halo=True),
            axes.frame(
                "Its size", "from the input to the output", "root mean square", x_ticks=ticks
            ),
            legend(PLOT.right - 176, PLOT.y - 16, KINDS),
        ]
        for row, (name, colour, dash) in enumerate(KINDS):
            ratio = sizes[row, 0] / sizes[row, -1]
            per_layer = f"× {svg.figures(ratio ** (1 / depth.value), 2)}"
            parts += [
                svg.text(4, 84 + 72 * row, name, colour, anchor="start", size=14, bold=True),
                _tiles(axes, 84 + 72 * row, weights_only[row], sizes[row, -1]),
                panels.readout(
                    716, 72 + 72 * row, f"{name}: first ÷ last", svg.figures(ratio, 2), colour
                ),
                axes.curve(layers, sizes[row], colour, dash=dash),
                *(axes.dot(layer, sizes[row, layer], colour) for layer in layers),
                panels.readout(716, 270 + 72 * row, f"{name}: each layer back", per_layer, colour),
            ]
        return svg.picture(WIDTH, 488, parts, "The size of the gradient in each layer")

    return view.start(draw, [depth, width, scale, view.reseed_button("New weights")])


def _tiles(axes: Axes, y: float, grads: list[np.ndarray], last_size: float) -> str:
    side = min(62, axes.box.width / len(grads) - 5)
    parts = []
    for layer, D in enumerate(grads):
        box = Box(axes.at(layer, 1)[0] - side / 2, y - side / 2, side, side)
        # The middle columns, because the first pixels of a digit are always blank.
        middle = D.shape[1] // 2 + (14 if layer == 0 else 0)
        sample = D[:10, max(0, middle - 5) : middle + 5]
        strength = np.clip(1 + np.log10(np.abs(sample) / last_size) / FADE, 0, 1) ** 1.5
        parts += [
            bitmap.signed(box, np.sign(sample) * strength),
            svg.rect(box, "none", stroke=svg.RULE),
        ]
    return svg.group(parts)
