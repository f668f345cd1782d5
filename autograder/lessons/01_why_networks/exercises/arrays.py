"""First steps with arrays: the matrix product, axes and broadcasting."""

from collections.abc import Iterator

import numpy as np

from autograder.content import Exercise, Mistake
from autograder.content.draws import numbers
from helpers.checking import Case


def weighted_sum_cases(rng: np.random.Generator) -> Iterator[Case]:
    X, w = rng.permutation(np.arange(1, 7)).reshape(3, 2), rng.choice([-3, -2, 2, 3], 2, False)
    yield Case((X, w, int(rng.integers(2, 10))), note="whole numbers")
    for m, n, note in [
        (2, 3, ""),
        (3, 3, "as many examples as features"),
        (1, 7, "one example"),
        (7, 1, "one feature"),
        (int(rng.integers(6, 9)), int(rng.integers(4, 6)), ""),
    ]:
        yield Case((numbers(rng, m, n), numbers(rng, n), numbers(rng, 1).item()), note=note)


WEIGHTED_SUM = Exercise(
    name="weighted_sum",
    cases=weighted_sum_cases,
    mistakes=[
        Mistake(
            "bias-left-out",
            "return X @ w",
            "Every score is out by exactly `b`. You have multiplied and added the features "
            "correctly, but the bias is part of the score too; see 'Two kinds of multiplication'.",
        ),
        Mistake(
            "products-not-added",
            ("return X * w + b", "return X * w"),
            "You return one number per feature of each example, where each example should get a "
            "single score. The features have been multiplied by their weights, but the products "
            "have not been added up; see 'Two kinds of multiplication'.",
        ),
        Mistake(
            "bias-per-feature",
            "return (X * w + b).sum(axis=1)",
            "With n features, your scores contain the bias n times. It belongs to the whole sum, "
            "not to each product in it; see 'Two kinds of multiplication'.",
        ),
        Mistake(
            "bias-multiplied",
            ("return X @ (w + b)", "return (X + b) @ w", "return X @ w * b"),
            "The bias is getting caught up in the multiplication. It is multiplied by nothing: it "
            "joins the score after the products are added up; see 'Two kinds of multiplication'.",
        ),
        Mistake(
            "bias-subtracted",
            "return X @ w - b",
            "Your scores have the bias taken away. In this course it is always added, and is "
            "itself negative when it needs to be; see 'Two kinds of multiplication'.",
        ),
        Mistake(
            "added-down-columns",
            ("return (X * w).sum(axis=0) + b", "return sum(X * w) + b"),
            "You get one total per feature, so you are adding down the columns and mixing "
            "different examples. A score adds along one row; see 'Two kinds of multiplication'.",
        ),
        Mistake(
            "one-grand-total",
            ("return np.sum(X * w) + b", "return np.sum(X @ w + b)"),
            "You return a single total for the whole table. Each row is a separate example and "
            "needs a score of its own; see 'Two kinds of multiplication'.",
        ),
        Mistake(
            "product-order",
            ("return w @ X + b", "return np.dot(w, X) + b", "return X.T @ w + b"),
            "Your product pairs the weights with the examples of `X`, so it only runs when there "
            "happen to be as many examples as features. Order matters in a matrix product: the "
            "two sizes that meet in the middle must both be n; see 'Two kinds of multiplication'.",
        ),
        Mistake(
            "first-example-only",
            "return X[0] @ w + b",
            "You return the right score for the first example and none for the rest. If you use "
            "a loop, remember that `return` ends it at once; see 'Two kinds of multiplication'.",
        ),
        Mistake(
            "two-features-assumed",
            "return w[0] * X[:, 0] + w[1] * X[:, 1] + b",
            "This is right for two features, but it uses exactly two however many there are. One "
            "operation does the same for any number; see 'Two kinds of multiplication'.",
        ),
        Mistake(
            "column-returned",
            "return X @ w.reshape(-1, 1) + b",
            "The scores are right, but they are in a table with one column, shape (m, 1). A flat "
            "array, shape (m,), is a different thing to NumPy; see 'Arrays and shapes'.",
        ),
        Mistake(
            "list-returned",
            "return list(X @ w + b)",
            "The numbers are right, but they are in a Python list, which has no shape and does no "
            "arithmetic. `np.array` turns a list into an array; see 'Arrays and shapes'.",
        ),
        Mistake(
            "scores-squashed",
            "return squash(X @ w + b)",
            "You return the probabilities h. This function stops one step earlier, at the scores "
            "z, which may be any size; see 'A program that learns'.",
        ),
    ],
    hints=(
        "For one example you multiply each feature by its weight, add up the products, and add "
        "the bias. Which of NumPy's two multiplications also does the adding up?",
        "`X` is (m, n) and `w` is (n,). Put them in the order in which the two n's meet, and "
        "the result has shape (m,).",
        "Take the matrix product of the table and the weights, as the shopping example does with "
        "baskets and prices. Add the bias to the result, and `return` it. No loop is needed.",
    ),
    walkthrough=(
        "`X @ w` takes each row of `X`, multiplies it by `w` entry by entry and adds up the "
        "products. The shapes are `(m, n) @ (n,)`: the two `n`s meet and vanish, leaving `(m,)`. "
        "Adding the single number `b` to that array adds it to every score.\n\n"
        "`(X * w).sum(axis=1) + b` gives the same result, with the multiplying and the adding "
        "as two steps."
    ),
)


def centre_columns_cases(rng: np.random.Generator) -> Iterator[Case]:
    # Each column lies in a range of its own, so no mean is zero and no two are equal.
    steps = np.array([-1.0, 0.0, 1.0])[:, None] * rng.integers(2, 5, 2)
    yield Case((rng.permutation(steps) + rng.integers([5, 20], [10, 30]),))
    for m, n, note in [
        (2, 3, ""),
        (3, 3, "as many examples as features"),
        (1, 7, "one example"),
        (7, 1, "one feature"),
        (int(rng.integers(6, 9)), int(rng.integers(4, 6)), ""),
    ]:
        yield Case(((numbers(rng, m, n) + 4 * np.arange(1, n + 1)).round(2),), note=note)


CENTRE_COLUMNS = Exercise(
    name="centre_columns",
    cases=centre_columns_cases,
    mistakes=[
        Mistake(
            "one-overall-mean",
            "return X - X.mean()",
            "You subtract the same number everywhere: the mean of the whole table. Each feature "
            "needs its own mean, so NumPy must be told which way to average; see 'Axes'.",
        ),
        Mistake(
            "row-means",
            ("return X - X.mean(axis=1)", "return X - X.mean(axis=1, keepdims=True)"),
            "You have one mean per example, where you need one per feature. The axis that you "
            "name is the one that disappears; see 'Axes'.",
        ),
        Mistake(
            "centred-in-place",
            "X -= X.mean(axis=0)\nreturn X",
            "The numbers you return are right, but you wrote them into `X` itself, so the "
            "caller's data is gone. Operators such as `-=` change the array that they are given; "
            "see 'Views and copies'.",
        ),
        Mistake(
            "subtraction-reversed",
            "return X.mean(axis=0) - X",
            "Every sign is the wrong way round: you take the data from the mean. A value above "
            "its column's mean should come out positive; see 'Broadcasting'.",
        ),
        Mistake(
            "sum-for-mean",
            "return X - X.sum(axis=0)",
            "You subtract each column's total. Its mean is that total divided by the number of "
            "examples; see 'Axes'.",
        ),
        Mistake(
            "means-returned",
            "return X.mean(axis=0)",
            "These are the right means, which is the first half. The second is to take them away "
            "from every row of the table; see 'Broadcasting'.",
        ),
        Mistake(
            "divided-by-mean",
            "return X / X.mean(axis=0)",
            "You divide by the means, so your columns average 1. Centring slides each column "
            "along until it averages 0, without stretching it; see 'Broadcasting'.",
        ),
        Mistake(
            "mean-not-called",
            "return X - X.mean",
            "You subtract a method, not the result of calling it. Unlike `shape`, `mean` needs "
            "round brackets after it, and the axis goes inside them; see 'Axes'.",
        ),
    ],
    hints=(
        "There are two steps: find one mean for each column, then take those means away from "
        "every row.",
        "You want n means from an (m, n) table, so the axis of length m has to disappear. Which "
        "number does that axis have?",
        "The `mean` method along axis 0 gives shape (n,). Subtract that from `X` with an "
        "ordinary minus sign, and broadcasting repeats it for every row.",
    ),
    walkthrough=(
        "`X.mean(axis=0)` averages down the rows and leaves one number per column, shape `(n,)`. "
        "In `(m, n) - (n,)` the last sizes agree, so broadcasting uses the same means for every "
        "row.\n\nA plain `-` builds a new array. `X -= ...` would give the same numbers, but "
        "would overwrite the caller's table with them."
    ),
)
