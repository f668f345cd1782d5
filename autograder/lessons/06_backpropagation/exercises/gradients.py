"""`penalty_gradient` and `layer_gradient`: from δ to the derivatives by one Θ."""

from collections.abc import Callable

from autograder.content import Exercise, Mistake

from .cases import layer_gradient_cases, penalty_gradient_cases

_PENALTY, _MANY = "See 'The gradient of the penalty'.", "See 'From one example to many'."
_WEIGHTS = "np.insert(theta[:, 1:], 0, 0, axis=1)"
_PULL = f"lam / m * {_WEIGHTS}"
_AVERAGE = "delta_next.T @ add_bias(A) / m"


def penalty_mistakes(body: Callable[[str], str]) -> list[Mistake]:
    """Return the wrong penalty gradients, as expressions in `theta`, `lam` and `m` for `body`."""
    return [
        Mistake(
            "bias-penalised",
            body("lam / m * theta"),
            "Your gradient is right except in column 0, and only when λ > 0. You are regularising "
            "the biases. They are not in the penalty, so it adds nothing to their derivatives. "
            f"{_PENALTY}",
        ),
        Mistake(
            "penalty-padded-with-ones",
            (body("lam / m * add_bias(theta[:, 1:])"), body("add_bias(lam / m * theta[:, 1:])")),
            "Only column 0 is wrong, and by the same amount in every row: the penalty's gradient "
            "has been padded with ones, as `add_bias` would do. The penalty does not change with "
            f"a bias, so that derivative is 0. {_PENALTY}",
        ),
        Mistake(
            "first-row-skipped",
            body("lam / m * np.insert(theta[1:], 0, 0, axis=0)"),
            "You spare the first row of Θ from the penalty, but the biases are its first column. "
            f"{_PENALTY}",
        ),
        Mistake(
            "penalty-not-divided-by-m",
            body(f"lam * {_WEIGHTS}"),
            "The penalty's part of your gradient is m times too large. The penalty has m in its "
            f"denominator, and differentiating leaves it there. {_PENALTY}",
        ),
        Mistake(
            "penalty-two-not-cancelled",
            (body(f"{_PULL} / 2"), body(f"{_PULL} * 2")),
            "The penalty's part of your gradient is off by a factor of 2. Differentiating the "
            f"square brings down a 2, which cancels the one in the denominator. {_PENALTY}",
        ),
        Mistake(
            "penalty-still-squared",
            (body(f"{_PULL} ** 2"), body(f"{_PULL} ** 2 / 2")),
            "The weights are still squared in your gradient. The derivative of a square is "
            f"proportional to the weight itself, and keeps its sign. {_PENALTY}",
        ),
        Mistake(
            "penalty-subtracted",
            body(f"-{_PULL}"),
            "The penalty's part of your gradient has the wrong sign. Raising a positive weight "
            "raises the penalty. It is the step against the gradient, later, that shrinks the "
            f"weight. {_PENALTY}",
        ),
    ]


def _in_place(result: str) -> Mistake:
    return Mistake(
        "biases-zeroed-in-place",
        f"theta[:, 0] = 0\nreturn {result}",
        "The result is right, but your function changes the caller's `theta`, as setting its "
        "biases to 0 would. Giving an array a second name, or slicing it, does not copy it. Write "
        f"only into an array that you have made yourself. {_PENALTY}",
    )


PENALTY_GRADIENT = Exercise(
    name="penalty_gradient",
    off_at_zero={"lam": "λ"},
    cases=penalty_gradient_cases,
    mistakes=[
        *penalty_mistakes(lambda pull: f"return {pull}"),
        _in_place("lam / m * theta"),
        Mistake(
            "bias-column-dropped",
            "return lam / m * theta[:, 1:]",
            "The values are right, but column 0 is missing. A gradient has one entry for every "
            f"entry of Θ, even where the derivative is 0. {_PENALTY}",
        ),
        Mistake(
            "bias-column-copied",
            "G = theta.copy()\nG[:, 1:] *= lam / m\nreturn G",
            "The weights' columns are right, but column 0 still holds the biases themselves. It "
            f"should say how the penalty changes with them, and it does not change. {_PENALTY}",
        ),
        Mistake(
            "gradient-summed",
            f"return np.sum({_PULL})",
            "You add the derivatives up. The penalty is one number, but its gradient has an entry "
            f"for each entry of Θ. {_PENALTY}",
        ),
    ],
    hints=(
        "The result has the shape of `theta`. What belongs in column 0, and what in the rest?",
        "Arithmetic on an array makes a new array, which you are free to write into. `theta` "
        "itself must stay as it is.",
        "Multiply the whole of `theta` by λ/m and name the result. Set column 0 of that result to "
        "0, and return it.",
    ),
    walkthrough="""\
Each weight appears in one term of the penalty, and the 2 from its square cancels the 2 underneath,
which leaves λ/m times the weight.

`lam / m * theta` is a new array, so setting its column 0 to zero is safe. The other order, zeroing
first and scaling afterwards, would wipe out the biases of the caller's network.
""",
)


def data_mistakes(body: Callable[..., str]) -> list[Mistake]:
    """Return the wrong ways to make D. `body` takes expressions for its `average` and `pull`."""
    return [
        *penalty_mistakes(lambda pull: body(pull=pull)),
        Mistake(
            "penalty-missing",
            body(pull="0"),
            "Your gradient is right when λ = 0, and stays the same when λ grows. The cost includes "
            f"the penalty, so its gradient must include the penalty's. {_PENALTY}",
        ),
        Mistake(
            "penalty-divided-twice",
            body(pull=f"{_PULL} / m"),
            "Your gradient is right when λ = 0, but the penalty's part is m times too small. It "
            f"has its own 1/m already, so it stays outside the average. {_PENALTY}",
        ),
        Mistake(
            "not-averaged",
            (
                body(average=f"{_AVERAGE} * m"),
                body(average=f"{_AVERAGE} * m", pull=f"{_PULL} * m"),
            ),
            "The examples' gradients are added up but not averaged, so with λ = 0 your result is "
            f"m times too large. The cost is an average, and so is its gradient. {_MANY}",
        ),
        Mistake(
            "one-example-only",
            tuple(
                body(average=f"np.outer(delta_next[{row}], add_bias(A)[{row}]) / m")
                for row in (-1, 0)
            ),
            "Only one example counts towards your gradient. If you have a loop, make sure that it "
            f"adds to Δ rather than replacing it, and that it runs to the end. {_MANY}",
        ),
        Mistake(
            "bias-gradient-zero",
            body(average="delta_next.T @ np.insert(A, 0, 0, axis=1) / m"),
            "Column 0 is all zeros, so the biases would never learn. They are free of the penalty, "
            f"but they still affect the outputs: a bias is a weight whose input is 1. {_MANY}",
        ),
        Mistake(
            "bias-appended-last",
            body(average="delta_next.T @ np.column_stack([A, np.ones(m)]) / m"),
            "The biases' derivatives are in the last column, and the others have moved one place "
            f"left. D is laid out like Θ, with the biases in column 0. {_MANY}",
        ),
    ]


def layer_gradient_expression(average: str = _AVERAGE, pull: str = _PULL) -> str:
    """Return code for D, in terms of `theta`, `delta_next`, `A`, `lam` and `m`."""
    return f"{average} + {pull}"


def _body(**parts: str) -> str:
    return f"m = len(A)\nreturn {layer_gradient_expression(**parts)}"


LAYER_GRADIENT = Exercise(
    name="layer_gradient",
    off_at_zero={"lam": "λ"},
    cases=layer_gradient_cases,
    mistakes=[
        *data_mistakes(_body),
        _in_place("(delta_next.T @ add_bias(A) + lam * theta) / len(A)"),
        Mistake(
            "bias-left-out",
            (
                _body(average="delta_next.T @ A / m"),
                _body(average="delta_next.T @ A / m", pull="lam / m * theta[:, 1:]"),
            ),
            "The examples' part of your gradient is one column short: it has nothing for the "
            f"biases. `A` arrives without its column of ones. {_MANY}",
        ),
        Mistake(
            "bias-column-dropped",
            _body(pull="lam / m * theta[:, 1:]"),
            "The penalty's part of your gradient is one column short, so it does not line up with "
            f"the rest. It needs a column for the biases, although that is all zeros. {_PENALTY}",
        ),
        Mistake(
            "gradient-transposed",
            (
                _body(average="add_bias(A).T @ delta_next / m"),
                _body(average="add_bias(A).T @ delta_next / m", pull=f"{_PULL}.T"),
            ),
            "The examples' part of your gradient is transposed. Like Θ, it needs a row for each "
            f"unit of the next layer, and a column for each input. {_MANY}",
        ),
        Mistake(
            "transpose-missing",
            _body(average="delta_next @ add_bias(A) / m"),
            "Your matrix product does not run over the examples. They are what we add up, so m "
            f"must be the inner size, on both sides of the `@`. {_MANY}",
        ),
        Mistake(
            "wrong-m",
            tuple(
                f"m = {m}\nreturn {layer_gradient_expression()}"
                for m in ("A.shape[1]", "len(theta)", "A.size")
            ),
            "You divide by the wrong count. m is the number of examples, and there is one example "
            f"in each row of `A`. {_MANY}",
        ),
        Mistake(
            "averaged-before-multiplying",
            _body(average="np.outer(delta_next.mean(axis=0), add_bias(A).mean(axis=0))"),
            "You average δ and the activations separately, and multiply afterwards. Each example's "
            f"δ must meet that same example's activations before anything is added. {_MANY}",
        ),
        Mistake(
            "outer-of-whole-batch",
            "m = len(A)\n"
            "return np.outer(delta_next, add_bias(A)) / m + penalty_gradient(theta, lam, m)",
            "This is right for one example only. `np.outer` flattens whatever it is given, so it "
            "pairs each example's δ with the other examples' activations too. Add up one table "
            "for each example, or use the matrix product. See 'From one example to many'.",
        ),
    ],
    hints=(
        "D has the shape of `theta`, and two parts: the average over the examples, and the "
        "penalty's gradient. You have a function for the second.",
        "`delta_next` is (m, out), and `A` with its bias column is (m, in + 1). Which product of "
        "the two gives (out, in + 1), with m as the size that is summed away?",
        "Transpose `delta_next` and take its matrix product with `add_bias(A)`. Divide by the "
        "number of rows of `A`. After dividing, add `penalty_gradient` for the same m.",
    ),
    walkthrough="""\
`add_bias(A)` restores the 1 that each bias multiplies, so the biases need no special treatment.
In `delta_next.T @ add_bias(A)` the shapes are (out, m) and (m, in + 1). The product sums over the
m examples and leaves the shape of Θ: it is Δ, with no loop.

Dividing by `m` makes the sum an average. `penalty_gradient` has its own 1/m, so it is added after
the division.
""",
)
