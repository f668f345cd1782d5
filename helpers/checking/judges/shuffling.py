"""Judges `minibatches` and `train` without tying them to one way of shuffling."""

import numpy as np

from helpers.checking.judge.compare import require_like
from helpers.checking.model import Call, Case, Seed, Wrong

# With at least 15 ways to form the batches, this many epochs are all alike once in 1e12 tries.
EPOCHS = 12
# `train` has 27 possible results, so unseeded runs repeat themselves six times once in 4e8 tries.
# More runs are made only until the answer has shown that its shuffles vary.
FEWEST_RUNS, MOST_RUNS = 6, 14
NOT_REPEATABLE = (
    "Two calls with generators made from the same seed gave different results. All the "
    "randomness must come from `rng`."
)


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
