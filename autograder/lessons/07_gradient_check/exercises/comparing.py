"""`relative_error` and `gradient_is_right`: deciding whether two gradients agree."""

from collections.abc import Iterator

import numpy as np

from autograder.content import Exercise, Mistake, draws
from helpers.checking import Case

from .differences import formula
from .judges import cubed_sum, cubed_sum_gradient, squares, squares_gradient

ORDINARY, ZEROS = "ordinary vectors", "vectors with zeros"


def error_cases(rng: np.random.Generator) -> Iterator[Case]:
    def pair(n: int) -> tuple[np.ndarray, np.ndarray]:
        """Return vectors of different lengths that are far from parallel."""
        a = draws.numbers(rng, n)
        b = (a * rng.uniform(1.5, 2.5, n)).round(2)
        b[np.argmax(np.abs(a))] *= -0.5
        a[np.argmin(np.abs(a))] *= 2
        return a, b

    n = int(rng.integers(3, 6))
    a, b = pair(n)
    x, y = rng.choice(np.arange(1, 100), 2, replace=False)
    yield Case(pair(2), ORDINARY)
    yield Case((np.zeros(n), np.zeros(n)), ZEROS, note="both vectors are zero")
    yield Case((a, a.copy()), ORDINARY, note="equal vectors")
    yield Case((b, -b), ORDINARY, note="opposite vectors")
    yield Case((np.zeros(n), b), ZEROS, note="only a is zero")
    yield Case((a, np.zeros(n)), ZEROS, note="only b is zero")
    yield Case((np.array([x, 0, -x]), np.array([0, y, -y])), ZEROS, note="integers that sum to 0")
    yield Case(tuple(v / 10 for v in pair(4)), ORDINARY, note="small entries")
    yield Case(tuple(v * 100 for v in pair(6)), ORDINARY, note="large entries")


def verdict_cases(rng: np.random.Generator) -> Iterator[Case]:
    def bowl(note: str, factor: float | np.ndarray = 1.0, scale: float = 1.0) -> Case:
        """Return a case whose claimed gradient is `factor` times the true one."""
        c, v = draws.numbers(rng, 2, 3)
        if scale != 1:
            # The gradient's length is then the same on every seed, and so is the effect of an ε.
            c = c * scale / np.linalg.norm(c * v)
        return Case((formula(squares, c), formula(squares_gradient, c * factor), v), note=note)

    yield bowl("grad is right")
    yield bowl("grad is twice the true gradient", 2.0)
    yield bowl("grad has the wrong sign", -1.0)
    yield bowl("only the last entry of grad is wrong", np.array([1, 1, 1.5]))
    yield bowl("a relative error of 1.2e-6", 1 + 2.4e-6)
    yield bowl("a relative error of 0.8e-6", 1 + 1.6e-6)
    yield bowl("a tiny gradient, and grad is twice it", 2.0, scale=1e-7)
    yield bowl("a huge gradient, with a relative error of 1e-8", 1 + 2e-8, scale=1e6)
    c, v = draws.activations(rng, 2, 4)
    cubic = (formula(cubed_sum, c), formula(cubed_sum_gradient, c), v + 0.5)
    yield Case(cubic, note="grad is right")
    # A verdict is one bit, so the list of them must depend on the seed or it could be recited.
    for is_right in rng.random(16) < 0.5:
        yield bowl("grad is right") if is_right else bowl("grad is 1% too large", 1.01)


def dividing(top: str = "norm(a - b)", bottom: str = "norm(a) + norm(b)") -> str:
    """Return a body for `relative_error` that gives 0 when the bottom is zero."""
    return f"norm = np.linalg.norm\nbottom = {bottom}\nreturn ({top}) / bottom if bottom else 0.0"


def guarded(condition: str) -> str:
    """Return a body for `relative_error` with this special case."""
    return f"if {condition}:\n    return 0.0\n{dividing()}"


RELATIVE_ERROR = Exercise(
    name="relative_error",
    cases=error_cases,
    mistakes=[
        Mistake(
            "absolute-error",
            "return np.linalg.norm(a - b)",
            "This is the distance between the vectors, which grows with their size. It has to be "
            "measured against how long they are; see 'Relative error'.",
        ),
        Mistake(
            "zero-over-zero",
            "return np.linalg.norm(a - b) / (np.linalg.norm(a) + np.linalg.norm(b))",
            "This is right except when both vectors are zero, where it divides 0 by 0. Two zero "
            "vectors agree perfectly, and need a case of their own; see 'Relative error'.",
        ),
        Mistake(
            "norm-of-the-sum",
            dividing(bottom="norm(a + b)"),
            "You divide by the length of a + b, in which opposite entries cancel. Take each "
            "length first and then add; see 'Relative error'.",
        ),
        Mistake(
            "difference-of-norms",
            (dividing("abs(norm(a) - norm(b))"), dividing("norm(a) - norm(b)")),
            "You compare the two lengths, so vectors of one length that point opposite ways seem "
            "to agree. Subtract the vectors first, then take the length of what is left; "
            "see 'Relative error'.",
        ),
        Mistake(
            "brackets-missing",
            "norm = np.linalg.norm\nif norm(a) + norm(b) == 0:\n    return 0.0\n"
            "return norm(a - b) / norm(a) + norm(b)",
            "The distance is divided by ‖a‖ alone, and ‖b‖ is added afterwards. Division comes "
            "before addition unless brackets say otherwise; see 'Relative error'.",
        ),
        Mistake(
            "root-missing",
            dividing("np.sum((a - b) ** 2)", "np.sum(a**2) + np.sum(b**2)"),
            "These are sums of squares. A length is the square root of such a sum; "
            "see 'Relative error'.",
        ),
        Mistake(
            "other-norm",
            (
                dividing("np.abs(a - b).sum()", "np.abs(a).sum() + np.abs(b).sum()"),
                dividing("np.abs(a - b).max()", "np.abs(a).max() + np.abs(b).max()"),
            ),
            "You measure a vector by the absolute values of its entries. Here ‖a‖ is the "
            "straight-line length that Pythagoras gives; see 'Relative error'.",
        ),
        Mistake(
            "other-scale",
            (
                dividing(bottom="max(norm(a), norm(b))"),
                dividing(bottom="norm(a)"),
                dividing(bottom="norm(b)"),
            ),
            "You divide by the length of just one of the vectors. Some books do; ours uses both "
            "lengths, which keeps the result between 0 and 1; see 'Relative error'.",
        ),
        Mistake(
            "array-in-a-condition",
            guarded("a == 0 and b == 0"),
            "A whole vector is being compared inside an `if`, which gives one answer for each "
            "entry. A vector is all zeros exactly when its length, a single number, is 0; "
            "see 'Relative error'.",
        ),
        Mistake(
            "either-zero",
            guarded("not a.any() or not b.any()"),
            "You return 0 as soon as one vector is zero. A zero gradient where the true one is "
            "not zero is as wrong as can be; the special case is for both; "
            "see 'Relative error'.",
        ),
        Mistake(
            "zero-test-too-wide",
            guarded("a.sum() == 0 and b.sum() == 0"),
            "You return 0 for two vectors that are not zero. Entries can sum to 0, or include a 0, "
            "without the vector being zero; its length is the safe thing to test; "
            "see 'Relative error'.",
        ),
    ],
    hints=(
        "You need three lengths: of a, of b, and of their difference.",
        "Work out the bottom of the fraction first. It is zero only when both vectors are zero.",
        "Add `np.linalg.norm` of a to that of b. If the total is 0, return 0. Otherwise return "
        "the norm of the difference, divided by the total.",
    ),
    walkthrough=(
        "Lengths are never negative, so their sum is zero only when both vectors are. One test on "
        "the bottom of the fraction therefore catches exactly the special case, before NumPy can "
        "turn 0/0 into `nan`. That matters later: `nan < 1e-6` is false, so a right gradient "
        "would be reported as wrong at a flat spot."
    ),
)

BOTH = "a, b = grad(v), numerical_gradient(f, v)\n"

GRADIENT_IS_RIGHT = Exercise(
    name="gradient_is_right",
    cases=verdict_cases,
    mistakes=[
        Mistake(
            "verdict-reversed",
            BOTH + "return relative_error(a, b) > 1e-6",
            "Every verdict is the opposite of the right one. A small error means that the "
            "gradient is right; see 'The whole check'.",
        ),
        Mistake(
            "returns-the-error",
            BOTH + "return relative_error(a, b)",
            "This is the relative error itself. The function should go one step further and "
            "answer True or False; see 'The whole check'.",
        ),
        Mistake(
            "absolute-error",
            BOTH + "return np.linalg.norm(a - b) < 1e-6",
            "A tiny wrong gradient passes and a huge right one fails. That comes of judging the "
            "plain difference, without regard to the size of the gradients; "
            "see 'Relative error'.",
        ),
        Mistake(
            "threshold-too-loose",
            BOTH + "return relative_error(a, b) < 1e-4",
            "Plainly wrong gradients are refused, but an error just over 1e-6 gets through. The "
            "threshold is not ε, and note that `10e-6` means 1e-5; see 'The whole check'.",
        ),
        Mistake(
            "threshold-too-tight",
            BOTH + "return relative_error(a, b) < 1e-7",
            "An error just under 1e-6 is refused, so your threshold is tighter than the one "
            "asked for; see 'The whole check'.",
        ),
        Mistake(
            "accepts-everything",
            "return relative_error(grad(v), grad(v)) < 1e-6",
            "Every gradient passes, even one with the wrong sign. See that one side of the "
            "comparison comes from `grad` and the other from `f`, and that the threshold has its "
            "minus sign; see 'The whole check'.",
        ),
        Mistake(
            "grad-not-called",
            "return relative_error(grad, numerical_gradient(f, v)) < 1e-6",
            "A function is being used where an array is needed. `grad` is a function, and gives "
            "a gradient only when it is called at a point; see 'Functions as arguments'.",
        ),
        Mistake(
            "f-called-too-soon",
            "return relative_error(grad(v), numerical_gradient(f(v), v)) < 1e-6",
            "A number is being called as if it were a function. `numerical_gradient` needs `f` "
            "itself, to call at points of its own, and not its value at `v`; "
            "see 'Functions as arguments'.",
        ),
    ],
    hints=(
        "There are two ways to get the gradient at `v`: ask `grad`, or measure it from `f`.",
        "Your last two functions do nearly all the work. Call `grad`, but pass `f` uncalled.",
        "Give the claimed gradient and the numerical one to `relative_error`, and return the "
        "result of comparing that with 1e-6.",
    ),
    walkthrough=(
        "`grad(v)` is the claim and `numerical_gradient(f, v)` is the measurement. They share no "
        "code, so they are most unlikely to be wrong in the same way. A comparison is already "
        "`True` or `False`, so it can be returned as it is."
    ),
)
