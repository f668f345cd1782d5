"""Judges the random exercises by what any right use of the generator must give."""

import numpy as np

from helpers.checking import Call, Case, Seed, Wrong, require_like
from helpers.judging import require_randomness

DRAWS = 12
# Each statistical test fails a right answer with a chance below exp(-SURPRISE), about 1e-12.
SURPRISE = 28
# With at least 15 ways to form the batches, this many epochs are all alike once in 1e12 tries.
EPOCHS = 12
# With fewer batches, chance alone often keeps two examples together, or one in its batch.
MANY_BATCHES = 7
# In that many batches, fair shuffles repeat pairs as often as expected, give or take 6%.
REPEATS_SLACK = 1.6
# `train` has 27 or more possible results, so unseeded runs repeat themselves six times once in 4e8
# tries. More runs are made only until the answer has shown that its shuffles vary. Fair ones look
# like rotations in all of those runs once in 3e8 tries.
FEWEST_RUNS, MOST_RUNS = 6, 24
NOT_REPEATABLE = (
    "Two calls with generators made from the same seed gave different results. All the "
    "randomness must come from `rng`."
)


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


def _require_uniform(layer: np.ndarray, limit: float, name: str) -> None:
    low, high = float(layer.min()), float(layer.max())
    seen = (
        f"Over {DRAWS} calls, the entries of {name} ran from {low:.3f} to {high:.3f}. "
        f"They should fill the range from {-limit:.3f} to {limit:.3f}."
    )
    if low >= 0 or high <= 0:
        raise Wrong("one-sign", seen)
    biases = layer[..., 0]
    if biases.size * np.log(2) > SURPRISE and (biases.min() >= 0 or biases.max() <= 0):
        raise Wrong("biases-one-sign", f"The entries in column 0 of {name} all have one sign.")
    # How far the draws reach tells one wrong limit from another, however the code is spelled.
    reach = max(-low, high)
    if reach > limit * (1 + 1e-6):
        raise Wrong("too-wide", seen, reach, near=reach < limit * 1.01)
    for part in (layer, biases, layer[..., 1:]):
        shortfall = (1 - np.abs(part).max() / limit) * part.size
        if shortfall > SURPRISE:
            hidden_by_the_rest = " Compare column 0 with the other columns." * (part is not layer)
            near = shortfall < 2 * SURPRISE
            raise Wrong("too-narrow", seen + hidden_by_the_rest, reach, near=near)
    # The Dvoretzky-Kiefer-Wolfowitz bound on how far a fair sample strays from an even spread.
    positions = (np.sort(layer, axis=None) + limit) / (2 * limit)
    stray = np.abs(positions - (np.arange(layer.size) + 0.5) / layer.size).max()
    if stray > (bound := np.sqrt(SURPRISE / (2 * layer.size))):
        message = f"The entries of {name} are not spread evenly over their range."
        raise Wrong("not-uniform", message, near=stray < 2 * bound)


def shuffled_batches(call: Call, case: Case) -> None:
    """Require batches of the right sizes that hold each example once, in an order set by `rng`."""
    X, Y, size, seed = case.args
    template = [[np.zeros((n, X.shape[1])), np.zeros((n, Y.shape[1]))] for n in case.expected]

    def epoch(offset: int) -> np.ndarray:
        """Return the numbers of the rows handed out: those of X, above those of Y."""
        result = call(X, Y, size, Seed(seed.value + offset))
        if isinstance(result, list | tuple) and len(result) != len(template):
            raise Wrong(
                "batch-count",
                f"With m = {len(X)} and size = {size}, the batches should have {case.expected} "
                f"rows, so the list should have length {len(template)}. Yours has {len(result)}.",
                len(result),
            )
        inputs, targets = zip(*require_like(result, template), strict=True)
        return np.array([_row_numbers(np.vstack(inputs), X), _row_numbers(np.vstack(targets), Y)])

    # The case's own seed goes last, so that it is the call the learner is shown.
    epochs = np.array([epoch(offset) for offset in reversed(range(EPOCHS))])
    orders = epochs[:, 0]
    if np.any(np.sort(orders, axis=1) != np.arange(len(X))):
        raise Wrong("rows-repeated", "In some epochs one example comes twice and another never.")
    if np.any(orders != epochs[:, 1]):
        raise Wrong("pairs-broken", "Rows of X are handed out beside other examples' rows of Y.")
    if size < len(X):
        _require_shuffling(orders, epoch(0)[0], size)


def _row_numbers(rows: np.ndarray, table: np.ndarray) -> np.ndarray:
    """Return where each of `rows` stands in `table`, whose rows all differ."""
    matches = np.all(np.abs(rows[:, None] - table) < 1e-5, axis=2)
    if not matches.any(axis=1).all():
        raise Wrong("rows-altered", "A batch holds a row that is not one of the rows given.")
    return matches.argmax(axis=1)


def _require_shuffling(orders: np.ndarray, again: np.ndarray, size: int) -> None:
    m = orders.shape[1]
    if np.all(orders == np.arange(m)):
        raise Wrong("not-shuffled", "The examples always come in their original order.")
    if not np.array_equal(again, orders[-1]):
        raise Wrong("not-repeatable", NOT_REPEATABLE)
    if np.all(orders == orders[0]):
        raise Wrong("seed-ignored", "Generators with different seeds gave the same order.")
    if size > 1:
        _require_mixing(np.argsort(orders, axis=1) // size)


def _require_mixing(homes: np.ndarray) -> None:
    """Judge which examples share a batch. `homes[e, i]` is the batch of example i in epoch e."""
    m, lengths = homes.shape[1], np.bincount(homes[0])
    meetings = (homes[:, :, None] == homes[:, None, :]).sum(axis=0)[np.triu_indices(m, 1)]
    if np.all(meetings % EPOCHS == 0):
        raise Wrong("not-mixed", "The same examples share a batch, whatever the seed.")
    if np.all((homes != np.roll(homes, 1, axis=1)).sum(axis=1) == len(lengths)):
        raise Wrong("rotated", "Every batch holds rows that were next to each other in X.")
    if len(lengths) < MANY_BATCHES:
        return
    chance = np.sum(lengths * (lengths - 1)) / (m * (m - 1))
    repeats = np.mean(meetings * (meetings - 1)) / (EPOCHS * (EPOCHS - 1) * chance**2)
    if repeats > REPEATS_SLACK:
        message = "Some examples share a batch far more often than a shuffle would have them do."
        raise Wrong("partly-shuffled", message, near=repeats < 2 * REPEATS_SLACK)
    if np.any(np.ptp(homes, axis=0) == 0):
        message = "Some example lands in the same batch, whatever the seed."
        raise Wrong("partly-shuffled", message, near=True)


def some_shuffle(call: Call, case: Case) -> None:
    """Require a result that some order of the examples gives, and a new order in each epoch.

    `case.expected` lists every possible result, unrolled. It says which of them come from using
    one order throughout, and which from a batch that no rotation of the rows gives.
    """
    *arguments, seed = case.args
    results, one_order, mixed = (case.expected[key] for key in ("results", "one_order", "mixed"))

    def run(offset: int) -> np.ndarray:
        thetas = require_like(call(*arguments, Seed(seed.value + offset)), arguments[0])
        return np.concatenate(thetas, axis=None)

    def outcome(offset: int) -> int:
        weights = run(offset)
        distances = np.abs(results - weights).max(axis=1)
        if distances.min() > 1e-5:
            varies = any(not np.allclose(run(other), weights) for other in range(2 * FEWEST_RUNS))
            raise Wrong(
                "no-such-order",
                "No order of the examples leads to these weights. Each epoch should take one step "
                "for each batch, from the weights that the step before it left.",
                varies,
                near=distances.min() < 1e-3,
            )
        return int(distances.argmin())

    seen: list[int] = []
    for offset in range(MOST_RUNS):
        seen.append(outcome(offset))
        if offset < FEWEST_RUNS and outcome(offset) != seen[-1]:
            raise Wrong("not-repeatable", NOT_REPEATABLE)
        varied = len(set(seen)) > 1 and not one_order[seen].all()
        if len(seen) >= FEWEST_RUNS and varied and (mixed[seen].any() or not mixed.any()):
            return
    if len(set(seen)) == 1:
        raise Wrong("seed-ignored", "Generators with different seeds gave the same weights.")
    if one_order[seen].all():
        raise Wrong("shuffled-once", "Every epoch uses the same batches. Each needs a new shuffle.")
    raise Wrong("rotated", "Every batch holds rows that were next to each other in X.")
