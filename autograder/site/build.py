"""Puts the site together: a landing page, and under `app/` JupyterLite, Python and the lessons."""

import json
import shutil
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat

from autograder.content.wheel import build_student_wheel
from autograder.errors import UserError
from autograder.files import write_if_changed
from autograder.shipped import masters, notebooks
from autograder.site import lite
from autograder.site.cache import fingerprint
from autograder.site.figures import rendered_outputs
from autograder.site.landing import landing_page
from autograder.site.lessons import browser_notebook
from autograder.site.runtime import runtime
from helpers.checking.notebook.hints import SOLUTIONS
from helpers.datasets import data_file

# A build replaces these and nothing else, so a CNAME or a .git beside them is safe.
OUR_ENTRIES = ("app", "index.html", ".nojekyll")
MARK = Path("app", "course", "kernel.js")


def build_site(
    folder: Path,
    lessons: list[str],
    with_solutions: bool = True,
    report: Callable[[str], None] = lambda step: None,
) -> None:
    """Build the site in `folder`. A site already there stays as it is unless the build succeeds."""
    _claim(folder)
    with TemporaryDirectory(dir=folder, prefix=".building-") as scratch:
        site = Path(scratch).resolve()
        report("Preparing Python for the browser (slow only the first time)")
        python = runtime()
        report("Drawing the lessons' figures")
        editions = _write_lessons(site / "files", lessons, with_solutions)
        report("Assembling the site")
        app = site / "app"
        lite.build_app(site / "files", app)
        # A lesson runs on the learner's answers to earlier ones, so it needs their checks too.
        checks = {n: masters.checks_text(n) for n in masters.lesson_names() if n <= max(lessons)}
        wheel = build_student_wheel(site / "wheel", checks, with_data=False)
        _add_python(app, python, wheel, editions)
        shutil.copytree(data_file("mnist.npz").parent, app / "data")
        (site / "index.html").write_text(landing_page(lessons, with_solutions), encoding="utf-8")
        (site / ".nojekyll").touch()  # Or GitHub Pages would drop files named like _this.

        for name in OUR_ENTRIES:
            if (folder / name).exists():
                (folder / name).rename(site / f"old-{name}")
            (site / name).rename(folder / name)


def _claim(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UserError(f"Cannot make the folder {folder}: {error.strerror}.") from error
    taken = [name for name in ("app", "index.html") if (folder / name).exists()]
    if taken and not (folder / MARK).exists():
        raise UserError(
            f"{folder / taken[0]} was not made by `nncourse site`, and a build would replace it. "
            "Choose a new or empty folder."
        )


def _write_lessons(files: Path, lessons: list[str], with_solutions: bool) -> dict[str, str]:
    """Write the folder that a learner starts from, and return each notebook's edition."""
    files.mkdir()
    figures = rendered_outputs(lessons)
    converted = {lesson: browser_notebook(lesson, figures[lesson], lessons) for lesson in lessons}
    for lesson, notebook in converted.items():
        notebooks.prove_edition(lesson, notebook)
        nbformat.write(notebook, files / f"{lesson}.ipynb")
        for name, page in notebooks.solution_pages(lesson).items() if with_solutions else ():
            write_if_changed(files / SOLUTIONS / lesson / name, page.encode())
    return {f"{name}.ipynb": nb.metadata.nncourse_site.edition for name, nb in converted.items()}


def _add_python(app: Path, python: Path, wheel: Path, editions: dict[str, str]) -> None:
    """Copy in what the kernel loads, and write the list of contents that web/contents.js reads."""
    # Named by content, so that a browser never mixes cached files of two versions.
    paths = {
        "python": f"python/{python.name}",
        "helpers": f"python/helpers-{fingerprint(wheel)}.whl",
    }
    shutil.copytree(python, app / paths["python"])
    shutil.copy(wheel, app / paths["helpers"])
    contents = {"editions": editions, "jupyterlite": lite.VERSION, **paths}
    (app / "course" / "contents.json").write_text(json.dumps(contents), encoding="utf-8")
