"""Running the instructor's commands, and marking as the formgrader would."""

import csv
import json
import subprocess
import sys
from contextlib import redirect_stdout
from io import StringIO

from typer.main import get_command

from autograder.cli import app
from autograder.shipped.notebooks import solved_notebook

LESSON = "04_cost"
NOTEBOOK = f"{LESSON}.ipynb"


def nncourse(command, course, *args, lesson=LESSON):
    """Run a command in this process and return what it printed. A UserError is raised as it is."""
    words = [command, lesson, *map(str, args), "--course", str(course.root)]
    with redirect_stdout(StringIO()) as printed:
        get_command(app).main(words, standalone_mode=False)
    return printed.getvalue()


def nbgrader(course, *args, succeeds=True):
    done = subprocess.run(
        [sys.executable, "-m", "nbgrader", *args], cwd=course.root, capture_output=True, text=True
    )
    assert (done.returncode == 0) == succeeds, done.stderr
    return done.stdout + done.stderr


def notebook(**answers):
    return json.dumps(solved_notebook(LESSON, answers)).encode()


def write_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def files_in(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file()
    }


def set_settings(course, text):
    """Replace course.toml, and return the course as the next command would see it."""
    course.settings_file.write_text(f"format = 1\n{text}", encoding="utf-8")
    return course.open(course.root)


def mark(course, scores, comment=None, cell="written_answer"):
    """Enter manual scores, by student, through nbgrader's own interface."""
    from nbgrader.api import Gradebook

    with Gradebook(course.db_url, course.course_id) as gradebook:
        for student, score in scores.items():
            grade = gradebook.find_grade(cell, LESSON, LESSON, student)
            grade.manual_score, grade.needs_manual_grade = score, False
            if comment:
                gradebook.find_comment(cell, LESSON, LESSON, student).manual_comment = comment
        gradebook.db.commit()


def read_csv(path, key):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row[key]: row for row in csv.DictReader(file)}
