"""Makes a course folder, and updates those of its lessons that nobody has edited or been given."""

from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from autograder.classroom.course import editions
from autograder.classroom.course.current import open_lesson
from autograder.classroom.course.migration import migrate
from autograder.classroom.course.publishing import publish
from autograder.classroom.folder import NBGRADER_CONFIG, SETTINGS_FILE, Course
from autograder.classroom.store.cells import record_cells
from autograder.classroom.store.database import create_gradebook
from autograder.content.sources import Sources
from autograder.errors import UserError
from autograder.files import write_if_changed
from autograder.shipped import masters


@dataclass(frozen=True)
class Prepared:
    course: Course
    changed: list[str]
    notes: list[str]


def init_course(folder: Path, lessons: list[str] | None = None) -> Course:
    return prepare_course(folder, lessons).course


def prepare_course(folder: Path, lessons: list[str] | None = None) -> Prepared:
    done = Prepared(_make_folder(Path(folder)), [], [])
    if done.course.needs_migration:
        migrate(done.course, done.notes.append)
    for name in lessons or masters.lesson_names():
        _deliver(masters.sources(name), done)
    for name in done.course.lessons():
        try:
            current = open_lesson(done.course, name, done.notes.append)
        except UserError as error:  # A draft of the instructor's must not hold up the rest.
            done.notes.append(str(error))
            continue
        # The release or the gradebook may have been deleted.
        done.notes.extend(record_cells(done.course, current.lesson))
        done.notes.extend(publish(done.course, current.lesson, current.data))
    return done


def _deliver(newest: Sources, done: Prepared) -> None:
    course, name = done.course, newest.name
    own, original = editions.own_sources(course, name), editions.original_sources(course, name)
    if original is None and own.notebooks and not own.same_as(newest):
        done.notes.append(f"source/{name} is your own, so our lesson of that name is left out.")
    elif original and not own.notebooks:
        exercises = own.exercises or original.exercises
        editions.replace_sources(course, Sources(name, own.files | original.files, exercises))
        done.changed.append(name)
    elif newest.same_as(original):
        return
    elif original and (editions.is_frozen(course, name) or not own.same_as(original)):
        done.notes.append(f"Kept your {name}. `nncourse upgrade {name}` previews a newer edition.")
    else:
        kept = Sources(name, {}, {}) if original else own
        merged = Sources(name, kept.files | newest.files, kept.exercises | newest.exercises)
        editions.replace_sources(course, merged)
        editions.keep_original(course, newest)
        done.changed.append(name)


def _make_folder(folder: Path) -> Course:
    if folder.is_file():
        raise UserError(f"{folder} is a file. Name a folder for the course.")
    if not (folder / SETTINGS_FILE).exists():
        if (folder / NBGRADER_CONFIG).exists():
            raise UserError(f"{folder} is another nbgrader course. Name a new folder.")
        folder.mkdir(parents=True, exist_ok=True)
        if not any(folder.iterdir()):
            folder.chmod(0o700)  # it will hold solutions and grades
    for name in (SETTINGS_FILE, NBGRADER_CONFIG):
        if not (folder / name).exists():
            template = files("autograder.classroom") / "templates" / f"{name}.txt"
            write_if_changed(folder / name, template.read_bytes())
    course = Course.open(folder)
    course.make_seed()
    if not course.gradebook_file.exists():
        create_gradebook(course)
    return course
