"""Works out grades from grading, marking, the roster and the late policy."""

from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from autograder.classroom.course.current import open_lesson
from autograder.classroom.course.policy import EVERYONE_ELSE, by_student, read_policy
from autograder.classroom.dates import read_date
from autograder.classroom.folder import Course
from autograder.classroom.lms.records import Receipt, Record, class_list, directory_of, load_record
from autograder.classroom.marking.student_grade import Mark, State, StudentGrade
from autograder.classroom.people import Person
from autograder.classroom.store.marks import Marking, Markings, read_markings
from autograder.content.questions import Question
from autograder.errors import UserError
from autograder.grading.intake.submission import TIMESTAMP, read_folder
from autograder.grading.results import Result, read_result, results_folder


class ClassGrades:
    """Looks up grades in one lesson. With `written=False`, hand-marked questions do not count."""

    def __init__(self, course: Course, lesson: str, written: bool = True) -> None:
        self.course, self.lesson = course, lesson
        self.built = open_lesson(course, lesson).lesson
        self.questions = [q for q in self.built.questions if written or not q.by_hand]
        self.points = {question.name: question.points for question in self.questions}
        self.record: Record = load_record(course, lesson)
        if self.record.unfinished:
            raise UserError(f"An import of {lesson} did not finish. Import the download again.")
        self.people = class_list(course, lesson, self.record)
        self.policy = read_policy(course)
        known = directory_of(self.people)
        self.extensions, self.handed_in = (
            by_student(getattr(self.policy, name).get(lesson, {}), known, f"{name}.{lesson}")
            for name in ("extensions", "handed_in")
        )

    def everyone(self) -> list[StudentGrade]:
        if not self.course.students(self.lesson):
            raise UserError(
                f"Nobody has handed in {self.lesson} yet. Take work in with `nncourse import`."
            )
        markings = read_markings(self.course, self.lesson)
        return [self._grade(id, markings[id]) for id in self.people]

    def student(self, id: str) -> StudentGrade:
        return self._grade(id, read_markings(self.course, self.lesson, id)[id])

    def _grade(self, id: str, markings: Markings) -> StudentGrade:
        person, folder = self.people.get(id, Person(id)), self.course.submitted(id, self.lesson)
        blank = [Mark(question, None) for question in self.questions]
        if not folder.is_dir():
            return StudentGrade(id, person, "absent", blank, attention=["handed in nothing"])
        stored = results_folder(self.course.root, self.lesson) / f"{id}.json"
        result = read_result(stored) if stored.exists() else None
        if result is None or self._is_stale(id, result):
            todo = "new work or changed tests: run nncourse grade"
            return StudentGrade(id, person, "not yet graded", blank, attention=[todo])
        receipt = self.record.receipts.get(id, Receipt())
        attention = result.attention + receipt.problems
        entered = {question.name: _entered(question, markings) for question in self.questions}
        if outdated := [name for name, marking in entered.items() if marking.outdated]:
            attention.append(f"the manual mark for {', '.join(outdated)} is for earlier work")
        if not person.listed:
            attention.append("not on the roster")
        marks = [_mark(question, result, entered[question.name]) for question in self.questions]
        excess = [
            f"the manual mark of {score:g} for {name} is above its {self.points[name]:g} points; "
            "lower it, or give the rest as extra credit"
            for name, marking in entered.items()
            if (score := marking.score or 0) > self.points[name]
        ]
        attention += excess
        held = excess + [
            f"mark {mark.name} in `nncourse formgrader`, since {mark.result.held}"
            for mark in marks
            if mark.result and mark.result.held and mark.score is None
        ]
        state: State = "marked"
        if outdated or any(mark.score is None for mark in marks):
            state = "not yet marked" if result.status == "graded" else result.status
        time, no_time = self._time(id, person, folder), ""
        lateness = self.policy.lateness(self.lesson, self.extensions.get(id), time, receipt.late)
        has_points = state == "not yet marked" or (
            state == "marked" and any(m.score for m in marks)
        )
        if lateness.percent is None and has_points:
            attention.append(no_time := self._why_no_time(id, receipt))
            state = "lateness unknown" if state == "marked" else state
        return StudentGrade(
            id,
            person,
            state,
            marks,
            result,
            lateness,
            attention,
            time,
            no_time,
            bool(outdated),
            held,
        )

    def _why_no_time(self, id: str, receipt: Receipt) -> str:
        due = self.policy.due(self.lesson, self.extensions.get(id))
        return self.record.adapter.why_no_time(self.lesson, bool(receipt.late), bool(due))

    def _is_stale(self, id: str, result: Result) -> bool:
        # nbgrader's own autograde removes these, and then stops, if the student renamed a file.
        if not any(self.course.autograded(id, self.lesson).glob("*.ipynb")):
            return True
        if result.status == "graded" and result.tests_digest != self.built.scoring:
            return True
        return result.work_digest != read_folder(self.course.submitted(id, self.lesson)).digest()

    def _time(self, id: str, person: Person, folder: Path) -> datetime | None:
        """Return when the work came in: by the instructor's word, the LMS's or the exchange's."""
        if id in self.handed_in:
            return self.handed_in[id]
        if text := self.record.worksheet_time(id, person):
            return datetime.fromisoformat(text)
        try:
            with (folder / TIMESTAMP).open(encoding="utf-8", errors="replace") as file:
                time = read_date(file.read(200), TIMESTAMP)
        except (OSError, UserError):
            return None if self.record.adapter.is_lms else self.handed_in.get(EVERYONE_ELSE)
        return time if time.tzinfo else time.replace(tzinfo=UTC)  # as nbgrader reads it


def _entered(question: Question, markings: Markings) -> Marking:
    """The formgrader takes a mark on the graded cell, and comments on the answers."""
    cells = dict.fromkeys([*question.answers, question.cell])
    comments = filter(None, (markings[question.notebook, cell].comment for cell in cells))
    return replace(markings[question.notebook, question.cell], comment="\n\n".join(comments))


def _mark(question: Question, result: Result, marking: Marking) -> Mark:
    if marking.outdated:
        marking = Marking()
    score = result.auto_score(question) if marking.score is None else marking.score
    if score is not None:
        score = None if score > question.points else round(score + marking.extra, 6)
    by_hand = marking.score is not None or bool(marking.extra)
    return Mark(question, score, by_hand, marking.comment, result.exercises.get(question.name))
