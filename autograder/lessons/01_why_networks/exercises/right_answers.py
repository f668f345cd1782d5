"""Unusual but right answers to lesson 1."""

RIGHT_ANSWERS: dict[str, list[str]] = {
    "weighted_sum": [
        "return (X * w).sum(axis=1) + b",
        "return np.array([sum(x * weight for x, weight in zip(row, w)) + b for row in X])",
        "print(X.shape)\nreturn b + np.dot(w, X.T)",
        "weighted_sum = lambda X, w, b: np.einsum('ij,j', X, w) + b",
        """
        scores = []
        for row in X:
            total = b
            for j in range(len(w)):
                total += row[j] * w[j]
            scores.append(total)
        return np.array(scores)
        """,
    ],
    "centre_columns": [
        "return X - X.sum(axis=0, keepdims=True) / len(X)",
        "return np.asmatrix(X) - np.asmatrix(X).mean(axis=0)",
        """
        X = X.copy()
        for j in range(X.shape[1]):
            X[:, j] -= np.mean(X[:, j])
        return X
        """,
        """
        result = X.copy()
        for j in range(X.shape[1]):
            result[:, j] = X[:, j] - np.mean(X[:, j])
        return result
        """,
    ],
    "quadratic_features": [
        "i, j = np.triu_indices(X.shape[1])\nreturn X[:, i] * X[:, j]",
        """
        from itertools import combinations_with_replacement

        def products(row):
            return [a * b for a, b in combinations_with_replacement(row, 2)]

        def quadratic_features(X):
            return np.array([products(row) for row in X], dtype=float)
        """,
        "return np.asmatrix(np.hstack([X[:, [i]] * X[:, i:] for i in range(X.shape[1])]))",
    ],
    "count_terms": [
        "return math.comb(n + degree - 1, n - 1)",
        "f = math.factorial\nreturn f(n + degree - 1) / (f(degree) * f(n - 1))",
        "return np.prod(np.arange(n, n + degree)) // math.factorial(degree)",
        "from scipy.special import comb\nreturn comb(n, degree, repetition=True, exact=True)",
        "from scipy.special import comb\nreturn comb(n + degree - 1, degree)",
        """
        from itertools import combinations_with_replacement
        return len(list(combinations_with_replacement(range(n), degree)))
        """,
    ],
}
