# ---
# jupyter:
#   summary: "One neuron makes AND and OR. It takes two layers to make XNOR."
# ---

# %% [markdown] id="prose"
# # 2. Logic gates: what can a neuron compute?
#
# Lesson 1 ended with a promise: feed logistic regressions into one another, and they can make their own features. But why should three simple things, wired together, do something that none of them can do alone?
#
# We will find out on the smallest problems there are, with two inputs that are each 0 or 1. Nothing is trained in this lesson. You will choose every weight by hand, so that you know what each one is for. By the end you will be able to:
#
# - write a neuron that handles a whole table of examples at once;
# - read a neuron's weights as a line, and design weights for the line you want;
# - prove that there is a problem which no single neuron can solve;
# - solve it with two layers, and explain what the hidden layer does.
#
# **Time:** about 60 minutes.
#
# Run each cell with Shift+Enter. If an exercise has you stuck, run `hint(sigmoid)`, or whichever name it has, in a new cell.

# %% tags=["setup"] id="setup"
import numpy as np

from helpers import check, datasets, hint, labs, model_answer, progress, ready, show, solution

# %% [markdown] id="prose_2"
# ## A neuron is logistic regression
#
# An artificial **neuron**, also called a **unit**, does two things. It takes a weighted sum $z$ of its inputs $x_1, \dots, x_n$, and it squashes that sum into an output $a$, called its **activation**:
#
# $$z = \theta_0 + \theta_1 x_1 + \dots + \theta_n x_n, \qquad a = g(z).$$
#
# This is lesson 1's classifier with new names. The Greek letter $\theta$ ("theta") stands for all the adjustable numbers: $\theta_0$ is the bias that we called $b$, and $\theta_1, \dots, \theta_n$ are the weights $w_1, \dots, w_n$. The **activation function** $g$ is what we called `squash`. When an activation is the final answer, we also call it $h$, as before.

# %% tags=["figure"] id="figure"
# Figure: a neuron
import matplotlib.pyplot as plt

from helpers import plots

fig, ax = plots.figure(width=7.5, height=2.8)
plots.flow(
    ax,
    nodes={
        "one": (0, 1, "$+1$"),
        "x1": (0, 0, "$x_1$"),
        "x2": (0, -1, "$x_2$"),
        "z": (2.4, 0, "$z$"),
        "a": (4.6, 0, "$a$"),
    },
    arrows=[
        ("one", "z", r"$\times\ \theta_0$"),
        ("x1", "z", r"$\times\ \theta_1$"),
        ("x2", "z", r"$\times\ \theta_2$"),
        ("z", "a", "squash with $g$"),
    ],
)
ax.text(2.4, -0.45, "add up", ha="center", va="top")
ax.text(4.6, -0.45, "activation", ha="center", va="top")
plt.show()

# %% [markdown] id="prose_3"
# Each input is multiplied by the weight on its arrow, and the results are added and squashed. The bias is drawn as the weight of an extra input that is always 1. We will build the neuron in three pieces: $g$, that extra input, and then the whole.
#
# ## The sigmoid
#
# We want a $g$ that is near 0 for a very negative $z$, near 1 for a very positive $z$, and smooth in between. We can make one from the exponential $e^{-z}$, where $e \approx 2.718$. That is always positive: it is huge when $z$ is very negative, 1 when $z = 0$, and tiny when $z$ is very positive. Add 1, and it runs from huge down to 1. Divide 1 by that, and it runs from 0 up to 1:
#
# $$g(z) = \frac{1}{1 + e^{-z}}$$
#
# This is the **sigmoid** ("S-shaped") function, also called the *logistic* function.
#
# | $z$ | $e^{-z}$ | $1 + e^{-z}$ | $g(z)$ |
# |---|---|---|---|
# | −10 | 22,026 | 22,027 | 0.00005 |
# | −2 | 7.389 | 8.389 | 0.119 |
# | 0 | 1 | 2 | 0.5 |
# | 2 | 0.135 | 1.135 | 0.881 |
# | 10 | 0.00005 | 1.00005 | 0.99995 |

# %% tags=["figure"] id="figure_2"
# Figure: the sigmoid
import matplotlib.pyplot as plt

from helpers import plots

fig, ax = plots.figure(width=7, height=3.2)
zs = np.linspace(-8, 8, 300)
ax.axhspan(0, 0.1, color=plots.ORANGE, alpha=0.15, lw=0)
ax.axhspan(0.9, 1, color=plots.BLUE, alpha=0.15, lw=0)
ax.plot(zs, (1 + np.tanh(zs / 2)) / 2, color="black")
ax.plot([-2.2, 0, 2.2], [0.1, 0.5, 0.9], "o", color="black")
ax.text(-2.6, 0.13, "off: $g(-2.2) = 0.1$", ha="right")
ax.text(0.4, 0.47, "undecided: $g(0) = 0.5$")
ax.text(2.6, 0.82, "on: $g(2.2) = 0.9$")
ax.set(xlabel="$z$", ylabel="$g(z)$", xlim=(-8, 8), yticks=[0, 0.5, 1])
plt.show()

# %% [markdown] id="prose_4"
# The sigmoid is a soft switch. We will call a neuron **off** when its activation is within 0.1 of 0, and **on** when it is within 0.1 of 1. The shaded bands show that this takes a $z$ below −2.2 or above 2.2. The curve is also symmetric: $g(-z) = 1 - g(z)$, so changing the sign of $z$ swaps on and off.
#
# Why not a hard switch, which jumps from 0 to 1? Because learning works by small nudges. With a hard switch, a small nudge to a weight almost never changes the output, so we could not tell whether it helped. With a smooth one, it always does a little.
#
# NumPy's `np.exp` raises $e$ to the power of every entry of an array, of any shape. (Python's own `math.exp` takes only a single number.)

# %% tags=["demo"] id="demo"
print(np.exp(1))
print(np.exp(np.array([[0, 1, 2], [0, -1, -2]])).round(3))

# %% [markdown] id="prose_5"
# ### Exercise: `sigmoid`
#
# Return $g(z)$. The argument may be a single number or an array of any shape, and the result has the same shape.
#
# The check includes values near ±1,000, for which the result must be 0 or 1, and not `nan` ("not a number"). The formula as written above manages that. NumPy may warn of an *overflow*, because $e^{1000}$ is too large to store and becomes infinity; that does no harm, since 1 divided by infinity is 0.


# %% tags=["answer"]
def sigmoid(z: np.ndarray) -> np.ndarray:
    """Return g(z) for a number, or for every entry of an array."""
    ### BEGIN SOLUTION
    return 1 / (1 + np.exp(-z))
    ### END SOLUTION


# %% tags=["test"] points=1
check(sigmoid)

# %% [markdown] id="prose_6"
# ## The bias unit
#
# In the sum for $z$, the bias is the odd one out, since it multiplies nothing. We can make it like the others by inventing an input $x_0$ that is always 1, the **bias unit**:
#
# $$z = \theta_0 \cdot 1 + \theta_1 x_1 + \dots + \theta_n x_n$$
#
# Now $z$ is one dot product, of $(1, x_1, \dots, x_n)$ with $(\theta_0, \theta_1, \dots, \theta_n)$, and a neuron is one vector of $n + 1$ numbers, **bias first**.
#
# In a table, every example needs its own 1, so the table gains a *column* of ones at the front:
#
# $$\underbrace{\begin{bmatrix} 2 & 3 \\ 4 & 5 \\ 6 & 7 \end{bmatrix}}_{(m,\; n)} \quad\longrightarrow\quad \underbrace{\begin{bmatrix} \mathbf{1} & 2 & 3 \\ \mathbf{1} & 4 & 5 \\ \mathbf{1} & 6 & 7 \end{bmatrix}}_{(m,\; n + 1)}$$
#
# `np.zeros` and `np.ones` make an array of floats of a given shape. The shape is one tuple, so there are two pairs of brackets: `np.ones((3, 2))`. `np.hstack` joins a list of tables side by side ("horizontally"), and `np.vstack` puts one on top of another. Both return a new array.

# %% tags=["demo"] id="demo_2"
table = np.array([[2, 3], [4, 5], [6, 7]])

print("side by side, (3, 2) and (3, 2):")
print(np.hstack([table, np.zeros((3, 2))]))
print("one on top of the other, (3, 2) and (1, 2):")
print(np.vstack([table, np.zeros((1, 2))]))

# %% [markdown] id="prose_7"
# ### Exercise: `add_bias`
#
# `A` has shape (m, n), for any $m$ and $n$. Return a new array of shape (m, n + 1), whose column 0 is all ones and whose other columns are those of `A`. Always add the column, whatever `A` holds.
#
# The argument is called `A` rather than `X` because later it will often hold the activations of other neurons.


# %% tags=["answer"]
def add_bias(A: np.ndarray) -> np.ndarray:
    """Return a new (m, n + 1) array: each row of A with the bias unit in front."""
    ### BEGIN SOLUTION
    ones = np.ones((len(A), 1))
    return np.hstack([ones, A])
    ### END SOLUTION


# %% tags=["test"] points=1
check(add_bias)

# %% [markdown] id="prose_8"
# ## Putting the neuron together
#
# Take a neuron with $\theta = (-1, 2, 0.5)$, and two examples:
#
# | Example | With the bias unit | $z$ | $a = g(z)$ |
# |---|---|---|---|
# | (1, 2) | (1, 1, 2) | −1 × 1 + 2 × 1 + 0.5 × 2 = 2 | 0.881 |
# | (0, 2) | (1, 0, 2) | −1 × 1 + 2 × 0 + 0.5 × 2 = 0 | 0.5 |
#
# The third column is one dot product for each row, which is what `@` does. Follow the shapes: the examples are (m, n); with the bias unit they are (m, n + 1); that meets the (n + 1,) of $\theta$ and leaves (m,); and the sigmoid keeps that shape.
#
# ### Exercise: `neuron`
#
# `theta` has shape (n + 1,), bias first. `X` has shape (m, n), with no column of ones. Return the $m$ activations, shape (m,), without rounding them. Use your `sigmoid` and `add_bias`.


# %% tags=["answer"]
def neuron(theta: np.ndarray, X: np.ndarray) -> np.ndarray:
    """Return the neuron's activation for each of the m examples, shape (m,)."""
    ### BEGIN SOLUTION
    return sigmoid(add_bias(X) @ theta)
    ### END SOLUTION


# %% tags=["test"] points=2
check(neuron)

# %% [markdown] id="prose_9"
# ## A neuron that computes AND
#
# A **bit** is a 0 or a 1, and a **logic gate** turns input bits into an output bit. Two bits have only four combinations, so a gate is fully described by four rows, its **truth table**. The AND gate gives 1 only when both inputs are 1.
#
# Consider the neuron $\theta = (-30, 20, 20)$. Its bias holds it firmly off. One input adds 20, which is not enough. Two inputs add 40, which is.
#
# | $x_1$ | $x_2$ | $z = -30 + 20x_1 + 20x_2$ | $g(z)$ | AND |
# |---|---|---|---|---|
# | 0 | 0 | −30 | ≈ 0 | 0 |
# | 0 | 1 | −10 | ≈ 0 | 0 |
# | 1 | 0 | −10 | ≈ 0 | 0 |
# | 1 | 1 | 10 | ≈ 1 | 1 |
#
# Here is your own neuron doing it, at the four inputs and everywhere between them.

# %% tags=["demo"] id="demo_3"
BITS = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])

if ready(neuron):
    and_theta = np.array([-30, 20, 20])
    print("activations:", neuron(and_theta, BITS).round(4))
    show.surface(lambda P: neuron(and_theta, P), BITS, [0, 0, 0, 1], title="θ = (−30, 20, 20)")

# %% [markdown] id="prose_10"
# The four inputs are the corners of a square, and the neuron is a straight line that cuts one corner off. The line is where $z = 0$, that is, where $-30 + 20x_1 + 20x_2 = 0$, or $x_1 + x_2 = 1.5$.
#
# ## Designing a gate
#
# To design a gate is to place that line. You have three kinds of control:

# %% tags=["figure"] id="figure_3"
# Figure: three ways to change a neuron
from helpers import plots

corners = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
designs = {
    "AND\n(−30, 20, 20)": (-30, 20, 20),
    "weights turn the line\n(−30, 40, −40)": (-30, 40, -40),
    "the bias slides it\n(20, 40, −40)": (20, 40, -40),
    "small numbers blur it\n(2, 4, −4)": (2, 4, -4),
}
fig, axes = plots.figure(columns=4, width=9.5, height=3)
for ax, (title, design) in zip(axes, designs.items()):

    def soft_switch(P: np.ndarray, design: tuple = design) -> np.ndarray:
        return (1 + np.tanh((design[0] + np.dot(P, design[1:])) / 2)) / 2

    plots.boundary(ax, soft_switch, corners, soft_switch(corners) > 0.5)
    ax.set(title=title, xticks=[0, 1], yticks=[0, 1])

# %% [markdown] id="prose_11"
# Compare each panel with the one before it.
#
# - **The weights turn the line.** A positive weight lets its input push the neuron on, and a negative weight lets it push the neuron off. The second panel is "$x_1$ and not $x_2$".
# - **The bias slides the line** without turning it. When all the inputs are 0, $z$ is the bias alone, so that row of a truth table tells you the bias's sign.
# - **The overall size sets the sharpness.** Dividing all three numbers by 10 leaves the line where it is, but the outputs drift towards 0.5. Multiplying them all by −1 also leaves it there, and swaps on and off.
#
# Here are the gates that you will meet. OR is "at least one", NOR is "neither", NAND is "not both", XOR is "exactly one" and XNOR is "both the same".
#
# | $x_1$ | $x_2$ | AND | OR | NOR | NAND | XOR | XNOR |
# |---|---|---|---|---|---|---|---|
# | 0 | 0 | 0 | 0 | 1 | 1 | 0 | 1 |
# | 0 | 1 | 0 | 1 | 0 | 1 | 1 | 0 |
# | 1 | 0 | 0 | 1 | 0 | 1 | 1 | 0 |
# | 1 | 1 | 1 | 1 | 0 | 0 | 0 | 1 |
#
# NOT has just one input, and turns 0 into 1 and 1 into 0.
#
# ### Lab: steer a neuron
#
# The sliders are the three numbers of your `neuron`. A row of the truth table gets a tick when the output is within 0.1 of the **Target** gate's bit.
#
# 1. **Try.** Set the sliders to −30, 20 and 20, and see AND get four ticks.
# 2. **Predict.** Only one slider has to move to turn AND into OR. Which one, and which way? Choose the target OR and test your answer. What happens at the moment when the line passes through two corners?
# 3. **Try.** Get four ticks for NOR, and then for NAND.
# 4. **Explain.** Choose XNOR. What is the most ticks that you can get, and what stops you getting more?

# %% tags=["demo"] id="demo_4"
labs.neuron(neuron)

# %% [markdown] id="prose_12"
# <details><summary>Show what to notice</summary>
#
# Raising the bias slides the line towards (0, 0), so that one input is enough. On the way, at a bias of −20, the line passes through (0, 1) and (1, 0). There $z = 0$ and the output is 0.5, which is neither on nor off. NOR and NAND use the same lines as OR and AND, with the sides swapped. XNOR stops at three ticks, and the next section shows why.
#
# </details>
#
# ### Exercise: `gate_weights`
#
# Return a dict with the four keys `"and"`, `"or"`, `"nor"` and `"not"`. Each value is the `theta` of one neuron, bias first: shape (3,) for the first three, and (2,) for `"not"`.
#
# Any numbers will pass if they give the gate's truth table, with every output within 0.1 of its bit. You may reuse the AND from above.
#
# A dict pairs keys with values, inside curly brackets. A dict of two rather dull gates would be written `{"always": np.array([10, 0, 0]), "never": np.array([-10, 0, 0])}`.


# %% tags=["answer"]
def gate_weights() -> dict[str, np.ndarray]:
    """Return a theta for each of the keys "and", "or", "nor" and "not"."""
    ### BEGIN SOLUTION
    return {
        "and": np.array([-30.0, 20.0, 20.0]),
        "or": np.array([-10.0, 20.0, 20.0]),
        "nor": np.array([10.0, -20.0, -20.0]),
        "not": np.array([10.0, -20.0]),
    }
    ### END SOLUTION


# %% tags=["test"] points=2
check(gate_weights)

# %% [markdown] id="prose_13"
# ## What one neuron cannot do
#
# In the lab, XNOR never got more than three ticks. That was not for lack of skill.

# %% tags=["figure"] id="figure_4"
# Figure: AND, OR and XNOR
import matplotlib.pyplot as plt

from helpers import plots

corners = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
fig, axes = plots.figure(columns=3, width=8.5, height=3.1)
tables = {"AND": [0, 0, 0, 1], "OR": [0, 1, 1, 1], "XNOR": [1, 0, 0, 1]}
for ax, (title, bits) in zip(axes, tables.items()):
    plots.points(ax, corners, np.array(bits))
    ax.set(title=title, xticks=[0, 1], yticks=[0, 1], xlim=(-0.3, 1.3), ylim=(-0.3, 1.3))
axes[0].plot([0.2, 1.3], [1.3, 0.2], color="black", lw=1.3)
axes[1].plot([-0.3, 0.8], [0.8, -0.3], color="black", lw=1.3)
axes[2].plot([0, 1], [0, 1], ":", color=plots.BLUE)
axes[2].plot([0, 1], [1, 0], ":", color=plots.ORANGE)
axes[2].text(0.5, 0.5, "?", ha="center", va="center", size=16, backgroundcolor="white")
plt.show()

# %% [markdown] id="prose_14"
# For XNOR, the blue corners are diagonally opposite, and so are the orange ones. If both blue corners were on one side of a line, the centre of the square, halfway between them, would be on that side too. But the centre is also halfway between the orange corners, and it cannot be on both sides.
#
# Here is the same argument in symbols. To be on, a neuron needs a positive $z$, and to be off, a negative one. So XNOR asks for:
#
# | Input | Must be | So |
# |---|---|---|
# | (0, 0) | on | $\theta_0 > 0$ |
# | (1, 1) | on | $\theta_0 + \theta_1 + \theta_2 > 0$ |
# | (1, 0) | off | $\theta_0 + \theta_1 < 0$ |
# | (0, 1) | off | $\theta_0 + \theta_2 < 0$ |
#
# Add the first two rows, and $2\theta_0 + \theta_1 + \theta_2$ is positive. Add the last two, and the very same quantity is negative. No weights can do both, so no amount of training would find them. Classes that a line *can* divide are called **linearly separable**, and XNOR's are not.
#
# ## Two layers
#
# You met a problem like this in lesson 1, and the cure was new features. This time we will not make them from a recipe. We will have *other neurons* compute them.
#
# Let us try the idea on XOR, "exactly one", and leave XNOR for you. XOR is on in two cases: "$x_1$ and not $x_2$", or "$x_2$ and not $x_1$". Each case is a single corner, which one neuron can cut off. Call their activations $a_1$ and $a_2$. A third neuron, an OR, then reads $a_1$ and $a_2$ *in place of* the inputs.

# %% tags=["figure"] id="figure_5"
# Figure: a network for XOR
import matplotlib.pyplot as plt

from helpers import plots

fig, ax = plots.figure(width=7.5, height=4.2)
plots.network(
    ax,
    [2, 2, 1],
    bias=True,
    unit_labels=[["$x_1$", "$x_2$"], ["$a_1$", "$a_2$"], ["$h$"]],
    weight_labels=[[[-10, 20, -20], [-10, -20, 20]], [[-8, 16, 16]]],
    layer_labels=["input layer", "hidden layer", "output layer"],
)
ax.set_title("A network for XOR")
plt.show()

# %% [markdown] id="prose_15"
# The three numbers on the lines *into* a neuron are its $\theta$. A column of neurons that read the same inputs is a **layer**. (The inputs are called a layer too, though they compute nothing.) The middle one is **hidden**, because a truth table says what goes in and what should come out, but nothing about the middle. Notice that the output neuron has a bias unit to read, too.
#
# Follow the input (1, 0) through it:
#
# - $a_1 = g(-10 + 20 \cdot 1 - 20 \cdot 0) = g(10) \approx 1$
# - $a_2 = g(-10 - 20 \cdot 1 + 20 \cdot 0) = g(-30) \approx 0$
# - $h = g(-8 + 16 \cdot 1 + 16 \cdot 0) = g(8) \approx 1$
#
# **Pause and predict.** Work out $a_1$, $a_2$ and $h$ for the input (1, 1). Which other input gives the same $a_1$ and $a_2$?
#
# <details><summary>Show the answer</summary>
#
# Both hidden neurons have $z = -10 + 20 - 20 = -10$, so both are off, and $h = g(-8) \approx 0$. The input (0, 0) also leaves both off. The output neuron cannot tell those two inputs apart, and it has no need to, since they have the same label.
#
# </details>
#
# ## A matrix for each layer
#
# To write a network down, stack the $\theta$ of each neuron in a layer as the **rows** of a matrix, named with a capital theta, $\Theta$. Our network has two layers of neurons, so it has two matrices:
#
# $$\Theta^{(1)} = \begin{bmatrix} -10 & 20 & -20 \\ -10 & -20 & 20 \end{bmatrix} \qquad \Theta^{(2)} = \begin{bmatrix} -8 & 16 & 16 \end{bmatrix}$$
#
# The raised number in brackets is a label, not a power. Column 0 holds the biases, and the other columns follow the order of the values that the layer reads. So $\Theta^{(1)}$ has shape (2, 3). $\Theta^{(2)}$ is a matrix as well, with one row: shape (1, 3), written with *two* pairs of square brackets. A network is a Python list of its matrices, starting with the one that reads the inputs.
#
# The next cell runs such a list with your `neuron`, one row at a time.


# %% tags=["demo"] id="demo_5"
def run_layer(matrix: np.ndarray, A: np.ndarray) -> np.ndarray:
    """Return a column of activations for each row of the matrix."""
    return np.column_stack([neuron(theta, A) for theta in np.asarray(matrix)])


def run_network(matrices: list[np.ndarray], A: np.ndarray) -> np.ndarray:
    """Return the last layer's activations, with each layer reading the one before."""
    for matrix in matrices:
        A = run_layer(matrix, A)
    return A


xor = [
    np.array([[-10, 20, -20], [-10, -20, 20]]),
    np.array([[-8, 16, 16]]),
]

if ready(neuron):
    hidden, output = run_layer(xor[0], BITS), run_network(xor, BITS)
    show.table(["x₁", "x₂", "a₁", "a₂", "h"], np.hstack([BITS, hidden, output]).round(2))
    show.surface(lambda P: run_network(xor, P)[:, 0], BITS, [0, 1, 1, 0], title="XOR")

# %% [markdown] id="prose_16"
# The boundary is no longer one straight line. Each hidden neuron has cut off a corner, and the output neuron has joined the two pieces.
#
# ### Exercise: `xnor_weights`
#
# Design a network for XNOR, which is on when its two inputs are equal. Return a list of two matrices: the hidden layer's, of shape (2, 3), and the output layer's, of shape (1, 3). Every output must be within 0.1 of its bit.
#
# You could get there by turning XOR's output upside down. You will learn more by starting afresh: say in words when XNOR is on, and build that sentence out of the gates that you made earlier. (The check accepts larger networks too, but the lab below draws only this size.)


# %% tags=["answer"]
def xnor_weights() -> list[np.ndarray]:
    """Return the two weight matrices of a network that computes XNOR."""
    ### BEGIN SOLUTION
    both_and_neither = np.array([[-30.0, 20.0, 20.0], [10.0, -20.0, -20.0]])
    either_of_them = np.array([[-10.0, 20.0, 20.0]])
    return [both_and_neither, either_of_them]
    ### END SOLUTION


# %% tags=["test"] points=2
check(xnor_weights)

# %% [markdown] id="prose_17"
# ### Lab: what the hidden layer does
#
# Your output neuron is still only a neuron, and can still draw only one straight line. So how does it solve a problem that no line solves? It never sees $(x_1, x_2)$. It sees $(a_1, a_2)$, and we can plot those as points too.
#
# 1. **Predict.** Work out $(a_1, a_2)$ for each of the four inputs of your network, and sketch the four points, before you look at the lab's table. Can a line separate them now?
# 2. **Try.** Press **Play**, or drag **Move the points** from 0 to 1, and watch each input travel to its place in the hidden layer's plane.
# 3. **Try.** Lower **Weight scale** until a row of the truth table fails. Watch where the points end up as the hidden neurons get softer.
# 4. **Explain.** Press **Reset**, and then give $a_2$ the same three numbers as $a_1$. Why can no setting of the output's sliders mend the network?

# %% tags=["demo"] id="demo_6"
labs.xnor(neuron, xnor_weights)

# %% [markdown] id="prose_18"
# <details><summary>Show what to notice</summary>
#
# The hidden layer folds the square, so that two corners with the same label land on the same spot. That leaves three spots, and one line can cut any one of them off. With softer weights the points do not travel as far apart, and the outputs drift towards 0.5.
#
# Two identical hidden neurons put every point on the diagonal $a_1 = a_2$. They say the same thing twice, so the network can draw only one line in the input plane, like a single neuron. Hidden neurons are useful only if they differ, and that will matter in lesson 8.
#
# </details>

# %% [markdown] id="prose_19"
# This is lesson 1's picture of the ring again: **the hidden layer moves the points until a straight line can separate them.** The difference is that these features are made of weights, and weights can be learned.
#
# ## Adding two bits
#
# A network can have more than one output. Let us make one that does arithmetic. In binary, two is written 10, so the sum of two bits needs two digits: a **sum** bit, in the units place, and a **carry** bit, in the twos place. A circuit that produces both is called a **half adder**.
#
# | $x_1 + x_2$ | In binary | Sum bit (output 0) | Carry bit (output 1) |
# |---|---|---|---|
# | 0 + 0 | 00 | 0 | 0 |
# | 0 + 1 | 01 | 1 | 0 |
# | 1 + 0 | 01 | 1 | 0 |
# | 1 + 1 | 10 | 0 | 1 |

# %% tags=["figure"] id="figure_6"
# Figure: the shape of a half adder
from helpers import plots

fig, ax = plots.figure(width=6, height=3.1)
plots.network(
    ax,
    [2, 2, 2],
    bias=True,
    unit_labels=[["$x_1$", "$x_2$"], ["?", "?"], ["sum", "carry"]],
    layer_labels=["input layer", "hidden layer", "output layer"],
)

# %% [markdown] id="prose_20"
# Two outputs mean two rows in the last matrix. Both read the *same* hidden layer, and neither can see the inputs, so whatever they need to know has to pass through the middle.
#
# **Pause and predict.** The sum bit is XOR. Could you keep the hidden layer of our XOR network, and just add a second output neuron for the carry?
#
# <details><summary>Show the answer</summary>
#
# No. That hidden layer gives $(a_1, a_2) \approx (0, 0)$ for both 0 + 0 and 1 + 1, and the carry has to tell those two apart. What a layer throws away, no later layer can get back. You need different hidden neurons, or a third one.
#
# </details>
#
# ### Exercise: `half_adder_weights`
#
# Return the list of matrices for a network with two inputs and two outputs: the sum bit first, and then the carry bit. Every output must be within 0.1 of its bit.
#
# Two hidden neurons are enough, which makes both shapes (2, 3). You may use more: with $k$ of them, the shapes are (k, 3) and (2, k + 1). A weight of 0 lets a neuron ignore one of its inputs. Even a neuron that only copies a bit needs a bias, since $z = 0$ gives 0.5.
#
# Work on paper first. Choose the hidden gates, write down their values for the four inputs, and then design each output as a gate on *those* values.


# %% tags=["answer"]
def half_adder_weights() -> list[np.ndarray]:
    """Return the weight matrices of a network whose outputs are the sum bit and the carry bit."""
    ### BEGIN SOLUTION
    both_and_any = np.array([[-30.0, 20.0, 20.0], [-10.0, 20.0, 20.0]])
    sum_and_carry = np.array([[-10.0, -20.0, 20.0], [-10.0, 20.0, 0.0]])
    return [both_and_any, sum_and_carry]
    ### END SOLUTION


# %% tags=["test"] points=2
check(half_adder_weights)

# %% [markdown] id="prose_21"
# Long addition in binary is half adders in a chain. In each column, one adds the two digits, and another adds the carry from the column before. If either of them carries, so does the column. The cell below does just that with your network. You need not follow its details: just change `p` and `q`, at the bottom, to any whole numbers that are not negative.


# %% tags=["demo"] id="demo_7"
def add_bits(first: int, second: int) -> list[int]:
    """Return the sum bit and the carry bit, as your network works them out."""
    outputs = run_network(half_adder_weights(), np.array([[first, second]]))[0]
    return [round(output) for output in outputs]


def add_with_neurons(p: int, q: int) -> int:
    """Return p + q, by long addition on their binary digits."""
    width = max(p, q).bit_length() + 1
    digits, carry = "", 0
    for p_digit, q_digit in zip(reversed(f"{p:0{width}b}"), reversed(f"{q:0{width}b}")):
        partial, first_carry = add_bits(int(p_digit), int(q_digit))
        digit, second_carry = add_bits(partial, carry)
        carry, _ = add_bits(first_carry, second_carry)  # at most one of the two is 1
        digits = str(digit) + digits
    return int(digits, base=2)


if ready(neuron, half_adder_weights):
    p, q = 1234, 5678
    print(f"Your neurons say that {p} + {q} = {add_with_neurons(p, q)}")

# %% [markdown] id="prose_22"
# In fact, one hidden layer is enough for *any* truth table: give each row whose output is 1 a hidden neuron that detects just that row, and join them with an OR. That is how we built XOR. But $n$ inputs have $2^n$ rows, so this recipe explodes, just as the polynomials did. It shows that good weights exist. Finding a *small* network that does the job is what learning is for.
#
# ## The same neuron in PyTorch
#
# Libraries for deep learning are made of the pieces that you have just written. Here is the AND neuron in PyTorch, for reading only: the course does not need PyTorch.
#
# ```python
# import torch
#
# gate = torch.nn.Sequential(
#     torch.nn.Linear(2, 1),  # the weighted sum: two inputs, one neuron
#     torch.nn.Sigmoid(),     # g
# )
# gate[0].weight.data = torch.tensor([[20.0, 20.0]])  # one row per neuron, like ours
# gate[0].bias.data = torch.tensor([-30.0])           # our column 0, kept separately
#
# bits = torch.tensor([[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]])
# gate(bits)  # shape (4, 1): very nearly 0, 0, 0, 1
# ```
#
# Rows are examples there too. The main difference is that PyTorch keeps the bias apart from the weights, as we did in lesson 1.
#
# ## Recap
#
# - A **neuron** is logistic regression: $a = g(\theta_0 + \theta_1 x_1 + \dots + \theta_n x_n)$, where the **sigmoid** $g$ is a soft switch.
# - The **bias unit**, a column of ones at the front, turns that sum into one dot product.
# - One neuron draws one line. The weights turn it, the bias slides it, and their size sharpens it.
# - XOR and XNOR are not **linearly separable**, so no single neuron computes them.
# - A **hidden layer** moves the points to where a line can separate them. Each layer is a matrix $\Theta$, with a row for each neuron and the biases in column 0.
#
# ## Written question
#
# The output neuron of your XNOR network can draw only one straight line, and no straight line separates XNOR's four points. Explain in a few sentences why the network works all the same. Say what each of your hidden neurons detects, and where the four inputs end up. Would it still work if the hidden neurons had no sigmoid, and passed on their weighted sums $z$ as they are?

# %% [markdown] tags=["written"] points=2
# The output neuron draws its line in the plane of the hidden activations, not in the plane of the inputs. In our network $a_1$ is AND, which detects "both on", and $a_2$ is NOR, which detects "both off". They send (1, 1) to (1, 0) and (0, 0) to (0, 1), while (0, 1) and (1, 0) both go to (0, 0). The two inputs with label 0 now share one corner, and the line $a_1 + a_2 = 0.5$ cuts it off from the other two points. (Other pairs of hidden neurons work as well.)
#
# Without the hidden sigmoids it would fail. The output's $z$ would be a weighted sum of weighted sums of $x_1$ and $x_2$, and multiplying out the brackets leaves just another weighted sum of $x_1$ and $x_2$, plus a bias. The whole network would be a single neuron, and no single neuron computes XNOR.

# %% [markdown] id="prose_23"
# ## Your progress
#
# When you are studying on your own, `model_answer(2)` shows our answer to the written question, and `solution(xnor_weights)` shows a worked solution, as for any exercise.

# %% tags=["demo"] id="demo_8"
progress()

# %% [markdown] id="prose_24"
# **Next:** [3. Forward propagation: from pixels to an answer](03_forward_propagation.ipynb). You will run a network of any size in a few lines, and use it to read real handwriting.
