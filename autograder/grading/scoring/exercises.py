"""Give each exercise its points, so that one error costs once."""

from contextlib import closing
from dataclasses import replace

from autograder.content.lesson import Lesson
from autograder.grading.execution.loaded import LoadedProgram
from autograder.grading.execution.workspace import Workspace
from autograder.grading.program.run_all import steps_at_check
from autograder.grading.results import ExerciseResult
from autograder.grading.scoring.hidden import points_for, try_groups
from autograder.grading.scoring.verdicts import try_visible


def mark(workspace: Workspace, lesson: Lesson) -> dict[str, ExerciseResult]:
    names = workspace.template.exercises
    results = _mark_in(LoadedProgram(workspace, workspace.program.steps), workspace, lesson, names)
    for name in names:
        if results[name].status != "passed":
            results[name] = _best_of_further_tries(workspace, lesson, name, results)
    return results


def _best_of_further_tries(
    workspace: Workspace, lesson: Lesson, name: str, results: dict[str, ExerciseResult]
) -> ExerciseResult:
    """Try a failing answer as Run All has it, and with our versions of the answers it calls."""
    best, whole = results[name], workspace.program.steps
    earlier = workspace.program.prerequisites.get(name, [])
    failing = [other for other in earlier if results[other].status != "passed"]
    # An earlier answer may be right, and yet too slow to be called thousands of times.
    suspects = earlier if best.status == "timeout" and not failing else failing
    # A class cannot stand in from another process.
    classes = [other for other in suspects if lesson.checks[other].use]
    suspects = [other for other in suspects if other not in classes]
    run_all = steps_at_check(workspace.program, workspace.template, name)
    with_ours = [(whole, suspects), (run_all, suspects)] if suspects else []
    for steps, replaced in [(run_all, []), *with_ours]:
        if not steps or best.status == "passed":
            continue
        solutions = workspace.template.solutions(last=replaced[-1]) if replaced else []
        loaded = LoadedProgram(workspace, steps, replaced, solutions)
        again = _mark_in(loaded, workspace, lesson, (name,))[name]
        # On a tie, prefer the verdict that no wrong earlier answer has had a part in.
        if again.score > best.score or (again.score == best.score and failing and steps is whole):
            best = _noting_replacement(again, replaced)
    if classes and failing:
        return best.held_for(f"it may fail only because `{classes[0]}` does")
    return best


def _mark_in(
    loaded: LoadedProgram, workspace: Workspace, lesson: Lesson, names: tuple[str, ...]
) -> dict[str, ExerciseResult]:
    with closing(loaded):
        # Write every message from the visible cases first, so that none can leak a hidden input.
        visible = {name: try_visible(workspace, loaded, name) for name in names}
        results = {}
        for name, seen in visible.items():
            cases = lesson.hidden_cases[name]
            groups = dict.fromkeys((case.group for case in cases), False)
            if seen.status not in ("not_attempted", "timeout"):
                groups = try_groups(loaded.runner(lesson.checks[name], []), cases)
            results[name] = _scored(seen, groups, lesson.points.get(name, 0.0))
        return results


def _scored(seen: ExerciseResult, groups: dict[str, bool], points: float) -> ExerciseResult:
    scored = replace(seen, score=points_for(groups, points), max_score=points, groups=groups)
    failed = ", ".join(f"“{group}”" for group, passed in groups.items() if not passed)
    if not failed:
        return replace(scored, status="passed", mistake=None, message="Right on every hidden case.")
    if seen.status == "passed":
        message = f"It passes the visible cases, but fails the hidden ones in: {failed}."
        return replace(scored, status="wrong", message=message)
    return scored


def _noting_replacement(result: ExerciseResult, replaced: list[str]) -> ExerciseResult:
    if not replaced:
        return result
    names = " and ".join(f"`{name}`" for name in replaced)
    note = f"It was marked with our {names} in place of yours, so that one error costs only once."
    return replace(result, message=f"{result.message} {note}", replaced=replaced)
