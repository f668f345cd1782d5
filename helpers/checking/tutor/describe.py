"""Says what can be seen of a mistake that has no name. It reports facts and guesses no cause."""

import numpy as np

from helpers.checking.judge.compare import differing, leaves, require_like
from helpers.checking.model import Checks, Trial, Wrong

Pairs = list[tuple[np.ndarray, np.ndarray]]


def observations(trials: list[Trial], smallest: Trial, checks: Checks) -> list[str]:
    """Return sentences on how the results differ from the expected ones."""
    found = [_transposed(smallest)]
    failing = [trial for trial in trials if not trial.passed]
    if all(trial.trace.symptom == "value" for trial in failing):
        compared = [pairs for trial in failing if (pairs := _pairs(trial))]
        if len(compared) == len(failing):
            found += [
                _ratio(compared, failing) or _offset(compared) or _reordered(compared),
                _one_part(compared),
                _columns(compared),
            ]
    for parameter, symbol in checks.off_at_zero.items():
        found.append(_only_when_on(trials, checks.parameters.index(parameter), symbol))
    if len(failing) < len(trials):
        found.append(f"It passes {len(trials) - len(failing)} of the {len(trials)} cases.")
    return [sentence for sentence in found if sentence]


def _pairs(trial: Trial) -> Pairs:
    """Return (got, expected) for each array, or nothing if the result is not judged by value."""
    try:
        got = require_like(trial.trace.evidence, trial.case.expected)
    except Wrong:
        return []
    pairs = list(zip(leaves(got), leaves(trial.case.expected), strict=True))
    return pairs if any(differing(*pair).any() for pair in pairs) else []


def _flat(pairs: Pairs) -> tuple[np.ndarray, np.ndarray]:
    got, expected = (np.concatenate([np.ravel(p[i]) for p in pairs]).astype(float) for i in (0, 1))
    return got, expected


def _transposed(trial: Trial) -> str:
    got, expected = trial.reply.value, trial.case.expected
    if not (isinstance(got, np.ndarray) and isinstance(expected, np.ndarray)):
        return ""
    if got.ndim == 2 and got.T.shape == expected.shape and not differing(got.T, expected).any():
        return "It is the transpose of the expected array: rows and columns are swapped."
    return ""


def _factor(pairs: Pairs) -> float | None:
    got, expected = _flat(pairs)
    if not expected.any():
        return None
    largest = np.argmax(np.abs(expected))
    factor = got[largest] / expected[largest]
    return None if differing(got, factor * expected).any() else float(factor)


def _ratio(compared: list[Pairs], failing: list[Trial]) -> str:
    factors = np.array([_factor(pairs) for pairs in compared], dtype=float)
    if np.isnan(factors).any() or sum(_flat(pairs)[0].size for pairs in compared) < 2:
        return ""
    if np.allclose(factors, 0):
        return "Every value that it returns in the failing cases is 0."
    if np.allclose(factors, -1):
        return "Every value has the right size but the opposite sign."
    if np.allclose(factors, factors[0]):
        return f"Every value is {factors[0]:.4g} times the expected one."
    rows = np.array([_examples(trial) for trial in failing])
    if np.allclose(factors, rows):
        return "Every value is m times too large, where m is the number of rows that went in."
    if np.allclose(factors * rows, 1):
        return "Every value is m times too small, where m is the number of rows that went in."
    return ""


def _examples(trial: Trial) -> int:
    """Return the rows of the last matrix passed, which is taken to hold the examples."""
    matrices = [arg for arg in trial.args if isinstance(arg, np.ndarray) and arg.ndim == 2]
    return len(matrices[-1]) if matrices else 0


def _offset(compared: list[Pairs]) -> str:
    gaps = np.concatenate([np.subtract(*_flat(pairs)) for pairs in compared])
    if gaps.size < 2 or not np.allclose(gaps, gaps[0], atol=0):
        return ""
    return f"Every value is too {'large' if gaps[0] > 0 else 'small'} by {abs(gaps[0]):.4g}."


def _reordered(compared: list[Pairs]) -> str:
    if any(differing(*map(np.sort, _flat(pairs))).any() for pairs in compared):
        return ""
    return "The values are the right ones, but in another order."


def _one_part(compared: list[Pairs]) -> str:
    wrong = [[differing(*pair).any() for pair in pairs] for pairs in compared]
    if all(len(parts) == 1 for parts in wrong) or any(sum(parts) > 1 for parts in wrong):
        return ""
    for name, position in (("first", 0), ("last", -1)):
        if all(parts[position] for parts in wrong):
            return f"Only the {name} part of the result differs."
    return "In each failing case, only one part of the result differs."


def _columns(compared: list[Pairs]) -> str:
    masks = [mask for pairs in compared for pair in pairs if (mask := differing(*pair)).any()]
    if any(mask.ndim != 2 for mask in masks) or all(mask.shape[1] == 1 for mask in masks):
        return ""
    if not any(mask[:, 1:].any() for mask in masks):
        return "Only column 0 differs."
    if not any(mask[:, 0].any() for mask in masks):
        return "Column 0 is right; the differences are all in the other columns."
    return ""


def _only_when_on(trials: list[Trial], position: int, symbol: str) -> str:
    off = [trial for trial in trials if trial.args[position] == 0]
    # Where the whole result is 0 with the parameter off, any multiple of it gets that right.
    telling = any(array.any() for trial in off for array in leaves(trial.case.expected))
    if telling and all(trial.passed for trial in off):
        return f"It is right when {symbol} = 0, and goes wrong only when {symbol} > 0."
    return ""
