"""Keeps release/ the same as a built lesson."""

import json
from pathlib import Path

from autograder.classroom.folder import Course
from autograder.classroom.keeping import set_aside
from autograder.content.cells import text_and_points
from autograder.content.lesson import Lesson, digest
from autograder.content.sources import read_files
from autograder.files import write_all
from autograder.grading.execution.environments import environment
from helpers.checking import graded_with
from helpers.checking.catalogue import BESIDE


def released_files(lesson: Lesson, sources: dict[str, bytes]) -> dict[str, bytes]:
    notebooks = {f"{each.name}.ipynb": each.release.encode() for each in lesson.notebooks}
    return notebooks | {name: sources[name] for name in lesson.files}


def publish(
    course: Course, lesson: Lesson, sources: dict[str, bytes], previous: Lesson | None = None
) -> list[str]:
    """Write the release. A file that was edited there is set aside, and a note says where."""
    folder, files, notes = course.release(lesson.name).parent, released_files(lesson, sources), []
    for name, content in read_files(folder).items():
        if content == files.get(name):
            continue
        if not any(_was_released(name, content, each) for each in (lesson, previous) if each):
            kept = (folder / name).rename(set_aside(course, folder / name))
            notes.append(
                f"release/{lesson.name}/{name} had been edited, and only source/ counts. "
                f"That version is now {kept}."
            )
        elif name not in files:
            (folder / name).unlink()
    write_all(folder, files)
    # With these beside it, `check` in either notebook follows this course's edition.
    for beside in (folder, course.source(lesson.name).parent):
        _write_checks(beside / BESIDE, lesson)
    return notes


def grades_with(course: Course) -> graded_with.GradedWith:
    found = environment(course.limits)
    return graded_with.GradedWith(found.python, found.numpy, found.modules())


def publish_environment(course: Course, lesson: Lesson) -> None:
    """Tell `check` in the release what is graded with. That may take installing it first."""
    if lesson.entry.exercises:
        folder = course.release(lesson.name).parent / BESIDE
        write_all(folder, {graded_with.FILE: grades_with(course).text.encode()})


def _write_checks(folder: Path, lesson: Lesson) -> None:
    checks = {f"{lesson.name}.json": lesson.checks_text.encode()} if lesson.entry.exercises else {}
    for path in folder.glob("*.json"):
        if path.name not in checks:
            path.unlink()
    if checks:
        write_all(folder, checks)


def _was_released(name: str, content: bytes, lesson: Lesson) -> bool:
    releases = [each.release for each in lesson.notebooks if f"{each.name}.ipynb" == name]
    if not releases:
        return lesson.files.get(name) == digest(content)
    try:
        return _wording(content) == _wording(releases[0])
    except (ValueError, KeyError, TypeError):
        return False


def _wording(notebook: bytes | str) -> list[tuple[str, float | None]]:
    return [text_and_points(cell) for cell in json.loads(notebook)["cells"]]
