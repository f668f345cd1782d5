# ---
# jupyter:
#   summary: "Prove that your gradients are right, and catch some that are not."
# ---

# %% [markdown] id="prose"
# # 7. Gradient checking: is your gradient right?
#
# In the last lesson, a check told you that your `backprop` was right. It could do so because we
# had the answers. One day you will write a gradient for a network that nobody has built before,
# and there will be no answers to compare with. **How could you tell, on your own, that it is right?**
#
# By the end of this lesson you will be able to:
#
# - measure the gradient of any function, with no calculus at all;
# - choose the size of the step for that measurement, and say why smaller is not always better;
# - turn a network's matrices into one vector and back;
# - test a backprop to seven digits or more, and read from a failed test where the bug is.
#
# Allow about 60 minutes. Run each cell with **Shift+Enter**. If an exercise has you stuck, run
# `hint(...)` with the function's name in a new cell.

# %% tags=["setup"] id="setup"
import time
from collections.abc import Callable

import numpy as np

from helpers import check, datasets, hint, labs, model_answer, progress, ready, show, solution

# %% [markdown] id="prose_2"
# The next cell brings in your earlier work: `sigmoid`, `add_bias`, `theta_shapes`, `forward`,
# `one_hot`, `cost`, `output_delta`, `hidden_delta`, `layer_gradient` and `backprop`.

# %% tags=["earlier"]
from earlier_lessons import (
    add_bias,
    backprop,
    cost,
    forward,
    hidden_delta,
    layer_gradient,
    one_hot,
    output_delta,
    sigmoid,
    theta_shapes,
)

# %% [markdown] id="prose_3"
# ## A bug that does not crash
#
# Here is a backprop with one slip in it. When δ passes back to a hidden layer, it should be
# multiplied by the sigmoid's slope, and this version forgets. All the shapes still fit, so Python
# has nothing to complain about. We train the same network twice, once with each gradient.


# %% tags=["demo"] id="demo"
def careless_backprop(thetas: list, X: np.ndarray, Y: np.ndarray, lam: float) -> list:
    activations = forward(thetas, X)
    delta, grads = output_delta(activations[-1], Y), []
    for i in reversed(range(len(thetas))):
        grads.insert(0, layer_gradient(thetas[i], delta, activations[i], lam))
        delta = delta @ thetas[i][:, 1:]  # The sigmoid's slope is missing here.
    return grads


def costs_while_training(gradient_of: Callable) -> list[float]:
    points, labels = datasets.points("xor")
    targets = labels[:, None]  # The same labels as a column: shape (m, 1) in place of (m,).
    # np.arange(n) is 0, 1, ..., n − 1, and its cosines are handy numbers that all differ.
    weights = [3 * np.cos(np.arange(18)).reshape(6, 3), 3 * np.cos(np.arange(7)).reshape(1, 7)]
    costs = []
    for _ in range(1000):
        costs.append(cost(weights, points, targets, 0))
        weights = [w - D for w, D in zip(weights, gradient_of(weights, points, targets, 0))]
    return costs


show.curves(
    {
        "correct": costs_while_training(backprop),
        "careless": costs_while_training(careless_backprop),
    },
    x_label="step",
    y_label="cost",
)

# %% [markdown] id="prose_4"
# Imagine that you had only the careless curve. It falls quickly and then slowly, just
# as a healthy one might. You would conclude that the network is too small, or that the data is
# noisy, and you could lose a week to it.
#
# This is what makes gradient bugs dangerous. A wrong gradient often points *roughly* downhill, so
# **a falling cost is no evidence that the gradient is right**. We need a second opinion, from a
# method that has nothing in common with backprop.
#
# ## Measuring a slope
#
# A derivative answers a practical question: if I nudge the input, how much does the output move,
# per unit of nudge? So nudge it and see, as we did in lesson 5. This time we shall do it carefully
# enough to rely on.
#
# Take a function $f$ of one number $v$, and a small step $\varepsilon$ (epsilon). Work out $f$ a
# step above $v$ and a step below. The two points are $2\varepsilon$ apart, and slope is rise over
# run:
#
# $$f'(v) \;\approx\; \frac{f(v+\varepsilon) - f(v-\varepsilon)}{2\varepsilon}$$
#
# This is the **central difference**. It is the slope of a *secant*, a line through two points of
# the curve, standing in for the slope of the *tangent*, the line that just touches the curve at
# $v$. There is also a **one-sided difference**, which steps only upwards:
# $\big(f(v+\varepsilon) - f(v)\big)/\varepsilon$.

# %% tags=["figure"] id="figure"
from helpers import plots

fig, axes = plots.figure(columns=2, height=3.6)
vs = np.linspace(0.7, 3.2, 100)
for ax, left, title in zip(axes, [2, 1], ["One-sided: slope 19", "Central: slope 13"]):
    secant_slope = (27 - left**3) / (3 - left)
    ax.plot(vs, vs**3, color=plots.GREY, label="$f(v) = v^3$")
    ax.plot(vs, 8 + 12 * (vs - 2), "--", color=plots.BLUE, label="tangent: slope 12")
    ax.plot(vs, 27 + secant_slope * (vs - 3), color=plots.ORANGE, label="secant")
    ax.plot([left, 3], [left**3, 27], "o", color=plots.ORANGE)
    ax.set_xticks([1, 2, 3], [r"$v-\varepsilon$", "$v$", r"$v+\varepsilon$"])
    ax.set(title=title, ylim=(-5, 33))
axes[0].legend()

# %% [markdown] id="prose_5"
# The picture shows $f(v) = v^3$ at $v = 2$, where the true slope is $3v^2 = 12$ (we shall
# see why in a moment), with a huge step
# of $\varepsilon = 1$ so that you can see it. The one-sided secant is plainly too steep. The central
# one is almost parallel to the tangent.
#
# Now with $\varepsilon = 0.1$. The three values we need are $1.9^3 = 6.859$, $2^3 = 8$ and
# $2.1^3 = 9.261$.
#
# | | Rise | Run | Slope | Error |
# |---|---|---|---|---|
# | One-sided | $9.261 - 8$ | $0.1$ | $12.61$ | $0.61$ |
# | Central | $9.261 - 6.859$ | $0.2$ | $12.01$ | $0.01$ |
#
# ### Why step both ways
#
# The curve bends upwards. So a step up finds a slope that is too steep, and a step down finds one
# that is too shallow by almost the same amount. The central difference is the average of the two,
# and the errors nearly cancel. For $v^3$ we can watch it happen. Multiply out the brackets:
#
# $$(v \pm \varepsilon)^3 = v^3 \pm 3v^2\varepsilon + 3v\varepsilon^2 \pm \varepsilon^3$$
#
# The term $3v\varepsilon^2$ has the same sign on both sides, so it disappears when one side is
# subtracted from the other. Divide each rise by its run, and the two slopes are
#
# $$\text{one-sided} = 3v^2 + \underbrace{3v\varepsilon + \varepsilon^2}_{\text{error}}
# \qquad\qquad \text{central} = 3v^2 + \underbrace{\varepsilon^2}_{\text{error}}$$
#
# As ε shrinks, both close in on $3v^2$, so that is the true slope. And the errors behave like this for
# smooth functions in general: the one-sided error shrinks like $\varepsilon$,
# and the central error like $\varepsilon^2$.
#
# **Pause and predict.** Make the step ten times smaller, $\varepsilon = 0.01$. What are the two errors now?
#
# <details><summary>Answer</summary>
#
# The one-sided error is about ten times smaller, 0.0601. The central error is a hundred times
# smaller, 0.0001. At the step we shall use, $\varepsilon = 10^{-4}$ (in Python, `1e-4`), they are
# 0.0006 and 0.00000001.
#
# </details>

# %% [markdown] id="prose_6"
# ## Functions as arguments
#
# We want one tool that can measure the slope of *any* function, so the function itself has to be
# an argument. In Python that needs nothing special. A function's name without brackets is the
# function, and can be passed about like a number. With brackets, it is called. The label `Callable`
# marks an argument that is meant to be a function.


# %% tags=["demo"] id="demo_2"
def cube(x: float) -> float:
    return x**3


def rise_between(f: Callable, low: float, high: float) -> float:
    return f(high) - f(low)


print(rise_between(cube, 1, 3))  # `cube` has no brackets: rise_between does the calling.
print(rise_between(np.sqrt, 4, 9))

# %% [markdown] id="prose_7"
# ## One entry at a time
#
# A cost depends on many numbers, so let $v$ be a vector with $P$ entries, shape `(P,)`, and let
# $f(v)$ still be a single number. The **gradient** of $f$ is the vector of its $P$ partial
# derivatives. As in lesson 5, a partial derivative moves one entry and holds all the others still.
#
# Write $e_i$ for the vector that has 1 in place $i$ and 0 everywhere else. Then
# $v + \varepsilon e_i$ is $v$ with only entry $i$ nudged up, and
#
# $$\frac{\partial f}{\partial v_i} \;\approx\; \frac{f(v + \varepsilon e_i) - f(v - \varepsilon e_i)}{2\varepsilon}$$
#
# Try it on $f(v) = v_0^2\, v_1$ at $v = (3, 2)$, with $\varepsilon = 0.1$:
#
# | $i$ | Nudged up | Nudged down | Slope |
# |---|---|---|---|
# | 0 | $f(3.1,\ 2) = 19.22$ | $f(2.9,\ 2) = 16.82$ | $2.4 / 0.2 = 12$ |
# | 1 | $f(3,\ 2.1) = 18.9$ | $f(3,\ 1.9) = 17.1$ | $1.8 / 0.2 = 9$ |
#
# Calculus agrees: the partial derivatives are $2v_0v_1 = 12$ and $v_0^2 = 9$. Notice that $f$ gets
# the *whole* vector every time, and that in the second row $v_0$ is back at exactly 3. A gradient
# measured like this is called a **numerical gradient**.
#
# ### Two traps in NumPy
#
# The idea is simple, but two habits of NumPy can spoil it without a word. Predict what this cell
# prints, then run it.

# %% tags=["demo"] id="demo_3"
point = np.array([3.0, 2.0])
above = point
below = point
above[0] += 0.1
below[0] -= 0.1
print("Trap 1:", above, below)

whole = np.array([3, 2])
whole[0] += 0.1
print("Trap 2:", whole)

# %% [markdown] id="prose_8"
# **Trap 1: `=` does not copy.** `above`, `below` and `point` are three names for one array, so the
# second nudge undid the first. Every slope would come out as 0.
#
# **Trap 2: an integer array stays an integer array.** Storing 3.1 in it stores 3. A `.copy()` of it
# holds integers too, and so does `np.zeros_like(whole)`, which makes zeros of the same shape and type.
#
# There are safe ways round both. `np.zeros(n)` makes `n` zeros that are always floats. `whole.astype(float)` makes a
# copy that holds floats. And arithmetic on entire arrays, such as `whole + np.array([0.1, 0])`,
# makes a new array of whichever type the result needs.
#
# ### Exercise: `numerical_gradient`
#
# `f` takes a 1-D array and returns a number. Return the central-difference estimate of its
# gradient at `v`, as an array of floats with the shape of `v`. Use the step `eps` that you are
# given; the `= 1e-4` in the first line is its value when the caller gives none.
#
# `v` may hold integers, and must be left unchanged. A loop over the entries is the right tool here.


# %% tags=["answer"]
def numerical_gradient(f: Callable, v: np.ndarray, eps: float = 1e-4) -> np.ndarray:
    """Return an estimate of the gradient of `f` at `v`, by central differences."""
    ### BEGIN SOLUTION
    estimate = np.zeros(len(v))
    for i in range(len(v)):
        step = np.zeros(len(v))
        step[i] = eps
        estimate[i] = (f(v + step) - f(v - step)) / (2 * eps)
    return estimate
    ### END SOLUTION


# %% tags=["test"] points=3
check(numerical_gradient)

# %% [markdown] id="prose_9"
# ## Choosing ε
#
# The error shrinks like $\varepsilon^2$, so why stop at $10^{-4}$? Why not $10^{-13}$?
#
# ### Lab: shrink the step
#
# **Predict** the shape of the error curve as ε gets smaller. Then **try** the lab, which runs on your
# function. On the left are the tangent and the two secants. On the right is each one's error against
# ε, on axes where equal distances mean equal *factors*.
#
# 1. With **Function** at sin v, slide **ε** down from 1. The secants soon look perfect. Keep going,
#    and watch the right-hand plot. Where is the central error smallest?
# 2. Choose v², and put **ε** back at 1. Why is the central difference exact even with so large a step?
# 3. Choose |v|, which is v without its sign. Set **ε** to 0.5, and slide **Point v** from 1 down to 0.2.
#    What goes wrong, and when does it start?

# %% tags=["demo"] id="demo_4"
labs.secant(numerical_gradient)

# %% [markdown] id="prose_10"
# <details><summary>What you should have seen</summary>
#
# 1. The error falls until ε is about $10^{-5}$, and soon after that it *rises* again, raggedly. The reason is below.
# 2. $(v+\varepsilon)^2 - (v-\varepsilon)^2 = 4v\varepsilon$, and dividing by $2\varepsilon$ leaves
#    exactly $2v$. For a parabola the two errors cancel completely.
# 3. Once v is less than ε, the two points lie on opposite sides of the corner, and the secant matches
#    neither side. The method needs a smooth function. Sigmoid networks are smooth everywhere, but the units of lesson
#    10 have just such a corner.
#
# </details>

# %% [markdown] id="prose_11"
# ### Why smaller is not always better
#
# A float holds about 16 significant digits, and the rest is rounded off. When ε is tiny, the two
# values of $f$ agree in nearly all of those digits, and subtracting them leaves only the last few:

# %% tags=["demo"] id="demo_5"
rows = []
for nudge in [1e-1, 1e-4, 1e-8, 1e-12, 1e-15, 1e-17]:
    high, low = (2 + nudge) ** 3, (2 - nudge) ** 3
    rows.append([f"{nudge:.0e}", f"{high:.15f}", f"{low:.15f}", f"{(high - low) / 2 / nudge:.9f}"])
show.table(["ε", "(2 + ε)³", "(2 − ε)³", "slope (should be 12)"], rows)

# %% [markdown] id="prose_12"
# In the last row, $2 + \varepsilon$ has been rounded to 2 and the slope is 0. So there are two
# errors, pulling opposite ways. The curve's bend costs about $\varepsilon^2$, and rounding costs about
# $10^{-16}/\varepsilon$. At $\varepsilon = 10^{-4}$ they come to $10^{-8}$ and $10^{-12}$. That is near
# the bottom of the valley, and on its smooth, predictable side, which is why it is our default.
#
# ## One long vector
#
# Your `numerical_gradient` wants one vector, but a network keeps its parameters in a list of
# matrices. So we lay them end to end. This is called **unrolling**. Any order would do, provided
# that we always use the same one. Ours is the order of reading: **first matrix first, row by row**,
# biases included.

# %% tags=["figure"] id="figure_2"
from helpers import plots

fig, ax = plots.figure(width=8.5, height=2.9)


def box(x: float, y: float, number: int, colour: str) -> None:
    face = {"boxstyle": "square,pad=0.55", "facecolor": colour, "alpha": 0.3, "edgecolor": "black"}
    ax.text(x, y, number, ha="center", va="center", size=13, bbox=face)


for k in range(9):
    colour = plots.BLUE if k < 6 else plots.ORANGE
    box(k % 3 + (1.5 if k < 6 else 6), 3.6 - (k // 3 if k < 6 else 0.5), k + 1, colour)
    box(k + 0.75, 0.6, k + 1, colour)
    ax.text(k + 0.75, -0.2, k, ha="center", va="center", color=plots.GREY)
ax.text(2.5, 4.4, r"$\Theta^{(1)}$, shape (2, 3)", ha="center")
ax.text(7, 4.4, r"$\Theta^{(2)}$, shape (1, 3)", ha="center")
ax.text(0, 0.6, "vector", ha="right", va="center")
ax.text(0, -0.2, "position", ha="right", va="center", color=plots.GREY)
for x, word, tail, head in [(10, "unroll", 3.4, 0.6), (11.3, "roll", 0.6, 3.4)]:
    ax.annotate("", (x, head), (x, tail), arrowprops={"arrowstyle": "-|>", "color": "black"})
    ax.text(x + 0.1, 2, word, va="center")
ax.set(xlim=(-1.5, 12.2), ylim=(-0.6, 4.9), aspect="equal")
ax.axis("off")

# %% [markdown] id="prose_13"
# This 2-2-1 network has $P = 6 + 3 = 9$ parameters. The first matrix fills positions 0 to 5, and
# the second fills 6 to 8.
#
# NumPy has a tool for each half of the job. `ravel` flattens one array, row by row.
# `np.concatenate` takes a list of 1-D arrays and joins them end to end.

# %% tags=["demo"] id="demo_6"
grid = np.array([[1, 2, 3], [4, 5, 6]])
print(grid.ravel())
print(np.concatenate([np.array([1, 2]), np.array([3]), np.array([4, 5, 6])]))

# %% [markdown] id="prose_14"
# ### Exercise: `unroll`
#
# Return all the entries of all the matrices in `thetas` as one array of shape `(P,)`: first matrix
# first, each row by row. The list can hold any number of matrices, from one up.


# %% tags=["answer"]
def unroll(thetas: list[np.ndarray]) -> np.ndarray:
    """Return all the entries of the matrices as one 1-D array."""
    ### BEGIN SOLUTION
    return np.concatenate([theta.ravel() for theta in thetas])
    ### END SOLUTION


# %% tags=["test"] points=1
check(unroll)

# %% [markdown] id="prose_15"
# ## And back again
#
# `cost` and `backprop` still want matrices, so we need the way back too. The vector alone does not
# say where one matrix ends, but the layer sizes do, and your `theta_shapes` turns sizes into shapes.
# For `sizes = [3, 4, 2]`:
#
# | Matrix | Shape | Entries | Slice of the vector |
# |---|---|---|---|
# | $\Theta^{(1)}$ | (4, 4) | 16 | `[0:16]` |
# | $\Theta^{(2)}$ | (2, 5) | 10 | `[16:26]` |
#
# A slice includes its start and leaves out its stop, so each piece starts at the very number where
# the last one stopped. `reshape` then fills a matrix row by row, which undoes `ravel`:

# %% tags=["demo"] id="demo_7"
print(theta_shapes([3, 4, 2]))
print(np.arange(26)[16:26].reshape(2, 5))

# %% [markdown] id="prose_16"
# **Pause and predict.** For `sizes = [3, 4, 2, 5]`, which slice holds the third matrix?
#
# <details><summary>Answer</summary>
#
# Its shape is (5, 3), so it has 15 entries. The first two matrices have used 16 + 10 = 26 between
# them, so the slice is `[26:41]`.
#
# </details>

# %% [markdown] id="prose_17"
# ### Exercise: `roll`
#
# Return the list of Θ matrices for a network with these layer `sizes`, filled from `vector`, so that
# `roll(unroll(thetas), sizes)` gives `thetas` back. The vector always has exactly the right length.
# Any depth must work.


# %% tags=["answer"]
def roll(vector: np.ndarray, sizes: list[int]) -> list[np.ndarray]:
    """Return the list of Θ matrices that unrolls to `vector`."""
    ### BEGIN SOLUTION
    thetas = []
    start = 0
    for rows, columns in theta_shapes(sizes):
        stop = start + rows * columns
        thetas.append(vector[start:stop].reshape(rows, columns))
        start = stop
    return thetas
    ### END SOLUTION


# %% tags=["test"] points=2
check(roll)

# %% [markdown] id="prose_18"
# ## Relative error
#
# We shall soon have two gradient vectors: $a$ from backprop and $b$ from measurement. They will never
# be exactly equal, because $b$ is an estimate. How close is close enough?
#
# First we need the size of a vector. Its **norm** $\lVert a \rVert$ is its straight-line length, from
# Pythagoras, and NumPy calls it `np.linalg.norm(a)`:
#
# $$\lVert a \rVert = \sqrt{a_0^2 + a_1^2 + \dots} \qquad\text{for example}\qquad \lVert (3, 4) \rVert = \sqrt{9 + 16} = 5$$
#
# So $\lVert a - b \rVert$ is the distance between the two gradients. But a distance alone means little.
# The numbers 1000 and 1000.001 differ by 0.001 and agree to six digits. The numbers 0.001 and 0.002
# also differ by 0.001, and one is double the other. We have to compare the distance with the sizes:
#
# $$\text{relative error} = \frac{\lVert a - b \rVert}{\lVert a \rVert + \lVert b \rVert}$$
#
# For $a = (3, 4)$ and $b = (3, 0)$ this is $4 / (5 + 3) = 0.5$. Multiply both vectors by a million
# and it is still 0.5. It is 0 when they are equal, and it can never pass 1, because the direct way
# from $a$ to $b$ is no longer than the detour through the origin. Roughly, a relative error of
# $10^{-k}$ means that the vectors agree to $k$ digits.
#
# One case needs care. If both vectors are zero, the formula asks for $0/0$. Those two agree
# perfectly, so we define the error to be 0.
#
# **Pause and predict.** What is the relative error of a gradient that has the wrong sign? Of one that
# is twice as big as it should be? Of one that is all zeros when the true one is not?
#
# <details><summary>Answer</summary>
#
# With the wrong sign, $a = -b$, and the error is $2\lVert b\rVert / 2\lVert b\rVert = 1$. Twice too
# big gives $\lVert b\rVert / 3\lVert b\rVert = 1/3$. All zeros gives $\lVert b\rVert/\lVert b\rVert = 1$.
# These are worth remembering: an error of exactly 0.333 very likely means a stray or missing factor of 2.
#
# </details>

# %% [markdown] id="prose_19"
# ### Exercise: `relative_error`
#
# `a` and `b` are 1-D arrays of the same length. Return their relative error as a single number,
# and 0 when both are all zeros.


# %% tags=["answer"]
def relative_error(a: np.ndarray, b: np.ndarray) -> float:
    """Return how far apart two vectors are for their size, from 0 to 1."""
    ### BEGIN SOLUTION
    scale = np.linalg.norm(a) + np.linalg.norm(b)
    if scale == 0:
        return 0.0
    return np.linalg.norm(a - b) / scale
    ### END SOLUTION


# %% tags=["test"] points=2
check(relative_error)

# %% [markdown] id="prose_20"
# ## The whole check
#
# A right gradient usually scores $10^{-8}$ or less, since that is how good the measurement is. Real
# bugs mostly score $10^{-3}$ or more. The gap is wide, and we draw the line inside it, at $10^{-6}$.
#
# ### Exercise: `gradient_is_right`
#
# `f` and `grad` are both *functions* of a vector. `f` returns a number, and `grad` returns what is
# claimed to be the gradient of `f`. Return `True` if, at the point `v`, the relative error between the
# claimed gradient and the numerical one is under `1e-6`, and `False` otherwise. Use the default ε.


# %% tags=["answer"]
def gradient_is_right(f: Callable, grad: Callable, v: np.ndarray) -> bool:
    """Return whether `grad` gives the gradient of `f` at the point `v`."""
    ### BEGIN SOLUTION
    return relative_error(grad(v), numerical_gradient(f, v)) < 1e-6
    ### END SOLUTION


# %% tags=["test"] points=2
check(gradient_is_right)

# %% [markdown] id="prose_21"
# ## Checking your backprop
#
# Now for the real thing. `cost` takes four arguments, and the check wants a function of one vector.
# So the next cell has two small adapters, which hold the data and λ fixed and roll the vector into matrices.
#
# The numbers below mean nothing, and need not: a right gradient is right for any weights and any
# data. They should just be awkward enough to leave a bug nowhere to hide. So the network has two
# hidden layers, the layers all differ in size, there is more than one example, and λ is not 0.

# %% tags=["demo"] id="demo_8"
if ready(numerical_gradient, unroll, roll, relative_error, gradient_is_right):
    test_sizes = [3, 5, 4, 2]
    test_X = np.sin(np.arange(18)).reshape(6, 3)
    test_Y = one_hot(np.array([0, 1, 1, 0, 1, 1]), 2)
    test_point = np.cos(np.arange(54))  # 20 + 24 + 10 parameters

    def cost_at(vector: np.ndarray) -> float:
        return cost(roll(vector, test_sizes), test_X, test_Y, 1.5)

    def gradient_at(vector: np.ndarray) -> np.ndarray:
        return unroll(backprop(roll(vector, test_sizes), test_X, test_Y, 1.5))

    def careless_at(vector: np.ndarray) -> np.ndarray:
        return unroll(careless_backprop(roll(vector, test_sizes), test_X, test_Y, 1.5))

    measured = numerical_gradient(cost_at, test_point)
    columns = [measured, gradient_at(test_point), careless_at(test_point)]
    rows = [[i] + [f"{column[i]:.10f}" for column in columns] for i in [0, 1, 20, 21, 52, 53]]
    show.table(["entry", "measured", "your backprop", "careless backprop"], rows)
    for name, claim in [("Your", gradient_at), ("The careless", careless_at)]:
        error = np.squeeze(relative_error(claim(test_point), measured))
        verdict = "right" if gradient_is_right(cost_at, claim, test_point) else "WRONG"
        print(f"{name} backprop is {verdict}: its relative error is {error:.1e}")

# %% [markdown] id="prose_22"
# Look at the first two columns of numbers. One comes from the chain rule, and the other from
# running the network forwards 108 times and subtracting. They agree to about nine decimal places.
# You no longer have to take our word for backprop.
#
# The careless version is caught at once. And the table says more than "wrong": entries 52 and 53,
# which belong to the last matrix, are right. The fault must come in after the output layer's gradient
# has been worked out, as δ passes back. *Which* entries are wrong tells you where to look.
#
# ## A bug hunt
#
# Here are four more backprops. Three have a bug and one is innocent. Run the cell, but **do not read
# it yet**: first see how much you can tell from behaviour alone.


# %% tags=["demo"] id="demo_9"
def suspect_a(thetas: list, X: np.ndarray, Y: np.ndarray, lam: float) -> list:
    unpenalised = backprop(thetas, X, Y, 0)
    return [D + lam / len(X) * theta for D, theta in zip(unpenalised, thetas)]


def suspect_b(thetas: list, X: np.ndarray, Y: np.ndarray, lam: float) -> list:
    totals = [np.zeros(theta.shape) for theta in thetas]
    for i in range(len(X)):
        for total, D in zip(totals, backprop(thetas, X[i : i + 1], Y[i : i + 1], lam / len(X))):
            total += D
    return totals


def suspect_c(thetas: list, X: np.ndarray, Y: np.ndarray, lam: float) -> list:
    activations = forward(thetas, X)
    delta, grads = activations[-1] - Y, []
    for theta, A in zip(reversed(thetas), reversed(activations[:-1])):
        grads.append(layer_gradient(theta, delta, A, lam))
        delta = (delta @ theta)[:, :-1] * A * (1 - A)
    return grads[::-1]


def suspect_d(thetas: list, X: np.ndarray, Y: np.ndarray, lam: float) -> list:
    twice_over = np.vstack([X, X]), np.vstack([Y, Y])
    return backprop(thetas, *twice_over, 2 * lam)


# %% [markdown] id="prose_23"
# ### Lab: question the suspects
#
# The lab sets each matrix of a backprop's gradient beside the measured one, with their ratio, and
# marks the wrong entries with ✗. Choose each suspect under **Backprop** and question it:
#
# - Does it fail only when **λ** is above 0? Then look at the penalty.
# - Does it pass when **Examples** is 1? Then look at how the examples are combined.
# - Does it pass when **Network** is 3-2, with no hidden layer? Then look at how δ passes back.
# - Is the ratio the same everywhere? Then look for a missing factor.
#
# Write down a diagnosis for each. Only then read the code above, and find the line.

# %% tags=["demo"] id="demo_10"
suspects = {"A": suspect_a, "B": suspect_b, "C": suspect_c, "D": suspect_d, "yours": backprop}
labs.gradient_map(numerical_gradient, cost, suspects)

# %% [markdown] id="prose_24"
# <details><summary>The verdicts</summary>
#
# **A** looks innocent until you raise λ. Then column 0 of each matrix goes wrong, and nothing else.
# It adds the penalty's gradient to the biases too. A check run only at λ = 0 would have cleared it.
#
# **B** is wrong everywhere by the same ratio, which equals the number of examples. It adds up the
# examples' gradients and never divides by $m$. A check with one example would have cleared it.
#
# **C** has the last matrix right and all the earlier ones wrong, with no pattern in the ratios. As δ
# passes back, it drops the last column instead of the bias column, which is the first. A check with
# no hidden layer would have cleared it.
#
# **D** is innocent, odd as it looks. Listing every example twice leaves the average as it was, and
# doubling λ along with $m$ leaves $\lambda/m$ as it was. The check judges what code does, and does
# not care how it is written.
#
# </details>

# %% [markdown] id="prose_25"
# ## Check, then switch it off
#
# If measuring is so simple, why not train with it and forget backprop?
# Count the work. Backprop gets all $P$ slopes from one pass forwards and one back. Measuring takes
# two passes forwards *for each parameter*. Let us time both on 50 examples.


# %% tags=["demo"] id="demo_11"
def seconds_for(job: Callable, repeats: int) -> float:
    started = time.perf_counter()
    for _ in range(repeats):
        job()
    return (time.perf_counter() - started) / repeats


def race(sizes: list[int]) -> list:
    count = sum(rows * columns for rows, columns in theta_shapes(sizes))
    point = np.cos(np.arange(count)) / 10
    X, Y = np.sin(np.arange(50 * sizes[0])).reshape(50, -1), one_hot(np.arange(50) % 10, 10)
    # Each `lambda` wraps a piece of work as a function, for someone else to call.
    slow = seconds_for(
        lambda: numerical_gradient(lambda w: cost(roll(w, sizes), X, Y, 0), point), 1
    )
    fast = seconds_for(lambda: backprop(roll(point, sizes), X, Y, 0), 100)
    return [sizes, count, f"{1000 * fast:.2f}", f"{1000 * slow:.0f}", f"{slow / fast:,.0f} times"]


if ready(numerical_gradient, roll):
    show.table(
        ["network", "parameters", "backprop (ms)", "measuring (ms)", "slower by"],
        [race(sizes) for sizes in ([5, 3, 10], [20, 10, 10], [50, 25, 10])],
    )

# %% [markdown] id="prose_26"
# Your times will differ from anyone else's, but the pattern will not: measuring is slower by a factor
# of the order of $P$. The digit reader that you will train in lesson 9 has 79,510 parameters. With a
# factor like that, half a minute of training would become four weeks.
#
# So the two methods have different jobs. Check the gradient on a **tiny** network with a few
# examples, whenever you change the code. Then switch the check off, and train with backprop.
#
# ## Recap
#
# - A wrong gradient can still make the cost fall. Test it directly.
# - The central difference nudges one entry both ways. Its error shrinks like $\varepsilon^2$ until
#   rounding takes over, and $\varepsilon = 10^{-4}$ suits both.
# - `unroll` and `roll` let any tool that works on a vector work on a network.
# - Compare gradients by relative error. Under $10^{-6}$ is a pass.
# - Check with hidden layers, several examples and λ above 0. When it fails, see which entries are wrong.
# - Measuring costs $2P$ forward passes, so it is for testing and never for training.
#
# ## Written question
#
# Someone checks their backprop on a 3-4-2 network, with one example and λ = 0. They get a relative
# error of $10^{-10}$ and say: "That proves that my cost and my gradient are both right."
#
# Describe two different bugs that their code could still have, and say for each whether a better
# gradient check would find it. At least one of them should be a bug that no gradient check can find.

# %% [markdown] tags=["written"] points=2
# The check shows only that the gradient agrees with the cost, on the inputs that were tried.
#
# A bug in code that those inputs do not exercise goes unseen. With λ = 0 the penalty contributes
# nothing, so a backprop that regularises the biases would pass. With one example, dividing by $m$
# changes nothing, so a missing $1/m$ would pass too. A better check finds these: use λ above 0,
# several examples and more than one hidden layer.
#
# A mistake that the cost and the gradient share can never be found this way. If both penalise the
# biases, then backprop returns the true gradient of the wrong cost, and the two agree on every
# input. The cost needs a test of its own, such as a small case worked out by hand.

# %% [markdown] id="prose_27"
# Run the next cell to see how far you have come. In self-study, `model_answer(7)` opens our answer
# to the question, and `solution(roll)` opens a worked solution, as it does for any exercise.

# %% tags=["demo"] id="demo_12"
progress()

# %% [markdown] id="prose_28"
# You have a gradient, and you know that it is right. Next you will put it to work:
# [8. Training](08_training.ipynb).
