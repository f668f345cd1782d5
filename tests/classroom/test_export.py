import json

import pytest

from autograder.classroom.lms.adapter import GradeUpload, Roster
from autograder.classroom.lms.systems import ADAPTERS
from autograder.errors import UserError
from autograder.shipped.masters import load
from tests.support.classroom import (
    LESSON,
    NOTEBOOK,
    mark,
    nncourse,
    notebook,
    set_settings,
    write_files,
)

CODE_POINTS = sum(load(LESSON).points.values())
CANVAS = "Student,ID,SIS User ID,SIS Login ID,Section,{}\n  Points Possible,,,,,{}\n{}"


def test_only_finished_marking_gives_a_total(course, bring_in, export):
    blank = course.release(LESSON).read_bytes()
    files = {
        f"blank/{NOTEBOOK}": blank,
        f"cut/{NOTEBOOK}": b"{",
        f"done/{NOTEBOOK}": notebook(written_answer="Hm"),
    }
    bring_in(files, "id,name\nblank,@B\ncut,-C\ndone,+D\n")
    rows = export()
    assert [(row["name"], row["status"], row["total"]) for row in rows.values()] == [
        ("'@B", "marked", "0"),
        ("'-C", "unreadable", ""),
        ("'+D", "not yet marked", ""),
    ]
    assert rows["cut"]["penalty"] == rows["done"]["written_answer"] == ""
    assert float(export("--no-written")["done"]["total"]) == CODE_POINTS

    mark(course, {"done": 1, "cut": 1})
    for name in load(LESSON).answers:
        assert export()["cut"]["total"] == ""
        mark(course, {"cut": 0.5}, cell=f"test_{name}")
    assert float(export()["cut"]["total"]) == 1 + 0.5 * len(load(LESSON).answers)

    nncourse("feedback", course)
    write_files(course.submitted("done", LESSON), {NOTEBOOK: blank})
    assert (export()["done"]["status"], export()["done"]["total"]) == ("not yet graded", "")
    nncourse("feedback", course)
    assert not list(course.feedback("done", LESSON).glob("*.html"))


def test_canvas_keeps_its_column_its_points_and_its_excusals(course, bring_in, export):
    files = {f"a_{id}_9{id}_{NOTEBOOK}": notebook() for id in (1, 2)}
    sheet = CANVAS.format("Homework (7),Quiz (8)", '"50,00",5', "A,1,,a,S,,\nB,2,,b,S,EX,")
    bring_in(files, sheet)
    options = ("--format", "canvas", "--no-written")
    assert float(export(*options, key="ID")["1"][LESSON]) == CODE_POINTS
    rows = export(*options, "--column", "homework", key="ID")
    assert {id: row["Homework (7)"] for id, row in rows.items()} == {"": "50", "1": "50"}
    with pytest.raises(UserError, match=r"Canvas has: Homework \(7\); Quiz"):
        export(*options, "--column", "Essay")
    with pytest.raises(UserError, match="did not come from Moodle"):
        export("--format", "moodle")


def test_a_moodle_number_is_not_taken_for_a_rosters_id(bring_in, export):
    files = {f"Ada Abara_1_assignsubmission_file/{NOTEBOOK}": notebook()}
    bring_in(files, 'id,name,email\n1,Bo Brandt,b@x.org\n2,"Abara, Ada",a@x.org')
    assert {id: (row["email"], row["status"] == "absent") for id, row in export().items()} == {
        "1": ("a@x.org", False),
        "roster 1": ("b@x.org", True),
    }
    rows = export("--format", "moodle", "--no-written", key="Identifier")
    assert {id: float(row["Grade"]) for id, row in rows.items()} == {"Participant 1": CODE_POINTS}


def test_times_from_the_exchange_and_from_the_settings(course, bring_in, export):
    files = {f"ada/{NOTEBOOK}": notebook(), "ada/timestamp.txt": b"2027-03-02 00:30:00.1 UTC"}
    bring_in(files)
    rules = 'timezone = "{}"\n[late]\npercent_per_day = 50\n[deadlines]\n4 = "2027-03-01 23:59"\n'
    for settings, days in {
        rules.format("UTC"): "1",
        rules.format("America/Chicago"): "0",
        rules.format("UTC") + '[handed_in.4]\nada = "2027-03-04 09:00"': "3",
    }.items():
        set_settings(course, settings)
        assert export()["ada"]["days_late"] == days
    set_settings(course, rules.format("UTC") + '[extensions.4]\nadda = "2027-03-04 09:00"')
    with pytest.raises(UserError, match="'adda' is no student's id"):
        export()


def test_a_canvas_id_is_not_taken_for_another_persons_place_on_a_roster(bring_in, export):
    files = {f"abaraada_1_90_{NOTEBOOK}": notebook(), f"nickname_3_91_{NOTEBOOK}": notebook()}
    bring_in(files, "id,name\n1,Bo Brandt\n2,Ada Abara\n3,Cy Costa")
    names = {id: row["name"] for id, row in export().items()}
    assert names == {"1": "Ada Abara", "3": "Cy Costa", "roster 1": "Bo Brandt"}


def test_no_grade_goes_to_a_namesake_or_under_another_systems_id(bring_in, export):
    names = {1: "Ada Abara", 2: "Ada Abara", 3: "Bo Brandt"}
    files = {f"{n}_{id}_assignsubmission_file/{NOTEBOOK}": notebook() for id, n in names.items()}
    bring_in(files, CANVAS.format("Lesson 4 (7)", 10, "Ada Abara,50,1,a,S,\nBo Brandt,51,2,b,S,"))
    rows = export("--format", "canvas", "--no-written", key="Student")
    assert {name.strip(): row["ID"] for name, row in rows.items()} == {
        "Points Possible": "",
        "Bo Brandt": "51",
    }
    assert "Left out, with no id in Canvas: 1, 2." in export.said
    assert '"Lesson 4 (7)"' in export.said


def test_work_that_came_by_email_before_the_download(course, bring_in, export):
    bring_in({"bo brandt.ipynb": notebook()})
    sheet = CANVAS.format("Lesson 4 (7)", 10, "Ada Abara,1,,a,S,\nBo Brandt,2,,b,S,")
    bring_in({f"abaraada_1_90_{NOTEBOOK}": notebook()}, sheet)
    assert export("--format", "canvas", "--no-written", key="ID").keys() == {"", "1", "2"}
    assert "by hand (1):\n  Bo Brandt" in nncourse("feedback", course)


def test_the_worked_one_of_two_canvas_uploads_is_graded(course, bring_in, export):
    blank = course.release(LESSON).read_bytes()
    bring_in({"ada_1_90_04_cost-1.ipynb": notebook(), "ada_1_91_04_cost.ipynb": blank})
    assert float(export("--no-written")["1"]["total"]) == CODE_POINTS


@pytest.mark.parametrize(
    "lesson, titles, chosen",
    [
        ("ps1", ["PS10", "Maps 1", "Quiz on PS1", "PS 1"], "PS 1 (7)"),
        ("ps1", ["PS10", "PS 1.5"], "ps1"),
        ("ps11", ["PS 1.1"], "ps11"),
        ("Problem Set 2", ["Problem Set 20", "Problem set 2: Loops"], "Problem set 2: Loops (7)"),
        ("hw-3", ["Lesson 3", "HW03 - Sums"], "HW03 - Sums (7)"),
        ("2027 exam", ["Lesson 20", "2027 Exam"], "2027 Exam (7)"),
        ("04_cost", ["Lesson 40", "Lesson 4"], "Lesson 4 (7)"),
        ("05_extra", ["Lesson 5"], "05_extra"),
    ],
)
def test_canvass_column_for_any_name(lesson, titles, chosen):
    canvas = ADAPTERS["canvas"]
    sheet = Roster("canvas", maxima={f"{title} (7)": "10" for title in titles})
    upload = GradeUpload(lesson, 10, [], canvas, sheet, "", [lesson, "05_chain_rule"])
    assert canvas.grade_rows(upload)[0][-1] == chosen


WORKSHEET = "Identifier,Full name,Maximum Grade,Last modified (grade)\nParticipant 1,A,100,-"


@pytest.mark.parametrize(
    "format, sheet, out_of",
    [
        ("canvas", None, "0"),
        ("canvas", CANVAS.format("Lesson 4 (7)", "0.00", "A,1,,a,S,"), "0"),
        ("canvas", CANVAS.format("Lesson 4 (7)", "10", "A,1,,a,S,"), "10"),
        ("moodle", None, "0"),
        ("moodle", WORKSHEET, "100"),
    ],
)
def test_a_lesson_worth_nothing(course, bring_in, export, format, sheet, out_of):
    source = json.loads(course.source(LESSON).read_bytes())
    for cell in source["cells"]:
        if "points" in cell["metadata"].get("nbgrader", {}):
            cell["metadata"]["nbgrader"]["points"] = 0
    course.source(LESSON).write_text(json.dumps(source))
    prefix = "a_1_90_" if format == "canvas" else "A_1_assignsubmission_file/"
    bring_in({prefix + NOTEBOOK: notebook()}, sheet)
    assert export("--no-written")["1"]["total"] == "0"
    if format == "canvas":
        rows = export("--format", format, "--no-written", key="ID")
        assert [list(row.values())[-1] for row in rows.values()] == [out_of, "0"]
    else:
        row = export("--format", format, "--no-written", key="Identifier")["Participant 1"]
        assert (row["Grade"], row["Maximum Grade"]) == ("0", out_of)
    assert ("nothing is scaled" in export.said) == (out_of != "0")
