"""The judges of lessons 08 to 11 on answers that no named mistake covers."""

import numpy as np
import pytest

from autograder.shipped import reference
from helpers.checking import catalogue
from helpers.checking.judge.trials import try_case
from helpers.checking.model import Opaque, Reply
from helpers.checking.run.calling import run_here
from tests.support.borderline import DEALT, FIELD, HE


def symptom(name, body, case=-1):
    """Return what the judge sees of an answer on one of the exercise's visible cases."""
    sheet = catalogue.checks(name)
    answer = reference.define(sheet.lesson, name, reference.with_body(sheet.lesson, name, body))
    return try_case(run_here(answer), sheet.cases[case]).trace.symptom


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        ("rng.uniform(-1, 1, shape)", ""),
        ("np.sin(rng.uniform(-np.pi, np.pi, shape))", "not-uniform"),
        ("np.tile(rng.uniform(-1, 1, shape[1]), (shape[0], 1))", "entries-shared"),
        ("np.triu(rng.uniform(-1, 1, shape))", "entries-fixed"),
        ("rng.uniform(-1, 1, shape) * np.r_[0.1, np.ones(shape[1] - 1)]", "too-narrow"),
    ],
)
def test_starting_weights_are_separate_uniform_draws(entries, expected):
    body = f"return [{entries} * np.sqrt(6 / (sum(shape) - 1)) for shape in theta_shapes(sizes)]"
    assert symptom("init_thetas", body) == expected


def test_batches_hold_only_rows_that_were_given():
    body = "return [(-X[i:i + size], Y[i:i + size]) for i in range(0, len(X), size)]"
    assert symptom("minibatches", body) == "rows-altered"


@pytest.mark.parametrize(
    "shuffle",
    [
        "i, j = rng.integers(0, m, 2)\norder[[i, j]] = order[[j, i]]",
        "rng.shuffle(order[: m // 2])\nrng.shuffle(order[m // 2 :])",
        "order = np.argsort(order + rng.normal(0, 2, m))",
        "order = np.roll(np.random.default_rng(0).permutation(m), rng.integers(m))",
    ],
)
def test_batches_need_a_whole_shuffle(shuffle):
    body = DEALT.format(f"order = np.arange(m)\n{shuffle}")
    assert symptom("minibatches", body) == "partly-shuffled"


@pytest.mark.parametrize(
    ("inputs", "expected"), [("n", ""), ("(n + 1)", "spread"), ("(n - 1)", "spread")]
)
def test_he_weights_count_the_inputs_exactly(inputs, expected):
    body = HE.format(f"rng.normal(size=(k, n)) * np.sqrt(n / {inputs})")
    assert symptom("he_init", body) == expected


@pytest.mark.parametrize(
    ("blurred", "expected"),
    [
        ("B.T @ N @ B.T", "transposed"),
        ("(B @ rng.uniform(-1, 1, N.shape) @ B).astype(np.float32)", "transposed"),
        ("(B @ (B @ N).swapaxes(1, 2))", ""),
        *(
            (f"ndimage.gaussian_filter(N, (0, sigma, sigma), mode='{mode}')", "")
            for mode in ("reflect", "constant", "nearest", "mirror", "wrap")
        ),
    ],
)
def test_a_transposed_blur_is_told_from_other_ways_with_the_edges(blurred, expected):
    assert symptom("elastic_field", FIELD.format(blurred, 0), case=0) == expected


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("from helpers import datasets\nreturn datasets.pretrained()", "guessing"),
        ("return init_thetas([784, 20, 10], rng)[::-1]", "layers-do-not-fit"),
        (
            "start = init_thetas([784, 20, 10], rng)\n"
            "return train(start, X[:60], one_hot(y[:60], 10), 0, 1, 30, 20, rng)",
            "too-low",
        ),
    ],
)
def test_a_digit_reader_must_learn_from_the_digits_given(body, expected):
    assert symptom("train_digits", body) == expected


@pytest.mark.parametrize(("unlucky_runs", "expected"), [(2, ""), (3, "guessing")])
def test_a_digit_reader_gets_three_runs_on_different_seeds(unlucky_runs, expected):
    sheet = catalogue.checks("train_digits")
    run = run_here(reference.namespace(sheet.lesson)["train_digits"])
    seeds = []

    def unlucky(args):
        seeds.append(args[2])
        return run(args) if len(seeds) > unlucky_runs else Reply([np.ones((10, 785))], list(args))

    assert try_case(unlucky, sheet.cases[0]).trace.symptom == expected
    assert len(set(seeds)) == 3


@pytest.mark.parametrize("name", ["init_thetas", "minibatches", "train", "train_digits"])
@pytest.mark.parametrize(
    "junk",
    [
        None,
        "text",
        Opaque("map"),
        [],
        {"a": 1},
        [None, [1, 2], 3.0],
        np.zeros((3, 2)),
        [np.full((10, 785), np.nan)],
        [np.ones((10, 785), bool)],
        [np.ones((5, 3), bool)],
        [np.ones((5, 4), bool)],
    ],
)
def test_a_malformed_result_fails_every_case_and_breaks_no_judge(name, junk):
    for case in catalogue.checks(name).cases:
        assert not try_case(lambda args: Reply(junk, list(args)), case).passed
