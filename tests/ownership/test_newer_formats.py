"""A stored file from a newer release is refused with the cause, and is left as it is."""

import json
import subprocess
import sys

import pytest

from autograder import study
from helpers.formats import NewerFormat
from tests.support.classroom import LESSON, write_files


def make_newer(path):
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"format": 99}))
    return path.read_bytes()


@pytest.mark.parametrize(
    "name",
    [f"results/{LESSON}/ada.json", f"editions/{LESSON}/built.json", f"imports/{LESSON}.json"],
)
def test_in_a_course(teacher, tmp_path, name):
    work = {"ada.ipynb": json.dumps(teacher.solved()).encode()}
    teacher.run("import", write_files(tmp_path / "in", work))
    teacher.grade()
    newer = make_newer(teacher.course.root / name)
    with pytest.raises(NewerFormat, match="has format 99"):
        teacher.run("grade", "--force")
        teacher.export()
    assert (teacher.course.root / name).read_bytes() == newer


def test_in_settings_before_any_unknown_name(course):
    course.settings_file.write_text("format = 2\nnew_setting = 1")
    command = [sys.executable, "-m", "autograder", "grade", "4", "--course", course.root]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 2 and "has format 2" in done.stderr and "Traceback" not in done.stderr


def test_in_a_notebook(teacher):
    work = teacher.solved()
    work["metadata"]["nncourse"]["format"] = 2
    teacher.receive("ada", work)
    graded = teacher.grade()["ada"]
    assert graded["status"] == "unreadable" and "has format 2" in graded["notes"][0]
    with teacher.editing() as source:
        source["metadata"]["nncourse"]["format"] = 2
    with pytest.raises(NewerFormat, match="has format 2"):
        teacher.run("build")


def test_in_a_study_folder(tmp_path):
    study.update_folder(tmp_path)
    record = b'{"format": 3, "status": "passed", "source": "", "uses": []}'
    write_files(tmp_path, {".nncourse/weighted_sum.json": record})
    with pytest.raises(NewerFormat, match="weighted_sum.json has format 3"):
        study.first_unfinished(tmp_path)
    code = "from helpers import check\ndef weighted_sum(*args): return 0\ncheck(weighted_sum)"
    said = subprocess.check_output([sys.executable, "-X", "utf8", "-c", code], cwd=tmp_path)
    assert b"Progress not saved" in said and b"is not right yet" in said
    assert (tmp_path / ".nncourse/weighted_sum.json").read_bytes() == record
    make_newer(tmp_path / study.DELIVERED)
    with pytest.raises(NewerFormat, match="has format 99"):
        study.update_folder(tmp_path)
