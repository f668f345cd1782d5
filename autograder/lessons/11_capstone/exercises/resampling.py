"""Reading between the pixels."""

from collections.abc import Iterator

import numpy as np

from autograder.content import Exercise, Mistake
from helpers.checking import Case

from .reading import pictures


def resample_cases(rng: np.random.Generator) -> Iterator[Case]:
    def past(whole: np.ndarray) -> np.ndarray:
        """Add fractions that differ from each other, from one half, and from 1 minus the other."""
        down = rng.uniform(0.1, 0.2, whole.shape[1:])
        return whole + np.stack([down, rng.uniform(0.6, 0.7, down.shape)]).round(2)

    between, edges = "between pixels", "at the edges"
    yield Case((pictures(rng, 1, 2, 2), past(np.zeros((2, 1, 1)))), between, note="one position")
    yield Case((pictures(rng, 1, 2, 2), past(np.full((2, 1, 1), -1))), edges, note="negative")
    exact = np.indices((2, 3)).astype(float)
    yield Case((pictures(rng, 1, 2, 3), exact), between, note="exactly on the pixels")
    yield Case((pictures(rng, 2, 3, 4), past(exact)), between)
    images = pictures(rng, 3, 3, 4).astype(np.float32)
    yield Case((images, past(exact)), between, note="float32 images, float64 grid")
    yield Case((pictures(rng, 2, 2, 3), past(np.indices((5, 6)) - 2)), edges, note="a border")


def body(
    corner: str = "np.floor(grid).astype(int)",
    fractions: str = "grid - [top, left]",
    result: str = "mixed.astype(images.dtype)",
    step: str = "1",
) -> str:
    """Return a right body, with any of its parts replaced."""
    return (
        f"top, left = {corner}\nd, a = {fractions}\n"
        f"p, q, r, s = (read_pixels(images, top + i, left + j) for i in (0, {step}) "
        f"for j in (0, {step}))\n"
        "mixed = (1 - d) * ((1 - a) * p + a * q) + d * ((1 - a) * r + a * s)\n"
        f"return {result}"
    )


RESAMPLE = Exercise(
    name="resample",
    cases=resample_cases,
    mistakes=[
        Mistake(
            "no-blending",
            (body(result="p"), body("np.round(grid).astype(int)", result="p")),
            "Each result is a copy of one pixel, which makes strokes jagged. A position between "
            "pixels blends the four around it; see 'Between the pixels'.",
        ),
        Mistake(
            "rounded-towards-zero",
            (body("grid.astype(int)"), body("grid.astype(int)", "grid % 1")),
            "You are right except at negative positions. Converting to `int` rounds towards "
            "zero, but the pixel before −0.3 is −1; see 'Between the pixels'.",
        ),
        Mistake(
            "rounded-to-nearest",
            body("np.round(grid).astype(int)"),
            "Your top-left corner is the nearest pixel, which may lie after the position. It "
            "should be the one at or before it; see 'Between the pixels'.",
        ),
        Mistake(
            "far-pixel-favoured",
            body(fractions="1 - grid % 1"),
            "The farthest pixel gets the largest share. A small fraction means close to the top "
            "left, so that pixel should count most; see 'Between the pixels'.",
        ),
        Mistake(
            "fractions-swapped",
            body(fractions="grid[::-1] % 1"),
            "The top-right and bottom-left pixels have each other's shares. The row's fraction "
            "chooses between top and bottom; see 'Between the pixels'.",
        ),
        Mistake(
            "rows-and-columns-swapped",
            "grid = grid[::-1]\n" + body(),
            "Your pictures are mirrored in the diagonal. `grid[0]` holds rows and `grid[1]` "
            "columns, which is y before x; see 'Asking where each pixel comes from'.",
        ),
        Mistake(
            "one-corner-only",
            body(result="((1 - d) * (1 - a) * p).astype(images.dtype)"),
            "Only the top-left pixel's share reaches the result. If your sum runs over several "
            "lines, put brackets round it all: Python takes a line that starts with `+` as a new "
            "statement. See 'Between the pixels'.",
        ),
        Mistake(
            "plain-average",
            body(result="(p + q + r + s) / 4"),
            "The four pixels count equally, wherever the position lies among them. The nearer "
            "ones should count for more; see 'Between the pixels'.",
        ),
        Mistake(
            "blank-on-whole-positions",
            body(result="(mixed * (d > 0) * (a > 0)).astype(images.dtype)"),
            "A position exactly on a pixel gives 0. There `np.ceil` equals `np.floor`, so shares "
            "measured from both vanish. The next pixel is always one further on; see 'Between "
            "the pixels'.",
        ),
        Mistake(
            "positions-not-whole",
            body("np.floor(grid)"),
            "The positions that reach `read_pixels` are floats, and an index must be an integer. "
            "`np.floor` gives 2.0, not 2; see 'Between the pixels'.",
        ),
        Mistake(
            "becomes-float64",
            body(result="mixed"),
            "The values are right, but float32 images come back as float64, because the "
            "fractions have the grid's type. See 'Between the pixels'.",
        ),
    ],
    hints=(
        "Split the grid into its whole part and its fraction. The whole part says which four "
        "pixels to read, and the fraction how to mix them.",
        "`np.floor(grid).astype(int)` unpacks into the top row and the left column. You need "
        "four calls of `read_pixels`, with 1 added to neither, either or both.",
        "The fractions are the grid minus its floor; convert them to `images.dtype`. Multiply "
        "each of the four reads by its share from the table, and add them up.",
    ),
    walkthrough=(
        "A (2, h, w) array unpacks into its two layers, so one line finds both whole parts. "
        "`grid % 1` is the fraction, for negative positions too.\n\n"
        "Each share has the grid's shape and broadcasts over the m images, so it is worked out "
        "once however many there are. The edges need no thought: `read_pixels` gives 0 beyond "
        "them. `+=` is safe here, because `result` is our own new array."
    ),
)
