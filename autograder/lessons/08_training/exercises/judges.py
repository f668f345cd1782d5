"""Judges the random exercises by what any right use of the generator must give."""

import numpy as np

from helpers.checking import Call, Case, Seed, Wrong, require_like
from helpers.judging import require_randomness

DRAWS = 12
# Each statistical test fails a right answer with a chance below exp(-SURPRISE), about 1e-12.
SURPRISE = 28
# With at least 15 ways to form the batches, this many epochs are all alike once in 1e12 tries.
EPOCHS = 12
# `train` has 27 possible results, so unseeded runs repeat themselves six times once in 4e8 tries.
# More runs are made only until the answer has shown that its shuffles vary.
FEWEST_RUNS, MOST_RUNS = 6, 14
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
    batches = {frozenset(order[i : i + size]) for order in orders for i in range(0, m, size)}
    if size > 1 and len(batches) == -(-m // size):
        raise Wrong("not-mixed", "The same examples share a batch, whatever the seed.")


def some_shuffle(call: Call, case: Case) -> None:
    """Require a result that some order of the examples gives, and a new order in each epoch.

    `case.expected` lists every possible result, unrolled, and says which of them come from
    using one order throughout.
    """
    *arguments, seed = case.args
    results, one_order = case.expected["results"], case.expected["one_order"]

    def run(offset: int) -> np.ndarray:
        thetas = require_like(call(*arguments, Seed(seed.value + offset)), arguments[0])
        return np.concatenate(thetas, axis=None)

    def outcome(offset: int) -> int:
        weights = run(offset)
        distances = np.abs(results - weights).max(axis=1)
        if distances.min() > 1e-6:
            varies = any(not np.allclose(run(other), weights) for other in range(MOST_RUNS))
            raise Wrong(
                "no-such-order",
                "No order of the examples leads to these weights. Each epoch should take one step "
                "for each batch, from the weights that the step before it left.",
                varies,
            )
        return int(distances.argmin())

    seen: set[int] = set()
    for offset in range(MOST_RUNS):
        first = outcome(offset)
        if outcome(offset) != first:
            raise Wrong("not-repeatable", NOT_REPEATABLE)
        seen.add(first)
        if offset + 1 >= FEWEST_RUNS and len(seen) > 1 and not one_order[[*seen]].all():
            return
    if len(seen) == 1:
        raise Wrong("seed-ignored", "Generators with different seeds gave the same weights.")
    raise Wrong("shuffled-once", "Every epoch uses the same batches. Each needs a new shuffle.")
