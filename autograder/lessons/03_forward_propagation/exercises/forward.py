"""The forward pass through a network of any depth."""

from collections.abc import Iterator

import numpy as np

from autograder.content import Exercise, Mistake
from autograder.content.draws import network, numbers
from helpers.checking import Case


def loop(
    step: str = "layer(theta, A)", keep: str = "A", over: str = "thetas", result: str = "kept"
) -> str:
    """Return the right body, with any of its four parts replaced."""
    return (
        f"A, kept = X, [X]\nfor theta in {over}:\n"
        f"    before, A = A, {step}\n    kept.append({keep})\nreturn {result}"
    )


def forward_cases(rng: np.random.Generator) -> Iterator[Case]:
    usual, other = "one hidden layer", "other depths"
    yield Case((network(rng, [4, 6, 3]), rng.integers(-2, 3, (9, 4))), usual, note="whole numbers")
    for group, sizes, m, note in [
        (usual, [2, 2, 1], 1, "one example"),
        (other, [3, 2], 4, "no hidden layer"),
        (usual, [2, 3, 4], 5, "square matrices"),
        (other, [2, 2, 2, 2], 3, "layers of equal size"),
        (usual, [int(rng.integers(5, 7)), 3, 2], int(rng.integers(7, 9)), ""),
        (other, [3, 5, 2, 4, int(rng.integers(6, 8))], 8, "three hidden layers"),
    ]:
        yield Case((network(rng, sizes), numbers(rng, m, sizes[0])), group, note=note)


FORWARD = Exercise(
    name="forward",
    cases=forward_cases,
    mistakes=[
        Mistake(
            "output-only",
            (loop(result="A"), loop(result="[A]"), loop(result="[X, A]")),
            "Your output layer is right, but the hidden layers are not in what you return. Keep "
            "every layer's activations in one list, `X` first; see 'Layer after layer'.",
        ),
        Mistake(
            "input-left-out",
            loop(result="kept[1:]"),
            "Your list starts one layer late. The input counts as layer 1, so `X` itself is the "
            "first entry; see 'Layer after layer'.",
        ),
        Mistake(
            "input-fed-to-every-layer",
            loop("layer(theta, X)"),
            "Every layer is being given `X`. Only the first reads the input: each later one reads "
            "the activations just computed; see 'Layer after layer'.",
        ),
        Mistake(
            "hidden-bias-missing",
            (
                loop("sigmoid((add_bias(A) if A is X else A) @ theta.T)"),
                loop("layer(theta, A) if A is X else sigmoid(A @ theta[:, 1:].T)"),
            ),
            "Your first layer has its bias, but the later ones do not. Every layer needs a bias "
            "unit on its input, which `layer` sees to; see 'Layer after layer'.",
        ),
        Mistake(
            "bias-added-twice",
            loop("layer(theta, add_bias(A))"),
            "The first layer is getting one column too many. `layer` attaches the bias unit "
            "itself, so hand it the activations as they are; see 'Layer after layer'.",
        ),
        Mistake(
            "bias-columns-kept",
            (
                loop(result="[add_bias(a) for a in kept[:-1]] + [A]"),
                loop(result="[add_bias(a) for a in kept]"),
                loop(result="[X] + [add_bias(a) for a in kept[1:-1]] + [A]"),
            ),
            "The activations are right, but some are stored with a column of ones. The list holds "
            "them without their bias units; see 'Layer after layer'.",
        ),
        Mistake(
            "bias-before-sigmoid",
            loop(
                "layer(theta, A) if A is X else "
                "sigmoid(np.insert(A, 0, sigmoid(1), axis=1) @ theta.T)"
            ),
            "Your hidden layers' bias units are worth 0.731, which is g(1), so they are going "
            "through the sigmoid. A bias unit is attached after it, and is exactly 1; see 'Rows "
            "are examples'.",
        ),
        Mistake(
            "no-activation",
            (
                loop("add_bias(A) @ theta.T"),
                loop("add_bias(A) @ theta.T", keep="sigmoid(A)"),
            ),
            "Each layer hands its weighted sums to the next without squashing them. Such layers "
            "collapse into a single one; see 'Why every layer needs its sigmoid'.",
        ),
        Mistake(
            "output-not-squashed",
            loop("add_bias(A) @ theta.T if theta is thetas[-1] else layer(theta, A)"),
            "The hidden layers are right, but your last entry holds z. The output layer has a "
            "sigmoid like the rest; see 'Layer after layer'.",
        ),
        Mistake(
            "sums-kept",
            loop(keep="add_bias(before) @ theta.T"),
            "Your list holds each layer's weighted sums z. It should hold the activations, after "
            "the sigmoid; see 'Layer after layer'.",
        ),
        Mistake(
            "squashed-twice",
            loop("sigmoid(layer(theta, A))"),
            "All your activations lie between 0.5 and 0.731, because they have been through the "
            "sigmoid twice. `layer` has already applied it; see 'Layer after layer'.",
        ),
        Mistake(
            "depth-hard-coded",
            (loop(over="thetas[0], thetas[1]"), "one, two = thetas\n" + loop(over="one, two")),
            "This is right for one hidden layer and for no other depth. `thetas` may hold any "
            "number of matrices, so loop over it; see 'Layer after layer'.",
        ),
        Mistake(
            "stops-after-first-layer",
            loop(over="thetas[:1]"),
            "Your list ends after the first matrix. A `return` inside a loop ends it in its first "
            "round; see 'Layer after layer'.",
        ),
        Mistake(
            "last-layer-missing",
            (loop(over="thetas[:-1]"), loop(keep="before")),
            "Your list never reaches the output layer. Every matrix gives one new entry, the last "
            "one included; see 'Layer after layer'.",
        ),
        Mistake(
            "list-reversed",
            loop(result="kept[::-1]"),
            "All the activations are right, but the list runs from output to input. It should "
            "run the way that the data flows; see 'Layer after layer'.",
        ),
        Mistake(
            "arguments-swapped",
            loop("layer(A, theta)"),
            "`layer` is getting its two arguments the wrong way round. The matrix comes first, "
            "and then the activations; see 'Rows are examples'.",
        ),
        Mistake(
            "list-made-an-array",
            loop(result="np.array(kept)"),
            "You try to pack the layers into one array, but they differ in width. Return the list "
            "as it is; see 'Layer after layer'.",
        ),
    ],
    hints=(
        "`layer` does all the arithmetic. Your job is to hand each result to the next call, and "
        "to keep them all.",
        "Start a list that holds only `X`. At every step, the next layer's input is the last "
        "thing in that list, at index −1.",
        "Loop over `thetas`. For each matrix, call `layer` with it and the list's last entry, and "
        "append the result. Return the list once the loop is over.",
    ),
    walkthrough=(
        "The list is both the result and the loop's memory: `activations[-1]` is always the "
        "latest layer, which is what the next matrix reads. Starting with `X` means that the "
        "first round needs no special treatment.\n\n"
        "Nothing here depends on the depth or on the sizes. The indices line up too: "
        "`thetas[i]` reads `activations[i]` and produces `activations[i + 1]`."
    ),
)
