"""Mistakes in the backward loop, which a chain and a network both have."""

from collections.abc import Callable

from autograder.content import Mistake

from .links import LINKS, link_mistakes

CHAIN = "See 'A longer chain'."
_SLOPE = "sigmoid_gradient(z)"


def sweep_mistakes(body: Callable[..., str]) -> list[Mistake]:
    """Return them for one exercise.

    Beside the arguments that `link_mistakes` needs, `body` takes `incoming` (what the weights of
    layer `i` multiply), `passed` (what goes back through them), `db`, `layers` and `order`.
    """
    return [
        *link_mistakes(body),
        Mistake(
            "output-slope-missing",
            body(slope=f"(1 if i == len(zs) - 1 else {_SLOPE})"),
            "The last layer's sigmoid has no slope in your products. With squared error, nothing "
            f"cancels it: every sigmoid on the way to C is a link, the last one too. {LINKS}",
        ),
        Mistake(
            "hidden-slope-missing",
            body(slope=f"({_SLOPE} if i == len(zs) - 1 else 1)"),
            "The last layer is right, but the earlier layers' slopes are missing. Each step back "
            f"crosses two links: a weight, and then a sigmoid. {CHAIN}",
        ),
        Mistake(
            "own-activation-for-input",
            body(incoming="activations[i + 1]"),
            "Each weight's derivative uses the activation that comes out of its layer. A weight "
            "multiplies the one that goes in. Remember that the list of activations starts with "
            f"the input, so it is one longer than the list of weights. {CHAIN}",
        ),
        Mistake(
            "input-one-too-early",
            body(incoming="activations[i - 1]"),
            "Each weight's derivative uses the activation from one place too early in the list. "
            f"That list starts with x, so layer i finds its input at index i. {CHAIN}",
        ),
        Mistake(
            "x-for-every-input",
            body(incoming="x"),
            "Every weight's derivative uses x as its input. Only the first layer sees x; each "
            f"later one is fed by the activation before it. {CHAIN}",
        ),
        Mistake(
            "z-for-input",
            body(incoming="(zs[i - 1] if i else x)"),
            "The later weights' derivatives use the previous layer's z. What a weight multiplies "
            f"is that layer's activation, after the sigmoid. {CHAIN}",
        ),
        Mistake(
            "slope-not-passed-back",
            body(passed="da"),
            "The last layer is right, but the earlier ones lack the slopes of the layers after "
            f"them. What goes back through a weight is ∂C/∂z, which includes the slope. {CHAIN}",
        ),
        Mistake(
            "bias-link-wrong",
            tuple(body(db=db) for db in ("dz * bs[i]", "da")),
            "The weights' derivatives are right but the biases' are not. A bias is simply added "
            "to z, so C is exactly as sensitive to it as to that z. See 'The bias'.",
        ),
        Mistake(
            "list-reversed",
            body(order="[::-1]"),
            "The derivatives are right, but in reverse order. They are worked out from the last "
            f"layer to the first, yet entry i of each result must belong to layer i. {CHAIN}",
        ),
        Mistake(
            "first-layer-skipped",
            body(layers="range(len(zs) - 1, 0, -1)"),
            "The first layer's derivatives are never filled in. A `range` stops just before its "
            f"second argument, also when it counts down, and index 0 needs its turn. {CHAIN}",
        ),
    ]
