"""What `nbgrader generate_assignment`, `generate_feedback` and `export` write in this course."""

from pathlib import Path
from typing import Any

from nbconvert.exporters import Exporter, NotebookExporter
from nbgrader.api import Gradebook
from nbgrader.converters.base import NbGraderException
from nbgrader.plugins import ExportPlugin
from traitlets import default

from autograder.classroom.course.current import open_lesson
from autograder.classroom.course.publishing import publish
from autograder.classroom.export import Rows, write_table
from autograder.classroom.folder import Course
from autograder.classroom.marking.class_grades import ClassGrades
from autograder.classroom.pages.feedback import Pages
from autograder.errors import UserError
from helpers.formats import NewerFormat

COLUMNS = (
    "assignment duedate timestamp student_id last_name first_name email "
    "raw_score late_submission_penalty score max_score status"
)


class BuiltRelease(NotebookExporter):
    """Builds the release as `nncourse build` does, and leaves nbgrader nothing to convert.

    nbgrader's own run deletes the release when it fails, and fails if a graded lesson gains a cell.
    Making the exporter is the last hook that it offers before it deletes anything.
    """

    def __init__(self, parent: Any, **kw: Any) -> None:
        super().__init__(parent=parent, **kw)
        folders, parent.assignments = parent.assignments, {}
        try:
            course = Course.open(self.config.CourseDirectory.root)
            for name in sorted(Path(folder).name for folder in folders):
                current = open_lesson(course, name, self.log.warning)
                for note in publish(course, current.lesson, current.data):
                    self.log.warning(note)
                self.log.info(f"release/{name} is up to date.")
        except (UserError, NewerFormat) as error:
            self.log.error(str(error))
            raise NbGraderException(str(error)) from None


class FeedbackPage(Exporter):
    """Gives the page of `nncourse feedback`. nbgrader's own shows the hidden tests."""

    def __init__(self, **kw: Any) -> None:
        super().__init__(**kw)
        self._pages: dict[str, Pages] = {}

    @default("file_extension")
    def _file_extension_default(self) -> str:
        return ".html"

    def from_filename(self, filename: str, resources: Any = None, **kw: Any) -> Any:
        lesson, student = resources["nbgrader"]["assignment"], resources["nbgrader"]["student"]
        if lesson not in self._pages:
            course = Course.open(self.config.CourseDirectory.root)
            self._pages[lesson] = Pages(ClassGrades(course, lesson))
        pages = self._pages[lesson]
        grade = pages.class_grades.student(student)
        if grade.result is None:
            raise UserError(f"{student}'s work or its tests have changed: run `nncourse grade`.")
        return pages.html(grade), resources | {"output_extension": ".html"}


class GradeTable(ExportPlugin):
    """nbgrader's columns, quoted, under the late policy, and empty where there is no score."""

    def export(self, gradebook: Gradebook) -> None:
        course = Course.open(self.config.CourseDirectory.root)
        rows: Rows = [[*COLUMNS.split()]]
        names = {student.id: student for student in gradebook.students}
        for lesson in course.lessons():
            if (self.assignment and lesson not in self.assignment) or not course.students(lesson):
                continue
            class_grades = ClassGrades(course, lesson)
            for s in class_grades.everyone():
                if self.student and s.id not in map(str, self.student):
                    continue
                known = names.get(s.id)
                name = (known.last_name, known.first_name) if known else (s.person.name, "")
                due = class_grades.policy.due(lesson, class_grades.extensions.get(s.id))
                dates = (str(due or ""), str(s.handed_in or ""))
                scores = (s.earned, s.penalty, s.so_far)
                rows.append(
                    [lesson, *dates, s.id, *name, s.person.email, *scores, s.max_score, s.state]
                )
        write_table(Path(self.to or "grades.csv"), rows)
