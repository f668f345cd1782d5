"""Runs JupyterLite's own build, set up as a course: one notebook to a page and one kernel."""

import json
import re
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import jupyterlite_core

from autograder.site.downloads import downloads, require_hash
from autograder.site.tools import run

VERSION = "0.8.8"
APP_SHA256 = "6991d847e275817f037af54dbd92c408f3b5ad517bd6dcf158cd91359a98a04a"
EXTENSION_WHEELS = ("anywidget", "jupyterlab_widgets", "jupyterlite_pyodide_kernel")
# Told that these are loaded, the kernel does not try to install them.
PRELOADED = ["comm", "ipykernel", "ipython", "jedi", "micropip", "piplite", "pyodide-kernel"]

SETTINGS = {
    "@jupyter-notebook/application-extension:top": {"visible": "yes"},  # On phones too.
    "@jupyterlab/apputils-extension:themes": {"adaptive-theme": True},
    "@jupyterlab/docmanager-extension:plugin": {"autosave": False},  # web/saving.js does it.
    "@jupyterlab/notebook-extension:panel": {"toolbar": [{"name": "kernelName", "disabled": True}]},
    "@jupyterlab/notebook-extension:tracker": {"autoStartDefaultKernel": True},
}
CONFIG = {
    "appName": "nncourse",
    "appUrl": "./tree",
    "exposeAppInBrowser": True,
    "showLoadingIndicator": True,
    "settingsOverrides": SETTINGS,
    "litePluginSettings": {
        "@jupyterlite/pyodide-kernel-extension:kernel": {
            "pyodideUrl": "./course/kernel.js",
            "disablePyPIFallback": True,
            "loadPyodideOptions": {"packages": PRELOADED},
        }
    },
}
# What the course's header replaces, and what has no use in a lesson.
NOT_ON_LESSON_PAGES = [
    "@jupyter-notebook/application-extension:dirty",
    "@jupyter-notebook/application-extension:title",
    "@jupyter-notebook/console-extension",
    "@jupyter-notebook/notebook-extension:checkpoints",
    "@jupyter-notebook/notebook-extension:kernel-logo",
    "@jupyter-notebook/notebook-extension:scroll-output",
    "@jupyter-notebook/notebook-extension:tab-icon",
    "@jupyter-notebook/notebook-extension:trusted",
    "@jupyterlite/notebook-application-extension:logo",
]


def build_app(files: Path, app: Path) -> None:
    """Write JupyterLite to `app`, with `files` as the folder that every learner starts from."""
    archive = Path(jupyterlite_core.__file__).with_name(f"jupyterlite-app-{VERSION}.tgz")
    require_hash(archive, APP_SHA256)
    wheels = [next(downloads().glob(f"{name}-*.whl")) for name in EXTENSION_WHEELS]
    options = {
        "app_archive": str(archive),
        "apps": ["notebooks", "tree", "edit", "consoles"],
        "contents": [str(files)],
        "federated_extensions": [str(wheel) for wheel in wheels],
        "ignore_sys_prefix": True,
        "no_sourcemaps": True,
        "output_dir": str(app),
    }
    with TemporaryDirectory() as scratch:
        work = Path(scratch)
        _write_json(work / "jupyter_lite_config.json", {"LiteBuildConfig": options})
        _write_config(work, CONFIG)
        _write_config(work / "notebooks", {"disabledExtensions": NOT_ON_LESSON_PAGES})
        run("build JupyterLite", sys.executable, "-m", "jupyterlite_core", "build", cwd=work)
    shutil.copytree(Path(__file__).with_name("web"), app / "course")
    _start_through_the_course(app / "notebooks" / "index.html")
    # For web/head-start.js. The name of JupyterLite's own worker is known only now.
    (worker,) = app.glob("extensions/**/comlink.worker.*.js")
    imports = f'import "./kernel.js";\nimport "../{worker.relative_to(app).as_posix()}";\n'
    (app / "course" / "early-worker.js").write_text(imports, encoding="utf-8")


def _start_through_the_course(page: Path) -> None:
    html = page.read_text(encoding="utf-8")
    html = re.sub(r"\.\./config-utils\.js[^']*", "../course/lesson.js", html)
    html = html.replace("</head>", '<link rel="stylesheet" href="../course/lesson.css"></head>')
    page.write_text(html.replace("Loading JupyterLite...", "Opening the lesson…"), encoding="utf-8")


def _write_config(folder: Path, config: dict) -> None:
    content = {"jupyter-lite-schema-version": 0, "jupyter-config-data": config}
    _write_json(folder / "jupyter-lite.json", content)


def _write_json(file: Path, content: dict) -> None:
    file.parent.mkdir(exist_ok=True)
    file.write_text(json.dumps(content), encoding="utf-8")
