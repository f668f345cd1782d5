"""Through repair and a confined child, every listed answer fares as it does in the notebook."""

from itertools import zip_longest

import pytest

from autograder.shipped.masters import exercises as exercises_of
from autograder.shipped.masters import lesson_names
from tests.support.right_answers import right_answers
from tests.support.submissions import cell, grade_notebook, lost, solved

pytestmark = [pytest.mark.full, pytest.mark.parametrize("lesson", lesson_names())]


def test_unusual_right_answers_get_full_marks(lesson):
    for name, sources in right_answers(lesson).items():
        for source in sources:
            notebook = solved(lesson)
            cell(notebook, name)["source"] = source
            result = grade_notebook(notebook, lesson, step_seconds=5)
            assert result.exercises[name].status == "passed", (source, result.exercises[name])


def test_known_mistakes_are_named_even_when_every_answer_has_one(lesson):
    exercises = exercises_of(lesson)
    for row in zip_longest(*(exercise.mistakes for exercise in exercises.values())):
        made = {name: mistake for name, mistake in zip(exercises, row, strict=True) if mistake}
        bodies = {name: mistake.bodies[0] for name, mistake in made.items()}
        result = grade_notebook(solved(lesson, **bodies), lesson, step_seconds=5)
        assert set(lost(result)) == set(made)
        named = {name: result.exercises[name].mistake for name in made}
        assert named == {name: mistake.id for name, mistake in made.items()}
