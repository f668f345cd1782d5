"""Stores and loads the public part of each exercise: `cases/<lesson>.json`, made by the build."""

import importlib
import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from helpers.checking.model import Case, Checks, Formula, KnownMistake, Seed, Trace
from helpers.checking.run import codec

FOLDER = Path(__file__).parent / "cases"


@dataclass(frozen=True)
class LessonEntry:
    name: str
    title: str
    exercises: list[str]


@cache
def lessons() -> list[LessonEntry]:
    """Return the installed lessons in order."""
    entries = []
    for path in sorted(FOLDER.glob("*.json")):
        # The first line alone says what a file holds, so one check need not parse the course.
        with path.open(encoding="utf-8") as file:
            head = json.loads(file.readline().strip("[,\n"))
        entries.append(LessonEntry(path.stem, head["title"], head["exercises"]))
    return entries


def exercises() -> list[str]:
    """Return the names of all the installed exercises in order."""
    return [name for lesson in lessons() for name in lesson.exercises]


def lesson_of(name: str) -> LessonEntry | None:
    """Return the lesson that has an exercise of this name, if any has."""
    return next((lesson for lesson in lessons() if name in lesson.exercises), None)


@cache
def sheet(name: str) -> Checks:
    lesson = lesson_of(name)
    if lesson is None:
        raise KeyError(f"No exercise is called {name!r}.")
    lines = (FOLDER / f"{lesson.name}.json").read_text(encoding="utf-8").splitlines()
    stored = json.loads(lines[1 + lesson.exercises.index(name)].rstrip(",]"))
    cases = [Case(*fields) for fields in decode(stored["cases"])]
    mistakes = [
        KnownMistake(id, explanation, [Trace(*trace) for trace in traces])
        for id, explanation, traces in decode(stored["mistakes"])
    ]
    parameters, hints, seconds = stored["parameters"], stored["hints"], stored["seconds"]
    return Checks(name, lesson.name, parameters, cases, mistakes, hints, seconds)


def file_text(title: str, sheets: list[Checks]) -> str:
    """Return a lesson's file: a JSON list with a line for the lesson and one for each exercise."""
    records: list[dict[str, Any]] = [{"title": title, "exercises": [s.name for s in sheets]}]
    records += [
        {
            "parameters": s.parameters,
            "hints": s.hints,
            "seconds": s.seconds,
            "cases": encode([[c.args, c.group, c.judge, c.expected, c.note] for c in s.cases]),
            "mistakes": encode([[m.id, m.explanation, m.traces] for m in s.mistakes]),
        }
        for s in sheets
    ]
    return "[" + ",\n".join(json.dumps(r, separators=(",", ":")) for r in records) + "]\n"


def encode(value: Any) -> Any:
    return codec.encode(value, _encode_special)


def decode(data: Any) -> Any:
    return codec.decode(data, _decode_special)


def _encode_special(value: Any) -> Any:
    if isinstance(value, Seed):
        return {"seed": int(value.value)}
    if isinstance(value, Formula):
        return {"formula": encode([value.function, value.constants])}
    if not value.__module__.startswith("helpers.") or "<" in value.__qualname__:
        raise ValueError(f"{value.__qualname__} must be a top-level function inside helpers")
    return {"function": [value.__module__, value.__name__]}


def _decode_special(data: dict[str, Any]) -> Any:
    if "seed" in data:
        return Seed(data["seed"])
    if "formula" in data:
        return Formula(*decode(data["formula"]))
    module, name = data["function"]
    return getattr(importlib.import_module(module), name)
