"""Runs lesson 11's long recipe from three seeds, and scores each network on the test set.

The recipe was chosen on validation data. As the lesson advises for a final run, it is then trained
on all 60,000 training digits. A run's seconds include loading, distorting and checkpoints.
"""

import argparse
import contextlib
import sys
import tempfile
import time
from statistics import median
from types import SimpleNamespace

from autograder.shipped import reference
from benchmarks.report import report
from helpers import datasets


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="one seed and three epochs")
    quick = parser.parse_args().quick
    lesson = SimpleNamespace(**reference.namespace("11_capstone"))
    recipe = lesson.LONG_RECIPE | {"images": 60_000} | ({"epochs": 3} if quick else {})
    images, y = datasets.mnist("test")
    X = lesson.prepare_images(images)

    rows, accuracies, times = [], [], []
    for seed in range(1 if quick else 3):
        print(f"Training from seed {seed}...", file=sys.stderr)
        # In an empty folder there is no checkpoint to carry on from.
        with (
            tempfile.TemporaryDirectory() as folder,
            contextlib.chdir(folder),
            contextlib.redirect_stdout(None),
        ):
            started = time.perf_counter()
            thetas = lesson.run_recipe("benchmark", recipe | {"seed": seed}).thetas
            times.append(time.perf_counter() - started)
        predicted = lesson.relu_forward(thetas, X)[-1].argmax(axis=1)
        accuracies.append(float(lesson.accuracy(predicted, y)))
        rows.append(
            [seed, int((predicted != y).sum()), f"{accuracies[-1]:.2%}", f"{times[-1]:.0f}"]
        )

    sizes = "-".join(map(str, [784, *recipe["hidden"], 10]))
    report(
        f"{sizes}, {recipe['epochs']} epochs",
        ["Seed", "Test errors", "Test accuracy", "Seconds"],
        rows,
        {
            "accuracy": median(accuracies),
            "seconds": round(median(times), 1),
            "slowest_seconds": round(max(times), 1),
            "accuracies": accuracies,
        },
    )


if __name__ == "__main__":
    main()
