"""Errors that may come from the grader's machine or its confinement, and not from the student."""

import re
from collections.abc import Container
from typing import NamedTuple

import numpy as np

from autograder.grading.execution.environments import describe
from autograder.grading.limits import MB, Limits
from helpers.checking.model import Crash

# Some NumPy from 1.26 on has each of these, and some does not. Any other is a slip of the pen.
_NUMPY_NAMES = (
    "AxisError NAN cumproduct in1d math msort product trapz itemset newbyteorder ptp tostring "
    "row_stack cumulative_prod cumulative_sum matvec unstack vecmat"
)
_NUMPY_NAME = "|".join(_NUMPY_NAMES.split())
# Groups of signs that a caller may pass over.
OFTEN_A_SLIP, RUNAWAY = "often a slip", "runaway"
NO_MODULE = "imports the module `{name}`, which is neither installed for grading nor handed in"
_NAME = r"([A-Za-z_][\w.]{0,60})"


class _Sign(NamedTuple):
    """`pattern` is sought in "Kind: message". `cause` may quote its group, and our limits."""

    pattern: str
    cause: str
    group: str = ""


_SIGNS = [
    _Sign(
        rf"^ModuleNotFoundError: No module named '{_NAME}",
        NO_MODULE,
    ),
    _Sign(
        rf"^(?:ImportError: cannot import name '{_NAME}' from '(?!helpers)"
        rf"|AttributeError: (?:module 'numpy'|'numpy.ndarray' object) .*? '({_NUMPY_NAME})'"
        rf"|AttributeError: module '(?!numpy'|helpers)[\w.]+' has no attribute '{_NAME}"
        rf"|\w+: `{_NAME}` was removed"
        r"|TypeError: .* unexpected keyword argument '(newshape|interpolation|fix_imports)')",
        "uses `{name}`, which the grader's {versions} do not have",
    ),
    _Sign(
        r"^(?:ModuleNotFound|Import)Error(?!.* from 'helpers)",
        "imports something that the grader does not have",
    ),
    _Sign(
        r"^TypeError: Calling np.sum\(generator\)",
        "gives `np.sum` a generator, which an older NumPy allows, "
        "and the grader's {versions} do not",
    ),
    _Sign(
        r"only 0-dimensional arrays can be converted|setting an array element with a sequence\.$",
        "uses an array as a number. If it has one entry, an older NumPy allows that, "
        "and the grader's {versions} do not",
        OFTEN_A_SLIP,
    ),
    _Sign(
        r"Unable to avoid copy|Python integer -?\d+ out of bounds|mode of fromstring is removed",
        "does something that an older NumPy allows, and the grader's {versions} do not",
    ),
    _Sign(r"^PermissionError: .*\.npz", "loads the course's data, which confinement keeps closed"),
    _Sign(r"^UsageError: .* `(%+\w{1,60})` not found", "uses `{name}`, which the grader lacks"),
    _Sign(r"start new thread", "starts a thread, which confinement forbids"),
    _Sign(
        r"^PermissionError|Permission denied|urlopen error",
        "does something that confinement forbids, such as to use the network, a process, "
        "`await` or a file outside its folder",
    ),
    _Sign(r"it wrote more than|File too large", "writes more than {files}"),
    _Sign(
        r"^FileNotFoundError|^\w+: File .* not found|^NetworkError: There is no file",
        "opens a file that the grader does not have",
    ),
    _Sign(r"^EOFError", "asks for input, which the grader cannot give", RUNAWAY),
    _Sign(r"^\w*MemoryError|MB of memory", "runs out of memory", RUNAWAY),
]
# An f-string with its own quotes inside, a template string, `type X =`, `def f[T]`, `except A, B:`.
_NEWER_SYNTAX = re.compile(
    r"""(?i:\b(f|rf|fr)(['"]).*\{[^}]*(\2|\\|$))|\bt['"]|^\s*(type \w+.*=|(def|class) \w+\[)"""
    r"|^\s*except [\w.]+,"
)
# Shell commands are not run. Those that install or only look would have changed nothing.
_SHELL_COMMAND = re.compile(
    r"^[ \t]*(?:\w+ *= *!|%%(?:bash|sh)\b"
    r"|!(?! *(?:pip3?\b|conda\b|(?:ls|dir|pwd|cat|head|echo|nvidia-smi)\b(?!.*[>|;&]))))"
    r"|\bos\.system\((?!.(?:pip|cls|clear))",
    re.M,
)
# What IPython turns a magic into.
_MAGIC_CALL = re.compile(r"get_ipython\(\)\.run_\w+_magic\('(\w+)', '(.*?)'.*")
_LIBRARY_IMPORT = re.compile(
    r"(?:^|[;:])[ \t]*+(?:from +(?!numpy\b|math\b|helpers\b)\S+ +)?import +([\w., (]+)", re.M
)
_NO_LIBRARY = {"as", "np", "numpy", "math", "helpers"}
_SAME_EVERYWHERE = ("NameError", "NotImplementedError", "SyntaxError", "Timeout")


def library_cause(crashes: list[Crash], code: str) -> str:
    """Return a cause if a failing line uses IPython, or a library that `code` imports.

    No list could hold all that these do differently on another machine.
    """
    imported = set(re.findall(r"\w+", " ".join(_LIBRARY_IMPORT.findall(code)))) - _NO_LIBRARY
    for crash in crashes:
        used = set(re.findall(r"(?<![\w.])\w+", crash.line))
        if crash.kind not in _SAME_EVERYWHERE and (used & imported or "get_ipython" in used):
            return f"its code, at `{_as_typed(crash)}`, raises {crash.kind}, perhaps only here"
    return ""


def skipped_command(source: str) -> str:
    """Return a cause if this cell has a shell command that may have made a difference."""
    found = _SHELL_COMMAND.search(source)
    return "its code has a shell command, which the grader does not run" if found else ""


def is_numpy_name(name: str) -> bool:
    """Say whether `from numpy import *` gives this name in some versions only."""
    return name in _NUMPY_NAMES.split() or name in getattr(np, "__expired_attributes__", ())


def outside_cause(
    crash: Crash, limits: Limits, quoting: bool = True, ignoring: Container[str] = ()
) -> str:
    """Return why another machine might not have had this error, or "".

    Without `quoting`, the words hold nothing of the error's own.
    """
    if crash.kind == "SyntaxError" and _NEWER_SYNTAX.search(crash.line):
        return f"its code may use syntax that is newer than the grader's {describe(limits)}"
    for sign in _SIGNS:
        found = re.search(sign.pattern, f"{crash.kind}: {crash.message}")
        if found and sign.group not in ignoring:
            name = next(filter(None, found.groups()), "") if quoting else "…"
            files = f"{limits.file_count} files or {limits.file_bytes // MB} MB"
            cause = sign.cause.format(name=name, versions=describe(limits), files=files)
            if quoting and crash.line and not name:
                return f"its code, at `{_as_typed(crash)}`, {cause}"
            return f"its code {cause}"
    return ""


def _as_typed(crash: Crash) -> str:
    return _MAGIC_CALL.sub(r"%\1 \2", crash.line)[:80]
