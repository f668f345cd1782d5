"""A child's main loop: run the code that the grader sends, and call the answers."""

import contextlib
import importlib
import os
import threading

from autograder.grading.execution.child.notebook import Notebook
from autograder.grading.execution.child.wire import Wire

_PRELOADED = ("numpy.random", "numpy.linalg", "helpers.datasets", "helpers.labs", "helpers.show")


def main() -> None:
    """Serve over standard input and output, where an answer's own `input` and `print` cannot."""
    threading.Thread(target=_end_with_grader, daemon=True).start()
    serve(os.dup(0), os.dup(1))


def _end_with_grader() -> None:
    """Keep an endless loop from outliving a grader that was killed."""
    import psutil

    with contextlib.suppress(psutil.Error):
        psutil.Process(int(os.environ["GRADER_PID"])).wait()
    os._exit(1)


def warm_up() -> None:
    """Do once, before any fork, what every child would otherwise do."""
    for module in _PRELOADED:
        importlib.import_module(module)


def serve(incoming: int, outgoing: int) -> None:
    nothing = os.open(os.devnull, os.O_RDWR)
    for standard in (0, 1, 2):
        os.dup2(nothing, standard)
    Notebook(Wire(os.fdopen(incoming, "rb"), os.fdopen(outgoing, "wb"))).serve()
