"""Turns an answer's behaviour on the visible cases into a verdict."""

from helpers.checking.judge.compare import leaves, same
from helpers.checking.judge.trials import (
    CHANGES_ARGUMENT,
    changed_arguments,
    crashed_with,
    try_cases,
)
from helpers.checking.model import Checks, Runner, Seed, Status, Trial, Verdict
from helpers.checking.run.plain import counted
from helpers.checking.tutor.describe import observations

Diagnosis = tuple[str, str]  # A mistake's id and its explanation.


def assess(run: Runner, checks: Checks) -> Verdict:
    """Return the verdict on an answer. It names a mistake only when that explains every case."""
    trials = try_cases(run, checks.cases)
    failing = [trial for trial in trials if not trial.passed]
    if not failing:
        return Verdict(checks.name, "passed", _on_passing(trials))
    if crashed_with(trials[-1], "Timeout"):
        return Verdict(checks.name, "timeout", trials[-1].message, trial=trials[-1])
    if all(crashed_with(trial, "NotImplementedError") for trial in trials):
        return _unwritten(checks, trials[0])

    smallest = min(failing, key=lambda trial: sum(array.size for array in leaves(trial.args)))
    status: Status = "error" if smallest.reply.crash else "wrong"
    diagnosis = (
        _returns_nothing(trials)
        or _known(checks, trials)
        or _keeps_state(run, checks, smallest)
        or _global_for_argument(smallest)
        or _changes_argument(checks, failing, smallest)
    )
    if diagnosis:
        return Verdict(checks.name, status, diagnosis[1], diagnosis[0], smallest)
    seen = [smallest.message, *observations(trials, smallest, checks)]
    return Verdict(checks.name, status, " ".join(seen), trial=smallest)


def _on_passing(trials: list[Trial]) -> str:
    remarks = " ".join(trial.message for trial in trials if trial.message)
    message = remarks or f"Right on {counted(len(trials), 'case')}."
    if any(trial.reply.gave_matrix for trial in trials):
        message += (
            " It returns an `np.matrix`, though, for which `*` means a matrix product. That can "
            "cause shape errors in the cells below, so turn it into an array with `np.asarray`."
        )
    return message


def _unwritten(checks: Checks, trial: Trial) -> Verdict:
    stub = trial.reply.crash.function if trial.reply.crash else ""
    if stub and stub != checks.name:
        return Verdict(checks.name, "error", f"It calls `{stub}`, which is not written yet.")
    advice = "Replace `raise NotImplementedError()` with your code. Run that cell, then this one."
    return Verdict(checks.name, "not_attempted", advice)


def _known(checks: Checks, trials: list[Trial]) -> Diagnosis | None:
    traces = [trial.trace for trial in trials]
    for mistake in checks.mistakes:
        if same(traces, mistake.traces):
            return mistake.id, mistake.explanation
    return None


def _returns_nothing(trials: list[Trial]) -> Diagnosis | None:
    if any(trial.reply.crash or trial.reply.value is not None for trial in trials):
        return None
    return "returns-nothing", (
        "Your function gives back None. Working out a value, or printing it, does not hand it to "
        "the caller: that takes a `return`."
    )


def _keeps_state(run: Runner, checks: Checks, trial: Trial) -> Diagnosis | None:
    if trial.reply.crash or checks.seconds or any(isinstance(arg, Seed) for arg in trial.args):
        return None
    again = run(trial.args)
    if again.crash or same(again.value, trial.reply.value):
        return None
    return "keeps-state", (
        "Called twice with the same input, your function gives two different results, so it "
        "depends on something besides its arguments. Look for a list or total that lives on "
        "between calls (made outside the function, or as a default argument), for an `np.empty` "
        "array that is not filled, or for random numbers."
    )


def _global_for_argument(trial: Trial) -> Diagnosis | None:
    outside, unused = trial.reply.outside_arrays, trial.reply.unused_parameters
    if not (outside and unused):
        return None
    return "global-for-argument", (
        f"Your function never reads its argument `{unused[0]}`, and it does read `{outside[0]}`, "
        "a variable from elsewhere in the notebook. A function has to work on whatever it is "
        "given, and the check gives it other data."
    )


def _changes_argument(checks: Checks, failing: list[Trial], trial: Trial) -> Diagnosis | None:
    if any(other.trace.symptom != CHANGES_ARGUMENT for other in failing):
        return None
    name = checks.parameters[changed_arguments(trial.args, trial.reply)[0]]
    return CHANGES_ARGUMENT, (
        f"The result is right, but your function also changes the caller's `{name}`. An array or "
        "list is not copied when it is passed, given a second name or (for an array) sliced, so "
        "`-=` or an assignment into it alters the original. Build a new one, or work on a copy."
    )
