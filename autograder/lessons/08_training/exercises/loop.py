"""`train`: the training loop."""

from collections.abc import Iterator
from itertools import combinations, product

import numpy as np

from autograder.content import Exercise, Mistake, draws
from helpers.checking import Case, Seed

from .judges import some_shuffle

FULL, MINI, SHUFFLED = "one batch per epoch", "mini-batches", "a new shuffle in each epoch"


def cases(rng: np.random.Generator, ours: dict) -> Iterator[Case]:
    def arguments(
        sizes: list[int], m: int, epochs: int, size: int, penalised: bool, alike: bool = False
    ) -> tuple:
        X, Y = draws.numbers(rng, m, sizes[0]), draws.targets(rng, m, sizes[-1])
        if alike:
            X[:], Y[:] = X[0], Y[0]
        lam = round(rng.uniform(1.2, 2), 1) if penalised else 0.0
        rate = round(rng.uniform(0.3, 0.7), 2)
        return draws.network(rng, sizes), X, Y, lam, rate, epochs, size, Seed(draws.seed(rng))

    yield Case(arguments([2, 1], 3, 1, 3, False), FULL, note="a single step")
    yield Case(arguments([2, 3, 1], 4, 3, 4, True), FULL)
    yield Case(arguments([3, 2, 4, 2], 5, 2, 8, True), FULL, note="batch_size is more than m")
    # With identical examples the order cannot matter, so mini-batches have one right result.
    same = "the examples are all the same"
    yield Case(arguments([2, 1], 4, 2, 2, False, alike=True), MINI, note=same)
    yield Case(arguments([2, 3, 2], 5, 2, 3, True, alike=True), MINI, note=same)
    for args in (arguments([2, 3], 4, 2, 2, False), arguments([2, 2, 3], 3, 3, 2, True)):
        yield Case(
            args, SHUFFLED, some_shuffle, possible_results(ours, *args[:-2]), "any shuffle will do"
        )


def possible_results(
    ours: dict,
    start: list[np.ndarray],
    X: np.ndarray,
    Y: np.ndarray,
    lam: float,
    rate: float,
    epochs: int,
) -> dict:
    """Return all that training can give on three or four examples in batches of two.

    An epoch is settled by which two examples come first.
    """
    m = len(X)
    plans = list(product(combinations(range(m), 2), repeat=epochs))
    results = []
    for plan in plans:
        thetas = start
        for first in plan:
            for rows in (np.array(first), np.delete(np.arange(m), first)):
                grads = ours["backprop"](thetas, X[rows], Y[rows], lam * len(rows) / m)
                thetas = ours["descend"](thetas, grads, rate)
        results.append(np.concatenate(thetas, axis=None))
    return {
        "results": np.array(results),
        "one_order": np.array([len(set(plan)) == 1 for plan in plans]),
        "mixed": np.array([any(1 < j - i < m - 1 for i, j in plan) for plan in plans]),
    }


def looping(
    gradient: str = "backprop(thetas, Xb, Yb, lam * len(Xb) / m)",
    step: str = "thetas = descend(thetas, grads, rate)",
    batches: str = "minibatches(X, Y, batch_size, rng)",
    epochs: str = "epochs",
    before: str = "pass",
    after_epoch: str = "pass",
    batch: str = "Xb, Yb",
) -> str:
    """Return a body that is right but for the parts given."""
    return (
        f"m = len(X)\n{before}\n"
        f"for _ in range({epochs}):\n"
        f"    for {batch} in {batches}:\n"
        f"        grads = {gradient}\n"
        f"        {step}\n"
        f"    {after_epoch}\n"
        "return thetas"
    )


TRAIN = Exercise(
    name="train",
    off_at_zero={"lam": "λ"},
    cases=cases,
    mistakes=[
        Mistake(
            "step-thrown-away",
            looping(step="descend(thetas, grads, rate)"),
            "The weights come back exactly as they went in. `descend` changes nothing: it returns "
            "new weights, and they have to be kept; see 'Keep the old weights'.",
        ),
        Mistake(
            "gradient-added",
            looping(step="thetas = [t + rate * g for t, g in zip(thetas, grads)]"),
            "Every step goes uphill. The gradient points the way in which the cost rises, so a "
            "step must go against it; see 'One step downhill'.",
        ),
        Mistake(
            "gradient-at-the-start",
            looping("backprop(start, Xb, Yb, lam * len(Xb) / m)", before="start = thetas"),
            "The first step is right, but every gradient is taken at the starting weights. The "
            "slope changes as you move, and must be measured where you now are; "
            "see 'The training loop'.",
        ),
        Mistake(
            "lam-not-shared",
            looping("backprop(thetas, Xb, Yb, lam)"),
            "This is right for full batches and for λ = 0, but small batches are penalised too "
            "heavily. `backprop` divides λ by the size of the batch it is given, and not by m; "
            "see 'Sharing out λ'.",
        ),
        Mistake(
            "lam-divided",
            (
                looping("backprop(thetas, Xb, Yb, lam / len(Xb))"),
                looping("backprop(thetas, Xb, Yb, lam / batch_size)"),
                looping("backprop(thetas, Xb, Yb, lam / m)"),
            ),
            "λ is divided by a number of examples, and then `backprop` divides it again. A batch's "
            "share of λ is the fraction of the training set that it holds; see 'Sharing out λ'.",
        ),
        Mistake(
            "share-upside-down",
            looping("backprop(thetas, Xb, Yb, lam * m / len(Xb))"),
            "The smaller the batch, the more λ it gets, so the fraction is upside down; "
            "see 'Sharing out λ'.",
        ),
        Mistake(
            "share-from-batch-size",
            looping("backprop(thetas, Xb, Yb, lam * batch_size / m)"),
            "The share of λ is wrong for a batch with fewer than `batch_size` rows. It depends on "
            "how many examples the batch really holds; see 'Sharing out λ'.",
        ),
        Mistake(
            "lam-ignored",
            looping("backprop(thetas, Xb, Yb, 0)"),
            "The result is the same as with λ = 0, so the penalty never reaches the gradient; "
            "see 'Sharing out λ'.",
        ),
        Mistake(
            "whole-set-each-step",
            (
                looping("backprop(thetas, X, Y, lam * len(Xb) / m)"),
                looping("backprop(thetas, X, Y, lam)"),
            ),
            "There is a step for each batch, but its gradient is taken over all of X and Y. The "
            "saving comes from showing `backprop` only the batch; see 'The training loop'.",
        ),
        Mistake(
            "batch-replaces-the-data",
            looping("backprop(thetas, X, Y, lam * len(X) / m)", batch="X, Y"),
            "After the first epoch, only its last batch is left to train on. If the inner loop "
            "calls each batch `X` and `Y`, those names no longer mean the whole set. Give the "
            "batch names of its own; see 'The training loop'.",
        ),
        Mistake(
            "batches-ignored",
            looping(batches="[(X, Y)]"),
            "Each epoch takes one step on the whole set, whatever `batch_size` is. It should take "
            "a step for each batch; see 'The training loop'.",
        ),
        Mistake(
            "one-step-per-epoch",
            looping(step="pass", after_epoch="thetas = descend(thetas, grads, rate)"),
            "Each epoch takes one step, with the last batch's gradient, and the other gradients "
            "are wasted. The step belongs inside the loop over batches; see 'The training loop'.",
        ),
        Mistake(
            "one-epoch",
            looping(epochs="1"),
            "Training stops after one epoch. Look for a `return` inside the loop over epochs, or "
            "a generator of batches that is made once and is empty the second time round; "
            "see 'The training loop'.",
        ),
        Mistake(
            "epochs-off-by-one",
            (looping(epochs="1, epochs"), looping(epochs="epochs + 1")),
            "The number of epochs is out by one. `range(n)` goes round exactly n times; "
            "see 'The training loop'.",
        ),
        Mistake(
            "shuffled-once",
            looping(batches="dealt", before="dealt = list(minibatches(X, Y, batch_size, rng))"),
            "Every epoch goes through the same batches in the same order. Each epoch needs a new "
            "deal from the same generator; see 'The training loop'.",
        ),
        Mistake(
            "only-rotated",
            looping(
                batches="((X[rows], Y[rows]) for rows in np.split(\n"
                "        np.roll(np.arange(m), rng.integers(m)), range(batch_size, m, batch_size)))"
            ),
            "Each epoch starts at a random place, but its batches still hold rows that were "
            "neighbours. The examples need a whole shuffle; see 'Shuffle, then deal'.",
        ),
        Mistake(
            "order-fixed",
            looping(before="rng = np.random.default_rng(0)"),
            "The result is the same whichever generator is passed in: either nothing is shuffled "
            "or the function has a seed of its own; see 'Random numbers that can be repeated'.",
        ),
        Mistake(
            "rng-ignored",
            looping(before="rng = np.random.default_rng()"),
            "The same seed gives a different result each time, so the shuffles do not come from "
            "the `rng` that was passed in; see 'Random numbers that can be repeated'.",
        ),
    ],
    hints=(
        "Two loops, one inside the other: over the epochs, and over one epoch's batches. "
        "`minibatches`, `backprop` and `descend` do the rest.",
        "Call `minibatches` afresh in every epoch. `descend` returns new weights: keep them under "
        "the name that the next `backprop` will use.",
        "For each batch, call `backprop` with the present weights, the batch, and λ times the "
        "batch's length over the length of X. Replace the weights with what `descend` returns. "
        "Return them after both loops have ended.",
    ),
    walkthrough=(
        "`minibatches` is called inside the outer loop, and the generator has moved on each time, "
        "so each epoch gets a new shuffle. `backprop` divides λ by the batch's length; "
        "multiplying by that length over `len(X)` first leaves λ/m, even for the short last "
        "batch. Assigning to `thetas` points the local name at the new list, so the next gradient "
        "is taken at the new weights and the caller's list is untouched."
    ),
)
