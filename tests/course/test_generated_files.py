"""What is committed is what the masters generate."""

import json

import jupytext
import nbformat
import pytest
from traitlets.config import Config

from autograder.content.release import make_release
from autograder.shipped import build, masters
from autograder.shipped.notebooks import source_notebook, student_notebook
from helpers.checking import catalogue
from helpers.checking.judge.compare import same
from helpers.checking.run import codec

every_lesson = pytest.mark.parametrize("lesson", masters.lesson_names())
STALE = "is out of date: run `python3 run.py build`"


@every_lesson
def test_the_source_notebook_matches_its_master(lesson):
    path = masters.FOLDER / lesson / masters.SOURCE
    assert path.read_text(encoding="utf-8") == build.source_text(lesson), f"{path} {STALE}"


@every_lesson
def test_notebooks_match_their_master(lesson):
    for path, text in build.study_files([lesson]).items():
        assert (build.NOTEBOOKS / path).read_text(encoding="utf-8") == text, f"{path} {STALE}"
    nbformat.validate(source_notebook(lesson))


@every_lesson
def test_visible_cases_match_their_master(lesson):
    def decoded(data):
        """The last bits of a float depend on the processor, so arrays are compared by value."""
        if isinstance(data, dict):
            return codec.decode(data) if "array" in data else {k: decoded(data[k]) for k in data}
        return [decoded(item) for item in data] if isinstance(data, list) else data

    committed = json.loads((catalogue.INSTALLED / f"{lesson}.json").read_bytes())
    assert same(decoded(committed), decoded(json.loads(build.cases_text(lesson)))), STALE


@every_lesson
def test_the_learners_notebook_reads_as_nbgrader_would_release_it(lesson, tmp_path):
    source = masters.sources(lesson).notebooks[lesson]
    released = nbformat.reads(make_release(lesson, source, Config(), tmp_path).release, 4)
    assert [(c.id, c.cell_type, c.source) for c in student_notebook(lesson).cells] == [
        (c.id, c.cell_type, c.source) for c in released.cells
    ]


@every_lesson
def test_no_cell_takes_its_id_from_its_wording(lesson):
    cells = jupytext.read(masters.FOLDER / lesson / masters.MASTER, fmt="py:percent").cells
    free = [c for c in cells if masters.role(c) in ("prose", "demo", "figure", "scipy", "setup")]
    unnamed = [cell.source[:60] for cell in free if not cell.metadata.get("id")]
    assert free and not unnamed, 'give each of these cells an id="..."'
