"""Help for a learner who is stuck: hints, and in self-study the worked solutions."""

import sys
from collections import Counter
from pathlib import Path

from helpers.checking import catalogue
from helpers.checking.notebook.checks import Answer, checks_for
from helpers.checking.show.cards import Card, display, display_bundle

# Beside the notebooks in self-study. A class release has no such folder.
SOLUTIONS = Path("solutions")

_times_asked: Counter[str] = Counter()


def hint(answer: Answer) -> None:
    """Show the hints so far, and one more than last time."""
    checks = checks_for(answer, sys._getframe(1))
    if not checks.hints:
        display(Card.note("waiting", "No hints", f"`{checks.name}` has none in this course."))
    _times_asked[checks.name] += 1
    shown = checks.hints[: _times_asked[checks.name]]
    for number, text in enumerate(shown, 1):
        if number == len(shown) < len(checks.hints):
            text += " (Run this cell again for another hint.)"
        display(Card.note("info", f"Hint {number} of {len(checks.hints)}", text))
    if shown == checks.hints and (SOLUTIONS / checks.lesson).is_dir():
        display(Card.note("info", "Still stuck?", f"`solution({checks.name})` works through ours."))


def solution(answer: Answer) -> None:
    """Show a worked solution."""
    checks = checks_for(answer, sys._getframe(1))
    _show_page(SOLUTIONS / checks.lesson / f"{checks.name}.md")


def model_answer(lesson: int) -> None:
    """Show a model answer to the written question of the lesson with this number."""
    names = [entry.name for entry in catalogue.lessons() if entry.name[:2] == str(lesson).zfill(2)]
    if not names:
        raise ValueError(f"There is no lesson {lesson!r}. Pass its number, as in model_answer(1).")
    _show_page(SOLUTIONS / names[0] / "written_answer.md")


def _show_page(path: Path) -> None:
    if path.exists():
        page = path.read_text(encoding="utf-8")
        display_bundle({"text/markdown": page, "text/plain": page})
    else:
        reason = "Worked solutions come with the self-study course, and this folder has none."
        display(Card.note("waiting", "Not available here", reason))
