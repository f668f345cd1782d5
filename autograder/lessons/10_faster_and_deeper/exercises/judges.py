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
    for i, layer in enumerate(weights):
        _require_spread(layer, f"thetas[{i}]")
    for i, layer in enumerate(layers):
        if layer[..., 0].any():
            raise Wrong("biases", f"Column 0 of thetas[{i}] holds the biases, and should be 0.")
        if layer.dtype != np.float32:
            raise Wrong("dtype", f"thetas[{i}] is {layer.dtype}, but should be float32.")


def _require_spread(weights: np.ndarray, name: str) -> None:
    """Judge one layer's weights, of shape (draws, units, inputs)."""
    n_in = weights.shape[-1]
    wanted, mean, spread = np.sqrt(2 / n_in), weights.mean(), weights.std()
    slack = STANDARD_ERRORS / np.sqrt(weights.size)
    if abs(mean) > slack * spread:
        raise Wrong("off-centre", f"The weights of {name} average {mean:.3f}, not about 0.")
    if abs(spread / wanted - 1) > slack / np.sqrt(2):
        raise Wrong(
            "spread",
            f"The weights of {name} have a standard deviation of {spread:.3f}. With {n_in} "
            f"inputs to each unit it should be about {wanted:.3f}.",
            _formula_behind(spread, weights.shape[1], n_in, slack),
        )


def _formula_behind(spread: float, n_out: int, n_in: int, slack: float) -> str:
    """Return the usual slip that gives this spread, so that spellings of one slip look alike."""
    slips = {
        "unscaled": 1,
        "variance": 2 / n_in,
        "no-2": np.sqrt(1 / n_in),
        "outputs": np.sqrt(2 / n_out),
        "both-sides": np.sqrt(2 / (n_in + n_out)),
        "limit": np.sqrt(2 / n_in / 3),
    }
    nearest = min(slips, key=lambda slip: abs(np.log(spread / slips[slip])))
    return nearest if abs(spread / slips[nearest] - 1) < slack / np.sqrt(2) else ""
