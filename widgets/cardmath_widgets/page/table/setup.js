// @ts-check
// The set-up of a new game. It is edited in the page, and sent whole on Deal.
import { button, control } from "../drawing/controls.js";
import { fill, h } from "../drawing/dom.js";
import { checkbox, field, select, textBox, wholeNumbers } from "./fields.js";

/** @import { SetupForm, SetupSeat } from "../scenes/table.js" */
/** @import { Changed } from "./fields.js" */
/** @import { Ui } from "./types.js" */

const KINDS = ["human", "random", "steady", "expert"];

/** @param {Ui} ui @param {SetupForm} form */
export function setupSheet(ui, form) {
  const { state, words } = ui;
  const props = { key: "deal", class: "cm-button cm-strong", "data-start": "", isMove: true };
  const canGuide = "can_guide" in state && state.can_guide;
  return {
    content: h("div", { class: "cm-columns" }, players(ui, form), houseRules(ui, form)),
    buttons: [
      control(props, () => ui.send("setup", { form }), words.deal),
      canGuide && button(words.guide, () => ui.send("guide")),
    ],
  };
}

/** @template {object} Part @param {Ui} ui @param {Part} part @param {Partial<Part>} changes */
function edit(ui, part, changes) {
  Object.assign(part, changes);
  ui.change();
}

/** @param {Ui} ui @param {SetupForm} form */
function players(ui, form) {
  const { words } = ui;
  /** @param {number} count */
  function resize(count) {
    const seats = Array.from(
      { length: count },
      (_, seat) =>
        form.seats[seat] ?? { name: "", kind: "steady", colour: form.colours[seat] ?? "" },
    );
    edit(ui, form, { seats, first: form.first % count });
  }
  const names = form.seats.map(({ name }, seat) => name || fill(words.seat, { number: seat + 1 }));
  const starters = wholeNumbers(0, names.length - 1, names);
  const starter = select(words.starts, form.first, starters, (first) => edit(ui, form, { first }));
  return h(
    "div",
    {},
    field(words.players, select(words.players, names.length, wholeNumbers(2, form.most), resize)),
    form.seats.map((seat, number) => seatRow(ui, seat, number, form.colours)),
    field(words.starts, starter),
  );
}

/** @param {Ui} ui @param {SetupSeat} seat @param {number} number @param {string[]} colours */
function seatRow(ui, seat, number, colours) {
  const { words } = ui;
  const usual = fill(words.seat, { number: number + 1 });
  /** @param {"kind" | "colour"} what @param {string} label @param {string[]} keys */
  function choice(what, label, keys) {
    /** @type {[string, string][]} */
    const choices = keys.map((key) => [key, words[`${what}_${key}`]]);
    return select(`${usual}: ${label}`, seat[what], choices, (to) =>
      edit(ui, seat, { [what]: to }),
    );
  }
  const box = { maxlength: 24, dir: "auto", placeholder: usual, value: seat.name };
  return h(
    "div",
    { key: number, class: "cm-seat-row" },
    textBox({ ...box, "aria-label": `${usual}: ${words.name}` }, (name) =>
      edit(ui, seat, { name }),
    ),
    choice("kind", words.played_by, KINDS),
    colours.length > 0 && choice("colour", words.colour, colours),
  );
}

/** @param {Ui} ui @param {SetupForm} form */
function houseRules(ui, form) {
  const { words } = ui;
  const rules = Object.entries(form.rules).map(([name, value]) => {
    const label = words[`rule_${name}`];
    const set = (/** @type {boolean | number} */ to) => edit(ui, form.rules, { [name]: to });
    if (typeof value === "boolean") return checkbox(label, value, set);
    const onchange = (/** @type {Changed} */ event) => set(Number(event.currentTarget.value));
    return field(label, h("input", { type: "number", value, onchange }));
  });
  const box = { value: form.seed, inputmode: "numeric", dir: "ltr" };
  const seedBox = textBox(box, (seed) => edit(ui, form, { seed }));
  return h(
    "div",
    {},
    h("div", { class: "cm-heading" }, words.house_rules),
    rules,
    field(words.seed, seedBox),
    h("p", { key: "note", class: "cm-fine" }, words.seed_note),
  );
}
