// @ts-check
// The files that the browser keeps for a student. JupyterLite keeps its own in the same database and
// in the same form, so a page and its notebook open the same work.

/**
 * @typedef {object} Entry A file or a folder, as Jupyter's contents API describes one.
 * @property {string} path
 * @property {string} type
 * @property {string} format
 * @property {unknown} content
 * @property {string} last_modified
 *
 * @typedef {import("./worker.js").Change} Change
 * @typedef {{metadata: {cardmath?: {edited?: boolean, student?: string}}}} Notebook
 */

const DATABASE = "cardmath"; // another name would hide all that students have stored
const FILES = "files";
const MOST_BYTES = 100_000_000;
export const ROSTER = ".cardmath/students.json"; // every folder shares this one file

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @type {Promise<IDBDatabase> | undefined} */
let connection;

/**
 * @param {number} [version]
 * @returns {Promise<IDBDatabase>}
 */
async function connect(version) {
  const request = indexedDB.open(DATABASE, version);
  request.onupgradeneeded = () =>
    request.result.objectStoreNames.contains(FILES) || request.result.createObjectStore(FILES);
  const database = await resultOf(request);
  if (!database.objectStoreNames.contains(FILES)) {
    database.close();
    return connect(database.version + 1);
  }
  // A notebook in another tab adds stores of its own, and cannot while this is open.
  database.onversionchange = () => {
    database.close();
    connection = undefined;
  };
  return database;
}

/** @param {IDBTransactionMode} mode */
async function openFiles(mode) {
  connection ??= connect();
  try {
    return (await connection).transaction(FILES, mode).objectStore(FILES);
  } catch (error) {
    connection = undefined; // a browser may drop a connection, and then give a new one
    throw error;
  }
}

/** @param {(files: IDBObjectStore) => void} change It happens whole, or not at all. */
async function changeFiles(change) {
  const files = await openFiles("readwrite");
  change(files);
  await new Promise((resolve, reject) => {
    files.transaction.oncomplete = resolve;
    files.transaction.onabort = () => reject(files.transaction.error);
  });
}

/**
 * The folder that one notebook is in. Keys are paths inside it.
 * @param {string} notebook
 * @param {(change: Change) => void} onChangeElsewhere
 */
export function openFolder(notebook, onChangeElsewhere) {
  const prefix = notebook.slice(0, notebook.lastIndexOf("/") + 1);
  /** @param {string} path */
  const keyOf = (path) => (path === ROSTER ? path : path.slice(prefix.length));
  const tabs = new BroadcastChannel("cardmath-files"); // `files.mjs` speaks on it for the notebooks
  tabs.onmessage = ({ data: { write, bytes, remove } }) => {
    const path = write ?? remove;
    if (path.startsWith(prefix) || path === ROSTER) onChangeElsewhere([keyOf(path), bytes]);
  };
  return {
    /** @returns {Promise<Change[]>} In the order in which they were written. */
    async read() {
      const files = await openFiles("readonly");
      const wanted = [IDBKeyRange.bound(prefix, `${prefix}\uffff`), ROSTER];
      /** @type {(Entry & {size: number})[][]} */
      const entries = await Promise.all(wanted.map((each) => resultOf(files.getAll(each))));
      return entries
        .flat()
        .filter(({ type, size }) => type === "file" && size <= MOST_BYTES)
        .sort((a, b) => a.last_modified.localeCompare(b.last_modified))
        .map((entry) => [keyOf(entry.path), bytesOf(entry)]);
    },
    /** @param {Change} change */
    keep([key, bytes]) {
      const path = key === ROSTER ? key : prefix + key;
      tabs.postMessage(bytes ? { write: path, bytes } : { remove: path });
      return changeFiles((files) => (bytes ? put(files, path, bytes) : files.delete(path)));
    },
  };
}

/**
 * @param {string} notebook
 * @param {string | undefined} student Changes that another student made do not count.
 */
export async function isEdited(notebook, student) {
  /** @type {{content: Notebook} | undefined} */
  const entry = await resultOf((await openFiles("readonly")).get(notebook));
  const { edited, student: editor } = entry?.content.metadata.cardmath ?? {};
  return Boolean(edited) && (!editor || editor === student);
}

/**
 * Rename a notebook that a student has changed, so that the published one opens again.
 * @param {string} notebook
 * @param {string} suffix
 */
export async function putAside(notebook, suffix) {
  const stored = await openFiles("readonly");
  const [entry, taken] = await Promise.all([
    resultOf(stored.get(notebook)),
    resultOf(stored.getAllKeys()),
  ]);
  let path = notebook;
  for (let number = 1; taken.includes(path); number++)
    path = notebook.replace(/\.ipynb$/, ` (${suffix} ${number}).ipynb`);
  await changeFiles((files) => {
    files.put({ ...entry, path, name: path.split("/").pop() }, path);
    files.delete(notebook);
  });
}

/**
 * @param {IDBObjectStore} files
 * @param {string} path
 * @param {Uint8Array} bytes
 */
function put(files, path, bytes) {
  const now = new Date().toISOString();
  const names = path.split("/");
  const folder = { type: "directory", format: "json", mimetype: "", content: "", size: 0 };
  const file = {
    type: "file",
    mimetype: "application/octet-stream",
    size: bytes.length,
    ...encoded(bytes),
  };
  names.forEach((name, depth) => {
    const here = names.slice(0, depth + 1).join("/");
    files.put(
      {
        name,
        path: here,
        created: now,
        last_modified: now,
        writable: true,
        ...(here === path ? file : folder),
      },
      here,
    );
  });
}

/** @param {Uint8Array} bytes */
function encoded(bytes) {
  try {
    return {
      format: "text",
      content: new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes),
    };
  } catch {
    return {
      format: "base64",
      content: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")),
    };
  }
}

/** @param {Entry} entry */
function bytesOf({ content, format }) {
  if (format === "base64")
    return Uint8Array.from(atob(String(content)), (letter) => letter.charCodeAt(0));
  return new TextEncoder().encode(format === "json" ? JSON.stringify(content) : String(content));
}
