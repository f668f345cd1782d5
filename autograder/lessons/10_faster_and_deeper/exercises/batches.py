"""Networks and inputs on which every part of a ReLU pass shows in the result."""

from collections.abc import Iterator

import numpy as np

from autograder.content.draws import network, numbers, targets
from helpers.checking import Case, Strain


def batches(rng: np.random.Generator, ours: dict) -> Iterator[Case]:
    """Yield cases whose arguments are (thetas, X, Y), the smallest first."""
    for dtype, sizes, m, note in [
        ("float64", [2, 3], 1, "no hidden layer"),
        ("float64", [2, 4, 3], 1, "one example"),
        ("float32", [3, 2], 4, "no hidden layer"),
        ("float64", [3, 3, 3], 3, "layers of equal size"),
        ("float32", [2, 4, 3], 5, ""),
        ("float64", [2, 3, 4, 3], int(rng.integers(5, 7)), "two hidden layers"),
        ("float32", [4, 3, 5, 2], int(rng.integers(6, 9)), "two hidden layers"),
    ]:
        while True:
            thetas, X = network(rng, sizes), numbers(rng, m, sizes[0])
            Y = targets(rng, m, sizes[-1])
            if _telling(thetas, X) and (
                dtype == "float32" or _survives_float32(ours, thetas, X, Y)
            ):
                break
        arguments = [theta.astype(dtype) for theta in thetas], X.astype(dtype), Y.astype(dtype)
        yield Case(arguments, dtype, note=note)


def one_by_one(name: str, tables: int) -> Strain:
    """Return the strain that shows a loop over the examples. `tables` counts X, and perhaps Y."""

    def arguments(m: int) -> tuple:
        return [np.ones((2, 3)), np.ones((2, 3))], *[np.full((m, 2), 0.5)] * tables

    advice = (
        f"Your `{name}` is right, but it takes the examples one by one, so the experiments below "
        "will need many minutes. Work on the whole of X at once and they will need seconds."
    )
    return Strain(arguments(2), arguments(300), advice)


def _survives_float32(ours: dict, thetas: list[np.ndarray], X: np.ndarray, Y: np.ndarray) -> bool:
    """Return whether an answer that converts everything to float32 stays within the tolerance.

    It does not where terms nearly cancel, and leave an entry that is largely rounding.
    """
    hidden = ours["relu_forward"](thetas, X)[1:-1]
    grads = ours["relu_backprop"](thetas, X, Y)
    return not any(
        ((array != 0) & (np.abs(array) < least)).any()
        for arrays, least in [(hidden, 0.05), (grads, 0.03)]
        for array in arrays
    )


def _telling(thetas: list[np.ndarray], X: np.ndarray) -> bool:
    """Return whether each layer has sums of both signs, none on the kink and none saturating."""
    A = X
    for theta in thetas:
        Z = A @ theta[:, 1:].T + theta[:, 0]
        if not (-4 < Z.min() < -0.1 and 0.1 < Z.max() < 4 and np.abs(Z).min() > 0.005):
            return False
        A = Z.clip(min=0)
    return True
