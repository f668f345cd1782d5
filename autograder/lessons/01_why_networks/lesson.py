# ---
# jupyter:
#   summary: "Arrays, a first classifier, and data that no straight line can separate."
# ---

# %% [markdown] id="prose"
# # 1. Why neural networks?
#
# You can tell a handwritten 4 from a 9 at a glance. Could you write down the rule? "A 9 is closed at the top", perhaps, until you meet a hurried 9 that is open, or a 4 that is closed. Every rule has exceptions, and so do the exceptions.
#
# This course takes another way. You will write a program that finds its own rule by looking at examples, and you will write every part of it yourself, with nothing but NumPy. By lesson 9 it will read digits that you draw.
#
# This first lesson builds the simplest program that learns, and pushes it until it breaks. By the end you will be able to:
#
# - work with NumPy arrays: shapes, slices, axes, broadcasting, `*` and `@`;
# - explain how a program can learn a rule from examples;
# - make it draw curved boundaries, and recognise when it has too much freedom;
# - say, with numbers, why that is not the way to read pictures, and what a network does instead.
#
# **Time:** about 75 minutes, or 45 if you know NumPy. You need basic Python: functions, lists and loops.
#
# ## How this notebook works
#
# A notebook is a column of *cells*. Some hold text, like this one, and some hold code. To run a code cell, click in it and press **Shift+Enter**. Any result appears below it, and the selection moves on, so you can go through the lesson by pressing Shift+Enter again and again. Run every code cell, in order: later cells use what earlier ones define.
#
# Start with this one. It loads NumPy, under its usual short name `np`, and the course's tools. It prints nothing.

# %% tags=["setup"] id="setup"
import math

import numpy as np

from helpers import check, datasets, hint, labs, model_answer, progress, ready, show, solution


def squash(z: np.ndarray) -> np.ndarray:
    """Turn any score into a number between 0 and 1. You will write your own in lesson 2."""
    return (1 + np.tanh(z / 2)) / 2


# %% [markdown] id="prose_2"
# Some cells only draw a figure. Where you see one folded away to a single line, run it like any other: you never need to read it.

# %% tags=["figure"] id="figure"
# Figure: handwritten fours and nines
from helpers import plots

images, labels = datasets.mnist("train")
fig, axes = plots.figure(columns=12, rows=2, width=9, height=1.7)
for row, digit in zip(axes, (4, 9)):
    for ax, image in zip(row, images[labels == digit]):
        ax.imshow(image, cmap="gray_r")
        ax.axis("off")

# %% [markdown] id="prose_3"
# Fours above and nines below, written by real people (from MNIST, a collection that you will meet in lesson 3). Try to state one rule that separates the two rows. Then let us see how to avoid having to.
#
# ## A program that learns
#
# We start with something easier than handwriting. Imagine 200 pieces of fruit, each with two measurements, such as colour and softness, and each known to be ripe or not. A few words describe data like this, and we will use them throughout the course:
#
# - Each piece of fruit is an **example**. There are $m$ of them; here $m = 200$.
# - Each measurement is a **feature**. An example has $n$ of them, $x_1, \dots, x_n$; here $n = 2$.
# - The right answer for an example is its **label**, $y$. Here it is 1 for ripe and 0 for unripe.
# - All the examples that share a label form a **class**, and a rule that guesses labels is a **classifier**.
#
# With two features, each example is a point on a page. These points are simulated:

# %% tags=["demo"] id="demo"
X, y = datasets.points("blobs")
show.points(X, y, title="200 examples of two classes")

# %% [markdown] id="prose_4"
# A straight line could separate the blue discs ($y = 1$) from the orange squares ($y = 0$). To find one, we give each example a **score**:
#
# $$z = w_1 x_1 + w_2 x_2 + b$$
#
# and guess 1 when the score is zero or more. The **weights** $w_1$ and $w_2$ say how much each feature counts, and in which direction. The **bias** $b$ is a head start for one class or the other. The points with a score of exactly zero form a straight line, the **decision boundary**.
#
# A score of 0.1 should be a less confident "yes" than a score of 5. So `squash`, from the first cell, turns the score into a number $h$ between 0 and 1, which we read as *the probability that the label is 1*:
#
# | score $z$ | −5 | −1 | 0 | 1 | 5 |
# |---|---|---|---|---|---|
# | $h$ | 0.01 | 0.27 | 0.5 | 0.73 | 0.99 |
#
# The whole rule is now just three numbers, and *learning* means finding good values for them. The next cell starts with bad ones. Then, a hundred times over, it measures its errors and nudges each number to make them smaller. Run it first, and we will take it apart afterwards.


# %% tags=["demo"] id="demo_2"
def probability(X: np.ndarray) -> np.ndarray:
    """Return h for every example, with the weights as they are now."""
    return squash(w1 * X[:, 0] + w2 * X[:, 1] + b)


X, y = datasets.points("blobs")
x1, x2 = X[:, 0], X[:, 1]  # the two features of all 200 examples
w1, w2, b = 1.0, -2.0, 0.5  # a bad first guess

for step in range(101):
    h = probability(X)
    if step in (0, 10, 100):
        title = f"After {step} steps: {np.sum((h >= 0.5) == y)} of 200 right"
        show.surface(probability, X, y, title=title)
    error = h - y
    w1 = w1 - 0.5 * np.mean(error * x1)
    w2 = w2 - 0.5 * np.mean(error * x2)
    b = b - 0.5 * np.mean(error)

# %% [markdown] id="prose_5"
# The line swings round until it lies between the classes: from 68 right to 198. The background shows $h$, deep blue near 1 and deep orange near 0. Nobody told the program where the line should go. It learned that from the examples.
#
# This classifier is called **logistic regression**. Its nudges are common sense. Take one example, with $h = 0.2$ and $y = 1$:
#
# 1. Its error is $h - y = -0.8$. A negative error means that the score was too low.
# 2. Subtracting the error from $b$ makes $b$ larger, which raises the score.
# 3. If $x_1$ is positive, a larger $w_1$ raises the score too. If $x_1$ is negative, it takes a smaller $w_1$. Subtracting error × $x_1$ goes the right way in both cases.
#
# Every example asks for a nudge of its own, and `np.mean` averages their requests. The 0.5 is the **learning rate**, which sets how big a step to take. In lessons 4 to 6 you will see that this rule is no lucky guess, and extend it to a whole network.
#
# **Pause and predict.** What would happen if the three nudges were added instead of subtracted? Decide, then change the three minus signs in the last three lines and run the cell again. Put them back afterwards.
#
# <details><summary>Show the answer</summary>
#
# Every step now makes the errors larger. The line settles between the classes again, but with the colours the wrong way round, so almost every example is wrong.
#
# </details>

# %% [markdown] id="prose_6"
# That cell handled 200 examples without a loop over them. NumPy made it possible, and the next few sections teach you the NumPy that the course depends on.
#
# ## Arrays and shapes
#
# A NumPy **array** is a grid of numbers. Its `shape` gives its size in each direction, rows first. We keep data in a table, or **matrix**, called `X`, with **one row per example and one column per feature**, so its shape is (m, n).
#
# Here is a small one: three shopping baskets, with the number of apples and of loaves in each.

# %% tags=["demo"] id="demo_3"
baskets = np.array([[4.0, 1.0], [0.0, 2.0], [5.0, 3.0]])
prices = np.array([0.5, 2.0])  # one apple, one loaf

print(baskets)
print("baskets.shape is", baskets.shape)
print("rows:", baskets.shape[0], "  columns:", baskets.shape[1])
print("len(baskets) counts the rows too:", len(baskets))
print("prices.shape is", prices.shape)

# %% [markdown] id="prose_7"
# `prices` has shape `(2,)`, which is how Python writes a tuple of one number. It is a *flat* array, or **vector**: two numbers in a line, with no rows or columns. To NumPy that is different from a table with one column, `(2, 1)`, and from a table with one row, `(1, 2)`.
#
# Most bugs in this subject are wrong shapes. Whenever you are puzzled, print a shape.
#
# ## Picking out rows and columns
#
# Index a table with `[row, column]`. Python counts from 0, so the feature that the maths calls $x_1$ is column 0. A colon by itself means "all of them", `1:` means "from 1 onwards", and `:10` means "the first ten". Such a range is called a **slice**.

# %% tags=["demo"] id="demo_4"
print("row 2, column 0:", baskets[2, 0])
print("row 0, one example:", baskets[0])
print("column 0, one feature:", baskets[:, 0])
print("the last row:", baskets[-1])
print("from row 1 onwards:")
print(baskets[1:])

# %% [markdown] id="prose_8"
# **Pause and predict.** `X` has shape (200, 2). What are the shapes of `X[5]`, `X[:, 1]` and `X[:10, 1:]`?
#
# <details><summary>Show the answer</summary>
#
# (2,), (200,) and (10, 1). A plain number picks one position, and that direction disappears from the shape. A slice keeps its direction, even when only one position is left in it.
#
# </details>
#
# ## Two kinds of multiplication
#
# Arithmetic on arrays works **entry by entry**. That goes for `+`, `-`, `*`, `/` and `**` (a power: in Python, `^` means something else), and for comparisons, which give arrays of `True` and `False`. In a sum, `True` counts as 1, which is how the program above counted its right answers.

# %% tags=["demo"] id="demo_5"
apples, loaves = baskets[:, 0], baskets[:, 1]

print("apples + 10     =", apples + 10)
print("apples * loaves =", apples * loaves)
print("apples > loaves =", apples > loaves, "so", np.sum(apples > loaves), "have more apples")
print("the apples in those baskets:", apples[apples > loaves])

# %% [markdown] id="prose_9"
# The last line shows that an array of `True` and `False` can itself be an index: it keeps the entries marked `True`.
#
# Now, what does the first basket cost? Multiply each quantity by its price, and add up: $4 \times 0.5 + 1 \times 2 = 4$. "Multiply in pairs, then add" is called a **dot product**, and it is so common that it has its own operator, `@`. With a table on the left, `@` takes the dot product for *every row*. This is the **matrix product**.

# %% tags=["figure"] id="figure_2"
# Figure: the matrix product
from collections.abc import Callable

import matplotlib.pyplot as plt

from helpers import plots


def draw_grid(left: float, values: np.ndarray, lit: Callable, caption: str) -> None:
    for (row, column), value in np.ndenumerate(values):
        colour = plots.BLUE if lit(row, column) else plots.GREY
        x, top = left + column, len(values) / 2 - row
        ax.fill([x, x + 0.94, x + 0.94, x], [top, top, top - 0.94, top - 0.94], colour, alpha=0.25)
        ax.text(x + 0.47, top - 0.47, f"{value:g}", ha="center", va="center", size=13)
    ax.text(left + values.shape[1] / 2, -1.7, caption, ha="center", va="top")


fig, ax = plots.figure(width=8, height=2.4)
draw_grid(0, np.array([[4, 1], [0, 2], [5, 3]]), lambda r, c: r == 2, "baskets\n(3, 2)")
draw_grid(3.2, np.array([[0.5], [2]]), lambda r, c: True, "prices\n(2,)")
draw_grid(5.4, np.array([[4], [4], [8.5]]), lambda r, c: r == 2, "bills\n(3,)")
for x, sign in [(2.55, "@"), (4.75, "=")]:
    ax.text(x, 0, sign, ha="center", va="center", size=16)
for height, words in [(1, "4 × 0.5 + 1 × 2"), (0, "0 × 0.5 + 2 × 2"), (-1, "5 × 0.5 + 3 × 2")]:
    ax.text(6.7, height, words, va="center", size=12, color=plots.BLUE if height < 0 else "0.35")
ax.set(xlim=(-0.2, 10), ylim=(-2.6, 1.6), aspect="equal")
ax.axis("off")
plt.show()

# %% [markdown] id="prose_10"
# Each row of the table meets the prices and becomes one number. Compare the two operators:

# %% tags=["demo"] id="demo_6"
print("baskets * prices multiplies, and stops there:")
print(baskets * prices)
print("baskets @ prices also adds along each row:", baskets @ prices)

# %% [markdown] id="prose_11"
# The rule for shapes is that **the two sizes that meet in the middle must be equal, and they disappear**:
#
# $$(m, n) \;@\; (n,) \;\longrightarrow\; (m,)$$
#
# So order matters. `prices @ baskets` is `(2,) @ (3, 2)`, where 2 meets 3, and NumPy raises an error.
#
# A score is just like a bill: the features are the quantities, the weights are the prices, and the bias is a delivery charge. With $n$ features,
#
# $$z = w_1 x_1 + w_2 x_2 + \dots + w_n x_n + b .$$
#
# ### Exercise: `weighted_sum`
#
# Return the score of every example. `X` has shape (m, n), `w` has shape (n,), and `b` is a number. The result is an array of shape (m,). It must work for any $m$ and $n$. One line is enough, but a loop passes too: if you collect the scores in a list, `np.array(scores)` turns it into an array.
#
# For instance, the baskets and prices above, with `b = 3`, give `[7, 7, 11.5]`.
#
# Every exercise goes the same way:
#
# 1. In the first cell below, replace the line `raise NotImplementedError()` with your code, keeping its indentation. **Run that cell**, so that Python learns your function. (The words after `:` and `->` in the first line only say what types to expect.)
# 2. Run the `check` cell under it, which tries your function on several inputs.
# 3. If the check finds a fault, read what it says, edit, and run *both* cells again. You can try as often as you like.
#
# Get this first one wrong on purpose: leave out the bias, and see what the check tells you.


# %% tags=["answer"]
def weighted_sum(X: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    """Return the score of each of the m examples, shape (m,)."""
    ### BEGIN SOLUTION
    return X @ w + b
    ### END SOLUTION


# %% tags=["test"] points=1
check(weighted_sum)

# %% [markdown] id="prose_12"
# **If you are stuck,** every exercise has three hints, from a nudge to nearly the method. Remove the `#` in the next cell and run it, and run it again for the next hint. For later exercises, add a cell of your own with the **+** button in the toolbar. When you are studying on your own, `solution(weighted_sum)` shows a worked solution too.

# %% tags=["demo"] id="demo_7"
# hint(weighted_sum)

# %% [markdown] id="prose_13"
# With your function, the learning program is no longer tied to two features. Here it is again, for any number of them. `np.zeros(n)` makes a vector of $n$ zeros to start from, and `m, n = X.shape` gives a name to each size. With a vector on its *left*, `@` takes a dot product with every *column*: `error @ X` is `(m,) @ (m, n)`, which gives the $n$ sums of error × feature in one go.


# %% tags=["demo"] id="demo_8"
def learn(X: np.ndarray, y: np.ndarray, steps: int = 500, rate: float = 1.0) -> tuple:
    """Return the weights and bias that logistic regression finds for the examples."""
    m, n = X.shape
    w, b = np.zeros(n), 0.0
    for _ in range(steps):
        error = squash(weighted_sum(X, w, b)) - y
        w = w - rate * (error @ X) / m
        b = b - rate * np.mean(error)
    return w, b


def count_right(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float) -> int:
    """Return how many examples these weights put in the right class."""
    return np.sum((weighted_sum(X, w, b) >= 0) == y)


if ready(weighted_sum):
    X, y = datasets.points("blobs")
    w, b = learn(X, y)
    print(f"weights {w.round(1)}, bias {b:.1f}: {count_right(X, y, w, b)} of 200 right")

# %% [markdown] id="prose_14"
# All 200, now that it takes more and larger steps. `if ready(...)` holds a demonstration back until the exercises it needs have passed. If you saw "Not yet", come back and run the cell again once yours has.
#
# ## Axes
#
# `np.sum` and `np.mean` boil a whole array down to one number. Often you want one number per column, or one per row. The directions of an array are called its **axes**, numbered as in the shape: axis 0 runs down the rows, and axis 1 runs across the columns. **The axis that you name is the one that disappears.**

# %% tags=["demo"] id="demo_9"
print("everything:", baskets.sum())
print("axis=0, (3, 2) becomes (2,), one per column:", baskets.sum(axis=0))
print("axis=1, (3, 2) becomes (3,), one per row:   ", baskets.sum(axis=1))

# %% [markdown] id="prose_15"
# `baskets.sum(axis=0)` and `np.sum(baskets, axis=0)` mean the same. `mean`, `max` and `min` take an axis in the same way.
#
# ## Broadcasting
#
# Earlier, `baskets * prices` multiplied a (3, 2) array by a (2,) array entry by entry, although their shapes differ. NumPy used the same two prices for every row. This is **broadcasting**. Write the two shapes one above the other, lined up on the *right*. Each pair of sizes must be equal, unless one is 1 or missing, in which case that array is repeated to fit.
#
# | Shapes | Result | What is repeated |
# |---|---|---|
# | (3, 2) and a number | (3, 2) | the number, for every entry |
# | (3, 2) and (2,) | (3, 2) | the vector, for every row |
# | (3, 2) and (3, 1) | (3, 2) | the column, for every column |
# | (3, 2) and (3,) | an error | nothing: 2 and 3 do not match |
#
# **Pause and predict.** `h` has shape (200, 1) and `y` has shape (200,). What is the shape of `h - y`?
#
# <details><summary>Show the answer</summary>
#
# (200, 200). Lined up on the right, the 1 faces 200 and is stretched; the other 200 faces nothing, so `y` is stretched as well. You get every `h` minus every `y`, and no error message. This trap is the reason that the checks in this course are strict about shapes.
#
# </details>
#
# ## Views and copies
#
# One more thing can bite. A second name for an array, or a slice of it, is a *view* of the same numbers, not a copy. Operators such as `+=` and `-=` write into the array that they are given, whereas plain `+` and `-` build a new one.

# %% tags=["demo"] id="demo_10"
original = np.array([1.0, 2.0, 3.0])

separate = original + 100  # a new array; so is original.copy()
print("after +  :", original)

view = original[1:]
view += 100
print("after += :", original)

# %% [markdown] id="prose_16"
# A function's argument is also just a second name for the caller's array. So we keep one rule all through the course, and the checks enforce it: **a function never changes its arguments.**
#
# ### Exercise: `centre_columns`
#
# Real measurements are seldom spread round zero, and learning goes much better when they are. To **centre** a feature is to subtract its mean from every value of it.
#
# `X` is an array of floats of shape (m, n). Return a new array of the same shape, in which each column has had its own mean subtracted. Leave `X` as it was.
#
# For instance, the columns of `baskets` have means 3 and 2, so its first row `[4, 1]` becomes `[1, -1]`.


# %% tags=["answer"]
def centre_columns(X: np.ndarray) -> np.ndarray:
    """Return a new (m, n) array in which every feature averages zero."""
    ### BEGIN SOLUTION
    return X - X.mean(axis=0)
    ### END SOLUTION


# %% tags=["test"] points=1
check(centre_columns)

# %% [markdown] id="prose_17"
# Does it matter? Let us slide all the points 10 units up and to the right. A line separates them just as well as before. (`np.asarray` only makes sure that a result is an ordinary array. You can read past it.)

# %% tags=["demo"] id="demo_11"
if ready(weighted_sum, centre_columns):
    X, y = datasets.points("blobs")
    far_away = X + 10
    for name, data in [("far from zero", far_away), ("centred", centre_columns(far_away))]:
        data = np.asarray(data)
        w, b = learn(data, y)
        print(f"{name}: {count_right(data, y, w, b)} of 200 right")

# %% [markdown] id="prose_18"
# Far from zero, it does no better than a coin. With features near 10, every nudge to a weight moves all the scores a long way together, so it keeps overshooting from "all ripe" to "all unripe" and back. Centred, the same points are easy. You will prepare pixels with similar care in lesson 9.
#
# That is the NumPy you need for now. Back to learning.
#
# ## Where a line fails
#
# Suppose that a machine part passes its test only when two measurements are both near their targets. The good parts lie in the middle, with faulty ones all round them.
#
# (In the cell, `lambda P: ...` is a small function with no name. `show.surface` calls it on a grid of points `P` to colour the background.)

# %% tags=["demo"] id="demo_12"
if ready(weighted_sum):
    X, y = datasets.points("circles")
    w, b = learn(X, y)
    title = f"A straight line: {count_right(X, y, w, b)} of 200 right"
    show.surface(lambda P: squash(weighted_sum(P, w, b)), X, y, title=title)

# %% [markdown] id="prose_19"
# The background is almost blank: $h$ is close to 0.5 everywhere, which is the classifier's way of saying that it has no idea. More steps will not help. Whatever the weights, the boundary is a straight line, and no straight line has the middle on one side and the whole ring on the other.
#
# ## New features from old
#
# What separates these classes is the distance from the centre, and by Pythagoras the square of that distance is $x_1^2 + x_2^2$. So let us work out $x_1^2$ and $x_2^2$ ourselves, and hand them to the classifier as if they were measurements.

# %% tags=["figure"] id="figure_3"
# Figure: squaring the features
import matplotlib.pyplot as plt

from helpers import plots

ring, ring_labels = datasets.points("circles")
fig, (left, right) = plots.figure(columns=2, width=8, height=3.8)
plots.points(left, ring, ring_labels)
plots.points(right, ring**2, ring_labels)
angles = np.linspace(0, 2 * np.pi, 200)
left.plot(0.6 * np.cos(angles), 0.6 * np.sin(angles), color="black", lw=1.3)
right.plot([0, 0.36], [0.36, 0], color="black", lw=1.3)
left.set(title="The features as measured")
right.set(title="The same examples, squared", xlabel="$x_1^2$", ylabel="$x_2^2$")
plt.show()

# %% [markdown] id="prose_20"
# On the right a straight line does the job. It is $x_1^2 + x_2^2 = 0.36$, and on the left that same equation is a circle. **A straight boundary in the new features is a curved boundary in the old ones.** Remember this picture: it is the central idea of the course.
#
# Here we could see which features to make. Usually we cannot, so we make *every* product of two features, and let the weights choose among them. These are the **quadratic features**, $x_i x_j$. Since $x_2 x_1$ is the same as $x_1 x_2$, we keep only those with $i \le j$. For three features there are six:
#
# | | $x_1 x_1$ | $x_1 x_2$ | $x_1 x_3$ | $x_2 x_2$ | $x_2 x_3$ | $x_3 x_3$ |
# |---|---|---|---|---|---|---|
# | for $x = (2, 3, 5)$ | 4 | 6 | 10 | 9 | 15 | 25 |
#
# Notice the order: all the pairs that start with $x_1$, then the rest of those that start with $x_2$, and so on.
#
# ## Building a table from columns
#
# To make a new table, collect its columns in an ordinary Python list. `np.column_stack` then stands them side by side: $k$ vectors of shape (m,) become one array of shape (m, k). The list may also hold whole tables of $m$ rows.

# %% tags=["demo"] id="demo_13"
columns = []
for power in range(1, 4):  # 1, 2, 3: a range stops short of its limit
    columns.append(baskets[:, 0] ** power)

print(np.column_stack(columns))

# %% [markdown] id="prose_21"
# Python can write such a loop in one line, as a *list comprehension*: `[baskets[:, 0] ** power for power in range(1, 4)]`. Use whichever you find clearer.
#
# ### Exercise: `quadratic_features`
#
# `X` has shape (m, n), for any $m$ and $n$. Return an array with $m$ rows, and one column for each product $x_i x_j$ with $i \le j$, in the order of the table above: $i$ changes slowest. Return only the products, without the original features. Loops over the features are fine.
#
# For instance, `[[2, 3, 5]]` gives `[[4, 6, 10, 9, 15, 25]]`.


# %% tags=["answer"]
def quadratic_features(X: np.ndarray) -> np.ndarray:
    """Return the products of all pairs of features, one row per example."""
    ### BEGIN SOLUTION
    n = X.shape[1]
    products = [X[:, i] * X[:, j] for i in range(n) for j in range(i, n)]
    return np.column_stack(products)
    ### END SOLUTION


# %% tags=["test"] points=3
check(quadratic_features)

# %% [markdown] id="prose_22"
# Now give the very same `learn` five features: the two originals and your three products.
#
# **Pause and predict.** Which of the five weights will be large, and with what sign? Label 1 is in the middle.
#
# <details><summary>Show the answer</summary>
#
# The score must be high in the middle and fall in every direction. So $x_1^2$ and $x_2^2$ get large negative weights, about equal, and the bias is positive. The other three weights stay near zero.
#
# </details>


# %% tags=["demo"] id="demo_14"
def with_products(X: np.ndarray) -> np.ndarray:
    """Return the original features, followed by the quadratic ones."""
    return np.column_stack([X, np.asarray(quadratic_features(X))])


if ready(weighted_sum, quadratic_features):
    X, y = datasets.points("circles")
    w, b = learn(with_products(X), y)
    title = f"With products: {count_right(with_products(X), y, w, b)} of 200 right"
    show.surface(lambda P: squash(weighted_sum(with_products(P), w, b)), X, y, title=title)
    show.table(["feature", "x₁", "x₂", "x₁²", "x₁x₂", "x₂²"], [["weight", *w.round(1)]])
    print(f"bias: {b:.1f}")

# %% [markdown] id="prose_23"
# It has found the circle by itself. Why stop at pairs? Products of three features, such as $x_1^2 x_2$, allow more elaborate curves, and products of four allow more still. A product of features is called a **term**, the number of factors in it is its **degree**, and a weighted sum of terms is a **polynomial**. With a high enough degree, a polynomial can follow almost any boundary.
#
# That sounds like the end of the story. Before we celebrate, let us count the cost.
#
# ## Counting the terms
#
# How many different terms of degree $d$ can be made from $n$ features? The order of the factors does not matter, so a term is fixed by *how many times it uses each feature*. Picture one bin for each feature, with bars between the bins, and drop in a star for each factor. With $n = 3$ and $d = 2$:
#
# | Term | Uses of $x_1$, $x_2$, $x_3$ | Stars and bars |
# |---|---|---|
# | $x_1^2$ | 2, 0, 0 | ★ ★ ┃ ┃ |
# | $x_1 x_2$ | 1, 1, 0 | ★ ┃ ★ ┃ |
# | $x_1 x_3$ | 1, 0, 1 | ★ ┃ ┃ ★ |
# | $x_2^2$ | 0, 2, 0 | ┃ ★ ★ ┃ |
# | $x_2 x_3$ | 0, 1, 1 | ┃ ★ ┃ ★ |
# | $x_3^2$ | 0, 0, 2 | ┃ ┃ ★ ★ |
#
# Three bins need two bars, so every row has four places: two stars and two bars. Each way to choose which two places hold the stars gives one term, and each term turns up once. So counting terms is counting choices.
#
# The number of ways to choose $k$ places out of $p$ is called "$p$ choose $k$", and Python knows it as `math.comb(p, k)`.

# %% tags=["demo"] id="demo_15"
print("4 places, 2 stars:", math.comb(4, 2), "terms")

# %% [markdown] id="prose_24"
# **Pause and predict.** Two features, degree 3. How many stars, how many bars, and so how many terms? Can you list them?
#
# <details><summary>Show the answer</summary>
#
# Three stars and one bar make four places, and 4 choose 3 is 4. The terms are $x_1^3$, $x_1^2 x_2$, $x_1 x_2^2$ and $x_2^3$.
#
# </details>
#
# ### Exercise: `count_terms`
#
# Return the number of different terms of *exactly* the given degree that `n` features make. Both arguments are whole numbers, 1 or more. Work the count out, and do not list the terms: there will soon be far too many.
#
# For instance, `count_terms(3, 2)` is 6 and `count_terms(2, 3)` is 4.


# %% tags=["answer"]
def count_terms(n: int, degree: int) -> int:
    """Return how many different terms of exactly this degree n features make."""
    ### BEGIN SOLUTION
    return math.comb(n + degree - 1, degree)
    ### END SOLUTION


# %% tags=["test"] points=2
check(count_terms)

# %% [markdown] id="prose_25"
# ## Lab: too much freedom
#
# A *lab* is a live figure that runs on your code. This one trains logistic regression on all the terms up to the degree that you choose. It counts mistakes twice: on the **training points**, which it learns from, and on **unseen points** from the same source. Only the second count matters in the end, since we know the labels of the training points already.
#
# 1. **Predict,** before you run the cell. As the degree rises, what will happen to the mistakes on training points? And to those on unseen points?
# 2. **Try.** These *circles* are noisier than before, so the classes overlap. Move **Degree** from 1 to 2, and then slowly up to 12. Tick **Show unseen points** to see who pays for each twist in the boundary.
# 3. **Try.** Press **New sample** a few times at degree 12, and then a few times at degree 2. Which boundary would you trust?
# 4. **Explain.** Set **Data** to *spiral*, and find the lowest degree that follows the arms. Then, at degree 12, compare 20 **Training points** with 200. Why do more points help?

# %% tags=["demo"] id="demo_16"
labs.polynomials(count_terms)

# %% [markdown] id="prose_26"
# <details><summary>Show what to notice</summary>
#
# Mistakes on the training points fall as the degree rises. Mistakes on unseen points fall at first, and then tend to rise again. At degree 12 there are 90 terms, more than there are training points. The boundary can swerve round every stray point, so it changes wildly from sample to sample, while the one of degree 2 hardly moves.
#
# The spiral needs degree 5 or so: the right amount of freedom depends on the pattern. With 20 points, a great many boundaries fit perfectly, and most of them are wrong. More points rule more of those out.
#
# </details>

# %% [markdown] id="prose_27"
# Too low a degree cannot follow the pattern; that is **underfitting**. Too high a degree follows the accidents of one sample, and does worse on the next; that is **overfitting**. The more weights a classifier has, the more examples it tends to need.
#
# ## The explosion
#
# So far we have had two features. A table about houses or patients might have a hundred. And to a computer a picture is a grid of brightnesses, in which *every pixel is a feature*:

# %% tags=["figure"] id="figure_4"
# Figure: a picture is a grid of numbers
from helpers import plots

four = datasets.mnist("train")[0][2]
patch = four[12:19, 17:24]
fig, (left, right) = plots.figure(columns=2, width=7.5, height=3.6)
left.imshow(four, cmap="gray_r")
left.plot([16.5, 23.5, 23.5, 16.5, 16.5], [11.5, 11.5, 18.5, 18.5, 11.5], color=plots.ORANGE)
right.imshow(patch, cmap="gray_r", vmin=0, vmax=255)
for (row, column), ink in np.ndenumerate(patch):
    right.text(column, row, ink, ha="center", va="center", color="white" if ink > 130 else "black")
left.set(title="What you see: 28 × 28 pixels", xticks=[], yticks=[])
right.set(title="What the program gets, inside the box", xticks=[], yticks=[])
for ax in (left, right):
    ax.spines[:].set_visible(True)

# %% [markdown] id="prose_28"
# Even this tiny picture has $28 \times 28 = 784$ features, each a number from 0 (no ink) to 255. Guess how many quadratic terms they make, and then let your function tell you.

# %% tags=["demo"] id="demo_17"
if ready(count_terms):
    sources = {
        "our points": 2,
        "a table": 100,
        "a 28 × 28 digit": 784,
        "a 50 × 50 grey image": 2500,
    }
    rows = []
    for name, n in sources.items():
        rows.append([name] + [f"{int(count_terms(n, degree)):,}" for degree in (1, 2, 3)])
    show.table(["", "features", "terms of degree 2", "terms of degree 3"], rows)

# %% [markdown] id="prose_29"
# A hundred features make 5,050 quadratic terms and 171,700 cubic ones. A 50 × 50 grey image, about the size of an icon, makes 3,126,250 quadratic terms. Its cubic terms would fill about 21 gigabytes, at 8 bytes a number, *for one picture*. Each term needs a weight, and you have just seen what happens when the weights far outnumber the examples.
#
# Could we keep only some of the terms? The squares alone were enough for the ring, and there are only $n$ of those. Let us try that on another pattern.


# %% tags=["demo"] id="demo_18"
def with_squares(X: np.ndarray) -> np.ndarray:
    """Return the original features, followed by their squares."""
    return np.column_stack([X, X**2])


if ready(weighted_sum, quadratic_features):
    X, y = datasets.points("xor")
    w, b = learn(with_squares(X), y)
    title = f"Squares only: {count_right(with_squares(X), y, w, b)} of 200 right"
    show.surface(lambda P: squash(weighted_sum(with_squares(P), w, b)), X, y, title=title)

    w, b = learn(with_products(X), y)
    title = f"All products: {count_right(with_products(X), y, w, b)} of 200 right"
    show.surface(lambda P: squash(weighted_sum(with_products(P), w, b)), X, y, title=title)

# %% [markdown] id="prose_30"
# With squares only it gets 121 right, not much better than guessing. The label here depends on whether $x_1$ and $x_2$ have the same sign, which is just what $x_1 x_2$ measures, and we threw that term away. Pictures are like this too: a pixel means little alone, and a stroke is a matter of which pixels are inked *together*.
#
# So we are caught. All the terms are too many, and we cannot tell in advance which few we need. The way out is to stop choosing features, and **let the program learn the features too**.
#
# ## A hint from the brain
#
# A nerve cell, or *neuron*, collects signals from many others. Some connections excite it and some inhibit it, strongly or weakly, and when the total is high enough it sends out a signal of its own. Connections change in strength with experience. Weigh the inputs, add them up, respond if the total is large: you have already built that. It is logistic regression.
#
# The hint is in the wiring. Most neurons listen not to the eye or the ear, but to *other neurons*.

# %% tags=["figure"] id="figure_5"
# Figure: chosen features and learned features
import matplotlib.pyplot as plt

from helpers import plots

fig, (left, right) = plots.figure(columns=2, width=9, height=3.6)
terms = ["$x_1$", "$x_2$", "$x_1^2$", "$x_1x_2$", "$x_2^2$"]
plots.network(left, [5, 1], unit_labels=[terms, ["$h$"]], layer_labels=["chosen by us", "output"])
plots.network(
    right,
    [2, 4, 1],
    unit_labels=[terms[:2], ["?"] * 4, ["$h$"]],
    layer_labels=["inputs", "learned features", "output"],
)
left.set_title("This lesson")
right.set_title("A neural network")
plt.show()

# %% [markdown] id="prose_31"
# Each line is a weight. On the left, one logistic regression reads features that we made by a fixed recipe. On the right, it reads the outputs of *other logistic regressions*. They have weights of their own, so learning can shape them into whichever features help. That is a **neural network**. In lesson 3 you will run one that reads digits with just 25 learned features, where the quadratic recipe would need 307,720.
#
# Do not take the analogy further than this. Real neurons send spikes whose timing matters, they come in many kinds, and nobody has shown that brains learn by the method in this course. The brain suggested the design; the reasons that it works are mathematical, and you will meet them one by one.
#
# ## Recap
#
# - Data is a table `X` of shape (m, n): **rows are examples**, and columns are features.
# - `*` works entry by entry. `@` multiplies and adds, and the sizes that meet disappear. So does the axis that you name in `sum` or `mean`. Broadcasting lines shapes up on the right.
# - **Logistic regression** squashes a weighted sum into a probability, and learns by nudging its weights against its errors. Its boundary is straight.
# - A straight boundary in new features is a curved one in the old features.
# - Polynomial features **overfit** when examples are few, and their number **explodes** when features are many. A neural network learns a small set of features instead.
#
# ## Written question
#
# A friend wants to tell cats from dogs in 100 × 100 grey photographs, and has 2,000 labelled examples. The plan is logistic regression on all the quadratic features, "and if that is too big, just the squares". How many quadratic features is that? In a few sentences, explain what is likely to go wrong with each version of the plan, and what a neural network does differently.
#
# Double-click the cell below, type your answer, and press Shift+Enter.

# %% [markdown] tags=["written"] points=2
# There are 10,000 pixels, which make 10,001 × 10,000 / 2 = 50,005,000 quadratic features. That is about 400 MB for each photograph, so training would be very slow. Worse, there would be 25,000 weights for every example. A great many settings of them fit the 2,000 photographs perfectly, so the classifier is likely to overfit: right on its training pictures and poor on new ones.
#
# The squares alone are only 10,000 more features, but each depends on a single pixel. They cannot express how pixels go together, which is what makes an edge, an ear or a whisker, so that version misses the pattern however much data it gets.
#
# A network does not fix its features in advance. It has a modest number of them, each computed from all the pixels with weights of its own, and it learns those weights from the examples, along with the classifier that reads them.

# %% [markdown] id="prose_32"
# ## Your progress
#
# `progress()` shows which checks you have passed, here and across the course, and it remembers them when you close the notebook. When you are studying on your own, `model_answer(1)` shows our answer to the written question, and `solution(quadratic_features)` shows a worked solution, as for any exercise.
#
# Save your work with Ctrl+S (⌘S on a Mac). When you come back to a notebook, Python has forgotten your functions, so choose **Run ▸ Run All Cells** first.

# %% tags=["demo"] id="demo_19"
progress()

# %% [markdown] id="prose_33"
# **Next:** [2. Logic gates: what can a neuron compute?](02_logic_gates.ipynb) You will build a neuron, find the smallest problem that it cannot solve, and solve it with three.
