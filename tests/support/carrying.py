"""Ways of writing a `sigmoid` that passes, and a way to run them in any kernel.

In each way, `---` starts a new cell. A way that defines `half()` is given an answer that calls it.
"""

import json
from textwrap import dedent

import nbformat
from nbclient import NotebookClient

_ANSWER = "def sigmoid(z):\n    return half() * (1 + np.tanh(z / 2))"
WAYS = {
    "item": "P = {}\nP['h'] = 0.5\nhalf = lambda: P['h']",
    "import in try": """
        try:
            from no_such_package import exp
        except ImportError:
            from numpy import exp
        def sigmoid(z): return 1 / (1 + exp(-z))""",
    "class attribute": "class C: h = 9\nC.h = 0.5\nhalf = lambda: C.h",
    "alias": "a = [1]\nb = a\nb[0] = 0.5\nhalf = lambda: a[0]",
    "registry": """
        table = {}
        def register(f):
            table[f.__name__] = f
        @register
        def h(): return 0.5
        half = lambda: table['h']()""",
    "patched method": "class C: pass\nc = C()\n---\nC.h = lambda self: 0.5\nhalf = c.h",
    "function attribute": """
        def half():
            half.calls += 1
            return 0.5
        half.calls = 0""",
    "fitted": """
        class Scale:
            def fit(self, n):
                print('training')
                open('trained.txt', 'w').close()
                self.h = 1 / n
        s = Scale()
        k = s.fit(2)
        half = lambda: s.h""",
    "timed line": "h = %time 1 / 2\nhalf = lambda: h",
    "timed cell": "%%time\n\nh = %pwd\ndef half(): return 0.5",
    "captured cell": "%%capture\ndef half(): return 0.5",
    "magic inside": "def half():\n    %pwd\n    return 0.5",
    "exec": "exec('def half(): return 0.5')",
    "eval": "text = 'lambda: %s' % 0.5\nhalf = eval(text)",
    "looked up": "H, G = 0.25, 'H'\ndef half(): return eval('H') + globals()[G]",
    "run": "%%writefile script.py\nH = 0.5\ndef half(): return H\n---\n%run script.py",
    "own module": """
        %%writefile mine.py
        print('importing')
        import numpy as np
        H, unused = 9, np.zeros(10**6)
        def get(): return np.abs(H)
        ---
        import mine
        mine.H = 0.25
        half = lambda: mine.get() + mine.H""",
    "answer in a module": """
        %%writefile activations.py
        import numpy as np
        def sigmoid(z): return 1 / (1 + np.exp(-z))
        ---
        from activations import sigmoid""",
    "submodule": "import xml.sax.saxutils\nhalf = lambda: float(xml.sax.saxutils.escape('0.5'))",
    "import from C": "import time\nhalf = lambda: 1 / time.strptime('2', '%d').tm_mday",
    "cache": """
        from functools import cache, lru_cache
        @cache
        def power(n): return 1 if n == 0 else power(n - 1) / 2
        half = lru_cache(maxsize=2)(lambda: power(1))""",
    "vectorize": """
        @np.vectorize(otypes=[float])
        def sigmoid(z): return (1 + np.tanh(z / 2)) / 2""",
    "frompyfunc": "f = np.frompyfunc(lambda x: x / 2, 1, 1)\nhalf = lambda: f(1)",
    "partial": """
        from functools import partial
        sigmoid = partial(lambda z, h: h + h * np.tanh(h * z), h=0.5)""",
    "decorator": """
        import contextlib, functools
        @contextlib.contextmanager
        def quiet():
            with np.errstate(over='ignore'):
                yield
        def quietly(f):
            @functools.wraps(f)
            def inner(*args):
                with quiet():
                    return f(*args)
            return inner
        @quietly
        def sigmoid(z: np.ndarray, *, one=1) -> 'Array': return one / (1 + np.exp(-z))""",
    "dispatch": """
        from functools import singledispatch
        @singledispatch
        def f(x): return 9
        @f.register
        def _(x: int): return 0.5
        half = lambda: f(1)""",
    "dataclass": """
        from dataclasses import InitVar, asdict, dataclass, field, replace
        from typing import ClassVar
        @dataclass(frozen=True, slots=True)
        class A:
            n: int = 1
        @dataclass
        class B:
            a: A
            scale: InitVar[int] = 1
            seen: list = field(default_factory=list)
            one: ClassVar[int] = 1
            def __post_init__(self, scale): self.seen.append(scale)
        @dataclass
        class C(B):
            extra: int = field(default=0, kw_only=True)
        first = A()
        def half():
            assert first == A(1) and {first: 1}[A()] and 'n=1' in repr(first)
            parts = asdict(C(replace(first, n=4), 2))
            return C.one * parts['seen'][0] / parts['a']['n'] + parts['extra']""",
    "named tuple": """
        from collections import namedtuple
        from typing import NamedTuple
        class R(NamedTuple):
            top: int
            bottom: int = 2
            def value(self): return self.top / self.bottom
        p = namedtuple('Pair', 'x y')(1, R(3))
        half = lambda: R(p.x).value() * p.y._replace(top=2).value()""",
    "enum": """
        import enum
        class Ratio(enum.Enum):
            HALF = (1, 2)
            def __init__(self, top, bottom): self.size = top / bottom
            @property
            def twice(self): return 2 * self.size
        class N(enum.IntEnum):
            ONE = enum.auto()
        class F(enum.Flag):
            A, B = 1, 2
        chosen, both = Ratio.HALF, F.A | F.B
        half = lambda: (chosen is Ratio['HALF']) * chosen.twice * N.ONE * (F.A in both) / 2""",
    "class family": """
        import abc, functools, typing
        T = typing.TypeVar('T')
        class Base(abc.ABC, typing.Generic[T]):
            kinds = {}
            def __init_subclass__(cls, key):
                print('registering')
                Base.kinds[key] = cls
            @abc.abstractmethod
            def top(self): return 1
            @staticmethod
            def two(): return 2
        class Half(Base[int], key='h'):
            def top(self): return super().top()
            @classmethod
            def make(cls): return cls()
            @functools.cached_property
            def value(self): return self.top() / self.two()
        half = lambda: Base.kinds['h'].make().value""",
    "callable object": """
        class Sigmoid:
            __slots__ = ('one',)
            def __call__(self, z): return self.one / (1 + np.exp(-z))
        sigmoid = Sigmoid()
        sigmoid.one = 1""",
    "attribute dict": """
        class Settings:
            def __init__(self, **given): self.given = given
            def __getattr__(self, name): return self.given[name]
        settings = Settings(h=0.5)
        half = lambda: settings.h""",
    "class inside": "H = 0.5\ndef half():\n    class C:\n        h = H\n    return C.h",
    "shared closure": """
        def pair():
            h = 0
            def put(value):
                nonlocal h
                h = value
            def get(depth): return get(depth - 1) if depth else h
            return put, get
        put, get = pair()
        half = lambda: put(0.5) or get(2)""",
    "lambdas on a line": """
        fs = [lambda i=i: i for i in (lambda: [1, 8])()] + [lambda: 4, lambda: 2]
        half = lambda: fs[0]() * fs[2]() / fs[3]() / 4""",
    "random": """
        from numpy.random import rand
        rng = np.random.default_rng(0)
        def half():
            np.random.seed(1)
            return 0.5 * (rng.random() < 1) * (round(rand(), 3) == 0.417)""",
    "everyday objects": """
        import collections, logging, pathlib, re, threading, types
        from sys import stdout
        things = types.SimpleNamespace(
            path=pathlib.Path('a/b'), pattern=re.compile('b'), lock=threading.Lock(),
            counts=collections.defaultdict(lambda: 0.5), log=logging.getLogger('mine'),
            keys={'b': 1}.keys(), grid=np.ones((2, 2)).T, kind=type(None),
        )
        def half():
            assert things.pattern.match(things.path.name) and 'b' in things.keys
            with things.lock:
                stdout.flush()
                return things.counts[0] * things.grid[0, 0]""",
    "notebook tools": """
        from helpers import show
        def half(verbose=False):
            if verbose:
                display(show.curves({'h': [0.5]}))
            return 0.5""",
    "future": """
        from __future__ import annotations
        ---
        def half():
            def inner(x: Unknown): return x
            return inner(0.5)""",
    "redefined below": "half = lambda: 0.5\n---\n" + _ANSWER + "\ncheck(sigmoid)\nhalf = None",
}
NEED_SCIPY = {
    "library function": "from scipy.special import expit as sigmoid",
    "library attribute": "import scipy.special\ndef sigmoid(z): return scipy.special.expit(z)",
}

# Runs in the kernel, and prints one line of JSON.
_IN_FOLDERS = """
def in_folders(jobs):
    import json, os, pathlib, sys, tempfile
    from IPython.utils.capture import capture_output
    shell, home, results = get_ipython(), os.getcwd(), {}
    names = dict(shell.user_ns)
    for way, (cells, record) in jobs.items():
        os.chdir(tempfile.mkdtemp(dir=%r))
        sys.path.insert(0, os.getcwd())
        file = pathlib.Path('.nncourse/sigmoid.json')
        if record:
            file.parent.mkdir()
            file.write_text(record)
        with capture_output() as captured:
            ran = [shell.run_cell(cell, store_history=True).success for cell in cells]
        shown = [output.data['text/plain'] for output in captured.outputs]
        results[way] = {
            'said': ' '.join([captured.stdout, *shown]).strip() if all(ran) else 'a cell failed',
            'record': file.read_text() if file.exists() else '',
            'files': os.listdir(),
        }
        sys.path.pop(0)
        for name in shell.user_ns.keys() - names.keys():
            del shell.user_ns[name]
    os.chdir(home)
    print(json.dumps(results))
in_folders(%r)
"""
_SETUP = "import numpy as np\nfrom helpers import check, use_own_answers"


def in_new_kernel(source):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)])
    NotebookClient(notebook, timeout=200).execute()
    return "".join(o.text for o in notebook.cells[0].outputs if o.get("name") == "stdout")


def pass_each(ways, run, folder=None):
    """Return each way's record. `run` runs a cell in some kernel and returns what it printed."""
    jobs = {}
    for way, text in ways.items():
        cells = [_SETUP, *dedent(text).strip().split("\n---\n")]
        cells += [] if "sigmoid" in text else [_ANSWER]
        cells += [] if "check(" in text else ["check(sigmoid)"]
        jobs[way] = (cells, "")
    results = json.loads(run(_IN_FOLDERS % (folder, jobs)))
    said = {way: result["said"] for way, result in results.items()}
    assert {w: s for w, s in said.items() if "passed" not in s or "cannot be" in s} == {}
    return {way: result["record"] for way, result in results.items()}


def not_carried(records, run, folder=None):
    """Return what a later lesson said for each record that did not load, quietly, as their own."""
    cells = [_SETUP, "def sigmoid(z): return 1 / (1 + np.exp(-z))\nuse_own_answers('sigmoid')"]
    results = json.loads(run(_IN_FOLDERS % (folder, {w: (cells, r) for w, r in records.items()})))
    assert results.keys() == records.keys()
    good = ("› From earlier lessons: Running on your own `sigmoid`.", [".nncourse"])
    return {way: r["said"] for way, r in results.items() if (r["said"], r["files"]) != good}
