"""`cost`: the forward pass, the cross-entropy and the penalty together."""

from autograder.content import Exercise, Mistake
from autograder.content.draws import batch_cases

_SEE = "See 'The whole cost'."
_PENALTY = "penalty(thetas, lam, len(X))"
_WRONG_COUNTS = (
    "X.shape[1]",
    "Y.shape[1]",
    "X.size",
    "Y.size",
    "len(thetas)",
    "len(forward(thetas, X))",
    "1",
)


def _body(
    H: str = "forward(thetas, X)[-1]",
    error: str = "cross_entropy(H, Y)",
    rest: str = f"+ {_PENALTY}",
) -> str:
    return f"H = {H}\nreturn {error} {rest}"


COST = Exercise(
    name="cost",
    off_at_zero={"lam": "λ"},
    cases=batch_cases,
    mistakes=[
        Mistake(
            "penalty-missing",
            _body(rest=""),
            "Your cost is right when λ = 0, and stays the same when λ grows: it is the "
            f"cross-entropy alone. J has a second part, which charges for large weights. {_SEE}",
        ),
        Mistake(
            "penalty-subtracted",
            _body(rest=f"- {_PENALTY}"),
            "The penalty is subtracted, so larger weights would make the network look better. "
            f"Both parts of J are prices, and both raise it. {_SEE}",
        ),
        Mistake(
            "bias-penalised",
            _body(rest="+ lam / (2 * len(X)) * sum(np.sum(theta**2) for theta in thetas)"),
            "Your cost is right when λ = 0, and otherwise too large by exactly the share of "
            "column 0: you are penalising the biases. See 'Why biases go free'.",
        ),
        Mistake(
            "first-row-skipped",
            _body(rest="+ lam / (2 * len(X)) * sum(np.sum(theta[1:] ** 2) for theta in thetas)"),
            "Your cost is right when λ = 0. Otherwise its penalty leaves out the first row of each "
            "Θ, but the biases are the first column. See 'Why biases go free'.",
        ),
        Mistake(
            "wrong-m",
            tuple(_body(rest=f"+ penalty(thetas, lam, {m})") for m in _WRONG_COUNTS),
            "Your cost is right when λ = 0, but the penalty is divided by the wrong count. m is "
            f"the number of examples, and there is one example in each row of `X`. {_SEE}",
        ),
        Mistake(
            "averaged-twice",
            (
                _body(error="cross_entropy(H, Y) / len(X)"),
                _body(rest=f"+ {_PENALTY} / len(X)"),
                _body(error="(cross_entropy(H, Y)", rest=f"+ {_PENALTY}) / len(X)"),
            ),
            "Part of your cost, or all of it, is divided by m once too often. `cross_entropy` and "
            f"`penalty` have each done that already. {_SEE}",
        ),
        Mistake(
            "lambda-twice",
            (_body(rest=f"+ lam * {_PENALTY}"), _body(rest=f"+ lam / (2 * len(X)) * {_PENALTY}")),
            "Your cost is right when λ = 0, but otherwise grows with λ². `penalty` has already "
            f"applied the factor λ/2m, so its result needs no scaling. {_SEE}",
        ),
        Mistake(
            "squared-error-used",
            _body(error="squared_error(H, Y)"),
            "You measure the outputs by squared error. We met that for comparison, but J is built "
            f"on cross-entropy. {_SEE}",
        ),
        Mistake(
            "log-of-zero",
            _body(error="cross_entropy(Y, H)"),
            "Your cost is infinite, as happens when a log is taken of 0. The network's outputs "
            "here are never 0 or 1, but the targets are: check the order in which you hand the "
            f"two to `cross_entropy`. {_SEE}",
        ),
        Mistake(
            "all-layers-scored",
            (_body(H="forward(thetas, X)"), _body(H="forward(thetas, X)", error="H.shape")),
            "The whole list from `forward` is being treated as one array. It holds every layer's "
            f"activations, and only the last layer's are compared with the targets. {_SEE}",
        ),
        Mistake(
            "labels-scored",
            _body(H="predict(thetas, X)"),
            "You score the labels that `predict` gives, not the outputs. A label says nothing of "
            f"how sure the network was, and that is just what the cost measures. {_SEE}",
        ),
        Mistake(
            "targets-encoded-again",
            _body(error="cross_entropy(H, one_hot(Y, H.shape[1]))"),
            "`Y` is being used as if it held labels. It holds the targets already, in the same "
            f"shape as the outputs. {_SEE}",
        ),
        Mistake(
            "lambda-and-m-swapped",
            _body(rest="+ penalty(thetas, len(X), lam)"),
            "Your penalty divides by λ and multiplies by m. Check the order of the arguments that "
            f"you give to `penalty`. {_SEE}",
        ),
        Mistake(
            "depth-fixed",
            (
                _body(H="forward(thetas, X)[2]"),
                _body(H="forward(thetas, X)[1]"),
                _body(H="layer(thetas[1], layer(thetas[0], X))"),
            ),
            "Your cost is right for one depth of network only, because it reads the outputs from a "
            "fixed layer. They are the last item of the forward pass, however long that is. "
            f"{_SEE}",
        ),
        Mistake(
            "bias-added-twice",
            _body(H="forward(thetas, add_bias(X))[-1]"),
            "The first layer receives one column too many. `forward` adds each layer's bias column "
            f"itself, so it wants `X` just as it comes. {_SEE}",
        ),
        Mistake(
            "m-not-passed",
            _body(rest="+ penalty(thetas, lam)"),
            "`penalty` also needs m, the number of examples. It is not an argument of `cost`, but "
            "there is one example in each row of `X`. See 'The whole cost'.",
        ),
    ],
    hints=(
        "There is no new maths here. Which three functions that you already have does J need?",
        "`forward` returns a list with every layer's activations, and the outputs `H` are its last "
        "item. The penalty needs m, which you can read from the shape of `X`.",
        "Take item `[-1]` of the forward pass. Give it and `Y` to `cross_entropy`. Add `penalty` "
        "of the same `thetas` and `lam`, with the number of rows of `X` as m.",
    ),
    walkthrough="""\
`forward(thetas, X)[-1]` is the output layer at any depth. `cross_entropy` says how badly those
outputs fit, and `penalty` says how large the weights are. Each has already divided by m, and the
penalty already holds λ, so all that is left is to add them.
""",
)
