"""A figure is drawn after only the statements that it depends on, and after all of those."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from autograder.site.needs import needed, statements


def sliced(earlier, cell):
    program = list(statements(earlier))
    return [program[position].source for position in needed(program, list(statements(cell)))]


@pytest.mark.parametrize(
    ("earlier", "cell", "kept"),
    [
        ("a = 1\nslow = train()", "draw(a)", ["a = 1"]),
        ("a = train()\na = 2", "draw(a)", ["a = 2"]),
        ("a = train()", "a = 1\ndraw(a)", []),
        ("a = []\na.append(1)", "draw(a)", ["a = []", "a.append(1)"]),
        ("if ready(f):\n a = 1\n slow = train()", "if ready(f):\n draw(a)", ["a = 1"]),
        ("import show\nshow.curves(train())", "show.bars()", ["import show"]),
        ("i = train()", "for i in range(2):\n draw(i)", []),
        ("def f():\n return a\na = 1", "f()", ["def f():\n    return a", "a = 1"]),
    ],
)
def test_keeps_what_the_figure_needs_and_no_more(earlier, cell, kept):
    assert sliced(earlier, cell) == kept


STEPS = [
    "{0} = [{n}]",
    "{0} = {1} + [{n}]",
    "{0}.append(len({1}))",
    "{0}[0] = {n}",
    "{0} += [{n}]",
    "{0} = [int(rng.integers(1000))]",
    "for i in range(2):\n    {0} = {0} + {1}",
    "if len({1}) > 1:\n    {0} = [{n}]",
    "def f():\n    return {0} + [{n}]",
    "{0} = f()",
]
NAME = st.sampled_from("abc")
STEP = st.builds(
    lambda s, x, y, n: s.format(x, y, n=n), st.sampled_from(STEPS), NAME, NAME, st.integers(0, 9)
)


@given(st.lists(STEP, max_size=8))
def test_the_slice_computes_what_the_whole_lesson_would(steps):
    start = ["a = [0]", "b = [1]", "c = [2]", "rng = default_rng(0)", "def f():\n    return [3]"]

    def result(program):
        namespace = {"default_rng": np.random.default_rng}
        exec("\n".join([*program, "result = a"]), namespace)
        return namespace["result"]

    assert result(sliced("\n".join(start + steps), "result = a")) == result(start + steps)
