"""Right answers pass and wrong ones fail, in the notebook and in grading, whatever the seed."""

from functools import cache

import numpy as np
import pytest

from autograder.content.cases import draw_cases
from autograder.content.code import without_markers
from autograder.shipped import reference
from autograder.shipped.masters import exercises as exercises_of
from autograder.shipped.masters import lesson_names, load
from helpers.checking import catalogue
from helpers.checking.judge.compare import judged_by_value, leaves, same
from helpers.checking.judge.trials import as_hidden, try_case
from helpers.checking.model import Reply
from helpers.checking.notebook import earlier
from helpers.checking.run.calling import run_here
from helpers.checking.tutor.diagnose import assess
from tests.support.borderline import BORDERLINE
from tests.support.honest import honest_answers
from tests.support.mutants import mutants
from tests.support.right_answers import right_answers

EXERCISES = [(lesson, name) for lesson in lesson_names() for name in load(lesson).answers]
every_exercise = pytest.mark.parametrize(("lesson", "name"), EXERCISES)
how_many_seeds = pytest.mark.parametrize("seeds", [12, pytest.param(100, marks=pytest.mark.full)])


def trains(name):
    return catalogue.checks(name).seconds is not None


def hidden_sets(lesson, name, seeds):
    count = max(1, seeds // 30) if trains(name) else seeds
    return [_drawn(lesson, name, 1000 * seeds + seed) for seed in range(count)]


@cache
def _drawn(lesson, name, seed):
    return draw_cases(exercises_of(lesson)[name], reference.solved(lesson), seed)


def runner(lesson, name, source):
    checks = catalogue.checks(name)
    return run_here(reference.define(lesson, name, source), checks.seconds or 5, checks.use)


def passes(run, cases):
    return all(try_case(run, case).passed for case in cases)


@every_exercise
@how_many_seeds
def test_right_answers_pass(lesson, name, seeds):
    unusual = right_answers(lesson)[name]
    assert len(unusual) >= 2
    for source in [load(lesson).answers[name], *unusual]:
        run = runner(lesson, name, source)
        verdict = assess(run, catalogue.checks(name))
        assert verdict.status == "passed", f"{source}\n{verdict.message}"
        for cases in hidden_sets(lesson, name, seeds):
            for case in cases:
                trial = try_case(run, case)
                assert trial.passed, f"{source}\n{trial.message}\n{case}"


@pytest.mark.parametrize(("lesson", "name"), [e for e in EXERCISES if not trains(e[1])])
@pytest.mark.parametrize("seeds", [3, pytest.param(21, marks=pytest.mark.full)])
def test_honest_answers_that_pass_the_visible_cases_pass_the_hidden_ones(lesson, name, seeds):
    visible = catalogue.checks(name).cases
    # A judge of properties calls the answer a dozen times for each case.
    count = seeds if all(map(judged_by_value, visible)) else seeds // 3
    drawn = [case for seed in range(count) for case in _drawn(lesson, name, 77_000 + seed)]
    runs = {what: run_here(answer) for what, answer in honest_answers(lesson, name)}
    green = [what for what, run in runs.items() if passes(run, visible)]
    assert green
    for what in green:
        for case in as_hidden(drawn, visible):
            trial = try_case(runs[what], case)
            assert trial.passed, f"{what}\n{trial.message}\n{case}"


@pytest.mark.full
@pytest.mark.parametrize(("lesson", "name"), [e for e in EXERCISES if trains(e[1])])
def test_a_recipe_that_scrapes_through_the_visible_case_passes_a_hidden_one(lesson, name):
    visible = catalogue.checks(name).cases
    runs = [runner(lesson, name, reference.with_body(lesson, name, b)) for b in BORDERLINE[name]]
    green = [run for run in runs if passes(run, visible)]
    hidden = [case for seed in (77_000, 77_001) for case in _drawn(lesson, name, seed)]
    assert green and all(passes(run, as_hidden(hidden, visible)) for run in green)


@pytest.mark.parametrize(("lesson", "name"), [e for e in EXERCISES if not trains(e[1])])
def test_right_answers_are_still_right_when_carried_into_later_lessons(lesson, name):
    for source in [load(lesson).answers[name], *right_answers(lesson)[name]]:
        carried = earlier._in_usual_form(name, reference.define(lesson, name, source))
        assert passes(run_here(carried), catalogue.checks(name).cases), source


@every_exercise
@how_many_seeds
def test_known_mistakes_are_named_and_lose_marks(lesson, name, seeds):
    for mistake in exercises_of(lesson)[name].mistakes:
        for body in mistake.bodies:
            source = reference.with_body(lesson, name, body)
            verdict = assess(runner(lesson, name, source), catalogue.checks(name))
            assert verdict.mistake == mistake.id, f"{body}\n{verdict.message}"
            for cases in hidden_sets(lesson, name, seeds):
                assert not passes(runner(lesson, name, source), cases), f"{mistake.id}\n{body}"


@pytest.mark.parametrize(
    ("lesson", "name"),
    [
        pytest.param(lesson, name, marks=pytest.mark.full if trains(name) else ())
        for lesson, name in EXERCISES
    ],
)
def test_mutants_that_pass_the_visible_cases_behave_like_the_reference(lesson, name):
    for mutant in mutants(without_markers(load(lesson).answers[name])):
        run = runner(lesson, name, mutant)
        if not passes(run, catalogue.checks(name).cases):
            continue
        for case in (case for cases in hidden_sets(lesson, name, 12) for case in cases):
            trial = try_case(run, case)
            assert trial.passed, f"passes in the notebook, fails in grading:\n{mutant}"
            if judged_by_value(case):
                pairs = zip(leaves(trial.reply.value), leaves(case.expected), strict=True)
                assert all(np.allclose(a, b, rtol=1e-6, atol=1e-9) for a, b in pairs), mutant


# With no input, as for a gate's weights, the output is the whole answer.
@pytest.mark.parametrize(
    ("lesson", "name"),
    [(lesson, name) for lesson, name in EXERCISES if f"{name}()" not in load(lesson).answers[name]],
)
def test_memorising_the_visible_outputs_earns_no_group(lesson, name):
    sheet = catalogue.checks(name)
    honest, memory = runner(lesson, name, load(lesson).answers[name]), []

    def remembering(args):
        memory.append((args, honest(args)))
        return memory[-1][1]

    def reciting(args):
        known = (reply for seen, reply in memory if same(list(seen), list(args)))
        return Reply(next(known, memory[0][1]).value, list(args))

    assert passes(remembering, sheet.cases)
    for cases in hidden_sets(lesson, name, 12):
        for group in {case.group for case in cases}:
            members = [case for case in cases if case.group == group]
            assert not passes(reciting, as_hidden(members, sheet.cases)), group
