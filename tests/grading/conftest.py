import shutil

import pytest

from autograder.classroom.course.setup import init_course
from autograder.classroom.folder import Course
from autograder.grading.execution.launchers import close_launchers
from tests.support.submissions import LESSON, QUICK


@pytest.fixture(scope="session", autouse=True)
def _no_server_outlives_the_tests():
    yield
    close_launchers()


@pytest.fixture(scope="session")
def empty_course(tmp_path_factory):
    course = init_course(tmp_path_factory.mktemp("empty") / "course", [LESSON])
    if not QUICK.sandbox:
        course.settings_file.write_text("format = 1\nsandbox = false\n")
    return course.root


@pytest.fixture
def new_course(empty_course, tmp_path):
    """Make courses that all have one secret."""
    return lambda name: Course.open(shutil.copytree(empty_course, tmp_path / name))


@pytest.fixture
def course(new_course):
    return new_course("course")
