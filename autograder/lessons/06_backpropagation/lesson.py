# ---
# jupyter:
#   summary: "Every weight's gradient, in one pass backwards."
# ---

# %% [markdown] id="prose"
# # 6. Backpropagation: every gradient in one sweep
#
# You could find the digit reader's gradient by nudging: change one weight, run the network, note the
# cost, and do it again for each of its 19,885 weights and biases. That is 19,885 forward passes for
# one step downhill. Can we get all of those derivatives for the price of two or three?
#
# We can, and you already have the idea: it is the walk backwards of the last lesson. Its name is
# **backpropagation**. In this lesson you will fit it to the real cost $J$, and make it handle all the
# examples at once. By the end you will be able to:
#
# - say what the quantity $\delta$ (delta) is, and compute it for every layer;
# - explain why the sigmoid's slope vanishes from the output layer, but not from the others;
# - turn $\delta$ into the gradient of a whole layer with one matrix product;
# - write `backprop` for any depth, and watch it learn XNOR.
#
# **Time:** about 75 minutes. You will write four short functions, and then a loop that joins them.
#
# As before, `hint(output_delta)` gives a hint for that exercise. The folded cell brings in `sigmoid`,
# `sigmoid_gradient`, `add_up_paths`, `add_bias`, `layer`, `forward`, `predict`, `one_hot`, `cross_entropy`,
# `penalty` and `cost`.

# %% tags=["setup"] id="setup"
import numpy as np

from helpers import check, datasets, hint, labs, model_answer, progress, ready, show, solution

# %% tags=["earlier"]
from earlier_lessons import (
    add_bias,
    add_up_paths,
    cost,
    cross_entropy,
    forward,
    layer,
    one_hot,
    penalty,
    predict,
    sigmoid,
    sigmoid_gradient,
)

# %% [markdown] id="prose_2"
# ## Two notations, one network
#
# The last lesson made things as simple as it could. Now we go back to the set-up of lessons 3 and 4.
#
# | | Last lesson | This lesson |
# |:--|:--|:--|
# | Parameters | $W$ and $b$, apart | $\Theta$, with the biases in column 0 |
# | Cost of one example, $C$ | squared error | cross-entropy |
# | Examples | one, as a vector | $m$, as the rows of a matrix |
# | Penalty | none | $\lambda / (2m)$ times the squared weights |
#
# One detail can trip you up. $W$ and $b$ took the number of the layer that they lead *into*, but
# $\Theta$ takes the number of the layer that it leads *from*:
#
# $$
# \Theta^{(l)} = \big[\; b^{(l+1)} \;\big|\; W^{(l+1)} \;\big]
# $$
#
# So $\Theta^{(l)}_{ij}$ runs from unit $j$ of layer $l$ to unit $i$ of layer $l + 1$. In the maths,
# units count from 1, and $j = 0$ is the bias unit, whose activation is always 1. A bias is then just
# a weight whose input is 1.
#
# Our goal is the derivative of $J$ by every entry of every $\Theta$. We will follow one small network
# all the way there. Here is its forward pass for the example $x = (1, 2)$, whose target is
# $y = (1, 0)$.
#
# $$
# \Theta^{(1)} = \left[\begin{array}{r|rr} -1 & 2 & -0.5 \\ 0.4 & -1 & 1 \end{array}\right]
# \qquad
# \Theta^{(2)} = \left[\begin{array}{r|rr} 0.25 & 1 & -2 \\ -0.3 & 3 & -1 \end{array}\right]
# $$

# %% tags=["figure"] id="figure"
# Figure: the forward pass of a small network
from helpers import plots

fig, ax = plots.figure(width=7.5, height=3.7)
plots.network(
    ax,
    [2, 2, 2],
    bias=True,
    unit_labels=[["1", "2"], ["0.50", "0.80"], ["0.30", "0.60"]],
    layer_labels=["layer 1: input", "layer 2: hidden", "layer 3: output"],
)
ax.text(5.7, 0.5, "target 1", va="center")
ax.text(5.7, -0.5, "target 0", va="center")
ax.set_xlim(-0.8, 6.6)

# %% [markdown] id="prose_3"
# Each circle shows its activation. The first hidden unit, for instance, has
# $z = -1 + 2 \times 1 - 0.5 \times 2 = 0$, and $g(0) = 0.5$. We will work with these values as they are
# shown, rounded to two decimals.
# The first output is too low, and the second is too high.
#
# ## What δ means
#
# In the last lesson, everything hung on $\partial C / \partial z$. Once you had that for a unit, the
# derivatives of its bias and its weights were one multiplication away. It is so useful that it has a
# letter of its own, **delta**:
#
# $$
# \delta^{(l)}_j = \frac{\partial C}{\partial z^{(l)}_j}
# $$
#
# It answers this question: *if the weighted sum of unit $j$ in layer $l$ were a little larger, how
# fast would this example's cost rise?* A positive $\delta$ means that $z$ should come down, and a
# negative one that it should go up. You will often hear $\delta$ called the unit's "error", but it is
# a derivative, and it has a sign.
#
# - Every unit that has a $z$ has a $\delta$. Inputs and bias units have neither.
# - $C$ is the cost of **one** example, so each example has its own $\delta$s. We keep them in one row
#   per example, so a layer's $\delta$ has the same shape as its activations: (m, units).
# - There is no $1/m$ in $\delta$. We will average later, once.
#
# The plan has three parts. Find $\delta$ at the output. Pass it back, layer by layer. Turn each
# $\delta$ into the derivatives of the weights.
#
# ## The output layer
#
# Take one output unit, with activation $a = g(z)$ and target $y$. From $z$ to the cost there are two
# links, $z \to a \to C$. The rate of the first is the sigmoid's slope, which we can write in terms of
# the activation: $g'(z) = a(1 - a)$.
#
# For the second we need one new derivative: **the rate of $\log u$ is $1/u$**. (Try a nudge:
# $\log 2.01 - \log 2 = 0.005$, which is $\tfrac{1}{2} \times 0.01$.) The target is 1 or 0, so take
# the two cases in turn.
#
# **When $y = 1$,** the loss is $-\log a$, whose rate is $-1/a$. Multiply the two links:
#
# $$
# \delta = a(1 - a) \times \frac{-1}{a} = -(1 - a) = a - 1
# $$
#
# **When $y = 0$,** the loss is $-\log(1 - a)$. This is a little chain of its own. Subtracting $a$
# from 1 has rate $-1$, the log has rate $1/(1 - a)$, and the minus in front has rate $-1$. Together
# they make $1/(1 - a)$:
#
# $$
# \delta = a(1 - a) \times \frac{1}{1 - a} = a = a - 0
# $$
#
# Both cases say the same thing. In the last layer, which we call layer $L$,
#
# $$
# \boxed{\;\delta^{(L)} = a^{(L)} - y\;}
# $$
#
# It is the output minus the target. The other outputs' losses do not depend on this unit's $z$, so
# they add nothing. In our network,
#
# $$
# \delta^{(3)} = (0.3 - 1,\ 0.6 - 0) = (-0.7,\ 0.6)
# $$
#
# The first $z$ should go up, and the second should come down.
#
# ### Exercise: `output_delta`
#
# `H` holds the outputs and `Y` the targets, both of shape (m, K). Return the output layer's $\delta$,
# also of shape (m, K), and leave the arguments unchanged. It really is as short as it seems.


# %% tags=["answer"]
def output_delta(H: np.ndarray, Y: np.ndarray) -> np.ndarray:
    """Return δ of the output layer under cross-entropy, with one row per example."""
    ### BEGIN SOLUTION
    return H - Y
    ### END SOLUTION


# %% tags=["test"] points=1
check(output_delta)

# %% [markdown] id="prose_4"
# ## Where the slope went
#
# In the last lesson, the output's $\partial C / \partial z$ was $2(a - y)\,g'(z)$. Now it is plain
# $a - y$. Did we forget the slope? Almost everyone asks this, and books that use
# different costs seem to contradict each other over it.
#
# The slope is still there. The method is the same, but the cost is different:
#
# | Cost | $\partial C / \partial a$ | $\times$ the slope | $= \delta$ |
# |:--|:-:|:-:|:-:|
# | squared error | $2(a - y)$ | $a(1 - a)$ | $2(a - y)\,a(1 - a)$ |
# | cross-entropy | $\dfrac{a - y}{a(1 - a)}$ | $a(1 - a)$ | $a - y$ |
#
# (Put $y = 1$ or $y = 0$ into that fraction, and you get the two rates that we found above.) The
# derivative of cross-entropy has the sigmoid's slope *underneath* it, so the two **cancel**. If you
# multiplied $a - y$ by the slope, you would be counting it twice.
#
# **Pause and predict.** The target is 1, and the output is 0.01. What is $\delta$ under each cost?
#
# <details><summary>Show the answer</summary>
#
# Under squared error it is $2 \times (-0.99) \times 0.01 \times 0.99 \approx -0.02$. Under
# cross-entropy it is $-0.99$, which is fifty times as large.
#
# </details>

# %% tags=["figure"] id="figure_2"
# Figure: δ under the two costs
from helpers import plots

grid = np.linspace(-7, 7, 300)
output = 1 / (1 + np.exp(-grid))
fig, (left, right) = plots.figure(columns=2)
left.plot(grid, 1 - output, label="cross-entropy")
left.plot(grid, 2 * output * (1 - output) ** 2, "--", label="squared error")
left.set(
    title="How hard the neuron is pushed",
    xlabel="$z$, from sure and wrong to sure and right",
    ylabel="size of $δ$",
)
left.legend()
for name, style, push in [
    ("cross-entropy", "-", lambda h: 1 - h),
    ("squared error", "--", lambda h: 2 * h * (1 - h) ** 2),
]:
    position, track = -5.0, []
    for _ in range(140):
        track.append(1 / (1 + np.exp(-position)))
        position += push(track[-1])
    right.plot(track, style, label=name)
right.set(
    title="Learning from a bad start, $z = -5$", xlabel="steps of gradient descent", ylabel="output"
)

# %% [markdown] id="prose_5"
# The target is 1 in both plots. On the left, squared error gives up where the neuron is most wrong,
# because the sigmoid is flat there. Cross-entropy gets steeper at exactly the pace at which the
# sigmoid gets flatter, so the worse the mistake, the harder the push. On the right is the result,
# when only a bias is trained, with a learning rate of 1. One neuron recovers in about ten steps, and
# the other lies almost still for sixty.
#
# The cancelling happens only at the output, where the log meets the sigmoid. **Hidden layers keep
# their slopes.**
#
# ## Passing δ back
#
# A hidden unit has no target, so it has nothing to subtract. It matters only through the units that
# it feeds. As in the last lesson, we take two steps:
#
# 1. **Add up the paths.** For each unit of the next layer, multiply its $\delta$ by the weight that
#    leads to it. The sum is $\partial C / \partial a$.
# 2. **Cross the sigmoid.** Multiply by this unit's own slope, $a(1 - a)$, to reach $z$.
#
# $$
# \boxed{\;\delta^{(l)}_j = \Big( \sum_i \delta^{(l+1)}_i \, \Theta^{(l)}_{ij} \Big)
# \times a^{(l)}_j \big(1 - a^{(l)}_j\big)\;}
# $$

# %% tags=["figure"] id="figure_3"
# Figure: passing δ back to one hidden unit
from helpers import plots

fig, ax = plots.figure(width=7.5, height=3.3)
plots.network(
    ax,
    [2, 2],
    bias=True,
    unit_labels=[["0.50", "0.80"], ["0.30", "0.60"]],
    weight_labels=[[["", 1, ""], ["", 3, ""]]],
    layer_labels=["layer 2: hidden", "layer 3: output"],
    highlight=[(0, 0, 0), (0, 0, 1)],
)
for place, words, side in [
    ((3.1, 0.5), "$δ^{(3)}_1 = -0.7$", "left"),
    ((3.1, -0.5), "$δ^{(3)}_2 = 0.6$", "left"),
    ((-0.5, 0), "$δ^{(2)}_1 = \\;?$", "right"),
    ((-0.5, 1), "no $δ$", "right"),
]:
    ax.text(*place, words, ha=side, va="center", size=12)
ax.set_xlim(-1.8, 4.5)

# %% [markdown] id="prose_6"
# **A worked example.** The first hidden unit reaches the outputs through the weights 1 and 3. Its two
# paths add up to $(-0.7) \times 1 + 0.6 \times 3 = 1.1$. The outputs disagree: the first wants this
# unit higher, and the second wants it lower. The second wins, because its connection is the stronger.
# The unit's slope is $0.5 \times 0.5 = 0.25$, so
#
# $$
# \delta^{(2)}_1 = 1.1 \times 0.25 = 0.275
# $$
#
# **Pause and predict.** The second hidden unit has activation 0.8, and its outgoing weights are −2
# and −1. What is its $\delta$?
#
# <details><summary>Show the answer</summary>
#
# Its paths add up to $(-0.7) \times (-2) + 0.6 \times (-1) = 0.8$. Its slope is
# $0.8 \times 0.2 = 0.16$. So $\delta^{(2)}_2 = 0.8 \times 0.16 = 0.128$.
#
# </details>

# %% [markdown] id="prose_7"
# Three things matter when you turn this into code.
#
# **Drop the bias column.** Column 0 of $\Theta$ holds the weights that leave the bias unit. That unit
# is the constant 1, and nothing feeds it, so there is nothing to pass back to. We use only the other
# columns, which are the last lesson's $W$.
#
# **Let the shapes guide the product.** The examples are now rows, so $\delta$ goes on the *left*. Each
# of its rows meets each column of $W$, and a column holds the weights that leave one unit:
#
# $$
# \underbrace{\begin{bmatrix} -0.7 & 0.6 \end{bmatrix}}_{\delta^{(3)}:\ (m,\ \text{out})}
# \;\underbrace{\begin{bmatrix} 1 & -2 \\ 3 & -1 \end{bmatrix}}_{W:\ (\text{out},\ \text{in})}
# = \underbrace{\begin{bmatrix} 1.1 & 0.8 \end{bmatrix}}_{\partial C / \partial a:\ (m,\ \text{in})}
# $$
#
# Here "in" counts the units of this layer, and "out" those of the next. More examples simply add more
# rows. With $\delta$ on the left, $W$ needs no transpose. (In the last lesson it needed one only when
# the vector stood on its right.)
#
# **Take the slope from the activation.** `forward` keeps each $a$, but not each $z$. That is enough,
# because the slope is $a(1 - a)$, entry by entry. Do not hand $a$ to `sigmoid_gradient`, which
# expects $z$ and would apply the sigmoid a second time.
#
# ### Exercise: `hidden_delta`
#
# | Argument | Shape | Holds |
# |:--|:--|:--|
# | `theta` | (out, in + 1) | the weights from this hidden layer to the next layer, biases included |
# | `delta_next` | (m, out) | the next layer's $\delta$ |
# | `A` | (m, in) | this layer's activations, with no bias column |
#
# Return this layer's $\delta$, which has the shape of `A`. Your `add_up_paths` takes one example at a
# time, so it would need a loop over the rows. The product above does them all at once.


# %% tags=["answer"]
def hidden_delta(theta: np.ndarray, delta_next: np.ndarray, A: np.ndarray) -> np.ndarray:
    """Return δ of the hidden layer whose activations are A and whose outgoing weights are theta."""
    ### BEGIN SOLUTION
    dC_dA = delta_next @ theta[:, 1:]
    return dC_dA * A * (1 - A)
    ### END SOLUTION


# %% tags=["test"] points=3
check(hidden_delta)

# %% [markdown] id="prose_8"
# ## Two weights by hand
#
# Now for the reward. A weight multiplies the activation at its start, and adds the result to the $z$
# at its end. So its derivative is the product of its two ends:
#
# $$
# \boxed{\;\frac{\partial C}{\partial \Theta^{(l)}_{ij}} = \delta^{(l+1)}_i \times a^{(l)}_j\;}
# $$
#
# For a bias, $j = 0$ and the activation is 1, so the derivative is $\delta$ itself.
#
# You have seen this before. In lesson 1, logistic regression moved each weight against
# $(h - y) \times x$, and its bias against $h - y$. That is this formula, for a network with no hidden
# layer: it was gradient descent on cross-entropy all along.
#
# Let us do one weight from each matrix of our network.

# %% tags=["figure"] id="figure_4"
# Figure: the paths from two weights
from helpers import plots

fig, axes = plots.figure(columns=2, width=9, height=2.8)
for ax, title, edges in [
    (axes[0], r"$\Theta^{(2)}_{11}$ has one path to the cost", [(1, 0, 0)]),
    (axes[1], r"$\Theta^{(1)}_{12}$ has two", [(0, 1, 0), (1, 0, 0), (1, 0, 1)]),
]:
    plots.network(
        ax,
        [2, 2, 2],
        bias=True,
        unit_labels=[["1", "2"], ["0.5", "0.8"], ["0.3", "0.6"]],
        highlight=edges,
    )
    ax.set_title(title)

# %% [markdown] id="prose_9"
# **On the left,** $\Theta^{(2)}_{11}$ runs from the first hidden unit to the first output:
#
# $$
# \frac{\partial C}{\partial \Theta^{(2)}_{11}} = \delta^{(3)}_1 \times a^{(2)}_1 = -0.7 \times 0.5 = -0.35
# $$
#
# **On the right,** $\Theta^{(1)}_{12}$ runs from the second input to the first hidden unit, and from
# there its effect spreads to *both* outputs. Here is the chain rule in full, with a term for each
# path:
#
# $$
# \frac{\partial C}{\partial \Theta^{(1)}_{12}}
# = \underbrace{2}_{\text{input}} \times \underbrace{0.25}_{\text{slope}} \times
# \big(\underbrace{1 \times (-0.7)}_{\text{by output 1}} + \underbrace{3 \times 0.6}_{\text{by output 2}}\big)
# = 0.55
# $$
#
# But everything after the 2 is just $\delta^{(2)}_1 = 0.275$, which we had already. That is the point
# of $\delta$: it sums up all that happens beyond a unit, however many paths there are. Let us test
# both answers by nudging, with `cost` from lesson 4.

# %% tags=["demo"] id="demo"
small = [np.array([[-1, 2, -0.5], [0.4, -1, 1]]), np.array([[0.25, 1, -2], [-0.3, 3, -1]])]
X_one, Y_one = np.array([[1.0, 2.0]]), np.array([[1.0, 0.0]])

rows = []
# In code, matrices and rows count from 0. Columns match the maths, as column 0 is the bias.
for name, which, row, column, by_hand in [("Θ⁽²⁾₁₁", 1, 0, 1, -0.35), ("Θ⁽¹⁾₁₂", 0, 0, 2, 0.55)]:
    nudged = [theta.copy() for theta in small]
    nudged[which][row, column] += 0.0001
    change = cost(nudged, X_one, Y_one, 0) - cost(small, X_one, Y_one, 0)
    rows.append([name, by_hand, change / 0.0001])
show.table(["weight", "by hand", "change ÷ nudge"], rows)

# %% [markdown] id="prose_10"
# They agree, up to our rounding of the activations.
#
# That settles one example. But $J$ is the *average* of $C$ over the examples, *plus* the penalty. A
# nudge to a weight moves each part of a sum separately, so the derivative of a sum is the sum of the
# derivatives. We can deal with the two parts one at a time, and the penalty is the easier.
#
# ## The gradient of the penalty
#
# The penalty is $\frac{\lambda}{2m}$ times the sum of the squared weights. Nudge one weight, and only
# its own square changes. The rate of a square is twice the weight, and that 2 cancels the one that
# we put underneath in lesson 4:
#
# $$
# \frac{\partial\, \text{penalty}}{\partial \Theta_{ij}} =
# \begin{cases} \dfrac{\lambda}{m}\,\Theta_{ij} & \text{for a weight, } j \ge 1 \\[1ex]
# 0 & \text{for a bias, } j = 0 \end{cases}
# $$
#
# The biases are not in the penalty, so it does not change when they do. With $\lambda = 0.3$ and
# $m = 3$, the factor is 0.1:
#
# $$
# \Theta^{(2)} = \left[\begin{array}{r|rr} 0.25 & 1 & -2 \\ -0.3 & 3 & -1 \end{array}\right]
# \quad\longrightarrow\quad
# \left[\begin{array}{r|rr} 0 & 0.1 & -0.2 \\ 0 & 0.3 & -0.1 \end{array}\right]
# $$
#
# Each entry has the sign of its weight, so a step *against* this gradient shrinks every weight
# towards zero. That is why this penalty is also known as **weight decay**.
#
# You will want an array with zeros in one column. Assigning a number to a slice writes it into every
# entry of that slice. Take care which array you write into: as in lesson 1, a second name is not a
# second array, but arithmetic, like `.copy()`, does make a new one.

# %% tags=["demo"] id="demo_2"
original = np.array([[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]])
doubled = 2 * original
doubled[:, 2] = -1
print("the new array, with column 2 overwritten:", doubled, sep="\n")
print("the original, as it was:", original, sep="\n")

# %% [markdown] id="prose_11"
# ### Exercise: `penalty_gradient`
#
# `theta` is **one** matrix of floats, not a list. Return an array of the same shape that holds the
# derivative of the penalty by each entry, with zeros in column 0. Do not change `theta`.


# %% tags=["answer"]
def penalty_gradient(theta: np.ndarray, lam: float, m: int) -> np.ndarray:
    """Return the derivative of the penalty by each entry of theta."""
    ### BEGIN SOLUTION
    gradient = lam / m * theta
    gradient[:, 0] = 0
    return gradient
    ### END SOLUTION


# %% tags=["test"] points=1
check(penalty_gradient)

# %% [markdown] id="prose_12"
# ## From one example to many
#
# For one example, the derivatives of a whole $\Theta$ form the multiplication table that you met in
# the last lesson: the outer product of the next layer's $\delta$ with this layer's activations, with
# a 1 put in front for the bias.
#
# Every example has its own table, and its own opinion about each weight. We add the tables up in a
# matrix called $\Delta$, a capital delta. Then we divide by $m$, and add the penalty's gradient. The
# result is called $D$:
#
# $$
# \boxed{\;D^{(l)} = \frac{1}{m}\,\Delta^{(l)} + \text{the penalty's gradient}\;}
# $$
#
# $D^{(l)}$ has the shape of $\Theta^{(l)}$, and each entry is the derivative of $J$ by the entry of
# $\Theta^{(l)}$ in the same place. It is what we set out to find. Here is $\Delta^{(2)}$ by a loop,
# for our example and two more, whose numbers we have made up.

# %% tags=["demo"] id="demo_3"
deltas = np.array([[-0.7, 0.6], [0.2, -0.4], [0.2, 0.1]])  # δ of layer 3, one row per example
hidden = np.array([[0.5, 0.8], [0.9, 0.5], [0.1, 0.4]])  # activations of layer 2

Delta = np.zeros((2, 3))
for one_delta, one_input in zip(deltas, add_bias(hidden)):
    table = np.outer(one_delta, one_input)
    Delta += table
    print(table, "\n")
print("Their sum, Δ:", Delta.round(2), sep="\n")

# %% [markdown] id="prose_13"
# You can find our $-0.35$ in the first table. Follow that entry through all three:
#
# $$
# \Delta_{11} = (-0.7) \times 0.5 \;+\; 0.2 \times 0.9 \;+\; 0.2 \times 0.1 = -0.15
# $$
#
# This is a column of `deltas` and a column of `hidden`, multiplied in pairs and added. So a matrix
# product can do it. A product combines *rows* on its left with columns on its right, so we transpose
# $\delta$:
#
# $$
# \underbrace{\begin{bmatrix} \mathbf{-0.7} & \mathbf{0.2} & \mathbf{0.2} \\ 0.6 & -0.4 & 0.1 \end{bmatrix}}_{\delta \text{ transposed}:\ (\text{out},\ m)}
# \;\underbrace{\begin{bmatrix} 1 & \mathbf{0.5} & 0.8 \\ 1 & \mathbf{0.9} & 0.5 \\ 1 & \mathbf{0.1} & 0.4 \end{bmatrix}}_{\text{ones, then } A:\ (m,\ \text{in} + 1)}
# = \underbrace{\begin{bmatrix} -0.3 & \mathbf{-0.15} & -0.38 \\ 0.3 & -0.05 & 0.32 \end{bmatrix}}_{\Delta:\ (\text{out},\ \text{in} + 1)}
# $$
#
# The inner size, $m$, is the one that a product sums away. **The loop over the examples has become
# one matrix product.**
#
# **Pause and predict.** With $\lambda = 0.3$, what is the entry of $D$ for the bold entry of $\Delta$? And for the
# bias to its left?
#
# <details><summary>Show the answer</summary>
#
# There are three examples, so the average is $-0.15 / 3 = -0.05$. The penalty's gradient there was
# 0.1, so $D_{11} = 0.05$. The data would like this weight a little larger, but the penalty pulls
# harder the other way. The bias has no penalty, so $D_{10} = -0.3 / 3 = -0.1$.
#
# </details>
#
# ### Exercise: `layer_gradient`
#
# The first three arguments have the same shapes as in `hidden_delta`: `theta` is (out, in + 1),
# `delta_next` is (m, out), and `A` is (m, in). `A` holds the activations that go *into* `theta`, with
# no bias column; for the first layer it is `X`.
#
# Return $D$, with the shape of `theta`: averaged over the $m$ examples, and with the penalty's
# gradient added. Use `add_bias` and your `penalty_gradient`, and do not change the arguments. A loop
# passes, but try the matrix product.


# %% tags=["answer"]
def layer_gradient(
    theta: np.ndarray, delta_next: np.ndarray, A: np.ndarray, lam: float
) -> np.ndarray:
    """Return D, the derivative of the regularised cost by each entry of theta."""
    ### BEGIN SOLUTION
    m = len(A)
    return delta_next.T @ add_bias(A) / m + penalty_gradient(theta, lam, m)
    ### END SOLUTION


# %% tags=["test"] points=3
check(layer_gradient)

# %% [markdown] id="prose_14"
# ### Lab: step through the backward pass
#
# Before you write the loop, watch it run on your own functions. The lab uses one example, so $m = 1$.
#
# 1. **Predict.** Look at the outputs and the **Target**. What sign will each output's $\delta$ have?
#    Press **Next** to see, and go on to the end. Notice the order in which things appear.
# 2. **Try.** Click a weight in the last layer, and then one in the first. Compare their paths to the
#    cost, and check each product against the slope that is measured by nudging.
# 3. **Predict.** Which entries of $D$ become zero when you set **x₁** to 0? Try it.
# 4. **Predict.** Which entries of $D$ stay as they are when you raise **λ**? Do the $\delta$s change?
# 5. **Explain.** Set **λ** back to 0, and choose the deeper **Network**.
#    A weight in the first layer now has more paths. Click one. Why does its product have no more
#    factors than before?

# %% tags=["demo"] id="demo_4"
labs.backward_pass(forward, output_delta, hidden_delta, layer_gradient)

# %% [markdown] id="prose_15"
# <details><summary>Show what to notice</summary>
#
# An output whose target is 1 has a negative $\delta$, and one whose target is 0 has a positive
# $\delta$. With $x_1 = 0$ and $\lambda = 0$, every weight that leaves $x_1$ has a derivative of zero.
# Raising $\lambda$ leaves the biases' derivatives and all the $\delta$s alone.
#
# For a weight in the first layer, the lab shows three factors. The last two make the $\delta$ at the
# weight's end, and however many paths lie beyond it, that $\delta$ has already added them up.
#
# </details>
#
# ## The backward pass
#
# Here is the whole algorithm, for a network with three matrices. Values flow to the right along the
# top, and $\delta$s flow back along the middle.

# %% tags=["figure"] id="figure_5"
# Figure: the whole backward pass
from helpers import plots

fig, ax = plots.figure(width=9, height=3.9)
names = ["$a^{(1)} = X$", "$a^{(2)}$", "$a^{(3)}$", "$a^{(4)} = H$"]
nodes = {f"a{n}": (2.2 * n, 2, names[n - 1]) for n in (1, 2, 3, 4)}
nodes |= {f"d{n}": (2.2 * n, 1, f"$δ^{{({n})}}$") for n in (2, 3, 4)}
nodes |= {f"D{n}": (2.2 * (n + 1), 0, f"$D^{{({n})}}$") for n in (1, 2, 3)}
arrows = [(f"a{n}", f"a{n + 1}", f"$Θ^{{({n})}}$") for n in (1, 2, 3)]
arrows += [("a4", "d4", "output_delta")]
arrows += [
    (f"d{n + 1}", f"d{n}", f"hidden_delta\nwith $Θ^{{({n})}}$, $a^{{({n})}}$") for n in (2, 3)
]
arrows += [
    (f"d{n + 1}", f"D{n}", f"layer_gradient\nwith $Θ^{{({n})}}$, $a^{{({n})}}$") for n in (1, 2, 3)
]
plots.flow(ax, nodes, arrows)
ax.set_xlim(1.5, 10.2)

# %% [markdown] id="prose_16"
# Each $\delta$ is used twice, and both uses take the same $\Theta$ and the same $a$: once to make a
# $D$, and once to make the $\delta$ before it. The exception is $\delta^{(2)}$, where the walk ends,
# because the input has no $\delta$. In words:
#
# 1. Run the forward pass, and keep the activations of every layer.
# 2. Find $\delta$ at the output.
# 3. For each $\Theta$, from the last to the first:
#    - use the current $\delta$ to find its $D$;
#    - then, unless this is the first $\Theta$, pass $\delta$ back through it.
#
# Python counts from 0, so `thetas[i]` is $\Theta^{(i+1)}$. The list from `forward` starts with `X`,
# so its item `i` is just what goes into `thetas[i]`. For the network in the picture:
#
# | `i` | `thetas[i]` | item `i` of the forward pass | the current $\delta$ | gives | then $\delta$ becomes |
# |:-:|:-:|:-:|:-:|:-:|:-:|
# | 2 | $\Theta^{(3)}$ | $a^{(3)}$ | $\delta^{(4)}$ | $D^{(3)}$ | $\delta^{(3)}$ |
# | 1 | $\Theta^{(2)}$ | $a^{(2)}$ | $\delta^{(3)}$ | $D^{(2)}$ | $\delta^{(2)}$ |
# | 0 | $\Theta^{(1)}$ | $X$ | $\delta^{(2)}$ | $D^{(1)}$ | (stop) |
#
# ### Exercise: `backprop`
#
# The arguments are those of `cost`: a list `thetas` of any length from one up, `X` of shape (m, n),
# `Y` of shape (m, K), and `lam`. Return the gradient of that cost: a list with one $D$ for each
# $\Theta$, **in the same order as `thetas`** and with the same shapes. Do not change the arguments.
#
# As in the last lesson, `reversed` counts backwards, and `insert(0, item)` adds to the front of a
# list.


# %% tags=["answer"]
def backprop(
    thetas: list[np.ndarray], X: np.ndarray, Y: np.ndarray, lam: float
) -> list[np.ndarray]:
    """Return the gradient of the cost: one D for each Θ, in the order of thetas."""
    ### BEGIN SOLUTION
    activations = forward(thetas, X)
    delta = output_delta(activations[-1], Y)
    grads = []
    for i in reversed(range(len(thetas))):
        grads.insert(0, layer_gradient(thetas[i], delta, activations[i], lam))
        if i > 0:
            delta = hidden_delta(thetas[i], delta, activations[i])
    return grads
    ### END SOLUTION


# %% tags=["test"] points=4
check(backprop)

# %% [markdown] id="prose_17"
# Notice what `backprop` does *not* do: it changes no weight. Backpropagation only computes the
# gradient. Going downhill is a separate job.
#
# ## Why it is cheap
#
# Many books give the algorithm with a loop over the examples: a forward and a backward pass for each,
# adding into $\Delta$ as it goes. Let us run your `backprop` in that way, and then on all the
# examples at once, with a network the size of the digit reader. Random numbers will do for the
# pixels. `time.perf_counter()` reads a clock, in seconds.

# %% tags=["demo"] id="demo_5"
import time

if ready(backprop):
    rng = np.random.default_rng(0)  # a source of random numbers that are the same on every run
    big = [rng.uniform(-0.1, 0.1, (25, 785)), rng.uniform(-0.1, 0.1, (10, 26))]
    X_many, Y_many = rng.uniform(0, 1, (500, 784)), np.eye(10)[rng.integers(0, 10, 500)]

    start = time.perf_counter()
    totals = [np.zeros(theta.shape) for theta in big]
    for e in range(500):
        for total, D in zip(totals, backprop(big, X_many[e : e + 1], Y_many[e : e + 1], 0)):
            total += D
    loop_time = time.perf_counter() - start

    start = time.perf_counter()
    for _ in range(10):
        together = backprop(big, X_many, Y_many, 0)
    matrix_time = (time.perf_counter() - start) / 10

    start = time.perf_counter()
    for _ in range(10):
        cost(big, X_many, Y_many, 0)
    cost_time = (time.perf_counter() - start) / 10

    gap = max(np.abs(total / 500 - D).max() for total, D in zip(totals, together))
    print(f"The largest difference between the two gradients is {gap:.0e}.")
    show.table(
        ["what is computed", "milliseconds"],
        [
            ["the cost alone", 1000 * cost_time],
            ["the gradient, all examples at once", 1000 * matrix_time],
            ["the gradient, one example at a time", 1000 * loop_time],
            ["the gradient by nudging (19,885 × the cost; not run)", 1000 * 19_885 * cost_time],
        ],
    )

# %% [markdown] id="prose_18"
# The two gradients differ by rounding at most: `1e-16` means $10^{-16}$. Your times will depend on your
# computer, but look for two things.
#
# **Matrices beat the loop,** provided that your own functions use them. The arithmetic is much the
# same, but NumPy does it in a few large calls instead of thousands of small ones.
#
# **The whole gradient takes only a few times as long as the cost.** The forward pass has one matrix
# product for each layer. The backward pass adds at most two more of the same size, one for $D$ and
# one for $\delta$. That is so whether the network has ten weights or ten million.
#
# The saving comes from reuse. Nudging runs the whole network again for each weight. Writing out the
# chain rule path by path would be worse still: with five hidden layers of 100 units and ten outputs,
# one weight in the first layer has $100^4 \times 10$ paths to the cost, which is a thousand million.
# Backpropagation adds up the paths beyond each unit **once**, calls the total $\delta$, and lets
# everything before that unit share it.
#
# ## Learning XNOR
#
# In lesson 2 you designed a network for XNOR, and chose what each hidden unit should do. This time
# nobody chooses. We start a 2-2-1 network at small random weights, and step against your gradient,
# again and again.
#
# **Pause and predict.** A natural design has AND and NOR as its hidden units. Will these two turn
# into the same gates?
#
# <details><summary>Show the answer</summary>
#
# They may, but nothing asks them to. The cost looks only at the output, and several pairs of gates
# can be combined into XNOR. Which pair you get depends on the start.
#
# </details>

# %% tags=["demo"] id="demo_6"
X_gate = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
Y_gate = np.array([[1], [0], [0], [1]])
seed = 1

if ready(backprop):
    rng = np.random.default_rng(seed)
    learned = [rng.uniform(-1, 1, (2, 3)), rng.uniform(-1, 1, (1, 3))]
    rate, history = 3.0, []
    for _ in range(1000):
        history.append(cost(learned, X_gate, Y_gate, 0))
        for theta, D in zip(learned, backprop(learned, X_gate, Y_gate, 0)):
            theta -= rate * D

    show.curves({"cost": np.ravel(history)}, x_label="steps", y_label="cost J")
    _, units, outputs = forward(learned, X_gate)
    show.table(
        ["x₁", "x₂", "hidden unit 1", "hidden unit 2", "output", "target"],
        np.column_stack([X_gate, units, outputs, Y_gate]).round(2).tolist(),
    )
    show.surface(
        lambda points: forward(learned, points)[-1], X_gate, Y_gate, "What the network learned"
    )

# %% [markdown] id="prose_19"
# The cost lingers near 0.693, the price of answering 0.5 to everything. Then the hidden units find
# different jobs, and it drops. Read their two columns as truth tables. One has become "$x_1$ but not
# $x_2$", the other "$x_2$ but not $x_1$", and the output fires when neither does. No target was ever
# given for the hidden units. All that they had to go on was the $\delta$ passed back from the output.
#
# Now change `seed`, and run the cell again. Seed 0 finds NOR and AND. Seed 3
# gets stuck with the cost still high: this is the landscape of lesson 4, in which not every way down
# leads to the lowest ground. Lesson 8 is about starting and stepping well.
#
# ## Recap
#
# $\delta$ is the derivative of one example's cost by $z$, with one row for each example.
# Backpropagation is three formulas and a loop:
#
# | To find | Take | Shape |
# |:--|:--|:--|
# | $\delta$ at the output | outputs minus targets | (m, K) |
# | $\delta$ of a hidden layer | the next $\delta$ times $\Theta$ without its bias column, then times $a(1 - a)$ entry by entry | (m, in) |
# | $D$ | the next $\delta$, transposed, times the activations with their ones; divide by $m$; add the penalty's gradient | (out, in + 1) |
#
# - With cross-entropy, the slope cancels at the output, and only there.
# - The bias unit has no $\delta$. Biases do have derivatives, but no penalty.
# - Each $\delta$ is computed once and shared, so the gradient takes only a few times as long as the
#   cost.
# - Backpropagation finds the gradient. It does not take the step.
#
# ## Written question
#
# A friend reads your code and says: "You multiply by the sigmoid's slope in `hidden_delta`, but not
# in `output_delta`, although the outputs are sigmoids too. And in lesson 5 you did use it at the
# output. That must be a bug." Explain why it is not, and what difference it makes to a neuron that is
# sure and wrong. Use four to six sentences.

# %% [markdown] tags=["written"] points=2
# In every layer, δ is the derivative of the cost by the activation, times the sigmoid's slope
# a(1 − a). For cross-entropy, the derivative by an output is (a − y) / (a(1 − a)), so the slope
# cancels and leaves a − y: it has been included, not forgotten. Lesson 5 used squared error, whose
# derivative 2(a − y) has nothing to cancel the slope, so there it stayed in view. A hidden unit gets
# its derivative from the next layer's weights and δs, and again nothing cancels, so `hidden_delta`
# must multiply by it. An output that is sure and wrong has a slope near zero, so under squared error
# its δ is tiny and it hardly learns. Under cross-entropy its δ is close to 1 in size, so the worst
# mistakes get the strongest push.

# %% [markdown] id="prose_20"
# ## Your progress
#
# When you are studying on your own, `model_answer(6)` opens our
# answer to the written question, and `solution(backprop)` opens a worked solution, as it does for any
# exercise.

# %% tags=["demo"] id="demo_7"
progress()

# %% [markdown] id="prose_21"
# Here a check told you that your gradient was right. In your own projects there will be no such
# check, and a slightly wrong gradient often still seems to learn. So you will build one.
#
# **Next:** [7. Gradient checking: is your gradient right?](07_gradient_check.ipynb)
