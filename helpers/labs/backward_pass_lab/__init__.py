"""Lesson 06: the backward pass step by step, and the chain-rule product behind any weight."""

import numpy as np

from helpers.drawing import svg
from helpers.drawing.network import Edge, weights_of
from helpers.labs.answers import Answer, array, arrays
from helpers.labs.backward_pass_lab.diagram import draw_gradients, draw_network, weight_name
from helpers.labs.backward_pass_lab.example import Pass
from helpers.labs.backward_pass_lab.working import explain_step, explain_weight
from helpers.labs.live import controls
from helpers.labs.live.lab import WIDTH, Lab, on_answers
from helpers.labs.maths import example_weights

NETWORKS = {
    "2-3-2": example_weights([2, 3, 2], seed=11),
    "2-3-3-2": example_weights([2, 3, 3, 2], seed=5),
}
TARGETS = {"[1, 0]": (1.0, 0.0), "[0, 1]": (0.0, 1.0)}
NO_WEIGHT = (-1, 0, 0)


@on_answers
def lab(forward: Answer, output_delta: Answer, hidden_delta: Answer, layer_gradient: Answer) -> Lab:
    """Send one example's error back through a network."""
    view = Lab()
    network = controls.menu("Network", list(NETWORKS))
    inputs = [controls.slider("x₁", 1, -2, 2), controls.slider("x₂", -0.5, -2, 2)]
    target = controls.menu("Target", TARGETS)
    lam = controls.slider("λ", 0, 0, 2)
    step = controls.counter("Step", 0, 0, 4)
    weight = controls.menu("Weight", _weight_names(NETWORKS[network.value]))

    def restart() -> None:
        thetas = NETWORKS[network.value]
        step.value, step.max = 0, 2 * len(thetas)
        weight.options = list(_weight_names(thetas).items())

    def draw() -> str:
        thetas, Y = NETWORKS[network.value], np.array([target.value])
        X = np.array([[x.value for x in inputs]])
        A = arrays(forward(thetas, X))
        deltas = {len(thetas): array(output_delta(A[-1], Y))}
        for k in range(len(thetas) - 1, 0, -1):
            deltas[k] = array(hidden_delta(thetas[k], deltas[k + 1], A[k]))
        grads = [layer_gradient(t, deltas[k + 1], A[k], lam.value) for k, t in enumerate(thetas)]
        rows = {k: delta[0] for k, delta in deltas.items()}
        run = Pass(thetas, [a[0] for a in A], rows, arrays(grads), Y[0], lam.value)
        if weight.value == NO_WEIGHT:
            reached, edge, below = step.value, None, explain_step(run, step.value)
        else:
            reached, edge = step.max, weight.value
            below = explain_weight(run, edge, _measured_slope(forward, run, edge))
        parts = [draw_network(run, reached, edge), draw_gradients(run, reached, edge), below]
        return svg.picture(WIDTH, 512, parts, "A network part of the way through its backward pass")

    def choose(key: str) -> None:
        edge = tuple(map(int, key.split()))
        weight.value = NO_WEIGHT if edge == weight.value else edge

    view.when(network, restart)
    view.when(step, lambda: view.set({weight: NO_WEIGHT}))
    rows = [*inputs, lam], [network, target, weight], controls.stepper(step)
    return view.start(draw, *rows, on_click=choose)


def _weight_names(thetas: list[np.ndarray]) -> dict[str, Edge]:
    return {"none": NO_WEIGHT} | {weight_name(edge): edge for edge, _ in weights_of(thetas)}


def _measured_slope(forward: Answer, run: Pass, edge: Edge) -> float:
    def cost(nudge: float) -> float:
        thetas = [theta.copy() for theta in run.thetas]
        thetas[edge[0]][edge[1:]] += nudge
        return run.cost(thetas, arrays(forward(thetas, run.a[0][None]))[-1][0])

    return (cost(1e-5) - cost(-1e-5)) / 2e-5
