"""Simulated answers to lesson 06 that look unusual and are right."""

RIGHT_ANSWERS = {
    "output_delta": [
        "return (-Y / H + (1 - Y) / (1 - H)) * H * (1 - H)",
        "return np.matrix(H) - np.matrix(Y)",
        "output_delta = lambda H, Y: np.array([h - y for h, y in zip(H, Y)])",
    ],
    "hidden_delta": [
        "return (delta_next @ theta * add_bias(A) * (1 - add_bias(A)))[:, 1:]",
        "return (delta_next @ theta)[:, 1:] * sigmoid_gradient(np.log(A / (1 - A)))",
        "return np.multiply(np.matrix(delta_next) * np.matrix(theta)[:, 1:], A - A**2)",
        "return np.array([(theta.T @ d)[1:] * a * (1 - a) for d, a in zip(delta_next, A)])",
        """\
W = theta[:, 1:]
rows = []
for e in range(len(A)):
    rows.append(add_up_paths(W, delta_next[e]) * A[e] * (1 - A[e]))
return np.array(rows)""",
    ],
    "penalty_gradient": [
        "return np.hstack([np.zeros((len(theta), 1)), theta[:, 1:]]) * lam / m",
        "G = np.zeros_like(theta)\nG[:, 1:] = lam * theta[:, 1:] / m\nreturn G",
        "penalty_gradient = lambda t, lam, m: t * (np.arange(t.shape[1]) > 0) * (lam / m)",
    ],
    "layer_gradient": [
        """\
Delta = np.zeros(theta.shape)
for delta, a in zip(delta_next, A):
    Delta += np.outer(delta, np.append(1, a))
Delta[:, 1:] += lam * theta[:, 1:]
return Delta / len(A)""",
        """\
weights = (np.matrix(delta_next).T * np.matrix(A) + lam * theta[:, 1:]) / len(A)
return np.column_stack([delta_next.mean(axis=0), weights])""",
        """\
m = len(A)
Delta = np.zeros(theta.shape)
for d, a in zip(delta_next, add_bias(A)):
    Delta += np.outer(d, a)
return Delta / m + penalty_gradient(theta, lam, m)""",
    ],
    "backprop": [
        """\
totals = [np.zeros(theta.shape) for theta in thetas]
for x, y in zip(X, Y):
    a = [np.append(1, x)]
    for theta in thetas:
        a.append(np.append(1, sigmoid(theta @ a[-1])))
    delta = a[-1][1:] - y
    for i in range(len(thetas) - 1, -1, -1):
        totals[i] += np.outer(delta, a[i])
        delta = (thetas[i].T @ delta * a[i] * (1 - a[i]))[1:]
return tuple(T / len(X) + penalty_gradient(t, lam, len(X)) for T, t in zip(totals, thetas))""",
        """\
def all_deltas(thetas, activations, Y):
    if len(thetas) == 1:
        return [output_delta(activations[-1], Y)]
    later = all_deltas(thetas[1:], activations[1:], Y)
    return [hidden_delta(thetas[1], later[0], activations[1]), *later]


def backprop(thetas, X, Y, lam):
    activations = forward(thetas, X)
    layers = zip(thetas, all_deltas(thetas, activations, Y), activations)
    return [np.matrix(layer_gradient(*parts, lam)) for parts in layers]""",
        """\
activations = forward(thetas, X)
delta, grads = activations.pop() - Y, []
for theta in thetas[::-1]:
    A = activations.pop()
    print(theta.shape, delta.shape, A.shape)
    grads.append(layer_gradient(theta, delta, A, lam))
    delta = hidden_delta(theta, delta, A)
return grads[::-1]""",
    ],
}
