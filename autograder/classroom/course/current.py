"""A lesson as the course's source/ now has it. Every command starts here."""

import sys
from collections.abc import Callable
from dataclasses import dataclass

from autograder.classroom.course.editions import last_built, lesson_lock, own_sources
from autograder.classroom.folder import NBGRADER_CONFIG, Course
from autograder.content.lesson import Lesson, digest
from autograder.content.sources import Sources
from autograder.errors import UserError

Say = Callable[[str], None]


@dataclass(frozen=True)
class Current:
    """`data` has the files that are handed out beside the notebooks."""

    lesson: Lesson
    data: dict[str, bytes]

    @classmethod
    def of(cls, lesson: Lesson, sources: Sources) -> "Current":
        return cls(lesson, {file: sources.files[file] for file in lesson.files})


def tell(note: str) -> None:
    print(note, file=sys.stderr, flush=True)


def open_lesson(course: Course, name: str, say: Say = tell) -> Current:
    """Return the lesson, built again if its files have changed. An upgrade changes none of them."""
    if course.needs_migration:
        from autograder.classroom.course.migration import migrate

        migrate(course, say)
    sources = own_sources(course, name)
    if not sources.notebooks:
        raise UserError(f"{sources.folder} holds no notebook.")
    inputs, lesson = inputs_digest(course, sources), last_built(course, name)
    if lesson is None or lesson.inputs != inputs:
        # Building takes nbgrader, which is slower to import than a class is to grade.
        from autograder.classroom.course.rebuilding import rebuild

        with lesson_lock(course, name, say):
            lesson = rebuild(course, sources, inputs, say)
    return Current.of(lesson, sources)


def inputs_digest(course: Course, sources: Sources) -> str:
    # nbgrader's settings may name a header, a footer and templates for tests.
    shared = [course.root / NBGRADER_CONFIG, course.root / "autotests.yml"]
    shared += sorted(sources.folder.parent.glob("*.ipynb"))
    settings = [path.read_bytes() for path in shared if path.is_file()]
    return digest([sources.files, sources.exercises, course.seed, settings])
