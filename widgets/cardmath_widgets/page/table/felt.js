// What both games' tables share: name plates, piles and the prompt.
import { classes, h } from "../drawing/dom.js";
import { icon } from "../drawing/icons.js";

export function seatBox(seat, extras, ...children) {
  const look = classes("cm-seat", {
    "cm-turn": seat.is_turn,
    "cm-winner": seat.is_winner,
    "cm-mine": seat.is_mine,
    "cm-out": seat.is_out,
  });
  const plate = h(
    "div",
    { class: "cm-plate" },
    seat.is_winner ? icon("crown") : seat.is_bot && icon("bot"),
    h("bdi", { key: "name", class: "cm-name" }, seat.name),
    extras,
  );
  const props = { key: seat.seat, class: look, role: "group", "aria-label": seat.label };
  return h("div", props, plate, children);
}

export function pileBox(name, caption, content) {
  return h("div", { key: name, class: "cm-pile" }, content, h("span", { class: "cm-note" }, caption));
}

export function felt(ui, { others, middle, mine, buttons, keypad, prompt = ui.state.prompt }) {
  const { race } = ui.state;
  const crowd = others.length > 2 ? "cm-crowded" : "";
  return h(
    "div",
    { key: "felt", class: `cm-felt ${crowd}` },
    keypad?.(prompt),
    h("div", { key: "others", class: "cm-others" }, others),
    h("div", { key: "middle", class: "cm-middle" }, middle),
    !keypad && h(
      "div",
      { key: "prompt", class: classes("cm-prompt", { "cm-yours": ui.state.legal.length, "cm-result": ui.state.over && !ui.state.replay }) },
      h("span", { class: "cm-latest" }, ui.state.latest),
      h("strong", {}, ui.state.tip ?? prompt),
      race?.length && h("span", { key: `race ${race.id}`, class: "cm-clock", style: `animation-duration:${race.length}ms` }),
    ),
    h("div", { key: "own", class: "cm-own" }, mine, h("div", { key: "buttons", class: "cm-buttons" }, buttons)),
  );
}
