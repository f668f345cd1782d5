"""Writes what a JupyterHub for one course needs: its configuration and the student wheel."""

import json
import re
from importlib.resources import files
from pathlib import Path

from autograder.classroom.folder import COURSE_ID, FORMAT, Course
from autograder.classroom.handout import write_wheel
from autograder.classroom.keeping import read_json
from autograder.content.wheel import NAME, build_student_wheel
from autograder.errors import UserError
from autograder.files import write_if_changed

NBGRADER_CONFIG = """\
c = get_config()
c.CourseDirectory.course_id = {course!r}
c.Exchange.root = {exchange!r}
# For the Validate button: demonstrations are no test, and some train for minutes.
c.Execute.skip_cells_with_tag = "demo"
c.Execute.timeout = 300
"""
INSTRUCTORS_TOOLS = ("formgrader", "course-list", "create-assignment")


def write_hub(folder: Path, instructor: str, group: str, course: Course | None = None) -> Path:
    """Write the files, keeping a configuration that is already there. Return the wheel.

    A release brings its own checks, so the wheel has only those that `course` has handed out.
    """
    for name in (instructor, group):
        if not re.fullmatch(r"[a-z_][a-z0-9_.-]*", name):
            raise UserError(f"{name!r} is not the name of a system account or group.")
    folder = folder.resolve()
    read_json(folder / "hub.json")  # A newer format is refused, and not overwritten.
    if not (folder / "jupyterhub_config.py").exists():
        shipped = files(__name__) / "jupyterhub_config.py"
        write_if_changed(folder / "jupyterhub_config.py", shipped.read_bytes())
    nbgrader = NBGRADER_CONFIG.format(course=COURSE_ID, exchange=str(folder / "exchange"))
    write_if_changed(folder / "config" / "nbgrader_config.py", nbgrader.encode())
    hidden = {f"@jupyter/nbgrader:{tool}": True for tool in INSTRUCTORS_TOOLS}
    settings = {
        "hub.json": {
            "format": FORMAT,
            "instructor": instructor,
            "students": group,
            "course": COURSE_ID,
        },
        "config/students/labconfig/page_config.json": {"disabledExtensions": hidden},
    }
    for path, content in settings.items():
        write_if_changed(folder / path, json.dumps(content, indent=1).encode())
    wheel = write_wheel(course, folder) if course else build_student_wheel(folder, {})
    for older in set(folder.glob(f"{NAME}-*.whl")) - {wheel}:
        older.unlink()
    return wheel
