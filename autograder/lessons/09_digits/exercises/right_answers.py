"""Unusual but right answers to lesson 09."""

RIGHT_ANSWERS: dict[str, list[str]] = {
    "prepare_images": [
        "return np.array([image.flatten() / 255.0 for image in images])",
        "X = images.astype(np.float32).reshape(-1, 28 * 28)\nX /= 255\nreturn X",
        "prepare_images = lambda images: (images * (1 / 255)).reshape(images.shape[0], 784)",
    ],
    "accuracy": [
        "return sum(1 for a, b in zip(predicted, y) if a == b) / len(y)",
        "return 1 - np.count_nonzero(predicted - y) / y.size",
        "return (predicted == y).mean(keepdims=True)",
    ],
    "train_digits": [
        # The last batch has one example, and about one run in five ends far below the pass mark.
        "return train(init_thetas([784, 30, 10], rng), X, one_hot(y, 10), 0, 1, 5, 13, rng)",
        "return train(init_thetas([784, 30, 10], rng), X, np.eye(10)[y], 0, 1, 5, 10, rng)",
        """
        thetas = init_thetas([X.shape[1], 40, 20, 10], rng)
        for rate in (1.0, 0.3):
            thetas = train(thetas, X, one_hot(y, 10), 0.1, rate, 6, 20, rng)
        return tuple(thetas)
        """,
        """
        thetas = init_thetas([784, 20, 10], rng)
        for _ in range(100):
            thetas = descend(thetas, backprop(thetas, X, one_hot(y, 10), 0), 1.5)
        return thetas
        """,
    ],
    "confusion_matrix": [
        """
        table = np.zeros((k, k))
        for i in range(len(y)):
            table[y[i]][predicted[i]] += 1
        return table
        """,
        "return np.eye(k)[y].T @ np.eye(k)[predicted]",
        "return np.bincount(k * y + predicted, minlength=k * k).reshape(k, k)",
        "counts = np.zeros((k, k))\nnp.add.at(counts, (y, predicted), 1)\nreturn counts",
        """
        return np.matrix(
            [[np.sum((y == i) & (predicted == j)) for j in range(k)] for i in range(k)]
        )
        """,
    ],
}
