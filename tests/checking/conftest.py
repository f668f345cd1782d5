import sys

import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from traitlets.config import Config

from autograder.shipped.masters import load, role
from autograder.shipped.notebooks import solved_notebook
from autograder.shipped.reference import with_body


class Notebook:
    """A learner's kernel, in this process."""

    def __init__(self, lesson):
        InteractiveShell.clear_instance()
        self.lesson = lesson
        self.shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
        cells = solved_notebook(lesson).cells
        self.opening = "".join(self.run(c.source) for c in cells if role(c) in ("setup", "earlier"))
        self.run("from helpers import *")

    def run(self, source, kind="text/plain"):
        with capture_output() as captured:
            result = self.shell.run_cell(source, store_history=True)
        result.raise_error()
        return "\n".join([captured.stdout, *(output.data[kind] for output in captured.outputs)])

    def solve(self, *names):
        return "".join(self.run(f"{load(self.lesson).answers[n]}\ncheck({n})") for n in names)

    def answer(self, name, body, kind="text/plain"):
        return self.run(f"{with_body(self.lesson, name, body)}\ncheck({name})", kind)


@pytest.fixture
def notebook(tmp_path, monkeypatch):
    """Opens a lesson in a new kernel. Opening another is like a restart in the same folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    yield Notebook
    InteractiveShell.clear_instance()
