"""Lesson 09: click a cell of the confusion matrix, and see the digits in it."""

import numpy as np
from numpy.typing import ArrayLike

from helpers.drawing import charts, panels, svg
from helpers.drawing.svg import Box
from helpers.labs.answers import Answer, array
from helpers.labs.live import controls
from helpers.labs.live.lab import WIDTH, Lab, on_answers

MATRIX = Box(44, 62, 390, 330)
COLUMNS, PAGE = 6, 30


@on_answers
def lab(confusion_matrix: Answer, images: ArrayLike, predicted: ArrayLike, y: ArrayLike) -> Lab:
    """Browse the images by their true label and the label that the network gave them."""
    view = Lab()
    digits = charts.brightness(images)
    readings, labels = (np.ravel(values).astype(int) for values in (predicted, y))
    counts = array(confusion_matrix(readings, labels, 10)).astype(int)
    errors = counts * (1 - np.eye(10))
    worst = divmod(int(errors.argmax()), 10)
    true = controls.menu("True digit", range(10), worst[0])
    read = controls.menu("Read as", range(10), worst[1])
    page = 0

    def turn_page(to: int) -> None:
        nonlocal page
        with view.changing():
            page = to

    def draw() -> str:
        chosen = digits[(labels == true.value) & (readings == read.value)]
        first = PAGE * (page % max(1, -(-len(chosen) // PAGE)))
        shown = chosen[first : first + PAGE]
        more.disabled = len(chosen) <= PAGE
        share = f"{len(chosen):,} of {counts[true.value].sum():,}"
        title = f"True {true.value}, read as {read.value}: {share}"
        span = f"Showing {first + 1} to {first + len(shown)}." if len(shown) else "There are none."
        gallery = charts.gallery(shown, columns=COLUMNS, side=59)
        parts = [
            _matrix(counts, max(1, errors.max()), (true.value, read.value)),
            svg.text(474, 14, title, anchor="start", size=14, bold=True, name="cell"),
            svg.note(474, 40, span, name="span"),
            svg.group(gallery.parts, transform="translate(466 55)", data_name="digits"),
        ]
        return svg.picture(WIDTH, 426, parts, "A confusion matrix, and the digits in one cell")

    def choose(key: str) -> None:
        true.value, read.value = map(int, key.split())

    more = controls.button("More", lambda: turn_page(page + 1))
    for menu in (true, read):
        view.when(menu, lambda: turn_page(0))
    return view.start(draw, [true, read, more], on_click=choose)


def _matrix(counts: np.ndarray, worst: float, chosen: tuple[int, int]) -> str:
    x, y = MATRIX.centre
    parts = [
        svg.heading(4, 14, f"{np.trace(counts):,} of {counts.sum():,} read correctly"),
        svg.note(x, 34, "read as", "middle"),
        svg.text(10, y, "true digit", svg.GREY, size=12, transform=f"rotate(-90 10 {y})"),
        svg.note(
            MATRIX.x, MATRIX.bottom + 20, "The diagonal is right. Deeper orange: more mistakes."
        ),
    ]
    for (i, j), count in np.ndenumerate(counts):
        box = panels.entry_box(MATRIX, counts, i, j)
        tint = 0.6 if i == j else -count / worst
        # The menus serve the keyboard: a hundred stops for Tab would be a trap.
        face = [charts.cell(box, str(count), tint), svg.rect(box, "none", 4, class_="target")]
        parts.append(svg.group(face, data_key=f"{i} {j}"))
        if i == j:
            parts.append(svg.text(box.centre[0], MATRIX.y - 10, str(j), bold=j == chosen[1]))
            parts.append(svg.text(MATRIX.x - 12, box.centre[1], str(i), bold=i == chosen[0]))
    outline = panels.entry_box(MATRIX, counts, *chosen)
    return svg.group([*parts, svg.rect(outline, "none", 4, stroke=svg.INK, stroke_width=2.5)])
