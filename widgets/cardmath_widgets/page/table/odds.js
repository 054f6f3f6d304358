// The panels beside the felt: odds, advice and the log.
import { control } from "../drawing/controls.js";
import { classes, h } from "../drawing/dom.js";

export function panel(name, heading, ...children) {
  const title = h("div", { key: "heading", class: "cm-heading" }, heading);
  return h("div", { key: name, class: `cm-panel cm-${name}` }, title, children);
}

export function oddsPanel(ui) {
  const { odds, words, state } = ui;
  if (!state.wants_odds) return null;
  const isStale = !state.odds;
  const figure = (label, basis) => ({ id, text, share, method }, column) => {
    const props = {
      class: "cm-figure",
      style: `--share:${share ?? 0}`,
      title: `${method}. ${words.show_steps}`,
      "aria-label": `${label}, ${basis[column]}: ${text}, ${method}. ${words.show_steps}`,
    };
    const open = !isStale && (() => ui.showSteps(id));
    return control(props, open, h("bdi", { dir: "ltr" }, text));
  };
  const basis = [words.counting, words.reading];
  const row = ({ label, figures }) =>
    h("div", { class: "cm-row" }, h("bdi", { class: "cm-label" }, label), figures.map(figure(label, basis)));
  const group = ({ title, rows }) => h("div", {}, h("div", { class: "cm-question" }, title), rows.map(row));
  return h(
    "div",
    { key: "odds", class: classes("cm-panel cm-odds", { "cm-stale": isStale }) },
    h("div", { class: "cm-row cm-heading" }, h("span", {}, words.odds), basis.map((name) => h("span", {}, name))),
    h("div", {}, [...(odds ?? []), ...(state.slow_odds ?? [])].map(group)),
    state.guessed && h("p", { key: "guessed" }, state.guessed),
    h("p", { key: "basis", class: "cm-fine" }, words.odds_note),
  );
}

// A reason is a list of pieces. One with an id is a number that opens its steps.
function reasonText(ui, pieces) {
  const look = { class: "cm-number", title: ui.words.show_steps };
  return pieces.map(({ text, id }) => (Number.isInteger(id) ? control(look, () => ui.showSteps(id), text) : text));
}

export function hintPanel(ui) {
  const { words, state: { hint, working } } = ui;
  if (!hint) return "hint" in working && panel("hint", words.coach, h("p", {}, words.thinking));
  const option = ({ label, text, range, tags, is_good }) =>
    h("div", { class: classes("cm-move", { "cm-good": is_good }) },
      h("div", { class: "cm-option" }, h("bdi", {}, label), h("b", {}, text), h("bdi", { class: "cm-fine", dir: "ltr" }, range)),
      tags.length > 0 && h("div", { class: "cm-fine" }, tags.join(" · ")));
  return panel("hint", words.coach, h("p", { class: "cm-question" }, hint.verdict), h("p", {}, reasonText(ui, hint.reason)),
    h("p", { class: "cm-fine" }, words.chance_to_win), hint.options.map(option), hint.note && h("p", { key: "note", class: "cm-fine" }, hint.note));
}

export function logPanel({ state, words }) {
  const lines = state.log.map((line) => h("li", {}, line));
  return lines.length > 0 && panel("log", words.log, h("ol", { tabindex: 0, "aria-label": words.log }, lines));
}
