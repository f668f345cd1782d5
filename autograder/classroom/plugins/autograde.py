"""The way in for plain `nbgrader autograde` and the formgrader's button."""

from pathlib import Path
from typing import Any

import nbformat
from nbgrader.converters.base import NbGraderException
from nbgrader.preprocessors import NbGraderPreprocessor

from autograder.classroom.course.current import open_lesson
from autograder.classroom.folder import Course
from autograder.classroom.marking.result_store import ResultStore
from autograder.errors import UserError
from autograder.grading.job import Graded, grade
from helpers.formats import NewerFormat


class GradeSubmission(NbGraderPreprocessor):
    """Grades a submission as `nncourse grade` does, and returns the rebuilt notebook.

    It takes the place of all nbgrader's own steps, which stop at a copied cell and trust outputs.
    """

    _last: tuple[tuple[str, str], Graded] | None = None

    def preprocess(
        self, nb: nbformat.NotebookNode, resources: dict[str, Any]
    ) -> tuple[nbformat.NotebookNode, dict[str, Any]]:
        names = resources["nbgrader"]
        work = names["student"], names["assignment"]
        # nbgrader asks for one notebook at a time, and a submission is graded as a whole.
        if self._last is None or self._last[0] != work:
            self._last = work, self._grade(*work)
        notebook = self._last[1].notebooks[names["notebook"]]
        return nbformat.reads(notebook.decode(), as_version=4), resources

    def _grade(self, student: str, lesson: str) -> Graded:
        try:
            course = Course.open(Path.cwd())  # nbgrader has moved to the course's root.
            current = open_lesson(course, course.find_lesson(lesson), self.log.warning)
            with ResultStore(course, current, course.limits, self.log.info) as stored:
                graded = grade(stored.job(student))
                stored.store(student, graded)
        except (UserError, NewerFormat) as error:
            raise NbGraderException(str(error)) from None
        for note in graded.result.notes:
            self.log.warning("%s: %s", student, note)
        return graded
