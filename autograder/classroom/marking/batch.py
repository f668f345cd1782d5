"""Grade a lesson's submissions on an executor. One submission never stops the others."""

import logging
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import nullcontext
from dataclasses import dataclass
from itertools import islice

from autograder.classroom.course.current import open_lesson
from autograder.classroom.folder import Course
from autograder.classroom.marking.result_store import ResultStore
from autograder.errors import UserError
from autograder.grading.job import Graded, failed, grade
from autograder.grading.limits import Limits
from autograder.grading.pools import LocalPool, cores
from autograder.grading.results import Result

_SECOND_TRIES = 2


@dataclass(frozen=True)
class Outcome:
    """`results` covers every student with a submission; those in `graded_now` were new work.

    Those in `to_mark_again` have manual marks that were given to work since replaced.
    """

    results: dict[str, Result]
    graded_now: list[str]
    to_mark_again: set[str]


class Observer:
    """Hears how a batch is going."""

    def say(self, message: str) -> None:
        pass

    def advance(self, done: int, total: int) -> None:
        pass


def grade_lesson(
    course: Course,
    lesson: str,
    executor: Executor | None = None,
    limits: Limits | None = None,
    observer: Observer | None = None,
    in_flight: int | None = None,
    force: bool = False,
) -> Outcome:
    """Grade what is new or changed. At most `in_flight` submissions are in memory at a time."""
    limits, observer = limits or course.limits, observer or Observer()
    current = open_lesson(course, lesson, observer.say)
    with ResultStore(course, current, limits, observer.say) as stored:
        students = course.students(lesson)
        stored.forget_all_but(students)
        results = {s: result for s in students if not force and (result := stored.up_to_date(s))}
        to_grade = [student for student in students if student not in results]
        with nullcontext(executor) if executor else LocalPool(len(to_grade)) as pool:
            finished = _graded(stored, pool, to_grade, in_flight or 3 * cores())
            for done, (student, graded) in enumerate(finished, start=1):
                stored.store(student, graded)
                results[student] = graded.result
                observer.advance(done, len(to_grade))
        return Outcome({s: results[s] for s in students}, to_grade, stored.to_mark_again())


def grade_unstored(stored: ResultStore, students: list[str]) -> dict[str, Result]:
    """Grade these students, and leave the course as it is."""
    with LocalPool(len(students)) as pool:
        finished = _graded(stored, pool, students, 3 * cores())
        return {student: graded.result for student, graded in finished}


def _graded(
    stored: ResultStore, pool: Executor, students: list[str], in_flight: int
) -> Iterator[tuple[str, Graded]]:
    waiting, unlucky = iter(students), []
    running: dict[Future[Graded], str] = {}
    while True:
        for student in islice(waiting, in_flight - len(running)):
            running[pool.submit(grade, stored.job(student))] = student
        if not running:
            break
        for future in wait(running, return_when=FIRST_COMPLETED).done:
            student = running.pop(future)
            if _fault(future):
                unlucky.append(student)
            else:
                yield student, future.result()
    # A worker that dies takes other jobs with it, so each of those is tried again alone.
    for student in unlucky:
        yield student, _graded_alone(stored, pool, student)


def _graded_alone(stored: ResultStore, pool: Executor, student: str) -> Graded:
    job = stored.job(student)
    for _ in range(_SECOND_TRIES):
        future = pool.submit(grade, job)
        if (error := _fault(future)) is None:
            return future.result()
    assert error
    logging.getLogger(__name__).error("Could not grade %s.", student, exc_info=error)
    return failed(job, error)


def _fault(future: Future[Graded]) -> BaseException | None:
    """Return what a job died of. A `UserError` holds for every job, so it ends the batch."""
    if future.cancelled():
        raise UserError("The cluster has gone. What was graded is kept: run `grade` again.")
    error = future.exception()
    if isinstance(error, UserError):
        raise error
    return error
