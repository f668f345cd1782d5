"""`python` and `packages` in course.toml: where students' code runs."""

import json
import os
import platform
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy
import pytest

from autograder.errors import UserError
from autograder.grading.execution import environments, interpreters, provisioning
from autograder.grading.execution.environments import describe, environment
from autograder.grading.limits import Limits
from helpers import datasets
from tests.support.classroom import set_settings, write_files
from tests.support.environments import CHECKOUT, like_ours, tiny_wheel
from tests.support.submissions import (
    FILE,
    LESSON,
    QUICK,
    grade_command,
    grade_notebook,
    linux_only,
    lost,
    run_grade,
    solved,
    submit,
)

OUR_VERSION = "{}.{}".format(*sys.version_info)
posix_only = pytest.mark.skipif(os.name != "posix", reason="The stand-in Python is a shell script.")


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(provisioning, "user_cache_path", lambda name: tmp_path / "cache" / name)
    environments._environment.cache_clear()
    return tmp_path / "cache/nncourse/environments"


@pytest.fixture
def offline(tmp_path, monkeypatch):
    """pip can find two versions of `halves`, and nothing else."""
    tiny_wheel(tmp_path, "halves", "1.0", "HALF = 0.5")
    tiny_wheel(tmp_path, "halves", "2.0", "half = 0.5")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    monkeypatch.setenv("PIP_NO_INDEX", "1")


@pytest.fixture(scope="module")
def named(tmp_path_factory, empty_course):
    """An environment inside a course, with a package of its own and another nncourse."""
    root = shutil.copytree(empty_course, tmp_path_factory.mktemp("named") / "my course") / "env"
    packages = like_ours(root)
    wrong = b"raise RuntimeError('the wrong nncourse')"
    other = ("autograder/__init__.py", "helpers/__init__.py", "helpers/data/mnist.npz")
    write_files(packages, dict.fromkeys(other, wrong) | {"only_there.py": b"ONE = 1"})
    (packages / "editable.pth").write_text(str(root.parent))
    return root, [packages / name for name in other]


def settings(course, text):
    return set_settings(course, f"sandbox = {json.dumps(QUICK.sandbox)}\n{text}")


def test_with_neither_setting_nothing_is_looked_for_and_results_stay_fresh(course):
    assert Limits().chosen == "sandbox=True cell_seconds=30"
    script = (
        "import sys; from autograder.classroom.folder import Course; "
        "from autograder.grading.execution.environments import describe; "
        f"print(describe(Course.open({str(course.root)!r}).limits)); "
        "print([m for m in sys.modules if m.endswith(('provisioning', 'packaging'))])"
    )
    said = subprocess.check_output([sys.executable, "-c", script], text=True).splitlines()
    assert said == [f"Python {platform.python_version()} and NumPy {numpy.__version__}", "[]"]


@pytest.mark.parametrize("python", ["", OUR_VERSION, "python", sys.executable, sys.prefix])
def test_the_graders_own_python_serves_if_it_can(python, cache):
    packages = ("NumPy>=2", "scikit_learn", "absent; python_version < '3'")
    assert environment(Limits(python=python, packages=packages)) == environment(Limits())
    assert not cache.exists()


@pytest.mark.parametrize("sandbox", {QUICK.sandbox, False})
def test_a_named_environment_is_used_as_it_is_and_with_none_of_our_packages(named, cache, sandbox):
    body = """
    import importlib.util, only_there
    print(importlib.util.find_spec("nbgrader"), np.__file__)
    return (H - Y) * only_there.ONE
    """
    result = grade_notebook(solved(output_delta=body), python=str(named[0]), sandbox=sandbox)
    assert lost(result) == {}
    assert result.exercises["output_delta"].output.startswith(f"None {named[0]}")
    assert not cache.exists()


@linux_only
@pytest.mark.parametrize("packages", [(), ("halves",)])
def test_solutions_data_and_the_course_stay_closed_around_an_environment(named, offline, packages):
    root, other_nncourse = named
    secrets = [*other_nncourse, root.parent / "secret_seed", datasets.data_file("mnist.npz")]
    secrets += [root.parent / "source" / LESSON / FILE]
    secrets += [CHECKOUT / "autograder/lessons" / LESSON / "lesson.py"]
    body = f"""
    opened = 0
    for path in {list(map(str, secrets))}:
        try:
            opened += len(open(path, "rb").read(1))
        except PermissionError:
            pass
    print(opened)
    return H - Y
    """
    for sandbox, opened in ((True, 0), (False, len(secrets))):
        limits = {"python": str(root), "packages": packages, "sandbox": sandbox}
        result = grade_notebook(solved(output_delta=body), **limits)
        assert result.exercises["output_delta"].output.startswith(f"{opened}\n")


def test_packages_are_installed_once_and_a_change_grades_again(course, named, offline, cache):
    body = "from halves import HALF\nfrom only_there import ONE\nreturn (H - Y) * 2 * HALF * ONE"
    submit(course, "ada", {FILE: solved(output_delta=body)})
    python = f"python = {json.dumps(str(named[0]))}\n"
    settings(course, python + 'packages = ["halves==1.0"]')
    for first in (True, False):
        done = subprocess.run(grade_command(course), capture_output=True, text=True, check=True)
        assert "1 with full marks" in done.stdout
        assert done.stderr.count("Installing halves==1.0") == first
        assert ("1 up to date" in done.stdout) != first
    assert not list(named[0].rglob("halves*"))
    settings(course, python + 'packages = ["halves==2.0"]')
    assert run_grade(course)["ada"]["exercises"]["output_delta"]["status"] != "passed"


def test_another_version_hides_that_of_a_named_environment_and_leaves_it_there(named, offline):
    first = provisioning.provide(str(named[0]), ("halves==1.0",))
    second = provisioning.provide(first.prefix, ("halves==2.0",))
    assert second.installed["halves"] == "2.0" and "only_there" in second.modules()
    assert interpreters.find(first.prefix).installed["halves"] == "1.0"


def test_workers_that_start_together_share_one_environment(named, offline, cache, capsys):
    with ThreadPoolExecutor(3) as pool:
        made = pool.map(lambda _: provisioning.provide(str(named[0]), ("halves",)), range(3))
        assert len({each.executable for each in made}) == 1
    assert capsys.readouterr().err.count("Installing") == 1


def test_a_failed_install_gives_pips_words_and_leaves_nothing(named, offline, cache):
    with pytest.raises(UserError, match=r'(?s)packages = \["halves==3"\].*No matching distri'):
        environment(Limits(python=str(named[0]), packages=("halves==3",)))
    assert not [path for path in cache.iterdir() if path.is_dir()]


def test_a_damaged_environment_is_named(named, offline, cache):
    made = Path(provisioning.provide(str(named[0]), ("halves",)).prefix)
    shutil.rmtree(made / "lib")
    with pytest.raises(UserError, match=f"{made.name} is damaged: delete it"):
        environment(Limits(python=str(named[0]), packages=("halves",)))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("python = 3.12", 'in quotes, as in python = "3.12"'),
        ('python = "3.9"', "3.11 or later"),
        ('python = "3.99"', "No Python 3.99 was found"),
        ('python = "no-such-python"', "No no-such-python is on the PATH"),
        ('python = "env/bin/python"', "There is no program .*course.env.bin.python"),
        ('python = "source"', "source is not a virtual environment"),
        ('python = "a\\u0000b"', "python is a version, a command or a path"),
        ('packages = "pandas"', "packages is a list"),
        ("packages = [3]", "packages is a list"),
        ('packages = ["pandas\\n--pre"]', "packages is a list"),
        ('packages = ["pandas, tqdm"]', "not one package"),
        ('packages = ["numpy=2.1"]', "not one package"),
        ('packages = [""]', "not one package"),
        ('packages = [" --index-url=x"]', "an option of pip"),
        ('packages = ["pandas --pre"]', "not one package"),
        (f"packages = {['a'] * 201}", "up to 200"),
        ('[deadlines]\npackages = ["pandas"]', "packages is in the table 'deadlines'. Move it"),
        ('[extensions.6]\npython = "3.12"', "above the first"),
        ('package = ["pandas"]', "Did you mean packages"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_setting_is_refused_with_its_cause(course, cache, text, cause):
    with pytest.raises(UserError, match=cause):
        environment(settings(course, text).limits)
    assert not cache.exists()


@posix_only
@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("echo Python 3.10.4", "That is Python 3.10, and"),
        ("echo hello", "is not a Python"),
        ("echo no libpython; exit 1", "no libpython"),
    ],
)
def test_an_unfit_program_stops_grade_before_anyone_is_graded(course, script, cause):
    (course.root / "old").write_text(f"#!/bin/sh\n{script}\n")
    (course.root / "old").chmod(0o700)
    submit(course, "ada", {FILE: solved()})
    settings(course, 'python = "old"')
    done = subprocess.run(grade_command(course), capture_output=True, text=True)
    assert done.returncode and done.stderr.count(cause) == 1 and "Traceback" not in done.stderr
    assert not course.autograded("ada", LESSON).exists()


@pytest.mark.full
def test_another_numpy_is_installed_apart_from_ours(course):
    packages = ("numpy==2.2.6" if sys.version_info < (3, 14) else "numpy==2.3.4",)
    version = packages[0].partition("==")[2]
    body = f"assert np.__version__ == {version!r}\nimport scipy.special\nreturn H - Y"
    assert lost(grade_notebook(solved(output_delta=body), packages=packages, step_seconds=5)) == {}
    assert describe(Limits(packages=packages)).endswith(f"NumPy {version}")
    assert "nbgrader" not in environment(Limits(packages=packages)).modules()
