"""One neuron, applied to a batch of examples."""

from collections.abc import Iterator

import numpy as np

from autograder.content import Exercise, Mistake
from autograder.content.draws import numbers
from helpers.checking import Case


def neuron_cases(rng: np.random.Generator) -> Iterator[Case]:
    yield Case((numbers(rng, 3), numbers(rng, 2, 2)))
    yield Case((numbers(rng, 4), numbers(rng, 1, 3)), note="one example")
    yield Case((numbers(rng, 2), numbers(rng, 5, 1)), note="one input")
    yield Case((numbers(rng, 3), numbers(rng, 3, 2)), note="as many examples as weights")
    bits = rng.permutation([[0, 0], [0, 1], [1, 0], [1, 1]])
    yield Case((numbers(rng, 3, limit=3), bits), note="whole numbers")
    n = int(rng.integers(3, 6))
    yield Case((numbers(rng, n + 1), numbers(rng, int(rng.integers(7, 10)), n)))


NEURON = Exercise(
    name="neuron",
    cases=neuron_cases,
    mistakes=[
        Mistake(
            "bias-unit-missing",
            ("return sigmoid(X @ theta)", "return sigmoid(np.dot(X, theta))"),
            "Your product has n inputs on one side and n + 1 weights on the other. `X` arrives "
            "without its column of ones, so θ₀ has nothing to multiply; see 'The bias unit'.",
        ),
        Mistake(
            "bias-left-out",
            "return sigmoid(X @ theta[1:])",
            "These are the activations of a neuron with no bias: θ₀ is never used. It is part of "
            "the weighted sum; see 'The bias unit'.",
        ),
        Mistake(
            "bias-last",
            "return sigmoid(X @ theta[:-1] + theta[-1])",
            "You treat the last entry of `theta` as the bias. In this course it is the first; "
            "see 'The bias unit'.",
        ),
        Mistake(
            "no-activation",
            "return add_bias(X) @ theta",
            "You return the weighted sum z, which is right so far. The neuron then squashes it "
            "into the range 0 to 1; see 'A neuron is logistic regression'.",
        ),
        Mistake(
            "products-not-added",
            "return sigmoid(add_bias(X) * theta)",
            "You get a value for every weight, where each example should give one. `*` multiplies "
            "but does not add the products up; see 'Putting the neuron together'.",
        ),
        Mistake(
            "product-order",
            (
                "return sigmoid(theta @ add_bias(X))",
                "return sigmoid(np.dot(theta, add_bias(X)))",
                "return sigmoid(add_bias(X).T @ theta)",
            ),
            "Your product pairs the weights with the examples, so it only runs when their numbers "
            "happen to match. Rows are examples: the sizes that meet must both be n + 1; see "
            "'Putting the neuron together'.",
        ),
        Mistake(
            "squashed-too-early",
            (
                "return sigmoid(add_bias(X)) @ theta",
                "return add_bias(sigmoid(X)) @ theta",
                "return sigmoid(add_bias(X) * theta).sum(axis=1)",
            ),
            "You apply the sigmoid before the adding up. It comes last, and acts on the finished "
            "sum; check where its bracket closes, and see 'Putting the neuron together'.",
        ),
        Mistake(
            "bias-after-sigmoid",
            "return sigmoid(X @ theta[1:]) + theta[0]",
            "You add the bias after the sigmoid, which can push the output outside 0 to 1. It is "
            "part of z; see 'A neuron is logistic regression'.",
        ),
        Mistake(
            "output-rounded",
            "return (sigmoid(add_bias(X) @ theta) >= 0.5) * 1.0",
            "You round the activations to 0 or 1. Return them as they are: 0.51 and 0.99 say "
            "different things; see 'A neuron is logistic regression'.",
        ),
        Mistake(
            "one-grand-total",
            "return sigmoid(np.sum(add_bias(X) * theta))",
            "You add up the products of all the examples into one z. Each row of `X` needs a sum "
            "of its own; see 'Putting the neuron together'.",
        ),
        Mistake(
            "column-returned",
            "return sigmoid(add_bias(X) @ theta.reshape(-1, 1))",
            "The activations are right, but they form a column of shape (m, 1). A table times a "
            "flat array gives the flat (m,) that is wanted; see 'Putting the neuron together'.",
        ),
        Mistake(
            "list-returned",
            "return list(sigmoid(add_bias(X) @ theta))",
            "The numbers are right, but they are in a Python list, which has no shape and does no "
            "arithmetic. `np.array` turns a list into an array; see 'Putting the neuron "
            "together'.",
        ),
    ],
    hints=(
        "You have written two of the three steps already, and the third is the product from "
        "lesson 1.",
        "Follow the shapes: `X` is (m, n) and `theta` is (n + 1,). What makes `X` fit?",
        "Put the bias unit on `X`, take the matrix product of that table with `theta`, and pass "
        "the whole result through your `sigmoid`.",
    ),
    walkthrough=(
        "Read it from the inside. `add_bias(X)` is `(m, n + 1)`. Its product with `theta`, "
        "`(n + 1,)`, is one weighted sum per example, `(m,)`, and the column of ones has brought "
        "the bias into each. `sigmoid` squashes every sum and keeps the shape.\n\n"
        "`sigmoid(X @ theta[1:] + theta[0])` is the same neuron in lesson 1's notation."
    ),
)
