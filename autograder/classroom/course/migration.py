"""Brings a course from before it owned its lessons up to date, with every grade as it was.

Such a course has source/ and release/, but no exercises/ or editions/, and results in format 1.
"""

import contextlib
import json
import shutil
import tarfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from filelock import FileLock

from autograder.classroom.course import editions
from autograder.classroom.folder import DELIVERED, Course
from autograder.classroom.keeping import read_json, set_aside
from autograder.classroom.store.cells import recorded_points
from autograder.content.building import build_lesson
from autograder.content.cells import LessonNotebook, as_file, cell_id
from autograder.content.lesson import Lesson
from autograder.content.questions import answer_key
from autograder.content.scoring_rules import score_alike
from autograder.content.sources import Sources
from autograder.files import write_all, write_if_changed
from autograder.grading.results import result_from, results_folder
from autograder.shipped.lessons import known_checks

_UNREADABLE = (OSError, ValueError, KeyError, TypeError, AttributeError)


def migrate(course: Course, say: Callable[[str], None]) -> None:
    """Give the course its own copy of each lesson's exercises. It can be stopped and run again."""
    record = course.root / DELIVERED
    with FileLock(course.root / ".migration.lock"):
        if not record.exists():
            return
        digests = read_json(record).get("digests", {})
        for original in first_edition():
            name = original.name
            has_it = f"source/{name}/{name}.ipynb" in digests
            if has_it and not editions.read_history(course, name).migrated:
                _adopt(course, original, say)
        record.rename(set_aside(course, record))
    say("The course now keeps its own exercises, in exercises/. No upgrade will change them.")


def carry_over(course: Course, lesson: Lesson) -> Lesson:
    """Convert the results of a migrated lesson that is being built for the first time."""
    original = editions.original_sources(course, lesson.name)
    if original is None:
        return lesson
    # Those results came from our edition's tests, whatever source/ said.
    ours = build_lesson(original, course.seed, known_checks=known_checks(lesson.name)).lesson
    same_questions = [q.cell for q in ours.questions] == [q.cell for q in lesson.questions]
    still_valid = same_questions and score_alike(replace(ours, questions=lesson.questions), lesson)
    for path in results_folder(course.root, lesson.name).glob("*.json"):
        with contextlib.suppress(*_UNREADABLE):  # `grade` writes a damaged one anew.
            _convert_result(course, lesson, path, still_valid)
    earlier = list(ours.notebooks)
    with contextlib.suppress(*_UNREADABLE):
        release = course.release(lesson.name).read_text(encoding="utf-8")
        texts = ["".join(cell["source"]) for cell in json.loads(release)["cells"]]
        earlier.append(LessonNotebook(lesson.name, release, texts))
    notebooks = lesson.notebooks
    for before in earlier:
        notebooks = [each.after(before) if each.name == before.name else each for each in notebooks]
    return replace(lesson, notebooks=notebooks)


def first_edition() -> list[Sources]:
    """Return the lessons as such a course had them. The shipped ones may have moved on since."""
    lessons: dict[str, Sources] = {}
    with tarfile.open(Path(__file__).with_name("first_edition.tar.xz")) as archive:
        for member in archive:
            name, folder, file = member.name.split("/")
            lesson = lessons.setdefault(name, Sources(name, {}, {}))
            if content := archive.extractfile(member):
                (lesson.files if folder == "source" else lesson.exercises)[file] = content.read()
    return list(lessons.values())


def _adopt(course: Course, original: Sources, say: Callable[[str], None]) -> None:
    name = original.name
    editions.keep_original(course, original)
    own = editions.own_sources(course, name).exercises
    write_all(course.exercises(name), original.exercises | own)
    with contextlib.suppress(*_UNREADABLE):  # Then the release gave no grades either.
        if moved := _move_points_to_source(course, name):
            say(f"{name}: the points that release/ gave to {moved} are now in source/ too.")
    editions.write_history(course, name, editions.History(migrated=True))


def _move_points_to_source(course: Course, name: str) -> str:
    """Points used to be read from the release, where they may have been edited by hand."""
    source, recorded = course.source(name), recorded_points(course, name)
    released = _points(json.loads(course.release(name).read_bytes()))
    edited = {id: points for id, points in released.items() if recorded.get(id, points) != points}
    document = json.loads(source.read_bytes())
    cells = [cell for cell in document["cells"] if cell_id(cell) in edited]
    if cells:
        shutil.copy2(source, set_aside(course, source))
        for cell in cells:
            cell["metadata"]["nbgrader"]["points"] = edited[cell_id(cell)]
        write_if_changed(source, as_file(document))
    return ", ".join(map(cell_id, cells))


def _points(notebook: dict[str, Any]) -> dict[str, float]:
    marks = (cell["metadata"].get("nbgrader", {}) for cell in notebook["cells"])
    return {mark["grade_id"]: mark["points"] for mark in marks if mark.get("grade")}


def _convert_result(course: Course, lesson: Lesson, path: Path, still_valid: bool) -> None:
    fields = json.loads(path.read_bytes())
    if fields.pop("format") != 1:
        return
    answers = {"written_answer": fields.pop("written_answer")}
    result = result_from(fields)
    # Format 1 kept the student's code only in the notebook for the formgrader.
    with contextlib.suppress(*_UNREADABLE):
        graded = course.autograded(path.stem, lesson.name) / f"{lesson.name}.ipynb"
        cells = (c for c in json.loads(graded.read_bytes())["cells"] if c["id"] in result.exercises)
        answers |= {cell["id"]: "".join(cell["source"]) for cell in cells}
    keyed = {answer_key(lesson.name, id): text for id, text in answers.items() if text}
    result = replace(result, answers=keyed)
    points = {name: exercise.max_score for name, exercise in result.exercises.items()}
    if still_valid and result.tests_digest and points == lesson.points:
        result = replace(result, tests_digest=lesson.scoring, limits=course.limits.chosen)
    write_if_changed(path, result.to_json().encode())
