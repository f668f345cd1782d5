"""The widget that shows a lab's picture and reports the pointer. Its other half is stage.js."""

from pathlib import Path

import anywidget
import traitlets

_HERE = Path(__file__).parent


def _joined(*names: str) -> str:
    return "\n".join((_HERE / name).read_text(encoding="utf-8") for name in names)


class Stage(anywidget.AnyWidget):
    # anywidget loads one module from a string, where relative imports cannot work.
    _esm = _joined("patch.js", "pointer.js", "clock.js", "stage.js")
    _css = _joined("../../drawing/theme.css", "lab.css")

    markup = traitlets.Unicode().tag(sync=True)
    frame = traitlets.Int().tag(sync=True)
    playing = traitlets.Bool().tag(sync=True)
    # Both hold [x, y] as fractions of a region of the picture, from its top left corner.
    dragged_to = traitlets.List(traitlets.Float()).tag(sync=True)
    strokes: traitlets.List[list] = traitlets.List().tag(sync=True)
