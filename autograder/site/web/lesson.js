// Starts JupyterLite on a lesson's page, and fits it to the course.
import { fetchNewest, siteContents } from "./contents.js";
import { startKernelEarly } from "./head-start.js";
import { offerRevision } from "./revisions.js";
import { keepSaved, saveOneAtATime } from "./saving.js";
import { answerKernel } from "./stop-button.js";

const WIDGET = "application/vnd.jupyter.widget-view+json";

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** Show a message with buttons, given as {label: action}. Any button also closes it. */
function notify(text, actions = {}) {
  const notice = element("div", { className: "nn-notice", role: "alert" }, element("p", {}, text));
  for (const [label, action] of Object.entries({ ...actions, Close: () => {} })) {
    const onclick = () => (notice.remove(), action());
    notice.append(element("button", { onclick }, label));
  }
  document.body.append(notice);
  return notice;
}

async function until(condition) {
  while (!condition()) await new Promise((resume) => setTimeout(resume, 20));
  return condition();
}

/** Python reaches the learner's files only through the service worker, so that must come first. */
async function startServiceWorker(version) {
  const workers = navigator.serviceWorker;
  if (!workers.controller && (await workers.getRegistration())?.active?.state === "activated") {
    // A forced reload bypasses the worker; an ordinary one brings it back.
    if (!sessionStorage.getItem("nncourse reloaded")) {
      sessionStorage.setItem("nncourse reloaded", "yes");
      location.reload();
      await new Promise(() => {});
    }
    sessionStorage.removeItem("nncourse reloaded");
    throw new Error("The service worker is being bypassed");
  }
  sessionStorage.removeItem("nncourse reloaded");
  const script = new URL("../service-worker.js?enableCache=false", import.meta.url);
  await workers.register(script);
  await workers.ready;
  // Without this mark JupyterLite unregisters every service worker on the host, other sites' too.
  localStorage.setItem(`${script}-version`, version);
}

function addHeader(app, panel) {
  const link = (href, text, more) => element("a", { href, ...more }, text);
  const saved = element("span", { id: "nn-saved" });
  const python = element("span", { id: "nn-python", role: "status" }, "Starting Python…");
  const download = () => app.commands.execute("docmanager:download");
  document.querySelector("#top-panel").append(
    element(
      "nav",
      { className: "nn-header", ariaLabel: "Course" },
      link("../../", "← All lessons", { className: "nn-home" }),
      python,
      saved,
      link("../tree/", "Files", { target: "_blank" }),
      element("button", { onclick: download }, "Download"),
    ),
  );
  panel.sessionContext.statusChanged.connect((_, status) => {
    if (status === "idle") python.textContent = "";
    if (status === "restarting") python.textContent = "Starting Python…";
  });
  return (text) => (saved.textContent = text);
}

/** Left to JupyterLab, each link between lessons would open another tab with another Python. */
function followLinksHere(app, editions) {
  const openTab = window.open;
  window.open = (url, ...rest) => {
    const path = new URL(url, location.href).searchParams.get("path");
    if (!editions[path]) return openTab(url, ...rest);
    location.href = `?path=${path}`;
    return null;
  };
  app.commands.commandExecuted.connect((_, { id, args, result }) => {
    if (id !== "application:handle-local-link") return;
    result.catch(() => notify(`${args.path} is not part of this site.`));
  });
}

/** A lab dies with its kernel, and would otherwise come back as "model not found". */
function clearDeadLabs(model) {
  for (const cell of model.cells) {
    if (cell.outputs?.toJSON().some((output) => output.data?.[WIDGET])) cell.clearExecution();
  }
}

// JupyterLite reads its list of files through the cache, and would miss a newly added lesson.
const [{ editions, jupyterlite }] = await Promise.all([
  siteContents(),
  fetchNewest("api/contents/all.json").then((response) => response.text()),
]);
await startServiceWorker(jupyterlite).catch(() =>
  notify(
    "This browser is not letting Python reach your files, so progress and worked solutions are " +
      "off. Your notebooks are still saved. The site needs https, and not a private window.",
  ),
);
const workerName = `kernel-${Math.random()}`; // Every tab hears every kernel; this marks our own.
const connectStopButton = answerKernel(workerName);
startKernelEarly(workerName, (cause) =>
  notify(`Python could not start: ${cause}. Your work is safe.`, {
    "Try again": () => location.reload(),
  }),
);
await import(`../config-utils.js?v=${jupyterlite}`);

const app = await until(() => window.jupyterapp);
const panel = await until(() => app.shell.currentWidget?.sessionContext && app.shell.currentWidget);
saveOneAtATime(panel.context);
const report = addHeader(app, panel);
await panel.context.ready;
connectStopButton(app, panel, notify);
followLinksHere(app, editions);
const saveNow = await keepSaved(panel.context, report, notify);
clearDeadLabs(panel.context.model);
offerRevision(app, panel.context, editions[panel.context.path], saveNow, notify);
navigator.storage?.persist(); // Asks the browser not to evict the work when its disk fills.
document.body.dataset.lesson = panel.context.path;
