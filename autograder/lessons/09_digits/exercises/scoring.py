"""`accuracy` and `confusion_matrix`: counting a classifier's hits and misses."""

from collections.abc import Iterator

import numpy as np

from autograder.content import Exercise, Mistake
from helpers.checking import Case

PRESENT, ABSENT = "every class appears", "some classes never appear"


def accuracy_cases(rng: np.random.Generator) -> Iterator[Case]:
    def case(m: int, right: int, note: str = "") -> Case:
        y = rng.integers(0, 10, m)
        predicted = y.copy()
        wrong = rng.permutation(m)[right:]
        predicted[wrong] = (y[wrong] + rng.integers(2, 9, len(wrong))) % 10
        return Case((predicted, y), note=note)

    yield case(4, 3)
    yield case(1, 1, "a single example")
    yield case(3, 0, "none is right")
    yield case(7, int(rng.integers(1, 7)))
    yield case(int(rng.integers(17, 30)), int(rng.integers(9, 16)))


def confusion_cases(rng: np.random.Generator) -> Iterator[Case]:
    def case(m: int, used: int, k: int, note: str = "") -> Case:
        predicted, y = rng.integers(0, used, (2, m))
        y[:used] = rng.permutation(used)
        # Class 0 is read as 1 more than once and 1 never as 0: repeats, and no symmetry.
        predicted[y == 1] = 1
        predicted[-2:], y[-2:] = 1, 0
        return Case((predicted, y, k), PRESENT if used == k else ABSENT, note=note)

    yield case(5, 2, 2)
    yield case(8, 3, 3)
    yield case(6, 2, 3, "the top class never appears")
    yield Case((np.array([rng.integers(1, 3)]), np.array([3]), 5), ABSENT, note="one example")
    yield case(int(rng.integers(25, 35)), 10, 10)


ACCURACY = Exercise(
    name="accuracy",
    cases=accuracy_cases,
    mistakes=[
        Mistake(
            "percentage",
            "return 100 * np.mean(predicted == y)",
            "This is a percentage. Return a fraction between 0 and 1, and leave percentages to "
            "the code that prints it; see 'Keeping score'.",
        ),
        Mistake(
            "count-not-fraction",
            "return np.sum(predicted == y)",
            "This is the number of right answers. Scores on sets of different sizes can be "
            "compared only as fractions; see 'Keeping score'.",
        ),
        Mistake(
            "error-rate",
            "return np.mean(predicted != y)",
            "This is the fraction that is wrong, called the error rate; see 'Keeping score'.",
        ),
        Mistake(
            "not-averaged",
            "return predicted == y",
            "This says of each prediction whether it is right. One step is left, to turn those "
            "answers into a single number; see 'Keeping score'.",
        ),
        Mistake(
            "every-comparison-counted",
            "return len(predicted == y) / len(y)",
            "You get 1 whatever the predictions are. A comparison has an entry for every example, "
            "True or False, and `len` counts both kinds; see 'Keeping score'.",
        ),
        Mistake(
            "all-or-nothing",
            "return float(np.all(predicted == y))",
            "You get 0 unless every prediction is right. Look for `//`, which drops the fraction, "
            "or a comparison of the arrays as wholes; see 'Keeping score'.",
        ),
        Mistake(
            "labels-subtracted",
            (
                "return 1 - np.mean(np.abs(predicted - y))",
                "return np.mean(np.abs(predicted - y))",
                "return np.mean(predicted - y)",
            ),
            "The result depends on how far apart the labels are. They are names and not amounts: "
            "reading a 7 as an 8 is as wrong as reading it as a 1; see 'Keeping score'.",
        ),
        Mistake(
            "rounded",
            "return round(np.mean(predicted == y), 2)",
            "The fraction has been rounded, and good networks differ in the third decimal place. "
            "Leave rounding to the code that prints it; see 'Keeping score'.",
        ),
    ],
    hints=(
        "Compare the two arrays entry by entry. What do you get?",
        "In arithmetic, True counts as 1 and False as 0.",
        "The mean of an array of True and False is the fraction that is True.",
    ),
    walkthrough=(
        "`predicted == y` has `True` wherever a prediction is right. `True` counts as 1 and "
        "`False` as 0, so the mean is the number right divided by the number of examples."
    ),
)


def counting(line: str = "C[t, p] += 1", size: str = "k", result: str = "C") -> str:
    """Return a body for `confusion_matrix` that is right but for the parts given."""
    return (
        f"C = np.zeros(({size}, {size}), dtype=int)\n"
        f"for t, p in zip(y, predicted):\n    {line}\nreturn {result}"
    )


CONFUSION_MATRIX = Exercise(
    name="confusion_matrix",
    cases=confusion_cases,
    mistakes=[
        Mistake(
            "transposed",
            counting("C[p, t] += 1"),
            "Your rows are the predictions and your columns the true labels. Some books do it "
            "that way round; ours has the truth in the rows; see 'Which digits get confused'.",
        ),
        Mistake(
            "repeats-counted-once",
            "C = np.zeros((k, k), dtype=int)\nC[y, predicted] += 1\nreturn C",
            "No count is above 1. Either a cell is set to 1 and not raised by 1, or `+=` is used "
            "with whole arrays of indices, where a repeated pair counts only once; "
            "see 'Which digits get confused'.",
        ),
        Mistake(
            "every-label-with-every-prediction",
            counting("for p in predicted: C[t, p] += 1"),
            "Your counts add up to m × m, because every label is paired with every prediction, as "
            "happens with one loop inside another. A label goes only with the prediction in the "
            "same place; see 'Which digits get confused'.",
        ),
        Mistake(
            "size-from-the-labels",
            (counting(size="max(y.max(), predicted.max()) + 1"), counting(size="len(set(y))")),
            "The table is too small when a class is missing from the labels. Its size comes from "
            "`k`, and a missing class has a row of zeros; see 'Which digits get confused'.",
        ),
        Mistake(
            "always-ten-classes",
            counting(size="10"),
            "The table is always 10 × 10. The number of classes is the argument `k`; "
            "see 'Which digits get confused'.",
        ),
        Mistake(
            "labels-from-one",
            counting("C[t - 1, p - 1] += 1"),
            "Every count is one row up and one column left, with class 0 wrapped round to the "
            "end. Labels start at 0, like indices; see 'Which digits get confused'.",
        ),
        Mistake(
            "errors-only",
            counting("C[t, p] += t != p"),
            "The diagonal is empty. Right answers are counted too, so that each row adds up to "
            "the number of examples of its class; see 'Which digits get confused'.",
        ),
        Mistake(
            "hits-only",
            counting("C[t, p] += t == p"),
            "Only the diagonal is filled. The wrong answers are the point of the table, and each "
            "has a cell; see 'Which digits get confused'.",
        ),
        Mistake(
            "fractions-not-counts",
            (counting(result="C / len(y)"), counting(result="C / C.sum(axis=1, keepdims=True)")),
            "These are fractions. The table should hold plain counts, which add up to the number "
            "of examples; see 'Which digits get confused'.",
        ),
    ],
    hints=(
        "Think of a tally: start with a table of zeros, and make one mark for each example.",
        "An example's true label picks the row, and its prediction picks the column.",
        "Make a (k, k) array of zeros. Loop over `zip(y, predicted)`, and add 1 to the one cell "
        "that each pair points to.",
    ),
    walkthrough=(
        "Each example adds 1 to one cell: the true label picks the row and the prediction the "
        "column. The size comes from `k`, so a class that never appears keeps its row of zeros. "
        "The loop is quick enough for 10,000 examples; `np.add.at(counts, (y, predicted), 1)` "
        "does the same without one, and unlike `counts[y, predicted] += 1` it counts repeats."
    ),
)
