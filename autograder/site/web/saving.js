// Saves as the learner types. The browser's database cannot finish a write while the page closes,
// so whatever is unsaved at that moment goes to localStorage, and is put back on the next visit.

const FORMAT = 1;
const PAUSE_MS = 1000;

/**
 * Make every save wait for the one before: ours, Ctrl+S and Download's. JupyterLab notes a write's
 * time only when that save ends, so a second one under way would take the write for another tab's.
 */
export function saveOneAtATime(context) {
  const save = context.save.bind(context);
  let last = Promise.resolve();
  context.save = () => (last = last.then(save, save));
}

export async function keepSaved(context, report, notify) {
  const { model } = context;
  const draftKey = () => `nncourse draft ${location.pathname} ${context.path}`;
  const draft = JSON.parse(localStorage.getItem(draftKey()));
  const isNewer = draft?.format > FORMAT; // Then it is neither read nor replaced.
  let changes = 0;
  let savedChanges = 0;
  let saving = Promise.resolve();
  let timer;

  async function saveChanges() {
    const upTo = changes;
    if (upTo === savedChanges) return;
    try {
      await context.save();
    } catch {
      report("Not saved");
      return;
    }
    savedChanges = upTo;
    if (changes > upTo) return;
    if (!isNewer) localStorage.removeItem(draftKey());
    report("Saved");
  }

  function saveNow() {
    clearTimeout(timer);
    timer = undefined;
    return (saving = saving.then(saveChanges));
  }

  model.contentChanged.connect(() => {
    changes += 1;
    report("Saving…");
    timer ??= setTimeout(saveNow, PAUSE_MS);
  });

  function writeDraft() {
    if (changes === savedChanges || isNewer) return;
    // localStorage is small, so the pictures stay behind.
    const cells = model.toJSON().cells.map(({ outputs, attachments, ...cell }) => cell);
    localStorage.setItem(draftKey(), JSON.stringify({ format: FORMAT, cells }));
  }
  addEventListener("pagehide", writeDraft);
  // A phone may discard a hidden tab without any further event.
  document.addEventListener("visibilitychange", () => document.hidden && writeDraft());

  if (isNewer) {
    notify("A newer edition of this site kept your last keystrokes, and this one cannot read them.");
  }
  if (draft?.format === FORMAT) await restore(context, draft.cells);
  return saveNow;
}

async function restore(context, drafted) {
  const stored = context.model.toJSON();
  const sources = (cells) => JSON.stringify(cells.map((cell) => cell.source));
  if (sources(drafted) === sources(stored.cells)) return;
  // Another tab may have saved since the draft was written; File > Revert brings that back.
  await context.createCheckpoint();
  const cells = drafted.map((cell) => ({
    ...stored.cells.find(({ id, cell_type }) => id === cell.id && cell_type === cell.cell_type),
    ...cell,
  }));
  context.model.fromJSON({ ...stored, cells });
}
