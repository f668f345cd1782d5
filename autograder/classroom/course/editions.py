"""What a course keeps about each lesson in editions/: what we gave it, and what it handed out."""

import contextlib
import shutil
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, field

from filelock import FileLock, Timeout

from autograder.classroom.folder import Course
from autograder.classroom.keeping import read_json, set_aside, write_json
from autograder.content.lesson import Lesson, built_file
from autograder.content.sources import Sources, read_files
from autograder.errors import UserError
from autograder.files import write_all


@dataclass
class History:
    """`handouts` has a stamp for each set of checks that students were given, the latest last.

    A `migrated` lesson comes from a course that kept no such record.
    """

    handouts: list[str] = field(default_factory=list)
    migrated: bool = False


def read_history(course: Course, lesson: str) -> History:
    stored = read_json(course.edition(lesson) / "history.json")
    return History(stored.get("handouts", []), stored.get("migrated", False))


def write_history(course: Course, lesson: str, history: History) -> None:
    write_json(course.edition(lesson) / "history.json", asdict(history))


def is_handed_out(course: Course, lesson: str) -> bool:
    has_zip = course.handout(lesson).exists()
    return bool(has_zip or read_history(course, lesson).handouts or course.students(lesson))


def is_frozen(course: Course, lesson: str) -> bool:
    """Say whether students may have the lesson, so that only its instructor may change it."""
    return is_handed_out(course, lesson) or read_history(course, lesson).migrated


def own_sources(course: Course, lesson: str) -> Sources:
    folder = course.source(lesson).parent
    return Sources(lesson, read_files(folder), read_files(course.exercises(lesson)), folder)


def original_sources(course: Course, lesson: str) -> Sources | None:
    """Return the shipped edition that the course's own was made from, if it was."""
    folder = course.edition(lesson) / "original"
    if not (files := read_files(folder / "source")):
        return None
    return Sources(lesson, files, read_files(folder / "exercises"))


def keep_original(course: Course, sources: Sources) -> None:
    folder = course.edition(sources.name) / "original"
    shutil.rmtree(folder, ignore_errors=True)
    write_all(folder / "exercises", sources.exercises)
    write_all(folder / "source", sources.files)


def replace_sources(course: Course, new: Sources) -> None:
    """Write a lesson's files. Any that held the instructor's edits is kept under superseded/."""
    own = own_sources(course, new.name)
    original = original_sources(course, new.name) or Sources(new.name, {}, {})
    for folder, before, ours, after in [
        (own.folder, own.files, original.files, new.files),
        (course.exercises(new.name), own.exercises, original.exercises, new.exercises),
    ]:
        for name, content in before.items():
            if content not in (after.get(name), ours.get(name)):
                shutil.copy2(folder / name, set_aside(course, folder / name))
            if name not in after:
                (folder / name).unlink()
        write_all(folder, after)


def last_built(course: Course, lesson: str) -> Lesson | None:
    path = built_file(course.root, lesson)
    if not path.exists():
        return None
    try:
        return Lesson.read(path.read_bytes(), path)
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise UserError(
            f"{path} is damaged ({error}). Restore it, or delete it and grade the lesson again."
        ) from error


@contextlib.contextmanager
def lesson_lock(course: Course, lesson: str, say: Callable[[str], None]) -> Iterator[None]:
    """Only one command at a time may build or grade a lesson."""
    course.edition(lesson).mkdir(parents=True, exist_ok=True)
    lock = FileLock(course.edition(lesson) / ".lock")
    try:
        held = lock.acquire(timeout=0)
    except Timeout:
        say(f"Waiting for another grader of {lesson} to finish.")
        held = lock.acquire()
    with held:
        yield
