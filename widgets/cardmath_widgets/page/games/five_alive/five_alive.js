// The 5 Alive table.
import { back, emptySpace, fiveAliveFace } from "../../table/cards.js";
import { actionButton, actionControl, sendsAlways } from "../../drawing/controls.js";
import { classes, fill, h } from "../../drawing/dom.js";
import { felt, pileBox, seatBox } from "../../table/felt.js";
import { icon } from "../../drawing/icons.js";

const MOST_BACKS = 10;
const MOST_HEARTS = 5;

export function fiveAliveTable(ui, moreButtons, keypad) {
  const { state, words } = ui;
  const [me, ...others] = state.seats;
  const pile = (anchor, label, card) =>
    h("span", { class: "cm-spot", "data-anchor": anchor, role: "img", "aria-label": label }, card);
  const stock = fill(words.stock, { count: state.stock });
  const top = `${words.discards}: ${state.top?.label ?? words.empty}`;
  const cards = state.hand.map((card) => {
    const look = classes("cm-spot", { "cm-blocked": state.legal.length && !state.legal.includes(card.name) });
    const props = { key: card.key, class: look, "data-anchor": card.key, "aria-label": card.label, ...sendsAlways(ui, "play", { action: card.name }) };
    return actionControl(ui, card.name, props, fiveAliveFace(card));
  });
  const hand = { key: "hand", class: "cm-hand", "data-anchor": `seat ${me.seat}` };
  return felt(ui, {
    others: others.map((seat) => seatBox(seat, hearts(seat), fan(seat))),
    middle: [
      pileBox("stock", stock, pile("stock", stock, state.stock ? back() : emptySpace())),
      dial(state, words),
      pileBox("discards", words.discards, pile("discards", top, state.top ? fiveAliveFace(state.top) : emptySpace())),
    ],
    keypad,
    mine: seatBox(me, hearts(me), h("div", hand, state.is_private ? cards : fan(me))),
    buttons: [actionButton(ui, "bust", words.bust, "cm-strong"), moreButtons],
  });
}

function hearts(seat) {
  const shown = seat.most_lives > MOST_HEARTS ? 1 : seat.most_lives;
  const heart = (_, index) => h("span", { class: index < seat.lives ? "" : "cm-lost" }, icon("H"));
  const props = { key: "lives", class: `cm-lives cm-colour-${seat.colour}`, "aria-hidden": "true" };
  return h("span", props, Array.from({ length: shown }, heart), h("b", { key: "count" }, seat.lives));
}

function fan(seat) {
  const backs = Array.from({ length: Math.min(seat.size, MOST_BACKS) }, (_, key) => h("span", { key }, back()));
  const props = { key: "fan", class: "cm-fan", "data-anchor": `seat ${seat.seat}`, dir: "ltr" };
  return [h("div", props, backs), h("span", { key: "size", class: "cm-note" }, seat.holding)];
}

function dial(state, words) {
  const direction = state.clockwise ? "clockwise" : "anticlockwise";
  const label = fill(words.total_of, { total: state.total, limit: state.limit });
  const look = classes("cm-dial", { "cm-danger": state.is_dangerous });
  const face = h(
    "div",
    { class: look, style: `--share:${state.total / state.limit}`, role: "img", "aria-label": label },
    h("b", {}, state.total),
    h("small", {}, fill(words.of_limit, { limit: state.limit })),
  );
  return pileBox("total", [icon(direction), words[direction]], face);
}
