// @ts-check
// A calculator: a form to enter a position in, and then the felt, with a keypad of cards.
import { button, control, sendsAlways, tool } from "../drawing/controls.js";
import { classes, fill, h } from "../drawing/dom.js";
import { icon } from "../drawing/icons.js";
import { FACES, FELTS } from "../games/registry.js";
import { offerNote, refusal } from "./banners.js";
import { back, mark } from "./cards.js";
import { field, select, wholeNumbers } from "./fields.js";
import { hintPanel, logPanel, mainOdds, oddsPanel } from "./odds.js";
import { positionPanel } from "./position.js";
import { foulButton } from "./sheets.js";

/** @import { Key } from "../scenes/calculator.js" */
/** @import { EntryForm, EntryNumber, EntryPile } from "../scenes/felt.js" */
/** @import { CalculatorState, Layout, Ui } from "./types.js" */
/** @typedef {Ui<CalculatorState>} CalculatorUi */

/** @param {CalculatorUi} ui @returns {Layout} */
export function calculatorLayout(ui) {
  const { state, words } = ui;
  const { form } = state;
  // Beside the keys the odds come first, so that they stay put as the hint comes and goes.
  const advice = () =>
    ui.isWide ? [oddsPanel(ui), hintPanel(ui)] : [hintPanel(ui), oddsPanel(ui)];
  const lesser = form?.numbers.filter(({ is_main }) => !is_main);
  const more = () => [
    lesser && !ui.isWide && numberFields(ui, lesser),
    logPanel(ui),
    foulButton(ui),
    positionPanel(ui),
  ];
  return {
    tools: [
      tool("undo", words.undo, state.can_undo && (() => ui.send("undo"))),
      tool("plus", words.start_over, () => ui.send("clear")),
    ],
    notes: offerNote(ui),
    main: form ? entryForm(ui, form) : FELTS[state.game](ui, null, (prompt) => tapArea(ui, prompt)),
    showsErrors: ui.tab === null,
    tabs: [
      { name: "odds", label: words.odds, picture: "chart", draw: advice },
      form
        ? { name: "log", label: words.details, picture: "sliders", draw: more }
        : { name: "log", label: words.tab_log, picture: "list", draw: more },
    ],
  };
}

/** It comes first and keeps its size, so that no key moves under the finger.
 * @param {CalculatorUi} ui @param {string} prompt */
function tapArea(ui, prompt) {
  const { state, words } = ui;
  const verdict = state.hint?.verdict ?? ("hint" in state.working ? words.thinking : state.latest);
  const advice = [h("p", {}, verdict), !ui.isWide && mainOdds(ui)];
  const keys = state.keys.map((each) => key(ui, each));
  return h(
    "div",
    { key: "taps", class: "cm-taps", inert: ui.tab !== null && "" },
    (ui.tab === null && refusal(ui, "cm-advice cm-refused")) ||
      h("div", { key: "advice", class: "cm-advice" }, advice),
    h("div", { key: "prompt", class: "cm-prompt cm-yours" }, h("strong", {}, prompt)),
    h("div", { key: "keypad", class: "cm-keypad" }, keys),
  );
}

/** @param {CalculatorUi} ui @param {Key} key */
function key(ui, { name, card, label, left }) {
  const isLive = left > 0;
  const props = { key: name, "data-card": name, ...sendsAlways(ui, "key", { card: name }) };
  if (!card) return control({ ...props, class: "cm-button" }, isLive, label);
  const look = classes("cm-spot", { "cm-blocked": !isLive });
  const named = { class: look, "aria-label": `${label}, ${fill(ui.words.left, { left })}` };
  return control({ ...props, ...named }, isLive, FACES[ui.state.game](card), isLive && mark(left));
}

/** @param {CalculatorUi} ui @param {EntryForm} form */
function entryForm(ui, { piles, numbers }) {
  const zones = piles.map((pile) => zone(ui, pile));
  const shown = numbers.filter(({ is_main }) => is_main || ui.isWide);
  const follow = button(ui.words.follow, () => ui.send("follow"), "cm-strong");
  const inert = ui.tab !== null && "";
  return h(
    "div",
    { key: "form", class: "cm-felt cm-entering" },
    tapArea(ui, ui.state.prompt),
    h("div", { key: "zones", class: "cm-zones", inert }, zones, numberFields(ui, shown)),
    h("div", { key: "go", class: "cm-buttons" }, follow),
  );
}

/** A hand of slots, or a pile whose newest card lies beside the space for the next.
 * @param {CalculatorUi} ui @param {EntryPile} pile */
function zone(ui, { id, label, cards, has_slots, is_chosen }) {
  /** @param {string} name @param {boolean} isChosen @param {object} [details] */
  const spot = (name, isChosen, details) => ({
    class: classes("cm-spot", { "cm-picked": isChosen }),
    "aria-label": name,
    "aria-current": isChosen && "true",
    ...sendsAlways(ui, "enter", { pile: id, ...details }),
  });
  const spots = cards.map(({ name, card, is_chosen }, index) => {
    const props = spot(`${label}: ${card?.label ?? ui.words.unknown}`, is_chosen, {
      index,
      was: name,
    });
    const face = card ? FACES[ui.state.game](card) : back(h("span", { class: "cm-unknown" }, "?"));
    return control({ ...props, key: index }, true, face);
  });
  const space = h("span", { class: "cm-card cm-space" }, icon("plus"));
  const next = control({ ...spot(label, is_chosen), key: "next" }, true, space);
  const look = classes("cm-zone", { "cm-chosen": is_chosen, "cm-heap": !has_slots });
  return h(
    "div",
    { key: id, class: look, "data-pile": id },
    h("bdi", { class: "cm-note" }, label),
    h("div", {}, has_slots ? spots : [next, spots.reverse()]),
  );
}

/** @param {CalculatorUi} ui @param {EntryNumber[]} numbers */
function numberFields(ui, numbers) {
  const fields = numbers.map(({ id, label, value, range, words }) => {
    const set = (/** @type {number} */ to) => ui.send("enter", { number: id, value: to });
    return field(label, select(label, value, wholeNumbers(...range, words), set));
  });
  return h("div", { key: "numbers", class: "cm-numbers" }, fields);
}
