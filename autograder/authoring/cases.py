"""Draws an exercise's cases, and records what its known mistakes do on the visible ones."""

import inspect
import zlib
from dataclasses import replace

import numpy as np

from autograder.authoring import reference
from autograder.errors import UserError
from autograder.exercises import for_lesson
from helpers.checking.judge.compare import judged_by_value, same
from helpers.checking.judge.trials import try_cases
from helpers.checking.model import Case, Checks, KnownMistake
from helpers.checking.run.calling import fresh, run_here
from helpers.checking.run.plain import plain

VISIBLE_SEED = 0


def draw_cases(lesson: str, name: str, seed: int) -> list[Case]:
    """Return an exercise's cases for a seed, with the reference's results filled in."""
    rng = np.random.default_rng([seed, zlib.crc32(name.encode())])
    solution = reference.namespace(lesson)[name]
    with np.errstate(all="ignore"):
        return [
            replace(case, expected=plain(solution(*fresh(case.args))))
            if judged_by_value(case)
            else case
            for case in for_lesson(lesson)[name].cases(rng)
        ]


def make_sheet(lesson: str, name: str) -> Checks:
    """Return the public part of an exercise. Raise if its cases cannot tell answers apart."""
    exercise, solution = for_lesson(lesson)[name], reference.namespace(lesson)[name]
    cases = draw_cases(lesson, name, VISIBLE_SEED)
    for trial in try_cases(run_here(solution), cases):
        if not trial.passed:
            raise UserError(f"{name}: the reference fails its own check. {trial.message}")
    known: list[KnownMistake] = []
    for mistake in exercise.mistakes:
        for body in mistake.bodies:
            answer = reference.define(lesson, name, reference.with_body(lesson, name, body))
            trials = try_cases(run_here(answer), cases)
            if all(trial.passed for trial in trials):
                raise UserError(f"{name}: the mistake {mistake.id} passes every case:\n{body}")
            traces = [trial.trace for trial in trials]
            twin = next((other for other in known if same(traces, other.traces)), None)
            if twin is None:
                known.append(KnownMistake(mistake.id, mistake.explanation, traces))
            elif twin.id != mistake.id:
                raise UserError(f"{name}: no case tells {mistake.id} from {twin.id}:\n{body}")
    parameters = list(inspect.signature(solution).parameters)
    return Checks(name, lesson, parameters, cases, known, list(exercise.hints), exercise.seconds)
