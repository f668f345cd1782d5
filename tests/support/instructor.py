"""An instructor who edits a lesson's source, and simulated students who hand it in."""

import json
import re
import shutil
import zipfile
from contextlib import contextmanager
from pathlib import Path

import nbgrader
from nbgrader.api import Gradebook

from autograder.shipped.build import CHECKOUT
from tests.support.classroom import nncourse, read_csv, write_files

USER_GUIDE = Path(nbgrader.__file__).parent / "docs" / "source" / "user_guide"
_FLAGS = {
    "answer": {"solution": True},
    "test": {"grade": True, "locked": True},
    "given": {"locked": True},
    "code": {"solution": True, "grade": True},
    "written": {"solution": True, "grade": True},
    "task": {"task": True, "locked": True},
}


def new_cell(kind, source, id=None, points=None):
    """Return a cell as nbgrader's panel makes it. `plain` and `prose` cells have no marks."""
    cell = {"cell_type": "markdown", "metadata": {}, "source": source} | ({"id": id} if id else {})
    if kind not in ("written", "task", "prose"):
        cell |= {"cell_type": "code", "outputs": [], "execution_count": None}
    if kind in _FLAGS:
        marks = dict.fromkeys(("grade", "solution", "locked", "task"), False) | _FLAGS[kind]
        marks |= {"grade_id": id, "schema_version": 3}
        cell["metadata"]["nbgrader"] = marks | ({} if points is None else {"points": points})
    return cell


def solution(head, body):
    return f"{head}\n    ### BEGIN SOLUTION\n    {body}\n    ### END SOLUTION"


def hidden(code):
    return f"\n### BEGIN HIDDEN TESTS\n{code}\n### END HIDDEN TESTS"


def guide_blocks():
    """Return the labelled code of the authoring page."""
    guide = (CHECKOUT / "docs" / "authoring.md").read_text(encoding="utf-8")
    return {
        name: code.rstrip() for name, code in re.findall(r"```python (\S+)\n(.*?)```", guide, re.S)
    }


class Notebook(dict):
    def cell(self, id):
        def ids(cell):
            return cell.get("id"), cell["metadata"].get("nbgrader", {}).get("grade_id")

        found = next(cell for cell in self["cells"] if id in ids(cell))
        found["source"] = "".join(found["source"])
        return found

    def replace(self, id, old, new):
        assert old in self.cell(id)["source"]
        self.cell(id)["source"] = self.cell(id)["source"].replace(old, new)

    def set_points(self, id, points):
        self.cell(id)["metadata"]["nbgrader"]["points"] = points

    def drop(self, *ids):
        for id in ids:
            self["cells"].remove(self.cell(id))

    def add(self, *cells, after=None):
        place = self["cells"].index(self.cell(after)) + 1 if after else len(self["cells"])
        self["cells"][place:place] = cells
        return self

    def typed(self, **sources):
        for id, source in sources.items():
            self.cell(id)["source"] = source
        return self

    def stripped(self):
        for cell in self["cells"]:
            cell.pop("id", None)
            cell["metadata"] = {}
        return self


class Teacher:
    def __init__(self, course, lesson):
        self.course, self.lesson = course, lesson
        self.source = course.source(lesson).parent

    def run(self, command, *args):
        return nncourse(command, self.course, *args, lesson=self.lesson)

    def write(self, name, *cells):
        notebook = {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 5}
        write_files(self.source, {f"{name}.ipynb": json.dumps(notebook).encode()})

    @contextmanager
    def editing(self, name=None):
        path = self.source / f"{name or self.lesson}.ipynb"
        yield (notebook := Notebook(json.loads(path.read_bytes())))
        path.write_text(json.dumps(notebook))

    def blank(self, name=None):
        self.run("build")
        path = self.course.release(self.lesson).with_stem(name or self.lesson)
        return Notebook(json.loads(path.read_bytes()))

    def solved(self, name=None):
        work = self.blank(name)
        source = json.loads((self.source / f"{name or self.lesson}.ipynb").read_bytes())
        for mine, theirs in zip(work["cells"], source["cells"], strict=True):
            if mine["metadata"].get("nbgrader", {}).get("solution"):
                mine["source"] = "".join(theirs["source"])
        return work

    def receive(self, student, work=None, **files):
        files = {f"{name}.ipynb": notebook for name, notebook in files.items()}
        files |= {f"{self.lesson}.ipynb": work} if work else {}
        folder = self.course.submitted(student, self.lesson)
        shutil.rmtree(folder, ignore_errors=True)
        return write_files(folder, {name: json.dumps(nb).encode() for name, nb in files.items()})

    def grade(self):
        return json.loads(self.run("grade", "--json"))["students"]

    def scores(self):
        return {
            student: {name: each["score"] for name, each in found["exercises"].items()}
            for student, found in self.grade().items()
        }

    def export(self, *options):
        self.said = self.run("export", "--to", self.course.root / "out.csv", *options)
        return read_csv(self.course.root / "out.csv", "student")

    def mark(self, student, cell, score, comment=None, notebook=None, extra=None):
        where = cell, notebook or self.lesson, self.lesson, student
        with Gradebook(self.course.db_url, self.course.course_id) as gradebook:
            grade = gradebook.find_grade(*where)
            grade.manual_score, grade.extra_credit, grade.needs_manual_grade = score, extra, False
            if comment:
                gradebook.find_comment(*where).manual_comment = comment
            gradebook.db.commit()

    def feedback(self, student):
        self.run("feedback")
        return (self.course.feedback(student, self.lesson) / f"{self.lesson}.html").read_text(
            "utf-8"
        )

    def hand_out(self, folder):
        """Return the unzipped handout."""
        self.run("handout", "--reveal")
        with zipfile.ZipFile(self.course.handout(self.lesson)) as archive:
            archive.extractall(folder)
        return folder / self.lesson
