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
    with pytest.raises(UserError, match="not in format 1"):
        take({"a/b.ipynb": b""})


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
