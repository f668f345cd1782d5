"""Reads a class list: a plain roster, or the sheet that an LMS exports."""

import csv
import io
import re
from itertools import islice
from pathlib import Path

from autograder.classroom.lms import systems
from autograder.classroom.lms.adapter import Adapter, Roster, heading_key
from autograder.classroom.people import Person, file_name
from autograder.errors import UserError

MAX_BYTES = 20_000_000
# Headings without their spaces and case, the most trusted first.
HEADINGS = {
    "id": "identifier id studentid userid studentnumber studentno idnumber username login",
    "name": "fullname name studentname student",
    "first": "firstname givenname forename first",
    "last": "lastname surname familyname last",
    "email": "emailaddress email mail",
    "login": "sisloginid username login idnumber",
}


def read_roster(path: Path) -> Roster:
    headings, rows = _read_table(path)
    keys = [heading_key(heading) for heading in headings]
    lms = systems.for_roster(headings)
    roster = Roster(lms.name)
    seen: dict[str, tuple[int, Person]] = {}
    for line, row in rows:
        where = f"{path.name}, line {line}"
        if any(row[len(keys) :]):
            raise UserError(f"{where} has more cells than headings. Quote names that hold a comma.")
        cells = dict(reversed(list(zip(keys, row, strict=False))))
        if (maxima := lms.maxima_row(headings, row)) is not None:
            roster.maxima = maxima
            continue
        person = _person(cells, lms, where)
        if person is None or [heading_key(cell) for cell in row] == keys:
            continue
        first_line, earlier = seen.setdefault(person.id, (line, person))
        if earlier != person:
            raise UserError(f"{where}: the id {person.id} is someone else's on line {first_line}.")
        roster.cells[person.id] = cells
        lms.read_extras(roster, person.id, where)
    roster.people = [person for _, person in seen.values()]
    if not roster.people:
        raise UserError(f"{path.name} has headings but no students.")
    return roster


def _person(cells: dict[str, str], lms: Adapter, where: str) -> Person | None:
    """Return the row's student, or None for a row of totals, notes or posting policies."""

    def value(kind: str) -> str:
        return next((cells.get(key, "") for key in HEADINGS[kind].split() if key in cells), "")

    name = value("name") or f"{value('first')} {value('last')}"
    if value("name") and value("last") not in name:
        name += f" {value('last')}"  # the headings are Name and Surname
    name = " ".join(name.split())
    id = value("id") or ("" if lms.is_lms else value("email"))
    if not id and name and (value("email") or value("login")):
        raise UserError(f"{where}: {name} has no id.")
    if heading_key(id) in ("", "total", "totals") or name == lms.test_student:
        return None
    if re.fullmatch(r"\d[.,]\d+E\+\d+", id, re.IGNORECASE):
        raise UserError(f"{where}: a spreadsheet has rounded the id to {id}. Download it again.")
    if own := lms.student_id(id):
        return Person(file_name(own), name, value("email"), value("login"))
    if name:
        raise UserError(f"{where}: {id!r} is not an id that {lms.title} gives.")
    return None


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
