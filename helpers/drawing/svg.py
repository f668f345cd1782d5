"""SVG elements as strings, in the theme's colours. Lengths are pixels, and y runs downwards."""

import re
from collections.abc import Iterable
from html import escape
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

PAPER, CARD, INK, GREY, RULE = (f"var(--{n})" for n in ("paper", "card", "ink", "grey", "rule"))
BLUE, ORANGE, GREEN, PURPLE = (f"var(--{n})" for n in ("blue", "orange", "green", "purple"))
SERIES = (BLUE, ORANGE, GREEN, PURPLE, INK, GREY)
# Series differ in dash as well as in colour.
DASHES = (None, "8 5", "1 5", "10 5 1 5", "4 5", "14 5")

_SCRIPTS = re.compile(r"\^\{(.*?)\}(?:_\{(.*?)\})?|_\{(.*?)\}")

Point = tuple[float, float]


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    def grown(self, margin: float) -> "Box":
        return Box(
            self.x - margin, self.y - margin, self.width + 2 * margin, self.height + 2 * margin
        )


def element(tag: str, content: str = "", /, **attributes: object) -> str:
    """Return one element. `stroke_width` becomes stroke-width, `class_` class; None is left out."""
    written = "".join(
        f' {name.rstrip("_").replace("_", "-")}="'
        f'{round(value, 2) if isinstance(value, float) else escape(str(value))}"'
        for name, value in attributes.items()
        if value is not None
    )
    return f"<{tag}{written}>{content}</{tag}>"


def group(parts: Iterable[str], **attributes: object) -> str:
    return element("g", "".join(parts), **attributes)


def picture(width: float, height: float, parts: Iterable[str], description: str) -> str:
    """Return a whole picture. `description` is what a screen reader says of it."""
    return element(
        "svg",
        "".join(parts),
        xmlns="http://www.w3.org/2000/svg",
        class_="nn-picture",
        viewBox=f"0 0 {width:g} {height:g}",
        width=width,
        height=height,
        role="group",
        aria_label=description,
    )


def clipped(box: Box, parts: Iterable[str]) -> str:
    return element("svg", "".join(parts), viewBox=" ".join(f"{n:g}" for n in box), **box._asdict())


def text(
    x: float,
    y: float,
    words: str,
    colour: str | None = None,
    *,
    anchor: str = "middle",
    size: float = 13,
    bold: bool = False,
    halo: bool = False,
    name: str | None = None,
    **attributes: object,
) -> str:
    """Return words whose middle is at height y, with `^{...}` raised and `_{...}` lowered.

    `name` marks a readout, so that tests can find it.
    """
    content = _SCRIPTS.sub(_scripts, escape(words))
    return element(
        "text",
        content,
        x=x,
        y=y + 0.35 * size,
        fill=colour,
        text_anchor=anchor,
        font_size=size,
        font_weight=600 if bold else None,
        class_="halo" if halo else None,
        data_name=name,
        **attributes,
    )


def _scripts(match: re.Match[str]) -> str:
    # Firefox has no baseline-shift, so step off the line, and back with an invisible character.
    raised, lowered = match[1], match[2] or match[3]
    spans, height, behind = "", 0.0, 0.0
    if raised:
        spans, height = f'<tspan dy="-0.55em">{raised}</tspan>', -0.55
    if lowered:
        behind = 0.39 * len(raised or "")
        spans += f'<tspan dx="{-behind:.2f}em" dy="{0.36 - height:.2f}em">{lowered}</tspan>'
        height, behind = 0.36, max(0, behind - 0.57 * len(lowered))
    back = f'<tspan dx="{behind:.2f}em" dy="{-height}em">\u200b</tspan>'
    return f'<tspan font-size="72%">{spans}{back}</tspan>'


def heading(x: float, y: float, words: str) -> str:
    return text(x, y, words, anchor="start", size=14, bold=True)


def note(x: float, y: float, words: str, anchor: str = "start", name: str | None = None) -> str:
    return text(x, y, words, GREY, anchor=anchor, size=12, name=name)


def path(outline: str, colour: str, width: float = 2, **attributes: object) -> str:
    return element("path", d=outline, stroke=colour, stroke_width=width, fill="none", **attributes)


def line(start: Point, end: Point, colour: str, width: float = 1, **attributes: object) -> str:
    outline = f"M{start[0]:.1f} {start[1]:.1f}L{end[0]:.1f} {end[1]:.1f}"
    return path(outline, colour, width, **attributes)


def through(xs: ArrayLike, ys: ArrayLike) -> str:
    """Return a path's outline through the points, with a gap wherever one is not finite."""
    points = np.column_stack([xs, ys])
    finite = np.isfinite(points).all(axis=1)
    joined = np.append(False, finite[:-1])[finite]
    return "".join(
        f"{'L' if join else 'M'}{x:.1f} {y:.1f}"
        for (x, y), join in zip(points[finite].tolist(), joined, strict=True)
    )


def dots(xs: np.ndarray, ys: np.ndarray) -> str:
    """Return an outline of lines of no length, whose caps make a dot at each point."""
    return "".join(f"M{x:.1f} {y:.1f}h0" for x, y in zip(xs.tolist(), ys.tolist(), strict=True))


def wire(start: Point, end: Point) -> str:
    """Return the outline of a curve that leaves and arrives level."""
    (x0, y0), (x1, y1) = start, end
    middle = (x0 + x1) / 2
    return f"M{x0:.0f} {y0:.0f}C{middle:.0f} {y0:.0f} {middle:.0f} {y1:.0f} {x1:.0f} {y1:.0f}"


def arrow(start: Point, end: Point, colour: str, width: float = 1.5) -> str:
    tail, tip = complex(*start), complex(*end)
    length = abs(tip - tail)
    back = (tail - tip) / max(length, 1e-9) * min(4 + 1.5 * width, length)
    corners = np.array([tail, tip, np.nan, tip + back * (1 + 0.55j), tip, tip + back * (1 - 0.55j)])
    return path(through(corners.real, corners.imag), colour, width)


def circle(centre: Point, radius: float, fill: str, **attributes: object) -> str:
    return element("circle", cx=centre[0], cy=centre[1], r=radius, fill=fill, **attributes)


def rect(box: Box, fill: str, radius: float = 0, **attributes: object) -> str:
    return element("rect", fill=fill, rx=radius, **box._asdict(), **attributes)


def button(parts: Iterable[str], key: str, description: str) -> str:
    """Make the parts something to click, or to reach with Tab and press Enter on."""
    return group(parts, data_key=key, role="button", tabindex=0, aria_label=description)


def sign_colour(value: float) -> str:
    return BLUE if value >= 0 else ORANGE


def fixed(value: float, places: int = 2) -> str:
    """Write a number to so many decimal places, with a true minus sign and no −0."""
    return f"{value:z.{places}f}".replace("-", "−")


def figures(value: float, digits: int = 3) -> str:
    """Write a number to so many significant figures, as 1.2×10⁻⁵ when it is very small or large."""
    if 1000 <= abs(value) < 1e7:
        return f"{value:,.0f}".replace("-", "−")
    mantissa, _, exponent = f"{value:z.{digits}g}".partition("e")
    written = f"{mantissa}×10^{{{int(exponent)}}}" if exponent else mantissa
    return written.replace("-", "−")
