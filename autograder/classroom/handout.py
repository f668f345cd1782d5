"""Hands a lesson out, once it gives away nothing that students are still working on."""

import json
import re
import tempfile
import zipfile
from datetime import UTC, datetime
from pathlib import Path

from nbformat import reads
from nbformat.v4 import new_code_cell

from autograder.authoring.masters import lesson_names, load
from autograder.authoring.notebooks import prove_release
from autograder.authoring.wheel import build_student_wheel
from autograder.classroom.course.policy import read_policy
from autograder.classroom.folder import SETTINGS_FILE, Course
from autograder.classroom.pages.rendering import page
from autograder.errors import UserError

INSTALL_CELL = """\
# On Colab, upload {wheel} first: use the folder icon on the left.
# This cell installs it, unless that has been done.
from importlib.util import find_spec

if not find_spec("helpers"):
    %pip install --quiet ./{wheel}"""


def require_releasable(course: Course, lesson: str, reveal: bool, options: str = "") -> None:
    """Raise if the release leaks its own solutions, or unless `reveal`, those of an open lesson."""
    text = "\n".join(cell["source"] for cell in course.released_cells(lesson))
    prove_release(lesson, reads(course.release(lesson).read_text(encoding="utf-8"), as_version=4))
    policy, still_open = read_policy(course), []
    defined = set(re.findall(r"^def (\w+)", text, re.MULTILINE))
    for earlier in (name for name in lesson_names() if name < lesson):
        closes = policy.closes(earlier)
        shown = ", ".join(name for name in load(earlier).answers if name in defined)
        if shown and (closes is None or closes > datetime.now(UTC)):
            state = f"is open until {closes:%Y-%m-%d %H:%M %Z}" if closes else "has no deadline"
            still_open.append(f"  {earlier} {state} ({shown})")
    if still_open and not reveal:
        raise UserError(
            "\n".join(
                [f"{lesson} holds the solutions of lessons that are still open:", *still_open]
            )
            + f"\nWait for their deadlines in {SETTINGS_FILE}, or say that you mean it: "
            f"nncourse handout {lesson} {options}--reveal"
        )


def write_handout(course: Course, lesson: str, reveal: bool) -> Path:
    """Write one zip with the notebook, the student wheel and how to start."""
    require_releasable(course, lesson, reveal)
    path = course.root / "handouts" / f"{lesson}.zip"
    path.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        wheel = build_student_wheel(Path(scratch))
        notebook = json.loads(course.release(lesson).read_bytes())
        install = INSTALL_CELL.format(wheel=wheel.name)
        notebook["cells"].insert(
            1, new_code_cell(install, id="install", metadata={"tags": ["demo"]})
        )
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(f"{lesson}/{lesson}.ipynb", json.dumps(notebook, indent=1))
            readme = page("handout.txt", lesson=lesson, wheel=wheel.name)
            archive.writestr(f"{lesson}/README.txt", readme)
            archive.write(wheel, f"{lesson}/{wheel.name}", zipfile.ZIP_STORED)
    return path
