"""A child's main loop: run the statements that the grader sends, then call the answers."""

import builtins
import contextlib
import importlib
import json
import os
import random
import sys
import threading
import types
import warnings
from functools import lru_cache
from typing import Any

import numpy as np

from autograder.grading.execution.child.stand_ins import Peer
from autograder.grading.execution.child.wire import RELAY, REPLY, Wire
from helpers.checking import checks_file
from helpers.checking.model import Reply, Runner
from helpers.checking.run import codec
from helpers.checking.run.calling import compile_remembering, crash_from, run_here

# The notebook's own tools judge nothing here, and under `if ready(...)` nothing runs.
_NOTEBOOK_TOOLS = ("check", "ready", "hint", "solution", "model_answer", "progress")
_IDLE_TOOLS = dict.fromkeys(_NOTEBOOK_TOOLS, lambda *args, **kwargs: None)
_PRELOADED = ("numpy.random", "numpy.linalg", "helpers.datasets", "helpers.labs", "helpers.show")


def main() -> None:
    """Serve over standard input and output, where an answer's own `input` and `print` cannot."""
    threading.Thread(target=_end_with_grader, daemon=True).start()
    serve(os.dup(0), os.dup(1))


def _end_with_grader() -> None:
    """Keep an endless loop from outliving a grader that was killed."""
    import psutil

    with contextlib.suppress(psutil.Error):
        psutil.Process(int(os.environ["GRADER_PID"])).wait()
    os._exit(1)


def warm_up() -> None:
    """Do once, before any fork, what every child would otherwise do."""
    for module in _PRELOADED:
        importlib.import_module(module)


def serve(incoming: int, outgoing: int) -> None:
    nothing = os.open(os.devnull, os.O_RDWR)
    for standard in (0, 1, 2):
        os.dup2(nothing, standard)
    wire = Wire(os.fdopen(incoming, "rb"), os.fdopen(outgoing, "wb"))
    notebook = _Notebook(Peer(wire))
    with contextlib.suppress(EOFError):
        while True:
            kind, body = wire.receive()
            request = json.loads(body)
            if kind == RELAY:
                notebook.peer.answer(request)
            else:
                reply = getattr(notebook, request.pop("do"))(**request)
                wire.send(REPLY, json.dumps(reply).encode())
    os._exit(0)


class _Notebook:
    """The namespace in which the code runs. Each public method is one kind of request."""

    def __init__(self, peer: Peer) -> None:
        self.peer = peer
        self._stand_ins: dict[str, Any] = {}
        self._exercises: list[str] = []
        self._judges = ""
        # A real module, because dataclasses and pickle look their definitions up by its name.
        sys.modules["__main__"] = types.ModuleType("__main__")
        self._names = vars(sys.modules["__main__"])
        self._runner = lru_cache(maxsize=None)(self._new_runner)

    def open(
        self, cells: list[str], exercises: list[str], judges: str, replaced: list[str], folder: str
    ) -> Any:
        """Run the lesson's own code. `replaced` exercises will be answered by another child."""
        _enter(folder)
        sys.path.append(folder)  # Last, so that a stray numpy.py hides nothing.
        vars(builtins).update(display=print)
        for source in cells:
            try:
                exec(compile_remembering(source, "lesson"), self._names)
            except (NameError, NotImplementedError):
                pass  # A locked cell may call an answer, and there is none yet.
            except Exception as error:
                return _encode_reply(Reply(crash=crash_from(error, self._names)))
            self._names.update(_IDLE_TOOLS)
        self._exercises, self._judges = exercises, judges
        self._stand_ins = {name: self.peer.stand_in(name) for name in replaced}
        self._names.update(self._stand_ins)
        return _encode_reply(Reply())

    def open_shell(self, folder: str, our_helpers: bool) -> Any:
        from autograder.grading.execution.child import shell

        _enter(folder)
        shell.start(folder, _IDLE_TOOLS if our_helpers else None)
        self._run_cell = shell.run
        return {}

    def cell(self, source: str, characters: int, with_figures: bool) -> Any:
        return _encode_reply(self._run_cell(source, characters, with_figures))

    def expose(self, names: list[str]) -> Any:
        self.peer.exposed.update({name: self._names[name] for name in names})
        return {}

    def run(self, source: str, line: int, keep: list[str]) -> Any:
        """Run a statement. It cannot rebind the names in `keep`, or unmake an answer."""
        before, crash = dict(self._names), None
        try:
            exec(compile_remembering("\n" * (line - 1) + source, "cell"), self._names)
        except BaseException as error:
            crash = crash_from(error, self._names)
        spoilt = [name for name in self._exercises if not callable(self._names.get(name))]
        for name in keep + spoilt:
            self._names.pop(name, None)
            if name in before:
                self._names[name] = before[name]
        self._names.update(self._stand_ins)
        return _encode_reply(Reply(crash=crash))

    def call(self, name: str, args: list[Any], use: Any) -> Any:
        try:
            run = self._runner(name, checks_file.decode(use, self._judges))
            reply = run(tuple(checks_file.decode(args, self._judges)))
            return _encode_reply(reply, args)
        except BaseException as error:
            return _encode_reply(Reply(crash=crash_from(error, self._names)))

    def _new_runner(self, name: str, use: Any) -> Runner:
        return run_here(self._names[name], use=use)


def _enter(folder: str) -> None:
    sys.dont_write_bytecode = True
    os.chdir(folder)
    warnings.simplefilter("ignore")
    # The same work gets the same grade, even if it draws from the global generators.
    random.seed(0)
    np.random.seed(0)
    # Importing pyplot starts a timer, only to log a message, and threads may be denied.
    vars(threading).update(Timer=_IdleTimer)


class _IdleTimer(threading.Timer):
    def start(self) -> None:
        pass


def _encode_reply(reply: Reply, args: list[Any] | None = None) -> dict[str, Any]:
    """Return a reply as JSON-able data, with only those arguments that differ from `args`."""
    after = zip(map(codec.encode, reply.args_after), args or [], strict=False)
    return {
        "value": codec.encode(reply.value),
        "changed": [[i, now] for i, (now, before) in enumerate(after) if now != before],
        "crash": reply.crash and vars(reply.crash),
        "printed": reply.printed,
        "outside_arrays": reply.outside_arrays,
        "unused_parameters": reply.unused_parameters,
    }
