// @ts-check
// What stands around a table, a drill or a calculator: its bar, messages, panels and sheets.
import { control } from "../drawing/controls.js";
import { classes, h } from "../drawing/dom.js";
import { icon } from "../drawing/icons.js";
import { banner, refusal } from "./banners.js";
import { calculatorLayout } from "./calculator.js";
import { drillLayout } from "./drill.js";
import { stamp } from "./moments.js";
import { practiceLayout } from "./practice.js";
import { sheet } from "./sheets.js";
import { tableLayout } from "./table.js";

/** @import { Drawing } from "../types.js" */
/** @import { Layout, State, Tab, Ui } from "./types.js" */

/** Whether this is the `ui` of that scene. It lets the type checker follow the scene's kind.
 * @template {State} Shown @param {Ui} ui @param {Shown} state @returns {ui is Ui<Shown>} */
const shows = (ui, state) => ui.state === state;

/** @param {Ui} ui @returns {Layout} */
function layoutOf(ui) {
  const { state } = ui;
  if (state.kind === "drill" && shows(ui, state)) return drillLayout(ui);
  if (state.kind === "calculator" && shows(ui, state)) return calculatorLayout(ui);
  if ("practice" in state && shows(ui, state)) return practiceLayout(ui);
  if ("options" in state && shows(ui, state)) return tableLayout(ui);
  throw new Error(`No layout for a scene of the kind ${state.kind}`);
}

/** @param {Ui} ui @param {boolean} isSilent @returns {Drawing[]} */
export function frame(ui, isSilent) {
  const { state, words, toast } = ui;
  const { title = state.title, tools, notes, main, tabs, side, showsErrors } = layoutOf(ui);
  const overlay = sheet(ui);
  const inert = Boolean(overlay) && "";
  const messages = [
    banner(ui, "silence", isSilent && words.no_kernel),
    !showsErrors && !ui.sheet && refusal(ui),
    banner(ui, "warning", state.unsaved ?? (state.kind === "calculator" && state.trouble)),
    notes,
  ];
  const shownTabs = tabs?.filter(({ name }) => ui.isWide || name === ui.tab);
  const panels = shownTabs?.map((tab) => tab.draw()) ?? side;
  const look = classes(`cm-frame cm-game-${state.game}`, {
    "cm-wide": ui.isWide,
    "cm-narrow": !ui.isWide,
    "cm-tabbed": Boolean(tabs),
  });
  const parts = [
    h(
      "div",
      { key: "bar", class: "cm-bar", inert },
      h("span", { class: "cm-title" }, title),
      tools,
    ),
    h("div", { key: "notes", class: "cm-notes", inert }, messages),
    h("div", { key: "main", class: "cm-main", inert }, main),
    tabs && !ui.isWide && h("div", { key: "tabs", class: "cm-tabs", inert }, tabButtons(ui, tabs)),
    shownTabs?.length !== 0 &&
      h("div", { key: `side ${ui.tab}`, class: "cm-side", tabindex: 0, inert }, panels),
    overlay,
    !ui.sheet && stamp(ui),
    toast && h("div", { key: toast.key, class: "cm-toast", "aria-hidden": "true" }, toast.text),
  ];
  return [
    h("div", { key: "frame", class: look }, parts),
    h("div", { key: "voice", class: "cm-voice", role: "status" }, spoken(state)),
  ];
}

/** @param {Ui} ui @param {Tab[]} tabs */
function tabButtons(ui, tabs) {
  return tabs.map(({ name, label, picture, isCalling }) => {
    const isOpen = ui.tab === name;
    const look = classes("cm-tool", { "cm-calling": isCalling });
    const props = { key: name, class: look, "data-tab": name, "aria-expanded": String(isOpen) };
    const text = h("span", { key: "label" }, isOpen ? ui.words.close : label);
    const toggle = () => ui.openTab(isOpen ? null : name);
    return control(props, toggle, icon(isOpen ? "cross" : picture), text);
  });
}

/** What a screen reader says. @param {State} state */
function spoken(state) {
  const { rematch, tip } = "options" in state ? state : {};
  const verdict = "hint" in state && state.hint?.verdict;
  const news = [state.notice, rematch?.text, state.latest, state.prompt, tip, verdict];
  return news.filter(Boolean).join(" ");
}

/**
 * Until Python has started there are no cards, but a game can already be set up.
 * @param {Ui} ui @param {boolean} hasDealt @returns {Drawing[]}
 */
export function earlyFrame(ui, hasDealt) {
  const waiting = hasDealt && h("p", { class: "cm-inside" }, ui.words.working);
  return [sheet(ui), h("div", { key: "waiting", role: "status" }, waiting)];
}
