"""`train_digits`: the learner's own recipe for a digit reader."""

from collections.abc import Iterator

import numpy as np

from autograder.content import Exercise, Mistake, draws
from helpers.checking import Case

from .judges import GIVEN, reads_digits


def cases(rng: np.random.Generator) -> Iterator[Case]:
    # The judge builds the arguments from the seed, so no images are stored with the case.
    note = f"{GIVEN:,} digits, with the pixels and the labels permuted"
    yield Case((), judge=reads_digits, expected={"seed": draws.seed(rng) // 2}, note=note)


def recipe(
    start: str = "init_thetas([784, 20, 10], rng)", Y: str = "one_hot(y, 10)", size: int = 32
) -> str:
    """Return a body that trains a small network for one epoch."""
    return f"return train({start}, X, {Y}, 0.0, 0.5, 1, {size}, rng)"


TRAIN_DIGITS = Exercise(
    name="train_digits",
    cases=cases,
    mistakes=[
        Mistake(
            "untrained",
            "return init_thetas([784, 20, 10], rng)",
            "The weights are still as small as fresh ones, and the network only guesses. Either "
            "you return the starting weights and not what `train` gave back, or the rate is far "
            "too small; see 'Your own recipe'.",
        ),
        Mistake(
            "constant-start",
            recipe("[np.zeros((20, 785)), np.zeros((10, 21))]"),
            "All the hidden units are identical, so the network is no better than one with a "
            "single hidden unit. They started equal, and nothing in training can part them; "
            "see 'Your own recipe'.",
        ),
        Mistake(
            "labels-not-one-hot",
            tuple(recipe(Y="y", size=size) for size in (16, 20, 25, 32, 50, 64, 100)),
            "The labels reach `backprop` as they are, one number for each example. It needs a "
            "row of ten targets for each; see 'Your own recipe'.",
        ),
        Mistake(
            "settings-out-of-order",
            "return train(init_thetas([784, 20, 10], rng), X, one_hot(y, 10), 0, 20, 0.5, 32, rng)",
            "A float has arrived where a count is needed. The epochs and the batch size must be "
            "whole numbers, and `train` takes them after λ and the rate; see 'Your own recipe'.",
        ),
        Mistake(
            "not-ten-outputs",
            recipe("init_thetas([784, 20, 1], rng)", Y="y[:, None] / 9"),
            "The output layer does not have ten units. Digits are classes and not amounts, so "
            "each has an output of its own; see 'Your own recipe'.",
        ),
        Mistake(
            "bias-counted-as-input",
            recipe("init_thetas([785, 20, 10], rng)"),
            "The first matrix has one column too many. `sizes` leaves out the bias units, and "
            "`init_thetas` adds their column by itself; see 'Your own recipe'.",
        ),
        Mistake(
            "wrong-input-size",
            (
                recipe("init_thetas([len(X), 20, 10], rng)"),
                recipe("init_thetas([28, 20, 10], rng)"),
            ),
            "The first layer does not fit the data. It has one unit for each pixel, which is one "
            "for each column of X; see 'From pictures to rows'.",
        ),
    ],
    hints=(
        "You have written every part already: starting weights, targets from labels, and the "
        "training loop. Here you choose the settings and join them up.",
        "The layer sizes begin with 784 and end with 10. `train` wants one-hot targets, and it "
        "returns the trained weights.",
        "Try one hidden layer of 50 to 100 units, a rate near 0.5, batches of 32, λ between 0 and "
        "1, and about 20 epochs. Return what `train` returns.",
    ),
    walkthrough=(
        "The layer sizes at each end are fixed by the problem, and the rest are choices. One "
        "hidden layer of 100 units, batches of 32 and a rate of 0.5 make 1,000 steps in 20 epochs "
        "of 1,600 digits, which is enough to fit them. Many other settings pass too. Nothing "
        "here knows which pixel is where or which label is which, so permuting them makes no "
        "difference."
    ),
    seconds=30,
)
