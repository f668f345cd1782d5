import json
import os
import platform
import zipfile

import nbformat
import numpy
import pytest
from nbgrader.coursedir import CourseDirectory
from nbgrader.exchange import ExchangeError
from traitlets.config import Config

from autograder.classroom.course.setup import init_course
from autograder.classroom.plugins import exchange
from autograder.content.cells import INSTALL_ID
from autograder.errors import UserError
from autograder.shipped.masters import load
from autograder.shipped.notebooks import prove_edition, solved_notebook, student_notebook
from tests.support.classroom import LESSON, NOTEBOOK, files_in, nncourse, set_settings, write_files
from tests.support.environments import like_ours, make_environment, run

PAST = 'timezone = "UTC"\n[deadlines]\n' + "".join(f'{n} = "2020-01-01 12:00"\n' for n in (1, 2, 3))
posix_only = pytest.mark.skipif(os.name != "posix", reason="nbgrader's exchange needs POSIX.")


def unpacked(course, tmp_path):
    with zipfile.ZipFile(course.root / "handouts" / f"{LESSON}.zip") as archive:
        archive.extractall(tmp_path)
    return tmp_path / LESSON


def step(kind, course, tmp_path):
    folders = CourseDirectory(
        root=str(course.root), course_id=course.course_id, assignment_id=LESSON
    )
    root = {"Exchange": {"root": str(tmp_path / "exchange")}}
    kind(coursedir=folders, config=Config(root)).start()


def test_a_lesson_waits_for_the_ones_it_gives_away(course, tmp_path):
    with pytest.raises(UserError, match="03_forward_propagation has no deadline .*forward"):
        nncourse("handout", course)
    set_settings(course, PAST + '[extensions.3]\nada = "2999-01-01 12:00"')
    with pytest.raises(UserError, match="03_forward_propagation is open until 2999"):
        nncourse("handout", course)
    assert not (course.root / "handouts").exists()
    set_settings(course, PAST)
    nncourse("handout", course)

    folder = unpacked(course, tmp_path)
    handed_out = nbformat.read(folder / NOTEBOOK, 4)
    handed_out.cells = [cell for cell in handed_out.cells if cell.id != INSTALL_ID]
    prove_edition(LESSON, handed_out)
    (wheel,) = folder.glob("*.whl")
    assert wheel.name in (folder / "README.txt").read_text()
    with zipfile.ZipFile(wheel) as archive:
        assert not [name for name in archive.namelist() if "autograder" in name]


def test_a_handout_says_what_is_graded_with_and_a_change_makes_students_install_it(
    course, tmp_path
):
    def hand_out(place):
        nncourse("handout", course, "--reveal")
        folder = unpacked(course, tmp_path / place)
        told = zipfile.Path(next(folder.glob("*.whl")), "helpers/lessons/graded_with.txt")
        beside = course.release(LESSON).parent / ".checks/graded_with.txt"
        assert beside.read_bytes() == told.read_bytes()
        cells = nbformat.read(folder / NOTEBOOK, 4).cells
        call = next(cell.source for cell in cells if cell.id == INSTALL_ID).splitlines()[-1]
        return json.loads(told.read_bytes()), call.rpartition(",")[2]

    told, stamp = hand_out("first")
    assert (told["python"], told["numpy"]) == (platform.python_version(), numpy.__version__)
    assert {"numpy", "mpl_toolkits", "helpers", "nbgrader"} <= set(told["modules"])
    assert hand_out("again") == (told, stamp)

    (like_ours(course.root / "env") / "halves.py").touch()
    set_settings(course, 'python = "env"')
    told, new_stamp = hand_out("changed")
    assert "halves" in told["modules"] and "nbgrader" not in told["modules"]
    assert new_stamp != stamp


def test_the_first_lesson_needs_no_permission_and_no_word_releases_a_leak(course):
    init_course(course.root, ["01_why_networks"])
    nncourse("handout", course, lesson="1")
    source = course.source(LESSON)
    source.write_bytes(source.read_bytes().replace(b"HIDDEN TESTS", b"HIDEN TESTS"))
    with pytest.raises(UserError, match="gives away"):
        nncourse("handout", course, "--reveal")
    assert not course.handout(LESSON).exists()


def test_a_release_edited_by_hand_is_set_aside_and_not_handed_out(course, tmp_path):
    release = course.release(LESSON).read_bytes()
    leak = json.dumps(solved_notebook(LESSON)).encode()
    course.release(LESSON).write_bytes(leak)
    nncourse("handout", course, "--reveal")
    assert course.release(LESSON).read_bytes() == release
    assert list(files_in(course.root / "superseded").values()) == [leak]
    handed_out = nbformat.read(unpacked(course, tmp_path) / NOTEBOOK, 4)
    texts = [cell.source for cell in handed_out.cells if cell.id != INSTALL_ID]
    assert texts == [cell.source for cell in student_notebook(LESSON).cells]


@posix_only
def test_the_exchange_keeps_the_same_rule(course, tmp_path):
    with pytest.raises(ExchangeError, match="still open(.|\n)*--exchange --reveal"):
        step(exchange.ReleaseInOrder, course, tmp_path)
    assert not files_in(tmp_path / "exchange")
    set_settings(course, PAST)
    step(exchange.ReleaseInOrder, course, tmp_path)
    names = (NOTEBOOK, f".checks/{LESSON}.json", ".checks/graded_with.txt")
    sent = {f"nncourse/outbound/{LESSON}/{name}" for name in names}
    assert set(files_in(tmp_path / "exchange")) == sent


@posix_only
def test_collecting_follows_no_link_and_lms_work_does_not_stop_feedback(course, tmp_path):
    sent = tmp_path / "exchange/nncourse/inbound" / f"ada+{LESSON}+2027-03-01 10:00:00.0 UTC+x"
    files = {"timestamp.txt": b"2027-03-01 10:00:00.0 UTC", "submission_secret.txt": b"s"}
    (write_files(sent, files) / NOTEBOOK).symlink_to(course.source(LESSON))
    step(exchange.CollectOwnWork, course, tmp_path)
    assert files_in(course.submitted("ada", LESSON)) == files

    write_files(course.submitted("lms", LESSON), {NOTEBOOK: b""})
    nncourse("grade", course)
    nncourse("feedback", course)
    step(exchange.ReleaseFeedback, course, tmp_path)
    (page,) = files_in(tmp_path / "exchange/nncourse/feedback").values()
    assert b"<bdi>ada</bdi>" in page


@pytest.mark.full
def test_a_handout_runs_in_a_fresh_environment_and_is_graded(course, tmp_path):
    """As on Colab: Jupyter and pip are there, and the notebook installs the wheel beside it."""
    nncourse("handout", course, "--reveal")
    folder = unpacked(course, tmp_path)
    work, solved = nbformat.read(folder / NOTEBOOK, 4), solved_notebook(LESSON)
    answers = {cell.id: cell.source for cell in solved.cells if cell.id in load(LESSON).answers}
    for cell in work.cells:
        cell.source = answers.get(cell.id, cell.source)
    nbformat.write(work, folder / NOTEBOOK)
    python = make_environment(tmp_path / "venv", "pip", "nbclient", "ipykernel")
    # With NBGRADER_EXECUTION, a check that does not pass raises.
    settings = os.environ | {"NBGRADER_EXECUTION": "validate", "JUPYTER_PREFER_ENV_PATH": "1"}
    run(python.with_name("jupyter-execute"), "--inplace", NOTEBOOK, cwd=folder, env=settings)

    probe = "import helpers, importlib.util; print(importlib.util.find_spec('autograder'))"
    assert run(python, "-c", probe, cwd=folder).strip() == "None"
    write_files(course.submitted("ada", LESSON), {NOTEBOOK: (folder / NOTEBOOK).read_bytes()})
    graded = json.loads(nncourse("grade", course, "--json"))["students"]["ada"]
    assert graded["score"] == graded["max_score"]
