"""Hands a lesson out, once it gives away nothing that students are still working on."""

import io
import json
import tempfile
import zipfile
from datetime import UTC, datetime
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

from autograder.classroom.course import editions
from autograder.classroom.course.current import Current, Say, open_lesson, tell
from autograder.classroom.course.policy import read_policy
from autograder.classroom.course.publishing import (
    grades_with,
    publish,
    publish_environment,
    released_files,
)
from autograder.classroom.folder import SETTINGS_FILE, Course
from autograder.classroom.pages.rendering import page
from autograder.content.cells import INSTALL_ID, LessonNotebook
from autograder.content.code import behaviour, definitions_in
from autograder.content.lesson import Lesson, digest
from autograder.content.wheel import build_student_wheel
from autograder.errors import UserError
from autograder.files import write_if_changed


def releasable(
    course: Course, name: str, reveal: bool, options: str = "", say: Say = tell
) -> Current:
    """Return the lesson with its release up to date, or raise if it must not go out yet."""
    current = open_lesson(course, name, say)
    lesson = current.lesson
    built = (editions.last_built(course, other) for other in course.lessons() if other != name)
    others = [other for other in built if other]
    _refuse_namesakes(course, lesson, others)
    if not reveal:
        _refuse_revealing(course, lesson, others, options)
    for note in publish(course, lesson, current.data) + _outdated_copies(lesson, others):
        say(note)
    publish_environment(course, lesson)
    return current


def note_handout(course: Course, lesson: Lesson) -> str:
    """Record that students have the lesson. Return the stamp of the checks that it needs."""
    history = editions.read_history(course, lesson.name)
    checks = digest([version("nncourse"), lesson.checks_text, grades_with(course).text])[:10]
    if not history.handouts or not history.handouts[-1].endswith(checks):
        history.handouts.append(f"{lesson.name}-{len(history.handouts) + 1}-{checks}")
        editions.write_history(course, lesson.name, history)
    return history.handouts[-1]


def write_wheel(course: Course, folder: Path) -> Path:
    """Write the student wheel, with the checks of the lessons handed out so far."""
    checks: dict[str, str] = {}
    stamps = []
    for name in course.lessons():
        if editions.is_handed_out(course, name):
            lesson = editions.last_built(course, name) or open_lesson(course, name).lesson
            checks |= {name: lesson.checks_text} if lesson.entry.exercises else {}
            stamps += editions.read_history(course, name).handouts
    return build_student_wheel(folder, checks, stamps, course=grades_with(course))


def write_handout(course: Course, name: str, reveal: bool, say: Say = tell) -> Path:
    """Write one zip with the release, how to start, and the student wheel if that is needed."""
    current = releasable(course, name, reveal, say=say)
    lesson, stamp = current.lesson, note_handout(course, current.lesson)
    contents, wheel = released_files(lesson, current.data), ""
    if needing := [notebook for notebook in lesson.notebooks if notebook.uses_our_helpers]:
        with tempfile.TemporaryDirectory() as scratch:
            path = write_wheel(course, Path(scratch))
            wheel, contents[path.name] = path.name, path.read_bytes()
        contents |= {f"{each.name}.ipynb": _installing(each, wheel, stamp) for each in needing}
    names = [f"{notebook.name}.ipynb" for notebook in lesson.notebooks]
    readme = page("handout.txt", lesson=name, notebooks=names, wheel=wheel, has_data=lesson.files)
    contents.setdefault("README.txt", readme.encode())
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for file, content in contents.items():
            archive.writestr(
                f"{name}/{file}", content, zipfile.ZIP_STORED if file == wheel else None
            )
    write_if_changed(course.handout(name), packed.getvalue())
    return course.handout(name)


def _installing(notebook: LessonNotebook, wheel: str, stamp: str) -> bytes:
    """Return the notebook with a cell that installs the wheel, above its other code."""
    code = (files("autograder.classroom") / "templates" / "install_cell.py.txt").read_text("utf-8")
    cell: dict[str, object] = {
        "cell_type": "code",
        "id": INSTALL_ID,
        "metadata": {"tags": ["demo"], "jupyter": {"source_hidden": True}},
        "source": f"{code}_install_checks({wheel!r}, {stamp!r})",
        "execution_count": None,
        "outputs": [],
    }
    document = notebook.document()
    document["cells"].insert([each.is_code for each in notebook.cells].index(True), cell)
    return json.dumps(document, indent=1).encode()


def _given(lesson: Lesson) -> dict[str, str]:
    """Return the functions and classes that the release spells out."""
    cells = [cell for notebook in lesson.notebooks for cell in notebook.cells]
    texts = [cell.released for cell in cells if cell.is_code and cell.role != "answer"]
    return {name: source for text in texts for name, source in definitions_in(text).items()}


def _refuse_revealing(course: Course, lesson: Lesson, others: list[Lesson], options: str) -> None:
    if not any(notebook.uses_our_helpers for notebook in lesson.notebooks):
        return  # Then a `sigmoid` in it is its own.
    policy, given, still_open = read_policy(course), _given(lesson), []
    entries = {entry.name: entry for entry in [*lesson.neighbours, *(o.entry for o in others)]}
    for name, entry in sorted(entries.items()):
        closes, shown = policy.closes(name), ", ".join(n for n in entry.exercises if n in given)
        if shown and (closes is None or closes > datetime.now(UTC)):
            state = f"is open until {closes:%Y-%m-%d %H:%M %Z}" if closes else "has no deadline"
            still_open.append(f"  {name} {state} ({shown})")
    if still_open:
        heading = f"{lesson.name} holds the solutions of lessons that are still open:"
        raise UserError(
            "\n".join([heading, *still_open])
            + f"\nWait for their deadlines in {SETTINGS_FILE}, or say that you mean it: "
            f"nncourse handout {lesson.name} {options}--reveal"
        )


def _refuse_namesakes(course: Course, lesson: Lesson, others: list[Lesson]) -> None:
    """`check` finds an exercise by its name alone."""
    for other in others:
        shared = set(lesson.entry.exercises).intersection(other.entry.exercises)
        if shared and editions.is_handed_out(course, other.name):
            raise UserError(
                f"{lesson.name} and {other.name} both have an exercise named {min(shared)}, and "
                "students' checks could not tell them apart. Rename it here."
            )


def _outdated_copies(lesson: Lesson, others: list[Lesson]) -> list[str]:
    given = _given(lesson)
    return [
        f"{lesson.name} carries its own `{cell.id}`, which differs from your solution in "
        f"{other.name}. It is graded with its own; to use yours, edit that cell too."
        for other in others
        for notebook in other.notebooks
        for cell in notebook.cells
        if cell.id in given
        and cell.id in other.entry.exercises
        and behaviour(given[cell.id]) != behaviour(definitions_in(cell.full).get(cell.id, ""))
    ]
