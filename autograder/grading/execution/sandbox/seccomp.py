"""The system calls that confined code may make. Every other one fails with "Permission denied".

So there are no sockets, new processes or threads, signals to others, ptrace, chmod or links.
"""

import ctypes
import errno
import fcntl
import os
import struct
import tempfile

from autograder.grading.execution.sandbox import kernel

_ALLOWED = """
    read readv pread64 write writev pwrite64 lseek close dup dup2 dup3 fsync fdatasync ftruncate
    stat lstat fstat newfstatat statx access faccessat faccessat2 readlink readlinkat getdents64
    getcwd chdir unlink unlinkat rename renameat renameat2 mkdir mkdirat rmdir
    brk mmap munmap mremap mprotect madvise futex
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall setitimer
    clock_gettime clock_getres gettimeofday time times getrusage nanosleep clock_nanosleep
    poll ppoll select pselect6 sched_yield sched_getaffinity getcpu getrandom
    getpid getppid gettid getuid geteuid getgid getegid uname sysinfo getrlimit exit exit_group
"""
_ALLOW, _FAIL_WITH = 0x7FFF0000, 0x00050000
_MASKED_EQUAL, _ALL_BITS = 7, 2**64 - 1
_PR_SET_SECCOMP, _MODE_FILTER = 22, 2


def _conditional() -> list[tuple[str, int, int, int]]:
    """Return (call, argument, mask, value): the call is allowed when argument & mask == value."""
    # Other commands of fcntl could direct signals at other processes, or lock shared files.
    harmless = (fcntl.F_DUPFD_CLOEXEC, fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL)
    rules = [("fcntl", 1, _ALL_BITS, command) for command in harmless]
    rules.append(("prlimit64", 0, _ALL_BITS, 0))  # Its own limits only.
    # Before Linux 6.2, Landlock lets a file that is opened only for reading be truncated.
    for call, flags in (("open", 1), ("openat", 2)):
        rules.append((call, flags, os.O_TRUNC, 0))
        rules += [(call, flags, os.O_ACCMODE, mode) for mode in (os.O_WRONLY, os.O_RDWR)]
    return rules


class Filter:
    """Compiled once by libseccomp, which knows each processor's numbers for the calls."""

    def __init__(self) -> None:
        library = ctypes.CDLL("libseccomp.so.2")
        library.seccomp_init.restype = ctypes.c_void_p
        context = ctypes.c_void_p(library.seccomp_init(_FAIL_WITH | errno.EACCES))
        rules = [(call, b"") for call in _ALLOWED.split()]
        for call, argument, mask, value in _conditional():
            rules.append((call, struct.pack("=IIQQ", argument, _MASKED_EQUAL, mask, value)))
        for call, condition in rules:
            number = library.seccomp_syscall_resolve_name(call.encode())
            if number >= 0:  # Otherwise this processor has no such call.
                count = 1 if condition else 0
                _require(library.seccomp_rule_add_array(context, _ALLOW, number, count, condition))
        with tempfile.TemporaryFile() as file:
            _require(library.seccomp_export_bpf(context, file.fileno()))
            file.seek(0)
            program = file.read()
        self._program = ctypes.create_string_buffer(program, len(program))

    def enforce(self) -> None:
        """Bind this process to the filter for good."""
        header = struct.pack("HP", len(self._program) // 8, ctypes.addressof(self._program))
        kernel.prctl(_PR_SET_SECCOMP, _MODE_FILTER, header)


def _require(status: int) -> None:
    if status < 0:
        raise OSError(-status, os.strerror(-status))
