"""The names by which a download's files are known to belong to one assignment or another."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from autograder.classroom.folder import Course

# A shorter name turns up by chance inside other words, as ps1 does in steps1.
DISTINCTIVE_LENGTH = 7


@dataclass(frozen=True)
class Assignment:
    """What is being imported.

    `notebooks` has the stems of its notebooks, and `files` the names of all that it comes with.
    `others` has the notebooks' stems of every other assignment in the course.
    """

    name: str
    notebooks: set[str]
    files: set[str]
    others: dict[str, set[str]]

    @classmethod
    def of(cls, course: Course, name: str) -> "Assignment":
        source = course.root / "source"
        stems = {
            lesson: {path.stem for path in (source / lesson).glob("*.ipynb")}
            for lesson in course.lessons()
        }
        files = {path.name for path in (source / name).rglob("*") if path.is_file()}
        return cls(name, stems.pop(name, set()), files, stems)

    @cached_property
    def own_names(self) -> re.Pattern[str]:
        """Finds the assignment's name and its notebooks' in a file's name."""
        return _any_of({self.name, *self.notebooks})

    def others_named(self, files: list[str]) -> set[str]:
        """Return the other assignments that a student's files are named after, if not this one."""
        notebooks = [file for file in files if file.endswith(".ipynb")]
        if any(map(self.own_names.search, notebooks)):
            files = notebooks  # a data file may well be named after an earlier assignment
        found = {name for file in files for name in self._all_names.findall(file)}
        # Any number of assignments can have a problem1.ipynb, so that name points to none.
        own = {self.name, *self.notebooks}
        if found & own.difference(*self.others.values()) or self.name in found:
            return set()
        return {other for other, stems in self.others.items() if (found - own) & {other, *stems}}

    @cached_property
    def _all_names(self) -> re.Pattern[str]:
        return _any_of({self.name}.union(self.notebooks, self.others, *self.others.values()))


def _any_of(names: Iterable[str]) -> re.Pattern[str]:
    """Return a pattern for the names, which prefers the longest and finds no ps1 in ps10."""

    def alone(name: str) -> str:
        if len(name) < DISTINCTIVE_LENGTH:
            return rf"(?<![^\W_]){re.escape(name)}(?![^\W_])"
        before = r"(?<!\d)" if name[0].isdigit() else ""
        after = r"(?!\d)" if name[-1].isdigit() else ""
        return f"{before}{re.escape(name)}{after}"

    return re.compile("|".join(map(alone, sorted(names, key=len, reverse=True))))
