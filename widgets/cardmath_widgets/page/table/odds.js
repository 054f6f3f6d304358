// @ts-check
// The panels beside the felt: odds, advice and the log.
import { control } from "../drawing/controls.js";
import { classes, h } from "../drawing/dom.js";

/** @import { HintOption, Odds, OddsFigure, OddsRow, ReasonPiece } from "../scenes/felt.js" */
/** @import { Drawing } from "../types.js" */
/** @import { DrillState, State, Ui } from "./types.js" */
/** @typedef {Ui<Exclude<State, DrillState>>} HelpedUi */

const SHORT_LIST = 4;

/** @param {string} name @param {string} heading @param {Drawing[]} children */
export function panel(name, heading, ...children) {
  const title = h("div", { key: "heading", class: "cm-heading" }, heading);
  return h("div", { key: name, class: `cm-panel cm-${name}` }, title, children);
}

/** Until the new odds come, the last ones stay, marked as stale.
 * @param {HelpedUi} ui @returns {{ groups: Odds[], isStale: boolean }} */
function oddsOf({ state: { odds, slow_odds, earlier_odds } }) {
  const groups = odds?.length ? [...odds, ...(slow_odds ?? [])] : earlier_odds;
  return { groups: groups.map(shortened), isStale: !odds?.length };
}

/** In a long list, all that has no chance shares the last row. @param {Odds} group */
function shortened({ title, rows }) {
  const none = rows.filter(({ figures }) => figures.every(({ text }) => text === "0%"));
  if (rows.length <= SHORT_LIST || none.length < 2) return { title, rows };
  const label = none.map((row) => row.label).join(", ");
  return { title, rows: [...rows.filter((row) => !none.includes(row)), { ...none[0], label }] };
}

/** @param {HelpedUi} ui */
export function oddsPanel(ui) {
  const { state, words } = ui;
  if (!state.wants_odds) return null;
  const { groups, isStale } = oddsOf(ui);
  const heading = isStale && groups.length ? words.not_updated : words.odds;
  const columns = [heading, words.counting, words.reading].map((name) => h("span", {}, name));
  const questions = groups.map(({ title, rows }) => [
    h("div", { class: "cm-question" }, title),
    rows.map((row) => oddsRow(ui, row, isStale)),
  ]);
  const guessed = "guessed" in state && state.guessed;
  return h(
    "div",
    { key: "odds", class: classes("cm-panel cm-odds", { "cm-stale": isStale }) },
    h("div", { class: "cm-row cm-heading" }, columns),
    h("div", {}, questions),
    guessed && h("p", { key: "guessed" }, guessed),
    h("p", { key: "basis", class: "cm-fine" }, words.odds_note),
  );
}

/** @param {HelpedUi} ui @param {OddsRow} row @param {boolean} isStale */
function oddsRow(ui, { label, figures }, isStale) {
  const { words } = ui;
  const note = isStale ? words.not_updated : words.show_steps;
  /** @param {OddsFigure} figure @param {number} column */
  function cell({ id, text, share, method }, column) {
    const basis = column ? words.reading : words.counting;
    const props = {
      class: "cm-figure",
      style: `--share:${share ?? 0}`,
      title: `${method}. ${note}`,
      "aria-label": `${label}, ${basis}: ${text}, ${method}. ${note}`,
    };
    return control(props, !isStale && (() => ui.showSteps(id)), h("bdi", { dir: "ltr" }, text));
  }
  return h("div", { class: "cm-row" }, h("bdi", { class: "cm-label" }, label), figures.map(cell));
}

/** The first question in two lines, by reading. A long list starts with its likeliest answers.
 * @param {HelpedUi} ui */
export function mainOdds(ui) {
  const { groups, isStale } = oddsOf(ui);
  if (!ui.state.wants_odds || !groups.length) return null;
  const answers = groups[0].rows.map(({ label, figures: [, read] }) => ({ ...read, label }));
  if (answers.length > SHORT_LIST) answers.sort((a, b) => (b.share ?? 0) - (a.share ?? 0));
  const basis = isStale ? ui.words.not_updated : ui.words.reading;
  const chips = answers.map(({ label, text }) =>
    h("span", {}, h("span", {}, h("bdi", {}, label), ":"), h("b", { dir: "ltr" }, text)),
  );
  return h(
    "div",
    { key: "odds", class: classes("cm-main-odds", { "cm-stale": isStale }) },
    h("div", {}, h("span", {}, groups[0].title), h("i", {}, basis)),
    h("div", {}, chips),
  );
}

/** @param {HelpedUi} ui */
export function hintPanel(ui) {
  const { words } = ui;
  const { hint, working } = ui.state;
  if (!hint) return "hint" in working && panel("hint", words.coach, h("p", {}, words.thinking));
  const look = { class: "cm-number", title: words.show_steps };
  /** @param {ReasonPiece} piece */
  const piece = ({ text, id }) =>
    id === undefined ? text : control(look, () => ui.showSteps(id), text);
  return panel(
    "hint",
    words.coach,
    h("p", { class: "cm-question" }, hint.verdict),
    h("p", {}, hint.reason.map(piece)),
    h("p", { class: "cm-fine" }, words.chance_to_win),
    hint.options.map(hintOption),
    hint.note && h("p", { key: "note", class: "cm-fine" }, hint.note),
  );
}

/** @param {HintOption} option */
function hintOption({ label, text, range, tags, is_good }) {
  const spread = h("bdi", { class: "cm-fine", dir: "ltr" }, range);
  return h(
    "div",
    { class: classes("cm-move", { "cm-good": is_good }) },
    h("div", { class: "cm-option" }, h("bdi", {}, label), h("b", {}, text), spread),
    tags.length > 0 && h("div", { class: "cm-fine" }, tags.join(" · ")),
  );
}

/** @param {Ui} ui */
export function logPanel({ state, words }) {
  const lines = state.log.map((line) => h("li", {}, line));
  const list = h("ol", { tabindex: 0, "aria-label": words.log }, lines);
  return lines.length > 0 && panel("log", words.log, list);
}
