"""Where the grader's own packages are. After `pip install --user`, a child must be told."""

from pathlib import Path

import numpy

import autograder

ROOT = str(Path(autograder.__file__).parent.parent)
OWN_PATHS = (ROOT, str(Path(numpy.__file__).parent.parent))
