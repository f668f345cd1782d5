"""Whatever made a check pass runs as the learner's own later on, or `check` says why not."""

import json
import subprocess
import sys

import pytest

from helpers.checking.memory import rebuild, store
from helpers.environment import is_installed
from tests.support.carrying import NEED_SCIPY, WAYS, in_new_kernel, not_carried, pass_each

RIGHT = "return 1 / (1 + np.exp(-z))"


def own(lesson):
    return lesson.opening.partition("Using our")[0]


def test_every_way_of_working_is_carried_to_another_kernel(tmp_path):
    records = pass_each(WAYS | NEED_SCIPY, in_new_kernel, str(tmp_path))
    for module in tmp_path.glob("*/*.py"):
        module.unlink()
    assert not_carried(records, in_new_kernel, str(tmp_path)) == {}


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("thing = (n for n in range(3))", "`thing`, which cannot be saved (cannot pickle"),
        ("thing = open('log.txt', 'w')", "`thing`, which cannot be saved"),
        ("thing = np.zeros(10**8)", "`thing`, which takes more than the limit of 5 MB"),
        ("thing = [np.zeros(10**5) for _ in range(7)]", "`thing`, which takes more than"),
    ],
)
def test_check_says_at_once_what_cannot_be_carried(notebook, cell, cause):
    first = notebook("02_logic_gates")
    first.run(f"{cell}\ndef helper(): return thing")
    said = first.answer("sigmoid", f"helper()\n{RIGHT}")
    assert "`sigmoid` passes, but cannot be carried" in said and cause in said
    assert "they use ours" in said and store.read("sigmoid").status == "passed"
    assert "passed in its own notebook, but could not be carried" in notebook("04_cost").opening


def test_a_copy_that_fails_is_reported_and_the_last_good_answer_kept(notebook):
    first = notebook("02_logic_gates")
    first.solve("sigmoid")
    first.run("one_1 = 1")
    said = first.answer("sigmoid", "return globals()['one_%d' % 1] / (1 + np.exp(-z))")
    assert "A copy of it fails" in said and "your last answer that could" in said
    assert "`sigmoid`" in own(notebook("04_cost"))


def test_later_changes_do_not_reach_the_saved_answer(notebook):
    first = notebook("02_logic_gates")
    first.run("class Config: one = 1")
    first.answer("sigmoid", "return Config.one / (1 + np.exp(-z))")
    first.run("Config.one = 2")
    first.answer("add_bias", "return np.c_[np.ones(len(A)) * Config.one / 2, A]")
    assert "`sigmoid`, `add_bias`" in own(notebook("04_cost"))


@pytest.mark.parametrize("is_own_at_first", [False, True])
def test_an_answer_calls_the_latest_version_of_another_exercise(notebook, is_own_at_first):
    if is_own_at_first:
        notebook("02_logic_gates").solve("sigmoid")
    notebook("03_forward_propagation").solve("layer")
    notebook("02_logic_gates").answer("sigmoid", f"print('newer')\n{RIGHT}")
    later = notebook("04_cost")
    assert "`layer`" in own(later) and "sigmoid" in store.read("layer").uses
    call = "layer(*catalogue.checks('layer').cases[0].args)"
    assert "newer" in later.run(f"from helpers.checking import catalogue\n{call}")


def test_an_answer_keeps_its_own_variant_of_another_exercise(notebook):
    third = notebook("03_forward_propagation")
    third.run("def sigmoid(z, one): return one / (1 + np.exp(-z))")
    assert "passed" in third.answer("layer", "return sigmoid(add_bias(A) @ theta.T, 1)")
    assert "`layer`" in own(notebook("04_cost"))


def test_an_answer_keeps_a_function_of_ours_that_the_later_lesson_lacks(notebook):
    third = notebook("03_forward_propagation")
    assert "passed" in third.answer("layer", "assert neuron\nreturn sigmoid(add_bias(A) @ theta.T)")
    assert "`layer`" in own(notebook("04_cost"))


def test_an_exercise_that_cannot_be_carried_does_not_hold_back_its_callers(notebook):
    second = notebook("02_logic_gates")
    second.run("thing = (n for n in range(3))")
    second.answer("sigmoid", f"assert thing\n{RIGHT}")
    assert "cannot be carried" not in second.solve("add_bias", "neuron")
    assert "`add_bias`, `neuron`" in own(notebook("03_forward_propagation"))


def test_a_record_shows_its_definition_and_a_crash_quotes_its_line(notebook):
    definition = f"def sigmoid(z):\n    # Mine.\n    {RIGHT}"
    notebook("02_logic_gates").run(f"other = 1\n{definition}\ncheck(sigmoid)")
    assert store.read("sigmoid").source == definition
    later = notebook("04_cost")
    crash = "import traceback\ntry: sigmoid('a')\nexcept TypeError: print(traceback.format_exc())"
    assert f"line 4, in sigmoid\n    {RIGHT}" in later.run(crash)


def test_code_with_no_text_is_carried_within_one_python_version(notebook, monkeypatch):
    first = notebook("02_logic_gates")
    first.run("one = eval('lambda: %d' % 1)")
    first.answer("sigmoid", "return one() / (1 + np.exp(-z))")
    assert "`sigmoid`" in own(notebook("04_cost"))
    monkeypatch.setattr(rebuild, "MAGIC_NUMBER", b"next")
    assert "part of it was compiled for Python 3." in notebook("04_cost").opening


def test_a_record_of_format_1_loads_and_outlives_a_failed_check(notebook):
    store.FOLDER.mkdir()
    source = f"import numpy as np\ndef sigmoid(z): {RIGHT}"
    record = {"format": 1, "status": "passed", "source": source, "uses": []}
    (store.FOLDER / "sigmoid.json").write_text(json.dumps(record))
    assert "`sigmoid`" in own(notebook("04_cost"))
    notebook("02_logic_gates").answer("sigmoid", "return z")
    assert "`sigmoid`" in own(notebook("04_cost"))


def test_a_damaged_answer_falls_back_on_ours(notebook):
    notebook("02_logic_gates").solve("sigmoid")
    store.write("sigmoid", store.Record("passed", packed=store.read("sigmoid").packed[:200]))
    assert "our `sigmoid`: yours passed in its own notebook, but" in notebook("04_cost").opening


def test_importing_helpers_loads_none_of_the_packing():
    code = "import helpers, sys; print(*sorted(m for m in sys.modules if '.memory.' in m))"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert loaded == ["helpers.checking.memory.keeping", "helpers.checking.memory.store"]


def test_a_package_installed_in_a_folder_of_any_name_is_a_library(tmp_path):
    for name in ("extras/tool/__init__.py", "extras/tool-1.dist-info/RECORD", "mine/__init__.py"):
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).touch()
    assert is_installed(str(tmp_path / "extras/tool/__init__.py"))
    assert not is_installed(str(tmp_path / "mine/__init__.py"))
