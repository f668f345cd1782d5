"""A network of circles and lines. Layers count from 0; in each, unit 0 is the bias."""

import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from helpers.drawing import svg
from helpers.drawing.svg import Box, Point

# (layer, i, j): entry [i, j] of thetas[layer], which runs from unit j to unit i + 1.
Edge = tuple[int, int, int]


@dataclass(frozen=True)
class Diagram:
    box: Box
    sizes: Sequence[int]
    radius: float = 21

    def place(self, layer: int, unit: int) -> Point:
        gap = self.box.height / (max(self.sizes) + 1)
        x = self.box.x + self.box.width * layer / (len(self.sizes) - 1)
        bias_above = layer < len(self.sizes) - 1
        return x, self.box.centre[1] + gap * (unit - (self.sizes[layer] + (not bias_above)) / 2)

    def ends(self, edge: Edge) -> tuple[Point, Point]:
        layer, i, j = edge
        return self.place(layer, j), self.place(layer + 1, i + 1)

    def edge(self, edge: Edge, weight: float, lit: bool = True, typical: float = 2) -> str:
        width = weight_width(weight, typical)
        colour = svg.sign_colour(weight)
        return svg.line(*self.ends(edge), colour, width, stroke_opacity=0.85 if lit else 0.14)

    def edges(
        self, thetas: Sequence[np.ndarray], lit: Collection[Edge] | None = None, typical: float = 2
    ) -> str:
        """Draw every weight: blue if positive, wider if larger, and faint unless it is `lit`."""
        return svg.group(
            self.edge(edge, weight, lit is None or edge in lit, typical)
            for edge, weight in weights_of(thetas)
        )

    def edge_label(self, edge: Edge, words: str, colour: str, along: float = 0.4) -> str:
        (x0, y0), (x1, y1) = self.ends(edge)
        x, y = x0 + along * (x1 - x0), y0 + along * (y1 - y0)
        width = 10 + 7 * len(words)
        backing = svg.rect(Box(x - width / 2, y - 9, width, 18), svg.PAPER, 9, stroke=colour)
        return svg.group(
            [backing, svg.text(x, y, words, colour, size=12, bold=True)], pointer_events="none"
        )

    def pulse(self, edges: Iterable[Edge], backwards: bool = False) -> str:
        """Send a spark along the edges, once, whenever they are not those of the last picture."""
        chosen = sorted(edges)
        ends = (self.ends(edge)[:: -1 if backwards else 1] for edge in chosen)
        sparks = (svg.line(start, end, svg.INK, 6, pathLength=1) for start, end in ends)
        return svg.group(sparks, data_pulse=f"{chosen} {backwards}")

    def unit(
        self, layer: int, unit: int, words: str, level: float | None = None, ring: bool = False
    ) -> str:
        """Draw a unit, filled in proportion to `level`. One with no level yet is dashed."""
        centre, waiting = self.place(layer, unit), level is None
        fill = 0.55 * float(np.clip(abs(level or 0), 0, 1))
        return svg.group(
            [
                svg.circle(centre, self.radius, svg.PAPER),
                svg.circle(
                    centre,
                    self.radius,
                    svg.sign_colour(level or 0),
                    fill_opacity=fill,
                    stroke=svg.GREY if waiting else svg.INK,
                    stroke_width=3 if ring else 1.2,
                    stroke_dasharray="3 4" if waiting else None,
                ),
                svg.text(*centre, words, svg.GREY if waiting else None, bold=ring),
            ]
        )

    def biases(self) -> str:
        centres = [self.place(layer, 0) for layer in range(len(self.sizes) - 1)]
        return svg.group(
            svg.circle(centre, 0.7 * self.radius, svg.CARD, stroke=svg.GREY)
            + svg.text(*centre, "+1", svg.GREY, size=12)
            for centre in centres
        )


def weight_width(weight: float, typical: float) -> float:
    return 0.5 + 3.8 * math.tanh(abs(weight) / typical)


def weights_of(thetas: Sequence[np.ndarray]) -> list[tuple[Edge, float]]:
    return [
        ((layer, i, j), weight)
        for layer, theta in enumerate(thetas)
        for (i, j), weight in np.ndenumerate(theta)
    ]


def symbol(letter: str, layer: int, index: object = "") -> str:
    """Write a symbol as the lessons do, where the first layer is layer 1."""
    return f"{letter}^{{({layer + 1})}}" + (f"_{{{index}}}" if index != "" else "")
