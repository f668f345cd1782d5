"""Times each instructor's command, whole, on simulated Canvas classes of two sizes."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from autograder.classroom.simulation.demo import canvas_download, canvas_gradebook
from autograder.classroom.simulation.students import simulate, simulated_person, zipped
from benchmarks.report import report

LESSON = "06_backpropagation"
ROUND = ("import", "grade", "feedback", "report", "export")


def timed(*words: str | Path) -> tuple[float, float]:
    """Return a command's seconds on the clock, and of CPU in the processes that it waited for."""
    before, start = os.times(), time.perf_counter()
    subprocess.run([sys.executable, "-m", "autograder", *words], check=True, capture_output=True)
    seconds, after = time.perf_counter() - start, os.times()
    cpu = (
        after.children_user + after.children_system - before.children_user - before.children_system
    )
    return seconds, cpu


def run_class(folder: Path, size: int) -> dict[str, tuple[float, float]]:
    download, sheet, grades = folder / "submissions.zip", folder / "sheet.csv", folder / "out.csv"
    students = simulate(LESSON, size)
    download.write_bytes(zipped(canvas_download(students)))
    sheet.write_bytes(canvas_gradebook([simulated_person(number) for number in range(size)]))
    commands: dict[str, list[str | Path]] = {
        "handout": ["--reveal"],
        "import": [download, "--roster", sheet],
        "import again": [download, "--roster", sheet],
        "grade": [],
        "grade again": [],
        "feedback": [],
        "report": [],
        "export": ["--to", grades, "--format", "canvas", "--no-written"],
    }
    times = {"init": timed("init", folder / "course")}
    for name, options in commands.items():
        times[name] = timed(name.split()[0], LESSON, *options, "--course", folder / "course")
    exported = len(grades.read_bytes().splitlines()) - 2
    if exported != sum(student.readable for student in students):
        raise SystemExit(f"Only {exported} of {size} students got a grade.")
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="30 and 300 students")
    small, large = (30, 300) if parser.parse_args().quick else (300, 3000)
    times = {}
    for size in (small, large):
        with tempfile.TemporaryDirectory() as scratch:
            times[size] = run_class(Path(scratch), size)
    totals = {size: sum(times[size][name][0] for name in ROUND) for size in times}
    rows = [[name, *times[small][name], *times[large][name]] for name in times[small]]
    report(
        f"Classroom commands on {LESSON}, with simulated students",
        ["command", *(f"{size}: {unit}" for size in times for unit in ("seconds", "CPU seconds"))],
        [*rows, [" + ".join(ROUND), totals[small], "", totals[large], ""]],
        {
            "students": small,
            "seconds": round(totals[small], 2),
            "students_large": large,
            "seconds_large": round(totals[large], 2),
            "per_student_ratio": round(totals[large] / large / (totals[small] / small), 2),
        },
    )


if __name__ == "__main__":
    main()
