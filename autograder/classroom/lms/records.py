"""What imports have learned about a lesson's class, kept in the course's imports/ folder."""

from collections import Counter
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from autograder.classroom.folder import Course
from autograder.classroom.keeping import read_json, write_json
from autograder.classroom.lms.adapter import Adapter, Roster
from autograder.classroom.lms.systems import ADAPTERS
from autograder.classroom.people import Directory, Person

ROSTER_FILE = Path("imports", "roster.json")


@dataclass
class Receipt:
    """One student's imported work. `digests` has every version seen, the current one last.

    `late` is the LMS's flag, if it has one. `time` is what the LMS's worksheet said
    when this version was imported, and `earlier_time` what it said of the version before.
    """

    name: str = ""
    late: bool | None = None
    upload: int = 0
    digests: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    time: str = ""
    earlier_time: str = ""


@dataclass
class Record:
    """`unfinished` is true while an import runs, and after one that was interrupted."""

    lms: str = "plain"
    receipts: dict[str, Receipt] = field(default_factory=dict)
    roster: Roster | None = None
    unfinished: bool = False

    @property
    def adapter(self) -> Adapter:
        return ADAPTERS[self.lms]

    def worksheet_time(self, student: str, person: Person) -> str:
        """Return the worksheet's hand-in time, unless it is that of work since replaced."""
        time = self.roster.handed_in.get(person.id, "") if self.roster and person.listed else ""
        return "" if time == self.receipts.get(student, Receipt()).earlier_time else time


def load_record(course: Course, lesson: str) -> Record:
    """Return the lesson's record. With no roster of its own, it has the course's latest."""
    stored = read_json(_file(course, lesson))
    receipts = {id: Receipt(**fields) for id, fields in stored.get("receipts", {}).items()}
    listed = stored.get("roster") or read_json(course.root / ROSTER_FILE).get("roster")
    roster = listed and Roster(**listed | {"people": [Person(**p) for p in listed["people"]]})
    return Record(stored.get("lms", "plain"), receipts, roster, stored.get("unfinished", False))


def save_record(course: Course, lesson: str, record: Record, new_roster: bool) -> None:
    stored = asdict(record)
    # Where ids change with each assignment, a class list serves only one.
    if record.roster and not ADAPTERS[record.roster.lms].renumbers:
        roster = stored.pop("roster")
        if new_roster:
            write_json(course.root / ROSTER_FILE, {"roster": roster})
    write_json(_file(course, lesson), stored)


def class_list(course: Course, lesson: str, record: Record) -> dict[str, Person]:
    """Return everyone by their id in this course: those who handed in, and those who did not.

    Each `Person` keeps the roster's id, which differs when the roster came from another system.
    """
    roster = record.roster or Roster()
    listed = Directory(roster.people)
    names = {id: record.receipts.get(id, Receipt()).name for id in course.students(lesson)}
    found = {
        id: _candidates(id, name, record.adapter, roster, listed) for id, name in names.items()
    }
    claims = Counter(person.id for matches in found.values() for person in matches)
    people, matched = {}, set()
    for student, matches in found.items():
        people[student] = Person(student, names[student], listed=not roster.people)
        # Of namesakes, only one who also has the id can take the place on the roster.
        if len(matches) == 1 and (matches[0].id == student or claims[matches[0].id] == 1):
            people[student] = replace(matches[0], name=matches[0].name or names[student])
            matched.add(matches[0].id)
    for person in (person for person in roster.people if person.id not in matched):
        people[f"roster {person.id}" if person.id in people else person.id] = person
    return dict(sorted(people.items(), key=lambda item: item[0]))


def directory_of(people: dict[str, Person]) -> Directory:
    """Return a class list as a directory that gives the course's ids, and knows the roster's."""
    return Directory(Person(id, p.name, p.email, p.login or p.id) for id, p in people.items())


def _candidates(
    id: str, name: str, lms: Adapter, roster: Roster, listed: Directory
) -> list[Person]:
    """Return whom on the roster a submission could be from."""
    if not lms.is_lms or not id.isdigit():
        return listed.find(id)
    same_id = [listed.by_id[id]] if id in listed.by_id else []
    if lms.name == roster.lms:
        return same_id
    # Two systems can give one number to two people, so the name has the last word.
    if named := listed.find_by_alias(name):
        return [person for person in named if person in same_id] or named
    return [] if lms.renumbers and name else same_id


def _file(course: Course, lesson: str) -> Path:
    # An assignment called "roster" must not overwrite the course's class list.
    name = f"{lesson}/record" if lesson.casefold() == ROSTER_FILE.stem else lesson
    return course.root / "imports" / f"{name}.json"
