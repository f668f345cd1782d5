"""The grid that stretches, turns and shifts."""

from collections.abc import Iterator

import numpy as np

from autograder.content import Exercise, Mistake
from autograder.content.draws import numbers
from helpers.checking import Case


def affine_cases(rng: np.random.Generator) -> Iterator[Case]:
    alone, together = "one change at a time", "changes combined"
    for size, changes, group in [
        (2, ["shift"], alone),
        (3, ["stretch"], alone),
        (3, ["turn"], alone),
        (3, ["turn", "shift"], together),
        (4, ["stretch", "turn"], together),
        (int(rng.integers(5, 8)), ["stretch", "turn", "shift"], together),
    ]:
        angle = round(rng.uniform(0.3, 1.2) * float(rng.choice([-1, 1])), 2)
        stretch = rng.permutation(rng.uniform([0.5, 1.2], [0.8, 2]).round(2))
        args = (
            size,
            angle if "turn" in changes else 0.0,
            stretch if "stretch" in changes else np.ones(2),
            numbers(rng, 2) + [0, 3] if "shift" in changes else np.zeros(2),
        )
        yield Case(args, group, note=" and ".join(changes))


def body(
    centre: str = "(size - 1) / 2",
    moves: str = "turn(p - shift, angle) / stretch",
    result: str = "(p + c).T.reshape(2, size, size)",
) -> str:
    """Return a right body, with any of its parts replaced. `p` has a row for each position."""
    return (
        "def turn(p, a):\n"
        "    return p @ np.array([[np.cos(a), -np.sin(a)], [np.sin(a), np.cos(a)]])\n"
        f"c = {centre}\np = np.indices((size, size)).reshape(2, -1).T - c\n"
        f"p = {moves}\nreturn {result}"
    )


AFFINE_GRID = Exercise(
    name="affine_grid",
    cases=affine_cases,
    mistakes=[
        Mistake(
            "forward-map",
            (
                body(moves="turn(p * stretch, -angle) + shift"),
                body(moves="turn(p + shift, -angle) * stretch"),
            ),
            "Every change goes the wrong way. You work out where each pixel goes, but a grid "
            "says where it comes from; see 'Turning, stretching and shifting'.",
        ),
        Mistake(
            "shift-added",
            body(moves="turn(p + shift, angle) / stretch"),
            "Your shift goes the wrong way. To move a picture down, each pixel reads from higher "
            "up; see 'Turning, stretching and shifting'.",
        ),
        Mistake(
            "stretch-multiplied",
            body(moves="turn(p - shift, angle) * stretch"),
            "Your stretch shrinks the picture. To make it larger, each pixel reads from nearer "
            "the centre; see 'Turning, stretching and shifting'.",
        ),
        Mistake(
            "turned-the-wrong-way",
            body(moves="turn(p - shift, -angle) / stretch"),
            "A positive angle turns your picture clockwise. Check which sine has the minus sign; "
            "see 'Turning, stretching and shifting'.",
        ),
        Mistake(
            "undone-in-wrong-order",
            (
                body(moves="turn(p / stretch, angle) - shift"),
                body(moves="turn(p, angle) / stretch - shift"),
                body(moves="turn((p - shift) / stretch, angle)"),
            ),
            "Each change is right alone, but not in company. The last one made is the first one "
            "undone; see 'Turning, stretching and shifting'.",
        ),
        Mistake(
            "about-the-corner",
            body("0"),
            "Your picture turns and stretches about its top-left corner. Positions should be "
            "measured from the centre; see 'Turning, stretching and shifting'.",
        ),
        Mistake(
            "centre-misplaced",
            tuple(map(body, ["size / 2", "size // 2", "(size - 1) // 2", "size - 1 / 2", "13.5"])),
            "You turn and stretch about a point that is not always the centre. That lies half-way "
            "between row 0 and row size − 1; see 'Turning, stretching and shifting'.",
        ),
        Mistake(
            "centre-not-restored",
            body(result="p.T.reshape(2, size, size)"),
            "Your positions are still measured from the centre. Pixels are counted from the "
            "corner; see 'Turning, stretching and shifting'.",
        ),
        Mistake(
            "stored-as-integers",
            body(result="(p + c).T.reshape(2, size, size).astype(int)"),
            "Your positions have lost their fractions. `np.indices` makes an integer array, and "
            "whatever is stored in one is cut to a whole number; see 'Turning, stretching and "
            "shifting'.",
        ),
        Mistake(
            "degrees",
            body(moves="turn(p - shift, np.radians(angle)) / stretch"),
            "Your picture hardly turns, because you convert the angle from degrees. It is in "
            "radians already; see 'Turning, stretching and shifting'.",
        ),
        Mistake(
            "row-overwritten",
            body(
                moves="np.column_stack([u := turn(p - shift, angle)[:, 0], "
                "np.cos(angle) * (p - shift)[:, 1] - np.sin(angle) * u]) / stretch"
            ),
            "Your rows are right, but the columns are turned using the row that has already been "
            "turned. Both formulas read the old values; see 'Turning, stretching and shifting'.",
        ),
    ],
    hints=(
        "Start from `np.indices((size, size))`, the grid that changes nothing, and apply the "
        "text's four steps to its two layers.",
        "Each step is arithmetic on two whole (size, size) arrays, with no loop. Give the turned "
        "pair new names, because both formulas need the old pair.",
        "Subtract the centre and the shift; form the two mixtures of cosine and sine; divide "
        "each by its stretch; add the centre back; and join the two with `np.stack`.",
    ),
    walkthrough=(
        "`u` and `v` are each output pixel's position from the centre, with the shift undone. "
        "The last line undoes the turn, then the stretch, and returns to counting from the "
        "corner.\n\n"
        "No pixel is touched here. The grid is only a list of places to look, which is why one "
        "can serve many images, and why a wobble can be added to it."
    ),
)
