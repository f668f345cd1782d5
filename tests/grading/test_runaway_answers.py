"""An answer that loops, crashes or floods loses its own marks and no others."""

import pytest

from autograder.shipped.lessons import built
from tests.support.submissions import (
    LESSON,
    QUICK,
    SECRET,
    code,
    grade_notebook,
    insert,
    linux_only,
    lost,
    solved,
)

LOOP = "while True:\n    pass"
STUBBORN = """
import signal
signal.signal(signal.SIGINT, signal.SIG_IGN)
signal.signal(signal.SIGTERM, signal.SIG_IGN)
while True:
    try:
        while True:
            pass
    except BaseException:
        pass
"""
RUNAWAYS = {
    "loop": (LOOP, "timeout"),
    "loop that swallows interrupts": (STUBBORN, "timeout"),
    "loop in C": ("return sum(range(10**15))", "timeout"),
    "sleep": ("import time\ntime.sleep(10**6)", "timeout"),
    "endless output": ("while True:\n    print('x' * 1000)", "timeout"),
    "huge allocation": ("return np.ones(10**12)", "error"),
    "segfault": ("import ctypes\nctypes.string_at(0)", "error"),
    "os._exit": ("import os\nos._exit(0)", "error"),
    "exit": ("exit()", "error"),
    "input": ("return input()", "error"),
    "interrupt": ("raise KeyboardInterrupt", "error"),
    "recursion": ("return hidden_delta(theta, delta_next, A)", "error"),
}
MODES = pytest.mark.parametrize("sandbox", sorted({QUICK.sandbox, False}), ids="sandbox={}".format)


@pytest.mark.parametrize("kind", RUNAWAYS)
def test_a_runaway_answer_costs_that_exercise_alone(kind):
    body, status = RUNAWAYS[kind]
    result = grade_notebook(solved(hidden_delta=body), step_seconds=0.3)
    assert lost(result) == {"hidden_delta": status}
    assert result.exercises["backprop"].replaced == ["hidden_delta"]


@pytest.mark.parametrize("kind", ["loop that swallows interrupts", "segfault"])
def test_the_same_holds_with_no_sandbox(kind):
    body, status = RUNAWAYS[kind]
    result = grade_notebook(solved(backprop=body), sandbox=False)
    assert lost(result) == {"backprop": status}


@MODES
def test_memory_is_limited(sandbox):
    notebook = solved(output_delta="return H - Y + 0 * KEPT[0][0]")
    greedy = "KEPT = [(np.ones(10**7), time.sleep(0.02))[0] for _ in range(12)]"
    insert(notebook, code(f"import time\n{greedy}"))
    roomy = grade_notebook(notebook, sandbox=sandbox, step_seconds=30)
    cramped = grade_notebook(notebook, sandbox=sandbox, step_seconds=30, memory_bytes=600_000_000)
    assert (lost(roomy), lost(cramped)) == ({}, {"output_delta": "error"})


def test_files_are_limited():
    body = "for n in range(10**6):\n    open(f'{n}.txt', 'w').close()"
    result = grade_notebook(solved(backprop=body), step_seconds=30)
    assert lost(result) == {"backprop": "error"}
    assert "more than 100 files" in result.exercises["backprop"].message


def test_a_huge_result_is_refused():
    result = grade_notebook(solved(backprop="return np.ones(10**5)"), reply_bytes=100_000)
    assert lost(result) == {"backprop": "error"}
    assert "larger than the limit" in result.exercises["backprop"].message


def test_warnings_and_prints_have_no_effect_and_output_is_cut():
    body = """
    import os, sys, warnings
    np.exp(np.array([1000.0]))
    warnings.warn("careful")
    print("to stderr", file=sys.stderr)
    os.write(1, b"raw"), os.write(2, b"raw")
    print("x" * 10**6)
    return H - Y
    """
    result = grade_notebook(solved(output_delta=body), output_characters=3000)
    output = result.exercises["output_delta"].output
    assert lost(result) == {}
    assert output.startswith("to stderr") and output.endswith("[output cut at 3,000 characters]\n")
    assert len(output) < 3100


def test_many_slow_calls_stop_at_the_limit_for_the_exercise():
    body = "import time\ntime.sleep(0.3)\nreturn [0]"
    result = grade_notebook(solved(backprop=body), exercise_seconds=0.5)
    assert lost(result) == {"backprop": "timeout"}
    assert "time for the exercise" in result.exercises["backprop"].message
    assert result.exercises["backprop"].held


def test_a_green_answer_that_is_too_slow_for_a_hidden_case_is_held():
    spoilt = built(LESSON, SECRET).hidden_cases["output_delta"][-1].args[0].tolist()
    body = f"while H.tolist() == {spoilt}:\n    pass\nreturn H - Y"
    exercise = grade_notebook(solved(output_delta=body)).exercises["output_delta"]
    assert "hidden one" in exercise.held and exercise.score < exercise.max_score


@linux_only
def test_time_without_a_core_does_not_count_until_the_clocks_own_limit():
    """The answer is stopped for a second on its first call, as a busy machine might stop it."""
    body = """
    import os, signal
    if not hasattr(os, "waited"):
        os.waited = os.system(f"(sleep 1; kill -CONT {os.getpid()}) &")
        os.kill(os.getpid(), signal.SIGSTOP)
    return H - Y
    """
    notebook, limits = solved(output_delta=body), {"sandbox": False, "step_seconds": 0.3}
    assert lost(grade_notebook(notebook, **limits)) == {}
    assert lost(grade_notebook(notebook, clock_factor=1, **limits)) == {"output_delta": "timeout"}


def test_the_total_limit_is_left_to_a_person():
    result = grade_notebook(solved(output_delta=LOOP), total_seconds=0.2)
    assert set(lost(result).values()) == {"timeout"}
    assert "used up all" in result.attention[0]
    assert {e.held for e in result.exercises.values()} == {"the notebook's time was used up"}


def test_code_may_make_folders_and_save_a_network():
    body = """
    import os, shutil
    from helpers import networks
    os.makedirs("runs/today", exist_ok=True)
    networks.save("last", [np.ones((2, 3))])
    shutil.move(shutil.copyfile("networks/last.npz", "copy.npz"), "runs/today/copy.npz")
    os.remove("runs/today/copy.npz")
    os.rmdir("runs/today")
    return networks.load("last").thetas[0][0, 0] * (H - Y)
    """
    assert lost(grade_notebook(solved(output_delta=body), step_seconds=5)) == {}


@pytest.mark.parametrize(
    "step",
    [
        "os.mkdir('in'); os.chdir('in')",
        "os.makedirs('in', exist_ok=True); open(f'in/{n}', 'wb').write(bytes(10**6))",
    ],
)
def test_what_is_in_folders_is_limited_too_and_is_cleared_away(step):
    body = f"import os\nfor n in range(10**6):\n    {step}"
    result = grade_notebook(solved(backprop=body), step_seconds=30)
    assert "more than 100 files" in result.exercises["backprop"].message
    looking = solved(output_delta="import os\nprint(os.listdir())\nreturn H - Y")
    assert grade_notebook(looking).exercises["output_delta"].output.startswith("[]")
