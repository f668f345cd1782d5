"""What `grade`, `build` and `upgrade` show in the terminal."""

import re
import sys
import time
from collections import Counter
from statistics import mean, median
from typing import TYPE_CHECKING

from autograder.classroom.marking.batch import Observer, Outcome
from autograder.content.lesson import Lesson
from helpers.checking.run.plain import counted

if TYPE_CHECKING:
    from rich.progress import Progress

    from autograder.classroom.marking.upgrade import Upgrade

_REDRAW_SECONDS = 0.1
_PROVIDE = (
    "If the cause is a version, or a library that you know, name it in course.toml and grade again."
)
_MARK_AGAIN = "resubmitted after marking; the manual marks are kept, so check them"


class ProgressBar(Observer):
    """Drawn on stderr, and only by `advance`: a thread for it would be copied into the workers."""

    def __init__(self, lesson: str) -> None:
        self._lesson = lesson
        self._bar: Progress | None = None
        self._drawn_at = 0.0

    def say(self, message: str) -> None:
        print(message, file=sys.stderr, flush=True)

    def advance(self, done: int, total: int) -> None:
        bar = self._bar = self._bar or self._new_bar(total)
        bar.update(bar.task_ids[0], completed=done)
        if time.monotonic() - self._drawn_at > _REDRAW_SECONDS:
            self._drawn_at = time.monotonic()
            bar.refresh()

    def close(self) -> None:
        if self._bar:
            self._bar.stop()

    def _new_bar(self, total: int) -> "Progress":
        from rich import console, progress

        bar = progress.Progress(
            f"Grading {self._lesson}",
            progress.BarColumn(),
            progress.MofNCompleteColumn(),
            progress.TimeRemainingColumn(elapsed_when_finished=True),
            console=console.Console(stderr=True),
            auto_refresh=False,
        )
        bar.add_task("", total=total)
        bar.start()
        return bar


def summary(lesson: str, outcome: Outcome) -> list[str]:
    results, fresh = outcome.results, len(outcome.graded_now)
    if not results:
        return [f"{lesson}: no submissions yet. `nncourse import` takes them in."]
    statuses = Counter(result.status for result in results.values())
    counts = ", ".join(f"{count} {status}" for status, count in sorted(statuses.items()))
    lines = [f"{lesson}: {counts} ({fresh} new or changed, {len(results) - fresh} up to date)."]
    if scores := [result.score for result in results.values() if result.score is not None]:
        most = next(iter(results.values())).max_score
        lines.append(
            f"Out of {most:g}: mean {mean(scores):.1f}, median {median(scores):g}, "
            f"lowest {min(scores):g}; {scores.count(most)} with full marks."
        )
    if repaired := sum(bool(r.notes) and not r.attention for r in results.values()):
        lines.append(f"{repaired} repaired; the notes are in --json and in the formgrader.")
    needy = []
    for student, result in results.items():
        if causes := result.attention + [_MARK_AGAIN] * (student in outcome.to_mark_again):
            needy.append(printable(f"  {student} ({result.status}): {'; '.join(causes)}"))
    if not needy:
        return [*lines, "No submission needs a person, but for what is marked by hand."]
    lines += [f"{counted(len(needy), 'submission')} for a person to look at:", *needy]
    is_held = any(each.held for result in results.values() for each in result.exercises.values())
    return lines + [_PROVIDE] * is_held


def lesson_summary(lesson: Lesson) -> list[str]:
    total = sum(question.points for question in lesson.questions)
    lines = [f"{lesson.name} is ready to hand out, with {total:g} points:"]
    for question in lesson.questions:
        how = "marked by hand" if question.by_hand else "its own test cell"
        if question.kind == "cases":
            checks = lesson.checks[question.name]
            counts = len(checks.cases), len({m.id for m in checks.mistakes}), len(checks.hints)
            how = ", ".join(map(counted, counts, ("case", "named mistake", "hint")))
        lines.append(f"  {question.points:>5g}  {question.name} ({how})")
    return lines


def upgrade_summary(lesson: str, upgrade: "Upgrade") -> list[str]:
    lines = [
        f"The newer edition of {lesson}:",
        *(printable(f"  {change}") for change in upgrade.changes),
    ]
    if conflicts := ", ".join(dict.fromkeys(upgrade.conflicts)):
        lines.append(f"Your version stays where it also changes what you edited: {conflicts}.")
    if not upgrade.grades:
        return [*lines, "Nobody's auto-graded points would change."]
    lines.append(f"Auto-graded points would change for {counted(len(upgrade.grades), 'student')}:")
    for student, results in upgrade.grades.items():
        before, after = (f"{result.score or 0:g}/{result.max_score:g}" for result in results)
        lines.append(printable(f"  {student}: {before} -> {after}"))
    return lines


def printable(text: str) -> str:
    """Keep a student's text from steering the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", "?", text)
