// @ts-check
// 5 Alive's felt: your hand, everyone's lives, and the total on its dial.
import { actionButton, actionControl, sendsAlways } from "../../drawing/controls.js";
import { classes, fill, h } from "../../drawing/dom.js";
import { icon } from "../../drawing/icons.js";
import { back, emptySpace, mark } from "../../table/cards.js";
import { felt, pileBox, seatBox } from "../../table/felt.js";
import { face } from "./face.js";

/** @import { FiveAliveFelt, FiveAliveSeat } from "../../scenes/five_alive.js" */
/** @import { Keypad, State, Ui } from "../../table/types.js" */
/** @import { Drawing } from "../../types.js" */
/** @typedef {Ui<State & FiveAliveFelt>} FiveAliveUi */

const MOST_BACKS = 10;
const MOST_HEARTS = 5;
const MOST_SPREAD = 14; // in a larger hand, cards that are alike lie in one stack
const COSTS_A_LIFE = ["bust", "bomb", "go_out"];

/** @param {FiveAliveUi} ui @param {Drawing} moreButtons @param {Keypad} [keypad] */
export function fiveAliveFelt(ui, moreButtons, keypad) {
  const { state, words } = ui;
  const [me, ...others] = state.seats;
  /** @param {string} anchor @param {string} label @param {Drawing} card */
  const pile = (anchor, label, card) =>
    h("span", { class: "cm-spot", "data-anchor": anchor, role: "img", "aria-label": label }, card);
  const stock = fill(words.stock, { count: state.stock });
  const top = `${words.discards}: ${state.top?.label ?? words.empty}`;
  const topCard = state.top ? face(state.top) : emptySpace();
  return felt(ui, {
    others: others.map((seat) => seatBox(ui, seat, null, [hearts(ui, seat), fan(seat)])),
    middle: [
      pileBox("stock", stock, pile("stock", stock, state.stock ? back() : emptySpace())),
      dial(ui),
      pileBox("discards", words.discards, pile("discards", top, topCard)),
    ],
    mine: seatBox(ui, me, hearts(ui, me), state.is_private ? hand(ui, me) : fan(me)),
    keypad,
    buttons: [actionButton(ui, "bust", words.bust, "cm-strong"), moreButtons],
  });
}

/** @param {FiveAliveUi} ui @param {FiveAliveSeat} me */
function hand(ui, me) {
  const { hand: cards, legal } = ui.state;
  const isStacked = cards.length > MOST_SPREAD;
  const spots = cards.flatMap((card) => {
    const alike = isStacked ? cards.filter(({ name }) => name === card.name) : [card];
    if (card !== alike[0]) return [];
    const copies = alike.length > 1 ? `×${alike.length}` : "";
    const props = {
      key: card.key,
      class: classes("cm-spot", { "cm-blocked": legal.length > 0 && !legal.includes(card.name) }),
      "data-anchor": card.key,
      "aria-label": `${card.label} ${copies}`.trim(),
      ...sendsAlways(ui, "play", { action: card.name }),
    };
    return actionControl(ui, card.name, props, face(card), copies && mark(copies));
  });
  const props = { key: "hand", class: "cm-hand", "data-anchor": `seat ${me.seat}` };
  const style = `--cards:${spots.length};--half:${Math.ceil(spots.length / 2)}`;
  return h("div", { ...props, style }, spots);
}

/** @param {FiveAliveUi} ui @param {FiveAliveSeat} seat */
function hearts({ moments: { now, serial } }, seat) {
  const shown = seat.most_lives > MOST_HEARTS ? 1 : seat.most_lives;
  const heart = (/** @type {number} */ index) =>
    h("span", { class: index < seat.lives ? "" : "cm-lost" }, icon("H"));
  const isHit =
    now && "seats" in now && COSTS_A_LIFE.includes(now.kind) && now.seats.includes(seat.seat);
  return h(
    "span",
    { key: "lives", class: `cm-lives cm-colour-${seat.colour}`, "aria-hidden": "true" },
    [...Array(shown).keys()].map(heart),
    h("b", { key: "count" }, seat.lives),
    isHit && h("span", { key: `hit ${serial}`, class: "cm-hit", dir: "ltr" }, "−1", icon("broken")),
  );
}

/** @param {FiveAliveSeat} seat */
function fan({ seat, size, holding }) {
  const count = Math.min(size, MOST_BACKS);
  const backs = [...Array(count).keys()].map((index) =>
    h("span", { style: `--from-middle:${index - (count - 1) / 2}` }, back()),
  );
  return [
    h("div", { key: "fan", class: "cm-fan", "data-anchor": `seat ${seat}`, dir: "ltr" }, backs),
    h("span", { key: "size", class: "cm-note" }, holding),
  ];
}

/** @param {FiveAliveUi} ui */
function dial({ state: { total, limit, clockwise, is_dangerous }, words }) {
  const direction = clockwise ? "clockwise" : "anticlockwise";
  const props = {
    class: classes("cm-dial", { "cm-danger": is_dangerous }),
    style: `--filled:${total / limit}`,
    role: "img",
    "aria-label": fill(words.total_of, { total, limit }),
  };
  const ring = h("div", props, h("b", {}, total), h("small", {}, fill(words.of_limit, { limit })));
  return pileBox("total", [icon(direction), words[direction]], ring);
}
