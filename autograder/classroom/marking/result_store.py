"""A lesson's grades in a course: which are up to date, and how new ones are stored.

The result file is written last, so a grader that is killed leaves work either done or still to do.
"""

import contextlib
import shutil
import sys
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock, Timeout

from autograder.classroom.dates import read_date
from autograder.classroom.folder import Course
from autograder.classroom.store.scores import Entry, Gradebook
from autograder.errors import UserError
from autograder.files import write_if_changed
from autograder.grading.autograded import stamp
from autograder.grading.exam import code_digest, load_exam
from autograder.grading.intake.submission import TIMESTAMP, read_folder
from autograder.grading.job import Graded, Job
from autograder.grading.limits import Limits
from autograder.grading.results import Result, read_result, results_folder

_BATCH = 50
_LONGEST_TIMESTAMP = 100


class ResultStore:
    """Use it in a `with`. It holds the lesson's lock, so a second grader waits for the first."""

    def __init__(
        self, course: Course, lesson: str, limits: Limits, say: Callable[[str], None] = print
    ) -> None:
        if not course.release(lesson).is_file():
            raise UserError(
                f"The course has no release of {lesson}. Add it with `nncourse init {course.root}`."
            )
        self.course, self.lesson, self.limits = course, lesson, limits
        self._exam = load_exam(lesson, course.release(lesson).read_bytes())
        self._tests_digest = self._exam.digest(course.seed, limits)
        self._folder = results_folder(course.root, lesson)
        self._unwritten: list[Entry] = []
        self._say = say

    def __enter__(self) -> "ResultStore":
        self._folder.mkdir(parents=True, exist_ok=True)
        with contextlib.ExitStack() as stack:
            lock = FileLock(self._folder / ".lock")
            try:
                stack.enter_context(lock.acquire(timeout=0))
            except Timeout:
                self._say(f"Waiting for another grader of {self.lesson} to finish.")
                stack.enter_context(lock.acquire())
            self._gradebook = Gradebook(self.course.gradebook_file, self.lesson)
            stack.callback(self._gradebook.close)
            stack.callback(self._flush)
            self._cleanup = stack.pop_all()
        return self

    def __exit__(self, *error: object) -> None:
        self._cleanup.close()

    def job(self, student: str) -> Job:
        files = read_folder(self.course.submitted(student, self.lesson))
        digests = self._tests_digest, code_digest(self.lesson)
        return Job(files, self.lesson, self._exam.release, self.course.seed, self.limits, *digests)

    def up_to_date(self, student: str) -> Result | None:
        """Return the stored result if it holds for today's files and tests."""
        result, notebook = self._stored(student), self._notebook(student)
        if not result or result.tests_digest != self._tests_digest or not notebook.is_file():
            return None
        if result.work_digest != self.job(student).files.digest():
            return None
        if stamp(result).encode() not in notebook.read_bytes():
            return None
        self._enter(student, result, before=None)  # The gradebook may have been restored.
        return result

    def store(self, student: str, graded: Graded) -> None:
        notebook, before = self._notebook(student), self._stored(student)
        # nbgrader copies a student's other files here, and from here to pages that people open.
        for stray in notebook.parent.glob("*"):
            if stray.is_dir() and not stray.is_symlink():
                shutil.rmtree(stray)
            else:
                if sys.platform == "win32":  # It cannot delete what nbgrader made read-only.
                    stray.chmod(0o644)
                stray.unlink()
        write_if_changed(notebook, graded.notebook)
        self._enter(student, graded.result, before)

    def to_mark_again(self) -> set[str]:
        self._flush()
        return self._gradebook.marked_before_resubmitting()

    def forget_all_but(self, students: list[str]) -> None:
        kept = {self._file(student) for student in students}
        for path in set(self._folder.glob("*.json")) - kept:
            path.unlink()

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
        write_if_changed(self._notebook(student).with_name(TIMESTAMP), path.read_bytes())
        return moment.astimezone(UTC) if moment.tzinfo else moment

    def _stored(self, student: str) -> Result | None:
        try:
            return read_result(self._file(student))
        except (FileNotFoundError, UserError):
            return None

    def _file(self, student: str) -> Path:
        return self._folder / f"{student}.json"

    def _notebook(self, student: str) -> Path:
        return self.course.autograded(student, self.lesson) / f"{self.lesson}.ipynb"
