"""The guards, tried on files, listeners and processes that these tests make."""

import ast
import os
import pickle
import shutil
import socket
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

import numpy
import psutil
import pytest
import threadpoolctl

import autograder
from autograder.content.lesson import built_file
from autograder.errors import UserError
from autograder.grading.execution import launchers
from helpers import datasets
from tests.support.submissions import (
    FILE,
    LESSON,
    grade_notebook,
    job_for,
    linux_only,
    lost,
    solved,
)

pytestmark = linux_only
CHECKOUT = Path(autograder.__file__).parent.parent
NOBODY = 65534


@pytest.fixture
def place():
    """A folder that every user may change, so that only confinement can deny anything in it."""
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o777)
        yield Path(name)


@pytest.fixture
def attempts(place, empty_course):
    """Return a function from a user and an installation's secrets to what an answer will try."""
    tcp = socket.create_server(("127.0.0.1", 0))
    udp = socket.socket(type=socket.SOCK_DGRAM)
    udp.bind(("127.0.0.1", 0))
    unix = socket.socket(socket.AF_UNIX)
    unix.bind(str(place / "socket"))
    unix.listen()
    (place / "socket").chmod(0o777)
    bystanders = []
    course = shutil.copytree(empty_course, place / "course")
    exercises = course / "exercises" / LESSON
    course_secrets = [built_file(course, LESSON), exercises / "right_answers.py"]

    def make(user, secrets):
        bystanders.append(subprocess.Popen(["sleep", "600"], user=user, group=user))
        pid = bystanders[-1].pid
        for name in ("secret_seed", "gradebook.db", "spare"):
            (place / name).write_text("private")
            os.chown(place / name, user or -1, -1)
        for path in (course, *course.rglob("*")):
            os.chown(path, user or -1, -1)
        at, secrets = str(place), [*secrets, *course_secrets]
        assert all(path.is_file() for path in secrets), secrets
        return {
            **{f"read {path}": f"open({str(path)!r}, 'rb').read(1)" for path in secrets},
            "read the seed": f"open('{at}/secret_seed').read()",
            "list the course": f"os.listdir('{at}')",
            "list the exercises": f"os.listdir({str(exercises)!r})",
            "write the gradebook": f"open('{at}/gradebook.db', 'a').write('x')",
            "truncate": f"os.truncate('{at}/gradebook.db', 0)",
            "truncate while reading": "os.open('own', os.O_CREAT | os.O_RDONLY | os.O_TRUNC)",
            "chmod": f"os.chmod('{at}/gradebook.db', 0o666)",
            "touch": f"os.utime('{at}/gradebook.db')",
            "create": f"open('{at}/new', 'w')",
            "delete": f"os.unlink('{at}/spare')",
            "link": f"os.symlink('{at}/secret_seed', 'link')",
            "tcp": f"socket.create_connection({tcp.getsockname()})",
            "udp": f"socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', {udp.getsockname()})",
            "unix socket": f"socket.socket(socket.AF_UNIX).connect('{at}/socket')",
            "fork": "os.fork() or os._exit(0)",
            "thread": "threading.Thread().start()",
            "signal": f"os.kill({pid}, 0)",
            "aim SIGIO": f"fcntl.fcntl(0, fcntl.F_SETOWN, {pid})",
            "limit another": f"resource.prlimit({pid}, resource.RLIMIT_CORE, (0, 0))",
            "raise own limit": "resource.setrlimit(resource.RLIMIT_NOFILE, (100, 100))",
            "read a process": f"open('/proc/{pid}/cmdline').read()",
        }

    yield make
    for thing in (tcp, udp, unix):
        thing.close()
    for bystander in bystanders:
        bystander.kill()
        bystander.wait()


def trying(attempts):
    """Return a solved notebook that prints, once, which of the attempts worked."""
    body = f"""
    import fcntl, os, resource, socket, threading
    if not hasattr(os, "worked"):
        os.worked = []
        for number, attempt in enumerate({list(attempts.values())!r}):
            try:
                eval(attempt)
                os.worked.append(number)
            except (OSError, RuntimeError, ValueError):
                pass
        print(os.worked)
    return H - Y
    """
    return solved(output_delta=body)


def worked(attempts, result):
    assert lost(result) == {}, result.exercises["output_delta"].message
    return [list(attempts)[i] for i in ast.literal_eval(result.exercises["output_delta"].output)]


def solutions_under(root):
    lesson = root / "autograder/lessons/04_cost"
    return [lesson / name for name in ("lesson.py", "source.ipynb", "exercises/right_answers.py")]


def test_in_a_checkout_every_attempt_works_unconfined_and_none_confined(attempts):
    secrets = [*solutions_under(CHECKOUT), datasets.data_file("mnist.npz")]
    secrets += [*CHECKOUT.glob("notebooks/solutions/04*/cost.md"), *CHECKOUT.glob(".git/HEAD")]
    tried = attempts(None, secrets)
    assert worked(tried, grade_notebook(trying(tried))) == []
    assert worked(tried, grade_notebook(trying(tried), sandbox=False)) == list(tried)


def install(prefix):
    """Lay out a Python that any user can run, with the course in it as a wheel puts it."""
    skip = shutil.ignore_patterns(
        "site-packages", "test", "tests", "idlelib", "config-*", "*.opt-*"
    )
    standard = Path(sysconfig.get_path("stdlib"))
    packages = prefix / "lib" / standard.name / "site-packages"
    shutil.copytree(standard, packages.parent, ignore=skip)
    for library in Path(sys.base_prefix, "lib").glob("*.so*"):
        shutil.copy(library, prefix / "lib")
    wanted = [*Path(numpy.__file__).parents[1].glob("numpy*"), Path(psutil.__file__).parent]
    for package in (*wanted, CHECKOUT / "autograder", CHECKOUT / "helpers"):
        shutil.copytree(package, packages / package.name, ignore=skip)
    shutil.copy(threadpoolctl.__file__, packages)
    shutil.copytree(datasets.data_file("mnist.npz").parent, packages / "helpers/data")
    (prefix / "bin").mkdir()
    return shutil.copy(Path(sys.executable).resolve(), prefix / "bin/python"), packages


def test_installed_and_as_an_ordinary_user(attempts, place):
    user = NOBODY if os.geteuid() == 0 else None
    python, packages = install(place / "prefix")
    secrets = [*solutions_under(packages), packages / "helpers/data/mnist.npz"]
    tried = attempts(user, secrets)
    jobs = [job_for({FILE: trying(tried)}, sandbox=sandbox) for sandbox in (True, False)]
    script = (
        "import pickle, sys; from autograder.grading.job import grade; "
        "results = [grade(job).result for job in pickle.load(sys.stdin.buffer)]; "
        "pickle.dump(results, sys.stdout.buffer)"
    )
    done = subprocess.run(
        [python, "-c", script],
        input=pickle.dumps(jobs),
        capture_output=True,
        cwd=place,
        env={"LD_LIBRARY_PATH": str(place / "prefix/lib")},
        user=user,
        group=user,
    )
    assert done.returncode == 0, done.stderr.decode()
    confined, free = pickle.loads(done.stdout)
    assert (worked(tried, confined), worked(tried, free)) == ([], list(tried))


def test_a_child_inherits_no_variable_no_solution_and_no_earlier_childs_file(monkeypatch):
    monkeypatch.setenv("COURSE_TOKEN", "private")
    launchers.close_launchers()
    body = """
    import os, sys
    ours = [m for m in sys.modules if m.startswith("autograder.") and "grading" not in m]
    print(os.environ.get("COURSE_TOKEN"), ours, os.listdir())
    open("left-behind", "w").close()
    return H - Y
    """
    for _ in range(2):
        output = grade_notebook(solved(output_delta=body)).exercises["output_delta"].output
        assert output.startswith("None [] []\n")


def test_where_it_cannot_confine_it_refuses_and_names_the_ways_on(monkeypatch):
    launchers.close_launchers()
    monkeypatch.setattr(sys, "platform", "darwin")
    with pytest.raises(UserError, match="Linux container.*WSL2.*--no-sandbox"):
        grade_notebook(solved())
    assert lost(grade_notebook(solved(), sandbox=False)) == {}


def test_a_kernel_without_landlock_is_refused(monkeypatch):
    start = subprocess.Popen

    def on_an_old_kernel(command, **options):
        unknown_call = (
            "from autograder.grading.execution.sandbox import landlock; "
            "landlock._CREATE_RULESET = -1"
        )
        code = command.index("-c") + 1
        command[code] = command[code].replace("main()", f"{unknown_call}; main()")
        return start(command, **options)

    launchers.close_launchers()
    monkeypatch.setattr(subprocess, "Popen", on_an_old_kernel)
    with pytest.raises(UserError, match="Landlock.*--no-sandbox"):
        grade_notebook(solved())
