"""Lesson 02: a hidden layer moves XNOR's four points until one line can separate them."""

from collections.abc import Callable

import numpy as np

from helpers.drawing import surface, svg
from helpers.drawing.svg import Box
from helpers.labs import gates
from helpers.labs.answers import Answer, array, arrays
from helpers.labs.live import controls
from helpers.labs.live.lab import WIDTH, Lab, notice, on_answers
from helpers.labs.maths import sizes_of

INPUTS = gates.square(Box(34, 30, 256, 256))
HIDDEN = gates.square(Box(336, 30, 256, 256))
BITS = gates.GATES["XNOR"]
UNIT_LINES = {"a_{1}": svg.GREEN, "a_{2}": svg.PURPLE}

Layer = Callable[[np.ndarray], np.ndarray]


@on_answers
def lab(neuron: Answer, xnor_weights: Answer) -> Lab:
    """Follow the four inputs through the hidden layer of the learner's XNOR network."""
    thetas = arrays(xnor_weights())
    if (sizes := sizes_of(thetas)) != [2, 2, 1]:
        return notice(
            f"Your network is {'-'.join(map(str, sizes))}, and it does compute XNOR.",
            "This lab draws the hidden layer as a plane, so it needs a 2-2-1 network. Try one!",
        )
    view = Lab()
    given = np.vstack(thetas)
    reach = max(30, np.ceil(np.abs(given).max()))
    labels = [
        ("a₁: bias", "a₁: from x₁", "a₁: from x₂"),
        ("a₂: bias", "a₂: from x₁", "a₂: from x₂"),
        ("h:  bias", "h:  from a₁", "h:  from a₂"),
    ]
    weights = [
        [controls.slider(label, w, -reach, reach, 0.5) for label, w in zip(*unit, strict=True)]
        for unit in zip(labels, given, strict=True)
    ]
    moved = controls.slider("Move the points", 0, 0, 1, 0.02)
    scale = controls.slider("Weight scale", 1, 0.05, 1, 0.05)
    start = {slider: slider.value for row in [*weights, [moved, scale]] for slider in row}

    def glide() -> None:
        moved.value = 0 if moved.value == 1 else round(moved.value + 0.02, 2)
        view.stage.playing = moved.value < 1

    def draw() -> str:
        *first, last = scale.value * np.array([[w.value for w in row] for row in weights])

        def hidden(X: np.ndarray) -> np.ndarray:
            return np.column_stack([array(neuron(theta, X)).ravel() for theta in first])

        def output(A: np.ndarray) -> np.ndarray:
            return array(neuron(last, A)).ravel()

        A = hidden(gates.CORNERS)
        working = {f"a_{{{k + 1}}}": [svg.fixed(a) for a in A[:, k]] for k in range(2)}
        parts = [
            _input_plane(hidden, output),
            _hidden_plane(hidden, output, moved.value),
            gates.truth_table(Box(612, 30, 266, 190), "XNOR", working, output(A)),
        ]
        return svg.picture(WIDTH, 352, parts, "XNOR's points before and after the hidden layer")

    reset = controls.button("Reset", lambda: view.set(start))
    return view.start(draw, [view.play_button(glide), moved, scale, reset], *weights)


def _input_plane(hidden: Layer, output: Layer) -> str:
    A = hidden(surface.grid(INPUTS, 80))
    lines = (
        _unit_line(a.reshape(80, 80), name, colour)
        for a, (name, colour) in zip(A.T, UNIT_LINES.items(), strict=True)
    )
    return svg.group(
        [
            surface.decision(INPUTS.box, output(A).reshape(80, 80), line_width=0),
            *lines,
            gates.frame(INPUTS, "The inputs, coloured by h", "x"),
            surface.points(INPUTS, gates.CORNERS, BITS, 9),
            svg.note(INPUTS.box.x, 338, "Each hidden unit switches along its line."),
        ]
    )


def _unit_line(activations: np.ndarray, name: str, colour: str) -> str:
    pieces = surface.halfway(INPUTS.box, activations)
    if len(pieces) == 0:
        return ""
    x, y = pieces[len(pieces) // 2, :2]
    label = svg.text(x, y, name, colour, size=15, bold=True, halo=True)
    return svg.path(surface.outline(pieces), colour, 2.5) + label


def _hidden_plane(hidden: Layer, output: Layer, moved: float) -> str:
    def carried(X: np.ndarray) -> np.ndarray:
        return (1 - moved) * X + moved * hidden(X)

    along, across = np.meshgrid(np.linspace(0, 1, 41), np.linspace(0, 1, 11))
    threads = np.concatenate([np.dstack([along, across]), np.dstack([across, along])])
    mesh = carried(threads.reshape(-1, 2)).reshape(threads.shape)
    places = carried(gates.CORNERS)
    # Points that land together share one label, so that neither hides the other.
    names: dict[int, list[str]] = {}
    for index, (x1, x2) in enumerate(gates.CORNERS):
        first_near = int(np.argmax(np.abs(places - places[index]).max(axis=1) < 0.2))
        names.setdefault(first_near, []).append(f"({x1:.0f}, {x2:.0f})")
    labels = []
    for index, together in names.items():
        x, y = HIDDEN.at(*places[index])
        y += 22 if places[index, 1] < 0.5 else -22
        labels.append(svg.text(x, y, " ".join(together), size=12, halo=True))
    title = "Where the hidden layer puts them" if moved else "Press Play to move them"
    decision = surface.decision(HIDDEN.box, surface.sample(HIDDEN, output, 60))
    return svg.group(
        [
            svg.group([decision], opacity=moved**3),
            svg.path("".join(svg.through(*HIDDEN.pixels(*t.T)) for t in mesh), svg.GREY, 0.7),
            gates.frame(HIDDEN, title, "a" if moved > 0.5 else "x"),
            surface.points(HIDDEN, places, BITS, 9),
            svg.group(labels, data_name="places"),
            surface.class_key(HIDDEN.box.x, 338),
        ]
    )
