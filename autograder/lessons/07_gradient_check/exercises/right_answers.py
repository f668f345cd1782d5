"""Unusual but right answers to lesson 07."""

RIGHT_ANSWERS: dict[str, list[str]] = {
    "numerical_gradient": [
        """
        slopes = []
        for i in range(len(v)):
            up = v.astype(float)
            down = v.astype(float)
            up[i] += eps
            down[i] -= eps
            slopes.append((f(up) - f(down)) / (2 * eps))
        return np.array(slopes)
        """,
        """
        v, slopes = v.astype(float), []
        for i, old in enumerate(v.copy()):
            v[i] = old + eps
            above = f(v)
            v[i] = old - eps
            slopes.append((above - f(v)) / 2 / eps)
            v[i] = old
        return np.array(slopes)
        """,
        "return np.array([f(v + e) - f(v - e) for e in eps * np.eye(v.size)]) / (2 * eps)",
        """
        v = np.asarray(v, dtype=float)
        slopes = np.empty(v.shape)
        for i in range(v.size):
            v[i] += eps
            above = f(v)
            v[i] -= 2 * eps
            slopes[i] = (above - f(v)) / (2 * eps)
            v[i] += eps
            print(i, slopes[i])
        return slopes
        """,
    ],
    "unroll": [
        "return np.array([entry for theta in thetas for row in theta for entry in row])",
        "unroll = lambda thetas: np.concatenate(thetas, axis=None)",
        """
        vector = np.array([])
        for theta in thetas:
            vector = np.append(vector, theta)
        return vector
        """,
    ],
    "roll": [
        """
        out = []
        for shape in theta_shapes(sizes):
            n = shape[0] * shape[1]
            out.append(vector[:n].reshape(shape))
            vector = vector[n:]
        return out
        """,
        """
        shapes = theta_shapes(sizes)
        pieces = np.split(vector, np.cumsum([np.prod(shape) for shape in shapes])[:-1])
        return tuple(piece.reshape(shape) for piece, shape in zip(pieces, shapes))
        """,
        """
        entries = iter(vector)
        return [
            np.matrix([[next(entries) for _ in range(n_in + 1)] for _ in range(n_out)])
            for n_in, n_out in zip(sizes, sizes[1:])
        ]
        """,
        """
        if len(sizes) == 1:
            return []
        n = sizes[1] * (sizes[0] + 1)
        return [vector[:n].reshape(sizes[1], -1).copy()] + roll(vector[n:], sizes[1:])
        """,
    ],
    "relative_error": [
        """
        def length(v):
            total = 0
            for x in v:
                total += x * x
            return total ** 0.5

        def relative_error(a, b):
            if length(a) == 0 and length(b) == 0:
                return 0
            return length(a - b) / (length(a) + length(b))
        """,
        """
        import math
        if not a.any() and not b.any():
            return 0
        return math.dist(a, b) / (math.hypot(*a) + math.hypot(*b))
        """,
        """
        def length(v):
            return np.sqrt(v @ v)
        return np.array([length(a - b) / (length(a) + length(b) + 1e-8)])
        """,
        "norm = np.linalg.norm\nreturn np.nan_to_num(norm(b - a) / (norm(a) + norm(b)))",
    ],
    "gradient_is_right": [
        """
        error = relative_error(numerical_gradient(f, v, 1e-5), grad(v))
        print("relative error:", error)
        if error >= 10**-6:
            return False
        return True
        """,
        """
        a, b = grad(v), numerical_gradient(f, v)
        return np.linalg.norm(a - b) <= 1e-6 * (np.linalg.norm(a) + np.linalg.norm(b))
        """,
    ],
}
