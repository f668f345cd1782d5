"""Opens the labs on the reference solutions, and works them in JupyterLab as a learner would."""

import json
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from playwright.sync_api import expect

from autograder.shipped import reference
from autograder.shipped.masters import find_lesson
from helpers import datasets, labs
from tests.support.browser import jupyter_lab

# Each lab's lesson, and the arguments that it is given there.
CALLS = {
    "polynomials": ("01", "count_terms"),
    "neuron": ("02", "neuron"),
    "xnor": ("02", "neuron, xnor_weights"),
    "forward_pass": ("03", "forward"),
    "cost_surface": ("04", "cross_entropy, squared_error, penalty"),
    "nudge": ("05", "chain_gradients"),
    "backward_pass": ("06", "forward, output_delta, hidden_delta, layer_gradient"),
    "secant": ("07", "numerical_gradient"),
    "gradient_map": ("07", "numerical_gradient, cost, suspects"),
    "playground": ("08", "init_thetas, train, forward, cost"),
    "draw_digit": ("09", "forward, thetas, prepare_images"),
    "confusion": ("09", "confusion_matrix, images, predicted, y"),
    "vanishing": ("10", "init_thetas, backprop, he_init, relu_backprop"),
    "distortions": ("11", "resample, affine_grid, elastic_field"),
}

# Digits as pen strokes, in fractions of the pad.
_TURN = np.linspace(0, 1, 14)
STROKES = {
    3: [
        [(0.48 + 0.19 * np.cos(a), 0.32 - 0.16 * np.sin(a)) for a in 2.6 - 4.3 * _TURN]
        + [(0.47 + 0.22 * np.cos(a), 0.66 - 0.18 * np.sin(a)) for a in 1.6 - 4.3 * _TURN]
    ],
    4: [[(0.38, 0.15), (0.26, 0.55), (0.72, 0.53)], [(0.66, 0.15), (0.6, 0.87)]],
    7: [[(0.25, 0.22), (0.72, 0.2), (0.45, 0.85)]],
}


def lesson_names_for(lab):
    """Return the names that a lab's cell can use, with every exercise solved."""
    names = reference.namespace(find_lesson(CALLS[lab][0])) | {"labs": labs}
    if lab == "gradient_map":
        backprop = reference.namespace("06_backpropagation")["backprop"]

        def penalises_biases(thetas, X, Y, lam):
            grads = backprop(thetas, X, Y, 0)
            return [D + lam / len(X) * theta for D, theta in zip(grads, thetas, strict=True)]

        def forgets_to_average(thetas, X, Y, lam):
            return [len(X) * D for D in backprop(thetas, X, Y, lam)]

        names["suspects"] = {"right": backprop, "A": penalises_biases, "B": forgets_to_average}
    if lab in ("draw_digit", "confusion"):
        thetas, (images, y) = datasets.pretrained(), datasets.mnist("validation")
        predicted = names["forward"](thetas, names["prepare_images"](images))[-1].argmax(axis=1)
        names |= {"thetas": thetas, "images": images, "predicted": predicted, "y": y}
    return names


def call(lab):
    return f"labs.{lab}({CALLS[lab][1]})"


@contextmanager
def workbench(page, folder):
    """Yield a `Workbench` on a notebook of one cell."""
    cell = {"cell_type": "code", "id": "lab", "source": "", "metadata": {}}
    notebook = {
        "cells": [cell | {"outputs": [], "execution_count": None}],
        "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3"}},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    (folder / "labs.ipynb").write_text(json.dumps(notebook))
    with jupyter_lab(folder) as server:
        server.open(page, "labs.ipynb")
        server.command(page, "application:toggle-left-area")
        bench = Workbench(page, server)
        root = str(Path(__file__).parents[2])
        bench.run(f"import sys; sys.path.append({root!r}); import tests.support.labs as support")
        yield bench


class Workbench:
    def __init__(self, page, server):
        self.page, self.server = page, server
        self.output = page.locator(".jp-OutputArea")
        self.lab = page.locator(".nn-lab")
        self.stage = page.locator(".nn-stage")

    def run(self, source):
        self.page.evaluate(
            "source => jupyterapp.shell.currentWidget.content.widgets[0]"
            ".model.sharedModel.setSource(source)",
            source,
        )
        self.server.command(self.page, "notebook:run-cell")

    def open(self, lab, first=""):
        """Run a lab's cell, after the code `first`. The kernel knows the lab as `shown`."""
        names = f"globals().update(support.lesson_names_for({lab!r}), __name__='__main__')"
        self.run(f"{names}\n{first}\nshown = {call(lab)}; shown")
        expect(self.stage.or_(self.output.get_by_text("Traceback"))).to_be_visible()
        assert self.stage.count(), self.output.inner_text()

    @contextmanager
    def redrawn(self):
        """Wait, at the end of the block, for a new picture."""
        before = self.stage.get_attribute("data-frame")
        yield
        expect(self.stage).not_to_have_attribute("data-frame", before)
        # One input can cause several pictures. A lab that is playing never has a last one.
        for _ in range(3):
            latest = self.stage.get_attribute("data-frame")
            self.page.wait_for_timeout(150)
            if self.stage.get_attribute("data-frame") == latest:
                break

    def control(self, label):
        named = self.page.locator("label").get_by_text(label, exact=True)
        return self.lab.locator(".nn-row > *").filter(has=named)

    def handle(self, label):
        return self.control(label).locator(".noUi-handle")

    def slide(self, label, value):
        """Type a slider's value into its readout."""
        readout = self.control(label).locator(".widget-readout")
        with self.redrawn():
            readout.fill(str(value))
            readout.press("Enter")

    def key(self, label, key):
        with self.redrawn():
            self.handle(label).press(key)

    def choose(self, label, option):
        with self.redrawn():
            self.control(label).first.locator("select").select_option(label=option)

    def tick(self, label):
        with self.redrawn():
            self.lab.get_by_label(label).click()

    def button(self, name):
        return self.lab.get_by_role("button", name=name, exact=True)

    def press(self, name):
        with self.redrawn():
            self.button(name).click()

    def part(self, name):
        return self.stage.locator(f'[data-name="{name}"]')

    def number(self, name, index=0):
        return to_number(self.part(name).nth(index).text_content())

    def draw(self, strokes, size=1.0, corner=(0, 0)):
        pad, mouse = self.stage.locator("[data-pad]").bounding_box(), self.page.mouse
        for stroke in strokes:
            places = [pad["x"], pad["y"]] + pad["width"] * (corner + size * np.array(stroke))
            mouse.move(*places[0])
            mouse.down()
            for place in places[1:]:
                mouse.move(*place)
            mouse.up()


def to_number(words):
    """Read a number as the labs write it."""
    for written, plain in [("×10", "e"), ("−", "-"), ("\u200b", ""), (",", ""), ("%", "")]:
        words = words.replace(written, plain)
    return float(words.lstrip("×δ= "))
