"""What a course grades with, as its hand-out tells `check`."""

import contextlib
import json
from dataclasses import asdict, dataclass

from helpers.checking import catalogue
from helpers.environment import IN_BROWSER

FILE = "graded_with.txt"  # Every .json beside it is a lesson.


@dataclass(frozen=True)
class GradedWith:
    """Two versions, and the top-level names that can be imported besides the standard library."""

    python: str
    numpy: str
    modules: list[str]

    @property
    def text(self) -> str:
        return json.dumps(asdict(self))


def read() -> GradedWith | None:
    """Return what the course said. A self-learner has no course."""
    for folder in () if IN_BROWSER else catalogue.folders():
        # It only gives advice, so a file that cannot be read must not stop a check.
        with contextlib.suppress(OSError, ValueError, KeyError, TypeError):
            said = json.loads((folder / FILE).read_bytes())
            return GradedWith(said["python"], said["numpy"], list(said["modules"]))
    return None
