"""`check` warns when an answer needs a package that the course does not grade with."""

import sys

import pytest

from helpers.checking import catalogue, graded_with
from tests.support.classroom import write_files

WARNING = "Your course does not grade with `halves`"
FILES = {
    ".venv/site-packages/halves/__init__.py": (
        "HALF = 0.5\ndef half(x): return x / 2\ndef same(f): return f\nclass Base: pass"
    ),
    ".venv/site-packages/halves/more.py": "HALF = 0.5",
    ".venv/site-packages/provided.py": "HALF = 0.5",
    "mine_plain.py": "import math, numpy\nHALF = 0.5",
    "mine_top.py": "import halves\nHALF = 0.5",
    "mine_mixed.py": (
        "def clean(x): return x / 2\n"
        "def dirty(x): return _inner(x)\n"
        "def _inner(x):\n    import halves\n    return halves.half(x)\n"
        "if __name__ == '__main__':\n    import halves"
    ),
    "mine_run.py": "import halves\ndef half(x): return halves.half(x)",
    "mine_folder/__init__.py": "from .ops import half",
    "mine_folder/ops.py": "import mine_folder\nfrom halves import half",
}


def answer(half, above="", inside="pass"):
    return (
        f"{above}\ndef penalty(thetas, lam, m):\n    {inside}\n"
        f"    return {half} * lam / m * sum(np.sum(t[:, 1:] ** 2) for t in thetas)"
    )


@pytest.fixture
def said(notebook, tmp_path, monkeypatch):
    """Runs cells in a student's folder, and returns what `check` then says."""
    told = graded_with.GradedWith("3.12.1", "2.1.3", ["helpers", "numpy", "provided", "scipy"])
    files = FILES | {f".checks/{graded_with.FILE}": told.text}
    write_files(tmp_path, {name: text.encode() for name, text in files.items()})
    monkeypatch.setattr(catalogue, "_NOTEBOOK_FOLDER", tmp_path)
    monkeypatch.syspath_prepend(tmp_path / ".venv/site-packages")
    monkeypatch.syspath_prepend(tmp_path)
    lesson = notebook("04_cost")

    def said(*cells, kind="text/plain"):
        for cell in cells:
            lesson.run(cell)
        return lesson.run("check(penalty)", kind)

    yield said
    for name in [name for name in sys.modules if name.startswith(("halves", "mine_", "provided"))]:
        del sys.modules[name]


NEEDED = {
    "in another cell": ["import halves as h", answer("h.HALF")],
    "unused, above the answer": [answer("0.5", "import halves, math")],
    "inside": [answer("halves.HALF", inside="import halves")],
    "on a branch not taken": [answer("0.5", inside="if m < 0: import halves")],
    "a plain number": ["from halves.more import HALF", answer("HALF")],
    "a star": ["from halves import *", answer("HALF")],
    "a helper": ["import halves", "def f(): return halves.HALF", answer("f()")],
    "a later helper": [answer("f()"), "f = lambda: halves.HALF", "import halves"],
    "a default": ["import halves", "def f(x=halves.HALF): return x", answer("f()")],
    "a decorator": ["from halves import same", answer("0.5", "@same")],
    "a base class": ["import halves", "class C(halves.Base): x = 0.5", answer("C.x")],
    "a computed value": ["import halves", "a = halves.half(1)", "a = a * 1", answer("a")],
    "an entry": ["import halves", "P = {}", "P['h'] = halves.HALF", answer("P['h']")],
    "a timed cell": ["%%time\nfrom halves import HALF", answer("HALF")],
    "by name": ["import importlib\nh = importlib.import_module('halves')", answer("h.HALF")],
    "no fallback": ["try: import halves\nexcept ImportError: print('!')", answer("halves.HALF")],
    "an own module": ["import mine_top", answer("mine_top.HALF")],
    "an own module's helper": ["from mine_mixed import dirty as d", answer("d(1)")],
    "an own package": ["import mine_folder", answer("mine_folder.half(1)")],
    "a script": ["%run mine_run.py", answer("half(1)")],
}
NOT_NEEDED = {
    "scratch": ["import halves\nhalves.half(np.ones(2))", answer("0.5")],
    "scratch below the answer": [answer("0.5") + "\nimport halves"],
    "a shared cell": ["import math\nimport halves", answer("math.sqrt(0.25)")],
    "a local's namesake": ["import halves\nt = m = halves.HALF", answer("0.5")],
    "a loop's namesake": ["from halves import HALF as i", "for i in [2]: a = 1 / i", answer("a")],
    "set anew": ["from halves import HALF", "HALF = 0.5", answer("HALF")],
    "rewritten": [answer("halves.HALF", "import halves"), answer("0.5")],
    "an unused star": ["from halves import *", answer("0.5")],
    "a fallback": ["try: from halves import HALF\nexcept ImportError: HALF = 0.5", answer("HALF")],
    "provided": [answer("provided.HALF", "import provided, scipy.special, fractions, os.path")],
    "an own module": [answer("mine_plain.HALF", "import mine_plain")],
    "an own module's other part": ["import mine_mixed", answer("mine_mixed.clean(1)")],
}


@pytest.mark.parametrize("cells", NEEDED.values(), ids=NEEDED)
def test_a_package_that_the_answer_needs_is_named(said, cells):
    assert (text := said(*cells)).lstrip().startswith("✓ `penalty` passed")
    assert WARNING in text


@pytest.mark.parametrize("cells", NOT_NEEDED.values(), ids=NOT_NEEDED)
def test_there_is_no_false_alarm(said, cells):
    assert (text := said(*cells)).lstrip().startswith("✓ `penalty` passed")
    assert "does not grade with" not in text


def test_the_warning_says_where_and_what_to_do_even_of_a_wrong_answer(said):
    text = said("import mine_top", answer("7 * mine_top.HALF"))
    parts = ("✗", WARNING, "`import halves` in mine_top.py", "Python 3.12.1 and NumPy 2.1.3")
    for part in (*parts, "ask your instructor"):
        assert part in text
    assert "does not grade with <code>halves</code>" in said(kind="text/html")


def test_with_no_course_or_a_damaged_file_nothing_is_said(said, tmp_path):
    file = tmp_path / ".checks" / graded_with.FILE
    assert WARNING in said(answer("halves.HALF", "import halves"))
    file.write_text("[")
    assert WARNING not in said()
    file.unlink()
    assert WARNING not in said()
