"""Mistakes in the links z → a → C, which a neuron, a chain and a network all have."""

from collections.abc import Callable

from autograder.content import Mistake

LINKS = "See 'One neuron, link by link'."


def link_mistakes(body: Callable[..., str], unbracketed: tuple[str, ...] = ()) -> list[Mistake]:
    """Return them for one exercise.

    `body` writes an answer from `by_output`, which is ∂C/∂a at the output, and `slope`, which is
    ∂a/∂z. Both are expressions in `z`, `a` and `y`. `unbracketed` adds answers that lose the
    brackets of a − y in other ways.
    """
    return [
        Mistake(
            "factor-two-dropped",
            body(by_output="(a - y)"),
            "Every derivative is exactly half of what it should be. Our C has no ½ in front, so "
            f"the 2 that comes from differentiating the square stays. {LINKS}",
        ),
        Mistake(
            "sign-reversed",
            body(by_output="2 * (y - a)"),
            "Every derivative has the right size and the wrong sign. When the output is above its "
            "target, raising it makes C larger, so ∂C/∂a is then positive. A gradient points "
            f"uphill; the minus sign comes later, in the step that we take. {LINKS}",
        ),
        Mistake(
            "gap-without-brackets",
            (body(by_output="(2 * a - y)"), *unbracketed),
            "Your derivatives are right only when the target is 0, because y is subtracted after "
            f"the multiplying. The gap a − y needs brackets of its own. {LINKS}",
        ),
        Mistake(
            "cost-for-its-derivative",
            (body(by_output="(a - y) ** 2"), body(by_output="2 * (a - y) ** 2")),
            "The gap between output and target is still squared in your product. The last link "
            f"is not the cost itself but its rate of change, which keeps the gap's sign. {LINKS}",
        ),
        Mistake(
            "slope-missing",
            body(slope="1"),
            "The sigmoid's slope is missing from your products. A change in z reaches a only "
            f"through the sigmoid, which passes on at most a quarter of it. {LINKS}",
        ),
        Mistake(
            "slope-of-activation",
            body(slope="sigmoid_gradient(a)"),
            "The slope is taken at a, not at z. `sigmoid_gradient` applies the sigmoid itself, so "
            "giving it an activation applies the sigmoid twice. See 'The slope of the sigmoid'.",
        ),
        Mistake(
            "z-for-activation",
            body(slope="z * (1 - z)"),
            "Your slope is z(1 − z). That shortcut works on the sigmoid's output a, not on its "
            "input z. See 'The slope of the sigmoid'.",
        ),
        Mistake(
            "sigmoid-for-slope",
            body(slope="a"),
            "You multiply by the sigmoid's value where the chain rule wants its slope: how fast a "
            f"changes with z. {LINKS}",
        ),
    ]
