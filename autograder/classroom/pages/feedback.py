"""One self-contained page for each student, and a zip of them that the LMS takes.

A page is made from the grader's result, which holds nothing of a hidden case, and never from the
outputs of a notebook.
"""

import zipfile
from dataclasses import dataclass
from pathlib import Path

from autograder.classroom.folder import Course
from autograder.classroom.lms.download import EXCHANGE_FILES
from autograder.classroom.lms.records import Receipt
from autograder.classroom.marking.class_grades import ClassGrades
from autograder.classroom.marking.student_grade import StudentGrade
from autograder.classroom.pages.rendering import last_section, page
from autograder.content.lesson import Lesson
from autograder.content.questions import Question, answer_key
from autograder.files import write_if_changed
from autograder.grading.pictures import PictureFolder, Pictures, with_pictures
from autograder.grading.results import results_folder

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


class Pages:
    """Makes the pages of one lesson."""

    def __init__(self, class_grades: ClassGrades) -> None:
        self.class_grades = class_grades
        by_hand = [question for question in class_grades.questions if question.by_hand]
        self._asked = {
            question.name: _wording(class_grades.built, question) for question in by_hand
        }

    def html(self, grade: StudentGrade) -> str:
        given = grade.result.answers if grade.result else {}
        results = results_folder(self.class_grades.course.root, self.class_grades.lesson)
        pictures = PictureFolder(results, grade.id).read()
        return page(
            "feedback.html",
            title=self.class_grades.built.entry.title,
            student=grade,
            answers={q.name: _answer(q, given, pictures) for q in self.class_grades.questions},
            asked=self._asked,
            outcomes=OUTCOMES,
        )


def _wording(lesson: Lesson, question: Question) -> str:
    """Return a task's own text, or else the question in the cell above the answer."""
    cell, cells = lesson.cell(question), lesson.notebook(question.notebook).cells
    if question.kind == "task":
        return cell.released
    above = cells[: cells.index(cell)][-1:]
    return last_section(above[0].released) if above and above[0].role == "prose" else ""


def _answer(question: Question, answers: dict[str, str], pictures: Pictures) -> str:
    texts = (answers.get(answer_key(question.notebook, cell)) for cell in question.answers)
    text = "\n\n".join(filter(None, texts))
    return with_pictures(text, pictures) if question.kind in ("written", "task") else text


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
                for page_file in path.parent.glob("*.html"):
                    page_file.unlink()  # it would describe work that has been replaced
                continue
            content = pages.html(grade).encode(errors="replace")
            write_if_changed(path, content)
            address_page(course, grade.id, lesson)
            if (path.parent / EXCHANGE_FILES[-1]).exists():
                # A student's Fetch Feedback button asks for a page for each notebook.
                for notebook in class_grades.built.notebooks:
                    write_if_changed(path.with_name(f"{notebook.name}.html"), content)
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
