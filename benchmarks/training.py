"""Times lesson 10's trainer to 98% test accuracy, beside PyTorch and scikit-learn.

Everyone gets the same starting weights, inputs, rates, momentum, batch size and threads. The clock
runs from pixels in memory to a finished network that reads pixels. The recipe is the lesson's, and
was chosen on validation data. A second race, on raw pixels, shows how much of the lead remains when
large matrix products take most of everyone's time.
"""

import argparse
import inspect
import os
import sys
import time
import timeit
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from statistics import median
from types import SimpleNamespace
from typing import NamedTuple

import numpy as np
import torch
from threadpoolctl import threadpool_info, threadpool_limits

from autograder.shipped import reference
from benchmarks import training_peers
from benchmarks.report import report
from benchmarks.training_peers import Thetas
from helpers import datasets

TARGET = 0.98
OURS = "lesson 10"
PEERS = {"PyTorch": training_peers.pytorch, "scikit-learn": training_peers.scikit_learn}

lesson = SimpleNamespace(**reference.namespace("10_faster_and_deeper"))
recipe = SimpleNamespace(
    **{name: p.default for name, p in inspect.signature(lesson.fast_train).parameters.items()}
)
RATES = [float(lesson.cosine_rate(recipe.peak, e, recipe.epochs)) for e in range(recipe.epochs)]


class Result(NamedTuple):
    seconds: float
    accuracy: float


def with_waves(
    peer: Callable | None, X: np.ndarray, y: np.ndarray, rng: np.random.Generator
) -> Thetas:
    if peer is None:
        return lesson.fast_train(X, lesson.one_hot(y, 10), rng)
    patterns = lesson.wave_patterns(recipe.waves)
    inputs, centre = lesson.wave_inputs(X, patterns)
    start = lesson.he_init([len(patterns), recipe.hidden, 10], rng)
    trained = peer(start, inputs, y, RATES, recipe.beta, recipe.batch_size)
    return lesson.on_pixels(trained, patterns, centre)


def with_pixels(
    peer: Callable | None, X: np.ndarray, y: np.ndarray, rng: np.random.Generator
) -> Thetas:
    thetas = lesson.he_init([784, recipe.hidden, 10], rng)
    if peer is not None:
        return peer(thetas, X, y, RATES, recipe.beta, recipe.batch_size)
    Y = lesson.one_hot(y, 10)
    for rate in RATES:
        thetas = lesson.fast_epoch(thetas, X, Y, rate, recipe.beta, recipe.batch_size, rng)
    return thetas


def pixels(*parts: str) -> tuple[np.ndarray, np.ndarray]:
    images, labels = map(np.concatenate, zip(*map(datasets.mnist, parts), strict=True))
    return images.reshape(-1, 784) / np.float32(255), labels


def race(train: Callable, X: np.ndarray, y: np.ndarray, seeds: int) -> dict[str, Result]:
    """Return each contender's medians. They take turns, so that a busy spell slows them all."""
    X_test, y_test = pixels("test")
    trainers = {name: partial(train, peer) for name, peer in {OURS: None, **PEERS}.items()}
    runs: dict[str, list[Result]] = {name: [] for name in trainers}
    for trainer in trainers.values():
        trainer(X[:1000], y[:1000], np.random.default_rng(0))  # First calls load code lazily.
    for seed in range(seeds):
        for name, trainer in trainers.items():
            time.sleep(0.3)  # The last contender's idle threads spin for a moment.
            torch.manual_seed(seed)
            started = time.perf_counter()
            thetas = trainer(X, y, np.random.default_rng(seed))
            seconds = time.perf_counter() - started
            predicted = lesson.relu_forward(thetas, X_test)[-1].argmax(axis=1)
            runs[name].append(Result(seconds, float(lesson.accuracy(predicted, y_test))))
    return {name: Result(*map(median, zip(*made, strict=True))) for name, made in runs.items()}


def operations(inputs: int, m: int) -> int:
    """Count the multiplications and additions in a run's matrix products."""
    weights = [(n_in + 1) * n_out for n_in, n_out in pairwise([inputs, recipe.hidden, 10])]
    to_waves = 784 * inputs if inputs != 784 else 0
    return 2 * m * (to_waves + recipe.epochs * (2 * sum(weights) + sum(weights[1:])))


def peak_operations_per_second(size: int = 2048) -> float:
    A, B, out = np.random.default_rng(0).random((3, size, size), np.float32)
    return 2 * size**3 / min(timeit.repeat(lambda: np.matmul(A, B, out=out), number=1, repeat=8))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="one seed instead of five")
    seeds = 1 if parser.parse_args().quick else 5
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    X, y = pixels("train", "validation")

    rows: list[list] = []
    headline: dict[str, float] = {}
    fastest_peer: dict[str, float] = {}
    for suffix, train, inputs, threads in [
        ("", with_waves, recipe.waves**2, cores),
        ("_one_thread", with_waves, recipe.waves**2, 1),
        ("_raw_pixels", with_pixels, 784, cores),
        ("_raw_pixels_one_thread", with_pixels, 784, 1),
    ]:
        torch.set_num_threads(threads)
        with threadpool_limits(threads):
            peak, results = peak_operations_per_second(), race(train, X, y, seeds)
        shares = {
            name: operations(inputs, len(X)) / r.seconds / peak for name, r in results.items()
        }
        ours, network = results[OURS], f"{inputs}-{recipe.hidden}-10"
        rows += [
            [network, threads, name, r.seconds, f"{r.accuracy:.2%}", f"{shares[name]:.0%}"]
            for name, r in results.items()
        ]
        fastest_peer[suffix] = min(results[name].seconds for name in PEERS)
        figures = {
            "ratio": fastest_peer[suffix] / ours.seconds,
            **ours._asdict(),
            "share_of_peak": shares[OURS],
            "peak_gflops": peak / 1e9,
        }
        headline |= {key + suffix: round(value, 4) for key, value in figures.items()}

    # The lesson keeps its small products on one core, so the peers get their better setting too.
    best = min(fastest_peer[""], fastest_peer["_one_thread"])
    headline["ratio"] = round(best / headline["seconds"], 4)
    kernels = {pool["architecture"] for pool in threadpool_info() if "architecture" in pool}
    title = f"{recipe.epochs} epochs of MNIST, median of {seeds} (OpenBLAS: {', '.join(kernels)})"
    columns = ["Network", "Threads", "Trainer", "Seconds", "Test accuracy", "Share of peak"]
    report(title, columns, rows, headline)
    if headline["accuracy"] < TARGET:
        sys.exit(f"Lesson 10's trainer fell short of {TARGET:.0%}, so its time does not count.")


if __name__ == "__main__":
    main()
