// What the browser keeps for a student: the files that Python wrote, and notebooks they changed.

const MOST_BYTES = 20_000_000; // a larger file is not handed to Python
export const ROSTER = ".cardmath/students.json";
const sourceOf = (notebook) => JSON.stringify(notebook.cells.map((cell) => [cell.source].flat().join("")));

// JupyterLite tries IndexedDB, then localStorage, and then keeps files in memory without a word.
export async function checkStorage() {
  try {
    return await indexedDB.databases();
  } catch {
    return localStorage.length;
  }
}

export async function readFiles(contents, folder = "") {
  const { content } = await contents.get(folder, { content: true });
  const read = async ({ path, type, size }) => {
    if (type === "directory") return readFiles(contents, path);
    if (type === "notebook" || size > MOST_BYTES) return [];
    return [[path, bytesOf(await contents.get(path, { content: true }))]];
  };
  return (await Promise.all(content.map(read))).flat();
}

function bytesOf({ content, format }) {
  if (format === "base64") return Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
  return new TextEncoder().encode(format === "json" ? JSON.stringify(content) : content);
}

export async function writeFile(contents, path, bytes) {
  const parts = path.split("/");
  for (let depth = 1; depth < parts.length; depth++) {
    const folder = parts.slice(0, depth).join("/");
    await contents.get(folder).catch(() => contents.save(folder, { type: "directory", format: "json" }));
  }
  await contents.save(path, { type: "file", ...encoded(path, bytes) });
}

function encoded(path, bytes) {
  try {
    const text = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
    return path.endsWith(".ipynb") ? { format: "json", content: JSON.parse(text) } : { format: "text", content: text };
  } catch {
    return { format: "base64", content: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) };
  }
}

// The seed of the student who is at the computer, once anyone has typed a name.
async function studentHere(contents) {
  try {
    const roster = bytesOf(await contents.get(ROSTER, { content: true }));
    return JSON.parse(new TextDecoder().decode(roster)).students.find((each) => each.is_here).seed;
  } catch {
    return undefined;
  }
}

// A stored copy would hide a corrected notebook for ever. So the site's newest edition wins, and
// a copy that the student changed is kept beside it. Gives that copy's path, if there is one.
// Another student's changes are put aside in the same way, and are not pointed out.
export async function bringUpToDate(contents, path, suffix) {
  const response = await fetch(`../files/${path.split("/").map(encodeURIComponent).join("/")}`, { cache: "no-cache" });
  if (!response.ok) return null;
  const [published, { content: mine }] = [await response.json(), await contents.get(path, { content: true })];
  const edition = (notebook) => notebook.metadata.cardmath?.edition;
  const editor = mine.metadata.cardmath?.student;
  const isAnothers = editor && editor !== (await studentHere(contents));
  if (edition(mine) === edition(published) && !isAnothers) return null;
  const wasEdited = mine.metadata.cardmath?.edited ?? !edition(mine);
  const copy = wasEdited && sourceOf(mine) !== sourceOf(published) ? await keepCopy(contents, path, mine, suffix) : null;
  await contents.delete(path);
  return isAnothers ? null : copy;
}

export async function keepCopy(contents, path, notebook, suffix) {
  for (let number = 1; ; number++) {
    const copy = path.replace(/\.ipynb$/, ` (${suffix} ${number}).ipynb`);
    if (await contents.get(copy).then(() => true, () => false)) continue;
    await contents.save(copy, { type: "notebook", format: "json", content: notebook });
    return copy;
  }
}

export function keepEdits({ context }, contents, saving) {
  const { model } = context;
  let [saved, timer] = [sourceOf(model.toJSON()), null];
  const save = async () => {
    model.dirty = false; // new outputs are no reason to ask before closing: the notebook runs itself
    const source = sourceOf(model.toJSON());
    if (source === saved) return;
    saved = source;
    const student = (await studentHere(contents)) ?? "";
    model.setMetadata("cardmath", { ...model.getMetadata("cardmath"), edited: true, student });
    saving.save(context.path, () => context.save());
  };
  model.contentChanged.connect(() => (clearTimeout(timer), (timer = setTimeout(save, 400))));
}
