// @ts-check
// The pace, and under it the grid of students by steps.
import { classes, fill, h } from "../shared/drawing/dom.js";
import { button, damagedPanel, grave, numbered, openPane, typed } from "./parts.js";

/** @import { ClassConsole, GridRow, Mark, Player } from "../shared/scenes/room_console.js" */
/** @import { Console, Ui } from "./types.js" */

/** @type {Record<Mark, string>} */
const SIGNS = {
  none: "",
  begun: "…",
  done: "●",
  right: "✓",
  helped: "↻",
  partly: "½",
  wrong: "✕",
  stuck: "!",
};
const ONE_BLOCK = 18; // students. A larger class stands in two blocks, side by side.
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @param {Ui} ui @param {ClassConsole} scene */
export function pace(ui, { steps, first }) {
  const { words, local } = ui;
  const cards = steps.map(({ title, short_title: shortTitle, students, is_open: isOpen }, step) => {
    const name = numbered(first, step, title);
    const isLast = steps.every((each, other) => each.is_open === other <= step);
    return h(
      "li",
      { class: classes("", { "rm-shut": !isOpen }) },
      button(
        [h("b", {}, step + first), " ", h("span", {}, shortTitle)],
        () => openPane(ui, { step: String(step) }),
        {
          look: "rm-step-title",
          title: name,
          "aria-label": isOpen ? name : `${name} (${words.is_shut})`,
          "aria-expanded": String(!local.student && local.step === String(step)),
        },
      ),
      h("i", { class: classes("rm-count", { "rm-none": !students }), title: words.here }, students),
      button(words.open_here, () => ui.send("room", "open_to", { step }), {
        look: "rm-open-to",
        "aria-label": `${words.open_here}: ${name}`,
        "aria-pressed": String(isLast),
      }),
    );
  });
  return h("nav", { key: "pace", class: "rm-pace", "aria-label": words.pace }, h("ol", {}, cards));
}

/** @param {Ui} ui @param {Player} student @param {GridRow | undefined} row */
export const flags = ({ words }, student, row) =>
  [
    row?.has_hand_up && words.has_hand_up,
    row?.stuck_on && fill(words.is_stuck, { title: row.stuck_on }),
    row?.step === null && words.at_a_table,
    !student.is_here && words.is_away,
    row?.is_damaged && words.is_damaged,
  ]
    .filter(Boolean)
    .join(" · ");

/** @param {Ui} ui @param {ClassConsole} scene */
export function grid(ui, scene) {
  const { words } = ui;
  const order = new Intl.Collator(ui.spoken.language, { numeric: true });
  const students = scene.students.toSorted((one, other) => order.compare(one.name, other.name));
  const half = students.length > ONE_BLOCK ? Math.ceil(students.length / 2) : ONE_BLOCK;
  const blocks = [students.slice(0, half), students.slice(half)].filter((block) => block.length);
  // The grid is one stop for Tab, and the arrows move inside it.
  const stop = scene.grid[ui.local.student] ? ui.local.student : students[0]?.id;
  const headings = h(
    "tr",
    {},
    h("td", {}),
    scene.steps.map(({ title, is_open: isOpen }, step) =>
      h("th", { title, class: classes("", { "rm-shut": !isOpen }) }, step + scene.first),
    ),
    scene.worth && h("th", { title: words.total }, h("bdi", { dir: "ltr" }, `/${scene.worth}`)),
  );
  const tables = blocks.map((block) =>
    h(
      "table",
      { "aria-label": words.students },
      h("thead", {}, headings),
      h(
        "tbody",
        {},
        block.map((student) => line(ui, scene, student, student.id === stop)),
      ),
    ),
  );
  const legend = Object.entries(SIGNS)
    .filter(([, sign]) => sign)
    .map(([mark, sign]) => h("li", {}, h("i", { "data-mark": mark }, sign), words[`mark_${mark}`]));
  const here = h("li", {}, h("i", { class: "rm-here" }), words.mark_here);
  return [
    scene.doubts && h("p", { class: "rm-notice" }, scene.doubts),
    damagedPanel(ui, "room", scene.damaged),
    status(ui, scene, students),
    h("div", { key: "grid", class: "rm-grid", onkeydown: followArrow }, tables),
    students.length > 0
      ? h("ul", { key: "legend", class: "rm-legend" }, legend, here)
      : h("p", { key: "empty", class: "rm-empty" }, words.about_grid),
  ];
}

/** Who needs the teacher now: raised hands first. @param {Ui} ui @param {ClassConsole} scene @param {Player[]} students */
function status(ui, scene, students) {
  const { words } = ui;
  const urgency = (/** @type {Player} */ { id }) =>
    scene.grid[id].has_hand_up ? 2 : Number(Boolean(scene.grid[id].stuck_on));
  const calls = students
    .filter(urgency)
    .toSorted((one, other) => urgency(other) - urgency(one))
    .map((student) => nameButton(ui, student, scene.grid[student.id], {}));
  const end = () => ui.send("room", "end_quiz");
  const start = () => ui.send("room", "start_quiz");
  return h(
    "div",
    { key: "status", class: "rm-status" },
    h("span", {}, scene.is_quiz_over ? words.quiz_is_over : scene.head_count),
    h("div", { class: "rm-calls" }, calls),
    scene.is_quiz_waiting
      ? button(words.start_quiz, start, { key: "start", look: "rm-main" })
      : scene.worth && !scene.is_quiz_over && grave(words.end_quiz, words.sure_end_quiz, end),
  );
}

/** @param {Ui} ui @param {Player} student @param {GridRow | undefined} row @param {object} props */
function nameButton(ui, student, row, props) {
  const stuckAt = row?.stuck_on && row.marks[row.step ?? 0] !== "stuck";
  const step = stuckAt ? row.marks.lastIndexOf("stuck") : (row?.step ?? 0);
  const title = [student.name, flags(ui, student, row)].filter(Boolean).join(" · ");
  const look = classes("rm-student", {
    "rm-needs-help": row?.has_hand_up || row?.stuck_on || row?.is_damaged,
    "rm-hand": row?.has_hand_up,
    "rm-gone": !student.is_here,
  });
  const pick = () => openPane(ui, { student: student.id, step: row ? String(step) : "" });
  const about = { key: student.id, look, title, "aria-label": title };
  return button(typed(student.name), pick, { ...about, ...props });
}

/** @param {Ui} ui @param {ClassConsole} scene @param {Player} student @param {boolean} isStop */
function line(ui, scene, student, isStop) {
  const { words, local } = ui;
  const row = scene.grid[student.id];
  const cells = row.marks.map((mark, step) => {
    const state = [words[`mark_${mark}`], row.earned[step], step === row.step && words.mark_here];
    const title = [student.name, scene.steps[step].title, ...state].filter(Boolean).join(" · ");
    const props = {
      type: "button",
      class: classes("rm-cell", { "rm-here": step === row.step }),
      title,
      tabindex: -1,
      "data-mark": mark,
      "aria-label": title,
      "aria-expanded": String(local.student === student.id && local.step === String(step)),
      onclick: () => openPane(ui, { student: student.id, step: String(step) }),
    };
    return h("td", {}, h("button", props, row.earned[step] || SIGNS[mark]));
  });
  return h(
    "tr",
    { key: student.id },
    h("th", { scope: "row" }, nameButton(ui, student, row, { tabindex: isStop ? 0 : -1 })),
    cells,
    scene.worth && h("td", { class: "rm-total" }, row.total),
  );
}

/** @param {KeyboardEvent & { target: Element, currentTarget: Element }} event */
function followArrow(event) {
  const cell = event.target.closest("td, th");
  if (!(event.key in ARROWS && cell instanceof HTMLTableCellElement)) return;
  event.preventDefault();
  const [down, right] = ARROWS[event.key];
  const rows = [...event.currentTarget.querySelectorAll("tbody tr")];
  const row = rows[rows.findIndex((each) => each.contains(cell)) + down];
  const across = document.dir === "rtl" ? -right : right;
  row?.children[cell.cellIndex + across]?.querySelector("button")?.focus();
}

/** A table of friends has no steps. @param {Ui} ui @param {Console} scene */
export const players = (ui, scene) => [
  damagedPanel(ui, "room", scene.damaged),
  h("p", { class: "rm-status" }, scene.head_count),
  h(
    "div",
    { class: "rm-row rm-players" },
    scene.students.map((student) => nameButton(ui, student, undefined, {})),
  ),
];
