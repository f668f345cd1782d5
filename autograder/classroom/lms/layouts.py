"""Tells whose each file is, from the way Canvas, Moodle or a person has named it."""

import re
from collections import Counter
from dataclasses import dataclass

from autograder.classroom.lms.roster import Lms

# Canvas: <name>_[LATE_]<user id>_<file id>_<file>, or ..._text.html for a typed submission.
# Under anonymous grading there is no name, and the id is anon_<five characters>.
_CANVAS = re.compile(
    r"(?:(?P<name>.*?)_)??(?P<late>LATE_)?(?P<id>(?<=_)[1-9]\d*|anon_[A-Za-z0-9]{5})_"
    r"(?:(?P<upload>[1-9]\d*)_(?P<file>.+)|(?P<typed>(?:text|link)\.html))"
)
# Moodle: <Full Name>_<participant id>_assignsubmission_<plugin>, a folder or a file's prefix.
_MOODLE = re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")
_WORK = re.compile(r"\.(ipynb(\.\w+)?|zip|pdf)$", re.IGNORECASE)


@dataclass(frozen=True)
class Claim:
    """Whose a file is, and its path within their work. `upload` is Canvas's rising file id."""

    student: str
    path: tuple[str, ...]
    name: str = ""
    late: bool = False
    upload: int = 0


def recognise(paths: list[tuple[str, ...]], lesson: str) -> Lms:
    """Return the layout that most of the handed-in work follows."""
    votes: Counter[Lms] = Counter({"moodle": 0, "canvas": 0, "plain": 0})
    for parts in paths:
        if _moodle(parts):
            votes["moodle"] += 1
        elif _canvas(parts, lesson):
            votes["canvas"] += 1
        elif _WORK.search(parts[-1]):
            votes["plain"] += 1
    return votes.most_common(1)[0][0] if votes.total() else "plain"


def claims(paths: list[tuple[str, ...]], lms: Lms, lesson: str) -> list[Claim | None]:
    """Return a claim for each path, or None where its name does not say whose it is."""
    if lms == "moodle":
        return [_moodle(parts) for parts in paths]
    if lms == "canvas":
        return [_canvas(parts, lesson) for parts in paths]
    depth = 0
    while _is_wrapper([parts[depth:] for parts in paths if len(parts) > depth], lesson):
        depth += 1
    return [_plain(parts[depth:], lesson) if len(parts) > depth else None for parts in paths]


def _canvas(parts: tuple[str, ...], lesson: str) -> Claim | None:
    for depth, part in enumerate(parts):
        match = _CANVAS.fullmatch(part[:300])
        # In ada_2027_10_faster_and_deeper.ipynb, the 10 is the lesson's number.
        if match and not f"{match['upload']}_{match['file']}".startswith(lesson):
            path = (match["file"] or match["typed"], *parts[depth + 1 :])
            name, late = match["name"] or "", bool(match["late"])
            return Claim(match["id"], path, name, late, int(match["upload"] or 0))
    return None


def _moodle(parts: tuple[str, ...]) -> Claim | None:
    for depth, part in enumerate(parts):
        if match := _MOODLE.fullmatch(part[:300]):
            path = tuple(filter(None, (match["file"], *parts[depth + 1 :])))
            return Claim(match["id"], path, match["name"]) if path else None
    return None


def _plain(parts: tuple[str, ...], lesson: str) -> Claim | None:
    """Read <student>/..., nbgrader's <student>/<lesson>/..., or a file named after the student."""
    if len(parts) > 1:
        return Claim(parts[0], parts[2:] if len(parts) > 2 and parts[1] == lesson else parts[1:])
    student = _WORK.sub("", parts[0]).replace(lesson, "").strip(" _-")
    named = _WORK.search(parts[0]) and student and not re.fullmatch(r"\(\d+\)", student)
    return Claim(student, parts) if named else None


def _is_wrapper(paths: list[tuple[str, ...]], lesson: str) -> bool:
    """Say whether the work is all in one folder that is the class's and not one student's."""
    work = [parts for parts in paths if len(parts) > 1 or _WORK.search(parts[0])]
    if len({parts[0] for parts in work}) != 1 or any(len(parts) == 1 for parts in work):
        return False
    inside = [parts[1:] for parts in work]
    owners = {claim.student for parts in inside if (claim := _plain(parts, lesson))}
    if any(parts[0].startswith(lesson) and not _plain(parts[:1], lesson) for parts in inside):
        return False
    return len(owners) > 1 or _is_wrapper(inside, lesson)


def latest_uploads(uploads: list[Claim], lesson: str) -> dict[Claim, tuple[str, ...]]:
    """Return one Canvas student's files, with the latest of each under the name they gave it.

    Canvas adds -1, -2 and so on to a name that comes again. A folder may hold several downloads.
    """
    uploads = sorted(uploads, key=lambda claim: (claim.upload, claim.late), reverse=True)
    uploads = [claim for claim in uploads if claim.late == uploads[0].late]
    names = {claim.path[0] for claim in uploads} | {f"{lesson}.ipynb", f"{lesson}.zip"}
    paths: dict[tuple[str, ...], Claim] = {}
    for claim in dict.fromkeys(uploads):
        first = re.sub(r"-\d+(?=\.\w+$)", "", claim.path[0])
        name = first if first in names or first.endswith(".py") else claim.path[0]
        if (name, *claim.path[1:]) in paths:
            # Both may be of one submission, the worked copy first, so the grader is to choose.
            name = f"{claim.upload}_{claim.path[0]}"
        paths[name, *claim.path[1:]] = claim
    return {claim: path for path, claim in paths.items()}
