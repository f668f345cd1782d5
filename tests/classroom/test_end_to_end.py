"""The path of docs/instructor.md: a messy download in, and files that the LMS takes out."""

import re
import zipfile
from datetime import datetime

import pytest

from autograder.classroom.people import Person
from autograder.classroom.simulation import demo
from autograder.classroom.simulation.students import simulate, simulated_person, zipped
from autograder.grading.results import read_results
from autograder.shipped.masters import load
from tests.support.classroom import LESSON, NOTEBOOK, mark, nncourse, read_csv, set_settings

SETTINGS = """timezone = "Europe/London"
[late]
percent_per_day = 10
[deadlines]
04_cost = "2027-03-01 23:59"
[extensions.04_cost]
"{excused}" = "2027-03-08 23:59"
"""


@pytest.mark.parametrize("lms", ["canvas", "moodle"])
def test_from_a_messy_download_to_files_ready_for_upload(course, tmp_path, lms):
    students = simulate(LESSON, 30)
    readable = [student for student in students if student.readable]
    excused, charged, *_ = (student for student in readable if student.late)
    unmarked = next(student for student in readable if not student.late)
    people = [*map(simulated_person, range(30)), Person("2001", "=Absent =<i>Simulated")]
    if lms == "canvas":
        files, sheet = demo.canvas_download(students), demo.canvas_gradebook(people)
        files[f"earlier_1001_5_{NOTEBOOK}"] = course.release(LESSON).read_bytes()
    else:
        files = demo.moodle_download(students)
        sheet = demo.moodle_worksheet(people, students, datetime(2027, 3, 1, 23, 59))
    files |= {".DS_Store": b"", "__MACOSX/._x": b"", "stray.ipynb": b"{}"}
    download, roster, upload = (tmp_path / name for name in ("in.zip", "sheet.csv", "upload.csv"))
    download.write_bytes(zipped(files))
    roster.write_bytes(sheet)

    nncourse("handout", course, "--reveal")
    said = nncourse("import", course, download, "--roster", roster)
    assert f"{lms.title()} download. Students: 30 new" in said
    assert "stray.ipynb was not imported" in said and "(2001)" in said
    settings = SETTINGS.format(excused=f"simulated{excused.id}@example.org")
    if lms == "canvas":
        settings += "[handed_in.04_cost]\n"
        settings += "".join(f'{s.id} = "2027-03-03 05:59"\n' for s in students if s.late)
    set_settings(course, settings)
    nncourse("grade", course)
    marked = [student for student in readable if student is not unmarked]
    mark(course, {student.id: 1.5 for student in marked}, comment="Say why $z$ matters.")
    for command in ("report", "feedback"):
        nncourse(command, course)
    nncourse("export", course, "--to", tmp_path / "all.csv")
    nncourse("export", course, "--to", upload, "--format", lms)

    results, points = read_results(course.root, LESSON), load(LESSON).points
    in_full = read_csv(tmp_path / "all.csv", "student")
    out_of = float(in_full["1001"]["max_score"])
    if lms == "canvas":
        rows = read_csv(upload, "ID")
        (column,) = list(rows[""])[5:]
        assert list(rows[""].values()) == ["    Points Possible", "", "", "", "", "100"]
        assert column.endswith("(504)")
        grades = {id: row[column] for id, row in rows.items() if id}
    else:
        rows = read_csv(upload, "Identifier")
        assert {"Grade", "Last modified (grade)"} <= rows["Participant 2001"].keys()
        grades = {
            id.removeprefix("Participant "): r["Grade"] for id, r in rows.items() if r["Grade"]
        }
    assert grades.keys() == {student.id for student in marked}
    for student in marked:
        exercises = results[student.id].exercises
        assert {n for n in points if exercises[n].status != "passed"} == student.mistakes.keys()
        days = 2 if student.late and student is not excused else 0
        total = (results[student.id].score + 1.5) * (1 - days / 10)
        assert float(in_full[student.id]["total"]) == pytest.approx(total, abs=0.011)
        assert float(grades[student.id]) == pytest.approx(100 * total / out_of, abs=0.1)
    without = {id: row["status"] for id, row in in_full.items() if not row["total"]}
    assert without == {
        unmarked.id: "not yet marked",
        "1008": "unreadable",
        "1028": "missing",
        "2001": "absent",
    }
    assert in_full["2001"]["name"].startswith("'=")

    with zipfile.ZipFile(course.root / "uploads" / f"{LESSON}_feedback.zip") as archive:
        pages = {
            _owner(lms, name, files): archive.read(name).decode() for name in archive.namelist()
        }
    assert pages.keys() == {student.id for student in students}
    for student in marked:
        page = pages[student.id]
        assert f"Simulated answer {student.id}" in page and "Say why" in page
        assert all(f"<b>{id}</b>" in page for id in student.mistakes.values() if id != "blank")
    assert "% of the points earned" in pages[charged.id]
    assert "% of the points earned" not in pages[excused.id]

    report = (course.root / "reports" / f"{LESSON}.html").read_text(encoding="utf-8")
    assert "30 of 31" in report and "is a PDF" in report and "&lt;i&gt;Simulated" in report
    made = [pair for s in readable for pair in s.mistakes.items() if pair[1] != "blank"]
    first = re.search(r"<b>(\d+)</b></td>\s*<td.*?<code>(\w+)</code>.*?soft\">(.*?)<", report)
    assert int(first[1]) == made.count((first[2], first[3])) == max(map(made.count, made))

    set_settings(course, "")
    nncourse("export", course, "--to", tmp_path / "all.csv")
    lenient = read_csv(tmp_path / "all.csv", "student")[charged.id]
    assert float(lenient["total"]) == pytest.approx(results[charged.id].score + 1.5)


def _owner(lms, name, downloaded):
    """Return whom the LMS would give an uploaded page to, by the rules in its source."""
    if lms == "canvas":
        user, attachment = [piece for piece in name.split("_") if piece.isdigit()][:2]
        assert any(f"_{user}_{attachment}_" in file for file in downloaded)
        return user
    _, participant, kind, plugin, *_ = name.split("/")[0].split("_", 4)
    assert (kind, plugin) == ("assignsubmission", "file")
    return participant
