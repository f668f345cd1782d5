"""Backpropagation through ReLU layers and a softmax."""

from autograder.content import Exercise, Mistake

from .batches import batches, one_by_one


def body(
    forward: str = "relu_forward",
    first: str = "H - Y",
    gradient: str = "np.column_stack([delta.sum(axis=0), delta.T @ A]) / len(X)",
    weights: str = "thetas[i][:, 1:]",
    slope: str = "(A > 0)",
    result: str = "grads",
) -> str:
    """Return the right body, with any of its parts replaced."""
    return (
        f"*inputs, H = {forward}(thetas, X)\ndelta, grads = {first}, []\n"
        f"for i in reversed(range(len(thetas))):\n    A = inputs[i]\n"
        f"    grads.insert(0, {gradient})\n"
        f"    if i > 0:\n        delta = (delta @ {weights}) * {slope}\nreturn {result}"
    )


RELU_BACKPROP = Exercise(
    name="relu_backprop",
    cases=batches,
    strain=one_by_one("relu_backprop", tables=2),
    mistakes=[
        Mistake(
            "sigmoid-slope",
            (body(slope="A * (1 - A)"), body(slope="sigmoid_gradient(A)")),
            "Your last layer is right, but δ goes back through the sigmoid's slope, as it does in "
            "lesson 6's `hidden_delta`. These units are ReLUs; see 'The new backward pass'.",
        ),
        Mistake(
            "every-unit-passes-delta",
            (body(slope="1"), body(slope="(A >= 0)")),
            "δ is passing back through units that are off. Either the ReLU's slope is missing, "
            "or your test lets an activation of exactly 0 count as on; see 'The new backward "
            "pass'.",
        ),
        Mistake(
            "value-for-slope",
            body(slope="A"),
            "You multiply δ by the ReLU's value. The chain rule wants its slope, which is 1 for "
            "every unit that is on, however large its activation; see 'The new backward pass'.",
        ),
        Mistake(
            "mask-not-bracketed",
            body(slope="A > 0"),
            "Your hidden δ is only ever True or False. Python multiplies before it compares, so "
            "the mask needs brackets of its own; see 'The new backward pass'.",
        ),
        Mistake(
            "relu-applied-to-delta",
            body(slope="(delta @ thetas[i][:, 1:] > 0)"),
            "You zero the negative entries of δ. What decides is whether the unit was on in the "
            "forward pass, and δ itself may have either sign; see 'The new backward pass'.",
        ),
        Mistake(
            "slope-at-the-output",
            body(first="(H - Y) * H * (1 - H)"),
            "Your output δ has an extra factor h(1 − h). The softmax's slope has already "
            "cancelled against the log in the cost; see 'The new backward pass'.",
        ),
        Mistake(
            "sign-flipped",
            body(first="Y - H"),
            "Every entry has the wrong sign. The output δ is positive where a probability is too "
            "high; see 'The new backward pass'.",
        ),
        Mistake(
            "not-averaged",
            body(gradient="np.column_stack([delta.sum(axis=0), delta.T @ A])"),
            "Your gradients are m times too large. The cost is an average over the examples, so "
            "its gradient is too; see 'The new backward pass'.",
        ),
        Mistake(
            "bias-gradient-not-averaged",
            body(gradient="np.column_stack([delta.sum(axis=0), delta.T @ A / len(X)])"),
            "Column 0 is m times too large, and the rest is right. The biases' gradient is "
            "averaged over the examples like the weights'; see 'The new backward pass'.",
        ),
        Mistake(
            "bias-gradient-missing",
            body(gradient="delta.T @ A / len(X)"),
            "Each D is one column short. It has the shape of its Θ, with the biases' gradient in "
            "column 0; see 'The new backward pass'.",
        ),
        Mistake(
            "bias-gradient-last",
            body(gradient="np.column_stack([delta.T @ A, delta.sum(axis=0)]) / len(X)"),
            "The numbers are right, but the biases' gradient is in the last column. It belongs "
            "in column 0, where the biases are; see 'The new backward pass'.",
        ),
        Mistake(
            "bias-column-sent-back",
            (body(weights="thetas[i]"), body(weights="thetas[i][:, :-1]")),
            "δ is going back through the biases. A bias unit has no δ, so the column to leave "
            "out of Θ is column 0; see 'The new backward pass'.",
        ),
        Mistake(
            "list-reversed",
            body(result="grads[::-1]"),
            "The gradients are right but in reverse order. They are worked out from the last "
            "layer, and returned in the order of `thetas`; see 'The new backward pass'.",
        ),
        Mistake(
            "sigmoid-forward-pass",
            (body(forward="forward"), "return backprop(thetas, X, Y, 0)"),
            "Your activations come from the sigmoid network. This gradient needs those of "
            "`relu_forward`; see 'The new backward pass'.",
        ),
        Mistake(
            "becomes-float64",
            body(result="[D.astype(float) for D in grads]"),
            "The values are right, but float32 turns into float64. Look for `add_bias`, "
            "`layer_gradient`, or an array made with no `dtype`; see 'Staying in float32'.",
        ),
    ],
    hints=(
        "Follow lesson 6's `backprop`: a forward pass, the output δ, then a loop from the last "
        "layer to the first. Only the slope is new.",
        "In the loop, `thetas[i]` reads `activations[i]`. Its D is made of two pieces: δ summed "
        "over the examples for column 0, and `delta.T @` those activations for the rest.",
        "Join the pieces with `np.column_stack`, divide by m, and put D at the front of the "
        "list. Then, unless i is 0, send δ back through Θ without its column 0, and multiply by "
        "the mask `activations[i] > 0`.",
    ),
    walkthrough=(
        "`*inputs, H = ...` splits the forward pass, so that `inputs[i]` is what `thetas[i]` "
        "reads. Each turn of the loop starts with the δ of the layer that `thetas[i]` feeds.\n\n"
        "The bias unit is always 1, so its column of D is just the sum of δ. Joining that on "
        "avoids a column of ones, and so keeps float32.\n\n"
        "Multiplying by the boolean mask keeps δ where a unit was on and zeroes it elsewhere. "
        "The input layer needs no δ, and skipping it saves the largest product of all."
    ),
)
