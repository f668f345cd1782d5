"""Every lesson runs from top to bottom, solved and untouched."""

import subprocess
import sys

import nbformat
import pytest
from nbclient import NotebookClient

from autograder.shipped.masters import lesson_names, load, role
from autograder.shipped.notebooks import solved_notebook, student_notebook
from helpers.checking import catalogue
from helpers.checking.memory import history, store

# Run after the lesson's last cell.
PROMISES = {"09_digits": "assert test_accuracy >= 0.975, test_accuracy"}


def pass_earlier_lessons(lesson):
    """Store the records that a learner who has come this far would have."""
    for earlier in (load(name) for name in lesson_names() if name < lesson):
        cells = [*earlier.sources("setup"), *earlier.answers.values()]
        for name in earlier.answers:
            source, uses = history.answer_source(name, cells, catalogue.lesson_of)
            store.write(name, store.Record("passed", source, uses))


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
