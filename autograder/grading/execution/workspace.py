"""What all the children of one submission share: its program, its files and its time."""

from pathlib import Path

from autograder.grading.execution.watchdog import Watchdog
from autograder.grading.limits import Limits
from autograder.grading.program.repair import Program
from autograder.grading.program.template import Template
from helpers.checking.model import Checks, Crash

NO_TIME_LEFT = Crash("Timeout", "The time for the whole notebook was used up.")


class Workspace:
    """The code runs in a private folder with a copy of `files`. Given a `folder`, the mended
    program runs there instead, but scratch cells never do, since they may overwrite files.

    As in nbgrader, the instructor's `data` replaces a student's files of the same names.
    """

    def __init__(
        self,
        program: Program,
        template: Template,
        limits: Limits,
        files: dict[str, bytes],
        data: dict[str, bytes],
        folder: Path | None = None,
    ) -> None:
        self.program, self.template, self.limits, self.folder = program, template, limits, folder
        self.data, self.files = data, program.modules | files | data
        # Visible and hidden cases, each perhaps with stand-ins too, in two readings.
        training = 8 * sum(map(training_seconds, template.checks.values()))
        longer_cells = 8 * max(0.0, limits.whole_cell_seconds - Limits.whole_cell_seconds)
        self.total_seconds = limits.total_seconds + training + longer_cells
        self.watchdog = Watchdog(limits)

    @property
    def seconds_left(self) -> float:
        return self.total_seconds - self.watchdog.spent

    def close(self) -> None:
        self.watchdog.close()


def training_seconds(checks: Checks) -> float:
    """Return the extra time for one pass over the cases. A judge may call an answer twice."""
    return 2 * len(checks.cases) * (checks.seconds or 0)
