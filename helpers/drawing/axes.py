"""A rectangle of the picture with data coordinates on it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from helpers.drawing import svg
from helpers.drawing.svg import Box, Point


@dataclass(frozen=True)
class Scale:
    low: float
    high: float
    log: bool = False

    @classmethod
    def around(cls, values: ArrayLike, log: bool = False, margin: float = 0.05) -> "Scale":
        """Return a scale that holds all the values that can be drawn, with some room to spare."""
        flat = np.ravel(np.asarray(values, float))
        flat = np.log10(flat[flat > 0]) if log else flat
        flat = flat[np.abs(flat) < 300 if log else np.abs(flat) < 1e300]
        low, high = (flat.min(), flat.max()) if flat.size else (0.0, 1.0)
        spare = margin * (high - low) if high > low else max(0.5, abs(low) / 10)
        low, high = low - spare, high + spare
        return cls(10**low, 10**high, True) if log else cls(low, high)

    def fraction(self, values: ArrayLike) -> np.ndarray:
        """Return how far along the scale each value is: 0 at `low` and 1 at `high`."""
        measure = np.log10 if self.log else np.asarray
        with np.errstate(all="ignore"):
            low, high = measure(self.low), measure(self.high)
            return (measure(np.asarray(values, float)) - low) / (high - low)

    def ticks(self, most: int) -> list[tuple[float, str]]:
        """Return round values on the scale, each with its label."""
        if self.log:
            powers = range(int(np.ceil(np.log10(self.low))), int(np.floor(np.log10(self.high))) + 1)
            if len(powers) > 2:
                stride = -(-len(powers) // most)
                return [(10.0**p, _power_of_ten(p)) for p in powers if p % stride == 0]
            near = [k * 10.0**p for p in range(powers.start - 1, powers.stop) for k in (1, 2, 5)]
            inside = [value for value in near if self.low <= value <= self.high]
            if len(inside) > 2:
                return [(value, svg.figures(value)) for value in inside]
        rough = (self.high - self.low) / most
        unit = 10 ** np.floor(np.log10(rough))
        step = next(k * unit for k in (1, 2, 5, 10) if k * unit >= rough * 0.999)
        counts = np.arange(np.ceil(self.low / step - 1e-9), self.high / step + 1e-9)
        return [(count * step, svg.figures(count * step, 6)) for count in counts]


def _power_of_ten(power: int) -> str:
    return f"{10.0**power:g}" if -2 <= power <= 2 else f"10^{{{svg.fixed(power, 0)}}}"


@dataclass(frozen=True)
class Axes:
    box: Box
    x: Scale
    y: Scale

    def pixels(self, xs: ArrayLike, ys: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
        # Browsers drop a path with huge coordinates, so far points are brought nearer.
        across, up = self.x.fraction(xs), self.y.fraction(ys)
        across, up = (np.where(np.isfinite(f), np.clip(f, -99, 99), np.nan) for f in (across, up))
        return self.box.x + across * self.box.width, self.box.bottom - up * self.box.height

    def at(self, x: float, y: float) -> Point:
        across, down = self.pixels(x, y)
        return float(across), float(down)

    def frame(
        self,
        title: str = "",
        x_label: str = "",
        y_label: str = "",
        *,
        grid: bool = True,
        x_ticks: Sequence[tuple[float, str]] | None = None,
        y_ticks: Sequence[tuple[float, str]] | None = None,
    ) -> str:
        """Draw the border, ticks and labels. They lie outside the box: leave 50 px for them."""
        box = self.box
        if x_ticks is None:
            x_ticks = self.x.ticks(max(3, int(box.width / 52)))
        if y_ticks is None:
            y_ticks = self.y.ticks(max(3, int(box.height / 34)))
        parts, rules = [svg.heading(box.x, box.y - 16, title)], ""
        for value, label in x_ticks:
            x = box.x + box.width * float(self.x.fraction(value))
            rules += f"M{x:.1f} {box.y}v{box.height}"
            parts.append(svg.text(x, box.bottom + 12, label, svg.GREY, size=11))
        for value, label in y_ticks:
            y = box.bottom - box.height * float(self.y.fraction(value))
            rules += f"M{box.x} {y:.1f}h{box.width}"
            parts.append(svg.text(box.x - 6, y, label, svg.GREY, anchor="end", size=11))
        widest = max((len(label.replace("^{", "")) for _, label in y_ticks), default=0)
        x, y = box.x - 18 - 6 * widest, box.centre[1]
        turn = f"rotate(-90 {x} {y})" if len(y_label.partition("_{")[0]) > 1 else None
        parts += [
            svg.path(rules if grid else "", svg.RULE, 0.7),
            svg.rect(box, "none", stroke=svg.RULE),
            svg.text(box.centre[0], box.bottom + 30, x_label, svg.GREY, size=12),
            svg.text(x, y, y_label, svg.GREY, size=12, transform=turn),
        ]
        return svg.group(parts)

    def curve(
        self, xs: ArrayLike, ys: ArrayLike, colour: str, width: float = 2.2, dash: str | None = None
    ) -> str:
        outline = svg.through(*self.pixels(xs, ys))
        return svg.clipped(
            self.box.grown(1), [svg.path(outline, colour, width, stroke_dasharray=dash)]
        )

    def dot(self, x: float, y: float, colour: str, radius: float = 5) -> str:
        """Mark a point; one that is off the scale is held at the edge."""
        across, down = np.nan_to_num(self.at(x, y), nan=self.box.bottom)
        box = self.box
        centre = np.clip(across, box.x, box.right), np.clip(down, box.y, box.bottom)
        return svg.circle(centre, radius, colour, stroke=svg.PAPER, stroke_width=1.5)


def legend(x: float, y: float, entries: Iterable[tuple[str, str, str | None]]) -> str:
    """Draw a row of (name, colour, dash), starting at x."""
    parts = []
    for name, colour, dash in entries:
        parts.append(svg.line((x, y), (x + 22, y), colour, 2.2, stroke_dasharray=dash))
        parts.append(svg.text(x + 28, y, name, anchor="start", size=12))
        x += 46 + 6.6 * len(name)
    return svg.group(parts)
