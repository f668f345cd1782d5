"""A lesson's grades in a course: which are up to date, and how new ones are stored.

The result file is written last, so a grader that is killed leaves work either done or still to do.
"""

import contextlib
import shutil
import sys
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path

from autograder.classroom.course.current import Current
from autograder.classroom.course.editions import lesson_lock
from autograder.classroom.dates import read_date
from autograder.classroom.folder import Course
from autograder.classroom.store.scores import Entry, Gradebook
from autograder.errors import UserError
from autograder.files import write_all, write_if_changed
from autograder.grading.autograded import autograded_notebooks, stamp
from autograder.grading.intake.submission import TIMESTAMP, read_folder
from autograder.grading.job import Graded, Job, engine_digest
from autograder.grading.limits import Limits
from autograder.grading.pictures import PictureFolder
from autograder.grading.results import Result, read_result, results_folder

_BATCH = 50
_LONGEST_TIMESTAMP = 100


class ResultStore:
    """To store, use it in a `with`. That locks the lesson, so a second grader waits its turn."""

    def __init__(
        self, course: Course, current: Current, limits: Limits, say: Callable[[str], None] = print
    ) -> None:
        self.course, self.lesson, self.limits = course, current.lesson.name, limits
        self._built, self._data = current.lesson, current.data
        self._folder = results_folder(course.root, self.lesson)
        self._unwritten: list[Entry] = []
        self._say = say

    def __enter__(self) -> "ResultStore":
        self._folder.mkdir(parents=True, exist_ok=True)
        with contextlib.ExitStack() as stack:
            stack.enter_context(lesson_lock(self.course, self.lesson, self._say))
            self._gradebook = Gradebook(self.course, self._built)
            stack.callback(self._gradebook.close)
            stack.callback(self._flush)
            self._cleanup = stack.pop_all()
        return self

    def __exit__(self, *error: object) -> None:
        self._cleanup.close()

    def job(self, student: str) -> Job:
        files = read_folder(self.course.submitted(student, self.lesson))
        return Job(files, self._built, self.limits, self._data, engine_digest())

    def valid(self, student: str) -> Result | None:
        """Return the stored result if it holds for today's files and tests."""
        result = self._stored(student)
        if not result or result.tests_digest != self._built.scoring:
            return None
        files = read_folder(self.course.submitted(student, self.lesson))
        return result if result.work_digest == files.digest() else None

    def up_to_date(self, student: str) -> Result | None:
        """Return the result if it needs no grading, with the formgrader's view of it refreshed."""
        result = self.valid(student)
        pictures = PictureFolder(self._folder, student)
        if (
            not result
            or result.limits != self.limits.chosen
            or not pictures.has_all(result.answers)
        ):
            return None
        folder, wanted = self.course.autograded(student, self.lesson), stamp(self._built, result)
        paths = [folder / f"{notebook.name}.ipynb" for notebook in self._built.notebooks]
        if not all(path.is_file() and wanted.encode() in path.read_bytes() for path in paths):
            notebooks = autograded_notebooks(self._built, result, pictures.read())
            self._write_notebooks(student, notebooks)
        self._enter(student, result, before=None)  # The gradebook may have been restored.
        return result

    def store(self, student: str, graded: Graded) -> None:
        before = self._stored(student)
        self._write_notebooks(student, graded.notebooks)
        PictureFolder(self._folder, student).write(graded.pictures)
        self._enter(student, graded.result, before)

    def to_mark_again(self) -> set[str]:
        self._flush()
        return self._gradebook.marked_before_resubmitting()

    def forget_all_but(self, students: list[str]) -> None:
        kept = {self._file(student) for student in students}
        for path in set(self._folder.glob("*.json")) - kept:
            PictureFolder(self._folder, path.stem).write({})
            path.unlink()

    def _write_notebooks(self, student: str, notebooks: dict[str, bytes]) -> None:
        folder = self.course.autograded(student, self.lesson)
        # nbgrader copies a student's other files here, and from here to pages that people open.
        for stray in folder.glob("*"):
            if stray.is_dir() and not stray.is_symlink():
                shutil.rmtree(stray)
            else:
                if sys.platform == "win32":  # It cannot delete what nbgrader made read-only.
                    stray.chmod(0o644)
                stray.unlink()
        write_all(folder, {f"{name}.ipynb": content for name, content in notebooks.items()})

    def _enter(self, student: str, result: Result, before: Result | None) -> None:
        self._unwritten.append(Entry(student, result, self._submitted_at(student), before))
        if len(self._unwritten) >= _BATCH:
            self._flush()

    def _flush(self) -> None:
        entries, self._unwritten = self._unwritten, []
        self._gradebook.record(entries)
        for entry in entries:
            write_if_changed(self._file(entry.student), entry.result.to_json().encode())

    def _submitted_at(self, student: str) -> datetime | None:
        """Return the time for nbgrader's own tools, which also look for it beside the notebook."""
        path = self.course.submitted(student, self.lesson) / TIMESTAMP
        if path.is_symlink() or not path.is_file() or path.stat().st_size > _LONGEST_TIMESTAMP:
            return None
        try:
            moment = read_date(path.read_text("utf-8-sig", "replace"), TIMESTAMP)
        except UserError:
            return None  # The late policy reads the same file, and reports the fault.
        write_if_changed(
            self.course.autograded(student, self.lesson) / TIMESTAMP, path.read_bytes()
        )
        return moment.astimezone(UTC) if moment.tzinfo else moment

    def _stored(self, student: str) -> Result | None:
        try:
            return read_result(self._file(student))
        except (FileNotFoundError, UserError):
            return None

    def _file(self, student: str) -> Path:
        return self._folder / f"{student}.json"
