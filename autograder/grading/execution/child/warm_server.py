"""A process with NumPy loaded that forks one confined child after another.

A fork inherits memory, so this process is started afresh and is never sent a submission, a case, a
seed or a solution. It only passes on the two pipes through which those travel.
"""

import contextlib
import gc
import importlib
import json
import os
import signal
import socket
import sys
from pathlib import Path

from autograder.grading.execution.child.serve import serve, warm_up
from autograder.grading.execution.folders import remove
from autograder.grading.execution.sandbox.confinement import Confinement, Unavailable


def main() -> None:
    folder = Path.cwd()
    os.chdir(os.sep)  # Students' files will be put there, where a loader might look for a library.
    control = socket.socket(fileno=os.dup(sys.stdin.fileno()))
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), sys.stdin.fileno())
    try:
        confinement = Confinement(folder)
        warm_up()
        # scikit-learn lists its libraries through this, which can do so without the closed /proc.
        vars(importlib.import_module("threadpoolctl")).update(_HAS_PROCFS=False)
        control.send(b"ready")
        while _run_one_child(control, confinement):
            pass
    except Unavailable as cause:
        control.send(str(cause).encode())
    except ConnectionError:
        pass  # The grader was killed.
    finally:
        remove(folder)


def _run_one_child(control: socket.socket, confinement: Confinement) -> bool:
    message, pipes, _, _ = socket.recv_fds(control, 4096, 2)
    if not message:
        return False
    order = json.loads(message)
    for module in order["preload"]:
        with contextlib.suppress(Exception):  # If it matters, the child will fail on it too.
            importlib.import_module(module)
    # A collection in the child would touch, and so copy, every page that it shares with us.
    gc.freeze()
    if (pid := os.fork()) == 0:
        try:
            control.close()
            confinement.enter(order["memory_bytes"], order["file_bytes"])
            serve(*pipes)
        finally:
            os._exit(1)
    for pipe in pipes:
        os.close(pipe)
    try:
        control.send(str(pid).encode())
        # The child is reaped only on request, so its pid cannot pass to another process before.
        control.recv(1)
    finally:
        os.kill(pid, signal.SIGKILL)
        status = os.waitpid(pid, 0)[1]
    control.send(str(os.waitstatus_to_exitcode(status)).encode())
    return True
