"""Every lesson runs from top to bottom, solved and untouched."""

import subprocess
import sys

import nbformat
import pytest
from nbclient import NotebookClient

from autograder.shipped.masters import lesson_names, load, role
from autograder.shipped.notebooks import solved_notebook, student_notebook
from helpers.checking import catalogue
from helpers.checking.memory import keeping, store
from helpers.checking.run.calling import compile_remembering

# Run after the lesson's last cell.
PROMISES = {"09_digits": "assert test_accuracy >= 0.975, test_accuracy"}


def pass_earlier_lessons(lesson):
    """Store the records that a learner who has come this far would have."""
    for earlier in (name for name in lesson_names() if name < lesson):
        notebook = {}
        for cell in solved_notebook(earlier).cells:
            if role(cell) in ("setup", "earlier", "answer"):
                exec(compile_remembering(cell.source, "cell"), notebook)
        for name in load(earlier).answers:
            store.write(name, keeping.record_of(name, notebook[name], notebook, assess=None))


@pytest.mark.parametrize("lesson", lesson_names())
def test_solved_lesson_passes_under_nbval(lesson, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pass_earlier_lessons(lesson)
    notebook = solved_notebook(lesson)
    carried = [name for name in load(lesson).earlier if catalogue.lesson_of(name)]
    all_passed = (
        "from helpers.checking.memory import store\n"
        f"for name in {list(load(lesson).answers)}:\n"
        "    assert store.read(name).status == 'passed', name\n"
        f"for name in {carried}:\n"
        "    assert hasattr(globals()[name], '__wrapped__'), f'fell back on our {name}'\n"
    )
    notebook.cells.append(nbformat.v4.new_code_cell(all_passed + PROMISES.get(lesson, "")))
    nbformat.write(notebook, tmp_path / "solved.ipynb")
    nbval = [sys.executable, "-m", "pytest", "--nbval-lax", "--nbval-current-env", "-q", "-x"]
    result = subprocess.run([*nbval, "solved.ipynb"], cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout[-4000:]


@pytest.mark.parametrize("lesson", lesson_names())
def test_untouched_lesson_survives_run_all(lesson, tmp_path):
    notebook = student_notebook(lesson)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    for cell in notebook.cells:
        outputs = cell.get("outputs", [])
        assert not [output.text for output in outputs if output.get("name") == "stderr"], (
            cell.source
        )
        if role(cell) == "test":
            assert "not attempted" in outputs[0].data["text/plain"]
