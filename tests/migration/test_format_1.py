"""Folders that release 0.1.0 made open whole. Their students are simulated.

In the course, lesson 04 has edited points and words, and lesson 02 has points edited in release/.
exports/ has what that release exported.
"""

import hashlib
import json
import shutil
import subprocess
import sys
import tarfile
from dataclasses import replace
from pathlib import Path

import pytest

from autograder import study
from autograder.classroom.course.migration import first_edition
from autograder.classroom.course.setup import prepare_course
from autograder.classroom.folder import Course
from autograder.shipped import masters
from tests.support.classroom import LESSON, files_in
from tests.support.instructor import Teacher, hidden, new_cell

GRADED = ("02_logic_gates", LESSON, "08_training")


@pytest.fixture
def old(tmp_path):
    with tarfile.open(Path(__file__).with_name("format_1.tar.xz")) as archive:
        archive.extractall(tmp_path, filter="data")
    return tmp_path


def assert_same_export(old, lesson):
    Teacher(Course.open(old / "course"), lesson).export()
    assert (old / "course/out.csv").read_bytes() == (old / f"exports/{lesson}.csv").read_bytes()


@pytest.mark.parametrize("lesson", GRADED)
def test_every_total_is_kept_with_no_grading_and_after_it(old, lesson):
    submitted = files_in(old / "course/submitted")
    assert_same_export(old, lesson)
    teacher = Teacher(Course.open(old / "course"), lesson)
    teacher.run("grade", "--force")
    assert_same_export(old, lesson)
    assert f"Simulated comment for 1001 on {lesson}." in teacher.feedback("1001")
    assert files_in(old / "course/submitted") == submitted


def test_init_keeps_edits_and_pages_and_what_was_handed_out(old):
    pages = files_in(old / "course/feedback")
    done = prepare_course(old / "course")
    assert not done.changed and not any("edited" in note for note in done.notes)
    assert b"Our class meets on Tuesdays." in done.course.release(LESSON).read_bytes()
    teacher = Teacher(done.course, LESSON)
    teacher.run("feedback")
    for name, page in files_in(old / "course/feedback").items():
        assert page.split() == pages[name].split()
    for lesson in GRADED:
        assert_same_export(old, lesson)
    (wheel,) = teacher.hand_out(old / "out").glob("*.whl")
    assert b"lessons/01_why_networks" in wheel.read_bytes()
    assert b"lessons/05_chain_rule" not in wheel.read_bytes()


def test_a_test_that_the_old_grader_ignored_is_not_taken_as_graded(old):
    teacher = Teacher(Course.open(old / "course"), LESSON)
    with teacher.editing() as source:
        source.add(new_cell("test", hidden("assert callable(cost)"), "mine", 5))
    assert teacher.export()["1001"]["status"] == "not yet graded"
    teacher.grade()
    assert teacher.export()["1001"]["total"] == "28.5"


def test_the_lessons_that_a_course_was_made_with_are_the_ones_that_it_keeps(old, monkeypatch):
    delivered = json.loads((old / "course/.delivered.json").read_bytes())["digests"]
    for lesson in first_edition():
        ((name, content),) = lesson.files.items()
        assert hashlib.sha256(content).hexdigest() == delivered[f"source/{lesson.name}/{name}"]
    shipped = masters.sources

    def newer(name):
        files = {k: v.replace(b"(2 * m)", b"m") for k, v in shipped(name).files.items()}
        return replace(shipped(name), files=files)

    monkeypatch.setattr(masters, "sources", newer)
    notes = prepare_course(old / "course", [LESSON]).notes
    assert any(f"nncourse upgrade {LESSON}" in note for note in notes)
    assert_same_export(old, LESSON)


def test_a_migration_that_was_stopped_can_be_run_again(old):
    record = shutil.copy(old / "course/.delivered.json", old / "record")
    assert_same_export(old, "02_logic_gates")
    shutil.copy(record, old / "course/.delivered.json")
    shutil.rmtree(old / "course/editions/02_logic_gates")
    assert_same_export(old, "02_logic_gates")


def test_a_study_folder_keeps_its_work_and_progress(old):
    folder = old / "study"
    worked = {n: data for n, data in files_in(folder).items() if n.startswith(("01_", "02_"))}
    study.update_folder(folder)
    assert worked.items() <= files_in(folder).items() and len(worked) == 2
    assert study.first_unfinished(folder) == "03_forward_propagation.ipynb"
    third = masters.load("03_forward_propagation")
    code = "\n".join([third.sources("setup")[0], *third.sources("earlier")])
    said = subprocess.check_output([sys.executable, "-X", "utf8", "-c", code], cwd=folder)
    assert b"Running on your own `sigmoid`" in said and b"Using our" not in said
