import shutil

import pytest

from autograder.classroom.course.setup import init_course
from autograder.classroom.folder import Course
from tests.support.classroom import LESSON
from tests.support.instructor import Teacher


@pytest.fixture(scope="session")
def new_course(tmp_path_factory):
    return init_course(tmp_path_factory.mktemp("new") / "course", ["01_why_networks", LESSON])


@pytest.fixture
def course(new_course, tmp_path):
    return Course.open(shutil.copytree(new_course.root, tmp_path / "course"))


@pytest.fixture
def teacher(course):
    return Teacher(course, LESSON)
