"""Canvas: its download of submissions, its gradebook export and import, and its re-upload."""

import re

from autograder.classroom.lms.adapter import (
    Adapter,
    Claim,
    GradeUpload,
    Parts,
    Rows,
    heading_key,
    name_before_ids,
)
from autograder.classroom.lms.assignment import Assignment
from autograder.errors import UserError

# <name>_[LATE_]<user id>_<file id>_<file>, or ..._text.html for a typed submission.
# Under anonymous grading there is no name, and the id is anon_<five characters>.
_FILE = re.compile(
    r"(?:(?P<name>.*?)_)??(?P<late>LATE_)?(?P<id>(?<=_)[1-9]\d*|anon_[A-Za-z0-9]{5})_"
    r"(?:(?P<upload>[1-9]\d*)_(?P<file>.+)|(?P<typed>(?:text|link)\.html))"
)
_ASSIGNMENT = re.compile(r" \(\d+\)$")  # a column is headed with a title and an id


class Canvas(Adapter):
    name, title, download_title = "canvas", "Canvas", "Canvas download"
    test_student = "Student, Test"

    def fits(self, path: Parts, assignment: Assignment) -> bool:
        return _claim(path, assignment) is not None

    def claims(self, paths: list[Parts], assignment: Assignment) -> list[Claim | None]:
        return [_claim(path, assignment) for path in paths]

    def current_files(self, claims: list[Claim], assignment: Assignment) -> dict[Claim, Parts]:
        """Return the student's files, with the latest of each under the name they gave it.

        Canvas adds -1, -2 and so on to a name that comes again. A folder may hold several
        downloads.
        """
        uploads = sorted(claims, key=lambda claim: (claim.upload, claim.late), reverse=True)
        uploads = [claim for claim in uploads if claim.late == uploads[0].late]
        expected = assignment.files | {f"{assignment.name}.ipynb", f"{assignment.name}.zip"}
        names = expected | {claim.path[0] for claim in uploads}
        paths: dict[Parts, Claim] = {}
        for claim in dict.fromkeys(uploads):
            name, first = claim.path[0], re.sub(r"-\d+(?=\.\w+$)", "", claim.path[0])
            # The -3 of hw-3.ipynb is the instructor's.
            if name not in expected and (first in names or first.endswith(".py")):
                name = first
            if (name, *claim.path[1:]) in paths:
                # Both may be of one submission, the worked copy first, so the grader is to choose.
                name = f"{claim.upload}_{claim.path[0]}"
            paths[name, *claim.path[1:]] = claim
        return {claim: path for path, claim in paths.items()}

    def owns_roster(self, headings: list[str]) -> bool:
        keys = set(map(heading_key, headings))
        # Canvas leaves out the SIS columns for teachers who may not see them.
        telling = "sisloginid" in keys or any(map(_ASSIGNMENT.search, headings))
        return telling and {"id", "section"} <= keys

    def maxima_row(self, headings: list[str], row: list[str]) -> dict[str, str] | None:
        if "pointspossible" not in map(heading_key, row):
            return None
        return {h: cell for h, cell in zip(headings, row, strict=False) if _ASSIGNMENT.search(h)}

    def grade_rows(self, upload: GradeUpload) -> Rows:
        """Leave out whoever has no grade: Canvas reads an empty cell as "remove the grade"."""
        sheet, notes, came_from = upload.sheet, upload.notes, upload.came_from
        heading = _column(upload)
        out_of = upload.out_of(heading)
        if heading in sheet.maxima:
            notes.append(f'The grades are for "{heading}". --column chooses another assignment.')
        else:
            notes.append(
                f'Canvas will ask which assignment "{heading}" is, and set it to '
                f"{upload.points:g} points. To keep an assignment's own points, import the "
                "gradebook export with --roster and name the assignment with --column."
            )
        if came_from.is_lms and came_from is not self and not sheet.people:
            raise UserError(
                f"These are {came_from.title}'s ids, which Canvas would take for other people's."
            )
        rows: Rows = [
            ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", heading],
            ["    Points Possible", "", "", "", "", out_of],
        ]
        # Canvas tries its own id, then the SIS id, the login and the name.
        by_sis_id, left_out = not came_from.is_lms and not sheet.people, []
        for total in upload.totals:
            person, own, cells = total.person, total.lms_id, total.cells
            if cells.get(heading_key(heading), "").upper() == "EX":
                notes.append(f"{person.name} is excused in Canvas, and is left so.")
            elif total.score is not None and (own or by_sis_id):
                sis = cells.get("sisuserid", "") if own else person.id
                login = person.login or ("" if own else person.id)
                who = (person.name or total.id, own, sis, login, cells.get("section", ""))
                rows.append([*who, upload.scaled(total.score, out_of)])
            elif total.score is not None:
                left_out.append(total.id)
        if left_out:
            notes.append(f"Left out, with no id in Canvas: {', '.join(left_out)}.")
        return rows

    def feedback_name(self, lesson: str, student: str, name: str, upload: int) -> str:
        name = name_before_ids(name).lstrip("0123456789")
        return f"{name}_{student}_{upload}_feedback.html" if upload else ""

    def why_no_time(self, lesson: str, flagged_late: bool, has_deadline: bool) -> str:
        if not has_deadline:
            return f"Canvas marks it late, and {lesson} has no date under [deadlines]"
        if flagged_late:
            return "Canvas marks it late, but its download has no times (SpeedGrader shows them)"
        return super().why_no_time(lesson, flagged_late, has_deadline)


def _claim(parts: Parts, assignment: Assignment) -> Claim | None:
    for depth, part in enumerate(parts):
        match = _FILE.fullmatch(part[:300])
        if match and not _is_instructors_number(match, assignment):
            path = (match["file"] or match["typed"], *parts[depth + 1 :])
            name, late = match["name"] or "", bool(match["late"])
            return Claim(match["id"], path, name, late, int(match["upload"] or 0))
    return None


def _is_instructors_number(match: re.Match[str], assignment: Assignment) -> bool:
    """In ada_2027_10_faster_and_deeper.ipynb or run_1_2_data.csv, no number is a file id."""
    if match.string in assignment.files:
        return True
    names = assignment.own_names.finditer(match.string)
    return any(name.start() <= match.end("upload") < name.end() for name in names)


def _column(upload: GradeUpload) -> str:
    """Return the heading, as in "Lesson 4 (5120)", of the lesson's assignment or of a new one."""
    lesson, wanted = upload.lesson, upload.column
    titles = {heading: heading.rpartition(" (")[0] for heading in upload.sheet.maxima}
    if wanted:
        matches = [
            h
            for h, title in titles.items()
            if wanted.casefold() in (h.casefold(), title.casefold())
        ]
    else:
        matches = [h for h, title in titles.items() if _is_title_of(lesson, title, upload.lessons)]
    if len(matches) > 1 or (wanted and titles and not matches):
        choices = "; ".join(matches or titles)
        raise UserError(f"Choose {lesson}'s assignment with --column. Canvas has: {choices}.")
    return matches[0] if matches else wanted or lesson


def _is_title_of(lesson: str, title: str, lessons: list[str]) -> bool:
    """A wrong guess would overwrite other grades, so ps1 is "PS 1: Loops" but no "Quiz on PS 1"."""
    if numbered := re.fullmatch(r"(\d\d)_(.+)", lesson):
        number, topic = int(numbered[1]), heading_key(numbered[2])
        pattern = rf"(?<!\d)0?{number}{topic}"
        if not any(other != lesson and other.startswith(f"{numbered[1]}_") for other in lessons):
            pattern += rf"|lesson0?{number}(?!\d)"
        return bool(re.search(pattern, heading_key(title)))
    before_subtitle = re.split(r":| [-–—] ", title)[0]
    return _words(lesson) in (_words(title), _words(before_subtitle))


def _words(text: str) -> list[str]:
    return [word.lstrip("0") for word in re.findall(r"\d+|[^\W\d_]+", text.casefold())]
