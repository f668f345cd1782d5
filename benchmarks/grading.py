"""`nncourse grade` beside stock `nbgrader autograde`, on simulated submissions.

Every time is of a whole command. Stock nbgrader grades a sample of the same notebooks; its time
for the class is its start-up, counted once, plus the sample's rate.
"""

import argparse
import contextlib
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import nbgrader
import psutil
from nbgrader.api import Gradebook

from autograder.classroom.course.current import open_lesson
from autograder.classroom.course.setup import init_course
from autograder.classroom.folder import NBGRADER_CONFIG, Course
from autograder.classroom.simulation.students import Simulated, simulate, write_submissions
from autograder.grading.pools import cores
from autograder.grading.results import ExerciseResult, read_results
from autograder.shipped.masters import lesson_names
from benchmarks.report import report
from benchmarks.scratch_work import LESSON, messy_class

TRAINING_LESSONS = ("09_digits", "11_capstone")
USER_GUIDE = Path(nbgrader.__file__).parent / "docs" / "source" / "user_guide"
STOCK = 'c = get_config()\nc.CourseDirectory.course_id = "nncourse"\n'
TUNED = STOCK + 'c.Execute.shutdown_kernel = "immediate"\nc.Execute.skip_cells_with_tag = "demo"\n'
Maker = Callable[[str, int], Course]  # Makes a course of this name, with so many submissions.


class Run(NamedTuple):
    seconds: float
    megabytes: float


def timed(commands: list[list[str]], folder: Path) -> Run:
    """Run commands side by side. Memory is the peak sum over all their processes."""
    path = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
    with tempfile.TemporaryFile() as log:
        options: dict[str, Any] = {"cwd": folder, "env": os.environ | {"PATH": path}}
        started, peak = time.perf_counter(), 0
        running = [subprocess.Popen(c, stdout=log, stderr=log, **options) for c in commands]
        for process in running:
            while process.poll() is None:
                peak = max(peak, memory_in_use())
                with contextlib.suppress(subprocess.TimeoutExpired):
                    process.wait(0.25)
        seconds = time.perf_counter() - started
        if any(process.returncode for process in running):
            log.seek(0)
            sys.exit(f"A command failed:\n{log.read().decode()[-3000:]}")
    return Run(seconds, peak / 1e6)


def memory_in_use() -> int:
    total = 0
    for process in psutil.Process().children(recursive=True):
        with contextlib.suppress(psutil.Error):
            total += process.memory_info().rss
    return total


def class_of(template: Course, name: str, lesson: str, students: list[Simulated]) -> Course:
    course = Course.open(shutil.copytree(template.root, template.root.with_name(name)))
    write_submissions(course, lesson, students)
    return course


def ours(course: Course, lesson: str) -> Run:
    return timed([[sys.executable, "-m", "autograder", "grade", lesson]], course.root)


def stock(course: Course, config: str, processes: int, class_size: int, lesson: str) -> float:
    """Return the seconds that stock nbgrader would take for the whole class."""
    (course.root / NBGRADER_CONFIG).write_text(config)
    # nbgrader adds a row on first use, and two processes that both try it fail.
    Gradebook(course.db_url).close()
    students = course.students(lesson)
    commands = []
    for share in range(processes):
        others = ",".join(s for i, s in enumerate(students) if i % processes != share)
        exclude = [f"--CourseDirectory.student_id_exclude='{others}'"] if others else []
        commands.append([sys.executable, "-m", "nbgrader", "autograde", lesson, *exclude])
    began = time.time()
    sample = timed(commands, course.root).seconds
    # Start-up ends when the first student's folder is made.
    start_up = min(p.stat().st_mtime for p in (course.root / "autograded").iterdir()) - began
    return start_up + (sample - start_up) * class_size / len(students)


def compare(graded: Course, sampled: Course) -> tuple[int, int, int]:
    """Count the sample's test cells: equal scores, ours higher by design, and any others."""
    results, counts = read_results(graded.root, LESSON), [0, 0, 0]
    with Gradebook(sampled.db_url, sampled.course_id) as gradebook:
        for student in sampled.students(LESSON):
            for name, exercise in results[student].exercises.items():
                theirs = gradebook.find_grade(f"test_{name}", LESSON, LESSON, student).auto_score
                by_design = theirs == 0 and beyond_stock(exercise)
                counts[0 if theirs == exercise.score else 1 if by_design else 2] += 1
    return counts[0], counts[1], counts[2]


def beyond_stock(exercise: ExerciseResult) -> bool:
    """Under stock nbgrader a failed visible check is 0: no partial credit, and no stand-ins."""
    return bool(exercise.replaced) or 0 < exercise.score < exercise.max_score


def user_guide_class(template: Course, name: str, size: int) -> Course:
    """Return a course in which the two students of nbgrader's own example each occur many times."""
    course = Course.open(shutil.copytree(template.root, template.root.with_name(name)))
    shutil.copytree(USER_GUIDE / "source" / "ps1", course.source("ps1").parent)
    open_lesson(course, "ps1")
    for number in range(size):
        work = USER_GUIDE / "submitted" / ("bitdiddle", "hacker")[number % 2] / "ps1"
        shutil.copytree(work, course.submitted(f"s{number}", "ps1"))
    return course


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="small classes, lesson 06 alone")
    quick = parser.parse_args().quick
    size, large, sample, each = (40, 80, 2, 0) if quick else (200, 2000, 8, 20)
    rows: list[list[Any]] = []

    def row(what: str, count: int, seconds: float, note: str = "") -> None:
        rows.append([what, count, seconds, 1000 * seconds / count, note])

    with tempfile.TemporaryDirectory() as folder:
        lessons = lesson_names() if each else [LESSON]
        template = init_course(Path(folder, "template"), lessons)
        students = simulate(LESSON, large, messy=False)
        course = class_of(template, "ours", LESSON, students[:size])
        first = ours(course, LESSON)
        row("nncourse grade 06", size, first.seconds, f"{first.megabytes:.0f} MB")
        row("  again, nothing changed", size, ours(course, LESSON).seconds)

        ratios, counts = [], []
        for name, config, processes in (("default", STOCK, 1), ("tuned", TUNED, cores())):
            sampled = class_of(template, name, LESSON, students[: max(sample, processes)])
            seconds = stock(sampled, config, processes, size, LESSON)
            ratios.append(seconds / first.seconds)
            counts.append(compare(course, sampled))
            note = f"from a sample of {len(sampled.students(LESSON))}; {ratios[-1]:.1f} times ours"
            row(f"nbgrader autograde 06, {name}", size, seconds, note)

        def beside_tuned(what: str, lesson: str, count: int, make: Maker) -> float:
            seconds = ours(make(what, count), lesson).seconds
            theirs = stock(
                make(f"{what} tuned", max(sample, cores())), TUNED, cores(), count, lesson
            )
            row(f"nncourse grade {what}", count, seconds)
            row("  nbgrader autograde, tuned", count, theirs, f"{theirs / seconds:.1f} times ours")
            return round(theirs / seconds, 1)

        def maker(lesson: str, pool: list[Simulated]) -> Maker:
            return lambda name, count: class_of(template, name, lesson, pool[:count])

        further = {
            "messy": beside_tuned("06, messy", LESSON, size, maker(LESSON, messy_class(size))),
            "asserts": beside_tuned("ps1", "ps1", size, partial(user_guide_class, template)),
        }
        for lesson in TRAINING_LESSONS if each else ():
            pool = simulate(lesson, each, messy=False)
            further[lesson[:2]] = beside_tuned(lesson, lesson, each, maker(lesson, pool))

        big = ours(class_of(template, "large", LESSON, students), LESSON)
        row("nncourse grade 06", large, big.seconds, f"{big.megabytes:.0f} MB")
        for lesson in [name for name in lessons if each and name not in TRAINING_LESSONS]:
            other = class_of(template, lesson, lesson, simulate(lesson, each, messy=False))
            row(f"nncourse grade {lesson}", each, ours(other, lesson).seconds)

    equal, by_design, unexplained = max(counts, key=lambda count: count[2])
    report(
        f"Simulated submissions on {cores()} cores. Of the sample's test cells, {equal} score the "
        f"same, {by_design} differ by partial credit or stand-ins, and {unexplained} otherwise",
        ["Command", "Submissions", "Seconds", "ms each", ""],
        rows,
        {
            "ratio": round(ratios[0], 1),
            "ratio_tuned": round(ratios[1], 1),
            **{f"ratio_tuned_{name}": ratio for name, ratio in further.items()},
            "seconds": round(first.seconds, 2),
            "scores_equal": equal,
            "scores_higher_by_design": by_design,
            "scores_unexplained": unexplained,
            "ms_each": round(1000 * first.seconds / size, 1),
            "ms_each_large": round(1000 * big.seconds / large, 1),
            "megabytes_large": round(big.megabytes),
        },
    )


if __name__ == "__main__":
    main()
