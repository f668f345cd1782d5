"""Runs the cells that need matplotlib or SciPy while the site is built, and keeps their outputs."""

import json
import os
from base64 import b64decode, b64encode
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from importlib.metadata import version
from io import BytesIO
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory
from typing import NamedTuple

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook
from PIL import Image

import helpers
from autograder.errors import UserError
from autograder.shipped import masters
from autograder.site import needs
from autograder.site.cache import cached, fingerprint, is_cached
from helpers.datasets import data_file

RENDERED_ROLES = ("figure", "scipy")
# Figures at twice their size on the page, to stay sharp on dense screens.
SHARP_FIGURES = "%config InlineBackend.figure_formats = ['retina']"


class Figure(NamedTuple):
    """A cell to render. `own` and `needs` are positions among the lesson's statements."""

    key: str
    own: range
    needs: list[int]


Plan = tuple[list[str], list[Figure]]  # A lesson's statements, and the figures among them.


def rendered_outputs(lessons: list[str]) -> dict[str, list[list[dict]]]:
    """Return the outputs of each lesson's figure and SciPy cells, in order."""
    # Planned before any thread starts: Python 3.11 cannot parse on two threads at once.
    plans = [_plan(masters.load(lesson)) for lesson in lessons]
    with ThreadPoolExecutor(os.cpu_count()) as pool:  # Each waits on a kernel of its own.
        return dict(zip(lessons, pool.map(_outputs, lessons, plans), strict=True))


def _outputs(lesson: str, plan: Plan) -> list[list[dict]]:
    program, figures = plan
    missing = [figure for figure in figures if not is_cached("figures", figure.key)]
    fresh = _render(lesson, program, missing) if missing else {}

    def stored(key: str) -> list[dict]:
        def store(folder: Path) -> None:
            (folder / "outputs.json").write_text(json.dumps(fresh[key]), encoding="utf-8")

        return json.loads((cached("figures", key, store) / "outputs.json").read_bytes())

    return [stored(figure.key) for figure in figures]


def _plan(master: masters.Master) -> Plan:
    program = list(needs.statements(master.preamble))
    figures = []
    for cell in master.cells:
        if masters.role(cell) not in ("answer", "demo", *RENDERED_ROLES):
            continue
        own = list(needs.statements(cell.source))
        if masters.role(cell) in RENDERED_ROLES:
            needed = needs.needed(program, own)
            sources = [statement.source for statement in [program[i] for i in needed] + own]
            places = range(len(program), len(program) + len(own))
            figures.append(Figure(fingerprint(_drawing_code(), *sources), places, needed))
        program += own
    return [statement.source for statement in program], figures


@cache
def _drawing_code() -> str:
    """Return a fingerprint of all that shapes a figure besides the lesson's own code."""
    package = Path(helpers.__file__).parent
    code = [package / name for name in ("plots.py", "show.py", "datasets.py")]
    code += sorted((package / "drawing").glob("*.*"))
    data = sorted(data_file("mnist.npz").parent.glob("*.npz"))
    return fingerprint(Path(__file__), *code, *data, *map(version, ("matplotlib", "scipy")))


def _render(lesson: str, program: list[str], figures: list[Figure]) -> dict[str, list[dict]]:
    drawn = {f.own.start: new_code_cell("\n".join(program[i] for i in f.own)) for f in figures}
    support = {i for f in figures for i in f.needs} - {i for f in figures for i in f.own}
    cells = drawn | {i: new_code_cell(program[i]) for i in support}
    in_order = [new_code_cell(SHARP_FIGURES), *(cells[i] for i in sorted(cells))]
    # With no folders to search, "python3" can only mean the Python that is running now.
    kernel = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    with TemporaryDirectory() as scratch:
        client = NotebookClient(new_notebook(cells=in_order), kernel, coalesce_streams=True)
        try:
            client.execute(cwd=scratch, cleanup_kc=True, stderr=DEVNULL)
        except CellExecutionError as error:
            raise UserError(f"A figure of {lesson} could not be drawn.\n{error}") from error
    return {f.key: [_compact(output) for output in drawn[f.own.start].outputs] for f in figures}


def _compact(output: NotebookNode) -> dict:
    """Return an output as {"webp", "width"}, {"html"} or {"text"}."""
    if output.output_type == "stream":
        return {"text": output.text if output.name == "stdout" else ""}
    if "image/png" in output.data:
        picture = Image.open(BytesIO(b64decode(output.data["image/png"]))).convert("RGB")
        webp = BytesIO()
        picture.quantize(256, Image.Quantize.FASTOCTREE).save(webp, "webp", lossless=True)
        return {"webp": b64encode(webp.getvalue()).decode(), "width": picture.width // 2}
    if "text/html" in output.data:
        return {"html": output.data["text/html"]}
    return {"text": output.data["text/plain"]}
