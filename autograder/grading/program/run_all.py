"""A second reading of a notebook: as Run All has it on reaching an exercise's check.

The first reading loads every answer together and guards the set-up names. That forgives cells out
of order, but it can fail an answer whose check is green: when a cell further down reuses the name
of its helper, say, or when it relies on a scratch cell's `sum = np.sum`.
"""

from dataclasses import replace

from autograder.content.code import squeeze
from autograder.grading.program.repair import Program, Step, step_for
from autograder.grading.program.slicing import Entry, Slicer
from autograder.grading.program.template import Template


def steps_at_check(program: Program, template: Template, name: str) -> list[Step]:
    """Return the steps of the second reading, or none if it cannot differ from the first."""
    if name not in program.checked_at:
        return []
    place = program.checked_at[name]
    above = [
        replace(entry, in_answer=True)  # So that it may set any name.
        for entry in program.entries
        if entry.cell <= place and squeeze(entry.statement.source) not in template.given_statements
    ]
    needed, reached = Slicer(above, template.given_names).needs(name, place)
    steps = [step_for(e) for e in above if e in needed or e.statement.kind == "star import"]

    loaded = {(step.cell, step.line) for step in program.steps}
    left_out = any((step.cell, step.line) not in loaded for step in steps)
    below = (e for e in program.entries if e.cell > place and (e.cell, e.statement.line) in loaded)
    return steps if left_out or any(_may_alter(entry, reached) for entry in below) else []


def _may_alter(entry: Entry, names: set[str]) -> bool:
    statement = entry.statement
    touched = statement.names.binds | statement.names.changes
    return statement.kind == "star import" or not touched.isdisjoint(names)
