// @ts-check
// The messages of a table: banners that tell of trouble, and notes that may ask a question.
import { closable, told } from "../drawing/closable.js";
import { button } from "../drawing/controls.js";
import { h } from "../drawing/dom.js";

/** @import { Drawing } from "../types.js" */
/** @import { CalculatorState, State, TableState, Ui } from "./types.js" */

/** @param {Ui} ui */
const closing = (ui) => ({ closed: ui.closed, label: ui.words.close, redraw: () => ui.change() });

/**
 * @param {Ui} ui
 * @param {string} key
 * @param {string | false | null | undefined} text
 * @param {{ message?: string, look?: string }} details `message` tells two with one text apart
 */
export function banner(ui, key, text, { message, look = "" } = {}) {
  return closable(closing(ui), { key, class: `cm-banner ${look}`, role: "alert" }, text, message);
}

/** @param {State} state */
export const refusalOf = (state) => told(state, state.error);

/** @param {Ui} ui */
export const refusal = (ui, look = "") =>
  banner(ui, "error", ui.state.error, { message: refusalOf(ui.state), look });

/** @param {string} key @param {string} text @param {Drawing[]} buttons */
export const note = (key, text, ...buttons) =>
  h("div", { key, class: `cm-offer cm-note-${key}` }, h("span", {}, text), buttons);

/** @param {Ui} ui @param {string} key @param {string | null} text */
export const closableNote = (ui, key, text) =>
  closable(closing(ui), { key, class: `cm-offer cm-note-${key}` }, text);

/** @param {Ui<TableState | CalculatorState>} ui */
export function offerNote({ state, words, send }) {
  const resume = button(words.resume, () => send("resume"), "cm-strong");
  const decline = button(words.decline, () => send("resume", { decline: true }));
  return state.offer && note("offer", state.offer, resume, decline);
}
