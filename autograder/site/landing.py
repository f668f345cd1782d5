"""The landing page: what the course is, and its lessons with the learner's progress."""

from pathlib import Path

import numpy as np
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from autograder.shipped import masters, reference
from helpers import datasets


def landing_page(lessons: list[str], with_solutions: bool) -> str:
    """Return the page's HTML."""
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return templates.get_template("landing.html").render(
        lessons=[_entry(masters.load(lesson)) for lesson in lessons],
        with_solutions=with_solutions,
        network=_network_reading_a_digit(),
    )


def _entry(master: masters.Master) -> dict:
    return {
        "name": master.name,
        "number": int(master.name.partition("_")[0]),
        "title": master.title.partition(". ")[2] or master.title,
        "summary": master.summary,
        "exercises": list(master.answers),
    }


def _network_reading_a_digit() -> dict:
    """Return what the picture shows: lesson 3's network at work on a clear 3."""
    images, labels = datasets.mnist("test")
    threes = images[labels == 3][:10] / 255
    thetas = datasets.pretrained()
    forward = reference.namespace("03_forward_propagation")["forward"]
    _, all_hidden, all_scores = forward(thetas, threes.reshape(len(threes), -1))
    clearest = all_scores[:, 3].argmax()
    image, hidden, scores = threes[clearest], all_hidden[clearest], all_scores[clearest]
    votes = thetas[1][:, 1:] * hidden
    return {
        "pixels": [(x, y, ink) for (y, x), ink in np.ndenumerate(image) if ink],
        "hidden": hidden,
        "scores": scores,
        "answer": int(scores.argmax()),
        "votes": [(j, k, vote / np.abs(votes).max()) for (k, j), vote in np.ndenumerate(votes)],
    }
