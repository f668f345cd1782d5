"""Builds a course's lesson from its source/. Nothing is written unless all of it succeeds."""

import contextlib
from collections.abc import Callable
from dataclasses import replace
from fnmatch import fnmatch

from nbgrader.coursedir import CourseDirectory
from traitlets.config import Config
from traitlets.config.loader import PyFileConfigLoader

from autograder.classroom.course import editions, migration
from autograder.classroom.course.own_solutions import require_full_marks
from autograder.classroom.course.publishing import publish
from autograder.classroom.folder import NBGRADER_CONFIG, Course
from autograder.classroom.store.cells import record_cells
from autograder.content.building import Built, build_lesson
from autograder.content.code import behaviour
from autograder.content.lesson import Lesson, built_file
from autograder.content.sources import Sources
from autograder.errors import UserError
from autograder.files import write_if_changed
from autograder.grading.execution.environments import environment
from autograder.shipped.lessons import known_checks, neighbours


def rebuild(course: Course, sources: Sources, inputs: str, say: Callable[[str], None]) -> Lesson:
    name = sources.name
    previous = editions.last_built(course, name)
    if previous and previous.inputs == inputs:  # Another command has just built it.
        return previous
    # A shipped lesson's solutions are proved by the project's own tests.
    untouched = sources.same_as(editions.original_sources(course, name))
    if not untouched:
        environment(course.limits)  # A fault in the settings is not to be blamed on source/.
    try:
        built = draft(course, sources, previous, verify=not untouched)
    except UserError as error:
        raise UserError(f"source/{name} cannot be used as it is. {error}") from error
    lesson = replace(built.lesson, inputs=inputs)
    if previous is None and editions.read_history(course, name).migrated:
        lesson = migration.carry_over(course, lesson)
    notes = built.problems + record_cells(course, lesson)
    notes += publish(course, lesson, sources.files, previous)
    write_if_changed(built_file(course.root, name), lesson.stored)
    for note in notes + (_consequences(course, previous, lesson) if previous else []):
        say(f"{name}: {note}")
    return lesson


def draft(course: Course, sources: Sources, previous: Lesson | None, verify: bool = True) -> Built:
    """Return the lesson that these sources give, and change nothing in the course."""
    config = _nbgrader_config(course)
    sources = replace(sources, files=_released(sources.files, CourseDirectory(config=config)))
    with contextlib.chdir(course.root):  # nbgrader's settings name files from there.
        built = build_lesson(sources, course.seed, config, previous, known_checks(sources.name))
    lesson = replace(built.lesson, neighbours=neighbours(sources.name))
    if verify:
        require_full_marks(lesson, sources.data, course.limits)
    return replace(built, lesson=lesson)


def _nbgrader_config(course: Course) -> Config:
    if not (course.root / NBGRADER_CONFIG).exists():
        return Config()
    try:
        return PyFileConfigLoader(NBGRADER_CONFIG, str(course.root)).load_config()
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        raise UserError(f"{NBGRADER_CONFIG} does not run: {cause}") from error


def _released(files: dict[str, bytes], settings: CourseDirectory) -> dict[str, bytes]:
    def is_released(path: str) -> bool:
        parts = path.split("/")
        ignored = any(fnmatch(part, pattern) for part in parts for pattern in settings.ignore)
        return not ignored and any(fnmatch(parts[-1], pattern) for pattern in settings.include)

    return {path: content for path, content in files.items() if is_released(path)}


def _given(lesson: Lesson) -> list[tuple[str, str]]:
    """Return what students work with, apart from the prose."""
    cells = (cell for notebook in lesson.notebooks for cell in notebook.cells)
    return [(c.id, behaviour(c.released) * c.is_code) for c in cells if c.role != "prose"]


def _consequences(course: Course, before: Lesson, after: Lesson) -> list[str]:
    notes = []
    if before.scoring != after.scoring and course.students(after.name):
        notes.append("its scoring has changed, which makes the earlier grades stale.")
    checks_differ = before.checks_text.partition("\n")[2] != after.checks_text.partition("\n")[2]
    if (checks_differ or _given(before) != _given(after)) and editions.is_handed_out(
        course, after.name
    ):
        notes.append("students have other questions, code or checks than these. Hand it out again.")
    return notes
