"""`one_hot`: labels to targets."""

from autograder.content import Exercise, Mistake

from .cases import one_hot_cases

_SEE = "See 'From labels to targets'."

ONE_HOT = Exercise(
    name="one_hot",
    cases=one_hot_cases,
    mistakes=[
        Mistake(
            "width-from-labels",
            (
                "return np.eye(y.max() + 1)[y]",
                "return (y[:, None] == np.unique(y)).astype(float)",
                "return np.eye(len(np.unique(y)))[y]",
            ),
            "The number of columns depends on which labels happen to be in `y`. A batch may have "
            "no example of some class, but the network still has an output for it, and that is "
            f"why `k` is an argument. {_SEE}",
        ),
        Mistake(
            "width-fixed-at-ten",
            ("return np.eye(10)[y]", "return (y[:, None] == np.arange(10)).astype(float)"),
            "Your rows always have 10 entries. That suits digits, but the function must serve any "
            f"number of classes, and `k` says how many there are. {_SEE}",
        ),
        Mistake(
            "shifted-by-one",
            (
                "return np.eye(k)[y - 1]",
                "return (y[:, None] == np.arange(1, k + 1)).astype(float)",
                "return np.eye(k)[y + 1]",
                "return np.eye(k, k=1)[y]",
            ),
            "Each 1 is aimed one column away from where it belongs. Labels and columns both count "
            f"from 0, so label 0 belongs in column 0 and nothing needs adjusting. {_SEE}",
        ),
        Mistake(
            "transposed",
            "return np.eye(k)[:, y]",
            "You have one column for each example. In this course examples are always rows, so "
            f"that `Y` lines up with the outputs `H`, entry for entry. {_SEE}",
        ),
        Mistake(
            "whole-columns-set",
            (
                "Y = np.zeros((len(y), k))\nY[:, y] = 1\nreturn Y",
                "row, Y = [0] * k, []\nfor label in y:\n    row[label] = 1\n    Y.append(row)\n"
                "return np.array(Y)",
            ),
            "Every row has a 1 for every label in the batch, so all rows are alike. A row should "
            "show its own label only. A `:` as the row index means all rows, and one list that is "
            f"repeated or appended many times is still one row; either has this effect. {_SEE}",
        ),
        Mistake(
            "label-picks-row",
            (
                "Y = np.zeros((len(y), k))\nY[y] = 1\nreturn Y",
                "Y = np.zeros((len(y), k))\nY[y, np.arange(len(y))] = 1\nreturn Y",
            ),
            "The label is being used to choose a row of the result. The row is the example's "
            f"position in `y`; its label chooses the column. {_SEE}",
        ),
        Mistake(
            "label-for-one",
            "Y = np.zeros((len(y), k))\nY[np.arange(len(y)), y] = y\nreturn Y",
            "The right entries are marked, but with the label's value. A target is what we want a "
            f"sigmoid to output, so it is 0 or 1: only its position tells the class. {_SEE}",
        ),
        Mistake(
            "one-row-only",
            (
                "Y = np.zeros((len(y), k))\nY[0, y[0]] = 1\nreturn Y",
                "Y = np.zeros((len(y), k))\nY[-1, y[-1]] = 1\nreturn Y",
            ),
            "Only one row gets its 1, and the other examples have no target. If you have a loop, "
            f"look at which lines are indented inside it, `return` above all. {_SEE}",
        ),
        Mistake(
            "width-off-by-one",
            ("return np.eye(k + 1)[y]", "return np.eye(k)[y][:, :-1]", "return np.eye(k - 1)[y]"),
            "The rows are one entry too long or too short. `k` is the number of classes, not the "
            f"largest label: the labels run from 0 to k − 1, and targets have no bias. {_SEE}",
        ),
        Mistake(
            "shape-not-a-tuple",
            "return np.zeros(len(y), k)",
            "NumPy is taking your second size for a type of number. A shape is one argument, a "
            "tuple, so it needs its own brackets inside those of the call. See 'From labels to "
            "targets'.",
        ),
        Mistake(
            "width-from-examples",
            "return np.eye(len(y))[y]",
            "Your rows have one entry for each example. They need one for each class, and `k` "
            "says how many classes there are. See 'From labels to targets'.",
        ),
        Mistake(
            "labels-as-positions",
            "Y = np.zeros((len(y), k))\nfor i in y:\n    Y[i, y[i]] = 1\nreturn Y",
            "Your loop runs over the labels, and then uses each as a position in `y`. To visit "
            "every row, count from 0 up to the number of examples. See 'From labels to targets'.",
        ),
        Mistake(
            "list-returned",
            "return np.eye(k)[y].tolist()",
            "The numbers are right, but they are in a Python list, which has no shape and does no "
            "arithmetic. `np.array` turns a list into an array. See 'From labels to targets'.",
        ),
    ],
    hints=(
        "The result has one row for each label and `k` columns. Write it out on paper for "
        "y = [2, 0] and k = 3.",
        "The target for label c is row c of the k × k identity matrix. Or start from an array of "
        "zeros, and set one entry in each row.",
        "Build the identity matrix with `np.eye`, then index it with the whole array `y`, as the "
        "text did with the table of colours. That picks one row for each label.",
    ),
    walkthrough="""\
Row `c` of the identity matrix has a 1 in column `c` and 0 elsewhere, which is exactly the target
for label `c`. So `np.eye(k)` is a table of all the possible targets, and indexing it with the
array `y` looks up one row per example. The result is (m, k).

The width comes from `k` and never from `y`, because a small batch may lack some class.
A loop that sets `Y[i, y[i]] = 1` in an array of zeros is just as right.
""",
)
