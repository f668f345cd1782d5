"""Gates that need two layers, with weights chosen by the learner."""

from autograder.content import Exercise, Mistake
from helpers.checking import Case

from .judges import judge_half_adder, judge_xnor

AND, OR, NOR, NAND = [-30, 20, 20], [-10, 20, 20], [10, -20, -20], [30, -20, -20]
SECOND_ONLY, FIRST = [-10, -20, 20], [-10, 20, 0]


def returning(*thetas: list) -> str:
    """Return a body that gives these matrices."""
    return f"return [np.array(theta) for theta in {list(thetas)}]"


XNOR_WEIGHTS = Exercise(
    name="xnor_weights",
    cases=lambda rng: [Case((), group="XNOR", judge=judge_xnor)],
    mistakes=[
        Mistake(
            "xor-for-xnor",
            returning([AND, NOR], [NOR]),
            "Your network is on when the inputs differ, which is XOR. The hard part is done: "
            "the output neuron only needs to say the opposite; see 'Designing a gate'.",
        ),
        Mistake(
            "output-never-on",
            returning([AND, NOR], [AND]),
            "Your output is off for all four inputs. Work out the hidden values for (0, 0) and "
            "for (1, 1), and ask whether they can overcome the output's bias. Hidden neurons "
            "that are never on together cannot satisfy an AND; see 'Two layers'.",
        ),
        Mistake(
            "output-always-on",
            returning([OR, NOR], [OR]),
            "Your output is on for all four inputs. Work out the hidden values for (0, 1): they "
            "must leave the output neuron with a negative z; see 'Two layers'.",
        ),
        Mistake(
            "one-corner-only",
            (returning([AND, NOR], [FIRST]), returning([NOR, AND], [FIRST])),
            "Your network is on at only one of XNOR's two corners. Each corner needs a hidden "
            "neuron that detects it, and either must be able to switch the output on; see 'Two "
            "layers'.",
        ),
        Mistake(
            "output-theta-flat",
            returning([AND, NOR], OR),
            "Your second entry is a flat array. A layer's weights are a matrix even when it has "
            "one neuron: one row, written with two pairs of square brackets; see 'A matrix for "
            "each layer'.",
        ),
        Mistake(
            "neurons-not-grouped",
            returning(AND, NOR, OR),
            "Your list starts with a flat array, the weights of a single neuron. It needs one "
            "entry per layer, with that layer's neurons as the rows of a matrix; see 'A matrix "
            "for each layer'.",
        ),
        Mistake(
            "neurons-as-columns",
            f"return [np.array({[AND, NOR]}).T, np.array({[OR]}).T]",
            "Your first matrix has three rows of two. Each neuron is a row, and a row holds a "
            "bias and two weights; see 'A matrix for each layer'.",
        ),
        Mistake(
            "hidden-bias-left-out",
            returning([AND, NOR], [OR[1:]]),
            "Your output neuron has two numbers for two hidden values. It needs a bias too, like "
            "every other neuron; see 'A matrix for each layer'.",
        ),
        Mistake(
            "layers-reversed",
            returning([OR], [AND, NOR]),
            "Your first matrix has one neuron and your second has two, which is back to front. "
            "The list starts with the layer that reads the inputs; see 'A matrix for each layer'.",
        ),
        Mistake(
            "weights-too-small",
            f"return [np.array({[AND, NOR]}) / 5, np.array({[OR]}) / 5]",
            "The logic is right, but the outputs are not decisive enough. Soft hidden values "
            "make the output softer still, so sharpen both layers; see 'Designing a gate'.",
        ),
        Mistake(
            "rows-not-in-a-list",
            f"return [np.array({AND}, {NOR}), np.array([{OR}])]",
            "You hand `np.array` two rows separately. A matrix is one list of rows, so another "
            "pair of square brackets goes round them both; see 'A matrix for each layer'.",
        ),
    ],
    hints=(
        "XNOR is on in two rows of its table. Which of your gates is on only in the first of "
        "them, and which only in the other?",
        "Make those two gates the hidden layer. The output should be on when either hidden "
        "neuron is, and you have a gate for that too.",
        "The first matrix has two rows: your AND and your NOR. The second has one row, your OR, "
        "inside two pairs of square brackets. Return both in a list.",
    ),
    walkthrough=(
        "Two bits are equal when both are on or neither is. The first matrix has a row for each "
        "of those cases, AND and NOR, and the second combines them with OR.\n\n"
        "| x₁ x₂ | both | neither | output |\n|---|---|---|---|\n| 0 0 | 0 | 1 | 1 |\n"
        "| 0 1 | 0 | 0 | 0 |\n| 1 0 | 0 | 0 | 0 |\n| 1 1 | 1 | 0 | 1 |\n\n"
        "The hidden layer sends (0, 1) and (1, 0) to the same point, and one line can then cut "
        "that point off from the other two."
    ),
)

HALF_ADDER_WEIGHTS = Exercise(
    name="half_adder_weights",
    cases=lambda rng: [Case((), bit, judge_half_adder, expected=bit) for bit in ("sum", "carry")],
    mistakes=[
        Mistake(
            "outputs-swapped",
            returning([AND, OR], [FIRST, SECOND_ONLY]),
            "Both outputs work, but the carry comes first. The rows of the last matrix give the "
            "outputs in order: sum, then carry; see 'Adding two bits'.",
        ),
        Mistake(
            "xnor-for-sum",
            returning([AND, NOR], [OR, FIRST]),
            "The carry is right, but your sum is on when the inputs are equal. The sum bit is on "
            "when they differ, the opposite of XNOR; see 'Adding two bits'.",
        ),
        Mistake(
            "or-for-sum",
            returning([OR, AND]),
            "Your sum is also on for 1 + 1. That makes two, written 10, so the sum bit is 0. No "
            "single line does this: the sum needs a hidden layer, in which something can switch "
            "it off; see 'What one neuron cannot do'.",
        ),
        Mistake(
            "carry-never-on",
            returning([AND, NOR], [NOR, AND]),
            "The sum is right, but the carry is never on. The carry neuron reads the hidden "
            "neurons, not x₁ and x₂, so work out what it sees for 1 + 1; see 'Adding two bits'.",
        ),
        Mistake(
            "carry-copies-sum",
            returning([OR, NAND], [AND, AND]),
            "Both of your outputs give the sum. The carry neuron reads the hidden neurons, not "
            "x₁ and x₂, so the weights of AND need not compute x₁ AND x₂ there; see 'Adding two "
            "bits'.",
        ),
        Mistake(
            "carry-reads-wrong-neuron",
            (
                returning([AND, OR], [SECOND_ONLY, [-10, 0, 20]]),
                returning([NOR, AND], [NOR, FIRST]),
            ),
            "The sum is right, but the carry follows OR or NOR. It should listen to a hidden "
            "neuron that singles out 1 + 1; check which column that is, and see 'A matrix for "
            "each layer'.",
        ),
        Mistake(
            "one-output-only",
            returning([AND, OR], [SECOND_ONLY]),
            "Your network ends in one neuron. It needs two, sum and carry, as two rows of the "
            "last matrix; see 'Adding two bits'.",
        ),
        Mistake(
            "weights-too-small",
            f"return [np.array({[AND, OR]}) / 5, np.array({[SECOND_ONLY, FIRST]}) / 5]",
            "The logic is right, but neither output is decisive enough. Larger weights in the "
            "same proportions make the same decisions more sharply; see 'Designing a gate'.",
        ),
    ],
    hints=(
        "Look at the two output columns separately. One is a gate you have built, and the other "
        "is the opposite of one you have built.",
        "The sum is on when at least one input is on, but not both. So let the hidden layer "
        "compute AND and OR, and write the table of both outputs in terms of those two.",
        "With AND and OR as the hidden rows, the sum neuron needs a negative bias, a negative "
        "weight on AND and a positive one on OR. The carry neuron copies AND: a negative bias, a "
        "larger positive weight on AND, and 0 on OR.",
    ),
    walkthrough=(
        "The hidden layer computes *both* (AND) and *any* (OR). The sum neuron has "
        "z = −10 − 20 × both + 20 × any, which is positive only for 'any, but not both'. The "
        "carry neuron has z = −10 + 20 × both, and so copies *both*.\n\n"
        "The AND neuron serves two outputs at once. Sharing hidden features is what makes a "
        "network with ten outputs much smaller than ten separate networks."
    ),
)
