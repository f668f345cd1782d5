"""The cases of lesson 06. `output_delta` and `backprop` take the same inputs as the costs do."""

from collections.abc import Iterator

import numpy as np

from autograder.content.draws import WITH, WITHOUT, activations, different_sizes, numbers, strength
from helpers.checking import Case


def _layer(
    rng: np.random.Generator, m: int, n_in: int, n_out: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return Θ, the δ of the layer that it feeds, and the activations that it reads."""
    theta = numbers(rng, n_out, n_in + 1)
    return theta, numbers(rng, m, n_out, limit=0.9), activations(rng, m, n_in)


def hidden_delta_cases(rng: np.random.Generator) -> Iterator[Case]:
    yield Case(_layer(rng, 1, 2, 1), note="one example, and one unit in the next layer")
    yield Case(_layer(rng, 1, 3, 2), note="one example")
    yield Case(_layer(rng, 2, 2, 2), note="every size is the same")
    yield Case(_layer(rng, 3, 1, 2), note="one hidden unit")
    yield Case(_layer(rng, 4, 2, 3), note="Θ is square")
    yield Case(_layer(rng, *different_sizes(rng, 4)[:3]))


def penalty_gradient_cases(rng: np.random.Generator) -> Iterator[Case]:
    rows, columns = different_sizes(rng, 4)[:2]
    for shape, lam, note in [
        ((2, 3), strength(rng), ""),
        ((1, 3), strength(rng), "one unit"),
        ((2, 2), 0.0, "λ = 0"),
        ((3, 3), strength(rng), "a square matrix"),
        ((rows, columns), int(rng.choice([11, 13, 17])), "λ is an integer"),
    ]:
        yield Case((numbers(rng, *shape), lam, int(rng.integers(3, 10))), note=note)


def layer_gradient_cases(rng: np.random.Generator) -> Iterator[Case]:
    yield Case((*_layer(rng, 1, 2, 1), 0.0), WITHOUT, note="one example")
    yield Case((*_layer(rng, 3, 1, 2), 0.0), WITHOUT, note="Θ is square")
    yield Case((*_layer(rng, *different_sizes(rng, 4)[:3]), 0.0), WITHOUT)
    yield Case((*_layer(rng, 2, 2, 2), strength(rng)), WITH, note="every size is the same")
    yield Case((*_layer(rng, 4, 2, 3), strength(rng)), WITH, note="Θ is square")
    m, n_in, n_out = different_sizes(rng, 4)[:3]
    theta, delta_next, _ = _layer(rng, m, n_in, n_out)
    X = rng.choice([-2, -1, 1, 2], (m, n_in))
    yield Case((theta, delta_next, X, strength(rng)), WITH, note="A holds integers, as X may")
