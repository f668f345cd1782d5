"""The cases of lesson 05."""

from collections.abc import Iterator

import numpy as np

from autograder.content.draws import activations, different_sizes, network, numbers, targets
from helpers.checking import Case


def _sizeable(rng: np.random.Generator, *shape: int) -> np.ndarray:
    """Return values between 1.1 and 2 in size: a factor of 1 could be left out unnoticed."""
    values = numbers(rng, *shape, limit=1)
    return (values + np.sign(values)).round(2)


def sigmoid_gradient_cases(rng: np.random.Generator) -> Iterator[Case]:
    yield Case((_sizeable(rng, 1).item(),), note="a single number")
    yield Case((np.append(0.0, _sizeable(rng, 2)),))
    yield Case((np.array([-1, 1, 2]) * rng.integers(1, 4, 3),), note="integers")
    yield Case((numbers(rng, 2, 2, limit=3),), note="a square matrix")
    yield Case((numbers(rng, 2, 3, limit=3),), note="a matrix")
    yield Case((rng.uniform(7, 10, 2).round(1) * [-1, 1],), note="far from zero")


def neuron_gradients_cases(rng: np.random.Generator) -> Iterator[Case]:
    for y in (1.0, 0.0, activations(rng, 1).item()):
        w, b = numbers(rng, 2).tolist()
        yield Case((w, b, _sizeable(rng, 1).item(), y))
    w, b = numbers(rng, 2).tolist()
    yield Case((w, b, 0.0, 1.0), note="the input is 0")
    yield Case((w, b, int(rng.choice([-3, -2, 2, 3])), 0), note="x and y are integers")


def chain_gradients_cases(rng: np.random.Generator) -> Iterator[Case]:
    short, long = "one or two neurons", "longer chains"
    for length, x, y, group, note in [
        (1, _sizeable(rng, 1).item(), 1.0, short, "one neuron"),
        (2, _sizeable(rng, 1).item(), 0.0, short, ""),
        (2, int(rng.choice([-2, 2])), 1, short, "x and y are integers"),
        (3, _sizeable(rng, 1).item(), 1.0, long, ""),
        (3, _sizeable(rng, 1).item(), activations(rng, 1).item(), long, "y is between 0 and 1"),
        (int(rng.integers(4, 6)), _sizeable(rng, 1).item(), 0.0, long, ""),
    ]:
        yield Case((_sizeable(rng, length), numbers(rng, length, limit=1), x, y), group, note=note)


def add_up_paths_cases(rng: np.random.Generator) -> Iterator[Case]:
    a, b = different_sizes(rng, 4)[:2]
    for n_out, n_in, note in [
        (2, 3, ""),
        (1, 2, "one path from each unit"),
        (3, 1, "one unit, three paths"),
        (3, 3, "a square matrix"),
        (a + 4, b, ""),
    ]:
        yield Case((numbers(rng, n_out, n_in), numbers(rng, n_out)), note=note)


def example_gradients_cases(rng: np.random.Generator) -> Iterator[Case]:
    a, b, c, d = different_sizes(rng, 4)
    for sizes, note in [
        ([2, 1], "one neuron"),
        ([3, 2], "no hidden layer"),
        ([3, 2, 1], ""),
        ([2, 2, 2], "square matrices"),
        ([a, b, c], "x and y hold integers"),
        ([a, b, c, d], "two hidden layers"),
    ]:
        thetas = network(rng, sizes)
        Ws, bs = [theta[:, 1:].copy() for theta in thetas], [theta[:, 0].copy() for theta in thetas]
        x, y = numbers(rng, sizes[0]), targets(rng, 1, sizes[-1])[0]
        if "integers" in note:
            x, y = rng.choice([-2, -1, 1, 2], sizes[0]), y.astype(int)
        yield Case((Ws, bs, x, y), "hidden layers" if len(sizes) > 2 else "one layer", note=note)
