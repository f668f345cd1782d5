"""Tells the instructor who has no grade yet, and what would give them one."""

from collections import Counter, defaultdict

from autograder.classroom.course.policy import EVERYONE_ELSE, handed_in_heading
from autograder.classroom.folder import SETTINGS_FILE
from autograder.classroom.marking.class_grades import ClassGrades
from autograder.classroom.marking.student_grade import StudentGrade

_BLANK_TIME = '"YYYY-MM-DD HH:MM"'


def listed(counts: Counter[str]) -> str:
    return ", ".join(f"{count} {what}" for what, count in counts.most_common())


def what_is_left(class_grades: ClassGrades, grades: list[StudentGrade]) -> list[str]:
    states: Counter[str] = Counter(grade.state for grade in grades)
    lines = [f"Students: {listed(states)}. Only marked work has a grade."]
    if states["not yet graded"]:
        lines.append("The work or the tests have changed: run `nncourse grade`.")
    unmarked = (
        m for g in grades if g.state == "not yet marked" for m in g.marks if m.score is None
    )
    if any(mark.question.by_hand for mark in unmarked):
        lines.append("Mark the written answers in `nncourse formgrader`, or pass --no-written.")
    lines += [f"{grade.id}: {cause}." for grade in grades for cause in grade.held]
    if again := [grade.id for grade in grades if grade.to_mark_again]:
        lines.append(
            f"Resubmitted after marking: {', '.join(again)}. "
            "In the formgrader, change each old mark or press its Resolve button."
        )
    return lines + _times_to_give(class_grades, [s for s in grades if s.no_time])


def _times_to_give(class_grades: ClassGrades, waiting: list[StudentGrade]) -> list[str]:
    """Return lines that can be pasted into the settings file."""
    if not waiting:
        return []
    heading = handed_in_heading(class_grades.lesson)
    lines = [f"The late penalty needs these hand-in times. Fill them in, in {SETTINGS_FILE}"]
    if class_grades.lesson in class_grades.policy.handed_in:
        lines[0] += f", under {heading}:"
    else:
        lines = [f"{lines[0]}:", heading]
    if not class_grades.record.adapter.is_lms:
        note = f"# These {len(waiting)} came with no time. Add a line for each late one, by id."
        return [*lines, note, f'"{EVERYONE_ELSE}" = {_BLANK_TIME}  # everyone else']
    by_cause = defaultdict(list)
    for grade in waiting:
        by_cause[grade.no_time].append(f'"{grade.id}" = {_BLANK_TIME}  # {grade.person.name}')
    for cause, entries in by_cause.items():
        lines += [f"# {cause[0].upper()}{cause[1:]}.", *entries]
    return lines
