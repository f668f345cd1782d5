"""Whatever an instructor changes in source/ counts, before or after grading."""

import json
import subprocess
import sys

import pytest

from autograder.errors import UserError
from tests.support.classroom import LESSON, NOTEBOOK, files_in, nbgrader, write_files
from tests.support.instructor import guide_blocks, hidden, new_cell, solution

POINTS = 10
DOUBLE = [
    new_cell("answer", solution("def double(x):", "return 2 * x"), "double"),
    new_cell("test", "assert double(2) == 4" + hidden("assert double(-731) == -1462"), "twice", 5),
]


@pytest.fixture
def marked(teacher):
    """Ada has handed in our solutions, and her written answer is marked."""
    teacher.receive("ada", teacher.solved().typed(written_answer="Mine."))
    assert teacher.grade()["ada"]["score"] == POINTS
    teacher.mark("ada", "written_answer", 1.5, comment="Nearly.")
    return teacher


def standing(teacher, student="ada"):
    row = teacher.export()[student]
    return row["status"], row["total"], row["max_score"]


def test_words_make_no_grade_stale(marked):
    with marked.editing() as source:
        source.cell("prose_2")["source"] += "\n\nWe meet on Tuesdays."
        source.replace("penalty", '"""', '""" ')
        source.replace("penalty", "return ", "# A comment.\n    return 1 * ")
        source.replace("setup", "import numpy", "# Arrays.\nimport numpy")
        source.add(new_cell("plain", "print('An aside')"))
        source.set_points("written_answer", 3)
    for name, old, new in [("penalty", "Start with", "Begin with"), ("cases", "one matrix", "one")]:
        path = marked.course.exercises(LESSON) / f"{name}.py"
        path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    write_files(marked.source, {"slides.pdf": b"%PDF"})
    assert standing(marked) == ("marked", "11.5", "13")
    assert "0 new or changed" in marked.run("grade")
    assert b"Tuesdays" in files_in(marked.course.autograded("ada", LESSON))[NOTEBOOK]
    assert b"Begin with" in files_in(marked.course.release(LESSON).parent)[f".checks/{LESSON}.json"]


def test_old_wording_is_never_taken_for_an_answer(teacher):
    old = teacher.solved().typed(written_answer="YOUR ANSWER HERE")
    with teacher.editing() as source:
        for cell in source["cells"]:
            if cell["cell_type"] == "markdown":
                cell["source"] = "".join(cell["source"]) + " Reworded."
    teacher.receive("ada", old)
    teacher.receive("bo", old.stripped())
    teacher.grade()
    assert standing(teacher) == standing(teacher, "bo") == ("marked", "10", "12")


def test_fractional_points_count_and_no_mark_is_above_its_maximum(marked):
    with marked.editing() as source:
        was = source.cell("test_penalty")["metadata"]["nbgrader"]["points"]
        source.set_points("test_penalty", was + 0.25)
        source.set_points("written_answer", 1)
    assert standing(marked)[:2] == ("not yet graded", "")
    assert marked.grade()["ada"]["score"] == POINTS + 0.25
    assert standing(marked, "ada")[:2] == ("not yet marked", "")
    assert "1.5 for written_answer is above its 1 points" in marked.said
    assert marked.export("--no-written")["ada"]["total"] == "10.25"
    marked.mark("ada", "written_answer", 1, extra=0.5)
    assert standing(marked) == ("marked", "11.75", "11.25")


def test_a_dropped_exercise_stops_counting_and_its_marks_return_with_it(marked, tmp_path):
    marked.mark("ada", "test_squared_error", 0.25)
    before, kept = standing(marked), marked.course.source(LESSON).read_bytes()
    with marked.editing() as source:
        worth = source.cell("test_squared_error")["metadata"]["nbgrader"]["points"]
        source.drop("squared_error", "test_squared_error")
    marked.hand_out(tmp_path)
    assert "squared_error" not in marked.scores()["ada"]
    assert standing(marked) == ("marked", f"{11.5 - worth:g}", f"{12 - worth:g}")
    marked.course.source(LESSON).write_bytes(kept)
    marked.grade()
    assert standing(marked) == before and "Nearly." in marked.feedback("ada")


def test_a_changed_solution_changes_the_hidden_and_the_visible_cases(marked, capsys):
    old = marked.solved()
    with marked.editing() as source:
        source.replace("penalty", "(2 * m)", "m")
    new = marked.solved()
    assert "hints and named mistakes could mislead" in capsys.readouterr().err
    marked.receive("bo", new)
    graded = marked.grade()
    assert graded["bo"]["score"] == POINTS
    assert {name for name, e in graded["ada"]["exercises"].items() if not e["score"]} == {"penalty"}
    folder = marked.course.release(LESSON).parent
    write_files(
        folder, {"old.ipynb": json.dumps(old).encode(), "new.ipynb": json.dumps(new).encode()}
    )
    command = [sys.executable, "-m", "autograder", "check", "old.ipynb", "new.ipynb", "--json"]
    checked = json.loads(subprocess.run(command, cwd=folder, capture_output=True).stdout)
    assert checked["old.ipynb"]["penalty"]["status"] == "wrong"
    assert {each["status"] for each in checked["new.ipynb"].values()} == {"passed"}


def test_an_assert_test_added_after_grading_counts_under_its_id(marked):
    with marked.editing() as source:
        source.add(*DOUBLE, after="test_cost")
    nbgrader(marked.course, "generate_assignment", LESSON, "--force")
    marked.receive("bo", marked.solved())
    marked.receive("cy", marked.solved().typed(double="def double(x):\n    print(x)\n    return 4"))
    graded = marked.grade()
    assert {s: graded[s]["score"] for s in graded} == {"ada": 10, "bo": 15, "cy": 10}
    assert graded["bo"]["max_score"] == 15 and graded["bo"]["exercises"]["twice"]["score"] == 5
    assert standing(marked) == ("marked", "11.5", "17")
    marked.feedback("cy")
    for folder in ("feedback", "autograded", "results", "release"):
        assert not any(b"-731" in data for data in files_in(marked.course.root / folder).values())


def test_an_assert_added_to_an_exercises_test_must_pass_too(teacher):
    with teacher.editing() as source:
        worth = source.cell("test_one_hot")["metadata"]["nbgrader"]["points"]
        strict = "score(one_hot)\nassert one_hot(np.array([0]), 2).dtype == float"
        source.replace("test_one_hot", "score(one_hot)", strict)
    teacher.receive("ada", teacher.solved())
    truths = "def one_hot(y, k):\n    return y[:, None] == np.arange(k)"
    teacher.receive("bo", teacher.solved().typed(one_hot=truths))
    scores = teacher.scores()
    assert (scores["ada"]["one_hot"], scores["bo"]["one_hot"]) == (worth, 0)


def test_a_test_that_is_rewritten_is_the_one_that_runs(teacher):
    with teacher.editing() as source:
        source.typed(
            test_squared_error="assert squared_error(np.ones((1, 1)), np.ones((1, 1))) == 0"
        )
    zero = "def squared_error(H, Y):\n    return 0"
    teacher.receive("ada", teacher.solved().typed(squared_error=zero))
    graded = teacher.grade()["ada"]
    assert graded["score"] == POINTS and "test_squared_error" in graded["exercises"]


@pytest.mark.parametrize("strip", [False, True])
def test_a_second_written_question_has_its_own_answer_and_mark(marked, strip):
    with marked.editing() as source:
        question = new_cell("prose", "Why square?", "why")
        source.add(question, new_cell("written", "Signs.", "second", 4), after="written_answer")
    work = marked.solved().typed(written_answer="First words.", second="Second words.")
    marked.receive("bo", work.stripped() if strip else work)
    marked.grade()
    assert standing(marked) == ("marked", "11.5", "16")
    marked.mark("bo", "written_answer", 2)
    assert standing(marked, "bo")[0] == "not yet marked"
    marked.mark("bo", "second", 3, comment="Good.")
    assert standing(marked, "bo") == ("marked", "15", "16")
    first, second = marked.feedback("bo").split('<section id="second">')
    assert "First words." in first and "Second words." not in first
    assert "Why square?" in second and "Second words." in second and "First words." not in second


@pytest.mark.parametrize("new_question", [False, True])
def test_an_answer_is_not_taken_for_blank_when_its_cell_gets_another_id(marked, new_question):
    with marked.editing() as source:
        place = source["cells"].index(source.cell("written_answer"))
        source["cells"][place] = new_cell("written", "A model answer.", "cell-1f2e", 2)
        if new_question:
            source["cells"][place - 1] = new_cell("prose", "Asked anew.", "anew")
    marked.grade()
    assert standing(marked)[0] == "not yet marked" and "Mine." in marked.feedback("ada")


def test_marks_wait_when_written_questions_swap_their_ids(teacher):
    with teacher.editing() as source:
        source.add(new_cell("prose", "Why square?", "why"), new_cell("written", "Signs.", "w2", 2))
    teacher.receive("ada", teacher.solved().typed(written_answer="First.", w2="Second."))
    teacher.grade()
    teacher.mark("ada", "written_answer", 2)
    teacher.mark("ada", "w2", 0.5)
    with teacher.editing() as source:
        for old, new in [("w2", "w3"), ("written_answer", "w2")]:
            source.cell(old)["metadata"]["nbgrader"]["grade_id"] = source.cell(old)["id"] = new
    teacher.grade()
    row = teacher.export()["ada"]
    assert (row["w2"], row["w3"], row["total"]) == ("", "", "")


def test_work_from_before_an_exercise_was_renamed_is_held(marked):
    path = marked.course.exercises(LESSON) / "losses.py"
    for file in (marked.course.source(LESSON), path):
        file.write_bytes(file.read_bytes().replace(b"squared_error", b"squares"))
    marked.grade()
    assert standing(marked)[0] == "not yet marked" and "before cell squares changed" in marked.said


def test_an_assert_answer_may_use_what_a_demonstration_set(teacher):
    demo = new_cell("plain", "shown = 3", "shown")
    demo["metadata"]["tags"] = ["demo"]
    with teacher.editing() as source:
        source.add(
            demo, new_cell("answer", "n = 3", "n"), new_cell("test", "assert n == 3", "t", 1)
        )
    teacher.receive("ada", teacher.solved().typed(n="n = shown"))
    assert teacher.scores()["ada"]["t"] == 1


def test_a_mark_on_a_test_that_gets_another_id_waits_to_be_confirmed(teacher):
    with teacher.editing() as source:
        source.add(*DOUBLE)
    teacher.receive("ada", teacher.solved().typed(written_answer="YOUR ANSWER HERE"))
    teacher.grade()
    teacher.mark("ada", "twice", 1)
    kept = teacher.course.source(LESSON).read_bytes()
    with teacher.editing() as source:
        source.cell("twice")["metadata"]["nbgrader"]["grade_id"] = "doubled"
    teacher.grade()
    assert standing(teacher)[:2] == ("not yet marked", "")
    teacher.course.source(LESSON).write_bytes(kept)
    teacher.grade()
    assert standing(teacher)[:2] == ("marked", "11")


SLIPS = {
    "assert double\\(1\\) == 3": lambda source: source.add(
        DOUBLE[0], new_cell("test", hidden("assert double(1) == 3"), "wrong", 1)
    ),
    "name 'penalty' is not defined": lambda source: source.drop("penalty", "test_penalty"),
    "delete both its answer cell and its test cell": lambda source: source.drop("penalty"),
    "gives away a hidden test": lambda source: source.add(
        new_cell("test", "# BEGIN HIDEN TEST\nassert 1\n# END HIDEN TEST", "leaky", 1)
    ),
    "[Dd]uplicate grade id": lambda source: source.add(
        new_cell("test", "assert 1", "test_cost", 1)
    ),
    "no file in this lesson's exercises folder": lambda source: source.add(
        DOUBLE[0], new_cell("test", "check(double)", "test_double", 1)
    ),
    "`cost` and its cases do not run.*\n.*SyntaxError": lambda source: source.replace(
        "cost", "return", "return return"
    ),
    "cell open, which starts 'def f": lambda source: source.add(
        new_cell("answer", "def f():\n    ### BEGIN SOLUTION\n    pass", "open")
    ),
    "points are a plain number": lambda source: source.set_points("test_cost", "2,5"),
    "needs a read-only cell": lambda source: source.replace("setup", "import check, ", "import "),
    "No module named 'absent'": lambda source: source.add(new_cell("given", "import absent", "x")),
}


@pytest.mark.parametrize("cause", SLIPS)
def test_a_source_that_cannot_work_is_refused_and_changes_nothing(marked, cause):
    before = files_in(marked.course.root)
    with marked.editing() as source:
        SLIPS[cause](source)
    for command in (["handout", "--reveal"], ["grade"]):
        with pytest.raises(UserError, match=cause):
            marked.run(*command)
    after = files_in(marked.course.root)
    assert {name for name in after | before if after.get(name) != before.get(name)} == {
        f"source/{LESSON}/{NOTEBOOK}"
    }


def test_progress_saved_beside_the_source_is_not_handed_out(teacher, tmp_path):
    files = {".nncourse/penalty.json": b"solved", "old/draft.ipynb": b"solved", "x.csv": b"1"}
    write_files(teacher.source, files)
    given = files_in(teacher.hand_out(tmp_path)) | files_in(teacher.course.release(LESSON).parent)
    assert given["x.csv"] == b"1" and b"solved" not in given.values()


def test_following_the_authoring_page_adds_an_exercise(teacher):
    blocks = guide_blocks()
    with teacher.editing() as source:
        answer = new_cell("answer", blocks["absolute_error"], "absolute_error")
        test = new_cell("test", blocks["test_absolute_error"], "test_absolute_error", 2)
        source.add(answer, test, after="test_cost")
    name = "exercises/04_cost/absolute_error.py"
    write_files(teacher.course.root, {name: blocks[name].encode()})
    assert "absolute_error (4 cases, 2 named mistakes, 3 hints)" in teacher.run("build")
    teacher.receive("ada", teacher.solved())
    mean = "def absolute_error(H, Y):\n    return abs(Y - H).mean()"
    teacher.receive("bo", teacher.solved().typed(absolute_error=mean))
    graded = teacher.grade()
    assert graded["ada"]["score"] == POINTS + 2
    assert graded["bo"]["exercises"]["absolute_error"]["mistake"] == "mean-over-outputs"
    teacher.run("report")
    assert "K times too small" in (teacher.course.root / "reports" / f"{LESSON}.html").read_text()
