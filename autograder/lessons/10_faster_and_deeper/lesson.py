# ---
# jupyter:
#   summary: "ReLU, softmax and momentum: why deep networks stall, and the cure."
# ---

# %% [markdown] id="prose"
# # 10. Faster and deeper
#
# Your digit reader has one hidden layer. The networks in the news have dozens. So why not add
# some?
#
# For many years, people who tried that found that the deeper network learned less, or nothing at
# all. In this lesson you will watch that happen, find the cause, and cure it. Then you will find
# out where the computer's time goes, and get most of it back.
#
# By the end you will be able to:
#
# - explain why deep sigmoid networks stall;
# - build a network from **ReLU** units and a **softmax** output, as is done today;
# - start it at the right size, and train it with **momentum** and a falling rate;
# - measure a training loop, and make it reach 98% on MNIST in seconds.
#
# Allow about 75 minutes; 'Where the time goes' is a good place for a break. As before, Shift+Enter
# runs a cell, and `hint(relu)` gives a hint for `relu`.

# %% tags=["setup"] id="setup"
import time
from collections.abc import Callable

import numpy as np

from helpers import IN_BROWSER, datasets, labs, one_core, show
from helpers import check, hint, model_answer, progress, ready, solution

# %% [markdown] id="prose_2"
# The next cell brings in functions from earlier lessons. The experiments use `forward`,
# `backprop`, `init_thetas`, `descend`, `minibatches`, `one_hot`, `prepare_images` and `accuracy`.
# The sigmoid network's smaller parts come too, but take care: most have the sigmoid built in.

# %% tags=["earlier"]
from earlier_lessons import (
    accuracy,
    add_bias,
    backprop,
    cross_entropy,
    descend,
    forward,
    hidden_delta,
    init_thetas,
    layer,
    layer_gradient,
    minibatches,
    one_hot,
    output_delta,
    prepare_images,
    sigmoid,
    sigmoid_gradient,
    theta_shapes,
)

# %% [markdown] id="prose_3"
# ## Why deep networks stall
#
# We need a test bench: one fixed task, on which we change one thing at a time. Ours is five
# epochs on 10,000 digits, in batches of 200, scored on the validation set. It is small, so that
# an experiment takes seconds, and its scores will be well below lesson 9's. Only the differences
# matter.
#
# `experiment` runs a way of training from three seeds (one, in the browser edition), because a
# difference means little until you know how much luck alone can do. As in lesson 9, your numbers may
# differ a little from those in the text.

# %% tags=["demo"] id="demo"
images, labels = datasets.mnist("train")
validation_images, y_validation = datasets.mnist("validation")
X, Y = prepare_images(images[:10_000]), one_hot(labels[:10_000], 10)
X_validation = prepare_images(validation_images)

EPOCHS, BATCH = 5, 200
SEEDS = [0] if IN_BROWSER else [0, 1, 2]
DEEP = [784, 64, 64, 64, 64, 64, 64, 10]
results = {}


def plain_descent(thetas: list, gradient: Callable, rng: np.random.Generator, rate: float) -> list:
    """Return the thetas after lesson 8's training, with any way of finding the gradient."""
    for _ in range(EPOCHS):
        for X_batch, Y_batch in minibatches(X, Y, BATCH, rng):
            thetas = descend(thetas, gradient(thetas, X_batch, Y_batch), rate)
    return thetas


def experiment(name: str, trained: Callable, forward_pass: Callable) -> None:
    """Score `trained(rng)` from each seed, and show the result under the earlier ones."""
    scores = []
    for seed in show.steps(SEEDS, name):
        H = forward_pass(trained(np.random.default_rng(seed)), X_validation)[-1]
        scores.append(accuracy(H.argmax(axis=1), y_validation))
    results[name] = [f"{np.mean(scores):.1%}", ", ".join(f"{score:.1%}" for score in scores)]
    show.table(
        ["Network", "Average accuracy", "Each seed"], [[key, *row] for key, row in results.items()]
    )


def sigmoid_backprop(thetas: list, X: np.ndarray, Y: np.ndarray) -> list:
    return backprop(thetas, X, Y, 0)


# %% [markdown] id="prose_4"
# First comes the network that you know, with one hidden layer of 64 units. Then the same code
# trains one with six such layers. Each `lambda` is a whole way of training, wrapped up as a function
# of `rng` so that `experiment` can run it from each seed.

# %% tags=["demo"] id="demo_2"
experiment(
    "One sigmoid layer",
    lambda rng: plain_descent(init_thetas([784, 64, 10], rng), sigmoid_backprop, rng, rate=0.5),
    forward,
)

# %% tags=["demo"] id="demo_3"
experiment(
    "Six sigmoid layers",
    lambda rng: plain_descent(init_thetas(DEEP, rng), sigmoid_backprop, rng, rate=0.5),
    forward,
)

# %% [markdown] id="prose_5"
# About one digit in ten: the deep network is guessing. It has more weights than the shallow one,
# and its gradient is correct. Let us look at how *large* that gradient is in each layer.
#
# To give a whole matrix one size we use its **root mean square**: square the entries, average
# them, and take the square root. It is the size of a typical entry, whatever the signs.


# %% tags=["demo"] id="demo_4"
def root_mean_square(M: np.ndarray) -> float:
    return np.sqrt(np.mean(M**2))


grads = sigmoid_backprop(init_thetas(DEEP, np.random.default_rng(0)), X[:BATCH], Y[:BATCH])
show.curves(
    {"sigmoid": [root_mean_square(D) for D in grads]},
    x_label="Θ matrix (1 reads the pixels, 7 feeds the outputs)",
    y_label="typical gradient",
    log_y=True,
)

# %% [markdown] id="prose_6"
# Each step on the vertical axis is a factor of ten. Going back from the output, the gradient
# shrinks at every layer, until the first layer's is thousands of times smaller than the last's.
# This is the **vanishing gradient**. The layer that has to make sense of the pixels hardly moves,
# so the layers after it have nothing to work with.
#
# Lesson 6 shows why. To pass back through a hidden layer, δ is multiplied by the weights and then
# by the sigmoid's slope:
#
# $$\delta^{(l)} = \big(\delta^{(l+1)}\, W^{(l)}\big) \odot g'(z^{(l)})$$
#
# Here $W^{(l)}$ is $\Theta^{(l)}$ without its bias column, and $\odot$ multiplies entry by entry.
# Our starting weights leave the size of δ about as it was. But the slope $g' = a(1 - a)$ is *at
# most* ¼. Six layers multiply δ by at most $(1/4)^6 = 1/4096$.
#
# **Pause and predict.** Could we make up for it with a learning rate 4,000 times larger? Or with
# larger weights?
#
# <details><summary>Answer</summary>
#
# One rate serves all the layers. A rate that moves the first layer would hurl the last one far
# past its target.
#
# Larger weights do enlarge δ. But they also enlarge every $z$, which pushes the units on to the
# flat ends of the sigmoid, where the slope is far below ¼. You can try this in the lab later on.
# The real trouble is the sigmoid itself.
#
# </details>
#
# ## A unit that does not flatten
#
# We want an activation whose slope is 1. The straight line $g(z) = z$ has that, but layers of
# straight lines add up to one straight line, and cannot even do XNOR. There has to be a bend. The
# **rectified linear unit**, or **ReLU**, has the simplest bend there is:
#
# $$\text{relu}(z) = \begin{cases} z & \text{if } z > 0 \\ 0 & \text{otherwise} \end{cases}
# \qquad\qquad
# \text{relu}'(z) = \begin{cases} 1 & \text{if } z > 0 \\ 0 & \text{otherwise} \end{cases}$$

# %% tags=["figure"] id="figure"
from helpers import plots

fig, (left, right) = plots.figure(columns=2, height=3)
zs = np.linspace(-4, 4, 801)
squashed = 1 / (1 + np.exp(-zs))
left.plot(zs, zs.clip(min=0), label="ReLU")
left.plot(zs, squashed, "--", label="sigmoid")
left.set(title="The activation", xlabel="$z$", ylim=(-0.2, 3))
right.plot(zs, zs > 0, label="ReLU")
right.plot(zs, squashed * (1 - squashed), "--", label="sigmoid")
right.set(title="Its slope", xlabel="$z$", yticks=[0, 0.25, 0.5, 0.75, 1])
left.legend()

# %% [markdown] id="prose_7"
# Look at the right-hand picture. A ReLU is a switch. When it is **on** ($z > 0$), δ passes back at
# full strength, however large $z$ is. When it is **off**, nothing passes. Different examples
# switch different units on, and that is what lets the network bend. At the corner itself there is
# no slope, and we simply call it 0.
#
# The switch has a price. A unit that is off for *every* example gets no δ at all, so its weights stop
# moving, and it may never come back on. Such a unit is called **dead**. One step that is far too
# large can kill many at once.
#
# ### Staying in float32
#
# One more change runs through the whole lesson. So far every number has been a **float64**: 8
# bytes, good for about 16 digits. The gradient check needed those digits. Training does not,
# since each batch gives only a rough gradient anyway. A **float32** has 4 bytes and about 7
# digits, and a processor handles twice as many of them at a time.
#
# An array's type is its `dtype`, and `astype` converts it. The catch is that float32 is easily
# lost: when the two types meet, the result is float64. Plain Python numbers are safe. So is a
# **mask**, an array of `True` and `False` such as a comparison gives. Multiplying by a mask keeps the entries
# marked `True`, and turns the rest into 0.

# %% tags=["demo"] id="demo_5"
small = np.array([[0.5, -2.0]]).astype(np.float32)
print("with a plain Python number:", (small * 0.1).dtype)
print("with a mask:               ", (small * (small < 0)).dtype)
print("with np.ones(2):           ", (small * np.ones(2)).dtype)
print("with float32 ones:         ", (small * np.ones(2, dtype=np.float32)).dtype)
print("after np.hstack with ones: ", np.hstack([np.ones((1, 1)), small]).dtype)

# %% [markdown] id="prose_8"
# The last line is just what `add_bias` does, so one call of it can turn the rest of a network
# into float64. We can do without the column of ones. Multiply by the weights, which are columns 1
# onwards of Θ, and let broadcasting add the biases, which are column 0. This function is given.
# For `A` of shape (m, inputs) it returns `Z` of shape (m, units).


# %% tags=["setup"] id="setup_2"
def layer_sums(theta: np.ndarray, A: np.ndarray) -> np.ndarray:
    """Return a layer's Z with no column of ones, so that float32 stays float32."""
    return A @ theta[:, 1:].T + theta[:, 0]


# %% [markdown] id="prose_9"
# ### Exercise: `relu`
#
# Return the ReLU of every entry of `z`, an array of any shape. For example, [−2, 0, 3] gives
# [0, 0, 3]. Leave `z` unchanged, and return float32 when `z` is float32.
#
# Two NumPy functions have confusingly similar names. `np.max(a)` finds the largest entry of one
# array. `np.maximum(a, b)` compares two, entry by entry, with broadcasting.


# %% tags=["answer"]
def relu(z: np.ndarray) -> np.ndarray:
    """Return the ReLU of every entry of z."""
    ### BEGIN SOLUTION
    return np.maximum(z, 0)
    ### END SOLUTION


# %% tags=["test"] points=1
check(relu)

# %% [markdown] id="prose_10"
# ## Outputs that compete
#
# ReLUs suit hidden layers, but an output should be a probability. Until now each of the ten
# outputs had its own sigmoid, so the network could be 90% sure of a 4 *and* 80% sure of a 9. A
# digit is exactly one thing. The ten probabilities should add up to 1.
#
# Call the last layer's sums $z_0, z_1, \dots$ the **scores**, one for each of the $K$ classes. To turn them into probabilities,
# make them positive with the exponential, and then divide each by the total. This is the
# **softmax**:
#
# $$h_k = \frac{e^{z_k}}{e^{z_0} + e^{z_1} + \dots + e^{z_{K-1}}}$$
#
# | | class 0 | class 1 | class 2 | total |
# |---|---|---|---|---|
# | score $z$ | 2 | 1 | −1 | |
# | $e^z$ | 7.389 | 2.718 | 0.368 | 10.475 |
# | probability $h$ | 0.705 | 0.259 | 0.035 | 1 |
#
# The order is kept, so the largest score is still the prediction. But now the outputs compete:
# one can rise only if others fall.
#
# **Pause and predict.** What are the probabilities for the scores 1002, 1001 and 999?
#
# <details><summary>Answer</summary>
#
# The same: 0.705, 0.259 and 0.035. Adding $c$ to every score multiplies every exponential by
# $e^c$, and that cancels between the top and the bottom. Only the *differences* between the scores
# matter.
#
# </details>
#
# ### Keeping the exponentials in range
#
# A computer does not find that so easy. The largest float32 is about $e^{88}$, and the largest
# float64 about $e^{709}$. Anything beyond is stored as infinity, and infinity divided by infinity
# is `nan`. ReLUs have no ceiling, so large scores really do occur.
#
# The cure is the fact that you just found. Subtract the largest score from all of them, which
# changes no probability. Then 1002, 1001, 999 become 0, −1, −3. No exponential is above 1, and one
# of them is exactly 1, so the total is never 0.
#
# With a batch, each row has its own largest score and its own total. `keepdims=True` keeps a
# result for each row standing as a column, so that it broadcasts along that row:

# %% tags=["demo"] id="demo_6"
table = np.array([[5, 7, 6], [40, 10, 20]])
print("shape", table.min(axis=1).shape, "cannot be subtracted from shape", table.shape)
lowest = table.min(axis=1, keepdims=True)
print("shape", lowest.shape, "can:")
print(table - lowest)

# %% [markdown] id="prose_11"
# ### Exercise: `softmax`
#
# `Z` has shape (m, K), with one row of scores for each example. Return the (m, K) probabilities.
# It must work for scores in the thousands, of either sign, even when one row lies far from
# another. Leave `Z` unchanged, and keep float32 as float32.


# %% tags=["answer"]
def softmax(Z: np.ndarray) -> np.ndarray:
    """Return the (m, K) probabilities for the (m, K) scores Z."""
    ### BEGIN SOLUTION
    E = np.exp(Z - Z.max(axis=1, keepdims=True))
    return E / E.sum(axis=1, keepdims=True)
    ### END SOLUTION


# %% tags=["test"] points=2
check(softmax)

# %% [markdown] id="prose_12"
# ## A cost for probabilities
#
# Lesson 4's cross-entropy had two terms: one pushed the right output up, and the other pushed each
# wrong output down. With a softmax, raising the right output lowers the rest by itself, so the
# second term can go. An example costs $-\log$ of the probability given to its right class.
#
# Since a row of $Y$ is 1 at the right class and 0 elsewhere, the average over $m$ examples is a sum over
# the rows $i$ and the classes $k$:
#
# $$J = -\frac{1}{m} \sum_{i} \sum_{k} Y_{ik} \log H_{ik}$$
#
# Take the probabilities above. If class 0 is right, the cost is $-\log 0.705 = 0.35$. If class 2
# is right, it is $-\log 0.035 = 3.35$. A network that knows nothing gives each of ten digits 0.1,
# and costs $-\log 0.1 = 2.30$. Remember that number: a cost stuck at 2.30 means guessing.
#
# ### Exercise: `softmax_cross_entropy`
#
# `H` holds probabilities and `Y` one-hot targets, both of shape (m, K). Return $J$ as one number,
# using the natural logarithm, `np.log`. No entry of `H` is 0.


# %% tags=["answer"]
def softmax_cross_entropy(H: np.ndarray, Y: np.ndarray) -> float:
    """Return the cost of the probabilities H when the one-hot targets are Y."""
    ### BEGIN SOLUTION
    return -np.mean(np.log(np.sum(Y * H, axis=1)))
    ### END SOLUTION


# %% tags=["test"] points=2
check(softmax_cross_entropy)

# %% [markdown] id="prose_13"
# ## The new forward pass
#
# The network keeps its Θ matrices and its shapes. Only the activations change.

# %% tags=["figure"] id="figure_2"
fig, ax = plots.figure(width=9, height=1.7)
plots.flow(
    ax,
    nodes={
        "x": (0, 0, "$X$"),
        "z2": (1, 0, "$Z^{(2)}$"),
        "a2": (2, 0, "$A^{(2)}$"),
        "z3": (3, 0, "$Z^{(3)}$"),
        "a3": (4, 0, "$A^{(3)}$"),
        "z4": (5, 0, "$Z^{(4)}$"),
        "h": (6.1, 0, "$H$"),
    },
    arrows=[
        ("x", "z2", r"$\Theta^{(1)}$"),
        ("z2", "a2", "relu"),
        ("a2", "z3", r"$\Theta^{(2)}$"),
        ("z3", "a3", "relu"),
        ("a3", "z4", r"$\Theta^{(3)}$"),
        ("z4", "h", "softmax"),
    ],
)

# %% [markdown] id="prose_14"
# Every hidden layer uses the ReLU. The last layer uses the softmax *instead*: its scores must be
# free to go negative.
#
# ### Exercise: `relu_forward`
#
# Return the list `[X, A2, ..., H]` of every layer's activations, without bias columns, as lesson
# 3's `forward` did. It must work for any number of hidden layers, including none. When `thetas`
# and `X` are float32, so is everything that you return. Use `layer_sums`, `relu` and `softmax`.


# %% tags=["answer"]
def relu_forward(thetas: list[np.ndarray], X: np.ndarray) -> list[np.ndarray]:
    """Return the activations [X, ..., H] of a network of ReLU units with a softmax output."""
    ### BEGIN SOLUTION
    activations = [X]
    for theta in thetas[:-1]:
        activations.append(relu(layer_sums(theta, activations[-1])))
    return [*activations, softmax(layer_sums(thetas[-1], activations[-1]))]
    ### END SOLUTION


# %% tags=["test"] points=2
check(relu_forward)

# %% [markdown] id="prose_15"
# ## The new backward pass
#
# Backpropagation has three parts. Let us see what becomes of each.
#
# **The output δ.** Take one example, whose right class is $c$, and write $S$ for the total of the
# exponentials. The log of a fraction is a difference of logs, so the example's cost is
#
# $$C = -\log \frac{e^{z_c}}{S} = \log S - z_c$$
#
# Now nudge one score, $z_k$. The slope of $\log S$ by $S$ is $1/S$, and the slope of $S$ by $z_k$
# is $e^{z_k}$. By the chain rule the first term has slope $e^{z_k}/S$, which is $h_k$. The second
# term has slope −1 if $k$ is the right class and 0 if not, which is $-y_k$. So
#
# $$\delta_k = h_k - y_k$$
#
# That is lesson 6's formula again, and it is why this cost is paired with this output. For our
# scores, with class 0 right, δ is (−0.295, 0.259, 0.035). Let us check by nudging.

# %% tags=["demo"] id="demo_7"
if ready(softmax, softmax_cross_entropy):
    scores, target = np.array([[2.0, 1.0, -1.0]]), np.array([[1.0, 0.0, 0.0]])
    before = softmax_cross_entropy(softmax(scores), target)
    for k, nudge in enumerate(1e-6 * np.eye(3)):
        after = softmax_cross_entropy(softmax(scores + nudge), target)
        print(f"slope of the cost by score {k}:", np.round((after - before) / 1e-6, 3))

# %% [markdown] id="prose_16"
# **A hidden δ.** It goes back through the weights as before, and then through the ReLU's slope. A
# unit was on exactly when its activation is above 0, so the slope is a mask made from $A$:
#
# $$\delta^{(l)} = \big(\delta^{(l+1)}\, W^{(l)}\big) \odot \big(A^{(l)} > 0\big)$$
#
# Say three units had activations (1.7, 0, 0.2), and (0.4, −0.9, −0.5) comes back through the
# weights. Their δ is (0.4, 0, −0.5). The unit that was off had no effect and gets no blame. The
# others get theirs in full, negative or not.
#
# **The gradient.** This is unchanged, except that we drop the penalty and build D from two pieces,
# to avoid the column of ones. With $n$ units in layer $l$ and $u$ in the next:
#
# | Piece of $D^{(l)}$ | Formula | Shape |
# |---|---|---|
# | column 0, for the biases | $\delta^{(l+1)}$, averaged over the $m$ examples | (u,) |
# | the other columns | $\frac{1}{m}\, (\delta^{(l+1)})^\top A^{(l)}$ | (u, m) @ (m, n) gives (u, n) |
#
# `np.column_stack([vector, matrix])` joins the two side by side, giving (u, n + 1).
#
# ### Exercise: `relu_backprop`
#
# Return the gradient of `softmax_cross_entropy` for the network of `relu_forward`: a list with one
# D for each Θ, in the same order and of the same shape. There is no λ. `X` is (m, n) and `Y` is
# (m, K). Any depth must work, and when the arguments are float32, so is each D.


# %% tags=["answer"]
def relu_backprop(thetas: list[np.ndarray], X: np.ndarray, Y: np.ndarray) -> list[np.ndarray]:
    """Return the gradient of the softmax cross-entropy: one D for each Θ."""
    ### BEGIN SOLUTION
    *inputs, H = relu_forward(thetas, X)
    delta = H - Y
    grads = []
    for i in reversed(range(len(thetas))):
        D = np.column_stack([delta.sum(axis=0), delta.T @ inputs[i]]) / len(X)
        grads.insert(0, D)
        if i > 0:
            delta = (delta @ thetas[i][:, 1:]) * (inputs[i] > 0)
    return grads
    ### END SOLUTION


# %% tags=["test"] points=4
check(relu_backprop)

# %% [markdown] id="prose_17"
# Back to the bench, changing one thing at a time. First the softmax alone, on top of the six
# sigmoid layers, pieced together from lesson 6's functions.
#
# **Pause and predict.** Will the softmax get the deep network moving?


# %% tags=["demo"] id="demo_8"
def mixed_backprop(thetas: list, X: np.ndarray, Y: np.ndarray) -> list:
    """Return the gradient for sigmoid hidden layers under a softmax output."""
    hidden = forward(thetas[:-1], X)
    deltas = [output_delta(softmax(layer_sums(thetas[-1], hidden[-1])), Y)]
    for theta, A in zip(thetas[:0:-1], hidden[:0:-1]):  # From the last back to the second.
        deltas.insert(0, hidden_delta(theta, deltas[0], A))
    return [layer_gradient(*parts, 0) for parts in zip(thetas, deltas, hidden)]


if ready(softmax):
    # `forward` can score it, because the sigmoid and the softmax pick the same largest output.
    experiment(
        "+ softmax output",
        lambda rng: plain_descent(init_thetas(DEEP, rng), mixed_backprop, rng, rate=0.5),
        forward,
    )

# %% [markdown] id="prose_18"
# No. The softmax gives outputs that make sense as probabilities, but δ still has six sigmoids to
# get through. Now replace those. The gradients will be much larger, so the rate comes down to 0.1.

# %% tags=["demo"] id="demo_9"
if ready(relu_forward, relu_backprop):
    experiment(
        "+ ReLU units",
        lambda rng: plain_descent(init_thetas(DEEP, rng), relu_backprop, rng, rate=0.1),
        relu_forward,
    )

# %% [markdown] id="prose_19"
# From guessing to about 89%, by changing one small function.
#
# ## Starting at the right size
#
# The slope no longer shrinks the signal, but the weights still can. If each layer scales it by
# 0.7, ten layers leave 3% of it. If each scales it by 1.4, ten layers make it 29 times larger. We
# want a factor of 1, and can work out which weights give that.
#
# A unit's sum is $z = w_1 a_1 + \dots + w_n a_n$. Draw the weights at random, centred on 0, with a
# root mean square of $\sigma$. For numbers centred on 0, $\sigma$ is called their **standard
# deviation**, and $\sigma^2$ their **variance**.
#
# 1. As with lesson 8's coins, a sum of $n$ terms with random signs is about $\sqrt{n}$ times as large as
#    one term. A term is a weight times an activation, so its typical size is $\sigma a$, where $a$ is
#    the typical activation. So $z$ is about $\sqrt{n}\, \sigma a$, and on average $z^2 = n\, \sigma^2 a^2$.
# 2. Half of the sums are negative, and the ReLU turns those into 0. So the next layer's average
#    $a^2$ is half of that: $\tfrac{1}{2} n\, \sigma^2$ times this layer's.
# 3. For the size to stay the same, we need $\tfrac{1}{2} n\, \sigma^2 = 1$:
#
# $$\sigma = \sqrt{\frac{2}{n}} \qquad \text{where } n \text{ is the number of inputs to the unit}$$
#
# This is **He initialisation**, after Kaiming He and his colleagues (2015). A unit with 50 inputs
# gets $\sigma = 0.2$, and one that reads 784 pixels gets about 0.05. The picture sends random
# numbers through twenty layers of 200 ReLUs, with three sizes of weight.

# %% tags=["figure"] id="figure_3"
fig, ax = plots.figure(width=7, height=3.2)
noise = np.random.default_rng(0)
for top, style in [(4, "--"), (2, "-"), (1, ":")]:
    signal, signal_sizes = noise.normal(size=(100, 200)), []
    for _ in range(20):
        signal = (signal @ noise.normal(0, np.sqrt(top / 200), (200, 200))).clip(min=0)
        signal_sizes.append(np.sqrt(np.mean(signal**2)))
    ax.semilogy(range(1, 21), signal_sizes, style, label=rf"$\sigma^2 = {top}/n$")
ax.set(xlabel="layer", ylabel="typical activation", xticks=[1, 5, 10, 15, 20])
ax.legend()

# %% [markdown] id="prose_20"
# Only $2/n$ holds the signal level. Between layers of equal size, lesson 8's rule comes to $1/n$,
# the line that fades.
#
# ### Exercise: `he_init`
#
# Return one **float32** Θ for each pair of neighbouring layers, of shape
# `(sizes[i + 1], sizes[i] + 1)`. Draw the weights with mean 0 and standard deviation $\sqrt{2/n}$,
# where $n$ is `sizes[i]`. Set the biases, in column 0, to **zero**: the random weights already make
# the units differ.
#
# All the randomness must come from `rng`. `rng.normal(mean, standard_deviation, shape)` draws
# float64 numbers from the bell-shaped *normal* distribution.


# %% tags=["answer"]
def he_init(sizes: list[int], rng: np.random.Generator) -> list[np.ndarray]:
    """Return random float32 Θ matrices that suit ReLU units."""
    ### BEGIN SOLUTION
    thetas = []
    for n_in, n_out in zip(sizes, sizes[1:]):
        theta = np.zeros((n_out, n_in + 1), dtype=np.float32)
        theta[:, 1:] = rng.normal(0, np.sqrt(2 / n_in), (n_out, n_in))
        thetas.append(theta)
    return thetas
    ### END SOLUTION


# %% tags=["test"] points=2
check(he_init)

# %% tags=["demo"] id="demo_10"
if ready(relu_forward, relu_backprop, he_init):
    experiment(
        "+ He initialisation",
        lambda rng: plain_descent(he_init(DEEP, rng), relu_backprop, rng, rate=0.1),
        relu_forward,
    )

# %% [markdown] id="prose_21"
# About three points more, for no extra work in training. The deeper the network, the more it
# matters.
#
# ### Lab: watch the gradient vanish
#
# The lab runs both of your networks on one batch of digits, before any training. It shows the size
# of the gradient in every layer, and the factor by which that changes per layer going back.
#
# 1. **Predict** the sigmoid network's factor per layer, from its largest slope. Then read it off.
# 2. **Try** 12 *Hidden layers*. How many powers of ten lie between the first layer and the last,
#    in each network? Do more *Units per layer* help the sigmoid?
# 3. **Try** to rescue the sigmoid network with *Weight scale*. What does the same scale do to the
#    ReLU network? **Explain** why its gradients all rise together, and do not tilt.

# %% tags=["demo"] id="demo_11"
labs.vanishing(init_thetas, backprop, he_init, relu_backprop)

# %% [markdown] id="prose_22"
# <details><summary>What you should find</summary>
#
# 1. About 0.2, a little under the largest slope of ¼.
# 2. About eight powers of ten for the sigmoid, and less than one for the ReLU. Width does not
#    help, because the starting weights shrink to match it.
# 3. Large weights flatten the sigmoid's line, but even ×8 leaves it tilted, and by then many units
#    are stuck near 0 or 1. The ReLU's gradients **explode**. A gradient is an activation
#    times a δ. The activation has been enlarged by every layer before, and the δ by every layer
#    after, so each layer gets the same huge factor.
#
# </details>
#
# ## Momentum
#
# The gradient now reaches every layer. Next we make better use of it.
#
# A cost surface is seldom a round bowl. It is more like a long valley, with steep sides and a
# gently sloping floor. The sides limit the rate, since a large step would overshoot them. At that
# rate, progress along the floor is a crawl.
#
# A heavy ball does better, because it remembers how it was moving. Give each weight $\theta$ a **velocity**
# $v$, which starts at 0. At each step keep a share $\beta$ of the old velocity, add the gradient
# $g$ (no relation of the sigmoid), and move by the *new* velocity:
#
# $$v \leftarrow \beta v + g \qquad\qquad \theta \leftarrow \theta - \text{rate} \cdot v$$
#
# With the usual $\beta = 0.9$:
#
# | | step 1 | step 2 | step 3 | step 4 | in the long run |
# |---|---|---|---|---|---|
# | $v$ when $g$ is 1, 1, 1, 1 (the floor) | 1 | 1.9 | 2.71 | 3.44 | 10 |
# | $v$ when $g$ is 1, −1, 1, −1 (the sides) | 1 | −0.1 | 0.91 | −0.18 | ±0.53 |
#
# Gradients that agree build up, to $1/(1 - \beta)$ times their size. Gradients that keep changing
# sign cancel, and so does much of the noise between one batch and the next.

# %% tags=["figure"] id="figure_4"
fig, axes = plots.figure(rows=2, width=8, height=4.4)
steepness = np.array([1.0, 60.0])
along, across = np.meshgrid(np.linspace(-10.5, 2, 200), np.linspace(-1.5, 1.5, 100))
for ax, share, title in zip(axes, [0, 0.7], ["Plain descent", r"With momentum, $\beta = 0.7$"]):
    path, speed = [np.array([-10.0, 1.0])], 0
    for _ in range(25):
        speed = share * speed + steepness * path[-1]
        path.append(path[-1] - 0.031 * speed)
    ax.contour(
        along, across, np.sqrt(along**2 + 60 * across**2), 10, colors=plots.GREY, linewidths=0.5
    )
    ax.plot(*np.transpose(path), "o-", ms=3.5, lw=1.2)
    ax.plot(0, 0, "*", ms=14, color=plots.ORANGE)
    ax.set(title=title, xticks=[], yticks=[])

# %% [markdown] id="prose_23"
# Both take 25 steps at the same rate, from the top left towards the star. Plain descent spends
# itself on the walls and gets about half-way. With momentum it arrives.
#
# ### Exercise: `momentum_step`
#
# `thetas`, `velocities` and `grads` are lists of arrays with matching shapes. Take one step by the
# two formulas above, and return the pair `(new_thetas, new_velocities)`, each a list. Leave the
# arguments unchanged.


# %% tags=["answer"]
def momentum_step(
    thetas: list[np.ndarray],
    velocities: list[np.ndarray],
    grads: list[np.ndarray],
    rate: float,
    beta: float,
) -> tuple[list[np.ndarray], list[np.ndarray]]:
    """Return (thetas, velocities) after one step of descent with momentum."""
    ### BEGIN SOLUTION
    new_velocities = [beta * v + g for v, g in zip(velocities, grads)]
    new_thetas = [theta - rate * v for theta, v in zip(thetas, new_velocities)]
    return new_thetas, new_velocities
    ### END SOLUTION


# %% tags=["test"] points=2
check(momentum_step)

# %% [markdown] id="prose_24"
# Momentum lengthens the steps, so we halve the rate. This trainer takes a list with a rate for each
# epoch, which will be useful in a moment.


# %% tags=["demo"] id="demo_12"
def momentum_descent(thetas: list, rng: np.random.Generator, rates: list[float]) -> list:
    """Return the thetas after one epoch at each of the rates."""
    velocities = [np.zeros_like(theta) for theta in thetas]
    for rate in rates:
        for X_batch, Y_batch in minibatches(X, Y, BATCH, rng):
            grads = relu_backprop(thetas, X_batch, Y_batch)
            thetas, velocities = momentum_step(thetas, velocities, grads, rate, 0.9)
    return thetas


if ready(relu_forward, relu_backprop, he_init, momentum_step):
    experiment(
        "+ momentum",
        lambda rng: momentum_descent(he_init(DEEP, rng), rng, [0.05] * EPOCHS),
        relu_forward,
    )

# %% [markdown] id="prose_25"
# ## Slowing down to land
#
# Each batch pulls in a slightly different direction. Far from a minimum that hardly matters. Close
# to one, the weights jitter around it, and the larger the rate, the wider the jitter. So we want a
# large rate early, to travel, and a small one late, to settle. Such a plan is a **schedule**.
#
# A popular one follows half a wave of the cosine. Angles here are in *radians*, in which half a
# turn is π. As the angle goes from 0 to π its cosine glides from 1 to −1. Add 1 and halve, and it
# glides from 1 to 0. For epoch $t$ of $T$, counting from 0:
#
# $$\text{rate} = \text{peak} \cdot \frac{1 + \cos(\pi t / T)}{2}$$

# %% tags=["figure"] id="figure_5"
fig, ax = plots.figure(width=6, height=2.7)
moments = np.linspace(0, 10, 200)
ax.plot(moments, 0.2 * np.cos(np.pi * moments / 20) ** 2, color=plots.GREY, lw=1)
ax.bar(
    range(10), 0.2 * np.cos(np.pi * np.arange(10) / 20) ** 2, width=0.94, align="edge", alpha=0.6
)
ax.set(xlabel="epoch", ylabel="rate", xticks=range(10), title="Ten epochs with a peak of 0.2")

# %% [markdown] id="prose_26"
# Each epoch takes the curve's height at its start. The first has the peak rate, epoch 5 has half
# of it, and the last has a rate that is small but not 0.
#
# ### Exercise: `cosine_rate`
#
# Return the rate for one epoch, as a number. `epoch` runs from 0 to `epochs - 1`. NumPy has `np.pi`
# and `np.cos`.


# %% tags=["answer"]
def cosine_rate(peak: float, epoch: int, epochs: int) -> float:
    """Return the learning rate for one epoch of a run. The first is epoch 0."""
    ### BEGIN SOLUTION
    return peak * (1 + np.cos(np.pi * epoch / epochs)) / 2
    ### END SOLUTION


# %% tags=["test"] points=1
check(cosine_rate)

# %% tags=["demo"] id="demo_13"
if ready(relu_forward, relu_backprop, he_init, momentum_step, cosine_rate):
    # A falling rate averages about half its peak, so the peak is twice the steady rate above.
    falling = [cosine_rate(0.1, epoch, EPOCHS) for epoch in range(EPOCHS)]
    experiment(
        "+ falling rate",
        lambda rng: momentum_descent(he_init(DEEP, rng), rng, falling),
        relu_forward,
    )

# %% [markdown] id="prose_27"
# Read the table as an experimenter would. The ReLU's gain is beyond doubt. He initialisation and
# momentum each gain more than the seeds differ by, though not by a lot, and a better rate for the
# row above would close part of each gap. The schedule may come out a little ahead or a little behind,
# but by *less* than the seeds differ by, so this bench cannot tell whether it helps. It earns its place near the end of a full run, when
# jitter is most of what is left, and we will test it again there.
#
# Depth is no longer a handicap. Nor is it magic: on digits, one or two wide layers do as well as
# six narrow ones. We go on with one.
#
# ## Where the time goes
#
# The next lesson needs dozens of epochs of a large network, so speed matters. The first rule
# of making code fast is to **measure before you change anything**, because guesses about where the
# time goes are usually wrong. Measuring that is called **profiling**.
#
# `time.perf_counter()` reads a clock, in seconds. We time the pieces of one step of a 784-256-10
# network, on a batch of 128, in both types of float.


# %% tags=["demo"] id="demo_14"
def seconds_for(work: Callable, repeats: int) -> float:
    """Return the shortest of a few timings, which is the one that other programs disturbed least."""
    timings = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        timings.append(time.perf_counter() - started)
    return min(timings)


def profile(dtype: type) -> dict[str, float]:
    """Return the seconds taken by each piece of one training step."""
    thetas = [theta.astype(dtype) for theta in he_init([784, 256, 10], np.random.default_rng(0))]
    X_batch, Y_batch = X[:128].astype(dtype), Y[:128].astype(dtype)
    hidden, grads = relu_forward(thetas, X_batch)[1], relu_backprop(thetas, X_batch, Y_batch)
    pieces = {
        "relu_backprop, in all": lambda: relu_backprop(thetas, X_batch, Y_batch),
        "of which, the first layer's two products": lambda: (
            X_batch @ thetas[0][:, 1:].T,
            hidden.T @ X_batch,
        ),
        "of which, the output layer and softmax": lambda: softmax(layer_sums(thetas[1], hidden)),
        "momentum_step": lambda: momentum_step(thetas, grads, grads, 0.1, 0.9),
    }
    return {name: seconds_for(work, repeats=20) for name, work in pieces.items()}


if ready(relu_forward, relu_backprop, he_init, momentum_step):
    double, single = profile(np.float64), profile(np.float32)
    show.table(
        ["Milliseconds", "float64", "float32"],
        [[name, f"{1000 * double[name]:.2f}", f"{1000 * single[name]:.2f}"] for name in double],
    )

# %% [markdown] id="prose_28"
# Your numbers will be your own, but three things usually stand out.
#
# 1. **float32 roughly halves the time** (though not in the browser edition). You have that already.
# 2. **The first layer takes most of it**, because 784 inputs is a lot. The softmax, which looks
#    expensive, is not worth a thought, unless yours loops over the rows. If it does, rewrite it with
#    `keepdims` now: every step from here on calls it.
# 3. **Much of the rest is bookkeeping.** Each `*`, `+` and `-` in `momentum_step` makes a new array
#    of 200,000 numbers, to be used once and thrown away. Joining and dividing D makes two more.
#
# ### Working in place
#
# We take the bookkeeping first: make the arrays once and write into them. `v *= 0.9` changes `v` where it
# is, and most NumPy functions take an `out=` argument that says where to put the result. (`np.matmul`
# is the function behind `@`.)
#
# This is just what your exercises were forbidden to do, since changing a caller's array causes
# baffling bugs. So the function below copies the weights first, and changes only its own arrays.
# It is your `relu_forward`, `relu_backprop` and `momentum_step`, folded into one loop. Read it with
# the four numbered comments as your guide.


# %% tags=["setup"] id="setup_3"
def fast_epoch(
    thetas: list[np.ndarray],
    X: np.ndarray,
    Y: np.ndarray,
    rate: float,
    beta: float,
    batch_size: int,
    rng: np.random.Generator,
) -> list[np.ndarray]:
    """Return the Θ matrices after one epoch of descent with momentum, starting from rest."""
    X, Y = X.astype(np.float32, copy=False), Y.astype(np.float32, copy=False)

    # (1) Everything that lasts is made once, before the loop. Each T is a Θ transposed,
    # and order="C" stores it row by row, which suits the products below.
    Ts = [np.array(theta.T, dtype=np.float32, order="C") for theta in thetas]
    velocities = [np.zeros_like(T) for T in Ts]
    grads = [np.zeros_like(T) for T in Ts]
    workspace = [np.ones((batch_size, len(T)), dtype=np.float32) for T in Ts]

    order = rng.permutation(len(X))
    for start in range(0, len(X), batch_size):
        batch = order[start : start + batch_size]
        A = [rows[: len(batch)] for rows in workspace]

        # (2) Forward. Each layer writes to the right of a column of ones that is already there.
        A[0][:, 1:] = X[batch]
        for i in range(len(Ts) - 1):
            np.matmul(A[i], Ts[i], out=A[i + 1][:, 1:])
            np.maximum(A[i + 1], 0, out=A[i + 1])

        # (3) The rate and the 1/m go on the smallest array, and every gradient inherits them.
        delta = softmax(A[-1] @ Ts[-1]) - Y[batch]
        delta *= np.float32(rate / len(batch))

        # (4) Backward, with each layer updated in place as soon as δ has passed through it.
        for i in reversed(range(len(Ts))):
            np.matmul(A[i].T, delta, out=grads[i])
            if i > 0:
                delta = delta @ Ts[i][1:].T
                delta *= A[i][:, 1:] > 0
            velocities[i] *= np.float32(beta)
            velocities[i] += grads[i]
            Ts[i] -= velocities[i]
    return [T.T for T in Ts]


# %% [markdown] id="prose_29"
# Two details are worth a second look. The column of ones is back, but it is made once, in float32,
# and it survives the ReLU because relu(1) = 1. And the velocities start from rest in each epoch.
# They are back up to speed within a few dozen steps, and it means that the weights are all there is
# to pass from one epoch to the next.
#
# The second rule of making code fast is to **check that it still gives the same answer**. Here it
# takes three steps, against three by your own functions. Its epoch is three copies of one digit, in
# batches of one, so that shuffling cannot change the result.

# %% tags=["demo"] id="demo_15"
if ready(relu_forward, relu_backprop, he_init, momentum_step):
    start = he_init([784, 32, 16, 10], np.random.default_rng(0))
    slow, speeds = start, [np.zeros_like(theta) for theta in start]
    for _ in range(3):
        slow, speeds = momentum_step(slow, speeds, relu_backprop(slow, X[:1], Y[:1]), 0.01, 0.9)
    fast = fast_epoch(start, X[[0, 0, 0]], Y[[0, 0, 0]], 0.01, 0.9, 1, np.random.default_rng(0))
    moved = max(np.abs(a - b).max() for a, b in zip(slow, start))
    apart = max(np.abs(a - b).max() for a, b in zip(slow, fast))
    print(f"The weights moved by up to {moved:.3f}. The two ways differ by up to {apart:.8f}.")

# %% [markdown] id="prose_30"
# ### Fewer inputs
#
# That leaves the first layer. NumPy's matrix product already runs close to the limit of the
# processor, so the only way to speed it up is to ask for less of it.
#
# Do we need 784 numbers to describe a digit? The corners are always blank, and neighbouring pixels
# nearly always agree. A JPEG photograph is small for the same reason, and we can borrow its method.
# Any image can be built by adding up **wave patterns**, from broad swells to fine ripples. A pen
# stroke is broad, so the broadest patterns hold nearly all of it.


# %% tags=["setup"] id="setup_4"
def wave_patterns(count: int) -> np.ndarray:
    """Return the count² broadest cosine patterns on a 28×28 image, each as a row of 784."""
    waves = np.cos(np.pi * np.outer(np.arange(count), np.arange(28) + 0.5) / 28)
    waves /= np.linalg.norm(waves, axis=1, keepdims=True)
    # Each pattern is one wave running down the image, times another running across it.
    return np.array(
        [np.outer(down, across).ravel() for down in waves for across in waves], np.float32
    )


# %% tags=["demo"] id="demo_16"
patterns = wave_patterns(10)
show.weights(patterns[[0, 1, 10, 11, 2, 21, 33, 45, 77, 99]], title="Ten of the 100 patterns")
amounts = X[:10] @ patterns.T
show.digits(X[:10], title="784 numbers each")
show.digits((amounts @ patterns).clip(0, 1), title="Rebuilt from 100 numbers each")

# %% [markdown] id="prose_31"
# With the patterns as the rows of a (100, 784) matrix $P$, the product $X P^\top$ says how much of
# each pattern each image holds. The rebuilt digits are blurred but perfectly legible. So we train on
# those 100 amounts, and the first layer does an eighth of the work. We also subtract each amount's
# average, $c$. Inputs that are centred on 0 make the cost's valleys rounder, and descent quicker.
#
# Afterwards we want an ordinary network that reads pixels. For an image $x$, the first layer has
# learned to compute $W(Px - c) + b$. Multiply out the bracket:
#
# $$W(Px - c) + b = (WP)\,x + (b - Wc)$$
#
# That *is* an ordinary layer, with weights $WP$ and biases $b - Wc$. The patterns are scaffolding,
# and `on_pixels` takes them away.


# %% tags=["setup"] id="setup_5"
def wave_inputs(X: np.ndarray, patterns: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return how much of each pattern each row of X holds, less the average; and that average."""
    amounts = X.astype(np.float32, copy=False) @ patterns.T
    centre = amounts.mean(axis=0)
    amounts -= centre
    return amounts, centre


def on_pixels(
    thetas: list[np.ndarray], patterns: np.ndarray, centre: np.ndarray
) -> list[np.ndarray]:
    """Return the network that does to pixels what `thetas` does to centred pattern amounts."""
    b, W = thetas[0][:, 0], thetas[0][:, 1:]
    return [np.column_stack([b - W @ centre, W @ patterns]), *thetas[1:]]


# %% [markdown] id="prose_32"
# ### Fewer cores
#
# Your processor has several **cores**, which can work at the same time, and NumPy shares each matrix
# product among them. But our products are now so small that handing the pieces round can take longer
# than the arithmetic, like four cooks making one sandwich. The lines under `with one_core():` use just
# one. (Large products do gain from more cores, so the next lesson's long run keeps them all.)
#
# `fast_train` puts everything in this lesson together.


# %% tags=["setup"] id="setup_6"
def fast_train(
    X: np.ndarray,
    Y: np.ndarray,
    rng: np.random.Generator,
    waves: int = 10,
    hidden: int = 256,
    peak: float = 0.1,
    beta: float = 0.9,
    epochs: int = 5,
    batch_size: int = 64,
) -> list[np.ndarray]:
    """Return a network, trained on these rows of 784 pixels, for use with `relu_forward`."""
    patterns = wave_patterns(waves)
    inputs, centre = wave_inputs(X, patterns)
    thetas = he_init([len(patterns), hidden, Y.shape[1]], rng)
    with one_core():
        for epoch in range(epochs):
            rate = cosine_rate(peak, epoch, epochs)
            thetas = fast_epoch(thetas, inputs, Y, rate, beta, batch_size, rng)
    return on_pixels(thetas, patterns, centre)


# %% [markdown] id="prose_33"
# What has each change bought? This times one epoch of the bench's 10,000 digits, with 256 hidden
# units.

# %% tags=["demo"] id="demo_17"
if ready(relu_forward, relu_backprop, he_init, momentum_step):
    rng = np.random.default_rng(0)
    X32, Y32 = X.astype(np.float32), Y.astype(np.float32)
    inputs, _ = wave_inputs(X32, patterns)
    wide, narrow = he_init([784, 256, 10], rng), he_init([100, 256, 10], rng)

    def own_epoch(X: np.ndarray, Y: np.ndarray) -> None:
        thetas, velocities = wide, [np.zeros_like(theta) for theta in wide]
        for X_batch, Y_batch in minibatches(X, Y, 128, rng):
            thetas, velocities = momentum_step(
                thetas, velocities, relu_backprop(thetas, X_batch, Y_batch), 0.1, 0.9
            )

    contenders = {
        "your functions, float64": lambda: own_epoch(X, Y),
        "your functions, float32": lambda: own_epoch(X32, Y32),
        "in place": lambda: fast_epoch(wide, X32, Y32, 0.1, 0.9, 128, rng),
        "in place, 100 inputs": lambda: fast_epoch(narrow, inputs, Y32, 0.1, 0.9, 128, rng),
    }
    repeats = 1 if IN_BROWSER else 3
    times = {name: seconds_for(work, repeats) for name, work in contenders.items()}
    with one_core():
        times["the same, on one core"] = seconds_for(contenders["in place, 100 inputs"], repeats)
    show.bars({name: round(1000 * times[name]) for name in times}, "Milliseconds for one epoch")

# %% [markdown] id="prose_34"
# Fewer inputs usually gives the largest speed-up. What the other changes buy depends on your computer and
# on what else it is running, and one of them may buy nothing. That is why we measure.
#
# Now for the real thing: five epochs on all 50,000 training digits.

# %% tags=["demo"] id="demo_18"
X_all, Y_all = images.reshape(-1, 784) / np.float32(255), one_hot(labels, 10)


def full_run(name: str, trainer: Callable) -> None:
    """Time and score a trainer on the whole training set, from each seed."""
    rows = []
    for seed in show.steps(SEEDS, name):
        started = time.perf_counter()
        thetas = trainer(X_all, Y_all, np.random.default_rng(seed))
        seconds = time.perf_counter() - started
        predicted = relu_forward(thetas, X_validation)[-1].argmax(axis=1)
        rows.append([seed, f"{accuracy(predicted, y_validation):.2%}", f"{seconds:.1f}"])
    show.table(["Seed", "Validation accuracy", "Seconds"], rows)


if ready(relu_forward, he_init, cosine_rate):
    full_run("Rate falling from 0.1", fast_train)

# %% [markdown] id="prose_35"
# And the same at a steady rate, to settle whether the schedule helps.


# %% tags=["demo"] id="demo_19"
def steady_train(X: np.ndarray, Y: np.ndarray, rng: np.random.Generator) -> list:
    inputs, centre = wave_inputs(X, patterns)
    thetas = he_init([100, 256, 10], rng)
    with one_core():
        for _ in range(5):
            thetas = fast_epoch(thetas, inputs, Y, 0.05, 0.9, 64, rng)
    return on_pixels(thetas, patterns, centre)


if ready(relu_forward, he_init):
    full_run("Rate steady at 0.05", steady_train)

# %% [markdown] id="prose_36"
# The schedule removes one error in every five or six, and takes the network to 98%. Compare the seconds
# with what lesson 9's full run took to get less far.
#
# ## Recap
#
# | Trouble | Cure |
# |---|---|
# | Each sigmoid layer shrinks δ to a quarter or less | ReLU units, whose slope is 1 when they are on |
# | Outputs that contradict each other | The softmax, with the largest score subtracted first; δ is still $H - Y$ |
# | A signal that fades or explodes with depth | Starting weights with $\sigma = \sqrt{2/n}$ |
# | Crawling along a valley | Momentum |
# | Jitter near the minimum | A rate that falls |
# | A slow loop | Measure, then: float32, work in place, and ask for less arithmetic |
#
# Under all of it, the forward pass, the chain rule and the step downhill are as you built them.
#
# ## Written question
#
# A friend trains a network with eight hidden sigmoid layers, and its cost stays flat. The gradient
# check passes. She plans to raise the learning rate a thousandfold.
#
# In a few sentences, explain what is going wrong, why her plan will not work, and which two changes
# you would make. Then name one way in which a ReLU unit can stop learning too.

# %% [markdown] tags=["written"] points=3
# The gradient is correct but vanishing. At each hidden layer δ is multiplied by the sigmoid's slope,
# which is at most ¼, so after eight layers it is tens of thousands of times smaller. The early layers
# hardly move, and the later ones get nothing useful to read.
#
# One rate serves every layer. The last layer's gradient is of ordinary size, so a rate large enough
# for the first layer would make the last one overshoot wildly.
#
# I would use ReLU units, which pass δ back with slope 1 when they are on, and He initialisation,
# which scales the weights so that the signal neither fades nor grows from layer to layer.
#
# A ReLU that is off has slope 0. If a unit is off for every example, perhaps after one step that was
# too large, its weights get no gradient, and it can stay "dead" for good.

# %% [markdown] id="prose_37"
# In self-study, `model_answer(10)` opens our answer, and `solution(relu)` opens the worked solution
# of `relu` or of any other exercise.

# %% tags=["demo"] id="demo_20"
progress()

# %% [markdown] id="prose_38"
# Next: [Capstone: chasing the record](11_capstone.ipynb). Training is now cheap. What shall we spend
# it on?
