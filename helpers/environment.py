"""Where the notebook is running."""

import os
import sys
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from pathlib import Path

IN_BROWSER = sys.platform == "emscripten"
_INSTALLED = {"site-packages", "dist-packages"}


def under_nbgrader() -> bool:
    """Return whether nbgrader, rather than a person, is running the notebook."""
    return bool(os.environ.get("NBGRADER_EXECUTION"))


@cache
def is_installed(place: str) -> bool:
    """Return whether a module's file or folder came from an installer, and not from the learner."""
    path = Path(place)
    if _INSTALLED.intersection(path.parts) or path.suffix in (".so", ".pyd"):
        return True
    # `pip install --target` leaves its records beside the package, in a folder of any name.
    package = path.parent if path.stem == "__init__" else path
    return package.is_dir() and any(package.parent.glob("*.dist-info"))


def one_core() -> AbstractContextManager[object]:
    """Return a `with` block in which NumPy's matrix products stay on one core."""
    if IN_BROWSER or os.environ.get("OPENBLAS_NUM_THREADS") == "1":
        return nullcontext()
    from threadpoolctl import threadpool_limits

    return threadpool_limits(1, "blas")
