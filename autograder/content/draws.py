"""Random inputs that case generators share."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from helpers.checking import Case

WITHOUT, WITH = "without regularisation", "with regularisation"


def numbers(rng: np.random.Generator, *shape: int, limit: float = 1.5) -> np.ndarray:
    """Return non-zero values within ±limit, with two decimals so that a learner can read them."""
    return (rng.uniform(0.1, limit, shape) * rng.choice([-1, 1], shape)).round(2)


def activations(rng: np.random.Generator, *shape: int) -> np.ndarray:
    """Return values that a sigmoid could give, away from 0 and 1."""
    return rng.uniform(0.1, 0.9, shape).round(2)


def network(rng: np.random.Generator, sizes: list[int], limit: float = 1.5) -> list[np.ndarray]:
    """Return the Θ matrices of a network, biases included."""
    return [numbers(rng, n_out, n_in + 1, limit=limit) for n_in, n_out in pairwise(sizes)]


def targets(rng: np.random.Generator, m: int, k: int) -> np.ndarray:
    """Return an (m, k) array of one-hot rows, or of bits when there is one output."""
    if k == 1:
        return rng.integers(0, 2, (m, 1)).astype(float)
    return np.eye(k)[rng.integers(0, k, m)]


def seed(rng: np.random.Generator) -> int:
    """Return a seed that fits the 32-bit integers of NumPy in a browser."""
    return int(rng.integers(2**31 - 1))


def different_sizes(rng: np.random.Generator, count: int) -> list[int]:
    """Return small sizes, no two alike, so that one dimension cannot stand in for another."""
    return (rng.permutation(count) + 2).tolist()


def strength(rng: np.random.Generator) -> float:
    """Return a λ large enough to matter, and equal to no count of examples."""
    return float(rng.integers(2, 9)) + 0.5


def output_cases(rng: np.random.Generator) -> Iterator[Case]:
    """Draw (H, Y) pairs, for any function that compares outputs with targets."""
    m, k = different_sizes(rng, 3)[:2]
    for rows, columns, note in [
        (2, 3, ""),
        (1, 3, "one example"),
        (4, 1, "one output"),
        (3, 3, "as many examples as outputs"),
        (m + 3, k, ""),
    ]:
        yield Case((activations(rng, rows, columns), targets(rng, rows, columns)), note=note)
    several = np.array([rng.permutation([1, 1, 0, bit]) for bit in (0, 1, 0)])
    yield Case((activations(rng, 3, 4), several), note="Y holds integers, with several 1s in a row")


def batch_cases(rng: np.random.Generator) -> Iterator[Case]:
    """Draw (thetas, X, Y, lam), for the cost and for its gradient."""
    for group in (WITHOUT, WITH):
        m, n, hidden, k = different_sizes(rng, 4)
        yield _batch(rng, [2, 1], 3, group, "no hidden layer")
        if group == WITHOUT:
            yield _batch(rng, [2, 3, 2], 1, group, "one example")
        else:
            yield _batch(rng, [2, 2, 2], 2, group, "every size is the same")
        yield _batch(rng, [n, hidden, k], m, group, "X and Y hold integers", integers=True)
        yield _batch(rng, [n, hidden, 6, k], m, group, "two hidden layers")
    yield _batch(rng, [2, 3, 3, 2, 1], 4, WITH, "three hidden layers")


def _batch(
    rng: np.random.Generator,
    sizes: list[int],
    m: int,
    group: str,
    note: str,
    integers: bool = False,
) -> Case:
    # The outputs' z stays within ±4, so that an ε inside a learner's log changes nothing visible.
    last = network(rng, sizes[-2:], limit=min(1.5, 4 / (sizes[-2] + 1)))
    X, Y = numbers(rng, m, sizes[0], limit=1), targets(rng, m, sizes[-1])
    if integers:
        X, Y = np.sign(X).astype(int) * rng.integers(1, 3, X.shape), Y.astype(int)
    lam = strength(rng) if group == WITH else 0.0
    return Case((network(rng, sizes[:-1]) + last, X, Y, lam), group, note=note)
