"""Notebooks whose cells were copied, moved, stripped or edited lose nothing by it."""

import copy

import pytest

from autograder.shipped.reference import with_body
from tests.support.submissions import (
    LESSON,
    WRONG_OUTPUT_DELTA,
    blank,
    cell,
    code,
    full_marks,
    grade_notebook,
    insert,
    lost,
    solved,
    stripped,
    text,
    written,
)

RIGHT = with_body(LESSON, "output_delta", "return H - Y")
WRONG = with_body(LESSON, "output_delta", WRONG_OUTPUT_DELTA)
STUB = cell(blank(), "output_delta")["source"]


def with_cells(*sources):
    """Return a solved notebook in which copies of the first answer cell hold these sources."""
    notebook = solved()
    first = cell(notebook, "output_delta")
    first["source"] = sources[0]
    copies = [copy.deepcopy(first) | {"source": source} for source in sources[1:]]
    return insert(notebook, *copies, after="output_delta")


def test_a_solved_notebook_has_full_marks_and_no_notes():
    result = grade_notebook(solved())
    assert (result.score, result.max_score, result.notes) == (full_marks(), full_marks(), [])


def test_an_untouched_notebook_scores_nothing_and_is_pointed_out():
    result = grade_notebook(blank())
    assert (result.score, written(result)) == (0, "")
    assert set(lost(result).values()) == {"not_attempted"}
    assert "no exercise is attempted" in result.attention[0]


@pytest.mark.parametrize(
    ("sources", "expected"),
    [
        ([RIGHT, RIGHT], {}),
        ([WRONG, RIGHT], {}),
        ([RIGHT, WRONG], {"output_delta": "wrong"}),
        ([RIGHT, STUB], {}),
        ([STUB, RIGHT, STUB], {}),
        ([RIGHT, "def output_delta(H, Y):\n    pass"], {}),
        ([RIGHT, "def output_delta(H, Y:\n    return"], {}),
        (["def minus(a, b):\n    return a - b", "output_delta = lambda H, Y: minus(H, Y)"], {}),
        (["output_delta = np.subtract"], {}),
        (["from numpy import subtract as output_delta"], {}),
        ([f"%%time\n{RIGHT}"], {}),
        ([f"%pip install numpy\n!ls\n{RIGHT}\nprint(output_delta(1, 2)\n"], {}),
        ([f'NOTE = """\nat the margin\n"""\n@np.errstate(all="ignore")\n{RIGHT}\nx = ('], {}),
        (["def output_delta(H, Y)\n    return H - Y"], {"output_delta": "error"}),
        (["def output_delta(H, Y=unknown):\n    return H - Y"], {"output_delta": "error"}),
    ],
)
def test_the_last_real_definition_counts(sources, expected):
    assert lost(grade_notebook(with_cells(*sources))) == expected


def test_a_syntax_error_is_reported_with_its_line():
    result = grade_notebook(with_cells("def output_delta(H, Y):\n    return H -* Y"))
    assert "line 2" in result.exercises["output_delta"].message
    assert "return H -* Y" in result.exercises["output_delta"].message


def test_cells_without_metadata_are_matched_by_content():
    result = grade_notebook(stripped(solved(output_delta=WRONG_OUTPUT_DELTA)))
    assert lost(result) == {"output_delta": "wrong"}
    assert written(result) == "My own words."
    assert "matched by content" in result.notes[0]


def test_answers_pasted_into_one_cell_of_a_new_notebook():
    names = grade_notebook(blank()).exercises
    sources = [cell(solved(), name)["source"] for name in names]
    sources.insert(1, "def unfinished(:\n    1 +")
    result = grade_notebook({"cells": [code("\n".join(sources)), text("My own words.")]})
    assert (lost(result), written(result)) == ({}, "My own words.")


def delete(notebook, cell_id):
    notebook["cells"].remove(cell(notebook, cell_id))


def edit(notebook, cell_id):
    cell(notebook, cell_id)["source"] = "np = forward = check = None"


def move(notebook, cell_id):
    moved = cell(notebook, cell_id)
    delete(notebook, cell_id)
    notebook["cells"].append(moved)


def skip(notebook, cell_id):
    cell(notebook, cell_id)["metadata"]["tags"] = ["skip-execution"]


@pytest.mark.parametrize("change", [delete, edit, move, skip])
def test_locked_cells_are_rebuilt_from_the_master(change):
    notebook = solved(output_delta=WRONG_OUTPUT_DELTA)
    for cell_id in ("setup", "earlier", "test_output_delta", "test_backprop"):
        change(notebook, cell_id)
    assert lost(grade_notebook(notebook)) == {"output_delta": "wrong"}


def test_an_answer_in_a_new_cell():
    result = grade_notebook(insert(with_cells(STUB), code(RIGHT), after="test_backprop"))
    assert (lost(result), result.notes) == ({}, ["output_delta was found outside its own cell"])


@pytest.mark.parametrize("keep_ids", [True, False])
@pytest.mark.parametrize("source", [RIGHT, f"```python\n{RIGHT}\n```"])
def test_an_answer_cell_turned_to_markdown(source, keep_ids):
    notebook = with_cells(source)
    cell(notebook, "output_delta")["cell_type"] = "markdown"
    assert lost(grade_notebook(notebook if keep_ids else stripped(notebook))) == {}


def test_notes_that_quote_an_old_attempt_do_not_replace_the_answer():
    notebook = insert(solved(), text(f"I first tried:\n\n{WRONG}"), after="test_backprop")
    assert lost(grade_notebook(notebook)) == {}


def test_cells_in_reverse_order():
    notebook = with_cells("def minus(a, b):\n    return a - b", "output_delta = minus")
    notebook["cells"].reverse()
    result = grade_notebook(notebook)
    assert (lost(result), written(result)) == ({}, "My own words.")


def test_a_written_answer_in_a_new_cell_or_turned_to_code():
    below = insert(blank(), text("First part."), text("Second part."), after="written_answer")
    assert written(grade_notebook(below)) == "First part.\n\nSecond part."
    assert written(grade_notebook(stripped(below))) == "First part.\n\nSecond part."
    notebook = solved()
    cell(notebook, "written_answer")["cell_type"] = "code"
    assert written(grade_notebook(notebook)) == "My own words."


def test_a_written_answer_in_a_new_code_cell_is_not_taken_for_a_blank():
    comment = code("# My own words.")
    below = insert(blank(), comment, after="written_answer")
    assert written(grade_notebook(below)) == "My own words."
    assert written(grade_notebook(insert(blank(), comment))) == "My own words."
    experiment = insert(solved(), code("print(1)"), after="written_answer")
    assert written(grade_notebook(experiment)) == "My own words."


def test_a_written_answer_typed_into_its_question_still_reaches_the_marker():
    notebook = blank()
    question = notebook["cells"][notebook["cells"].index(cell(notebook, "written_answer")) - 1]
    question["source"] += "\n\nMy own words."
    assert written(grade_notebook(notebook)).endswith("My own words.")


def test_an_older_release_with_other_ids_and_an_older_schema():
    notebook = solved(output_delta=WRONG_OUTPUT_DELTA)
    for number, each in enumerate(notebook["cells"]):
        each["id"] = f"old-{number}"
        each["metadata"] = {"nbgrader": {"grade_id": "q1", "schema_version": 1, "points": 99}}
    result = grade_notebook(notebook)
    assert (lost(result), result.max_score) == ({"output_delta": "wrong"}, full_marks())


def test_notebook_format_3():
    cells = [
        {"cell_type": each["cell_type"], "input": each["source"].splitlines(keepends=True)}
        for each in solved()["cells"]
    ]
    assert lost(grade_notebook({"nbformat": 3, "worksheets": [{"cells": cells}]})) == {}
