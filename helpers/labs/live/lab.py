"""The loop of every lab: a control changes, Python draws, and the stage shows the picture."""

import io
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from functools import wraps
from html import escape
from typing import Any, ParamSpec

import ipywidgets as widgets
import numpy as np
from IPython.display import display

from helpers.checking.notebook.checks import problem_with
from helpers.labs.live import controls
from helpers.labs.live.stage import Stage

P = ParamSpec("P")
WIDTH = 880


class Lab(widgets.VBox):
    """Rows of controls over a picture, which is drawn again after every change."""

    def __init__(self) -> None:
        super().__init__()
        self.add_class("nn-lab")
        self.stage = Stage()
        self.seed = 0
        self._draw: Callable[[], str] = str
        self._on_click: Callable[[str], None] | None = None
        self._on_tick: Callable[[], None] | None = None
        self._changing = False

    def start(
        self,
        draw: Callable[[], str],
        *rows: Sequence[Any] | widgets.HBox,
        on_click: Callable[[str], None] | None = None,
    ) -> "Lab":
        """Lay out the controls and draw. `on_click` gets the key of the `svg.button` pressed."""
        self._draw, self._on_click = draw, on_click
        boxes = [row if isinstance(row, widgets.HBox) else controls.row(*row) for row in rows]
        for box in boxes:
            for control in box.children:
                controls.watch(control, self.redraw)
        self.stage.observe(self.redraw, "strokes")
        self.stage.on_msg(self._receive)
        self.children = [*boxes, self.stage]
        self.redraw()
        return self

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Make any number of changes, then draw once. An error is told in place of the picture."""
        if self._changing:
            yield
            return
        self._changing = True
        try:
            # A diverging run or a saturated unit is something to see, not to be warned about.
            with np.errstate(all="ignore"):
                yield
                markup = self._draw()
        except Exception as error:
            self.stage.playing = False
            markup = _message(
                f"The lab stopped at these settings, with {type(error).__name__}: {error}",
                "If one of your functions raised it, mend that and run this cell again.",
            )
        finally:
            self._changing = False
        with self.stage.hold_sync():
            self.stage.markup = markup
            self.stage.frame += 1

    def redraw(self, _change: object = None) -> None:
        with self.changing():
            pass

    def set(self, values: dict[Any, Any]) -> None:
        """Give several controls new values at once."""
        with self.changing():
            for control, value in values.items():
                control.value = value

    def when(self, control: Any, action: Callable[[], None]) -> None:
        """Do something when a control changes, before drawing. Call this before `start`."""

        def act() -> None:
            with self.changing():
                action()

        controls.watch(control, act)

    def reseed_button(self, label: str) -> Any:
        """Return a button that moves `seed` on."""

        def reseed() -> None:
            self.seed += 1
            self.redraw()

        return controls.button(label, reseed)

    def play_button(self, on_tick: Callable[[], None]) -> Any:
        """Return a Play button. `on_tick` moves on a frame, and may set `stage.playing` false."""

        def toggle() -> None:
            self.stage.playing = not self.stage.playing

        self._on_tick = on_tick
        play = controls.button("Play", toggle, main=True)
        widgets.dlink(
            (self.stage, "playing"), (play, "description"), lambda on: "Pause" if on else "Play"
        )
        return play

    def _receive(self, _stage: Stage, content: dict[str, Any], _buffers: object) -> None:
        if "clicked" in content and self._on_click:
            with self.changing():
                self._on_click(content["clicked"])
        elif "tick" in content and self._on_tick and self.stage.playing:
            with self.changing():
                self._on_tick()

    def _ipython_display_(self) -> None:
        # In a reopened notebook Jupyter says only "model not found". lab.css hides this advice.
        advice = "If the lab is not showing, run the cells above and then this one."
        note = {"text/html": f'<p class="nn-advice">{advice}</p>', "text/plain": advice}
        display(self._repr_mimebundle_(), note, raw=True)

    def __repr__(self) -> str:
        return "A lab"


def on_answers(make_lab: Callable[P, Lab]) -> Callable[P, Lab]:
    """Open a lab only when the functions given to it pass their checks, and else say why not."""

    @wraps(make_lab)
    def checked(*args: P.args, **kwargs: P.kwargs) -> Lab:
        functions = filter(callable, [*args, *kwargs.values()])
        problems = [problem for f in functions if (problem := problem_with(f))]
        if problems:
            return notice(*problems, "Then run this cell again, and the lab will open.")
        # A print left in an answer would be repeated for every point of the picture.
        with redirect_stdout(io.StringIO()):
            return make_lab(*args, **kwargs)

    return checked


def notice(*lines: str) -> Lab:
    """Return a lab that only says why it cannot open."""
    return Lab().start(lambda: _message(*lines))


def _message(*lines: str) -> str:
    words = re.sub("`(.+?)`", r"<code>\1</code>", "<br>".join(map(escape, lines)))
    return f'<p class="nn-message" role="status">{words}</p>'
