"""Calls between two children: a student's, and one that holds our versions of earlier exercises.

The grader only passes the frames along. So the student's code never shares a process with a
solution, and a solution that is fed absurd arguments meets the same limits as the student's code.
"""

import builtins
import json
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from autograder.grading.execution.child.alarm import Alarm
from autograder.grading.execution.child.wire import RELAY, Wire
from helpers.checking.run import codec
from helpers.checking.run.plain import plain


class Peer:
    """One end. The other may call what is in `exposed`, and any function passed as an argument."""

    def __init__(self, wire: Wire, alarm: Alarm) -> None:
        self.exposed: dict[str, Callable[..., Any]] = {}
        self._wire, self._alarm = wire, alarm

    def stand_in(self, name: str) -> Callable[..., Any]:
        return partial(self._call, name)

    def answer(self, request: dict[str, Any]) -> None:
        """Run a call from the other end, and send back what came of it."""
        generators: list[np.random.Generator] = []
        try:
            args, kwargs = codec.decode(request["with"], partial(self._decode, generators))
            with np.errstate(all="ignore"):
                value = plain(self.exposed[request["call"]](*args, **kwargs))
            states = [rng.bit_generator.state for rng in generators]
            reply = {"value": codec.encode(value), "states": states}
        except Exception as error:
            reply = {"error": [type(error).__name__, str(error)]}
        self._wire.send(RELAY, json.dumps(reply).encode())

    def _call(self, name: str, /, *args: Any, **kwargs: Any) -> Any:
        generators: list[np.random.Generator] = []
        encoded = codec.encode([args, kwargs], partial(self._encode, generators))
        with self._alarm.paused():  # Or else it could leave the two children out of step.
            self._wire.send(RELAY, json.dumps({"call": name, "with": encoded}).encode())
            while "call" in (reply := json.loads(self._wire.receive()[1])):
                self.answer(reply)
        if "error" in reply:
            kind, message = reply["error"]
            known = getattr(builtins, kind, None)
            is_error = isinstance(known, type) and issubclass(known, Exception)
            raise (known if known and is_error else RuntimeError)(message)
        # The caller's generators move on as far as the copies did.
        for rng, state in zip(generators, reply["states"], strict=True):
            rng.bit_generator.state = state
        return codec.decode(reply["value"])

    def _encode(self, generators: list[np.random.Generator], value: Any) -> Any:
        if isinstance(value, np.random.Generator):
            generators.append(value)
            return {"rng": value.bit_generator.state}
        if callable(value):
            self.exposed[str(id(value))] = value
            return {"function": str(id(value)), "type": type(value).__name__}
        return {"plain": codec.encode(plain(value))}

    def _decode(self, generators: list[np.random.Generator], data: dict[str, Any]) -> Any:
        if "rng" in data:
            generators.append(np.random.default_rng(0))
            generators[-1].bit_generator.state = data["rng"]
            return generators[-1]
        if "function" in data:
            # Under its own type's name, so that an error about it reads as it would at home.
            return type(data["type"], (partial,), {})(self._call, data["function"])
        return codec.decode(data["plain"])
