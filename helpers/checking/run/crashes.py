"""Reads an exception: what kind of slip it shows, and how to say that to a learner."""

import re
from typing import Any

from helpers.checking.model import Crash
from helpers.environment import IN_BROWSER

# Kind of slip, the ways NumPy or Python words it, and what it means. Groups capture the sizes.
_READINGS = [
    (
        "product",
        r"size (\d+) is different from (\d+)|not aligned: (\d+) \(dim \d+\) != (\d+)",
        "A matrix product needs as many columns on its left as there are rows on its right. "
        "Here one is {0} and the other is {1}.",
    ),
    (
        "broadcast",
        r"broadcast together with shapes (\([\d,]*\)) (\([\d,]*\))"
        r"|from shape (\([\d,]*\)) into shape (\([\d,]*\))"
        r"|operand with shape (\([\d,]*\)) doesn't match the broadcast shape (\([\d,]*\))",
        "Arrays that are combined entry by entry must have matching shapes, "
        "and {0} does not match {1}.",
    ),
    (
        "join",
        r"index 0 has size (\d+) and the array at index \d+ has size (\d+)",
        "Arrays that are joined must have the same length along the edge where they meet. "
        "Here one has {0} and the other has {1}.",
    ),
    (
        "join-dimensions",
        r"must have same number of dimensions",
        "Arrays that are joined must have the same number of dimensions: "
        "shape (m,) has one, and shape (m, 1) has two.",
    ),
    (
        "reshape",
        r"cannot reshape array of size (\d+) into shape (\(.*\))",
        "Reshaping keeps the number of entries, and {0} entries do not fill the shape {1}.",
    ),
    (
        "index",
        r"index (-?\d+) is out of bounds for axis \d+ with size (\d+)",
        "Index {0} does not exist along an axis of length {1}. Indices start at 0.",
    ),
    (
        "array-as-number",
        r"only (?:length-1|size-1|0-dimensional) arrays can be converted",
        "A whole array was given to something that takes a single number.",
    ),
    (
        "array-as-truth",
        r"truth value of an array",
        "`if`, `and`, `or` and Python's own `max` need one True or False, "
        "but comparing an array gives one for each entry.",
    ),
    (
        "unknown-name",
        r"name '(\w+)' is not defined",
        "`{0}` is not an argument of the function, and no cell that has run defines it. "
        "Check the spelling, or run the cells above.",
    ),
    (
        "too-many-to-unpack",
        r"too many values to unpack \(expected (\d+)",
        "There are {0} names to fill, but more values than that.",
    ),
    ("zero-division", r"(?:division|modulo) by zero", "It divides by zero."),
    (
        "none",
        r"'NoneType'",
        "Something here is None. A function without a `return` gives back None, and so does one "
        "that changes its list or array in place, such as `append`, `reverse` or `shuffle`.",
    ),
]
_FACTS = re.compile(r"(?<!\w)'[^' ]+'|\b\w+(?=\(\))|-?\d+")
# Slips of Python rather than of the exercise, and what to add to Python's own words.
_PYTHON_SLIPS = [
    (
        r"object is not callable",
        "Round brackets straight after a value try to call it. To multiply, write `*`; to index, "
        "use square brackets. A variable may also have taken the name of a function.",
    ),
    (r"bitwise_xor|for \^:", "In Python a power is written `**`, not `^`."),
    (
        r"Cannot interpret '.*' as a data type|array\(\) takes from 1 to",
        "NumPy takes a shape, or a list of values, as one argument in brackets of its own: "
        "`np.zeros((2, 3))` and `np.array([1, 2, 3])`.",
    ),
]


def fingerprint(crash: Crash) -> list[Any]:
    """Return what identifies a crash, however the line was spelt and whichever Python ran it."""
    slip, sizes, _ = _read(crash)
    # Python rewords its messages, so only the names and the numbers in them are compared.
    return [slip, *sorted(sizes)] if slip else [crash.kind, *_FACTS.findall(crash.message)]


def explain(crash: Crash) -> str:
    """Return a crash in words, with the learner's line and the shapes of the arrays on it."""
    slip, sizes, meaning = _read(crash)
    place = f" at line {crash.line_number}, in `{crash.function}`" if crash.line else ""
    quoted = f": `{crash.line}`." if crash.line else "."
    if crash.kind == "Timeout":
        advice = "Look for a loop that never ends, or that does far more work than it needs to."
        return f"Your code was stopped{place}{quoted} {crash.message} {advice}"
    sentences = [f"Your code raised {crash.kind}{place}{quoted}"]
    message = crash.message.replace("'Formula'", "'function'")  # Which it is, to the learner.
    sentences.append(meaning.format(*sizes) if slip else f"Python says: {message}.")
    sentences += [advice for pattern, advice in _PYTHON_SLIPS if re.search(pattern, crash.message)]
    if IN_BROWSER and crash.kind == "ModuleNotFoundError":
        from helpers.browser import missing_package

        sentences.append(missing_package(crash.message.partition("'")[2].partition("'")[0]))
    if crash.shapes:
        shapes = (f"`{name}` has shape {tuple(shape)}" for name, shape in crash.shapes.items())
        sentences.append(f"On that line, {', '.join(shapes)}.")
    return " ".join(sentences)


def _read(crash: Crash) -> tuple[str, list[str], str]:
    for slip, pattern, meaning in _READINGS:
        if found := re.search(pattern, crash.message):
            sizes = [re.sub(r",(?=\d)", ", ", group) for group in found.groups() if group]
            return slip, sizes, meaning
    return "", [], ""
