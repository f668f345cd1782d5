"""Oversized input is refused in bounded memory, and no bytes at all can break the grader."""

import json
import subprocess
import sys
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.grading import limits
from autograder.grading.execution.child.wire import Garbled
from autograder.grading.execution.replies import read_reply
from autograder.grading.intake.submission import Files, read_folder
from autograder.grading.program.choosing import take_in
from autograder.shipped.lessons import built
from helpers.checking import catalogue
from helpers.checking.tutor.diagnose import assess
from tests.support.submissions import (
    FILE,
    LESSON,
    SECRET,
    cell,
    code,
    grade_files,
    grade_notebook,
    insert,
    linux_only,
    lost,
    saved,
    solved,
    zipped,
)

WORK = saved(solved())
ROOM = limits.SUBMISSION_BYTES - 100


def nested_zips(depth):
    return zipped({"inner.zip": nested_zips(depth - 1)} if depth > 1 else {FILE: WORK})


OVERSIZED = {
    "zip bomb": (lambda: zipped({FILE: b" " * (ROOM + 200)}), "50 MB"),
    "bzip2": (lambda: zipped({FILE: WORK}, zipfile.ZIP_BZIP2), "method"),
    "many members": (lambda: zipped({str(n): b"" for n in range(3000)}), "2,000 files"),
    "nested archives": (lambda: nested_zips(4), "3 archives deep"),
    "deep JSON": (lambda: b'{"cells":' + b"[" * 100_000, "100 levels"),
    "many lists": (lambda: b'{"cells":[' + b"[]," * (ROOM // 3), "JSON values"),
    "many strings": (lambda: b'{"cells":[' + b'"ab",' * (ROOM // 5), "JSON values"),
    "open string": (lambda: b'{"cells":' + b"[]" * 200 + b'\\"' * 2_000_000, "cut short"),
    "many cells": (lambda: saved({"cells": [code("")] * 2001}), "2,000 cells"),
    "much code": (lambda: saved({"cells": [code("x" * 90_000)] * 12}), "1,000,000 characters"),
    "many lines": (lambda: saved({"cells": [code("x;" * 30_000)]}), "20,000 lines"),
}


@linux_only
def test_oversized_input_is_refused_under_a_memory_cap(tmp_path):
    for name, (make, _) in OVERSIZED.items():
        (tmp_path / name).mkdir()
        (tmp_path / name / FILE).write_bytes(make())
    script = """
import json, pathlib, resource, sys
from autograder.content.lesson import Lesson
from autograder.grading.intake.submission import read_folder
from autograder.grading.program.choosing import take_in
resource.setrlimit(resource.RLIMIT_AS, (600_000_000, 600_000_000))
lesson = Lesson.read(sys.stdin.buffer.read())
found = {p.name: take_in(read_folder(p), lesson) for p in pathlib.Path().iterdir()}
print(json.dumps({name: intake.attention[0] for name, intake in found.items() if intake.damaged}))
"""
    lesson = built(LESSON, SECRET).stored
    options = {"cwd": tmp_path, "env": {"OPENBLAS_NUM_THREADS": "1"}, "input": lesson}
    causes = json.loads(subprocess.check_output([sys.executable, "-c", script], **options))
    for name, (_, cause) in OVERSIZED.items():
        assert cause in causes[name]


def test_a_large_extra_file_does_not_crowd_out_the_notebook(tmp_path):
    (tmp_path / FILE).write_bytes(WORK)
    with (tmp_path / "film.mp4").open("wb") as film:
        film.truncate(100 * limits.MB)
    intake = take_in(read_folder(tmp_path), built(LESSON, SECRET))
    assert intake.copies and not intake.attention
    assert "film.mp4 is past the limit" in intake.notes[0]


def test_input_within_the_limits_is_graded():
    notebook = insert(solved(), code("x = 1\n" * 20_000))
    cell(notebook, "backprop")["outputs"] = [{"text": ["[[1, 2], [3, 4]]\n"] * 300_000}]
    result = grade_notebook(notebook)
    assert lost(result) == {} and "is over 100,000 characters" in result.notes[0]
    assert lost(grade_files({"a.zip": nested_zips(3)})) == {}


def json_values(keys, strings):
    return st.recursive(
        st.none() | st.booleans() | st.integers() | st.floats() | strings,
        lambda inner: st.lists(inner, max_size=4) | st.dictionaries(keys, inner, max_size=4),
        max_leaves=12,
    )


@st.composite
def damaged(draw, data):
    """Overwrite a few stretches, most often near the end, where a zip has its index."""
    result = bytearray(data)
    for _ in range(draw(st.integers(1, 4))):
        at = len(result) - draw(st.integers(0, 150) | st.integers(0, len(result)))
        patch = draw(st.binary(min_size=1, max_size=4))
        result[at : at + draw(st.sampled_from([len(patch), len(patch), 0, 50]))] = patch
    return bytes(result)


FRAGMENTS = [
    *("def backprop(a):", "def ", "backprop", "lambda: ", "class A:", "return ", "global x", "x"),
    *("\n", "\n    ", "\t", "\x0c", "\0", "\ud800", "é", "\\", ";", "=", "@", "#", "(", ")", "'''"),
    *("%%time", "%time ", "!", "import ", "from a import *", "if x:", "else:", "pass", "1", "."),
]
PYTHON = st.lists(st.sampled_from(FRAGMENTS), max_size=14).map("".join)
KEYS = st.sampled_from(["cells", "worksheets", "source", "metadata", "nbgrader", "grade_id", "id"])
ODD = json_values(KEYS, PYTHON)
CELLS = st.fixed_dictionaries(
    {"cell_type": st.sampled_from(["code", "code", "markdown", 7]), "source": PYTHON | ODD},
    optional={"id": st.sampled_from(["backprop", "written_answer"]) | ODD, "metadata": ODD},
)
NOTEBOOKS = st.lists(CELLS | ODD, max_size=5).map(
    lambda c: {"cells": [code("check(backprop)"), *c]}
)
FILES = st.one_of(
    st.binary(), (NOTEBOOKS | ODD).map(saved), damaged(WORK), damaged(zipped({FILE: WORK}))
)


@settings(max_examples=400)
@given(FILES)
def test_any_file_gives_a_program_or_a_cause(data):
    intake = take_in(Files({FILE: data}), built(LESSON, SECRET))
    assert intake.copies or intake.attention
    answers = [copy.answers for copy in intake.copies.values()]
    json.dumps([intake.notes, answers], ensure_ascii=False).encode()


ARRAYS = st.tuples(
    st.sampled_from(["f8", "b1", "O", "f2"]),
    st.lists(st.integers(-1, 2) | st.integers(), max_size=3),
    st.sampled_from(["", "AAAAAAAAAAA=", "AA==", "*"]),
).map(lambda parts: {"array": list(parts)})
VALUES = json_values(
    st.sampled_from(["array", "tuple", "dict", "opaque", "other"]), st.text() | ARRAYS
)
CRASH = {"kind": "E", "message": "", "function": "", "line": "x", "line_number": 1, "shapes": {}}
REPLY = {"value": 0, "changed": [], "crash": None, "printed": ""}
REPLY |= {"outside_arrays": [], "unused_parameters": []}


def altered(record, values):
    changes = st.dictionaries(st.sampled_from(list(record)), values, max_size=2)
    return changes.map(lambda change: record | change)


PARTS = VALUES | altered(CRASH, VALUES) | st.lists(st.tuples(st.integers(0, 2), VALUES), max_size=2)


@settings(max_examples=400)
@given(altered(REPLY, PARTS).map(saved) | damaged(saved(REPLY | {"crash": CRASH})) | st.binary())
def test_any_reply_is_refused_or_earns_nothing(body):
    with suppress(Garbled):
        verdict = assess(lambda args: read_reply(body, args), catalogue.checks("backprop"))
        assert verdict.status != "passed"


@pytest.mark.parametrize(
    "frame", [b"junk" * 9, b"R" + b"\xff" * 8, b"R\2" + bytes(7) + b"{}", b"X" + bytes(8), b"R\7"]
)
def test_an_answer_that_writes_to_the_connection_harms_only_itself(frame):
    body = f"""
    import os
    for descriptor in range(3, 16):
        try:
            os.write(descriptor, {frame!r})
        except OSError:
            pass
    return H - Y
    """
    assert list(lost(grade_notebook(solved(output_delta=body)))) == ["output_delta"]
