// @ts-check
// What opens beside the grid: one student's own problems and tries, or a step's preview and key.
import { fill, h } from "../shared/drawing/dom.js";
import { written } from "../shared/drawing/written.js";
import { flags } from "./grid.js";
import { button, grave, numbered, oneField, openPane, project, typed, wording } from "./parts.js";
import { slot } from "./slots.js";

/** @import { Drawing } from "../shared/types.js" */
/** @import { ClassConsole, Fact, Player, Sheet } from "../shared/scenes/room_console.js" */
/** @import { Console, Ui } from "./types.js" */

/** @param {Ui} ui @param {ClassConsole} scene */
export function cellPane(ui, scene) {
  const { words, local } = ui;
  const student = scene.students.find(({ id }) => id === local.student);
  if (!student) return null;
  const [{ cell }, row, step] = [scene, scene.grid[student.id], Number(local.step)];
  const isOpen = cell?.student === student.id && cell.step === step;
  const sheets = (isOpen ? cell.sheets : []).map((each) => {
    const what = `question ${each.exercise}`;
    const show = project(ui, { what, student: student.id, number: each.number });
    return sheet(each, each.exercise && show);
  });
  const helped = () => ui.send("room", "hand", { student: student.id, on: false });
  return [
    heading(ui, [typed(student.name), " ", h("small", {}, row.trials)], flags(ui, student, row)),
    row.has_hand_up && button(words.lower_hand, helped, { key: "helped", look: "rm-main" }),
    h("h3", { key: "step" }, numbered(scene.first, step, scene.steps[step].title)),
    isOpen
      ? sheets.length
        ? h("ul", { key: "sheets", class: "rm-cards" }, sheets)
        : h("p", { class: "rm-fine" }, words[`mark_${row.marks[step]}`])
      : reopen(ui),
    h("details", { key: "manage" }, h("summary", {}, words.manage), manage(ui, student)),
  ];
}

/** @param {Ui} ui @param {Console} scene */
export function playerPane(ui, scene) {
  const player = scene.students.find(({ id }) => id === ui.local.student);
  return (
    player && [heading(ui, typed(player.name), flags(ui, player, undefined)), manage(ui, player)]
  );
}

/** @param {Ui} ui @param {ClassConsole} scene */
export function previewPane(ui, scene) {
  const { words, local } = ui;
  if (local.student || !local.step) return null;
  const step = Number(local.step);
  const { title, exercises, gives_value: givesValue, is_open: isOpen } = scene.steps[step];
  const preview = ui.scenes.lesson;
  const key = preview && "key" in preview && preview.step === step && preview.key;
  const state = [!isOpen && words.is_shut, givesValue && words.gives_value].filter(Boolean);
  return [
    heading(ui, numbered(scene.first, step, title), state.join(" · ")),
    h(
      "div",
      { class: "rm-row" },
      button(words.open_here, () => ui.send("room", "open_to", { step })),
      button(words.gather, () => ui.send("room", "gather", { step })),
      exercises.map(({ name, label }) => project(ui, { what: `question ${name}` }, label)),
    ),
    key && key.length > 0 && h("div", { class: "rm-cards" }, factList(key.map(answerOf))),
    h("p", { class: "rm-fine" }, words.about_preview),
    key ? slot("lesson") : reopen(ui),
    key && key.length > 0 && h("h3", {}, words.teachers_key),
    key &&
      h(
        "ul",
        { class: "rm-cards" },
        key.map((each) => sheet(each)),
      ),
  ];
}

/** The head of a key, which the teacher should not have to scroll for. @param {Sheet} key */
const answerOf = ({ title, facts: [first] }) => ({ ...first, label: `${first.label} ${title}` });

/** It is on its way, or else another of the teacher's screens has opened something. @param {Ui} ui */
function reopen(ui) {
  const { student, step } = ui.local;
  return button(ui.words.load_again, () => openPane(ui, { student, step }), { look: "rm-late" });
}

/** @param {Ui} ui @param {Drawing} title @param {string} state */
const heading = (ui, title, state) =>
  h(
    "header",
    {},
    h("div", { class: "rm-grow" }, h("h2", {}, title), h("em", {}, state)),
    button("×", () => close(ui), { look: "rm-close", "aria-label": ui.words.close }),
  );

/** The focus goes back to whatever opened it. @param {Ui} ui */
export function close(ui) {
  const opener = document.querySelector(".rm-console [aria-expanded=true]");
  openPane(ui, {});
  if (opener instanceof HTMLElement) opener.focus();
}

/** @param {Fact[]} facts */
function factList(facts) {
  const rows = facts.map(({ label, value, look }) =>
    h(
      "div",
      { "data-mark": look },
      h("dt", {}, label),
      h("dd", {}, h("bdi", {}, written(value.text, value.html))),
    ),
  );
  return h("dl", {}, rows);
}

/** @param {Sheet} shown @param {Drawing} [control] */
function sheet({ title, problem, facts, steps }, control) {
  return h(
    "li",
    {},
    title && h("strong", {}, title),
    wording(problem),
    factList(facts),
    steps && h("div", { key: "steps", class: "cm-markup cm-steps", markup: steps }),
    control,
  );
}

/** @param {Ui} ui @param {Player} picked */
function manage(ui, { id: student, name }) {
  const { words } = ui;
  const label = fill(words.new_name, { name });
  const about = { name: "new_name", label, action: words.rename, input: { maxlength: 24 } };
  const remove = () => ui.send("room", "remove", { student });
  return [
    oneField(ui, about, (name) => ui.send("room", "rename", { student, name })),
    h(
      "div",
      { class: "rm-row" },
      button(words.move_device, () => ui.send("room", "move_device", { student })),
      grave(words.remove, fill(words.sure_remove, { name }), remove),
    ),
  ];
}
