"""All the guards together: prepared once, and entered by each forked child."""

import os
import resource
import signal
import struct
from pathlib import Path

from autograder.grading.execution.sandbox import kernel, landlock, seccomp
from autograder.grading.execution.sandbox.readable import listable_paths, readable_paths

_PR_SET_PDEATHSIG, _PR_SET_NO_NEW_PRIVS = 1, 38
_CAPABILITY_VERSION_3 = 0x20080522
OPEN_FILES = 32


class Unavailable(Exception):
    """This system lacks one of the guards. The message says which."""


class Confinement:
    """`folder` is the only place where files can be written."""

    def __init__(self, folder: Path) -> None:
        try:
            self._files = landlock.Ruleset()
        except OSError as error:
            raise Unavailable(f"Landlock (Linux 5.13) is missing or off: {error}") from error
        try:
            self._calls = seccomp.Filter()
        except OSError as error:
            raise Unavailable(f"the system's libseccomp cannot be used: {error}") from error
        for path in readable_paths():
            self._files.allow(path, landlock.READ_FILE)
        for path in listable_paths():
            self._files.allow(path, landlock.READ_DIR)
        change = landlock.READ_FILE | landlock.WRITE_FILE | landlock.TRUNCATE
        self._files.allow(Path(os.devnull), change)
        own = change | landlock.READ_DIR | landlock.MOVE
        own |= landlock.MAKE_FILE | landlock.REMOVE_FILE | landlock.MAKE_DIR | landlock.REMOVE_DIR
        self._files.allow(folder, own)

    def enter(self, memory_bytes: int, file_bytes: int) -> None:
        for kind, limit in (
            (resource.RLIMIT_AS, memory_bytes),
            (resource.RLIMIT_FSIZE, file_bytes),
            (resource.RLIMIT_NOFILE, OPEN_FILES),
            (resource.RLIMIT_CORE, 1),  # Unlike 0, this also stops dumps to a crash reporter.
        ):
            ceiling = resource.getrlimit(kind)[1]
            allowed = limit if ceiling == resource.RLIM_INFINITY else min(limit, ceiling)
            resource.setrlimit(kind, (allowed, allowed))
        kernel.prctl(_PR_SET_NO_NEW_PRIVS, 1)
        # Without capabilities, root cannot raise its limits again.
        kernel.call("capset", struct.pack("=Ii", _CAPABILITY_VERSION_3, 0), bytes(24))
        kernel.prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        self._files.enforce()
        self._calls.enforce()
