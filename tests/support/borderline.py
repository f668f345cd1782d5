"""Bodies of simulated honest answers that lie near the edge of what a check accepts."""

EPSILONS = (1e-12, 1e-8, 1e-6, 2e-6, 3e-6, 5e-6, 1e-5)
LOSS = "-np.sum(Y * np.log({}) + (1 - Y) * np.log({})) / len(Y)"
LOSSES = [LOSS.format(f"H + {e}", f"1 - H + {e}") for e in EPSILONS] + [
    LOSS.format(f"H.clip({e}, 1)", f"(1 - H).clip({e}, 1)") for e in (1e-7, 1e-3, 1e-2)
]
FACTORIALS = "a, b, c = map({}, (n + degree - 1, degree, n - 1))\nreturn {}"
ERROR = "norm = np.linalg.norm\n{}\nreturn norm(a - b) / (norm(a) + norm(b) + {})"
VERDICT = "a, b, norm = grad(v), numerical_gradient(f, v), np.linalg.norm\nreturn {}"
UNIFORM = "shapes = theta_shapes(sizes)\nreturn [rng.uniform(-1, 1, s) * {} for s in shapes]"
DEALT = (
    "m = len(X)\n{}\n"
    "return [(X[order[i:i + size]], Y[order[i:i + size]]) for i in range(0, m, size)]"
)
HE = (
    "return [np.insert({} * np.sqrt(2 / n), 0, 0, axis=1).astype(np.float32)\n"
    "        for n, k in zip(sizes, sizes[1:])]"
)
FIELD = (
    "from scipy import ndimage\nB, N = blur_matrix(size, sigma), rng.normal(size=(2, size, size))\n"
    "F = {}\nreturn F * strength / (np.sqrt(np.mean(F**2)) + {})"
)
DISTORTED = (
    "thetas = he_init([784, {}, 10], rng)\nfor epoch in range({epochs}):\n"
    "    X, rate = distort(images, 1, 50, rng), cosine_rate({}, epoch, {epochs})\n"
    "    thetas = fast_epoch(thetas, X, one_hot(y, 10), rate, 0.9, 25, rng)\nreturn thetas"
)

BORDERLINE = {
    "count_terms": [
        "return math.prod((n + i) / (i + 1) for i in range(degree))",
        "return int(math.prod((n + i) / (i + 1) for i in range(degree)))",
        "total = 1\nfor i in range(degree):\n    total = total * (n + i) / (i + 1)\nreturn total",
        FACTORIALS.format("math.factorial", "a / b / c"),
        FACTORIALS.format("math.factorial", "int(a / b / c)"),
        FACTORIALS.format("math.factorial", "round(a / b / c)"),
        FACTORIALS.format("lambda k: math.gamma(k + 1)", "round(a / (b * c))"),
        FACTORIALS.format("lambda k: math.lgamma(k + 1)", "round(math.exp(a - b - c))"),
    ],
    "sigmoid": [
        *(f"return 1 / (1 + np.exp(-np.clip(z, -{top}, {top})))" for top in (20, 30, 88, 709)),
        "return 1 / (1 + np.exp(-z) + 1e-8)",
        "return 1 / (1 + 2.71828 ** -z)",
    ],
    "cross_entropy": [f"return {loss}" for loss in LOSSES],
    "cost": [
        f"H = forward(thetas, X)[-1]\nreturn {loss} + penalty(thetas, lam, len(X))"
        for loss in LOSSES
    ],
    "sigmoid_gradient": [
        "return (sigmoid(z + 1e-5) - sigmoid(z - 1e-5)) / 2e-5",
        "return 1 / (2 + 2 * np.cosh(np.clip(z, -10, 10)))",
    ],
    "output_delta": [
        f"return (-Y / (H + {e}) + (1 - Y) / (1 - H + {e})) * H * (1 - H)" for e in EPSILONS
    ],
    "relative_error": [
        *(ERROR.format("pass", e) for e in EPSILONS),
        ERROR.format("if np.allclose(a, b):\n    return 0", 0),
    ],
    "gradient_is_right": [
        *(VERDICT.format(f"norm(a - b) / (norm(a) + norm(b) + {e}) < 1e-6") for e in EPSILONS),
        *(
            VERDICT.format(f"norm(a) + norm(b) < {e} or relative_error(a, b) < 1e-6")
            for e in (1e-12, 1e-8, 1e-7, 3e-7)
        ),
        VERDICT.format("np.allclose(a, b, rtol=0) or relative_error(a, b) < 1e-6"),
        VERDICT.format("relative_error(np.float32(a), np.float32(b)) < 1e-6"),
    ],
    "init_thetas": [
        UNIFORM.format("2.45 / np.sqrt(sum(s) - 1)"),
        UNIFORM.format("round(np.sqrt(6 / (sum(s) - 1)), 4)"),
        UNIFORM.format("np.sqrt(6 / (sum(s) - 1 + 1e-8))"),
    ],
    "minibatches": [
        DEALT.format("order = np.argsort(rng.integers(0, 100, m), kind='stable')"),
        DEALT.format(
            "order = np.arange(m)\nfor i, j in enumerate(rng.integers(0, m, m)):\n"
            "    order[[i, j]] = order[[j, i]]"
        ),
        DEALT.format(
            "import random\norder = random.Random(int(rng.integers(2**31))).sample(range(m), m)"
        ),
    ],
    "train_digits": [
        f"return train(init_thetas([784, {units}, 10], rng), X, one_hot(y, 10), 0, {rest}, rng)"
        for units, rest in [
            (20, "0.5, 3, 32"),
            (20, "1, 2, 32"),
            (15, "1, 1, 10"),
            (10, "3, 4, 16"),
        ]
    ],
    "softmax": [
        f"E = np.exp({z})\nreturn E / (E.sum(axis=1, keepdims=True) + {e})"
        for z in ("Z - Z.max(axis=1)[:, None]", "(Z - Z.max(axis=1)[:, None]).clip(-30)")
        for e in (1e-8, 1e-5)
    ],
    "softmax_cross_entropy": [f"return -np.sum(Y * np.log(H + {e})) / len(H)" for e in EPSILONS],
    "he_init": [
        HE.format("rng.choice([-1, 1], (k, n))"),
        HE.format("rng.laplace(0, 0.5**0.5, (k, n))"),
        *(HE.format(f"rng.normal(size=(k, n)).clip(-{top}, {top})") for top in (2, 2.2, 3)),
    ],
    "cosine_rate": ["return peak * (1 + np.cos(3.141593 * epoch / epochs)) / 2"],
    "elastic_field": [
        *(FIELD.format("B @ N @ B.T", e) for e in (1e-8, 1e-5, 1.3e-5)),
        *(
            FIELD.format(f"ndimage.gaussian_filter(N, (0, sigma, sigma), mode='{mode}')", 0)
            for mode in ("reflect", "constant", "nearest", "mirror", "wrap")
        ),
        FIELD.format("ndimage.gaussian_filter(N, (0, sigma, sigma), truncate=2)", 0),
    ],
    "train_distorted": [
        DISTORTED.format(units, rate, epochs=epochs)
        for units, rate, epochs in [(64, 0.1, 30), (64, 0.1, 40), (32, 0.1, 60), (64, 0.3, 60)]
    ],
}
