# ---
# jupyter:
#   summary: "One number that says how wrong a network is."
# ---

# %% [markdown] id="prose"
# # 4. Cost: how wrong is the network?
#
# Two networks look at the same handwritten 7, and both call it a 1. The first was torn between the
# two answers. The second was certain. Are they equally wrong?
#
# You chose the weights of the logic gates by hand, and the digit reader came with its weights ready
# made. Before a computer can find weights for itself, it needs one number that says how bad a set of
# weights is. That number is the **cost**, and learning will mean nothing more than making it smaller.
#
# By the end of this lesson you will be able to:
#
# - turn labels into the outputs that a perfect network would give;
# - score a network by cross-entropy and by squared error, and say how the two differ;
# - charge for large weights, and explain why biases are let off;
# - picture the cost as a landscape, and show that it has more than one valley.
#
# **Time:** about 60 minutes. There is no calculus in this lesson.
#
# Run each cell with Shift+Enter as you come to it. If you are stuck, `hint(one_hot)` in a new cell
# gives a hint for that exercise, and there are three for each. The folded cell below brings in
# `sigmoid`, `add_bias`, `layer`, `forward` and `predict`, which you may use in your answers.

# %% tags=["setup"] id="setup"
import numpy as np

from helpers import check, datasets, hint, labs, model_answer, progress, ready, show, solution

# %% tags=["earlier"]
from earlier_lessons import add_bias, forward, layer, predict, sigmoid

# %% [markdown] id="prose_2"
# ## Why not count the errors?
#
# What we care about in the end is how many examples the network gets wrong, so why not use that?
# Here is one neuron with one input, and twelve examples to classify. We hold its bias still, slide
# its weight, and score it in two ways.

# %% tags=["figure"] id="figure"
# Figure: a count of errors beside a cost
from helpers import plots

inputs = np.array([-2.0, -1.5, -1.1, -0.6, 0.2, 1.2, -0.8, 0.5, 0.7, 1.1, 1.6, 2.2])
classes = np.repeat([0, 1], 6)
sweep = np.linspace(-1.5, 7, 800)
outputs = 1 / (1 + np.exp(1 - sweep[:, None] * inputs))
belief = np.where(classes == 1, outputs, 1 - outputs)

fig, (left, right) = plots.figure(columns=2)
left.plot(sweep, (belief < 0.5).sum(axis=1), color=plots.ORANGE)
left.set(title="Counting the errors", xlabel="the weight", ylabel="wrong answers", ylim=(0, 10))
right.plot(sweep, -np.log(belief).mean(axis=1))
right.set(title="The cost of this lesson", xlabel="the weight", ylabel="cost", ylim=(0, 1.8))

# %% [markdown] id="prose_3"
# The count, on the left, is a staircase. Stand on any step and move the weight a little: the count
# does not change, so it cannot tell you whether you moved the right way. The curve on the right
# slopes everywhere except at its lowest point. Wherever you stand, one direction is downhill.
#
# The curve can do that because it gives part marks. An output that moves from 0.1 to 0.4, when it
# should be 1, is still wrong, but it is *less* wrong. So we want a score that compares each output
# with what it should have been. First we must say what that is.
#
# ## From labels to targets
#
# A network for $K$ classes has $K$ outputs, but the data give us one whole number for each example,
# its **label**. What should the outputs be when the label is 2? Ideally output 2 would say 1, and all
# the others would say 0. That row of ideal outputs is the example's **target**. With $K = 4$:
#
# $$
# y = \begin{bmatrix} 2 \\ 0 \\ 2 \end{bmatrix}
# \quad\longrightarrow\quad
# Y = \begin{bmatrix} 0 & 0 & \mathbf{1} & 0 \\ \mathbf{1} & 0 & 0 & 0 \\ 0 & 0 & \mathbf{1} & 0 \end{bmatrix}
# $$
#
# Such rows are called **one-hot**, because one entry is on. Labels and columns both count from 0. For
# $m$ examples, the labels `y` have shape (m,) and the targets `Y` have shape (m, K). That is also the
# shape of the network's outputs `H`, so each output now has a target in the same place.
#
# No example here has label 1 or 3, yet `Y` has columns for them. The width depends on the network,
# not on which labels turn up. (A network with a single output, such as a logic gate, needs no such
# step. Its targets are just its labels, 0 or 1, as a column of shape (m, 1).)
#
# **Pause and predict.** Write out `Y` for the labels 1, 1, 0 and 1, with $K = 3$. What does each row
# add up to, and what do the totals of the columns tell you?
#
# <details><summary>Show the answer</summary>
#
# The four rows are (0, 1, 0), (0, 1, 0), (1, 0, 0) and (0, 1, 0). Each adds up to 1, because an
# example has exactly one label. The columns add up to 1, 3 and 0: the number of examples in each
# class.
#
# </details>

# %% [markdown] id="prose_4"
# Two pieces of NumPy will help. `np.eye(n)` is the **identity matrix**, with ones on its diagonal and
# zeros elsewhere. And if you index an array with an *array of whole numbers*, you get the rows with
# those numbers, in that order, repeats included.

# %% tags=["demo"] id="demo"
print(np.eye(3), "\n")

colours = np.array([[255, 0, 0], [255, 165, 0], [0, 0, 128]])  # red, orange, navy
wanted = np.array([2, 0, 2, 2])
print(colours[wanted])  # navy, red, navy, navy

# %% [markdown] id="prose_5"
# ### Exercise: `one_hot`
#
# `k` is the number of classes, our $K$.
# `y` is an integer array of shape (m,), with labels from 0 to `k` − 1. Return an array of shape
# (m, k) in which row `i` has a 1 in column `y[i]` and 0 everywhere else. Some classes may be missing
# from `y`. A loop will do, though you can manage without one.


# %% tags=["answer"]
def one_hot(y: np.ndarray, k: int) -> np.ndarray:
    """Return the (m, k) targets for the m labels in y."""
    ### BEGIN SOLUTION
    return np.eye(k)[y]
    ### END SOLUTION


# %% tags=["test"] points=2
check(one_hot)

# %% [markdown] id="prose_6"
# ## The price of one output
#
# Take a single output $h$ and its target. That is one entry of `Y`, so it is 0 or 1, and for now we
# call it $y$. As in logistic regression, we read $h$
# as the network's probability that the answer is 1. Then the probability that it gave to **what was
# actually true** is
#
# $$
# p = \begin{cases} h & \text{if } y = 1 \\ 1 - h & \text{if } y = 0. \end{cases}
# $$
#
# A good network has a high $p$ on every example. To combine examples, multiply, as you would to find
# the chance of several coin tosses: with $p = 0.9$, $0.8$ and $0.5$, the network gave a probability
# of $0.9 \times 0.8 \times 0.5 = 0.36$ to all three answers together. But the product of thousands of such
# numbers is too small for a computer to hold. We would rather add.
#
# The **logarithm** turns multiplying into adding. $\log p$ is the power to which you must raise
# $e \approx 2.718$ to get $p$, so it undoes `np.exp`. You need just three facts about it:
#
# - $\log(pq) = \log p + \log q$.
# - $\log 1 = 0$.
# - Below 1 the log is negative, and it falls without limit as $p$ nears 0.
#
# So $-\log p$ makes a good price. It is 0 for a perfect answer, it is positive otherwise, and making
# the *sum* of the prices small is the same as making the *product* of the probabilities large. We
# call the price of one output its **loss**. In this course, as in NumPy, log always has base $e$.

# %% tags=["demo"] id="demo_2"
p = np.array([1.0, 0.9, 0.5, 0.1, 0.01, 0.001])
show.table(["probability given to the truth", "loss"], zip(p, np.log(1 / p)))  # log(1/p) = −log p

# %% tags=["figure"] id="figure_2"
# Figure: the loss for each target
from helpers import plots

h = np.linspace(0.005, 0.995, 300)
fig, axes = plots.figure(columns=2)
for ax, target, chance, colour, formula in [
    (axes[0], 1, h, plots.BLUE, r"$-\log h$"),
    (axes[1], 0, 1 - h, plots.ORANGE, r"$-\log(1 - h)$"),
]:
    ax.plot(h, -np.log(chance), color=colour)
    ax.set(
        title=f"Target $y = {target}$: the loss is {formula}", xlabel="output $h$", ylabel="loss"
    )
    ax.text(abs(target - 0.93), 4.5, "sure, and wrong", ha="left" if target else "right")
    ax.text(target, 0.6, "sure, and right", ha="right" if target else "left")

# %% [markdown] id="prose_7"
# Each curve touches 0 where the output equals its target, and climbs ever more steeply towards the
# other end. This answers our opening question. Being unsure is cheap, but being certain and wrong is
# very expensive.
#
# We can write both cases as one formula, by using $y$ as a switch:
#
# $$
# \text{loss} = -\big[\, y \log h + (1 - y) \log(1 - h) \,\big]
# $$
#
# When $y = 1$, the second term is multiplied by 0, which leaves $-\log h$. When $y = 0$, the first
# term vanishes, which leaves $-\log(1 - h)$. Notice that the minus sign stands outside the bracket:
# it applies to **both** terms. This loss is called **cross-entropy**.
#
# **Pause and predict.** An output is 0.9. What is its loss if the target is 1? And if the target is
# 0?
#
# <details><summary>Show the answer</summary>
#
# With target 1, the truth was given 0.9, and the loss is $-\log 0.9 = 0.105$. With target 0, the
# truth was given only $1 - 0.9 = 0.1$, and the loss is $-\log 0.1 = 2.303$, about 22 times as much.
#
# </details>
#
# ## Many outputs, many examples
#
# Each of the $K$ outputs answers a yes-or-no question of its own: "is this a 0?", "is this a 1?", and
# so on. An example is charged for all its answers, so we **add over the outputs**. Then we **average
# over the examples**, so that a network does not look worse merely because we tested it on more data.
#
# $$
# \text{cross-entropy} = -\frac{1}{m} \sum_{i} \sum_{k}
# \big[\, Y_{ik} \log H_{ik} + (1 - Y_{ik}) \log(1 - H_{ik}) \,\big]
# $$
#
# Here $H_{ik}$ is output $k$ for example $i$, and $Y_{ik}$ is its target. The sign $\sum_k$ means
# "add this up for every $k$", like a `for` loop with a running total. The two sums together visit
# every entry of an (m, K) array. We divide by $m$ alone, not by $m \times K$.
#
# **A worked example,** with $m = 2$ and $K = 3$:
#
# | Example | Outputs | Targets | Probability of the truth | Losses | Sum |
# |:-:|:-:|:-:|:-:|:-:|:-:|
# | first | 0.8, 0.3, 0.1 | 1, 0, 0 | 0.8, 0.7, 0.9 | 0.223, 0.357, 0.105 | 0.685 |
# | second | 0.4, 0.2, 0.5 | 0, 1, 0 | 0.6, 0.2, 0.5 | 0.511, 1.609, 0.693 | 2.813 |
#
# The cost is $(0.685 + 2.813) / 2 = 1.749$. Nearly half of it comes from one entry: the 0.2 that
# should have been a 1.
#
# **Pause and predict.** Why charge for the outputs whose target is 0? Would it not be enough to
# push the right one up?
#
# <details><summary>Show the answer</summary>
#
# No. The network could then ignore its input and answer 1 on every output. The right one would always
# be 1, and the cost would be 0. The second log term is what pushes the wrong outputs down.
#
# </details>

# %% [markdown] id="prose_8"
# `np.log` works on every entry of an array. `np.sum` with no `axis` adds up all the entries, and
# `len` of a two-dimensional array is its number of rows.

# %% tags=["demo"] id="demo_3"
M = np.array([[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]])
print(np.log(M).round(2))
print("sum:", np.sum(M), "  rows:", len(M), "  mean of all six entries:", np.mean(M))

# %% [markdown] id="prose_9"
# ### Exercise: `cross_entropy`
#
# `H` and `Y` both have shape (m, K). Return the cross-entropy as one number: both log terms, added
# over the outputs and averaged over the examples. There is no argument `m`: read it from `H`.
# Every target is 0 or 1, and a row may have any
# number of 1s. Every output lies strictly between 0 and 1, so you need not guard against $\log 0$.


# %% tags=["answer"]
def cross_entropy(H: np.ndarray, Y: np.ndarray) -> float:
    """Return the cross-entropy cost of the outputs H against the targets Y, both (m, K)."""
    ### BEGIN SOLUTION
    losses = -(Y * np.log(H) + (1 - Y) * np.log(1 - H))
    return np.sum(losses) / len(H)
    ### END SOLUTION


# %% tags=["test"] points=3
check(cross_entropy)

# %% [markdown] id="prose_10"
# Let your function loose on the digit reader of the last lesson. We score 500 digits one at a time,
# and look at the cheapest and the costliest. A slice such as `[i : i + 1]` picks one row but keeps two
# dimensions, and `np.argsort` lists positions from the smallest value to the largest.

# %% tags=["demo"] id="demo_4"
images, labels = datasets.mnist("validation")
images, labels = images[:500], labels[:500]
X_digits = images.reshape(500, 784) / 255
reader = datasets.pretrained()

if ready(one_hot, cross_entropy):
    Y_digits = np.array(one_hot(labels, 10), dtype=float)
    outputs = forward(reader, X_digits)[-1]
    prices = np.ravel([cross_entropy(outputs[i : i + 1], Y_digits[i : i + 1]) for i in range(500)])
    cheapest, worst = np.argsort(prices)[:8], np.argsort(prices)[-8:]

    show.digits(images[cheapest], prices[cheapest].round(4), "The cheapest, with their costs")
    show.digits(images[worst], prices[worst].round(1), "The costliest")
    print("They are labelled", labels[worst], "and were read as", outputs[worst].argmax(axis=1))
    print(f"These 8 digits of the 500 carry {prices[worst].sum() / prices.sum():.0%} of the cost.")

# %% [markdown] id="prose_11"
# The clear digits cost almost nothing. A handful of awkward ones carry a large share of the cost, so
# a network that lowers its cost must attend to its worst mistakes.
#
# ## Squared error
#
# There is an older and simpler loss: take the gap between output and target, and square it. Squaring
# makes every gap count as positive, so that one too high cannot cancel one too low. Again we add over
# the outputs and average over the examples:
#
# $$
# \text{squared error} = \frac{1}{m} \sum_{i} \sum_{k} (H_{ik} - Y_{ik})^2
# $$
#
# In the worked example, the first row has gaps $-0.2$, $0.3$ and $0.1$, whose squares add up to
# $0.14$. The second has $0.4$, $-0.8$ and $0.5$, which give $1.05$. The cost is
# $(0.14 + 1.05) / 2 = 0.595$.
#
# ### Exercise: `squared_error`
#
# `H` and `Y` both have shape (m, K). Return the squared error as one number, exactly as in the
# formula. (Some books put a ½ in front. We do not.) Remember that a power is written `**`.


# %% tags=["answer"]
def squared_error(H: np.ndarray, Y: np.ndarray) -> float:
    """Return the squared-error cost of the outputs H against the targets Y, both (m, K)."""
    ### BEGIN SOLUTION
    return np.sum((H - Y) ** 2) / len(H)
    ### END SOLUTION


# %% tags=["test"] points=1
check(squared_error)

# %% [markdown] id="prose_12"
# Both losses are 0 for a perfect output, and both grow as it gets worse. But one is not an
# approximation of the other. Here they are for a target of 1: first against the output $h$, and then
# against $z$, the weighted sum that goes into the sigmoid to make $h$.

# %% tags=["figure"] id="figure_3"
# Figure: cross-entropy beside squared error
from helpers import plots

z = np.linspace(-6, 6, 300)
h = 1 / (1 + np.exp(-z))
fig, axes = plots.figure(columns=2)
for ax, along, name in [(axes[0], h, "output $h$"), (axes[1], z, "weighted sum $z$")]:
    ax.plot(along, -np.log(h), label="cross-entropy")
    ax.plot(along, (1 - h) ** 2, "--", label="squared error")
    ax.set(xlabel=name, ylabel="loss when the target is 1")
    ax.legend()
axes[1].annotate("almost flat", (-5, 1.05), (-6, 2), arrowprops={"arrowstyle": "->"})

# %% [markdown] id="prose_13"
# Look at the far left of the second plot, where the neuron is sure and wrong. Squared error can never
# pass 1, so it flattens out: $z = -6$ and $z = -5$ score almost alike. That is the trouble we had
# with the staircase, just where there is most to learn. Cross-entropy keeps its slope.
#
# So we will train with cross-entropy. Squared error has the easier algebra, and we will use it once
# more, in the next lesson, to learn the method.
#
# ## Keeping the weights small
#
# In lesson 1, a model with many features bent its boundary round every stray point, and then did
# badly on new data. That is **overfitting**, and a network can do it too. To make a sharp bend it
# needs large weights, because only a large weight lets a small change of input flip a unit from 0
# to 1.
#
# So we make large weights cost something. This is called **regularisation**, and the charge is the
# **penalty**:
#
# $$
# \text{penalty} = \frac{\lambda}{2m} \times (\text{the sum of the squares of all the weights})
# $$
#
# - **The squares** make a weight of $-3$ as costly as one of $+3$. They also make one weight of 4
#   (which costs 16) costlier than four weights of 1 (which cost 4), so the network prefers to draw on
#   many inputs a little.
# - **$\lambda$**, "lambda", sets the strength. You choose it, and 0 switches the penalty off. In code
#   it is `lam`, because `lambda` is a reserved word in Python.
# - **The $m$** weakens the penalty as the training set grows: more evidence can justify larger
#   weights.
# - **The 2** is for tidiness. It will cancel in lesson 6.
#
# Here is one network, with twelve hidden units, trained on the same noisy points at three strengths.

# %% tags=["figure"] id="figure_4"
# Figure: three strengths of penalty
from scipy.optimize import minimize
from scipy.special import expit

from helpers import plots

moons, sides = datasets.points("moons", m=60, noise=0.22, seed=1)


def scores(v: np.ndarray, points: np.ndarray) -> np.ndarray:
    return expit(points @ v[:24].reshape(2, 12) + v[36:48]) @ v[24:36] + v[48]


def objective(v: np.ndarray, strength: float) -> float:
    misfit = np.logaddexp(0, (1 - 2 * sides) * scores(v, moons)).sum()
    return misfit + strength * v[:36] @ v[:36] / 2


fig, axes = plots.figure(columns=3, height=3.4)
for ax, strength, verdict in zip(axes, [0, 0.01, 1], ["too free", "about right", "too stiff"]):
    start = np.random.default_rng(0).normal(scale=2, size=49)
    best = minimize(objective, start, (strength,), "L-BFGS-B", options={"maxiter": 250}).x
    plots.boundary(ax, lambda grid, v=best: expit(scores(v, grid)), moons, sides)
    ax.set_title(f"λ = {strength}: {verdict}")

# %% [markdown] id="prose_14"
# With no penalty, the boundary twists to capture single points, and the colours show that the network
# is certain everywhere. With a little, it follows the two groups in one smooth curve. With too
# much, it can afford only a straight line. Lesson 9 shows how to choose $\lambda$.
#
# ## Why biases go free
#
# Each $\Theta$ holds two kinds of number. Column 0 holds the biases, and the other columns hold the
# weights. The penalty charges **only the weights**. To see why, watch what each does to a neuron with
# one input, $h = g(wx + b)$, where $g$ is the sigmoid.

# %% tags=["figure"] id="figure_5"
# Figure: what a weight does, and what a bias does
from helpers import plots

x = np.linspace(-6, 6, 400)
fig, (left, right) = plots.figure(columns=2)
for w, b, style in [(0.5, 3, ":"), (2, 0, "--"), (10, -3, "-")]:
    left.plot(x, 1 / (1 + np.exp(-w * x)), style, label=f"$w = {w}$")
    right.plot(x, 1 / (1 + np.exp(-x - b)), style, label=f"$b = {b}$")
left.set(title="The weight sets the steepness ($b = 0$)", xlabel="input $x$", ylabel="output $h$")
right.set(title="The bias sets the position ($w = 1$)", xlabel="input $x$")
left.legend()
right.legend(loc="lower right")

# %% [markdown] id="prose_15"
# A large weight makes a cliff, and cliffs are what overfitting is built from. A large bias only slides
# the same gentle curve along. It makes the neuron no more sensitive to its input, so charging for it
# would buy no smoothness.
#
# It would also do harm. A neuron that detects a fever must switch at about 38 °C, so with $w = 1$ it
# needs $b = -38$. That bias is large only because of where the thermometer has its zero. A penalty on
# it would drag the threshold away from where it belongs.
#
# Written out in full, then, the penalty adds over every matrix $l$, every row $i$, and every column
# $j$ **from 1 on**:
#
# $$
# \text{penalty} = \frac{\lambda}{2m} \sum_{l} \sum_{i} \sum_{j \ge 1} \big(\Theta^{(l)}_{ij}\big)^2
# $$
#
# **A worked example,** with $\lambda = 2$ and $m = 10$. The biases are to the left of the line.
#
# $$
# \Theta^{(1)} = \left[\begin{array}{r|rr} 5 & 1 & -2 \\ -3 & 0 & 2 \end{array}\right]
# \qquad
# \Theta^{(2)} = \left[\begin{array}{r|rr} 4 & -1 & 3 \end{array}\right]
# $$
#
# The first matrix gives $1 + 4 + 0 + 4 = 9$ and the second $1 + 9 = 10$. The penalty is
# $\frac{2}{2 \times 10} \times 19 = 1.9$.
#
# **Pause and predict.** What is the penalty if the 5 becomes 500? What if, instead, every entry is
# doubled?
#
# <details><summary>Show the answer</summary>
#
# The 5 is a bias, so the penalty stays at 1.9. Doubling a weight multiplies its square by four, so
# doubling them all gives 7.6.
#
# </details>

# %% [markdown] id="prose_16"
# A reminder about slices: what comes before the comma picks rows, and what comes after picks columns.
# To leave entries out, slice past them. Do not set them to 0, which would change the caller's array.

# %% tags=["demo"] id="demo_5"
M = np.array([[10, 11, 12, 13], [20, 21, 22, 23], [30, 31, 32, 33]])
print("rows from 2 on:", M[2:], sep="\n")
print("every row, columns from 2 on:", M[:, 2:], sep="\n")

# %% [markdown] id="prose_17"
# ### Exercise: `penalty`
#
# `thetas` is a list of one or more matrices, `lam` is $\lambda$, and `m` is the number of examples.
# Return the penalty as one number. Leave out the biases, and do not change the matrices.


# %% tags=["answer"]
def penalty(thetas: list[np.ndarray], lam: float, m: int) -> float:
    """Return the regularisation penalty of a network that is trained on m examples."""
    ### BEGIN SOLUTION
    squares = sum(np.sum(theta[:, 1:] ** 2) for theta in thetas)
    return lam / (2 * m) * squares
    ### END SOLUTION


# %% tags=["test"] points=2
check(penalty)

# %% [markdown] id="prose_18"
# ## The whole cost
#
# Now put the pieces together. The cost of a network is called $J$:
#
# $$
# J(\Theta) = \underbrace{\text{cross-entropy of } H \text{ against } Y}_{\text{fit the data}}
# \;+\; \underbrace{\text{penalty}}_{\text{stay simple}}
# $$
#
# Here $H$ is what the network outputs for the examples $X$, and $\Theta$ stands for all its matrices
# together. We write $J(\Theta)$ to mark a change in our point of view. Until now the weights were
# fixed and the input varied. From here on **the data are fixed and the weights vary**. Weights go in,
# and one number comes out.
#
# ### Exercise: `cost`
#
# `thetas` is a network of any depth, `X` has shape (m, n), and `Y` holds the targets, with shape
# (m, K). Return $J$ as one number. Use the functions that you have. Recall that `forward(thetas, X)`
# returns a list with the activations of every layer, from the input to the output.


# %% tags=["answer"]
def cost(thetas: list[np.ndarray], X: np.ndarray, Y: np.ndarray, lam: float) -> float:
    """Return J, the regularised cost of the network on the examples X with targets Y."""
    ### BEGIN SOLUTION
    H = forward(thetas, X)[-1]
    return cross_entropy(H, Y) + penalty(thetas, lam, len(X))
    ### END SOLUTION


# %% tags=["test"] points=2
check(cost)

# %% [markdown] id="prose_19"
# **Pause and predict.** A digit reader has ten outputs, and all its weights and biases are 0. What
# is its cost?
#
# <details><summary>Show the answer</summary>
#
# Every $z$ is 0, so every output is 0.5, and every loss is $-\log 0.5 = 0.693$, whatever the target.
# Ten outputs make 6.93. This figure is worth remembering: a digit reader that knows nothing costs
# about 7.
#
# </details>

# %% [markdown] id="prose_20"
# Check that, and see how the cost responds when we spoil the trained reader by shrinking its weights
# and biases towards zero.

# %% tags=["demo"] id="demo_6"
if ready(one_hot, cost):
    Y_digits = np.array(one_hot(labels, 10), dtype=float)
    rows = []
    for scale in [1, 0.5, 0.25, 0.1, 0]:
        shrunk = [scale * theta for theta in reader]
        wrong = np.sum(np.ravel(predict(shrunk, X_digits)) != labels)
        rows.append([f"× {scale}", wrong, np.round(cost(shrunk, X_digits, Y_digits, 0), 2)])
    show.table(["weights and biases", "wrong, out of 500", "cost with λ = 0"], rows)

# %% [markdown] id="prose_21"
# At half size the reader makes hardly any more errors, but it has lost its confidence, and the cost
# notices at once.
#
# ## The shape of the cost
#
# Think of each weight as a direction in which you can walk, and of $J$ as the height of the ground.
# With two weights, that is a landscape. The digit reader has 19,885 weights and biases, so nobody can
# picture its landscape, but the aim is the same: find low ground.
#
# For a single neuron with cross-entropy, the landscape is **convex**, which means shaped like a bowl:
# the straight line between any two points on it never passes under the ground. A bowl has no false
# bottoms, so walking downhill leads towards the best weights from any start.
#
# A hidden layer spoils this, and you can prove it with XNOR. Take a network that computes XNOR, and
# make its two hidden units trade places, each taking its weights with it. The new network computes
# the same thing at the same cost, but it is a different point in the landscape. Now walk in a
# straight line from one to the other.

# %% tags=["demo"] id="demo_7"
X_gate = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
Y_xnor = np.array([[1], [0], [0], [1]])
original = [np.array([[-9, 6, 6], [3, -6, -6]]), np.array([[-3, 6, 6]])]  # hidden: AND, NOR
swapped = [np.array([[3, -6, -6], [-9, 6, 6]]), np.array([[-3, 6, 6]])]  # hidden: NOR, AND

if ready(cost):
    walk = np.linspace(0, 1, 61)  # 61 evenly spaced numbers from 0 to 1
    heights = []
    for t in walk:
        between = [(1 - t) * start + t * end for start, end in zip(original, swapped)]
        heights.append(cost(between, X_gate, Y_xnor, 0))
    show.curves(
        {"cost": (walk, np.ravel(heights))},
        x_label="from the original network (0) to the swapped one (1)",
        y_label="cost",
        title="Two valleys, with a hill between",
    )

# %% [markdown] id="prose_22"
# Both ends are low, and there is a hill between them, which a bowl could never have. Halfway along,
# the two hidden units are identical, and two copies of one unit cannot compute XNOR.
#
# So a network's cost has many valleys, and where you end up depends on where you start. Some valleys
# may be higher than others. In practice, large networks usually find one that is good enough.
#
# ### Lab: the cost landscape
#
# The lab draws the landscape over two weights, $w_1$ and $w_2$, with your own `cross_entropy`,
# `squared_error` and `penalty`. A star marks the lowest point of each map.
#
# 1. **Predict.** The neuron starts out sure and wrong. Which of the two landscapes is steeper there?
#    Compare the slopes, then tick **Roll downhill** and compare the two paths.
# 2. **Try.** Drag the point on a map, or use the **w₁** and **w₂** sliders, to reach the star. Watch
#    the boundary move across the data as the cost falls.
# 3. **Predict.** Which way will the stars move as you raise **λ**? Try it.
# 4. **Explain.** Set **λ** back to 0, and change **Model** to **Hidden layer**. How many valleys are
#    there, and how are they related? Set **w₁** to 6 and **w₂** to 4, and roll downhill. Do you
#    reach one?

# %% tags=["demo"] id="demo_8"
labs.cost_surface(cross_entropy, squared_error, penalty)

# %% [markdown] id="prose_23"
# <details><summary>Show what to notice</summary>
#
# Where the neuron is sure and wrong, squared error is a plateau, while cross-entropy slopes firmly
# towards the valley. The penalty is a bowl centred on $w_1 = w_2 = 0$, so raising $\lambda$ draws the
# lowest point towards the centre. With a hidden layer there are two deep valleys, and one is the
# other with the two hidden units' jobs exchanged. They are equally low, so each has a star.
# From (6, 4) the path reaches neither: it stalls on higher ground, where both weights are positive,
# so both units do the same job.
#
# </details>
#
# ## Recap
#
# - A **cost** turns a set of weights into one number. Unlike a count of errors, it responds to small
#   improvements.
# - **Targets** are one-hot rows, so `Y` has the shape of `H`: (m, K).
# - **Cross-entropy** charges each output $-\log$ of the probability that it gave to the truth. We add
#   over outputs and average over examples.
# - **Squared error** is simpler, but it goes flat where a neuron is sure and wrong.
# - The **penalty** is $\lambda / (2m)$ times the sum of the squared weights. Biases go free.
# - $J$ is cross-entropy plus penalty. With a hidden layer, it has many valleys.
#
# ## Written question
#
# A network with one output is trained on examples of which 90% have the target 1. Someone sets
# $\lambda$ to an enormous value, and training finds the lowest $J$. What happens to the weights, and
# roughly what does the network output? How would that change if the biases were penalised too?
# Explain in four or five sentences.

# %% [markdown] tags=["written"] points=2
# With an enormous λ, any weight that is not almost zero costs more than it could save in
# cross-entropy, so all the weights shrink to nearly zero. The input then has no way to reach the
# output, and the network gives the same answer for every example. The output's bias is not penalised,
# so it settles wherever cross-entropy is lowest, and the best constant answer is the share of 1s in
# the data: about 0.9. If the biases were penalised too, they would also be forced to zero, and the
# output would be g(0) = 0.5. The network could then not even learn which class is the more common,
# and it would be no smoother for it.

# %% [markdown] id="prose_24"
# ## Your progress
#
# When you are studying on your own, `model_answer(4)` opens our
# answer to the written question, and `solution(cost)` opens a worked solution, as it does for any
# exercise.

# %% tags=["demo"] id="demo_9"
progress()

# %% [markdown] id="prose_25"
# You can now measure the height of the ground, but not yet tell which way is downhill.
#
# **Next:** [5. The chain rule: which way is downhill?](05_chain_rule.ipynb)
