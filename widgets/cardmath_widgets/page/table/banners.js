// @ts-check
// The lines above a table: banners that tell of trouble, and notes that may ask a question.
import { button, control } from "../drawing/controls.js";
import { h } from "../drawing/dom.js";
import { icon } from "../drawing/icons.js";

/** @import { Drawing } from "../types.js" */
/** @import { TableScene, Ui } from "./types.js" */

/**
 * A banner that has been closed stays shut until there is another message for it.
 * @param {Ui} ui
 * @param {string} key
 * @param {string | false | null | undefined} text
 * @param {{ message?: string, look?: string }} details `message` tells two with one text apart
 */
export function banner(ui, key, text, { message = text || undefined, look = "" } = {}) {
  if (ui.closed[key] !== message) ui.closed[key] = undefined;
  if (!text || ui.closed[key]) return null;
  const close = () => {
    ui.closed[key] = message;
    ui.change();
  };
  const cross = control({ class: "cm-close", "aria-label": ui.words.close }, close, icon("cross"));
  const props = { key, class: `cm-banner cm-closable ${look}`, role: "alert" };
  return h("div", props, h("span", {}, text), cross);
}

/** @param {TableScene} state */
export const refusalOf = (state) => (state.error ? `${state.notices} ${state.error}` : undefined);

/** @param {Ui} ui */
export const refusal = (ui, look = "") =>
  banner(ui, "error", ui.state.error, { message: refusalOf(ui.state), look });

/** @param {string} key @param {string} text @param {Drawing[]} buttons */
export const note = (key, text, ...buttons) =>
  h("div", { key, class: `cm-offer cm-note-${key}` }, h("span", {}, text), buttons);

/** @param {Ui} ui */
export function offerNote({ state, words, send }) {
  const resume = button(words.resume, () => send("resume"), "cm-strong");
  const decline = button(words.decline, () => send("resume", { decline: true }));
  return state.offer && note("offer", state.offer, resume, decline);
}
