// Turns the modules that a kernel imports as it starts into bytecode, which the browser would
// otherwise compile on every visit. Bytecode is particular to a Python version, so Pyodide does it.
// Usage: node compile_startup.mjs FOLDER, where FOLDER holds package/, stdlib/ and packages/.
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const folder = process.argv[2];
const { loadPyodide } = await import(pathToFileURL(join(folder, "package", "pyodide.mjs")));
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/build", folder);
pyodide.runPython(`
import sys

sys.dont_write_bytecode = True
sys.path.append("/build/packages")
import anywidget, fractions, lzma, numpy.random, piplite, pyodide_kernel, statistics
imported = {getattr(module, "__file__", None) for module in list(sys.modules.values())}

from importlib.util import cache_from_source
from pathlib import Path
from py_compile import PycInvalidationMode, compile

homes = {"stdlib": Path.__init__.__code__.co_filename.split("/pathlib/")[0], "packages": "/build/packages"}
for part, home in homes.items():
    for source in list(Path("/build", part).rglob("*.py")):
        name = source.relative_to(Path("/build", part))
        if f"{home}/{name}" not in imported:
            continue
        # Learners see NumPy's lines in their tracebacks, so NumPy keeps its source.
        keep_source = name.parts[0] == "numpy"
        target = cache_from_source(source) if keep_source else source.with_suffix(".pyc")
        compile(source, target, name, doraise=True, invalidation_mode=PycInvalidationMode.UNCHECKED_HASH)
        if not keep_source:
            source.unlink()
`);
