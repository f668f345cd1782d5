"""Weights are judged by what they compute, and nothing that an answer returns upsets the judge."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit

from helpers.checking import catalogue
from helpers.checking.model import Opaque, Wrong

BITS = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])


def complaint(name, group, answer):
    (case,) = (case for case in catalogue.checks(name).cases if case.group == group)
    try:
        case.judge(lambda: answer, case)
    except Wrong as wrong:
        return wrong
    return None


@given(st.floats(-6, 0), st.floats(2, 12), st.floats(2, 12))
def test_a_gate_passes_exactly_when_every_output_is_near_its_bit(bias, first, second):
    misses = np.abs(expit(bias + BITS @ [first, second]) - [0, 1, 1, 1])
    passed = complaint("gate_weights", "OR", {"or": [bias, first, second]}) is None
    assert passed == (misses.max() <= 0.1)


def test_the_message_gives_the_failing_rows_and_the_gate_that_was_built():
    message = complaint("gate_weights", "NOR", {"nor": [30, -20, -20]}).message
    assert "1.000 for input (0, 1), where 0 is wanted" in message
    assert "(1, 1)" not in message
    assert "NAND" in message


def test_the_two_outputs_of_a_half_adder_are_judged_apart():
    one_layer = [[[-10, 20, 20], [-30, 20, 20]]]
    assert complaint("half_adder_weights", "carry", one_layer) is None
    assert complaint("half_adder_weights", "sum", one_layer).evidence == "0111"


@pytest.mark.parametrize(
    ("answer", "symptom"),
    [
        (None, "not-a-list"),
        ([], "not-a-list"),
        (np.ones((2, 3)), "not-a-list"),
        ([[[1, 2, 3], [1, 2]]], "ragged"),
        ([[["1", "2", "3"]]], "not-numbers"),
        ([[[np.nan, 1, 1]]], "not-numbers"),
        ([[[10**400, 1, 1]]], "not-numbers"),
        ([Opaque("Tensor")], "not-numbers"),
        ([np.ones((0, 3))], "outputs"),
        ([np.ones((2, 3)), np.ones((1, 4))], "columns"),
        ([np.full((1, 3), 1e308)], "truth-table"),
    ],
)
def test_a_malformed_network_is_told_what_is_wrong(answer, symptom):
    assert complaint("xnor_weights", "XNOR", answer).symptom == symptom
