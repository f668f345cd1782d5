"""Lesson 07: a secant approaches the tangent as ε shrinks, until rounding takes over."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from helpers.drawing import panels, svg
from helpers.drawing.axes import Axes, Scale, legend
from helpers.drawing.svg import Box
from helpers.labs.answers import Answer, number
from helpers.labs.live import controls
from helpers.labs.live.lab import WIDTH, Lab, on_answers


class Function(NamedTuple):
    value: Callable[[Any], Any]
    slope: Callable[[float], float]
    heights: Scale


FUNCTIONS = {
    "sin v": Function(np.sin, np.cos, Scale(-1.6, 1.6)),
    "v³": Function(lambda v: v**3, lambda v: 3 * v**2, Scale(-10, 10)),
    "v²": Function(np.square, lambda v: 2 * v, Scale(-1.5, 9.5)),
    "|v|": Function(np.abs, np.sign, Scale(-0.8, 3.2)),
}
_SMALL = [float(f"{digit}e{power}") for power in range(-13, -1) for digit in (1, 3)]
EPSILONS = [*_SMALL, 0.1, 0.2, 0.3, 0.5, 0.7, 1.0]
ERRORS = Axes(Box(536, 30, 330, 280), Scale(5e-14, 2, True), Scale(2e-18, 20, True))
NO_ERROR = 1e-17  # where an exact answer is drawn, since a log scale has no zero
KINDS = [("central (yours)", svg.BLUE, None), ("one-sided", svg.ORANGE, "7 5")]


@on_answers
def lab(numerical_gradient: Answer) -> Lab:
    """Shrink ε, and watch the secant and its error."""
    choice = controls.menu("Function", list(FUNCTIONS))
    point = controls.slider("Point v", 1, -2, 2, 0.05)
    eps = controls.ladder("ε", {f"{value:g}": value for value in EPSILONS}, 1.0)

    def draw() -> str:
        f, v = FUNCTIONS[choice.value], point.value
        central = [
            number(numerical_gradient(lambda u: float(f.value(u[0])), np.array([v]), step))
            for step in EPSILONS
        ]
        one_sided = [(f.value(v + step) - f.value(v)) / step for step in EPSILONS]
        slopes = np.array([central, one_sided])
        errors, now = np.abs(slopes - f.slope(v)), eps.index
        parts = [
            _secants(f, v, eps.value, slopes[:, now]),
            _errors(np.maximum(errors, NO_ERROR), now),
            panels.readout(48, 368, "true slope", svg.fixed(f.slope(v), 10)),
            panels.readout(248, 368, "your estimate", svg.fixed(central[now], 10), svg.BLUE),
            panels.readout(536, 368, "your error", svg.figures(errors[0, now], 2), svg.BLUE),
            panels.readout(706, 368, "one-sided error", svg.figures(errors[1, now], 2), svg.ORANGE),
        ]
        return svg.picture(WIDTH, 408, parts, "Secants beside the tangent, and their errors")

    return Lab().start(draw, [choice, point, eps])


def _secants(f: Function, v: float, eps: float, slopes: np.ndarray) -> str:
    axes = Axes(Box(48, 30, 410, 280), Scale(-3.2, 3.2), f.heights)
    vs = np.linspace(-3.2, 3.2, 161)

    def straight(through: float, slope: float, colour: str, dash: str | None) -> str:
        return axes.curve(vs, f.value(through) + slope * (vs - through), colour, 1.8, dash)

    left, right = axes.at(v - eps, 0)[0], axes.at(v + eps, 0)[0]
    tangent = ("tangent", svg.INK, "1 5")
    return svg.group(
        [
            svg.rect(Box(left, 30, right - left, 280), svg.BLUE, fill_opacity=0.09),
            axes.frame("Secants and the tangent", "v"),
            axes.curve(vs, f.value(vs), svg.GREY, 3.5),
            straight(v, slopes[1], *KINDS[1][1:]),
            straight(v + eps, slopes[0], *KINDS[0][1:]),
            straight(v, f.slope(v), *tangent[1:]),
            *(axes.dot(end, f.value(end), svg.BLUE) for end in (v - eps, v + eps)),
            axes.dot(v, f.value(v), svg.INK),
            svg.text((left + right) / 2, 298, "v ± ε", svg.BLUE, size=12),
            legend(368, 14, [tangent]),
        ]
    )


def _errors(errors: np.ndarray, now: int) -> str:
    x, _ = ERRORS.at(EPSILONS[now], 1)
    parts = [
        ERRORS.frame("The error for every ε", "ε", "error"),
        svg.line((x, 30), (x, 310), svg.GREY),
        svg.note(544, 298, "← rounding takes over"),
        svg.note(858, 298, "the curve bends →", "end"),
        legend(548, 44, KINDS),
    ]
    for row, (_, colour, dash) in zip(errors, KINDS, strict=True):
        parts += [
            ERRORS.curve(EPSILONS, row, colour, dash=dash),
            ERRORS.dot(EPSILONS[now], row[now], colour),
        ]
    return svg.group(parts)
