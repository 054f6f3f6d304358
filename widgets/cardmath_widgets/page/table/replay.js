// @ts-check
// Stepping through a game again, with the coach's review of it.
import { button, control } from "../drawing/controls.js";
import { h } from "../drawing/dom.js";
import { icon } from "../drawing/icons.js";
import { panel } from "./odds.js";

/** @import { ReplayPanel } from "../scenes/table.js" */
/** @import { Ui } from "./types.js" */

/** @param {Ui} ui @param {ReplayPanel} replay */
export function stepper(ui, { at, moves }) {
  const { words } = ui;
  /** @param {"left" | "right"} picture @param {string} label @param {number} by */
  function step(picture, label, by) {
    const press = at + by >= 0 && at + by <= moves && (() => ui.send("replay", { by }));
    return control({ class: "cm-tool" }, press, icon(picture), h("span", {}, label));
  }
  /** @param {{ currentTarget: HTMLInputElement }} event */
  const onchange = (event) => ui.send("replay", { to: Number(event.currentTarget.value) });
  return h(
    "div",
    { key: "steps", class: "cm-stepper", dir: "ltr" },
    step("left", words.step_back, -1),
    h("input", {
      type: "range",
      min: 0,
      max: moves,
      value: at,
      "aria-label": words.replay,
      onchange,
    }),
    step("right", words.step_on, 1),
  );
}

/** On a narrow table the stepper is on the felt, so that the cards can be seen to move.
 * @param {Ui} ui @param {ReplayPanel} replay */
export function replayPanel(ui, replay) {
  const { review, seats, can_play } = replay;
  const { words } = ui;
  const go = (/** @type {string} */ to) => () => ui.send("replay", { to });
  const people = seats.map(([seat, name]) => {
    const props = { key: seat, class: "cm-button", "aria-pressed": String(seat === replay.seat) };
    return control(props, () => ui.send("replay", { seat }), name);
  });
  const buttons = [
    Boolean(review?.mistakes.length) && button(words.next_mistake, go("mistake"), "cm-strong"),
    can_play && button(words.play_from_here, go("play")),
    ui.isWide && button(words.close, go("close")),
  ];
  return panel(
    "replay",
    review?.title ?? words.replay,
    people.length > 0 && h("div", { key: "people", class: "cm-wrap" }, people),
    review && h("div", { key: "chart", markup: review.chart }),
    review && h("p", { key: "summary", class: "cm-fine" }, review.summary),
    ui.isWide && stepper(ui, replay),
    h("div", { key: "buttons", class: "cm-wrap" }, buttons),
    review && h("p", { key: "note", role: "status" }, review.note),
  );
}
