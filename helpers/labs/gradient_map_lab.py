"""Lesson 07: which entries of a backprop's gradient are wrong, and by what factor."""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from helpers.drawing import panels, svg
from helpers.drawing.network import symbol
from helpers.drawing.svg import Box
from helpers.labs.answers import Answer, array, arrays, number
from helpers.labs.live import controls
from helpers.labs.live.lab import WIDTH, Lab, on_answers
from helpers.labs.maths import example_weights

NETWORKS = {
    "3-4-2": example_weights([3, 4, 2], seed=1),
    "3-4-3-2": example_weights([3, 4, 3, 2], seed=2),
    "3-2": example_weights([3, 2], seed=3),
}
X = np.random.default_rng(7).normal(size=(8, 3))
Y = np.eye(2)[[0, 1, 1, 0, 1, 0, 0, 1]]
COLUMNS = {"From backprop": 44, "From your numerical_gradient": 326, "Backprop ÷ numerical": 608}
CELL_WIDTH, CELL_HEIGHT = 53, 28
TOLERANCE = 1e-6


@on_answers
def lab(numerical_gradient: Answer, cost: Answer, suspects: Mapping[str, Answer]) -> Lab:
    """Compare each of the `suspects`, called as backprop is, with the numerical gradient."""
    suspect = controls.menu("Backprop", list(suspects))
    network = controls.menu("Network", list(NETWORKS))
    lam = controls.slider("λ", 0, 0, 3)
    m = controls.counter("Examples", 5, 1, len(X))

    @lru_cache(maxsize=64)
    def measured(network: str, lam: float, m: int) -> list[np.ndarray]:
        thetas = NETWORKS[network]

        def of_layer(k: int) -> np.ndarray:
            def f(v: np.ndarray) -> float:
                changed = [*thetas[:k], array(v).reshape(thetas[k].shape), *thetas[k + 1 :]]
                return number(cost(changed, X[:m], Y[:m], lam))

            return array(numerical_gradient(f, thetas[k].flatten())).reshape(thetas[k].shape)

        return [of_layer(k) for k in range(len(thetas))]

    def draw() -> str:
        truth = measured(network.value, lam.value, m.value)
        # A faulty backprop may change its arguments.
        thetas = [theta.copy() for theta in NETWORKS[network.value]]
        examples = X[: m.value].copy(), Y[: m.value].copy()
        claimed = arrays(suspects[suspect.value](thetas, *examples, lam.value))
        got, wanted = ([D.shape for D in grads] for grads in (claimed, truth))
        if got != wanted:
            raise ValueError(f"this backprop returns shapes {got}, but the thetas have {wanted}.")
        return _compare(claimed, truth)

    return Lab().start(draw, [suspect, network, lam, m])


def _compare(claimed: list[np.ndarray], truth: list[np.ndarray]) -> str:
    parts, y = [svg.heading(x, 14, title) for title, x in COLUMNS.items()], 50.0
    parts += [svg.note(x + CELL_WIDTH / 2, 40, "bias", "middle") for x in COLUMNS.values()]
    largest = max(np.abs(D).max() for D in truth)
    wrong = [~np.isclose(a, b, 10 * TOLERANCE, 1e-8) for a, b in zip(claimed, truth, strict=True)]
    for layer, (ours, theirs) in enumerate(zip(claimed, truth, strict=True)):
        size = CELL_WIDTH * ours.shape[1], CELL_HEIGHT * len(ours)
        first, second, third = (Box(x, y, *size) for x in COLUMNS.values())
        parts += [
            svg.text(20, first.centre[1], symbol("D", layer), size=15),
            panels.entries(first, ours, panels.once_known(3, "nan"), largest),
            panels.entries(second, theirs, panels.once_known(3, "nan"), largest),
            _ratios(third, ours / theirs, wrong[layer], layer),
        ]
        y = first.bottom + 16
    a, b = (np.concatenate(grads, axis=None) for grads in (claimed, truth))
    error = float(np.linalg.norm(a - b) / (np.linalg.norm(a) + np.linalg.norm(b)))
    verdict, colour = ("✓ passes", svg.GREEN) if error < TOLERANCE else ("✗ fails", svg.ORANGE)
    count = f"{sum(mask.sum() for mask in wrong)} of {a.size}"
    parts += [
        panels.readout(44, y + 8, "relative error", svg.figures(error, 2)),
        panels.readout(326, y + 8, "the check, at these settings", verdict, colour),
        panels.readout(608, y + 8, "wrong entries", count),
    ]
    return svg.picture(WIDTH, y + 48, parts, "Two gradients, and the entries where they differ")


def _ratios(box: Box, ratios: np.ndarray, wrong: np.ndarray, layer: int) -> str:
    parts = []
    for (i, j), ratio in np.ndenumerate(ratios):
        place = panels.entry_box(box, ratios, i, j).grown(-1)
        if wrong[i, j]:
            words = f"✗ {svg.figures(round(ratio, 2), 3 if 0.9 < ratio < 1.1 else 2)}"
            parts.append(svg.rect(place, svg.ORANGE, 3, fill_opacity=0.35, stroke=svg.ORANGE))
            parts.append(svg.text(*place.centre, words, size=11.5, name=f"entry {layer} {i} {j}"))
        else:
            parts += [svg.rect(place, svg.CARD, 3), svg.text(*place.centre, "✓", svg.GREEN)]
    return svg.group(parts)
