"""Simulated submissions of one lesson, and grading them with no course folder."""

import io
import json
import subprocess
import sys
import time
import zipfile
from dataclasses import replace
from functools import cache

import pytest

from autograder.grading.intake.submission import Files
from autograder.grading.job import Job, grade
from autograder.grading.limits import Limits
from autograder.grading.program.template import templates_of
from autograder.shipped import masters
from autograder.shipped.lessons import built
from autograder.shipped.notebooks import solved_notebook, student_notebook
from autograder.shipped.reference import with_body

LESSON = "06_backpropagation"
FILE = f"{LESSON}.ipynb"
SECRET = 20270102
QUICK = Limits(sandbox=sys.platform == "linux", step_seconds=0.6)
WRONG_OUTPUT_DELTA = "return Y - H"

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="confinement takes Linux")


@cache
def release(lesson=LESSON):
    return json.dumps(student_notebook(lesson)).encode()


def blank(lesson=LESSON):
    return json.loads(release(lesson))


def solved(lesson=LESSON, **bodies):
    """Return a notebook with these bodies typed in, and our solutions elsewhere."""
    answers = {name: with_body(lesson, name, body) for name, body in bodies.items()}
    answers["written_answer"] = "My own words."
    return json.loads(json.dumps(solved_notebook(lesson, answers)))


def cell(notebook, cell_id):
    return next(cell for cell in notebook["cells"] if cell.get("id") == cell_id)


def code(source):
    return {
        "cell_type": "code",
        "metadata": {},
        "source": source,
        "outputs": [],
        "execution_count": None,
    }


def text(source):
    return {"cell_type": "markdown", "metadata": {}, "source": source}


def insert(notebook, *cells, after="setup"):
    place = notebook["cells"].index(cell(notebook, after)) + 1
    notebook["cells"][place:place] = cells
    return notebook


def stripped(notebook):
    for each in notebook["cells"]:
        each.pop("id", None)
        each["metadata"] = {}
    notebook["metadata"], notebook["nbformat_minor"] = {}, 0
    return notebook


def saved(notebook):
    return notebook if isinstance(notebook, bytes) else json.dumps(notebook, indent=1).encode()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, saved(content))
    return buffer.getvalue()


def job_for(files, lesson=LESSON, **limits):
    contents = {name: saved(content) for name, content in files.items()}
    return Job(Files(contents), built(lesson, SECRET), replace(QUICK, **limits))


def grade_files(files, lesson=LESSON, **limits):
    return grade(job_for(files, lesson, **limits)).result


def grade_notebook(notebook, lesson=LESSON, **limits):
    return grade_files({f"{lesson}.ipynb": notebook}, lesson, **limits)


def lost(result):
    """Return the status of each exercise that has less than full marks."""
    assert result.status == "graded", result.notes
    return {name: e.status for name, e in result.exercises.items() if e.score < e.max_score}


def written(result, lesson=LESSON):
    return result.answers.get(f"{lesson}/written_answer", "")


def template(lesson=LESSON):
    return templates_of(built(lesson, SECRET))[0]


def full_marks(lesson=LESSON):
    return sum(masters.load(lesson).points.values())


def submit(course, student, files, lesson=LESSON):
    folder = course.submitted(student, lesson)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(saved(content))
    return folder


def grade_command(course, *options):
    command = [sys.executable, "-m", "autograder", "grade", LESSON, "--course", str(course.root)]
    return [*command, *options]


def run_grade(course, *options):
    """Return what `nncourse grade --json` says of each student."""
    done = subprocess.run(grade_command(course, "--json", *options), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)["students"]


def set_points(path, cell_id, points):
    notebook = json.loads(path.read_bytes())
    cell(notebook, cell_id)["metadata"]["nbgrader"]["points"] = points
    path.write_bytes(saved(notebook))


def open_gradebook(course):
    from nbgrader.api import Gradebook

    return Gradebook(course.db_url, course.course_id)


def gradebook_scores(course):
    """Return every cell's automatic score by student, as nbgrader itself reads them."""
    with open_gradebook(course) as gradebook:
        return {
            work.student.id: {grade.name: grade.auto_score for grade in work.notebooks[0].grades}
            for work in gradebook.assignment_submissions(LESSON)
        }


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "waited too long"
        time.sleep(0.01)
    return found
