"""The commands that change lessons: `build` and `upgrade`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from autograder.classroom.folder import Course

app = typer.Typer()


@app.command()
def build(
    lessons: Annotated[list[str] | None, typer.Argument(help="Default: every lesson.")] = None,
    course: Annotated[Path | None, typer.Option(help="The course folder.")] = None,
) -> None:
    """Build a course's lessons from its source/ and test them; in a checkout, the project's."""
    from autograder.classroom.folder import SETTINGS_FILE, Course

    if course or Path(SETTINGS_FILE).exists():
        _build_course(Course.open(course or Path()), lessons or [])
        return
    from autograder.shipped import build as builder
    from autograder.shipped.masters import find_lesson, lesson_names

    changed = builder.build([find_lesson(lesson) for lesson in lessons or lesson_names()])
    for path in changed:
        print(f"Wrote {path.relative_to(builder.CHECKOUT)}")
    if not changed:
        print("Everything is up to date.")


@app.command()
def upgrade(
    lesson: Annotated[str, typer.Argument(help="A lesson, such as 04_cost or 4.")],
    course: Annotated[Path, typer.Option(help="The course folder.")] = Path(),
    apply: Annotated[bool, typer.Option("--apply", help="Take the newer edition.")] = False,
) -> None:
    """Show whose grade a newer edition of a lesson would change, and with --apply take it."""
    from autograder.classroom.folder import Course
    from autograder.classroom.marking import upgrade as upgrading
    from autograder.classroom.marking.terminal import upgrade_summary

    opened = Course.open(course)
    name = opened.find_lesson(lesson)
    if (found := upgrading.preview(opened, name)) is None:
        print(f"{name} is the latest edition.")
        return
    print("\n".join(upgrade_summary(name, found)))
    if not apply:
        print(f"Nothing has changed. To take it: nncourse upgrade {name} --apply --course {course}")
        return
    upgrading.apply(opened, found)
    print(f"{name} is now the newer edition, with your edits.")


def _build_course(course: "Course", lessons: list[str]) -> None:
    from autograder.classroom.course.current import open_lesson, tell
    from autograder.classroom.course.publishing import publish
    from autograder.classroom.marking.terminal import lesson_summary

    for name in [course.find_lesson(lesson) for lesson in lessons] or course.lessons():
        current = open_lesson(course, name)
        for note in publish(course, current.lesson, current.data):
            tell(note)
        print("\n".join(lesson_summary(current.lesson)))
