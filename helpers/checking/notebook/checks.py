"""`check` and `ready`: the checks as a notebook calls them."""

import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from types import FrameType
from typing import Any

from helpers.checking import catalogue
from helpers.checking.memory import keeping, store
from helpers.checking.model import Checks, Verdict
from helpers.checking.notebook.packages import package_warnings
from helpers.checking.run import crashes
from helpers.checking.run.calling import crash_from, run_here
from helpers.checking.run.reads import exercise_name, namespace_of, reached_globals
from helpers.checking.show.cards import Card, display
from helpers.checking.show.verdicts import verdict_card
from helpers.checking.tutor.diagnose import assess
from helpers.checking.tutor.slowness import slowness
from helpers.environment import IN_BROWSER, under_nbgrader
from helpers.formats import NewerFormat

Answer = Callable[..., Any]

SECONDS_PER_CALL = 5.0
BROWSER_SLOWDOWN = 10
# Marks the functions that a notebook took over from earlier lessons.
FROM_EARLIER = "from_earlier_lesson"

# Each exercise's last verdict, with the answer and all the notebook's objects that it read.
_verdicts: dict[str, tuple[list[Any], Verdict]] = {}


def check(answer: Answer) -> None:
    """Test an answer, and say what was found."""
    caller = sys._getframe(1)
    checks = checks_for(answer, caller)
    verdict = verdict_on(checks.name, answer, afresh=True)
    if verdict.status == "passed" and (advice := slowness(checks, answer)):
        verdict = replace(verdict, message=f"{verdict.message} {advice}")
    card = verdict_card(verdict, checks, *package_warnings(verdict, caller.f_globals))
    remark = None
    if under_nbgrader():
        if verdict.status != "passed":
            raise AssertionError(card.text)
    elif FROM_EARLIER not in getattr(answer, "__dict__", {}):
        remark = _record(verdict, answer, caller.f_globals)
    display(card)
    if remark:
        display(remark)


def ready(*answers: Answer) -> bool:
    """Return whether all the answers pass their checks. If not, say which one is in the way."""
    if under_nbgrader():
        return False  # Demonstrations earn no marks, and some would outlast nbgrader's time limit.
    for answer in answers:
        if problem := problem_with(answer):
            display(Card.note("waiting", "Not yet", f"{problem} Then run this cell again."))
            return False
    return True


def problem_with(answer: Answer) -> str | None:
    """Return why an answer cannot be used yet, or None if it can."""
    name = exercise_name(answer, catalogue.exercises(), vars(sys.modules["__main__"]))
    if name is None:
        return None
    status = verdict_on(name, answer).status
    if status == "not_attempted":
        return f"This needs `{name}`, which is not written yet. Write it and run its cell."
    if status != "passed":
        return f"This needs `{name}`, which does not pass yet. `check({name})` says why."
    return slowness(catalogue.checks(name), answer, only_hopeless=True)


def checks_for(answer: Any, caller: FrameType) -> Checks:
    """Return the checks of the exercise that the calling cell means by `answer`."""
    name = exercise_name(answer, catalogue.exercises(), caller.f_globals, caller.f_code.co_names)
    if name is None and callable(answer):
        raise TypeError(
            f"There are no checks here for `{getattr(answer, '__name__', answer)}`. If it is an "
            "exercise, keep the name that it was given. In a class, run the notebook's first code "
            "cell, which installs this lesson's checks."
        )
    if name is None:
        raise TypeError(
            "Pass the exercise's function itself, with no quotes and no brackets after its name, "
            "as in check(sigmoid)."
        )
    return catalogue.checks(name)


def verdict_on(name: str, answer: Answer, afresh: bool = False) -> Verdict:
    """Return the verdict on an answer. It is remembered until a name that it reads is set anew."""
    reached = reached_globals(answer)
    objects = [answer, *reached.values()]
    known_for, known = _verdicts.get(name, ([], None))
    if known and not afresh and list(map(id, known_for)) == list(map(id, objects)):
        return known
    verdict = _assess(name, answer)
    if verdict.status not in ("passed", "not_attempted"):
        verdict = _blaming_earlier(verdict, reached)
    _verdicts[name] = (objects, verdict)
    return verdict


def _assess(name: str, answer: Answer) -> Verdict:
    if not callable(answer):
        advice = "A later cell used that name for something else. Run the exercise's cell again."
        return Verdict(name, "error", f"`{name}` is no longer a function. {advice}")
    checks = catalogue.checks(name)
    seconds = SECONDS_PER_CALL
    if checks.seconds:
        seconds = checks.seconds * (BROWSER_SLOWDOWN if IN_BROWSER else 1)
    try:
        return assess(run_here(answer, seconds, checks.use), checks)
    except KeyboardInterrupt as interrupt:
        crash = crash_from(interrupt, namespace_of(answer))
        stopped = replace(crash, kind="Timeout", message="You interrupted it.")
        return Verdict(name, "timeout", crashes.explain(stopped))


def _blaming_earlier(verdict: Verdict, reached: dict[str, Any]) -> Verdict:
    """Withhold a diagnosis while an earlier function, which the answer calls, is itself wrong."""
    every = catalogue.exercises()
    for earlier in every[: every.index(verdict.exercise)]:
        if earlier not in reached:
            continue
        status = verdict_on(earlier, reached[earlier]).status
        if status != "passed":
            fault = "is not written yet" if status == "not_attempted" else "fails its own check"
            message = (
                f"It calls `{earlier}`, which {fault}. This function may well be right: "
                f"get `check({earlier})` to pass first, then check this one again."
            )
            return Verdict(verdict.exercise, verdict.status, message)
    return verdict


def _record(verdict: Verdict, answer: Answer, notebook: dict[str, Any]) -> Card | None:
    """Save the status, and an answer that passed. Return a note if either could not be saved."""
    name, remark = verdict.exercise, None
    try:
        record = replace(store.read(name), status=verdict.status)
        if verdict.status == "passed":
            try:
                record = keeping.record_of(name, answer, notebook, partial(_assess, name))
            except keeping.CannotCarry as reason:
                other = "your last answer that could" if record.source or record.packed else "ours"
                heading = f"`{name}` passes, but cannot be carried to later lessons"
                remark = Card.note("waiting", heading, f"{reason} Until then they use {other}.")
        store.write(name, record)
    except OSError as error:
        return Card.note("waiting", "Progress not saved", f"{error.strerror}: `{store.FOLDER}`.")
    except NewerFormat as error:
        return Card.note("waiting", "Progress not saved", str(error))
    return remark
