import shutil
import tempfile
from pathlib import Path

import pytest

from autograder.classroom.course.setup import init_course
from autograder.classroom.folder import Course
from tests.support.classroom import LESSON, nncourse, read_csv, write_files


@pytest.fixture(scope="session")
def empty_course(tmp_path_factory):
    return init_course(tmp_path_factory.mktemp("empty") / "course", [LESSON])


@pytest.fixture
def course(empty_course, tmp_path):
    return Course.open(shutil.copytree(empty_course.root, tmp_path / "course"))


@pytest.fixture
def bring_in(course, tmp_path):
    """Import files and a roster's text, grade them, and return what the import printed."""

    def bring_in(files, roster=None):
        folder = Path(tempfile.mkdtemp(dir=tmp_path))
        options = []
        if roster:
            options = ["--roster", write_files(folder, {"r.csv": roster.encode()}) / "r.csv"]
        said = nncourse("import", course, write_files(folder / "in", files), *options)
        nncourse("grade", course)
        return said

    return bring_in


@pytest.fixture
def export(course, tmp_path):
    """Export and return the rows. What the command printed is left in `export.said`."""

    def export(*options, key="student"):
        export.said = nncourse("export", course, "--to", tmp_path / "out.csv", *options)
        return read_csv(tmp_path / "out.csv", key)

    return export
