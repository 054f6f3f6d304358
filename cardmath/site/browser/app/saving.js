// @ts-check
// Write a student's files one at a time, and keep trying those that fail. Pages and notebooks share it.

const RETRY_MS = 3000;

/** @param {(trouble?: string) => void} tell Hears when saving starts to fail, and when all is saved. */
export function openSaving(tell) {
  /** @type {Map<string, () => Promise<unknown>>} The last write to each file, until it has gone through. */
  const unsaved = new Map();
  let queue = Promise.resolve();
  let isFailing = false;
  let hasActed = false;
  let hasAsked = false;
  let timer = 0;
  for (const type of ["pointerdown", "keydown"])
    addEventListener(type, () => (hasActed = true), { capture: true, once: true });
  addEventListener("beforeunload", (event) => isFailing && hasActed && event.preventDefault());

  async function writeAll() {
    let trouble;
    for (const [path, write] of [...unsaved]) {
      try {
        if (unsaved.has(path)) await write();
        if (unsaved.get(path) === write) unsaved.delete(path);
      } catch (error) {
        trouble = String(error);
      }
    }
    if (isFailing !== Boolean(trouble)) tell(trouble);
    isFailing = Boolean(trouble);
    clearTimeout(timer);
    if (isFailing) timer = window.setTimeout(flush, RETRY_MS);
  }

  function flush() {
    queue = queue.then(writeAll);
  }

  // Otherwise a browser that is short of space may clear the site. Firefox asks the student, so
  // this waits until there is work of theirs to keep. A plain http host has no `storage`.
  function askToPersist() {
    hasAsked = true;
    navigator.storage?.persist().catch(console.warn);
  }

  return {
    /** @type {(path: string, write: () => Promise<unknown>) => void} */
    save(path, write) {
      unsaved.delete(path); // so that they stay in the order of writing
      unsaved.set(path, write);
      if (hasActed && !hasAsked) askToPersist();
      flush();
    },
    /** @param {string} path Another tab has written it since, and that must not be undone. */
    drop: (path) => void unsaved.delete(path),
    settled: () => queue,
  };
}
