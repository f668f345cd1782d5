"""Times every command, and every lesson's Run All in a real kernel."""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from autograder.shipped.build import CHECKOUT
from autograder.shipped.masters import lesson_names
from autograder.shipped.notebooks import solved_notebook, student_notebook
from benchmarks.classroom import run_class, timed
from benchmarks.report import report

CLASS_SIZES = (10, 300)


def command(*words: str | Path, repeats: int = 1) -> float:
    return statistics.median(timed(*words)[0] for _ in range(repeats))


def through_run_py() -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, CHECKOUT / "run.py", "--help"], check=True, capture_output=True)
    return time.perf_counter() - start


def run_all(notebook: nbformat.NotebookNode, folder: Path) -> float:
    """Return the seconds from starting a kernel to the end of the last cell."""
    start = time.perf_counter()
    resources = {"metadata": {"path": folder}}
    NotebookClient(notebook, resources=resources, shutdown_kernel="immediate").execute()
    return time.perf_counter() - start


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        solved = [folder / f"{lesson}.ipynb" for lesson in lesson_names()]
        for path in solved:
            nbformat.write(solved_notebook(path.stem), path)
        seconds = {
            "--help": command("--help", repeats=9),
            "--help, through run.py": statistics.median(through_run_py() for _ in range(9)),
            "learn --no-launch": command("learn", folder / "study", "--no-launch"),
            "learn --no-launch, again": command("learn", folder / "study", "--no-launch"),
            "check, one notebook": command("check", solved[5], repeats=3),
            "check, every lesson": command("check", *solved),
            "build": command("build"),
            "init --demo 30": command("init", folder / "demo", "--demo", "30"),
            "site": command("site", folder / "site"),
            "site, again": command("site", folder / "site"),
        }
        for size in CLASS_SIZES:
            (folder / str(size)).mkdir()
            for name, (taken, _) in run_class(folder / str(size), size).items():
                seconds[f"{name}, {size} students"] = taken
        for lesson in lesson_names():
            seconds[f"Run All {lesson}, untouched"] = run_all(student_notebook(lesson), folder)
            seconds[f"Run All {lesson}, solved"] = run_all(solved_notebook(lesson), folder)

    lessons = [seconds[f"Run All {lesson}, solved"] for lesson in lesson_names()]
    headline = {
        "help_seconds": round(seconds["--help"], 3),
        "check_seconds": round(seconds["check, one notebook"], 2),
        "median_run_all_seconds": round(statistics.median(lessons), 1),
        "slowest_run_all_seconds": round(max(lessons), 1),
    }
    report("Whole commands and whole lessons", ["What", "Seconds"], seconds.items(), headline)


if __name__ == "__main__":
    main()
