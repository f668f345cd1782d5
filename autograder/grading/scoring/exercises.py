"""Give each attempt at an exercise its points, so that one error costs once."""

from dataclasses import replace
from functools import cache, partial

from autograder.content.lesson import Lesson
from autograder.grading.execution.loaded import Attempt, LoadedProgram, Log
from autograder.grading.execution.workspace import Workspace
from autograder.grading.results import ExerciseResult
from autograder.grading.scoring.hidden import points_for, try_groups
from autograder.grading.scoring.verdicts import Finding, try_visible


class Marker:
    """Marks one notebook's exercises on the hidden cases, in one reading after another."""

    def __init__(self, workspace: Workspace, lesson: Lesson) -> None:
        self._workspace, self._lesson = workspace, lesson
        self._passed: set[str] = set()
        self._failures: dict[tuple[str, tuple[str, ...], bytes], Finding] = {}

    def __call__(self, loaded: LoadedProgram) -> list[Finding]:
        look = cache(partial(try_visible, self._workspace, loaded))
        # All that can be foreseen is tried on the visible cases first. After a hidden case,
        # a visible one would need a new child.
        attempts, green = [], set(self._passed)
        for attempt in loaded.attempts():
            attempts.append(attempt)
            is_cheap = self._workspace.program.needs[attempt.name].self_contained
            seen = look(attempt)
            if not seen.is_green and is_cheap and (again := self._with_ours(attempt, seen, green)):
                seen = look(again)
            green.update([attempt.name] * seen.is_green)
        findings = [self._scored(loaded, attempt, look(attempt)) for attempt in attempts]
        self._passed.update(each.name for each in findings if each.result.status == "passed")
        for index, attempt in enumerate(attempts):
            own = findings[index]
            failing = self._failing_before(attempt.name, self._passed)
            findings[index] = replace(own, confounded=bool(failing))
            if attempt.name not in self._passed and (
                again := self._with_ours(attempt, own, self._passed)
            ):
                found = _noting_replacement(self._scored(loaded, again, look(again)), again)
                findings.append(replace(found, confounded=not failing))
                self._passed.update([attempt.name] * (found.result.status == "passed"))
        return findings

    def _failing_before(self, name: str, passing: set[str]) -> list[str]:
        return [each for each in self._workspace.program.needs[name].earlier if each not in passing]

    def _with_ours(self, attempt: Attempt, own: Finding, passing: set[str]) -> Attempt | None:
        """Return the attempt with our versions of the earlier answers that may be at fault."""
        suspects = self._failing_before(attempt.name, passing)
        # An earlier answer may be right, and yet too slow to be called thousands of times.
        if own.result.status == "timeout" and not suspects:
            suspects = self._failing_before(attempt.name, set())
        # A class cannot stand in from another process.
        replaced = tuple(each for each in suspects if not self._lesson.checks[each].use)
        return attempt._replace(replaced=replaced) if replaced else None

    def _scored(self, loaded: LoadedProgram, attempt: Attempt, seen: Finding) -> Finding:
        key = (attempt.name, attempt.replaced, seen.behaviour)
        if key in self._failures:  # It is the same wrong answer as in an earlier reading.
            return self._failures[key]
        cases, log = self._lesson.hidden_cases[attempt.name], Log()
        groups = dict.fromkeys((case.group for case in cases), False)
        if seen.result.status not in ("not_attempted", "timeout"):
            groups = try_groups(loaded.runner(attempt, log, hidden=True), cases)
        result = _with_points(seen.result, groups, self._lesson.points.get(attempt.name, 0.0))
        crashes = tuple(reply.crash for reply in log.replies if reply.crash)
        found = replace(seen, result=result, hidden_crashes=crashes)
        if not seen.is_green:
            self._failures[key] = found
        return found


def _with_points(seen: ExerciseResult, groups: dict[str, bool], points: float) -> ExerciseResult:
    scored = replace(seen, score=points_for(groups, points), max_score=points, groups=groups)
    failed = ", ".join(f"“{group}”" for group, passed in groups.items() if not passed)
    if not failed:
        return replace(scored, status="passed", mistake=None, message="Right on every hidden case.")
    if seen.status == "passed":
        message = f"It passes the visible cases, but fails the hidden ones in: {failed}."
        return replace(scored, status="wrong", message=message)
    return scored


def _noting_replacement(found: Finding, attempt: Attempt) -> Finding:
    names = " and ".join(f"`{name}`" for name in attempt.replaced)
    note = f"It was marked with our {names} in place of yours, so that one error costs only once."
    message, replaced = f"{found.result.message} {note}", list(attempt.replaced)
    return replace(found, result=replace(found.result, message=message, replaced=replaced))
