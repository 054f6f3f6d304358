// A calculator: a form to tap a position into, and then the felt, with a keypad of cards.
import { offerNote, refusal } from "./banners.js";
import { back } from "./cards.js";
import { button, control, sendsAlways, tool } from "../drawing/controls.js";
import { classes, fill, h } from "../drawing/dom.js";
import { FACES, FELTS } from "../games/registry.js";
import { hintPanel, logPanel, oddsPanel } from "./odds.js";
import { positionPanel } from "./position.js";
import { foulButton, select } from "./sheets.js";

export function calculatorLayout(ui) {
  const { state, words } = ui;
  return {
    tools: [
      tool("undo", words.undo, state.can_undo && (() => ui.send("undo"))),
      tool("plus", words.start_over, () => ui.send("clear")),
    ],
    main: state.form ? entryForm(ui) : FELTS[state.game](ui, null, (prompt) => tapArea(ui, prompt)),
    showsErrors: true,
    side: [offerNote(ui), hintPanel(ui), oddsPanel(ui), logPanel(ui), positionPanel(ui), foulButton(ui)],
  };
}

// It comes first and keeps its size, so that no key moves under the finger.
function tapArea(ui, prompt) {
  const { state, words } = ui;
  const advice = state.hint?.verdict ?? ("hint" in state.working ? words.thinking : state.latest);
  return h("div", { key: "taps", class: "cm-taps" },
    h("div", { class: "cm-prompt cm-yours" }, h("strong", {}, prompt)),
    keypad(ui),
    refusal(ui, "cm-prompt cm-refused") || h("div", { class: "cm-prompt" }, advice));
}

function keypad(ui) {
  const { state, words } = ui;
  const key = ({ name, card, label, left }) => {
    const press = left > 0;
    const props = { key: name, "data-card": name, ...sendsAlways(ui, "key", { card: name }) };
    if (!card) return control({ ...props, class: "cm-button" }, press, label);
    const look = classes("cm-spot", { "cm-blocked": !press });
    const named = { class: look, "aria-label": `${card.label}, ${fill(words.left, { left })}` };
    return control({ ...props, ...named }, press, FACES[state.game](card), left > 0 && h("span", { key: "left", class: "cm-mark" }, left));
  };
  return state.keys && h("div", { key: "keypad", class: "cm-keypad" }, state.keys.map(key));
}

function entryForm(ui) {
  const { state, words } = ui;
  const { piles, numbers } = state.form;
  const pile = ({ id, label, cards, is_chosen }) => {
    const enter = (details) => sendsAlways(ui, "enter", { pile: id, ...details });
    const spot = ({ name, card, is_chosen }, index) =>
      control(
        { class: classes("cm-spot", { "cm-picked": is_chosen }), ...enter({ index, was: name }), "aria-label": `${label}: ${card?.label ?? words.unknown}` },
        true,
        card ? FACES[state.game](card) : back(h("span", { class: "cm-slot-number" }, "?")));
    return h("div", { key: id, class: classes("cm-zone", { "cm-turn": is_chosen }), "data-pile": id },
      control({ class: "cm-button", "aria-pressed": String(is_chosen), ...enter() }, true, label),
      cards.map(spot));
  };
  const number = ({ id, label, value, range: [low, high], words: named }) => {
    const choices = Array.from({ length: high - low + 1 }, (_, index) => [low + index, named[index] ?? low + index]);
    const set = (chosen) => ui.send("enter", { number: id, value: Number(chosen) });
    return h("label", { key: id }, h("span", { class: "cm-note" }, label), select(label, value, choices, set));
  };
  return h("div", { key: "form", class: "cm-felt cm-form" },
    tapArea(ui, state.prompt),
    h("div", { class: "cm-zones" }, piles.map(pile)),
    h("div", { key: "numbers", class: "cm-numbers" }, numbers.map(number)),
    h("div", { key: "go", class: "cm-buttons" }, button(words.follow, () => ui.send("follow"), "cm-strong")));
}
