"""Reads a class list: a plain roster, Canvas's gradebook export or Moodle's grading worksheet."""

import csv
import io
import re
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Literal

from autograder.classroom.dates import read_date
from autograder.classroom.people import Person, file_name
from autograder.errors import UserError

Lms = Literal["canvas", "moodle", "plain"]
MAX_BYTES = 20_000_000
_ASSIGNMENT = re.compile(r" \(\d+\)$")  # Canvas heads a column with a title and an id
# Headings without their spaces and case, the most trusted first.
HEADINGS = {
    "id": "identifier id studentid userid studentnumber studentno idnumber username login",
    "name": "fullname name studentname student",
    "first": "firstname givenname forename first",
    "last": "lastname surname familyname last",
    "email": "emailaddress email mail",
    "login": "sisloginid username login idnumber",
}


@dataclass
class Roster:
    """A class list, with what its LMS needs to see again in a file of grades.

    `cells` has each student's row by lower-case heading. `maxima` is what each graded column is
    out of, by its heading as written. `handed_in` has times in ISO form, without a zone.
    """

    lms: Lms = "plain"
    people: list[Person] = field(default_factory=list)
    cells: dict[str, dict[str, str]] = field(default_factory=dict)
    maxima: dict[str, str] = field(default_factory=dict)
    handed_in: dict[str, str] = field(default_factory=dict)


def heading_key(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading).casefold()


def read_roster(path: Path) -> Roster:
    headings, rows = _read_table(path)
    keys = [heading_key(heading) for heading in headings]
    roster = Roster(_recognise(headings))
    seen: dict[str, tuple[int, Person]] = {}
    for line, row in rows:
        where = f"{path.name}, line {line}"
        if any(row[len(keys) :]):
            raise UserError(f"{where} has more cells than headings. Quote names that hold a comma.")
        cells = dict(reversed(list(zip(keys, row, strict=False))))
        if roster.lms == "canvas" and "pointspossible" in map(heading_key, row):
            columns = zip(headings, row, strict=False)
            roster.maxima = {h: cell for h, cell in columns if _ASSIGNMENT.search(h)}
            continue
        person = _person(cells, roster.lms, where)
        if person is None or [heading_key(cell) for cell in row] == keys:
            continue
        first_line, earlier = seen.setdefault(person.id, (line, person))
        if earlier != person:
            raise UserError(f"{where}: the id {person.id} is someone else's on line {first_line}.")
        roster.cells[person.id] = cells
        if roster.lms == "moodle":
            roster.maxima["Grade"] = cells.get("maximumgrade", "")
            if (time := cells.get("lastmodifiedsubmission", "")) not in ("", "-"):
                roster.handed_in[person.id] = read_date(time, where).isoformat(" ")
    roster.people = [person for _, person in seen.values()]
    if not roster.people:
        raise UserError(f"{path.name} has headings but no students.")
    return roster


def _recognise(headings: list[str]) -> Lms:
    keys = set(map(heading_key, headings))
    if "identifier" in keys and "lastmodifiedgrade" in keys:
        return "moodle"
    # Canvas leaves out the SIS columns for teachers who may not see them.
    telling = "sisloginid" in keys or any(map(_ASSIGNMENT.search, headings))
    return "canvas" if telling and {"id", "section"} <= keys else "plain"


def _person(cells: dict[str, str], lms: Lms, where: str) -> Person | None:
    """Return the row's student, or None for a row of totals, notes or posting policies."""

    def value(kind: str) -> str:
        return next((cells.get(key, "") for key in HEADINGS[kind].split() if key in cells), "")

    name = value("name") or f"{value('first')} {value('last')}"
    if value("name") and value("last") not in name:
        name += f" {value('last')}"  # the headings are Name and Surname
    name = " ".join(name.split())
    id = value("id") or (value("email") if lms == "plain" else "")
    if not id and name and (value("email") or value("login")):
        raise UserError(f"{where}: {name} has no id.")
    if heading_key(id) in ("", "total", "totals") or (lms, name) == ("canvas", "Student, Test"):
        return None
    if re.fullmatch(r"\d[.,]\d+E\+\d+", id, re.IGNORECASE):
        raise UserError(f"{where}: a spreadsheet has rounded the id to {id}. Download it again.")
    if lms != "plain":
        digits = re.fullmatch(r"(?:participant\s*)?(\d+)(?:[.,]0{1,2})?", id, re.IGNORECASE)
        if not digits and not name:
            return None
        if not digits:
            raise UserError(f"{where}: {id!r} is not an id that {lms.title()} gives.")
        id = digits[1]
    return Person(file_name(id), name, value("email"), value("login"))


def _read_table(path: Path) -> tuple[list[str], list[tuple[int, list[str]]]]:
    """Return the headings, and the rows below them that hold anything, with their line numbers."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise UserError(f"{path.name} is over {MAX_BYTES // 10**6} MB: too big for a roster.")
        text = path.read_text(encoding="utf-8-sig")
        for separator in ",;\t|":
            reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
            rows = ((reader.line_num, [cell.strip() for cell in row]) for row in reader)  # noqa: B023
            filled = ((line, row) for line, row in rows if any(row))
            for _, row in islice(filled, 20):
                if _is_header(row):
                    return row, list(filled)
    except UnicodeDecodeError as error:
        raise UserError(f'{path.name} is not UTF-8 text. Save it as "CSV UTF-8".') from error
    except (OSError, csv.Error) as error:
        raise UserError(f"Cannot read {path}: {error}") from error
    raise UserError(
        f"{path.name} has no row of headings with an id (ID, Student ID, Username or Email) and a "
        "name (Name, or First name and Last name). Download Canvas's or Moodle's sheet in English."
    )


def _is_header(row: list[str]) -> bool:
    keys = {heading_key(cell) for cell in row}
    has = {kind for kind, known in HEADINGS.items() if keys & set(known.split())}
    return bool(has & {"id", "email"} and has & {"name", "first", "last"})
