"""Lesson 08: train small networks on points in the plane, with the learner's own `train`."""

import time
from functools import lru_cache, partial
from typing import Any

from helpers.labs.answers import Answer
from helpers.labs.live import controls
from helpers.labs.live.lab import Lab, on_answers
from helpers.labs.playground_lab import picture
from helpers.labs.playground_lab.presets import FULL_BATCH, PRESETS
from helpers.labs.playground_lab.runs import STARTS, Answers, Data, Run, Settings

LAST_EPOCH = 3000
SECONDS_OF_TRAINING_PER_FRAME = 0.012
HIDDEN = [(), *((n,) for n in (1, 2, 3, 4, 6, 8, 12)), (4, 2), (4, 4), (8, 8), (6, 6, 6), (4,) * 4]


@on_answers
def lab(init_thetas: Answer, train: Answer, forward: Answer, cost: Answer) -> Lab:
    """Play, pause, step and rewind a training run, or two side by side."""
    return Playground(Answers(init_thetas, train, forward, cost))


def _settings_menus() -> list[Any]:
    """Return a menu for each field of `Settings`, in its order."""
    layers = {", ".join(map(str, sizes)) or "none": sizes for sizes in HIDDEN}
    return [
        controls.menu("Hidden layers", layers),
        controls.menu("Rate", [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100]),
        controls.menu("λ", [0, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3]),
        controls.menu("Batch size", {"1": 1, "4": 4, "10": 10, "20": 20, "all": FULL_BATCH}),
        controls.menu("Start", list(STARTS)),
    ]


class Playground(Lab):
    def __init__(self, answers: Answers) -> None:
        super().__init__()
        self.run = lru_cache(maxsize=2)(partial(Run, answers))
        self.runs: list[Run] = []
        self.now = 0
        self.enlarged = ""
        self.preset = controls.menu("Preset", list(PRESETS))
        self.kind = controls.menu("Data", ["blobs", "circles", "xor", "moons", "spiral"])
        self.m = controls.menu("Points", [20, 40, 80, 160])
        self.noise = controls.menu("Noise", [0, 0.08, 0.15, 0.3])
        self.compare = controls.tick_box("Compare two runs")
        self.menus = [_settings_menus(), _settings_menus()]
        self.epoch = controls.counter("Epoch", 0, 0, 1)
        self.epoch.readout = False
        self.run_rows = [
            controls.row(controls.label(f"Run {name}"), *menus)
            for name, menus in zip("AB", self.menus, strict=True)
        ]
        transport = [
            self.play_button(self.advance),
            controls.button("Step", lambda: self.pause_at(self.now + 1)),
            controls.button("Rewind", lambda: self.pause_at(0)),
            self.reseed_button("New weights"),
            self.epoch,
        ]
        self.when(self.preset, self.load_preset)
        self.when(self.epoch, self.follow_slider)
        self.stage.observe(self.update_slider, "playing")
        self.load_preset()
        data = [self.preset, self.kind, self.m, self.noise, self.compare]
        self.start(self.draw, data, *self.run_rows, transport, on_click=self.enlarge)

    def load_preset(self) -> None:
        data, runs, _ = PRESETS[self.preset.value]
        self.stage.playing = False
        self.set(
            {
                self.compare: len(runs) == 2,
                **dict(zip([self.kind, self.m, self.noise], data, strict=True)),
                **dict(zip(self.menus[0], runs[0], strict=True)),
                **dict(zip(self.menus[1], runs[-1], strict=True)),
            }
        )

    def chosen(self) -> tuple[Data, list[Settings]]:
        in_use = self.menus[: 1 + self.compare.value]
        data = Data(self.kind.value, self.m.value, self.noise.value)
        return data, [Settings(*(menu.value for menu in menus)) for menus in in_use]

    def pause_at(self, epoch: int) -> None:
        with self.changing():
            self.stage.playing = False
            self.now = min(epoch, LAST_EPOCH)

    def follow_slider(self) -> None:
        self.now = self.epoch.value

    def update_slider(self, _change: object = None) -> None:
        """Bring the Epoch slider up to date. It rests during play, which spares the frame rate."""
        self.epoch.disabled = self.stage.playing
        if not self.stage.playing:
            # In this order: the page would cut a value above its maximum, and send that back.
            self.epoch.max = max(self.epoch.max, self.now)
            self.epoch.value = self.now

    def advance(self) -> None:
        """Move on slowly at first, where most happens, and never so far as to delay the frame."""
        deadline = time.perf_counter() + SECONDS_OF_TRAINING_PER_FRAME
        start = self.now
        for epoch in range(start + 1, start + 2 + min(start // 50, 12)):
            for run in self.runs:
                run.train_to(epoch)
            if time.perf_counter() > deadline:
                break
        self.now = min(epoch, LAST_EPOCH)
        self.stage.playing = epoch < LAST_EPOCH

    def enlarge(self, key: str) -> None:
        self.enlarged = "" if key == self.enlarged else key

    def draw(self) -> str:
        data, settings = self.chosen()
        runs = [self.run(data, each, self.seed) for each in settings]
        if runs != self.runs:
            self.runs, self.enlarged, self.now = runs, "", 0
            self.epoch.value, self.epoch.max = 0, 1
        for run in runs:
            run.train_to(self.now)
        self.update_slider()
        self.run_rows[1].layout.display = None if self.compare.value else "none"
        preset = PRESETS[self.preset.value]
        question = preset.question if (data, settings) == preset[:2] else "Your own experiment."
        return picture.draw(runs, self.now, self.enlarged, question)
