"""The drawing parts, and the pictures that `show` and `plots` make of them."""

import base64
import io
import re
from xml.etree import ElementTree

import matplotlib.pyplot as plt
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import datasets, plots, show
from helpers.drawing import bitmap, surface, svg
from helpers.drawing.axes import Axes, Scale
from tests.support.labs import to_number

AXES = Axes(svg.Box(0, 0, 200, 200), Scale(-1, 1), Scale(-1, 1))
MARKUP = "<script>&\"'"


def embedded(markup):
    return base64.b64decode(re.search('base64,([^"]+)', markup)[1])


@pytest.fixture
def outputs(monkeypatch):
    """Everything displayed, and every update of it, as bundles of data."""
    bundles = []

    class Handle:
        def update(self, bundle, raw):
            bundles.append(bundle)

    def display(bundle, **options):
        bundles.append(bundle)
        return Handle()

    monkeypatch.setattr("IPython.display.display", display)
    return bundles


def drawing(outputs):
    return ElementTree.fromstring(embedded(outputs[-1]["text/html"]))


def words(outputs):
    return ["".join(text.itertext()) for text in drawing(outputs).findall(".//{*}text")]


def test_a_bitmap_is_a_png_that_others_can_read():
    picture = bitmap.signed(AXES.box, np.array([[1, 0, -1], [np.nan, 0.5, 9]]))
    red, _, blue, opacity = plt.imread(io.BytesIO(embedded(picture))).transpose(2, 0, 1)
    assert opacity == pytest.approx(np.array([[1, 0, 1], [0, 0.5, 1]]), abs=0.01)
    assert blue[0, 0] > red[0, 0] and red[0, 2] > blue[0, 2]


def test_a_contour_follows_its_curve():
    distance = surface.sample(AXES, lambda X: np.hypot(X[:, 0] - 0.2, X[:, 1] - 0.3), 40)
    pieces = surface.contour(AXES.box, distance, 0.5)
    assert np.hypot(*(pieces.reshape(-1, 2) - (120, 70)).T) == pytest.approx(50, abs=0.1)
    length = np.hypot(*(pieces[:, :2] - pieces[:, 2:]).T).sum()
    assert length == pytest.approx(2 * np.pi * 50, rel=0.005)


@given(st.lists(st.floats(width=32)), st.booleans())
def test_any_values_get_a_scale_with_ticks_on_it(values, log):
    scale = Scale.around(values, log)
    places = scale.fraction([value for value, _ in scale.ticks(6)])
    assert 1 <= len(places) <= 12
    assert np.all((places > -0.001) & (places < 1.001))


@given(st.floats(-1e30, 1e30, allow_subnormal=False))
def test_a_written_number_keeps_three_figures(value):
    written = re.sub(r"[\^{}]", "", svg.figures(value))
    assert to_number(written) == pytest.approx(value, rel=0.005, abs=0)


def test_labels_stay_text(outputs):
    show.curves({MARKUP: [1, 2]}, x_label=MARKUP, title=MARKUP)
    assert words(outputs).count(MARKUP) == 3
    show.bars({MARKUP: 1})
    show.table([MARKUP], [[MARKUP]])
    list(show.steps([1], MARKUP))
    assert not any("<script" in bundle["text/html"] for bundle in outputs)


def test_a_curve_has_a_gap_where_training_diverged(outputs):
    show.curves({"cost": [1, 2, np.inf, np.nan, 3, 4]})
    outlines = [path.get("d") for path in drawing(outputs).findall(".//{*}svg/{*}path")]
    assert [re.sub("[^A-Za-z]", "", outline) for outline in outlines] == ["MLML"]


def test_digits_look_the_same_raw_or_prepared(outputs):
    images = datasets.mnist("test")[0][:3]
    show.digits(images, [7, 2, 1])
    show.digits(images.reshape(3, 784) / 255, np.array([7, 2, 1]))
    assert outputs[0] == outputs[1]
    assert words(outputs)[-3:] == ["7", "2", "1"]


def test_a_matrix_shows_its_entries_row_by_row(outputs):
    show.matrix([[1500, -2], [0.25, 0]])
    assert words(outputs)[5:9] == ["1,500", "−2", "0.25", "0"]


def test_a_surface_has_its_boundary_where_the_output_is_a_half(outputs):
    show.surface(lambda X: 1 / (1 + np.exp(-9 * X[:, :1])), [[-1, -1], [1, 1]], [0, 1])
    outline = drawing(outputs).find(".//*[@data-name='boundary']").get("d")
    assert set(re.findall(r"[ML]([\d.]+)", outline)) == {"220.0"}


def test_wrong_shapes_are_named():
    with pytest.raises(ValueError, match=r"not \(784, 3\)"):
        show.weights(np.ones((784, 3)))
    with pytest.raises(ValueError, match=r"not \(2, 5\) and \(5,\)"):
        show.points(np.ones((2, 5)), np.ones(5))


def test_a_progress_bar_says_where_it_stopped(outputs):
    for epoch in show.steps(range(10), "Training"):
        if epoch == 4:
            break
    assert outputs[-1]["text/plain"].startswith("Training: 4 of 10")


def test_a_network_diagram_puts_each_weight_on_its_edge():
    figure, ax = plots.figure()
    plots.network(ax, [2, 1], bias=True, weight_labels=[[[-30, 7, 8]]], highlight=[(0, 1, 0)])
    heights = {text.get_text(): text.get_position()[1] for text in ax.texts}
    assert heights["−30"] > heights["7"] > heights["8"]
    [lit] = [line for line in ax.lines if line.get_color() == plots.ORANGE]
    assert np.mean(lit.get_ydata()) == heights["8"]
    plt.close(figure)
