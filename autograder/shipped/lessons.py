"""The shipped lessons, built for grading outside any course."""

from dataclasses import replace
from functools import cache

from autograder.content.building import build_lesson
from autograder.content.lesson import Lesson
from autograder.shipped import masters
from helpers.checking import catalogue
from helpers.checking.checks_file import LessonEntry


@cache
def built(lesson: str, seed: int) -> Lesson:
    made = build_lesson(masters.sources(lesson), seed, known_checks=known_checks(lesson))
    return replace(made.lesson, neighbours=neighbours(lesson))


def known_checks(lesson: str) -> list[str]:
    return [masters.checks_text(lesson)] if lesson in masters.lesson_names() else []


def neighbours(lesson: str) -> list[LessonEntry]:
    return [replace(entry, made_from="") for entry in catalogue.installed() if entry.name != lesson]
