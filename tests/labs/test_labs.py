"""What every lab must do, tried on the widgets themselves with no browser."""

import re
import subprocess
import sys
from xml.etree import ElementTree

import ipywidgets
import pytest

from autograder.shipped import reference
from autograder.shipped.masters import lesson_names, load
from helpers import labs
from tests.support.labs import CALLS, STROKES, call, lesson_names_for
from tests.support.right_answers import right_answers


def opened(lab, **replacements):
    return eval(call(lab), lesson_names_for(lab) | replacements)


def picture(view):
    markup = view.stage.markup
    assert markup.startswith("<svg"), markup
    assert not re.search(r"nan|\binf\b", re.sub('base64,[^"]+', "", markup))
    return ElementTree.fromstring(markup)


def controls(view):
    return [control for row in view.children[:-1] for control in row.children]


def extremes(control):
    """Return the name of a control's trait, and values of it that between them try its range."""
    if hasattr(control, "options"):
        count = len(control.options)
        return "index", range(count) if count <= 5 else [0, count // 2, count - 1]
    if hasattr(control, "max"):
        return "value", [control.min, control.max]
    return "value", [False, True] if isinstance(control, ipywidgets.Checkbox) else []


def home_of(name):
    return next((lesson for lesson in lesson_names() if name in load(lesson).answers), None)


def test_every_lab_is_tried_here_and_used_in_its_lesson():
    assert set(CALLS) == set(labs.NAMES)
    for lab, (number, _) in CALLS.items():
        [lesson] = [name for name in lesson_names() if name.startswith(number)]
        assert any(f"labs.{lab}(" in cell.source for cell in load(lesson).cells), lab


@pytest.mark.parametrize("lab", CALLS)
def test_every_control_has_a_label_and_changes_the_picture(lab):
    view = opened(lab)
    view.stage.strokes = STROKES[7]
    if lab == "playground":
        view.set({view.compare: True})
    for control in controls(view):
        if lab == "playground":
            view.pause_at(1)
        assert control.description or control.value
        trait, values = extremes(control)
        before, seen = getattr(control, trait, None), {view.stage.markup}
        for value in values:
            setattr(control, trait, value)
            if lab == "playground" and control is not view.epoch:
                view.pause_at(1)
            picture(view)
            seen.add(view.stage.markup)
        assert len(seen) > 1 or not values, control.description
        if values and control.description != "Preset":
            setattr(control, trait, before)


@pytest.mark.parametrize("lab", CALLS)
@pytest.mark.parametrize(
    ("body", "words"),
    [("raise NotImplementedError", "is not written yet"), ("return 7", "does not pass yet")],
)
def test_a_lab_names_the_function_that_it_waits_for(lab, body, words):
    name = CALLS[lab][1].split(", ")[0]
    answer = reference.define(home_of(name), name, reference.with_body(home_of(name), name, body))
    assert f"<code>{name}</code>, which {words}" in opened(lab, **{name: answer}).stage.markup


@pytest.mark.filterwarnings("ignore:the matrix subclass")
@pytest.mark.parametrize("lab", CALLS)
def test_unusual_right_answers_work(lab):
    for name in filter(home_of, CALLS[lab][1].split(", ")):
        for source in right_answers(home_of(name)).get(name, []):
            view = opened(lab, **{name: reference.define(home_of(name), name, source)})
            view.stage.strokes = STROKES[7]
            if lab == "playground":
                view.pause_at(2)
            if "combinations_with_replacement" in source and name == "count_terms":
                assert "one by one" in view.stage.markup
            elif lab != "xnor" or "needs a 2-2-1 network" not in view.stage.markup:
                picture(view)


def test_a_crash_is_told_plainly_and_the_lab_goes_on():
    suspects = lesson_names_for("gradient_map")["suspects"]
    suspects |= {"crash": lambda *args: 1 / 0, "short": lambda thetas, *args: thetas[:1]}
    view = opened("gradient_map", suspects=suspects)
    menu = controls(view)[0]
    menu.value = "crash"
    assert "ZeroDivisionError: division by zero" in view.stage.markup
    menu.value = "short"
    assert "returns shapes [(4, 4)], but the thetas have [(4, 4), (2, 5)]" in view.stage.markup
    menu.value = "right"
    assert "✓ passes" in view.stage.markup


def test_a_print_in_an_answer_is_not_repeated(capsys):
    source = reference.with_body(
        "04_cost", "squared_error", "print(H)\nreturn np.sum((H - Y) ** 2) / len(H)"
    )
    picture(
        opened("cost_surface", squared_error=reference.define("04_cost", "squared_error", source))
    )
    assert capsys.readouterr().out == ""


def test_labs_load_late_and_need_nothing_that_the_browser_edition_lacks():
    script = """
import sys
sys.modules.update(matplotlib=None, scipy=None, PIL=None)
from helpers import labs, plots, show
assert not {"ipywidgets", "IPython"} & set(sys.modules)
assert all(callable(getattr(labs, name)) for name in labs.NAMES)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
