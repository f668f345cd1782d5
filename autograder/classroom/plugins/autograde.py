"""The way in for plain `nbgrader autograde` and the formgrader's button."""

from pathlib import Path
from typing import Any

import nbformat
from nbgrader.converters.base import NbGraderException
from nbgrader.preprocessors import NbGraderPreprocessor

from autograder.authoring.masters import find_lesson
from autograder.classroom.folder import Course
from autograder.classroom.marking.result_store import ResultStore
from autograder.errors import UserError
from autograder.grading.job import grade
from autograder.grading.limits import Limits


class GradeSubmission(NbGraderPreprocessor):
    """Grades a submission as `nncourse grade` does, and returns the rebuilt notebook.

    It takes the place of all nbgrader's own steps, which stop at a copied cell and trust outputs.
    """

    def preprocess(
        self, nb: nbformat.NotebookNode, resources: dict[str, Any]
    ) -> tuple[nbformat.NotebookNode, dict[str, Any]]:
        student = resources["nbgrader"]["student"]
        try:
            course = Course.open(Path.cwd())  # nbgrader has moved to the course's root.
            lesson = find_lesson(resources["nbgrader"]["assignment"])
            with ResultStore(
                course, lesson, Limits(sandbox=course.sandbox), self.log.info
            ) as stored:
                graded = grade(stored.job(student))
                stored.store(student, graded)
        except UserError as error:
            raise NbGraderException(str(error)) from None
        for note in graded.result.notes:
            self.log.warning("%s: %s", student, note)
        return nbformat.reads(graded.notebook.decode(), as_version=4), resources
