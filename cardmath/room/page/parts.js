// @ts-check
// Small pieces that several of the room's views use.
import { classes, h } from "../shared/drawing/dom.js";
import { written } from "../shared/drawing/written.js";
import { addressWith } from "./address.js";
import { reload } from "./memory.js";

/** @import { Drawing } from "../shared/types.js" */
/** @import { Words } from "../shared/scenes/room_board.js" */
/** @import { GameOnOffer } from "../shared/scenes/room_group.js" */
/** @import { Ui } from "./types.js" */

/** A name or a sentence that someone typed, which may run in either direction. @param {string} text */
export const typed = (text) => h("bdi", {}, text);

/** @param {string[]} people */
export const names = (people) => people.map((name, place) => [place > 0 && ", ", typed(name)]);

/** @param {Drawing} label @param {() => void} onclick @param {Record<string, unknown>} props */
export function button(label, onclick, { look = "", ...props } = {}) {
  return h("button", { type: "button", class: `rm-button ${look}`, onclick, ...props }, label);
}

/** @param {Drawing} label @param {boolean | undefined} isOn @param {() => void} onclick */
export const toggle = (label, isOn, onclick) =>
  button(label, onclick, { "aria-pressed": String(Boolean(isOn)) });

/** What cannot be undone asks first. @param {string} label @param {string} question @param {() => void} act */
export const grave = (label, question, act) =>
  button(label, () => confirm(question) && act(), { look: "rm-grave" });

/** @param {Ui} ui */
export function otherLanguage({ spoken: { other } }) {
  const href = addressWith({ language: other.code });
  /** @param {Event} event */
  function onclick(event) {
    event.preventDefault();
    reload(href);
  }
  return h("a", { href, lang: other.code, onclick }, other.name);
}

/** A page with one thing on it. @param {Ui} ui @param {Drawing[]} content */
export function card(ui, ...content) {
  return h(
    "main",
    { key: "card", class: "rm-lobby" },
    h(
      "div",
      { class: "rm-logo", "aria-hidden": "true" },
      ["♠", "♥", "%"].map((sign) => h("i", {}, sign)),
    ),
    h("div", { class: "rm-card" }, content),
    otherLanguage(ui),
  );
}

/**
 * One field and its button.
 * @param {Ui} ui
 * @param {{ name: string, label: string, action: string, input?: object }} about
 * @param {(value: string) => void} submit
 */
export function oneField(ui, { name, label, action, input }, submit) {
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    submit(ui.local[name] ?? "");
  }
  /** @param {{ target: HTMLInputElement }} event */
  const oninput = ({ target }) => ui.change({ [name]: target.value });
  const props = {
    name,
    value: ui.local[name] ?? "",
    required: "",
    autocomplete: "off",
    dir: "auto",
  };
  return h(
    "form",
    { key: name, class: "rm-one-field", onsubmit },
    h("label", {}, h("span", {}, label), h("input", { ...props, oninput, ...input })),
    h("button", { class: "rm-button rm-main" }, action),
  );
}

/** @param {Ui} ui @param {string} name @param {string} label @param {string} value @param {string[][]} options */
function select(ui, name, label, value, options) {
  /** @param {{ target: HTMLSelectElement }} event */
  const onchange = ({ target }) => ui.change({ [name]: target.value });
  const drawn = options.map(([each, text]) => h("option", { key: each, value: each }, text));
  return h("label", {}, h("span", {}, label), h("select", { name, value, onchange }, drawn));
}

/**
 * Choose a game and a number of seats, and deal.
 * @param {Ui} ui
 * @param {{ games: GameOnOffer[], most_seats: number }} scene
 * @param {{ action: string, fewest: number, usual: number }} about
 */
export function seatingForm(ui, { games, most_seats: most }, { action, fewest, usual }) {
  const game = ui.local.game ?? games[0].game;
  const seats = Math.max(fewest, Number(ui.local.seats ?? usual));
  const sizes = Array.from({ length: most - fewest + 1 }, (_, more) => String(fewest + more));
  return h(
    "div",
    { key: "seating", class: "rm-row rm-seating" },
    select(
      ui,
      "game",
      ui.words.game,
      game,
      games.map((each) => [each.game, each.name]),
    ),
    select(
      ui,
      "seats",
      ui.words.seats,
      String(seats),
      sizes.map((size) => [size, size]),
    ),
    button(action, () => ui.send("room", "seat", { game, seats }), { look: "rm-main" }),
  );
}

/** @param {{ name: string, is_here?: boolean }[]} people */
export function chips(people) {
  const chip = (/** @type {(typeof people)[0]} */ { name, is_here: isHere = true }) =>
    h("li", { key: name, class: classes("", { "rm-away": !isHere }) }, typed(name));
  return h("ul", { class: "rm-chips" }, people.map(chip));
}

/** What has been set aside in the store. @param {Ui} ui @param {"office" | "room"} to @param {string[]} lines */
export function damagedPanel(ui, to, lines) {
  if (!lines.length) return null;
  return panel(
    ui.words.damaged,
    lines.map((line) => h("p", { class: "rm-trouble" }, line)),
    grave(ui.words.erase_damaged, ui.words.sure_erase_damaged, () => ui.send(to, "erase_damaged")),
  );
}

/** @param {number} share */
export const meter = (share) =>
  h("div", { class: "rm-meter" }, h("i", { style: `width:${100 * share}%` }));

/** @param {string} title @param {Drawing[]} content */
export const panel = (title, ...content) =>
  h("section", { key: title, class: "rm-panel" }, h("h2", {}, title), content);

/** A problem's sentences. @param {Words[]} problem */
export const wording = (problem) =>
  problem.map(({ text, html }) => h("div", { class: "rm-wording" }, written(text, html)));

/**
 * Open a tab, a student's cell or a step's preview. The room works out only what is open.
 * @param {Ui} ui @param {{ tab?: string, student?: string, step?: string }} what
 */
export function openPane(ui, { tab = ui.local.tab, student = "", step = "" }) {
  if (step) ui.send("room", "look", { step: Number(step), ...(student && { student }) });
  else if (ui.local.step) ui.send("room", "look");
  ui.change({ tab, student, step, new_name: "" });
}

/** A button that puts something on the board, and turns to it. @param {Ui} ui @param {object} what */
export const project = (ui, what, label = "") =>
  button(`${ui.words.project} ${label}`.trim(), () => {
    ui.send("room", "show", what);
    openPane(ui, { tab: "board" });
  });

/**
 * A step's number and title. A quiz counts from 0, and its titles have their numbers already.
 * @param {number} first @param {number} step @param {string} title
 */
export const numbered = (first, step, title) => (first ? `${step + first}. ${title}` : title);
