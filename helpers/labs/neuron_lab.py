"""Lesson 02: set one neuron's weights by hand until it computes a gate."""

import numpy as np

from helpers.drawing import panels, surface, svg
from helpers.drawing.axes import Axes, Scale
from helpers.drawing.network import Diagram, weights_of
from helpers.drawing.svg import Box
from helpers.labs import gates
from helpers.labs.answers import Answer, array
from helpers.labs.live import controls
from helpers.labs.live.lab import WIDTH, Lab, on_answers

PLANE = gates.square(Box(296, 30, 280, 280))


@on_answers
def lab(neuron: Answer) -> Lab:
    """Move the weights, and watch the decision surface and the truth table."""
    target = controls.menu("Target", list(gates.GATES))
    weights = [
        controls.slider(label, value, -30, 30, 0.5)
        for label, value in [("θ₀ (bias)", -2), ("θ₁", 4), ("θ₂", 1)]
    ]

    def draw() -> str:
        theta = np.array([weight.value for weight in weights])
        z = theta[0] + gates.CORNERS @ theta[1:]
        h = array(neuron(theta, gates.CORNERS)).ravel()
        working = {"z": [svg.fixed(value, 1) for value in z]}
        parts = [
            _neuron(theta),
            _sigmoid(neuron, z, gates.GATES[target.value]),
            surface.decision(PLANE.box, surface.sample(PLANE, lambda X: neuron(theta, X))),
            gates.frame(PLANE, "Its output h for every input", "x"),
            surface.points(PLANE, gates.CORNERS, gates.GATES[target.value], 9),
            surface.class_key(PLANE.box.right - 108, PLANE.box.bottom + 30),
            gates.truth_table(Box(612, 30, 264, 190), target.value, working, h),
        ]
        return svg.picture(WIDTH, 352, parts, "A neuron, its decision surface and its truth table")

    return Lab().start(draw, [*weights, target])


def _neuron(theta: np.ndarray) -> str:
    diagram = Diagram(Box(26, 26, 180, 138), [2, 1], radius=18)
    terms = [f"{svg.figures(w)}{x}" for w, x in zip(theta, ["", "x_{1}", "x_{2}"], strict=True)]
    return svg.group(
        [
            svg.heading(4, 14, "The neuron"),
            diagram.edges([theta[None]], typical=15),
            *(
                diagram.edge_label(edge, svg.figures(weight), svg.sign_colour(weight))
                for edge, weight in weights_of([theta[None]])
            ),
            diagram.biases(),
            diagram.unit(0, 1, "x_{1}", 0),
            diagram.unit(0, 2, "x_{2}", 0),
            diagram.unit(1, 1, "h", 0.5),
            svg.text(124, 182, "z = " + panels.sum_of(terms), size=14),
        ]
    )


def _sigmoid(neuron: Answer, z: np.ndarray, bits: np.ndarray) -> str:
    """Draw where the four inputs fall on the sigmoid."""
    reach = max(8, 1.15 * np.abs(z).max())
    axes = Axes(Box(36, 214, 200, 96), Scale(-reach, reach), Scale(-0.14, 1.14))

    def g(values: np.ndarray) -> np.ndarray:
        return array(neuron(np.array([0.0, 1.0]), values[:, None])).ravel()

    zs = np.linspace(-reach, reach, 150)
    return (
        axes.frame("", "z", "h", y_ticks=gates.BITS)
        + axes.curve(zs, g(zs), svg.GREY)
        + surface.points(axes, np.column_stack([z, g(z)]), bits, 6)
    )
