"""Lesson 04: the cost of a tiny network over two of its weights, under both costs."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from helpers.drawing import palette, panels, surface, svg
from helpers.drawing.axes import Axes, Scale
from helpers.drawing.landscape import Landscape
from helpers.drawing.svg import Box
from helpers.labs.answers import Answer, number
from helpers.labs.live import controls
from helpers.labs.live.lab import WIDTH, Lab, on_answers
from helpers.labs.maths import squash

REACH, SIDE = 8, 41
RATE, STEPS = 2.0, 60
MAPS = {
    name: Axes(Box(x, 226, 250, 250), Scale(-REACH, REACH), Scale(-REACH, REACH))
    for name, x in [("Cross-entropy", 40), ("Squared error", 346)]
}
PLANE = Axes(Box(656, 30, 218, 218), Scale(-1.2, 1.2), Scale(-1.2, 1.2))
X = np.random.default_rng(4).uniform(-1, 1, (30, 2))


class Model(NamedTuple):
    formulas: list[str]
    outputs: Callable[[np.ndarray, np.ndarray], np.ndarray]
    y: np.ndarray
    start: tuple[float, float]


MODELS = {
    "One neuron": Model(
        ["h = g(w_{1}x_{1} + w_{2}x_{2})"],
        lambda w, X: squash(X @ w),
        np.random.default_rng(1).random(len(X)) < squash(X @ [4, 3]),
        (-6, -6),
    ),
    "Hidden layer": Model(
        ["a_{k} = g(w_{k}x_{1} − 2), for k = 1, 2", "h = g(6a_{1} + 6a_{2} − 4)"],
        lambda w, X: squash(squash(X[:, :1] * w - 2) @ [6, 6] - 4),
        np.abs(X[:, 0]) > 0.6,
        (-1, -4),
    ),
}


@on_answers
def lab(cross_entropy: Answer, squared_error: Answer, penalty: Answer) -> Lab:
    """Walk over the cost surface, and see what λ and the choice of cost do to its shape."""
    view = Lab()
    errors = dict(zip(MAPS, [cross_entropy, squared_error], strict=True))
    choice = controls.menu("Model", list(MODELS))
    w1, w2 = (controls.slider(label, -6, -REACH, REACH) for label in ("w₁", "w₂"))
    lam = controls.slider("λ", 0, 0, 5)
    roll = controls.tick_box("Roll downhill")
    places = surface.grid(MAPS["Cross-entropy"], SIDE)

    def error(name: str, model: Model, w: np.ndarray) -> float:
        return number(errors[name](model.outputs(w, X)[:, None], 1.0 * model.y[:, None]))

    def penalty_at(w: np.ndarray, lam: float) -> float:
        return number(penalty([np.array([[0.0, *w]])], lam, len(X)))

    # The penalty is proportional to λ, so moving λ needs no new calls.
    unit_penalties = cache(lambda: np.array([penalty_at(w, 1.0) for w in places]))
    bare = cache(lambda name, model: np.array([error(name, MODELS[model], w) for w in places]))

    @lru_cache(maxsize=8)
    def landscape(name: str, model: str, lam: float) -> Landscape:
        values = (bare(name, model) + lam * unit_penalties()).reshape(SIDE, SIDE)
        return Landscape(MAPS[name], Box(MAPS[name].box.x - 16, 22, 282, 196), values)

    def panel(name: str, w: np.ndarray) -> str:
        def cost(w: np.ndarray) -> float:
            return error(name, MODELS[choice.value], w) + penalty_at(w, lam.value)

        trail = [w]
        for _ in range(STEPS if roll.value else 0):
            trail.append(np.clip(trail[-1] - RATE * _gradient(cost, trail[-1]), -REACH, REACH))
        return _panel(name, landscape(name, choice.value, lam.value), cost, np.array(trail))

    def draw() -> str:
        model, w = MODELS[choice.value], np.array([w1.value, w2.value])
        parts = [
            *(panel(name, w) for name in MAPS),
            surface.decision(PLANE.box, surface.sample(PLANE, lambda P: model.outputs(w, P), 60)),
            PLANE.frame("What these weights predict", "x_{1}", "x_{2}", grid=False),
            surface.points(PLANE, X, model.y, 4.2),
            panels.caption(Box(644, 298, 232, 64), *model.formulas),
            panels.readout(656, 388, "penalty", svg.fixed(penalty_at(w, lam.value), 3)),
            svg.note(656, 448, "★ marks the lowest cost."),
            svg.note(656, 468, "Drag on a map to set the weights."),
            svg.note(656, 488, f"Each dot is one of {STEPS} steps downhill." * roll.value),
        ]
        return svg.picture(WIDTH, 566, parts, "Two cost surfaces over two weights")

    def follow_pointer(change: dict) -> None:
        across, down = change["new"]
        view.set({w1: round(REACH * (2 * across - 1), 1), w2: round(REACH * (1 - 2 * down), 1)})

    view.stage.observe(follow_pointer, "dragged_to")
    view.when(
        choice, lambda: view.set(dict(zip([w1, w2], MODELS[choice.value].start, strict=True)))
    )
    return view.start(draw, [w1, w2, lam], [choice, roll])


def _gradient(cost: Callable[[np.ndarray], float], w: np.ndarray) -> np.ndarray:
    here = cost(w)
    return np.array([cost(w + nudge) - here for nudge in 1e-6 * np.eye(2)]) / 1e-6


def _panel(
    name: str, landscape: Landscape, cost: Callable[[np.ndarray], float], trail: np.ndarray
) -> str:
    axes, costs = landscape.axes, np.array([cost(w) for w in trail])
    x, slope = axes.box.x, float(np.linalg.norm(_gradient(cost, trail[0])))
    parts = [
        svg.heading(x, 14, name),
        landscape.solid,
        _trail(*landscape.project(trail[:, 0], trail[:, 1], costs)),
        svg.group([landscape.map, _trail(*axes.pixels(trail[:, 0], trail[:, 1]))], data_drag=name),
        axes.frame("", "w_{1}", "w_{2}", grid=False),
        panels.readout(x, 528, "cost", svg.fixed(costs[0], 3)),
        panels.readout(x + 84, 528, "slope", svg.fixed(slope, 3)),
        panels.readout(x + 168, 528, "rolls down to", svg.fixed(costs[-1], 3)) * (len(trail) > 1),
    ]
    return svg.group(parts)


def _trail(xs: np.ndarray, ys: np.ndarray) -> str:
    dots = svg.dots(xs, ys)
    return (
        svg.path(svg.through(xs, ys), palette.ORANGE, 1.5)
        + svg.path(dots, palette.BLACK, 5.5)
        + svg.path(dots, palette.ORANGE, 4)
        + svg.circle((xs[0], ys[0]), 7, palette.ORANGE, stroke=palette.BLACK, stroke_width=1.5)
    )
