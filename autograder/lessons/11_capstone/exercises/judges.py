"""Judges lesson 11's random exercises: the elastic field, and training on distorted digits."""

import numpy as np

from helpers import datasets
from helpers.checking import Call, Case, Seed, Wrong, require_like
from helpers.judging import CLASSES, GUESSING, as_network, reading

FIELDS = 10
# Ways of blurring differ at the edges, and samples by chance. A wrong σ or no blur differs by more.
ROUGHNESS_SLACK = 1.6
# The covariances of white noise stray by 0.04 or so. Other ways of blurring give 0.4 or more.
WHITENESS_SLACK = 0.25
PER_CLASS, HELD_OUT, PASS_MARK = 20, 3000, 0.81
LEARNED = 0.6  # Stored weights reach this only if the seed leaves seven labels as they were.


def smooth_field(call: Call, case: Case) -> None:
    """Require centred noise from `rng`, as smooth as `sigma` and as large as `strength` say.

    `case.expected` is the blur matrix where the blur is narrow enough to be undone, or else None.
    """
    size, sigma, strength, seed = case.args

    def draw(offset: int) -> np.ndarray:
        result = call(size, sigma, strength, Seed(seed.value + offset))
        return require_like(result, np.zeros((2, size, size))).astype(float)

    fields = np.stack([draw(offset) for offset in range(FIELDS)])
    if not np.array_equal(draw(0), fields[0]):
        raise Wrong("not-repeatable", "The same seed gave two fields. Use only `rng`.")
    if np.allclose(fields[0], fields[1]):
        raise Wrong("seed-ignored", "Generators with different seeds gave the same field.")
    _require_own_noise(fields[:, 0], fields[:, 1])
    if (lean := abs(fields.mean()) / _root_mean_square(fields)) > 0.5:
        message = f"The displacements average {fields.mean():.2f}, not about 0."
        raise Wrong("off-centre", message, near=lean < 0.75)
    _require_smoothness(fields, sigma)
    weaker, stronger = sorted(_root_mean_square(fields[:, k]) for k in (0, 1))
    if stronger > 2 * weaker:
        raise Wrong("uneven-layers", "One layer of the field is far stronger than the other.")
    if case.expected is not None:
        _refuse_transposed(fields, case.expected)
    for field in fields:
        _require_strength(field, strength)


def _require_own_noise(first: np.ndarray, second: np.ndarray) -> None:
    """Refuse a second layer that is the first again, even if it is scaled or transposed."""
    for copy in (first, first.swapaxes(1, 2)):
        if abs(np.corrcoef(copy.ravel(), second.ravel())[0, 1]) > 0.9:
            message = "One layer of the field is a copy of the other. Each needs its own noise."
            raise Wrong("equal-layers", message)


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
        if (factor := max(roughness / wanted, wanted / roughness)) > ROUGHNESS_SLACK:
            how = "rougher" if roughness > wanted else "smoother"
            message = f"The field is {how} than one blur each way with σ = {sigma} gives."
            raise Wrong(how, message, near=factor < 2 * ROUGHNESS_SLACK)


def _refuse_transposed(fields: np.ndarray, blur: np.ndarray) -> None:
    """Refuse a blur matrix that is the wrong way round, on either side or on both.

    That shows only at the edges, where right ways of blurring differ too. So undo each wrong
    product: only the one that made the fields gives back white noise.
    """
    undo = np.linalg.inv(blur)
    for left, right in [(undo, undo), (undo.T, undo.T), (undo.T, undo)]:
        noise = left @ fields @ right
        noise /= np.sqrt(np.mean(noise**2, axis=(2, 3), keepdims=True))
        if _is_white_at_the_edges(noise) and _is_white_at_the_edges(noise.swapaxes(2, 3)):
            message = "Near its edges, the field is not a weighted average of the noise."
            raise Wrong("transposed", message, near=True)


def _is_white_at_the_edges(noise: np.ndarray) -> bool:
    """Return whether the three columns at each side are uncorrelated, with a variance of 1."""
    columns = np.concatenate([noise[..., :3], noise[..., :-4:-1]]).reshape(-1, 3)
    return bool(np.abs(columns.T @ columns / len(columns) - np.eye(3)).max() < WHITENESS_SLACK)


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
    message = f"The field's root mean square is {size:.4f}, but should be {strength}."
    raise Wrong(symptom, message, near=abs(size / strength - 1) < 0.01)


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
        # A recipe that scrapes through on some digits falls short on others.
        raise Wrong("too-low" if score > GUESSING else "guessing", seen, near=score > LEARNED)
    return seen
