"""The words and sums under the diagram."""

import numpy as np

from helpers.drawing import panels, svg
from helpers.drawing.network import Edge, symbol
from helpers.drawing.svg import Box
from helpers.labs.backward_pass_lab.example import Pass
from helpers.labs.live.lab import WIDTH


def explain_step(run: Pass, step: int) -> str:
    last = len(run.thetas)
    layer = last - step // 2
    a, delta, after = symbol("a", layer), symbol("δ", layer), symbol("δ", layer + 1)
    if step == 0:
        lines = (
            f"The forward pass is done, and the cost is J = {run.cost(run.thetas, run.a[-1]):.3f}.",
            "Every activation is kept for the way back. Press Next to turn round.",
        )
    elif step == 1:
        lines = (
            f"output_delta: {delta} = {a} − y",
            "Each output's δ is how far it is above its target.",
        )
    elif step % 2:
        lines = (
            f"hidden_delta: {delta} = (each {after} × its weight, summed) × g′(z)",
            "The error comes back along the same weights. Bias units get none: nothing feeds them.",
        )
    else:
        lines = (
            f"layer_gradient: an entry of {symbol('D', layer)} is {after} × {a}, plus any penalty",
            "That is the δ where a weight ends, times the activation where it starts.",
        )
    hint = "Click any weight, or any entry of D, to see its own chain-rule product."
    return panels.caption(Box(0, 372, WIDTH, 80), *lines) + svg.note(14, 476, hint)


def explain_weight(run: Pass, edge: Edge, measured: float) -> str:
    layer, i, j = edge
    end, index = layer + 1, f"{i + 1}{j}"
    a, delta = run.a[end][i], run.deltas[end][i]
    source = symbol("a", layer, j) if j else "bias unit"
    factors = [("", source, np.append(1, run.a[layer])[j], "what it carries")]
    if end == len(run.thetas):
        factors.append(("×", f"{symbol('a', end, i + 1)} − y_{{{i + 1}}}", delta, "the output's δ"))
        working = f"{svg.fixed(a, 3)} − {run.y[i]:.0f}"
    else:
        outgoing, errors = run.thetas[end][:, i + 1], run.deltas[end + 1]
        paths = f"Σ_{{k}} {symbol('Θ', end, f'k{i + 1}')} {symbol('δ', end + 1, 'k')}"
        factors.append(("×", f"g′({symbol('z', end, i + 1)})", a * (1 - a), "the unit's slope"))
        factors.append(("×", paths, outgoing @ errors, "every path onwards"))
        terms = [
            f"{svg.figures(w)} × {svg.fixed(d, 3)}" for w, d in zip(outgoing, errors, strict=True)
        ]
        working = f"{svg.fixed(a * (1 - a), 3)} × ({panels.sum_of(terms)})"
    if run.lam and j:
        factors.append(
            (
                "+",
                f"λ {symbol('Θ', layer, index)} / m",
                run.lam * run.thetas[layer][i, j],
                "the penalty",
            )
        )
    factors.append(("=", symbol("D", layer, index), run.grads[layer][i, j], "your gradient"))
    parts = []
    for place, (sign, title, value, remark) in enumerate(factors):
        box = Box(2 + 146 * place, 400, 116, 58)
        colour = svg.INK if sign == "=" else svg.GREY
        parts.append(svg.text(box.x - 15, 429, sign, size=18))
        parts.append(panels.chip(box, title, svg.fixed(value, 4), colour, remark))
    check = Box(WIDTH - 126, 400, 116, 58)
    delta_line = f"{symbol('δ', end, i + 1)} = {working} = {svg.fixed(delta, 3)}"
    return svg.group(
        [
            svg.heading(4, 380, f"How the cost depends on {symbol('Θ', layer, index)}"),
            *parts,
            panels.chip(
                check, "change ÷ nudge", svg.fixed(measured, 4), svg.GREEN, "found by nudging"
            ),
            svg.text(4, 499, delta_line, anchor="start"),
        ]
    )
