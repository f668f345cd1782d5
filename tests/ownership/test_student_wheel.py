"""Students get the checks that match their notebook, and only those."""

import json
import os
import subprocess
import sys
import zipfile

import pytest

from tests.support.classroom import LESSON, write_files
from tests.support.environments import make_environment
from tests.support.instructor import Notebook, Teacher

FIRST = "01_why_networks"


def wheel_of(folder):
    (wheel,) = folder.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        files = [name for name in archive.namelist() if name.startswith("helpers/lessons/")]
    return wheel.name, [name[16:-5] for name in files if name.endswith(".json")]


def run_cells(python, folder, *sources):
    """Run the handout's first code cell and then these, in a new IPython."""
    notebook = Notebook(json.loads(next(folder.glob("*.ipynb")).read_bytes()))
    code = "\n".join([notebook.cell("install")["source"], *sources])
    command = [python, "-m", "IPython", "--no-banner", "--HistoryManager.enabled=False", "-c", code]
    settings = os.environ | {"PYTHONUTF8": "1"}
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", env=settings)
    return done.stdout + done.stderr


def change_penalty(teacher):
    """Return code that checks the new solution."""
    with teacher.editing() as source:
        source.replace("penalty", "(2 * m)", "m")
        return source.cell("setup")["source"], source.cell("penalty")["source"], "check(penalty)"


def test_the_wheel_holds_the_lessons_so_far_and_is_named_by_its_contents(teacher, tmp_path):
    first = Teacher(teacher.course, FIRST)
    week_1 = wheel_of(first.hand_out(tmp_path / "a"))
    assert week_1[1] == [FIRST] and wheel_of(first.hand_out(tmp_path / "b")) == week_1
    week_4 = wheel_of(teacher.hand_out(tmp_path / "c"))
    change_penalty(teacher)
    changed = wheel_of(teacher.hand_out(tmp_path / "d"))
    assert week_4[1] == changed[1] == [FIRST, LESSON]
    assert len({week_1[0], week_4[0], changed[0]}) == 3


def test_with_all_of_nncourse_installed_the_courses_checks_still_win(teacher, tmp_path):
    cells = change_penalty(teacher)
    assert "`penalty` passed" in run_cells(sys.executable, teacher.hand_out(tmp_path), *cells)


def test_the_first_cell_names_what_is_wrong(teacher, tmp_path):
    folder = teacher.hand_out(tmp_path)
    next(folder.glob("*.whl")).unlink()
    assert "FileNotFoundError" in run_cells(sys.executable, folder)
    write_files(folder, {"helpers.py": b"def mine(): pass"})
    assert f"{folder / 'helpers.py'} has the same name" in run_cells(sys.executable, folder)


@pytest.mark.full
def test_one_environment_serves_the_whole_term(teacher, tmp_path):
    python = make_environment(tmp_path / "venv", "pip", "ipython")
    week_1 = Teacher(teacher.course, FIRST).hand_out(tmp_path / "1")
    lessons = "from helpers.checking import catalogue; print('Lessons:', len(catalogue.lessons()))"
    assert "Lessons: 1" in run_cells(python, week_1, lessons)
    assert "Lessons: 2" in run_cells(python, teacher.hand_out(tmp_path / "4"), lessons)
    cells = change_penalty(teacher)
    assert "`penalty` passed" in run_cells(python, teacher.hand_out(tmp_path / "again"), *cells)
    assert "Lessons: 2" in run_cells(python, week_1, lessons)  # The older wheel is not put back.
