"""Regenerates what is committed beside the masters: source notebooks, checks and `notebooks/`."""

from pathlib import Path

import nbformat

from autograder.content.building import build_lesson
from autograder.content.cases import VISIBLE_SEED
from autograder.errors import UserError
from autograder.files import write_if_changed
from autograder.shipped import masters
from autograder.shipped.converting import convert
from autograder.shipped.notebooks import study_files
from helpers.checking import catalogue
from helpers.checking.notebook.hints import SOLUTIONS

CHECKOUT = Path(__file__).parents[2]
NOTEBOOKS = CHECKOUT / "notebooks"


def source_text(lesson: str) -> str:
    return nbformat.writes(convert(lesson)) + "\n"


def cases_text(lesson: str) -> str:
    defined = masters.definitions(lesson).exercises
    if unmatched := masters.load(lesson).answers.keys() ^ defined.keys():
        raise UserError(
            f"{lesson}: {', '.join(sorted(unmatched))} needs both an answer cell in the master "
            "and an Exercise in its exercises folder."
        )
    built = build_lesson(masters.sources(lesson), VISIBLE_SEED)
    if built.problems:
        raise UserError("\n".join(built.problems))
    return built.lesson.checks_text


def require_checkout() -> None:
    if not (CHECKOUT / "run.py").exists():
        raise UserError(
            "This command rewrites the project's own files, so it needs a checkout. "
            "To build a lesson of your course, give its folder with --course."
        )


def build(lessons: list[str]) -> list[Path]:
    """Write the lessons' generated files, and return those that changed."""
    require_checkout()
    changed = []
    for lesson in sorted(lessons):  # Each may carry functions from those before it.
        path = masters.FOLDER / lesson / masters.SOURCE
        changed += [path] * write_if_changed(path, source_text(lesson).encode())
        masters.load.cache_clear()
    files = {catalogue.INSTALLED / f"{lesson}.json": cases_text(lesson) for lesson in lessons}
    files |= {NOTEBOOKS / path: text for path, text in study_files(lessons).items()}
    for lesson in lessons:
        for page in set((NOTEBOOKS / SOLUTIONS / lesson).glob("*.md")) - files.keys():
            page.unlink()
    return changed + [path for path, text in files.items() if write_if_changed(path, text.encode())]
