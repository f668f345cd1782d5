"""The softmax and its cost."""

from collections.abc import Iterator

import numpy as np

from autograder.content import Exercise, Mistake
from autograder.content.draws import numbers, targets
from helpers.checking import Case


def softmax_cases(rng: np.random.Generator) -> Iterator[Case]:
    def quarters(m: int) -> np.ndarray:
        """Return scores that float32 holds exactly, even with thousands added."""
        return rng.choice(np.arange(-12, 13) / 4, (m, 3), replace=False)

    usual, extreme = "ordinary scores", "extreme scores"
    yield Case((numbers(rng, 1, 3),), usual, note="one example")
    yield Case((numbers(rng, 2, 3),), usual)
    yield Case((numbers(rng, 3, 3),), usual, note="as many examples as classes")
    yield Case(
        (numbers(rng, int(rng.integers(5, 8)), 4).astype(np.float32),), usual, note="float32"
    )
    yield Case((rng.permutation(8).reshape(4, 2) - 3,), usual, note="whole numbers")
    yield Case((quarters(1) + 1000,), extreme, note="large scores")
    yield Case((quarters(2) + [[900], [-900]],), extreme, note="rows far apart")
    yield Case((quarters(2) + [900, -2000, 900],), extreme, note="classes far apart")


def shifted(by: str, total: str = "E.sum(axis=1, keepdims=True)") -> str:
    return f"E = np.exp(Z - {by})\nreturn E / {total}"


ROW_MAXIMUM = "Z.max(axis=1, keepdims=True)"

SOFTMAX = Exercise(
    name="softmax",
    cases=softmax_cases,
    mistakes=[
        Mistake(
            "overflows",
            shifted("0"),
            "You are right on ordinary scores, but a score of 1000 gives nan: its exponential is "
            "too large to store. See 'Keeping the exponentials in range'.",
        ),
        Mistake(
            "one-shift-for-all-rows",
            shifted("Z.max()"),
            "You get nan when one row lies far below another. With one shift for the whole "
            "matrix, all of that row's exponentials round to 0. Each row needs its own; see "
            "'Keeping the exponentials in range'.",
        ),
        Mistake(
            "shift-too-small",
            (shifted("Z.mean(axis=1, keepdims=True)"), shifted("Z.min(axis=1, keepdims=True)")),
            "You get nan when the scores within one row are far apart, because a large exponent "
            "is left after your shift. None should be above 0; see 'Keeping the exponentials in "
            "range'.",
        ),
        Mistake(
            "shifted-on-one-side",
            (
                shifted(ROW_MAXIMUM, "np.exp(Z).sum(axis=1, keepdims=True)"),
                f"return np.exp(Z) / np.exp(Z - {ROW_MAXIMUM}).sum(axis=1, keepdims=True)",
            ),
            "Your rows do not add up to 1, because the scores are shifted on only one side of the "
            "fraction. The shift cancels when the top and the bottom use the same exponentials; "
            "see 'Keeping the exponentials in range'.",
        ),
        Mistake(
            "wrong-axis",
            (
                shifted("0", "E.sum(axis=0)"),
                shifted("Z.max(axis=0)", "E.sum(axis=0)"),
                shifted(ROW_MAXIMUM, "E.sum(axis=0)"),
            ),
            "Your columns add up to 1, so the examples compete with each other. It is the "
            "classes of one example, along a row, that share; see 'Outputs that compete'.",
        ),
        Mistake(
            "one-total-for-all-rows",
            (
                shifted("0", "E.sum()"),
                shifted("Z.max()", "E.sum()"),
                shifted(ROW_MAXIMUM, "E.sum()"),
            ),
            "Your whole matrix adds up to 1, which is right only for a single example. Each row "
            "is divided by its own total; see 'Outputs that compete'.",
        ),
        Mistake(
            "row-values-not-a-column",
            (
                shifted("0", "E.sum(axis=1)"),
                shifted("Z.max(axis=1)", "E.sum(axis=1)"),
                shifted(ROW_MAXIMUM, "E.sum(axis=1)"),
                shifted("Z.max(axis=1)"),
            ),
            "You have one number per row, but in shape (m,), which broadcasting lays along the "
            "columns. It has to stand upright, as (m, 1); see 'Outputs that compete'.",
        ),
        Mistake(
            "no-exponential",
            "return Z / Z.sum(axis=1, keepdims=True)",
            "You share out the scores themselves, so a probability can be negative. The "
            "exponential makes them all positive first; see 'Outputs that compete'.",
        ),
        Mistake(
            "divided-by-the-scores",
            shifted(ROW_MAXIMUM, "Z.sum(axis=1, keepdims=True)"),
            "Your rows do not add up to 1, because you divide by the total of the scores. The "
            "total that is shared out is that of their exponentials; see 'Outputs that compete'.",
        ),
        Mistake(
            "never-divided",
            shifted(ROW_MAXIMUM, "1"),
            "The largest entry of each row is 1, and the row adds up to more. The exponentials "
            "still have to be shared out; see 'Outputs that compete'.",
        ),
        Mistake(
            "exponent-negated",
            (
                f"Z = -Z\n{shifted(ROW_MAXIMUM)}",
                f"E = np.exp({ROW_MAXIMUM} - Z)\nreturn E / E.sum(axis=1, keepdims=True)",
            ),
            "Your lowest score gets the highest probability. Unlike the sigmoid's, this exponent "
            "has no minus sign; see 'Outputs that compete'.",
        ),
    ],
    hints=(
        "There are three steps: shift each row, take exponentials, and share out each row.",
        "You need each row's maximum and, later, each row's sum. Both must have shape (m, 1) to "
        "broadcast against (m, K).",
        "`max` and `sum` both take `axis=1, keepdims=True`. Subtract the first from `Z`, apply "
        "`np.exp`, and divide what you get by its own row sums.",
    ),
    walkthrough=(
        "After the shift, each row's largest exponent is 0. So no exponential is above 1, and "
        "the row's sum is at least 1: nothing overflows and nothing is divided by zero.\n\n"
        "`keepdims=True` leaves the maxima and the sums as (m, 1) columns, which broadcast "
        "along the rows that they came from."
    ),
)


def cost_cases(rng: np.random.Generator) -> Iterator[Case]:
    for m, k, note in [
        (1, 3, "one example"),
        (2, 3, ""),
        (3, 3, "as many examples as classes"),
        (5, 2, ""),
        (int(rng.integers(6, 9)), 4, ""),
    ]:
        # Hundredths that add up to 1 are easy to read, and none is small enough for an ε to show.
        H = (10 + rng.multinomial(100 - 10 * k, rng.dirichlet(np.full(k, 2), m))) / 100
        yield Case((H, targets(rng, m, k)), note=note)


SOFTMAX_CROSS_ENTROPY = Exercise(
    name="softmax_cross_entropy",
    cases=cost_cases,
    mistakes=[
        Mistake(
            "both-log-terms",
            "return cross_entropy(H, Y)",
            "This is lesson 4's cost, which also charges for every wrong class. With a softmax "
            "only the right class's probability counts; see 'A cost for probabilities'.",
        ),
        Mistake(
            "wrong-sign",
            "return np.sum(Y * np.log(H)) / len(H)",
            "Your cost has the right size but is negative. The log of a probability is below 0, "
            "and a cost should be above it; see 'A cost for probabilities'.",
        ),
        Mistake(
            "not-averaged",
            "return -np.sum(Y * np.log(H))",
            "Your cost is m times too large: it is the total over the examples, where the "
            "average is wanted. See 'A cost for probabilities'.",
        ),
        Mistake(
            "averaged-over-classes-too",
            "return -np.mean(Y * np.log(H))",
            "Your cost is K times too small. A mean over the whole matrix divides by m·K, but "
            "there is just one term per example; see 'A cost for probabilities'.",
        ),
        Mistake(
            "divided-by-classes",
            "return -np.sum(Y * np.log(H)) / H.shape[1]",
            "You divide by the number of classes. The average is over the examples, which are "
            "the rows; see 'A cost for probabilities'.",
        ),
        Mistake(
            "softmax-applied-again",
            "return -np.sum(Y * np.log(softmax(H))) / len(H)",
            "You put `H` through the softmax, but it holds probabilities already; see 'A cost "
            "for probabilities'.",
        ),
        Mistake(
            "log-of-the-average",
            "return -np.log(np.sum(Y * H) / len(H))",
            "You average the probabilities and then take the log, which lets one terrible answer "
            "hide among good ones. The log comes first; see 'A cost for probabilities'.",
        ),
        Mistake(
            "other-log-base",
            (
                "return -np.sum(Y * np.log10(H)) / len(H)",
                "return -np.sum(Y * np.log2(H)) / len(H)",
            ),
            "Your cost is off by the factor between two bases of logarithm. It uses the natural "
            "one; see 'A cost for probabilities'.",
        ),
        Mistake(
            "never-summed",
            ("return -Y * np.log(H) / len(H)", "return -np.sum(Y * np.log(H), axis=1)"),
            "You return the examples' costs separately. The cost of the batch is one number, "
            "their average; see 'A cost for probabilities'.",
        ),
    ],
    hints=(
        "Each example costs minus the log of one entry in its row of `H`. Which entry?",
        "`Y` has a 1 at the right class and 0 elsewhere, so multiplying by it, entry by entry, "
        "keeps just the entries that count.",
        "Multiply `Y` by the log of `H`, add everything up, divide by the number of rows, and "
        "change the sign.",
    ),
    walkthrough=(
        "Summing `Y * H` along a row leaves the probability of the right class. Minus its log "
        "is that example's cost, and the mean is over the m examples.\n\n"
        "Taking the log of all of `H` first is the formula as written, and passes. Picking first "
        "is safer: a wrong class's probability can round to 0, and 0 × log 0 is nan."
    ),
)
