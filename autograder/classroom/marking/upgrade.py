"""Takes a newer edition of a shipped lesson, after showing what that would do to grades."""

from dataclasses import dataclass, field

from autograder.classroom.course import editions
from autograder.classroom.course.current import Current, Say, open_lesson, tell
from autograder.classroom.course.merging import merge
from autograder.classroom.course.rebuilding import draft
from autograder.classroom.folder import Course
from autograder.classroom.marking.batch import grade_unstored
from autograder.classroom.marking.result_store import ResultStore
from autograder.classroom.store.marks import read_markings
from autograder.content.lesson import Lesson
from autograder.content.sources import Sources
from autograder.errors import UserError
from autograder.grading.results import Result
from autograder.shipped import masters


@dataclass(frozen=True)
class Upgrade:
    """`merged` is the newer edition with the instructor's edits, which won in `conflicts`.

    `grades` has the results before and after, of each student for whom they differ.
    """

    newer: Sources
    merged: Sources
    changes: list[str]
    conflicts: list[str]
    grades: dict[str, tuple[Result, Result]] = field(default_factory=dict)


def preview(course: Course, name: str, say: Say = tell) -> Upgrade | None:
    """Return what an upgrade would do, or None if the course has the latest edition."""
    now = open_lesson(course, name, say)
    original = editions.original_sources(course, name)
    if original is None or name not in masters.lesson_names():
        raise UserError(f"{name} is your own, so nncourse has no newer edition of it.")
    if original.same_as(newer := masters.sources(name)):
        return None
    merged, conflicts = merge(original, editions.own_sources(course, name), newer)
    try:
        built = draft(course, merged, now.lesson)
    except UserError as error:
        raise UserError(f"The newer {name} does not work with your edits. {error}") from error
    then = Current.of(built.lesson, merged)
    upgrade = Upgrade(newer, merged, _changes(now.lesson, then.lesson) + built.problems, conflicts)
    upgrade.changes.extend(_marks_too_high(course, then.lesson))
    if then.lesson.scoring != now.lesson.scoring:
        students, stored = course.students(name), ResultStore(course, now, course.limits, say)
        before = {student: found for student in students if (found := stored.valid(student))}
        before |= grade_unstored(stored, [student for student in students if student not in before])
        after = grade_unstored(ResultStore(course, then, course.limits, say), students)
        for student in students:
            if _marks(before[student]) != _marks(after[student]):
                upgrade.grades[student] = before[student], after[student]
    return upgrade


def apply(course: Course, upgrade: Upgrade, say: Say = tell) -> None:
    editions.replace_sources(course, upgrade.merged)
    editions.keep_original(course, upgrade.newer)
    open_lesson(course, upgrade.newer.name, say)


def _marks_too_high(course: Course, lesson: Lesson) -> list[str]:
    markings, lines = read_markings(course, lesson.name), []
    for q in lesson.questions:
        above = [s for s, m in markings.items() if (m[q.notebook, q.cell].score or 0) > q.points]
        if above:
            lines.append(
                f"Your mark for {q.name} would be above its maximum, and the grade would wait "
                f"until you correct it, for: {', '.join(sorted(above))}."
            )
    return lines


def _marks(result: Result) -> dict[str, tuple[float, float, bool]]:
    return {name: (e.score, e.max_score, bool(e.held)) for name, e in result.exercises.items()}


def _changes(before: Lesson, after: Lesson) -> list[str]:
    was, now = ({q.name: q for q in lesson.questions} for lesson in (before, after))
    changes = [f"Drops {name}." for name in was if name not in now]
    for name, question in now.items():
        marker = ", which everyone needs marked by hand" if question.by_hand else ""
        if name not in was:
            changes.append(f"Adds {name}, worth {question.points:g}{marker}.")
        elif was[name].points != question.points:
            changes.append(f"{name} is worth {question.points:g}, not {was[name].points:g}.")
    if not changes:
        rescored = before.scoring != after.scoring
        changes.append("Its tests change." if rescored else "Only its wording and teaching change.")
    return changes
