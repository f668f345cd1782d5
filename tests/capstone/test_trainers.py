"""The trainers that lessons 10 and 11 give agree with the exercises, and survive an interrupt."""

from types import SimpleNamespace

import numpy as np
import pytest

from autograder.content.draws import network, numbers, targets
from autograder.shipped import reference
from helpers import datasets, networks

checking, fast, capstone = (
    SimpleNamespace(**reference.namespace(lesson))
    for lesson in ("07_gradient_check", "10_faster_and_deeper", "11_capstone")
)
TINY = capstone.LONG_RECIPE | {"images": 600, "hidden": [200, 30], "epochs": 4, "batch_size": 50}
every_depth = pytest.mark.parametrize("sizes", [[4, 3], [4, 6, 3], [4, 7, 5, 3]])


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@every_depth
def test_relu_backprop_is_the_gradient_of_the_cost(sizes, rng):
    thetas, X, Y = network(rng, sizes), rng.normal(size=(9, 4)), targets(rng, 9, 3)

    def cost(vector):
        return fast.softmax_cross_entropy(fast.relu_forward(checking.roll(vector, sizes), X)[-1], Y)

    measured = checking.numerical_gradient(cost, checking.unroll(thetas), 1e-6)
    np.testing.assert_allclose(
        checking.unroll(fast.relu_backprop(thetas, X, Y)), measured, atol=1e-7
    )


@every_depth
def test_the_fast_epoch_takes_the_same_steps_as_the_exercises(sizes, rng):
    start, X, Y = network(rng, sizes), numbers(rng, 23, 4), targets(rng, 23, 3)
    thetas, velocities = start, [np.zeros_like(theta) for theta in start]
    for batch in np.split(np.random.default_rng(1).permutation(23), [5, 10, 15, 20]):
        grads = fast.relu_backprop(thetas, X[batch], Y[batch])
        thetas, velocities = fast.momentum_step(thetas, velocities, grads, 0.05, 0.9)
    result = fast.fast_epoch(start, X, Y, 0.05, 0.9, 5, np.random.default_rng(1))
    np.testing.assert_allclose(checking.unroll(result), checking.unroll(thetas), atol=1e-5)


def test_a_network_on_waves_and_on_pixels_gives_the_same_outputs(rng):
    X, patterns = datasets.mnist("train")[0][:50].reshape(50, -1) / 255, fast.wave_patterns(6)
    inputs, centre = fast.wave_inputs(X, patterns)
    thetas = network(rng, [36, 8, 10], limit=0.3)
    for_pixels = fast.on_pixels(thetas, patterns, centre)
    outputs = fast.relu_forward(for_pixels, X)[-1]
    np.testing.assert_allclose(outputs, fast.relu_forward(thetas, inputs)[-1], atol=1e-5)
    back = capstone.on_waves(for_pixels, patterns, centre)
    np.testing.assert_allclose(back[0], thetas[0], atol=1e-5)


def test_levelling_keeps_the_pieces_and_evens_their_strengths(rng):
    left, _, right = np.linalg.svd(rng.normal(size=(5, 9)), full_matrices=False)
    pieces = left.T @ capstone.level(left @ np.diag([50, 20, 8, 3, 1]) @ right) @ right.T
    np.testing.assert_allclose(pieces, np.diag(np.diag(pieces)), atol=1e-9)
    assert np.all(np.abs(np.diag(pieces) - 1) < 0.35)


def test_a_misspelt_recipe_is_refused():
    with pytest.raises(ValueError, match=r"Check \['epoch'\]"):
        capstone.run_recipe("typo", TINY | {"epoch": 2})


@pytest.mark.parametrize("levelled", [True, False])
def test_an_interrupted_run_ends_just_as_an_unbroken_one(levelled, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    recipe = TINY | {"levelled": levelled}
    unbroken = capstone.run_recipe("unbroken", recipe)
    assert unbroken.notes["errors"][-1] < 3000
    assert {theta.dtype for theta in unbroken.thetas} == {np.dtype(np.float32)}

    begun = []

    def stopping_once(thetas, images, y, recipe, epoch):
        begun.append(epoch)
        if begun == [0, 1, 2]:
            raise KeyboardInterrupt
        return capstone.recipe_epoch(thetas, images, y, recipe, epoch)

    monkeypatch.setitem(reference.namespace("11_capstone"), "recipe_epoch", stopping_once)
    with pytest.raises(KeyboardInterrupt):
        capstone.run_recipe("broken", recipe)
    assert networks.load("broken").notes["errors"] == unbroken.notes["errors"][:2]
    resumed = capstone.run_recipe("broken", recipe)
    assert begun == [0, 1, 2, 2, 3]
    np.testing.assert_array_equal(checking.unroll(resumed.thetas), checking.unroll(unbroken.thetas))
