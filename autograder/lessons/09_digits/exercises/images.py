"""`prepare_images`: from pictures to rows of inputs."""

from collections.abc import Iterator

import numpy as np

from autograder.content import Exercise, Mistake
from helpers.checking import Case


def cases(rng: np.random.Generator) -> Iterator[Case]:
    def images(m: int, darkest: int = 0, brightest: int = 255) -> np.ndarray:
        return rng.integers(darkest, brightest, (m, 28, 28), dtype=np.uint8, endpoint=True)

    full = images(2)
    full[:, -1, -2:] = 0, 255
    yield Case((full,))
    yield Case((images(1, darkest=20, brightest=200),), note="one image, with no 0 or 255")
    yield Case((images(int(rng.integers(3, 5)), brightest=120),), note="faint images")


PREPARE_IMAGES = Exercise(
    name="prepare_images",
    cases=cases,
    mistakes=[
        Mistake(
            "not-scaled",
            "return images.reshape(len(images), -1).astype(float)",
            "The pixels still run from 0 to 255. Inputs that large drive the hidden units to the "
            "flat ends of the sigmoid; see 'Why scale the pixels'.",
        ),
        Mistake(
            "divided-by-256",
            "return images.reshape(len(images), -1) / 256",
            "Every value is a little too small. A byte has 256 levels, but they start at 0, and "
            "the highest must become exactly 1; see 'Why scale the pixels'.",
        ),
        Mistake(
            "scaled-by-the-data",
            (
                "return images.reshape(len(images), -1) / images.max()",
                "X = images.reshape(len(images), -1)\nreturn X / X.max(axis=1, keepdims=True)",
                "X = images.reshape(len(images), -1)\nreturn (X - X.min()) / np.ptp(X)",
            ),
            "The scale depends on the brightest pixel that happens to be there, so faint images "
            "are stretched. A grey level must always become the same input; "
            "see 'Why scale the pixels'.",
        ),
        Mistake(
            "whole-number-division",
            "return images.reshape(len(images), -1) // 255",
            "Every pixel short of full ink has become 0, so the fractions are being dropped. `//` "
            "does that, and so does an integer array; see 'Why scale the pixels'.",
        ),
        Mistake(
            "divided-in-place",
            "X = images.reshape(len(images), -1)\nX /= 255\nreturn X",
            "`/=` tries to store the fractions in the array that it divides, and these images "
            "hold only whole numbers. Make a new array; see 'Why scale the pixels'.",
        ),
        Mistake(
            "not-flattened",
            "return images / 255",
            "The values are right, but each image is still a 28 × 28 square. The network takes "
            "one row for each example; see 'From pictures to rows'.",
        ),
        Mistake(
            "one-long-vector",
            ("return images.ravel() / 255", "return images.reshape(1, -1) / 255"),
            "All the images have been run together. Each should have a row of its own; "
            "see 'From pictures to rows'.",
        ),
        Mistake(
            "column-by-column",
            "return images.reshape(len(images), -1, order='F') / 255",
            "Each image is read down its columns. We read along the rows, as `unroll` did; "
            "see 'From pictures to rows'.",
        ),
        Mistake(
            "examples-as-columns",
            (
                "return images.reshape(len(images), -1).T / 255",
                "return images.reshape(784, -1) / 255",
            ),
            "The result has 784 rows. In this course a row is an example and a column is an "
            "input; see 'From pictures to rows'.",
        ),
        Mistake(
            "count-hard-coded",
            ("return images.reshape(50000, 784) / 255", "return images.reshape(784) / 255"),
            "The new shape assumes a fixed number of images. Take that number from the array "
            "that is passed in; see 'From pictures to rows'.",
        ),
        Mistake(
            "bias-added",
            "return add_bias(images.reshape(len(images), -1) / 255)",
            "There is a column of ones in front. `forward` adds the bias unit by itself, so the "
            "input holds the pixels alone; see 'From pictures to rows'.",
        ),
    ],
    hints=(
        "Two things change: the shape, from (m, 28, 28) to (m, 784), and the scale.",
        "`reshape` reads row by row, which is the order wanted. `len(images)` is m.",
        "Reshape to m rows of 784, then divide by the largest value that a pixel can have. Use "
        "`/`, which makes a new array of floats.",
    ),
    walkthrough=(
        "`reshape` keeps the first axis and runs the other two together, row by row; the `-1` "
        "asks NumPy to work out the 784. Dividing with `/` makes a new array of floats, so the "
        "images are untouched. The 255 is a constant on purpose: a grey level must mean the same "
        "in training and ever after."
    ),
)
