"""The namespace in which a student's code runs, and the requests that the grader can make of it."""

import builtins
import json
import os
import random
import sys
import threading
import time
import types
import warnings
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from typing import Any

import numpy as np

import helpers
from autograder.grading.execution.child.alarm import Alarm
from autograder.grading.execution.child.misses import Misses
from autograder.grading.execution.child.precompiled import Packed, unpack
from autograder.grading.execution.child.stand_ins import Peer
from autograder.grading.execution.child.wire import RELAY, REPLY, Wire
from autograder.grading.limits import CHECKS_PER_CELL
from helpers.checking import checks_file
from helpers.checking.model import Reply, Runner
from helpers.checking.run import codec
from helpers.checking.run.calling import compile_remembering, crash_from, run_here
from helpers.checking.run.reads import exercise_name

# The notebook's own tools judge nothing here, and under `if ready(...)` nothing runs.
_NOTEBOOK_TOOLS = ("check", "ready", "hint", "solution", "model_answer", "progress")
_IDLE_TOOLS: dict[str, Any] = dict.fromkeys(_NOTEBOOK_TOOLS, lambda *args, **kwargs: None)
_BATCH_SECONDS = 0.02


class Notebook:
    """Each public method but `serve` is one kind of request."""

    def __init__(self, wire: Wire) -> None:
        self._wire, self._alarm = wire, Alarm()
        self._peer = Peer(wire, self._alarm)
        self._exercises: list[str] = []
        self._judges = ""
        # A real module, because dataclasses and pickle look their definitions up by its name.
        sys.modules["__main__"] = types.ModuleType("__main__")
        self._names = vars(sys.modules["__main__"])
        self._stand_ins: dict[str, Any] = {}
        self._displaced: dict[str, Any] = {}
        self._runners: dict[str, Runner] = {}
        self._stops_left = Counter[str]()
        self._being_checked: dict[str, Any] = {}
        self._solutions: dict[tuple[str, ...], dict[str, Any]] = {}

    def serve(self) -> None:
        """Answer requests, until one says to go on with the cell that stopped at a check."""
        while True:
            try:
                kind, body = self._wire.receive()
            except EOFError:
                os._exit(0)
            request = json.loads(body)
            if kind == RELAY:
                self._peer.answer(request)
                continue
            if (do := request.pop("do")) != "call":
                self._runners.clear()
            if do == "resume":
                return
            self._wire.send(REPLY, getattr(self, do)(**request))

    def enter(self, folder: str) -> bytes:
        sys.dont_write_bytecode = True
        os.chdir(folder)
        # As in a kernel, imports follow `%cd`. They are last, so a stray numpy.py hides nothing.
        sys.path += ["", folder]
        warnings.simplefilter("ignore")
        # The same work gets the same grade, even if it draws from the global generators.
        random.seed(0)
        np.random.seed(0)
        # Importing pyplot starts a timer, only to log a message, and threads may be denied.
        vars(threading).update(Timer=_IdleTimer)
        vars(builtins).setdefault("display", print)
        return _encode_reply(Reply())

    def open(
        self, folder: str, cells: list[Packed], exercises: list[str], judges: str, in_shell: bool
    ) -> bytes:
        """Run the lesson's own code."""
        self.enter(folder)
        self._exercises, self._judges, tools = exercises, judges, _IDLE_TOOLS
        if in_shell:
            self._start_shell()
            self._misses = Misses()
            tools = tools | {"check": self._stop_at_check, "ready": lambda *answers: True}
        vars(helpers).update(tools)
        reply = _run_lesson_code(cells, self._names)
        self._names.update(tools)
        return reply

    def open_for_asserts(self, folder: str, our_helpers: bool) -> bytes:
        """Without `our_helpers`, the name `helpers` is the notebook's own."""
        self.enter(folder)
        self._start_shell()
        sys.path.insert(0, folder)
        vars(helpers).update(_IDLE_TOOLS)
        for name in [] if our_helpers else list(sys.modules):
            if name.partition(".")[0] == "helpers":
                del sys.modules[name]
        return _encode_reply(Reply())

    def cell(self, source: str, characters: int, with_figures: bool) -> bytes:
        return _encode_reply(self._run_cell(source, characters, with_figures))

    def cell_to_checks(self, source: str, watched: list[str], alarm: float) -> bytes:
        """Run a cell, with a reply at each check of a watched exercise and one at its end.

        The last value says whether the cell was cut short, after `alarm` seconds. A file that it
        missed counts as its error, even if it went on.
        """
        self._misses.take()
        self._stops_left = Counter(dict.fromkeys(watched, CHECKS_PER_CELL))
        try:
            with self._alarm.after(alarm):
                crash = self._run_cell(source, 0, False).crash
        except BaseException as error:  # The alarm may go off in the shell's own code.
            crash = crash_from(error, self._names)
        if not crash and (missed := self._misses.take()):
            crash = crash_from(missed, self._names)
        self._stops_left.clear()
        self._names.update(self._stand_ins)
        return _encode_reply(Reply(self._alarm.rang, crash=crash))

    def statement(self, source: str, line: int = 1, keep: Sequence[str] = ()) -> bytes:
        """Run a statement. It cannot rebind the names in `keep`, or unmake an answer."""
        before, crash = dict(self._names), None
        try:
            exec(compile_remembering("\n" * (line - 1) + source, "cell"), self._names)
        except BaseException as error:
            crash = crash_from(error, self._names)
        spoilt = [name for name in self._exercises if not callable(self._names.get(name))]
        for name in [*keep, *spoilt]:
            self._names.pop(name, None)
            if name in before:
                self._names[name] = before[name]
        self._names.update(self._stand_ins)
        return _encode_reply(Reply(crash=crash))

    def replace(self, names: list[str]) -> bytes:
        """From now on these exercises, and no others, are answered by the other child."""
        self._names.update(self._displaced)
        self._displaced = {name: self._names.get(name) for name in names}
        self._stand_ins = {name: self._peer.stand_in(name) for name in names}
        self._names.update(self._stand_ins)
        return _encode_reply(Reply())

    def offer(self, cells: list[Packed], names: list[str]) -> bytes:
        """In the other child: run our solutions, and let the student's child call just these."""
        reply = _encode_reply(Reply())
        if (key := tuple(source for source, _ in cells)) not in self._solutions:
            reply = _run_lesson_code(cells, self._solutions.setdefault(key, dict(self._names)))
        self._peer.exposed = {n: f for n, f in self._solutions[key].items() if n in names}
        return reply

    def call(self, name: str, args: list[Any], use: Any) -> bytes:
        stops_left, self._stops_left = self._stops_left, Counter()  # An answer may call `check`.
        try:
            if name not in self._runners:
                answer = (self._names | self._being_checked)[name]
                self._runners[name] = run_here(answer, use=checks_file.decode(use, self._judges))
            given = tuple(checks_file.decode(args, self._judges))
            return _encode_reply(self._runners[name](given), given)
        except BaseException as error:
            return _encode_reply(Reply(crash=crash_from(error, self._names)))
        finally:
            self._stops_left = stops_left

    def calls(self, name: str, each: list[list[Any]], use: Any) -> bytes:
        """Reply to as many calls as can be started in a moment, one on each line."""
        end = time.monotonic() + _BATCH_SECONDS
        in_time = takewhile(lambda _: time.monotonic() < end, each)
        return b"\n".join([self.call(name, args, use) for args in in_time])

    def _stop_at_check(self, answer: Any) -> None:
        """The notebook's `check`: the cell waits here while the grader tries the answer."""
        spelt = sys._getframe(1).f_code.co_names
        name = exercise_name(answer, self._exercises, self._names, spelt)
        if name is None or self._stops_left[name] <= 0:
            return
        self._stops_left[name] -= 1
        with self._alarm.paused():
            self._being_checked = {name: answer}
            self._names.update(self._stand_ins)
            self._wire.send(REPLY, _encode_reply(Reply(name)))
            self.serve()
            self._being_checked = {}

    def _start_shell(self) -> None:
        from autograder.grading.execution.child import shell

        sys.modules["__main__"] = shell.main_module()
        self._names, self._run_cell = vars(shell.main_module()), shell.run


class _IdleTimer(threading.Timer):
    def start(self) -> None:
        pass


def _run_lesson_code(cells: list[Packed], names: dict[str, Any]) -> bytes:
    for cell in cells:
        try:
            exec(unpack(*cell), names)
        except (NameError, NotImplementedError):
            pass  # A locked cell may call an answer, and there is none yet.
        except Exception as error:
            return _encode_reply(Reply(crash=crash_from(error, names)))
    return _encode_reply(Reply())


def _encode_reply(reply: Reply, given: tuple[Any, ...] = ()) -> bytes:
    """Return a reply as JSON, with only those arguments that differ from the `given` ones."""
    after = enumerate(zip(reply.args_after, given, strict=False))
    fields = {
        "value": codec.encode(reply.value),
        "changed": [[i, codec.encode(now)] for i, (now, was) in after if not _is_same(now, was)],
        "crash": reply.crash and vars(reply.crash),
        "printed": reply.printed,
        "outside_arrays": reply.outside_arrays,
        "unused_parameters": reply.unused_parameters,
    }
    return json.dumps(fields).encode()


def _is_same(now: Any, was: Any) -> bool:
    if type(now) is not type(was):
        return False
    if isinstance(was, np.ndarray):
        return (now.shape, now.dtype, now.tobytes()) == (was.shape, was.dtype, was.tobytes())
    if isinstance(was, list | tuple):
        return len(now) == len(was) and all(map(_is_same, now, was))
    return isinstance(was, int | float | str) and now == was
