"""Training on distorted copies of a few digits."""

from collections.abc import Iterator

import numpy as np

from autograder.content import Exercise, Mistake
from autograder.content.draws import seed
from helpers.checking import Case

from .judges import learns_from_few


def training_cases(rng: np.random.Generator) -> Iterator[Case]:
    yield Case((), judge=learns_from_few, expected={"seed": seed(rng) // 2}, note="200 digits")


def body(
    before: str = "pass",
    X: str = "distort(images, 1, 50, rng)",
    keep: str = "thetas = ",
    sizes: str = "[784, 32, 10]",
    Y: str = "one_hot(y, 10)",
) -> str:
    """Return a short training loop, with any of its parts replaced."""
    return (
        f"thetas = he_init({sizes}, rng)\n{before}\nfor epoch in range(20):\n"
        f"    {keep}fast_epoch(thetas, {X}, {Y}, 0.05, 0.9, 25, rng)\nreturn thetas"
    )


TRAIN_DISTORTED = Exercise(
    name="train_distorted",
    cases=training_cases,
    mistakes=[
        Mistake(
            "too-little-variety",
            (
                body(X="images.reshape(-1, 784)"),
                body(before="X = distort(images, 1, 50, rng)", X="X"),
            ),
            "Your network has learned something, but it reads under 81% of unseen digits. "
            "These 200 give about 77% with no distortion. Is every epoch a fresh distortion of the "
            "original images? If so, compare your settings with those in 'Does it help?'.",
        ),
        Mistake(
            "learns-nothing",
            (body(keep=""), body(X="distort(images / 255, 1, 50, rng)")),
            "Your network does little better than guessing. Check that you keep what "
            "`fast_epoch` returns, that the pixels stay between 0 and 1 as they came, that "
            "each distortion starts from the originals and not from the last copies, and that "
            "the rate is not far too large; see 'Does it help?'.",
        ),
        Mistake(
            "labels-not-one-hot",
            body(Y="y"),
            "The labels reach the trainer as they are, one number for each example. It needs a "
            "row of ten targets for each; see 'Does it help?'.",
        ),
        Mistake(
            "first-layer-does-not-fit",
            body(X="images.reshape(-1, 784)[:, :100]", sizes="[100, 32, 10]"),
            "Your matrices do not lead from 784 pixels to the outputs. If you trained on wave "
            "patterns, `on_pixels` still has to be applied; see 'Does it help?'.",
        ),
    ],
    hints=(
        "Make the weights and the one-hot targets once. What has to be made anew in each epoch?",
        "The loop has two lines: distort the original `images`, then run `fast_epoch` on the "
        "result and keep what it returns. The text lists settings that work.",
        "Start from `he_init`. For each epoch, pass `distort(images, 1, 50, rng)` as the X of "
        "`fast_epoch`, with `one_hot(y, 10)` as Y and a rate from `cosine_rate`.",
    ),
    walkthrough=(
        "The distortion is inside the loop, so the network sees 20,000 different images and none "
        "of them twice. It always starts from the originals: distorting last epoch's copies "
        "would pile warp on warp until nothing legible was left.\n\n"
        "`distort` keeps the images in order, so the same targets serve every epoch."
    ),
    seconds=30,
)
