"""Parts that the judges of several lessons share. Courses keep copies of those judges, so the
names and the meanings here must not change.
"""

import numpy as np

from helpers.checking import Wrong, require_like

PIXELS, CLASSES = 784, 10
GUESSING = 0.25  # A digit reader that scores no more has learned next to nothing.


def network_outputs(thetas: list[np.ndarray], inputs: np.ndarray) -> np.ndarray:
    """Return the last layer of a sigmoid network, by tanh because that cannot overflow."""
    with np.errstate(all="ignore"):
        for theta in thetas:
            inputs = (1 + np.tanh((theta[:, 0] + np.inner(inputs, theta[:, 1:])) / 2)) / 2
    return inputs


def require_randomness(layers: list[np.ndarray], again: list[np.ndarray]) -> None:
    """Judge the draws as a whole. Each of `layers` has shape (draws, rows, columns)."""
    if not all(np.array_equal(a, layer[-1]) for a, layer in zip(again, layers, strict=True)):
        raise Wrong(
            "not-repeatable",
            "Two calls with generators made from the same seed gave different weights. All the "
            "randomness must come from `rng`.",
        )
    if all(np.ptp(layer[-1]) == 0 for layer in layers):
        raise Wrong("constant", "All the entries of each matrix are equal. They should be random.")
    if all(np.all(layer == layer[0]) for layer in layers):
        raise Wrong("seed-ignored", "Generators with different seeds gave the same weights.")
    fixed = [np.all(layer == layer[0], axis=0) for layer in layers]
    if all(mask[:, 0].all() and not mask[:, 1:].any() for mask in fixed):
        raise Wrong("biases-fixed", "Column 0 is the same whatever the seed. It should be random.")
    if any(mask.any() for mask in fixed):
        raise Wrong("entries-fixed", "Some entries are the same whatever the seed.")
    histories = [entry.tobytes() for layer in layers for entry in layer.reshape(len(layer), -1).T]
    if len(set(histories)) < len(histories):
        raise Wrong("entries-shared", "Some entries always equal others. Each needs its own draw.")


def reading(score: float, unseen: int, mark: float) -> str:
    return (
        f"Your network read {score:.1%} of {unseen:,} unseen digits; the pass mark is {mark:.0%}."
    )


def as_network(result: object) -> list[np.ndarray]:
    """Return the result as Θ matrices that lead from the pixels to the classes."""
    if not (isinstance(result, list | tuple) and result and all(map(_is_matrix, result))):
        raise Wrong("not-a-network", "The result should be a list of Θ matrices.")
    shapes = [theta.shape for theta in result]
    inputs = [PIXELS] + [rows for rows, _ in shapes[:-1]]
    seen = f"Your matrices have shapes {shapes}."
    if any(columns != n + 1 for (_, columns), n in zip(shapes, inputs, strict=True)):
        raise Wrong(
            "layers-do-not-fit",
            f"{seen} The first needs {PIXELS + 1} columns, and each later one needs one column "
            "more than the matrix before it has rows.",
        )
    if shapes[-1][0] != CLASSES:
        raise Wrong("not-ten-outputs", f"{seen} The last needs a row for each of the ten digits.")
    return require_like(result, [np.zeros(shape) for shape in shapes])


def _is_matrix(value: object) -> bool:
    return isinstance(value, np.ndarray) and value.ndim == 2 and value.size > 0
