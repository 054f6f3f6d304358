// @ts-check
// Sheets that cover the table: the curtain, the set-up, the rules, the options and worked steps.
import { button, control, tool } from "../drawing/controls.js";
import { fill, h } from "../drawing/dom.js";
import { FACES } from "../games/registry.js";
import { refusal } from "./banners.js";
import { checkbox, field, select } from "./fields.js";
import { setupSheet } from "./setup.js";

/** @import { Face, Legend } from "../scenes/felt.js" */
/** @import { Drawing } from "../types.js" */
/** @import { SheetName, TableState, Ui } from "./types.js" */
/** @typedef {{ content: Drawing, buttons?: Drawing }} Sheet The buttons stay in sight. */

const ODDS_MODES = ["show", "guess", "hide"];

/** @param {Ui} ui */
export function sheet(ui) {
  const { state, words } = ui;
  if (!ui.sheet) return "curtain" in state && state.curtain && curtain(ui, state.curtain);
  const title = words[ui.sheet === "setup" ? "new_game" : ui.sheet];
  const { content, buttons } = sheetNamed(ui, ui.sheet) || {};
  const close = tool("cross", words.close, () => ui.open(null));
  return h(
    "div",
    { key: ui.sheet, class: `cm-sheet cm-sheet-${ui.sheet}`, role: "dialog", "aria-label": title },
    h("div", { class: "cm-bar" }, h("span", { class: "cm-title" }, title), close),
    refusal(ui, "cm-sheet-error"),
    h("div", { key: "content", class: "cm-inside", tabindex: 0 }, content),
    buttons && h("div", { key: "buttons", class: "cm-sheet-buttons" }, buttons),
  );
}

/** @param {Ui} ui @param {SheetName} name @returns {Sheet | false | undefined} */
function sheetNamed(ui, name) {
  const { state, form } = ui;
  if (name === "setup") return form && setupSheet(ui, form);
  if (name === "rules") return "legend" in state && rulesSheet(ui, state.legend);
  if (name === "options") return "options" in state && optionsSheet(ui, state);
  return name === "steps" ? stepsSheet(ui) : foulSheet(ui);
}

/** @param {Ui} ui @param {string} name */
function curtain({ state, words, send }, name) {
  const title = fill(words.curtain, { name });
  const lift = button(fill(words.lift, { name }), () => send("curtain"), "cm-strong");
  const look = { key: "curtain", class: "cm-sheet cm-curtain", role: "dialog" };
  const lines = [h("p", {}, state.latest), h("strong", {}, title)];
  return h("div", { ...look, "aria-label": title }, lines, lift);
}

/** @param {Ui} ui @returns {Sheet} */
function stepsSheet({ state, figure, words }) {
  const steps = "steps" in state && state.steps;
  const isHere = steps && steps.figure === figure;
  return { content: isHere ? h("div", { key: "steps", markup: steps.markup }) : words.working };
}

/** @param {Ui} ui */
export function foulButton({ state, words, open }) {
  const report = button(words.foul, () => open("foul"));
  return "can_foul" in state && state.can_foul && h("div", { key: "foul" }, report);
}

/** A button that sends a message and closes the sheet.
 * @param {Ui} ui @param {string} label @param {string} type @param {object} details */
function closingButton(ui, label, type, details) {
  function press() {
    ui.send(type, details);
    ui.open(null);
  }
  return control({ class: "cm-button", isMove: true }, press, label);
}

/** @param {Ui} ui @returns {Sheet} */
function foulSheet(ui) {
  const players = ui.state.names.map((name, seat) => closingButton(ui, name, "foul", { seat }));
  return { content: [h("p", {}, ui.words.who_fouled), h("div", { class: "cm-wrap" }, players)] };
}

/** A card that is only shown. @param {Ui} ui @param {Face} card */
const picture = ({ state }, card) =>
  h("span", { role: "img", "aria-label": card.label }, FACES[state.game](card));

/** @param {Ui} ui @param {Legend} legend @returns {Sheet} */
function rulesSheet(ui, legend) {
  const { state, words } = ui;
  const lines = legend.lines.map((line) => h("li", {}, line));
  const cards = legend.cards.map(({ card, text }) =>
    h("div", { class: "cm-entry" }, picture(ui, card), h("span", {}, text)),
  );
  const canGuide = "can_guide" in state && state.can_guide;
  return {
    content: [
      h("ul", {}, lines),
      h("div", { class: "cm-legend" }, cards),
      h("p", { class: "cm-fine cm-keys" }, words.keys),
    ],
    buttons: canGuide && button(words.guide, () => ui.send("guide"), "cm-strong"),
  };
}

/** @param {Ui} ui @param {TableState} state @returns {Sheet} */
function optionsSheet(ui, { options, switches, is_strict, aside, saves }) {
  const { words } = ui;
  /** @param {string} name @returns {(value: string | boolean) => void} */
  const set = (name) => (value) => ui.send("options", { options: { [name]: value } });
  /** @type {[string, string][]} */
  const modes = ODDS_MODES.map((mode) => [mode, words[`odds_${mode}`]]);
  const games = [
    button(words.save, () => ui.send("saves", { save: true }), "cm-strong"),
    aside.map((label, aside) => closingButton(ui, label, "resume", { aside })),
    saves.map((name) => closingButton(ui, name, "resume", { name })),
  ];
  return {
    content: [
      field(words.odds, select(words.odds, options.odds, modes, set("odds"))),
      switches.map((name) => checkbox(words[name], options[name], set(name))),
      !is_strict && h("div", { key: "saves", class: "cm-heading" }, words.saved_games),
      !is_strict && h("div", { key: "list", class: "cm-wrap" }, games),
    ],
  };
}
