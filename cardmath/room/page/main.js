// @ts-check
// The room's page: it keeps the latest scenes, and draws whichever view they call for.
import { h, patch } from "../shared/drawing/dom.js";
import { showPictures } from "../shared/drawing/written.js";
import { code, hello, isStaff, shareSecretWithOtherTabs, teachersPage } from "./address.js";
import { board } from "./board.js";
import { Connection } from "./connection.js";
import { teachersConsole } from "./console.js";
import { door } from "./door.js";
import { reload } from "./memory.js";
import { office } from "./office.js";
import { button, card } from "./parts.js";
import { Slot } from "./slots.js";
import { codeForm, member } from "./student.js";
import { claims } from "./unit.js";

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
let warningTimer = 0;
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
    const { shelf } = ui.scenes.room ?? {};
    const press = { id: `${pageName}-${++state.sent}`, to, press: { ...details, type, shelf } };
    if (!connection?.send(press)) warn(ui.words.too_many_waiting);
    else if (then) whenAnswered.set(press.id, then);
  },
};

/** @param {Heard} heard */
function hear(heard) {
  if (heard.welcome) {
    if (isStaff) shareSecretWithOtherTabs();
    Object.assign(ui, { spoken: heard.welcome, words: heard.welcome.words });
    Object.assign(document.documentElement, { lang: ui.spoken.language, dir: ui.spoken.direction });
  }
  const shelf = ui.scenes.room?.shelf;
  Object.assign(ui.scenes, heard.scenes);
  // What was open or typed belonged to another lesson, or to another person.
  if (shelf !== ui.scenes.room?.shelf) ui.local = { tab: ui.local.tab };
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
  ui.local.closed_alert = "";
  draw();
  clearTimeout(warningTimer);
  warningTimer = setTimeout(() => {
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
  if (room?.kind === "teacher") {
    return [teachersConsole(ui, room), claims(ui, room.unit?.claims ?? [])];
  }
  if (room?.kind === "door" || room?.kind === "returning") return door(ui, room);
  if (room?.kind === "student" || room?.kind === "friends") return member(ui, room);
  if (first && !code) return office(ui, first);
  return card(ui, h("h1", {}, state.isQueued ? ui.words.queued : ui.words.connecting));
}

/**
 * A message that can be closed. `count` tells it from the same words said again.
 * @param {string} role @param {string} look @param {string | null | false | undefined} text
 */
function closable(role, look, text, count = 0) {
  const [name, message] = [`closed_${role}`, `${count} ${text}`];
  if (!text || ui.local[name] === message) return h("div", { role });
  const close = () => ui.change({ [name]: message });
  const cross = button("×", close, { look: "rm-close", "aria-label": ui.words.close });
  return h("div", { role, class: look }, h("span", { class: "rm-grow" }, text), cross);
}

function draw() {
  const scene = code ? ui.scenes.room : ui.scenes.office;
  // These two go by themselves when their cause does, and must not be missed until then.
  const standing = !state.refused && (state.isLost ? ui.words.reconnecting : scene?.unsaved);
  const isAsked = scene?.kind === "door" && scene.namesakes?.length; // which says it better
  document.title = ui.scenes.room?.title ?? "cardmath";
  root.dataset.connected = String(Boolean(connection?.isOpen) && !state.isLost);
  patch(root, [
    h(
      "div",
      { key: "messages", class: "rm-messages" },
      h("div", { role: "alert", class: standing && "rm-trouble" }, standing),
      closable(
        "alert",
        "rm-trouble",
        !state.refused && (state.warning || (!isAsked && scene?.error)),
        scene?.notices,
      ),
      closable("status", "rm-notice", scene?.notice, scene?.notices),
    ),
    // A student's page starts afresh for each lesson, so nothing typed in one stays in the next.
    h("div", { key: `view ${isStaff || ui.scenes.room?.shelf}` }, view()),
  ]);
  for (const each of slots) each.follow(ui);
  showPictures(root, (name) => `pictures/${name}`);
}

addEventListener("hashchange", () => reload());
draw();
