"""Unusual but right answers to lesson 2."""

RIGHT_ANSWERS: dict[str, list[str]] = {
    "sigmoid": [
        "from scipy.special import expit as sigmoid",
        "return 0.5 * (1 + np.tanh(0.5 * z))",
        "return 1 / (1 + np.exp(-np.clip(z, -500, 500)))",
        "return np.where(z >= 0, 1 / (1 + np.exp(-z)), np.exp(z) / (1 + np.exp(z)))",
        "return np.exp(-np.logaddexp(0, -z))",
        "sigmoid = lambda z: (1 + np.e ** -z) ** -1",
    ],
    "add_bias": [
        "return np.insert(A, 0, 1, axis=1)",
        "return np.c_[np.ones(A.shape[0]), A]",
        "return np.array([[1, *row] for row in A])",
        "return np.asmatrix(np.pad(A, ((0, 0), (1, 0)), constant_values=1))",
        """
        rows = []
        for row in A:
            rows.append([1] + list(row))
        return np.array(rows)
        """,
    ],
    "neuron": [
        "return sigmoid(theta[0] + X @ theta[1:])",
        "return np.array([sigmoid(np.dot(theta, row)) for row in add_bias(X)])",
        "print(theta)\nreturn sigmoid(theta @ add_bias(X).T)",
    ],
    "gate_weights": [
        'return {"not": (3, -6), "or": [-3, 6, 6], "nor": [3, -6, -6], "and": [-9, 6, 6]}',
        """
        either = np.array([-2.2, 4.5, 900])
        both = np.array([-1500, 700, 1000])
        return {"and": both, "or": either, "nor": -either, "not": -either[:2], "nand": -both}
        """,
    ],
    "xnor_weights": [
        "return [[-10, 20, -20], [-10, -20, 20]], [[8, -16, -16]]",
        "return [np.matrix([[-5, 10, 10], [15, -10, -10]]), np.matrix([[15, -10, -10]])]",
        """
        hidden = np.array([[-30, 20, 20], [10, -20, -20], [0, 1, 1]])
        return [hidden, np.array([[10, -20, -20, 0]]), np.array([[10, -20]])]
        """,
        """
        g = gate_weights()
        return [np.array([g["and"], g["nor"]]), np.array([g["or"]])]
        """,
    ],
    "half_adder_weights": [
        "return np.array([[[-30, 20, 20], [10, -20, -20]], [[10, -20, -20], [-10, 20, 0]]])",
        "return [[-10, 20, 20], [30, -20, -20]], [[-30, 20, 20], [10, 0, -20]]",
        """
        hidden = np.array([[-10, 20, -20], [-10, -20, 20], [-30, 20, 20]])
        return [hidden, np.array([[-10, 20, 20, 0], [-10, 0, 0, 20]])]
        """,
        """
        hidden = [[-10, 20, -20], [-10, -20, 20], [-30, 20, 20]]
        output = [[-10, 20, 20, 0], [-10, 0, 0, 20]]
        return np.array(hidden), np.array(output)
        """,
    ],
}
