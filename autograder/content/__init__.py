"""What a lesson is, and how its notebooks and exercises become one. No lesson is looked up here.

The names below are those that a lesson's exercises are written with.
"""

from autograder.content import draws
from autograder.content.exercise import Exercise, Mistake

__all__ = ["Exercise", "Mistake", "draws"]
