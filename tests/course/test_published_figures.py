"""The reference solutions against published figures and against independent implementations."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.neural_network import MLPClassifier

from autograder.content import draws
from autograder.shipped import reference

seeds = st.integers(0, 2**32 - 1)
# From no hidden layer to five.
layer_sizes = st.lists(st.integers(1, 6), min_size=2, max_size=7)
batch_sizes = st.integers(1, 9)
lambdas = st.sampled_from([0.0, 0.3, 7.0])


def ours(lesson, name):
    return reference.namespace(lesson)[name]


forward = ours("03_forward_propagation", "forward")
cost = ours("04_cost", "cost")
backprop = ours("06_backpropagation", "backprop")


def assert_all_close(got, expected):
    for mine, theirs in zip(got, expected, strict=True):
        np.testing.assert_allclose(mine, theirs, rtol=1e-9, atol=1e-12, strict=True)


@pytest.fixture
def published():
    """The test case published for Andrew Ng's exercise, which fills its matrices by column."""
    parameters = np.arange(1, 19) / 10
    thetas = [parameters[:6].reshape(2, 3, order="F"), parameters[6:].reshape(4, 3, order="F")]
    X = np.cos([[1, 2], [3, 4], [5, 6]])
    return thetas, X, ours("04_cost", "one_hot")(np.array([3, 1, 2]), 4)


@pytest.mark.parametrize(("lam", "figure"), [(0, 7.406970), (4, 19.473637)])
def test_cost_is_the_published_one(published, lam, figure):
    assert cost(*published, lam) == pytest.approx(figure, abs=5e-7)


@pytest.mark.parametrize("lam", [0, 4])
def test_first_biases_have_the_published_gradient_whatever_lambda_is(published, lam):
    assert backprop(*published, lam)[0][:, 0] == pytest.approx([0.766138, 0.979897], abs=5e-7)


@pytest.mark.parametrize(
    ("features", "degree", "figure"), [(100, 2, 5_050), (100, 3, 171_700), (2_500, 2, 3_126_250)]
)
def test_counts_of_polynomial_terms(features, degree, figure):
    assert ours("01_why_networks", "count_terms")(features, degree) == figure


def random_problem(seed, sizes, m):
    rng = np.random.default_rng(seed)
    return (
        draws.network(rng, sizes),
        rng.normal(size=(m, sizes[0])),
        draws.targets(rng, m, sizes[-1]),
    )


def scikit_learn(thetas, X, Y, lam):
    """Return scikit-learn's outputs, cost and gradient, through its public interface alone.

    Given a column of targets for each output, it uses sigmoid outputs and both log terms. One
    plain step at rate 1 moves each weight by exactly its derivative.
    """
    model = MLPClassifier(
        [len(theta) for theta in thetas[:-1]],
        activation="logistic",
        solver="sgd",
        alpha=lam,
        batch_size=len(X),
        learning_rate_init=1,
        momentum=0,
        random_state=0,
    )
    k = Y.shape[1]
    y = Y.astype(int) if k > 1 else Y[:, 0].astype(int)
    model.partial_fit(X, y, classes=np.arange(max(k, 2)))  # Only to make its arrays.
    for theta, weights, biases in zip(thetas, model.coefs_, model.intercepts_, strict=True):
        weights[:], biases[:] = theta[:, 1:].T, theta[:, 0]
    H = model.predict_proba(X)[:, -k:]
    model.partial_fit(X, y)
    stepped = zip(thetas, model.intercepts_, model.coefs_, strict=True)
    return H, model.loss_, [theta - np.column_stack([b, w.T]) for theta, b, w in stepped]


@given(seeds, layer_sizes, batch_sizes, lambdas)
def test_forward_cost_and_backprop_agree_with_scikit_learn(seed, sizes, m, lam):
    thetas, X, Y = random_problem(seed, sizes, m)
    H, J, gradient = scikit_learn(thetas, X, Y, lam)
    assert_all_close([forward(thetas, X)[-1], cost(thetas, X, Y, lam)], [H, J])
    assert_all_close(backprop(thetas, X, Y, lam), gradient)


def complex_step(f, arrays):
    """Return the gradient of f(arrays). Nothing is subtracted, so it is exact to rounding."""
    step = 1e-30
    nudged = [array.astype(complex) for array in arrays]
    gradient = [np.zeros(array.shape) for array in arrays]
    for array, derivatives in zip(nudged, gradient, strict=True):
        for place in np.ndindex(array.shape):
            array[place] += step * 1j
            derivatives[place] = f(nudged).imag / step
            array[place] = array[place].real
    return gradient


def outputs(thetas, a):
    """A forward pass that shares no code with the lessons, and takes complex weights."""
    for theta in thetas:
        a = (1 + np.tanh((a @ theta[:, 1:].T + theta[:, 0]) / 2)) / 2
    return a


@given(seeds, layer_sizes, batch_sizes, lambdas)
def test_backprop_is_the_derivative_of_the_cost(seed, sizes, m, lam):
    thetas, X, Y = random_problem(seed, sizes, m)

    def J(thetas):
        H = outputs(thetas, X)
        squares = sum((theta[:, 1:] ** 2).sum() for theta in thetas)
        return (lam / 2 * squares - np.log(np.where(Y == 1, H, 1 - H)).sum()) / m

    assert cost(thetas, X, Y, lam) == pytest.approx(J(thetas), rel=1e-9)
    assert_all_close(backprop(thetas, X, Y, lam), complex_step(J, thetas))


def squared_error_gradient(thetas, x, y):
    return complex_step(lambda thetas: ((outputs(thetas, x) - y) ** 2).sum(), thetas)


@given(seeds, layer_sizes)
def test_example_gradients_are_the_derivatives_of_squared_error(seed, sizes):
    thetas, (x,), (y,) = random_problem(seed, sizes, 1)
    Ws, bs = [theta[:, 1:] for theta in thetas], [theta[:, 0] for theta in thetas]
    dWs, dbs = ours("05_chain_rule", "example_gradients")(Ws, bs, x, y)
    got = [np.column_stack(pair) for pair in zip(dbs, dWs, strict=True)]
    assert_all_close(got, squared_error_gradient(thetas, x, y))


@given(seeds, st.integers(1, 6))
def test_chain_gradients_are_the_derivatives_of_squared_error(seed, length):
    thetas, (x,), (y,) = random_problem(seed, [1] * (length + 1), 1)
    bs, ws = np.vstack(thetas).T
    dws, dbs = ours("05_chain_rule", "chain_gradients")(ws, bs, x.item(), y.item())
    assert_all_close([dbs, dws], np.vstack(squared_error_gradient(thetas, x, y)).T)
