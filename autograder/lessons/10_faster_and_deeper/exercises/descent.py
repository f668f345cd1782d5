"""Momentum, and a learning rate that falls."""

from collections.abc import Iterator

import numpy as np

from autograder.content import Exercise, Mistake
from autograder.content.draws import network
from helpers.checking import Case


def momentum_cases(rng: np.random.Generator) -> Iterator[Case]:
    for sizes, note in [
        ([1, 1], ""),
        ([2, 1], "starting from rest"),
        ([1, 2], "no momentum"),
        ([2, 2, 2], "layers of equal size"),
        ([3, 4, 2, int(rng.integers(5, 7))], "three layers"),
    ]:
        thetas, velocities, grads = (network(rng, sizes) for _ in range(3))
        rate, beta = (rng.uniform([0.1, 0.6], [0.4, 0.95])).round(2).tolist()
        if note == "starting from rest":
            velocities = [np.zeros_like(theta) for theta in thetas]
        yield Case((thetas, velocities, grads, rate, beta * (note != "no momentum")), note=note)


def step(
    velocity: str = "beta * v + g", theta: str = "theta - rate * new", result: str = "ts, vs"
) -> str:
    """Return the right body, with any of its parts replaced."""
    return (
        "ts, vs = [], []\nfor theta, v, g in zip(thetas, velocities, grads):\n"
        f"    new = {velocity}\n    vs.append(new)\n    ts.append({theta})\nreturn {result}"
    )


MOMENTUM_STEP = Exercise(
    name="momentum_step",
    cases=momentum_cases,
    mistakes=[
        Mistake(
            "old-velocity-used",
            step(theta="theta - rate * v"),
            "Your velocities are right, but the weights move by the old ones, so from rest they "
            "do not move at all. Update the velocity first; see 'Momentum'.",
        ),
        Mistake(
            "gradient-used-for-step",
            step(theta="theta - rate * g"),
            "Your velocities are right, but the weights follow the gradient alone, which is "
            "plain descent. They should follow the velocity; see 'Momentum'.",
        ),
        Mistake(
            "old-velocities-returned",
            step(result="ts, velocities"),
            "The weights are right, but you hand back the velocities that you were given, so "
            "speed never builds up. Return the new ones; see 'Momentum'.",
        ),
        Mistake(
            "averaged-velocity",
            step("beta * v + (1 - beta) * g"),
            "You scale the gradient by 1 − β. Some books do, and make up for it with a larger "
            "rate. Here the whole gradient joins the velocity; see 'Momentum'.",
        ),
        Mistake(
            "rate-inside-velocity",
            (
                step("beta * v + rate * g", "theta - new"),
                step("beta * v - rate * g", "theta + new"),
                step("beta * v + rate * g"),
            ),
            "Your velocity has the rate in it. Some libraries work that way, but here it is a "
            "running total of gradients, and the rate comes in with the step; see 'Momentum'.",
        ),
        Mistake(
            "beta-on-the-gradient",
            (step("v + beta * g"), step("beta * (v + g)")),
            "β is scaling the new gradient, so with β = 0 that has no effect. β is the share of "
            "the old velocity that survives; see 'Momentum'.",
        ),
        Mistake(
            "uphill",
            (step(theta="theta + rate * new"), step("beta * v - g")),
            "The gradient is pushing your weights uphill. The velocity adds up gradients, and "
            "the weights move against it; see 'Momentum'.",
        ),
        Mistake(
            "results-swapped",
            step(result="vs, ts"),
            "Both lists are right, but in the wrong order: the weights come first. See 'Momentum'.",
        ),
        Mistake(
            "velocities-not-returned",
            step(result="ts"),
            "You return the weights alone. The next step needs the new velocities too, so "
            "return the pair; see 'Momentum'.",
        ),
    ],
    hints=(
        "There are two updates for each layer, and the second uses the result of the first.",
        "`zip(velocities, grads)` pairs up each layer's arrays. Build the list of new velocities "
        "before you touch the weights.",
        "Write two list comprehensions, one for each formula, with the second reading the new "
        "velocities. Avoid `+=` and `-=`, and return the weights first.",
    ),
    walkthrough=(
        "Each comprehension is one of the two formulas, applied layer by layer. The second zips "
        "the weights with the *new* velocities, so this step's gradient acts at once.\n\n"
        "The arithmetic makes new arrays, and the caller's lists are left as they were."
    ),
)


def rate_cases(rng: np.random.Generator) -> Iterator[Case]:
    def peak() -> float:
        return round(float(rng.uniform(0.1, 0.9)), 2)

    epochs = 2 * int(rng.integers(3, 9))
    yield Case((peak(), 0, epochs), note="the first epoch")
    yield Case((peak(), epochs // 2, epochs), note="half-way")
    yield Case((peak(), epochs - 1, epochs), note="the last epoch")
    yield Case((peak(), int(rng.integers(2, 8)), int(rng.integers(20, 40))))
    yield Case((peak(), 0, 1), note="a run of one epoch")


COSINE_RATE = Exercise(
    name="cosine_rate",
    cases=rate_cases,
    mistakes=[
        Mistake(
            "not-halved",
            "return peak * (1 + np.cos(np.pi * epoch / epochs))",
            "Your rate starts at twice the peak. One plus a cosine runs from 2 down to 0, and "
            "should be brought to run from 1; see 'Slowing down to land'.",
        ),
        Mistake(
            "bare-cosine",
            (
                "return peak * np.cos(np.pi * epoch / epochs)",
                "return peak * np.cos(np.pi * epoch / epochs) / 2",
            ),
            "Your rate is negative in the second half of the run, which would climb the cost. "
            "The cosine has to be lifted above 0; see 'Slowing down to land'.",
        ),
        Mistake(
            "pi-missing",
            "return peak * (1 + np.cos(epoch / epochs)) / 2",
            "Your rate hardly falls. `np.cos` works in radians, and the angle has to reach π by "
            "the end of the run, where yours reaches 1; see 'Slowing down to land'.",
        ),
        Mistake(
            "degrees",
            "return peak * (1 + np.cos(180 * epoch / epochs)) / 2",
            "Your rate jumps about, because the angle is in degrees. `np.cos` works in radians, "
            "where half a turn is π; see 'Slowing down to land'.",
        ),
        Mistake(
            "epoch-off-by-one",
            (
                "return peak * (1 + np.cos(np.pi * (epoch + 1) / epochs)) / 2",
                "return peak * (1 + np.cos(np.pi * epoch / (epochs - 1))) / 2",
            ),
            "Your rate is exactly 0 in the last epoch, which would waste it. The curve reaches 0 "
            "only when the run is over; see 'Slowing down to land'.",
        ),
        Mistake(
            "rate-rises",
            "return peak * (1 - np.cos(np.pi * epoch / epochs)) / 2",
            "Your rate starts at 0 and rises. It should start at the peak and fall; see 'Slowing "
            "down to land'.",
        ),
        Mistake(
            "only-cosine-halved",
            (
                "return peak * (1 + np.cos(np.pi * epoch / epochs) / 2)",
                "return peak * 1 + np.cos(np.pi * epoch / epochs) / 2",
            ),
            "Your rate starts above the peak, because only the cosine is halved. Check "
            "your brackets against the formula in 'Slowing down to land'.",
        ),
    ],
    hints=(
        "Work out the angle first. It is 0 at the start, and would be π after the last epoch.",
        "The angle is π times the fraction of the run that is over. NumPy has `np.pi` and "
        "`np.cos`.",
        "Add 1 to the angle's cosine, halve the whole of that, and multiply by `peak`.",
    ),
    walkthrough=(
        "`epoch / epochs` is the fraction of the run that is over. Times π, it is an angle whose "
        "cosine falls from 1 to −1. Adding 1 and halving makes that a fall from 1 to 0.\n\n"
        "The last epoch is `epochs - 1`, so its rate is small but not 0."
    ),
)
