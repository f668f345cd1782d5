"""Screenshots a lesson from top to bottom: `python -m tests.support.look LESSON FOLDER`."""

import argparse
import tempfile
from pathlib import Path

import nbformat
from playwright.sync_api import sync_playwright

from autograder.shipped.masters import find_lesson
from autograder.shipped.notebooks import solved_notebook, student_notebook
from tests.support.browser import jupyter_lab
from tests.support.chromium import launch


def photograph(page, folder, stem):
    """Save the open notebook as a series of screenfuls."""
    folder.mkdir(parents=True, exist_ok=True)
    panel = page.locator(".jp-NotebookPanel:visible .jp-WindowedPanel-outer")
    page.wait_for_timeout(2000)
    top, number = 0, 1
    while top < panel.evaluate("node => node.scrollHeight - node.clientHeight * 0.6"):
        panel.evaluate("(node, top) => { node.scrollTop = top; }", top)
        page.wait_for_timeout(700)
        path = folder / f"{stem}_{number:02}.png"
        panel.screenshot(path=path)
        print(path)
        top, number = top + panel.evaluate("node => node.clientHeight") - 80, number + 1


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lesson", help="a lesson, or the path of a notebook")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--blank", action="store_true", help="leave the exercises unsolved")
    parser.add_argument("--dark", action="store_true")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        path = Path(args.lesson)
        if not path.is_file():
            lesson = find_lesson(args.lesson)
            path = Path(scratch, f"{lesson}.ipynb")
            nbformat.write((student_notebook if args.blank else solved_notebook)(lesson), path)
        with jupyter_lab(path.parent) as lab:
            page = launch(playwright).new_page(viewport={"width": 1150, "height": 1900})
            page.set_default_timeout(600_000)
            lab.open(page, path.name)
            lab.command(page, "application:toggle-left-area")
            if args.dark:
                lab.command(page, "apputils:change-theme", {"theme": "JupyterLab Dark"})
            lab.command(page, "notebook:run-all-cells")
            photograph(page, args.folder, path.stem)


if __name__ == "__main__":
    main()
