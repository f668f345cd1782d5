# ---
# jupyter:
#   summary: "Train your own network on handwriting, then draw digits for it to read."
# ---

# %% [markdown] id="prose"
# # 9. Digits: your network reads handwriting
#
# Try to write down rules that tell a handwritten 4 from a 9, whoever wrote it. Each rule that you think
# of has exceptions, and so do the exceptions. **Can the few dozen lines that you have written find the
# rules for themselves, from examples alone?** And if they seem to, how will you know that they have learned
# to read, and have not just memorised the examples?
#
# By the end of this lesson you will be able to:
#
# - turn pictures into inputs for a network;
# - choose a network's size and λ by experiment, without fooling yourself;
# - train your own network on 50,000 real digits, and measure it honestly;
# - find out what it gets wrong, and have it read digits that you draw.
#
# Allow about 70 minutes. Run each cell with **Shift+Enter**. If an exercise has you stuck, run
# `hint(...)` with the function's name in a new cell.

# %% tags=["setup"] id="setup"
import numpy as np

from helpers import IN_BROWSER, datasets, labs, show
from helpers import check, hint, model_answer, progress, ready, solution

# %% [markdown] id="prose_2"
# The next cell brings in your earlier work: `add_bias`, `forward`, `predict`, `one_hot`, `cost`,
# `backprop`, `init_thetas`, `descend`, `minibatches` and `train`. There is no other machinery in this
# lesson. If the cell says that it is running on your own functions, the digit reader is all yours.

# %% tags=["earlier"]
from earlier_lessons import (
    add_bias,
    backprop,
    cost,
    descend,
    forward,
    init_thetas,
    minibatches,
    one_hot,
    predict,
    train,
)

# %% [markdown] id="prose_3"
# ## The data
#
# In lesson 3 you read **MNIST**'s digits with weights that we lent you. This time you will make your own.
# The 70,000 labelled pictures come from forms filled in by American census staff and
# school students. Each picture is 28 pixels square. Each pixel is a whole number from 0 (blank) to 255
# (full ink), stored in one byte: NumPy calls that type `uint8`.

# %% tags=["demo"] id="demo"
train_images, train_y = datasets.mnist("train")
validation_images, validation_y = datasets.mnist("validation")

print("Images:", train_images.shape, train_images.dtype, "  Labels:", train_y.shape)
show.digits(train_images[:20], train_y[:20], title="The first 20 digits, with their labels")

# %% [markdown] id="prose_4"
# ### Three sets, three jobs
#
# A student who has seen the exam paper can score well without understanding a thing. A network with tens
# of thousands of weights can do the same, so its score on the examples that it was trained on says very
# little. We split the data before we start:
#
# | Set | Digits | What it is for | How often we use it |
# |---|---|---|---|
# | **Training** | 50,000 | Gradient descent learns the weights from it | In every epoch |
# | **Validation** | 10,000 | We compare settings on it: layer sizes, λ, rate | After each experiment |
# | **Test** | 10,000 | It gives the score that we report | Once, at the end |
#
# **Pause and predict.** No gradient is ever taken on the validation set. So why do we need a third set?
#
# <details><summary>Answer</summary>
#
# Because *we* learn from it. Every score is part merit and part luck, depending on which digits happen
# to be in the set. If we try many settings and keep the one that scores best, we have picked one that
# was probably lucky as well as good, so its validation score is a little too high. Only data that has
# had no say in any choice gives a fair score.
#
# </details>

# %% [markdown] id="prose_5"
# We have not even loaded the test set, and we shall not until every choice has been made.
#
# ## From pictures to rows
#
# Lesson 3 prepared the pictures for you. Here is what it did, and why.
#
# A network takes one row of numbers for each example. So we read each picture like a page, row by row,
# into a single row of $28 \times 28 = 784$ inputs. The pixel in row $r$ and column $c$ becomes input
# number $28r + c$.

# %% tags=["figure"] id="figure"
from helpers import plots

fig, (left, right) = plots.figure(columns=2, height=3.4)
left.get_gridspec().set_width_ratios([1, 1.9])
sample = datasets.mnist("train")[0][7]
left.imshow(sample, cmap="Greys")
left.axhspan(13.5, 14.5, color=plots.ORANGE, alpha=0.45)
left.set(title="One picture: shape (28, 28)", xlabel="column", ylabel="row")
right.bar(np.arange(784), sample.ravel(), width=1, color="#333333")
right.axvspan(391.5, 419.5, color=plots.ORANGE, alpha=0.45)
right.set(
    title="The same picture: shape (784,)", xlabel="input number", ylabel="ink", xlim=(0, 784)
)

# %% [markdown] id="prose_6"
# The right-hand side is all that the network is given. Row 14 of the picture, shaded, has become inputs
# 392 to 419. Nothing tells the network that input 392 lies just above input 420, or even that this is a
# picture.
#
# A stack of $m$ pictures is an array with three axes, shape (m, 28, 28), and `images[i]` is picture $i$.
# `reshape` keeps the entries in reading order, so it can run the last two axes together. Here it is on two
# tiny pictures of 2 × 3 pixels. One length in a new shape may be given as `-1`, meaning "whatever fits".

# %% tags=["demo"] id="demo_2"
tiny = np.array([[[0, 1, 2], [3, 4, 5]], [[10, 11, 12], [13, 14, 15]]])
print(tiny.shape, "becomes")
print(tiny.reshape(2, -1))

# %% [markdown] id="prose_7"
# ### Why scale the pixels
#
# `init_thetas` chose the size of the weights on the understanding that the inputs are of size 1 or so. Feed
# it inputs of up to 255, and every $z$ is hundreds of times too large. The hidden units are saturated from
# the start, as in the "Huge start" of the last lesson.
#
# So we divide each pixel by 255: blank stays 0, a faint 51 becomes 0.2, and full ink becomes 1. We always
# divide by that same number, and not by the largest pixel that happens to be there, because a shade of grey
# must mean the same to the network in use as it did in training.
#
# A `uint8` array cannot hold 0.2, so dividing in place with `/=` fails. Plain `/` makes a new array of floats.
#
# ### Exercise: `prepare_images`
#
# `images` is a `uint8` array of shape (m, 28, 28), for any m. Return an array of floats of shape (m, 784),
# with each picture read row by row and each pixel divided by 255. Leave `images` unchanged, and do not add a
# bias column.


# %% tags=["answer"]
def prepare_images(images: np.ndarray) -> np.ndarray:
    """Return the images as the network's input: one row each, with values from 0 to 1."""
    ### BEGIN SOLUTION
    return images.reshape(len(images), -1) / 255
    ### END SOLUTION


# %% tags=["test"] points=2
check(prepare_images)

# %% [markdown] id="prose_8"
# ## Keeping score
#
# The cost is what training minimises, because it changes smoothly and so has a gradient. What we care about
# in the end is simpler: how many digits are read correctly? The **accuracy** is the fraction of predictions
# that equal the true label.
#
# | | | | | | |
# |---|---|---|---|---|---|
# | True label | 7 | 2 | 1 | 0 | 4 |
# | Prediction | 7 | 2 | 1 | 6 | 4 |
# | Right? | yes | yes | yes | no | yes |
#
# Here it is 4/5 = 0.8. There are no marks for being close: labels are names, not amounts. The **error rate** is
# the rest, 0.2, and is often the more telling number. Going from 96% to 98% sounds slight, but it halves the errors.
#
# Remember from lesson 1 that a comparison such as `==` works on arrays entry by entry, and that in a sum `True`
# counts as 1.
#
# ### Exercise: `accuracy`
#
# `predicted` and `y` are arrays of labels, both of shape (m,). Return the fraction of places at which they agree,
# as one number between 0 and 1, not rounded.


# %% tags=["answer"]
def accuracy(predicted: np.ndarray, y: np.ndarray) -> float:
    """Return the fraction of the predictions that are right."""
    ### BEGIN SOLUTION
    return np.mean(predicted == y)
    ### END SOLUTION


# %% tags=["test"] points=2
check(accuracy)

# %% [markdown] id="prose_9"
# ## Your own recipe
#
# You now have every part of a digit reader, and it is time to join them. The network needs an input for each
# pixel and an output for each digit. There are three things to do:
#
# 1. Choose the layer sizes, and get random starting weights from `init_thetas(sizes, rng)`.
# 2. Turn the labels, shape (m,), into targets, shape (m, 10), with `one_hot(y, k)`.
# 3. Choose λ, the rate, the number of epochs and the batch size. Call
#    `train(thetas, X, Y, lam, rate, epochs, batch_size, rng)`, and return the weights that come back.
#
# Nobody can work out the best settings in advance, but a wide range will do. These are reasonable places to begin:
#
# | Hidden units | λ | Rate | Epochs | Batch size |
# |---|---|---|---|---|
# | one layer of 30 to 100 | 0 to 1 | 0.3 to 1 | 10 to 30 | 16, 20 or 32 |
#
# One thing to avoid is a batch size that leaves just one or two examples over. Training would then end with a full-length
# step on the word of those examples alone, and that can undo much of the work.
#
# ### Exercise: `train_digits`
#
# `X` has shape (m, 784) and is **already prepared**. `y` holds the labels, from 0 to 9. Return the list of Θ matrices of
# a trained sigmoid network with 784 inputs and 10 outputs. The hidden layers and all the settings are up to you. Take
# any randomness from `rng`, and leave `X` and `y` unchanged.
#
# The check gives your function **1,600** digits. The network must then read at least **80%** of 2,000 others, and
# training may take at most **30 seconds** (ten times that in the browser edition). A sound recipe scores about 90% in
# a second or two. Aim for that, since a recipe that only scrapes through here may fall short on other digits. One
# unlucky run does no harm: if the score is too low, the check tries afresh, up to three times in all, and
# the last time with slightly fewer digits.
#
# The check also scrambles the data. It moves the pixels about, in the same way for every picture, and swaps the names of
# the ten digits. So weights trained beforehand are of no use, and your function must learn from what it is given.
#
# **Pause and predict.** You could not read a digit whose pixels had been scrambled. How much harder is it for the network?
#
# <details><summary>Answer</summary>
#
# No harder at all. Every hidden unit is connected to every pixel, and the network was never told which pixels are
# neighbours. Scrambling them only changes the order of the columns of $\Theta^{(1)}$. This also shows that the network
# makes no use of something true and helpful about pictures, which lesson 11 will come back to.
#
# </details>


# %% tags=["answer"]
def train_digits(X: np.ndarray, y: np.ndarray, rng: np.random.Generator) -> list[np.ndarray]:
    """Return the Θ matrices of a network that has learned to read these digits."""
    ### BEGIN SOLUTION
    untrained = init_thetas([784, 100, 10], rng)
    targets = one_hot(y, 10)
    return train(untrained, X, targets, lam=1.0, rate=0.5, epochs=20, batch_size=32, rng=rng)
    ### END SOLUTION


# %% tags=["test"] points=2
check(train_digits)

# %% [markdown] id="prose_10"
# See for yourself how well it does. This cell gives your recipe 1,600 unscrambled digits, and tries the result on the
# validation set. Change a setting in your function, run both cells again, and see whether you can do better.

# %% tags=["demo"] id="demo_3"
if ready(prepare_images, accuracy, train_digits):
    first_reader = train_digits(
        prepare_images(train_images[:1600]), train_y[:1600], np.random.default_rng(0)
    )
    guesses = predict(first_reader, prepare_images(validation_images))
    show.digits(
        validation_images[:20], guesses[:20], title="Unseen digits, with what your network read"
    )
    # np.squeeze unwraps a number that comes inside an array, so that it can be printed.
    print(f"Validation accuracy: {np.squeeze(accuracy(guesses, validation_y)):.1%}")

# %% [markdown] id="prose_11"
# ## Two scores, and the gap between them
#
# To do better we need to experiment, and experiments should be small, so that a poor idea costs a second and not
# an hour. The function `fit` is a recipe like yours with the settings as arguments. It reports the accuracy on the
# digits that it trained on as well as on the validation set. We begin with 1,000 digits and 30 hidden units.
#
# **Pause and predict.** What accuracy will the network have before any training?


# %% tags=["demo"] id="demo_4"
def fit(m: int, hidden: int = 30, lam: float = 0, epochs: int = 10, scale: float = 1) -> tuple:
    """Train on the first m digits. Return the training and validation accuracy, and the weights."""
    dice = np.random.default_rng(0)
    inputs, labels = scale * prepare_images(train_images[:m]), train_y[:m]
    weights = init_thetas([784, hidden, 10], dice)
    weights = train(weights, inputs, one_hot(labels, 10), lam, 1.0, epochs, 20, dice)
    on_training = accuracy(predict(weights, inputs), labels)
    on_validation = accuracy(predict(weights, scale * validation_X), validation_y)
    return on_training, on_validation, weights


def percent(fraction: float) -> str:
    return f"{np.squeeze(fraction):.1%}"


if ready(prepare_images, accuracy):
    validation_X, validation_Y = prepare_images(validation_images), one_hot(validation_y, 10)
    with np.errstate(over="ignore"):  # Unscaled pixels overflow the sigmoid's exponential.
        tries = {
            "before training": fit(1000, epochs=0),
            "after 10 epochs": fit(1000),
            "10 epochs, with pixels left at 0 to 255": fit(1000, scale=255),
        }
    rows = [[name, percent(seen), percent(unseen)] for name, (seen, unseen, _) in tries.items()]
    show.table(["", "training accuracy", "validation accuracy"], rows)

# %% [markdown] id="prose_12"
# Untrained, the network is right about one time in ten, as any guess would be. A moment later it reads nearly nine
# in ten of digits that it has never seen. The last row shows what that one division by 255 is worth.
#
# Notice too that it does better on the training digits than on the others. That **gap** is the part of what it has
# learned that is true only of those 1,000 examples. Reading the two numbers together tells you what to do next:
#
# - If **training accuracy is low**, the network is *underfitting*. It needs more units, more epochs or less λ.
# - If **training accuracy is high and validation is well below it**, the network is *overfitting*. It needs more
#   data or more λ.
#
# ## Choosing the settings
#
# The weights are learned, but the number of hidden units, λ, the rate and so on are for us to choose. They are
# called **hyperparameters**, and the way to choose them is to change one at a time and look at the validation set.
# (Your numbers may differ a little from those in the text, because your functions may use the random numbers in
# a different order.)
#
# ### How many hidden units
#
# **Pause and predict.** There are ten digits to tell apart. Will three hidden units be enough? Will 100 be ten times
# as good as 10?


# %% tags=["demo"] id="demo_5"
def compare(results: dict, x_label: str) -> None:
    """Plot both accuracies, given {setting: what fit returned}."""
    settings = list(results)
    series = {
        name: (settings, [100 * np.squeeze(results[setting][i]) for setting in settings])
        for i, name in enumerate(["training", "validation"])
    }
    show.curves(series, x_label=x_label, y_label="accuracy, %", log_x=True)


if ready(prepare_images, accuracy):
    widths = show.steps([3, 10, 30, 100], "Training")
    compare({width: fit(4000, hidden=width) for width in widths}, "hidden units")

# %% [markdown] id="prose_13"
# Three units underfit: all that the output layer knows about a picture has to pass through three numbers, and even the
# training digits are read badly. Ten are far better. After that each increase buys less, while the work grows in
# proportion to the width. We shall settle for 100.
#
# ### How much λ
#
# To see overfitting clearly, we invite it: only 500 digits, and 100 epochs in which to memorise them. The table also
# has the validation cost, without the penalty. It notices something that accuracy does not, which is how *confident*
# the wrong answers are.

# %% tags=["demo"] id="demo_6"
if ready(prepare_images, accuracy):
    rows = []
    for strength in show.steps([0, 0.1, 1, 10], "Training"):
        seen, unseen, weights = fit(500, lam=strength, epochs=100)
        unseen_cost = cost(weights, validation_X, validation_Y, 0)
        rows.append([strength, percent(seen), percent(unseen), f"{unseen_cost:.2f}"])
    show.table(["λ", "training accuracy", "validation accuracy", "validation cost"], rows)

# %% [markdown] id="prose_14"
# With λ = 0 the network has every training digit by heart, and its large weights make it very sure of
# itself, even when it is wrong. Raising λ to 1 hardly changes the accuracy, but it lowers the validation cost:
# the network has become more honest about its doubts. At λ = 10 the weights are held so small that it underfits,
# and everything gets worse. We shall take λ = 1. But notice that no λ closes the gap. A penalty cannot supply
# styles of handwriting that the 500 examples do not contain.
#
# ### How much data
#
# A plot of the score against the amount of experience, counted in examples or in epochs, is called a **learning
# curve**. Here each network gets the same number of steps, and only the number of different examples changes.

# %% tags=["demo"] id="demo_7"
if ready(prepare_images, accuracy):
    amounts = show.steps([100, 300, 1000, 3000, 10000], "Training")
    compare({m: fit(m, lam=0.1, epochs=30000 // m) for m in amounts}, "training examples")

# %% [markdown] id="prose_15"
# With 100 examples the network is perfect on what it has seen and poor on the rest. As the examples multiply,
# memorising gets harder and reading gets easier, and the gap closes. This does far more than any λ did. And the
# validation curve is still rising at the right-hand edge, which tells us that all 50,000 will be worth the wait.
#
# ## The full run
#
# Now for a 784-100-10 network, with $100 \times 785 + 10 \times 101 = 79{,}510$ parameters, on all 50,000 digits. We use
# batches of 32 and λ = 1. The rate is 0.5 for most of the run and 0.1 for the last few epochs: long steps cover the ground,
# and short ones let the weights settle where the noise of the batches kept them jittering.
#
# This takes about half a minute, or several times that if your `backprop` loops over the examples. The browser edition computes more slowly, so there it runs four epochs on half of the
# digits at twice the rate, and ends one or two points lower.

# %% tags=["demo"] id="demo_8"
if ready(prepare_images, accuracy):
    m, rates = (25000, [1, 1, 1, 0.2]) if IN_BROWSER else (50000, [0.5] * 15 + [0.1] * 3)
    train_X, train_Y = prepare_images(train_images[:m]), one_hot(train_y[:m], 10)
    dice = np.random.default_rng(0)
    reader = init_thetas([784, 100, 10], dice)

    # A sample of the training set is enough to follow its score.
    watched = {
        "training": (train_X[:5000], train_y[:5000]),
        "validation": (validation_X, validation_y),
    }
    history = {name: [] for name in watched}
    for rate in show.steps(rates, "Epochs"):
        reader = train(reader, train_X, train_Y, 1.0, rate, 1, 32, dice)  # λ = 1, one epoch
        for name, (inputs, labels) in watched.items():
            history[name].append(100 * np.squeeze(accuracy(predict(reader, inputs), labels)))

    show.curves(history, x_label="epoch", y_label="accuracy, %", title="The learning curve")
    print(f"Validation accuracy: {history['validation'][-1]:.2f}%")

# %% [markdown] id="prose_16"
# Most of the learning happens in the very first epoch, which is why the curves start so high. After that the gains come
# slowly, and the curves grow steadier once the rate drops. The training curve pulls ahead, but the validation curve does not turn
# down, so the extra epochs have done no harm.
#
# If you want to try other settings, now is the time: change the cell and judge by the validation accuracy.
#
# ### The test, once
#
# Every choice has been made, so we may open the test set. It was written by different people from those who wrote the
# training set.

# %% tags=["demo"] id="demo_9"
if ready(prepare_images, accuracy):
    test_images, test_y = datasets.mnist("test")
    test_X = prepare_images(test_images)
    test_predicted = predict(reader, test_X)
    test_accuracy = np.asarray(accuracy(test_predicted, test_y)).item()
    print(f"Test accuracy: {test_accuracy:.2%}")
    show.bars(
        {
            "No hidden layer (LeCun, 1998)": 12.0,
            "30 hidden units (Nielsen's book)": 4.6,
            "Your network": 100 * (1 - test_accuracy),
            "800 hidden units (Simard, 2003)": 1.6,
            "The same, with distorted digits": 0.7,
        },
        title="Test errors in every 100 digits: shorter is better",
    )

# %% [markdown] id="prose_17"
# That is your sigmoid, your forward pass, your backprop and your training loop, reading the handwriting of strangers. Nobody
# told it what a loop or a stroke is. The other bars are published results for networks of this same kind, called
# **fully connected** because each unit reads every unit of the layer before.
#
# Do not make much of the last decimal place. Another 10,000 digits would give a score that differs by a tenth or two of a
# percentage point through luck alone, and so might another seed.
#
# ## Which digits get confused
#
# One number cannot say *what* goes wrong. A **confusion matrix** can. With $K$ classes it is a $K \times K$ table of counts, in
# which **row $i$, column $j$ counts the examples whose true label is $i$ and which were read as $j$**.
#
# Take six examples and three classes. The true labels are 0, 0, 1, 2, 2, 2 and the predictions are 0, 1, 1, 2, 1, 1. Each
# example adds one to one cell:
#
# | | Read as 0 | Read as 1 | Read as 2 |
# |---|---|---|---|
# | **Truly 0** | 1 | 1 | 0 |
# | **Truly 1** | 0 | 1 | 0 |
# | **Truly 2** | 0 | 2 | 1 |
#
# Right answers lie on the diagonal, so the accuracy is 3/6. Each row adds up to the number of examples of its class. And the
# middle column shows what the accuracy hid: every one of the errors comes from saying "1" too readily.
#
# There is a tempting shortcut for counting that does not work. When an array of indices has repeats, `+=` adds only once at
# each place. A plain loop has no such trouble.

# %% tags=["demo"] id="demo_10"
votes = np.array([2, 0, 2, 2])

tally = np.zeros(3, dtype=int)  # Whole numbers, as counts should be.
tally[votes] += 1
print("All at once:  ", tally)

tally = np.zeros(3, dtype=int)
for vote in votes:
    tally[vote] += 1
print("One at a time:", tally)

# %% [markdown] id="prose_18"
# ### Exercise: `confusion_matrix`
#
# `predicted` and `y` are integer arrays of shape (m,), with labels from 0 to `k` − 1. Return the (k, k) array of counts, with a
# row for each true label and a column for each predicted one. It must be (k, k) even if some classes never appear.


# %% tags=["answer"]
def confusion_matrix(predicted: np.ndarray, y: np.ndarray, k: int) -> np.ndarray:
    """Return the (k, k) table of counts: a row per true label, a column per predicted one."""
    ### BEGIN SOLUTION
    counts = np.zeros((k, k), dtype=int)
    for truth, guess in zip(y, predicted):
        counts[truth, guess] += 1
    return counts
    ### END SOLUTION


# %% tags=["test"] points=4
check(confusion_matrix)

# %% [markdown] id="prose_19"
# ### Lab: look at the errors
#
# Looking at errors gives you ideas for changes, so we go back to the validation set for it.
#
# **Predict** which two digits your network mixes up most. Then **try** the lab: click a cell, or choose **True digit** and
# **Read as**, to see the pictures that it counts. **More** shows the next few. Is the table symmetric? Which digit is the easiest?
# Of the errors that you look at, how many would you have made too?

# %% tags=["demo"] id="demo_11"
from IPython.display import display

if ready(prepare_images, accuracy):
    validation_predicted = predict(reader, validation_X)
    display(labs.confusion(confusion_matrix, validation_images, validation_predicted, validation_y))

# %% [markdown] id="prose_20"
# <details><summary>What you are likely to find</summary>
#
# The errors are far from evenly spread. They gather on pairs that share most of their ink, such as 4 and 9, 3 and 5, or 5 and 6. The
# table is not symmetric: a 5 is read as a 6 far more often than a 6 is read as a 5. The digits 0 and 1
# are among the easiest. Some of the errors are scrawls that nobody could be sure of, but many are perfectly clear to you, so there is
# room to do better.
#
# </details>

# %% [markdown] id="prose_21"
# ### The worst errors
#
# Which errors was the network surest about? Each output is a score between 0 and 1 for one digit. We sort the wrong answers by their
# highest score, with `np.argsort`, which gives the positions that would put an array in order.

# %% tags=["demo"] id="demo_12"
if ready(prepare_images, accuracy):
    top_score = forward(reader, validation_X)[-1].max(axis=1)
    is_right, is_wrong = validation_predicted == validation_y, validation_predicted != validation_y
    # Multiplying turns the right answers into 0, and the minus sign puts the highest scores first.
    worst = np.argsort(-top_score * is_wrong)[:20]
    captions = [f"{validation_y[i]} as {validation_predicted[i]}" for i in worst]
    show.digits(validation_images[worst], captions, title="The label, and what was read")
    print(f"Average top score when right: {top_score[is_right].mean():.2f}")
    print(f"Average top score when wrong: {top_score[is_wrong].mean():.2f}")

# %% [markdown] id="prose_22"
# For a few of these you may side with the network against the label. Real data has slips and doubtful cases in it, and this sort is a
# good way to find them. On average the network is less sure when it is wrong, so a machine that sorts post could pass its low-scoring
# digits to a person. But as these pictures show, a high score is no guarantee.
#
# ## What the hidden units look for
#
# As in lesson 3, we can fold a hidden unit's 784 weights back into a square, to get a picture of what the unit
# responds to. Ink on a blue pixel raises its activation, and ink on an orange pixel lowers it.
#
# **Pause and predict.** Lesson 3's 25 units were mostly patchworks. With 100 units to share the work, will there now be one for a loop
# at the top, another for an upright stroke, and so on? Here are the 30 units with the largest weights.

# %% tags=["demo"] id="demo_13"
if ready(prepare_images, accuracy):
    pixel_weights = reader[0][:, 1:]
    strongest = np.argsort(-np.linalg.norm(pixel_weights, axis=1))[:30]
    show.weights(pixel_weights[strongest])

# %% [markdown] id="prose_23"
# Only partly. There are pieces of strokes, often a blue bar beside an orange one, which asks "is the line here, and not just over there?" But few
# units have a job that you could name, and none is simply a picture of a digit. The output layer adds up a hundred such weak clues. Training
# looks for weights that lower the cost, and has no reason to find ones that make sense to us.
#
# The borders are nearly blank. Those pixels almost never have ink, so their weights get no gradient from the data, and the penalty shrinks
# them towards zero.
#
# ## Lab: draw a digit
#
# Now give it handwriting that is in no data set. Draw on the pad with a mouse or a finger, or with the arrow keys and Space. **Clear** wipes it. You will see the
# 28 × 28 picture that the network gets, all the hidden activations, and the ten scores. **Predict** each result before you try it.
#
# 1. Draw a few digits in your usual hand. Then draw a 3, and slowly close it up into an 8. When does the network change its mind?
# 2. Draw a small digit in a corner. Then untick **Scale and centre**.
# 3. Tick it again, and draw something that is no digit at all: a letter, or a face.

# %% tags=["demo"] id="demo_14"
if ready(prepare_images, accuracy):
    display(labs.draw_digit(forward, reader, prepare_images))

# %% [markdown] id="prose_24"
# <details><summary>What is going on</summary>
#
# 1. The scores shift as the ink arrives, and for a moment both digits may score well, or neither. It may read your hand less well than the test
#    set: a mouse is not a pen, and a style that is rare in MNIST, such as a 1 with a long flag, gave it few examples to learn from.
# 2. Every MNIST digit was scaled to one size and centred, and the lab normally does the same for yours. Without that, the ink falls on other
#    pixels, which have other weights. The network never learned that a shape stays the same when it moves.
# 3. It still names a digit, and sometimes with a high score. It has never seen anything that was not a digit, so it has had no reason to learn
#    "none of these".
#
# A test score is a promise only about data that is like the test data.
#
# </details>

# %% [markdown] id="prose_25"
# ## Recap
#
# - A picture becomes a row of inputs, scaled to lie between 0 and 1.
# - The training set sets the weights, the validation set guides your choices, and the test set is used once.
# - Low training accuracy means underfitting. A wide gap to validation means overfitting, and more data is its best cure.
# - Experiment on a small scale, changing one thing at a time, before the long run.
# - Look at the errors, and not just at how many there are.
# - You have built, from nothing but NumPy, a network that reads handwriting.
#
# ## Written question
#
# A friend trains 200 networks with different settings, and measures each on the test set. The best scores 98.4%, and they report that as the
# accuracy of their digit reader. "It is a fair score," they say, "because no network was ever trained on a test digit."
#
# Explain why the figure is likely to be too high, and what they should have done. Then give one reason why even a fairly measured score might not
# hold for digits that you draw yourself.

# %% [markdown] tags=["written"] points=2
# A score on 10,000 digits is the network's true accuracy plus some luck, which depends on the digits that happen to be in the set. Among 200
# similar networks, the top scorer is probably one of the lucky ones, and its luck will not carry over to new digits. No gradient was taken on the
# test set, but it was used to choose the network, and choosing is also a way of fitting to data.
#
# They should have compared the 200 networks on a validation set, picked one, and measured only that one on the test set, once.
#
# Even a fair score holds only for data like the test set, whose digits were written with a pen, scaled to one size and centred. Mine may be drawn
# with a mouse, lie off centre, or be in a style that MNIST hardly contains. The network has a separate weight for every pixel, so a digit that has
# merely moved is a quite different input to it.

# %% [markdown] id="prose_26"
# Run the next cell to see how far you have come. In self-study, `model_answer(9)` opens our answer
# to the question, and `solution(train_digits)` opens a worked solution, as it does for any exercise.

# %% tags=["demo"] id="demo_15"
progress()

# %% [markdown] id="prose_27"
# Your network still misreads a few digits in every hundred. The next two lessons make it faster, and then go after those errors:
# [10. Faster and deeper](10_faster_and_deeper.ipynb).
