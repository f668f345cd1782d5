# ---
# jupyter:
#   summary: "Nudge a weight, and follow the change all the way to the cost."
# ---

# %% [markdown] id="prose"
# # 5. The chain rule: which way is downhill?
#
# The digit reader has 19,885 weights and biases, and one cost. Pick any one weight, deep inside the
# network. To lower the cost, should you turn it up or down? And does it matter much, or hardly at all?
#
# That weight does not touch the cost directly. It changes a weighted sum, which changes an
# activation, which changes the next layer, and so on. In this lesson you will follow such a change
# one link at a time, and find that each link is simple.
#
# By the end you will be able to:
#
# - read a derivative as a sensitivity, and measure one with a nudge;
# - use the two rules behind all training: rates **multiply** along a path, and **add** across paths;
# - work out the derivative of the cost by every weight and bias in a network;
# - use those derivatives to make a neuron learn AND by itself.
#
# **Time:** about 75 minutes. We build all the calculus that we need as we go. Keep a pencil at hand,
# and work through the small examples yourself. The lab is a good place for a break.
#
# As before, `hint(sigmoid_gradient)` gives a hint for that exercise. The folded cell brings in
# `sigmoid`, which you will need, and `add_bias`, `layer` and `forward`.

# %% tags=["setup"] id="setup"
import numpy as np

from helpers import check, datasets, hint, labs, model_answer, progress, ready, show, solution

# %% tags=["earlier"]
from earlier_lessons import add_bias, forward, layer, sigmoid

# %% [markdown] id="prose_2"
# ## A derivative is a sensitivity
#
# Suppose that a cost depends on one weight, as $C = w^2$, and that $w$ is now 3. Give $w$ a small
# **nudge**, and see how far $C$ moves.

# %% tags=["demo"] id="demo"
rows = []
for nudge in [1, 0.1, 0.01, 0.001]:
    change = (3 + nudge) ** 2 - 3**2
    rows.append([nudge, change, change / nudge])
show.table(["nudge to w", "change in C", "change ÷ nudge"], rows)

# %% [markdown] id="prose_3"
# As the nudge shrinks, the ratio settles on 6. Near $w = 3$, the cost moves six times as far as the
# weight does. That ratio is the **derivative** of $C$ by $w$, and it is written $\frac{dC}{dw}$.
# (Books say "with respect to $w$".) We will also call it a **rate**. It lets you predict:
#
# $$
# \text{change in } C \;\approx\; \frac{dC}{dw} \times \text{nudge to } w
# $$
#
# A little algebra shows where the 6 comes from. Call the nudge $t$. Then
# $(w + t)^2 = w^2 + 2wt + t^2$, so the change is $2wt + t^2$, and the ratio is $2w + t$. As $t$
# shrinks, that leaves $2w$. On a graph, the derivative is the **slope** of the curve.

# %% tags=["figure"] id="figure"
# Figure: the slope of a square
from helpers import plots

grid = np.linspace(-3.6, 4.2, 200)
fig, ax = plots.figure(width=6.5)
ax.plot(grid, grid**2)
for point, words, place in [
    (-2, "slope −4:\nraise $w$ to go down", (-1.8, 6)),
    (0, "slope 0", (-0.4, 1.3)),
    (3, "slope 6:\nlower $w$ to go down", (0.7, 11)),
]:
    near = point + np.array([-0.8, 0.8])
    ax.plot(near, point**2 + 2 * point * (near - point), color=plots.ORANGE)
    ax.plot(point, point**2, "o", color=plots.ORANGE)
    ax.text(*place, words)
ax.set(xlabel="$w$", ylabel="$C = w^2$")

# %% [markdown] id="prose_4"
# The slope is different at each point, and it tells you two things. Its **sign** says which way is
# uphill, so to lower the cost you move the *opposite* way. Its **size** says how much the weight
# matters just here.
#
# Here are all the derivatives that this lesson needs. The letters $c$ and $k$ stand for numbers that
# stay fixed. You can test any row with a nudge, as we tested the square.
#
# | Function of $u$ | Its derivative | In words |
# |:-:|:-:|:--|
# | $u + k$ | $1$ | Adding a fixed number passes a nudge on unchanged. |
# | $c\,u$ | $c$ | Multiplying by $c$ multiplies the nudge by $c$. |
# | $u^2$ | $2u$ | We have just seen this. |
# | $e^u$ | $e^u$ | It grows at a rate equal to its own size. |
# | $1/u$ | $-1/u^2$ | It falls as $u$ rises, and fastest near 0. |
#
# ## One input at a time
#
# A neuron's weighted sum $z = wx + b$ depends on three things. To find its sensitivity to one of
# them, nudge that one and **hold the others still**. The result is a **partial derivative**. It is
# written with a curly $\partial$ in place of the $d$, but it is the same idea, and we will use
# $\partial$ from now on.
#
# Take $w = 1.5$, $x = 2$ and $b = -3$, so that $z = 0$. Nudge $w$ to 1.51, and $z$ becomes 0.02. It
# moved twice as far as $w$ did, because $w$ is multiplied by $x$, and $x$ is 2.
#
# **Pause and predict.** How far does $z$ move if you nudge $b$ by 0.01 instead? And if you nudge $x$?
#
# <details><summary>Show the answer</summary>
#
# With $b = -2.99$, $z$ is 0.01: the nudge passes straight through. With $x = 2.01$, $z$ is 0.015: the
# nudge is multiplied by the weight, 1.5.
#
# </details>

# %% [markdown] id="prose_5"
# These three rates will come up again and again:
#
# $$
# \frac{\partial z}{\partial w} = x \qquad\qquad
# \frac{\partial z}{\partial b} = 1 \qquad\qquad
# \frac{\partial z}{\partial x} = w
# $$
#
# In a product, the sensitivity to one factor is *the other factor*.
#
# The cost has a partial derivative for each weight and each bias, and the whole collection is called
# the **gradient**. Once we have it, we can move every one of them a little way against its own
# derivative:
#
# $$
# w \;\leftarrow\; w - \text{learning rate} \times \frac{\partial C}{\partial w}
# $$
#
# The arrow means "becomes". The **learning rate**, which you met in lesson 1, is not a derivative,
# despite its name. It is a positive number that we choose, to set the size of the step. Repeating
# this step is called **gradient descent**.

# %% tags=["figure"] id="figure_2"
# Figure: steps against the gradient
from helpers import plots

across, up = np.meshgrid(np.linspace(-3.4, 3.9, 200), np.linspace(-1.3, 2.5, 200))
fig, ax = plots.figure(width=6.5, height=3.7)
rings = ax.contour(
    across, up, across**2 + 3 * up**2, [0.25, 1, 2, 4, 7, 11, 16], colors=plots.GREY, linewidths=0.8
)
ax.clabel(rings, fmt="%g", fontsize=8)
path = np.array([2.5, 1.5]) * np.array([0.84, 0.52]) ** np.arange(16)[:, None]
ax.plot(*path.T, "o-", ms=4, label="steps against the gradient")
ax.annotate(
    "",
    path[0] + 0.08 * np.array([5, 9]),
    path[0],
    arrowprops={"arrowstyle": "-|>", "color": plots.ORANGE, "lw": 2},
)
ax.text(2.85, 1.7, "gradient", color=plots.ORANGE, weight="bold")
ax.set(xlabel="$w$", ylabel="$b$", aspect="equal")
ax.legend(loc="upper left", frameon=True, framealpha=1)

# %% [markdown] id="prose_6"
# This is a map of the cost $C = w^2 + 3b^2$, on which each ring joins points of equal cost. Drawn as
# an arrow, the gradient points straight uphill. Steps against it lead down to the bottom, and they
# shorten by themselves as the ground levels out.
#
# So learning comes down to finding the gradient. The rest of the lesson is about how.
#
# ## Rates multiply
#
# On a bicycle, suppose that the wheel turns 3 times for each turn of the pedals, and that you travel
# 2 metres for each turn of the wheel. Then you travel $3 \times 2 = 6$ metres for each turn of the
# pedals. When one thing drives another, which drives a third, **the rates multiply**.
#
# That is the **chain rule**. If $w$ changes $u$, and $u$ changes $C$, then
#
# $$
# \frac{\partial C}{\partial w} = \frac{\partial u}{\partial w} \times \frac{\partial C}{\partial u}
# $$
#
# **A worked example.** Take $C = (3w + 1)^2$ at $w = 1$. It is not in our table, but it splits into
# two links that are: $u = 3w + 1$, and then $C = u^2$.

# %% tags=["figure"] id="figure_3"
# Figure: a nudge passing along two links
from helpers import plots

fig, ax = plots.figure(width=7.5, height=1.9)
plots.flow(
    ax,
    nodes={
        "w": (0, 0, "$w = 1$"),
        "u": (2, 0, "$u = 3w + 1 = 4$"),
        "C": (4.2, 0, "$C = u^2 = 16$"),
    },
    arrows=[("w", "u", "rate 3"), ("u", "C", "rate $2u = 8$")],
)
for place, words in [(0, "nudged by 0.01"), (2, "moves by 0.03"), (4.2, "moves by about 0.24")]:
    ax.text(place, -0.33, words, ha="center", color=plots.ORANGE, weight="bold")

# %% [markdown] id="prose_7"
# The nudge is tripled by the first link and multiplied by 8 by the second, so
# $\partial C / \partial w = 3 \times 8 = 24$. Check it: $w = 1.01$ gives $u = 4.03$ and
# $C = 16.2409$, which is up by almost exactly $24 \times 0.01$.
#
# Notice the order of the work. To know that the second rate was 8, we had to know that $u$ was 4.
# **First go forwards to find the values. Then find the rates.**
#
# **Pause and predict.** What is $\partial C / \partial w$ for the same $C$ at $w = -1$?
#
# <details><summary>Show the answer</summary>
#
# Forwards, $u = -2$. The rates are 3 and $2u = -4$, so the derivative is $-12$. It is negative, so
# raising $w$ would lower the cost.
#
# </details>
#
# ## The slope of the sigmoid
#
# Every path through a network crosses a sigmoid, $g(z) = 1 / (1 + e^{-z})$, so we need its
# derivative. That is written $g'(z)$, and read as "g prime". The sigmoid is itself a chain of four
# links, each of them in our table, with the result of the link before as its $u$:
#
# | Link | Result so far | Rate of this link |
# |:--|:-:|:-:|
# | multiply by −1 | $-z$ | $-1$ |
# | raise $e$ to that power | $e^{-z}$ | $e^{-z}$ |
# | add 1 | $1 + e^{-z}$ | $1$ |
# | take one over it | $1 / (1 + e^{-z})$ | $-1 / (1 + e^{-z})^2$ |
#
# Multiply the four rates. The two minus signs cancel, and we can split what is left in two:
#
# $$
# g'(z) = \frac{e^{-z}}{(1 + e^{-z})^2} = \frac{1}{1 + e^{-z}} \times \frac{e^{-z}}{1 + e^{-z}}
# $$
#
# The first fraction is $g(z)$. The two fractions add up to 1, so the second is $1 - g(z)$. Therefore
#
# $$
# g'(z) = g(z) \times \big(1 - g(z)\big)
# $$
#
# The slope is the output times one minus the output. At $z = 0$ the output is 0.5, and the slope is
# $0.5 \times 0.5 = 0.25$. At $z = 2$ the output is 0.881, and the slope is
# $0.881 \times 0.119 = 0.105$.

# %% tags=["figure"] id="figure_4"
# Figure: the sigmoid and its slope
from helpers import plots

grid = np.linspace(-7, 7, 300)
fig, (left, right) = plots.figure(columns=2)
left.plot(grid, (1 + np.tanh(grid / 2)) / 2)
right.plot(grid, 0.25 / np.cosh(grid / 2) ** 2, color=plots.ORANGE)
for point in [-5, 0, 2]:
    height, steepness = (1 + np.tanh(point / 2)) / 2, 0.25 / np.cosh(point / 2) ** 2
    near = np.array([-0.9, 0.9])
    left.plot(point + near, height + steepness * near, color=plots.ORANGE)
    left.plot(point, height, "o", color=plots.ORANGE)
    right.plot(point, steepness, "o", color=plots.ORANGE)
    right.annotate(
        f"{steepness:.3f}",
        (point, steepness),
        (-22 if point < 0 else 6, 8),
        textcoords="offset points",
    )
left.set(title="The sigmoid $g(z)$", xlabel="$z$")
right.set(title="Its slope $g'(z)$", xlabel="$z$", ylim=(0, 0.29))

# %% [markdown] id="prose_8"
# The three marked points are the same in both plots. The slope is never more than 0.25, and far from
# zero it all but vanishes. A neuron out there is called **saturated**: nudge its $z$, and its output
# hardly stirs.
#
# ### Exercise: `sigmoid_gradient`
#
# Return $g'(z)$. The argument is $z$, the sigmoid's *input*. It may be a single number or an array of
# any shape, and the result has the same shape, with a slope for each entry. In code, $g$ is
# `sigmoid`.


# %% tags=["answer"]
def sigmoid_gradient(z: np.ndarray) -> np.ndarray:
    """Return the slope of the sigmoid at z: a number, or an array of any shape."""
    ### BEGIN SOLUTION
    g = sigmoid(z)
    return g * (1 - g)
    ### END SOLUTION


# %% tags=["test"] points=1
check(sigmoid_gradient)

# %% [markdown] id="prose_9"
# ## One neuron, link by link
#
# Now for a real, if tiny, network: one input $x$, one neuron, and one example, whose target is $y$.
# Two things will keep the algebra light in this lesson. We write the weight $w$ and the bias $b$
# separately, instead of packing them into $\Theta$. And the cost is the squared error of this one
# example, which we call $C$.
#
# $$
# z = wx + b \qquad\qquad a = g(z) \qquad\qquad C = (a - y)^2
# $$

# %% tags=["figure"] id="figure_5"
# Figure: the links of one neuron
from helpers import plots

fig, ax = plots.figure(width=8, height=2.6)
plots.flow(
    ax,
    nodes={
        "w": (0, 0.6, "$w$"),
        "b": (0, -0.6, "$b$"),
        "z": (1.8, 0, "$z = wx + b$"),
        "a": (3.8, 0, "$a = g(z)$"),
        "C": (6, 0, "$C = (a - y)^2$"),
    },
    arrows=[("w", "z", "$x$"), ("b", "z", "$1$"), ("z", "a", "$g'(z)$"), ("a", "C", "$2(a - y)$")],
)

# %% [markdown] id="prose_10"
# Each arrow is a link, labelled with its rate. You know the rates into $z$ and across the sigmoid.
# The last link is a subtraction, with rate 1, and then a square, so its rate is $2(a - y)$. Multiply
# along the path from $w$ to $C$:
#
# $$
# \frac{\partial C}{\partial w}
# = \frac{\partial z}{\partial w} \times \frac{\partial a}{\partial z} \times \frac{\partial C}{\partial a}
# = x \times g'(z) \times 2(a - y)
# $$
#
# Each factor answers a question. How strong is the input to this weight? How responsive is the
# neuron just now? How wrong is the output, and in which direction?
#
# **A worked example,** with $x = 2$, $y = 1$, $w = 1.5$ and $b = -3$.
#
# | Forwards: the values | Backwards: the rates |
# |:--|:--|
# | 1. $\;z = 1.5 \times 2 - 3 = 0$ | 6. $\;\partial C / \partial w = 2 \times (-0.25) = -0.5$ |
# | 2. $\;a = g(0) = 0.5$ | 5. $\;\partial C / \partial z = 0.25 \times (-1) = -0.25$ |
# | 3. $\;C = (0.5 - 1)^2 = 0.25 \qquad$ | 4. $\;\partial C / \partial a = 2 \times (0.5 - 1) = -1$ |
#
# Read down the left column and back up the right one. The result is negative, so raising $w$ lowers
# the cost. That makes sense: the output is too low, and a larger weight would raise it.
#
# ## The bias
#
# The path from $b$ joins the path from $w$ at $z$, and from there on the two are the same. So work
# out the shared part once, as we did in step 5:
#
# $$
# \frac{\partial C}{\partial z} = g'(z) \times 2(a - y)
# $$
#
# Then each derivative is only one link away:
#
# $$
# \frac{\partial C}{\partial w} = x \times \frac{\partial C}{\partial z}
# \qquad\qquad
# \frac{\partial C}{\partial b} = 1 \times \frac{\partial C}{\partial z}
# $$
#
# In the example, $\partial C / \partial b = -0.25$. Keep your eye on $\partial C / \partial z$. It is
# the key to everything that follows.
#
# **Pause and predict.** The input is 0, and the output is wrong. Can the weight help? Can the bias?
#
# <details><summary>Show the answer</summary>
#
# The weight cannot. It is multiplied by 0, so changing it changes nothing, and
# $\partial C / \partial w = 0$. The bias can, because its first link is always 1.
#
# </details>
#
# ### Exercise: `neuron_gradients`
#
# All four arguments are single numbers. For $C = (a - y)^2$, return the pair
# $(\partial C / \partial w,\ \partial C / \partial b)$, in that order. In Python, `return p, q`
# returns a pair. Names such as `dC_dz` will help you to keep track. Python needs every `*`
# that the maths leaves out.


# %% tags=["answer"]
def neuron_gradients(w: float, b: float, x: float, y: float) -> tuple[float, float]:
    """Return (∂C/∂w, ∂C/∂b) for one neuron with input x and target y."""
    ### BEGIN SOLUTION
    z = w * x + b
    dC_dz = 2 * (sigmoid(z) - y) * sigmoid_gradient(z)
    return dC_dz * x, dC_dz
    ### END SOLUTION


# %% tags=["test"] points=2
check(neuron_gradients)

# %% [markdown] id="prose_11"
# You never have to take a derivative on trust. Here are yours for the worked example, beside what
# really happens to the cost when we nudge.


# %% tags=["demo"] id="demo_2"
def neuron_cost(w: float, b: float) -> float:
    return (sigmoid(w * 2 + b) - 1) ** 2  # x = 2 and y = 1


if ready(neuron_gradients):
    dw, db = neuron_gradients(1.5, -3.0, 2.0, 1.0)
    nudge, before = 0.001, neuron_cost(1.5, -3)
    show.table(
        ["", "your chain rule", "change ÷ nudge"],
        [
            ["∂C/∂w", dw, (neuron_cost(1.5 + nudge, -3) - before) / nudge],
            ["∂C/∂b", db, (neuron_cost(1.5, -3 + nudge) - before) / nudge],
        ],
    )

# %% [markdown] id="prose_12"
# They differ slightly, because a nudge of 0.001 is small but not infinitely small.
#
# ## A longer chain
#
# Now let that neuron feed a second one. As in lesson 3, a raised number in brackets names the layer,
# and the input is layer 1, so $a^{(1)} = x$. Each $w$ and $b$ takes the number of the layer that it
# leads *into* (unlike $\Theta$). The cost looks only at the last activation: $C = (a^{(3)} - y)^2$.

# %% tags=["figure"] id="figure_6"
# Figure: the links of two neurons
from helpers import plots

fig, ax = plots.figure(width=9, height=3)
plots.flow(
    ax,
    nodes={
        "x": (0, 0, "$x$"),
        "z2": (1.5, 0, "$z^{(2)}$"),
        "a2": (3, 0, "$a^{(2)}$"),
        "z3": (4.5, 0, "$z^{(3)}$"),
        "a3": (6, 0, "$a^{(3)}$"),
        "C": (7.8, 0, "$C$"),
        "w2": (1.5, 1, "$w^{(2)}$"),
        "b2": (1.5, -1, "$b^{(2)}$"),
        "w3": (4.5, 1, "$w^{(3)}$"),
        "b3": (4.5, -1, "$b^{(3)}$"),
    },
    arrows=[
        ("x", "z2", "$w^{(2)}$"),
        ("z2", "a2", "$g'(z^{(2)})$"),
        ("a2", "z3", "$w^{(3)}$"),
        ("z3", "a3", "$g'(z^{(3)})$"),
        ("a3", "C", "$2(a^{(3)} - y)$"),
        ("w2", "z2", "$x$"),
        ("b2", "z2", "$1$"),
        ("w3", "z3", "$a^{(2)}$"),
        ("b3", "z3", "$1$"),
    ],
)

# %% [markdown] id="prose_13"
# Again each arrow carries its rate. The second neuron is just like the one that you have done, with
# $a^{(2)}$ as its input. The only new link is the one from $a^{(2)}$ to $z^{(3)}$. Since
# $z^{(3)} = w^{(3)} a^{(2)} + b^{(3)}$, its rate is the other factor, $w^{(3)}$.
#
# Put your finger on the box marked $w^{(2)}$, and follow the arrows to $C$:
#
# $$
# \frac{\partial C}{\partial w^{(2)}}
# = x \times g'(z^{(2)}) \times w^{(3)} \times
# \underbrace{g'(z^{(3)}) \times 2(a^{(3)} - y)}_{\partial C / \partial z^{(3)}}
# $$
#
# The end of this product is something that the second neuron needs anyway. So instead of starting
# afresh from each weight, **start at the cost and walk backwards**, keeping a running product. It
# begins as $\partial C / \partial a = 2(a - y)$, for the last activation. Then, at each neuron, do the
# same three things:
#
# 1. **Cross the sigmoid.** Multiply $\partial C / \partial a$ by $g'(z)$, to get
#    $\partial C / \partial z$.
# 2. **Read off the derivatives.** The bias's is $\partial C / \partial z$. The weight's is that times
#    the neuron's input.
# 3. **Cross the weight.** Multiply $\partial C / \partial z$ by the neuron's weight, to get
#    $\partial C / \partial a$ for the neuron before.
#
# **A worked example.** Keep $x = 2$, $y = 1$ and the first neuron, so that $z^{(2)} = 0$ and
# $a^{(2)} = 0.5$. Give the second neuron $w^{(3)} = 3$ and $b^{(3)} = -0.1$. Forwards,
# $z^{(3)} = 1.4$ and $a^{(3)} = 0.8022$. Now backwards:
#
# | Step | Multiply by | Running product | Read off |
# |:--|:--|:--|:--|
# | start at the cost | | $\partial C / \partial a^{(3)} = 2(0.8022 - 1) = -0.3956$ | |
# | cross the sigmoid | $g'(1.4) = 0.1587$ | $\partial C / \partial z^{(3)} = -0.0628$ | bias: $-0.0628$; weight: $0.5$ times that, $-0.0314$ |
# | cross the weight | $w^{(3)} = 3$ | $\partial C / \partial a^{(2)} = -0.1883$ | |
# | cross the sigmoid | $g'(0) = 0.25$ | $\partial C / \partial z^{(2)} = -0.0471$ | bias: $-0.0471$; weight: $2$ times that, $-0.0942$ |
#
# **Pause and predict.** If the second neuron's weight were 0, what would the first neuron's
# derivatives be?
#
# <details><summary>Show the answer</summary>
#
# Both would be 0. Nothing that the first neuron does could reach the cost, and one zero in a product
# makes it all zero. Remember this in lesson 8, when we ask what the weights should be at the start.
#
# </details>

# %% [markdown] id="prose_14"
# The forward half is nothing new, so we give it to you. It keeps every value, since the way back
# needs them.


# %% tags=["setup"] id="setup_2"
def chain_forward(ws: np.ndarray, bs: np.ndarray, x: float) -> tuple[list, list]:
    """Return every z of a chain, and every activation, starting with the input."""
    zs, activations = [], [x]
    for w, b in zip(ws, bs):  # zip pairs each weight with its bias
        zs.append(w * activations[-1] + b)
        activations.append(sigmoid(zs[-1]))
    return zs, activations


# %% [markdown] id="prose_15"
# In code, the neurons count from 0. Neuron `i` has the weight `ws[i]`, the bias `bs[i]` and the sum
# `zs[i]`. The list of activations is one longer, because it starts with `x`, so the neuron's
# **input** is `activations[i]` and its output is `activations[i + 1]`.
#
# To count backwards, wrap a `range` in `reversed`. Here is the worked example, last neuron first.

# %% tags=["demo"] id="demo_3"
sums, values = chain_forward(np.array([1.5, 3.0]), np.array([-3.0, -0.1]), 2.0)
for i in reversed(range(2)):
    print(f"neuron {i}:  input {values[i]:.4f},  z {sums[i]:.4f},  output {values[i + 1]:.4f}")

# %% [markdown] id="prose_16"
# ### Exercise: `chain_gradients`
#
# `ws` and `bs` are arrays of floats with one entry for each neuron, and there may be any number of
# neurons, from one up. `x` and `y` are single numbers, and $C$ is the squared gap between the last
# activation and `y`.
#
# Return `(dws, dbs)`: two arrays (or lists) as long as `ws`, in which `dws[i]` is the derivative of $C$ by
# `ws[i]`, and `dbs[i]` is its derivative by `bs[i]`. Call `chain_forward`, then follow the three
# steps in a loop. `np.zeros(n)` makes an array of `n` zeros for you to fill in.


# %% tags=["answer"]
def chain_gradients(
    ws: np.ndarray, bs: np.ndarray, x: float, y: float
) -> tuple[np.ndarray, np.ndarray]:
    """Return (dws, dbs), the derivatives of C by each weight and each bias of the chain."""
    ### BEGIN SOLUTION
    zs, activations = chain_forward(ws, bs, x)
    dws, dbs = np.zeros(len(ws)), np.zeros(len(bs))
    dC_da = 2 * (activations[-1] - y)
    for i in reversed(range(len(ws))):
        dC_dz = dC_da * sigmoid_gradient(zs[i])
        dws[i] = dC_dz * activations[i]
        dbs[i] = dC_dz
        dC_da = dC_dz * ws[i]
    return dws, dbs
    ### END SOLUTION


# %% tags=["test"] points=3
check(chain_gradients)

# %% [markdown] id="prose_17"
# ### Lab: follow a nudge
#
# Each number line is one quantity in the chain, and shows how far it moves when you nudge a
# **parameter**, which is the word for a weight or a bias.
# The lab compares the real change in $C$ with what your `chain_gradients` predicts. Its menu counts
# the neurons from 1, so "neuron 1" is the one with `ws[0]`, which the maths calls $w^{(2)}$.
#
# 1. **Try.** Follow the nudge from line to line. Is each move about the one before it, times the rate
#    on the link?
# 2. **Predict.** What happens to the gap between the predicted and the actual change as **Nudge**
#    shrinks from 0.5 to 0.05? Try it.
# 3. **Explain.** Use **Value** to make the neuron as wrong as you can. The cost is now near its
#    highest, yet a nudge does almost nothing. At which link does the nudge die?
# 4. **Predict.** Put **Value** back near 1, set **Neurons** to 3, and keep the weight of neuron 1 as the
#    **Parameter**. Will more or less of the nudge reach $C$ than with one neuron?

# %% tags=["demo"] id="demo_4"
labs.nudge(chain_gradients)

# %% [markdown] id="prose_18"
# <details><summary>Show what to notice</summary>
#
# A derivative describes small nudges, so the prediction improves as the nudge shrinks. When the
# neuron is sure and wrong, the nudge dies between $z$ and $a$, because the sigmoid is saturated. This
# is the plateau that squared error had in the last lesson. In a longer chain, every sigmoid
# multiplies the nudge by 0.25 at most, so unless the weights are large, less and less of it arrives.
# Lesson 10 comes back to that.
#
# </details>
#
# ## Paths add up
#
# Real layers have several neurons, and that needs just one more rule.
#
# Suppose that you work one extra hour. You earn 12 pounds more in wages, and you spend 3 pounds more
# on childcare. The hour reaches your savings by two routes, and its whole effect is their sum:
# $12 - 3 = 9$ pounds.
#
# A hidden unit is like that hour. It feeds *every* unit of the next layer, so a nudge to its
# activation reaches the cost by several paths at once. **Multiply along each path, then add the
# paths.**

# %% tags=["figure"] id="figure_7"
# Figure: the two paths from one unit
from helpers import plots

fig, ax = plots.figure(width=6.5, height=3.3)
plots.network(
    ax,
    [3, 2],
    unit_labels=[["$a_1$", "$a_2$", "$a_3$"], ["$z_1$", "$z_2$"]],
    weight_labels=[[["", -2, ""], ["", 1, ""]]],
    highlight=[(0, 1, 0), (0, 1, 1)],
)
ax.text(3.1, 0.5, r"$\partial C / \partial z_1 = 0.2$", va="center", size=12)
ax.text(3.1, -0.5, r"$\partial C / \partial z_2 = -0.1$", va="center", size=12)
ax.set_xlim(-0.6, 5)

# %% [markdown] id="prose_19"
# Here three units feed two. Suppose that the walk backwards has already given us
# $\partial C / \partial z$ for the two on the right. The unit $a_2$ has two paths to the cost. Along
# each, the rate is the weight that it crosses, times the $\partial C / \partial z$ that it reaches:
#
# $$
# \frac{\partial C}{\partial a_2} = (-2) \times 0.2 \;+\; 1 \times (-0.1) = -0.5
# $$
#
# The layer's weights form a matrix $W$, which is $\Theta$ without its bias column. From here on, "in" is
# the number of units that go into a matrix, and "out" is the number that come out. So lesson 3's
# (to, from + 1) reads (out, in + 1), and $W$ has shape (out, in). As in $\Theta$, $W_{ij}$ runs from
# unit $j$ on the left to unit $i$ on the right. In this example,
#
# $$
# W = \begin{bmatrix} 1 & \mathbf{-2} & 0.5 \\ 3 & \mathbf{1} & -1 \end{bmatrix}
# \qquad\text{and in general}\qquad
# \frac{\partial C}{\partial a_j} = \sum_i W_{ij} \, \frac{\partial C}{\partial z_i}
# $$
#
# A **row** of $W$ holds the weights that *arrive* at one unit, and the forward pass adds along rows.
# A **column** holds the weights that *leave* one unit, so the way back adds down columns.
#
# **Pause and predict.** Work out the derivatives by the other two activations.
#
# <details><summary>Show the answer</summary>
#
# The first column gives $1 \times 0.2 + 3 \times (-0.1) = -0.1$. The third gives
# $0.5 \times 0.2 + (-1) \times (-0.1) = 0.2$. So the three derivatives are $(-0.1,\ -0.5,\ 0.2)$.
#
# </details>

# %% [markdown] id="prose_20"
# ### Exercise: `add_up_paths`
#
# `W` has shape (out, in), with no bias column. `dC_dz` has shape (out,), and holds
# $\partial C / \partial z$ for each unit that `W` leads to. Return an array of shape (in,) that holds
# $\partial C / \partial a$ for each unit that `W` leads from.
#
# A loop will do, and so will one `@`. Recall that a matrix `@` a vector takes a dot product with each
# *row* of the matrix, and that `.T` turns columns into rows. (In code, you cannot name a size `in`,
# which is a reserved word.)


# %% tags=["answer"]
def add_up_paths(W: np.ndarray, dC_dz: np.ndarray) -> np.ndarray:
    """Return ∂C/∂a for the units that feed a layer, given that layer's W and ∂C/∂z."""
    ### BEGIN SOLUTION
    return W.T @ dC_dz
    ### END SOLUTION


# %% tags=["test"] points=1
check(add_up_paths)

# %% [markdown] id="prose_21"
# ## A whole network, one example
#
# We have all the parts. Each layer now has a matrix $W$ of shape (out, in) and a vector of biases $b$
# of shape (out,). The input, the target, and each layer's $z$ and $a$ are one-dimensional arrays. The
# cost adds over the outputs:
#
# $$
# C = \sum_k (a_k - y_k)^2
# $$
#
# Each output $a_k$ appears in only one term of that sum, so its derivative is $2(a_k - y_k)$, as
# before. The walk backwards has the same steps as it had in the chain:
#
# | Step | In a chain | In a network | Shape |
# |:--|:--|:--|:-:|
# | start at the cost | $2(a - y)$ | the same, for each output | (out,) |
# | cross the sigmoid | multiply by $g'(z)$ | the same, for each unit | (out,) |
# | read off the biases | $\partial C / \partial z$ | the same, for each unit | (out,) |
# | read off the weights | $\partial C / \partial z$ times the input | **every** $\partial C / \partial z_i$ times **every** input $a_j$ | (out, in) |
# | cross the weights | multiply by $w$ | **add up the paths** | (in,) |
#
# Only the fourth row still needs a word. The weight $W_{ij}$ multiplies $a_j$, and it feeds $z_i$ and
# nothing else. So its derivative comes from the two ends of its own connection:
#
# $$
# \frac{\partial C}{\partial W_{ij}} = \frac{\partial C}{\partial z_i} \times a_j
# $$
#
# For all the weights at once, that is a multiplication table, with a row for each $i$ and a column
# for each $j$. It is called the **outer product**, and `np.outer` makes it. Here it is for the layer
# in the picture, when the three activations are 0.9, 0.5 and 0.1.

# %% tags=["demo"] id="demo_5"
at_the_ends = np.array([0.2, -0.1])  # ∂C/∂z, shape (2,)
at_the_starts = np.array([0.9, 0.5, 0.1])  # a, shape (3,)
show.matrix(np.outer(at_the_ends, at_the_starts), "row", "column", "∂C/∂W, shape (2, 3)")

# %% [markdown] id="prose_22"
# It has the shape of $W$, with each derivative in the place of its weight. In each row, the
# first entry is the largest in size: the weights that matter most leave the most active unit.
#
# The forward half is given again. It differs from `chain_forward` only in having `@` for `*`.


# %% tags=["setup"] id="setup_3"
def example_forward(Ws: list, bs: list, x: np.ndarray) -> tuple[list, list]:
    """Return every layer's z for one example, and every layer's activations, starting with x."""
    zs, activations = [], [x]
    for W, b in zip(Ws, bs):
        zs.append(W @ activations[-1] + b)
        activations.append(sigmoid(zs[-1]))
    return zs, activations


# %% [markdown] id="prose_23"
# The layers' derivatives have different shapes, so they go in a list rather than an array. You will
# meet them last first, and `insert(0, item)` puts an item at the *front* of a list.

# %% tags=["demo"] id="demo_6"
found = []
for name in ["last", "middle", "first"]:
    found.insert(0, name)
print(found)

# %% [markdown] id="prose_24"
# ### Exercise: `example_gradients`
#
# `Ws` and `bs` are lists with one item for each layer, at any depth. `Ws[i]` has shape (out, in), and
# `bs[i]` has shape (out,). `x` is one example, of shape (n,), and `y` is its target, of shape (K,).
#
# For $C = \sum_k (a_k - y_k)^2$, return `(dWs, dbs)`: two lists, in the same order and with the same
# shapes as `Ws` and `bs`. Start from your `chain_gradients`, and change what the table says has
# changed. `example_forward`, `sigmoid_gradient` and `add_up_paths` are all there to be used.


# %% tags=["answer"]
def example_gradients(
    Ws: list[np.ndarray], bs: list[np.ndarray], x: np.ndarray, y: np.ndarray
) -> tuple[list, list]:
    """Return (dWs, dbs) for one example: two lists, with the shapes of Ws and bs."""
    ### BEGIN SOLUTION
    zs, activations = example_forward(Ws, bs, x)
    dWs, dbs = [], []
    dC_da = 2 * (activations[-1] - y)
    for i in reversed(range(len(Ws))):
        dC_dz = dC_da * sigmoid_gradient(zs[i])
        dWs.insert(0, np.outer(dC_dz, activations[i]))
        dbs.insert(0, dC_dz)
        dC_da = add_up_paths(Ws[i], dC_dz)
    return dWs, dbs
    ### END SOLUTION


# %% tags=["test"] points=4
check(example_gradients)

# %% [markdown] id="prose_25"
# ## Learning AND
#
# In lesson 2 you found weights for AND by thinking. Now a neuron will find them by gradient descent.
# It starts with all three numbers at zero. We show it the four rows of the truth table in turn, and
# after each one we take a step against your gradient.
#
# **Pause and predict.** What signs will the two weights and the bias end up with?
#
# <details><summary>Show the answer</summary>
#
# Both weights will be positive, since each input counts in favour. The bias will be negative, and
# large enough to outweigh one input but not both. That is the pattern of $(-30, 20, 20)$.
#
# </details>

# %% tags=["demo"] id="demo_7"
X_gate = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
Y_gate = np.array([[0], [0], [0], [1]])  # AND

if ready(example_gradients):
    weights, biases = np.zeros((1, 2)), np.zeros(1)
    rate, history = 2.0, []
    for _ in range(300):
        for inputs, target in zip(X_gate, Y_gate):
            by_weights, by_biases = example_gradients([weights], [biases], inputs, target)
            weights -= rate * by_weights[0]
            biases -= rate * np.array(by_biases[0])
        outputs = sigmoid(X_gate @ weights.T + biases)
        history.append(np.mean((outputs - Y_gate) ** 2))

    show.curves({"cost": history}, x_label="passes through the truth table", y_label="average C")
    show.table(
        ["x₁", "x₂", "target", "output"], zip(*X_gate.T, Y_gate[:, 0], outputs[:, 0].round(2))
    )
    print("bias:", biases.round(1), " weights:", weights.round(1))

# %% [markdown] id="prose_26"
# The cost falls, and every output ends within 0.1 of its target. Nobody told the neuron what its
# weights should be. It had four examples and your derivatives.
#
# Change `Y_gate` to OR, and run the cell again. Then try XNOR, `[[1], [0], [0], [1]]`. The cost stays
# high, as it must: no gradient can give one neuron a boundary that is not a straight line. The next
# lesson ends by training a hidden layer to do it.
#
# ## Recap
#
# - A **derivative** is a sensitivity: the change in a result divided by the small nudge that caused
#   it. The **gradient** holds one for each weight and bias, and it points uphill.
# - Rates **multiply** along a path and **add** across paths.
# - The sigmoid's slope is $g(z)\,(1 - g(z))$. It is at most 0.25, and near 0 when the neuron is
#   saturated.
# - Go forwards for the values, then backwards for the rates, with a running product.
# - Once you have a unit's $\partial C / \partial z$, that is its bias's derivative. Multiply it by
#   an input to get the derivative for that input's weight.
#
# ## Written question
#
# A single neuron gives a badly wrong output for one example, and yet $\partial C / \partial w$ is
# almost zero, so its weight hardly moves. Use the three links of the chain to describe **two**
# different ways in which this can happen. In each case, would the bias still learn? Explain in four
# to six sentences.

# %% [markdown] tags=["written"] points=2
# The derivative is the product of three rates, x, g′(z) and 2(a − y), so it is almost zero if any one
# of them is. The output is badly wrong, so the last one is not small, which leaves the other two.
# First, the input x may be almost zero, so that changing the weight hardly changes z; the bias still
# learns, because its first link is 1 instead of x. Second, the neuron may be saturated on the wrong
# side, with z far from zero, so that g′(z) is tiny and a change in z hardly changes the output. That
# link is on the bias's path too, so then both the weight and the bias learn very slowly. A small
# gradient therefore does not prove that the answer is good.

# %% [markdown] id="prose_27"
# ## Your progress
#
# When you are studying on your own, `model_answer(5)` opens our
# answer to the written question, and `solution(chain_gradients)` opens a worked solution, as it does
# for any exercise.

# %% tags=["demo"] id="demo_8"
progress()

# %% [markdown] id="prose_28"
# The walk backwards that you have just written has a name. It remains to fit it to our real cost, and to
# thousands of examples at once.
#
# **Next:** [6. Backpropagation: every gradient in one sweep](06_backpropagation.ipynb)
