"""Unusual but right answers to lesson 08, each with its own way of using the generator."""

RIGHT_ANSWERS: dict[str, list[str]] = {
    "init_thetas": [
        """
        thetas = []
        for i in range(len(sizes) - 1):
            eps = np.sqrt(6 / (sizes[i] + sizes[i + 1]))
            theta = np.zeros((sizes[i + 1], sizes[i] + 1))
            for r in range(sizes[i + 1]):
                for c in range(sizes[i] + 1):
                    theta[r, c] = rng.uniform(-eps, eps)
            thetas.append(theta)
        return thetas
        """,
        """
        return tuple(
            (2 * rng.random((n_in + 1, n_out)).T - 1) * 6**0.5 / (n_in + n_out) ** 0.5
            for n_in, n_out in zip(sizes, sizes[1:])
        )
        """,
        """
        thetas = []
        for rows, columns in reversed(theta_shapes(sizes)):
            eps = np.sqrt(6 / (rows + columns - 1))
            size = rng.uniform(0, eps, (rows, columns))
            thetas.insert(0, np.matrix(size * rng.choice([-1, 1], size.shape)))
        return thetas
        """,
        """
        thetas = []
        for n_in, n_out, own in zip(sizes, sizes[1:], rng.spawn(len(sizes))):
            eps = np.sqrt(6 / (n_in + n_out))
            rows = [[own.uniform(-eps, eps) for _ in range(n_in + 1)] for _ in range(n_out)]
            thetas.append(np.array(rows, dtype=np.float32))
        return thetas
        """,
    ],
    "descend": [
        """
        moved = [theta.astype(float) for theta in thetas]
        for i in range(len(moved)):
            moved[i] -= grads[i] * rate
        return moved
        """,
        """
        moved = [theta.copy() for theta in thetas]
        for theta, grad in zip(moved, grads):
            theta -= rate * grad
        return moved
        """,
        "descend = lambda ts, gs, rate: tuple(map(lambda t, g: t + -rate * g, ts, gs))",
    ],
    "minibatches": [
        """
        order = rng.permutation(len(X))
        batches = []
        xs, ys = [], []
        for i in order:
            xs.append(X[i])
            ys.append(Y[i])
            if len(xs) == size:
                batches.append((np.array(xs), np.array(ys)))
                xs, ys = [], []
        if xs:
            batches.append((np.array(xs), np.array(ys)))
        return batches
        """,
        """
        order = np.argsort(rng.random(len(X)))
        while len(order):
            yield X[order[:size]], Y[order[:size]]
            order = order[size:]
        """,
        """
        both = np.hstack([X, Y])
        rng.shuffle(both)
        n = X.shape[1]
        return [[part[:, :n], part[:, n:]] for part in np.split(both, range(size, len(X), size))]
        """,
        """
        order = rng.choice(len(X), len(X), replace=False)
        cuts = range(size, len(X), size)
        return zip(np.split(X[order], cuts), np.split(Y[order], cuts))
        """,
        """
        left, batches = list(range(len(X))), []
        while left:
            rows = sorted(left.pop(rng.integers(len(left))) for _ in range(min(size, len(left))))
            batches.append((X[rows], Y[rows]))
        return tuple(batches)
        """,
    ],
    "train": [
        """
        thetas, m = [theta.copy() for theta in thetas], len(X)
        for epoch in range(epochs):
            order = np.argsort(rng.random(m))[::-1]
            for start in range(0, m, batch_size):
                rows = order[start : start + batch_size]
                grads = backprop(thetas, X[rows], Y[rows], 0)
                for theta, grad in zip(thetas, grads):
                    theta[:, 1:] *= 1 - rate * lam / m
                    theta -= rate * grad
            print(epoch, cost(thetas, X, Y, lam))
        return tuple(thetas)
        """,
        """
        deals = [minibatches(X, Y, batch_size, own) for own in rng.spawn(epochs)]
        for A, B in (batch for deal in deals for batch in deal):
            thetas = descend(thetas, backprop(thetas, A, B, lam / len(X) * len(A)), rate)
        return thetas
        """,
    ],
}
