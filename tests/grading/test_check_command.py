import json
import subprocess
import sys

from autograder.checkup import check_notebook
from autograder.grading.limits import Limits
from autograder.shipped.masters import exercises as exercises_of
from tests.support.submissions import LESSON, blank, saved, solved


def check(folder, *arguments):
    command = [sys.executable, "-m", "autograder", "check", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def test_a_solved_notebook_passes_with_its_own_module_and_nothing_is_written(tmp_path):
    (tmp_path / "mine.py").write_text("def minus(a, b):\n    return a - b")
    (tmp_path / "a.ipynb").write_bytes(
        saved(solved(output_delta="import mine\nreturn mine.minus(H, Y)"))
    )
    done = check(tmp_path.parent, str(tmp_path / "a.ipynb"))
    assert (done.returncode, "5 of 5 passed" in done.stdout) == (0, True), done.stdout
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.ipynb", "mine.py"]


def test_json_names_the_mistake_and_exits_1(tmp_path):
    mistake = exercises_of(LESSON)["hidden_delta"].mistakes[0]
    (tmp_path / "a.ipynb").write_bytes(saved(solved(hidden_delta=mistake.bodies[0])))
    (tmp_path / "b.ipynb").write_bytes(saved(blank("04_cost")))
    done = check(tmp_path, "./a.ipynb", "b.ipynb", "--json")
    report = json.loads(done.stdout)
    assert done.returncode == 1
    assert report["./a.ipynb"]["hidden_delta"]["mistake"] == mistake.id
    assert "calls `hidden_delta`" in report["./a.ipynb"]["backprop"]["message"]
    assert {entry["status"] for entry in report["b.ipynb"].values()} == {"not_attempted"}


def test_bad_files_are_named_with_no_traceback(tmp_path):
    (tmp_path / "cut.ipynb").write_bytes(saved(solved())[:100])
    done = check(tmp_path, "cut.ipynb", "absent.ipynb")
    assert done.returncode == 2 and "Traceback" not in done.stderr
    assert "cut.ipynb is cut short" in done.stderr and "absent.ipynb cannot be" in done.stderr


def test_it_survives_an_endless_loop_and_a_crash(tmp_path):
    notebook = solved(output_delta="while True:\n    pass", hidden_delta="import os\nos.abort()")
    (tmp_path / "a.ipynb").write_bytes(saved(notebook))
    results = check_notebook(tmp_path / "a.ipynb", Limits(sandbox=False, step_seconds=0.5))
    statuses = [results[name].status for name in ("output_delta", "hidden_delta", "layer_gradient")]
    assert statuses == ["timeout", "error", "passed"]
