"""The one comparison of a result with what was expected, for visible and hidden cases alike."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from helpers.checking.model import Call, Case, Wrong
from helpers.checking.run.plain import in_words, is_number, outline

# Right answers differ by rounding, or by a small ε inside a log. Real bugs differ by 1e-3 or more.
RELATIVE, ABSOLUTE = 1e-5, 1e-9
RELATIVE_FLOAT32, ABSOLUTE_FLOAT32 = 1e-4, 1e-6
# A near miss is measured against the result's largest entry: where terms cancel, an entry is small
# but its rounding is not.
NEAR_RELATIVE, NEAR_ABSOLUTE = 1e-3, 1e-5


def equal(call: Call, case: Case) -> None:
    """The usual judge: the result must equal the reference's."""
    require_equal(call(*case.args), case.expected)


def labels(call: Call, case: Case) -> None:
    """Like `equal`, but class labels may also come as a list or as an (m, 1) column."""
    got = call(*case.args)
    if isinstance(got, list | tuple) and all(is_number(item) for item in got):
        got = np.array([_as_float(item) for item in got])
    if isinstance(got, np.ndarray) and got.shape[1:] == (1,):
        got = got[:, 0]
    require_equal(got, case.expected)


def judged_by_value(case: Case) -> bool:
    """Return whether the case has one right result, the reference's."""
    return case.judge in (None, equal, labels)


def require_like(got: Any, template: Any) -> Any:
    """Return `got` in the template's form. Raise `Wrong` if its shapes differ or it has nan."""
    got = _with_vectors(got, template)
    try:
        return _conform(got, template, "your result")
    except Wrong as wrong:
        raise Wrong(wrong.symptom, wrong.message, outline(got)) from None


def require_equal(got: Any, expected: Any) -> Any:
    """Return `got` in the expected form. Raise `Wrong` unless the two are equal within rounding."""
    got = _with_vectors(got, expected)
    try:
        conformed = _conform(got, expected, "your result")
    except Wrong as wrong:
        raise Wrong(wrong.symptom, wrong.message, got) from None
    pairs = list(zip(leaves(conformed), leaves(expected), strict=True))
    if any(differing(mine, theirs).any() for mine, theirs in pairs):
        message = "Your result has the right shape, but not the right values."
        if is_number(expected):
            message = "Your number is not right."
        if near := _is_near(pairs):
            message += " It is very close, so rounding, float32 or an added ε may be the cause."
        raise Wrong("value", message, got, near=near)
    for mine, theirs in pairs:
        if theirs.dtype == np.float32 and mine.dtype != np.float32:
            message = f"The values are right, but float32 went in and {mine.dtype} came out."
            raise Wrong("dtype", message, str(mine.dtype))
    return conformed


def differing(got: np.ndarray, expected: np.ndarray) -> np.ndarray:
    """Return which entries differ by more than rounding. The shapes must be the same."""
    if expected.dtype.kind != "f":
        return np.asarray(got != expected)
    single = np.float32 in (got.dtype, expected.dtype)
    rtol, atol = (RELATIVE_FLOAT32, ABSOLUTE_FLOAT32) if single else (RELATIVE, ABSOLUTE)
    with np.errstate(all="ignore"):
        if (abs(got - expected) <= atol + rtol * abs(expected)).all() and np.isfinite(
            expected
        ).all():
            return np.zeros(expected.shape, bool)  # The common case, at a fraction of the cost.
        return np.asarray(~np.isclose(got, expected, rtol, atol, equal_nan=True))


def _is_near(pairs: list[tuple[np.ndarray, np.ndarray]]) -> bool:
    """A whole number is near only if it rounds to the right one."""
    largest = max(np.abs(theirs * 1.0).max(initial=0) for _, theirs in pairs)
    slack = NEAR_ABSOLUTE + NEAR_RELATIVE * largest
    return all(
        (abs(mine * 1.0 - theirs) < (slack if theirs.dtype.kind == "f" else min(slack, 0.5))).all()
        for mine, theirs in pairs
    )


def leaves(value: Any) -> Iterator[np.ndarray]:
    """Yield every array and number in plain data, in order, as an array."""
    if isinstance(value, list | tuple):
        for item in value:
            yield from leaves(item)
    elif isinstance(value, dict):
        for key in sorted(value):
            yield from leaves(value[key])
    elif isinstance(value, np.ndarray):
        yield value
    elif is_number(value):
        yield np.array(value if isinstance(value, int) and abs(value) < 2**63 else _as_float(value))


def same(a: Any, b: Any) -> bool:
    """Return whether two plain values agree within rounding, counting nan as equal to nan."""
    if isinstance(a, list | tuple) and isinstance(b, list | tuple):
        return len(a) == len(b) and all(map(same, a, b))
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() == b.keys() and all(same(a[key], b[key]) for key in a)
    if all(isinstance(value, np.ndarray | int | float) for value in (a, b)):
        (x,), (y,) = leaves(a), leaves(b)
        return x.shape == y.shape and not differing(x, y).any()
    return type(a) is type(b) and bool(a == b)


def _with_vectors(got: Any, template: Any, inside: bool = False) -> Any:
    """Inside a list or tuple, turn a list of numbers into the 1-D array that is expected there."""
    if not isinstance(got, list | tuple):
        return got
    if isinstance(template, list | tuple) and len(got) == len(template):
        return type(got)(_with_vectors(*pair, True) for pair in zip(got, template, strict=True))
    fits = isinstance(template, np.ndarray) and template.shape == (len(got),)
    return np.array(list(leaves(got))) if inside and fits and all(map(is_number, got)) else got


def _conform(got: Any, template: Any, place: str) -> Any:
    if isinstance(template, dict):
        return _conform_dict(got, template, place)
    if isinstance(template, list | tuple):
        if isinstance(got, np.ndarray) and got.ndim and len(got) == len(template):
            got = got.tolist() if got.ndim == 1 else list(got)
        if not isinstance(got, list | tuple) or len(got) != len(template):
            raise _unlike(got, template, place)
        return [_conform(got[i], part, f"item {i} of {place}") for i, part in enumerate(template)]
    if isinstance(template, np.ndarray):
        if not isinstance(got, np.ndarray) or got.shape != template.shape:
            raise _unlike(got, template, place)
    elif is_number(template):
        if isinstance(got, np.ndarray) and got.size == 1:
            got = got.item()
        if not is_number(got):
            raise _unlike(got, template, place)
    elif not same(got, template):
        raise _unlike(got, template, place)
    for numbers in leaves(got):
        if not np.isfinite(numbers).all():
            found = "nan (not a number)" if np.isnan(numbers).any() else "inf (infinity)"
            raise Wrong("not-finite", f"There is {found} in {place}.")
    return got


def _conform_dict(got: Any, template: dict[str, Any], place: str) -> dict[str, Any]:
    if not isinstance(got, dict):
        raise _unlike(got, template, place)
    if got.keys() != template.keys():
        raise Wrong("keys", f"The keys of {place} should be {list(template)}, not {list(got)}.")
    return {key: _conform(got[key], template[key], f"{key!r} in {place}") for key in template}


def _unlike(got: Any, template: Any, place: str) -> Wrong:
    subject = place[0].upper() + place[1:]
    return Wrong("shape", f"{subject} is {in_words(got)}, but should be {in_words(template)}.")


def _as_float(number: float) -> float:
    """Return a float even for an integer too large to be one."""
    return float(np.inf if isinstance(number, int) and abs(number) >= 2**1023 else number)
