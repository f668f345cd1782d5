"""Draws an exercise's cases, and records what its known mistakes do on the visible ones."""

import inspect
import zlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from autograder.content.exercise import Exercise
from autograder.content.reference import Reference
from autograder.errors import UserError
from helpers.checking.judge.compare import judged_by_value, same
from helpers.checking.judge.trials import try_cases
from helpers.checking.model import Case, Checks, KnownMistake, Trial
from helpers.checking.run.calling import fresh, run_here
from helpers.checking.run.plain import plain

VISIBLE_SEED = 0


def draw_cases(exercise: Exercise, reference: Reference, seed: int) -> list[Case]:
    """Return an exercise's cases for a seed, with the reference's results filled in."""
    rng = np.random.default_rng([seed, zlib.crc32(exercise.name.encode())])
    solution = _as_called(exercise, reference.names[exercise.name])
    wants_solutions = len(inspect.signature(exercise.cases).parameters) > 1
    with np.errstate(all="ignore"):
        drawn = list(exercise.cases(rng, *[reference.names] * wants_solutions))
        if not all(isinstance(case, Case) and isinstance(case.args, tuple) for case in drawn):
            raise UserError(
                f"Each case of `{exercise.name}` must be a Case with a tuple of arguments, "
                "as in Case((x, y)) or Case((x,))."
            )
        cases = [
            replace(case, expected=plain(solution(*fresh(case.args))))
            if judged_by_value(case)
            else case
            for case in drawn
        ]
    if not cases:
        raise UserError(f"`{exercise.name}` has no cases, so any answer would pass.")
    return cases


def make_checks(
    lesson: str, exercise: Exercise, reference: Reference, right_answers: Sequence[str] = ()
) -> tuple[Checks, list[str]]:
    """Return the public part of an exercise, and what its author should put right."""
    name, solution = exercise.name, reference.names[exercise.name]
    cases = draw_cases(exercise, reference, VISIBLE_SEED)
    for trial in try_cases(run_here(solution, use=exercise.use), cases):
        if not trial.passed:
            raise UserError(f"The solution of `{name}` fails its own check. {trial.message}")

    def trials_of(typed: str) -> list[Trial]:
        try:
            answer = reference.define(name, reference.with_body(name, typed))
        except Exception as error:
            cause = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
            raise UserError(
                f"A mistake or a right answer of `{name}` cannot be defined ({cause}):\n{typed}"
            ) from error
        return try_cases(run_here(answer, use=exercise.use), cases)

    parameters = list(inspect.signature(_as_called(exercise, solution)).parameters)
    off_at_zero = {key: symbol for key, symbol in exercise.off_at_zero.items() if key in parameters}
    options = exercise.seconds, exercise.use, exercise.strain, off_at_zero
    bare = Checks(name, lesson, parameters, cases, [], [], *options)
    if right_answers and not any(_passes(trials_of(typed)) for typed in right_answers):
        return bare, [
            f"`{name}` now computes something else than its answers in right_answers.py do, so its "
            "hints and named mistakes could mislead, and are left out. To bring them back, update "
            "them and those answers."
        ]
    mistakes, problems = _known_mistakes(exercise, trials_of)
    return replace(bare, mistakes=mistakes, hints=list(exercise.hints)), problems


def _known_mistakes(
    exercise: Exercise, trials_of: Callable[[str], list[Trial]]
) -> tuple[list[KnownMistake], list[str]]:
    known: list[KnownMistake] = []
    problems = []
    for mistake in exercise.mistakes:
        for body in mistake.bodies:
            trials = trials_of(body)
            traces = [trial.trace for trial in trials]
            twin = next((other for other in known if same(traces, other.traces)), None)
            if _passes(trials):
                problems.append(f"`{exercise.name}`: the mistake {mistake.id} passes every case.")
            elif twin is None:
                known.append(KnownMistake(mistake.id, mistake.explanation, traces))
            elif twin.id != mistake.id:
                problems.append(f"`{exercise.name}`: no case tells {mistake.id} from {twin.id}.")
    return known, problems


def _passes(trials: list[Trial]) -> bool:
    return all(trial.passed for trial in trials)


def _as_called(exercise: Exercise, answer: Callable[..., Any]) -> Callable[..., Any]:
    return partial(exercise.use, answer) if exercise.use else answer
