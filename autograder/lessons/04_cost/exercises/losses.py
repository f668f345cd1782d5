"""`cross_entropy` and `squared_error`: two ways to score outputs against targets."""

from autograder.content import Exercise, Mistake
from autograder.content.draws import output_cases

_ONE, _MANY = "See 'The price of one output'.", "See 'Many outputs, many examples'."
_SQUARED = "See 'Squared error'."
_YES, _NO = "Y * np.log(H)", "(1 - Y) * np.log(1 - H)"
_LOSSES = f"-({_YES} + {_NO})"


def _averaged(terms: str) -> str:
    return f"return np.sum({terms}) / len(H)"


def _totalling_mistakes(terms: str, see: str) -> list[Mistake]:
    """Return the ways to go wrong between an (m, K) array of losses and one cost."""
    return [
        Mistake(
            "mean-over-all-entries",
            f"return np.mean({terms})",
            "Your cost is K times too small, where K is the number of outputs: it is the average "
            "over all m × K entries, as a plain `np.mean` gives. An example's cost is the sum over "
            f"its outputs, and only the examples are averaged. {see}",
        ),
        Mistake(
            "not-averaged",
            f"return np.sum({terms})",
            "Your cost is m times too large: it is the total over the examples, not their average. "
            f"Twice as much data should not make the same network look twice as bad. {see}",
        ),
        Mistake(
            "divided-by-outputs",
            f"return np.sum({terms}) / H.shape[1]",
            "The total is divided by the number of outputs, not by the number of examples. "
            f"Examples are rows, so m is the first number of the shape. {see}",
        ),
        Mistake(
            "never-summed",
            tuple(
                f"losses = {terms}\nreturn {result}"
                for result in (
                    "losses",
                    "losses / len(H)",
                    "losses.sum(axis=0) / len(H)",
                    "losses.sum(axis=1) / len(H)",
                    "losses.sum(axis=0)",
                    "losses.sum(axis=1)",
                    "losses.mean(axis=1)",
                )
            ),
            "The losses are right, but they have not all been added up, so you return an array. "
            "The cost is one number for all outputs and all examples. Python's own `sum`, like "
            f"`np.sum` with an `axis`, adds along one direction only. {see}",
        ),
        Mistake(
            "stray-half",
            f"return np.sum({terms}) / (2 * len(H))",
            "Your cost is exactly half of what it should be. Some books put a ½ before the squared "
            f"error, but in this course neither measure of error has one. {see}",
        ),
        Mistake(
            "one-example-only",
            tuple(
                f"return np.sum(({terms})[{row}]){divisor}"
                for row in (0, -1)
                for divisor in (" / len(H)", "")
            ),
            "Only one example counts towards your cost. If you have a loop, make sure that it adds "
            f"to the total rather than replacing it, and that `return` comes after it. {see}",
        ),
    ]


CROSS_ENTROPY = Exercise(
    name="cross_entropy",
    cases=output_cases,
    mistakes=[
        Mistake(
            "wrong-sign",
            _averaged(f"{_YES} + {_NO}"),
            "Your cost has the right size, but it is negative. The log of a number below 1 is "
            f"negative, so the formula needs a minus sign to turn it into a price. {_ONE}",
        ),
        Mistake(
            "minus-on-one-term",
            (_averaged(f"-{_YES} + {_NO}"), _averaged(f"{_YES} - {_NO}")),
            "One of the two log terms has the wrong sign, so some errors lower your cost. Both "
            f"logs are negative and both need the minus: look at your brackets. {_ONE}",
        ),
        Mistake(
            "second-term-missing",
            (_averaged(f"-{_YES}"), f"return -np.mean({_YES})"),
            "Only outputs whose target is 1 are charged. A network could then score perfectly by "
            f"answering 1 everywhere. Outputs that should be 0 need their own term. {_ONE}",
        ),
        Mistake(
            "first-term-missing",
            _averaged(f"-{_NO}"),
            "Only outputs whose target is 0 are charged. A network could then score perfectly by "
            f"answering 0 everywhere. Outputs that should be 1 need their own term. {_ONE}",
        ),
        Mistake(
            "factor-on-one-term",
            (
                f"return -np.sum({_YES}) / len(H) + np.sum({_NO})",
                f"return -np.sum({_YES}) / len(H) - np.sum({_NO})",
                f"return -np.sum({_YES}) - np.sum({_NO}) / len(H)",
            ),
            "Only one of the two log terms is divided by m. The −1/m of the formula stands outside "
            f"the bracket, and applies to both. {_MANY}",
        ),
        Mistake(
            "terms-swapped",
            _averaged("-(Y * np.log(1 - H) + (1 - Y) * np.log(H))"),
            "Your cost is low for wrong outputs and high for right ones: each target is paired "
            f"with the other log. Work out by hand what y = 1 and h = 0.9 should cost. {_ONE}",
        ),
        Mistake(
            "second-log-misread",
            tuple(
                _averaged(f"-({_YES} + (1 - Y) * {log})")
                for log in ("(1 - np.log(H))", "np.log(H)", "np.log(1 + H)", "(1 - H)")
            ),
            "Outputs whose target is 0 get the wrong price. The probability that the network gave "
            f"to a 0 is 1 − h, and the log is taken of that whole difference. {_ONE}",
        ),
        Mistake(
            "log-of-targets",
            _averaged("-(H * np.log(Y) + (1 - H) * np.log(1 - Y))"),
            "Your cost is infinite, as happens when a log is taken of 0. The outputs here are "
            "never 0 or 1, but the targets always are: only the outputs belong inside the logs, "
            f"and the targets act as switches outside them. {_ONE}",
        ),
        Mistake(
            "wrong-log-base",
            tuple(_averaged(_LOSSES.replace("np.log", log)) for log in ("np.log10", "np.log2")),
            "Your cost is off by the constant factor that turns one base of logarithm into "
            f"another. Here log always means the natural logarithm, with base e. {_ONE}",
        ),
        Mistake(
            "matrix-product",
            (
                _averaged("-(Y.T @ np.log(H) + (1 - Y).T @ np.log(1 - H))"),
                _averaged("-(Y @ np.log(H).T + (1 - Y) @ np.log(1 - H).T)"),
                _averaged("-(Y @ np.log(H) + (1 - Y) @ np.log(1 - H))"),
            ),
            "Targets and logs are combined by a matrix product, which pairs a target with outputs "
            f"that are not its own. Each should meet only the output in the same place. {_MANY}",
        ),
        *_totalling_mistakes(_LOSSES, _MANY),
    ],
    hints=(
        "Work in two steps: first an (m, K) array with the loss of every output, then one number.",
        "The formula for one output works on whole arrays as it stands, because `np.log`, `*` and "
        "`1 - H` all act entry by entry. Both log terms get the minus sign.",
        "Multiply `Y` by the log of `H`, and `1 - Y` by the log of `1 - H`. Add the two, change "
        "the sign, add up every entry with `np.sum`, and divide by the number of rows.",
    ),
    walkthrough="""\
`losses` is the formula for one output, applied to every entry at once, so it is (m, K). In each
place one of the two terms is multiplied by 0, and the other is the log of the probability that the
network gave to the truth. The minus sign stands outside the bracket and so reaches both.

`np.sum` with no `axis` does both sums of the formula. We then divide by `len(H)`, the number of
examples. `np.mean(losses)` would divide by m × K, and give a cost K times too small.
""",
)

SQUARED_ERROR = Exercise(
    name="squared_error",
    cases=output_cases,
    mistakes=[
        Mistake(
            "not-squared",
            tuple(map(_averaged, ("H - Y", "Y - H", "(H - Y) * 2", "(Y - H) * 2"))),
            "The differences are not squared, so an output that is too high cancels one that is "
            "too low. A power is written with two stars, and it needs brackets to reach a whole "
            f"difference. {_SQUARED}",
        ),
        Mistake(
            "absolute-error",
            _averaged("np.abs(H - Y)"),
            "You add up the sizes of the differences, not their squares. That is a reasonable "
            f"measure too, but it is not the one that the next lesson differentiates. {_SQUARED}",
        ),
        Mistake(
            "squared-after-summing",
            (
                "return np.sum(H - Y) ** 2 / len(H)",
                "return (np.sum(H - Y) / len(H)) ** 2",
                _averaged("np.sum(H - Y, axis=1) ** 2"),
            ),
            "The differences are added first and squared afterwards, by which time they have "
            f"partly cancelled. Each needs squaring before any adding is done. {_SQUARED}",
        ),
        Mistake(
            "squared-before-subtracting",
            tuple(map(_averaged, ("H**2 - Y**2", "Y**2 - H**2"))),
            "The subtraction comes after the squaring. What we square is the gap between an output "
            f"and its target, and a power binds more tightly than a minus sign. {_SQUARED}",
        ),
        Mistake(
            "root-taken",
            (
                "return np.sqrt(np.sum((H - Y) ** 2) / len(H))",
                "return np.linalg.norm(H - Y) / len(H)",
                _averaged("np.linalg.norm(H - Y, axis=1)"),
            ),
            "Your result has a square root in it, as a distance or a norm does. This cost leaves "
            f"the squares as they are. {_SQUARED}",
        ),
        *_totalling_mistakes("(H - Y) ** 2", _SQUARED),
        Mistake(
            "caret-for-power",
            "return np.sum((H - Y) ^ 2) / len(H)",
            "In Python, `^` is not a power: it works on the bits of whole numbers. A power is "
            "written with two stars. See 'Squared error'.",
        ),
    ],
    hints=(
        "It has the same two steps as `cross_entropy`. Only the loss of one output differs.",
        "Subtract, then square, and only then add. There is no ½ and no square root.",
        "Raise the bracketed difference of `H` and `Y` to the power 2, add up every entry with "
        "`np.sum`, and divide by the number of rows.",
    ),
    walkthrough="""\
`(H - Y) ** 2` is the (m, K) array of squared gaps. The order of the subtraction does not matter,
since the sign is squared away. As with cross-entropy, we add up everything and divide by the
number of examples alone.
""",
)
