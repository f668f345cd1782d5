"""Landlock rules for files. The three system calls have the same numbers on every processor."""

import os
import struct
from pathlib import Path

from autograder.grading.execution.sandbox import kernel

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_ASK_VERSION, _PATH_BENEATH = 1, 1

WRITE_FILE, READ_FILE, READ_DIR = 1 << 1, 1 << 2, 1 << 3
REMOVE_DIR, REMOVE_FILE, MAKE_DIR, MAKE_FILE = 1 << 4, 1 << 5, 1 << 7, 1 << 8
MOVE, TRUNCATE = 1 << 13, 1 << 14
# How many kinds of access to files each version of Landlock knows; later ones know at least 16.
_KINDS_OF_ACCESS = {1: 13, 2: 14, 3: 15, 4: 15}


class Ruleset:
    """Denies all access to files but what `allow` grants."""

    def __init__(self) -> None:
        version = kernel.call("syscall", _CREATE_RULESET, None, 0, _ASK_VERSION)
        self._known = (1 << _KINDS_OF_ACCESS.get(version, 16)) - 1
        attributes = struct.pack("=Q", self._known)
        self._descriptor = kernel.call("syscall", _CREATE_RULESET, attributes, len(attributes), 0)

    def allow(self, path: Path, access: int) -> None:
        descriptor = os.open(path, os.O_PATH)
        try:
            rule = struct.pack("=Qi", access & self._known, descriptor)
            kernel.call("syscall", _ADD_RULE, self._descriptor, _PATH_BENEATH, rule, 0)
        finally:
            os.close(descriptor)

    def enforce(self) -> None:
        """Bind this process to the rules for good."""
        kernel.call("syscall", _RESTRICT_SELF, self._descriptor, 0)
        os.close(self._descriptor)
