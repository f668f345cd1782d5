"""The work is found however it was saved, and a file that cannot be graded is never a silent 0."""

import json
import os

import pytest

from autograder.grading.intake.submission import read_folder
from tests.support.submissions import (
    FILE,
    WRONG_OUTPUT_DELTA,
    blank,
    full_marks,
    grade_files,
    linux_only,
    lost,
    saved,
    solved,
    stripped,
    zipped,
)

WORK = saved(solved())
CHECKPOINT = ".ipynb_checkpoints/06_backpropagation-checkpoint.ipynb"
OTHER_KERNEL = solved() | {"metadata": {"kernelspec": {"name": "conda-env-py"}}}


@pytest.mark.parametrize(
    "files",
    [
        {"backprop (1).ipynb": WORK},
        {f"{FILE}.json": WORK},
        {f"{FILE}.txt": WORK},
        {"homework": WORK},
        {"ДЗ/第六课.IPYNB": WORK},
        {"work.zip": zipped({FILE: WORK, f"__MACOSX/._{FILE}": b"\0\5"})},
        {"outer.zip": zipped({"a\\inner.zip": zipped({f"../../{FILE}": WORK})})},
        {"work.zip": zipped({"04_cost.ipynb": solved("04_cost"), "six.ipynb": WORK})},
    ],
)
def test_renamed_and_zipped_work_is_graded_with_a_note(files):
    result = grade_files(files)
    assert (result.score, result.attention) == (full_marks(), [])
    assert result.notes[0].startswith("renamed file: ")


@pytest.mark.parametrize(
    "data",
    [
        b"\xef\xbb\xbf" + WORK,
        WORK.replace(b"\n", b"\r\n").replace(b"\\n", b"\\r\\n"),
        WORK.decode().encode("utf-16"),
        WORK.replace(b"My own words.", b"Caf\xe9 \\ud800"),
        saved(OTHER_KERNEL),
    ],
    ids=["BOM", "CRLF", "UTF-16", "bad characters", "other kernel"],
)
def test_other_ways_of_saving(data):
    assert lost(grade_files({FILE: data})) == {}


def test_the_worked_copy_is_graded_beside_the_blank_original():
    result = grade_files({FILE: blank(), "Copy of it.ipynb": WORK, CHECKPOINT: blank()})
    assert (result.score, result.attention) == (full_marks(), [])
    assert f"graded the worked copy Copy of it.ipynb, and not {FILE}" in result.notes


def test_a_checkpoint_never_beats_saved_work():
    result = grade_files({FILE: solved(output_delta=WRONG_OUTPUT_DELTA), CHECKPOINT: WORK})
    assert (lost(result), result.notes) == ({"output_delta": "wrong"}, [])


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({FILE: WORK[:500], CHECKPOINT: WORK}, "checkpoint"),
        ({FILE: WORK, "b.ipynb": solved(output_delta="return 0")}, "other work is in b.ipynb"),
        ({FILE: blank(), "mine.ipynb": WORK[:500]}, "mine.ipynb is cut short"),
    ],
)
def test_doubtful_choices_are_graded_and_left_to_a_person(files, cause):
    result = grade_files(files)
    assert result.status == "graded"
    assert cause in result.attention[0]


@pytest.mark.parametrize(
    ("files", "status", "cause"),
    [
        ({FILE: WORK[: len(WORK) // 2]}, "unreadable", "cut short"),
        ({FILE: b""}, "unreadable", "is empty"),
        ({FILE: b"%PDF-1.7 ..."}, "unreadable", "is a PDF"),
        ({FILE: b"<!DOCTYPE html>"}, "unreadable", "is a web page"),
        ({FILE: b"[1, 2]"}, "unreadable", "is not a notebook"),
        ({FILE: json.dumps({"cells": 3}).encode()}, "unreadable", "has no cells"),
        ({"work.zip": zipped({FILE: WORK})[:200]}, "unreadable", "damaged or truncated zip"),
        ({"work.pdf": b"%PDF-1.7 ..."}, "missing", "work.pdf is a PDF"),
        ({FILE: solved("04_cost")}, "missing", "lesson 04_cost"),
        ({FILE: stripped(solved("04_cost"))}, "missing", "lesson 04_cost"),
        ({}, "missing", "no files"),
    ],
)
def test_what_cannot_be_graded_has_a_cause_and_no_score(files, status, cause):
    result = grade_files(files)
    assert (result.status, result.score, result.max_score) == (status, None, full_marks())
    assert cause in result.attention[0]


def test_a_later_lesson_earns_nothing_for_the_solutions_that_it_was_given():
    result = grade_files({"03.ipynb": stripped(blank())}, lesson="03_forward_propagation")
    assert result.status == "missing"


@linux_only
def test_links_pipes_and_junk_in_a_folder_are_not_read(tmp_path):
    (tmp_path / "solutions.ipynb").write_bytes(WORK)
    folder = tmp_path / "submission"
    folder.mkdir()
    (folder / FILE).symlink_to(tmp_path / "solutions.ipynb")
    (folder / "above").symlink_to(tmp_path)
    os.mkfifo(folder / "pipe.ipynb")
    for name in (f"._{FILE}", "timestamp.txt", "notes.txt"):
        (folder / name).write_text("text")
    files = read_folder(folder)
    assert (set(files.contents), set(files.refused)) == (
        {"notes.txt"},
        {FILE, "above", "pipe.ipynb"},
    )
