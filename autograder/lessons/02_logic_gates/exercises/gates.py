"""Gates made of one neuron, with weights chosen by the learner."""

from collections.abc import Iterator

import numpy as np

from autograder.content import Exercise, Mistake
from helpers.checking import Case

from .judges import judge_gate

WORKING = '{"and": [-30, 20, 20], "or": [-10, 20, 20], "nor": [10, -20, -20], "not": [10, -20]}'


def gates_with(changes: dict[str, list[int]]) -> str:
    """Return a body whose gates work, apart from those in `changes`."""
    return f"return {WORKING} | {changes}"


def every_gate(expression: str) -> str:
    """Return a body that puts each working `theta` through `expression`."""
    return f"return {{name: {expression} for name, theta in {WORKING}.items()}}"


def faults(fault: str, thetas: dict[str, list[list[int]]], explanation: str) -> Iterator[Mistake]:
    """Yield one fault as a mistake of each gate, so that the explanation can name the gate."""
    for gate, faulty in thetas.items():
        bodies = tuple(gates_with({gate: theta}) for theta in faulty)
        yield Mistake(f"{gate}-{fault}", bodies, f"Your {gate.upper()} {explanation}")


def gate_cases(rng: np.random.Generator) -> Iterator[Case]:
    for gate in ("AND", "OR", "NOR", "NOT"):
        yield Case((), group=gate, judge=judge_gate, expected=gate.lower())


GATE_WEIGHTS = Exercise(
    name="gate_weights",
    cases=gate_cases,
    mistakes=[
        Mistake(
            "weights-too-small",
            (
                every_gate("np.array(theta) / 20"),
                gates_with({"or": [-1, 2, 2], "nor": [1, -2, -2], "not": [1, -2]}),
            ),
            "Your lines are all in the right places, but some outputs are too near 0.5. The "
            "size of the weights sets how sharply a neuron switches; see 'Designing a gate'.",
        ),
        Mistake(
            "bias-last",
            every_gate("theta[1:] + theta[:1]"),
            "None of the four gates works, and their tables are the ones you get by writing the "
            "bias last. It comes first in `theta`; see 'A neuron that computes AND'.",
        ),
        Mistake(
            "bias-left-out",
            every_gate("theta[1:]"),
            "Each `theta` is one number short. A neuron has a bias as well as a weight for each "
            "input; see 'A neuron that computes AND'.",
        ),
        Mistake(
            "signs-reversed",
            every_gate("-np.array(theta)"),
            "Every gate gives the opposite of its table. A neuron is on when z is positive and "
            "off when z is negative; see 'A neuron that computes AND'.",
        ),
        *faults(
            "undecided-at-zero",
            {"or": [[0, 20, 20]], "nor": [[0, -20, -20]], "not": [[0, -20]]},
            "gives exactly 0.5 when every input is 0. Only the bias acts in that row, and z = 0 "
            "means undecided, neither on nor off; see 'Designing a gate'.",
        ),
        *faults(
            "line-through-corner",
            {
                "and": [[-20, 20, 20], [-40, 20, 20]],
                "or": [[-20, 20, 20]],
                "nor": [[20, -20, -20]],
                "not": [[20, -20]],
            },
            "has a row where the inputs cancel the bias, so z = 0 and the output is 0.5. The "
            "line must pass between the corners, not through them; see 'Designing a gate'.",
        ),
        Mistake(
            "or-needs-both",
            gates_with({"or": [-30, 20, 20]}),
            "Your OR comes on only when both inputs are 1, which makes it AND. One input alone "
            "must be enough to outweigh the bias; see 'Designing a gate'.",
        ),
        Mistake(
            "nand-for-nor",
            gates_with({"nor": [30, -20, -20]}),
            "Your NOR goes off only when both inputs are 1, which makes it NAND. NOR means "
            "neither: one input alone must switch it off; see 'Designing a gate'.",
        ),
        *faults(
            "never-on",
            {"nor": [[-10, -20, -20]], "not": [[-10, -20]]},
            "is never on. It should be on when every input is 0, and there z is just the bias, "
            "so think about its sign; see 'Designing a gate'.",
        ),
        Mistake(
            "not-with-two-inputs",
            gates_with({"not": [10, -20, 0]}),
            "Your NOT has three numbers. It has only one input, so it needs a bias and a single "
            "weight; see 'Designing a gate'.",
        ),
        Mistake(
            "thetas-as-matrices",
            every_gate("np.array([theta])"),
            "Each `theta` is a table with one row. A single neuron's weights are a flat array, "
            "written with one pair of square brackets; see 'A neuron that computes AND'.",
        ),
    ],
    hints=(
        "Take one gate at a time, and start with the row where every input is 0. There z is the "
        "bias alone, so that row tells you its sign.",
        "OR is like AND, except that one input must be enough to overcome the bias. NOR is the "
        "opposite of OR in every row.",
        "For OR, keep AND's weights and move the bias between 0 and minus one weight. Negate all "
        "three numbers for NOR. NOT is NOR with one input removed.",
    ),
    walkthrough=(
        "With weights of 20, the inputs contribute 0, 20 or 40. A bias of −30 puts the switch "
        "between 20 and 40 (AND); a bias of −10 puts it between 0 and 20 (OR).\n\n"
        "Negating every number negates z, and g(−z) = 1 − g(z), so OR turns into NOR. NOT is a "
        "NOR with one input. In every row z is at least 10 from zero, which puts the output "
        "within 0.0001 of its bit. Many other numbers work as well."
    ),
)
