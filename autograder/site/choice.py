"""Which lessons a site holds, and what that choice gives away."""

from autograder.errors import UserError
from autograder.shipped.masters import find_lesson, lesson_names, load


def choose_lessons(requests: list[str]) -> list[str]:
    """Return, in order, the lessons meant by texts such as "1-4,9". None at all means every one."""
    every, chosen = lesson_names(), set()
    for part in ",".join(requests).split(",") if requests else ():
        start, dash, end = part.partition("-")
        first, last = find_lesson(start), find_lesson(end if dash else start)
        if first > last:
            raise UserError(
                f"The range {part.strip()!r} runs backwards: put the earlier lesson first."
            )
        chosen |= {lesson for lesson in every if first <= lesson <= last}
    return sorted(chosen) or every


def revealed_by(lessons: list[str]) -> list[str]:
    """Return the lessons whose answers these lessons carry in their `earlier` cells."""
    carried = {name for lesson in lessons for name in load(lesson).earlier}
    return [lesson for lesson in lesson_names() if carried & load(lesson).answers.keys()]
