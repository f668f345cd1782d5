"""Regenerates what is committed beside the masters: `notebooks/` and the visible cases."""

from pathlib import Path

import nbformat

from autograder.authoring import notebooks
from autograder.authoring.cases import make_sheet
from autograder.authoring.masters import lesson_names, load
from autograder.errors import UserError
from autograder.exercises import for_lesson
from autograder.files import write_if_changed
from helpers.checking import catalogue
from helpers.checking.notebook.hints import SOLUTIONS

CHECKOUT = Path(__file__).parents[2]
NOTEBOOKS = CHECKOUT / "notebooks"


def study_files(lessons: list[str]) -> dict[Path, str]:
    """Return the files of a self-study folder, by their path inside it."""
    start = notebooks.start_notebook(lesson_names())
    files = {Path(notebooks.START_NOTEBOOK): nbformat.writes(start) + "\n"}
    for lesson in lessons:
        files[Path(f"{lesson}.ipynb")] = nbformat.writes(notebooks.student_notebook(lesson)) + "\n"
        for name, page in notebooks.solution_pages(lesson).items():
            files[SOLUTIONS / lesson / name] = page
    return files


def cases_text(lesson: str) -> str:
    master = load(lesson)
    if unmatched := master.answers.keys() ^ for_lesson(lesson).keys():
        raise UserError(
            f"{lesson}: {', '.join(sorted(unmatched))} needs both an answer cell in the master "
            "and an entry in EXERCISES."
        )
    return catalogue.file_text(master.title, [make_sheet(lesson, name) for name in master.answers])


def require_checkout() -> None:
    if not (CHECKOUT / "run.py").exists():
        raise UserError("This command rewrites the project's own files, so it needs a checkout.")


def build(lessons: list[str]) -> list[Path]:
    """Write the lessons' generated files, and return those that changed."""
    require_checkout()
    files = {catalogue.FOLDER / f"{lesson}.json": cases_text(lesson) for lesson in lessons}
    files |= {NOTEBOOKS / path: text for path, text in study_files(lessons).items()}
    for lesson in lessons:
        for page in set((NOTEBOOKS / SOLUTIONS / lesson).glob("*.md")) - files.keys():
            page.unlink()
    return [path for path, text in files.items() if write_if_changed(path, text.encode())]
