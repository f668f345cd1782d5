"""The instructor's commands. Each imports what it needs, so that `--help` is quick."""

import os
from collections import Counter
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from autograder.classroom.folder import Course
    from autograder.classroom.marking.class_grades import ClassGrades

app = typer.Typer()
Lesson = Annotated[str, typer.Argument(help="A lesson, such as 04_cost or 4, or an assignment.")]
Folder = Annotated[Path, typer.Option("--course", help="The course folder.")]
Written = Annotated[bool, typer.Option(help="Count what is marked by hand.")]
HERE = Path()


class Format(StrEnum):
    csv = "csv"
    canvas = "canvas"
    moodle = "moodle"


@app.command()
def init(
    folder: Annotated[Path, typer.Argument(help="The course folder.")],
    demo: Annotated[int, typer.Option(min=0, max=5000, help="Add simulated students.")] = 0,
) -> None:
    """Make an nbgrader course, or update the lessons in one that are not yet in use."""
    from autograder.classroom.course.setup import prepare_course
    from autograder.classroom.simulation.demo import add_demo_class

    done = prepare_course(folder)
    _say(*done.notes)
    _say(f"Wrote {', '.join(done.changed)}." if done.changed else "No lesson was changed.")
    if demo:
        add_demo_class(done.course, demo)
        _say(
            f"A simulated class has handed in every lesson. Its downloads are in {folder / 'demo'}."
        )
    _say(f"Deadlines go in {folder / 'course.toml'}.")
    _say(
        f"Next: nncourse {'grade 04_cost' if demo else 'handout 01_why_networks'} --course {folder}"
    )


@app.command()
def handout(
    lesson: Lesson,
    folder: Folder = HERE,
    exchange: Annotated[bool, typer.Option(help="Release on JupyterHub, not as a zip.")] = False,
    reveal: Annotated[bool, typer.Option(help="Go on though earlier lessons are open.")] = False,
) -> None:
    """Pack a lesson for students' own machines and Colab, or release it on JupyterHub."""
    from autograder.classroom.handout import releasable, write_handout

    course, lesson = _open(folder, lesson)
    if not exchange:
        _say(f"Give students {write_handout(course, lesson, reveal)}")
        return
    from nbgrader.apps import ReleaseAssignmentApp

    releasable(course, lesson, reveal, "--exchange ")
    os.chdir(course.root)
    ReleaseAssignmentApp.launch_instance([lesson, "--force", f"--ReleaseInOrder.reveal={reveal}"])


@app.command("import")
def import_(
    lesson: Lesson,
    path: Annotated[Path, typer.Argument(help="A download (zip or folder), or a roster alone.")],
    folder: Folder = HERE,
    roster: Annotated[Path | None, typer.Option(help="A roster or the LMS's sheet (CSV).")] = None,
    older: Annotated[bool, typer.Option("--older", help="Let older work replace newer.")] = False,
) -> None:
    """Take in a Canvas or Moodle download, or a folder of work."""
    from autograder.classroom.lms.importing import import_work
    from autograder.classroom.marking.outstanding import listed

    course, lesson = _open(folder, lesson)
    done = import_work(course, lesson, path, roster, older)
    if download := done.download:
        kind = download.adapter.download_title
        counts = Counter({outcome: len(ids) for outcome, ids in done.students.items()})
        _say(f"Read a {kind}. Students: {listed(counts)}.")
        _say(f"What became of each of its {len(download.fates)} files: {done.log}")
        _say_list("To look at", download.problems)
        _say_list("Kept the newer work already here; --older replaces it", done.students["older"])
    else:
        _say(f"Read the roster {path}.")
    _say_list("Handed in nothing", [f"{person.name} ({person.id})" for person in done.absent])


@app.command()
def formgrader(
    lesson: Annotated[str | None, typer.Argument(help="Default: a list of lessons.")] = None,
    folder: Folder = HERE,
    browser: Annotated[bool, typer.Option(help="Open a browser window.")] = True,
    port: Annotated[int, typer.Option(help="The first port to try.")] = 8888,
) -> None:
    """Open nbgrader's formgrader, to mark the written answers."""
    from autograder.classroom.folder import Course
    from autograder.classroom.marking.formgrader import open_formgrader

    course = Course.open(folder)
    open_formgrader(course, course.find_lesson(lesson) if lesson else None, browser, port)


@app.command()
def feedback(lesson: Lesson, folder: Folder = HERE, written: Written = True) -> None:
    """Write a page for each student, and pack the pages for the LMS."""
    from autograder.classroom.marking.outstanding import what_is_left
    from autograder.classroom.pages.feedback import write_feedback

    class_grades = _class_grades(folder, lesson, written)
    done = write_feedback(class_grades)
    _say(f"Wrote {len(done.pages)} pages under {class_grades.course.root / 'feedback'}.")
    _say(f"To upload: {done.archive}")
    unsent = [f"{s.person.name} ({s.id})" for s in done.to_send]
    _say_list("With no upload in the LMS to attach the page to, so send it by hand", unsent)
    _say(*what_is_left(class_grades, done.grades))


@app.command()
def report(lesson: Lesson, folder: Folder = HERE) -> None:
    """Write one page on how the class did, and who needs attention."""
    from autograder.classroom.pages.report import write_report

    _say(f"Wrote {write_report(_class_grades(folder, lesson))}")


@app.command()
def export(
    lesson: Lesson,
    to: Annotated[Path, typer.Option(help="The CSV file to write.")],
    folder: Folder = HERE,
    format: Annotated[Format, typer.Option(case_sensitive=False)] = Format.csv,
    column: Annotated[str, typer.Option(help="The assignment's name in Canvas.")] = "",
    written: Written = True,
) -> None:
    """Write the grades, for a spreadsheet or for upload to Canvas or Moodle."""
    from autograder.classroom.export import export_grades
    from autograder.classroom.marking.outstanding import what_is_left

    class_grades = _class_grades(folder, lesson, written)
    done = export_grades(class_grades, to, format, column)
    _say(f"Wrote {to}.", *done.notes, *what_is_left(class_grades, done.grades))


@app.command()
def hub(
    folder: Annotated[Path, typer.Argument(help="Where the hub is to live.")],
    instructor: Annotated[str, typer.Option(help="The instructor's system account.")],
    group: Annotated[str, typer.Option(help="The students' system group.")] = "students",
    course: Annotated[
        Path | None, typer.Option(help="Put what this course has handed out in the wheel.")
    ] = None,
) -> None:
    """Write a JupyterHub configuration and the student wheel."""
    from autograder.classroom.folder import Course
    from autograder.classroom.hub import write_hub

    wheel = write_hub(folder, instructor, group, Course.open(course) if course else None)
    _say(f"Wrote {wheel.parent / 'jupyterhub_config.py'} and {wheel}.")


def _open(folder: Path, lesson: str) -> tuple["Course", str]:
    from autograder.classroom.folder import Course

    course = Course.open(folder)
    return course, course.find_lesson(lesson)


def _class_grades(folder: Path, lesson: str, written: bool = True) -> "ClassGrades":
    from autograder.classroom.marking.class_grades import ClassGrades

    return ClassGrades(*_open(folder, lesson), written)


def _say(*lines: str) -> None:
    for line in lines:
        # Names come from students, and a terminal obeys control characters.
        print("".join(character if character.isprintable() else " " for character in line))


def _say_list(title: str, items: list[str]) -> None:
    if items:
        _say(f"{title} ({len(items)}):", *(f"  {item}" for item in items))
