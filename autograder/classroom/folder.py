"""A course folder: where things are kept in it, its secret seed and its settings file."""

import glob
import os
import secrets
import tomllib
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path
from typing import Any

from autograder.classroom.environment_settings import read_packages, read_python
from autograder.content.lesson import built_file
from autograder.content.naming import find_among
from autograder.errors import UserError
from autograder.grading.limits import Limits
from helpers.formats import require_format

FORMAT = 1
COURSE_ID = "nncourse"
SETTINGS_FILE = "course.toml"
NBGRADER_CONFIG = "nbgrader_config.py"
DELIVERED = ".delivered.json"  # Only a course that has not been migrated has this.
GRADING_SETTINGS = ("sandbox", "cell_seconds", "python", "packages")
SETTING_NAMES = (
    "format",
    *GRADING_SETTINGS,
    "timezone",
    "late",
    "deadlines",
    "extensions",
    "handed_in",
)


@dataclass(frozen=True)
class Course:
    """The folder that `nncourse init` makes. It is also a plain nbgrader course."""

    root: Path

    @classmethod
    def open(cls, folder: str | Path) -> "Course":
        """Return the course in `folder`, or say why there is none that this version can read."""
        course = cls(Path(folder).resolve())
        if not course.settings_file.is_file():
            raise UserError(
                f"{course.root} is not a course folder: it has no {SETTINGS_FILE}. "
                "Point --course at one, or make one with `nncourse init DIR`."
            )
        found = course.settings.get("format")
        if found != FORMAT:
            raise UserError(
                f"{course.settings_file} has format = {found!r}, "
                f"and this nncourse reads format {FORMAT}."
            )
        return course

    @property
    def settings_file(self) -> Path:
        return self.root / SETTINGS_FILE

    @cached_property
    def settings(self) -> dict[str, Any]:
        try:
            settings = tomllib.loads(self.settings_file.read_text(encoding="utf-8-sig"))
        except (tomllib.TOMLDecodeError, UnicodeDecodeError, RecursionError) as error:
            raise UserError(
                f"{self.settings_file} is not valid UTF-8 TOML: {error}. "
                'Dates, names and zones go in straight quotes, as in "2027-03-01 23:59".'
            ) from error
        require_format(settings.get("format"), FORMAT, self.settings_file)
        refuse_unknown(settings, SETTING_NAMES, SETTINGS_FILE)
        return settings

    @property
    def sandbox(self) -> bool:
        """Whether students' code must be confined."""
        value = self.settings.get("sandbox", True)
        if not isinstance(value, bool):
            raise UserError(f"{SETTINGS_FILE}: sandbox is true or false, not {value!r}.")
        return value

    @property
    def limits(self) -> Limits:
        self._refuse_misplaced(self.settings)
        seconds = self.settings.get("cell_seconds", Limits.whole_cell_seconds)
        if type(seconds) not in (int, float) or not 1 <= seconds <= 3600:
            raise UserError(
                f"{SETTINGS_FILE}: cell_seconds is a plain number from 1 to 3600, not {seconds!r}."
            )
        try:
            python = read_python(self.settings.get("python", ""), self.root)
            packages = read_packages(self.settings.get("packages", []))
        except UserError as error:
            raise UserError(f"{SETTINGS_FILE}: {error}") from error
        return Limits(self.sandbox, python, packages, whole_cell_seconds=float(seconds))

    def _refuse_misplaced(self, table: dict[str, Any]) -> None:
        """A line added at the end of the file belongs to its last table, where nothing reads it."""
        for heading, inner in table.items():
            if isinstance(inner, dict):
                for name in GRADING_SETTINGS:
                    is_value = name in inner and not isinstance(inner[name], dict)
                    if is_value and name not in self.lessons():
                        raise UserError(
                            f"{SETTINGS_FILE}: {name} is in the table {heading!r}. "
                            "Move it above the first [table] of the file."
                        )
                self._refuse_misplaced(inner)

    @property
    def needs_migration(self) -> bool:
        return (self.root / DELIVERED).exists()

    @property
    def seed_file(self) -> Path:
        return self.root / "secret_seed"

    @cached_property
    def seed(self) -> int:
        """The secret from which hidden cases are drawn."""
        try:
            return int(self.seed_file.read_text(encoding="ascii"))
        except (OSError, ValueError) as error:
            raise UserError(
                f"Cannot read the secret seed in {self.seed_file}. Restore that file, or delete it "
                "and run `nncourse init` for a new one, which changes every hidden case."
            ) from error

    def make_seed(self) -> None:
        """Draw the secret, readable by its owner alone, unless the course already has one."""
        if not self.seed_file.exists():
            descriptor = os.open(self.seed_file, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
            with os.fdopen(descriptor, "w") as file:
                file.write(f"{secrets.randbits(128)}\n")

    @property
    def gradebook_file(self) -> Path:
        return self.root / "gradebook.db"

    @property
    def db_url(self) -> str:
        return f"sqlite:///{self.gradebook_file}"

    @property
    def course_id(self) -> str:
        """The id under which nbgrader's gradebook and exchange know this course."""
        return COURSE_ID

    def lessons(self) -> list[str]:
        """Return the names of the course's lessons and assignments: the folders in source/."""
        folders = {path.parent.name for path in (self.root / "source").glob("*/*.ipynb")}
        return sorted(name for name in folders if not name.startswith("."))

    def find_lesson(self, text: str) -> str:
        return find_among(self.lessons(), text)

    def exercises(self, lesson: str) -> Path:
        """Return the folder of cases, mistakes and hints, which source/ would give away."""
        return self.root / "exercises" / lesson

    def edition(self, lesson: str) -> Path:
        return built_file(self.root, lesson).parent

    def handout(self, lesson: str) -> Path:
        return self.root / "handouts" / f"{lesson}.zip"

    def source(self, lesson: str) -> Path:
        """Return the notebook with solutions and hidden tests."""
        return self.root / "source" / lesson / f"{lesson}.ipynb"

    def release(self, lesson: str) -> Path:
        """Return the notebook that students get."""
        return self.root / "release" / lesson / f"{lesson}.ipynb"

    def submitted(self, student: str, lesson: str) -> Path:
        return self.root / "submitted" / student / lesson

    def autograded(self, student: str, lesson: str) -> Path:
        return self.root / "autograded" / student / lesson

    def feedback(self, student: str, lesson: str) -> Path:
        return self.root / "feedback" / student / lesson

    def students(self, lesson: str) -> list[str]:
        """Return the ids of everyone who has a submission folder for the lesson."""
        folders = (self.root / "submitted").glob(f"*/{glob.escape(lesson)}")
        return sorted(folder.parent.name for folder in folders if folder.is_dir())


def refuse_unknown(table: dict[str, Any], known: tuple[str, ...], where: str) -> None:
    """Refuse a misspelt setting, which would otherwise be ignored in silence."""
    for name in sorted(table.keys() - set(known)):
        close = get_close_matches(name.lower(), known, n=1)
        advice = f"Did you mean {close[0]}?" if close else f"Known there: {', '.join(known)}."
        raise UserError(f"{where}: unknown setting {name!r}. {advice}")
