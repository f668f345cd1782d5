"""A lesson in use is frozen, and a newer edition comes only by `upgrade`."""

import json
from dataclasses import replace

import pytest

from autograder.classroom.course.setup import prepare_course
from autograder.content import draws
from autograder.content.cells import as_file
from autograder.errors import UserError
from autograder.shipped import masters
from tests.support.classroom import LESSON, NOTEBOOK, files_in, write_files
from tests.support.instructor import Notebook, guide_blocks, new_cell


@pytest.fixture
def release_newer(monkeypatch):
    """Stands for installing a later nncourse, with a new exercise, new points and new words."""
    shipped, blocks = masters.sources(LESSON), guide_blocks()
    source = Notebook(json.loads(shipped.files[NOTEBOOK]))
    source.add(
        new_cell("answer", blocks["absolute_error"], "absolute_error"),
        new_cell("test", blocks["test_absolute_error"], "test_absolute_error", 2),
        after="test_squared_error",
    )
    source.typed(prose_2="Newer words.", prose_3="Newer words too.")
    source.set_points("test_penalty", 50)
    added = {"absolute_error.py": blocks["exercises/04_cost/absolute_error.py"].encode()}
    newer = replace(shipped, files={NOTEBOOK: as_file(source)}, exercises=shipped.exercises | added)
    return lambda: monkeypatch.setattr(masters, "sources", lambda name: newer)


def test_init_updates_a_lesson_that_nobody_has(teacher, release_newer):
    release_newer()
    assert prepare_course(teacher.course.root, [LESSON]).changed == [LESSON]
    assert b"absolute_error" in teacher.course.release(LESSON).read_bytes()


@pytest.mark.parametrize("use", ["handed out", "submitted", "edited"])
def test_init_keeps_a_lesson_in_use(teacher, release_newer, use):
    if use == "handed out":
        teacher.run("handout", "--reveal")
        teacher.course.handout(LESSON).unlink()
    elif use == "submitted":
        teacher.receive("ada", teacher.solved())
    else:
        with teacher.editing() as source:
            source.set_points("test_cost", 20)
        teacher.run("build")
    before = files_in(teacher.course.root)
    release_newer()
    done = prepare_course(teacher.course.root, [LESSON])
    assert not done.changed and f"nncourse upgrade {LESSON}" in done.notes[0]
    after = files_in(teacher.course.root)
    assert {name for name in after if after[name] != before.get(name)} <= {"gradebook.db"}


def test_hidden_cases_outlast_a_change_in_how_the_engine_draws_them(teacher, monkeypatch):
    teacher.receive("ada", teacher.solved())
    teacher.grade()
    numbers = draws.numbers
    monkeypatch.setattr(draws, "numbers", lambda *args, **kwargs: numbers(*args, **kwargs) / 2)
    with teacher.editing() as source:
        source.typed(prose_2="Reworded after the upgrade.")
    assert "0 new or changed" in teacher.run("grade")


def test_upgrade_shows_whose_grade_would_change_and_keeps_edits(teacher, release_newer):
    with teacher.editing() as source:
        source.set_points(
            "test_penalty", source.cell("test_penalty")["metadata"]["nbgrader"]["points"] + 10
        )
        source.typed(prose_2="My words.")
        source.drop("prose_4")
    teacher.receive("ada", teacher.solved())
    teacher.grade()
    teacher.mark("ada", "written_answer", 2, "Keep me.")
    assert "is the latest edition" in teacher.run("upgrade")

    release_newer()
    before = files_in(teacher.course.root)
    said = teacher.run("upgrade")
    assert "ada: 20/20 -> 20/22" in said and "Adds absolute_error, worth 2." in said
    assert "cell prose_2" in said and "cell test_penalty" in said
    assert files_in(teacher.course.root) == before
    assert teacher.export()["ada"]["total"] == "22"

    assert "ada: 20/20 -> 20/22" in teacher.run("upgrade", "--apply")
    release = teacher.blank()
    assert [release.cell(f"prose_{n}")["source"] for n in (2, 3)] == [
        "My words.",
        "Newer words too.",
    ]
    ids = [cell["id"] for cell in release["cells"]]
    assert (
        "prose_4" not in ids and ids.index("absolute_error") == ids.index("test_squared_error") + 1
    )
    assert (
        before[f"source/{LESSON}/{NOTEBOOK}"]
        in files_in(teacher.course.root / "superseded").values()
    )
    assert teacher.export()["ada"]["status"] == "not yet graded"
    teacher.grade()
    assert [teacher.export()["ada"][key] for key in ("total", "max_score")] == ["22", "24"]
    assert "Keep me." in teacher.feedback("ada")
    assert "is the latest edition" in teacher.run("upgrade")


def test_upgrade_names_manual_marks_that_would_be_too_high(teacher, monkeypatch):
    teacher.receive("ada", teacher.solved())
    teacher.grade()
    teacher.mark("ada", "written_answer", 2)
    shipped = masters.sources(LESSON)
    source = Notebook(json.loads(shipped.files[NOTEBOOK]))
    source.set_points("written_answer", 1)
    newer = replace(shipped, files={NOTEBOOK: as_file(source)})
    monkeypatch.setattr(masters, "sources", lambda name: newer)
    assert "until you correct it, for: ada." in teacher.run("upgrade")


def test_init_never_replaces_the_instructors_own_lesson_of_our_name(course):
    own = write_files(course.source("05_chain_rule").parent, {"05_chain_rule.ipynb": b"{"})
    notes = prepare_course(course.root, ["05_chain_rule"]).notes
    assert files_in(own) == {"05_chain_rule.ipynb": b"{"}
    assert "is your own" in notes[0] and "is damaged" in notes[1]


def test_a_damaged_built_lesson_is_named(teacher):
    (teacher.course.edition(LESSON) / "built.json").write_text("[")
    with pytest.raises(UserError, match="built.json is damaged"):
        teacher.run("grade")
