// @ts-check
// One player's Cambio cards, and what a tap on each of them means.
import { actionControl, control, sendsAlways } from "../../drawing/controls.js";
import { classes, h } from "../../drawing/dom.js";
import { icon } from "../../drawing/icons.js";
import { back, emptySpace, mark } from "../../table/cards.js";
import { seatBox } from "../../table/felt.js";
import { face } from "./face.js";

/** @import { IconName } from "../../drawing/icons.js" */
/** @import { CambioFelt, CambioSeat, CambioSlot, Mark } from "../../scenes/cambio.js" */
/** @import { Moment, TurnedCard } from "../../scenes/felt.js" */
/** @import { State, Ui } from "../../table/types.js" */
/** @typedef {Ui<State & CambioFelt>} CambioUi */

/** @type {Record<Mark, IconName>} */
const MARK_ICONS = { looked: "eye", traded: "trade", new: "plus", wrong: "cross" };
const MOST_IN_TWO_ROWS = 8;

/** @param {Moment[]} moments @param {CambioSeat} seat @returns {TurnedCard[]} */
const turnsOf = (moments, { seat }) =>
  moments.filter((each) => each.kind === "turn").filter((each) => each.seat === seat);

/** @param {CambioUi} ui @param {CambioSeat} seat @param {boolean} isTrading */
export function hand(ui, seat, isTrading) {
  const unturned = turnsOf(ui.moments.coming, seat).map(({ slot }) => slot);
  const text = unturned.length ? turnsOf(ui.moments.begun, seat).at(-1)?.badge : seat.badge;
  const badge = text && h("bdi", { key: "badge", class: "cm-badge" }, text);
  const spots = seat.slots.map((slot) =>
    spot(ui, seat, unturned.includes(slot.slot) ? { ...slot, card: null } : slot, isTrading),
  );
  const { length } = seat.slots;
  const folded = Math.max(MOST_IN_TWO_ROWS / 2, Math.ceil(Math.sqrt(length)));
  const columns = isFolded(ui, seat, length - 1) ? folded : Math.ceil(length / 2);
  const style = `--columns:${columns};--rows:${Math.ceil(length / columns)}`;
  const slots = h("div", { class: "cm-slots", dir: "ltr", style }, spots);
  return seatBox(ui, seat, badge, slots);
}

/** Among several opponents a seat is narrow, so its latest cards go in rows of their own.
 * @param {CambioUi} ui @param {CambioSeat} seat @param {number} slot */
const isFolded = ({ state }, seat, slot) =>
  slot >= MOST_IN_TWO_ROWS && !seat.is_mine && state.seats.length > 2;

/** Slots 0 and 1 lie nearer their owner, and extra cards make new columns.
 * @param {number} slot @param {boolean} isMine */
function gridArea(slot, isMine) {
  const isNear = slot < 4 ? slot < 2 : slot % 2 === 0;
  const column = slot < 4 ? slot % 2 : Math.floor(slot / 2);
  return `grid-area:${isNear === isMine ? 2 : 1}/${column + 1}`;
}

/** @param {CambioUi} ui @param {CambioSeat} seat @param {CambioSlot} slot @param {boolean} isTrading */
function spot(ui, seat, slot, isTrading) {
  const { state, local } = ui;
  const place = `${seat.seat}.${slot.slot}`;
  const isPicked = local.picked === place;
  const trades = isTrading ? tradesOf(state.legal, place) : [];
  const advice = "hint" in state ? state.hint?.action : undefined;
  const props = {
    key: slot.slot,
    class: classes("cm-spot", {
      "cm-picked": isPicked || local.unclaimed === `stick ${place}`,
      "cm-recalled": Boolean(slot.card) && slot.is_recalled,
      "cm-advised": !local.picked && trades.some((trade) => trade === advice),
    }),
    style: !isFolded(ui, seat, slot.slot) && gridArea(slot.slot, seat.is_mine),
    "data-anchor": place,
    "aria-label": slot.label,
    ...sendsAlways(ui, "tap", { spot: place }),
  };
  const card = slot.card ? face(slot.card) : back(h("span", { class: "cm-slot-tag" }, slot.tag));
  const content = [
    slot.is_empty ? emptySpace() : card,
    slot.mark && mark(icon(MARK_ICONS[slot.mark])),
  ];
  if (!isTrading) return actionControl(ui, actionOn(state, seat.seat, slot.slot), props, content);

  // A trade takes two taps: the first picks a card, and the second plays.
  const [trade] = local.picked && !isPicked ? tradesOf(trades, local.picked) : [];
  if (trade) return actionControl(ui, trade, props, content);
  const pick = trades.length > 0 && (() => ui.change({ picked: isPicked ? null : place }));
  return control({ ...props, "aria-pressed": String(isPicked) }, pick, content);
}

/** @param {string[]} actions @param {string} place */
const tradesOf = (actions, place) =>
  actions.filter((action) => action.startsWith("trade") && action.split(" ").includes(place));

/** The one-tap action on a card, or "" if it has none.
 * @param {CambioUi["state"]} state @param {number} seat @param {number} slot */
function actionOn(state, seat, slot) {
  const actor = (state.kind === "calculator" ? state.actor : null) ?? state.seats[0].seat;
  const own = seat === actor ? [`swap ${slot}`, `give ${slot}`] : [];
  const actions = [`look ${seat}.${slot}`, `stick ${seat}.${slot}`, ...own];
  return actions.find((action) => state.legal.includes(action)) ?? "";
}
