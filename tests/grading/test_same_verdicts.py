"""`check` in a real kernel, `nncourse check` and `grade` agree, however a student works."""

import re

import nbformat
import pytest
from nbclient import NotebookClient

from autograder.checkup import check_notebook
from tests.support.habits import ANSWERS, LESSON, SOURCES, notebook_for
from tests.support.submissions import grade_notebook, saved

ONE_OF_EACH_WAY = len(SOURCES) // len(ANSWERS)
SEEDS = [
    pytest.param(seed, marks=[pytest.mark.full] * (seed > ONE_OF_EACH_WAY + 1))
    for seed in range(3 * ONE_OF_EACH_WAY)
]


def run_all(notebook, folder):
    """Return the notebook as a student would save it, and the exercises whose check was green."""
    ran = nbformat.from_dict(notebook)
    NotebookClient(ran, timeout=300, kernel_name="python3").execute(cwd=folder)
    texts = [o.data["text/plain"] for c in ran.cells for o in c.get("outputs", []) if "data" in o]
    return ran, {found[1] for text in texts if (found := re.match(r"✓ `(\w+)` passed", text))}


@pytest.mark.parametrize("seed", SEEDS)
def test_the_three_agree(seed, tmp_path):
    notebook, right = notebook_for(seed)
    # With no outputs and none of the files that its cells wrote, it gives the grader no help.
    (bare := tmp_path / "elsewhere" / "mine.ipynb").parent.mkdir()
    bare.write_bytes(saved(notebook))
    ran, green = run_all(notebook, tmp_path)
    assert green - {"cost"} == {name for name in right if right[name]} - {"cost"}

    checked = check_notebook(bare)
    assert {name for name in checked if checked[name].status == "passed"} == green
    assert [path.name for path in bare.parent.iterdir()] == [bare.name]
    for handed_in in (bare.read_bytes(), saved(ran)):
        graded = grade_notebook(handed_in, LESSON, step_seconds=5)
        full = {name: e for name, e in graded.exercises.items() if e.score == e.max_score}
        assert {name for name in full if not full[name].replaced} == green
        assert set(full) == {name for name in right if right[name]}
        assert graded.attention == []
