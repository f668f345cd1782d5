# ---
# jupyter:
#   summary: "From one neuron to layers of them, until they read real digits."
# ---

# %% [markdown] id="prose"
# # 3. Forward propagation: from pixels to an answer
#
# In lesson 2 you traced two bits through three neurons by hand. A network that reads handwriting has 784 inputs and thousands of weights. How much more code does it take to run that?
#
# Hardly any. Passing an input through a network, layer by layer, is called **forward propagation**, and once the bookkeeping is right it is the same few lines for a network of any size. By the end you will be able to:
#
# - name any weight or activation in a network, and give the shape of every array in it;
# - compute a whole layer, for a whole batch of examples, with one matrix product;
# - run a network of any depth, and turn its outputs into a label;
# - read 10,000 real handwritten digits with your own code.
#
# **Time:** about 60 minutes.
#
# Run each cell with Shift+Enter. If an exercise has you stuck, run `hint(layer)`, or whichever name it has, in a new cell.

# %% tags=["setup"] id="setup"
import numpy as np

from helpers import check, datasets, hint, labs, model_answer, progress, ready, show, solution

# %% [markdown] id="prose_2"
# The folded cell below brings in `sigmoid`, `add_bias` and `neuron` from lesson 2. It uses your own versions where they have passed their checks, and ours otherwise.

# %% tags=["earlier"]
from earlier_lessons import add_bias, neuron, sigmoid

# %% [markdown] id="prose_3"
# ## Layers and their names
#
# With thousands of weights, we need a way to point at one. The notation takes a few minutes to learn, and it serves for the rest of the course.
#
# The layers are numbered from 1, the input, to $L$, the output. We describe a network by the number of units in each layer, *not counting bias units*. The one below is a 3-2-1 network, and in Python `sizes = [3, 2, 1]`.

# %% tags=["figure"] id="figure"
# Figure: the names of units and weights
from helpers import plots

fig, ax = plots.figure(width=7.5, height=4.3)
plots.network(
    ax,
    [3, 2, 1],
    bias=True,
    unit_labels=[["$x_1$", "$x_2$", "$x_3$"], ["$a^{(2)}_1$", "$a^{(2)}_2$"], ["$a^{(3)}_1$"]],
    weight_labels=[
        [["", "", "", ""], ["", "", "", r"$\Theta^{(1)}_{23}$"]],
        [[r"$\Theta^{(2)}_{10}$", "", ""]],
    ],
    layer_labels=["layer 1: input", "layer 2: hidden", "layer 3: output"],
    highlight=[(0, 2, 1), (1, -1, 0)],
)

# %% [markdown] id="prose_4"
# A raised number in brackets always says which layer, and a lowered number says which unit.
#
# - $a^{(l)}_i$ is the activation of unit $i$ in layer $l$, and $z^{(l)}_i$ is its weighted sum. Without the $i$, they are vectors for the whole layer. The input counts as the first layer's activations: $a^{(1)} = x$.
# - $\Theta^{(l)}$ is the matrix of weights that lead *out of* layer $l$, into layer $l + 1$.
# - $\Theta^{(l)}_{ij}$ is the weight **to** unit $i$ **from** unit $j$. That feels backwards, but it is just "row, then column": as in lesson 2, a row is one neuron's $\theta$. The bias unit is unit 0, so column 0 holds the biases.
#
# The two orange lines in the picture are $\Theta^{(1)}_{23}$ (read "two, three"), to hidden unit 2 from input 3, and $\Theta^{(2)}_{10}$, the bias of the output unit.
#
# In Python the matrices are in a list, `thetas`. Lists and rows count from 0, so the layer number and the row number each drop by one. The column number stays as it is, because the bias already takes up column 0.
#
# | In the maths | In Python |
# |---|---|
# | $\Theta^{(1)}$ | `thetas[0]` |
# | $\Theta^{(1)}_{23}$ | `thetas[0][1, 3]` |
# | all the biases of layer 2's units | `thetas[0][:, 0]` |
# | their other weights | `thetas[0][:, 1:]` |
#
# **Pause and predict.** Which line in the picture is $\Theta^{(2)}_{12}$, and how would you get it from `thetas`?
#
# <details><summary>Show the answer</summary>
#
# It leads out of layer 2, to unit 1 from unit 2: the lowest line on the right, from $a^{(2)}_2$ to the output. In Python it is `thetas[1][0, 2]`.
#
# </details>
#
# ## The shape rule
#
# A matrix has a row for each neuron that it leads to. Each row holds a bias, and a weight for each unit that it comes from. So if layer $l$ has $n$ units, and the next layer has $p$,
#
# $$\Theta^{(l)} \text{ has shape } (p,\; n + 1).$$
#
# In short, **(to, from + 1)**. The 3-2-1 network has matrices of shape (2, 4) and (1, 3). That is $8 + 3 = 11$ numbers, one for each line in the picture. No line leads *into* a bias unit, which is why the + 1 goes on the columns alone. And since matrices sit between layers, there is one fewer of them than there are layers.
#
# **Pause and predict.** What are the shapes for a 4-6-6-2 network?
#
# <details><summary>Show the answer</summary>
#
# (6, 5), (6, 7) and (2, 7): four layers, three matrices.
#
# </details>
#
# ### Exercise: `theta_shapes`
#
# `sizes` is a list of two or more layer sizes, input first. Return a list with the shape of each matrix, first to last, each as a tuple `(rows, columns)`.
#
# For instance, `[3, 2, 1]` gives `[(2, 4), (1, 3)]`.


# %% tags=["answer"]
def theta_shapes(sizes: list[int]) -> list[tuple[int, int]]:
    """Return the shape of each weight matrix of the network, first to last."""
    ### BEGIN SOLUTION
    return [(sizes[i + 1], sizes[i] + 1) for i in range(len(sizes) - 1)]
    ### END SOLUTION


# %% tags=["test"] points=1
check(theta_shapes)

# %% [markdown] id="prose_5"
# Now you can size up any network. The second of these is the one that you will run today.

# %% tags=["demo"] id="demo"
if ready(theta_shapes):
    rows = []
    for sizes in ([2, 2, 1], [784, 25, 10], [784, 100, 10], [784, 100, 100, 10]):
        shapes = list(theta_shapes(sizes))
        count = sum(height * width for height, width in shapes)
        rows.append([sizes, shapes, f"{count:,}"])
    show.table(["sizes", "shapes", "weights, with biases"], rows)

# %% [markdown] id="prose_6"
# It has 19,885 weights. Lesson 1's quadratic recipe needed 307,720 for the same pictures, and that was for a single yes-or-no output.
#
# ## From loops to matrices
#
# Let us give the 3-2-1 network some weights, and send the example $x = (1, 2, 1)$ into it.
#
# $$\Theta^{(1)} = \begin{bmatrix} -1 & 2 & 0 & 1 \\ 0.5 & -1 & 1 & -2 \end{bmatrix} \qquad \Theta^{(2)} = \begin{bmatrix} -1 & 3 & -2 \end{bmatrix}$$
#
# With the bias unit in front, the input is $(1, 1, 2, 1)$. Each hidden unit takes its dot product with one row of $\Theta^{(1)}$:
#
# | Unit | Weighted sum | Activation |
# |---|---|---|
# | 1 | $z^{(2)}_1 = -1 \cdot 1 + 2 \cdot 1 + 0 \cdot 2 + 1 \cdot 1 = 2$ | $a^{(2)}_1 = g(2) = 0.881$ |
# | 2 | $z^{(2)}_2 = 0.5 \cdot 1 - 1 \cdot 1 + 1 \cdot 2 - 2 \cdot 1 = -0.5$ | $a^{(2)}_2 = g(-0.5) = 0.378$ |
#
# Here is the same thing spelled out in loops, for two examples at once. Examples that go through a network together are called a **batch**. The loops are slow, but they hide nothing.


# %% tags=["demo"] id="demo_2"
def layer_by_loops(theta: np.ndarray, A: np.ndarray) -> np.ndarray:
    """Return a layer's activations, one multiplication at a time."""
    m, n = A.shape
    result = np.zeros((m, len(theta)))
    for example in range(m):
        for i in range(len(theta)):  # each unit of the new layer
            z = theta[i, 0]
            for j in range(n):  # each unit of the old layer
                z += theta[i, j + 1] * A[example, j]
            result[example, i] = sigmoid(z)
    return result


theta_1 = np.array([[-1, 2, 0, 1], [0.5, -1, 1, -2]])
theta_2 = np.array([[-1.0, 3, -2]])
two_examples = np.array([[1.0, 2, 1], [0, 3, 1]])

print(layer_by_loops(theta_1, two_examples).round(3))

# %% [markdown] id="prose_7"
# The first row of the result is the pair that we found by hand. Now let us get rid of the loops.
#
# The innermost loop, over `j`, is a dot product. The next, over `i`, does that dot product for every row of a matrix, which is exactly what `@` did for the shopping baskets. So for one example a whole layer is
#
# $$z^{(l+1)} = \Theta^{(l)} \begin{bmatrix} 1 \\ a^{(l)} \end{bmatrix}, \qquad a^{(l+1)} = g\big(z^{(l+1)}\big).$$
#
# The tall bracket, also written $[1; a^{(l)}]$, is the vector $a^{(l)}$ with the bias unit in front. In maths, writing two things side by side means their matrix product.

# %% tags=["demo"] id="demo_3"
print("z for the first example:", theta_1 @ np.array([1, 1, 2, 1]))

# %% [markdown] id="prose_8"
# ## Rows are examples
#
# That leaves the loop over the examples. To remove it we need the product of *two* matrices. The rule is the one you know, done once for each column on the right: the entry in row $r$ and column $c$ of the result is the dot product of **row $r$ of the left** matrix with **column $c$ of the right** one. As ever, the sizes that meet must be equal, and they disappear:
#
# $$(m, k) \;@\; (k, p) \;\longrightarrow\; (m, p)$$
#
# We want a result with a row for each example and a column for each neuron. The examples are rows already, so they go on the left. The neurons must then be the *columns* of the right-hand matrix, but in $\Theta$ they are rows. So we flip it. The **transpose** of a matrix, $\Theta^\top$, has its rows turned into columns.

# %% tags=["figure"] id="figure_2"
# Figure: the product of two matrices
from collections.abc import Callable

import matplotlib.pyplot as plt

from helpers import plots


def draw_grid(left: float, values: np.ndarray, lit: Callable, caption: str) -> None:
    for (row, column), value in np.ndenumerate(values):
        x, top = left + column, len(values) / 2 - row
        colour = lit(row, column) or plots.GREY
        ax.fill([x, x + 0.94, x + 0.94, x], [top, top, top - 0.94, top - 0.94], colour, alpha=0.25)
        words = f"{value:g}".replace("-", "−")
        ax.text(x + 0.47, top - 0.47, words, ha="center", va="center", size=12)
    ax.text(left + values.shape[1] / 2, -2.2, caption, ha="center", va="top")


fig, ax = plots.figure(width=8, height=3.3)
batch = np.array([[1, 1, 2, 1], [1, 0, 3, 1]])
flipped = np.array([[-1, 0.5], [2, -1], [0, 1], [1, -2]])
draw_grid(
    0, batch, lambda r, c: r == 0 and plots.BLUE, "a row for each example,\nwith its bias unit"
)
draw_grid(
    5.2, flipped, lambda r, c: c == 1 and plots.ORANGE, "$\\Theta^\\top$: a column\nfor each neuron"
)
draw_grid(
    8.4,
    batch @ flipped,
    lambda r, c: (r, c) == (0, 1) and plots.GREEN,
    "every example's $z$\nat every neuron",
)
for x, sign in [(4.55, "@"), (7.75, "=")]:
    ax.text(x, 0, sign, ha="center", va="center", size=16)
ax.set(xlim=(-0.2, 11), ylim=(-3.1, 2.1), aspect="equal")
ax.axis("off")
plt.show()

# %% [markdown] id="prose_9"
# The first example (the top row) meets the second neuron (the right-hand column), and gives the −0.5 that we found by hand. The other three entries come from the other three pairings.
#
# In NumPy the transpose is `.T`. Do not confuse it with `reshape`, which pours the same numbers, in the same reading order, into a new shape. The two can give the same shape, but they do not give the same matrix:

# %% tags=["demo"] id="demo_4"
M = np.array([[1, 2, 3], [4, 5, 6]])

print("M.T, in which the rows have become columns:")
print(M.T)
print("M.reshape(3, 2), in which they have been broken up:")
print(M.reshape(3, 2))

# %% [markdown] id="prose_10"
# Here are the steps of one layer with their shapes, for $m$ examples going from $n$ units to $p$ units. We write a capital $A$ for a table of activations with a row for each example.
#
# | Step | Shape |
# |---|---|
# | The activations $A$ that come in | (m, n) |
# | With the bias unit | (m, n + 1) |
# | Times $\Theta^\top$, which is (n + 1, p) | (m, p) |
# | Through the sigmoid | (m, p) |
#
# Books usually put $\Theta$ on the left, as in the formula for one example. Code usually puts it on the right, transposed, because rows are examples. The numbers are the same.
#
# ### Exercise: `layer`
#
# `theta` has shape (p, n + 1) and `A` has shape (m, n), with no column of ones. Return the next layer's activations, shape (m, p), again with no column of ones. Use `sigmoid` and `add_bias`, and try to do without a loop.
#
# Take care when `theta` happens to be square: a forgotten transpose then raises no error, and just gives wrong numbers. The check tries that case.


# %% tags=["answer"]
def layer(theta: np.ndarray, A: np.ndarray) -> np.ndarray:
    """Return the next layer's activations, one row per example."""
    ### BEGIN SOLUTION
    return sigmoid(add_bias(A) @ theta.T)
    ### END SOLUTION


# %% tags=["test"] points=2
check(layer)

# %% [markdown] id="prose_11"
# Was it worth it? Let us race your function against the loops, on random numbers with the sizes of today's digit reader.

# %% tags=["demo"] id="demo_5"
from timeit import timeit

if ready(layer):
    rng = np.random.default_rng(0)  # a source of random numbers
    big_theta, big_A = rng.normal(scale=0.05, size=(25, 785)), rng.random((20, 784))

    same = np.allclose(layer(big_theta, big_A), layer_by_loops(big_theta, big_A))
    slow = timeit(lambda: layer_by_loops(big_theta, big_A), number=1)
    fast = timeit(lambda: layer(big_theta, big_A), number=20) / 20
    print("The same numbers:", same)
    print(f"Loops: {1000 * slow:.1f} ms. Yours: {1000 * fast:.2f} ms.")
    print(f"Yours is {slow / fast:,.0f} times as fast.")

# %% [markdown] id="prose_12"
# Both do the same multiplications. But Python spends most of its time working out what each line means, over and over, while `@` hands the whole job to compiled code. Writing loops as array operations is called **vectorising**, and it is why your networks will train in seconds rather than hours.
#
# If yours won by only a little, there is still a loop over the examples somewhere: in `layer`, or in your `add_bias` or `neuron` from lesson 2. It is worth going back to replace it and checking it again, because later lessons run on your own functions, with tens of thousands of examples.
#
# ## Layer after layer
#
# What comes out of `layer` has the same form as what goes in: a row for each example, and no bias column. So it can go straight into the next layer. Our example had reached $a^{(2)} = (0.881, 0.378)$. Put a fresh bias unit in front, and use $\Theta^{(2)} = (-1, 3, -2)$:
#
# $$z^{(3)} = -1 \cdot 1 + 3 \cdot 0.881 - 2 \cdot 0.378 \approx 0.89, \qquad a^{(3)} = g(0.89) \approx 0.71$$
#
# That is the network's output. For a batch, we call the table of outputs $H$. It has shape (m, K), where $K$ is the number of output units.

# %% tags=["figure"] id="figure_3"
# Figure: the chain of layers
from helpers import plots

fig, ax = plots.figure(width=9, height=1.7)
plots.flow(
    ax,
    nodes={
        "X": (0, 0, "$X$\n(m, 3)"),
        "A": (3, 0, "$A^{(2)}$\n(m, 2)"),
        "H": (6, 0, "$H$\n(m, 1)"),
    },
    arrows=[("X", "A", "layer, with thetas[0]"), ("A", "H", "layer, with thetas[1]")],
)
for place in range(3):
    ax.text(3 * place, -0.42, f"entry {place} of the list", ha="center", va="top", color="0.35")

# %% [markdown] id="prose_13"
# Every box has $m$ rows, and only the number of columns changes from layer to layer. A deeper network is just a longer chain.
#
# Only $H$ is needed for an answer, but we will keep every box of the chain in a list. To learn, a network has to work out each weight's share of the blame for an error, and that depends on what the weight was multiplying. Lesson 6 will need the whole list.
#
# ### Exercise: `forward`
#
# `thetas` is a list of one or more matrices, and `X` has shape (m, n). Return the list of every layer's activations, $[X, A^{(2)}, \dots, H]$, which is one longer than `thetas`. No entry has a bias column, and every layer after the input has a sigmoid, the last one included.
#
# It must work for any depth, so use a loop, and call your `layer`. Remember that index `-1` gives the last entry of a list.


# %% tags=["answer"]
def forward(thetas: list[np.ndarray], X: np.ndarray) -> list[np.ndarray]:
    """Return the activations of every layer, from the input X to the output H."""
    ### BEGIN SOLUTION
    activations = [X]
    for theta in thetas:
        activations.append(layer(theta, activations[-1]))
    return activations
    ### END SOLUTION


# %% tags=["test"] points=3
check(forward)

# %% [markdown] id="prose_14"
# Here is our worked example once more. Look for 0.881, 0.378 and 0.708 in the first rows.

# %% tags=["demo"] id="demo_6"
if ready(forward):
    for number, A in enumerate(forward([theta_1, theta_2], two_examples), start=1):
        print(f"layer {number}, shape {A.shape}:")
        print(A.round(3))

# %% [markdown] id="prose_15"
# ### Lab: step through the forward pass
#
# This lab sends one example through your `forward`, and uncovers the result one unit at a time. The left side shows the network, and the right side shows the same step as a matrix product, in the form for one example. Positive weights are blue, and negative ones orange.
#
# 1. **Try.** Press **Next** once. Find the lit lines' weights in the lit row of $\Theta^{(1)}$, and again in the sum written out below.
# 2. **Predict.** Before you press **Next** again, work out the second hidden unit's $z$ from the matrix. Will its activation be above or below 0.5?
# 3. **Try.** Click the last output unit, and move **x₁**. Which numbers change, and which never do? Set both inputs to 0 and click a hidden unit: what is left of its $z$?
# 4. **Predict.** What are the shapes of the three matrices of the 2-4-3-1 network? Choose it under **Network**, and step through to check.
# 5. **Explain.** Choose lesson 2's XOR network. Set **x₁** to 1 and slide **x₂** from 0 to 1, with the output unit selected. Why does the output change so suddenly?

# %% tags=["demo"] id="demo_7"
xor = [np.array([[-10, 20, -20], [-10, -20, 20]]), np.array([[-8, 16, 16]])]

labs.forward_pass(forward, {"XOR 2-2-1": xor})

# %% [markdown] id="prose_16"
# <details><summary>Show what to notice</summary>
#
# The activations depend on the example, and the weights do not: the weights *are* the network. With both inputs at 0, each hidden $z$ is just that unit's bias. The 2-4-3-1 shapes are (4, 3), (3, 5) and (1, 4).
#
# XOR's weights are large, so a small change in $x_2$ swings the first hidden unit's $z$ across the whole steep part of the sigmoid. The output unit then multiplies that unit's change by 16.
#
# </details>
#
# ## Why every layer needs its sigmoid
#
# Suppose that we left the sigmoid out of a hidden layer. With one unit in each layer, say $a = 1 + 2x$ and then $z = 4 + 3a$, we would get
#
# $$z = 4 + 3(1 + 2x) = 7 + 6x,$$
#
# which one unit could have computed alone. The same happens with any number of units: a weighted sum of weighted sums is just another weighted sum.

# %% tags=["figure"] id="figure_4"
# Figure: a network without and with its sigmoids
from helpers import plots

rng = np.random.default_rng(3)
stack = [rng.normal(scale=3, size=shape) for shape in [(8, 3), (8, 9), (1, 9)]]
across = np.linspace(-3, 3, 160)
plane = np.stack(np.meshgrid(across, across), axis=-1)
fig, axes = plots.figure(columns=2, width=7.5, height=3.6)
for ax, title, bend in zip(axes, ["Without", "With"], [np.positive, sigmoid]):
    values = plane.reshape(-1, 2)
    for matrix in stack[:-1]:
        values = bend(matrix[:, 0] + np.inner(values, matrix[:, 1:]))
    heights = np.inner(values, stack[-1][0, 1:]).reshape(160, 160)
    ax.contourf(across, across, heights, 12, cmap="Blues")
    ax.set(title=f"{title} hidden sigmoids", xlabel="$x_1$", ylabel="$x_2$", aspect="equal")

# %% [markdown] id="prose_17"
# Both panels show the output's $z$ for the same 2-8-8-1 network, with the same random weights. The edge of any band could be the decision boundary, depending on the output's bias. Without the sigmoids, all those layers can draw nothing but straight lines. **It is the bend in $g$ that makes extra layers worth having.**
#
# ## One output per class
#
# A digit is one of ten classes, and so far our outputs have said only yes or no. We could ask one output for the digit's value, but then a network torn between a 3 and a 5 would answer 4. The digits' shapes have nothing to do with their order.
#
# So we use **one output unit for each class**. With $K$ classes the labels are $0, 1, \dots, K - 1$, and column $k$ of $H$ answers the question "is this example of class $k$?". The network's guess, or **prediction**, is the class with the largest output.
#
# `max` gives the largest value, and `argmax` gives its *position*. Both take an axis, and as in lesson 1, the axis that you name disappears. Here are four examples and three classes:

# %% tags=["demo"] id="demo_8"
outputs = np.array(
    [
        [0.1, 0.9, 0.2],
        [0.8, 0.1, 0.7],
        [0.2, 0.1, 0.3],
        [0.1, 0.6, 0.1],
    ]
)

print("the first example's largest output:", outputs[0].max())
print("and the column that it is in:      ", outputs[0].argmax())
print("argmax along axis 0:", outputs.argmax(axis=0))

# %% [markdown] id="prose_18"
# **Pause and predict.** What are the four predictions? The last line printed three numbers, so it cannot be them. What question does it answer?
#
# <details><summary>Show the answer</summary>
#
# The predictions are 1, 0, 2 and 1. Axis 0 runs down the rows, so the last line finds the best *example for each class*. We want the best class for each example.
#
# Notice that the second example has two outputs above 0.5, and the third has none. Each output is a separate neuron, so a row need not add up to 1. Taking the largest gives exactly one answer in every case.
#
# </details>
#
# ## When there is only one output
#
# With two classes, a single output is enough, as it was for XNOR. Then $H$ has shape (m, 1), and `argmax` is no use: the largest of one column is always column 0. That output is the probability of label 1, so we predict 1 when it reaches the **threshold** of 0.5, and 0 otherwise.
#
# A comparison gives `True` and `False`, and `astype(int)` turns those into 1 and 0:

# %% tags=["demo"] id="demo_9"
heights = np.array([150, 185, 172])

print(heights >= 170)
print((heights >= 170).astype(int))

# %% [markdown] id="prose_19"
# ### Exercise: `predict`
#
# `thetas` and `X` are as for `forward`. Return the predicted label of each example, as whole numbers in an array of shape (m,):
#
# - if the network has several outputs, the position of the largest, counting from 0;
# - if it has one output, 1 where that is at least 0.5, and 0 elsewhere.
#
# It must work for any depth and any number of examples. Call your `forward`.


# %% tags=["answer"]
def predict(thetas: list[np.ndarray], X: np.ndarray) -> np.ndarray:
    """Return the label that the network gives each example, shape (m,)."""
    ### BEGIN SOLUTION
    H = forward(thetas, X)[-1]
    if H.shape[1] == 1:
        return (H[:, 0] >= 0.5).astype(int)
    return H.argmax(axis=1)
    ### END SOLUTION


# %% tags=["test"] points=2
check(predict)

# %% [markdown] id="prose_20"
# ## Reading real digits
#
# You have now written everything that it takes to *use* a neural network. All you lack is good weights, so today we lend you some: a 784-25-10 network that has already been trained.
#
# The pictures come from **MNIST**, a collection of 70,000 handwritten digits put together by Yann LeCun, Corinna Cortes and Christopher Burges. We will use 10,000 that this network was not trained on.
#
# A network wants a row of features for each example, so `reshape` lays each picture's 28 rows of pixels end to end. We also scale the pixels from 0–255 to 0–1, as they were when the network was trained.

# %% tags=["demo"] id="demo_10"
images, y = datasets.mnist("validation")
X = images.reshape(len(images), 784) / 255
thetas = datasets.pretrained()

print("images:", images.shape, "  X:", X.shape, "  thetas:", [theta.shape for theta in thetas])
show.digits(images[:10], captions=y[:10], title="The first ten pictures, with their labels")

# %% [markdown] id="prose_21"
# Follow the first picture through your `forward`. It goes in as `X[:1]`, a batch of one with shape (1, 784), since `X[0]` would be flat. (`np.ravel` does the opposite: it makes any array flat.)

# %% tags=["demo"] id="demo_11"
if ready(forward):
    _, hidden, H = forward(thetas, X[:1])
    show.matrix(hidden.reshape(5, 5).round(2), title="784 pixels become 25 activations")
    show.bars(dict(enumerate(np.ravel(H).round(3))), title="and those become 10 outputs")

# %% [markdown] id="prose_22"
# The hidden layer is laid out in a square only to fit the page. The output for 3 stands far above the others. The ten output neurons never saw the picture: they knew only those 25 numbers. Now for all 10,000 pictures, in a single call.

# %% tags=["demo"] id="demo_12"
if ready(predict):
    guesses = np.ravel(predict(thetas, X)).astype(int)
    print(f"Your code read {np.sum(guesses == y):,} of {len(y):,} digits correctly.")

    wrong = guesses != y
    captions = [f"{label}, not {guess}" for label, guess in zip(y[wrong], guesses[wrong])]
    show.digits(images[wrong][:20], captions[:20], title="The first twenty that it misread")

# %% [markdown] id="prose_23"
# About 96 in every 100, with the functions that you wrote today and not one rule about loops or strokes. Each caption gives the true label, and then the network's guess. Some of the mistakes are forgivable, and some you would never make.
#
# ### What the hidden units look for
#
# In lesson 2 you knew what each hidden neuron detected, because you had designed it. These were learned. But each has one weight for every pixel, so we can fold its weights back into a 28 × 28 picture. Ink on a blue pixel pushes the unit on, and ink on an orange pixel pushes it off.

# %% tags=["demo"] id="demo_13"
show.weights(thetas[0][:, 1:], title="The weights of the 25 hidden units")

# %% [markdown] id="prose_24"
# These are the learned features that lesson 1 promised. They are not neat pictures of digits. A few respond to one short stroke in one place, and the rest to a patchwork: ink here, together with *no* ink just next to it. No one unit recognises a digit, but 25 such clues together are enough.
#
# **Pause and predict.** Each weight belongs to one fixed pixel. What will happen if we slide every picture three pixels to the right? You would hardly notice the difference.
#
# <details><summary>Show the answer</summary>
#
# Strokes that used to land on blue patches now land on the orange ones beside them, and the network does far worse. Run the next cell, in which `np.roll` does the sliding, to see how much.
#
# </details>

# %% tags=["demo"] id="demo_14"
if ready(predict):
    percent_right = {}
    for shift in range(5):
        moved = np.roll(images[:2000], shift, axis=2).reshape(2000, 784) / 255
        right = np.ravel(predict(thetas, moved)) == y[:2000]
        percent_right[f"moved by {shift}"] = 100 * np.mean(right)
    show.digits([np.roll(images[0], shift, axis=1) for shift in range(5)], captions=percent_right)
    show.bars(percent_right, title="Per cent read correctly")

# %% [markdown] id="prose_25"
# Three pixels, and it misreads more than four in ten. MNIST's digits are all centred, so this network has never had a reason to learn that a moved 3 is still a 3. A network knows only what its examples have taught it. In lesson 11 you will turn that to your advantage.
#
# ## Recap
#
# - $\Theta^{(l)}$ leads from layer $l$ to layer $l + 1$. Its shape is **(to, from + 1)**, with the biases in column 0.
# - A layer attaches the bias unit, takes a matrix product, and applies the sigmoid. Because **rows are examples**, the product is with the transpose of $\Theta$.
# - **Forward propagation** repeats that for each matrix, and keeps every layer's activations.
# - Without the sigmoids, any number of layers would collapse into one.
# - With one output for each class, the **prediction** is the position of the largest. With a single output, it is a threshold at 0.5.
#
# ## Written question
#
# A batch of 500 pictures goes through a 784-25-10 network. Give the shapes of the two matrices, and of each entry in the list that `forward` returns. Which of those shapes would change for a batch of 50, and why do the others not? Finally, a friend suggests saving weights by using one output in place of ten, with 0.0 standing for the digit 0, 0.1 for the digit 1, and so on. Explain why that is a poor idea.

# %% [markdown] tags=["written"] points=2
# The matrices are (25, 785) and (10, 26): a row for each unit that they lead to, and a column for each unit that they come from, plus one for the bias. `forward` returns arrays of shape (500, 784), (500, 25) and (500, 10).
#
# For a batch of 50, those three have 50 rows each. The matrices do not change, because every example goes through the same weights, separately from the others. Their shapes depend only on the sizes of the layers.
#
# One output would force the digits into an order that has nothing to do with how they look. A 4 and a 9 are much alike, yet they would need distant outputs, and a picture halfway between them would come out as a 6 or a 7, which it does not resemble at all. Nor could the network say "either 4 or 9". With ten outputs each class gets its own weights and its own score. The saving would be tiny in any case: 9 × 26 = 234 weights out of 19,885.

# %% [markdown] id="prose_26"
# ## Your progress
#
# When you are studying on your own, `model_answer(3)` shows our answer to the written question, and `solution(forward)` shows a worked solution, as for any exercise.

# %% tags=["demo"] id="demo_15"
progress()

# %% [markdown] id="prose_27"
# **Next:** [4. Cost: how wrong is the network?](04_cost.ipynb) Nobody could choose 19,885 weights by hand. To have a program find them, we first need one number that says how bad they are.
