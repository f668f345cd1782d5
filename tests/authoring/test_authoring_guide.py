"""Carries out the maintainers' part of docs/authoring.md on a copy of the project."""

import os
import re
import shutil
import subprocess
import sys

from autograder.shipped.build import CHECKOUT


def test_following_the_guide_adds_a_working_exercise(tmp_path):
    for name in ("autograder", "helpers", "tests"):
        shutil.copytree(CHECKOUT / name, tmp_path / name)
    for name in ("run.py", "pyproject.toml"):
        shutil.copy(CHECKOUT / name, tmp_path)
    guide = (CHECKOUT / "docs" / "authoring.md").read_text(encoding="utf-8")
    for path, code in re.findall(r"```python (\S+\.py)\n(.*?)```", guide, re.S):
        path = path.replace("exercises/04_cost", "autograder/lessons/04_cost/exercises")
        with (tmp_path / path).open("a", encoding="utf-8") as file:
            file.write("\n" + code)

    def run(*args):
        environment = os.environ | {"PYTHONPATH": str(tmp_path)}
        return subprocess.check_output([sys.executable, *args], cwd=tmp_path, env=environment)

    assert b"04_cost.ipynb" in run("-m", "autograder", "build", "04")
    assert b"test_absolute_error" in (tmp_path / "notebooks" / "04_cost.ipynb").read_bytes()
    selected = ["tests/course/test_fairness.py", "-k", "absolute_error", "-m", "not full"]
    assert b"6 passed" in run("-m", "pytest", *selected)
