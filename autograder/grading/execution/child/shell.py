"""Runs whole cells in IPython's own shell.

The shell is made on import, so that the warm server pays for it once and not each child.
"""

import base64
import importlib
import io
import sys
from contextlib import redirect_stderr, redirect_stdout, suppress
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import Any, ClassVar

import numpy as np
from IPython.core.displayhook import DisplayHook
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from autograder.grading.limits import FIGURES_PER_CELL
from helpers.checking.model import Reply
from helpers.checking.run.calling import ShortText, crash_from


class _NoPrompt(DisplayHook):
    def write_output_prompt(self) -> None:
        pass


class _Shell(InteractiveShell):
    """Commands such as `!pip install` and `%matplotlib inline` succeed and do nothing.

    `shown` has the errors that a notebook would display. `%%capture` and `%run` raise none of them.
    """

    shown: ClassVar[list[BaseException | None]] = []

    def system(self, cmd: str) -> None:
        pass

    def getoutput(self, *args: Any, **kwargs: Any) -> list[str]:
        return []

    def enable_matplotlib(self, gui: str | None = None) -> tuple[str | None, str]:
        return gui, "agg"

    def showtraceback(self, *args: Any, **kwargs: Any) -> None:
        self.shown.append(sys.exception())

    def showsyntaxerror(self, *args: Any, **kwargs: Any) -> None:
        self.shown.append(sys.exception())


with TemporaryDirectory() as _profile:
    _shell = _Shell.instance(
        config=Config(HistoryManager={"enabled": False}),
        ipython_dir=_profile,
        xmode="Minimal",  # It lays out each traceback for its history, which is slow.
        displayhook_class=_NoPrompt,
    )
# These install packages or steer the page, and would fail here.
for _magic in ("conda", "mamba", "autosave", "clear"):
    _shell.register_magic_function(lambda line: None, magic_name=_magic)


def main_module() -> ModuleType:
    return _shell.user_module


def run(source: str, characters: int, with_figures: bool) -> Reply:
    """Return the last value if it is a number or a truth, what was printed, and the figures."""
    printed = ShortText(characters)
    importlib.invalidate_caches()  # The last cell may have written a module an instant ago.
    _shell.shown.clear()
    with redirect_stdout(printed), redirect_stderr(printed):
        result = _shell.run_cell(source, store_history=True)
        figures = _take_figures(with_figures)
    errors = [result.error_before_exec, *_shell.shown, result.error_in_exec]
    error, last = next((each for each in errors if each is not None), None), result.result
    if isinstance(last, np.ndarray | np.generic) and last.ndim == 0:
        last = last.item()
    value = [last if type(last) in (bool, int, float) else None, printed.getvalue(), figures]
    return Reply(value, crash=None if error is None else crash_from(error, _shell.user_ns))


def _take_figures(wanted: bool) -> list[str]:
    """As in a notebook, a cell's figures are closed when it ends."""
    pyplot, figures = sys.modules.get("matplotlib.pyplot"), []
    if pyplot is None:
        return []
    for number in pyplot.get_fignums()[:FIGURES_PER_CELL] if wanted else ():
        with suppress(Exception):  # A figure that cannot be drawn is no fault of the cell.
            pyplot.figure(number).savefig(picture := io.BytesIO(), format="png", dpi=80)
            figures.append(base64.b64encode(picture.getvalue()).decode())
    pyplot.close("all")
    return figures
