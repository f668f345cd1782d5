import os
import shutil
import stat

import nbformat
import pytest
from nbgrader.api import Gradebook, get_alembic_version

from autograder.classroom.course import setup
from autograder.classroom.folder import Course
from autograder.classroom.simulation.demo import add_demo_class
from autograder.classroom.simulation.students import simulate, write_submissions
from autograder.classroom.store.database import connect
from autograder.errors import UserError
from autograder.shipped import masters
from autograder.shipped.notebooks import prove_edition
from tests.support.classroom import (
    LESSON,
    NOTEBOOK,
    files_in,
    mark,
    nbgrader,
    nncourse,
    notebook,
    read_csv,
    write_files,
)

WRONG = "def penalty(thetas, lam, m):\n    print('seen', thetas)\n    return 1.0"


def cells_recorded(course):
    with Gradebook(course.db_url, course.course_id) as gradebook:
        found = gradebook.find_notebook(LESSON, LESSON)
        kinds = (found.source_cells, found.grade_cells, found.solution_cells)
        return [{cell.name: cell.to_dict() | {"id": None} for cell in kind} for kind in kinds]


def test_a_new_course_has_every_lesson_and_a_simulated_class(tmp_path):
    course = setup.init_course(tmp_path / "course")
    add_demo_class(course, 5)
    for lesson in masters.lesson_names():
        release = nbformat.read(course.release(lesson), 4)
        nbformat.validate(release)
        prove_edition(lesson, release)
        assert "BEGIN HIDDEN TESTS" in course.source(lesson).read_text(encoding="utf-8")
        assert len(course.students(lesson)) == 5
    if os.name == "posix":
        assert stat.S_IMODE(course.seed_file.stat().st_mode) == 0o600
        assert stat.S_IMODE(course.root.stat().st_mode) == 0o700
    before = files_in(course.root)
    assert setup.prepare_course(course.root).changed == []
    add_demo_class(course, 5)
    assert files_in(course.root) == before
    assert [name for name, data in before.items() if b"%d" % course.seed in data] == ["secret_seed"]


def test_stock_nbgrader_would_release_and_record_the_same_cells(course, tmp_path):
    stock = Course(tmp_path / "stock")
    shutil.copytree(course.root / "source", stock.root / "source")
    nbgrader(stock, "generate_assignment", LESSON, f"--CourseDirectory.course_id={stock.course_id}")
    ours, theirs = (nbformat.read(each.release(LESSON), 4).cells for each in (course, stock))
    assert ours == theirs
    assert cells_recorded(course) == cells_recorded(stock)


def test_generate_assignment_agrees_with_init_and_refuses_a_leak(course):
    release, recorded = nbformat.read(course.release(LESSON), 4), cells_recorded(course)
    course.release(LESSON).unlink()
    nbgrader(course, "generate_assignment", LESSON, "--force")
    assert nbformat.read(course.release(LESSON), 4).cells == release.cells
    assert cells_recorded(course) == recorded

    source, before = course.source(LESSON), files_in(course.root / "release")
    source.write_bytes(source.read_bytes().replace(b"HIDDEN TESTS", b"HIDEN TESTS"))
    said = nbgrader(course, "generate_assignment", LESSON, "--force", succeeds=False)
    assert "gives away a hidden test" in said
    assert files_in(course.root / "release") == before
    assert cells_recorded(course) == recorded


def test_validate_praises_only_a_solved_notebook(course):
    work = {"blank": course.release(LESSON).read_bytes(), "wrong": notebook(penalty=WRONG)}
    write_files(course.root, {f"{k}.ipynb": v for k, v in (work | {"right": notebook()}).items()})
    said = nbgrader(course, "validate", "right.ipynb", "blank.ipynb", "wrong.ipynb")
    right, blank, wrong = said.split("VALIDATION FAILED ON")
    assert "Success!" in right and "Success!" not in blank + wrong
    assert blank.startswith(f" {len(masters.load(LESSON).answers) + 1} CELL")  # and the written one
    assert "check(penalty)" in wrong and "check(one_hot)" not in wrong


def test_plain_nbgrader_grades_gives_safe_feedback_and_exports(course):
    write_files(course.submitted("right", LESSON), {NOTEBOOK: notebook()})
    write_files(course.submitted("wrong", LESSON), {NOTEBOOK: notebook(penalty=WRONG)})
    (course.root / "roster.csv").write_text('id,name\nright,R\nwrong,"=W, w"\naway,A\n')
    nncourse("import", course, course.root / "roster.csv")
    nbgrader(course, "autograde", LESSON)
    mark(course, {"right": 1}, comment="Well put")
    nbgrader(course, "generate_feedback", LESSON)
    nbgrader(course, "export")

    rows, points = read_csv(course.root / "grades.csv", "student_id"), masters.load(LESSON).points
    assert float(rows["right"]["score"]) == sum(points.values()) + 1
    assert float(rows["wrong"]["score"]) <= sum(points.values()) - points["penalty"] / 2
    assert (rows["wrong"]["last_name"], rows["wrong"]["status"]) == ("'=W", "not yet marked")
    assert (rows["away"]["score"], rows["away"]["status"]) == ("", "absent")
    pages = files_in(course.root / "feedback")
    assert b"Well put" in pages[f"right/{LESSON}/{LESSON}.html"]
    nncourse("feedback", course)
    assert files_in(course.root / "feedback") == pages


def test_an_update_keeps_edits_marks_and_settings(course):
    write_submissions(course, LESSON, simulate(LESSON, 1))
    nncourse("grade", course)
    mark(course, {"1001": 2}, comment="Keep me")
    edited = course.source(LESSON).read_bytes() + b"\n"
    course.source(LESSON).write_bytes(edited)
    course.settings_file.write_text("format = 1  # mine")
    setup.init_course(course.root, [LESSON])
    assert course.source(LESSON).read_bytes() == edited
    assert course.settings_file.read_text() == "format = 1  # mine"
    assert Course.open(course.root).seed == course.seed
    with Gradebook(course.db_url, course.course_id) as gradebook:
        work = gradebook.find_submission_notebook(LESSON, LESSON, "1001")
        grades = {grade.name: grade.manual_score for grade in work.grades}
        assert grades["written_answer"] == 2
        assert "Keep me" in [comment.comment for comment in work.comments]


def test_init_leaves_other_peoples_folders_alone(course, tmp_path):
    other = write_files(tmp_path / "other", {"nbgrader_config.py": b"# theirs"})
    with pytest.raises(UserError, match="another nbgrader course"):
        setup.init_course(other)
    assert files_in(other) == {"nbgrader_config.py": b"# theirs"}
    write_files(course.submitted("1001", LESSON), {NOTEBOOK: b"real"})
    with pytest.raises(UserError, match="holds real work"):
        add_demo_class(course, 3)


@pytest.mark.full
def test_the_gradebook_has_the_version_that_nbgrader_would_give_it(course):
    with connect(course) as database:
        recorded = database.execute("SELECT * FROM alembic_version").fetchall()
    assert recorded == [(get_alembic_version(),)]


def test_simulated_students_differ_and_follow_the_seed():
    students = simulate(LESSON, 40)
    assert students == simulate(LESSON, 40) != simulate(LESSON, 40, seed=1)
    assert len({tuple(s.files.values()) for s in students if s.readable}) == sum(
        s.readable for s in students
    )
    assert not any(student.mess for student in simulate(LESSON, 8, messy=False))
