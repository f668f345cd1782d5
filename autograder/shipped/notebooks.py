"""The shipped lessons as a learner gets them: notebooks, worked solutions and a start page."""

import textwrap
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from autograder.content.cells import LessonNotebook, as_file
from autograder.content.code import SOLUTION, without_markers
from autograder.content.leaks import prove_release
from autograder.shipped.masters import exercises, lesson_names, load, role, source_document
from helpers.checking.notebook.hints import SOLUTIONS

START_NOTEBOOK = "00_start_here.ipynb"
# What nbgrader's own release step leaves. It takes a second to import, which a learner would feel.
CODE_STUB = "# YOUR CODE HERE\nraise NotImplementedError()"
TEXT_STUB = "YOUR ANSWER HERE"
KERNEL = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}


def source_notebook(lesson: str) -> NotebookNode:
    """Return the instructor's notebook, with solutions and hidden tests."""
    return nbformat.from_dict(source_document(lesson))


def student_notebook(lesson: str) -> NotebookNode:
    notebook = _without_hidden_tests(lesson)
    for cell in notebook.cells:
        if role(cell) == "answer":
            cell.source = SOLUTION.sub(lambda m: textwrap.indent(CODE_STUB, m[1]), cell.source)
        elif role(cell) == "written":
            cell.source = TEXT_STUB
    return notebook


def solved_notebook(lesson: str, answers: dict[str, str] | None = None) -> NotebookNode:
    """Return a student's notebook with `answers` typed in, by cell id, and ours elsewhere."""
    notebook = _without_hidden_tests(lesson)
    for cell in notebook.cells:
        if role(cell) in ("answer", "written"):
            cell.source = (answers or {}).get(cell.id, without_markers(cell.source))
    return notebook


def as_released(lesson: str, notebook: NotebookNode) -> LessonNotebook:
    """Return an edition of a student's notebook, paired with the instructor's text."""
    full = [cell.source for cell in load(lesson).cells]
    return LessonNotebook(lesson, as_file(notebook).decode(), full)


def prove_edition(lesson: str, notebook: NotebookNode) -> None:
    """Raise if an edition of a student's notebook gives anything away."""
    prove_release(as_released(lesson, notebook), load(lesson).answers)


def study_files(lessons: list[str]) -> dict[Path, str]:
    """Return the files of a self-study folder, by their path inside it."""
    files = {Path(START_NOTEBOOK): nbformat.writes(start_notebook(lesson_names())) + "\n"}
    for lesson in lessons:
        files[Path(f"{lesson}.ipynb")] = nbformat.writes(student_notebook(lesson)) + "\n"
        for name, page in solution_pages(lesson).items():
            files[SOLUTIONS / lesson / name] = page
    return files


def solution_pages(lesson: str) -> dict[str, str]:
    """Return the worked solutions and the model answer, for self-study only."""
    master, defined = load(lesson), exercises(lesson)
    pages = {
        f"{name}.md": f"#### A worked solution of `{name}`\n\n"
        f"```python\n{without_markers(source)}\n```\n\n"
        f"{textwrap.dedent(defined[name].walkthrough).strip()}\n"
        for name, source in master.answers.items()
    }
    return pages | {"written_answer.md": f"#### A model answer\n\n{master.model_answer}\n"}


def start_notebook(lessons: list[str]) -> NotebookNode:
    links = "\n".join(f"- [{load(lesson).title}]({lesson}.ipynb)" for lesson in lessons)
    welcome = (
        "# Build a neural network in NumPy\n\n"
        "You start with one neuron that computes AND, and you finish with a network that reads "
        "handwriting, every line of it your own. You need basic Python and a rough idea of what "
        "a derivative is. Each lesson takes about an hour; take them in order.\n\n"
        f"{links}\n\n"
        "To see how far you have come, click the cell below and press **Shift+Enter**."
    )
    cells = [
        new_markdown_cell(welcome, id="welcome"),
        new_code_cell("from helpers import progress\n\nprogress()", id="progress"),
    ]
    return new_notebook(cells=cells, metadata={"kernelspec": KERNEL})


def _without_hidden_tests(lesson: str) -> NotebookNode:
    notebook = source_notebook(lesson)
    for cell in notebook.cells:
        if role(cell) == "test":
            cell.source = cell.source.partition("\n### BEGIN HIDDEN TESTS")[0]
    return notebook
