"""Judges `train_digits` by how well its network reads digits that it was not given."""

import numpy as np

from helpers import datasets
from helpers.checking import Call, Case, Seed, Wrong
from helpers.judging import CLASSES, GUESSING, PIXELS, as_network, reading

# The usual batch sizes divide GIVEN, so training does not end on a noisy scrap of a batch.
GIVEN, HELD_OUT, PASS_MARK = 1600, 2000, 0.80
# The digits given in each run. A sound recipe can end on a bad step, so one low score is not held
# against it. The last count is for batch sizes that leave a scrap of GIVEN: 13 leaves 1 there.
RUNS = (GIVEN, GIVEN, 1440)


def reads_digits(call: Call, case: Case) -> str:
    """Require PASS_MARK on held-out digits, with pixels and labels permuted by the case's seed."""
    best = 0.0
    for run, given in enumerate(RUNS):
        thetas, score = _train_and_score(call, case.expected["seed"] + 2 * run, given)
        if score >= PASS_MARK:
            return reading(score, HELD_OUT, PASS_MARK)
        _refuse_hopeless(thetas, score)
        best = max(best, score)
    seen = f"{reading(best, HELD_OUT, PASS_MARK)} That was the best of {len(RUNS)} runs."
    if best > GUESSING:
        raise Wrong(
            "too-low",
            f"{seen} It has learned something. It may need more epochs or hidden units, or "
            "steadier steps: a lower rate, or larger batches.",
            near=True,  # A recipe that scrapes through on some digits falls short on others.
        )
    raise Wrong(
        "guessing",
        f"{seen} It is little better than guessing. Is the rate far too large or too small? "
        "Is λ too large? Are the targets one-hot? Is X, which comes prepared, scaled again?",
    )


def _train_and_score(call: Call, seed: int, given: int) -> tuple[list[np.ndarray], float]:
    rng = np.random.default_rng(seed)
    images, labels = datasets.mnist("train")
    chosen = rng.permutation(len(images))[: given + HELD_OUT]
    X = images[chosen].reshape(-1, PIXELS)[:, rng.permutation(PIXELS)] / 255
    y = rng.permutation(CLASSES)[labels[chosen]]
    thetas = as_network(call(X[:given], y[:given], Seed(seed + 1)))
    return thetas, float(np.mean(_scores(thetas, X[given:]).argmax(axis=1) == y[given:]))


def _refuse_hopeless(thetas: list[np.ndarray], score: float) -> None:
    """Fail at once for a fault that better luck would not cure."""
    seen, first = reading(score, HELD_OUT, PASS_MARK), thetas[0]
    if len(thetas) > 1 and len(first) > 1 and np.allclose(first, first[0]):
        raise Wrong("equal-units", f"{seen} All the units of its first hidden layer are equal.")
    fresh = all(np.abs(theta).max() ** 2 <= 6 / (sum(theta.shape) - 1) for theta in thetas)
    if fresh and score <= GUESSING:
        raise Wrong("untrained", f"{seen} Its weights are as small as freshly drawn ones.")


def _scores(thetas: list[np.ndarray], X: np.ndarray) -> np.ndarray:
    """Return the output layer's z, which ranks the classes as its activations do."""
    for theta in thetas:
        z = np.tensordot(X, theta[:, 1:], axes=(1, 1)) + theta[:, 0]
        X = (1 + np.tanh(z / 2)) / 2
    return z
