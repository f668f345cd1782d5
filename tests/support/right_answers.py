"""The unusual but right answers of each lesson, as the source of whole cells."""

from autograder.shipped.masters import definitions
from autograder.shipped.reference import with_body


def right_answers(lesson):
    return {
        name: [with_body(lesson, name, text) for text in texts]
        for name, texts in definitions(lesson).right_answers.items()
    }
