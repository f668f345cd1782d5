"""The network with its δs, and the gradient beside it, as far as the pass has come."""

import numpy as np

from helpers.drawing import panels, svg
from helpers.drawing.network import Diagram, Edge, symbol, weights_of
from helpers.drawing.svg import Box
from helpers.labs.backward_pass_lab.example import Pass
from helpers.labs.maths import sizes_of


def weight_name(edge: Edge) -> str:
    layer, i, j = edge
    return f"Θ⁽{'¹²³'[layer]}⁾{'₁₂₃'[i]}{'₀₁₂₃'[j]}"


def _key(edge: Edge) -> str:
    return " ".join(map(str, edge))


def _lit_edges(run: Pass, step: int, chosen: Edge | None) -> list[Edge] | None:
    edges = [edge for edge, _ in weights_of(run.thetas)]
    if chosen:
        layer, i, _ = chosen
        onward = [e for e in edges if (e[0] > layer + 1 and e[2]) or e[::2] == (layer + 1, i + 1)]
        return [chosen, *onward]
    if step == 0:
        return None
    # δ comes back through the weights alone; D is found for the biases too.
    layer = len(run.thetas) - step // 2
    return [edge for edge in edges if edge[0] == layer and (edge[2] or step % 2 == 0)]


def draw_network(run: Pass, step: int, chosen: Edge | None) -> str:
    diagram = Diagram(Box(36, 22, 470, 330), sizes_of(run.thetas))
    lit = _lit_edges(run, step, chosen)
    parts = [
        svg.heading(4, 14, "Activations go forwards, δ comes back"),
        diagram.edges(run.thetas, lit),
        diagram.pulse(lit or [], backwards=True),
    ]
    for edge, _ in weights_of(run.thetas):
        band = svg.line(*diagram.ends(edge), "transparent", 12, class_="target")
        parts.append(svg.group([band], data_key=_key(edge)))
    parts.append(diagram.biases())
    for layer, activations in enumerate(run.a):
        for unit, a in enumerate(activations, start=1):
            parts.append(diagram.unit(layer, unit, svg.fixed(a), a))
            x, y = diagram.place(layer, unit)
            if layer and step >= run.delta_step(layer):
                delta = run.deltas[layer][unit - 1]
                words, colour = f"δ = {svg.fixed(delta, 3)}", svg.sign_colour(delta)
                parts.append(svg.text(x, y + 33, words, colour, bold=True, halo=True, name="δ"))
            if layer == len(run.thetas):
                parts.append(svg.note(x + 28, y, f"y = {run.y[unit - 1]:.0f}"))
    for edge, weight in weights_of(run.thetas):
        if chosen and lit and edge in lit and edge[0] <= chosen[0] + 1:
            colour = svg.INK if edge == chosen else svg.sign_colour(weight)
            parts.append(diagram.edge_label(edge, svg.figures(weight), colour, 0.5))
    return svg.group(parts)


def draw_gradients(run: Pass, step: int, chosen: Edge | None) -> str:
    parts, y = [svg.heading(600, 14, "The gradient")], 36.0
    height = min(36, (316 - 16 * len(run.grads)) / sum(map(len, run.grads)))
    largest = max(np.abs(D).max() for D in run.grads)
    for layer, D in enumerate(run.grads):
        box = Box(640, y, 59 * D.shape[1], height * len(D))
        shown = D if step > run.delta_step(layer + 1) else np.full(D.shape, np.nan)
        parts += [
            svg.text(616, box.centre[1], symbol("D", layer), size=15),
            panels.entries(box, shown, panels.once_known(3), largest),
        ]
        for i, j in np.ndindex(D.shape):
            place, edge = panels.entry_box(box, D, i, j), (layer, i, j)
            outline = svg.INK if edge == chosen else "none"
            target = svg.rect(
                place, "transparent", 4, stroke=outline, stroke_width=2, class_="target"
            )
            parts.append(svg.button([target], _key(edge), f"Weight {weight_name(edge)}"))
        y = box.bottom + 16
    return svg.group(parts)
