"""Judges `init_thetas` by what any right use of the generator must give."""

import numpy as np

from helpers.checking.judge.compare import require_like
from helpers.checking.model import Call, Case, Seed, Wrong

DRAWS = 12
# Each statistical test fails a right answer with a chance below exp(-SURPRISE), about 1e-12.
SURPRISE = 28


def uniform_start(call: Call, case: Case) -> None:
    """Require entries that come from `rng` alone, each uniform in ±its layer's limit."""
    sizes, seed = case.args
    template = [np.zeros(shape) for shape in case.expected["shapes"]]

    def draw(offset: int) -> list[np.ndarray]:
        return require_like(call(sizes, Seed(seed.value + offset)), template)

    # The case's own seed goes last, so that it is the call the learner is shown.
    draws = [draw(offset) for offset in reversed(range(DRAWS))]
    layers = [np.array(versions, float) for versions in zip(*draws, strict=True)]
    require_randomness(layers, again=draw(0))
    for i, (layer, limit) in enumerate(zip(layers, case.expected["limits"], strict=True)):
        _require_uniform(layer, limit, f"thetas[{i}]")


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
    histories = [entry.tobytes() for layer in layers for entry in layer.reshape(DRAWS, -1).T]
    if len(set(histories)) < len(histories):
        raise Wrong("entries-shared", "Some entries always equal others. Each needs its own draw.")


def _require_uniform(layer: np.ndarray, limit: float, name: str) -> None:
    low, high = float(layer.min()), float(layer.max())
    seen = (
        f"Over {DRAWS} calls, the entries of {name} ran from {low:.3f} to {high:.3f}. "
        f"They should fill the range from {-limit:.3f} to {limit:.3f}."
    )
    if low >= 0 or high <= 0:
        raise Wrong("one-sign", seen)
    # How far the draws reach tells one wrong limit from another, however the code is spelled.
    reach = max(-low, high)
    if reach > limit * (1 + 1e-6):
        raise Wrong("too-wide", seen, reach)
    for part in (layer, layer[..., 0], layer[..., 1:]):
        if np.abs(part).max() < limit * (1 - SURPRISE / part.size):
            hidden_by_the_rest = " Compare column 0 with the other columns." * (part is not layer)
            raise Wrong("too-narrow", seen + hidden_by_the_rest, reach)
    # The Dvoretzky-Kiefer-Wolfowitz bound on how far a fair sample strays from an even spread.
    positions = (np.sort(layer, axis=None) + limit) / (2 * limit)
    stray = np.abs(positions - (np.arange(layer.size) + 0.5) / layer.size).max()
    if stray > np.sqrt(SURPRISE / (2 * layer.size)):
        raise Wrong("not-uniform", f"The entries of {name} are not spread evenly over their range.")
