"""Ordinary ways of working in a notebook, from which simulated notebooks of lesson 04 are made.

Each answer is multiplied by a factor that it gets in one of these ways: 1 if it is to be right.
In the sources, `$` stands for a suffix that keeps names apart, and `VALUE` for the factor.
"""

import random

from tests.support.submissions import cell, code, insert, solved

LESSON = "04_cost"
ANSWERS = {
    "one_hot": ("y, k", "np.eye(k)[y]"),
    "cross_entropy": ("H, Y", "-np.sum(Y * np.log(H) + (1 - Y) * np.log(1 - H)) / len(H)"),
    "squared_error": ("H, Y", "np.sum((H - Y) ** 2) / len(H)"),
    "penalty": ("thetas, lam, m", "lam / (2 * m) * sum(np.sum(t[:, 1:] ** 2) for t in thetas)"),
    "cost": (
        "thetas, X, Y, lam",
        "(cross_entropy(forward(thetas, X)[-1], Y) + penalty(thetas, lam, len(X)))",
    ),
}
TRAINS = "w$ = 0.0\nfor i in range(1_500_000):\n    w$ += 1"

# The cells above the answer, and then the expression by which the answer reads its factor.
SOURCES = {
    "constant": ["K$ = VALUE", "K$"],
    "class attribute": ["class C$:\n    pass\nC$.k = VALUE", "C$.k"],
    "setattr": ["class C$:\n    k = 7", "setattr(C$, 'k', VALUE)", "C$.k"],
    "alias": ["D$ = {'in': {'k': 7}}", "inner$ = D$['in']\ninner$['k'] = VALUE", "D$['in']['k']"],
    "function attribute": ["def f$():\n    return f$.k", "f$.k = VALUE", "f$()"],
    "fitted object": [
        "class S$:\n    def fit(self, k):\n        self.k = k\n        return self",
        "s$ = S$()\nsame$ = s$.fit(VALUE)",
        "s$.k",
    ],
    "registry": [
        "R$ = {}\ndef keep$(f):\n    R$[f.__name__] = f\n    return f",
        "@keep$\ndef g$():\n    return VALUE",
        "R$['g$']()",
    ],
    "method added later": [
        "class C$:\n    pass\ndef add$(f):\n    setattr(C$, f.__name__, f)",
        "@add$\ndef get$(self):\n    return VALUE",
        "C$().get$()",
    ],
    "global statement": ["K$ = 7\ndef set$():\n    global K$\n    K$ = VALUE", "r$ = set$()", "K$"],
    "closure": ["def make$(k):\n    return lambda: k", "f$ = make$(VALUE)", "f$()"],
    "dataclass": [
        "from dataclasses import dataclass\n@dataclass\nclass C$:\n    k: float = 7",
        "c$ = C$(VALUE)",
        "c$.k",
    ],
    "cached helper": ["import functools\n@functools.cache\ndef f$():\n    return VALUE", "f$()"],
    "array filled in place": ["A$ = np.zeros(2)", "print(np.add(A$, VALUE, out=A$))", "A$[0]"],
    "popped list": ["L$ = [VALUE, 7]", "last$ = L$.pop()", "L$[-1]"],
    "import in try": [
        "try:\n    from absent$ import e$\nexcept ImportError:\n    from math import e as e$",
        "VALUE * np.log(e$)",
    ],
    "timed line": ["K$ = %time VALUE", "K$"],
    "timed cell": ["%%time\nK$ = VALUE", "K$"],
    "captured cell": ["%%capture\nK$ = VALUE\nprint(K$)", "K$"],
    "environment magic": ["import os\n%env K$=VALUE", "K$ = float(os.environ['K$'])", "K$"],
    # It fails in any kernel if a cell has set `_` itself, so no other source does.
    "last result": ["VALUE", "K$ = _", "K$"],
    "exec": ["exec('K$ = VALUE')", "K$"],
    "globals": ["K$ = 7", "globals().update({'K$': VALUE})", "K$"],
    "written module": ["%%writefile ./m$.py\nK = VALUE", "import m$", "m$.K"],
    "script": ["%%writefile s$.py\nK$ = VALUE", "%run s$.py", "K$"],
    "notebook that is run": [
        "import nbformat.v4 as v4\ncells$ = [v4.new_code_cell('K$ = VALUE')]",
        "r$ = open('n$.ipynb', 'w').write(v4.writes(v4.new_notebook(cells=cells$)))",
        "%%capture\n%run n$.ipynb",
        "K$",
    ],
    "import from another folder": [
        "import os\nos.mkdir('in$')\nos.chdir('in$')",
        "%%writefile q$.py\nK = VALUE",
        "from q$ import K as K$\nos.chdir('..')",
        "K$",
    ],
    "package in a folder": [
        "import os, sys\nos.makedirs('lib$/deep', exist_ok=True)\nsys.path.append('lib$/deep')",
        "%%writefile lib$/deep/p$.py\nK = VALUE",
        "from p$ import K as K$",
        "K$",
    ],
    "saved array": ["np.save('k$.npy', VALUE)", "K$ = np.load('k$.npy')", "K$"],
    "saved network": [
        "from helpers import networks\nnetworks.save('n$', [np.full((1, 2), VALUE)])",
        "K$ = networks.load('n$').thetas[0][0, 0]",
        "K$",
    ],
    "result of slow work": [f"B$ = [7]\nb$ = B$\n{TRAINS}\nb$[0] = VALUE * (w$ > 0)", "B$[0]"],
    "global set after slow work": [
        "K$ = 7\ndef set$():\n    global K$\n    K$ = VALUE",
        f"{TRAINS}\n_ = set$()",
        "K$",
    ],
    "module set up after slow work": [
        "%%writefile m$.py\nK = 7\ndef set_up():\n    global K\n    K = VALUE",
        "import m$",
        f"{TRAINS}\nm$.set_up()",
        "m$.K",
    ],
    "partial": ["from functools import partial\nf$ = partial(min, VALUE)", "f$(7)"],
    "loop": ["K$ = 0\nfor i in range(4):\n    K$ += VALUE / 4", "K$"],
    "walrus": ["print(K$ := VALUE)", "K$"],
    "under ready": ["D$ = {'k': 7}", "if ready():\n    done$ = D$.update(k=VALUE)", "D$['k']"],
    "from a demonstration": ["K$ = %time VALUE * colours[0, 0] / 255", "K$"],
}
# What stands in the answer's cell, its test cell and a new cell below that. NAME is the exercise.
LAYOUTS = {
    "tidy": ["ANSWER", "check(NAME)", ""],
    "checked at once": ["ANSWER\ncheck(NAME)", "", ""],
    "redefined below": ["ANSWER", "check(NAME)", "kept$ = NAME\ndef NAME(*args):\n    return -1"],
    "name borrowed below": ["ANSWER", "check(NAME)", "kept$ = NAME\nfrom math import cos as NAME"],
    "redefined in the test cell": ["ANSWER", "check(NAME)\nkept$, NAME = NAME, print", ""],
    "second go below": ["def NAME(*args):\n    return -1", "check(NAME)", "ANSWER\ncheck(NAME)"],
    "checked in a loop": ["ANSWER", "for each$ in [NAME]:\n    check(each$)", ""],
}
SCRATCH = [
    TRAINS,
    "import time\ntime.sleep(0.4)",
    "import matplotlib.pyplot as plt\n%matplotlib inline\nplt.plot([1, 2])\nplt.show()",
    "%timeit -n 1 -r 1 np.ones(3)",
    "np.random.seed(3)\nnp.set_printoptions(precision=2)",
    "X = Y = H = thetas = np.ones((2, 2))",
    "np.sum?",
    "!echo hello",
]


def notebook_for(seed):
    """Return a notebook, and whether each answer is right. Seeds in a row cover every way."""
    rng, notebook, right = random.Random(seed), solved(LESSON), {}
    # The other demonstrations would only make the real kernel slow.
    notebook["cells"] = [
        each
        for each in notebook["cells"]
        if "demo" not in each["metadata"].get("tags", []) or each["id"] == "demo"
    ]
    for number, (name, (parameters, formula)) in enumerate(ANSWERS.items()):
        turn = len(ANSWERS) * seed + number
        rounds, place = divmod(turn, len(SOURCES))
        *above, factor = random.Random(rounds).sample(list(SOURCES.values()), len(SOURCES))[place]
        right[name] = rounds == 0 or rng.random() < 0.7
        answer = f"def {name}({parameters}):\n    return ({factor}) * {formula}"
        layout = rng.choice(list(LAYOUTS.values()))
        after = [layout[2], f"{name} = kept$" * ("kept$" in "".join(layout) and name != "cost")]
        scratch = rng.sample(SCRATCH, rng.randrange(3))

        def filled(source, name=name, answer=answer, number=number):
            source = source.replace("NAME", name).replace("ANSWER", answer)
            return source.replace("$", f"_{number}").replace(
                "VALUE", "1.0" if right[name] else "3.0"
            )

        cell(notebook, name)["source"] = filled(layout[0])
        cell(notebook, f"test_{name}")["source"] = filled(layout[1])
        before = notebook["cells"][notebook["cells"].index(cell(notebook, name)) - 1]
        before.setdefault("id", f"above_{name}")
        insert(notebook, *(code(filled(each)) for each in scratch + above), after=before["id"])
        insert(notebook, *(code(filled(each)) for each in after if each), after=f"test_{name}")
    for number, each in enumerate(notebook["cells"]):
        each.setdefault("id", f"new_{number}")
    return notebook, right
