// @ts-check
// The room's page: it keeps the latest scenes, and draws whichever view they call for.
import { h, patch } from "../shared/drawing/dom.js";
import { code, hello, isStaff, teachersPage } from "./address.js";
import { board } from "./board.js";
import { Connection } from "./connection.js";
import { teachersConsole } from "./console.js";
import { office } from "./office.js";
import { card } from "./parts.js";
import { Slot } from "./slots.js";
import { codeForm, member } from "./student.js";

/** @import { Heard } from "./connection.js" */
/** @import { Ui } from "./types.js" */

const WARNING_MS = 5000;
const root = /** @type {HTMLElement} */ (document.getElementById("room"));
const spoken = JSON.parse(root.dataset.spoken ?? "{}");
const slots = [new Slot("lesson"), new Slot("table")];
const pageName = Math.random().toString(36).slice(2);
/** @type {Map<string, () => void>} */
const whenAnswered = new Map();
const state = { sent: 0, refused: "", warning: "", isLost: false, isQueued: false };
const connection = isStaff || code ? new Connection(hello(), hear) : undefined;

/** @type {Ui} */
const ui = {
  spoken,
  words: spoken.words,
  scenes: {},
  local: {},
  change(local) {
    Object.assign(ui.local, local);
    draw();
  },
  send(to, type, details, then) {
    const press = { id: `${pageName}-${++state.sent}`, to, press: { ...details, type } };
    if (!connection?.send(press)) warn(ui.words.too_many_waiting);
    else if (then) whenAnswered.set(press.id, then);
  },
};

/** @param {Heard} heard */
function hear(heard) {
  if (heard.welcome) {
    Object.assign(ui, { spoken: heard.welcome, words: heard.welcome.words });
    Object.assign(document.documentElement, { lang: ui.spoken.language, dir: ui.spoken.direction });
  }
  Object.assign(ui.scenes, heard.scenes);
  state.refused = heard.refused ?? state.refused;
  state.isQueued = Boolean(heard.is_queued);
  if (heard.scenes) state.isLost = false;
  else if (!connection?.isOpen) state.isLost = !state.refused && !state.isQueued;
  if (heard.warning) warn(heard.warning);
  draw();
  for (const id of heard.answered ?? []) {
    whenAnswered.get(id)?.();
    whenAnswered.delete(id);
  }
}

/** @param {string} words */
function warn(words) {
  state.warning = words;
  draw();
  setTimeout(() => {
    state.warning = "";
    draw();
  }, WARNING_MS);
}

function view() {
  const { room, office: first } = ui.scenes;
  if (!isStaff && (!code || state.refused)) return codeForm(ui, state.refused);
  if (state.refused) {
    const back = code && h("a", { href: teachersPage() }, ui.words.all_classes);
    return card(ui, h("h1", { role: "alert" }, state.refused), back);
  }
  if (room?.kind === "projector") return h("main", { class: "rm-projector" }, board(ui, room));
  if (room?.kind === "teacher") return teachersConsole(ui, room);
  if (room?.kind === "door" || room?.kind === "student" || room?.kind === "friends") {
    return member(ui, room);
  }
  if (first && !code) return office(ui, first);
  return card(ui, h("h1", {}, state.isQueued ? ui.words.queued : ui.words.connecting));
}

function draw() {
  const scene = code ? ui.scenes.room : ui.scenes.office;
  const lost = state.isLost && ui.words.reconnecting;
  const trouble = !state.refused && (lost || state.warning || scene?.unsaved || scene?.error);
  document.title = scene?.title ?? "cardmath";
  root.dataset.connected = String(Boolean(connection?.isOpen) && !state.isLost);
  patch(root, [
    h(
      "div",
      { key: "messages", class: "rm-messages" },
      h("div", { role: "alert", class: trouble && "rm-trouble" }, trouble),
      h("div", { role: "status", class: scene?.notice && "rm-notice" }, scene?.notice),
    ),
    view(),
  ]);
  for (const each of slots) each.follow(ui);
}

addEventListener("hashchange", () => location.reload());
draw();
