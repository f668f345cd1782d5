// Makes the stop button raise KeyboardInterrupt; in plain JupyterLite it only drops waiting cells.
// A busy worker receives no messages, and shared memory needs headers that static hosts do not
// send. So the kernel asks the page, by a blocking request that the service worker relays.

const SIGINT = 2;
const ASK_EVERY_MS = 400;
const PATIENCE_MS = 4000;
const STOP_COMMANDS = ["notebook:interrupt-kernel", "kernelmenu:interrupt"];

/** In the worker: return the object whose entry 0 Pyodide keeps reading while Python runs. */
export function stopSignal() {
  // The timer fires only while Python rests, so short cells and labs never pay for a request.
  let quietSince = Date.now();
  setInterval(() => (quietSince = Date.now()), ASK_EVERY_MS / 4);
  return {
    get 0() {
      if (Date.now() - quietSince < ASK_EVERY_MS) return 0;
      const signal = pageSaysStop() ? SIGINT : 0;
      quietSince = Date.now();
      return signal;
    },
    set 0(cleared) {},
  };
}

function pageSaysStop() {
  const request = new XMLHttpRequest();
  request.open("POST", new URL("../api/drive", import.meta.url), false);
  try {
    request.send(JSON.stringify({ browsingContextId: self.name }));
  } catch {
    return false; // No service worker and no network: the page offers a restart instead.
  }
  return request.responseText === "true";
}

/** In the page: answer the worker of this name, and return a function that connects a button. */
export function answerKernel(name) {
  let pressed = false;
  const relay = new BroadcastChannel("/sw-api.v1");
  relay.onmessage = ({ data: { browsingContextId, requestId } }) => {
    if (browsingContextId !== name) return;
    relay.postMessage({ browsingContextId, requestId, response: pressed });
    pressed = false;
  };

  return (app, panel, notify) => {
    let timer, notice;
    panel.sessionContext.statusChanged.connect((_, status) => {
      if (status === "busy") return;
      pressed = false;
      clearTimeout(timer);
      notice?.remove();
    });
    app.commands.commandExecuted.connect((_, { id }) => {
      if (!STOP_COMMANDS.includes(id)) return;
      if (panel.sessionContext.session?.kernel?.status !== "busy") return;
      pressed = true;
      clearTimeout(timer);
      timer = setTimeout(() => {
        notice?.remove();
        notice = notify("This cell has not stopped. Restarting ends it and keeps all you typed.", {
          "Restart Python": () => panel.sessionContext.restartKernel(),
        });
      }, PATIENCE_MS);
    });
  };
}
