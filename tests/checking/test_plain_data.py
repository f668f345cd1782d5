"""Properties of the codec and the comparison, which both meet data from untrusted code."""

import json
import subprocess
import sys
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as hnp

from helpers.checking.judge.compare import require_equal, same
from helpers.checking.model import Opaque, Wrong
from helpers.checking.run import codec
from helpers.checking.run.plain import plain
from helpers.checking.show.values import value_card

scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5)
arrays = hnp.arrays(
    st.sampled_from([bool, np.uint8, np.int64, np.float32, np.float64]),
    hnp.array_shapes(min_side=0, max_side=3),
)
plain_data = st.recursive(
    scalars | arrays | st.builds(Opaque, st.text(max_size=5)),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.tuples(inner, inner)
        | st.dictionaries(st.text(max_size=3), inner, max_size=3)
    ),
    max_leaves=6,
)
words = st.sampled_from(["array", "tuple", "dict", "opaque", "other", "f8", "O", "AAAA"])
any_json = st.recursive(
    scalars | words, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner)
)
expected_values = st.sampled_from(
    [1.5, 3, True, np.ones((2, 3)), np.arange(3), [np.ones(2), (1, 2)], {"and": np.ones(3)}]
)


@given(plain_data)
def test_plain_data_survives_json(value):
    assert same(codec.decode(json.loads(json.dumps(codec.encode(value)))), value)


@given(any_json)
def test_decoding_gives_plain_data_or_a_value_error(data):
    with suppress(ValueError):
        value = codec.decode(data)
        assert same(codec.decode(codec.encode(value)), value)


@given(plain_data, expected_values)
def test_any_result_can_be_judged_and_shown(got, expected):
    with suppress(Wrong):
        assert same(require_equal(got, expected), expected)
    assert "<script" not in value_card(got, expected).html


@pytest.mark.parametrize("got", [np.ones((3, 1)), np.ones((1, 3)), 1.0, np.ones(1), [1.0] * 3])
def test_shapes_never_broadcast_into_passing(got):
    with pytest.raises(Wrong, match="shape"):
        require_equal(got, np.ones(3))


def test_endless_and_circular_results_are_cut_short():
    circular = []
    circular.append(circular)
    assert "Opaque" in repr(plain(circular))
    assert isinstance(plain(iter(int, 1)), Opaque)


def test_importing_helpers_loads_nothing_heavy():
    script = "import sys; from helpers import check, datasets, labs, show; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert not loaded & {"autograder", "nbgrader", "nbformat", "matplotlib", "ipywidgets", "scipy"}


def test_a_large_array_is_shown_where_it_first_differs():
    expected = np.zeros((3, 40, 40))
    got = expected.copy()
    got[2, 30, 20] = 7
    shown = value_card(got, expected).text
    assert "layer [2], the part from row 30, column 20" in shown and "*7*" in shown
