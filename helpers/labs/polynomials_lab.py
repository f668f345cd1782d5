"""Lesson 01: polynomial features bend the boundary, overfit, and multiply."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from helpers import datasets
from helpers.drawing import panels, surface, svg
from helpers.drawing.axes import Axes, Scale, legend
from helpers.drawing.svg import Box
from helpers.labs.answers import Answer, number
from helpers.labs.live import controls
from helpers.labs.live.lab import WIDTH, Lab, on_answers
from helpers.labs.maths import squash

DEGREES = range(1, 13)
NOISE = {"circles": 0.17, "moons": 0.17, "xor": 0.2, "spiral": 0.05}
PLANE = Axes(Box(52, 30, 366, 366), Scale(-1.3, 1.3), Scale(-1.3, 1.3))
INPUTS = {"2 features, as here": 2, "100 features": 100, "2,500 (a 50×50 image)": 2500}


class Study(NamedTuple):
    """Training and unseen points, and for each degree a fit and its share of mistakes on both."""

    training: tuple[np.ndarray, np.ndarray]
    unseen: tuple[np.ndarray, np.ndarray]
    weights: list[np.ndarray]
    mistakes: np.ndarray


@on_answers
def lab(count_terms: Answer) -> Lab:
    """Raise the degree, and watch the boundary, the mistakes and the number of terms."""
    view = Lab()
    kind = controls.menu("Data", list(NOISE))
    degree = controls.counter("Degree", 1, DEGREES[0], DEGREES[-1])
    m = controls.counter("Training points", 60, 20, 200, 20)
    show_unseen = controls.tick_box("Show unseen points")

    def draw() -> str:
        study, d = _study(kind.value, m.value, view.seed), degree.value
        outputs = surface.sample(PLANE, lambda X: squash(_terms(X, d) @ study.weights[d - 1]))
        parts = [
            surface.decision(PLANE.box, outputs),
            PLANE.frame(f"The boundary of degree {d}", "x_{1}", "x_{2}", grid=False),
            surface.points(PLANE, *study.unseen, 1.7) if show_unseen.value else "",
            surface.points(PLANE, *study.training, 4.6),
            surface.class_key(308, 426),
            svg.note(52, 426, "Small marks are unseen." * show_unseen.value),
            _mistakes(study.mistakes, d),
            _counts(count_terms, d),
        ]
        return svg.picture(WIDTH, 442, parts, "A polynomial boundary, its mistakes and its terms")

    return view.start(draw, [degree, m], [kind, show_unseen, view.reseed_button("New sample")])


def _terms(X: np.ndarray, degree: int) -> np.ndarray:
    # Doubled, or the high powers of numbers below 1 would be too small to matter.
    first, second = (np.vander(2 * column, degree + 1, increasing=True) for column in X.T)
    i, j = np.nonzero(np.add.outer(range(degree + 1), range(degree + 1)) <= degree)
    return first[:, i] * second[:, j]


def _fit(features: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Return logistic regression's weights, by Newton's method: descent would take too long."""
    weights = np.zeros(features.shape[1])
    # Without a trace of a penalty, points that can be separated have no best weights.
    ridge = 1e-5 * np.eye(len(weights))

    def cost(w: np.ndarray) -> float:
        return np.logaddexp(0, (1 - 2 * y) * (features @ w)).sum() + w @ ridge @ w / 2

    for _ in range(30):
        h = squash(features @ weights)
        curvature = (features.T * h * (1 - h)) @ features + ridge
        step = np.linalg.solve(curvature, features.T @ (h - y) + ridge @ weights)
        if np.abs(step).max() < 1e-3:
            break
        weights = min((weights - share * step for share in (1, 0.3, 0.03)), key=cost)
    return weights


@lru_cache(maxsize=32)
def _study(kind: str, m: int, seed: int) -> Study:
    X, y = training = datasets.points(kind, m, NOISE[kind], seed + 1)
    unseen = datasets.points(kind, 500, NOISE[kind], 0)
    weights = [_fit(_terms(X, degree), y) for degree in DEGREES]
    mistakes = [
        [np.mean((_terms(P, d) @ weights[d - 1] > 0) != labels) for d in DEGREES]
        for P, labels in (training, unseen)
    ]
    return Study(training, unseen, weights, 100 * np.array(mistakes))


def _mistakes(mistakes: np.ndarray, degree: int) -> str:
    axes = Axes(Box(486, 30, 268, 190), Scale(0.5, 12.5), Scale(-2, 62))
    x, _ = axes.at(degree, 0)
    parts = [
        axes.frame("Points on the wrong side", "degree", "per cent"),
        svg.line((x, axes.box.y), (x, axes.box.bottom), svg.GREY),
    ]
    lines = [("training", svg.GREEN, None), ("unseen", svg.PURPLE, "6 5")]
    for row, (name, colour, dash) in enumerate(lines):
        now = mistakes[row, degree - 1]
        parts += [
            axes.curve(DEGREES, mistakes[row], colour, dash=dash),
            axes.dot(degree, now, colour),
            panels.readout(772, 130 - 70 * row, f"{name} points", f"{now:.1f}%", colour),
        ]
    return svg.group([*parts, legend(560, 44, lines)])


def _counts(count_terms: Answer, degree: int) -> str:
    parts = [svg.heading(440, 284, f"Terms up to degree {degree}, from your count_terms")]
    for row, (label, n) in enumerate(INPUTS.items()):
        count = sum(number(count_terms(n, d)) for d in DEGREES[:degree])
        y, length = 318 + 32 * row, 6.4 * np.log10(count)
        parts += [
            svg.text(440, y, label, anchor="start"),
            svg.rect(Box(590, y - 9, length, 18), svg.BLUE, 2),
            svg.text(598 + length, y, svg.figures(count), anchor="start", bold=True, name=label),
        ]
    return svg.group([*parts, svg.note(440, 412, "A bar grows by one step for each extra digit.")])
