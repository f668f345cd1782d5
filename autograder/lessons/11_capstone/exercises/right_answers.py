"""Unusual but right answers to lesson 11."""

RIGHT_ANSWERS: dict[str, list[str]] = {
    "read_pixels": [
        """
        m, h, w = images.shape
        framed = np.pad(images, ((0, 0), (1, 1), (1, 1)))
        return framed[:, np.clip(rows, -1, h) + 1, np.clip(columns, -1, w) + 1]
        """,
        """
        out = np.zeros((len(images), *rows.shape), images.dtype)
        for i, j in np.ndindex(rows.shape):
            if 0 <= rows[i, j] < images.shape[1] and 0 <= columns[i, j] < images.shape[2]:
                out[:, i, j] = images[:, rows[i, j], columns[i, j]]
        return out
        """,
    ],
    "resample": [
        """
        from scipy.ndimage import map_coordinates
        return np.stack([map_coordinates(x, grid, order=1, mode="grid-constant") for x in images])
        """,
        """
        down = np.maximum(0, 1 - abs(grid[0][..., None] - np.arange(images.shape[1])))
        across = np.maximum(0, 1 - abs(grid[1][..., None] - np.arange(images.shape[2])))
        return np.einsum("mrc,ijr,ijc->mij", images, down, across).astype(images.dtype)
        """,
    ],
    "affine_grid": [
        """
        centre = (size - 1) / 2
        grid = np.zeros((2, size, size))
        for row in range(size):
            for col in range(size):
                u = row - centre - shift[0]
                v = col - centre - shift[1]
                p = u * np.cos(angle) + v * np.sin(angle)
                q = v * np.cos(angle) - u * np.sin(angle)
                grid[0, row, col] = p / stretch[0] + centre
                grid[1, row, col] = q / stretch[1] + centre
        return grid
        """,
        """
        cos, sin, middle = np.cos(angle), np.sin(angle), size / 2 - 0.5
        undo = np.linalg.inv(np.array([[cos, -sin], [sin, cos]]) @ np.diag(stretch))
        grid = np.zeros((2, size, size))
        for place in np.ndindex(size, size):
            grid[:, place[0], place[1]] = undo @ (np.array(place) - middle - shift) + middle
        return grid
        """,
        """
        r, c = np.mgrid[:size, :size] - (size - 1) / 2 - shift[:, None, None]
        z = (r + 1j * c) * np.exp(-1j * angle)
        return np.array([z.real / stretch[0], z.imag / stretch[1]]) + (size - 1) / 2
        """,
    ],
    "blur_matrix": [
        """
        B = np.zeros((size, size))
        for i in range(size):
            for j in range(size):
                B[i, j] = np.exp(-(i - j) ** 2 / (2 * sigma ** 2))
            B[i] = B[i] / B[i].sum()
        return B
        """,
        "return softmax(-0.5 * (np.subtract(*np.indices((size, size))) / sigma) ** 2)",
        """
        from statistics import NormalDist
        rows = [[NormalDist(i, sigma).pdf(j) for j in range(size)] for i in range(size)]
        return np.matrix([[weight / sum(row) for weight in row] for row in rows])
        """,
    ],
    "elastic_field": [
        """
        from scipy.ndimage import gaussian_filter
        layers = [gaussian_filter(rng.uniform(-1, 1, (size, size)), sigma) for _ in "rc"]
        return np.array([strength * size * layer / np.linalg.norm(layer) for layer in layers])
        """,
        """
        B = blur_matrix(size, sigma)
        field = np.einsum("ij,kl,jlc->cik", B, B, rng.normal(0, 9, (size, size, 2)), optimize=True)
        return (field / np.sqrt((field * field).mean()) * strength).astype(np.float32)
        """,
    ],
    "train_distorted": [
        """
        copies = np.vstack([distort(images, 1, 100, rng) for _ in range(50)])
        return tuple(fast_train(copies, np.tile(one_hot(y, 10), (50, 1)), rng, epochs=3))
        """,
        """
        thetas = he_init([784, 100, 50, 10], rng)
        for rate in np.linspace(0.06, 0, 120):
            X = distort(images, 0.9, 40, rng)
            thetas = fast_epoch(thetas, X, np.eye(10)[y], rate, 0.9, 20, rng)
        return thetas
        """,
    ],
}
