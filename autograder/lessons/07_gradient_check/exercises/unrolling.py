"""`unroll` and `roll`: between a list of matrices and one vector."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from autograder.content import Exercise, Mistake, draws
from helpers.checking import Case

SHALLOW, DEEP = "up to one hidden layer", "deeper networks"


def architectures(rng: np.random.Generator) -> Iterator[tuple[list[int], str, str]]:
    """Yield layer sizes, with a group and a note for each."""
    extra = int(rng.integers(2))
    yield [2, 2], SHALLOW, "no hidden layer"
    yield [1 + extra, 3, 1], SHALLOW, ""
    yield [3 + extra, 2, 5], SHALLOW, ""
    yield [2, 3, 4 + extra, 1], DEEP, "two hidden layers"
    yield [2, 2, 2, 2], DEEP, "matrices of one shape"
    yield [4, 1, 3, 2 + extra, 2], DEEP, "three hidden layers"


def unroll_cases(rng: np.random.Generator) -> Iterator[Case]:
    for sizes, _, note in architectures(rng):
        yield Case((draws.network(rng, sizes),), note=note)


def roll_cases(rng: np.random.Generator) -> Iterator[Case]:
    for sizes, group, note in architectures(rng):
        length = sum(n_out * (n_in + 1) for n_in, n_out in pairwise(sizes))
        yield Case((draws.numbers(rng, length), sizes), group, note=note)


def rolling(
    piece: str = "vector[start:start + n].reshape(rows, columns)",
    advance: str = "start += n",
    shapes: str = "theta_shapes(sizes)",
    start: int = 0,
    result: str = "thetas",
) -> str:
    """Return a body for `roll` that is right but for the parts given."""
    return (
        f"thetas, start = [], {start}\n"
        f"for rows, columns in {shapes}:\n"
        "    n = rows * columns\n"
        f"    thetas.append({piece})\n"
        f"    {advance}\n"
        f"return {result}"
    )


UNROLL = Exercise(
    name="unroll",
    cases=unroll_cases,
    mistakes=[
        Mistake(
            "column-major",
            "return np.concatenate([t.ravel(order='F') for t in thetas])",
            "All the numbers are there, but each matrix is read down its columns, as Octave and "
            "MATLAB do. We read along the rows, like a page of text; see 'One long vector'.",
        ),
        Mistake(
            "layers-reversed",
            "return np.concatenate([t.ravel() for t in thetas[::-1]])",
            "Each matrix is read correctly, but the last layer comes first. The vector keeps the "
            "order of the list, from input to output; see 'One long vector'.",
        ),
        Mistake(
            "biases-dropped",
            "return np.concatenate([t[:, 1:].ravel() for t in thetas])",
            "Column 0 of each matrix is missing. The penalty leaves the biases out, but they are "
            "parameters like any other, and their slopes need checking too; see 'One long vector'.",
        ),
        Mistake(
            "not-joined",
            "return [t.ravel() for t in thetas]",
            "Each matrix is flattened, but the result is still a list with one piece per layer. "
            "The pieces have to be joined end to end into one array; see 'One long vector'.",
        ),
        Mistake(
            "not-flattened",
            ("return np.concatenate(thetas)", "return np.concatenate(thetas).ravel()"),
            "The matrices are stacked while they are still 2-D, which NumPy allows only when their "
            "widths agree. Layers differ in width, so each must be flat before they are joined; "
            "see 'One long vector'.",
        ),
        Mistake(
            "ravel-not-called",
            "return np.concatenate([t.ravel for t in thetas])",
            "The pieces that you join are not 1-D arrays. A likely cause: without its brackets, "
            "`ravel` is the function itself, and not its result; see 'Functions as arguments'.",
        ),
        Mistake(
            "pieces-not-in-a-list",
            (
                "return np.concatenate(thetas[0].ravel(), thetas[1].ravel())",
                "vector = np.array([])\nfor t in thetas:\n"
                "    vector = np.concatenate(vector, t.ravel())\nreturn vector",
            ),
            "An array has been given where NumPy expects a single whole number. `np.concatenate` "
            "takes all its pieces in one list, of any length, and reads a second argument as an "
            "axis; see 'One long vector'.",
        ),
        Mistake(
            "one-layer-only",
            ("return thetas[0].ravel()", "return thetas[-1].ravel()"),
            "The vector holds just one of the matrices. Look for a `return` inside a loop, or a "
            "result that is overwritten each time round; see 'One long vector'.",
        ),
        Mistake(
            "two-layers-assumed",
            "return np.concatenate([thetas[0].ravel(), thetas[1].ravel()])",
            "This works when there are exactly two matrices. The list can have any length, so go "
            "through all of it; see 'One long vector'.",
        ),
        Mistake(
            "not-one-dimensional",
            (
                "return np.concatenate([t.reshape(-1, 1) for t in thetas])",
                "return np.hstack([t.reshape(1, -1) for t in thetas])",
            ),
            "The numbers and their order are right, but they sit in a 2-D array with one column "
            "or one row. A vector here has a single axis, shape (P,); see 'One long vector'.",
        ),
    ],
    hints=(
        "There are two jobs: make each matrix flat, then join the flat pieces in order.",
        "`ravel` reads a matrix row by row. `np.concatenate` takes one list of arrays.",
        "Build a list with the flattened form of every matrix in `thetas` (a list comprehension "
        "will do), and hand that list to `np.concatenate`.",
    ),
    walkthrough=(
        "`ravel` reads a matrix row by row, which is the order we want. The matrices have "
        "different widths, so they cannot be stacked as they are, but once flat they are all 1-D "
        "and `np.concatenate` joins them. It always makes a new array, so changing the vector "
        "later cannot disturb the network."
    ),
)

ROLL = Exercise(
    name="roll",
    cases=roll_cases,
    mistakes=[
        Mistake(
            "column-major",
            rolling(piece="vector[start:start + n].reshape(columns, rows).T"),
            "The shapes are right, but each matrix is filled down its columns. `unroll` read along "
            "the rows, so they must be filled along the rows; see 'And back again'.",
        ),
        Mistake(
            "bias-column-forgotten",
            rolling(shapes="zip(sizes[1:], sizes)"),
            "Every matrix is one column short. `sizes` does not count bias units, but each Θ has "
            "a column for the biases; see 'And back again'.",
        ),
        Mistake(
            "shapes-transposed",
            (
                rolling(piece="vector[start:start + n].reshape(columns, rows)"),
                rolling(piece="vector[start:start + n].reshape(rows, columns).T"),
            ),
            "Each matrix has the right number of entries, with rows and columns exchanged. A Θ has "
            "one row for each unit of the layer that it feeds; see 'And back again'.",
        ),
        Mistake(
            "always-from-the-start",
            rolling(advance="pass"),
            "Every matrix is cut from the beginning of the vector, so only the first is right. "
            "Each piece begins where the one before it ended; see 'And back again'.",
        ),
        Mistake(
            "offset-not-accumulated",
            rolling(advance="start = n"),
            "The first two matrices are right and later ones are not. A piece begins after all "
            "the earlier pieces together, not after the length of the last one alone; "
            "see 'And back again'.",
        ),
        Mistake(
            "length-used-as-stop",
            rolling(piece="vector[start:n].reshape(rows, columns)"),
            "The first piece fits, and the second has too few entries for its shape. The second "
            "number in a slice is the position to stop at, not how many entries to take; "
            "see 'And back again'.",
        ),
        Mistake(
            "slices-off-by-one",
            (
                rolling(advance="start += n + 1"),
                rolling(advance="start += n - 1"),
                rolling(piece="vector[start:start + n - 1].reshape(rows, columns)"),
                rolling(piece="vector[start:start + n + 1].reshape(rows, columns)"),
                rolling(start=1),
            ),
            "A cut is one place out. Positions count from 0 and a slice leaves out its stop, so "
            "one piece's stop is exactly the next piece's start; see 'And back again'.",
        ),
        Mistake(
            "layers-reversed",
            (
                rolling(result="thetas[::-1]"),
                rolling(shapes="theta_shapes(sizes)[::-1]", result="thetas[::-1]"),
            ),
            "The layers are taken in reverse. The front of the vector belongs to the first matrix, "
            "and that matrix comes first in the list; see 'And back again'.",
        ),
        Mistake(
            "first-matrix-only",
            rolling(advance="return thetas"),
            "The first matrix is right, but the list ends there. Look for a `return` inside the "
            "loop; see 'And back again'.",
        ),
        Mistake(
            "pieces-left-flat",
            rolling(piece="vector[start:start + n]"),
            "The cuts are in the right places, but the pieces are still 1-D. `reshape` returns "
            "the matrix and leaves the array it was called on as it was; see 'And back again'.",
        ),
        Mistake(
            "two-layers-assumed",
            (
                "first, second = theta_shapes(sizes)\nn = first[0] * first[1]\n"
                "return [vector[:n].reshape(first), vector[n:].reshape(second)]",
                "n = sizes[1] * (sizes[0] + 1)\n"
                "return [vector[:n].reshape(sizes[1], sizes[0] + 1),\n"
                "        vector[n:].reshape(sizes[2], sizes[1] + 1)]",
            ),
            "This works only for a network with exactly one hidden layer. `sizes` can have any "
            "length from two up; see 'And back again'.",
        ),
    ],
    hints=(
        "`theta_shapes(sizes)` gives the shape of every matrix. How many entries of the vector "
        "does a matrix of a given shape use up?",
        "Keep a bookmark: the position of the first entry not yet used. It starts at 0, and "
        "moves on after every matrix.",
        "For each (rows, columns): slice rows × columns entries starting at the bookmark, reshape "
        "the slice, append it to a list, and move the bookmark to the end of the slice.",
    ),
    walkthrough=(
        "`start` is a bookmark: the first entry that no matrix has used yet. A matrix needs `rows "
        "* columns` entries, which gives `stop`. A slice leaves out its stop, so the next piece "
        "starts exactly there, with no 1 to add or take away. `reshape` fills row by row, undoing "
        "`ravel`."
    ),
)
