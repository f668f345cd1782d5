"""One layer: the shape of its weights, and what it computes."""

from collections.abc import Iterator

import numpy as np

from autograder.content import Exercise, Mistake
from autograder.content.draws import numbers
from helpers.checking import Case


def shapes_as(pair: str, count: str = "len(sizes) - 1") -> str:
    """Return a body that gives `pair` for each i below `count`."""
    return f"return [({pair}) for i in range({count})]"


RIGHT_PAIR = "sizes[i + 1], sizes[i] + 1"


def theta_shapes_cases(rng: np.random.Generator) -> Iterator[Case]:
    # Sizes at least 3 apart: adding 1 to the wrong one never gives another.
    for layers in (3, 2, 4, int(rng.integers(5, 7))):
        sizes = rng.choice(np.arange(2, 24, 3), layers, replace=False)
        yield Case((sizes.tolist(),), note="no hidden layer" if layers == 2 else "")
    width = int(rng.integers(3, 9))
    yield Case(([int(rng.integers(100, 800)), width, width, 1],), note="two layers of equal size")


THETA_SHAPES = Exercise(
    name="theta_shapes",
    cases=theta_shapes_cases,
    mistakes=[
        Mistake(
            "bias-column-missing",
            shapes_as("sizes[i + 1], sizes[i]"),
            "Every matrix is one column short. `sizes` does not count bias units, but each row "
            "needs a place for its bias; see 'The shape rule'.",
        ),
        Mistake(
            "shapes-in-out",
            (
                shapes_as("sizes[i] + 1, sizes[i + 1]"),
                shapes_as("sizes[i], sizes[i + 1] + 1"),
                shapes_as("sizes[i], sizes[i + 1]"),
            ),
            "Your rows count the layer that the weights come from. A row is a neuron of the "
            "layer that they go to, and the columns are its bias and its inputs; see 'The shape "
            "rule'.",
        ),
        Mistake(
            "bias-as-row",
            (shapes_as("sizes[i + 1] + 1, sizes[i]"), shapes_as("sizes[i + 1] + 1, sizes[i] + 1")),
            "Each matrix has a row too many. A bias unit is always 1 and computes nothing, so it "
            "has no row: it only adds a column to the matrix that reads it; see 'The shape rule'.",
        ),
        Mistake(
            "bias-on-first-layer-only",
            shapes_as("sizes[i + 1], sizes[i] + (i == 0)"),
            "Only your first matrix has a bias column. Every neuron has a bias, in every layer; "
            "see 'The shape rule'.",
        ),
        Mistake(
            "one-matrix-too-many",
            shapes_as(RIGHT_PAIR, "len(sizes)"),
            "You index past the end of a list. Matrices sit between layers, so there is one "
            "fewer of them than there are sizes; see 'The shape rule'.",
        ),
        Mistake(
            "last-matrix-missing",
            shapes_as(RIGHT_PAIR, "len(sizes) - 2"),
            "The matrix that leads into the output layer is missing. Remember that `range` "
            "already stops one short of its limit; see 'The shape rule'.",
        ),
        Mistake(
            "first-matrix-only",
            shapes_as(RIGHT_PAIR, "1"),
            "You return the first shape and no others. A `return` inside a loop ends it in its "
            "first round; see 'The shape rule'.",
        ),
        Mistake(
            "depth-hard-coded",
            shapes_as(RIGHT_PAIR, "2"),
            "This is right for three layers, but always tries to make two shapes. `sizes` may be "
            "of any length from two up; see 'The shape rule'.",
        ),
        Mistake(
            "every-layer-reads-input",
            shapes_as("sizes[i + 1], sizes[0] + 1"),
            "All your matrices are as wide as the first. Each layer reads the layer just before "
            "it, not the input; see 'The shape rule'.",
        ),
        Mistake(
            "index-wraps-round",
            shapes_as("sizes[i], sizes[i - 1] + 1", "len(sizes)"),
            "You have an extra shape at the front, leading from the output to the input. No "
            "weights lead into the input layer, and in Python index −1 is the last entry; see "
            "'The shape rule'.",
        ),
        Mistake(
            "matrices-for-shapes",
            f"return [np.zeros(({RIGHT_PAIR})) for i in range(len(sizes) - 1)]",
            "You return matrices of the right shapes. Only the shapes are wanted, each as a pair "
            "of numbers; see 'The shape rule'.",
        ),
    ],
    hints=(
        "Do it on paper for sizes 4, 6, 2. How many matrices are there, and which two sizes does "
        "each depend on?",
        "Matrix i sits between entries i and i + 1 of `sizes`. It has a row for each unit it "
        "leads to, and a column for each unit it comes from, plus one.",
        "Loop i over one fewer than the number of sizes. Each time, append a pair: the next size, "
        "and then this size plus 1. Return the list after the loop.",
    ),
    walkthrough=(
        "L layers have L − 1 gaps between them, so `i` stops one early. Matrix `i` has a row for "
        "each of the `sizes[i + 1]` neurons that it feeds, and each row holds a bias and "
        "`sizes[i]` weights.\n\nThe two `+ 1`s do different jobs: the one inside the square "
        "brackets moves to the next layer, and the one outside makes room for the bias."
    ),
)


def layer_cases(rng: np.random.Generator) -> Iterator[Case]:
    for m, n, units, note in [
        (1, 3, 2, "one example"),
        (4, 2, 1, "one neuron"),
        (2, 2, 3, "a square theta"),
        (3, 2, 3, "as many examples as neurons"),
        (int(rng.integers(7, 10)), int(rng.integers(4, 6)), int(rng.integers(2, 4)), ""),
    ]:
        yield Case((numbers(rng, units, n + 1), numbers(rng, m, n)), note=note)
    yield Case((numbers(rng, 4, 6, limit=0.8), rng.integers(1, 4, (7, 5))), note="whole numbers")


LAYER = Exercise(
    name="layer",
    cases=layer_cases,
    mistakes=[
        Mistake(
            "bias-unit-missing",
            ("return sigmoid(A @ theta.T)", "return sigmoid(np.dot(A, theta.T))"),
            "Your product has n values on one side and n + 1 weights on the other. `A` arrives "
            "without its column of ones; see 'Rows are examples'.",
        ),
        Mistake(
            "bias-left-out",
            "return sigmoid(A @ theta[:, 1:].T)",
            "These are the activations with all the biases ignored. Column 0 of `theta` holds "
            "them, and they are part of z; see 'From loops to matrices'.",
        ),
        Mistake(
            "bias-last",
            "return sigmoid(A @ theta[:, :-1].T + theta[:, -1])",
            "You treat the last column of `theta` as the biases. They are in column 0, so the "
            "bias unit goes in front; see 'Layers and their names'.",
        ),
        Mistake(
            "missing-transpose",
            (
                "return sigmoid(add_bias(A) @ theta)",
                "return sigmoid(np.dot(add_bias(A), theta))",
            ),
            "You pair each example with the columns of `theta`, but a neuron's weights are a "
            "row. That fails unless `theta` is square, and is then silently wrong; see 'Rows are "
            "examples'.",
        ),
        Mistake(
            "reshape-as-transpose",
            "return sigmoid(add_bias(A) @ theta.reshape(theta.shape[1], -1))",
            "The shapes fit, but the weights have been dealt to the wrong neurons. Reshaping "
            "keeps the reading order; only transposing turns rows into columns; see 'Rows are "
            "examples'.",
        ),
        Mistake(
            "elementwise-product",
            ("return sigmoid(add_bias(A) * theta)", "return sigmoid(add_bias(A) * theta.T)"),
            "You multiply the two tables entry by entry. Each neuron must also add its products "
            "up, which takes the matrix product; see 'From loops to matrices'.",
        ),
        Mistake(
            "no-activation",
            "return add_bias(A) @ theta.T",
            "You return the weighted sums z, and they are right. A layer then puts each one "
            "through the sigmoid; see 'From loops to matrices'.",
        ),
        Mistake(
            "examples-as-columns",
            "return sigmoid(theta @ add_bias(A).T)",
            "The numbers are right, but you have a column for each example. The next layer "
            "expects a row for each; see 'Rows are examples'.",
        ),
        Mistake(
            "one-example-formula",
            (
                "return sigmoid(theta @ add_bias(A))",
                "return sigmoid(np.dot(theta, add_bias(A)))",
            ),
            "You put `theta` on the left, as in the formula for one example. Here the examples "
            "are rows of a table, and the product has to be turned round; see 'Rows are examples'.",
        ),
        Mistake(
            "bias-column-returned",
            "return add_bias(sigmoid(add_bias(A) @ theta.T))",
            "The activations are right, but have a column of ones in front. Leave it off: the "
            "next layer attaches its own; see 'Rows are examples'.",
        ),
        Mistake(
            "bias-before-sigmoid",
            "return sigmoid(add_bias(add_bias(A) @ theta.T))",
            "You have an extra first column of 0.731, which is g(1): a bias unit has gone through "
            "the sigmoid. It belongs on the layer's input only; see 'Rows are examples'.",
        ),
        Mistake(
            "squashed-too-early",
            ("return sigmoid(add_bias(A)) @ theta.T", "return add_bias(sigmoid(A)) @ theta.T"),
            "You apply the sigmoid to the layer's input. It comes last, and acts on the weighted "
            "sums; check where its bracket closes, and see 'From loops to matrices'.",
        ),
        Mistake(
            "transpose-called",
            "return sigmoid(add_bias(A) @ theta.T())",
            "An array is followed by round brackets, so Python tries to call it. Like `.shape`, "
            "`.T` takes no brackets, and a product needs its operator written out; see 'Rows are "
            "examples'.",
        ),
    ],
    hints=(
        "This is your `neuron` from lesson 2, with a matrix of weights in place of a flat array. "
        "Write down the shape of each piece.",
        "With its bias unit `A` is (m, n + 1), and `theta` is (units, n + 1). You want "
        "(m, units), so the two n + 1's must meet in the middle.",
        "Attach the bias unit to `A`, take the matrix product with the transpose of `theta`, and "
        "apply `sigmoid` to the result.",
    ),
    walkthrough=(
        "`add_bias(A)` is `(m, n + 1)` and `theta.T` is `(n + 1, units)`, so their product is "
        "`(m, units)`. Its entry in row r and column i pairs example r with row i of `theta`: it "
        "is neuron i's weighted sum for that example. `sigmoid` squashes them all.\n\n"
        "The result has no bias column, so it can go straight into `layer` again."
    ),
)
