"""A lesson's checks as a file: a JSON list with a line for the lesson, a line for the source of
its judges, and a line for each exercise. One check then need not parse the whole course.
"""

import json
from collections.abc import Iterator
from dataclasses import astuple, dataclass
from functools import cached_property, lru_cache, partial
from types import ModuleType
from typing import Any

from helpers.checking.judge import compare
from helpers.checking.model import Case, Checks, Formula, KnownMistake, Seed, Strain, Trace
from helpers.checking.run import codec
from helpers.formats import require_format

FORMAT = 1
JUDGES = "judges"


@dataclass(frozen=True)
class LessonEntry:
    """`made_from` is a digest of the exercises and the solutions behind the checks."""

    name: str
    title: str
    exercises: tuple[str, ...]
    made_from: str = ""


def write(entry: LessonEntry, judges: str, checks: list[Checks]) -> str:
    lines = [json.dumps(r, separators=(",", ":")) for r in [judges, *map(_record, checks)]]
    return _head(entry) + ",\n".join(lines) + "]\n"


def with_entry(text: str, entry: LessonEntry) -> str:
    return _head(entry) + text.partition("\n")[2]


def read_entry(text: str, source: object = "A lesson's file of checks") -> LessonEntry:
    """`text` may be the first line alone."""
    head = json.loads(text.partition("\n")[0].strip("[,"))
    require_format(head["format"], FORMAT, source)
    name, title, exercises, made_from = head["lesson"]
    return LessonEntry(name, title, tuple(exercises), made_from)


def read_judges(text: str) -> str:
    return str(_line(text, 1))


def read_checks(text: str, name: str) -> Checks:
    entry = read_entry(text)
    record, judges = _line(text, 2 + entry.exercises.index(name)), read_judges(text)
    stored = decode(record["checks"], judges)
    stored["cases"] = [Case(*fields) for fields in stored["cases"]]
    stored["strain"] = stored["strain"] and Strain(*stored["strain"])
    return Checks(**stored, mistakes=_Mistakes(record["mistakes"]))


class _Mistakes:
    """They are most of the file, and a right answer needs none. So they are decoded when read."""

    def __init__(self, stored: Any) -> None:
        self._stored = stored

    def __iter__(self) -> Iterator[KnownMistake]:
        return iter(self._decoded)

    @cached_property
    def _decoded(self) -> list[KnownMistake]:
        return [
            KnownMistake(id, explanation, [Trace(*trace) for trace in traces])
            for id, explanation, traces in decode(self._stored)
        ]


def encode(value: Any) -> Any:
    """Return plain data, seeds, formulas and judges as data that JSON can hold."""
    return codec.encode(value, _encode_special)


def decode(data: Any, judges: str = "") -> Any:
    """Return what `encode` was given. `judges` is the source of the lesson's `judges.py`."""
    return codec.decode(data, partial(_decode_special, judges))


def case_fields(case: Case) -> list[Any]:
    return [case.args, case.group, case.judge, case.expected, case.note]


def _head(entry: LessonEntry) -> str:
    return f"[{json.dumps({'format': FORMAT, 'lesson': astuple(entry)})},\n"


def _record(checks: Checks) -> Any:
    cases = [case_fields(case) for case in checks.cases]
    mistakes = [[m.id, m.explanation, m.traces] for m in checks.mistakes]
    others = {name: value for name, value in vars(checks).items() if name != "mistakes"}
    return {"checks": encode(others | {"cases": cases}), "mistakes": encode(mistakes)}


def _line(text: str, number: int) -> Any:
    return json.loads(text.split("\n", number + 1)[number][:-1])


def _encode_special(value: Any) -> Any:
    if isinstance(value, Seed):
        return {"seed": int(value.value)}
    if isinstance(value, Formula):
        return {"formula": encode([value.function, value.constants])}
    module, name = getattr(value, "__module__", ""), getattr(value, "__qualname__", "<")
    if module.startswith("helpers.checking"):
        return {"comparison": name}
    if module.rpartition(".")[2] == JUDGES and name.isidentifier():
        return {"function": name}
    raise ValueError(f"{value!r} is neither plain data nor a top-level function of {JUDGES}.py")


def _decode_special(judges: str, data: dict[str, Any]) -> Any:
    if "seed" in data:
        return Seed(data["seed"])
    if "formula" in data:
        return Formula(*decode(data["formula"], judges))
    if "comparison" in data:
        return getattr(compare, data["comparison"])
    return getattr(_module(judges), data["function"])


@lru_cache(maxsize=32)
def _module(source: str) -> ModuleType:
    module = ModuleType(JUDGES)
    exec(compile(source, f"{JUDGES}.py", "exec"), vars(module))
    return module
