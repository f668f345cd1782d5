"""Simulated answers to lesson 04 that look unusual and are right."""

RIGHT_ANSWERS = {
    "one_hot": [
        "return y[:, None] == np.arange(k)",
        "return np.identity(k, dtype=int)[y]",
        "return np.matrix(np.eye(k)[y])",
        """\
Y = np.zeros((len(y), k))
for i, label in enumerate(y):
    print(i, label)
    Y[i, label] = 1
return Y""",
        "one_hot = lambda y, k: np.array([[int(c == label) for c in range(k)] for label in y])",
        """\
Y = []
for label in y:
    row = [0] * k
    row[label] = 1
    Y.append(row)
return np.array(Y)""",
    ],
    "cross_entropy": [
        "return -np.log(np.where(Y == 1, H, 1 - H)).sum(axis=1).mean()",
        "return np.sum(-Y * np.log(H + 1e-7) - (1 - Y) * np.log(1 - H + 1e-7)) / H.shape[0]",
        """\
H = np.clip(H, 1e-7, 1 - 1e-7)
return np.array([-(Y * np.log(H) + (1 - Y) * np.log1p(-H)).sum() / len(Y)])""",
        "return -np.trace(Y.T @ np.log(H) + (1 - Y).T @ np.log(1 - H)) / len(H)",
        """\
import math

total = 0
for outputs, targets in zip(H, Y):
    for h, y in zip(outputs, targets):
        total -= math.log(h) if y else math.log(1 - h)
return total / len(H)""",
        """\
h, y = np.matrix(H.ravel()), np.matrix(Y.ravel())
return (-y * np.log(h).T - (1 - y) * np.log(1 - h).T) / len(H)""",
        """\
total = 0
for i in range(len(H)):
    for k in range(H.shape[1]):
        if Y[i, k] == 1:
            total += -np.log(H[i, k])
        else:
            total += -np.log(1 - H[i, k])
return total / len(H)""",
    ],
    "squared_error": [
        "return np.linalg.norm(Y - H) ** 2 / len(H)",
        "return np.mean([(h - y) @ (h - y) for h, y in zip(H, Y)])",
        "squared_error = lambda H, Y: np.square(H - Y).mean() * H.shape[1]",
    ],
    "penalty": [
        """\
total = 0
for theta in thetas:
    weights = theta.copy()
    weights[:, 0] = 0
    total += (weights * weights).sum()
return total * lam / 2 / m""",
        """\
if lam == 0:
    return 0
weights = np.concatenate([np.delete(theta, 0, axis=1).ravel() for theta in thetas])
return 0.5 * lam * (weights @ weights) / m""",
        "return lam * sum(w * w for theta in thetas for row in theta for w in row[1:]) / (2 * m)",
        """\
total = 0
for theta in thetas:
    for row in theta:
        for weight in row[1:]:
            total += weight ** 2
return lam / (2 * m) * total""",
    ],
    "cost": [
        """\
from scipy.special import expit

A = X
for theta in thetas:
    A = expit(A @ theta[:, 1:].T + theta[:, 0])
losses = -Y * np.log(A + 1e-7) - (1 - Y) * np.log(1 - A + 1e-7)
return (losses.sum() + lam / 2 * sum((t[:, 1:] ** 2).sum() for t in thetas)) / len(X)""",
        """\
def example_cost(thetas, x, y):
    return cross_entropy(forward(thetas, x[None])[-1], y[None])


def cost(thetas, X, Y, lam):
    costs = [example_cost(thetas, x, y) for x, y in zip(X, Y)]
    return np.array([np.mean(costs) + penalty(thetas, lam, len(costs))])""",
        """\
A = np.matrix(X)
for theta in thetas:
    A = 1 / (1 + np.exp(-np.insert(A, 0, 1, axis=1) * np.matrix(theta).T))
return cross_entropy(np.asarray(A), Y) + penalty(thetas, lam, Y.shape[0])""",
    ],
}
