"""From a network's outputs to labels."""

from collections.abc import Iterator

import numpy as np

from autograder.content import Exercise, Mistake
from autograder.content.draws import network, numbers
from helpers.checking import Case, labels
from helpers.judging import network_outputs

# Far above rounding error, so no case turns on how an answer breaks a tie.
MARGIN = 1e-3


def deciding(
    several: str = "H.argmax(axis=1)",
    one: str = "H[:, 0] >= 0.5",
    when: str = "H.shape[1] == 1",
    outputs: str = "forward(thetas, X)[-1]",
) -> str:
    """Return the right body, with any of its four parts replaced."""
    return f"H = {outputs}\nif {when}:\n    return {one}\nreturn {several}"


def divided_batch(rng: np.random.Generator, sizes: list[int], m: int) -> tuple:
    """Return a network and m examples that do not all get the same label.

    A random network tends to give one label to everything, so its output biases are moved to the
    middle of a pool of examples. Those that it is least sure of make the batch.
    """
    while True:
        thetas, pool = network(rng, sizes, limit=2), numbers(rng, 2 * m + 2, sizes[0], limit=2)
        middle = np.median(network_outputs(thetas, pool), axis=0)
        thetas[-1][:, 0] = (thetas[-1][:, 0] - np.log(middle / (1 - middle))).round(2)
        scores = network_outputs(thetas, pool)
        if sizes[-1] == 1:
            scores = np.hstack([1 - scores, scores])
        runner_up, best = np.sort(scores)[:, -2:].T
        closest = np.sort(np.argsort(best - runner_up)[:m])
        varied = m == 1 or np.ptp(scores[closest].argmax(axis=1)) > 0
        if varied and np.min(best - runner_up) > MARGIN:
            return thetas, pool[closest]


def predict_cases(rng: np.random.Generator) -> Iterator[Case]:
    for sizes, m, note in [
        ([2, 3], 4, "no hidden layer"),
        ([2, 1], 5, "no hidden layer"),
        ([3, 2, 4], 1, "one example"),
        ([3, 2, 1], 1, "one example"),
        ([2, 3, 2], 6, "two outputs"),
        ([2, 4, 3], 3, "as many examples as outputs"),
        ([2, 3, 1], int(rng.integers(8, 12)), ""),
        ([3, 4, 2, 1], 12, "two hidden layers"),
        ([3, 6, 4, 5], int(rng.integers(11, 14)), "two hidden layers"),
    ]:
        group = "one output" if sizes[-1] == 1 else "several outputs"
        yield Case(divided_batch(rng, sizes, m), group, labels, note=note)


PREDICT = Exercise(
    name="predict",
    cases=predict_cases,
    mistakes=[
        Mistake(
            "argmax-wrong-axis",
            (deciding("H.argmax(axis=0)"), deciding("H.argmax(axis=0)", when="False")),
            "You find the best example for each output. You want the best output for each "
            "example, so it is the other axis that should disappear; see 'One output per class'.",
        ),
        Mistake(
            "argmax-without-axis",
            (deciding("H.argmax()"), deciding("H.argmax()", when="False")),
            "You get one position for the whole table. Without an axis `argmax` searches every "
            "entry, where each row needs its own answer; see 'One output per class'.",
        ),
        Mistake(
            "labels-from-one",
            (deciding("H.argmax(axis=1) + 1"), deciding("H.argmax(axis=1) + 1", when="False")),
            "With several outputs, every label is 1 too high. Labels count from 0, just as "
            "columns do; see 'One output per class'.",
        ),
        Mistake(
            "max-for-argmax",
            (deciding("H.max(axis=1)"), deciding("H.max(axis=1)", when="False")),
            "You return how large the largest output is. The label is where it is: its column "
            "number; see 'One output per class'.",
        ),
        Mistake(
            "smallest-output",
            deciding("H.argmin(axis=1)"),
            "You choose the class with the smallest output, which is the one that the network "
            "believes in least; see 'One output per class'.",
        ),
        Mistake(
            "one-output-always-zero",
            deciding(when="False"),
            "Several outputs work, but with one output you always answer 0: the largest of one "
            "column is always column 0. That case needs a threshold; see 'When there is only one "
            "output'.",
        ),
        Mistake(
            "threshold-at-zero",
            deciding(one="H[:, 0] >= 0"),
            "With one output you always answer 1. The dividing line is 0 for z, but after the "
            "sigmoid it is 0.5; see 'When there is only one output'.",
        ),
        Mistake(
            "threshold-reversed",
            deciding(one="H[:, 0] < 0.5"),
            "With one output your labels are the wrong way round. That output is the network's "
            "belief in label 1; see 'When there is only one output'.",
        ),
        Mistake(
            "one-output-not-decided",
            deciding(one="H[:, 0]"),
            "With one output you return the activation itself. It still has to be turned into a "
            "0 or a 1; see 'When there is only one output'.",
        ),
        Mistake(
            "threshold-for-several",
            (
                deciding("(H >= 0.5).astype(int)"),
                deciding("(H >= 0.5).argmax(axis=1)"),
                deciding(when="True"),
            ),
            "You use the threshold when there are several outputs too. Then none may pass it, or "
            "many; compare the outputs with each other instead; see 'One output per class'.",
        ),
        Mistake(
            "examples-counted-as-outputs",
            (deciding(when="len(H) == 1"), deciding(one="H >= 0.5", when="len(H) == 1")),
            "You use the threshold when there is one example, not when there is one output. The "
            "outputs are the columns of H; see 'When there is only one output'.",
        ),
        Mistake(
            "outputs-returned",
            "return forward(thetas, X)[-1]",
            "You return the output layer, H. One step remains: turn each of its rows into a "
            "label; see 'One output per class'.",
        ),
        Mistake(
            "wrong-layer-read",
            tuple(deciding(outputs=f"forward(thetas, X)[{index}]") for index in (0, 1, 2, -2)),
            "Your labels do not always come from the output layer. Whatever the depth, that is "
            "the last entry of the list from `forward`; see 'Layer after layer'.",
        ),
        Mistake(
            "all-layers-used",
            deciding(outputs="forward(thetas, X)"),
            "You treat a list as an array. `forward` returns a list with every layer's "
            "activations, and the outputs H are its last entry; see 'Layer after layer'.",
        ),
    ],
    hints=(
        "First get H, the last entry of what `forward` returns. Its number of columns tells you "
        "which of the two rules to use.",
        "With several columns you want the position of the largest value in each row. With one, "
        "you want to know whether each value reaches 0.5.",
        "If the second entry of `H.shape` is 1, compare column 0 with 0.5 and convert the result "
        "with `astype`. Otherwise use `argmax`, along the axis that runs across the classes.",
    ),
    walkthrough=(
        "`forward(thetas, X)[-1]` is H, of shape `(m, K)`. `argmax(axis=1)` removes the axis of "
        "the classes and leaves the winning column of each row, `(m,)`.\n\n"
        "With one column, `argmax` could only ever say 0, so that case is dealt with first. "
        "`H[:, 0]` is the column as a flat array, the comparison gives `True` or `False`, and "
        "`astype(int)` makes those 1 and 0."
    ),
)
