import json
import tempfile
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.classroom.lms import archives, download
from autograder.classroom.lms.importing import import_work
from autograder.classroom.simulation.students import zipped
from autograder.errors import UserError
from helpers.formats import NewerFormat
from tests.support.classroom import LESSON, NOTEBOOK, files_in, nncourse, write_files


@pytest.fixture
def take(course, tmp_path):
    def take(files, **options):
        path = tmp_path / "download.zip"
        path.write_bytes(zipped(files))
        return import_work(course, LESSON, path, **options)

    return take


def submitted(course):
    found = files_in(course.root / "submitted")
    return {name.replace(f"/{LESSON}/", "/", 1): content for name, content in found.items()}


def add_assignment(course, name, *files):
    write_files(course.root / "source" / name, dict.fromkeys(files, b"{}"))


LAYOUTS = {
    "canvas": ("doejane_17_900_04_cost.ipynb", "canvas", f"17/{NOTEBOOK}"),
    "late": ("doejane_LATE_17_900_my_1_2_x.ipynb", "canvas", "17/my_1_2_x.ipynb"),
    "again": ("doejane_17_900_04_cost-2.ipynb", "canvas", f"17/{NOTEBOOK}"),
    "module": ("doejane_17_900_tools-1.py", "canvas", "17/tools.py"),
    "script": ("王小明_17_900_作业.ipynb", "canvas", "17/作业.ipynb"),
    "no name": ("_17_900_a.ipynb", "canvas", "17/a.ipynb"),
    "digit first": ("2pac_17_900_a.ipynb", "canvas", "17/a.ipynb"),
    "anonymous": ("LATE_anon_x7Yq2_900_a.ipynb", "canvas", "anon_x7Yq2/a.ipynb"),
    "typed": ("doejane_17_text.html", "canvas", "17/text.html"),
    "wrapped": ("submissions/doejane_17_900_a.ipynb", "canvas", "17/a.ipynb"),
    "forged time": ("doejane_17_900_timestamp.txt", "canvas", "17/student_timestamp.txt"),
    "moodle": ("Jane Doe_17_assignsubmission_file/a/b.ipynb", "moodle", "17/a/b.ipynb"),
    "old moodle": ("Jane Doe_17_assignsubmission_file_/b.ipynb", "moodle", "17/b.ipynb"),
    "flat moodle": ("نور حداد_17_assignsubmission_file_1_2_b.ipynb", "moodle", "17/1_2_b.ipynb"),
    "folders": (f"ada/{NOTEBOOK}", "plain", f"ada/{NOTEBOOK}"),
    "nbgrader's": (f"ada/{LESSON}/{NOTEBOOK}", "plain", f"ada/{NOTEBOOK}"),
    "named files": (f"ada_{NOTEBOOK}", "plain", f"ada/ada_{NOTEBOOK}"),
    "with a year": (f"ada_2027_{NOTEBOOK}", "plain", f"ada_2027/ada_2027_{NOTEBOOK}"),
    "windows": ("ada\\work.ipynb", "plain", "ada/work.ipynb"),
}


@pytest.mark.parametrize("name, lms, stored", LAYOUTS.values(), ids=LAYOUTS)
def test_layouts_are_recognised(course, take, name, lms, stored):
    assert take({name: b"work"}).download.lms == lms
    assert submitted(course) == {stored: b"work"}


def test_a_folder_around_the_class_and_a_zip_around_the_download(course, take, tmp_path):
    folder = write_files(tmp_path / "in", {f"week 4/{s}/{NOTEBOOK}": b"x" for s in ("a", "b")})
    import_work(course, LESSON, folder)
    take({"submissions.zip": zipped({"doe_17_900_work.zip": b"left packed"})})
    assert sorted(submitted(course)) == ["17/work.zip", f"a/{NOTEBOOK}", f"b/{NOTEBOOK}"]


def test_every_file_is_accounted_for_and_a_second_import_changes_nothing(course, take):
    files = {
        "doe_17_900_04_cost.ipynb": b"first try",
        "doe_17_950_04_cost-1.ipynb": b"second try",
        "roe_18_901_early.ipynb": b"on time",
        "roe_LATE_18_960_late.ipynb": b"late",
        "__MACOSX/._doe_17_900_04_cost.ipynb": b"",
        "stray.ipynb": b"whose?",
    }
    done = take(files)
    assert submitted(course) == {
        f"17/900_{NOTEBOOK}": b"first try",
        f"17/{NOTEBOOK}": b"second try",
        "18/late.ipynb": b"late",
    }
    assert [line.split("\t")[0] for line in done.log.read_text().splitlines()] == sorted(files)
    assert done.download.problems == [
        "stray.ipynb was not imported: its name does not say whose it is"
    ]
    before = files_in(course.root)
    assert dict(take(files).students) == {"unchanged": ["17", "18"]}
    assert files_in(course.root) == before


@pytest.mark.parametrize(
    "old, new",
    [
        ("d_17_900_a.ipynb", "d_17_950_b.ipynb"),
        ("D_17_assignsubmission_file/a.ipynb", "D_17_assignsubmission_file/b.ipynb"),
    ],
)
def test_a_resubmission_wins_whatever_is_imported_later_and_nothing_is_lost(course, take, old, new):
    take({old: b"old"})
    assert dict(take({new: b"new"}).students) == {"resubmitted": ["17"]}
    assert dict(take({old: b"old"}).students) == {"older": ["17"]}
    assert submitted(course) == {"17/b.ipynb": b"new"}
    take({old: b"old"}, older=True)
    assert submitted(course) == {"17/a.ipynb": b"old"}
    assert sorted(files_in(course.root / "superseded").values()) == [b"new", b"old"]


def test_work_sent_by_email_joins_the_lms_class(course, take, tmp_path):
    roster = tmp_path / "roster.csv"
    roster.write_text("ID,Name\n17,Jane Doe\n18,Rick Roe\n19,Al Away\n")
    take({"doejane_17_900_a.ipynb": b"x"}, roster=roster)
    said = nncourse("import", course, write_files(tmp_path / "mail", {"roe_rick.ipynb": b"y"}))
    assert course.students(LESSON) == ["17", "18"]
    assert "Handed in nothing (1):\n  Al Away (19)" in said
    with pytest.raises(UserError, match="'nobody' fits 0"):
        take({"nobody.ipynb": b"z"})
    with pytest.raises(UserError, match="could mix students up"):
        take({"A_17_assignsubmission_file/a.ipynb": b"z"})


def test_importing_a_download_again_keeps_the_replacement_that_came_by_email(course, take):
    take({"doe_17_900_a.ipynb": b"damaged"})
    take({"17.ipynb": b"whole"})
    assert dict(take({"doe_17_900_a.ipynb": b"damaged"}).students) == {"older": ["17"]}
    assert submitted(course) == {"17/17.ipynb": b"whole"}


def test_the_newest_upload_counts_after_canvas_has_dropped_the_late_flag(course, take):
    take({"monday/doe_LATE_17_900_a.ipynb": b"old", "friday/doe_17_950_b.ipynb": b"new"})
    assert submitted(course) == {"17/b.ipynb": b"new"}


@pytest.mark.parametrize("name", ["Bo Brandt", "2", "555"])
def test_work_sent_by_email_never_takes_a_rosters_id_for_moodles(course, take, tmp_path, name):
    roster = tmp_path / "roster.csv"
    roster.write_text("ID,Name\n1,Ada Abara\n2,Bo Brandt\n")
    take({"Ada Abara_17_assignsubmission_file/a.ipynb": b"x"}, roster=roster)
    with pytest.raises(UserError, match="class list from Moodle"):
        take({f"{name}.ipynb": b"y"})
    assert course.students(LESSON) == ["17"]


def test_another_lessons_download_replaces_nothing(course, take):
    add_assignment(course, "05_chain_rule", "05_chain_rule.ipynb")
    take({f"a_{id}_90{id}_{NOTEBOOK}": b"mine" for id in (1, 2, 3)})
    with pytest.raises(UserError, match="named after 05_chain_rule"):
        take({f"a_{id}_95{id}_05_chain_rule.ipynb": b"next" for id in (1, 2, 3)})
    assert set(submitted(course).values()) == {b"mine"}
    assert take({"a_1_991_05_chain_rule.ipynb": b"misnamed"}).students["resubmitted"] == ["1"]


def test_moodles_worksheet_must_be_the_assignments_own(take, tmp_path):
    sheet = tmp_path / "sheet.csv"
    sheet.write_text(
        "Identifier,Full name,Last modified (submission),Last modified (grade)\n"
        "Participant 17,Ada,2027-03-01 10:00,-"
    )
    with pytest.raises(UserError, match="numbers them afresh"):
        take({"Ada_55_assignsubmission_file/a.ipynb": b"1"}, roster=sheet)
    name = "Ada_17_assignsubmission_file/a.ipynb"
    assert not take({name: b"1"}, roster=sheet).download.problems
    with pytest.raises(UserError, match="numbers them afresh"):
        take({"Ada_55_assignsubmission_file/a.ipynb": b"1"})


def test_utf8_names_in_a_zip_that_does_not_say_so(course, tmp_path):
    path = tmp_path / "mac.zip"
    path.write_bytes(zipped({"ZoXX/a.ipynb": b"x"}).replace(b"ZoXX", "Zoë".encode()))
    import_work(course, LESSON, path)
    assert course.students(LESSON) == ["Zoë"]


def test_paths_links_and_large_files_are_refused_by_name(course, tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "MAX_FILE_BYTES", 100)
    monkeypatch.setattr(download, "MAX_STUDENT_BYTES", 150)
    path, own = tmp_path / "download.zip", "A_1_assignsubmission_file"
    with zipfile.ZipFile(path, "w") as archive:
        link = zipfile.ZipInfo(f"{own}/link.ipynb")
        link.external_attr = 0o120777 << 16
        archive.writestr(link, "../../../source")
        archive.writestr(f"{own}/../../../../out.txt", "x")
        for name, size in {"big": 101, "a": 80, "b": 90}.items():
            archive.writestr(f"{own}/{name}", "x" * size)
    problems = "\n".join(import_work(course, LESSON, path).download.problems)
    for cause in ("it is a link", "leads out", "big was not imported: it is larger", "files pass"):
        assert cause in problems
    assert list(submitted(course)) == ["1/a"]
    assert sorted(item.name for item in tmp_path.iterdir()) == ["course", "download.zip"]


def test_bad_downloads_are_refused_with_the_cause(course, take, tmp_path):
    (tmp_path / "cut.zip").write_bytes(zipped({"a/b.ipynb": b"x"})[:40])
    with pytest.raises(UserError, match="nor a whole zip"):
        import_work(course, LESSON, tmp_path / "cut.zip")
    with pytest.raises(UserError, match="holds no student's work"):
        take({"notes.txt": b""})
    with pytest.raises(UserError, match="would share a folder"):
        take({"Ada/a.ipynb": b"1", "ada/a.ipynb": b"2"})
    assert not (course.root / "submitted").exists()
    write_files(course.root, {f"imports/{LESSON}.json": json.dumps({"format": 2}).encode()})
    with pytest.raises(NewerFormat, match="has format 2, and this nncourse reads format 1"):
        take({"a/b.ipynb": b""})


OWN_FILES = ("problem1.ipynb", "problem2.ipynb", "data.csv")


@pytest.fixture
def take_own(course, tmp_path):
    """Import files by these names, and return the source of each stored file by student/path."""

    def take_own(assignment, names):
        path = tmp_path / "download.zip"
        path.write_bytes(zipped({name: name.encode() for name in names}))
        assert not import_work(course, assignment, path).download.problems
        return {
            f"{student}/{file}": content.decode()
            for student in course.students(assignment)
            for file, content in files_in(course.submitted(student, assignment)).items()
        }

    return take_own


@pytest.mark.parametrize("students", [["17"], ["17", "18"]])
@pytest.mark.parametrize("name", ["ps1", "Problem Set 2", "hw-3", "9"])
@pytest.mark.parametrize(
    "layout",
    [
        "{id}/{name}/{stem}.{kind}",
        "{id}/{stem}.{kind}",
        "doe_{id}_90{number}_{stem}.{kind}",
        "doe_{id}_90{number}_{stem}-1.{kind}",
        "Jane Doe_{id}_assignsubmission_file/{stem}.{kind}",
    ],
)
def test_an_instructors_assignment_in_each_layout(course, take_own, layout, name, students):
    add_assignment(course, name, *OWN_FILES)
    expected = {
        f"{id}/{stem}.{kind}": layout.format(id=id, name=name, number=number, stem=stem, kind=kind)
        for id in students
        for number, (stem, kind) in enumerate(file.split(".") for file in OWN_FILES)
    }
    assert take_own(name, expected.values()) == expected


def test_loose_notebooks_make_one_student(course, take_own):
    add_assignment(course, "ps1", *OWN_FILES, "problem10.ipynb")
    expected = {
        "ada/problem1.ipynb": "ada_problem1.ipynb",
        "ada/problem2.ipynb": "ada_problem2.ipynb",
        "ada/problem10.ipynb": "ada_problem10.ipynb",
        "bo/problem1.ipynb": "ps1-problem1-bo.ipynb",
        "ps123/problem2.ipynb": "ps123_ps1_problem2.ipynb",
        "phelps1/phelps1.zip": "phelps1.zip",
    }
    assert take_own("ps1", expected.values()) == expected


def test_a_short_name_is_not_found_in_a_students(course, take_own):
    add_assignment(course, "a", "a.ipynb")
    assert take_own("a", ["all/ada/a.ipynb", "all/al/a.ipynb"]).keys() == {
        "ada/a.ipynb",
        "al/a.ipynb",
    }


def test_the_instructors_numbers_are_not_taken_for_canvass(course, take_own):
    add_assignment(course, "hw-3", "hw.ipynb", "hw-3.ipynb", "tools-2.py")
    names = ["d_1_90_hw.ipynb", "d_1_91_hw-3.ipynb", "d_1_92_tools-2.py", "e_2_93_hw-3-1.ipynb"]
    stored = ["1/hw.ipynb", "1/hw-3.ipynb", "1/tools-2.py", "2/hw-3.ipynb"]
    assert take_own("hw-3", names) == dict(zip(stored, names, strict=True))

    files = ("ex_1_2_sums.ipynb", "run_1_2_a.csv", "run_1_3_a.csv")
    add_assignment(course, "ps1", *files)
    names = [f"ada/{file}" for file in files]
    assert take_own("ps1", names).keys() == set(names)


def test_other_assignments_in_nbgraders_folder_are_left_out(course, take_own):
    for name in ("ps1", "ps10"):
        add_assignment(course, name, *OWN_FILES)
    names = ["ada/ps1/problem1.ipynb", "ada/ps10/problem1.ipynb", "bo/ps10/problem1.ipynb"]
    assert take_own("ps1", names) == {"ada/problem1.ipynb": names[0]}


@pytest.mark.parametrize(
    "name, files, mistaken_for",
    [
        ("ps1", ["ps10.ipynb"], "ps10"),
        ("ps10", ["ps1.ipynb"], "ps1"),
        ("ps1", ["ps10_problem1.ipynb"], "ps10"),
        ("ps1", ["ps10/problem1.ipynb"], "ps10"),
        ("ps1", ["essay.ipynb"], "hw-3"),
        ("hw", ["hw-3.ipynb"], "hw-3"),
        ("ps10", ["ps10.ipynb"], None),
        ("ps10", ["problem1.ipynb", "ps1_results.csv"], None),
        ("ps10", ["steps1.ipynb", "pathways.ipynb"], None),
        ("hw-3", ["hw-3.ipynb"], None),
    ],
)
def test_which_assignment_a_download_is_named_after(course, take_own, name, files, mistaken_for):
    for each, notebook in {
        "ps1": "problem1",
        "ps10": "problem1",
        "hw": "hw",
        "hw-3": "essay",
    }.items():
        add_assignment(course, each, f"{notebook}.ipynb")
    names = [f"{student}/{file}" for student in ("ada", "bo", "cy") for file in files]
    if mistaken_for:
        with pytest.raises(UserError, match=f"named after {mistaken_for}, not {name}"):
            take_own(name, names)
    else:
        assert take_own(name, names).keys() == set(names)


def test_an_assignment_called_roster_leaves_the_class_list_alone(course, take, take_own, tmp_path):
    roster = write_files(tmp_path, {"r.csv": b"id,name\nada,Ada\nbo,Bo"}) / "r.csv"
    import_work(course, LESSON, roster)
    add_assignment(course, "roster", "names.ipynb")
    take_own("roster", ["ada/names.ipynb"])
    assert [person.id for person in take({f"ada/{NOTEBOOK}": b"x"}).absent] == ["bo"]


PIECES = st.sampled_from(
    [
        "..",
        ".",
        "",
        "a",
        "A",
        "C:",
        "é" * 150,
        "x.ipynb",
        "d_1_2_f",
        "D_3_assignsubmission_file",
        "*",
    ]
)


@settings(max_examples=60)
@given(st.sets(st.lists(PIECES, min_size=1, max_size=4).map("/".join), min_size=1, max_size=6))
def test_any_names_stay_inside_the_course_and_are_accounted_for(empty_course, names):
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch, "deep", "down", "course")
        write_files(
            root, {n: (empty_course.root / n).read_bytes() for n in ("course.toml", "gradebook.db")}
        )
        files = {name: name.encode() for name in names if name and not name.endswith("/")}
        source = write_files(Path(scratch), {"in.zip": zipped(files)}) / "in.zip"
        try:
            done = import_work(empty_course.open(root), LESSON, source)
        except UserError:
            assert not (root / "submitted").exists()
            return
        assert len(done.download.fates) == len(files)
        stored = [fate for fate in done.download.fates if "\tsubmitted/" in fate]
        assert len(files_in(root / "submitted")) == len(stored)
        assert [n for n in files_in(Path(scratch)) if not n.startswith("deep/down/course/")] == [
            "in.zip"
        ]
