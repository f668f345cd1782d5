"""`backprop`: the whole backward pass."""

from autograder.content import Exercise, Mistake
from autograder.content.draws import batch_cases

from .deltas import hidden_mistakes, output_mistakes
from .gradients import data_mistakes, layer_gradient_expression

_SEE = "See 'The backward pass'."


def _body(
    first: str = "H - Y",
    gradient: str = "layer_gradient(theta, delta_next, A, lam)",
    back: str = "hidden_delta(theta, delta_next, A)",
    layers: str = "reversed(range(len(thetas)))",
    result: str = "grads",
) -> str:
    return f"""\
activations = forward(thetas, X)
H, m, grads = activations[-1], len(X), []
delta_next = {first}
for i in {layers}:
    theta, A = thetas[i], activations[i]
    grads.insert(0, {gradient})
    if i > 0:
        delta_next = {back}
return {result}"""


_RESTARTING = _body().replace("    theta, A =", "    delta_next = H - Y\n    theta, A =")

BACKPROP = Exercise(
    name="backprop",
    off_at_zero={"lam": "λ"},
    cases=batch_cases,
    mistakes=[
        # A learner who writes everything afresh here can repeat any mistake of the parts.
        *output_mistakes(lambda delta: _body(first=delta)),
        *hidden_mistakes(lambda delta: _body(back=delta)),
        *data_mistakes(lambda **parts: _body(gradient=layer_gradient_expression(**parts))),
        Mistake(
            "list-reversed",
            _body(result="grads[::-1]"),
            "The gradients are right, but in reverse order. They are worked out from the last "
            f"layer to the first, yet item i of the result must belong to `thetas[i]`. {_SEE}",
        ),
        Mistake(
            "own-activation-for-input",
            (
                _body(gradient="layer_gradient(theta, delta_next, activations[i + 1], lam)"),
                _body().replace("activations[i]", "activations[i + 1]"),
            ),
            "Each D is built from the activations that come out of its Θ. A weight multiplies what "
            f"goes in, and the list from `forward` starts with `X`. {_SEE}",
        ),
        Mistake(
            "input-one-too-early",
            (
                _body(gradient="layer_gradient(theta, delta_next, activations[i - 1], lam)"),
                _body().replace("activations[i]", "activations[i - 1]"),
            ),
            "Each D is built from the activations one place too early in the list. That list "
            f"starts with `X`, so `thetas[i]` finds its input at index i. {_SEE}",
        ),
        Mistake(
            "slope-of-wrong-layer",
            _body(back="hidden_delta(theta, delta_next, activations[i + 1])"),
            "When δ passes back, the slope comes from the layer that it is leaving. It should come "
            f"from the hidden layer at which it arrives. {_SEE}",
        ),
        Mistake(
            "wrong-theta-passed",
            _body(back="hidden_delta(thetas[i - 1], delta_next, A)"),
            "δ is passed back through the Θ that leads into the hidden layer. A hidden unit "
            f"affects the cost through the weights that leave it. {_SEE}",
        ),
        Mistake(
            "delta-not-passed-back",
            (_body(back="delta_next"), _RESTARTING, _RESTARTING.replace("if i > 0", "if True")),
            "Every layer is given the output layer's δ. Each Θ needs the δ of the layer that it "
            f"feeds, so set δ once, before the loop, and pass it back on each turn. {_SEE}",
        ),
        Mistake(
            "delta-passed-back-too-soon",
            _body(gradient="layer_gradient(theta, hidden_delta(theta, delta_next, A), A, lam)"),
            "Each D is built from the δ of the layer that its Θ starts from. It needs the δ of the "
            f"layer that Θ feeds, so use δ first and pass it back afterwards. {_SEE}",
        ),
        Mistake(
            "first-layer-skipped",
            (
                _body(layers="range(len(thetas) - 1, 0, -1)"),
                _body(result="[np.zeros_like(thetas[0]), *grads[1:]]"),
            ),
            "The first Θ gets no gradient. The input layer needs no δ, but the weights that leave "
            f"it need a D like any others, so index 0 must have its turn. {_SEE}",
        ),
        Mistake(
            "last-layer-only",
            _body(result="grads[-1:]"),
            "You return the gradient of the last Θ alone. If `return` is indented inside the loop, "
            f"the function ends on the first turn. {_SEE}",
        ),
        Mistake(
            "depth-fixed",
            (
                """\
_, A, H = forward(thetas, X)
delta = hidden_delta(thetas[1], H - Y, A)
return [layer_gradient(thetas[0], delta, X, lam), layer_gradient(thetas[1], H - Y, A, lam)]""",
                """\
A = forward(thetas, X)
last = A[-1] - Y
delta = hidden_delta(thetas[1], last, A[1])
return [layer_gradient(thetas[0], delta, X, lam), layer_gradient(thetas[1], last, A[1], lam)]""",
            ),
            "Your gradient is right with exactly one hidden layer, and fails at every other depth. "
            f"Let the length of `thetas` decide how many steps back you take. {_SEE}",
        ),
        Mistake(
            "averaged-twice",
            (_body(first="(H - Y) / m"), _body(result="[D / m for D in grads]")),
            "With λ = 0 your gradient is m times too small. `layer_gradient` already averages over "
            f"the examples, so nothing else should divide by m. {_SEE}",
        ),
        Mistake(
            "step-taken",
            _body(result="[theta - D for theta, D in zip(thetas, grads)]"),
            "You return the weights after a step downhill. Backpropagation only computes the "
            f"gradient; what to do with it is the job of the training loop. {_SEE}",
        ),
        Mistake(
            "stops-passing-too-soon",
            _body().replace("if i > 0", "if i > 1"),
            "Every D is right but the first, which is given the same δ as the second. The first Θ "
            "has index 0, so δ must still be passed back when i is 1. See 'The backward pass'.",
        ),
    ],
    hints=(
        "No new maths is needed. Run `forward`, start δ with `output_delta`, and walk back "
        "through `thetas`, as you did in the last lesson.",
        "At index i, δ belongs to the layer that `thetas[i]` feeds, and item i of the forward pass "
        "is what goes into it. Those same three arrays serve both `layer_gradient` and "
        "`hidden_delta`.",
        "For i from last to first: call `layer_gradient` on `thetas[i]`, δ and activation i, and "
        "put the result at the front of a list. Then, unless i is 0, replace δ with `hidden_delta` "
        "of the same three. Return the list after the loop.",
    ),
    walkthrough="""\
At the top of each turn, `delta` belongs to the layer that `thetas[i]` feeds, and `activations[i]`
is the layer that it reads. Those are the two ends of every weight in `thetas[i]`, which is all that
`layer_gradient` needs.

Only then do we move `delta` back a layer, through the same Θ. At `i == 0` that layer would be the
input, which has no z, so we skip the step. Inserting at the front puts the list in the order of
`thetas`.
""",
)
