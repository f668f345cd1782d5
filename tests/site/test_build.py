"""What `nncourse site` writes, and what it refuses."""

import ast
import shutil
import socket
import subprocess
import threading
import zipfile
from urllib.request import urlopen

import nbformat
import pytest

from autograder.content.code import SOLUTION
from autograder.errors import UserError
from autograder.shipped import masters
from autograder.site import build, cache, figures
from autograder.site.choice import choose_lessons
from autograder.site.downloads import downloads, require_hash
from autograder.site.server import open_server

LESSON = "03_forward_propagation"


def numbers(*requests):
    return [int(lesson[:2]) for lesson in choose_lessons(list(requests))]


def test_lessons_are_chosen_by_number_name_or_range():
    assert numbers() == list(range(1, 12))
    assert numbers("9, 1-3", "04_cost", "2") == [1, 2, 3, 4, 9]


@pytest.mark.parametrize(
    ("text", "cause"), [("12", "no lesson '12'"), ("4-2", "backwards"), ("", "no lesson ''")]
)
def test_an_unclear_choice_is_refused_rather_than_publishing_everything(text, cause):
    with pytest.raises(UserError, match=cause):
        choose_lessons([text])


def test_figures_are_pictures_and_no_code_needs_a_missing_package(small_site):
    notebook = nbformat.read(small_site / "app" / "files" / f"{LESSON}.ipynb", 4)
    nbformat.validate(notebook)
    pictures = [cell for cell in notebook.cells if cell.get("attachments")]
    assert len(pictures) == len(masters.load(LESSON).sources("figure")) > 0
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    assert not any(word in code for word in ("matplotlib", "scipy", "plots.", "%pip"))


def test_only_published_lessons_are_linked(small_site):
    files = small_site / "app" / "files"
    assert f"({LESSON}.ipynb)" in (files / "02_logic_gates.ipynb").read_text("utf-8")
    assert "04_cost" not in (files / f"{LESSON}.ipynb").read_text("utf-8")
    assert "04_cost" not in (small_site / "index.html").read_text("utf-8")


def test_a_rebuild_draws_no_figure_again(small_site, monkeypatch):
    monkeypatch.delattr(figures, "_render")
    assert all(figures.rendered_outputs([LESSON])[LESSON])


def secrets_in(site):
    """Return the lines of the lesson's solutions, and the signs of the grader, in any file."""
    solutions = [SOLUTION.search(answer)[2] for answer in masters.load(LESSON).answers.values()]
    lines = [line.strip() for line in "".join(solutions).splitlines()]
    secrets = [line for line in lines if len(line) > 30] + ["HIDDEN TEST", "autograder"]
    contents = [path.read_bytes() for path in site.rglob("*") if path.is_file()]
    with zipfile.ZipFile(next(site.rglob("helpers-*.whl"))) as wheel:
        everything = b"".join([*contents, *map(wheel.read, wheel.namelist())])
    return [secret for secret in secrets if secret.encode() in everything]


def test_a_class_site_is_served_with_no_answer_to_its_lesson(small_site, tmp_path):
    shutil.copytree(small_site, tmp_path, dirs_exist_ok=True)
    (tmp_path / "CNAME").write_text("mine")
    options = ["--lessons", "3", "--no-solutions", "--serve", "--port", "0"]
    command = ["nncourse", "site", tmp_path, *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            said = [process.stdout.readline() for _ in range(3)]
            assert b"Start lesson 3" in urlopen(said[2].split()[1]).read()
        finally:
            process.terminate()
    assert "shows answers to 02_logic_gates" in said[1]
    assert (tmp_path / "CNAME").read_text() == "mine"
    assert [path.name for path in (tmp_path / "app" / "files").iterdir()] == [f"{LESSON}.ipynb"]

    assert not secrets_in(tmp_path)
    assert secrets_in(small_site)


@pytest.mark.parametrize("name", ["index.html", "app"])
def test_someone_elses_files_are_never_replaced(tmp_path, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(UserError, match="was not made by"):
        build.build_site(tmp_path, [LESSON])
    assert (tmp_path / name).read_text() == "mine"


def test_a_failed_build_leaves_the_old_site(small_site, tmp_path, monkeypatch):
    before = sorted(small_site.rglob("*"))
    monkeypatch.setattr(cache, "user_cache_path", lambda name: tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(UserError, match="needs Node.js"):
        build.build_site(small_site, [LESSON])
    assert sorted(small_site.rglob("*")) == before


def test_a_wheel_that_differs_from_its_pin_is_refused(tmp_path, monkeypatch):
    mirror = shutil.copytree(downloads(), tmp_path / "mirror")
    with zipfile.ZipFile(next(mirror.glob("comm-*.whl")), "a") as wheel:
        wheel.writestr("comm/extra.py", "")
    monkeypatch.setattr(cache, "user_cache_path", lambda name: tmp_path)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(mirror))
    for _ in range(2):  # The second try must not find the first one's files in the cache.
        with pytest.raises(UserError, match="DO NOT MATCH THE HASHES"):
            downloads()


def test_an_archive_that_differs_from_its_pin_is_refused(tmp_path):
    (tmp_path / "pyodide.tgz").write_text("something else")
    with pytest.raises(UserError, match="not the file that this course pins"):
        require_hash(tmp_path / "pyodide.tgz", "0" * 64)


def test_a_busy_port_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy, pytest.raises(UserError, match="--port"):
        open_server(tmp_path, busy.getsockname()[1])


def test_lessons_are_parsed_on_one_thread(tmp_path, monkeypatch):
    """Python 3.11 can raise SystemError when two threads are in `ast.parse` at once."""
    parsers, parse = set(), ast.parse

    def noting_the_thread(*args, **kwargs):
        parsers.add(threading.current_thread())
        return parse(*args, **kwargs)

    monkeypatch.setattr(ast, "parse", noting_the_thread)
    monkeypatch.setattr(cache, "user_cache_path", lambda name: tmp_path)
    build._write_lessons(tmp_path / "files", ["02_logic_gates", LESSON], with_solutions=False)
    assert parsers == {threading.current_thread()}
