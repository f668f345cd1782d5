# ---
# jupyter:
#   summary: "Random starts, gradient descent and mini-batches, in a playground."
# ---

# %% [markdown] id="prose"
# # 8. Training: from a gradient to a network that has learned
#
# Backprop does not train anything. It only tells you which way is downhill from where you stand.
# So far we have handed you starting weights and a step size that we knew would work. Now the choices
# are yours. **Where should you start, how far should you step, and how much data should you look at
# before each step?** Get any of the three wrong, and a perfect gradient will teach the network nothing.
#
# By the end of this lesson you will be able to:
#
# - start a network with weights that can learn, and explain why zeros cannot;
# - tell from a cost curve whether the learning rate is too small or too large;
# - write the mini-batch training loop that nearly all neural networks are trained with;
# - recognise the usual ways in which training fails, and say what to change.
#
# Allow about 75 minutes. Run each cell with **Shift+Enter**. If an exercise has you stuck, run
# `hint(...)` with the function's name in a new cell.

# %% tags=["setup"] id="setup"
import numpy as np

from helpers import check, datasets, hint, labs, model_answer, progress, ready, show, solution

# %% [markdown] id="prose_2"
# The next cell brings in your earlier work: `sigmoid`, `add_bias`, `theta_shapes`, `forward`,
# `predict`, `one_hot`, `cost`, `backprop`, `unroll` and `roll`.

# %% tags=["earlier"]
from earlier_lessons import (
    add_bias,
    backprop,
    cost,
    forward,
    one_hot,
    predict,
    roll,
    sigmoid,
    theta_shapes,
    unroll,
)

# %% [markdown] id="prose_3"
# ## Where to start
#
# Training improves the weights that it is given, so something has to be written in them first: one
# matrix for each pair of neighbouring layers, in the shapes that `theta_shapes` lists. Logistic
# regression is happy to start from zeros. Why not do the same?
#
# ### Why a zero start fails
#
# **Pause and predict.** The next cell starts a 2-3-1 network with every weight at zero, and takes
# 2,000 steps downhill on points that form two interlocking moons. Row $i$ of $\Theta^{(1)}$ holds
# the weights of hidden unit $i$. What will the three rows look like afterwards?
#
# (With one output, the targets are just the labels, standing as a column. `moons_y[:, None]` turns
# shape (m,) into (m, 1).)

# %% tags=["demo"] id="demo"
moons_X, moons_y = datasets.points("moons", m=151)
stuck = [np.zeros(shape) for shape in theta_shapes([2, 3, 1])]
for _ in range(2000):
    slopes = backprop(stuck, moons_X, moons_y[:, None], 0)
    stuck = [stuck[0] - 2 * slopes[0], stuck[1] - 2 * slopes[1]]

show.matrix(stuck[0], "hidden unit", "bias, x_{1}, x_{2}", title="The first matrix after training")
show.surface(lambda P: forward(stuck, P)[-1][:, 0], moons_X, moons_y, title="What it learned")

# %% [markdown] id="prose_4"
# The weights did not stay at zero. But **the three rows are identical**, and the boundary is a straight line.
#
# To see why, take two units in the same hidden layer, and suppose that they have the same weights
# coming in and the same weights going out.
#
# 1. With the same weights in, they have the same activation on every example.
# 2. With the same weights out, they are sent the same δ from the next layer.
# 3. A gradient is built from activations and δ, so they get the same gradient.
# 4. After the step they are the same again, and we are back at 1.
#
# Nothing can ever tell them apart. A layer of a hundred such units is one unit, copied a hundred
# times. Zero is not special here: starting every weight at 0.5 fails in the same way. What is needed
# is to **break the symmetry**, and the easy way is to make the weights random.
#
# (It can be worse still. With exactly as many points in one class as in the other, the gradient at
# zero is itself zero, and the network never sets out.)
#
# ### Random numbers that can be repeated
#
# A run that you cannot repeat is very hard to debug. So NumPy's random numbers come from a
# **generator**, which you make from a whole number called a **seed**. The same seed always gives the
# same stream of numbers, and each request takes the next few from the stream.
#
# If `rng` is a generator, `rng.uniform(low, high, shape)` gives an array whose entries are spread evenly between `low` and `high`.

# %% tags=["demo"] id="demo_2"
dice = np.random.default_rng(42)
print("First request: ", dice.uniform(0, 10, 4).round(2))
print("Second request:", dice.uniform(0, 10, 4).round(2))

dice = np.random.default_rng(42)
print("Same seed again, as a (2, 2) array:")
print(dice.uniform(0, 10, (2, 2)).round(2))

# %% [markdown] id="prose_5"
# The rule in this course is that **a function which needs randomness takes a generator, `rng`, as an
# argument, and uses nothing else**. It does not make its own generator or set a seed. Nor does it call
# `np.random.rand` and its relatives, which draw on a separate, hidden stream. Then the caller can
# repeat a run by passing the same seed, or get a new one by passing another.
#
# ### The size of the weights
#
# We shall draw each weight evenly between $-\varepsilon$ and $\varepsilon$. Centring on zero matters: if
# all the weights were positive, they would add up and push every unit the same way. But how large
# should $\varepsilon$ be? (This $\varepsilon$ has nothing to do with the step of lesson 7. They only
# share a letter.)
#
# Here are the activations of a layer with 400 inputs and 100 units, for three choices.

# %% tags=["figure"] id="figure"
from helpers import plots

fig, axes = plots.figure(columns=3, height=2.8)
picture_rng = np.random.default_rng(0)
inputs = picture_rng.normal(size=(200, 400))
choices = {0.002: "too small", 0.11: "about right", 2: "too large"}
for ax, (width, words) in zip(axes, choices.items()):
    outputs = sigmoid(inputs @ picture_rng.uniform(-width, width, (400, 100)))
    ax.hist(outputs.ravel(), bins=np.linspace(0, 1, 42), color=plots.BLUE)
    ax.set(title=f"ε = {width}: {words}", xlabel="activation", yticks=[])
axes[0].set_ylabel("how often")

# %% [markdown] id="prose_6"
# On the left, every unit says about 0.5 whatever the input, so the next layer has almost nothing to
# go on. On the right, nearly every unit is at 0 or 1. It is **saturated**: out on a flat end of the
# sigmoid, where the slope $a(1-a)$ is nearly zero, and so is every δ that is multiplied by it. In the
# middle the units respond to their inputs and are still free to move.
#
# The right $\varepsilon$ depends on the size of the layer. Say that a matrix leads from $n_\text{in}$ units
# to $n_\text{out}$ units. Three rough steps give a rule.
#
# 1. **Forwards.** Toss 100 coins for +1 or −1. They partly cancel, and the total is typically about 10
#    away from zero, not 100: a sum of $n$ terms with random signs grows like $\sqrt{n}$. A unit's $z$ is such
#    a sum, of $n_\text{in}$ terms. So to keep $z$ as large as a typical input, a typical weight should be
#    $1/\sqrt{n_\text{in}}$. With 400 inputs, that is 0.05.
# 2. **Backwards.** Each δ is a sum too, of $n_\text{out}$ terms, and the same argument asks for
#    $1/\sqrt{n_\text{out}}$. With 100 units, that is 0.1. We cannot have both, so we use the average of the
#    two counts: $1/\sqrt{250} = 0.063$, or in general $\sqrt{2/(n_\text{in} + n_\text{out})}$.
# 3. **From typical to largest.** $\varepsilon$ is the largest that a weight can be, and most are smaller. For
#    an even spread, the largest is $\sqrt3$ times the typical size, and $\sqrt3 \times 0.063 = 0.11$.
#
# That is the middle picture. Taken inside the square root, the $\sqrt3$ turns the 2 into a 6:
#
# $$\varepsilon = \sqrt{\frac{6}{n_\text{in} + n_\text{out}}}$$
#
# This rule of thumb is known as Glorot, or Xavier, initialisation. The counts leave out the bias
# unit, and each matrix has its own $\varepsilon$. For `sizes = [400, 100, 10]`:
#
# | Matrix | $n_\text{in}$ | $n_\text{out}$ | Shape | $\varepsilon$ |
# |---|---|---|---|---|
# | `thetas[0]` | 400 | 100 | (100, 401) | $\sqrt{6/500} = 0.110$ |
# | `thetas[1]` | 100 | 10 | (10, 101) | $\sqrt{6/110} = 0.234$ |
#
# ### Exercise: `init_thetas`
#
# Return the list of Θ matrices for a network with these layer `sizes`, of any depth. Every entry,
# **biases included**, is a separate random draw, uniform between $-\varepsilon$ and $\varepsilon$, with that
# matrix's own $\varepsilon$. Take all the randomness from `rng`, and square roots with `np.sqrt`.
#
# The check does not look for particular numbers. It calls your function with several seeds, and
# looks at how the entries are spread.


# %% tags=["answer"]
def init_thetas(sizes: list[int], rng: np.random.Generator) -> list[np.ndarray]:
    """Return random starting Θ matrices for a network with these layer sizes."""
    ### BEGIN SOLUTION
    thetas = []
    for i, shape in enumerate(theta_shapes(sizes)):
        limit = np.sqrt(6 / (sizes[i] + sizes[i + 1]))
        thetas.append(rng.uniform(-limit, limit, shape))
    return thetas
    ### END SOLUTION


# %% tags=["test"] points=2
check(init_thetas)

# %% [markdown] id="prose_7"
# ## One step downhill
#
# Entry by entry, the gradient $D$ says how fast the cost $J$ rises as that weight rises. To lower
# the cost, move every weight the other way, in proportion to its slope:
#
# $$\Theta^{(l)} \;\leftarrow\; \Theta^{(l)} - \alpha\, D^{(l)} \qquad \text{for every layer } l$$
#
# The arrow means "is replaced by". The number $\alpha$ (alpha) is the **learning rate**, `rate` in
# code. (Lesson 5 also called a derivative a rate. From now on, "the rate" always means $\alpha$.) Repeating
# this step is **gradient descent**. With $\alpha = 0.1$:
#
# $$\begin{bmatrix} 1 & 2 & -1 \end{bmatrix} - 0.1 \begin{bmatrix} 4 & -2 & 0 \end{bmatrix}
# = \begin{bmatrix} 0.6 & 2.2 & -1 \end{bmatrix}$$
#
# The first entry, a bias, had a positive slope and went down. The second had a negative slope and
# went up. The third makes no difference to the cost just here, and stayed put.
#
# ### Keep the old weights
#
# We shall often try several rates from one starting point, which works only if a step leaves the old
# weights alone. Two natural ways to write the loop both go wrong:

# %% tags=["demo"] id="demo_3"
originals = [np.array([1.0, 2.0])]
for array in originals:
    array = array - 1  # A new array is given the name `array`, and then forgotten.
print("Nothing happened:        ", originals)

for array in originals.copy():  # The copied list still holds the same arrays.
    array -= 1
print("The original was changed:", originals)

# %% [markdown] id="prose_8"
# The way that works is to collect new arrays in a new list, and return that. The caller then has to
# keep the result, by giving it a name.
#
# ### Exercise: `descend`
#
# `thetas` and `grads` are lists of matrices with matching shapes. Return a new list with the weights
# after one step at this `rate`. Leave both lists, and the arrays in them, unchanged. Remember that
# `zip` walks along two lists together.


# %% tags=["answer"]
def descend(thetas: list[np.ndarray], grads: list[np.ndarray], rate: float) -> list[np.ndarray]:
    """Return new Θ matrices, one step downhill from `thetas`."""
    ### BEGIN SOLUTION
    return [theta - rate * grad for theta, grad in zip(thetas, grads)]
    ### END SOLUTION


# %% tags=["test"] points=1
check(descend)

# %% [markdown] id="prose_9"
# ## Choosing the rate
#
# The gradient describes the ground under your feet, and says nothing of how far the slope goes on.
# To see what that means, take the simplest cost there is: $J(w) = w^2$, with one weight. Its slope is
# $2w$, so a step gives
#
# $$w - \alpha \cdot 2w = (1 - 2\alpha)\, w$$
#
# Each step multiplies $w$ by $1 - 2\alpha$, and we want to reach $w = 0$.
#
# **Pause and predict.** Starting from $w = 1$, what happens with $\alpha = 0.05$? With 0.3, 0.9 and 1.05?
#
# <details><summary>Answer</summary>
#
# The multipliers are 0.9, 0.4, −0.8 and −1.1. The first creeps towards 0 and the second gets there
# quickly. The third jumps right over the bottom each time, but lands a little lower. The fourth lands
# *higher* each time, and flies off, although every step sets out downhill.
#
# </details>

# %% tags=["figure"] id="figure_2"
from helpers import plots

fig, axes = plots.figure(columns=4, height=2.6)
ws = np.linspace(-1.9, 1.9, 100)
outcomes = {0.05: "creeps", 0.3: "arrives", 0.9: "zigzags", 1.05: "flies off"}
for ax, (alpha, words) in zip(axes, outcomes.items()):
    path = (1 - 2 * alpha) ** np.arange(7)
    ax.plot(ws, ws**2, color=plots.GREY, lw=1.5)
    ax.plot(path, path**2, "o-", color=plots.ORANGE, lw=1.2, ms=4)
    ax.plot(1, 1, "s", color=plots.BLUE)
    ax.set(title=f"α = {alpha}: {words}", xlabel="$w$", yticks=[])
axes[0].set_ylabel("cost")

# %% [markdown] id="prose_10"
# Each panel shows six steps from the blue square. A network's cost is far more complicated than a
# parabola, but it shows the same behaviours. Here your functions train a 2-8-1 network at three
# rates, from the same starting weights. The data is 200 points, one class in a ring round the other, so
# `ring_X` has shape (200, 2) and the targets `ring_Y` have shape (200, 1). On the plot, each step up the cost axis is a factor of ten.

# %% tags=["demo"] id="demo_4"
ring_X, ring_y = datasets.points("circles")
ring_Y = ring_y[:, None]


def descent_costs(weights: list, step_size: float, steps: int) -> list[float]:
    costs = []
    for _ in range(steps):
        costs.append(cost(weights, ring_X, ring_Y, 0))
        weights = descend(weights, backprop(weights, ring_X, ring_Y, 0), step_size)
    return costs


if ready(init_thetas, descend):
    first_weights = init_thetas([2, 8, 1], np.random.default_rng(0))
    by_rate = {f"rate {r}": descent_costs(first_weights, r, 500) for r in [0.1, 3, 60]}
    show.curves(by_rate, x_label="step", y_label="cost", log_y=True)

# %% [markdown] id="prose_11"
# At rate 0.1 the cost sinks to 0.69 and seems to stop. That number is worth knowing: it is $\log 2$, the
# cost of answering 0.5 to everything. At rate 3 it rests there too, for a while, and then plunges as the
# hidden units find their places. So a flat stretch, or **plateau**, need not be the end, and the slow
# run is only crawling across it. At rate 60 the cost leaps up and down at every step, far above where it began.
#
# No formula gives the best rate. Try values about three times apart (0.1, 0.3, 1, 3), plot the cost,
# and take the largest rate at which it falls steadily.
#
# ## Mini-batches
#
# So far, every step has looked at every example. With 200 points that is quick. With the 50,000
# pictures of the next lesson, it is a great deal of work for one small step.
#
# But the gradient is an *average* over the examples, and you can estimate an average from a sample,
# as an opinion poll does. The gradient of a few examples picked at random, a **mini-batch**, is noisy,
# but it is right on average. And a step needs only to go roughly downhill, since the next one will
# correct it.
#
# One pass through all the examples is called an **epoch**. It takes about the same arithmetic however
# the examples are grouped, but it buys very different numbers of steps:
#
# | Name | Examples in a step | Steps in an epoch of 50,000 | Each step is |
# |---|---|---|---|
# | Batch (or full-batch) descent | all | 1 | exact |
# | Mini-batch descent | say 32 | 1,563 | a fair estimate |
# | Stochastic descent | 1 | 50,000 | very noisy |

# %% tags=["figure"] id="figure_3"
from helpers import plots

fig, axes = plots.figure(columns=3, height=3.3)
bowl_rng = np.random.default_rng(3)
bowl_X = bowl_rng.normal(size=(32, 2)) @ np.array([[1.0, 0.35], [0.0, 0.75]])
bowl_y = bowl_rng.normal(scale=0.9, size=32)
bottom = np.linalg.lstsq(bowl_X, bowl_y)[0]
w1, w2 = np.meshgrid(np.linspace(-3.5, 2, 60), np.linspace(-2.75, 2.75, 60))
heights = ((np.dstack([w1, w2]) @ bowl_X.T - bowl_y) ** 2).mean(axis=2)
for ax, group, name in zip(axes, [32, 4, 1], ["Full batch", "Batches of 4", "One at a time"]):
    path = [np.array([-3.0, -2.0])]
    for picked in np.arange(96).reshape(-1, group) % 32:
        misses = bowl_X[picked] @ path[-1] - bowl_y[picked]
        path.append(path[-1] - 0.2 * misses @ bowl_X[picked] / group)
    ax.contour(w1, w2, np.sqrt(heights), 9, colors=plots.GREY, linewidths=0.6)
    ax.plot(*np.transpose(path), "o-", color=plots.ORANGE, lw=1.2, ms=3)
    ax.plot(*path[0], "s", color=plots.BLUE)
    ax.plot(*bottom, "+", color="black", ms=12, mew=2)
    ax.set(title=f"{name}: {len(path) - 1} steps", xticks=[], yticks=[], aspect="equal")

# %% [markdown] id="prose_12"
# These are contour maps of a bowl-shaped cost over two weights, with the lowest point at the cross.
# Each path is three epochs on the same 32 examples, at the same rate. The full batch heads smoothly
# downhill, but has had only three steps. Batches of 4 wobble, and arrive. Single examples arrive too,
# and then never settle, because each example pulls its own way.
#
# Mini-batches have one more advantage over single examples: NumPy multiplies a matrix of 32 rows in
# far less time than it takes for 32 rows one by one. Sizes from about 16 to 256 are usual.
#
# ### Shuffle, then deal
#
# Data often comes sorted, say with all of one class first. A batch cut from that is no fair sample.
# So at the start of each epoch we **shuffle** the examples, and then **deal** them out in batches, like
# cards. Every example is used exactly once.
#
# Each row of `X` has to stay with its row of `Y`. So we shuffle the *row numbers*, once, and use
# them for both. With seven examples and batches of three:
#
# | Shuffled row numbers | First batch | Second batch | Last batch |
# |---|---|---|---|
# | 3, 2, 6, 0, 5, 1, 4 | rows 3, 2, 6 | rows 0, 5, 1 | row 4 |
#
# The last batch is short, and we keep it. These are the tools you need:

# %% tags=["demo"] id="demo_5"
dice = np.random.default_rng(1)
print("0 to 6, shuffled:      ", dice.permutation(7))

letters = np.array(["a", "b", "c", "d", "e", "f", "g"])
print("Picked by an array:    ", letters[np.array([3, 2, 6])])  # On a matrix, this picks rows.
print("Counting in threes:    ", list(range(0, 7, 3)))
print("A slice past the end:  ", letters[6:9])

# %% [markdown] id="prose_13"
# ### Exercise: `minibatches`
#
# `X` has shape (m, n) and `Y` has shape (m, K). Return one epoch's batches, as a list of pairs
# `(X_batch, Y_batch)`. (If you know Python's `yield`, you may yield the pairs instead.)
#
# - Shuffle the examples with `rng`, so that any order can come up, and keep each row of `X` with its
#   row of `Y`.
# - Every example appears exactly once.
# - Every batch has `size` rows, except that the last is shorter when `size` does not divide m. No
#   batch is empty. If `size` is m or more, there is just one batch.
# - Leave `X` and `Y` unchanged.


# %% tags=["answer"]
def minibatches(X: np.ndarray, Y: np.ndarray, size: int, rng: np.random.Generator) -> list[tuple]:
    """Return one epoch's batches, as (examples, targets) pairs."""
    ### BEGIN SOLUTION
    order = rng.permutation(len(X))
    batches = []
    for start in range(0, len(X), size):
        rows = order[start : start + size]
        batches.append((X[rows], Y[rows]))
    return batches
    ### END SOLUTION


# %% tags=["test"] points=3
check(minibatches)

# %% [markdown] id="prose_14"
# ## Sharing out λ
#
# One detail is left, and it is easy to miss. Over the whole training set of $m$ examples, the penalty
# adds $\frac{\lambda}{m}\Theta$ to the gradient of each weight. A batch's gradient is meant to be an
# estimate of that whole gradient, so it should have the very same term.
#
# But `backprop` knows nothing of the whole set. Give it a batch of $s$ examples, and it divides λ by $s$.
# To make up for that, we pass it only the batch's share of λ:
#
# $$\lambda_\text{batch} = \lambda \cdot \frac{s}{m} \qquad\text{so that}\qquad \frac{\lambda_\text{batch}}{s} = \frac{\lambda}{m}$$
#
# With $m = 100$ and $\lambda = 2$, a batch of 40 gets $\lambda_\text{batch} = 0.8$, and the short last
# batch of 20 gets 0.4. Over an epoch, the shares 0.8 + 0.8 + 0.4 add up to λ.
#
# **Pause and predict.** What if you forget, and pass λ itself, with $m = 50{,}000$ and batches of 32?
#
# <details><summary>Answer</summary>
#
# The penalty is $50{,}000 / 32 \approx 1{,}560$ times too strong. The weights are dragged towards zero
# and the network learns very little. A gradient check would not notice, since each batch's gradient is
# right for the λ that it was given.
#
# </details>

# %% [markdown] id="prose_15"
# ## The training loop
#
# Now you have all the parts. Training is one loop inside another:

# %% tags=["figure"] id="figure_4"
from helpers import plots

fig, ax = plots.figure(width=9, height=2.6)
plots.flow(
    ax,
    nodes={
        "deal": (0, 1, "shuffle and deal\nthe examples"),
        "batch": (2, 1, "take the\nnext batch"),
        "slope": (4, 1, "its gradient, at the\npresent weights"),
        "step": (4, 0, "one step\ndownhill"),
        "more": (2, 0, "any batches\nleft?"),
        "epochs": (0, 0, "any epochs left?\nIf not, stop"),
    },
    arrows=[
        ("deal", "batch", ""),
        ("batch", "slope", ""),
        ("slope", "step", ""),
        ("step", "more", ""),
        ("more", "batch", "yes"),
        ("more", "epochs", "no"),
        ("epochs", "deal", "yes"),
    ],
)

# %% [markdown] id="prose_16"
# The inner loop, on the right, takes a step for each batch, and each gradient is taken at the weights
# that the step before it left. The outer loop, on the left, deals new batches for each epoch, so that
# the same examples do not always travel together.
#
# ### Exercise: `train`
#
# Start from `thetas`, run `epochs` epochs of mini-batch descent on `X` and `Y`, and return the final
# list of weights. Your `minibatches` and `descend` do most of the work, with `backprop(thetas, X, Y, lam)`.
#
# - Each epoch has a new shuffle, drawn from `rng`, dealt in batches of `batch_size`.
# - Each batch gives one step at the given `rate`.
# - `lam` is λ for the whole training set. Each batch gets its share, according to how many rows it
#   really has.
# - Leave the arguments unchanged.


# %% tags=["answer"]
def train(
    thetas: list[np.ndarray],
    X: np.ndarray,
    Y: np.ndarray,
    lam: float,
    rate: float,
    epochs: int,
    batch_size: int,
    rng: np.random.Generator,
) -> list[np.ndarray]:
    """Return the Θ matrices after `epochs` epochs of mini-batch gradient descent."""
    ### BEGIN SOLUTION
    for _ in range(epochs):
        for X_batch, Y_batch in minibatches(X, Y, batch_size, rng):
            grads = backprop(thetas, X_batch, Y_batch, lam * len(X_batch) / len(X))
            thetas = descend(thetas, grads, rate)
    return thetas
    ### END SOLUTION


# %% tags=["test"] points=4
check(train)

# %% [markdown] id="prose_17"
# That function is the heart of the course. Here it is on the ring, with the same start, rate and
# number of epochs for three batch sizes. We call it for one epoch at a time, to note the cost in between.

# %% tags=["demo"] id="demo_6"
if ready(init_thetas, train):
    by_size, finished = {}, {}
    for examples in [200, 10, 1]:
        dice = np.random.default_rng(0)
        weights, costs = init_thetas([2, 8, 1], dice), []
        for _ in range(80):
            weights = train(weights, ring_X, ring_Y, 0, 2.0, 1, examples, dice)  # λ = 0, rate 2
            costs.append(cost(weights, ring_X, ring_Y, 0))
        by_size[f"batches of {examples}"], finished[examples] = costs, weights

    show.curves(by_size, x_label="epoch", y_label="cost", log_y=True)
    show.surface(
        lambda P: forward(finished[10], P)[-1][:, 0], ring_X, ring_y, title="After batches of 10"
    )

# %% [markdown] id="prose_18"
# The full batch has had 80 steps, and is still on the plateau. Batches of 10 have had 1,600 from the same
# amount of data, and have found the ring. Single examples get away soonest and, on a problem this small, may
# well end lowest. But their cost jumps about on the way, and that run took most of the time that you waited: it made 16,000
# calls of `backprop`.
#
# ## Lab: the playground
#
# This lab runs your `init_thetas` and your `train`. It shows the network's decision surface, what each
# hidden unit responds to, and two costs: on the training points, and on unseen points that play no part
# in training.
#
# Begin with the **Preset** "First steps" and press **Play**. Watch the hidden units. Each draws one soft
# straight line, and the output combines those lines into a curve. **Step** advances by one epoch,
# and after **Pause** the **Epoch** slider goes back through the run.
#
# The other presets put a run that goes badly, A, beside one that goes well, B. For each, **predict**
# what A will do, **play** it, and **explain** it before you open its answer, below the lab. Then try to cure A by
# changing one setting in the row **Run A**.

# %% tags=["demo"] id="demo_7"
labs.playground(init_thetas, train, forward, cost)

# %% [markdown] id="prose_19"
# <details><summary>"No hidden layer" and "Too few units"</summary>
#
# The cost levels off high, on the training points as well as the unseen ones. This is **underfitting**:
# no setting of the weights would do the job. With no hidden layer the boundary is one straight line, and
# it takes at least three lines to fence in a region. More epochs cannot help. More units can.
#
# </details>
#
# <details><summary>"Zero start" and "Huge start"</summary>
#
# From zeros, the hidden units' pictures are all alike, for ever. From huge weights they differ, but
# each has a hard edge: the units are saturated, little gradient gets through, and the lines are slow to
# leave the places where chance put them.
#
# </details>
#
# <details><summary>"Rate too small" and "Rate too large"</summary>
#
# With too small a rate, the cost falls smoothly but hardly at all. With too large a rate, it leaps about
# and the surface lurches from one epoch to the next. The first wastes time, and the second may never settle.
#
# </details>
#
# <details><summary>"Full batch or mini-batch"</summary>
#
# Both runs see the same number of examples. The mini-batch run takes many steps in each epoch while the
# other takes one, so it is far ahead, although its curve is rougher.
#
# </details>
#
# <details><summary>"Overfitting" and "Too much λ"</summary>
#
# With no penalty, the boundary bends round single noisy points. The training cost goes on falling while
# the cost on unseen points turns and rises. This is **overfitting**, and the training cost alone would
# never reveal it. A little λ smooths the boundary. Too much keeps the weights so small that the network
# underfits.
#
# </details>

# %% [markdown] id="prose_20"
# Finish with "The spiral". What is the smallest choice of **Hidden layers** that solves it? Press **New weights** a few
# times too.
#
# <details><summary>"The spiral"</summary>
#
# Give each run about 1,000 epochs. Four units are too few, six come close, and one layer of eight gets every
# training point, or very nearly. The same eight units as two layers of four do well from some starts and badly
# from others. The cost is not convex, so the same settings can end in different places.
#
# </details>

# %% [markdown] id="prose_21"
# ## Letting a library take the steps
#
# Gradient descent is not the only way to use a gradient. An **optimiser** is a ready-made routine that
# looks for the lowest point of any function. It asks for two things, a cost and its gradient as functions of one vector, just like lesson 7's two adapters.
#
# A well-known one is **L-BFGS**. From the way that the gradient has changed over its last few steps, it
# estimates how the cost curves, and so chooses its own direction and step length. There is no rate to
# tune. SciPy has it in `minimize`. (In courses that use Octave or MATLAB, `fminunc` plays this part.)
#
# This is a demonstration, with nothing for you to write. The browser edition has no SciPy, and shows the
# result ready-made.

# %% tags=["scipy"] id="scipy"
from scipy.optimize import minimize

shape_of_network = [2, 8, 1]
points, classes = datasets.points("moons")


def cost_at(vector: np.ndarray) -> float:
    return cost(roll(vector, shape_of_network), points, classes[:, None], 0.01)


def gradient_at(vector: np.ndarray) -> np.ndarray:
    return unroll(backprop(roll(vector, shape_of_network), points, classes[:, None], 0.01))


guess = np.random.default_rng(0).uniform(-0.8, 0.8, 33)  # 24 + 9 parameters
found = minimize(cost_at, guess, jac=gradient_at, method="L-BFGS-B")  # `jac` is the gradient.
print(f"L-BFGS:           cost {found.fun:.3f} after {found.njev} gradients")

for count in range(1, 10 * found.njev + 1):
    guess = guess - 2 * gradient_at(guess)
    if count in (found.njev, 10 * found.njev):
        print(f"Descent, rate 2:  cost {cost_at(guess):.3f} after {count} gradients")

# %% [markdown] id="prose_22"
# On the two moons, a small problem, L-BFGS wins easily, even when plain descent is allowed ten times as many gradients.
# So why did we bother? Because L-BFGS relies on exact gradients, and each of those takes a pass through
# the whole training set. On large data, mini-batch descent has taken thousands of useful steps in the time
# that L-BFGS takes for one. Large networks are nearly always trained by relatives of the loop that you
# have just written.
#
# ## Recap
#
# Here is the whole method, in six steps. Before you begin, choose the layer sizes. The inputs and outputs
# are fixed by the problem, and one hidden layer is a good first try: more layers are not always better.
#
# | | Step | Your function |
# |---|---|---|
# | 1 | Start from small random weights, to break the symmetry | `init_thetas` |
# | 2 | Propagate forwards, to get the outputs | `forward` |
# | 3 | Work out the cost | `cost` |
# | 4 | Propagate backwards, to get the gradient | `backprop` |
# | 5 | Check the gradient on a tiny network, then switch the check off | `gradient_is_right` |
# | 6 | Step downhill on shuffled mini-batches, and watch the cost | `train` |
#
# And here is what to try when it goes badly:
#
# | What you see | Likely cause | What to try |
# |---|---|---|
# | The cost leaps about or grows | The rate is too large | A third of the rate |
# | The cost falls smoothly but slowly | The rate is too small | Three times the rate, or smaller batches |
# | The hidden units are all alike | A symmetric start | Random weights |
# | The training cost stays high | Underfitting | More epochs, more units or less λ |
# | It is low, but high on unseen data | Overfitting | More λ, more data or fewer epochs |
#
# ## Written question
#
# A friend has heard that zeros are a bad start, so they set every weight and bias of a 2-50-1 network to
# 0.1. "Now nothing is zero," they say, "and in any case my mini-batches are random, so the randomness will
# soon make the hidden units differ."
#
# Are they right? Say what the 50 hidden units will look like after training and why, what kind of boundary
# the network can learn, and what you would do instead.

# %% [markdown] tags=["written"] points=2
# They are wrong on both counts. The trouble with zeros is that the weights are equal, and 0.1 everywhere
# is just as equal. All 50 hidden units have the same weights in, so they have the same activation on any
# example. They have the same weight out, so they receive the same δ. Their gradients are therefore the
# same, and after the step they are still alike.
#
# Random batches do not help, because every unit sees the same batch. The gradient varies from step to
# step, but never from unit to unit. The weights do change, and the 50 rows of $\Theta^{(1)}$ change
# together. The network behaves as if it had one hidden unit, so its boundary is a straight line.
#
# I would draw each weight separately, from a range that is centred on zero and small enough not to
# saturate the units, such as $\pm\sqrt{6/(n_\text{in} + n_\text{out})}$.

# %% [markdown] id="prose_23"
# Run the next cell to see how far you have come. In self-study, `model_answer(8)` opens our answer
# to the question, and `solution(train)` opens a worked solution, as it does for any exercise.

# %% tags=["demo"] id="demo_8"
progress()

# %% [markdown] id="prose_24"
# Nothing in `train` cares whether an example has 2 inputs or 784. Next it learns to read:
# [9. Digits](09_digits.ipynb).
