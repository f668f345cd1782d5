"""`check` in a real kernel, `nncourse check`, `grade` and later lessons agree on any notebook."""

import re

import nbformat
import pytest
from nbclient import NotebookClient

from autograder.checkup import check_notebook
from tests.support.habits import ANSWERS, LESSON, SOURCES, notebook_for
from tests.support.submissions import cell, grade_notebook, saved, solved

ONE_OF_EACH_WAY = len(SOURCES) // len(ANSWERS)
SEEDS = [
    pytest.param(seed, marks=[pytest.mark.full] * (seed > ONE_OF_EACH_WAY))
    for seed in range(3 * ONE_OF_EACH_WAY)
]


def run_all(notebook, folder):
    """Return the notebook as a student would save it, and the exercises whose check was green."""
    ran = nbformat.from_dict(notebook)
    NotebookClient(ran, timeout=300, kernel_name="python3").execute(cwd=folder)
    texts = [o.data["text/plain"] for c in ran.cells for o in c.get("outputs", []) if "data" in o]
    return ran, {found[1] for text in texts if (found := re.match(r"✓ `(\w+)` passed", text))}


def carried(folder):
    """Return the exercises for which a later lesson, in a new kernel, takes the student's own."""
    ours = solved(LESSON)
    sources = [cell(ours, name)["source"] for name in ("setup", "earlier", *ANSWERS)]
    cells = map(nbformat.v4.new_code_cell, [*sources, f"use_own_answers(*{list(ANSWERS)})"])
    later, _ = run_all(nbformat.v4.new_notebook(cells=list(cells)), folder)
    said = later.cells[-1].outputs[0].data["text/plain"].partition("Using our")[0]
    return set(re.findall(r"`(\w+)`", said))


@pytest.mark.parametrize("seed", SEEDS)
def test_they_all_agree(seed, tmp_path):
    notebook, right = notebook_for(seed)
    # With no outputs and none of the files that its cells wrote, it gives the grader no help.
    (bare := tmp_path / "elsewhere" / "mine.ipynb").parent.mkdir()
    bare.write_bytes(saved(notebook))
    ran, green = run_all(notebook, tmp_path)
    assert green - {"cost"} == {name for name in right if right[name]} - {"cost"}
    assert carried(tmp_path) == green

    checked = check_notebook(bare)
    assert {name for name in checked if checked[name].status == "passed"} == green
    assert [path.name for path in bare.parent.iterdir()] == [bare.name]
    for handed_in in (bare.read_bytes(), saved(ran)):
        graded = grade_notebook(handed_in, LESSON, step_seconds=5)
        full = {name: e for name, e in graded.exercises.items() if e.score == e.max_score}
        assert {name for name in full if not full[name].replaced} == green
        assert set(full) == {name for name in right if right[name]}
        assert graded.attention == []
