// @ts-check
// What stands around a table, a drill or a calculator: its bar, its messages and its sheets.
import { h } from "../drawing/dom.js";
import { banner, refusal } from "./banners.js";
import { calculatorLayout } from "./calculator.js";
import { drillLayout } from "./drill.js";
import { practiceLayout } from "./practice.js";
import { sheet } from "./sheets.js";
import { tableLayout } from "./table.js";

/** @import { Drawing } from "../types.js" */
/** @import { Layout, Ui } from "./types.js" */

/** @type {Record<string, (ui: Ui) => Layout>} */
const LAYOUTS = { table: tableLayout, drill: drillLayout, calculator: calculatorLayout };

/** @param {Ui} ui @param {boolean} isSilent @returns {Drawing[]} */
export function frame(ui, isSilent) {
  const { state, words, toast } = ui;
  const layout = state.practice ? practiceLayout : LAYOUTS[state.kind];
  const { tools, notes, main, side, showsErrors } = layout(ui);
  const overlay = sheet(ui);
  const inert = overlay && "";
  const news = [state.notice, state.rematch?.text, state.latest];
  const spoken = [...news, state.prompt, state.tip, state.hint?.verdict];
  const message = toast && h("div", { key: toast.key, class: "cm-toast" }, toast.text);
  const title = h("span", { class: "cm-title" }, state.title);
  const panels = h("div", { key: "side", class: "cm-side" }, side);
  return [
    h("div", { key: "toasts", class: "cm-toasts", "aria-hidden": "true" }, message),
    h("div", { key: "bar", class: "cm-bar", inert }, title, tools),
    banner(ui, "silence", isSilent && words.no_kernel),
    !showsErrors && !ui.sheet && refusal(ui),
    banner(ui, "warning", state.unsaved ?? state.trouble),
    h("div", { key: "notes", inert }, notes),
    h("div", { key: "body", class: "cm-body", inert }, main, panels),
    overlay,
    h("div", { key: "voice", class: "cm-voice", role: "status" }, spoken.filter(Boolean).join(" ")),
  ].filter(Boolean);
}

/**
 * Until Python has started there are no cards, but a game can already be set up.
 * @param {Ui} ui @param {boolean} hasDealt @returns {Drawing[]}
 */
export function earlyFrame(ui, hasDealt) {
  const waiting = hasDealt && h("p", { class: "cm-inside" }, ui.words.working);
  return [sheet(ui), h("div", { key: "waiting", role: "status" }, waiting)];
}
