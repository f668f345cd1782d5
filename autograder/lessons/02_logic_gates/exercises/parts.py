"""The two parts that every neuron needs: the sigmoid and the bias unit."""

from collections.abc import Iterator

import numpy as np

from autograder.content import Exercise, Mistake
from autograder.content.draws import numbers
from helpers.checking import Case


def sigmoid_cases(rng: np.random.Generator) -> Iterator[Case]:
    yield Case((round(rng.uniform(0.5, 3), 2),), note="a single number")
    yield Case((np.array([-rng.uniform(1, 3), 0, rng.uniform(1, 3)]).round(2),))
    yield Case((rng.permutation([-4, -3, -2, -1, 1, 2, 3, 4])[:4],), note="whole numbers")
    large = float(rng.integers(800, 1000))
    yield Case((np.array([-large, *numbers(rng, 2), large]),), note="very large values")
    yield Case((numbers(rng, 2, int(rng.integers(3, 6)), limit=6),), note="a table")


SIGMOID = Exercise(
    name="sigmoid",
    cases=sigmoid_cases,
    mistakes=[
        Mistake(
            "denominator-not-bracketed",
            "return 1 / 1 + np.exp(-z)",
            "You get 1 + e⁻ᶻ, which is only the bottom of the fraction. Python divides before it "
            "adds, so the whole denominator needs brackets round it; see 'The sigmoid'.",
        ),
        Mistake(
            "one-plus-dropped",
            ("return 1 / np.exp(-z)", "return np.exp(-z)"),
            "Your result is a plain exponential, which can grow without limit. It is the 1 added "
            "in the denominator that keeps the sigmoid below 1; see 'The sigmoid'.",
        ),
        Mistake(
            "exponent-sign",
            ("return 1 / (1 + np.exp(z))", "return np.exp(-z) / (1 + np.exp(-z))"),
            "Your curve is the mirror image of the sigmoid: it falls from 1 to 0. For a large z "
            "the exponential should be tiny, so look at the sign of its power; see 'The sigmoid'.",
        ),
        Mistake(
            "numbers-only",
            "import math\nreturn 1 / (1 + math.exp(-z))",
            "This works for one number and fails on an array. The functions in `math` take one "
            "number at a time; NumPy's work on every entry at once; see 'The sigmoid'.",
        ),
        Mistake(
            "overflows-to-nan",
            "return np.exp(z) / (1 + np.exp(z))",
            "Your formula is right on paper, but gives nan for a very large z. There eᶻ "
            "overflows to infinity, and infinity over infinity has no value. Use the form with "
            "only one exponential in it; see 'The sigmoid'.",
        ),
        Mistake(
            "minus-in-denominator",
            ("return 1 / (1 - np.exp(-z))", "return 1 / (1 - np.exp(z))"),
            "You subtract the exponential from 1, so at z = 0 you divide by zero. The "
            "exponential is added, and the only minus sign is in its power; see 'The sigmoid'.",
        ),
        Mistake(
            "array-in-if",
            "if z >= 0:\n    return 1 / (1 + np.exp(-z))\nreturn np.exp(z) / (1 + np.exp(z))",
            "This works for one number, but fails on an array, as happens when an `if` is asked "
            "about many entries at once. The one formula serves for both signs of z, with no "
            "`if`; see 'The sigmoid'.",
        ),
        Mistake(
            "e-rounded",
            tuple(f"return 1 / (1 + {e} ** -z)" for e in ("2.7", "2.71", "2.72", "2.718")),
            "You are very close: these are the values for e rounded to a few digits. NumPy has a "
            "function for exact powers of e; see 'The sigmoid'.",
        ),
        Mistake(
            "hard-step",
            ("return (z >= 0) * 1.0", "return (z > 0) * 1.0"),
            "You return only 0 or 1. The sigmoid passes smoothly through every value between "
            "them, and learning will depend on that; see 'The sigmoid'.",
        ),
        Mistake(
            "e-undefined",
            "return 1 / (1 + e**-z)",
            "Python has no number called `e`. NumPy has a function that raises e to a power; see "
            "'The sigmoid'.",
        ),
    ],
    hints=(
        "Build the formula from the inside out: negate z, raise e to that power, add 1, and "
        "divide 1 by the result.",
        "`np.exp` raises e to every entry of an array, and arithmetic works entry by entry, so "
        "code for one number also works for a table.",
        "One line is enough: 1 divided by a bracket, and inside the bracket 1 plus `np.exp` of "
        "minus z.",
    ),
    walkthrough=(
        "Every operation here acts entry by entry, so the result has the shape of `z`, whatever "
        "that is. The brackets make the whole sum the denominator.\n\n"
        "For z = −1000, `np.exp(-z)` overflows to `inf` and NumPy may warn, but 1 / `inf` is 0, "
        "the right answer. The form eᶻ / (1 + eᶻ) is less lucky: at z = 1000 it is `inf / inf`, "
        "which is `nan`."
    ),
)


def add_bias_cases(rng: np.random.Generator) -> Iterator[Case]:
    yield Case((rng.permutation(np.arange(2, 10))[:6].reshape(3, 2),), note="whole numbers")
    yield Case((numbers(rng, 2, 3),))
    yield Case((numbers(rng, 1, 6),), note="one example")
    yield Case((numbers(rng, 7, 1),), note="one feature")
    yield Case((numbers(rng, 3, 3),), note="as many examples as features")
    ones_first = np.insert(numbers(rng, int(rng.integers(5, 8)), 3), 0, 1, axis=1)
    yield Case((ones_first,), note="the first feature happens to be 1 throughout")


ADD_BIAS = Exercise(
    name="add_bias",
    cases=add_bias_cases,
    mistakes=[
        Mistake(
            "bias-last",
            "return np.hstack([A, np.ones((len(A), 1))])",
            "Your ones are in the last column. The bias is θ₀, the first weight, so its 1 must "
            "come first to meet it; see 'The bias unit'.",
        ),
        Mistake(
            "bias-as-row",
            "return np.vstack([np.ones((1, A.shape[1])), A])",
            "You have added a row of ones, which is a new example. Every example needs a 1 of its "
            "own, and that makes a new column; see 'The bias unit'.",
        ),
        Mistake(
            "zeros-for-ones",
            "return np.hstack([np.zeros((len(A), 1)), A])",
            "Your new column holds zeros. The bias gets multiplied by that column, so zeros would "
            "wipe it out; see 'The bias unit'.",
        ),
        Mistake(
            "bias-left-out",
            "return A",
            "The table comes back as it went in. NumPy's joining functions return a new array "
            "and leave the old one alone, so it is their result you want; see 'The bias unit'.",
        ),
        Mistake(
            "one-added-to-values",
            "return A + 1",
            "You have added 1 to every value. Here 'add' means 'attach': the values stay as they "
            "are, and the table gets one column wider; see 'The bias unit'.",
        ),
        Mistake(
            "first-feature-overwritten",
            ("A = A.copy()\nA[:, 0] = 1\nreturn A", "A[:, 0] = 1\nreturn A"),
            "Your ones have replaced the first feature, which is lost. They need a new column of "
            "their own; see 'The bias unit'.",
        ),
        Mistake(
            "flat-ones",
            "return np.hstack([np.ones(len(A)), A])",
            "You are joining a flat array to a table. Both pieces need two dimensions: a column "
            "has shape (m, 1), not (m,); see 'The bias unit'.",
        ),
        Mistake(
            "ones-counted-by-features",
            "return np.hstack([np.ones((A.shape[1], 1)), A])",
            "Your column has as many ones as there are features, so it only fits a square table. "
            "It needs a 1 for each example; see 'The bias unit'.",
        ),
        Mistake(
            "table-flattened",
            (
                "return np.insert(A, 0, 1)",
                "return np.append(np.ones((len(A), 1)), A)",
            ),
            "Your result is one flat array. Unless they are given an axis, `np.insert` and "
            "`np.append` flatten a table before they start; see 'The bias unit'.",
        ),
        Mistake(
            "values-truncated",
            "B = np.full((len(A), A.shape[1] + 1), 1)\nB[:, 1:] = A\nreturn B",
            "The layout is right, but the features have lost their decimals. An array of "
            "integers cuts short whatever you store in it; `np.ones` makes floats; see 'The bias "
            "unit'.",
        ),
        Mistake(
            "shape-not-a-tuple",
            "return np.hstack([np.ones(len(A), 1), A])",
            "NumPy is taking your second size for a type of number. A shape is one argument, a "
            "tuple, so it needs its own brackets inside those of the call; see 'The bias unit'.",
        ),
        Mistake(
            "pieces-not-in-a-list",
            "return np.hstack(np.ones((len(A), 1)), A)",
            "You hand `np.hstack` the two pieces separately. It takes one argument, a list of the "
            "pieces, so they need square brackets round them; see 'The bias unit'.",
        ),
        Mistake(
            "list-returned",
            "return [[1, *row] for row in A]",
            "The numbers are right, but they are in a Python list, which has no shape and does no "
            "arithmetic. `np.array` turns a list into an array; see 'The bias unit'.",
        ),
    ],
    hints=(
        "Make the column of ones first, and then join it to the table. What shape must the "
        "column have?",
        "It needs as many rows as `A`, and one column. `np.ones` takes that shape as a single "
        "tuple, so there are two pairs of brackets.",
        "`len(A)` is the number of rows. Give `np.hstack` a list of two arrays: your column "
        "first, then `A`.",
    ),
    walkthrough=(
        "`len(A)` is m, so `ones` has shape `(m, 1)`: a table with one column. `np.hstack` needs "
        "pieces with the same number of rows, and joins `(m, 1)` and `(m, n)` into "
        "`(m, n + 1)`. It builds a new array, so `A` is unchanged.\n\n"
        "`np.column_stack([np.ones(len(A)), A])` and `np.insert(A, 0, 1, axis=1)` work too."
    ),
)
