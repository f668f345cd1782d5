"""The labs' controls: ipywidgets, each with a label."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import ipywidgets as widgets


def slider(label: str, value: float, low: float, high: float, step: float = 0.1) -> Any:
    places = ".1f" if step >= 0.1 else ".2f"
    return widgets.FloatSlider(
        value, min=low, max=high, step=step, description=label, readout_format=places
    )


def counter(label: str, value: int, low: int, high: int, step: int = 1) -> Any:
    return widgets.IntSlider(value, min=low, max=high, step=step, description=label)


def ladder(label: str, options: Mapping[str, Any], value: Any) -> Any:
    """Return a slider over named values, for scales that are not linear."""
    return widgets.SelectionSlider(options=list(options.items()), value=value, description=label)


def menu(label: str, options: Iterable[Any] | Mapping[str, Any], value: Any = None) -> Any:
    listed = list(options.items() if isinstance(options, Mapping) else options)
    dropdown = widgets.Dropdown(options=listed, description=label)
    if value is not None:
        dropdown.value = value
    return dropdown


def tick_box(label: str, value: bool = False) -> Any:
    return widgets.Checkbox(value, description=label, indent=False)


def button(label: str, action: Callable[[], object], main: bool = False) -> Any:
    made = widgets.Button(description=label, button_style="primary" if main else "")
    made.on_click(lambda _: action())
    return made


def label(words: str) -> Any:
    return widgets.Label(words, style={"font_weight": "bold"})


def row(*controls: Any) -> Any:
    return widgets.HBox(controls).add_class("nn-row")


def stepper(step: Any) -> list[Any]:
    """Return Back and Next buttons for a counter, and the counter."""

    def move(by: int) -> None:
        step.value += by

    return [button("Back", lambda: move(-1)), button("Next", lambda: move(1), main=True), step]


def watch(control: Any, action: Callable[[], None]) -> None:
    """Act on each change. A slider that appears reports 5 as 5.000000000000001, which is none."""

    def changed(change: Any) -> None:
        is_slider = isinstance(control, widgets.FloatSlider)
        if not is_slider or abs(change["new"] - change["old"]) > control.step * 1e-9:
            action()

    control.observe(changed, "value")
