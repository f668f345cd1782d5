"""Experiments that fail instructively. Run A has the fault, and run B differs in one setting."""

from typing import NamedTuple

from helpers.labs.playground_lab.runs import Data, Settings

FULL_BATCH = 10_000


class Preset(NamedTuple):
    data: Data
    runs: list[Settings]
    question: str


PRESETS = {
    "First steps": Preset(
        Data("circles"),
        [Settings()],
        "Press Play. Each hidden unit can only draw a line: how do four lines make a ring?",
    ),
    "No hidden layer": Preset(
        Data("xor"),
        [Settings(hidden=(), rate=3), Settings(rate=3)],
        "A is logistic regression. What is the best that one straight line can do here?",
    ),
    "Too few units": Preset(
        Data("circles"),
        [Settings(hidden=(2,)), Settings(hidden=(3,))],
        "How many lines does it take to fence in the middle?",
    ),
    "Zero start": Preset(
        Data("circles"),
        [Settings(hidden=(3,), start="zeros"), Settings(hidden=(3,))],
        "Watch A's hidden units. Do they ever come to differ?",
    ),
    "Huge start": Preset(
        Data("circles"),
        [Settings(hidden=(4, 4), start="huge"), Settings(hidden=(4, 4))],
        "A's units start saturated, with sharp edges. How far do those edges move?",
    ),
    "Rate too small": Preset(
        Data("circles"),
        [Settings(rate=0.01), Settings()],
        "Is A stuck, or only slow? Its steps are a hundredth of B's.",
    ),
    "Rate too large": Preset(
        Data("circles"),
        [Settings(rate=30), Settings()],
        "A overshoots the valley at every step. What does that do to its cost?",
    ),
    "Full batch or mini-batch": Preset(
        Data("circles"),
        [Settings(batch_size=FULL_BATCH), Settings(batch_size=10)],
        "An epoch reads the same points in both. A takes one step with them, and B sixteen.",
    ),
    "Overfitting": Preset(
        Data("moons", m=40, noise=0.3),
        [Settings((8,), rate=3, lam=lam, batch_size=10) for lam in (0, 0.03)],
        "Few points, much noise. Watch A's two costs part company; B has a little λ.",
    ),
    "Too much λ": Preset(
        Data("circles"),
        [Settings(lam=1), Settings(lam=0.01)],
        "The penalty pulls every weight towards zero. What is left of A's ring?",
    ),
    "The spiral": Preset(
        Data("spiral"),
        [Settings((4,), rate=3), Settings((12,), rate=3)],
        "Be patient. A spiral takes many lines to follow, and A has only four.",
    ),
}
