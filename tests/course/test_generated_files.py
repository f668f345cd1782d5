"""What is committed is what the masters generate."""

import json

import jupytext
import nbformat
import pytest

from autograder.authoring import build, masters
from autograder.authoring.notebooks import source_notebook
from helpers.checking import catalogue
from helpers.checking.judge.compare import same
from helpers.checking.run import codec

every_lesson = pytest.mark.parametrize("lesson", masters.lesson_names())
STALE = "is out of date: run `python3 run.py build`"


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

    committed = json.loads((catalogue.FOLDER / f"{lesson}.json").read_bytes())
    assert same(decoded(committed), decoded(json.loads(build.cases_text(lesson)))), STALE


@every_lesson
def test_jupytext_reads_the_same_cells(lesson):
    theirs = jupytext.read(masters.FOLDER / f"{lesson}.py", fmt="py:percent").cells
    assert [(c.cell_type, c.source, masters.role(c)) for c in masters.load(lesson).cells] == [
        (c.cell_type, c.source, masters.role(c)) for c in theirs
    ]
