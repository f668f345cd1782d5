"""He initialisation."""

from collections.abc import Iterator

import numpy as np

from autograder.content import Exercise, Mistake
from autograder.content.draws import seed
from helpers.checking import Case, Seed

from .judges import he_start


def start_cases(rng: np.random.Generator) -> Iterator[Case]:
    # Layers are large enough to measure a spread, and lopsided enough to tell the slips apart.
    # Counting the bias as an input shows only where the inputs are few. It must show clearly or
    # not at all, or chance would decide whether the mistake is named.
    some, many = int(rng.integers(28, 33)), int(rng.integers(160, 180))
    for sizes, note in [
        ([2 * some, some], "no hidden layer"),
        ([3, many, 10], "one hidden layer"),
        ([some, 3, many, 8], "two hidden layers"),
    ]:
        yield Case((sizes, Seed(seed(rng))), judge=he_start, note=note)


def body(
    weights: str = "rng.normal(0, np.sqrt(2 / n_in), shape)",
    shape: str = "n_out, n_in + 1",
    biases: str = "theta[:, 0] = 0",
    dtype: str = "np.float32",
) -> str:
    """Return a right body, with any of its parts replaced."""
    return (
        f"thetas = []\nfor n_in, n_out in zip(sizes, sizes[1:]):\n    shape = {shape}\n"
        f"    theta = {weights}\n    {biases}\n    thetas.append(theta.astype({dtype}))\n"
        "return thetas"
    )


HE_INIT = Exercise(
    name="he_init",
    cases=start_cases,
    mistakes=[
        Mistake(
            "variance-for-spread",
            body("rng.normal(0, 2 / n_in, shape)"),
            "Your weights are far too small: their standard deviation is what their variance "
            "should be. One is the square root of the other; see 'Starting at the right size'.",
        ),
        Mistake(
            "not-scaled",
            body("rng.standard_normal(shape)"),
            "Your weights have a standard deviation of 1 in every layer, so the sums grow at "
            "each. The more inputs, the smaller the weights; see 'Starting at the right size'.",
        ),
        Mistake(
            "factor-two-missing",
            body("rng.normal(0, np.sqrt(1 / n_in), shape)"),
            "Your variance is half of what it should be. That would do if every unit passed its "
            "sum on, but half of the ReLUs are off; see 'Starting at the right size'.",
        ),
        Mistake(
            "scaled-by-outputs",
            body("rng.normal(0, np.sqrt(2 / n_out), shape)"),
            "You scale by the number of units that a matrix feeds. What matters is how many "
            "inputs each of them adds up; see 'Starting at the right size'.",
        ),
        Mistake(
            "bias-unit-counted",
            (
                body("rng.normal(0, np.sqrt(2 / shape[1]), shape)"),
                body("rng.uniform(-1, 1, shape) * np.sqrt(6 / (n_in + 1))"),
            ),
            "Your weights are a little too small, most of all where a unit has few inputs: you "
            "count the bias as one of them. n is the size of the layer, one less than the columns "
            "of Θ; see 'Starting at the right size'.",
        ),
        Mistake(
            "one-spread-for-all",
            body("rng.normal(0, np.sqrt(2 / sizes[0]), shape)"),
            "Every matrix has the spread that suits the first. Each needs its own, from the size "
            "of the layer that it reads; see 'Starting at the right size'.",
        ),
        Mistake(
            "sigmoid-scale",
            (body("init_thetas([n_in, n_out], rng)[0]"), "return init_thetas(sizes, rng)"),
            "Your spread is that of lesson 8's rule, which counts the units on both sides. ReLUs "
            "need their own; see 'Starting at the right size'.",
        ),
        Mistake(
            "limit-for-spread",
            body("rng.uniform(-1, 1, shape) * np.sqrt(2 / n_in)"),
            "Your weights are √3 times too small, as when the standard deviation is used as the "
            "limit of a uniform draw. Use a normal draw; see 'Starting at the right size'.",
        ),
        Mistake(
            "not-centred",
            body("rng.random(shape) * np.sqrt(2 / n_in)"),
            "Your weights do not average 0, so all the units lean the same way. `rng.random`, "
            "for one, is never negative. See 'Starting at the right size'.",
        ),
        Mistake(
            "biases-not-zero",
            (body(biases="pass"), body(biases="theta[:, 0] = 1")),
            "Your weights are right, but the biases in column 0 should start at 0 this time; see "
            "'Starting at the right size'.",
        ),
        Mistake(
            "row-zeroed",
            body(biases="theta[0] = 0"),
            "Some of your weights are the same whatever the seed. Only the biases are fixed, and "
            "they are column 0, not row 0; see 'Starting at the right size'.",
        ),
        Mistake(
            "left-as-float64",
            body(dtype="float"),
            "The values are right but not float32. The generator makes float64, so the matrices "
            "have to be converted; see 'Staying in float32'.",
        ),
        Mistake(
            "wrong-shapes",
            (body(shape="n_out, n_in"), body(shape="n_in + 1, n_out")),
            "The shapes are not those of a network. Each Θ has a row per unit that it feeds, and "
            "a column per input plus one for the bias; see 'Starting at the right size'.",
        ),
        Mistake(
            "rng-ignored",
            (
                body("np.random.normal(0, np.sqrt(2 / n_in), shape)"),
                body("np.random.default_rng(0).normal(0, np.sqrt(2 / n_in), shape)"),
            ),
            "Your weights do not follow the seed of `rng`. Draw every one from the generator "
            "that you are given; see 'Starting at the right size'.",
        ),
    ],
    hints=(
        "The loop is that of lesson 8's `init_thetas`. The draw, the biases and the type differ.",
        "`rng.normal(mean, standard_deviation, shape)` makes the draw. The standard deviation "
        "depends only on the size of the layer that the matrix reads.",
        "For each pair of neighbouring sizes, draw a matrix of the full shape, set its column 0 "
        "to zero, and append it after `.astype(np.float32)`.",
    ),
    walkthrough=(
        "Each matrix starts as float32 zeros, so the biases need no more work. Assigning into "
        "`theta[:, 1:]` converts the float64 draws to the matrix's own type.\n\n"
        "`rng.normal` takes the standard deviation, hence the square root. `n_in` is the number "
        "of terms in each unit's sum, and the 2 makes up for the half of them that are off."
    ),
)
