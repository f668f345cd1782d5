"""`output_delta` and `hidden_delta`: how sensitive each example's cost is to each z."""

from collections.abc import Callable

from autograder.content import Exercise, Mistake
from autograder.content.draws import output_cases

from .cases import hidden_delta_cases

_MEANING, _OUTPUT = "See 'What δ means'.", "See 'The output layer'."
_BACK = "See 'Passing δ back'."


def output_mistakes(body: Callable[[str], str]) -> list[Mistake]:
    """Return the wrong output δs. `body` writes an answer from an expression in `H` and `Y`."""
    return [
        Mistake(
            "sign-reversed",
            body("Y - H"),
            "The output layer's δ has the wrong sign. When an output is above its target, raising "
            f"its z makes the cost larger, so δ is then positive. {_OUTPUT}",
        ),
        Mistake(
            "slope-at-output",
            tuple(body(f"(H - Y) * {slope}") for slope in ("H * (1 - H)", "sigmoid_gradient(H)")),
            "The output layer's δ is multiplied by a slope of the sigmoid. With cross-entropy that "
            "slope is already accounted for: it cancelled against the derivative of the logs. "
            "See 'Where the slope went'.",
        ),
        Mistake(
            "squared-error-delta",
            (body("2 * (H - Y) * H * (1 - H)"), body("2 * (H - Y) * sigmoid_gradient(H)")),
            "The output layer's δ has the factor 2 and the slope that belong to squared error, as "
            "in the last lesson. The cost is now cross-entropy. See 'Where the slope went'.",
        ),
        Mistake(
            "stray-two",
            body("2 * (H - Y)"),
            "There is a factor of 2 too many. In the last lesson it came from differentiating a "
            f"square, and cross-entropy has no square in it. {_OUTPUT}",
        ),
        Mistake(
            "derivative-by-activation",
            body("(H - Y) / (H * (1 - H))"),
            "At the output you use the derivative of the cost by the activation. δ is the "
            f"derivative by z, one link further back, across the sigmoid. {_OUTPUT}",
        ),
    ]


OUTPUT_DELTA = Exercise(
    name="output_delta",
    cases=output_cases,
    mistakes=[
        *output_mistakes(lambda delta: f"return {delta}"),
        Mistake(
            "delta-averaged",
            "return (H - Y) / len(H)",
            "Your δ is divided by the number of examples. Each row is about one example's own "
            f"cost; the averaging comes later, once, when δ is turned into D. {_MEANING}",
        ),
        Mistake(
            "delta-summed",
            tuple(
                f"return np.{total}(H - Y, axis={axis})"
                for total in ("sum", "mean")
                for axis in (None, 0, 1)
            ),
            "You have combined entries that must stay apart. Every output of every example has a "
            f"δ of its own, so the result has the shape of `H`. {_MEANING}",
        ),
        Mistake(
            "sign-lost",
            ("return np.abs(H - Y)", "return (H - Y) ** 2"),
            "Your δ is never negative. It is a derivative, not a measure of error, and its sign "
            f"is what tells the network which way to move. {_MEANING}",
        ),
        Mistake(
            "outputs-overwritten",
            "H -= Y\nreturn H",
            "The result is right, but your function changes an array that it was given. An "
            f"operator such as `-=` writes into the caller's array; make a new one. {_OUTPUT}",
        ),
    ],
    hints=(
        "The derivation was long, but look at its last line.",
        "δ is positive when an output is too high and negative when it is too low. It has no "
        "slope, no 2 and no 1/m.",
        "Subtract the targets from the outputs, entry by entry. That is all.",
    ),
    walkthrough="""\
The derivative of cross-entropy by the activation has a(1 − a) underneath, and the sigmoid's slope
is a(1 − a). They cancel, and leave the gap between output and target. `H` and `Y` are both (m, K),
so one subtraction gives every δ of every example.
""",
)


def hidden_mistakes(body: Callable[[str], str]) -> list[Mistake]:
    """Return the wrong hidden δs, as expressions in `theta`, `delta_next` and `A` for `body`."""
    back = "delta_next @ theta[:, 1:]"
    return [
        Mistake(
            "hidden-slope-missing",
            body(back),
            "A hidden layer's δ lacks the sigmoid's slope. Adding up the paths gives the "
            "derivative by the activation, and δ is one link further back. Only at the output "
            f"does the slope cancel. {_BACK}",
        ),
        Mistake(
            "slope-of-activation",
            body(f"{back} * sigmoid_gradient(A)"),
            "The hidden slope is taken at the activation, not at z. `sigmoid_gradient` applies the "
            "sigmoid itself, and an activation has been through it already. The slope can be had "
            f"from the activation directly. {_BACK}",
        ),
        Mistake(
            "slope-incomplete",
            tuple(body(f"{back} * {slope}") for slope in ("A", "(1 - A)", "A * 1 - A")),
            "Only part of the sigmoid's slope multiplies the sum over paths. The slope is a "
            f"product of two factors, and the second needs its brackets. {_BACK}",
        ),
        Mistake(
            "wrong-column-dropped",
            body("delta_next @ theta[:, :-1] * A * (1 - A)"),
            "On the way back you drop the last column of Θ, so each hidden unit gets the weights "
            f"of its neighbour. The column that belongs to no hidden unit is column 0. {_BACK}",
        ),
        Mistake(
            "bias-delta-kept",
            (
                body("delta_next @ theta * add_bias(A) * (1 - add_bias(A))"),
                body("delta_next @ theta * add_bias(A * (1 - A))"),
                body("delta_next @ theta * A * (1 - A)"),
            ),
            "One of your arrays has a column too many: the bias unit's. That unit is the "
            f"constant 1. It has no z and no incoming weights, so it has no δ. {_BACK}",
        ),
    ]


HIDDEN_DELTA = Exercise(
    name="hidden_delta",
    cases=hidden_delta_cases,
    mistakes=[
        *hidden_mistakes(lambda delta: f"return {delta}"),
        Mistake(
            "next-unit-dropped",
            (
                "return delta_next @ theta[1:] * A * (1 - A)",
                "return delta_next[:, 1:] @ theta[:, 1:] * A * (1 - A)",
                "return delta_next[:, 1:] @ theta[1:, 1:] * A * (1 - A)",
            ),
            "A unit of the next layer has gone missing. Every row of Θ and every column of "
            "`delta_next` belongs to a real unit. The only thing to drop is the first column of Θ. "
            f"{_BACK}",
        ),
        Mistake(
            "theta-transposed",
            "return delta_next @ theta[:, 1:].T * A * (1 - A)",
            "Θ is transposed, as in the forward pass. Going back we use the same connections the "
            f"other way, and with examples as rows that means no transpose. {_BACK}",
        ),
        Mistake(
            "examples-as-columns",
            (
                "return theta[:, 1:].T @ delta_next * A * (1 - A)",
                "return theta[:, 1:].T @ delta_next.T * (A * (1 - A)).T",
                "return theta[:, 1:].T @ delta_next.T * A * (1 - A)",
            ),
            "Your product is arranged for examples that stand in columns, as the last lesson's "
            "single vector did. Here each example is a row, in the arguments and in the result. "
            f"{_BACK}",
        ),
        Mistake(
            "entrywise-for-paths",
            "return delta_next * theta[:, 1:] * A * (1 - A)",
            "The next layer's δ and the weights are multiplied entry by entry, so the paths from "
            f"a hidden unit are never added up. That step is a matrix product. {_BACK}",
        ),
        Mistake(
            "slope-as-matrix-product",
            (
                "return delta_next @ theta[:, 1:] @ (A * (1 - A))",
                "return delta_next @ theta[:, 1:] * (A @ (1 - A))",
            ),
            "The slope enters through a matrix product, which mixes units and examples. Each "
            f"unit's sigmoid touches that unit alone, so this step is entry by entry. {_BACK}",
        ),
        Mistake(
            "delta-averaged",
            "return delta_next @ theta[:, 1:] * A * (1 - A) / len(A)",
            "Your δ is divided by the number of examples. Each row is about one example's own "
            f"cost; the averaging comes later, once, when δ is turned into D. {_MEANING}",
        ),
        Mistake(
            "sign-reversed",
            "return delta_next @ theta[:, 1:] * A * (A - 1)",
            "Every δ has the right size and the wrong sign. The sigmoid's slope is positive, so "
            f"δ has the same sign as the sum over paths. {_BACK}",
        ),
    ],
    hints=(
        "There are two steps: add up the paths to get the derivative by each activation, then "
        "cross the sigmoid. Write down the shape of every array first.",
        "`delta_next` is (m, out) and Θ without its bias column is (out, in). Only one product of "
        "those gives (m, in). For the slope you have `A`, which is already g(z).",
        "Take the matrix product of `delta_next` with the columns of `theta` from 1 on, with no "
        "transpose. Multiply the result, entry by entry, by `A` and by one minus `A`.",
    ),
    walkthrough="""\
`theta[:, 1:]` drops the weights that leave the bias unit, which has no δ. What is left is
(out, in), so `delta_next @ theta[:, 1:]` is (m, in): for each example and each hidden unit, the sum
over the paths that leave it. That is the derivative by the activation.

To reach z we multiply by the slope, entry by entry. `A` is already the sigmoid of z, so the slope
is `A * (1 - A)`. `sigmoid_gradient(A)` would apply the sigmoid a second time.
""",
)
