// Runs in the kernel's worker. It stands in for Pyodide's entry point, so that Python can start
// before JupyterLite asks for it, with the course's packages in place and imported.
import { fetchNewest, siteContents } from "./contents.js";
import { stopSignal } from "./stop-button.js";

const PREPARE = `
import importlib, io, lzma, site, zipfile

for archive in lzma.decompress(packages.to_bytes()), wheel.to_bytes():
    zipfile.ZipFile(io.BytesIO(archive)).extractall(site.getsitepackages()[0])
importlib.invalidate_caches()

import helpers.browser
helpers.browser.start()
`;

const download = async (path) => (await fetchNewest(path)).arrayBuffer();

async function startPython() {
  const site = await siteContents();
  const env = { NNCOURSE_DATA_URL: new URL("../data/", import.meta.url).href };
  const [pyodide, packages, wheel] = await Promise.all([
    import(`../${site.python}/pyodide.mjs`).then((module) => module.loadPyodide({ env })),
    download(`${site.python}/packages.zip.xz`),
    download(site.helpers),
  ]);
  const globals = pyodide.toPy({});
  globals.set("packages", packages);
  globals.set("wheel", wheel);
  pyodide.runPython(PREPARE, { globals });
  globals.clear();
  // Only a lesson's page names its worker and answers it. A console would wait for ever.
  if (self.name) pyodide.setInterruptBuffer(stopSignal());
  return pyodide;
}

const python = startPython();
python.catch((error) => postMessage({ pythonFailed: error.message.trim().split("\n").at(-1) }));

export const loadPyodide = () => python;
