// @ts-check
// The Web Worker of a page. It runs the page's activities, through `worker/session.py`.
import { startPython } from "./runtime.js";

/**
 * @typedef {[key: string, content: Uint8Array | undefined]} Change No content means a deletion.
 * @typedef {{runtime: import("./runtime.js").Runtime, folder: string, plan: object}} Start
 * @typedef {{start?: Start, files?: Change[], press?: [place: number, message: {id?: unknown}], stop?: true}} Order
 * @typedef {import("./runtime.js").Progress & {scene?: [place: number, json: string], change?: Change,
 *   answered?: [place: number, id: unknown], ready?: true, isWorking?: boolean}} News
 *
 * @typedef {{toJs: () => Uint8Array}} PythonBytes
 * @typedef {{take: (key: string, content: unknown) => void}} Store
 * @typedef {{is_working: boolean, receive: (place: number, json: string) => void, work: () => void,
 *   stop: () => void, show_all: () => void}} Session
 */

/** @param {News} news */
const tell = (news) => self.postMessage(news);
/** @param {unknown} error */
const fail = (error) => tell({ failed: String(error) });

/** @type {Order[]} */
const early = [];
self.onmessage = (/** @type {MessageEvent<Order>} */ { data }) =>
  data.start ? start(data.start).catch(fail) : early.push(data);

/** @param {Start} details */
async function start({ runtime, folder, plan }) {
  const pyodide = await startPython(runtime, folder, tell);
  /** @type {(keep: (key: string, content?: PythonBytes) => void) => Store} */
  const BrowserStore = pyodide.pyimport("cardmath.site.worker.store.BrowserStore");
  /** @type {(plan: string, store: Store, show: (place: number, json: string) => void) => Session} */
  const openSession = pyodide.pyimport("cardmath.site.worker.session.open_session");
  const store = BrowserStore((key, content) => tell({ change: [key, content?.toJs()] }));
  /** @param {Order} order */
  const takeFiles = ({ files = [] }) => {
    for (const [key, content] of files) store.take(key, pyodide.toPy(content));
  };
  early.forEach(takeFiles);
  const session = openSession(JSON.stringify(plan), store, (place, json) =>
    tell({ scene: [place, json] }),
  );
  let timer = 0;

  // One slice at a time, so that the orders which have arrived meanwhile go first.
  function goOn() {
    if (session.is_working) session.work();
    if (session.is_working) later();
    else session.show_all();
    tell({ isWorking: session.is_working });
  }

  function later() {
    clearTimeout(timer);
    timer = self.setTimeout(goOn);
  }

  /** @param {Order} order */
  function obey({ press, stop }) {
    if (stop) session.stop();
    if (press) {
      session.receive(press[0], JSON.stringify(press[1]));
      tell({ answered: [press[0], press[1].id], isWorking: true }); // until `goOn` says otherwise
    }
    if (stop || press) later();
  }

  early.forEach(obey);
  session.show_all();
  tell({ ready: true });
  later();
  self.onmessage = (/** @type {MessageEvent<Order>} */ { data }) => {
    takeFiles(data);
    obey(data);
  };
}
