"""Pictures of the learner's own results, drawn without matplotlib.

Each is an ordinary image output, so it is still there when a saved notebook is opened again.
"""

import time
from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from html import escape
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from helpers.drawing import bitmap, charts, svg

T = TypeVar("T")


def curves(
    series: Mapping[str, Any],
    x_label: str = "",
    y_label: str = "",
    log_x: bool = False,
    log_y: bool = False,
    title: str = "",
) -> None:
    """Plot each named series: `(xs, ys)`, or `ys` alone against 1, 2, 3, ..."""
    chart = charts.curves(series, x_label, y_label, log_x, log_y)
    _show(chart, title, "Curves: " + ", ".join(map(str, series)))


def surface(
    f: Callable[[np.ndarray], ArrayLike], X: ArrayLike, y: ArrayLike, title: str = ""
) -> None:
    """Colour the plane by f, which maps (m, 2) points to m values in 0..1, with the data on top."""
    _show(charts.plane(f, *_labelled_points(X, y)), title, "A decision surface")


def points(X: ArrayLike, y: ArrayLike, title: str = "") -> None:
    """Plot (m, 2) points with labels 0 and 1."""
    _show(charts.plane(None, *_labelled_points(X, y)), title, "Points of two classes")


def digits(images: ArrayLike, captions: Iterable[object] | None = None, title: str = "") -> None:
    """Show images of shape (m, 28, 28) or (m, 784), with pixels in 0..1 or 0..255."""
    squares = charts.brightness(images)
    chart = charts.gallery(squares, [] if captions is None else list(captions))
    _show(chart, title, f"{len(squares)} digits")


def weights(rows: ArrayLike, title: str = "") -> None:
    """Show rows of 784 weights as pictures: blue is positive and orange negative."""
    squares = charts.squares(rows)
    largest = np.abs(squares).max(axis=(1, 2), keepdims=True, initial=1e-30)
    chart = charts.gallery(1.25 * squares / largest, draw=bitmap.signed)
    _show(chart, title, f"The weights of {len(squares)} units")


def matrix(M: ArrayLike, row_label: str = "", column_label: str = "", title: str = "") -> None:
    """Show a matrix tinted by size and sign, with its numbers when they fit."""
    entries = np.atleast_2d(np.asarray(M, float))
    _show(charts.matrix(entries, row_label, column_label), title, f"A {entries.shape} matrix")


def bars(values: Mapping[Any, float], title: str = "") -> None:
    """Draw a labelled bar for each value."""
    numbers = {label: np.asarray(value, float).item() for label, value in values.items()}
    words = ", ".join(f"{label}: {value:.4g}" for label, value in numbers.items())
    _show(charts.bars(numbers), title, words)


def table(headers: Iterable[object], rows: Iterable[Iterable[object]]) -> None:
    """Show a table. Floats get four significant figures; pass strings for any other format."""
    head, *body = ([_entry(value) for value in row] for row in [headers, *rows])

    def html_row(row: Sequence[str], tag: str) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(entry)}</{tag}>" for entry in row) + "</tr>"

    html_body = "".join(html_row(row, "td") for row in body)
    html = f"<table><thead>{html_row(head, 'th')}</thead><tbody>{html_body}</tbody></table>"
    _display(html, "\n".join(" | ".join(row) for row in [head, *body]))


def steps(items: Iterable[T], label: str = "") -> Iterator[T]:
    """Yield the items, under a progress bar that estimates the time left."""
    todo = list(items)
    started = shown = time.monotonic()
    handle = _display(*_progress(label, 0, len(todo), 0), display_id=True)
    done = 0
    try:
        for item in todo:
            yield item
            done += 1
            if handle and time.monotonic() - shown > 0.2:
                shown = time.monotonic()
                handle.update(
                    _bundle(*_progress(label, done, len(todo), shown - started)), raw=True
                )
    finally:
        if handle:
            last = _progress(label, done, len(todo), time.monotonic() - started, running=False)
            handle.update(_bundle(*last), raw=True)


def _progress(
    label: str, done: int, total: int, seconds: float, running: bool = True
) -> tuple[str, str]:
    words = f"{done} of {total} in {seconds:.1f} s"
    if running and 0 < done < total:
        words += f", about {seconds * (total - done) / done:.0f} s left"
    bar = f'<progress value="{done}" max="{total}" style="width: 16em"></progress>'
    return f"<div>{escape(label)} &nbsp;{bar}&nbsp; {words}</div>", f"{label}: {words}"


def _entry(value: object) -> str:
    if isinstance(value, float | np.floating):
        return f"{value:,.0f}" if 1e4 <= abs(float(value)) < 1e15 else f"{value:.4g}"
    return str(value)


def _labelled_points(X: ArrayLike, y: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    places, labels = np.asarray(X, float), np.ravel(y)
    if places.shape != (len(labels), 2):
        raise ValueError(f"X must be (m, 2) and y (m,), not {places.shape} and {np.shape(y)}.")
    if not np.isin(labels, (0, 1)).all():
        raise ValueError("Every label in y must be 0 or 1.")
    return places, labels


def _show(chart: charts.Chart, title: str, description: str) -> None:
    top = 30 if title else 0
    theme = (Path(svg.__file__).parent / "theme.css").read_text(encoding="utf-8")
    parts = [
        svg.element("style", theme + ":root { color-scheme: light dark }"),
        svg.heading(8, 16, title),
        svg.group(chart.parts, transform=f"translate(0 {top})"),
    ]
    words = f"{title}. {description}" if title else description
    drawing = svg.picture(max(chart.width, 16 + 8.4 * len(title)), chart.height + top, parts, words)
    # Jupyter strips inline SVG from a notebook that it does not trust, but keeps an <img>.
    source = "data:image/svg+xml;base64," + b64encode(drawing.encode()).decode()
    _display(f'<img src="{source}" alt="{escape(words)}" style="max-width: 100%">', words)


def _bundle(html: str, plain: str) -> dict[str, str]:
    return {"text/html": html, "text/plain": plain}


def _display(html: str, plain: str, **options: Any) -> Any:
    from IPython.display import display  # slow to import, and grading never draws

    return display(_bundle(html, plain), raw=True, **options)
