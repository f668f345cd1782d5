"""The cases of `one_hot` and `penalty`."""

from collections.abc import Iterator

import numpy as np

from autograder.content.draws import different_sizes, network, strength
from helpers.checking import Case


def one_hot_cases(rng: np.random.Generator) -> Iterator[Case]:
    yield Case((rng.permutation(3)[:2], 3))
    yield Case((rng.integers(1, 4, 1), 4), note="one example")
    yield Case((np.roll(np.arange(3), rng.integers(1, 3)), 3), note="as many examples as classes")
    yield Case((rng.permutation([0, 0, 1, 1, 1]), 2), note="two classes")
    yield Case((rng.integers(0, 4, 3), 5), note="no example has the top class")
    yield Case((rng.permutation([0, 9, *rng.integers(1, 9, 4)]), 10), note="ten classes")
    yield Case((np.append(rng.integers(1, 11, 3), 11), 12), note="more than ten classes")


def penalty_cases(rng: np.random.Generator) -> Iterator[Case]:
    a, b, c, d = different_sizes(rng, 4)
    for sizes, lam, group, note in [
        ([2, 1], strength(rng), "one matrix", ""),
        ([2, 2], 0.0, "one matrix", "λ = 0"),
        ([2, 3], strength(rng), "one matrix", "a square matrix"),
        ([a, b], int(rng.integers(10, 20)), "one matrix", "λ is an integer"),
        ([3, 2, 1], strength(rng), "several matrices", ""),
        ([a, b, c], strength(rng), "several matrices", ""),
        ([a, b, c, d], strength(rng), "several matrices", "two hidden layers"),
    ]:
        yield Case((network(rng, sizes), lam, int(rng.integers(3, 10))), group, note=note)
