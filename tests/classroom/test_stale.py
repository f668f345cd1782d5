"""A grade is written only while the work, the tests and the marks that gave it still hold."""

import pytest

from autograder.classroom.lms import importing
from autograder.errors import UserError
from tests.support.classroom import LESSON, NOTEBOOK, mark, nbgrader, nncourse, notebook
from tests.support.submissions import set_points

ONE_MORE_CASE = """
from dataclasses import replace

usual_cases = PENALTY.cases
PENALTY = replace(PENALTY, cases=lambda rng: [*usual_cases(rng), next(iter(usual_cases(rng)))])
"""


def test_changed_hidden_cases_need_grading_again(course, bring_in, export):
    def status():
        nncourse("feedback", course, "--no-written")
        found = export("--no-written")["ada"]["status"]
        assert (course.feedback("ada", LESSON) / f"{LESSON}.html").exists() == (found == "marked")
        return found

    bring_in({"ada.ipynb": notebook()})
    assert status() == "marked"
    course.seed_file.write_text("1")
    assert status() == "not yet graded"
    assert "run `nncourse grade`" in nbgrader(course, "generate_feedback", LESSON, succeeds=False)
    nncourse("grade", course, "--no-sandbox")
    assert status() == "marked"
    with (course.exercises(LESSON) / "penalty.py").open("a", encoding="utf-8") as file:
        file.write("\n# Only a comment.\n")
    assert status() == "marked"
    with (course.exercises(LESSON) / "penalty.py").open("a", encoding="utf-8") as file:
        file.write(ONE_MORE_CASE)
    assert status() == "not yet graded"


def test_a_mark_given_to_earlier_work_waits_for_the_marker(course, bring_in, export):
    bring_in({"ada.ipynb": notebook(written_answer="No idea")})
    mark(course, {"ada": 0})
    mark(course, {"ada": 0}, cell="test_penalty")
    bring_in({"ada.ipynb": notebook(written_answer="Now I see")})
    for cell in ("written_answer", "test_penalty"):
        row = export()["ada"]
        assert (row["status"], row["total"]) == ("not yet marked", "")
        assert "is for earlier work" in row["notes"] and "Resolve" in export.said
        mark(course, {"ada": 1}, cell=cell)
    assert export()["ada"]["status"] == "marked"


def test_an_interrupted_import_is_finished_before_any_export(bring_in, export, monkeypatch):
    files = {f"ada_1_90_{NOTEBOOK}": notebook(), f"bo_2_91_{NOTEBOOK}": notebook()}
    take = importing._take

    def stop_at_the_second(course, lesson, work, *rest):
        if work.student == "2":
            raise MemoryError
        return take(course, lesson, work, *rest)

    with monkeypatch.context() as patch, pytest.raises(MemoryError):
        patch.setattr(importing, "_take", stop_at_the_second)
        bring_in(files)
    bring_in({"3.ipynb": notebook()})
    with pytest.raises(UserError, match="did not finish"):
        export()
    bring_in(files)
    assert export().keys() == {"1", "2", "3"}


def test_an_exercise_can_be_made_worth_nothing(course, bring_in, export):
    bring_in({"ada.ipynb": notebook()})
    set_points(course.source(LESSON), "test_penalty", 0)
    assert export()["ada"]["status"] == "not yet graded"
    nncourse("grade", course)
    nncourse("report", course)
    assert "100%" in (course.root / "reports" / f"{LESSON}.html").read_text("utf-8")


def test_a_graded_notebook_that_nbgrader_removed_is_asked_for_again(course, bring_in, export):
    bring_in({"ada/renamed.ipynb": notebook()})
    nbgrader(course, "autograde", LESSON, "--force", succeeds=False)
    assert export("--no-written")["ada"]["status"] == "not yet graded"
    nncourse("grade", course)
    assert export("--no-written")["ada"]["status"] == "marked"
