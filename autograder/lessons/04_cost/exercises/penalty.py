"""`penalty`: the price of large weights."""

from autograder.content import Exercise, Mistake

from .cases import penalty_cases

_SMALL, _FREE = "See 'Keeping the weights small'.", "See 'Why biases go free'."


def _body(
    term: str = "np.sum(theta[:, 1:] ** 2)", factor: str = "lam / (2 * m)", over: str = "thetas"
) -> str:
    return f"return {factor} * sum({term} for theta in {over})"


PENALTY = Exercise(
    name="penalty",
    off_at_zero={"lam": "λ"},
    cases=penalty_cases,
    mistakes=[
        Mistake(
            "bias-penalised",
            _body("np.sum(theta**2)"),
            "Your penalty is too large by exactly the share of column 0: you are penalising the "
            "biases. A bias moves a unit's threshold without making it any more sensitive to its "
            f"inputs, so it is not charged. {_FREE}",
        ),
        Mistake(
            "first-row-skipped",
            _body("np.sum(theta[1:] ** 2)"),
            "You leave out the first row of each Θ, but the biases are its first column. A row "
            f"holds all that belongs to one unit: its bias, then its weights. {_FREE}",
        ),
        Mistake(
            "first-row-and-column-skipped",
            _body("np.sum(theta[1:, 1:] ** 2)"),
            "You leave out the first row of each Θ as well as the first column. Row 0 belongs to "
            f"an ordinary unit, whose weights are charged like any others. {_FREE}",
        ),
        Mistake(
            "wrong-columns",
            tuple(_body(f"np.sum(theta[:, {part}] ** 2)") for part in (":-1", "2:", "1", "0")),
            "The wrong columns of Θ are being charged. The biases are column 0, and every column "
            f"after it holds weights, which all count. {_FREE}",
        ),
        Mistake(
            "list-sliced-as-matrix",
            "return lam / (2 * m) * np.sum(thetas[:, 1:] ** 2)",
            "You index a list by row and column. `thetas` is a list of matrices, which differ in "
            f"shape, so take them one at a time. {_FREE}",
        ),
        Mistake(
            "layer-missed",
            tuple(_body(over=f"thetas[{part}]") for part in (":1", "-1:", "1:", ":-1", ":2")),
            "At least one Θ is left out. Every matrix in the list counts, however many there are. "
            "If you have a loop, look at its range, at whether it adds to the total or replaces "
            f"it, and at where `return` stands. {_SMALL}",
        ),
        Mistake(
            "scaled-inside-loop",
            "total = 0\nfor theta in thetas:\n    total += np.sum(theta[:, 1:] ** 2)\n"
            "    total *= lam / (2 * m)\nreturn total",
            "Your penalty is right for one matrix. With more, the earlier ones are multiplied by "
            f"λ/2m again on every turn of the loop. Scale the total once, after it. {_SMALL}",
        ),
        Mistake(
            "multiplied-by-m",
            _body(factor="lam / 2 * m"),
            "Your penalty is m² times too large: m multiplies where it should divide. Python works "
            f"through `/` and `*` from left to right, so a denominator needs brackets. {_SMALL}",
        ),
        Mistake(
            "two-missing",
            _body(factor="lam / m"),
            "Your penalty is exactly twice too large. The denominator has a 2 in it, which will "
            f"cancel neatly when we differentiate the squares. {_SMALL}",
        ),
        Mistake(
            "not-divided-by-m",
            (_body(factor="lam / 2"), _body(factor="lam")),
            "Your penalty does not depend on m. It should shrink as the training set grows, "
            f"because more evidence can justify larger weights. {_SMALL}",
        ),
        Mistake(
            "lambda-ignored",
            (_body(factor="1 / (2 * m)"), _body(factor="1")),
            "Your penalty does not depend on `lam`. λ is the dial that sets its strength, and "
            f"λ = 0 must switch it off. {_SMALL}",
        ),
        Mistake(
            "not-squared",
            tuple(
                _body(f"np.sum({term})")
                for term in ("theta[:, 1:]", "theta[:, 1:] * 2", "np.abs(theta[:, 1:])")
            ),
            "The weights are not squared. Squaring makes every weight cost something whatever its "
            f"sign, and makes one large weight costlier than several small ones. {_SMALL}",
        ),
        Mistake(
            "squared-after-summing",
            (
                _body("np.sum(theta[:, 1:]) ** 2"),
                "return lam / (2 * m) * sum(np.sum(theta[:, 1:]) for theta in thetas) ** 2",
            ),
            "The weights are added first and squared afterwards, so that +100 and −100 together "
            f"would cost nothing. Each needs squaring before any adding is done. {_SMALL}",
        ),
        Mistake(
            "penalty-negative",
            _body(factor="-lam / (2 * m)"),
            "Your penalty is negative, which would reward large weights. The minus sign in the "
            f"cross-entropy is there for its logs; squares need none. {_SMALL}",
        ),
        Mistake(
            "biases-zeroed-in-place",
            "for theta in thetas:\n    theta[:, 0] = 0\n" + _body("np.sum(theta**2)"),
            "The number is right, but your function changes the caller's `thetas`, as setting the "
            "biases to 0 would. Giving an array a second name, or slicing it, does not copy it. "
            f"Leave the biases out of the sum without writing to them. {_FREE}",
        ),
    ],
    hints=(
        "Start with one matrix. Which of its entries are weights, and which are biases?",
        "For each Θ, take all the rows but only the columns from 1 on. Square those entries and "
        "add them to a running total.",
        "Loop over `thetas`, adding `np.sum` of the squared slice `[:, 1:]` to a total that starts "
        "at 0. After the loop, multiply by `lam` and divide by the bracketed product of 2 and `m`.",
    ),
    walkthrough="""\
The slice `theta[:, 1:]` keeps every row and drops column 0, the biases. It only reads the array,
so the caller's network is unharmed. `np.sum` adds up the squares within one matrix, and Python's
`sum` adds those totals over the list, whatever its length.

The brackets in `lam / (2 * m)` matter: `lam / 2 * m` means `(lam / 2) * m`.
""",
)
