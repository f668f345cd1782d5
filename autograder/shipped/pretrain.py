"""Trains the network that lesson 03 loads, with the course's own solutions."""

from pathlib import Path

import numpy as np

from autograder.shipped import reference
from autograder.shipped.build import require_checkout
from helpers import datasets

SIZES = [784, 25, 10]
RECIPE = {"lam": 3.0, "rate": 0.3, "epochs": 30, "batch_size": 32}


def write_pretrained() -> tuple[Path, float]:
    """Train on MNIST's training part. Return the file written and its validation accuracy."""
    require_checkout()
    course = reference.namespace("09_digits")
    rng = np.random.default_rng(0)
    images, y = datasets.mnist("train")
    X, Y = course["prepare_images"](images), course["one_hot"](y, 10)
    thetas = course["train"](course["init_thetas"](SIZES, rng), X, Y, rng=rng, **RECIPE)

    path = datasets.data_file(datasets.PRETRAINED_FILE)
    np.savez_compressed(path, *(theta.astype(np.float32) for theta in thetas))
    images, y = datasets.mnist("validation")
    predicted = course["predict"](datasets.pretrained(), course["prepare_images"](images))
    return path, course["accuracy"](predicted, y)
