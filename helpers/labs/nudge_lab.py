"""Lesson 05: nudge one parameter of a chain, and follow the change through z, a and C."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from helpers.drawing import panels, svg
from helpers.drawing.axes import Axes, Scale
from helpers.drawing.svg import Box
from helpers.labs.answers import Answer, arrays
from helpers.labs.live import controls
from helpers.labs.live.lab import WIDTH, Lab, on_answers
from helpers.labs.maths import squash

# Row 0 holds the chain's weights and row 1 its biases.
START = np.array([[0.8, 2.0, -2.5], [-1.0, -0.5, 1.0]])
COLOURS = {"w": svg.BLUE, "b": svg.BLUE, "z": svg.GREEN, "a": svg.PURPLE, "C": svg.ORANGE}


class Link(NamedTuple):
    """A quantity of the chain, and its derivative by the one before: the rule and the number."""

    name: str
    value: float
    rule: str = ""
    slope: float = 1.0


@on_answers
def lab(chain_gradients: Answer) -> Lab:
    """Compare what a nudge does to the cost with what the learner's gradient predicts."""
    view = Lab()
    chain = START.copy()
    neurons = controls.counter("Neurons", 1, 1, 3)
    parameter = controls.menu("Parameter", _parameters(1))
    value = controls.slider("Value", START[0, 0], -6, 6)
    nudge = controls.slider("Nudge", 0.5, -1, 1, 0.01)
    x = controls.slider("Input x", 1.5, -2, 2)
    y = controls.menu("Target y", [1, 0])

    def resize() -> None:
        parameter.options = list(_parameters(neurons.value).items())
        parameter.index = 0

    def draw() -> str:
        chain[parameter.value] = value.value
        ws, bs = used = chain[:, : neurons.value]
        gradient = np.array(arrays(chain_gradients(ws.copy(), bs.copy(), x.value, float(y.value))))
        slope = gradient.reshape(used.shape)[parameter.value]

        def links(setting: float) -> list[Link]:
            return _follow(used, parameter.value, setting, x.value, y.value)

        before, after = links(value.value), links(value.value + nudge.value)
        parts = [
            _number_lines(before, after),
            _cost_curve(lambda setting: links(setting)[-1].value, before[0], nudge.value, slope),
            _verdict(before, after, slope),
        ]
        return svg.picture(WIDTH, 500, parts, "A nudge passing along a chain to the cost")

    view.when(neurons, resize)
    view.when(parameter, lambda: view.set({value: chain[parameter.value or (0, 0)]}))
    return view.start(draw, [parameter, value, nudge], [y, x, neurons])


def _parameters(neurons: int) -> dict[str, tuple[int, int]]:
    return {
        f"{kind} of neuron {k + 1}": (row, k)
        for k in range(neurons)
        for row, kind in enumerate(["weight", "bias"])
    }


def _follow(
    chain: np.ndarray, chosen: tuple[int, int], setting: float, x: float, y: float
) -> list[Link]:
    """Return the chosen parameter and everything that depends on it, in order."""
    chain = chain.copy()
    chain[chosen] = setting
    row, first = chosen

    def name(letter: str, k: int) -> str:
        # The input is layer 1, so the first neuron is layer 2.
        return f"{letter}^{{({k + 2})}}" if chain.shape[1] > 1 else letter

    links, a = [Link(name("wb"[row], first), setting)], x
    for k, (w, b) in enumerate(chain.T):
        z = w * a + b
        into = (name("w", k), w) if k > first else (name("a", k - 1) if k else "x", a)
        a = float(squash(z))
        if k >= first:
            rule, slope = ("1", 1.0) if (row, k) == (1, first) else into
            links += [
                Link(name("z", k), z, rule, slope),
                Link(name("a", k), a, "g′(z)", a * (1 - a)),
            ]
    return [*links, Link("C", (a - y) ** 2, "2(a − y)", 2 * (a - y))]


def _number_lines(before: list[Link], after: list[Link]) -> str:
    xs = np.linspace(56, WIDTH - 56, len(before))
    moves = [new.value - old.value for old, new in zip(before, after, strict=True)]
    # One scale for all, so that the arrows can be compared. The marks are 0.1 apart.
    pixels = 76 / max(0.6, *np.abs(moves))
    marks = 117 + 0.1 * pixels * np.arange(-int(760 / pixels), int(760 / pixels) + 1)
    parts = []
    for index, (x, old, move) in enumerate(zip(xs, before, moves, strict=True)):
        colour = COLOURS[old.name[0]]
        parts += [
            svg.text(x, 16, f"{old.name} = {svg.fixed(old.value, 3)}", colour, size=14, bold=True),
            svg.path(f"M{x} 38V196" + "".join(f"M{x - 4} {y:.1f}h8" for y in marks), svg.RULE, 1.5),
            svg.circle((x, 117), 5, svg.PAPER, stroke=colour, stroke_width=2),
            svg.arrow((x, 117), (x, 117 - pixels * move), colour, 3.5),
            svg.note(x, 212, "moves by", "middle"),
            svg.text(x, 231, svg.figures(move), colour, size=15, bold=True, name="move"),
        ]
        if index:
            middle, half = (x + xs[index - 1]) / 2, min(70, (x - xs[index - 1]) / 2 - 26)
            parts += [
                svg.text(middle, 98, old.rule, svg.GREY),
                svg.arrow((middle - half, 117), (middle + half, 117), svg.GREY),
                svg.text(middle, 136, f"× {svg.figures(old.slope, 2)}", bold=True),
            ]
    return svg.group(parts)


def _cost_curve(cost: Callable[[float], float], moved: Link, nudge: float, slope: float) -> str:
    settings = moved.value + np.linspace(-2.5, 2.5, 81)
    costs, here = [cost(setting) for setting in settings], cost(moved.value)
    end, predicted = moved.value + nudge, here + slope * nudge
    heights = Scale.around([*costs, here - abs(slope), here + abs(slope)], margin=0.08)
    axes = Axes(Box(64, 286, 350, 172), Scale(settings[0], settings[-1]), heights)
    return svg.group(
        [
            axes.frame("The cost, and the tangent from your gradient", moved.name, "C"),
            axes.curve(settings, costs, svg.ORANGE),
            axes.curve(settings, here + slope * (settings - moved.value), svg.INK, 1.4, "6 5"),
            svg.circle(axes.at(moved.value, here), 6, svg.PAPER, stroke=svg.ORANGE, stroke_width=2),
            axes.dot(end, predicted, svg.INK, 4.5),
            axes.dot(end, cost(end), svg.ORANGE),
        ]
    )


def _verdict(before: list[Link], after: list[Link], slope: float) -> str:
    nudge, actual = after[0].value - before[0].value, after[-1].value - before[-1].value
    slopes = [link.slope for link in before[1:]]
    gap = f"{abs(slope * nudge / actual - 1):.1%}" if actual else "none"
    return svg.group(
        [
            svg.heading(460, 270, "Multiply the links"),
            panels.caption(
                Box(456, 286, 424, 92),
                " × ".join(svg.figures(factor, 2) for factor in slopes),
                f"= {svg.figures(float(np.prod(slopes)))}",
                f"Your chain_gradients gives ∂C/∂{before[0].name} = {svg.figures(slope)}",
            ),
            panels.readout(460, 410, "gradient × nudge", svg.figures(slope * nudge)),
            panels.readout(610, 410, "actual change in C", svg.figures(actual), svg.ORANGE),
            panels.readout(770, 410, "gap", gap),
            svg.note(460, 470, "The smaller the nudge, the better the two agree."),
        ]
    )
