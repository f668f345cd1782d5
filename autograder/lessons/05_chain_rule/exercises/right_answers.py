"""Simulated answers to lesson 05 that look unusual and are right."""

RIGHT_ANSWERS = {
    "sigmoid_gradient": [
        "return np.exp(-z) / (1 + np.exp(-z)) ** 2",
        "return (1 - np.tanh(z / 2) ** 2) / 4",
        "from scipy.special import expit\n\nreturn expit(z) * expit(-z)",
        "sigmoid_gradient = lambda z: np.multiply(sigmoid(z), 1 - sigmoid(z))",
    ],
    "neuron_gradients": [
        """\
a = 1 / (1 + np.exp(-w * x - b))
print(a)
return [2 * (a - y) * a * (1 - a) * x, 2 * (a - y) * a * (1 - a)]""",
        """\
z = w * x + b
return -2 * (y - sigmoid(z)) * sigmoid_gradient(z) * np.array([x, 1])""",
    ],
    "chain_gradients": [
        """\
zs, activations = chain_forward(ws, bs, x)
slopes = sigmoid_gradient(np.array(zs))
paths = [np.prod(slopes[i:]) * np.prod(ws[i + 1 :]) for i in range(len(ws))]
dbs = 2 * (activations[-1] - y) * np.array(paths)
return [dbs * activations[:-1], dbs]""",
        """\
def walk(ws, bs, a, y):
    if len(ws) == 0:
        return [], [], 2 * (a - y)
    out = sigmoid(ws[0] * a + bs[0])
    dws, dbs, d_out = walk(ws[1:], bs[1:], out, y)
    dz = d_out * out * (1 - out)
    return [dz * a, *dws], [dz, *dbs], dz * ws[0]


def chain_gradients(ws, bs, x, y):
    return np.array(walk(ws, bs, x, y)[:2])""",
        """\
zs, activations = chain_forward(ws, bs, x)
dws, dbs = [0] * len(ws), [0] * len(ws)
running = 2 * (activations[-1] - y)
for i in reversed(range(len(ws))):
    running *= sigmoid_gradient(zs[i])
    dbs[i] = running
    dws[i] = running * activations[i]
    running *= ws[i]
return dws, dbs""",
    ],
    "add_up_paths": [
        "return dC_dz @ W",
        "return (W * dC_dz[:, None]).sum(axis=0)",
        """\
totals = np.zeros(W.shape[1])
for i in range(W.shape[0]):
    for j in range(W.shape[1]):
        totals[j] += W[i, j] * dC_dz[i]
return totals""",
    ],
    "example_gradients": [
        """\
_, activations = example_forward(Ws, bs, x)
dWs, dbs, back = [], [], 2 * (activations[-1] - y)
for W, before, after in zip(Ws[::-1], activations[-2::-1], activations[::-1]):
    dbs.append(back * after * (1 - after))
    dWs.append(dbs[-1][:, None] * before)
    back = dbs[-1] @ W
return tuple(dWs[::-1]), tuple(dbs[::-1])""",
        """\
zs, activations = example_forward(Ws, bs, x)
dbs = [2 * (activations[-1] - y) * sigmoid_gradient(zs[-1])]
for i in range(len(Ws) - 1, 0, -1):
    dbs = [add_up_paths(Ws[i], dbs[0]) * sigmoid_gradient(zs[i - 1])] + dbs
return [[np.matrix(db).T * np.matrix(a) for db, a in zip(dbs, activations)], dbs]""",
        """\
zs, activations = example_forward(Ws, bs, x)
dWs, dbs = [], []
running = 2 * (activations[-1] - y)
for i in reversed(range(len(Ws))):
    running *= sigmoid_gradient(zs[i])
    dbs.insert(0, list(running))
    dWs.insert(0, np.outer(running, activations[i]))
    running = add_up_paths(Ws[i], running)
return dWs, dbs""",
    ],
}
