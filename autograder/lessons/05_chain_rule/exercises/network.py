"""`add_up_paths` and `example_gradients`: several neurons in each layer."""

from autograder.content import Exercise, Mistake

from .cases import add_up_paths_cases, example_gradients_cases
from .sweep import sweep_mistakes

_PATHS, _WHOLE = "See 'Paths add up'.", "See 'A whole network, one example'."
_NO_TRANSPOSE = (
    "`W` is used the way round that suits the forward pass, which gathers along each row. Going "
    f"back, a unit gathers from the weights that leave it, and those are a column. {_PATHS}"
)
_AVERAGED = (
    "You average over the paths. A nudge travels down all of them at once, in full, so their "
    f"effects add up and nothing is divided. {_PATHS}"
)
_ONE_PATH = (
    "Only one path from each unit is counted. A unit feeds every unit of the next layer, and its "
    f"derivative is the sum over all of them. {_PATHS}"
)

ADD_UP_PATHS = Exercise(
    name="add_up_paths",
    cases=add_up_paths_cases,
    mistakes=[
        Mistake("transpose-missing", "return W @ dC_dz", _NO_TRANSPOSE),
        Mistake("paths-averaged", "return W.T @ dC_dz / len(W)", _AVERAGED),
        Mistake("one-path-only", ("return W[0] * dC_dz[0]", "return W[-1] * dC_dz[-1]"), _ONE_PATH),
        Mistake(
            "paths-not-summed",
            ("return W.T * dC_dz", "return W * dC_dz[:, None]", "return W * dC_dz"),
            "You multiply entry by entry and never add, so the result is not one number for each "
            f"unit. The paths that start at the same unit still have to be summed. {_PATHS}",
        ),
        Mistake(
            "wrong-paths-summed",
            ("return (W * dC_dz[:, None]).sum(axis=1)", "return W.T.dot(dC_dz).sum()"),
            "The paths are right, but your sums mix paths that start at different units. Each "
            f"unit of the earlier layer needs a total of its own. {_PATHS}",
        ),
        Mistake(
            "paths-multiplied",
            "return np.prod(W.T * dC_dz, axis=1)",
            "You multiply the paths together. Rates multiply along one path, where each link "
            f"feeds the next. Separate paths act side by side, and so they add. {_PATHS}",
        ),
        Mistake(
            "summed-before-multiplying",
            ("return W.sum(axis=0) * dC_dz.sum()", "return W.sum(axis=0)"),
            "The weights are added up before each has met the ∂C/∂z of the unit that it leads to. "
            f"Multiply along each path first, and add afterwards. {_PATHS}",
        ),
        Mistake(
            "reshape-for-transpose",
            "return W.reshape(W.shape[::-1]) @ dC_dz",
            "The shape is right, but weights are paired with the wrong units. Reshaping deals the "
            f"entries out again in reading order; it does not turn columns into rows. {_PATHS}",
        ),
        Mistake(
            "column-dropped",
            "return W[:, 1:].T @ dC_dz",
            "The first unit is missing from your result. Unlike Θ, `W` has no bias column to drop: "
            f"in this lesson the biases are kept apart. {_PATHS}",
        ),
        Mistake(
            "list-returned",
            "return list(W.T @ dC_dz)",
            "The numbers are right, but they are in a Python list, which has no shape and does no "
            "arithmetic. `np.array` turns a list into an array. See 'Paths add up'.",
        ),
    ],
    hints=(
        "The result has one entry for each column of `W`. Which weights leave unit j?",
        "Entry j is column j of `W` multiplied by `dC_dz`, entry by entry, and added up. A matrix "
        "product does just that, but with the rows of its left-hand matrix.",
        "Transpose `W`, so that its columns become rows, and take the matrix product with `dC_dz`.",
    ),
    walkthrough="""\
Column `j` of `W` holds the weights that leave unit `j`. Multiplying each by the `dC_dz` of the unit
that it reaches, and adding, is a dot product. `W.T` turns the columns into rows, so one matrix
product does all the dot products: (in, out) @ (out,) gives (in,).

The forward pass uses `W`, and the backward pass uses `W.T`: the same connections, the other way.
""",
)


def _body(
    by_output: str = "2 * (a - y)",
    slope: str = "sigmoid_gradient(z)",
    incoming: str = "activations[i]",
    passed: str = "dz",
    back: str = "Ws[i].T @ passed",
    dW: str = "np.outer(dz, incoming)",
    db: str = "dz",
    layers: str = "reversed(range(len(zs)))",
    order: str = "",
) -> str:
    return f"""\
zs, activations = example_forward(Ws, bs, x)
dWs, dbs = [np.zeros_like(W) for W in Ws], [np.zeros_like(b) for b in bs]
a = activations[-1]
da = {by_output}
for i in {layers}:
    z, a, incoming = zs[i], activations[i + 1], {incoming}
    dz = da * {slope}
    dWs[i], dbs[i] = {dW}, {db}
    passed = {passed}
    if i > 0:
        da = {back}
return dWs{order}, dbs{order}"""


EXAMPLE_GRADIENTS = Exercise(
    name="example_gradients",
    cases=example_gradients_cases,
    mistakes=[
        *sweep_mistakes(_body),
        Mistake(
            "transpose-missing",
            (
                _body(back="Ws[i] @ passed"),
                _body(back="Ws[i] @ passed").replace("if i > 0", "if True"),
            ),
            _NO_TRANSPOSE,
        ),
        Mistake("paths-averaged", _body(back="Ws[i].T @ passed / len(passed)"), _AVERAGED),
        Mistake(
            "one-path-only",
            (_body(back="Ws[i][0] * passed[0]"), _body(back="Ws[i][-1] * passed[-1]")),
            _ONE_PATH,
        ),
        Mistake(
            "gradient-transposed",
            _body(dW="np.outer(incoming, dz)"),
            "Each matrix of derivatives is transposed. Like `W`, it needs a row for each unit that "
            f"the weights lead to, and a column for each that they come from. {_WHOLE}",
        ),
        Mistake(
            "not-an-outer-product",
            (_body(dW="dz * incoming"), _body(dW="dz @ incoming")),
            "∂C/∂z and the incoming activations are paired off position by position. Every unit "
            "has a weight from every input, so each entry of one must meet each entry of the "
            f"other. Note that `.T` does nothing to a one-dimensional array. {_WHOLE}",
        ),
        Mistake(
            "outputs-averaged",
            _body(by_output="2 * (a - y) / len(y)"),
            "Your derivatives are too small by a factor equal to the number of outputs. C is the "
            f"sum of the squared gaps, not their mean. {_WHOLE}",
        ),
        Mistake(
            "output-gaps-summed",
            _body(by_output="2 * np.sum(a - y)"),
            "Every output is given the total of all the gaps. C is a sum, but each output appears "
            f"in only one of its terms, so each has a derivative of its own. {_WHOLE}",
        ),
        Mistake(
            "biases-summed",
            _body(db="np.sum(dz)"),
            "You give one number for all the biases of a layer. Every unit has its own bias, and "
            f"so its own derivative. {_WHOLE}",
        ),
    ],
    hints=(
        "Start from a copy of your `chain_gradients`. The loop stays as it is, but the numbers in "
        "it become vectors.",
        "Two products change. The weights' derivatives pair every ∂C/∂z with every input, and the "
        "step back must add up the paths. The results are now lists of arrays.",
        "Call `example_forward`, and start ∂C/∂a at twice the final gap. For i from last to first: "
        "multiply by the slope at `zs[i]` with `*`; put that at the front of `dbs`, and `np.outer` "
        "of it and `activations[i]` at the front of `dWs`; step back with `add_up_paths`.",
    ),
    walkthrough="""\
This is `chain_gradients` with vectors. The slope is still applied with `*`, because each unit's
sigmoid touches that unit alone. Two products have changed:

- `np.outer(dC_dz, activations[i])` has shape (out, in), like `Ws[i]`. Each entry is the ∂C/∂z at
  the end of a weight times the activation at its start.
- `add_up_paths` replaces the single weight on the way back.

We meet the layers last first, so each result goes in at the front of its list.
""",
)
