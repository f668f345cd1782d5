"""One self-contained page for each student, and a zip of them that the LMS takes.

A page is made from the grader's result, which holds nothing of a hidden case, and never from the
outputs of a notebook.
"""

import json
import zipfile
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import Path

from autograder.classroom.folder import Course
from autograder.classroom.lms.download import EXCHANGE_FILES
from autograder.classroom.lms.records import Receipt
from autograder.classroom.marking.class_grades import ClassGrades
from autograder.classroom.marking.student_grade import StudentGrade
from autograder.classroom.pages.rendering import last_section, page
from autograder.files import write_if_changed
from autograder.grading.program.template import WRITTEN_ID

OUTCOMES = {
    "passed": "Passed",
    "wrong": "Wrong result",
    "error": "Raised an error",
    "timeout": "Took too long",
    "not_attempted": "Not attempted",
}


@dataclass(frozen=True)
class Written:
    """The students who got a page, all grades, the zip, and whose page the LMS cannot take."""

    pages: list[str]
    grades: list[StudentGrade]
    archive: Path
    to_send: list[StudentGrade]


def lesson_title(class_grades: ClassGrades) -> str:
    first = class_grades.course.released_cells(class_grades.lesson)[0]["source"]
    return first.partition("\n")[0].lstrip("# ")


class Pages:
    """Makes the pages of one lesson."""

    def __init__(self, class_grades: ClassGrades) -> None:
        self.class_grades = class_grades
        self.title = lesson_title(class_grades)

    @cached_property
    def question(self) -> str:
        cells = self.class_grades.course.released_cells(self.class_grades.lesson)
        asked = (one["source"] for one, after in pairwise(cells) if after.get("id") == WRITTEN_ID)
        return last_section(next(asked, ""))

    def html(self, grade: StudentGrade) -> str:
        return page(
            "feedback.html",
            title=self.title,
            student=grade,
            code=self._code(grade.id),
            question=self.question,
            written_id=WRITTEN_ID,
            outcomes=OUTCOMES,
        )

    def _code(self, student: str) -> dict[str, str]:
        """Return the student's answers as the grader found them, by exercise."""
        lesson = self.class_grades.lesson
        graded = self.class_grades.course.autograded(student, lesson) / f"{lesson}.ipynb"
        cells = json.loads(graded.read_bytes())["cells"]
        answers = (cell for cell in cells if cell.get("id") in self.class_grades.points)
        return {cell["id"]: "".join(cell["source"]) for cell in answers}


def write_feedback(class_grades: ClassGrades) -> Written:
    course, lesson, lms = class_grades.course, class_grades.lesson, class_grades.record.adapter
    grades, pages = class_grades.everyone(), Pages(class_grades)
    archive = course.root / "uploads" / f"{lesson}_feedback.zip"
    done = Written([], grades, archive, [])
    archive.parent.mkdir(exist_ok=True)
    draft = archive.with_suffix(".draft")
    with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as packed:
        for grade in grades:
            path = course.feedback(grade.id, lesson) / f"{lesson}.html"
            if grade.result is None:
                path.unlink(missing_ok=True)  # it would describe work that has been replaced
                continue
            content = pages.html(grade).encode(errors="replace")
            write_if_changed(path, content)
            address_page(course, grade.id, lesson)
            receipt = class_grades.record.receipts.get(grade.id, Receipt())
            if name := lms.feedback_name(lesson, grade.id, receipt.name, receipt.upload):
                packed.writestr(name, content)
            else:
                done.to_send.append(grade)
            done.pages.append(grade.id)
    draft.replace(archive)
    return done


def address_page(course: Course, student: str, lesson: str) -> None:
    """Put beside a page the files by which nbgrader's exchange delivers it, if there are any."""
    for name in EXCHANGE_FILES:
        if (source := course.submitted(student, lesson) / name).is_file():
            write_if_changed(course.feedback(student, lesson) / name, source.read_bytes())
