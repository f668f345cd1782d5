"""A function of two numbers as a landscape in three dimensions, and as a contour map."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from helpers.drawing import bitmap, palette, surface, svg
from helpers.drawing.axes import Axes
from helpers.drawing.svg import Box

_TURN = np.radians(-28)


@dataclass(frozen=True)
class Landscape:
    """`values` is the function on `surface.grid(axes)`. `box` is where the solid view goes."""

    axes: Axes
    box: Box
    values: np.ndarray

    def share(self, values: np.ndarray) -> np.ndarray:
        return np.maximum(values - self.values.min(), 0) / np.ptp(self.values)

    def project(
        self, xs: np.ndarray, ys: np.ndarray, values: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Return the pixels at which points of these heights appear in the solid view."""
        flat = self.axes.x.fraction(xs) - 0.5 + 1j * (self.axes.y.fraction(ys) - 0.5)
        turned, box = flat * np.exp(1j * _TURN), self.box
        up = 0.26 + 0.38 * turned.imag + 0.48 * self.share(values)
        return box.centre[0] + 0.72 * box.width * turned.real, box.bottom - box.height * up

    @cached_property
    def solid(self) -> str:
        side = len(self.values)
        places = surface.grid(self.axes, side).reshape(side, side, 2)[::2, ::2]
        values = self.values[::2, ::2]
        mesh = np.dstack(self.project(places[..., 0], places[..., 1], values))
        colours = bitmap.height_colours(np.sqrt(self.share(values))).astype(int)
        # Rows run from the back and columns from the left, so nearer tiles cover farther ones.
        tiles = [
            '<path d="M{:.1f} {:.1f} {:.1f} {:.1f} {:.1f} {:.1f} {:.1f} {:.1f}z" '.format(
                *mesh[[i, i, i + 1, i + 1], [j, j + 1, j + 1, j]].ravel().tolist()
            )
            + 'fill="#{:02x}{:02x}{:02x}"/>'.format(*colours[i, j].tolist())
            for i, j in np.ndindex(len(mesh) - 1, len(mesh) - 1)
        ]
        corners = places[[0, 0, -1, -1], [0, -1, -1, 0]]
        floor = self.project(corners[:, 0], corners[:, 1], np.full(4, self.values.min()))
        return svg.element(
            "path", d=svg.through(*floor) + "z", fill=svg.CARD, stroke=svg.RULE
        ) + svg.group(tiles, stroke=palette.BLACK, stroke_opacity=0.3, stroke_width=0.5)

    @cached_property
    def map(self) -> str:
        # The square root spends more colours, and more contours, on the valley floor.
        heights, box = np.sqrt(self.share(self.values)), self.axes.box
        levels = [surface.contour(box, heights, level) for level in np.arange(0.1, 1, 0.1)]
        lines = svg.path(surface.outline(np.vstack(levels)), palette.WHITE, 0.7, stroke_opacity=0.6)
        # Two valleys that mirror each other are equally low.
        tied = np.isclose(heights, heights.min(), rtol=1e-9, atol=0).ravel()
        lowest = surface.grid(self.axes, len(heights))[tied][:2]
        stars = [svg.text(*self.axes.at(*point), "★", palette.WHITE, size=18) for point in lowest]
        return bitmap.relief(box, heights) + lines + "".join(stars)
