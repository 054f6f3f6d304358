// @ts-check
// The app's page: one table or calculator, over the room's kind of socket.
import { Connection } from "../page/connection.js";
import { mount } from "../shared/page.js";

/** @import { Listener, Words } from "../shared/types.js" */

const YEAR_SECONDS = 365 * 24 * 3600;
const WARNING_MS = 5000;
const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const trouble = /** @type {HTMLElement} */ (document.getElementById("trouble"));
/** @type {{ hello: object, cookie: string }} */
const { hello, cookie } = JSON.parse(main.dataset.startWith ?? "");
/** @type {Listener | undefined} */
let listener;
/** @type {Words} */
let words = {};
let warnedAt = -WARNING_MS;

// The page makes this, since a server is not sent a strict cookie after a link from another site.
function visitor() {
  const known = document.cookie.match(`\\b${cookie}=([0-9a-f]{32})\\b`)?.[1];
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  const name = known ?? bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  // biome-ignore lint/suspicious/noDocumentCookie: plain http has no Cookie Store
  document.cookie = `${cookie}=${name}; max-age=${YEAR_SECONDS}; samesite=strict`;
  return name;
}

/** @param {string} text */
function warn(text) {
  trouble.textContent = text;
  warnedAt = performance.now();
}

/** @param {Words} sharedWords */
function open(sharedWords) {
  mount(main, {
    words: sharedWords,
    send(press) {
      if (!connection.send({ id: String(press.id), to: "game", press })) {
        warn(words.too_many_waiting);
      }
    },
    listen(given) {
      listener = given;
      return () => {};
    },
  });
}

const connection = new Connection({ ...hello, visitor: visitor() }, (heard) => {
  if (heard.welcome && !listener) {
    words = heard.welcome.words;
    open(heard.welcome.shared_words);
  }
  if (heard.warning) warn(heard.warning);
  if (!connection.isOpen) trouble.textContent = heard.refused ?? words.app_reconnecting ?? "";
  else if (performance.now() - warnedAt > WARNING_MS) trouble.textContent = "";
  if (heard.scenes?.game) listener?.show(heard.scenes.game);
  if (heard.answered?.length) listener?.answered();
});
