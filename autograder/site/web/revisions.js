// A learner's saved notebook hides the site's copy, so a revised lesson has to be offered to them.
import { fetchNewest } from "./contents.js";

export function offerRevision(app, context, newest, saveNow, notify) {
  const mine = context.model.getMetadata("nncourse_site")?.edition;
  if (!newest || !mine || mine === newest) return;

  notify("This lesson has been revised since you began it.", {
    "Update it, and keep my answers": async () => {
      const response = await fetchNewest(`files/${context.path}`);
      const revised = await response.json();
      await saveNow();
      const copy = await app.serviceManager.contents.copy(context.path, "");
      context.model.fromJSON(withWork(revised, context.model.toJSON()));
      await saveNow();
      notify(`Updated. Your earlier version is under Files, as “${copy.name}”.`);
    },
  });
}

/** Return the revised notebook with the learner's answers, and the cells that they added. */
function withWork(revised, old) {
  const given = new Set(old.metadata.nncourse_site.cells);
  const cells = [...revised.cells];
  let place = -1;
  for (const cell of old.cells) {
    const twin = cells.findIndex(({ id }) => id === cell.id);
    const isAnswer = cell.metadata.nbgrader?.solution;
    if (twin >= 0) {
      place = twin;
      if (isAnswer) cells[twin] = { ...cells[twin], source: cell.source };
    } else if (isAnswer || !given.has(cell.id)) {
      cells.splice(++place, 0, cell);
    }
  }
  return { ...revised, cells };
}
