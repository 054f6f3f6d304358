// @ts-check
// The page's end of the worker. It holds the saved files too, so that it can start Python afresh.

/**
 * @typedef {import("./worker.js").Change} Change
 * @typedef {import("./worker.js").News} News
 * @typedef {import("./worker.js").Order} Order
 */

const STOP_MS = 1500; // for work to stop when asked, before Python is ended by force

/**
 * @param {import("./worker.js").Start} start
 * @param {Change[]} saved
 * @param {(news: News & {isBusy?: boolean, restarted?: true}) => void} hear
 */
export function openPython(start, saved, hear) {
  const files = new Map(saved);
  /** @type {Map<unknown, number>} The place that each unanswered press came from, by its id. */
  const unanswered = new Map();
  let isWorking = false;
  let stopTimer = 0;
  let worker = startWorker();

  function startWorker() {
    const started = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    started.onerror = ({ message }) => hear({ failed: message ?? "worker.js" });
    started.onmessage = ({ data }) => receive(data);
    started.postMessage({ files: [...files] });
    started.postMessage({ start });
    return started;
  }

  /** @param {News} news */
  function receive(news) {
    if (news.change) note(news.change);
    if (news.answered) unanswered.delete(news.answered[1]);
    isWorking = news.isWorking ?? isWorking;
    if (news.isWorking === false) clearTimeout(stopTimer);
    hear({ ...news, isBusy: isWorking || unanswered.size > 0 });
  }

  /** @param {Change} change */
  function note([key, content]) {
    files.delete(key); // so that they stay in the order of writing
    if (content) files.set(key, content);
  }

  // Everything is saved after each press, so all that is lost is the work that would not stop.
  function restart() {
    worker.terminate();
    worker = startWorker();
    isWorking = false;
    hear({ restarted: true, isBusy: false });
    for (const [id, place] of [...unanswered]) receive({ answered: [place, id] });
  }

  return {
    /** @type {(place: number, message: {id?: unknown, type?: unknown}) => void} */
    press(place, message) {
      unanswered.set(message.id, place);
      worker.postMessage({ press: [place, message] });
      hear({ isBusy: true });
    },
    /** @param {Change} change One that another tab has made. */
    take(change) {
      note(change);
      worker.postMessage({ files: [change] });
    },
    stop() {
      worker.postMessage({ stop: true });
      clearTimeout(stopTimer);
      stopTimer = window.setTimeout(restart, STOP_MS);
    },
  };
}
