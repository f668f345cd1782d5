"""Reading pixels at whole-number positions."""

from collections.abc import Iterator

import numpy as np

from autograder.content import Exercise, Mistake
from helpers.checking import Case


def pictures(rng: np.random.Generator, *shape: int) -> np.ndarray:
    """Return images whose pixels all differ and are never 0, so that a wrong read shows."""
    return rng.choice(np.arange(1, 100), shape, replace=False) / 100


def read_cases(rng: np.random.Generator) -> Iterator[Case]:
    inside, outside = "inside the image", "beyond the edges"
    rows, columns = np.array([[0, 1, 1]]), np.array([[1, 0, 1]])
    yield Case((pictures(rng, 1, 2, 2), rows, columns), inside)
    yield Case((pictures(rng, 1, 2, 3), -rows, columns - 1), outside, note="negative positions")
    yield Case((pictures(rng, 1, 2, 3), rows + 1, columns + 2), outside, note="just past the end")
    for shape, note in [((2, 2, 4), "wide images"), ((3, 4, 3), "tall images, float32")]:
        everywhere = rng.permuted(np.arange(shape[1] * shape[2]).reshape(shape[1:]))
        images = pictures(rng, *shape).astype("float32" if "float32" in note else float)
        yield Case((images, *np.unravel_index(everywhere, shape[1:])), inside, note=note)
    rows, columns = np.indices((6, 7)) - 2
    yield Case((pictures(rng, 2, 2, 3), rows, columns), outside, note="a wide border")


def body(
    inside: str = "(rows >= 0) & (rows < h) & (columns >= 0) & (columns < w)",
    read: str = "images[:, rows.clip(0, h - 1), columns.clip(0, w - 1)]",
) -> str:
    """Return a right body, with either of its parts replaced."""
    return f"m, h, w = images.shape\nreturn {read} * ({inside})"


READ_PIXELS = Exercise(
    name="read_pixels",
    cases=read_cases,
    mistakes=[
        Mistake(
            "reads-outside",
            (body("True", "images[:, rows, columns]"), body(read="images[:, rows, columns]")),
            "NumPy is asked for a pixel that does not exist. Zeroing it afterwards is too late: "
            "positions outside must be replaced with safe ones before the read; see 'Asking "
            "where each pixel comes from'.",
        ),
        Mistake(
            "negatives-wrap-round",
            (
                body("(rows < h) & (columns < w)", "images[:, rows % h, columns % w]"),
                body("True", "images[:, rows % h, columns % w]"),
            ),
            "Positions outside are reading from the opposite side, as index −1 does in Python. "
            "They should give 0; see 'Asking where each pixel comes from'.",
        ),
        Mistake(
            "edge-repeated",
            body("True"),
            "Positions outside give the nearest edge pixel. That makes the read safe, but they "
            "still have to become 0; see 'Asking where each pixel comes from'.",
        ),
        Mistake(
            "first-row-outside",
            body("(rows > 0) & (rows < h) & (columns > 0) & (columns < w)"),
            "Row 0 and column 0 come out blank. They are part of the image; see 'Asking where "
            "each pixel comes from'.",
        ),
        Mistake(
            "one-past-the-end",
            body("(rows >= 0) & (rows <= h) & (columns >= 0) & (columns <= w)"),
            "The row and column just past the end count as inside. An image of height h ends at "
            "row h − 1; see 'Asking where each pixel comes from'.",
        ),
        Mistake(
            "one-coordinate-enough",
            body("((rows >= 0) & (rows < h)) | ((columns >= 0) & (columns < w))"),
            "You blank a position only when its row and its column are both out of range. One "
            "is enough to put it outside; see 'Asking where each pixel comes from'.",
        ),
        Mistake(
            "python-and",
            body("rows >= 0 and rows < h and columns >= 0 and columns < w"),
            "Python is being asked one yes-or-no question about a whole array, as `and`, `if` "
            "and `0 <= rows < h` all do. Masks are combined entry by entry; see 'Asking where "
            "each pixel comes from'.",
        ),
        Mistake(
            "becomes-float64",
            body() + " * np.ones(1)",
            "The values are right, but float32 images come back as float64. That is the type of "
            "`np.zeros` and `np.ones`, unless you give them `dtype=images.dtype`; see 'Asking "
            "where each pixel comes from'.",
        ),
        Mistake(
            "height-and-width-swapped",
            body("(rows >= 0) & (rows < w) & (columns >= 0) & (columns < h)"),
            "You are right on square images only: rows are being compared with the width. The "
            "shape is (m, height, width); see 'Asking where each pixel comes from'.",
        ),
    ],
    hints=(
        "There are three steps: find which positions are inside, read at safe positions, and "
        "blank what was not inside.",
        "The mask needs four comparisons, each in brackets, joined by `&`. The height and width "
        "are in `images.shape`.",
        "Use `np.clip` to pull the rows and columns into range, index `images` with `:` and "
        "those two arrays, and multiply the result by the mask.",
    ),
    walkthrough=(
        "`inside` has the shape of `rows`. Multiplying a position by it sends every outside "
        "position to row 0, column 0, which is safe to read; `np.clip` would do as well.\n\n"
        "The `:` reads the same positions from all m images. Indexing with arrays makes a copy, so "
        "it is safe to blank the false reads in it; `~inside` is the mask turned round. "
        "Multiplying by `inside` is just as right, and a little slower."
    ),
)
