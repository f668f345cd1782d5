"""A download, sorted by student, with an account of what becomes of every file in it."""

import io
from collections import Counter, defaultdict
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path

from autograder.classroom.lms import archives, systems
from autograder.classroom.lms.adapter import Claim, Parts
from autograder.classroom.lms.archives import Entry
from autograder.classroom.lms.assignment import Assignment
from autograder.classroom.people import file_name
from autograder.errors import UserError
from autograder.grading.intake.submission import TIMESTAMP

MAX_STUDENT_BYTES = 200 * 10**6
MAX_INNER_DOWNLOADS = 10
# nbgrader's exchange writes these beside a submission, and they are believed.
EXCHANGE_FILES = (TIMESTAMP, "submission_secret.txt")


@dataclass
class Work:
    """One student's files. `late`, and `upload` for the newest file, are as in a `Claim`."""

    student: str
    name: str
    late: bool | None
    upload: int
    files: dict[Parts, bytes] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)


class Download:
    """`fates` has a line for each file that has been dealt with; `problems`, those to look at."""

    def __init__(self, source: Path, assignment: Assignment, stack: ExitStack) -> None:
        self.assignment, self.lesson = assignment, assignment.name
        self.fates: list[str] = []
        self.problems: list[str] = []
        self.students: dict[str, list[tuple[Claim, Entry]]] = defaultdict(list)
        entries = []
        for entry in self._open_inner(archives.list_files(source, stack), stack):
            if entry.is_junk:
                self._account(entry, "left out: a system file")
            else:
                entries.append(entry)
        archives.refuse_oversize(entries, source)
        self.adapter = systems.for_download([entry.parts for entry in entries], assignment)
        self.lms = self.adapter.name
        self._sort(entries)
        if not self.students:
            raise UserError(
                f"{source} holds no student's work. It should be a Canvas or Moodle download, or "
                "a folder with a subfolder, notebook or zip named after each student."
            )
        self._refuse_another_lessons(source)

    def read(self, student: str) -> Work:
        """Return the student's current files. Their own zips stay packed: the grader opens them."""
        claims = [claim for claim, _ in self.students[student]]
        current = self.adapter.current_files(claims, self.assignment)
        late = next(iter(current)).late  # the files that count were handed in together
        work = Work(student, claims[0].name, late, max(claim.upload for claim in claims))
        taken: dict[Parts, bool] = {}
        room = MAX_STUDENT_BYTES
        for claim, entry in sorted(self.students[student], key=lambda pair: pair[1].size):
            if claim not in current:
                self._account(entry, "left out: replaced by a later upload")
                continue
            if entry.size > room and not entry.refusal:
                limit = f"the student's files pass {MAX_STUDENT_BYTES // 10**6} MB"
                entry = replace(entry, refusal=limit)
            try:
                content = entry.read()
            except archives.READ_ERRORS as error:
                work.problems.append(self._refuse(entry, str(error)))
                continue
            path = tuple(map(file_name, current[claim]))
            if self.adapter.is_lms and path[0].lower() in EXCHANGE_FILES:
                path = (f"student_{path[0]}", *path[1:])
            path = _free_path(path, taken)
            work.files[path], room = content, room - len(content)
            self._account(entry, "/".join(["submitted", student, self.lesson, *path]))
        return work

    def _sort(self, entries: list[Entry]) -> None:
        claims = self.adapter.claims([entry.parts for entry in entries], self.assignment)
        by_assignment = any(claim and claim.folder == self.lesson for claim in claims)
        spellings: dict[str, str] = {}
        for entry, claim in zip(entries, claims, strict=True):
            if claim is None or claim.student.startswith("."):
                self._refuse(entry, entry.refusal or "its name does not say whose it is")
                continue
            if by_assignment and claim.folder in self.assignment.others:
                self._account(entry, f"left out: it is for {claim.folder}")
                continue
            student = file_name(claim.student)
            other = spellings.setdefault(student.casefold(), claim.student)
            if other != claim.student:
                raise UserError(
                    f"{other!r} and {claim.student!r} would share a folder. Rename one."
                )
            self.students[student].append((claim, entry))

    def _refuse_another_lessons(self, source: Path) -> None:
        """A slip in the command would otherwise replace the whole class's work."""
        named: Counter[str] = Counter()
        for own in self.students.values():
            files = [self._telling_name(claim) for claim, _ in own]
            named.update(sorted(self.assignment.others_named(files)))
        for lesson, count in named.most_common(1):
            if count > max(1, len(self.students) / 2):
                raise UserError(
                    f"Most of the work in {source} is named after {lesson}, not {self.lesson}. "
                    "Check the lesson and the download."
                )

    def _telling_name(self, claim: Claim) -> str:
        is_anothers = claim.folder in self.assignment.others
        return f"{claim.folder}/{claim.path[-1]}" if is_anothers else claim.path[-1]

    def _open_inner(self, entries: list[Entry], stack: ExitStack) -> list[Entry]:
        """Look inside the zips when they are LMS downloads themselves, and nobody's own work."""
        zips = [e for e in entries if not e.is_junk and not e.path.endswith((".csv", ".txt"))]
        if len(zips) > MAX_INNER_DOWNLOADS or not all(e.is_zip for e in zips) or self._is_lms(zips):
            return entries
        opened = [entry for entry in entries if entry not in zips]
        for entry in zips:
            try:
                inner = archives.in_zip(io.BytesIO(entry.read()), stack, entry.parts)
            except archives.READ_ERRORS:
                return entries
            if not self._is_lms(inner):
                return entries
            opened += inner
        return opened

    def _is_lms(self, entries: list[Entry]) -> bool:
        return systems.for_download([entry.parts for entry in entries], self.assignment).is_lms

    def _account(self, entry: Entry, fate: str) -> None:
        self.fates.append(f"{entry.path}\t{fate}")

    def _refuse(self, entry: Entry, cause: str) -> str:
        self._account(entry, f"not imported: {cause}")
        self.problems.append(f"{entry.path} was not imported: {cause}")
        return self.problems[-1]


def _free_path(path: Parts, taken: dict[Parts, bool]) -> Parts:
    """Return a path that clashes with no other, whatever the case. `taken` marks the files."""
    if sum(map(len, path)) > 200:
        path = path[-1:]
    key = tuple(part.casefold() for part in path)
    while key in taken or any(taken.get(key[:depth]) for depth in range(1, len(key))):
        path = (f"{len(taken)}_{path[0]}", *path[1:])
        key = (path[0].casefold(), *key[1:])
    taken.update({key[:depth]: depth == len(key) for depth in range(1, len(key) + 1)})
    return path
