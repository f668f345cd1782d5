"""Unusual but right answers to lesson 10."""

RIGHT_ANSWERS: dict[str, list[str]] = {
    "relu": [
        "return np.where(z > 0, z, 0.0)",
        "return z * (z > 0)",
        "return (z + np.abs(z)) / 2",
        "relu = lambda z: z.clip(min=0)",
        "out = z.copy()\nout[out < 0] = 0\nprint(out)\nreturn out",
    ],
    "softmax": [
        """
        rows = []
        for row in Z:
            e = np.exp(row - max(row))
            rows.append(e / sum(e))
        return np.array(rows)
        """,
        "from scipy.special import softmax as theirs\nreturn theirs(Z, axis=1)",
        "return np.array([np.exp(z - max(z)) / sum(np.exp(z - max(z))) for z in Z])",
        "E = np.exp(Z.T - Z.max(axis=1))\nreturn np.matrix((E / E.sum(axis=0)).T)",
        "return np.exp(Z - np.logaddexp.reduce(Z * 1.0, axis=1)[:, None])",
        """
        Z = Z.astype(np.float32)
        E = np.exp(Z - Z.max(axis=1, keepdims=True))
        return E / E.sum(axis=1, keepdims=True)
        """,
    ],
    "softmax_cross_entropy": [
        """
        total = 0
        for i in range(len(H)):
            for k in range(H.shape[1]):
                total -= Y[i, k] * np.log(H[i, k])
        return total / len(H)
        """,
        "return -np.sum(Y * np.log(H)) / len(H)",
        "return -np.sum(Y * np.log(H + 1e-7)) / len(H)",
        "return np.array([-np.log(np.clip(H, 1e-7, 1)[Y == 1]).mean()])",
        """
        import math
        return sum(-math.log(h[y.argmax()]) for h, y in zip(H, Y)) / len(H)
        """,
    ],
    "relu_forward": [
        """
        kept = [X]
        for i, theta in enumerate(thetas):
            Z = np.insert(kept[-1], 0, 1, axis=1) @ theta.T
            kept.append(softmax(Z) if i == len(thetas) - 1 else np.maximum(0, Z))
        return tuple(kept)
        """,
        """
        if len(thetas) == 1:
            return [X, softmax(layer_sums(thetas[0], X))]
        return [X] + relu_forward(thetas[1:], relu(layer_sums(thetas[0], X)))
        """,
        """
        kept = [X]
        for theta in thetas:
            Z = (add_bias(kept[-1]) @ theta.T).astype(X.dtype)
            kept.append(relu(Z))
        return kept[:-1] + [softmax(Z)]
        """,
        """
        kept = [X.astype(np.float32)]
        for theta in thetas:
            Z = layer_sums(theta.astype(np.float32), kept[-1])
            kept.append(softmax(Z) if theta is thetas[-1] else relu(Z))
        return kept
        """,
    ],
    "relu_backprop": [
        """
        acts = relu_forward(thetas, X)
        m = len(X)
        delta = acts[-1] - Y
        grads = []
        for i in range(len(thetas) - 1, -1, -1):
            grads.append(np.column_stack([delta.mean(axis=0), delta.T @ acts[i] / m]))
            delta = (delta @ thetas[i][:, 1:]) * (acts[i] > 0)
        grads.reverse()
        return grads
        """,
        """
        totals = [np.zeros_like(theta) for theta in thetas]
        for x, y in zip(X, Y):
            units = [a[0] for a in relu_forward(thetas, x[None])]
            delta = units[-1] - y
            for i in range(len(thetas) - 1, -1, -1):
                totals[i] += np.outer(delta, np.append(1, units[i]))
                delta = (thetas[i].T @ delta)[1:] * np.sign(units[i])
        return tuple(total / len(X) for total in totals)
        """,
        """
        units = relu_forward(thetas, X)
        deltas = [output_delta(units[-1], Y)]
        for theta, A in zip(thetas[:0:-1], units[-2:0:-1]):
            deltas.insert(0, np.where(A == 0, 0, deltas[0] @ theta[:, 1:]))
        return [
            layer_gradient(theta, delta, A, 0).astype(theta.dtype)
            for theta, delta, A in zip(thetas, deltas, units)
        ]
        """,
        """
        thetas = [theta.astype(np.float32) for theta in thetas]
        units = relu_forward(thetas, X.astype(np.float32))
        delta, grads = units.pop() - Y.astype(np.float32), []
        for theta, A in zip(thetas[::-1], units[::-1]):
            grads.insert(0, np.column_stack([delta.mean(axis=0), delta.T @ A / len(X)]))
            delta = (delta @ theta[:, 1:]) * (A > 0)
        return grads
        """,
    ],
    "he_init": [
        """
        return tuple(
            np.insert(rng.standard_normal((n, m), np.float32) * (2 / n) ** 0.5, 0, 0, axis=0).T
            for n, m in zip(sizes, sizes[1:])
        )
        """,
        """
        thetas = []
        for n, m in zip(sizes, sizes[1:]):
            theta = rng.uniform(-1, 1, (m, n + 1)) * np.sqrt(6 / n)
            theta[:, 0] = 0
            thetas.append(np.matrix(theta, dtype="float32"))
        return thetas
        """,
    ],
    "momentum_step": [
        """
        ts, vs = [t.copy() for t in thetas], [v.copy() for v in velocities]
        for i in range(len(ts)):
            vs[i] *= beta
            vs[i] += grads[i]
            ts[i] -= rate * vs[i]
        return [tuple(ts), tuple(vs)]
        """,
        """
        vs = list(map(lambda v, g: g + v * beta, velocities, grads))
        return descend(thetas, vs, rate), vs
        """,
    ],
    "cosine_rate": [
        "import math\nreturn peak * math.cos(math.pi * epoch / (2 * epochs)) ** 2",
        "return np.array([peak / 2 * (1 + np.cos(np.linspace(0, np.pi, epochs + 1)[epoch]))])",
    ],
}
