"""`descend`: one step of gradient descent."""

from collections.abc import Iterator

import numpy as np

from autograder.content import Exercise, Mistake, draws
from helpers.checking import Case


def cases(rng: np.random.Generator) -> Iterator[Case]:
    for sizes in ([1, 1], [2, 3, 1], [2, 2, 2], [3, 2, int(rng.integers(4, 6)), 1]):
        rate = round(rng.uniform(0.1, 0.8), 2)
        yield Case((draws.network(rng, sizes), draws.network(rng, sizes), rate))
    thetas, grads = (draws.network(rng, [2, 2, 1]) for _ in range(2))
    yield Case((thetas, grads, round(rng.uniform(1.5, 3), 1)), note="a rate above 1")


def each(entry: str) -> str:
    """Return a body that works out this expression for every matrix `t` and its gradient `g`."""
    return f"return [{entry} for t, g in zip(thetas, grads)]"


DESCEND = Exercise(
    name="descend",
    cases=cases,
    mistakes=[
        Mistake(
            "gradient-added",
            each("t + rate * g"),
            "This step goes uphill. The gradient points the way in which the cost rises fastest, "
            "so the step must go against it; see 'One step downhill'.",
        ),
        Mistake(
            "rate-ignored",
            each("t - g"),
            "The step is the whole gradient, whatever the rate. The gradient gives the direction, "
            "and the rate scales the step; see 'One step downhill'.",
        ),
        Mistake(
            "rate-on-everything",
            (each("rate * (t - g)"), each("rate * t - g")),
            "The rate multiplies the weights themselves, so they would change even where the "
            "gradient is zero. It should scale only the gradient; see 'One step downhill'.",
        ),
        Mistake(
            "returns-the-step",
            (each("-rate * g"), each("rate * g")),
            "This is the step alone. Return where the step lands, starting from the present "
            "weights; see 'One step downhill'.",
        ),
        Mistake(
            "updates-in-place",
            (
                "for t, g in zip(thetas, grads):\n    t -= rate * g\nreturn thetas",
                "for i, g in enumerate(grads):\n    thetas[i] = thetas[i] - rate * g\n"
                "return thetas",
            ),
            "The step is written over the caller's weights. `-=` alters an array, and assigning "
            "to `thetas[i]` alters the list; a copy of the list still holds the same arrays. "
            "Build a new list of new arrays; see 'Keep the old weights'.",
        ),
        Mistake(
            "result-thrown-away",
            "for t, g in zip(thetas, grads):\n    t = t - rate * g\nreturn thetas",
            "The weights come back unchanged. Assigning to a loop's variable gives that name a "
            "new array, and puts nothing in the list; see 'Keep the old weights'.",
        ),
        Mistake(
            "biases-frozen",
            each("np.hstack([t[:, :1], (t - rate * g)[:, 1:]])"),
            "Column 0 does not move. The biases are left out of the penalty, but they are learned "
            "like every other parameter; see 'One step downhill'.",
        ),
        Mistake(
            "arithmetic-on-lists",
            "return thetas - rate * grads",
            "`thetas` and `grads` are Python lists, and arithmetic does not reach inside a list "
            "as it does an array. Take the matrices a pair at a time; see 'One step downhill'.",
        ),
        Mistake(
            "first-layer-only",
            "return [thetas[0] - rate * grads[0]]",
            "Only the first matrix comes back. Look for a `return` inside the loop; "
            "see 'One step downhill'.",
        ),
    ],
    hints=(
        "The rule is the same for every matrix, and `grads[i]` has the shape of `thetas[i]`.",
        "`zip(thetas, grads)` gives each matrix with its gradient. Collect the results in a new "
        "list, and keep away from `-=`.",
        "For each pair, work out the matrix minus the rate times its gradient. Return the list "
        "of those results.",
    ),
    walkthrough=(
        "`zip` pairs each Θ with its D. The subtraction makes a new array and the comprehension "
        "makes a new list, so the caller keeps the old weights. The biases need no special care: "
        "`backprop` has already left them out of the penalty."
    ),
)
