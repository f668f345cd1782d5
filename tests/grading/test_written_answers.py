"""Wherever a student writes, it reaches the marker. A student who wrote nothing does not."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.grading.program.choosing import take_in
from autograder.shipped.masters import lesson_names
from tests.support.submissions import (
    FILE,
    LESSON,
    blank,
    cell,
    code,
    insert,
    job_for,
    solved,
    stripped,
    text,
)

OWN = "written_answer"
SHORT = "They shrink."
LONG = "Each layer multiplies the error by a slope under one quarter, so it fades on its way back."


def answer(notebook, lesson=LESSON, **others):
    job = job_for({f"{lesson}.ipynb": notebook, **others}, lesson)
    return take_in(job.files, job.lesson).copies[lesson].answers.get(OWN)


def unanswered(lesson=LESSON):
    notebook = solved(lesson)
    cell(notebook, OWN)["source"] = cell(blank(lesson), OWN)["source"]
    return notebook


def beside(notebook, offset):
    return notebook["cells"][notebook["cells"].index(cell(notebook, OWN)) + offset]


def typed(offset, addition):
    def change(notebook):
        beside(notebook, offset)["source"] += addition

    return change


def typed_in(cell_id, addition):
    return lambda notebook: cell(notebook, cell_id).update(
        source=f"{cell(notebook, cell_id)['source']}{addition}"
    )


def added(new, after=OWN):
    return lambda notebook: insert(notebook, dict(new), after=after)


def turned(kind, source):
    return lambda notebook: cell(notebook, OWN).update(cell_type=kind, source=source)


def reworded(notebook):
    """Make it a release that the course has no record of."""
    for each in notebook["cells"]:
        if each["id"].startswith("prose"):
            each["source"] = each["source"].replace(" the ", " this ").replace(" is ", " was ")
        elif each["id"].startswith(("demo", "figure")):
            each["source"] = f"# This cell used to have a comment of some length.\n{each['source']}"
    dropped = text("A section that has since been dropped from the lesson, with all of its words.")
    return insert(notebook, dropped | {"id": "prose_99"}, after="setup")


NEAR = {
    "after the placeholder": typed(0, f" {SHORT}"),
    "own cell, as a comment": turned("code", f"# YOUR ANSWER HERE\n# {SHORT}"),
    "own cell, as a string": turned("code", f'"""\n{SHORT}\n"""'),
    "own cell, raw": turned("raw", SHORT),
    "new comment": added(code(f"# {SHORT}")),
    "new string": added(code(f"reply = '{SHORT}'")),
    "new print": added(code(f'print("{SHORT}")')),
    "new unclosed string": added(code(f'"""{SHORT}')),
    "new bare words": added(code(SHORT)),
    "new %%markdown": added(code(f"%%markdown\n{SHORT}")),
    "new raw cell": added(text(SHORT) | {"cell_type": "raw"}),
    "comment in scratch code": added(code(f"# I think that: {SHORT}\nx = 0.25**4\nx")),
    "last cell": lambda notebook: notebook["cells"].append(code(f"# {SHORT}")),
    "above the question": lambda n: n["cells"].insert(n["cells"].index(beside(n, -1)), text(SHORT)),
    "under the question": typed(-1, f"\n\nI think that: {SHORT}"),
}
IN_LESSON_CELLS = {
    "on the question's last line": typed(-1, f" {SHORT}"),
    "over the question": lambda n: beside(n, -1).update(source=f"{SHORT} {LONG}"),
    "in the next text cell": typed(1, f"\n{SHORT}"),
    "in the next code cell": typed(2, f"  # {SHORT}"),
    "in the code cell above": typed(-2, f"\n# {SHORT}"),
}
FAR = {
    "distant text": added(text(LONG), "setup"),
    "distant comment": added(code(f"# {LONG}"), "setup"),
    "distant string": added(code(f"'''{LONG}'''"), "setup"),
    "distant bare words": added(code(LONG), "setup"),
    "under an exercise": typed_in("backprop", f"\n\n# {LONG}"),
    "under a test": typed_in("test_backprop", f"\n# {LONG}"),
    "above scratch code": added(code(f"# {LONG}\nx = f(1)"), "setup"),
    "labelled, above code": added(code(f"# Written answer: {LONG}\nx = f(1)"), "setup"),
}
NOTHING = {
    "untouched": lambda notebook: None,
    "emptied": turned("markdown", " \n"),
    "deleted": lambda notebook: notebook["cells"].remove(cell(notebook, OWN)),
    "turned to code": turned("code", "# YOUR ANSWER HERE"),
    "another placeholder": turned("markdown", "*Write your answer here.*"),
    "empty cells": lambda notebook: insert(notebook, code(""), text(""), after=OWN),
    "scratch": added(code("for i in range(3):\n    print('cost', i, np.zeros((i, 2)))")),
    "a plot": added(code("import matplotlib.pyplot as plt\nplt.title('the cost')\nplt.show()")),
    "magics": added(code("%pip install numpy\n!ls my files")),
    "code commented out": added(code("# print(backprop(thetas, X, Y, 0))\n# x = np.ones(3)")),
    "broken scratch": added(code("print(np.ones(3)")),
    "comments that explain": typed_in(
        "backprop",
        '\n\ndef twice(x):\n    """Return a number that is two times as large as x."""\n'
        "    # we add it to itself, since that is the simplest way\n"
        "    return x + x  # no copy is needed for this at all",
    ),
    "a demonstration changed": typed(-2, "\nprint(1)"),
    "a line of older prose": typed_in("prose", "\nTakes an hour."),
    "wrapped anew": lambda n: beside(n, -1).update(
        source=beside(n, -1)["source"].replace("\n", " ")
    ),
}


def changed(change, older=False, strip=False):
    notebook = reworded(unanswered()) if older else unanswered()
    change(notebook)
    return stripped(notebook) if strip else notebook


@pytest.mark.parametrize("strip", [False, True])
@pytest.mark.parametrize("way", NEAR | IN_LESSON_CELLS)
def test_a_few_words_near_the_question_are_an_answer(way, strip):
    found = answer(changed((NEAR | IN_LESSON_CELLS)[way], strip=strip))
    assert SHORT in found and "Recap" not in found and "model_answer" not in found


@pytest.mark.parametrize("strip", [False, True])
@pytest.mark.parametrize("way", FAR)
def test_a_sentence_anywhere_is_an_answer(way, strip):
    found = answer(changed(FAR[way], strip=strip))
    assert found.removeprefix("Written answer: ") == LONG


def test_a_sentence_typed_into_distant_prose_comes_without_that_prose():
    assert answer(changed(typed_in("prose", f"\n\n{LONG}"))) == LONG


@pytest.mark.parametrize("way", NEAR | FAR)
def test_an_answer_in_an_unknown_release_comes_without_its_prose(way):
    found = answer(changed((NEAR | FAR)[way], older=True))
    assert (SHORT if way in NEAR else LONG) in found and " this " not in found


@pytest.mark.parametrize(("older", "strip"), [(False, False), (False, True), (True, False)])
@pytest.mark.parametrize("way", NOTHING)
def test_a_student_who_wrote_nothing_has_no_answer(way, older, strip):
    assert answer(changed(NOTHING[way], older, strip)) is None


@pytest.mark.parametrize("lesson", lesson_names())
def test_no_lesson_has_words_that_pass_for_an_answer(lesson):
    assert answer(unanswered(lesson), lesson) is None
    assert answer(reworded(unanswered(lesson)), lesson) is None


def test_an_answer_in_several_places_is_kept_in_order():
    notebook = insert(solved(), code("# Also, they shrink."), code("print(1)"), after=OWN)
    insert(notebook, text("A note to myself."), code(f"# My answer: {LONG}"))
    assert answer(notebook) == f"My answer: {LONG}\n\nMy own words.\n\nAlso, they shrink."


def test_an_answer_that_points_elsewhere_is_followed():
    notebook = insert(changed(turned("markdown", "See the top.")), text(LONG))
    assert answer(notebook) == f"{LONG}\n\nSee the top."


@pytest.mark.parametrize(
    "words", ["权重会缩小到零", "भार छोटे हो जाते हैं", "Веса малы", "0.25**4 = 0.004"]
)
def test_a_comment_need_not_be_english(words):
    assert answer(changed(added(code(f"# {words}")))).replace("\\", "") == words


def test_latex_in_a_string_keeps_its_backslashes():
    latex = r"\begin{equation}\frac{a}{b} \to 0\end{equation}"
    for source in (f'"""{latex}"""', f"display(Latex(r'{latex}'))", f"%%latex\n{latex}", latex):
        assert answer(changed(added(code(source)))) == latex


def test_an_answer_in_another_file_is_not_a_blank():
    assert answer(unanswered(), **{"part two.txt": LONG.encode("utf-16")}).endswith(LONG)
    assert "“essay.docx”" in answer(unanswered(), **{"essay.docx": b"PK\x03\x04"})
    other = changed(turned("markdown", LONG))
    other["cells"] = [each for each in other["cells"] if each["cell_type"] == "markdown"]
    assert answer(unanswered(), **{"words.ipynb": other}) == LONG
    assert "“mine.ipynb”" in answer(unanswered(), **{"mine.ipynb": {"cells": [text(LONG)]}})
    usual = {"README.txt": b"Read me.", FILE.replace("ipynb", "pdf"): b"%PDF", "log.txt": b"1"}
    assert answer(changed(added(code("open('log.txt', 'w')"))), **usual) is None


PIECES = ["#", "'", '"', '"""', "\n", " ", "word", "x = ", "(", "![", "](", ")", "<img src=", ">"]
PIECES += ["attachment:", "data:image/png;base64,", "AAAA", "%%markdown", "\\", "Image('a.png')"]


@settings(max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=10).map("".join), st.sampled_from([code, text]))
def test_a_labelled_sentence_survives_whatever_follows_it(rest, kind):
    found = answer(changed(added(kind(f"# Answer: {LONG}\n{rest}"))))
    assert LONG in found and "](data:" not in found
