"""The typed data that checks pass around: cases, replies and verdicts."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

Status = Literal["passed", "wrong", "error", "timeout", "not_attempted"]


class Wrong(Exception):
    """What a judge raises to fail a case.

    `symptom` is a short id for what was seen and `message` says it to the learner. A known mistake
    is named when it has the same symptom and the same `evidence` on every visible case. So the
    evidence is numbers and ids, never a sentence: `message` can then be reworded freely.

    `near` says that rounding or chance could explain the miss. A hidden case forgives that in an
    answer which passes every visible case.
    """

    def __init__(
        self, symptom: str, message: str, evidence: Any = None, *, near: bool = False
    ) -> None:
        super().__init__(message)
        self.symptom, self.message, self.evidence, self.near = symptom, message, evidence, near


@dataclass(frozen=True)
class Seed:
    """An argument that reaches the answer as `numpy.random.default_rng(value)`."""

    value: int


@dataclass(frozen=True)
class Formula:
    """An argument that is a function: `v -> function(v, *constants)`.

    `function` lives in the lesson's `judges.py`, so it can be stored by name.
    """

    function: Callable[..., Any]
    constants: tuple[Any, ...] = ()

    def __call__(self, v: Any) -> Any:
        return self.function(v, *self.constants)


@dataclass(frozen=True)
class Opaque:
    """Stands for a returned object that is not plain data. It never passes a check."""

    kind: str


# A judge gets `call(*args)`, which runs the answer and returns its result as plain data.
# When it passes the case, it may return a sentence on how well the answer did.
Call = Callable[..., Any]
Judge = Callable[[Call, "Case"], str | None]


@dataclass(frozen=True)
class Case:
    """One test of an exercise.

    With no `judge`, the answer is called on `args` and must equal `expected`, which the build
    takes from the reference. A judge of properties reads `args` and `expected` as it likes.
    Each `group` is worth an equal share of the points. `note` says what is special in the case.
    A hidden case is given its exercise's `visible` cases when it is read, to settle a near miss.
    """

    args: tuple[Any, ...]
    group: str = "typical inputs"
    judge: Judge | None = None
    expected: Any = None
    note: str = ""
    visible: Sequence["Case"] = field(default=(), repr=False)


@dataclass(frozen=True)
class Crash:
    """An exception from an answer, and the last line of the learner's own code that it passed.

    `kind` is the exception's class name, or "Timeout". `shapes` has the arrays on that line.
    """

    kind: str
    message: str
    function: str = ""
    line: str = ""
    line_number: int = 0
    shapes: dict[str, list[int]] = field(default_factory=dict)


@dataclass(frozen=True)
class Reply:
    """What came of one call: its result and its arguments afterwards as plain data, or a crash.

    `outside_arrays` are the notebook's own arrays and lists that the answer reads.
    `gave_matrix` says that the result held an `np.matrix`, which `value` no longer shows.
    """

    value: Any = None
    args_after: list[Any] = field(default_factory=list)
    crash: Crash | None = None
    printed: str = ""
    outside_arrays: list[str] = field(default_factory=list)
    unused_parameters: list[str] = field(default_factory=list)
    gave_matrix: bool = False


# Runs an answer on fresh copies of the arguments: in this process, or in a confined one.
Runner = Callable[[tuple[Any, ...]], Reply]


class Trace(NamedTuple):
    """What can be seen of an answer on one case. The symptom is empty when the case passes."""

    symptom: str = ""
    evidence: Any = None


@dataclass(frozen=True)
class Trial:
    """One case, tried. `args` and `reply` belong to the last call that its judge made."""

    case: Case
    trace: Trace = Trace()
    message: str = ""
    args: tuple[Any, ...] = ()
    reply: Reply = Reply()

    @property
    def passed(self) -> bool:
        return not self.trace.symptom


@dataclass(frozen=True)
class KnownMistake:
    """A mistake as a learner's machine knows it: by its traces on the visible cases."""

    id: str
    explanation: str
    traces: list[Trace]


class Strain(NamedTuple):
    """A quick method takes about as long on `large` as on `small`. A `hopeless` one never ends."""

    small: tuple[Any, ...]
    large: tuple[Any, ...]
    advice: str
    hopeless: bool = False


@dataclass(frozen=True)
class Checks:
    """All that is public about one exercise. Its author's `Exercise` explains the fields."""

    name: str
    lesson: str
    parameters: list[str]
    cases: list[Case]
    mistakes: Iterable[KnownMistake]
    hints: list[str]
    seconds: float | None = None
    use: Callable[..., Any] | None = None
    strain: Strain | None = None
    off_at_zero: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Verdict:
    """The result of a check. `trial` is the smallest failing case."""

    exercise: str
    status: Status
    message: str
    mistake: str | None = None
    trial: Trial | None = None
