"""Deadlines, extensions and the late policy, read from course.toml each time they are needed."""

import json
import math
import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, tzinfo
from typing import Any

from autograder.classroom.dates import exact_moment, in_zone, zone_named
from autograder.classroom.folder import SETTINGS_FILE, Course, refuse_unknown
from autograder.classroom.people import Directory
from autograder.content.naming import find_among
from autograder.errors import UserError
from autograder.shipped.masters import lesson_names

LATE_DEFAULTS = {"percent_per_day": 0, "max_percent": 100, "grace_minutes": 0}
EVERYONE_ELSE = "*"  # under [handed_in]. No id can hold a star.


@dataclass(frozen=True)
class Lateness:
    """How late a submission is, and what that costs. None stands for what is not known."""

    days: int | None = 0
    percent: float | None = 0.0
    late: bool = False


@dataclass(frozen=True)
class Policy:
    """The dates are by lesson; extensions and hand-in times then by student, as the file has it."""

    zone: tzinfo | None
    percent_per_day: float
    max_percent: float
    grace_minutes: float
    deadlines: dict[str, datetime]
    extensions: dict[str, dict[str, datetime]]
    handed_in: dict[str, dict[str, datetime]]

    def closes(self, lesson: str) -> datetime | None:
        """Return when the last student's time is up, or None if the lesson has no deadline."""
        if lesson not in self.deadlines:
            return None
        last = max([self.deadlines[lesson], *self.extensions.get(lesson, {}).values()])
        return last + timedelta(minutes=self.grace_minutes, seconds=59)

    def due(self, lesson: str, extension: datetime | None) -> datetime | None:
        """Return a student's deadline. An extension never leaves them less time than the class."""
        return max(filter(None, (extension, self.deadlines.get(lesson))), default=None)

    def lateness(
        self, lesson: str, extension: datetime | None, time: datetime | None, flagged: bool | None
    ) -> Lateness:
        """`flagged` is whether Canvas calls the work late, and None for work from elsewhere."""
        due = self.due(lesson, extension)
        if due and time:
            days = self._days_late(due, in_zone(time, self.zone, f"A hand-in time for {lesson}"))
            return Lateness(days, self._percent(days), days > 0)
        if flagged is False or not (flagged or due):
            return Lateness()
        # A flag proves one day, unless there is grace or more time. That may settle the penalty.
        least = self._percent(1) if flagged and not (extension or self.grace_minutes) else 0.0
        most = self.max_percent if self.percent_per_day else 0.0
        return Lateness(None, least if least == most else None, bool(flagged))

    def _days_late(self, due: datetime, time: datetime) -> int:
        # A deadline of 23:59 includes the whole of that minute.
        time = time.astimezone(UTC).replace(second=0, microsecond=0)
        if time - due <= timedelta(minutes=self.grace_minutes):
            return 0
        # Times in one zone subtract by the clock, so a day ends at the deadline's hour all year.
        zone = self.zone or due.tzinfo
        return max(1, math.ceil((time.astimezone(zone) - due.astimezone(zone)) / timedelta(days=1)))

    def _percent(self, days: int) -> float:
        return min(days * self.percent_per_day, self.max_percent)


def read_policy(course: Course) -> Policy:
    settings = course.settings
    names = sorted({*course.lessons(), *lesson_names()})
    named = settings.get("timezone")
    zone = None if named is None else zone_named(str(named), f"{SETTINGS_FILE}, timezone")
    late = _table(settings.get("late", {}), "late")
    refuse_unknown(late, tuple(LATE_DEFAULTS), f"{SETTINGS_FILE}, [late]")
    numbers = {name: _number(name, late.get(name, usual)) for name, usual in LATE_DEFAULTS.items()}

    def moments(table: Any, section: str) -> dict[str, datetime]:
        return {
            key: exact_moment(value, zone, f"{SETTINGS_FILE}, [{section}] {key}")
            for key, value in _table(table, section).items()
        }

    def per_student(section: str) -> dict[str, dict[str, datetime]]:
        tables = _by_lesson(_table(settings.get(section, {}), section), section, names)
        return {lesson: moments(table, f"{section}.{lesson}") for lesson, table in tables.items()}

    return Policy(
        zone=zone,
        deadlines=_by_lesson(
            moments(settings.get("deadlines", {}), "deadlines"), "deadlines", names
        ),
        extensions=per_student("extensions"),
        handed_in=per_student("handed_in"),
        **numbers,
    )


def by_student(dates: dict[str, datetime], people: Directory, section: str) -> dict[str, datetime]:
    """Return the dates by student id. A name that fits nobody would cost somebody their marks."""
    found: dict[str, datetime] = {}
    for text, date in dates.items():
        if text == EVERYONE_ELSE and section.startswith("handed_in"):
            found[text] = date
            continue
        matches = people.find(text)
        if len(matches) != 1:
            ids = " and ".join(person.id for person in matches)
            cause = f"fits {ids}; use the id" if matches else "is no student's id, email or name"
            raise UserError(
                f"{SETTINGS_FILE}, [{section}]: {text!r} {cause}. "
                "Students who have handed in nothing are known once a roster is imported."
            )
        if matches[0].id in found:
            raise UserError(f"{SETTINGS_FILE}, [{section}]: {matches[0].id} is there twice.")
        found[matches[0].id] = date
    return found


def handed_in_heading(lesson: str) -> str:
    """Return the line that starts a lesson's hand-in times. TOML needs some names quoted."""
    is_plain = re.fullmatch(r"[A-Za-z0-9_-]+", lesson)
    return f"[handed_in.{lesson if is_plain else json.dumps(lesson, ensure_ascii=False)}]"


def _table(value: Any, section: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise UserError(f"{SETTINGS_FILE}: {section} must be a section, headed [{section}].")
    return value


def _by_lesson(table: dict[str, Any], section: str, names: list[str]) -> dict[str, Any]:
    lessons = {}
    for key, value in table.items():
        try:
            lesson = find_among(names, key)
        except UserError as error:
            raise UserError(f"{SETTINGS_FILE}, [{section}]: {error}") from error
        if lesson in lessons:
            raise UserError(f"{SETTINGS_FILE}, [{section}]: {lesson} is there twice.")
        lessons[lesson] = value
    return lessons


def _number(name: str, value: Any) -> float:
    most = 100 if "percent" in name else 100_000
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= most:
        raise UserError(
            f"{SETTINGS_FILE}, [late]: {name} is a plain number from 0 to {most}, not {value!r}."
        )
    return float(value)
