"""Shows how far the learner has come."""

import sys
from html import escape

from helpers.checking import catalogue
from helpers.checking.memory import store
from helpers.checking.show.cards import Card, display

_SIGNS = {"passed": "✓", "not_attempted": "○"}
_CELL = "text-align:left;padding:2px 14px 2px 0;background:none"


def progress() -> None:
    """Show the exercises of this lesson, and a line for each lesson of the course."""
    notebook, lessons = sys._getframe(1).f_globals, catalogue.lessons()
    signs = {name: _SIGNS.get(store.read(name).status, "✗") for name in catalogue.exercises()}
    # A notebook defines its own lesson's functions and earlier ones, but never a later one's.
    begun = [
        lesson for lesson in lessons if any(callable(notebook.get(n)) for n in lesson.exercises)
    ]
    if begun:
        names = begun[-1].exercises
        done = [signs[name] for name in names].count("✓")
        listing = " · ".join(f"{signs[name]} `{name}`" for name in names)
        heading = f"This lesson, {done} of {len(names)} passed"
        display(Card.note("passed" if done == len(names) else "info", heading, listing))

    lines, rows = [], []
    for lesson in lessons:
        marks = "".join(signs[name] for name in lesson.exercises)
        count = f"{marks.count('✓')} of {len(marks)}"
        link = f'<a href="{lesson.name}.ipynb">{escape(lesson.title)}</a>'
        cells = "".join(f'<td style="{_CELL}">{c}</td>' for c in (link, " ".join(marks), count))
        lines.append(f"  {marks:<10}{count:<8}{lesson.title}")
        rows.append(f'<tr style="background:none">{cells}</tr>')
    table = Card("\n".join(lines), f'<table style="margin:4px 0 0">{"".join(rows)}</table>')
    heading = f"The course, {list(signs.values()).count('✓')} of {len(signs)} passed"
    display(Card.note("info", heading, "✓ passed · ✗ not right yet · ○ not attempted", table))
