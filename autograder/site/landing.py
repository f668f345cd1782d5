"""The landing page: what the course is, and its lessons with the learner's progress."""

from pathlib import Path

import numpy as np
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from autograder.authoring import masters, reference
from helpers import datasets

SUMMARIES = {
    "01_why_networks": "Arrays, a first classifier, and data that no straight line can separate.",
    "02_logic_gates": "One neuron makes AND and OR. It takes two layers to make XNOR.",
    "03_forward_propagation": "From one neuron to layers of them, until they read real digits.",
    "04_cost": "One number that says how wrong a network is.",
    "05_chain_rule": "Nudge a weight, and follow the change all the way to the cost.",
    "06_backpropagation": "Every weight's gradient, in one pass backwards.",
    "07_gradient_check": "Prove that your gradients are right, and catch some that are not.",
    "08_training": "Random starts, gradient descent and mini-batches, in a playground.",
    "09_digits": "Train your own network on handwriting, then draw digits for it to read.",
    "10_faster_and_deeper": "ReLU, softmax and momentum: why deep networks stall, and the cure.",
    "11_capstone": "Distort the data to make more of it, and take on the published record.",
}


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
        "summary": SUMMARIES.get(master.name, ""),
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
