"""`minibatches`: one epoch's shuffled batches."""

from collections.abc import Iterator

import numpy as np

from autograder.content import Exercise, Mistake, draws
from helpers.checking import Case, Seed

from .judges import shuffled_batches

EVEN, UNEVEN = "batches of one size", "a short last batch"


def cases(rng: np.random.Generator) -> Iterator[Case]:
    def case(m: int, size: int, note: str = "") -> Case:
        # Row i of X and of Y both start with i, so a learner can see which rows belong together.
        number = np.arange(m)[:, None]
        X, Y = number + draws.activations(rng, m, 3), number + draws.activations(rng, m, 2)
        lengths = [min(size, m - start) for start in range(0, m, size)]
        args = (X, Y, size, Seed(draws.seed(rng)))
        return Case(args, UNEVEN if m % size else EVEN, shuffled_batches, lengths, note)

    yield case(6, 2)
    yield case(7, 3, "one example is left over")
    yield case(6, 1, "batches of one")
    yield case(1, 4, "fewer examples than the batch size")
    yield case(8, 8, "one batch holds everything")
    # Enough batches to tell a shuffle from a partial one.
    yield case(int(rng.integers(30, 32)), 4, "several examples are left over")


def cutting(
    shuffle: str = "order = rng.permutation(m)",
    pair: str = "X[order[i:i + size]], Y[order[i:i + size]]",
    starts: str = "range(0, m, size)",
) -> str:
    """Return a body that is right but for the parts given."""
    return f"m = len(X)\n{shuffle}\nreturn [({pair}) for i in {starts}]"


IN_ORDER = "X[i:i + size], Y[i:i + size]"

MINIBATCHES = Exercise(
    name="minibatches",
    cases=cases,
    mistakes=[
        Mistake(
            "not-shuffled",
            cutting(pair=IN_ORDER),
            "The batches follow the original order. If you made a shuffled order, it is not being "
            "used to pick the rows; see 'Shuffle, then deal'.",
        ),
        Mistake(
            "shuffled-apart",
            (
                cutting("X, Y = rng.permutation(X), rng.permutation(Y)", IN_ORDER),
                cutting("X = rng.permutation(X)", IN_ORDER),
            ),
            "Examples have been parted from their targets, so the network would be taught wrong "
            "answers. One and the same order must be applied to X and to Y; "
            "see 'Shuffle, then deal'.",
        ),
        Mistake(
            "rows-used-as-row-numbers",
            cutting("order = rng.permutation(X)"),
            "You are picking rows with an array of floats. Given X itself, `rng.permutation` "
            "shuffles its rows; given a count, it makes the row numbers that you need; "
            "see 'Shuffle, then deal'.",
        ),
        Mistake(
            "pair-not-bracketed",
            "batches = []\nbatches.append(X[:size], Y[:size])\nreturn batches",
            "`append` adds one thing to a list, and it is being given two. A pair needs brackets "
            "of its own, inside those of the call; see 'Shuffle, then deal'.",
        ),
        Mistake(
            "rows-duplicated",
            cutting("order = rng.integers(0, m, m)"),
            "Some examples come twice in an epoch and others never, as happens when rows are "
            "picked at random with repeats allowed. A shuffle keeps each exactly once; "
            "see 'Shuffle, then deal'.",
        ),
        Mistake(
            "last-batch-dropped",
            cutting(starts="range(0, m - size + 1, size)"),
            "When the size does not divide the number of examples, those left over are lost. "
            "They make a last, shorter batch; see 'Shuffle, then deal'.",
        ),
        Mistake(
            "stops-a-batch-early",
            cutting(starts="range(0, m - size, size)"),
            "The last batch is always missing, even when it is full. `range` already leaves out "
            "its stop, and a slice may safely run past the end; see 'Shuffle, then deal'.",
        ),
        Mistake(
            "empty-last-batch",
            cutting(starts="range(0, m + 1, size)"),
            "When the size divides the number of examples exactly, there is one batch too many. "
            "Nothing is left over then, and an empty batch has no gradient; "
            "see 'Shuffle, then deal'.",
        ),
        Mistake(
            "size-taken-as-count",
            "order = rng.permutation(len(X))\n"
            "return [(X[rows], Y[rows]) for rows in np.array_split(order, size)]",
            "You make `size` batches. `size` is the number of examples in a batch, and the number "
            "of batches follows from it; see 'Shuffle, then deal'.",
        ),
        Mistake(
            "shared-out-evenly",
            "order, count = rng.permutation(len(X)), int(np.ceil(len(X) / size))\n"
            "return [(X[rows], Y[rows]) for rows in np.array_split(order, count)]",
            "The number of batches is right, but the examples are shared evenly among them. Here "
            "every batch is full except the last; see 'Shuffle, then deal'.",
        ),
        Mistake(
            "length-used-as-stop",
            cutting(pair="X[order[i:size]], Y[order[i:size]]"),
            "The first batch is full and all the others are empty. The second number in a slice "
            "is the position to stop at, not how many rows to take; see 'Shuffle, then deal'.",
        ),
        Mistake(
            "batches-overlap",
            cutting(starts="range(m)"),
            "There is a batch for every example. Each batch should begin where the one before it "
            "ended, a whole `size` further on; see 'Shuffle, then deal'.",
        ),
        Mistake(
            "rng-ignored",
            cutting("order = np.random.permutation(m)"),
            "The same seed gives a different order each time, so the shuffle does not come from "
            "`rng`. The functions in `np.random`, and a new generator with no seed, know nothing "
            "of it; see 'Random numbers that can be repeated'.",
        ),
        Mistake(
            "own-seed",
            cutting("order = np.random.default_rng(0).permutation(m)"),
            "The order is the same whichever generator is passed in, so every epoch would get the "
            "same batches. The seed is the caller's choice; "
            "see 'Random numbers that can be repeated'.",
        ),
        Mistake(
            "cut-before-shuffling",
            cutting(
                "order = np.hstack([rng.permutation(np.arange(m)[i:i + size])\n"
                "                   for i in range(0, m, size)])"
            ),
            "Rows change places only inside their own batch, which makes no difference to its "
            "gradient. Shuffle the whole set first and cut afterwards; see 'Shuffle, then deal'.",
        ),
        Mistake(
            "batches-shuffled",
            f"batches = [({IN_ORDER}) for i in range(0, len(X), size)]\n"
            "rng.shuffle(batches)\nreturn batches",
            "The batches come in a random order, but each always holds the same examples. Shuffle "
            "the examples first and cut afterwards; see 'Shuffle, then deal'.",
        ),
        Mistake(
            "only-rotated",
            (
                cutting("order = np.roll(np.arange(m), rng.integers(m))"),
                cutting("order = (rng.integers(m) - np.arange(m)) % m"),
            ),
            "The batches start at a random place, but each still holds rows that were neighbours, "
            "as when cards are cut and not shuffled. From sorted data they would be no fair "
            "sample; see 'Shuffle, then deal'.",
        ),
        Mistake(
            "partly-shuffled",
            (
                cutting("order = np.append(rng.permutation(m - 1), m - 1)"),
                cutting("order = np.append(0, rng.permutation(np.arange(1, m)))"),
            ),
            "The order is only partly random: some examples keep their batch, or their "
            "companions, from seed to seed. All m row numbers must be shuffled together; "
            "see 'Shuffle, then deal'.",
        ),
    ],
    hints=(
        "Shuffle the row numbers 0 to m − 1, once, and leave X and Y themselves alone.",
        "`range(0, m, size)` gives the position at which each batch starts. A slice that runs "
        "past the end is simply shorter.",
        "Get a shuffled order from `rng.permutation`. For each start, slice `size` row numbers "
        "from it, index both X and Y with them, and append the pair to your list.",
    ),
    walkthrough=(
        "The row numbers are shuffled, and not the data. Using the same `rows` for `X` and for "
        "`Y` keeps each example with its target, and indexing by an array copies, so the caller's "
        "arrays are untouched. The last slice may run past the end of `order`; it is then just "
        "shorter, which gives the short last batch with no special case."
    ),
)
