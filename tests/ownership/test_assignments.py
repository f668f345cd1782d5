"""Any nbgrader assignment goes the whole way round."""

import json
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nbgrader.api import Gradebook

from autograder.errors import UserError
from tests.support.classroom import files_in, nbgrader, set_settings, write_files
from tests.support.instructor import USER_GUIDE, Notebook, Teacher, hidden, new_cell, solution
from tests.support.submissions import linux_only

NAME = "Week 2"
PLOT = "import matplotlib.pyplot as plt\nplt.plot(xs)\nprint('drawn')"
FULL = {"total": 2, "one/q": 1, "two/q": 4}


def homework(course):
    teacher = Teacher(course, NAME)
    write_files(teacher.source, {"data/xs.txt": b"1 2 3", "helpers.py": b"SCALE = 10"})
    load = "%matplotlib inline\n!pip install nothing\nfrom helpers import SCALE\n"
    teacher.write(
        "one",
        new_cell("prose", "# Sums\n\nAdd things up."),
        new_cell("given", load + "xs = list(map(int, open('data/xs.txt').read().split()))", "load"),
        new_cell("answer", solution("def add(xs):", "return sum(xs)"), "add"),
        new_cell("test", "assert add(xs) == 6" + hidden("assert add([731]) == 731"), "total", 2),
        new_cell("answer", "### BEGIN SOLUTION\nbig = add(xs) * SCALE\n### END SOLUTION", "big"),
        new_cell("test", "assert big == 60", "q", 1),
        new_cell("prose", "Plot them."),
        new_cell("code", PLOT, "plot", 3),
    )
    scheme = "Tidy up.\n=== BEGIN MARK SCHEME ===\nOne for names.\n=== END MARK SCHEME ==="
    teacher.write(
        "two",
        new_cell("prose", "# Parts\n\nEach right value earns a point."),
        new_cell("answer", solution("def half(x):", "return x / 2"), "half"),
        new_cell("test", "float(sum(half(x) == x / 2 for x in range(4)))", "q", 4),
        new_cell("task", scheme, "tidy", 5),
    )
    return teacher


@pytest.fixture
def teacher(course):
    return homework(course)


def test_the_example_of_nbgraders_guide_gets_its_marks(course):
    teacher = Teacher(course, "ps1")
    shutil.copytree(USER_GUIDE / "source" / "ps1", teacher.source)
    nbgrader(course, "generate_assignment", "ps1")
    teacher.run("import", USER_GUIDE / "submitted")
    for grade in (teacher.grade, lambda: nbgrader(course, "autograde", "ps1", "--force")):
        grade()
        with Gradebook(course.db_url, course.course_id) as gradebook:
            found = gradebook.assignment_submissions("ps1")
            code = {work.student.id: (work.code_score, work.max_code_score) for work in found}
        assert code == {"bitdiddle": (1.5, 5), "hacker": (3, 5)}
    assert teacher.export("--no-written")["bitdiddle"]["total"] == "1.5"


def test_from_handout_to_export(teacher, tmp_path):
    given = files_in(teacher.hand_out(tmp_path / "out"))
    assert given.keys() == {"one.ipynb", "two.ipynb", "data/xs.txt", "helpers.py", "README.txt"}
    for secret in (b"731", b"sum(xs)", b"One for names"):
        assert not any(secret in content for content in given.values())
    one, two = teacher.solved("one"), teacher.solved("two").add(new_cell("prose", "I tidied."))
    two.typed(half="def half(x):\n    return x // 2")
    for name, work in {"one": one, "two": two}.items():
        write_files(
            tmp_path / "in", {f"ada_7_9{len(name)}_{name}.ipynb": json.dumps(work).encode()}
        )
    set_settings(teacher.course, f'timezone = "UTC"\n[deadlines]\n"{NAME}" = "2020-01-01 12:00"')
    teacher.run("import", tmp_path / "in")
    assert teacher.scores() == {"7": FULL | {"two/q": 2}}

    shown = files_in(teacher.course.autograded("7", NAME))
    text, figure = Notebook(json.loads(shown["one.ipynb"])).cell("plot")["outputs"]
    assert text["text"] == "drawn\n" and figure["data"]["image/png"]
    assert b"One for names" in shown["two.ipynb"] and b"I tidied." in shown["two.ipynb"]
    teacher.mark("7", "plot", 2.5, "Label the axes.", notebook="one")
    assert teacher.export()["7"]["status"] == "not yet marked"
    teacher.mark("7", "tidy", 4, "Neat.", notebook="two")
    assert (teacher.export()["7"]["total"], teacher.export()["7"]["max_score"]) == ("11.5", "15")
    page = teacher.feedback("7")
    assert "Label the axes." in page and "Neat." in page and "One for names" not in page
    teacher.run("report")
    teacher.run("export", "--to", tmp_path / "canvas.csv", "--format", "canvas")
    assert (tmp_path / "canvas.csv").read_text().strip().endswith(",11.5")


MESSES = {
    "stripped": Notebook.stripped,
    "set-up deleted": lambda work: work.drop("load"),
    "test deleted": lambda work: work.drop("total"),
    "test edited": lambda work: work.typed(q="assert False"),
    "answer moved down": lambda work: work["cells"].append(work["cells"].pop(2)),
    "cells copied": lambda work: work.add(*map(dict, work["cells"][2:4]), after="total"),
    "answer as text": lambda work: work.cell("add").update(cell_type="markdown"),
    "error": lambda work: work.add(new_cell("plain", "1 / 0\n)"), after="add"),
    "noise": lambda work: work.add(
        new_cell("plain", "import sys\nprint(1, file=sys.stderr)\ninput()")
    ),
    "exit": lambda work: work["cells"].insert(0, new_cell("plain", "import os\nos._exit(0)")),
}


@pytest.fixture(scope="module")
def shared(new_course, tmp_path_factory):
    root = shutil.copytree(new_course.root, tmp_path_factory.mktemp("shared") / "course")
    return homework(new_course.open(root))


@settings(max_examples=25)
@given(st.sets(st.sampled_from(list(MESSES)), max_size=4), st.booleans())
def test_no_ordinary_mess_changes_a_mark(shared, messes, right):
    work = shared.solved("one")
    if not right:
        work.typed(add="def add(xs):\n    return 6")
    order = ["answer as text", "cells copied", "answer moved down", "error", "test edited"]
    order += ["test deleted", "set-up deleted", "noise", "exit", "stripped"]
    for mess in sorted(messes, key=order.index):
        if not (mess == "stripped" and "answer as text" in messes):
            MESSES[mess](work)
    shared.receive("ada", **{"my work (1)": work, "two": shared.solved("two")})
    assert shared.scores()["ada"] == FULL | {"total": 2 * right}


@pytest.mark.parametrize(
    ("last", "score"),
    [("True", 2), ("'text'", 2), ("1.5", 1.5), ("1", 1), ("False", 0), ("np.float64(0)", 0)]
    + [("np.nan", 0), ("np.bool_(False)", 0), ("3", None), ("-1", None)],
)
def test_a_tests_last_value_is_its_score(course, last, score):
    teacher = Teacher(course, "last")
    answer = new_cell("answer", "value = None", "value")
    teacher.write("last", answer, new_cell("test", "value", "t", 2))
    teacher.receive("ada", teacher.blank().typed(value=f"import numpy as np\nvalue = {last}"))
    teacher.grade()
    assert teacher.export()["ada"]["total"] == ("" if score is None else f"{score:g}")


def test_a_later_answer_never_earns_an_earlier_questions_points(course):
    teacher = Teacher(course, "quiz")
    cells = []
    for number in (1, 2):
        cells.append(new_cell("answer", f"answer = {number}", f"a{number}"))
        cells.append(new_cell("test", f"assert answer == {number}", f"t{number}", 1))
    teacher.write("quiz", *cells)
    work = teacher.blank().typed(a2="answer = 1")
    teacher.receive("ada", work)
    teacher.receive("bo", work.add(new_cell("plain", "print('Done')")))
    assert {student: sum(each.values()) for student, each in teacher.scores().items()} == {
        "ada": 0,
        "bo": 0,
    }
    assert [row["total"] for row in teacher.export().values()] == ["0", ""]


def test_an_unlocked_cell_that_the_instructor_revises_reaches_work_handed_in(course):
    teacher = Teacher(course, "revised")
    answer = new_cell("answer", solution("def up(x):", "return x * scale"), "up")
    test = new_cell("test", "assert up(1) == 10", "t", 1)
    teacher.write("revised", new_cell("plain", "scale = 10", "given"), answer, test)
    teacher.receive("untouched", teacher.solved())
    teacher.receive("stripped", teacher.solved().stripped())
    teacher.receive("edited", teacher.solved().typed(given="scale = 5 + 5"))
    with teacher.editing() as source:
        source.typed(given="scale = 10\nxs = [1]", t="assert up(*xs) == 10")
    assert list(teacher.scores().values()) == [{"t": 1}] * 3


def test_a_question_moved_to_another_notebook_is_held(teacher):
    teacher.receive("ada", one=teacher.solved("one"), two=teacher.solved("two"))
    with teacher.editing("one") as one, teacher.editing("two") as two:
        two.add(one.cell("plot")).typed(plot="print('drawn')")
        one.drop("plot")
    teacher.grade()
    teacher.mark("ada", "tidy", 5, notebook="two")
    row = teacher.export()["ada"]
    assert row["total"] == "" and "the answer to plot is in one.ipynb" in row["notes"]


def test_feedback_names_the_error_that_left_a_name_undefined(teacher):
    one = teacher.solved("one").typed(big="big = int('sixty')")
    teacher.receive("ada", one=one, two=teacher.solved("two"))
    assert "ValueError" in teacher.grade()["ada"]["exercises"]["one/q"]["message"]


def test_a_corrected_data_file_needs_grading_again(teacher):
    teacher.receive("ada", one=teacher.solved("one"), two=teacher.solved("two"))
    teacher.grade()
    write_files(teacher.source, {"data/xs.txt": b"2 2 2"})
    assert teacher.export("--no-written")["ada"]["status"] == "not yet graded"


def test_marks_follow_a_notebook_that_is_renamed(teacher):
    teacher.receive("ada", one=teacher.solved("one"), two=teacher.solved("two"))
    teacher.grade()
    teacher.mark("ada", "plot", 1, "Label the axes.", notebook="one")
    teacher.mark("ada", "q", 0.5, notebook="one", extra=2)
    teacher.mark("ada", "tidy", 5, notebook="two")
    (teacher.source / "one.ipynb").rename(teacher.source / "first.ipynb")
    teacher.grade()
    assert teacher.export()["ada"]["total"] == "14.5" and "Label the axes." in teacher.feedback(
        "ada"
    )


def test_work_from_before_the_given_code_changed_is_held(teacher):
    teacher.receive("before", one=teacher.solved("one"), two=teacher.solved("two"))
    with teacher.editing("two") as source:
        source.replace("half", "half", "halve")
        source.replace("q", "half", "halve")
    wrong = teacher.solved("two").typed(half="def halve(x):\n    return -1")
    teacher.receive("after", one=teacher.solved("one"), two=wrong)
    teacher.grade()
    rows = teacher.export("--no-written")
    assert (rows["before"]["total"], rows["after"]["total"]) == ("", "3")
    assert "before cell half changed" in teacher.said


def test_hand_marked_code_at_the_very_end_is_not_taken_for_blank(course):
    teacher = Teacher(course, "end")
    teacher.write("end", new_cell("code", "print(1)", "show", 2), new_cell("task", "Tidy.", "t", 1))
    teacher.receive("ada", teacher.blank().add(new_cell("plain", "print(1)")))
    teacher.grade()
    teacher.mark("ada", "t", 1)
    assert teacher.export()["ada"]["status"] == "not yet marked"


def test_what_is_typed_into_a_locked_cell_still_runs(teacher):
    one = teacher.solved("one").typed(add="def add(xs):\n    return math.fsum(xs)")
    one.cell("load")["source"] += "\nimport math\nSCALE = 0"
    two = teacher.blank("two")
    two.cell("q")["source"] += "\ndef half(x):\n    return x / 2"
    two.replace("q", "float(", "# float(")
    teacher.receive("ada", one=one, two=two)
    assert teacher.scores()["ada"] == FULL


@pytest.mark.parametrize("copy", ["one.ipynb.bak", "one.py", "Untitled.ipynb"])
def test_a_copy_of_the_solutions_beside_the_source_is_refused(teacher, copy):
    body = "return sum(value for value in xs if value is not None)"
    with teacher.editing("one") as source:
        source.typed(add=solution("def add(xs):", body))
    if copy == "Untitled.ipynb":
        teacher.write("Untitled", new_cell("plain", f"def add(xs):\n    {body}"))
    else:
        content = json.dumps(source) if "bak" in copy else f"def add(xs):\n    {body}"
        write_files(teacher.source, {copy: content.encode()})
    with pytest.raises(UserError, match=f"{copy} .*move it elsewhere"):
        teacher.run("handout")


def test_a_cell_that_hangs_costs_only_what_needs_it(teacher):
    set_settings(teacher.course, "cell_seconds = 2")
    one = teacher.solved("one").add(new_cell("plain", "while True: pass"), after="load")
    teacher.receive(
        "ada", one=one, two=teacher.blank("two").typed(half="def half(x):\n while 1: 0")
    )
    graded = teacher.grade()["ada"]
    assert graded["score"] == 3 and graded["exercises"]["two/q"]["status"] == "timeout"


def test_a_mark_in_doubt_waits_for_a_person(teacher):
    one, two = teacher.solved("one"), teacher.solved("two")
    teacher.receive("one notebook", one=one)
    other = Notebook(two, cells=[new_cell("prose", "Last week."), new_cell("answer", "0", "half")])
    teacher.receive("wrong notebook", one=one, two=other)
    teacher.receive("own module", one=one, two=teacher.blank("two").typed(half="import absent"))
    edited = teacher.solved("one").typed(big="from helpers import BIG as big")
    write_files(teacher.receive("edited", one=edited, two=two), {"helpers.py": b"BIG = 60"})
    as_text = teacher.blank("two").add(new_cell("prose", "def half(x):\n    return x / 2"))
    teacher.receive("text", one=one, two=as_text)
    teacher.receive("shell", one=teacher.solved("one").typed(big="big = !echo 60"), two=two)
    teacher.grade()
    assert {row["total"] for row in teacher.export("--no-written").values()} == {""}
    for cause in (
        "is missing",
        "little of the text",
        "`absent`, which is neither installed",
        "changed helpers.py",
        "shell",
    ):
        assert cause in teacher.said
    teacher.mark("one notebook", "q", 0, notebook="two")
    assert teacher.export("--no-written")["one notebook"]["total"] == "3"


def test_a_students_own_helpers_file_holds_what_it_breaks(course):
    teacher = Teacher(course, "04_cost")
    work = teacher.solved().typed(
        one_hot="def one_hot(y, k):\n    from helpers import mine\n    mine()"
    )
    write_files(teacher.receive("ada", work), {"helpers.py": b"def mine(): pass"})
    teacher.grade()
    assert teacher.export("--no-written")["ada"]["total"] == ""
    assert "helpers.py of their own" in teacher.said


@linux_only
def test_cells_are_confined(teacher):
    work = teacher.solved("one").typed(
        plot=f"print(open({str(teacher.course.seed_file)!r}).read())"
    )
    teacher.receive("ada", one=work, two=teacher.solved("two"))
    teacher.grade()
    shown = files_in(teacher.course.autograded("ada", NAME))["one.ipynb"]
    assert b"PermissionError" in shown and b"%d" % teacher.course.seed not in shown
    with teacher.editing("two") as source:
        source.typed(
            half="import threading\nthreading.Thread().start()\ndef half(x):\n    return x / 2"
        )
    with pytest.raises(UserError, match="Confined code has no"):
        teacher.run("handout")
