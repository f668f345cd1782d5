"""`grade --scheduler` on a real Dask scheduler and workers, all on loopback."""

import json
import socket
import subprocess
import sys
from dataclasses import replace

import pytest
from distributed import Client

from autograder.classroom.simulation.students import simulate, write_submissions
from autograder.errors import UserError
from autograder.grading import pools
from autograder.grading.job import grade
from tests.support.submissions import (
    FILE,
    LESSON,
    grade_command,
    gradebook_scores,
    job_for,
    run_grade,
    solved,
    submit,
    wait_until,
)


@pytest.fixture
def dask(tmp_path):
    """Yield a scheduler's address, and its two workers' processes by name."""

    def start(*arguments):
        command = [sys.executable, "-m", "dask", *arguments, "--host=127.0.0.1", "--no-dashboard"]
        command += ["--dashboard-address=127.0.0.1:0", f"--scheduler-file={address_file}"]
        processes.append(subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL))
        return processes[-1]

    address_file, processes = tmp_path / "scheduler.json", []
    try:
        start("scheduler", "--port=0")
        workers = {n: start("worker", "--no-nanny", "--nthreads=1", f"--name={n}") for n in "ab"}
        wait_until(lambda: address_file.exists() and address_file.read_text().endswith("}"))
        yield json.loads(address_file.read_text())["address"], workers
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_the_same_grades_on_a_cluster_even_when_a_worker_dies(dask, new_course):
    address, workers = dask
    local, remote = new_course("local"), new_course("remote")
    slow = solved(backprop="import time\ntime.sleep(0.2)")
    for course in (local, remote):
        write_submissions(course, LESSON, simulate(LESSON, 8))
        for student in ("0a", "0b"):
            submit(course, student, {FILE: slow})

    with Client(address, set_as_default=False) as client:
        client.wait_for_workers(2, timeout=120)
        command = grade_command(remote, "--json", "--scheduler", address)
        grader = subprocess.Popen(command, stdout=subprocess.PIPE)
        busy = wait_until(lambda: [worker for worker, jobs in client.processing().items() if jobs])
        workers[client.scheduler_info()["workers"][busy[0]]["name"]].kill()
        report = json.loads(grader.communicate(timeout=240)[0])["students"]
    assert report == run_grade(local)
    assert gradebook_scores(remote) == gradebook_scores(local)


def test_a_worker_with_other_code_refuses():
    with pytest.raises(UserError, match="another version"):
        grade(replace(job_for({FILE: solved()}), engine="other"))


def test_a_scheduler_that_does_not_answer_is_named(monkeypatch):
    monkeypatch.setattr(pools, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        with pytest.raises(UserError, match=f"at {address}"), pools.cluster(address, print):
            pass
