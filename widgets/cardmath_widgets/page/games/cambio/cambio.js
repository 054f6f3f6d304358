// The Cambio table.
import { back, cambioFace, emptySpace } from "../../table/cards.js";
import { actionButton, actionControl, control, sendsAlways } from "../../drawing/controls.js";
import { classes, fill, h } from "../../drawing/dom.js";
import { felt, pileBox, seatBox } from "../../table/felt.js";
import { icon } from "../../drawing/icons.js";

const MARK_ICONS = { looked: "eye", traded: "trade", new: "plus", wrong: "cross" };

export function cambioTable(ui, moreButtons, keypad) {
  const { state, words, local } = ui;
  const can = (verb) => state.legal.some((action) => action.startsWith(verb));
  const isTrading = can("trade") && (local.wantsTrade || !can("look"));
  const [mine, ...others] = state.seats.map((seat) => cambioSeat(ui, seat, isTrading));
  const switchMode = () => ui.change({ wantsTrade: !isTrading, picked: null });
  return felt(ui, {
    others,
    mine,
    keypad,
    middle: cambioPiles(ui),
    prompt: local.unclaimed ? words.who_sticks : isTrading ? words[local.picked ? "pick_second" : "pick_first"] : state.prompt,
    buttons: keypad ? calculatorButtons(ui, isTrading, can("trade") && can("look")) : [
      actionButton(ui, "call", words.call),
      can("trade") && can("look") &&
        control({ key: "mode", class: "cm-button cm-mode" }, switchMode, words[isTrading ? "look" : "trade"]),
      !local.unclaimed && actionButton(ui, "pass", words[state.phase === "race" ? "no_stick" : "end_power"]),
      moreButtons,
    ],
  });
}

// They are all there all the time, so that none moves or is missing between two quick taps.
function calculatorButtons(ui, isTrading, canSwitch) {
  const { state, words } = ui;
  const look = (key, type, details) => ({ key, class: "cm-button", ...sendsAlways(ui, type, details) });
  const move = (action, label) => actionControl(ui, action, look(action, "play", { action }), label);
  const sticker = ({ seat, name }) => control(look(seat, "sticker", { seat }), state.stickers.includes(seat), fill(words.sticks, { name }));
  return [
    move("call", words.call),
    move("pass", words[state.phase === "race" ? "no_stick" : "end_power"]),
    control(look("mode", "tap", { spot: "mode" }), canSwitch, words[isTrading ? "look" : "trade"]),
    state.seats.map(sticker),
  ];
}

function cambioPiles(ui) {
  const { state, words } = ui;
  const can = (action) => state.legal.includes(action);
  const pile = (anchor, action, label, ...cards) =>
    actionControl(ui, action, { class: "cm-spot", "data-anchor": anchor, "aria-label": label, ...(anchor === "discards" && sendsAlways(ui, "tap", { spot: anchor })) }, cards);
  const stock = fill(words.stock, { count: state.stock });
  const onTop = can("take") ? "take" : "discard";
  const topLabel = `${words[can(onTop) ? onTop : "discards"]}: ${state.top?.label ?? words.empty}`;
  const drawn = state.drawn ? cambioFace(state.drawn) : state.is_holding && back();
  const held = { class: "cm-spot", "data-anchor": "drawn", role: "img" };
  return [
    pileBox("stock", can("draw") ? words.draw : stock,
      pile("stock", "draw", `${words.draw}: ${stock}`, state.stock ? back() : emptySpace())),
    pileBox("drawn", drawn ? words.drawn : "",
      h("span", { ...held, "aria-label": state.drawn?.label ?? words.drawn, "aria-hidden": !drawn && "true" }, drawn)),
    pileBox("discards", words[can(onTop) ? onTop : "discards"],
      pile("discards", onTop, topLabel, state.top ? cambioFace(state.top) : emptySpace())),
  ];
}

function cambioSeat(ui, seat, isTrading) {
  const extras = seat.badge && h("bdi", { key: "badge", class: "cm-badge" }, seat.badge);
  const slots = seat.slots.map((slot) => cambioSlot(ui, seat, slot, isTrading));
  return seatBox(seat, extras, h("div", { key: "slots", class: "cm-slots", dir: "ltr" }, slots));
}

function cambioSlot(ui, seat, slot, isTrading) {
  const { state, local } = ui;
  const place = `${seat.seat}.${slot.slot}`;
  // Slots 0 and 1 lie nearer their owner, and extra cards make new columns.
  const isNear = slot.slot < 4 ? slot.slot < 2 : slot.slot % 2 === 0;
  const column = slot.slot < 4 ? slot.slot % 2 : slot.slot >> 1;
  const props = {
    key: slot.slot,
    class: classes("cm-spot", { "cm-picked": local.picked === place || local.unclaimed === `stick ${place}`, "cm-recalled": slot.card && slot.is_recalled }),
    style: `grid-area:${isNear === seat.is_mine ? 2 : 1}/${column + 1}`,
    "data-anchor": place,
    "aria-label": slot.label,
    ...sendsAlways(ui, "tap", { spot: place }),
  };
  const content = [
    slot.is_empty ? emptySpace() : slot.card ? cambioFace(slot.card) : back(h("span", { class: "cm-slot-tag" }, slot.tag)),
    slot.mark && h("span", { key: "mark", class: "cm-mark" }, icon(MARK_ICONS[slot.mark])),
  ];
  if (isTrading) {
    const trades = state.legal.filter((action) => action.startsWith("trade") && action.split(" ").includes(place));
    const trade = local.picked !== place && trades.find((action) => action.split(" ").includes(local.picked));
    if (trade) return actionControl(ui, trade, props, content);
    if (trades.includes(state.hint?.action)) props.class += " cm-advised";
    const pick = trades.length > 0 && (() => ui.change({ picked: local.picked === place ? null : place }));
    return control({ ...props, "aria-pressed": String(local.picked === place) }, pick, content);
  }
  const own = seat.seat === (state.actor ?? state.seats[0].seat) ? [`swap ${slot.slot}`, `give ${slot.slot}`] : [];
  const action = [`look ${place}`, `stick ${place}`, ...own].find((each) => state.legal.includes(each));
  return actionControl(ui, action, props, content);
}
