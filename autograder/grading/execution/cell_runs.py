"""Run a notebook's cells in order in a child, and again without any cell that ends that child."""

import re
from contextlib import closing
from dataclasses import dataclass, field

from autograder.grading.execution.child.wire import Garbled
from autograder.grading.execution.children import Child, Stopped, run_ours
from autograder.grading.execution.launchers import launcher
from autograder.grading.execution.replies import read_reply
from autograder.grading.execution.workspace import NO_TIME_LEFT, Workspace
from autograder.grading.intake.submission import valid_text
from autograder.grading.limits import FIGURES_PER_CELL
from autograder.grading.program.cell_order import Turn
from helpers.checking.model import Crash, Reply

SHELL = "autograder.grading.execution.child.shell"
_IMPORTED = re.compile(r"^(?:import|from) +(?!autograder|helpers)([a-zA-Z][\w.]{0,60})", re.M)
_MOST_PRELOADED = 30
_PNG = re.compile(r"iVBORw0KGgo[A-Za-z0-9+/]{0,1000000}={0,2}")


@dataclass(frozen=True)
class Ran:
    """What came of one cell. `value` is its last value, if that is a number or a truth."""

    crash: Crash | None = None
    value: float | bool | None = None
    printed: str = ""
    figures: list[str] = field(default_factory=list)


class CellRunner:
    """`dropped` has the cells that ended a child. They are not run again."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.dropped: dict[Turn, Crash] = {}

    def run(self, turns: list[Turn], hidden: bool, shown: set[int]) -> dict[Turn, Ran]:
        """Run with or without the hidden tests. Figures are kept for the places in `shown`."""
        while True:
            ran: dict[Turn, Ran] = {}
            with closing(self._start(turns)) as child:
                try:
                    for turn in turns:
                        source = turn.source if hidden else turn.visible
                        ran[turn] = self._run(child, turn, source, turn.place in shown)
                    return ran
                except Stopped as stopped:
                    self.dropped[turn] = stopped.crash

    def _run(self, child: Child, turn: Turn, source: str, with_figures: bool) -> Ran:
        limits = self.workspace.limits
        if turn in self.dropped or self.workspace.seconds_left <= 0:
            return Ran(self.dropped.get(turn, NO_TIME_LEFT))
        request = {"characters": limits.output_characters, "with_figures": with_figures}
        try:
            body = child.ask(limits.whole_cell_seconds, do="cell", source=source, **request)
            return _read(read_reply(body), limits.output_characters)
        except Garbled as error:
            raise child.stop(str(error)) from error

    def _start(self, turns: list[Turn]) -> Child:
        workspace, notebook = self.workspace, self.workspace.template.notebook
        # The warm server imports these once. A student's own words never reach it.
        modules = _IMPORTED.findall("\n".join(c.released for c in notebook.cells if c.is_code))
        if any("matplotlib" in turn.visible for turn in turns):
            modules.insert(0, "matplotlib.pyplot")
        preload = [SHELL, *dict.fromkeys(modules)][:_MOST_PRELOADED]
        starter = launcher(workspace.limits, "cells")
        child = Child(starter, workspace.watchdog, workspace.files, preload)
        folder, ours = str(child.folder), notebook.uses_our_helpers
        run_ours(child, do="open_for_asserts", folder=folder, our_helpers=ours)
        return child


def _read(reply: Reply, most_characters: int) -> Ran:
    match reply.value:
        case [None | bool() | int() | float() as value, str(printed), list(figures)]:
            pictures = [f for f in figures[:FIGURES_PER_CELL] if _PNG.fullmatch(str(f))]
            return Ran(reply.crash, value, valid_text(printed[:most_characters]), pictures)
    raise Garbled("its result could not be read")
