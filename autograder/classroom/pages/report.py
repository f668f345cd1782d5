"""One page for the instructor: how the class did, what to teach again, and who needs a person."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, median

from autograder.classroom.marking.class_grades import ClassGrades
from autograder.classroom.marking.student_grade import StudentGrade
from autograder.classroom.pages.rendering import page
from autograder.files import write_if_changed
from helpers.checking.model import Checks

STRUGGLING = 0.5
BANDS = 10


@dataclass(frozen=True)
class Difficulty:
    """One exercise: the class's mean share of its points, and how many ended in each way."""

    name: str
    share: float
    outcomes: Counter[str]


@dataclass(frozen=True)
class CommonMistake:
    exercise: str
    id: str
    explanation: str
    students: list[StudentGrade]


def write_report(class_grades: ClassGrades) -> Path:
    grades = class_grades.everyone()
    graded = [s for s in grades if s.result and s.result.status == "graded"]
    shares = {s.id: share for s in graded if (share := _share(s)) is not None}
    bands = Counter(min(max(int(share * BANDS + 1e-9), 0), BANDS - 1) for share in shares.values())
    html = page(
        "report.html",
        title=class_grades.built.entry.title,
        grades=grades,
        graded=graded,
        states=Counter(s.state for s in grades),
        late=sum(s.lateness.late for s in grades),
        median=median(shares.values()) if shares else None,
        bands=[bands[band] for band in range(BANDS)],
        exercises=_hardest_first(graded),
        mistakes=_commonest_first(graded, class_grades.built.checks),
        can_name_mistakes=bool(class_grades.built.checks),
        attention=_attention(grades, shares),
    )
    path = class_grades.course.root / "reports" / f"{class_grades.lesson}.html"
    write_if_changed(path, html.encode(errors="replace"))
    return path


def _share(grade: StudentGrade) -> float | None:
    """Return the share of the auto-graded points. With none of those, it waits for the marking."""
    marks = [mark for mark in grade.marks if not mark.question.by_hand] or grade.marks
    most = sum(mark.max_score for mark in marks)
    if not most or any(mark.score is None for mark in marks):
        return None
    return sum(mark.score or 0 for mark in marks) / most


def _hardest_first(graded: list[StudentGrade]) -> list[Difficulty]:
    shares: dict[str, list[float]] = defaultdict(list)
    outcomes: dict[str, Counter[str]] = defaultdict(Counter)
    for mark in (mark for grade in graded for mark in grade.marks):
        if mark.result and mark.max_score and mark.score is not None:
            shares[mark.name].append((mark.score or 0) / mark.max_score)
            outcomes[mark.name][mark.result.status] += 1
    exercises = [Difficulty(name, mean(shares[name]), outcomes[name]) for name in shares]
    return sorted(exercises, key=lambda exercise: exercise.share)


def _commonest_first(graded: list[StudentGrade], checks: dict[str, Checks]) -> list[CommonMistake]:
    made: dict[tuple[str, str], CommonMistake] = {}
    for grade in graded:
        for mark in grade.marks:
            if mark.result and (id := mark.result.mistake):
                if (mark.name, id) not in made:
                    known = {m.id: m.explanation for m in checks[mark.name].mistakes}
                    explanation = known.get(id, mark.result.message)
                    made[mark.name, id] = CommonMistake(mark.name, id, explanation, [])
                made[mark.name, id].students.append(grade)
    return sorted(made.values(), key=lambda mistake: -len(mistake.students))


def _attention(
    grades: list[StudentGrade], shares: dict[str, float]
) -> list[tuple[StudentGrade, list[str]]]:
    """Return those who need a person, with the causes: trouble with files first, absence last."""
    listed = []
    for grade in grades:
        causes = list(grade.attention)
        if (share := shares.get(grade.id, 1.0)) < STRUGGLING:
            causes.append(f"earned {share:.0%} of the exercises' points")
        if causes:
            listed.append((grade, causes))
    return sorted(listed, key=lambda row: (row[0].state == "absent", shares.get(row[0].id, -1)))
