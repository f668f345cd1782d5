"""Runs the student's cells as Run All does, in IPython's shell, and stops at each check."""

from collections import Counter
from collections.abc import Iterator

from autograder.grading.execution.cell_runs import SHELL
from autograder.grading.execution.loaded import Attempt, LoadedProgram, Moment, slow_imports
from autograder.grading.execution.workspace import NO_TIME_LEFT, Workspace
from autograder.grading.limits import CHECKS_PER_CELL, CHECKS_TRIED
from autograder.grading.program.run_all import CellToRun
from helpers.checking.model import Crash, Reply

# A hurried cell is interrupted after the first of these. If it sleeps or goes on, it is killed.
_HURRIED_SECONDS, _STUBBORN_SECONDS = 0.02, 0.25


class ByCell(LoadedProgram):
    """The `watched` exercises are tried at their checks, and once more below the last cell.

    From the place `hurried_from` on, demonstrations are left out and slow cells are cut short.
    `unfinished` has the places of such cells, and `failed` what went wrong in any other.
    """

    def __init__(
        self,
        workspace: Workspace,
        cells: list[CellToRun],
        watched: list[str],
        hurried_from: int = 0,
    ) -> None:
        super().__init__(workspace)
        self.unfinished = {c.place for c in cells if c.place >= hurried_from and c.whose == "demo"}
        self.failed: dict[CellToRun, Crash] = {}
        self._cells = [cell for cell in cells if cell.place not in self.unfinished]
        self._watched, self._hurried_from = watched, hurried_from
        self._stopped_for = ""
        # For each cell that ended a child, the checks that it had reached by then.
        self._fatal: dict[CellToRun, int] = {}

    def attempts(self) -> Iterator[Attempt]:
        moment, end, tried = Moment(0), Moment(len(self._cells)), Counter[str]()
        while moment < end:
            self._reach(Moment(moment.steps, moment.checks + 1))
            moment, name = self._at, self._stopped_for
            if moment.checks and tried[name] < CHECKS_TRIED:
                tried[name] += 1
                yield Attempt(name, moment)
        # The check may be lost, or stand above the answer.
        needs = self.workspace.program.needs
        for name in self._watched:
            if not (tried[name] and needs[name].self_contained):
                yield Attempt(name, end)

    def completed(self, place: int) -> bool:
        """Say whether the cell at this place in the notebook ran to its end."""
        was_run = any(cell.place == place and cell not in self.failed for cell in self._cells)
        return was_run and place not in self.unfinished

    def _start(self) -> None:
        sources = [each.source for each in self.workspace.program.steps]
        sources += [cell.source for cell in self._cells if not self._is_hurried(cell)]
        self._open([SHELL, *slow_imports(sources)], in_shell=True)

    def _advance(self, goal: Moment) -> None:
        index, checks = self._at
        cell = self._cells[index]
        if self.workspace.seconds_left <= 0:
            self.failed[cell] = NO_TIME_LEFT
            self._fatal[cell] = 0
        if cell in self._fatal and goal > Moment(index, self._fatal[cell]):
            if checks:
                self.close()
            self._at = Moment(index + 1)
            return
        reply = self._run(cell, resuming=checks > 0)
        if isinstance(reply.value, str):
            if reply.value in self._watched and checks < CHECKS_PER_CELL * len(self._watched):
                self._at, self._stopped_for = Moment(index, checks + 1), reply.value
                return
            self.close()  # No honest child says this.
        if self._child is None:
            self._fatal[cell] = checks
        is_cut = reply.value is True or (reply.crash and reply.crash.kind == "Timeout")
        if is_cut and self._is_hurried(cell):
            self.unfinished.add(cell.place)
        elif reply.crash and not self._has_seen_hidden:  # Its words could leak a hidden input.
            self.failed[cell] = reply.crash
        self._at = Moment(index + 1)

    def _is_hurried(self, cell: CellToRun) -> bool:
        return cell.place >= self._hurried_from

    def _run(self, cell: CellToRun, resuming: bool) -> Reply:
        """The reply's value is the exercise whose check it stopped at, or whether it was cut."""
        seconds = self.workspace.limits.whole_cell_seconds
        if cell.whose == "lesson":
            return self._ask(seconds, {"do": "statement", "source": cell.source})
        alarm = _HURRIED_SECONDS if self._is_hurried(cell) else 0
        seconds = _STUBBORN_SECONDS if alarm else seconds
        run = {"source": cell.source, "watched": self._watched, "alarm": alarm}
        return self._ask(seconds, {"do": "resume"} if resuming else {"do": "cell_to_checks", **run})
