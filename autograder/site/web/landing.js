// Marks the learner's progress on the landing page, from the files that check() saves.

// JupyterLite names its database after the app's path, so each course on a host has its own.
const DATABASE = `JupyterLite Storage - ${new URL("..", import.meta.url).pathname}`;
const PROGRESS_FILES = IDBKeyRange.bound(".nncourse/", ".nncourse/\uffff");

function finished(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

function status(file) {
  try {
    return JSON.parse(atob(file.content)).status; // Files that Python writes are kept as base64.
  } catch {
    return undefined; // Cut short by a reload. The next check writes it again.
  }
}

async function passedExercises() {
  // Opening a database that is not there would create it, and that is JupyterLite's to do.
  if (!(await indexedDB.databases()).some(({ name }) => name === DATABASE)) return new Set();
  const database = await finished(indexedDB.open(DATABASE));
  try {
    if (!database.objectStoreNames.contains("files")) return new Set();
    const store = database.transaction("files").objectStore("files");
    const files = await finished(store.getAll(PROGRESS_FILES));
    const passed = files.filter((file) => status(file) === "passed");
    return new Set(passed.map(({ name }) => name.replace(/\.json$/, "")));
  } finally {
    database.close();
  }
}

async function showProgress() {
  const passed = await passedExercises();
  const count = (marks) => marks.filter(({ title }) => passed.has(title)).length;
  const lessons = [...document.querySelectorAll(".lesson")];
  for (const lesson of lessons) {
    const marks = [...lesson.querySelectorAll(".marks i")];
    for (const mark of marks) mark.classList.toggle("passed", passed.has(mark.title));
    lesson.classList.toggle("done", count(marks) === marks.length);
    lesson.querySelector(".count").textContent = count(marks)
      ? `${count(marks)} of ${marks.length} passed`
      : `${marks.length} exercises`;
  }

  const next = lessons.find((lesson) => !lesson.classList.contains("done"));
  for (const lesson of lessons) lesson.classList.toggle("next", lesson === next);
  const all = [...document.querySelectorAll(".marks i")];
  if (!count(all)) return;
  document.querySelector("#total").textContent = `${count(all)} of ${all.length} exercises passed`;
  const target = next ?? lessons.at(-1);
  const verb = next ? "Continue with" : "Return to";
  const start = document.querySelector("#start");
  Object.assign(start, { href: target.href, textContent: `${verb} lesson ${target.dataset.number}` });
}

showProgress();
// Also on coming back, from the browser's history or from a lesson in another tab.
document.addEventListener("visibilitychange", () => document.hidden || showProgress());
