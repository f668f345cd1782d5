"""The deadline stops a learner's code whatever it catches, and leaves nothing behind.

Each case has a process of its own, so that one which never ends cannot hang the suite.
"""

import subprocess
import sys
from pathlib import Path
from textwrap import indent

import pytest

ROOT = Path(__file__).parents[2]
OWN_MODULE = """
from time import sleep as nap

def spin():
    while True:
        try:
            while True: pass
        except: pass

def rest():
    nap(1e6)
"""
OPENING = """
import itertools, sys, threading, time
from contextlib import suppress
from time import sleep

import mine
from helpers.checking.run.calling import run_here
from helpers.checking.run.deadline import Timeout, deadline

def work():
    for _ in range(10**5): pass

def stubborn():
    while True:
        try: work()
        except: pass

def numbers():
    while True:
        try:
            work()
            yield 1
        except: pass

def deeper():
    return deeper()

def state():
    return sys.gettrace(), sys.exception(), sys.stdout, time.sleep, sleep, mine.nap

before = state()
"""
ENDLESS = {
    "bare except": "while True:\n  try:\n    work()\n  except:\n    pass",
    "BaseException": "while True:\n  try: work()\n  except BaseException as e: kept = e",
    "finally": "while True:\n  try: work()\n  finally: continue",
    "suppress": "while True:\n  with suppress(BaseException): work()",
    "nested": "while True:\n  try:\n    with suppress(BaseException): stubborn()\n  except: pass",
    "loop in the handler": "try: stubborn()\nexcept: stubborn()",
    "helper": "stubborn()",
    "generator": "return sum(numbers())",
    "loop in a library": "return sum(map(lambda n: 0, itertools.count()))",
    "own module": "mine.spin()",
    "recursion in a loop": "while True:\n  try: deeper()\n  except: pass",
    "short sleeps": "while True:\n  try: time.sleep(0.01)\n  except: pass",
    "long sleep": "time.sleep(1e6)",
    "imported sleep": "while True:\n  try: sleep(1e6)\n  except: pass",
    "sleep in own module": "mine.rest()",
    "returns afterwards": "try:\n  while True: work()\nexcept: return 1",
    "returns after a sleep": "try: sleep(1e6)\nfinally: return 1",
    "raises afterwards": "try:\n  while True: work()\nexcept: raise ValueError",
}


@pytest.fixture
def printed_by(tmp_path):
    def run(source):
        (tmp_path / "mine.py").write_text(OWN_MODULE)
        script = tmp_path / "script.py"
        closing = "assert state() == before"
        script.write_text(
            f"import sys; sys.path.append({str(ROOT)!r})\n{OPENING}\n{source}\n{closing}"
        )
        done = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=60)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout.strip()

    return run


def call(body, show, seconds=0.05):
    answer = f"def answer():\n{indent(body, '  ')}"
    return f"{answer}\nreply = run_here(answer, {seconds})(())\nprint({show})"


@pytest.mark.parametrize("kind", ENDLESS)
def test_endless_code_is_a_timeout(printed_by, kind):
    assert printed_by(call(ENDLESS[kind], "reply.crash.kind, reply.value")) == "Timeout None"


def test_check_gives_up_and_the_next_check_works(printed_by):
    source = """
import numpy as np
from helpers.checking.notebook import checks

def sigmoid(z):
    try:
        stubborn()
    except:
        return 1 / (1 + np.exp(-z))

checks.SECONDS_PER_CALL = 0.05
print(checks.verdict_on("sigmoid", sigmoid).status)
checks.SECONDS_PER_CALL, stubborn = 30, lambda: 1 / 0
print(checks.verdict_on("sigmoid", sigmoid).status)"""
    assert printed_by(source).split() == ["timeout", "passed"]


def test_the_timeout_names_a_line_of_the_loop(printed_by):
    assert printed_by(call("stubborn()", "reply.crash.function")) in ("stubborn", "work")


def test_stopped_code_still_tidies_up(printed_by):
    body = """
global tidy
try:
  while True:
    with lock:
      try:
        work()
      except:
        pass
finally:
  for step in range(3):
    tidy += 1"""
    source = f"lock, tidy = threading.Lock(), 0\n{call(body, 'lock.locked(), tidy')}"
    assert printed_by(source) == "False 3"


def test_code_that_ends_in_time_is_left_alone(printed_by):
    body = "try: 1 / 0\nexcept: sleep(0.01)\nreturn 7"
    assert printed_by(call(body, "reply.crash, reply.value", 30)) == "None 7"
    too_deep = call("deeper()", "reply.crash.kind, repr(reply.printed)", 30)
    assert printed_by(too_deep) == "RecursionError ''"


def test_a_stopped_answer_leaves_generators_and_sleeps_that_work(printed_by):
    body = "global kept, later\nfrom time import sleep as later\n"
    body += "kept = (n for n in range(4))\nnext(kept)\nstubborn()"
    assert printed_by(call(body, "later is time.sleep, list(kept)")) == "True [1, 2, 3]"


def test_deadlines_nest(printed_by):
    source = """
def cell():
    print(run_here(stubborn, 0.05)(()).crash.message)
    stubborn()

try:
    with deadline(1, globals()):
        cell()
except Timeout as timeout:
    print(timeout)"""
    lines = printed_by(source).splitlines()
    assert lines == [f"It was still running after {limit} seconds." for limit in (0.05, 1)]


def test_a_debugger_keeps_its_trace_function(printed_by):
    source = "sys.settrace(debugger := lambda *_: None)\n"
    source += call("sleep(0.1)\nreturn sys.gettrace() is debugger", "reply.value")
    assert printed_by(f"{source}\nsys.settrace(None)") == "True"
