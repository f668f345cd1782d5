"""`chain_gradients`: one neuron in each layer."""

from autograder.content import Exercise, Mistake

from .cases import chain_gradients_cases
from .sweep import CHAIN, sweep_mistakes


def _body(
    by_output: str = "2 * (a - y)",
    slope: str = "sigmoid_gradient(z)",
    incoming: str = "activations[i]",
    passed: str = "dz",
    weight: str = "ws[i]",
    db: str = "dz",
    layers: str = "reversed(range(len(zs)))",
    order: str = "",
) -> str:
    return f"""\
zs, activations = chain_forward(ws, bs, x)
dws, dbs = np.zeros(len(ws)), np.zeros(len(ws))
a = activations[-1]
da = {by_output}
for i in {layers}:
    z, a = zs[i], activations[i + 1]
    dz = da * {slope}
    dws[i], dbs[i] = dz * {incoming}, {db}
    da = {passed} * {weight}
return dws{order}, dbs{order}"""


CHAIN_GRADIENTS = Exercise(
    name="chain_gradients",
    cases=chain_gradients_cases,
    mistakes=[
        *sweep_mistakes(_body),
        Mistake(
            "weight-link-missing",
            _body(weight="1"),
            "The last neuron is right, but the earlier ones lack the weights that come after them. "
            f"An activation reaches the next z through a weight, and that is a link too. {CHAIN}",
        ),
        Mistake(
            "wrong-weight-passed",
            _body(weight="ws[i - 1]"),
            "On the way back you cross the wrong weight. To get from a neuron to the one before "
            f"it, use the weight that joins them, which belongs to the later of the two. {CHAIN}",
        ),
        Mistake(
            "weight-for-input",
            _body(incoming="ws[i]"),
            "The biases' derivatives are right, but each weight's uses the weight itself as its "
            f"first link. Nudge a weight, and z moves in proportion to its input. {CHAIN}",
        ),
        Mistake(
            "input-missing",
            _body(incoming="1"),
            "The biases' derivatives are right, and you give the same for the weights. A weight "
            "has one more factor: the activation that it multiplies. If you do have that factor, "
            f"see whether your two results are one array under two names. {CHAIN}",
        ),
        Mistake(
            "nothing-passed-back",
            (
                _body(passed="da", weight="1"),
                _body(passed="2 * (activations[i] - y)", weight="1"),
            ),
            "Every neuron is treated as if it fed the cost directly. Only the last one does. An "
            f"earlier one matters through the next, so its ∂C/∂a must come from there. {CHAIN}",
        ),
        Mistake(
            "loop-runs-forwards",
            _body(layers="range(len(zs))"),
            "You visit the neurons from first to last. The running product starts at the cost, so "
            f"it has to meet the last neuron first. {CHAIN}",
        ),
        Mistake(
            "one-array-for-both",
            _body().replace("return dws, dbs", "return dws, dws"),
            "The weights' derivatives are right, and you give the same for the biases. A bias's "
            "first link is 1, not the input. If you do have that, see whether your two results "
            "are one array under two names, as `a = b = ...` makes them. See 'A longer chain'.",
        ),
    ],
    hints=(
        "Call `chain_forward` first. Then carry one number backwards along the chain: ∂C/∂a of "
        "the neuron that you are at. What is it for the last neuron?",
        "At neuron i, its z is `zs[i]` and its input is `activations[i]`. Turn ∂C/∂a into ∂C/∂z "
        "with the slope, and read off the two derivatives as in `neuron_gradients`.",
        "Make two arrays of zeros, and start ∂C/∂a at twice the final gap. For i from last to "
        "first: multiply by the slope at `zs[i]` to get ∂C/∂z; store that in `dbs[i]`, and that "
        "times the input in `dws[i]`; then ∂C/∂z times `ws[i]` is the next turn's ∂C/∂a.",
    ),
    walkthrough="""\
`dC_da` always holds the sensitivity of the cost to the output of neuron `i`. It starts at the last
neuron, where the cost's own formula gives it.

Each turn of the loop crosses the sigmoid to reach `dC_dz`, reads off the two derivatives, and
crosses the weight to reach the previous neuron's output. `activations[i]` is the *input* of
neuron `i`, because that list begins with `x`.

The last turn leaves ∂C/∂x in `dC_da`. We have no use for it, since we cannot change the data.
""",
)
