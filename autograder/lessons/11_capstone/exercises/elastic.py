"""Blurring, and the smooth random field that is made with it."""

from collections.abc import Iterator

import numpy as np

from autograder.content import Exercise, Mistake
from autograder.content.draws import seed
from helpers.checking import Case, Seed

from .judges import smooth_field


def blur_cases(rng: np.random.Generator) -> Iterator[Case]:
    for size, low, high in [(2, 1.2, 1.8), (3, 0.6, 0.9), (4, 1.2, 1.8), (5, 2.2, 3)]:
        yield Case((size, round(rng.uniform(low, high), 2)))
    yield Case((int(rng.integers(6, 10)), int(rng.integers(3, 6))), note="a whole number for σ")


def blur(exponent: str = "-d**2 / (2 * sigma**2)", total: str = "B.sum(axis=1)[:, None]") -> str:
    return (
        "d = np.subtract.outer(np.arange(size), np.arange(size))\n"
        f"B = np.exp({exponent})\nreturn B / {total}"
    )


BLUR_MATRIX = Exercise(
    name="blur_matrix",
    cases=blur_cases,
    mistakes=[
        Mistake(
            "rows-not-normalised",
            (blur(total="1"), blur(total="(sigma * np.sqrt(2 * np.pi))"), blur(total="B.sum()")),
            "Your bells have the right form, but a row does not add up to 1, so it is not an "
            "average. Each is divided by its own total; see 'Blurring with a matrix'.",
        ),
        Mistake(
            "columns-normalised",
            blur(total="B.sum(axis=0)"),
            "Your columns add up to 1, where the rows should. Row totals in shape (size,) do "
            "this too, because they broadcast along the columns; see 'Blurring with a matrix'.",
        ),
        Mistake(
            "bell-upside-down",
            blur("d**2 / (2 * sigma**2)"),
            "The farthest places get the most weight. The exponent is never positive, and a "
            "minus sign inside the square is lost; see 'Blurring with a matrix'.",
        ),
        Mistake(
            "sigma-multiplies",
            blur("-d**2 / 2 * sigma**2"),
            "A larger σ makes your bell narrower, so σ² is multiplying. Python reads `a / 2 * b` "
            "as (a / 2) × b; see 'Blurring with a matrix'.",
        ),
        Mistake(
            "wrong-width",
            (
                blur("-d**2 / (2 * sigma)"),
                blur("-d**2 / sigma**2"),
                blur("-d**2 / (2 * sigma)**2"),
            ),
            "Your bells have the wrong width. What divides the squared distance is twice the "
            "square of σ; see 'Blurring with a matrix'.",
        ),
        Mistake(
            "distance-not-squared",
            (blur("-d / (2 * sigma**2)"), blur("-abs(d) / (2 * sigma**2)")),
            "Your weights are not a bell, because the distance is not squared; see 'Blurring "
            "with a matrix'.",
        ),
    ],
    hints=(
        "First build the (size, size) table whose entry in row i, column j is i − j.",
        "Broadcasting makes that table: `np.arange(size)` stood up as a column, minus the same "
        "numbers as a row.",
        "Apply the bell's formula to the whole table at once. Then divide by the row sums, kept "
        "as a column, just as in `softmax`.",
    ),
    walkthrough=(
        "A column of places minus a row of places broadcasts to every distance i − j. The bell "
        "turns distances into weights, and dividing by the row totals makes each row an "
        "average.\n\n"
        "Rows near an end have lost part of their bell, so what is left is scaled up more. That "
        "is why the matrix is not quite symmetric."
    ),
)


def field_cases(rng: np.random.Generator, ours: dict) -> Iterator[Case]:
    for low, high in [(1.05, 1.15), (1.3, 1.5), (1.8, 2.1)]:
        size, sigma = int(rng.integers(24, 32)), round(rng.uniform(low, high), 2)
        strength = round(rng.uniform(1.3, 3), 2)
        # Undoing a wider blur would magnify the rounding of float32 until it hid the noise.
        # With a narrower one, the right and the wrong product would be too alike.
        narrow = ours["blur_matrix"](size, sigma) if sigma < 1.2 else None
        yield Case((size, sigma, strength, Seed(seed(rng))), judge=smooth_field, expected=narrow)


def field(
    noise: str = "rng.standard_normal((2, size, size))",
    blurred: str = "B @ N @ B.T",
    scaled: str = "F * strength / np.sqrt(np.mean(F**2))",
) -> str:
    """Return the right body, with any of its parts replaced."""
    return f"B = blur_matrix(size, sigma)\nN = {noise}\nF = {blurred}\nreturn {scaled}"


ELASTIC_FIELD = Exercise(
    name="elastic_field",
    cases=field_cases,
    mistakes=[
        Mistake(
            "not-blurred",
            field(blurred="N"),
            "Neighbouring pixels move independently, which would shred a stroke. The noise has "
            "to be blurred, by matrix products; see 'A wobbling hand'.",
        ),
        Mistake(
            "blurred-one-way",
            (field(blurred="B @ N"), field(blurred="N @ B.T")),
            "Your field is smooth in one direction and rough in the other. A product on the left "
            "blurs down, and one on the right blurs across; see 'Blurring with a matrix'.",
        ),
        Mistake(
            "transpose-misplaced",
            tuple(field(blurred=product) for product in ("B @ N @ B", "B.T @ N @ B")),
            "Your field is right in the middle but fades at its edges, because a blur matrix is "
            "the wrong way round. Only its rows add up to 1, so it goes on the left as it is, and "
            "on the right transposed; see 'Blurring with a matrix'.",
        ),
        Mistake(
            "too-weak",
            (field(scaled="F * strength"), field(scaled="F * strength / np.linalg.norm(F)")),
            "Your field is smooth, but weaker than `strength`. Blurring shrinks noise, so measure "
            "the root mean square that is left, and scale by that; see 'A wobbling hand'.",
        ),
        Mistake(
            "too-strong",
            field(scaled="F * strength / np.mean(F**2)"),
            "Your field is smooth, but stronger than `strength`. What you divide by should be the "
            "square root of the mean of the squares; see 'A wobbling hand'.",
        ),
        Mistake(
            "largest-for-typical",
            field(scaled="F * strength / np.abs(F).max()"),
            "Your largest displacement equals `strength`. It is the typical one, the root mean "
            "square, that should; see 'A wobbling hand'.",
        ),
        Mistake(
            "deviation-for-size",
            field(scaled="F * strength / F.std()"),
            "Your field's standard deviation equals `strength`. That measures from the field's "
            "own mean, and the root mean square measures from 0; see 'A wobbling hand'.",
        ),
        Mistake(
            "strength-ignored",
            field(scaled="F / np.sqrt(np.mean(F**2))"),
            "Your field has a root mean square of 1, whatever `strength` is; see 'A wobbling "
            "hand'.",
        ),
        Mistake(
            "not-centred",
            field("rng.random((2, size, size))"),
            "Your displacements lean one way, so the picture slides more than it wobbles. The "
            "noise must be centred on 0; see 'A wobbling hand'.",
        ),
        Mistake(
            "same-for-both-directions",
            (
                field("np.stack(2 * [rng.standard_normal((size, size))])"),
                field("np.stack([n := rng.standard_normal((size, size)), -n])"),
                field("np.stack([n := rng.standard_normal((size, size)), n.T])"),
            ),
            "Both of your layers are made from the same noise, so the moves down and across are "
            "tied together. Each layer needs a draw of its own; see 'A wobbling hand'.",
        ),
        Mistake(
            "one-layer-only",
            field("np.stack([rng.standard_normal((size, size)), np.zeros((size, size))])"),
            "One of your layers is empty, or far weaker than the other, so the pixels move mostly "
            "in one direction. Both layers go through all three steps; see 'A wobbling hand'.",
        ),
        Mistake(
            "rng-ignored",
            (
                field("np.random.randn(2, size, size)"),
                field("np.random.default_rng(0).standard_normal((2, size, size))"),
            ),
            "Your field does not follow the seed of `rng`. Draw the noise from the generator that "
            "you are given; see 'A wobbling hand'.",
        ),
    ],
    hints=(
        "There are three steps: draw noise, blur it in both directions, and set its size.",
        "`rng.standard_normal((2, size, size))` draws both layers at once, and `@` treats such an "
        "array as two matrices.",
        "Multiply the noise by the blur matrix on the left and by its transpose on the right. "
        "Divide that by its own root mean square, and multiply by `strength`.",
    ),
    walkthrough=(
        "`@` broadcasts over the first axis, so one expression blurs both layers, down and "
        "across.\n\n"
        "Averaging shrinks noise, the more so for a larger σ. Dividing by the measured root mean "
        "square removes that effect, so `sigma` sets only the smoothness and `strength` only the "
        "size."
    ),
)
