// Sheets that cover the table: the curtain, the set-up, the rules, the options and worked steps.
import { refusal } from "./banners.js";
import { button, control, tool } from "../drawing/controls.js";
import { fill, h } from "../drawing/dom.js";
import { FACES } from "../games/registry.js";

export function sheet(ui) {
  const { state, words } = ui;
  if (state.curtain && !ui.sheet) {
    const title = fill(words.curtain, { name: state.curtain });
    const lift = button(fill(words.lift, { name: state.curtain }), () => ui.send("curtain"), "cm-strong");
    const props = { key: "curtain", class: "cm-sheet cm-curtain", role: "dialog", "aria-label": title };
    return h("div", props, h("p", {}, state.latest), h("strong", {}, title), lift);
  }
  if (!ui.sheet) return null;
  const [title, content] = {
    setup: [words.new_game, setupSheet],
    rules: [words.rules, rulesSheet],
    options: [words.options, optionsSheet],
    steps: [words.steps, stepsSheet],
    foul: [words.foul, foulSheet],
  }[ui.sheet];
  return h(
    "div",
    { key: ui.sheet, class: "cm-sheet", role: "dialog", "aria-label": title },
    h("div", { class: "cm-bar" }, h("span", { class: "cm-title" }, title), tool("cross", words.close, () => ui.open(null))),
    refusal(ui, "cm-sheet-error"),
    h("div", { key: "content", class: "cm-inside", tabindex: 0 }, content(ui)),
  );
}

function stepsSheet({ state: { steps }, figure, words }) {
  return steps?.figure === figure ? h("div", { key: "steps", markup: steps.markup }) : words.working;
}

export function foulButton(ui) {
  return ui.state.can_foul && h("div", { key: "foul" }, button(ui.words.foul, () => ui.open("foul")));
}

function foulSheet(ui) {
  const player = ({ seat, name }) => control({ class: "cm-button", isMove: true }, () => (ui.send("foul", { seat }), ui.open(null)), name);
  return [h("p", {}, ui.words.who_fouled), h("div", { class: "cm-wrap" }, ui.state.seats.map(player))];
}

function field(label, input) {
  return h("label", { key: label, class: "cm-field" }, h("span", {}, label), input);
}

function checkbox(label, checked, set) {
  const box = h("input", { type: "checkbox", checked, onchange: (event) => set(event.target.checked) });
  return h("label", { key: label, class: "cm-check" }, box, label);
}

export function select(label, value, choices, set) {
  const options = choices.map(([key, text]) => h("option", { key, value: String(key) }, text));
  return h("select", { "aria-label": label, value: String(value), onchange: (event) => set(event.target.value) }, options);
}

function setupSheet(ui) {
  const { form, words } = ui;
  const edit = (holder, key, convert = String) => (value) => ui.change(void (holder[key] = convert(value)));
  const typed = (set) => (event) => set(event.target.value);
  const named = (prefix, keys) => keys.map((key) => [key, words[`${prefix}_${key}`]]);
  const seatName = (number) => fill(words.seat, { number: number + 1 });
  const resize = (count) => {
    const extra = (_, number) => form.seats[number] ?? { name: "", kind: "steady", colour: form.colours[number] ?? "" };
    form.seats = Array.from({ length: Number(count) }, extra);
    ui.change(void (form.first %= form.seats.length));
  };
  const seatRow = (seat, number) =>
    h("div", { key: number, class: "cm-seat-row" },
      h("input", { value: seat.name, maxlength: 24, dir: "auto", placeholder: seatName(number),
        "aria-label": `${seatName(number)}: ${words.name}`, oninput: typed(edit(seat, "name")) }),
      select(`${seatName(number)}: ${words.played_by}`, seat.kind, named("kind", ["human", "random", "steady", "expert"]), edit(seat, "kind")),
      form.colours.length > 0 && select(`${seatName(number)}: ${words.colour}`, seat.colour, named("colour", form.colours), edit(seat, "colour")));
  const rule = ([name, value]) =>
    typeof value === "boolean"
      ? checkbox(words[`rule_${name}`], value, edit(form.rules, name, Boolean))
      : field(words[`rule_${name}`], h("input", { type: "number", value, onchange: typed(edit(form.rules, name, Number)) }));
  const counts = Array.from({ length: form.most - 1 }, (_, index) => [index + 2, index + 2]);
  const starters = form.seats.map((seat, number) => [number, seat.name || seatName(number)]);
  return [
    h("div", { class: "cm-columns" },
      h("div", {},
        field(words.players, select(words.players, form.seats.length, counts, resize)),
        form.seats.map(seatRow),
        field(words.starts, select(words.starts, form.first, starters, edit(form, "first", Number)))),
      h("div", {},
        h("div", { class: "cm-heading" }, words.house_rules),
        Object.entries(form.rules).map(rule),
        field(words.seed, h("input", { value: form.seed, inputmode: "numeric", dir: "ltr", oninput: typed(edit(form, "seed")) })),
        h("p", { key: "note", class: "cm-fine" }, words.seed_note))),
    h("div", { class: "cm-wrap" },
      control({ key: "deal", class: "cm-button cm-strong", "data-start": "", isMove: true }, () => ui.send("setup", { form }), words.deal),
      ui.state.can_guide && button(words.guide, () => ui.send("guide"))),
  ];
}

function rulesSheet(ui) {
  const { legend, game } = ui.state;
  const entry = ({ card, text }) =>
    h("div", { class: "cm-entry" }, h("span", { role: "img", "aria-label": card.label }, FACES[game](card)), h("span", {}, text));
  return [
    h("ul", {}, legend.lines.map((line) => h("li", {}, line))),
    h("div", { class: "cm-legend" }, legend.cards.map(entry)),
    h("p", { class: "cm-fine" }, ui.words.keys),
    ui.state.can_guide && button(ui.words.guide, () => ui.send("guide")),
  ];
}

function optionsSheet(ui) {
  const { state, words } = ui;
  const set = (name) => (value) => ui.send("options", { options: { [name]: value } });
  const modes = ["show", "guess", "hide"].map((mode) => [mode, words[`odds_${mode}`]]);
  const open = (label, which) => control({ class: "cm-button" }, () => (ui.send("resume", which), ui.open(null)), label);
  return [
    field(words.odds, select(words.odds, state.options.odds, modes, set("odds"))),
    state.switches.map((name) => checkbox(words[name], state.options[name], set(name))),
    !state.is_strict && h("div", { key: "saves", class: "cm-heading" }, words.saved_games),
    !state.is_strict && h("div", { key: "list", class: "cm-wrap" },
      button(words.save, () => ui.send("saves", { save: true }), "cm-strong"),
      state.aside.map((label, aside) => open(label, { aside })), state.saves.map((name) => open(name, { name }))),
  ];
}
