"""Unusual but right answers to lesson 3."""

RIGHT_ANSWERS: dict[str, list[str]] = {
    "theta_shapes": [
        "return tuple([after, before + 1] for before, after in zip(sizes, sizes[1:]))",
        "return zip(sizes[1:], np.array(sizes[:-1]) + 1)",
        "return [np.zeros((b, a + 1)).shape for a, b in zip(sizes, sizes[1:])]",
    ],
    "layer": [
        "return sigmoid(theta @ add_bias(A).T).T",
        "return np.column_stack([neuron(row, A) for row in theta])",
        "return np.array([sigmoid(theta[:, 1:] @ a + theta[:, 0]) for a in A])",
        "return sigmoid(np.asmatrix(add_bias(A)) * np.asmatrix(theta).T)",
    ],
    "forward": [
        "return [X] + (forward(thetas[1:], layer(thetas[0], X)) if thetas else [])",
        """
        from itertools import accumulate
        return tuple(accumulate(thetas, lambda A, theta: layer(theta, A), initial=X))
        """,
        """
        from scipy.special import expit
        layers = [X.astype(float)]
        for i in range(len(thetas)):
            print("layer", i)
            layers += [expit(np.array([thetas[i] @ np.r_[1, a] for a in layers[i]]))]
        return layers
        """,
    ],
    "predict": [
        """
        H = forward(thetas, X)[-1]
        return [int(row[0] > 0.5) if len(row) == 1 else list(row).index(max(row)) for row in H]
        """,
        """
        H = forward(thetas, X)[-1]
        return H.round() if len(thetas[-1]) == 1 else np.asmatrix(H).argmax(axis=1)
        """,
        """
        H = forward(thetas, X)[-1]
        return (H > 0.5).squeeze(axis=1) if H.shape[1] == 1 else np.argsort(H)[:, -1] * 1.0
        """,
        """
        H = forward(thetas, X)[-1]
        return np.argmax(np.hstack([1 - H, H]) if H.shape[1] < 2 else H, axis=-1)
        """,
        """
        H = forward(thetas, X)[-1]
        labels = []
        for row in H:
            if len(row) == 1:
                if row[0] >= 0.5:
                    labels.append(1)
                else:
                    labels.append(0)
            else:
                labels.append(row.argmax())
        return np.array(labels)
        """,
    ],
}
