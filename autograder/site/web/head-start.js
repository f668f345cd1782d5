// Starts Python while JupyterLite is still loading, which would otherwise start it afterwards.

/** Start the kernel's worker now, and hand it over when JupyterLite comes to make one. */
export function startKernelEarly(name, onFailure) {
  const RealWorker = Worker;
  function start(url) {
    const worker = new RealWorker(url, { type: "module", name });
    worker.addEventListener("message", ({ data }) => {
      if (data?.pythonFailed) onFailure(data.pythonFailed);
    });
    return worker;
  }

  // On a host that isolates its pages JupyterLite uses another script, so ours would be wasted.
  let waiting = crossOriginIsolated ? null : start(new URL("early-worker.js", import.meta.url));
  window.Worker = function (url, options) {
    if (!String(url).includes("pyodide-kernel-extension")) return new RealWorker(url, options);
    const worker = waiting ?? start(url);
    waiting = null;
    return worker;
  };
}
