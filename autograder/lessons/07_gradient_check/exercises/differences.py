"""`numerical_gradient`: slopes measured by central differences."""

from collections.abc import Callable, Iterator

import numpy as np

from autograder.content import Exercise, Mistake, draws
from helpers.checking import Case, Formula

from .judges import cubed_sum, squares

DEFAULT, CHOSEN, INTEGERS = "the default ε", "a chosen ε", "integer vectors"


def formula(function: Callable, constants: np.ndarray) -> Formula:
    return Formula(function, tuple(constants.tolist()))


def cases(rng: np.random.Generator) -> Iterator[Case]:
    def bowl(n: int) -> Formula:
        return formula(squares, draws.numbers(rng, n))

    # Each slope depends on every entry, so a nudge left in place shows. Positive constants and
    # entries keep the slope and the curvature away from zero.
    def cubic(n: int) -> Formula:
        return formula(cubed_sum, (draws.activations(rng, n) + 0.5).round(2))

    def step() -> float:
        return round(rng.uniform(0.1, 0.5), 2)

    yield Case((bowl(2), draws.numbers(rng, 2)), DEFAULT)
    yield Case((cubic(1), draws.activations(rng, 1), step()), CHOSEN, note="a single entry")
    yield Case((cubic(3), draws.activations(rng, 3), step()), CHOSEN, note="a large ε")
    yield Case((cubic(4), np.append(draws.activations(rng, 3), 0)), DEFAULT, note="a zero entry")
    yield Case((bowl(3), rng.integers(1, 6, 3)), INTEGERS, note="v holds integers")
    yield Case((cubic(2), rng.integers(1, 4, 2), step()), INTEGERS, note="v holds integers")
    n = int(rng.integers(5, 8))
    yield Case((bowl(n), draws.numbers(rng, n), step()), CHOSEN, note="a large ε")


def looping(*lines: str, result: str = "np.zeros(len(v))", before: str = "pass") -> str:
    """Return a body that fills `g[i]` with these lines, for every i."""
    loop = "".join(f"    {line}\n" for line in lines)
    return f"{before}\ng = {result}\nfor i in range(len(v)):\n{loop}return g"


def stepping(slope: str, result: str = "np.zeros(len(v))", before: str = "pass") -> str:
    """Return a body that nudges correctly, by `step`, and works out this slope."""
    return looping(
        "step = eps * np.eye(len(v))[i]", f"g[i] = {slope}", result=result, before=before
    )


CENTRAL = "(f(v + step) - f(v - step)) / (2 * eps)"
FLOATS = "v = v.astype(float)"
UP_THEN_DOWN = ("v[i] += eps", "up = f(v)", "v[i] -= 2 * eps", "g[i] = (up - f(v)) / (2 * eps)")
DOWN_THEN_UP = ("v[i] -= eps", "low = f(v)", "v[i] += 2 * eps", "g[i] = (f(v) - low) / (2 * eps)")
MOVE_BOTH = ("up[i] += eps", "low[i] -= eps", "g[i] = (f(up) - f(low)) / (2 * eps)")
COPIES = "up, low = v.copy(), v.copy()"

NUMERICAL_GRADIENT = Exercise(
    name="numerical_gradient",
    cases=cases,
    mistakes=[
        Mistake(
            "vectors-aliased",
            (
                looping("up = low = v.astype(float)", *MOVE_BOTH),
                looping("up = low = v", *MOVE_BOTH),
            ),
            "Every slope is 0, as if `f` got one point on both sides. The usual cause is two "
            "names for one array: `=` does not copy, and the nudge down undoes the nudge up; "
            "see 'Two traps in NumPy'.",
        ),
        Mistake(
            "integers-swallow-eps",
            (
                looping(COPIES, *MOVE_BOTH),
                looping(COPIES, *MOVE_BOTH, result="np.zeros_like(v)"),
                looping("step = np.zeros_like(v)", "step[i] = eps", f"g[i] = {CENTRAL}"),
                looping("v[i] += eps", *UP_THEN_DOWN[1:], "v[i] += eps", before="v = v.copy()"),
            ),
            "This is right for floats and wrong when `v` holds integers. A copy of `v`, or an "
            "array made like it, is an integer array too, and drops the fraction when ε is stored "
            "in it; see 'Two traps in NumPy'.",
        ),
        Mistake(
            "integer-result",
            stepping(CENTRAL, result="np.zeros_like(v)"),
            "When `v` holds integers, your slopes lose their fractions. They are worked out "
            "correctly, then stored in an array that has the type of `v`; "
            "see 'Two traps in NumPy'.",
        ),
        Mistake(
            "one-sided",
            (stepping("(f(v + step) - f(v)) / eps"), stepping("(f(v) - f(v - step)) / eps")),
            "These slopes compare `v` with a point on one side of it. That is close for a small "
            "ε, but thousands of times less accurate than a step to each side; "
            "see 'Why step both ways'.",
        ),
        Mistake(
            "one-sided-halved",
            (
                stepping("(f(v + step) - f(v)) / (2 * eps)"),
                looping(*UP_THEN_DOWN[:2], "v[i] -= eps", UP_THEN_DOWN[3], before=FLOATS),
            ),
            "The slopes are about half what they should be, because the lower point is `v` "
            "itself. From ε above, one step of ε down only gets you back to the middle; "
            "see 'One entry at a time'.",
        ),
        Mistake(
            "multiplied-by-eps",
            stepping("(f(v + step) - f(v - step)) / 2 * eps"),
            "Your slopes are too small by a factor of ε². Python reads `a / 2 * b` from left to "
            "right, so `b` multiplies the result instead of dividing it; "
            "see 'Measuring a slope'.",
        ),
        Mistake(
            "divided-by-eps",
            stepping("(f(v + step) - f(v - step)) / eps"),
            "Every slope is twice what it should be. One point is ε above `v` and the other is ε "
            "below: how far apart are they? See 'Measuring a slope'.",
        ),
        Mistake(
            "sign-flipped",
            stepping("(f(v - step) - f(v + step)) / (2 * eps)"),
            "Every slope has the wrong sign. The rise is the value after the nudge up, less the "
            "value after the nudge down; see 'Measuring a slope'.",
        ),
        Mistake(
            "entry-not-restored",
            (
                looping(*UP_THEN_DOWN, before=FLOATS),
                looping(*DOWN_THEN_UP, before=FLOATS),
            ),
            "The first slope is right and later ones drift, more so when ε is large. An entry "
            "that has been nudged stays nudged, so later slopes are measured at a different "
            "point; see 'One entry at a time'.",
        ),
        Mistake(
            "nudges-pile-up",
            looping("step[i] = eps", f"g[i] = {CENTRAL}", before="step = np.zeros(len(v))"),
            "The first slope is right, but each later one includes all those before it. Earlier "
            "nudges are still in place when the next is made, and only one entry may move at a "
            "time; see 'One entry at a time'.",
        ),
        Mistake(
            "all-entries-at-once",
            (
                "return (f(v + eps) - f(v - eps)) / (2 * eps)",
                looping("g[i] = (f(v + eps) - f(v - eps)) / (2 * eps)"),
            ),
            "You have measured one slope, with every entry moved together: adding a number to an "
            "array adds it everywhere. A partial derivative moves one entry and holds the rest "
            "still; see 'One entry at a time'.",
        ),
        Mistake(
            "entry-without-the-rest",
            looping("g[i] = (f(v[i] + eps) - f(v[i] - eps)) / (2 * eps)"),
            "`f` is being given one number. It needs the whole vector every time, with one entry "
            "nudged and the others as they were; see 'One entry at a time'.",
        ),
        Mistake(
            "list-not-array",
            stepping(CENTRAL, result="[0] * len(v)"),
            "The slopes are right, but they are in a Python list. The next steps subtract one "
            "gradient from another, which takes a NumPy array; see 'Relative error'.",
        ),
        Mistake(
            "eps-ignored",
            stepping(CENTRAL, before="eps = 1e-4"),
            "You get the true slope whatever `eps` is given, so the argument is not being used. "
            "The caller chooses the step, even a poor one; see 'Choosing ε'.",
        ),
    ],
    hints=(
        "Entry i of the result is the central difference from 'Measuring a slope', with only "
        "entry i of `v` moving. That takes a loop, with two calls of `f` each time round.",
        "Do not edit `v`. Make a vector of float zeros with ε in place i: adding it to `v`, or "
        "taking it away, gives a new float array and avoids both traps.",
        "Start a result with `np.zeros`. For each i, make a fresh nudge vector, call `f` at `v` "
        "plus the nudge and at `v` minus the nudge, and store the difference divided by 2ε. "
        "Put brackets round the 2ε.",
    ),
    walkthrough=(
        "`step` is ε times the vector $e_i$: zeros, with ε in place `i`. It is made afresh each "
        "time round, so no earlier nudge lingers. `v + step` and `v - step` are new arrays, so "
        "`v` is never changed and nothing needs restoring. `np.zeros` makes floats, so both "
        "points and the result are floats even when `v` holds integers. The brackets in `(2 * "
        "eps)` matter: without them Python would divide by 2 and then multiply by ε."
    ),
)
