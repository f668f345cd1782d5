"""Lesson 11: turn, stretch, shift and bend digits, and see where each new pixel is read from."""

import numpy as np

from helpers import datasets
from helpers.drawing import bitmap, palette, panels, svg
from helpers.drawing.svg import Box
from helpers.labs.answers import Answer, array
from helpers.labs.live import controls
from helpers.labs.live.lab import WIDTH, Lab, on_answers

SIDE = 28
BEFORE, AFTER = Box(4, 30, 280, 280), Box(340, 30, 280, 280)
LINES = range(0, SIDE, 3)


@on_answers
def lab(resample: Answer, affine_grid: Answer, elastic_field: Answer) -> Lab:
    """Distort one of each digit, to find how far one can go before the label stops being true."""
    view = Lab()
    images, labels = datasets.mnist("train")
    digits = (images[[np.argmax(labels == digit) for digit in range(10)]] / 255).astype(np.float32)
    angle = controls.counter("Angle", 0, -180, 180, 5)
    stretch = [controls.slider(label, 1, 0.6, 1.4, 0.05) for label in ("Height", "Width")]
    shift = [controls.slider(label, 0, -5, 5, 0.5) for label in ("Shift down", "Shift right")]
    strength = controls.slider("Elastic strength", 1, 0, 5)
    sigma = controls.slider("Smoothness σ", 5, 0.5, 10, 0.5)
    start = {slider: slider.value for slider in [angle, *stretch, *shift, strength, sigma]}
    enlarged = 3

    def enlarge(key: str) -> None:
        nonlocal enlarged
        enlarged = int(key)

    def draw() -> str:
        factors, pixels = (np.array([s.value for s in pair]) for pair in (stretch, shift))
        grid = array(affine_grid(SIDE, np.radians(angle.value), factors, pixels))
        rng = np.random.default_rng(view.seed)
        grid = grid + array(elastic_field(SIDE, sigma.value, strength.value, rng))
        copies = array(resample(digits, grid))
        moves = np.hypot(*(grid - np.indices((SIDE, SIDE))))
        ink = copies[enlarged].sum() / digits[enlarged].sum()
        parts = [
            _meshed(BEFORE, "Read the original at these places…", digits[enlarged], grid),
            svg.arrow((BEFORE.right + 12, 170), (AFTER.x - 12, 170), svg.GREY, 2),
            _meshed(AFTER, "…to fill a straight grid", copies[enlarged], np.indices((SIDE, SIDE))),
            panels.readout(660, 50, "a pixel moves, on average", f"{moves.mean():.1f} pixels"),
            panels.readout(660, 114, "and at most", f"{moves.max():.1f} pixels"),
            panels.readout(660, 178, "ink, against the original", f"{ink:.0%}"),
            svg.note(660, 282, "The dots mark the same place."),
            svg.note(660, 302, "Click a digit below to enlarge it."),
            svg.heading(4, 336, "Would you still give each copy its old label?"),
            *(_pair(k, digits[k], copies[k], k == enlarged) for k in range(10)),
        ]
        return svg.picture(WIDTH, 524, parts, "Digits and their distorted copies")

    buttons = view.reseed_button("New warp"), controls.button("Reset", lambda: view.set(start))
    rows = [angle, *stretch], shift, [strength, sigma, *buttons]
    return view.start(draw, *rows, on_click=enlarge)


def _meshed(box: Box, title: str, image: np.ndarray, grid: np.ndarray) -> str:
    ys, xs = (grid + 0.5) * box.width / SIDE + np.reshape([box.y, box.x], (2, 1, 1))
    mesh = "".join(svg.through(xs[k], ys[k]) + svg.through(xs[:, k], ys[:, k]) for k in LINES)
    overlay = [
        svg.path(mesh, palette.ORANGE, 1.1, stroke_opacity=0.85),
        svg.circle((xs[6, 6], ys[6, 6]), 5, palette.BLUE, stroke=palette.WHITE),
    ]
    return svg.heading(box.x, 14, title) + bitmap.ink(box, image) + svg.clipped(box, overlay)


def _pair(digit: int, original: np.ndarray, copy: np.ndarray, chosen: bool) -> str:
    above, below = (Box(4 + 88 * digit, y, 80, 80) for y in (354, 438))
    border = above._replace(height=164).grown(2)
    outline = svg.rect(border, "none", 3, stroke=svg.BLUE if chosen else "none", stroke_width=3)
    faces = [bitmap.ink(above, original), bitmap.ink(below, copy), outline]
    return svg.button(faces, str(digit), f"Enlarge the {digit}")
