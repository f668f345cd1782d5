"""Takes a download into submitted/<student>/<lesson>/. Work that it replaces is set aside."""

import hashlib
import shutil
from collections import defaultdict
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path

from filelock import FileLock

from autograder.classroom.course.policy import EVERYONE_ELSE, handed_in_heading, read_policy
from autograder.classroom.folder import SETTINGS_FILE, Course
from autograder.classroom.keeping import set_aside
from autograder.classroom.lms.adapter import Roster
from autograder.classroom.lms.assignment import Assignment
from autograder.classroom.lms.download import Download, Work
from autograder.classroom.lms.records import (
    Receipt,
    Record,
    class_list,
    directory_of,
    load_record,
    save_record,
)
from autograder.classroom.lms.roster import read_roster
from autograder.classroom.people import Person, file_name
from autograder.classroom.store.marks import save_names
from autograder.errors import UserError
from autograder.files import write_if_changed


@dataclass
class Imported:
    """What an import did. `students` are by outcome: new, resubmitted, unchanged or older."""

    download: Download | None = None
    students: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    absent: list[Person] = field(default_factory=list)
    log: Path | None = None


def import_work(
    course: Course, lesson: str, source: Path, roster: Path | None = None, older: bool = False
) -> Imported:
    """Import a download, a roster or both. `older` lets older work replace what is there."""
    done = Imported()
    only_roster = source.suffix.lower() in (".csv", ".tsv")
    roster = source if only_roster else roster
    with ExitStack() as stack:
        stack.enter_context(FileLock(course.root / ".import.lock"))
        record, policy = load_record(course, lesson), read_policy(course)
        if roster:
            record.roster = read_roster(roster)
        if not only_roster:
            done.download = Download(source, Assignment.of(course, lesson), stack)
        download = done.download
        _refuse_mixed_ids(record, download, lesson)
        if download:
            if download.adapter.is_lms:
                record.lms = download.lms
            elif record.adapter.is_lms:
                _give_lms_ids(download, class_list(course, lesson, record), record)
            save_record(course, lesson, replace(record, unfinished=True), new_roster=bool(roster))
            for student in download.students:
                receipt = record.receipts.setdefault(student, Receipt())
                outcome = _take(course, lesson, download.read(student), receipt, older)
                done.students[outcome].append(student)
            record.unfinished &= download.lms != record.lms  # an email is not the whole class
            done.log = course.root / "imports" / lesson / f"{file_name(source.resolve().name)}.txt"
            lines = "".join(f"{fate}\n" for fate in sorted(download.fates))
            write_if_changed(done.log, lines.encode(errors="replace"))
        people, present = class_list(course, lesson, record), set(course.students(lesson))
        taken = {id for outcome, ids in done.students.items() if outcome != "older" for id in ids}
        for id, receipt in record.receipts.items():
            if id in present and (id in taken or not receipt.time):
                receipt.time = record.worksheet_time(id, people[id])
        save_record(course, lesson, record, new_roster=bool(roster))
    if download and (again := done.students.get("resubmitted")):
        known, given = directory_of(people), policy.handed_in.get(lesson, {})
        timed = {person.id for text in given for person in known.find(text)}
        heading = handed_in_heading(lesson)
        download.problems += [
            f"{id} has new work: check their time under {heading} in {SETTINGS_FILE}"
            for id in again
            if id in timed or EVERYONE_ELSE in given
        ]
    save_names(course, {id: person for id, person in people.items() if id in present})
    done.absent = [person for id, person in people.items() if id not in present]
    return done


def _give_lms_ids(download: Download, people: dict[str, Person], record: Record) -> None:
    """File work that came by email, say, under the id that its grade will need in the LMS."""
    roster, lms = record.roster or Roster(), record.adapter.title
    agreed = {people[id].id == id for id in record.receipts if id in people and people[id].listed}
    has_lms_ids = roster.lms == record.lms or agreed == {True}
    in_lms = (id for id in people if id.isdigit() and (id in record.receipts or has_lms_ids))
    known = directory_of({id: people[id] for id in in_lms})
    for name in list(download.students):
        if name in record.receipts or (name.isdigit() and not roster.people):
            continue
        matches = known.find(name)
        if len(matches) != 1:
            raise UserError(
                f"This class is from {lms}, and {name!r} fits {len(matches)} of the students whose "
                f"id there is known. Give the current class list from {lms} with --roster, and "
                "name the work after the student's id in it."
            )
        work = download.students.pop(name)
        download.students[matches[0].id] += work


def _refuse_mixed_ids(record: Record, download: Download | None, lesson: str) -> None:
    before = record.adapter
    lms, students = (download.adapter, download.students) if download else (before, record.receipts)
    if lms.is_lms and before.is_lms and lms is not before:
        raise UserError(
            f"{lesson} was imported from {before.title}, and this download is from "
            f"{lms.title}. Their ids could mix students up: use a course folder for each."
        )
    roster = record.roster
    if roster and roster.lms == lms.name and lms.renumbers and not roster.cells.keys() & students:
        raise UserError(
            f"The worksheet has none of the download's participants. {lms.title} numbers them "
            f"afresh in each assignment: check that both are those of {lesson}."
        )


def _take(course: Course, lesson: str, work: Work, receipt: Receipt, older: bool) -> str:
    """Store one student's work, and return the outcome."""
    folder, digest = course.submitted(work.student, lesson), _digest(work.files)
    is_current = folder.is_dir() and receipt.digests[-1:] == [digest]
    was_replaced = digest in receipt.digests and not is_current and work.upload <= receipt.upload
    if folder.is_dir() and (was_replaced or 0 < work.upload < receipt.upload) and not older:
        return "older"
    receipt.name, receipt.problems = work.name or receipt.name, work.problems
    receipt.upload = work.upload or receipt.upload
    if work.late is not None or not is_current:
        receipt.late = work.late
    if is_current:
        return "unchanged"
    outcome = "resubmitted" if folder.exists() else "new"
    # Made elsewhere and moved in, so that an interrupted import leaves no half of a submission.
    draft = course.root / "imports" / ".draft"
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(parents=True)
    for path, content in work.files.items():
        draft.joinpath(*path).parent.mkdir(parents=True, exist_ok=True)
        draft.joinpath(*path).write_bytes(content)
    if folder.exists():
        folder.rename(set_aside(course, folder))
    folder.parent.mkdir(parents=True, exist_ok=True)
    draft.rename(folder)
    receipt.digests.append(digest)
    receipt.time, receipt.earlier_time = "", receipt.time or receipt.earlier_time
    return outcome


def _digest(files: dict[tuple[str, ...], bytes]) -> str:
    hashes = sorted((path, hashlib.sha256(content).hexdigest()) for path, content in files.items())
    return hashlib.sha256(ascii(hashes).encode()).hexdigest()
