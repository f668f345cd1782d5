"""`nncourse learn`, from the command line to a passing check in the browser."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from autograder import study
from autograder.errors import UserError
from autograder.shipped.masters import lesson_names, load
from helpers.checking.memory import store
from tests.support.browser import jupyter_lab

LEARN = [sys.executable, "-m", "autograder", "learn"]


def test_learn_again_keeps_work_and_restores_what_is_missing(tmp_path):
    subprocess.run([*LEARN, tmp_path, "--no-launch"], check=True)
    assert all((tmp_path / f"{lesson}.ipynb").exists() for lesson in lesson_names())
    worked, deleted = tmp_path / "01_why_networks.ipynb", tmp_path / "04_cost.ipynb"
    worked.write_text("my work")
    deleted.unlink()
    subprocess.run([*LEARN, tmp_path, "--no-launch"], check=True)
    assert worked.read_text() == "my work" and deleted.exists()
    assert not list(tmp_path.glob("*update*"))


def test_a_new_edition_replaces_only_untouched_notebooks(tmp_path, monkeypatch):
    study.update_folder(tmp_path)
    (tmp_path / "01_why_networks.ipynb").write_text("my work")
    newer = {path: text + "\n" for path, text in study.study_files(lesson_names()).items()}
    monkeypatch.setattr(study, "study_files", lambda lessons: newer)
    (note,) = study.update_folder(tmp_path)
    (copy,) = tmp_path.glob("*update*")
    assert copy.name in note and (tmp_path / "01_why_networks.ipynb").read_text() == "my work"
    assert (tmp_path / "04_cost.ipynb").read_bytes().endswith(b"}\n\n")


def test_work_is_kept_in_a_folder_that_learn_did_not_make(tmp_path):
    (tmp_path / "04_cost.ipynb").write_text("my work")
    study.update_folder(tmp_path)
    assert (tmp_path / "04_cost.ipynb").read_text() == "my work"
    with pytest.raises(UserError, match="is a file"):
        study.update_folder(tmp_path / "04_cost.ipynb")


def test_the_first_unfinished_lesson_is_next(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in load("01_why_networks").answers:
        assert study.first_unfinished(tmp_path) == "01_why_networks.ipynb"
        store.write(name, store.Record("passed"))
    assert study.first_unfinished(tmp_path) == "02_logic_gates.ipynb"


def test_a_learner_types_an_answer_and_sees_it_pass(tmp_path, page):
    addresses = []
    page.on("request", lambda request: addresses.append(request.url))
    with jupyter_lab(tmp_path, LEARN) as lab:
        lab.open(page)
        expect(page.locator(".jp-Notebook h1").first).to_contain_text(load("01_why_networks").title)
        lab.command(page, "notebook:run-all-cells")
        page.evaluate("""async () => {
            const notebook = jupyterapp.shell.currentWidget.content;
            notebook.activeCellIndex = notebook.widgets.findIndex(c => c.model.id == "count_terms");
            await notebook.scrollToItem(notebook.activeCellIndex, "center");
        }""")
        result = page.locator(".nncourse-card", has_text="count_terms").first
        expect(result).to_contain_text("not attempted")
        expect(page.locator("mjx-container").first).to_be_attached()

        page.locator(".jp-Cell.jp-mod-active .cm-line", has_text="NotImplementedError").click()
        page.keyboard.press("End")
        page.keyboard.press("Shift+Home")
        page.keyboard.type("import math; return math.comb(n + degree - 1, degree)")
        page.keyboard.press("Shift+Enter")
        page.keyboard.press("Shift+Enter")
        expect(result).to_contain_text("passed")
    assert store.read("count_terms", tmp_path / "my-course").status == "passed"
    assert all(address.startswith((lab.url, "blob:", "data:")) for address in addresses)
