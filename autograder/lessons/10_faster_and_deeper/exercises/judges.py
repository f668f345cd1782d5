"""Judges `he_init` by the centre and spread of its weights, however they were drawn."""

from itertools import pairwise

import numpy as np

from helpers.checking import Call, Case, Seed, Wrong, require_like
from helpers.judging import require_randomness

DRAWS = 12
# A fair sample strays this many standard errors less than once in a hundred billion times.
STANDARD_ERRORS = 7


def he_start(call: Call, case: Case) -> None:
    """Require float32 matrices with zero biases, and weights of mean 0 and variance 2 / inputs."""
    sizes, seed = case.args
    template = [np.zeros((n_out, n_in + 1)) for n_in, n_out in pairwise(sizes)]

    def draw(offset: int) -> list[np.ndarray]:
        return require_like(call(sizes, Seed(seed.value + offset)), template)

    draws = [draw(offset) for offset in reversed(range(DRAWS))]
    layers = [np.stack(versions) for versions in zip(*draws, strict=True)]
    weights = [layer[..., 1:].astype(float) for layer in layers]
    require_randomness(weights, again=[theta[:, 1:] for theta in draw(0)])
    _require_centred(weights)
    _require_spread(weights)
    for i, layer in enumerate(layers):
        if layer[..., 0].any():
            raise Wrong("biases", f"Column 0 of thetas[{i}] holds the biases, and should be 0.")
        if layer.dtype != np.float32:
            raise Wrong("dtype", f"thetas[{i}] is {layer.dtype}, but should be float32.")


def _require_centred(weights: list[np.ndarray]) -> None:
    """Each layer's weights have shape (draws, units, inputs)."""
    for i, layer in enumerate(weights):
        bound = STANDARD_ERRORS * layer.std() / np.sqrt(layer.size)
        if abs(mean := layer.mean()) > bound:
            message = f"The weights of thetas[{i}] average {mean:.3f}, not about 0."
            raise Wrong("off-centre", message, near=abs(mean) < 2 * bound)


def _require_spread(weights: list[np.ndarray]) -> None:
    _, n_out, n_in = np.array([layer.shape for layer in weights]).T
    spreads, wanted = np.array([layer.std() for layer in weights]), np.sqrt(2 / n_in)

    def errors(formula: np.ndarray | float) -> np.ndarray:
        """Return by how many standard errors each layer's spread misses a formula's."""
        return np.abs(spreads / formula - 1) * np.sqrt(2 * DRAWS * n_out * n_in)

    i, worst = errors(wanted).argmax(), errors(wanted).max()
    if worst <= STANDARD_ERRORS:
        return
    # The usual slip that fits every layer is the evidence, so its spellings all look alike.
    slips = {
        "unscaled": 1,
        "variance": 2 / n_in,
        "no-2": np.sqrt(1 / n_in),
        "outputs": np.sqrt(2 / n_out),
        "both-sides": np.sqrt(2 / (n_in + n_out)),
        "limit": np.sqrt(2 / n_in / 3),
        "bias": np.sqrt(2 / (n_in + 1)),
        "first": np.sqrt(2 / n_in[0]),
    }
    nearest = min(slips, key=lambda slip: errors(slips[slip]).max())
    raise Wrong(
        "spread",
        f"The weights of thetas[{i}] have a standard deviation of {spreads[i]:.3f}. With {n_in[i]} "
        f"inputs to each unit it should be about {wanted[i]:.3f}.",
        nearest if errors(slips[nearest]).max() <= STANDARD_ERRORS else "",
        near=worst < 2 * STANDARD_ERRORS,
    )
