"""Judges lesson 11's random exercises: the elastic field, and training on distorted digits."""

import numpy as np

from helpers import datasets
from helpers.checking import Call, Case, Seed, Wrong, require_like
from helpers.judging import CLASSES, GUESSING, as_network, reading

FIELDS = 10
# Ways of blurring differ at the edges, and samples by chance. A wrong σ or no blur differs by more.
ROUGHNESS_SLACK = 1.6
PER_CLASS, HELD_OUT, PASS_MARK = 20, 3000, 0.81


def smooth_field(call: Call, case: Case) -> None:
    """Require centred noise from `rng`, as smooth as `sigma` and as large as `strength` say."""
    size, sigma, strength, seed = case.args

    def draw(offset: int) -> np.ndarray:
        result = call(size, sigma, strength, Seed(seed.value + offset))
        return require_like(result, np.zeros((2, size, size))).astype(float)

    fields = np.stack([draw(offset) for offset in range(FIELDS)])
    if not np.array_equal(draw(0), fields[0]):
        raise Wrong("not-repeatable", "The same seed gave two fields. Use only `rng`.")
    if np.allclose(fields[0], fields[1]):
        raise Wrong("seed-ignored", "Generators with different seeds gave the same field.")
    if np.allclose(fields[:, 0], fields[:, 1]):
        raise Wrong("equal-layers", "The field's two layers are equal. Each needs its own noise.")
    if abs(fields.mean()) > 0.5 * _root_mean_square(fields):
        raise Wrong("off-centre", f"The displacements average {fields.mean():.2f}, not about 0.")
    _require_smoothness(fields, sigma)
    for field in fields:
        _require_strength(field, strength)


def _require_smoothness(fields: np.ndarray, sigma: float) -> None:
    # Neighbours in noise blurred by a bell of width σ have a correlation of exp(−1 / 4σ²).
    wanted = 2 * (1 - np.exp(-1 / (4 * sigma**2)))
    down, across = (np.mean(np.diff(fields, axis=k) ** 2) / np.mean(fields**2) for k in (-2, -1))
    if min(down, across) > 1.5:
        raise Wrong("not-blurred", "Neighbouring displacements have nothing to do with each other.")
    for direction, roughness in [("down the columns", down), ("along the rows", across)]:
        if roughness > 1.5:
            raise Wrong("one-way", f"The field is not blurred {direction}.")
    for roughness in (down, across):
        if not 1 / ROUGHNESS_SLACK < roughness / wanted < ROUGHNESS_SLACK:
            how = "rougher" if roughness > wanted else "smoother"
            raise Wrong(how, f"The field is {how} than one blur each way with σ = {sigma} gives.")


def _require_strength(field: np.ndarray, strength: float) -> None:
    size = _root_mean_square(field)
    if np.isclose(size, strength, rtol=1e-4):
        return
    symptom = "too-strong" if size > strength else "too-weak"
    for slip, measure, target in [
        ("largest", np.abs(field).max(), strength),
        ("deviation", field.std(), strength),
        ("unit", size, 1),
    ]:
        if np.isclose(measure, target, rtol=1e-6):
            symptom = slip
    raise Wrong(symptom, f"The field's root mean square is {size:.4f}, but should be {strength}.")


def _root_mean_square(values: np.ndarray) -> float:
    return float(np.sqrt(np.mean(values**2)))


def learns_from_few(call: Call, case: Case) -> str:
    """Require PASS_MARK from so few digits that only distortion reaches it.

    The seed mirrors the images and permutes the labels, so stored weights fail.
    """
    rng = np.random.default_rng(case.expected["seed"])
    images, labels = datasets.mnist("train")
    # Everyone learns from the same digits: an unlucky 200 would cost a sound answer its marks.
    given = np.concatenate([np.flatnonzero(labels == k)[:PER_CLASS] for k in range(CLASSES)])
    unseen = rng.permutation(np.arange(given.max() + 1, len(images)))[:HELD_OUT]
    chosen = np.concatenate([rng.permutation(given), unseen])
    down, across = rng.choice([-1, 1], 2)
    X = images[chosen][:, ::down, ::across] / np.float32(255)
    y, m = rng.permutation(CLASSES)[labels[chosen]], len(given)

    thetas = as_network(call(X[:m], y[:m], Seed(case.expected["seed"] + 1)))
    A = X[m:].reshape(HELD_OUT, -1)
    for theta in thetas:
        Z = np.tensordot(A, theta[:, 1:], axes=(1, 1)) + theta[:, 0]
        A = Z.clip(min=0)
    score = float(np.mean(Z.argmax(axis=1) == y[m:]))
    seen = reading(score, HELD_OUT, PASS_MARK)
    if score < PASS_MARK:
        raise Wrong("too-low" if score > GUESSING else "guessing", seen)
    return seen
