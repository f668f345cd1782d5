"""The commands `grade` and `check`."""

import json
import os
import sys
import textwrap
from contextlib import closing, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from autograder.errors import UserError
from autograder.grading.limits import THREAD_VARIABLES

app = typer.Typer()
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object, for scripts.")]


@app.command()
def check(
    notebooks: Annotated[list[str], typer.Argument(help="Your own lesson notebooks.")],
    as_json: AsJson = False,
) -> None:
    """Run a notebook's visible checks, with no browser. Exit 1 unless all of them pass."""
    from autograder.checkup import check_notebook
    from autograder.classroom.marking.terminal import printable

    report, faults = {}, []
    for notebook in notebooks:
        try:
            results = check_notebook(Path(notebook))
        except UserError as error:
            faults.append(str(error))
            continue
        report[notebook] = {
            name: {"status": result.status, "mistake": result.mistake, "message": result.message}
            for name, result in results.items()
        }
        if as_json:
            continue
        passed = sum(result.status == "passed" for result in results.values())
        print(printable(f"{notebook}: {passed} of {len(results)} passed"))
        for name, result in results.items():
            print(f"  {result.status.replace('_', ' '):<14}{name}")
            if result.status not in ("passed", "not_attempted"):
                print(textwrap.indent(textwrap.fill(printable(result.message), 82), " " * 18))
    if as_json:
        print(json.dumps(report))
    if faults:
        raise UserError("\n".join(faults))
    if any(entry["status"] != "passed" for found in report.values() for entry in found.values()):
        raise typer.Exit(1)


@app.command()
def grade(
    lesson: Annotated[str, typer.Argument(help="Such as 4, 04_cost or an assignment of yours.")],
    course: Annotated[Path, typer.Option(help="The course's folder.")] = Path(),
    as_json: AsJson = False,
    force: Annotated[bool, typer.Option("--force", help="Grade unchanged work again.")] = False,
    no_sandbox: Annotated[
        bool, typer.Option("--no-sandbox", help="Let students' code do all that you can.")
    ] = False,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run the jobs on this Dask cluster.")
    ] = None,
) -> None:
    """Grade a lesson's new and changed submissions against hidden tests."""
    for variable in THREAD_VARIABLES:  # There is already a worker for each core.
        os.environ.setdefault(variable, "1")
    from autograder.classroom.folder import Course
    from autograder.classroom.marking.batch import grade_lesson
    from autograder.classroom.marking.terminal import ProgressBar, summary
    from autograder.grading.execution.environments import environment
    from autograder.grading.pools import cluster, cores

    opened = Course.open(course)
    lesson = opened.find_lesson(lesson)
    limits = replace(opened.limits, sandbox=opened.sandbox and not no_sandbox)
    if not scheduler:  # A worker of a cluster prepares its own.
        environment(limits)
    bar = ProgressBar(lesson)
    place = cluster(scheduler, bar.say) if scheduler else nullcontext((None, cores()))
    with closing(bar), place as (executor, width):
        outcome = grade_lesson(opened, lesson, executor, limits, bar, 3 * width, force)
    print("\n".join(summary(lesson, outcome)), file=sys.stderr if as_json else sys.stdout)
    if as_json:
        students = {student: result.summary() for student, result in outcome.results.items()}
        print(json.dumps({"lesson": lesson, "students": students}))
