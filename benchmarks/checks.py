"""How long a learner waits for `check`, and for `import helpers`."""

import contextlib
import statistics
import subprocess
import sys
import tempfile
import time

from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from traitlets.config import Config

from autograder.shipped.masters import exercises, lesson_names, role
from autograder.shipped.notebooks import solved_notebook
from autograder.shipped.reference import with_body
from benchmarks.report import report
from helpers.checking import catalogue
from helpers.checking.memory import sources, store

PASSES = 3
IMPORT = """
import time, numpy
start = time.perf_counter()
from helpers import check, datasets, hint, labs, progress, ready, show
print(time.perf_counter() - start)
"""


def work_through(lesson: str) -> dict[str, tuple[float, float]]:
    """Return the milliseconds of each exercise's right check and of its slowest mistake.

    As for a learner, the cells run in a shell, and each new result is saved.
    """
    InteractiveShell.clear_instance()
    shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    sources._spans.cache_clear()  # A learner's answer is new each time.
    sources._places.clear()

    def check(name: str, source: str) -> float:
        shell.run_cell(source, store_history=True).raise_error()
        catalogue.read_checks.cache_clear()
        start = time.perf_counter()
        shell.run_cell(f"check({name})", store_history=True).raise_error()
        return 1000 * (time.perf_counter() - start)

    times = {}
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder), capture_output():
        for cell in solved_notebook(lesson).cells:
            if role(cell) in ("setup", "earlier"):
                shell.run_cell(cell.source, store_history=True).raise_error()
            elif role(cell) == "answer":
                right = check(cell.id, cell.source)
                if not store.read(cell.id).packed:
                    sys.exit(f"The check of {cell.id} saved no answer.")
                bodies = [mistake.bodies[0] for mistake in exercises(lesson)[cell.id].mistakes]
                wrong = [check(cell.id, with_body(lesson, cell.id, body)) for body in bodies]
                times[cell.id] = right, max(wrong)
                check(cell.id, cell.source)
    return times


def main() -> None:
    rows, quick = [], []
    for lesson in lesson_names():
        passes = [work_through(lesson) for _ in range(PASSES)]
        for name, exercise in exercises(lesson).items():
            right, wrong = map(statistics.median, zip(*(p[name] for p in passes), strict=True))
            rows.append([name + (" (trains)" if exercise.seconds else ""), right, wrong])
            if not exercise.seconds:
                quick.append((right, wrong))
    imports = [float(subprocess.check_output([sys.executable, "-c", IMPORT])) for _ in range(9)]
    headline = {
        "median_check_ms": round(statistics.median(right for right, _ in quick), 2),
        "slowest_check_ms": round(max(map(max, quick)), 2),
        "import_seconds": round(statistics.median(imports), 3),
    }
    report("check()", ["Exercise", "Right answer, ms", "Slowest mistake, ms"], rows, headline)


if __name__ == "__main__":
    main()
