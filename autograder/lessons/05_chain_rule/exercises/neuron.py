"""`sigmoid_gradient` and `neuron_gradients`: the derivatives of one neuron."""

from autograder.content import Exercise, Mistake

from .cases import neuron_gradients_cases, sigmoid_gradient_cases
from .links import LINKS, link_mistakes

_SLOPE = "See 'The slope of the sigmoid'."

SIGMOID_GRADIENT = Exercise(
    name="sigmoid_gradient",
    cases=sigmoid_gradient_cases,
    mistakes=[
        Mistake(
            "z-for-activation",
            "return z * (1 - z)",
            "You return z(1 − z), treating the argument as if it had been through the sigmoid "
            f"already. It is the sigmoid's input, and the formula is about its output. {_SLOPE}",
        ),
        Mistake(
            "sigmoid-twice",
            "g = sigmoid(sigmoid(z))\nreturn g * (1 - g)",
            "The sigmoid is applied twice before the slope is worked out, so your results barely "
            f"change with z. One application turns z into g(z). {_SLOPE}",
        ),
        Mistake(
            "product-read-as-call",
            "return sigmoid(1 - sigmoid(z))",
            "You have put 1 − g(z) into the sigmoid. In the formula, the brackets round 1 − g(z) "
            f"stand for multiplication: it is a product of two numbers. {_SLOPE}",
        ),
        Mistake(
            "one-minus-inside",
            "return sigmoid(z) * sigmoid(1 - z)",
            "Your second factor is g(1 − z). It should be the distance from the sigmoid's output "
            f"up to 1, so the subtraction comes after the sigmoid. {_SLOPE}",
        ),
        Mistake(
            "one-factor-raw",
            ("return sigmoid(z) * (1 - z)", "return z * (1 - sigmoid(z))"),
            "One of your two factors uses z itself. Both are made from the sigmoid's output. "
            f"{_SLOPE}",
        ),
        Mistake(
            "brackets-missing",
            "g = sigmoid(z)\nreturn g * 1 - g",
            "Your slope is 0 everywhere, which is what g × 1 − g comes to when the brackets are "
            f"left out. The slope at z = 0 should be 0.25. {_SLOPE}",
        ),
        Mistake(
            "sign-reversed",
            "g = sigmoid(z)\nreturn g * (g - 1)",
            "Your slopes have the right size, but they are negative. The sigmoid rises everywhere, "
            f"so its slope is always positive. {_SLOPE}",
        ),
        Mistake(
            "one-factor-only",
            ("return sigmoid(z)", "return 1 - sigmoid(z)"),
            "You return one of the two factors alone. The sigmoid is flat at both ends, and it "
            f"takes both factors to bring the slope to 0 on both sides. {_SLOPE}",
        ),
        Mistake(
            "square-missing",
            "return np.exp(-z) / (1 + np.exp(-z) ** 2)",
            "In your denominator only the exponential is squared, where the whole of 1 + e⁻ᶻ "
            f"should be. The form that uses g(z) is harder to get wrong. {_SLOPE}",
        ),
        Mistake(
            "matrix-product",
            ("g = sigmoid(z)\nreturn g @ (1 - g)", "g = sigmoid(z)\nreturn np.dot(g, 1 - g)"),
            "The two factors meet in a matrix product, which mixes different entries. Each entry "
            f"of z has a slope of its own, so the product is entry by entry. {_SLOPE}",
        ),
        Mistake(
            "g-undefined",
            "return g(z) * (1 - g(z))",
            "The maths calls it g, but in code the function is `sigmoid`. See 'The slope of the "
            "sigmoid'.",
        ),
        Mistake(
            "star-missing",
            "return sigmoid(z)(1 - sigmoid(z))",
            "A value is followed directly by a bracket, which Python reads as calling a function. "
            "The maths leaves out multiplication signs, but Python needs every `*`. See 'The "
            "slope of the sigmoid'.",
        ),
    ],
    hints=(
        "The slope can be written with nothing but the sigmoid's own output, and `sigmoid` is "
        "already defined.",
        "The argument is z, not an activation. Put it through the sigmoid once, and give the "
        "result a name.",
        "Multiply that result by one minus itself. Use `*`, and put the subtraction in brackets.",
    ),
    walkthrough="""\
We apply the sigmoid once and keep the result, since the formula g′ = g(1 − g) uses it twice.
`*` and `-` act entry by entry, so the same two lines serve a number, a vector or a matrix.

The function takes **z**. If you already hold the activation `a`, the slope is `a * (1 - a)`, and
`sigmoid_gradient(a)` is wrong.
""",
)


def _body(
    by_output: str = "2 * (a - y)",
    slope: str = "sigmoid_gradient(z)",
    z: str = "w * x + b",
    a: str = "sigmoid(z)",
    result: str = "dz * x, dz",
) -> str:
    return f"z = {z}\na = {a}\ndz = {by_output} * {slope}\nreturn {result}"


NEURON_GRADIENTS = Exercise(
    name="neuron_gradients",
    cases=neuron_gradients_cases,
    mistakes=[
        *link_mistakes(
            _body,
            unbracketed=(
                _body(by_output="2 * a", slope="sigmoid_gradient(z) - y"),
                _body(by_output="2 * a", result="dz * x - y, dz - y"),
            ),
        ),
        Mistake(
            "weight-for-input",
            _body(result="dz * w, dz"),
            "∂C/∂b is right, but ∂C/∂w has the weight as its first link. Nudge w in z = wx + b, "
            f"and z moves by the nudge times whatever w multiplies. {LINKS}",
        ),
        Mistake(
            "input-missing",
            _body(result="dz, dz"),
            "∂C/∂b is right, and you give the same for ∂C/∂w. The weight's first link is missing: "
            f"how much w matters depends on the input that it multiplies. {LINKS}",
        ),
        Mistake(
            "own-activation-for-input",
            _body(result="dz * a, dz"),
            "∂C/∂b is right, but ∂C/∂w uses the neuron's output as its first link. A weight "
            f"multiplies what comes into the neuron, not what comes out. {LINKS}",
        ),
        Mistake(
            "bias-link-wrong",
            tuple(_body(result=f"dz * x, {db}") for db in ("dz * b", "dz * x", "dz * w", "1.0")),
            "∂C/∂w is right but ∂C/∂b is not. The bias is simply added to z, so its first link is "
            "1, and its other two links are the same as the weight's. See 'The bias'.",
        ),
        Mistake(
            "results-swapped",
            _body(result="dz, dz * x"),
            "Both derivatives are right, but they are in the wrong order. The weight's comes "
            "first, as in the arguments. See 'The bias'.",
        ),
        Mistake(
            "bias-left-out",
            _body(z="w * x"),
            "Your derivatives are those of a neuron with no bias. It drops out of ∂z/∂w, but it "
            f"is still part of z, and so decides where the other links are measured. {LINKS}",
        ),
        Mistake(
            "z-for-output",
            _body(a="z"),
            "You compare z with the target. The neuron's output is the activation, which is z "
            f"after the sigmoid. {LINKS}",
        ),
        Mistake(
            "star-missing",
            "two = 2\nreturn two(sigmoid(w * x + b) - y)",
            "A value is followed directly by a bracket, which Python reads as calling a function. "
            "The maths leaves out multiplication signs, but Python needs every `*`. See 'One "
            "neuron, link by link'.",
        ),
    ],
    hints=(
        "Go forwards first: you need z and a before you can work out any rate.",
        "Both derivatives share two links, from z to a and from a to C. Their product is ∂C/∂z, "
        "so work that out once.",
        "∂C/∂z is twice the gap a − y, times `sigmoid_gradient` at z. Multiply it by the input for "
        "the weight's derivative; as it stands, it is the bias's. Return them in that order.",
    ),
    walkthrough="""\
The forward step gives `z`. The links from `z` to the cost are the same for both parameters, so
their product gets a name, `dC_dz`. What remains is the first link: `x` for the weight, because
the weight multiplies `x`, and 1 for the bias.
""",
)
