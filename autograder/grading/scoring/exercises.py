"""Give each attempt at an exercise its points, so that one error costs once."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial
from itertools import takewhile

from autograder.content.lesson import Lesson
from autograder.grading.execution.case_pass import CasePass
from autograder.grading.execution.loaded import Attempt, LoadedProgram
from autograder.grading.execution.workspace import Workspace
from autograder.grading.results import ExerciseResult
from autograder.grading.scoring.hidden import points_for, try_groups
from autograder.grading.scoring.verdicts import Finding, try_visible

Look = Callable[[Attempt], Finding]  # Tries an attempt on the visible cases, once.


class Marker:
    """Marks one notebook's exercises on the hidden cases, in one reading after another."""

    def __init__(self, workspace: Workspace, lesson: Lesson) -> None:
        self._workspace, self._lesson = workspace, lesson
        self._passed: set[str] = set()
        self._failures: dict[tuple[str, tuple[str, ...], bytes], Finding] = {}

    def __call__(self, loaded: LoadedProgram) -> list[Finding]:
        look = cache(partial(try_visible, loaded))
        # After a hidden case, a visible one needs a new child. So look ahead at those first.
        attempts, green = [], set(self._passed)
        for attempt in loaded.attempts():
            attempts.append(attempt)
            cheap = takewhile(self._is_cheap, self._ways(attempt, look, green))
            if self._trains(attempt) or any(look(way).is_green for way in cheap):
                green.add(attempt.name)
        findings = []
        for attempt in attempts:
            has_failing_part = not self._passed.issuperset(self._earlier(attempt))
            for way in self._ways(attempt, look, self._passed):
                found = self._scored(loaded, way, look)
                findings.append(replace(found, confounded=has_failing_part != bool(way.replaced)))
                if found.result.status == "passed":
                    self._passed.add(attempt.name)
                    break
        return findings

    def _ways(self, attempt: Attempt, look: Look, passing: set[str]) -> Iterator[Attempt]:
        """Yield an attempt as it is, and with ours for the earlier answers that may be at fault."""
        # A class cannot stand in from another process.
        earlier = [name for name in self._earlier(attempt) if not self._lesson.checks[name].use]
        if failing := tuple(name for name in earlier if name not in passing):
            with_ours = attempt._replace(replaced=failing)
            yield from [with_ours, attempt] if self._is_cheap(with_ours) else [attempt, with_ours]
            return
        yield attempt
        # An earlier answer may be right, and yet too slow to be called thousands of times.
        if earlier and look(attempt).result.status == "timeout":
            yield attempt._replace(replaced=tuple(earlier))

    def _earlier(self, attempt: Attempt) -> list[str]:
        return self._workspace.program.needs[attempt.name].earlier

    def _is_cheap(self, attempt: Attempt) -> bool:
        """Say whether it can be tried without running the notebook again."""
        return not attempt.replaced or self._workspace.program.needs[attempt.name].self_contained

    def _trains(self, attempt: Attempt) -> bool:
        return bool(self._lesson.checks[attempt.name].seconds)

    def _scored(self, loaded: LoadedProgram, attempt: Attempt, look: Look) -> Finding:
        cases = self._lesson.hidden_cases[attempt.name]
        calls = CasePass(loaded, attempt, cases, hidden=True)
        try_hidden = cache(lambda: calls.judged_by(lambda run: try_groups(run, cases)))
        # Training takes far longer than a new child, and a silent pass needs no visible case.
        is_right = self._trains(attempt) and all(try_hidden().values())
        if is_right and not any(reply.printed for reply in calls.replies):
            seen = Finding(attempt.name, ExerciseResult("passed", 0.0, 0.0), True, b"", [])
        else:
            seen = look(attempt)
        key = (attempt.name, attempt.replaced, seen.behaviour)
        if key in self._failures and not is_right:  # An earlier reading had this wrong answer.
            return self._failures[key]
        groups = dict.fromkeys((case.group for case in cases), False)
        if is_right or seen.result.status not in ("not_attempted", "timeout"):
            groups = try_hidden()
        result = _with_points(seen.result, groups, self._lesson.points.get(attempt.name, 0.0))
        result = replace(result, replaced=list(attempt.replaced))
        crashes = tuple(reply.crash for reply in calls.replies if reply.crash)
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
