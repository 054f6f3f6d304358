// @ts-check
// Cambio's felt: the piles and the buttons. The hands are in hand.js.
import { actionButton, actionControl, control, sendsAlways } from "../../drawing/controls.js";
import { fill, h } from "../../drawing/dom.js";
import { back, emptySpace } from "../../table/cards.js";
import { felt, pileBox } from "../../table/felt.js";
import { face } from "./face.js";
import { hand } from "./hand.js";

/** @import { Keypad } from "../../table/types.js" */
/** @import { Drawing } from "../../types.js" */
/** @import { CambioUi } from "./hand.js" */

/** @param {CambioUi} ui @param {Drawing} moreButtons @param {Keypad} [keypad] */
export function cambioFelt(ui, moreButtons, keypad) {
  const { state, words, local } = ui;
  const can = (/** @type {string} */ verb) => state.legal.some((each) => each.startsWith(verb));
  // A king may look or trade, and a button says which of them a tap on a card means.
  const canSwitch = can("trade") && can("look");
  const isTrading = canSwitch ? Boolean(local.wantsTrade) : can("trade");
  const labels = {
    pass: state.phase === "race" ? words.no_stick : words.end_power,
    mode: isTrading ? words.look : words.trade,
  };
  const switchMode = () => ui.change({ wantsTrade: !isTrading, picked: null });
  const tableButtons = () => [
    actionButton(ui, "call", words.call),
    canSwitch && control({ key: "mode", class: "cm-button" }, switchMode, labels.mode),
    !local.unclaimed && actionButton(ui, "pass", labels.pass),
    moreButtons,
  ];
  const [mine, ...others] = state.seats.map((seat) => hand(ui, seat, isTrading));
  const picking = local.picked ? words.pick_second : words.pick_first;
  return felt(ui, {
    others,
    middle: piles(ui),
    mine: [mine, stickers(ui)],
    keypad,
    prompt: isTrading ? picking : state.prompt,
    buttons: keypad ? calculatorButtons(ui, labels, canSwitch) : tableButtons(),
  });
}

/** @param {CambioUi} ui @param {string | number} key @param {string} type @param {object} details */
const steadyButton = (ui, key, type, details) => ({
  key,
  class: "cm-button",
  ...sendsAlways(ui, type, details),
});

/** They are all there all the time, so that none moves or is missing between two quick taps.
 * @param {CambioUi} ui @param {{ pass: string, mode: string }} labels @param {boolean} canSwitch */
function calculatorButtons(ui, labels, canSwitch) {
  /** @param {string} action @param {string} label */
  const move = (action, label) =>
    actionControl(ui, action, steadyButton(ui, action, "play", { action }), label);
  return [
    move("call", ui.words.call),
    move("pass", labels.pass),
    control(steadyButton(ui, "mode", "tap", { spot: "mode" }), canSwitch, labels.mode),
  ];
}

/** A calculator has to be told who stuck a card. @param {CambioUi} ui */
function stickers(ui) {
  const { state, words } = ui;
  if (state.kind !== "calculator") return null;
  const buttons = state.seats.map(({ seat, name }) => {
    const props = steadyButton(ui, seat, "sticker", { seat });
    return control(props, state.stickers.includes(seat), fill(words.sticks, { name }));
  });
  return h("div", { key: "stickers", class: "cm-stickers" }, buttons);
}

/** @param {CambioUi} ui */
function piles(ui) {
  const { state, words } = ui;
  /** @param {string} anchor @param {string} label */
  const spot = (anchor, label) => ({
    class: "cm-spot",
    "data-anchor": anchor,
    "aria-label": label,
  });

  const count = fill(words.stock, { count: state.stock });
  const stockProps = spot("stock", `${words.draw}: ${count}`);
  const stock = actionControl(ui, "draw", stockProps, state.stock ? back() : emptySpace());

  const card = state.drawn ? face(state.drawn) : state.is_holding && back();
  const heldProps = { ...spot("drawn", state.drawn?.label ?? words.drawn), role: "img" };
  const held = h("span", { ...heldProps, "aria-hidden": !card && "true" }, card);

  const action = state.legal.includes("take") ? "take" : "discard";
  const caption = state.legal.includes(action) ? words[action] : words.discards;
  const topProps = {
    ...spot("discards", `${caption}: ${state.top?.label ?? words.empty}`),
    ...sendsAlways(ui, "tap", { spot: "discards" }),
  };
  const top = actionControl(ui, action, topProps, state.top ? face(state.top) : emptySpace());

  return [
    pileBox("stock", state.legal.includes("draw") ? words.draw : count, stock),
    pileBox("drawn", card && words.drawn, held),
    pileBox("discards", caption, top),
  ];
}
