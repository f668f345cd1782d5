# ---
# jupyter:
#   summary: "Distort the data to make more of it, and take on the published record."
# ---

# %% [markdown] id="prose"
# # 11. Capstone: chasing the record
#
# For years, research groups competed to make the fewest errors on MNIST's 10,000 test digits. These
# are some published results for **fully connected** networks, the kind that you have built:
#
# | Network | Test accuracy | Errors |
# |---|---|---|
# | No hidden layer (LeCun and others, 1998) | 88.0% | 1,200 |
# | 800 hidden units (Simard and others, 2003) | 98.4% | 160 |
# | The same network, trained on distorted digits | 99.3% | 70 |
# | Six layers on a graphics card, distorted digits (Cireşan and others, 2010) | 99.65% | 35 |
#
# Lesson 10 left you near the second row. How far down the table can you get, with NumPy and the
# computer in front of you?
#
# By the end you will be able to:
#
# - turn, stretch and warp images, to make training data without limit;
# - run a long training job that survives being interrupted;
# - save a network, load it again, and draw digits for it;
# - beat the third row, and know how far to trust your own result.
#
# Allow about 75 minutes, and as long as you like for the challenge. Nothing slow starts unless you
# ask for it. As before, `hint(resample)` gives a hint for `resample`.

# %% tags=["setup"] id="setup"
import time

import numpy as np

from helpers import IN_BROWSER, datasets, labs, networks, one_core, show
from helpers import check, hint, model_answer, progress, ready, solution

# %% [markdown] id="prose_2"
# From earlier lessons you may use `one_hot`, `minibatches`, `descend`, `prepare_images` and
# `accuracy`, and lesson 10's `he_init`, `softmax`, `relu_forward`, `relu_backprop`, `momentum_step` and `cosine_rate`. Its fast
# trainer comes too: `fast_epoch`, `fast_train`, `wave_patterns`, `wave_inputs` and `on_pixels`.

# %% tags=["earlier"]
from earlier_lessons import (
    accuracy,
    cosine_rate,
    descend,
    fast_epoch,
    fast_train,
    he_init,
    minibatches,
    momentum_step,
    on_pixels,
    one_hot,
    prepare_images,
    relu_backprop,
    relu_forward,
    softmax,
    wave_inputs,
    wave_patterns,
)

# %% [markdown] id="prose_3"
# ## More data for free
#
# Rows two and three of the table are the *same network*. To see what was holding it back, train
# lesson 10's network and play lesson 3's trick on it: move every validation digit sideways. (`np.roll`
# slides an array along an axis. It is no relation of your `roll`.)

# %% tags=["demo"] id="demo"
images, labels = datasets.mnist("train")
validation_images, y_validation = datasets.mnist("validation")
images, validation_images = images / np.float32(255), validation_images / np.float32(255)


def score(thetas: list, images: np.ndarray, y: np.ndarray) -> float:
    """Return the fraction of these images that a ReLU network reads rightly."""
    return accuracy(relu_forward(thetas, images.reshape(-1, 784))[-1].argmax(axis=1), y)


def show_shifted(thetas: list) -> None:
    moved = {pixels: np.roll(validation_images, pixels, axis=2) for pixels in range(4)}
    show.digits([copies[0] for copies in moved.values()], [f"+{pixels}" for pixels in moved])
    scores = [f"{score(thetas, copies, y_validation):.1%}" for copies in moved.values()]
    show.table(["Pixels to the right", *moved], [["Accuracy", *scores]])


X, Y = images.reshape(-1, 784), one_hot(labels, 10)
show_shifted(fast_train(X, Y, np.random.default_rng(0), epochs=3))

# %% [markdown] id="prose_4"
# You can barely see the difference, and this better network is ruined by it too. It has no idea that its inputs
# form a picture, or that one pixel lies next to another. All it knows is what the examples show,
# and MNIST's digits are all neatly centred.
#
# *We* know that a 3 which is moved, tilted or written by a shakier hand is still a 3. We can pass
# that knowledge on in the one language that the network understands: more examples. Making them by
# changing the ones we have is called **data augmentation**. If every epoch gets fresh changes, the
# network never sees the same image twice, so memorising stops paying.
#
# ## Asking where each pixel comes from
#
# A position in an image is (row, column). Rows count **down** from the top, and columns count to
# the **right**, both from 0.
#
# The obvious way to warp an image is to push each pixel to its new place. But enlarge a picture that
# way, and some new places get nothing. So we turn the question round. For each pixel of the *new*
# image, ask: **where in the old image should it read from?**

# %% tags=["figure"] id="figure"
from helpers import plots

seven = datasets.mnist("train")[0][15] / 255
pushed, landing = np.zeros((28, 28)), np.round((np.arange(4, 24) - 13.5) * 1.35 + 13.5).astype(int)
pushed[np.ix_(landing, landing)] = seven[4:24, 4:24]
source = np.round((np.arange(28) - 13.5) / 1.35 + 13.5).astype(int)
fig, axes = plots.figure(columns=3, width=8, height=2.9)
titles = ["The original", "Each old pixel pushed", "Each new pixel pulled"]
for ax, picture, title in zip(axes, [seven, pushed, seven[np.ix_(source, source)]], titles):
    ax.imshow(picture, cmap="gray_r")
    ax.set_title(title)
    ax.axis("off")

# %% [markdown] id="prose_5"
# Pushing leaves cracks. Pulling gives every new pixel exactly one answer.
#
# The answers make a **grid**: an array of shape (2, height, width). Think of two sheets, or *layers* (nothing
# to do with a network's), each the size of the picture. `grid[0]` holds the row that each
# new pixel reads from, and `grid[1]` the column. `np.indices` makes the grid in which every pixel
# reads from its own place. Indexing with the two arrays then does all the reading at once, and a `:`
# in front does it for every image in a stack.

# %% tags=["demo"] id="demo_2"
stack = np.array([[[1, 2, 3], [4, 5, 6]]])  # one image, with 2 rows and 3 columns
rows, columns = np.indices((2, 3))
print("rows:", rows, "columns:", columns, sep="\n")
print("read from columns 2, 1, 0:", stack[:, rows, 2 - columns], sep="\n")
print("read from one column to the left:", stack[:, rows, columns - 1], sep="\n")

# %% [markdown] id="prose_6"
# Notice two things about the last result. Reading from the *left* moved the picture to the *right*:
# a grid always says the opposite of what the picture does. And the first column is wrong. It asked
# for column −1, which to Python means the last one. Asking for column 3 would have crashed.
#
# Outside the image there is only blank paper, so we want 0 there. Two tools will help:
#
# - `&` combines two masks entry by entry, as in `(a >= 0) & (a < 5)`. The brackets are needed, and
#   Python's `and` does not work on arrays.
# - `np.clip(a, 0, 4)` raises anything below 0 to 0, and lowers anything above 4 to 4.
#
# ### Exercise: `read_pixels`
#
# `images` has shape (m, height, width), and need not be square. `rows` and `columns` are integer
# arrays that share some shape (h, w). Return the (m, h, w) array of every image's pixels at those
# positions, with 0 wherever the row or the column lies outside the image. Keep float32 as float32.
#
# The last example above should give one image, [[0, 1, 2], [0, 4, 5]]. Loops will pass the check, and are a fine
# first draft. But the training later on reads billions of pixels, so in this lesson's exercises, aim to
# end up with no loop over pixels or images. Hints 2 and 3 show the way.


# %% tags=["answer"]
def read_pixels(images: np.ndarray, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """Return every image's pixels at whole-number positions, and 0 for positions outside it."""
    ### BEGIN SOLUTION
    height, width = images.shape[1:]
    inside = (rows >= 0) & (rows < height) & (columns >= 0) & (columns < width)
    pixels = images[:, rows * inside, columns * inside]
    pixels[:, ~inside] = 0
    return pixels
    ### END SOLUTION


# %% tags=["test"] points=2
check(read_pixels)

# %% [markdown] id="prose_7"
# ## Between the pixels
#
# Turn an image by 10°, and a pixel will ask for something like row 4.25, column 7.6. Rounding that
# makes strokes jagged, as in the pulled 7 above. It is better to blend.
#
# Along a line this is easy. A quarter of the way from a pixel worth 0.8 to one worth 0.4, take ¾ of
# the near one and ¼ of the far one, giving 0.7. In an image we do that in both directions, which is
# called **bilinear interpolation**.
#
# Split the position into a whole part and a fraction. Row 4.25 is row `top` = 4 plus $d$ = 0.25 down.
# Column 7.6 is column `left` = 7 plus $a$ = 0.6 across. Four pixels surround it:
#
# | Pixel | Its share | Here | If its value is | it adds |
# |---|---|---|---|---|
# | (top, left) | $(1-d)(1-a)$ | 0.30 | 0.8 | 0.24 |
# | (top, left + 1) | $(1-d)\,a$ | 0.45 | 1.0 | 0.45 |
# | (top + 1, left) | $d\,(1-a)$ | 0.10 | 0.4 | 0.04 |
# | (top + 1, left + 1) | $d\,a$ | 0.15 | 0.0 | 0.00 |
# | **total** | | **1** | | **0.73** |

# %% tags=["figure"] id="figure_2"
fig, ax = plots.figure(width=5.2, height=3.7)
for row, column, share in [(4, 7, 0.30), (4, 8, 0.45), (5, 7, 0.10), (5, 8, 0.15)]:
    ax.plot([column, 7.6], [row, 4.25], color=plots.GREY, lw=1, zorder=1)
    ax.scatter(column, row, 6000 * share, color=plots.BLUE, zorder=2)
    ax.text(column, row, f"{share:.2f}", color="white", ha="center", va="center", size=9.5)
ax.scatter(7.6, 4.25, 90, color=plots.ORANGE, marker="D", zorder=3)
ax.annotate("(4.25, 7.6)", (7.6, 4.25), (12, -10), textcoords="offset points")
ax.set(xlim=(6.7, 8.35), ylim=(5.25, 3.7), xticks=[7, 8], yticks=[4, 5], aspect="equal")
ax.set(xlabel="column", ylabel="row")

# %% [markdown] id="prose_8"
# The nearer a pixel is to the orange point, the larger its share.
#
# **Pause and predict.** What are `top` and $d$ for row −0.3?
#
# <details><summary>Answer</summary>
#
# It lies between rows −1 and 0, so `top` is −1 and $d$ is 0.7. `np.floor` always rounds down, and gets
# this right. `.astype(int)` alone rounds towards zero, and would say 0.
#
# </details>
#
# ### Exercise: `resample`
#
# `images` holds floats, in shape (m, height, width). `grid` holds floats too, in shape (2, h, w).
# Return the (m, h, w) array of every image read at the grid's positions, by bilinear interpolation.
# Pixels outside the image count as 0, which `read_pixels` sees to.
#
# `np.floor` rounds down, but it returns floats, and indices must be integers. The result must have the type of `images`,
# even when those are float32 and the grid is float64: `.astype(images.dtype)` converts to it.


# %% tags=["answer"]
def resample(images: np.ndarray, grid: np.ndarray) -> np.ndarray:
    """Return the images read at the grid's positions, which may lie between pixels."""
    ### BEGIN SOLUTION
    top, left = np.floor(grid).astype(int)
    down, across = (grid % 1).astype(images.dtype)
    result = (1 - down) * (1 - across) * read_pixels(images, top, left)
    result += (1 - down) * across * read_pixels(images, top, left + 1)
    result += down * (1 - across) * read_pixels(images, top + 1, left)
    result += down * across * read_pixels(images, top + 1, left + 1)
    return result
    ### END SOLUTION


# %% tags=["test"] points=3
check(resample)

# %% [markdown] id="prose_9"
# That is all the work on pixels done. From here on, a distortion is just a way of making a grid.
#
# ## Turning, stretching and shifting
#
# We want to change a picture in three ways, in this order:
#
# 1. **stretch** it about its centre, making it `stretch[0]` times as tall and `stretch[1]` times as wide;
# 2. **turn** it about its centre, anticlockwise, by `angle`;
# 3. **shift** it, by `shift[0]` pixels down and `shift[1]` to the right.
#
# Such changes keep straight lines straight, and are called **affine**. A grid says where each pixel
# came *from*, so it must undo them, and undoing goes in reverse order: socks go on before shoes, and
# come off after them.
#
# The only hard one is the turn. Call the angle $\varphi$ (phi), and take a point that is $u$ below the
# centre and $v$ to its right. To undo the turn we swing it *clockwise*.

# %% tags=["figure"] id="figure_3"
fig, axes = plots.figure(columns=2, width=8, height=3.3)
c, s = np.cos(0.5), np.sin(0.5)
swings = [
    ("One step down", (0, 1), (-s, c), r"$\cos\varphi$ down", r"$\sin\varphi$ left"),
    ("One step right", (1, 0), (c, s), r"$\cos\varphi$ right", r"$\sin\varphi$ down"),
]
for ax, (title, old, new, long_side, short_side) in zip(axes, swings):
    for tip, colour in [(old, plots.GREY), (new, plots.BLUE)]:
        ax.annotate("", tip, (0, 0), arrowprops={"arrowstyle": "-|>", "color": colour, "lw": 2})
    foot = c * np.array(old)
    ax.plot(*np.transpose([foot, new]), ":", color=plots.ORANGE)
    ax.text(*(foot / 2 + np.array([0.05, 0] if old[1] else [-0.2, -0.06])), long_side)
    ax.text(*((foot + new) / 2 + np.array([-0.2, 0.12] if old[1] else [0.04, 0.03])), short_side)
    ax.text(*(0.17 * np.add(old, new)), r"$\varphi$", ha="center", va="center")
    ax.set(title=title, xlim=np.add((-0.8, 0.7), 0.7 * old[0]), ylim=(1.1, -0.2), aspect="equal")
    ax.axis("off")

# %% [markdown] id="prose_10"
# Each grey step swings to the blue one, and the cosine and sine are the sides of the triangle that it
# makes. Our point is $u$ steps down and $v$ steps right, so it swings to $u$ of the first blue arrow
# plus $v$ of the second. Here is the whole recipe, for the new pixel at (row, column):
#
# | Step | Row | Column |
# |---|---|---|
# | Measure from the centre, and undo the shift | $u = \text{row} - \text{centre} - \text{shift}_0$ | $v = \text{column} - \text{centre} - \text{shift}_1$ |
# | Undo the turn | $p = u \cos\varphi + v \sin\varphi$ | $q = v \cos\varphi - u \sin\varphi$ |
# | Undo the stretch | $p \,/\, \text{stretch}_0$ | $q \,/\, \text{stretch}_1$ |
# | Measure from the corner again | add the centre | add the centre |
#
# The centre is half-way between the first pixel and the last, at (size − 1) / 2. For MNIST that is 13.5.
#
# Try it on a 3×3 image with a quarter turn, so that the centre is 1, the cosine 0 and the sine 1. The
# top middle pixel, (0, 1), has $u = -1$ and $v = 0$. So $p = 0$ and $q = 1$, and it reads from (1, 2),
# the middle of the right side. What was on the right is now on top: an anticlockwise turn.
#
# ### Exercise: `affine_grid`
#
# Return the (2, size, size) grid for a square image. `angle` is in radians, as `np.cos` and `np.sin`
# expect. `stretch` and `shift` each hold two numbers.
#
# You need no loop. `np.indices((size, size))` gives every pixel's row and column as two arrays, and the
# table's formulas work on whole arrays as they do on numbers. Those two arrays hold integers, so give each
# result a new name and do not store it back in them. `np.stack([a, b])` joins two (size, size) arrays into one of
# shape (2, size, size).


# %% tags=["answer"]
def affine_grid(size: int, angle: float, stretch: np.ndarray, shift: np.ndarray) -> np.ndarray:
    """Return the (2, size, size) grid that stretches, then turns, then shifts a picture."""
    ### BEGIN SOLUTION
    centre = (size - 1) / 2
    rows, columns = np.indices((size, size))
    u, v = rows - centre - shift[0], columns - centre - shift[1]
    cos, sin = np.cos(angle), np.sin(angle)
    return centre + np.stack([(cos * u + sin * v) / stretch[0], (cos * v - sin * u) / stretch[1]])
    ### END SOLUTION


# %% tags=["test"] points=3
check(affine_grid)

# %% tags=["demo"] id="demo_3"
if ready(resample, affine_grid):
    changes = {
        "as it was": (0, [1, 1], [0, 0]),
        "turned": (np.radians(30), [1, 1], [0, 0]),
        "taller": (0, [1.3, 1], [0, 0]),
        "narrower": (0, [1, 0.6], [0, 0]),
        "shifted": (0, [1, 1], [-4, 4]),
    }
    grids = [
        affine_grid(28, angle, np.array(stretch), np.array(shift))
        for angle, stretch, shift in changes.values()
    ]
    show.digits([resample(images[15:16], grid)[0] for grid in grids], changes)

# %% [markdown] id="prose_11"
# ## Blurring with a matrix
#
# Handwriting varies in ways that no turn or stretch can copy: one loop is fatter, one stroke sags. For
# that, each pixel needs a small random displacement of its own. But if neighbours move independently,
# the stroke is shredded. They have to move *nearly together*, as if drawn on rubber. We get that by
# blurring the random numbers.
#
# To blur a column of numbers, replace each by a weighted average of them all, in which near ones count
# most. The usual weights follow a bell curve. When working out place $i$, place $j$ gets
#
# $$\text{bell}_{ij} = \exp\!\left(-\frac{(i - j)^2}{2\sigma^2}\right)$$
#
# where $\exp(x)$ means $e^x$, and $\sigma$ is the width of the bell, in pixels. Divide each row by its total, so that it is an
# average, and call the result $B$. For three places and $\sigma = 1$:
#
# $$\text{bell} = \begin{bmatrix} 1 & 0.61 & 0.14 \\ 0.61 & 1 & 0.61 \\ 0.14 & 0.61 & 1 \end{bmatrix}
# \qquad
# B = \begin{bmatrix} 0.57 & 0.35 & 0.08 \\ 0.27 & 0.45 & 0.27 \\ 0.08 & 0.35 & 0.57 \end{bmatrix}$$
#
# Weighted sums are what a matrix product makes. So for a square array $N$, the product $BN$ blurs down
# every column, $NB^\top$ blurs along every row, and $BNB^\top$ does both.
#
# ### Exercise: `blur_matrix`
#
# Return $B$, of shape (size, size), with each row adding up to 1. Broadcasting can make the table of
# every $i - j$: `np.arange(size)` is the row 0, 1, 2, …, and `[:, None]` stands such a vector up as a column.


# %% tags=["answer"]
def blur_matrix(size: int, sigma: float) -> np.ndarray:
    """Return the (size, size) matrix that blurs a column of numbers over about sigma places."""
    ### BEGIN SOLUTION
    places = np.arange(size)
    bell = np.exp(-((places[:, None] - places) ** 2) / (2 * sigma**2))
    return bell / bell.sum(axis=1, keepdims=True)
    ### END SOLUTION


# %% tags=["test"] points=2
check(blur_matrix)

# %% [markdown] id="prose_12"
# ## A wobbling hand
#
# An **elastic field** has the shape of a grid, (2, size, size). It says how much further down, and how
# much further right, each pixel should read. It is made in three steps:
#
# 1. Draw random noise $N$, centred on 0, for both layers.
# 2. Blur each layer in both directions.
# 3. Set the size. Averaging has shrunk the noise, by an amount that depends on $\sigma$. So divide the
#    field by its root mean square (as in lesson 10: square, average, take the root), which makes that 1, and multiply by the `strength` that we want.
#
# For example, the numbers 0.1 and −0.7 have a root mean square of $\sqrt{(0.01 + 0.49)/2} = 0.5$. For a
# strength of 2, they become 0.4 and −2.8.

# %% tags=["figure"] id="figure_4"
from scipy.ndimage import gaussian_filter

fig, axes = plots.figure(columns=3, width=9, height=3.3)
noise, mesh = np.random.default_rng(3).normal(size=(2, 28, 28)), np.indices((28, 28))
for ax, width, title in zip(axes, [0.1, 2, 5], ["Not blurred", "σ = 2", "σ = 5"]):
    wobble = gaussian_filter(noise, (0, width, width))
    ys, xs = mesh + 44 * wobble / np.linalg.norm(wobble)
    ax.plot(xs[:, ::3], ys[:, ::3], xs[::3].T, ys[::3].T, color=plots.BLUE, lw=0.9)
    ax.set(title=title, xlim=(-3, 30), ylim=(30, -3), aspect="equal")
    ax.axis("off")

# %% [markdown] id="prose_13"
# This is a square mesh, moved by the same noise at the same strength. Only the blur differs. On the
# left it is torn, and on the right it bends as a hand might.
#
# ### Exercise: `elastic_field`
#
# Return a field of shape (2, size, size), made by those three steps with a blur of width `sigma`. Its
# root mean square, taken over all of its entries together, must be exactly `strength`. The two layers
# need different noise, and all of it must come from `rng`.
#
# `rng.standard_normal(shape)` draws noise that is centred on 0. Given a (2, size, size) array, `@`
# treats it as two matrices and multiplies each.


# %% tags=["answer"]
def elastic_field(size: int, sigma: float, strength: float, rng: np.random.Generator) -> np.ndarray:
    """Return a smooth random displacement for every pixel, of shape (2, size, size)."""
    ### BEGIN SOLUTION
    blur = blur_matrix(size, sigma)
    field = blur @ rng.standard_normal((2, size, size)) @ blur.T
    return field * strength / np.sqrt(np.mean(field**2))
    ### END SOLUTION


# %% tags=["test"] points=3
check(elastic_field)

# %% [markdown] id="prose_14"
# ### Lab: bend a digit
#
# The lab adds your elastic field to your affine grid, and hands the sum to your `resample`. The mesh
# shows the places that are read.
#
# 1. **Predict** whether the mesh grows or shrinks when you raise *Height*. Try it, and **explain**.
# 2. Set *Elastic strength* to 2, and **try** *Smoothness σ* at 0.5, 4 and 10, pressing *New warp* a few
#    times at each. Which looks most like another person's writing?
# 3. **Find** the *Angle* and the *Elastic strength* at which you would start to misread some of the ten
#    digits. What would training on those teach the network?

# %% tags=["demo"] id="demo_4"
labs.distortions(resample, affine_grid, elastic_field)

# %% [markdown] id="prose_15"
# <details><summary>What you should find</summary>
#
# 1. It shrinks. The mesh is the part of the old image that gets spread over the whole of the new one.
# 2. About 4. A small σ frays the strokes. A large one moves everything together, which is little more
#    than a shift.
# 3. By about 45°, or a strength of 3, some are in doubt, and at 180° a 6 is a 9. The label stays the
#    same, so we would be teaching the network things that are false. A distortion must be one that
#    leaves the answer alone, and choosing it is where your knowledge of the problem goes in.
#
# </details>
#
# ## Does it help?
#
# These two given functions put yours to work. `random_grid` draws a mild distortion of every kind,
# and `distort` applies such grids to a set of images.
#
# Making a grid takes far longer than applying it to one more image, so `share` images use each grid.
# Which images share is drawn afresh every time.


# %% tags=["setup"] id="setup_2"
def random_grid(amount: float, rng: np.random.Generator) -> np.ndarray:
    """Return a random 28×28 grid. An amount of 1 is the usual distortion, and 0 is none."""
    angle = amount * np.radians(rng.uniform(-12, 12))
    stretch = 1 + amount * rng.uniform(-0.12, 0.12, 2)
    shift = amount * rng.uniform(-1.5, 1.5, 2)
    return affine_grid(28, angle, stretch, shift) + elastic_field(28, 5, amount * 1.3, rng)


def distort(images: np.ndarray, amount: float, share: int, rng: np.random.Generator) -> np.ndarray:
    """Return distorted copies as (m, 784) rows, in the same order. `share` images use each grid."""
    rows = np.empty((len(images), 784), dtype=np.float32)
    order = rng.permutation(len(images))
    for start in range(0, len(images), share):
        group = order[start : start + share]
        rows[group] = resample(images[group], random_grid(amount, rng)).reshape(-1, 784)
    return rows


# %% tags=["demo"] id="demo_5"
if ready(resample, affine_grid, elastic_field):
    show.digits(
        distort(images[[7] * 20], 1, 1, np.random.default_rng(0)), title="Twenty digits from one"
    )

# %% [markdown] id="prose_16"
# Every epoch from here on begins with that work, so it has to be quick. This cell times yours.

# %% tags=["demo"] id="demo_6"
if ready(resample, affine_grid, elastic_field):
    started = time.perf_counter()
    distort(images[:500], 1, 64, np.random.default_rng(0))
    for_500 = time.perf_counter() - started
    print(f"All 50,000 digits would take about {100 * for_500:.1f} seconds.")

# %% [markdown] id="prose_17"
# With no loops over pixels or images, expect about a second, and longer on a busy computer or in the browser
# edition. If you did use such loops and it says several seconds or more, go back and take the loops out, starting with `read_pixels` and `resample`. Otherwise
# the runs below will crawl, and the next exercise may run out of time.
#
# The effect of distortion is clearest when data is scarce. With only 200 training digits, a network gets every one of
# them right, but only about 78% of unseen ones. More epochs or more units hardly change that.
#
# ### Exercise: `train_distorted`
#
# `images` holds 200 digits, as float32 from 0 to 1 in shape (200, 28, 28), and `y` holds their labels.
# Return the Θ matrices of a network for `relu_forward`, with 784 inputs and 10 outputs. It must read at
# least **81%** of 3,000 unseen digits, and train within 30 seconds. The check mirrors some sets of
# images and renames the labels, so the network has to learn from what it is given.
#
# Start from `he_init(sizes, rng)`, and give each epoch a fresh distortion of the original images.
# `distort(images, amount, share, rng)` returns one as rows of 784, ready to train on. Lesson
# 10's `fast_epoch(thetas, X, Y, rate, beta, batch_size, rng)` takes one-hot targets `Y`, and returns the
# weights after one epoch. `cosine_rate(peak, epoch, epochs)` gives a falling rate.
#
# The settings are yours to choose. These pass with room to spare, in about a second (ten in the browser
# edition): 128 hidden units,
# 100 epochs, an `amount` of 1 with a `share` of 50, batches of 25, β = 0.9, and a rate that falls from 0.1.


# %% tags=["answer"]
def train_distorted(
    images: np.ndarray, y: np.ndarray, rng: np.random.Generator
) -> list[np.ndarray]:
    """Return the Θ matrices of a ReLU network that reads digits, from only a few of them."""
    ### BEGIN SOLUTION
    thetas, epochs = he_init([784, 128, 10], rng), 100
    targets = one_hot(y, 10)
    for epoch in range(epochs):
        fresh = distort(images, 1, 50, rng)
        thetas = fast_epoch(thetas, fresh, targets, cosine_rate(0.1, epoch, epochs), 0.9, 25, rng)
    return thetas
    ### END SOLUTION


# %% tags=["test"] points=3
check(train_distorted)

# %% tags=["demo"] id="demo_7"
if ready(train_distorted):
    rng = np.random.default_rng(0)
    without = fast_train(X[:200], Y[:200], rng, epochs=100)
    with_distortion = train_distorted(images[:200], labels[:200], rng)
    for name, thetas in [("As they are", without), ("Distorted", with_distortion)]:
        seen = score(thetas, images[:200], labels[:200])
        unseen = score(thetas, validation_images, y_validation)
        print(f"{name}: {seen:.1%} of the 200 training digits, and {unseen:.1%} of unseen ones")

# %% [markdown] id="prose_18"
# Nearly half of the errors have gone, and nobody had to write or label a single new digit.
#
# ## A better step
#
# Data without limit moves the bottleneck. The network can no longer memorise, so it goes on improving
# for as long as we can bear to wait. What counts now is how much it learns from each batch. This section
# gives you one more tool for that. It has no exercise, and you can use it without following every line.
#
# A gradient D is a matrix, and any matrix is a sum of simple pieces. Each piece says "when the inputs look
# like *this*, push the units like *that*", and has a **strength** (its *singular value*). In a real
# gradient a few pieces are far stronger than the rest. They limit the rate, so the many weak ones, which
# hold the finer distinctions, crawl. It is lesson 10's valley again.
#
# The remedy is to **level** the step: keep every piece, but make them all about equally strong. We need
# not even find the pieces. For any matrix $M$, the product $MM^\top M$ has the same pieces as $M$, with each strength $s$ turned
# into $s^3$, and one more $MM^\top$ makes that $s^5$. So matrix products alone can apply this curve to every
# strength at once:
#
# $$s \;\to\; 3.4445\,s - 4.775\,s^3 + 2.0315\,s^5$$

# %% tags=["figure"] id="figure_5"
fig, ax = plots.figure(width=6.5, height=3)
before = after = np.linspace(0, 1, 2000)
ax.plot(before, before, ":", color=plots.GREY, label="unchanged")
for times in range(1, 5):
    after = np.polyval([2.0315, 0, -4.775, 0, 3.4445, 0], after)
    if times in (1, 4):
        ax.plot(
            before, after, "--" if times == 1 else "-", label="once" if times == 1 else "four times"
        )
ax.set(xlabel="strength before", ylabel="strength after")
ax.legend(loc="lower right")

# %% [markdown] id="prose_19"
# The curve multiplies a small strength by about 3.4, and holds a large one down. After four rounds, all but
# the very weakest lie between about 0.7 and 1.2, which is level enough. The method, with these three numbers, is called **Muon**, and was published by
# Keller Jordan and others in 2024.
#
# Levelling costs about as much as a thousand examples do, so it is used with large batches. With those,
# nearly all the time goes on matrix products, and your own `relu_backprop` is fast enough as it stands
# (unless it loops over the examples).


# %% tags=["setup"] id="setup_3"
def level(M: np.ndarray) -> np.ndarray:
    """Return a matrix made of the same pieces as M, all at about the same strength."""
    if len(M) > M.shape[1]:
        # Lying down, it makes a smaller square. The root makes up for having more units than pieces.
        return level(M.T).T * (len(M) / M.shape[1]) ** 0.5
    M = M / (np.linalg.norm(M) + 1e-12)  # Now no strength is above 1.
    for _ in range(4):
        square = M @ M.T
        M = 3.4445 * M + (2.0315 * (square @ square.T) - 4.775 * square) @ M
    return M


def levelled_epoch(
    thetas: list[np.ndarray],
    X: np.ndarray,
    Y: np.ndarray,
    rate: float,
    beta: float,
    batch_size: int,
    rng: np.random.Generator,
) -> list[np.ndarray]:
    """Return the Θ matrices after one epoch of momentum, with the hidden layers' steps levelled."""
    velocities = [np.zeros_like(theta) for theta in thetas]
    for X_batch, Y_batch in minibatches(X, Y.astype(np.float32), batch_size, rng):
        grads = relu_backprop(thetas, X_batch, Y_batch)
        velocities = [beta * v + g for v, g in zip(velocities, grads)]
        # Looking one step ahead, to what the velocity is about to be, damps overshooting.
        ahead = [beta * v + g for v, g in zip(velocities, grads)]
        thetas = descend(thetas, [*map(level, ahead[:-1]), ahead[-1]], rate)
    return thetas


# %% [markdown] id="prose_20"
# ## The challenge
#
# Now for all the digits. A **recipe** is a dict of every choice that goes into a run, so that the run
# can be repeated exactly. Most of the entries are old friends. Four ideas are new, and each takes a line.
#
# - **Fading.** Real digits are not distorted, so the distortion eases off towards the end. `fade` is the
#   share of it that has gone by then.
# - **Warming up.** The first steps from random weights are wild, and one too large can switch ReLUs off
#   for good. So the rate climbs over the first three epochs.
# - **Label smoothing.** A target of exactly 1 can never be reached, so the scores grow for ever in
#   pursuit of it. With a `smoothing` of 0.1, the right class's target is 0.91 and the others' 0.01.
# - **Weight decay.** Lesson 4's penalty comes down to shrinking every weight a little at each step. It is
#   cheaper to do it once an epoch, by the share `decay` × rate.
#
# As in lesson 10, an epoch runs on wave patterns. `on_waves` is `on_pixels` backwards, so that between
# epochs we always hold an ordinary network, ready to be used or saved.


# %% tags=["setup"] id="setup_4"
def on_waves(
    thetas: list[np.ndarray], patterns: np.ndarray, centre: np.ndarray
) -> list[np.ndarray]:
    """Return the network that does to centred pattern amounts what `thetas` does to pixels."""
    W = thetas[0][:, 1:] @ patterns.T
    return [np.column_stack([thetas[0][:, 0] + W @ centre, W]), *thetas[1:]]


def recipe_epoch(
    thetas: list[np.ndarray], images: np.ndarray, y: np.ndarray, recipe: dict, epoch: int
) -> list[np.ndarray]:
    """Return the network after one more epoch of the recipe."""
    rng = np.random.default_rng([recipe["seed"], epoch + 1])
    amount = recipe["distortion"] * (1 - recipe["fade"] * ((epoch + 1) / recipe["epochs"]) ** 2)
    rate = float(cosine_rate(recipe["peak"], epoch, recipe["epochs"])) * min(1, (epoch + 1) / 3)
    targets = one_hot(y, 10) * (1 - recipe["smoothing"]) + recipe["smoothing"] / 10

    patterns = wave_patterns(recipe["waves"])
    inputs, centre = wave_inputs(distort(images, amount, 64, rng), patterns)
    thetas = on_waves(thetas, patterns, centre)
    one_epoch = levelled_epoch if recipe["levelled"] else fast_epoch
    thetas = one_epoch(thetas, inputs, targets, rate, 0.9, recipe["batch_size"], rng)
    for theta in thetas:
        theta[:, 1:] *= 1 - recipe["decay"] * rate
    return on_pixels(thetas, patterns, centre)


# %% [markdown] id="prose_21"
# ### Saving your work
#
# A trained network is nothing but its Θ matrices. `networks.save("name", thetas)` writes them to
# `networks/name.npz`, beside this notebook, along with any notes that you pass. `networks.load("name")`
# brings them back, today or next year, as `.thetas` and `.notes`.
#
# `run_recipe` saves after every epoch. Such a save is called a **checkpoint**. Press the stop button, or
# lose power, and you lose one epoch at most: run the cell again and it carries on. Each epoch seeds its own
# generator, so the result is just what an unbroken run would have given.


# %% tags=["setup"] id="setup_5"
def run_recipe(name: str, recipe: dict) -> networks.Network:
    """Train by the recipe, or carry on from the checkpoint with this name. Return the network."""
    if odd := recipe.keys() ^ LONG_RECIPE.keys():
        raise ValueError(f"A recipe has the same keys as LONG_RECIPE. Check {sorted(odd)}.")
    parts = zip(datasets.mnist("train"), datasets.mnist("validation"))
    images, y = (np.concatenate(pair) for pair in parts)
    images, m = images / np.float32(255), recipe["images"]

    start = he_init([784, *recipe["hidden"], 10], np.random.default_rng([recipe["seed"], 0]))
    thetas, notes = start, {"recipe": recipe, "epochs": 0, "seconds": 0.0, "errors": []}
    if checkpoint := networks.resume(name, recipe):
        thetas, notes = checkpoint.thetas, checkpoint.notes

    for epoch in show.steps(range(notes["epochs"], recipe["epochs"]), name):
        started = time.perf_counter()
        thetas = recipe_epoch(thetas, images[:m], y[:m], recipe, epoch)
        if m <= 50_000:  # Beyond that, the validation digits are being trained on.
            H = relu_forward(thetas, images[50_000:].reshape(-1, 784))[-1]
            notes["errors"].append(int(np.sum(H.argmax(axis=1) != y[50_000:])))
        notes.update(epochs=epoch + 1, seconds=notes["seconds"] + time.perf_counter() - started)
        networks.save(name, thetas, **notes)
    return networks.load(name)


LONG_RECIPE = {
    "images": 50_000,  # How many digits to train on.
    "waves": 12,  # The inputs are 12 × 12 wave patterns.
    "hidden": [800, 400],
    "epochs": 60,
    "levelled": True,
    "batch_size": 1000,
    "peak": 0.05,  # The top of the falling rate.
    "distortion": 1.0,  # The `amount` for `distort`.
    "fade": 0.6,
    "smoothing": 0.1,
    "decay": 1.5,
    "seed": 0,
}

# %% [markdown] id="prose_22"
# Start with a small version, which takes about ten seconds. (The browser edition gets a smaller one
# still, and needs most of a minute.) `a | b` makes a copy of the dict `a` with the entries of `b` put in.

# %% tags=["demo"] id="demo_8"
SHORT_RECIPE = LONG_RECIPE | {
    "hidden": [400, 200],
    "epochs": 8,
    "batch_size": 500,
    "distortion": 0.7,
}
if IN_BROWSER:
    SHORT_RECIPE |= {
        "waves": 10,
        "hidden": [200],
        "epochs": 3,
        "batch_size": 250,
        "distortion": 0.5,
    }

if ready(resample, affine_grid, elastic_field):
    short = run_recipe("short", SHORT_RECIPE)
    show_shifted(short.thetas)

# %% [markdown] id="prose_23"
# Compare that table with the one under 'More data for free'. The network is far harder to trick. It also makes
# about half the errors on centred digits, though the browser edition's run is too short for that.
#
# Did levelling help? Here is how to ask such a question: a new name, and a changed recipe. This one uses
# lesson 10's trainer, with a batch size, a rate and a decay that suit it.

# %% tags=["demo"] id="demo_9"
if ready(resample, affine_grid, elastic_field):
    changes = {"levelled": False, "batch_size": 128, "peak": 0.15, "decay": 0.3}
    plain = run_recipe("short, plain steps", SHORT_RECIPE | changes)
    errors = {"levelled steps": short.notes["errors"], "plain steps": plain.notes["errors"]}
    show.curves(errors, x_label="epoch", y_label="validation errors in 10,000")

# %% [markdown] id="prose_24"
# The levelled run makes clearly fewer errors from the same number of images.
#
# ### Your turn
#
# Set `GO = True` to run the long recipe. It takes three or four minutes on two cores. In the browser
# edition it would take hours, so there, change `SHORT_RECIPE` a little at a time instead.
#
# Then try to beat it. Give each attempt a new name, change **one thing at a time**, and judge by the
# validation errors alone. Short recipes make cheap experiments. Some questions to start from:
#
# - How much of the result is distortion? Try `"distortion": 0`.
# - Does a longer run want more distortion, or less?
# - For the same time, is it better to be wider, deeper, or to run for longer?
# - What happens with nothing changed but the `seed`? Do this one early.
# - Can you invent a distortion, such as a thicker pen? Copy `distort` into a new cell and change it.

# %% tags=["demo"] id="demo_10"
GO = False

if GO and ready(resample, affine_grid, elastic_field):
    attempt = run_recipe("long", LONG_RECIPE | {"seed": 0})
    if errors := attempt.notes["errors"]:
        show.curves({"validation errors": errors}, x_label="epoch", log_y=True)
        print(f"It ends with {errors[-1]} validation errors in 10,000.")

# %% [markdown] id="prose_25"
# ### The final exam
#
# When your choices are made, the validation set has done its job. It is then fair to train once more with
# `"images": 60_000`, as the published networks could, and a fifth more handwriting should save a few errors.
# Such a run has no validation score, because no unseen digits are left to give one.
#
# Then, **once**, put that network's name below to score it on the test set. If you test many networks and
# report the best, you have chosen by the test set, and the figure flatters you.

# %% tags=["demo"] id="demo_11"
FINAL = ""  # for example "long"

if FINAL:
    final = networks.load(FINAL)
    test_images, y_test = datasets.mnist("test")
    predicted = relu_forward(final.thetas, prepare_images(test_images))[-1].argmax(axis=1)
    wrong = np.flatnonzero(predicted != y_test)
    networks.save(FINAL, final.thetas, **final.notes | {"test_errors": len(wrong)})
    print(f"{len(wrong)} errors in 10,000: an accuracy of {accuracy(predicted, y_test):.2%}")
    captions = [f"{y_test[i]}, not {predicted[i]}" for i in wrong[:60]]
    show.digits(
        test_images[wrong[:60]], captions, title="Digits that it misread. Would you do better?"
    )

# %% [markdown] id="prose_26"
# ### Your results
#
# Every network that you have saved gets a row. Run this cell again after each attempt.


# %% tags=["demo"] id="demo_12"
def result_row(name: str) -> list:
    notes = networks.load(name).notes
    recipe, errors = notes.get("recipe", {}), notes.get("errors")
    epochs = f"{notes['epochs']} of {recipe['epochs']}" if recipe else ""
    seconds = round(notes["seconds"]) if recipe else ""
    return [
        name,
        recipe.get("hidden", ""),
        epochs,
        seconds,
        errors[-1] if errors else "",
        notes.get("test_errors", ""),
    ]


show.table(
    ["Network", "Hidden layers", "Epochs", "Seconds", "Validation errors", "Test errors"],
    [
        *map(result_row, networks.names()),
        ["Simard and others, 2003", [800], "", "", "", 70],
        ["Cireşan and others, 2010", [2500, 2000, 1500, 1000, 500], "", "", "", 35],
    ],
)

# %% [markdown] id="prose_27"
# **Pause and predict.** One recipe makes 58 validation errors, and another makes 54. Is the second better?
#
# <details><summary>Answer</summary>
#
# You cannot tell yet. A change of seed alone moves the count by about that much. And another 10,000 digits
# would give other counts: as a rule of thumb, a count of $n$ rare events is uncertain by about $\sqrt{n}$,
# which here is 7. Run each from several seeds before you believe a gap so small. The same caution applies
# to the published table.
#
# </details>
#
# ### Lab: draw for your network
#
# This loads a saved network from its file. Put your best one's name in place of `"short"`.
#
# 1. **Predict** which will trouble it more: a digit that leans by 30°, or one that lies on its side. **Try** both.
# 2. Draw the digits that fooled your network in lesson 9. Do they still?
# 3. Draw a letter, or a scribble. **Explain** why the network names a digit anyway. And why is it seldom much
#    more than 91% sure, even of a perfect one?

# %% tags=["demo"] id="demo_13"
from IPython.display import display

DRAW_FOR = "short"

if ready(resample, affine_grid, elastic_field):
    display(labs.draw_digit(relu_forward, networks.load(DRAW_FOR).thetas, prepare_images))

# %% [markdown] id="prose_28"
# <details><summary>What you should find</summary>
#
# A lean is usually fine, and a digit on its side is not: the network tolerates what it was shown, and little
# more. The softmax must share out all of its probability among ten digits, so "none of these" is not an
# answer that it can give. And 91% is the target that label smoothing taught it.
#
# </details>
#
# ## Recap
#
# - A network knows only what its examples show. **Augmentation** turns what you know into examples.
# - To warp an image, ask where each new pixel comes **from**, and blend the four pixels around that place.
# - An affine grid undoes the changes in reverse order. An elastic field is blurred noise.
# - With endless data, what counts is how much each step learns. Levelling the steps helps.
# - A long run needs a recipe, a seed and checkpoints.
# - Choose on the validation set, test once, and distrust small differences.
#
# ## Written question
#
# A classmate wants to improve on your result. He plans to add mirror images and turns of up to 180° to the
# distortions. He will then train twenty versions, score each on the test set, and report the best.
#
# Explain why distortion helps at all, since it adds no new handwriting. Then say what is wrong with each half
# of his plan, and what he should do instead.

# %% [markdown] tags=["written"] points=3
# A fully connected network does not know that a slightly moved or bent digit is the same digit, and can learn
# it only from examples. Distorted copies supply those, so they do add information: our knowledge of which
# changes leave a label alone. They also stop the network from memorising, as it never sees an image twice.
#
# Mirroring and large turns do not leave the label alone. A turned 6 is a 9, and a mirrored 2 looks much like
# a 5. The network would get contradictory labels, and spend its weights on shapes that never occur. He should
# keep to distortions that look like real handwriting.
#
# Twenty runs differ by several errors through luck alone. Picking the best on the test set picks the luckiest
# on those very digits, so the figure overstates how it will do on new ones. He should choose on the validation
# set and test only the network that he chose, or report the median of several seeds.

# %% [markdown] id="prose_29"
# In self-study, `model_answer(11)` opens our answer, and `solution(resample)` opens the worked solution of
# `resample` or of any other exercise.

# %% tags=["demo"] id="demo_14"
progress()

# %% [markdown] id="prose_30"
# ## Where to go from here
#
# You began with a single neuron that could not do XNOR. You end with a network that reads handwriting as well
# as published research did, and you have written or read every line of it.
#
# Three roads lead on.
#
# - **Convolutional networks.** We taught the network about shifts by showing it millions of them. A
#   convolutional layer has that built in: it uses the same few weights at every position in the image.
# - **Automatic differentiation.** PyTorch and JAX record each step of a forward pass and run lesson 5's chain
#   rule backwards through the record. `loss.backward()` is your `backprop`, for any network you can write down.
# - **Language models.** They predict the next piece of text with a softmax, score it with cross-entropy, and
#   learn by backpropagation, with momentum and a rate that warms up and then falls. The layers in between are
#   arranged differently, and are very much larger. You know the rest.
#
# Back to the [start page](00_start_here.ipynb).
