"""What the lessons' words promise is there."""

import re

import pytest

from autograder.shipped.masters import exercises as exercises_of
from autograder.shipped.masters import lesson_names, load

every_lesson = pytest.mark.parametrize("lesson", lesson_names())


def prose(lesson):
    return "\n".join(load(lesson).sources("prose"))


@every_lesson
def test_advice_points_to_sections_that_exist(lesson):
    so_far = "\n".join(prose(other) for other in lesson_names() if other <= lesson)
    headings = re.findall(r"^#+ (.*)", so_far, re.M)
    for exercise in exercises_of(lesson).values():
        for advice in [*exercise.hints, *(mistake.explanation for mistake in exercise.mistakes)]:
            for section in re.findall(r"(?:[Ss]ee|[Rr]eread) '(.+?)'(?!\w)", advice):
                assert any(section in heading for heading in headings), section


@every_lesson
def test_every_exercise_has_its_text_hints_and_mistakes(lesson):
    for name, exercise in exercises_of(lesson).items():
        assert re.search(rf"^#+ Exercise.*`{name}`", prose(lesson), re.M), name
        assert len(set(exercise.hints)) == 3
        assert exercise.walkthrough.strip()
        ids = [mistake.id for mistake in exercise.mistakes]
        assert ids and len(ids) == len(set(ids))


@every_lesson
def test_links_lead_to_lessons(lesson):
    linked = re.findall(r"\]\((\d\d_\w+)\.ipynb", prose(lesson))
    assert set(linked) <= {*lesson_names(), "00_start_here"}
    following = [other for other in lesson_names() if other > lesson][:1]
    assert set(following) <= set(linked)


def test_exercise_names_are_unique_across_the_course():
    names = [name for lesson in lesson_names() for name in load(lesson).answers]
    assert len(names) == len(set(names))


def test_the_course_names_at_least_150_mistakes():
    exercises = [
        exercise for lesson in lesson_names() for exercise in exercises_of(lesson).values()
    ]
    assert sum(len(exercise.mistakes) for exercise in exercises) >= 150
