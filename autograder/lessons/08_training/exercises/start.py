"""`init_thetas`: random starting weights."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from autograder.content import Exercise, Mistake, draws
from helpers.checking import Case, Seed

from .judges import uniform_start


def cases(rng: np.random.Generator) -> Iterator[Case]:
    extra = int(rng.integers(2))
    for sizes, note in [
        ([2 + extra, 5], "no hidden layer"),
        ([4, 3 + extra, 2], ""),
        ([5, 5, 5], "matrices of one shape"),
        ([3, 7, 4 + extra, 1], "two hidden layers"),
        # Enough entries to expose a limit that is out by 2%, as counting the bias unit makes it.
        ([11 + extra, 13, 30], "wider layers"),
    ]:
        expected = {
            "shapes": [[n_out, n_in + 1] for n_in, n_out in pairwise(sizes)],
            "limits": [(6 / (n_in + n_out)) ** 0.5 for n_in, n_out in pairwise(sizes)],
        }
        yield Case(
            (sizes, Seed(draws.seed(rng))), judge=uniform_start, expected=expected, note=note
        )


def drawing(
    theta: str = "rng.uniform(-eps, eps, shape)",
    eps: str = "np.sqrt(6 / (n_in + n_out))",
    shape: str = "(n_out, n_in + 1)",
    before: str = "pass",
) -> str:
    """Return a body that is right but for the parts given."""
    return (
        f"{before}\nthetas = []\n"
        "for n_in, n_out in zip(sizes, sizes[1:]):\n"
        f"    eps, shape = {eps}, {shape}\n"
        f"    thetas.append({theta})\n"
        "return thetas"
    )


INIT_THETAS = Exercise(
    name="init_thetas",
    cases=cases,
    mistakes=[
        Mistake(
            "constant-start",
            drawing("np.zeros(shape)"),
            "All the entries of a matrix are equal. Units that start alike get the same gradient "
            "and stay alike for ever, whatever the shared value; see 'Why a zero start fails'.",
        ),
        Mistake(
            "not-centred",
            drawing("rng.random(shape) * eps"),
            "All the weights have one sign, so they add up and push every unit the same way. "
            "They should lie on both sides of zero; see 'The size of the weights'.",
        ),
        Mistake(
            "not-scaled",
            (drawing(eps="1"), drawing(eps="0.5"), drawing(eps="0.12"), drawing(eps="0.01")),
            "Every layer gets the same range, whatever its size. A unit with more inputs needs "
            "smaller weights, so ε is worked out for each matrix; "
            "see 'The size of the weights'.",
        ),
        Mistake(
            "eps-of-the-check",
            drawing(eps="1e-4"),
            "The weights lie within ±0.0001, which is the ε of gradient checking. The two share "
            "a letter and nothing else; see 'The size of the weights'.",
        ),
        Mistake(
            "power-before-division",
            (drawing(eps="6**1/2 / np.sqrt(n_in + n_out)"), drawing(eps="(6/(n_in + n_out))**1/2")),
            "Something is halved where its square root should be taken. Python reads `x**1/2` as "
            "x to the power 1, divided by 2; see 'The size of the weights'.",
        ),
        Mistake(
            "root-misplaced",
            (drawing(eps="6 / (n_in + n_out)"), drawing(eps="np.sqrt(6) / (n_in + n_out)")),
            "Your range shrinks in proportion to the number of units, which is too fast. The "
            "square root covers the whole fraction; see 'The size of the weights'.",
        ),
        Mistake(
            "brackets-missing",
            drawing(eps="np.sqrt(6 / n_in + n_out)"),
            "Your range grows with the layer: 6 is divided by the first size alone and the second "
            "is added afterwards. Both sizes belong under the line; "
            "see 'The size of the weights'.",
        ),
        Mistake(
            "bias-unit-counted",
            drawing(eps="np.sqrt(6 / (n_in + 1 + n_out))"),
            "The range is a little too narrow, because the bias unit is counted in ε. A matrix's "
            "shape includes the bias column, but the formula uses the layer sizes; "
            "see 'The size of the weights'.",
        ),
        Mistake(
            "one-eps-for-all",
            drawing(eps="np.sqrt(6 / (sizes[0] + sizes[1]))"),
            "The first matrix's ε is used for all of them. Each has its own, from the two layers "
            "that it joins; see 'The size of the weights'.",
        ),
        Mistake(
            "half-the-range",
            drawing("(rng.random(shape) - 0.5) * eps"),
            "The weights fill only the middle half of the range. From −ε to ε is a width of 2ε; "
            "see 'Random numbers that can be repeated'.",
        ),
        Mistake(
            "bell-curve",
            (drawing("rng.normal(0, eps, shape)"), drawing("rng.standard_normal(shape)")),
            "These weights come from a bell curve, which has no edge, so some fall outside ±ε. "
            "This exercise asks for an even spread; see 'Random numbers that can be repeated'.",
        ),
        Mistake(
            "rng-ignored",
            drawing("np.random.uniform(-eps, eps, shape)"),
            "The same seed gives different weights each time, so the numbers do not all come from "
            "`rng`. The functions in `np.random`, and a new generator with no seed, know nothing "
            "of it; see 'Random numbers that can be repeated'.",
        ),
        Mistake(
            "own-seed",
            drawing(before="rng = np.random.default_rng(0)"),
            "The weights are the same whichever generator is passed in, as when a function sets "
            "a seed of its own. The seed is the caller's choice; "
            "see 'Random numbers that can be repeated'.",
        ),
        Mistake(
            "biases-not-drawn",
            drawing("add_bias(rng.uniform(-eps, eps, (n_out, n_in)))"),
            "The weights are random, but column 0 is fixed. Some recipes do start the biases at "
            "zero; ours draws them like every other entry; see 'The size of the weights'.",
        ),
        Mistake(
            "biases-not-centred",
            drawing("np.c_[rng.uniform(0, eps, n_out), rng.uniform(-eps, eps, (n_out, n_in))]"),
            "Your biases all have the same sign. They are drawn like every other entry, between "
            "−ε and ε; see 'The size of the weights'.",
        ),
        Mistake(
            "bias-column-forgotten",
            drawing(shape="(n_out, n_in)"),
            "Every matrix is one column short. `sizes` does not count bias units, but each Θ has "
            "a column for the biases; see 'Where to start'.",
        ),
        Mistake(
            "shapes-transposed",
            drawing(shape="(n_in + 1, n_out)"),
            "Rows and columns are exchanged. A Θ has one row for each unit of the layer that it "
            "feeds; see 'Where to start'.",
        ),
    ],
    hints=(
        "There is one matrix for each pair of neighbouring layers, and each has its own ε.",
        "`theta_shapes(sizes)` gives the shapes. Matrix i joins layers of `sizes[i]` and "
        "`sizes[i + 1]` units, and those two numbers go into ε.",
        "Loop over i. Work out ε with `np.sqrt`, ask `rng.uniform` for an array of the i-th shape "
        "between −ε and ε, and append it to the list that you return.",
    ),
    walkthrough=(
        "Matrix `i` joins layer `i` to layer `i + 1`, so those two sizes set its limit. They come "
        "from `sizes` and not from the shape, which has an extra column for the biases. One call "
        "of `rng.uniform` fills a whole matrix with separate draws, biases included. The "
        "function makes no generator of its own, so the caller's seed decides the result."
    ),
)
