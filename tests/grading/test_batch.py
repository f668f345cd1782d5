"""Whole classes: what is graded again, what survives, and what a kill or a rival leaves."""

import os
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

import psutil
import pytest

from autograder.classroom.folder import Course
from autograder.classroom.marking.batch import grade_lesson
from autograder.classroom.simulation.students import simulate, write_submissions
from autograder.errors import UserError
from autograder.grading import job
from autograder.grading.results import read_results, results_folder
from autograder.shipped import masters
from tests.support.submissions import (
    FILE,
    LESSON,
    WRONG_OUTPUT_DELTA,
    blank,
    cell,
    full_marks,
    grade_command,
    gradebook_scores,
    linux_only,
    open_gradebook,
    run_grade,
    set_points,
    solved,
    submit,
    wait_until,
)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_command_grades_a_messy_class_and_changes_no_submission(course):
    students = simulate(LESSON, 28)
    write_submissions(course, LESSON, students)
    before = contents(course.root / "submitted")
    report, book = run_grade(course), gradebook_scores(course)
    assert contents(course.root / "submitted") == before
    assert set(report) == set(book) == {student.id for student in students}
    for student in students:
        entry = report[student.id]
        assert set(entry) == {"status", "score", "max_score", "notes", "exercises"}
        if not student.readable:
            assert entry["status"] in ("unreadable", "missing") and entry["score"] is None
            assert set(book[student.id].values()) == {None}
            continue
        failing = {name for name, e in entry["exercises"].items() if e["status"] != "passed"}
        assert failing == set(student.mistakes)
        scores = {f"test_{name}": e["score"] for name, e in entry["exercises"].items()}
        assert book[student.id] == scores | {"written_answer": None}


def test_the_summary_lists_who_needs_a_person_and_why(course):
    submit(course, "ada", {FILE: solved()})
    submit(course, "bo", {"scan\x1b[2J.pdf": b"%PDF"})
    done = subprocess.run(grade_command(course), capture_output=True, text=True, check=True)
    assert "2/2" in done.stderr
    assert "1 graded, 1 missing (2 new or changed, 0 up to date)" in done.stdout
    assert "bo (missing): no notebook to grade: scan?[2J.pdf is a PDF" in done.stdout
    assert "ada" not in done.stdout


def test_only_new_or_changed_work_is_graded_again(course):
    for student in ("ada", "bo", "cy", "di"):
        submit(course, student, {FILE: solved()})
    first = grade_lesson(course, LESSON)
    submit(course, "ada", {"timestamp.txt": b"2027-03-01 12:00:00 +01:00"})
    again = grade_lesson(course, LESSON)
    assert (again.graded_now, again.results) == ([], first.results)
    with open_gradebook(course) as gradebook:
        assert gradebook.find_submission(LESSON, "ada").timestamp == datetime(2027, 3, 1, 11)

    submit(course, "bo", {FILE: blank()})
    removed = course.autograded("cy", LESSON) / FILE
    rebuilt = removed.read_bytes()
    removed.unlink()
    (results_folder(course.root, LESSON) / "di.json").write_text("{")
    submit(course, "ed", {FILE: solved()})
    assert grade_lesson(course, LESSON).graded_now == ["bo", "di", "ed"]
    assert removed.read_bytes() == rebuilt


def test_changed_tests_regrade_their_lesson(course):
    submit(course, "ada", {FILE: solved()})
    grade_lesson(course, LESSON)
    course.seed_file.write_text("12345")
    assert grade_lesson(Course.open(course.root), LESSON).graded_now == ["ada"]
    points = masters.load(LESSON).points["output_delta"] + 10
    set_points(course.release(LESSON), "test_output_delta", points)
    assert grade_lesson(Course.open(course.root), LESSON).graded_now == []
    set_points(course.source(LESSON), "test_output_delta", points)
    assert grade_lesson(Course.open(course.root), LESSON).results["ada"].score == full_marks() + 10


def test_a_restored_gradebook_is_filled_again_with_no_regrading(course):
    submit(course, "ada", {FILE: solved()})
    backup = course.gradebook_file.read_bytes()
    grade_lesson(course, LESSON)
    expected = gradebook_scores(course)
    course.gradebook_file.write_bytes(backup)
    assert grade_lesson(course, LESSON).graded_now == []
    assert gradebook_scores(course) == expected != {}


@pytest.mark.parametrize("second_try", ["crashes", "is unreadable"])
def test_a_resubmission_replaces_the_scores_and_keeps_manual_marks(course, second_try):
    submit(course, "ada", {FILE: solved()})
    grade_lesson(course, LESSON)
    where = ("written_answer", LESSON, LESSON, "ada")
    with open_gradebook(course) as gradebook:
        mark = gradebook.find_grade(*where)
        assert mark.needs_manual_grade
        mark.manual_score, mark.needs_manual_grade = 1.5, False
        gradebook.find_comment(*where).manual_comment = "Good."
        gradebook.db.commit()
    assert grade_lesson(course, LESSON, force=True).to_mark_again == set()

    notebook = solved(backprop="raise MemoryError")
    cell(notebook, "written_answer")["source"] = "Second thoughts."
    submit(course, "ada", {FILE: notebook if second_try == "crashes" else b"{"})
    assert grade_lesson(course, LESSON).to_mark_again == {"ada"}
    expected = 0 if second_try == "crashes" else None
    assert gradebook_scores(course)["ada"]["test_backprop"] == expected
    with open_gradebook(course) as gradebook:
        assert gradebook.find_grade(*where).manual_score == 1.5
        assert gradebook.find_comment(*where).comment == "Good."


@pytest.fixture
def unbroken(new_course, course):
    """Give the course a class, and return what one quiet run makes of the same class."""
    twin = new_course("twin")
    for each in (course, twin):
        write_submissions(each, LESSON, simulate(LESSON, 12))
    return run_grade(twin), gradebook_scores(twin)


@linux_only
def test_a_grader_that_is_killed_leaves_nothing_running_and_no_wrong_grade(course, unbroken):
    def started():
        return len(list(course.root.glob(f"autograded/*/{LESSON}/{FILE}")))

    for count in (1, 5):
        grader = subprocess.Popen(grade_command(course), stderr=subprocess.DEVNULL)
        wait_until(lambda count=count: started() >= count)
        family = psutil.Process(grader.pid).children(recursive=True)
        grader.kill()
        grader.wait()
        wait_until(lambda family=family: not any(map(is_alive, family)))
    assert (run_grade(course), gradebook_scores(course)) == unbroken


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_two_graders_at_once(course, unbroken):
    with ThreadPoolExecutor() as threads:
        reports = list(threads.map(run_grade, [course, course]))
    assert (reports[0], gradebook_scores(course)) == unbroken
    assert reports[1] == reports[0]


@linux_only
def test_a_job_that_kills_its_worker_stops_no_other_and_is_not_remembered(course, monkeypatch):
    take_in = job.take_in

    def fatal(files, lesson):
        if "poison" in files.contents:
            os.kill(os.getpid(), signal.SIGKILL)
        return take_in(files, lesson)

    submit(course, "ada", {FILE: solved(), "poison": b""})
    for student in ("bo", "cy"):
        submit(course, student, {FILE: solved(output_delta=WRONG_OUTPUT_DELTA)})
    with monkeypatch.context() as patch:
        patch.setattr(job, "take_in", fatal)
        results = grade_lesson(course, LESSON).results
    assert [result.status for result in results.values()] == ["unreadable", "graded", "graded"]
    assert "the grader failed" in results["ada"].attention[0]
    assert grade_lesson(course, LESSON).graded_now == ["ada"]
    assert read_results(course.root, LESSON)["ada"].score == full_marks()


def test_a_lesson_that_the_course_lacks_is_refused(course):
    with pytest.raises(UserError, match="source.04_cost holds no notebook"):
        grade_lesson(course, "04_cost")
