"""The ReLU, and the forward pass that uses it."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from autograder.content import Exercise, Mistake
from autograder.content.draws import numbers
from helpers.checking import Case

from .batches import batches, one_by_one


def relu_cases(rng: np.random.Generator) -> Iterator[Case]:
    def both_signs(*shape: int) -> np.ndarray:
        z = numbers(rng, *shape, limit=9)
        z.flat[:2] = rng.uniform(1.5, 9, 2).round(2) * [-1, 1]
        return z

    yield Case((both_signs(3),))
    yield Case((np.append(both_signs(2), [0, rng.uniform(0.2, 0.8)]).round(2),), note="a zero")
    yield Case((both_signs(2, 3),), note="a matrix")
    yield Case((both_signs(6).astype(int),), note="whole numbers")
    yield Case((both_signs(int(rng.integers(3, 6)), 2).astype(np.float32),), note="float32")


RELU = Exercise(
    name="relu",
    cases=relu_cases,
    mistakes=[
        Mistake(
            "one-decision-for-the-array",
            "return max(0, z)",
            "Python is being asked one yes-or-no question about a whole array, as its own `max` "
            "and `if` do. Each entry needs its own decision, which takes a NumPy function; see "
            "'A unit that does not flatten'.",
        ),
        Mistake(
            "largest-entry",
            ("return np.max(z, 0)", "return max(0, z.max())"),
            "You are picking out the largest entries, so the array shrinks. `np.max` does that, "
            "and reads its second argument as an axis. You want each entry compared with 0; see "
            "'A unit that does not flatten'.",
        ),
        Mistake(
            "negatives-kept",
            "return np.minimum(z, 0)",
            "You keep the negative entries and zero the positive ones. A ReLU does the opposite; "
            "see 'A unit that does not flatten'.",
        ),
        Mistake(
            "absolute-value",
            "return np.abs(z)",
            "Negative entries come out positive. A ReLU with a negative input is off, and gives "
            "exactly 0; see 'A unit that does not flatten'.",
        ),
        Mistake(
            "slope-for-value",
            "return (z > 0).astype(z.dtype)",
            "You give 1 for every positive entry. That is the ReLU's slope. Its value there is "
            "the entry itself; see 'A unit that does not flatten'.",
        ),
        Mistake(
            "capped-at-one",
            "return np.clip(z, 0, 1)",
            "Your values stop at 1, as a sigmoid's do. A ReLU has no ceiling, which is why its "
            "slope never fades; see 'A unit that does not flatten'.",
        ),
        Mistake(
            "negatives-removed",
            ("return z[z > 0]", "return z[z >= 0]"),
            "The negative entries are gone altogether, so the shape has changed. They keep their "
            "places and become 0; see 'A unit that does not flatten'.",
        ),
        Mistake(
            "becomes-float64",
            "return np.maximum(z, np.zeros(z.shape))",
            "The values are right, but float32 turns into float64. A new array such as "
            "`np.zeros(shape)` is float64, and so is what it touches; see 'Staying in float32'.",
        ),
    ],
    hints=(
        "Each entry of the result is the larger of two numbers. Which two?",
        "NumPy has a function that compares two arrays entry by entry. It is not `np.max`.",
        "`np.maximum` broadcasts, so one of its two arguments can be a plain number.",
    ),
    walkthrough=(
        "`np.maximum` compares entry by entry, and broadcasts the 0 against every entry of `z`. "
        "A plain Python number takes on the array's type, so float32 stays float32.\n\n"
        "`z[z < 0] = 0` gives the same values, but writes them into the caller's array."
    ),
)


def forward_body(
    hidden: str = "relu(Z)",
    output: str = "softmax(Z)",
    sums: str = "layer_sums(theta, A)",
    result: str = "kept",
) -> str:
    """Return the right body, with any of its parts replaced."""
    return (
        f"A, kept = X, [X]\nfor i, theta in enumerate(thetas):\n    Z = {sums}\n"
        f"    A = {hidden} if i < len(thetas) - 1 else {output}\n"
        f"    kept.append(A)\nreturn {result}"
    )


RELU_FORWARD = Exercise(
    name="relu_forward",
    cases=lambda rng, ours: (replace(case, args=case.args[:2]) for case in batches(rng, ours)),
    strain=one_by_one("relu_forward", tables=1),
    mistakes=[
        Mistake(
            "relu-before-softmax",
            forward_body(output="softmax(relu(Z))"),
            "The last layer's sums pass through the ReLU and then the softmax, so all negative "
            "scores look alike. That layer gets the softmax alone; see 'The new forward pass'.",
        ),
        Mistake(
            "no-softmax",
            (forward_body(output="relu(Z)"), forward_body(output="Z")),
            "Your hidden layers are right, but the outputs are not probabilities. The last layer "
            "is the one that uses the softmax; see 'The new forward pass'.",
        ),
        Mistake(
            "softmax-everywhere",
            forward_body(hidden="softmax(Z)"),
            "The hidden layers go through the softmax too. Only the outputs compete with each "
            "other; hidden units are ReLUs. See 'The new forward pass'.",
        ),
        Mistake(
            "sigmoid-still-used",
            (
                forward_body(hidden="sigmoid(Z)"),
                forward_body(output="sigmoid(Z)"),
                forward_body(sums="layer(theta, A)"),
                "return forward(thetas, X)",
            ),
            "A sigmoid is still at work. Lesson 3's `layer` and `forward` have one built in, and "
            "this network has none anywhere; see 'The new forward pass'.",
        ),
        Mistake(
            "hidden-layers-linear",
            forward_body(hidden="Z"),
            "Your hidden activations are the bare sums, negatives and all. Without the ReLU, the "
            "layers amount to a single linear one; see 'The new forward pass'.",
        ),
        Mistake(
            "bias-left-out",
            forward_body(sums="A @ theta[:, 1:].T"),
            "The biases play no part in your sums. They are column 0 of each Θ, and `layer_sums` "
            "adds them for you; see 'Staying in float32'.",
        ),
        Mistake(
            "output-only",
            forward_body(result="A"),
            "Your probabilities are right, but they are all that you return. Backpropagation "
            "needs every layer's activations, in a list; see 'The new forward pass'.",
        ),
        Mistake(
            "input-left-out",
            forward_body(result="kept[1:]"),
            "Your list starts one layer late: `X` itself is its first entry. See 'The new "
            "forward pass'.",
        ),
        Mistake(
            "input-fed-to-every-layer",
            forward_body(sums="layer_sums(theta, X)"),
            "Every layer is being given `X`. Each layer after the first reads the activations "
            "just computed; see 'The new forward pass'.",
        ),
        Mistake(
            "becomes-float64",
            forward_body(sums="np.hstack([np.ones((len(A), 1)), A]) @ theta.T"),
            "The values are right, but float32 turns into float64. The usual cause is "
            "`add_bias`, whose column of ones is float64; see 'Staying in float32'.",
        ),
    ],
    hints=(
        "This is lesson 3's `forward` with two changes: a new function for the hidden layers, "
        "and another for the last.",
        "Start a list with `X`. `thetas[:-1]` are the layers that use `relu`, and `thetas[-1]` "
        "is the one that uses `softmax`.",
        "Loop over all but the last Θ, appending the `relu` of `layer_sums` of that Θ and the "
        "list's last entry. After the loop do it once more, with the last Θ and `softmax`.",
    ),
    walkthrough=(
        "The loop covers the hidden layers, and each reads the list's latest entry. The output "
        "layer comes after the loop because it is the odd one out. With no hidden layer the loop "
        "runs zero times, and the softmax reads `X`.\n\n"
        "`layer_sums` adds the biases by broadcasting, so no float64 column of ones gets in."
    ),
)
