"""Tries an answer on one case."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from helpers.checking.judge import compare
from helpers.checking.model import Case, Reply, Runner, Seed, Trace, Trial, Wrong
from helpers.checking.run import crashes

CHANGES_ARGUMENT = "changes-argument"


def try_case(run: Runner, case: Case) -> Trial:
    """Return how the answer behind `run` does on a case."""
    calls: list[tuple[tuple[Any, ...], Reply]] = []

    def call(*args: Any) -> Any:
        reply = run(args)
        calls.append((args, reply))
        if crash := reply.crash:
            raise Wrong("crash", crashes.explain(crash), crashes.fingerprint(crash))
        return reply.value

    try:
        with np.errstate(all="ignore"):
            remark = (case.judge or compare.equal)(call, case)
    except Wrong as wrong:
        if not (wrong.near and _passes_visible(run, case)):
            return Trial(case, Trace(wrong.symptom, wrong.evidence), wrong.message, *calls[-1])
        remark = None
    for args, reply in calls:
        if changed_arguments(args, reply):
            trace = Trace(CHANGES_ARGUMENT, reply.args_after)
            return Trial(case, trace, "Your function changed an argument.", args, reply)
    return Trial(case, Trace(), remark or "", *calls[-1])


def as_hidden(cases: Iterable[Case], visible: list[Case]) -> list[Case]:
    """Return cases that forgive a near miss to an answer which passes all of `visible`.

    Under any one tolerance, some answers fall just inside on one seed and just outside on another.
    Under a wider one for everybody, a small real fault would earn marks.
    """
    return [replace(case, visible=visible) for case in cases]


def _passes_visible(run: Runner, case: Case) -> bool:
    return bool(case.visible) and all(try_case(run, other).passed for other in case.visible)


def try_cases(run: Runner, cases: Iterable[Case]) -> list[Trial]:
    """Return a trial for each case, but stop after one that ran out of time."""
    trials = []
    for case in cases:
        trials.append(try_case(run, case))
        if crashed_with(trials[-1], "Timeout"):
            break
    return trials


def crashed_with(trial: Trial, kind: str) -> bool:
    return trial.reply.crash is not None and trial.reply.crash.kind == kind


def changed_arguments(args: tuple[Any, ...], reply: Reply) -> list[int]:
    """Return the positions of the arguments that a call changed."""
    after = reply.args_after
    return [i for i, arg in enumerate(args) if i >= len(after) or not _unchanged(arg, after[i])]


def _unchanged(before: Any, after: Any) -> bool:
    if after is before or isinstance(before, Seed) or callable(before):
        return True
    if isinstance(before, list | tuple):
        is_sequence = isinstance(after, list | tuple)
        return is_sequence and len(before) == len(after) and all(map(_unchanged, before, after))
    if isinstance(before, np.ndarray) and before.ndim:
        if not isinstance(after, np.ndarray) or before.shape != after.shape:
            return False
        # Adding ε and taking it away again may leave the last bit changed, which is no fault.
        return np.array_equal(before, after) or np.allclose(before, after, 1e-12, 1e-14, True)
    return True  # A number or a string cannot be changed.
