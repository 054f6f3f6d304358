// @ts-check
// A class's lessons on the teacher's screen: the next one, the earlier ones, and the unit's report.
import { fill, h } from "../shared/drawing/dom.js";
import { ownLesson } from "./office.js";
import { button, grave, oneField, typed } from "./parts.js";

/** @import { Claim, LessonRow, UnitScene } from "../shared/scenes/room_unit.js" */
/** @import { Ui } from "./types.js" */

/** @param {Ui} ui @param {UnitScene} unit @param {(details: object) => void} askForReport */
export function unitPanel(ui, unit, askForReport) {
  const { words } = ui;
  /** @param {string} type @param {object} details */
  const change = (type, details) =>
    (!unit.has_tables || confirm(words.sure_leave_tables)) && ui.send("room", type, details);
  /** @param {string} suffix */
  const report = (suffix) => () => askForReport({ suffix, is_of_unit: true });
  const naming = { name: "class_name", label: words.class_name, action: words.save_name };
  ui.local.class_name ??= unit.name;
  return h(
    "div",
    { key: "unit", class: "rm-unit" },
    nextLesson(ui, unit, change),
    h("h3", {}, words.its_lessons),
    h(
      "ol",
      { class: "rm-given" },
      unit.lessons.map((each) => lessonRow(ui, each, change)),
    ),
    h("h3", {}, words.unit),
    h(
      "div",
      { class: "rm-row" },
      button(words.unit_report, report(".xlsx"), { look: "rm-main" }),
      button(words.unit_csv, report(".csv")),
    ),
    unit.students.length > 0 && [scores(ui, unit), h("p", { class: "rm-fine" }, words.about_unit)],
    oneField(ui, { ...naming, input: { maxlength: 24, required: false } }, (name) =>
      ui.send("room", "name", { name }),
    ),
  );
}

/** @typedef {(type: string, details: object) => unknown} Change */

/** @param {Ui} ui @param {UnitScene} unit @param {Change} change */
function nextLesson(ui, unit, change) {
  const { words } = ui;
  const { office } = ui.scenes;
  if (!office) return null;
  const value = ui.local.next_lesson ?? String(unit.next_lesson);
  /** @param {{ target: HTMLSelectElement }} event */
  const onchange = ({ target }) => ui.change({ next_lesson: target.value });
  const options = office.lessons.map(({ lesson, title }) =>
    h("option", { value: String(lesson) }, `${lesson}. ${title}`),
  );
  return h(
    "div",
    { class: "rm-row rm-seating rm-next" },
    h(
      "label",
      {},
      h("span", {}, words.next_lesson),
      h("select", { name: "next_lesson", value, onchange }, options),
    ),
    button(words.teach, () => change("teach", { lesson: Number(value) }), { look: "rm-main" }),
    ownLesson(ui, office, (files) => change("upload", { files })),
  );
}

/** @param {Ui} ui @param {LessonRow} row @param {Change} change */
function lessonRow(ui, { serial, title, day, took_part: tookPart, is_current: isCurrent }, change) {
  const { words } = ui;
  const erase = () => ui.send("room", "delete_lesson", { serial });
  return h(
    "li",
    { key: serial, "aria-current": isCurrent && "true" },
    h(
      "div",
      { class: "rm-grow" },
      h("strong", {}, typed(title)),
      h("p", { class: "rm-fine" }, h("bdi", { dir: "ltr" }, day), " · ", tookPart),
    ),
    isCurrent
      ? h("b", {}, words.current_lesson)
      : [
          button(words.go_back_to, () => change("go_back", { serial })),
          grave(words.delete, fill(words.sure_delete_lesson, { title }), erase),
        ],
  );
}

/** @param {Ui} ui @param {UnitScene} unit */
function scores({ words }, { lessons, students }) {
  const heads = lessons.map(({ title, label }) =>
    h("th", { scope: "col", title }, h("span", { dir: "auto" }, label)),
  );
  const sorted = students.toSorted(([one], [other]) =>
    one.localeCompare(other, undefined, { numeric: true }),
  );
  const rows = sorted.map(([name, cells]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, typed(name)),
      cells.map((cell) => h("td", { dir: "ltr", style: shade(cell) }, cell || "–")),
    ),
  );
  return h(
    "div",
    { class: "rm-scores", tabindex: 0, role: "group", "aria-label": words.unit },
    h(
      "table",
      {},
      h("thead", {}, h("tr", {}, h("th", { scope: "col" }, words.student), heads)),
      h("tbody", {}, rows),
    ),
  );
}

/** @param {string} score such as "3/7" */
function shade(score) {
  const [got, most] = score.split("/").map(Number);
  return most > 0 && `--share:${got / most}`;
}

/** Those who wait for the teacher to let them in. @param {Ui} ui @param {Claim[]} waiting */
export function claims({ words, send }, waiting) {
  /** @param {string} type @param {Claim[]} chosen */
  const answer = (type, chosen) => () =>
    send("room", type, { devices: chosen.map((each) => each.device) });
  const plain = waiting.filter((each) => !each.doubt);
  const rows = waiting.map((each) =>
    h(
      "li",
      { key: each.device },
      h("span", { class: "rm-grow" }, typed(each.name), each.doubt && h("em", {}, each.doubt)),
      button(words.let_in, answer("let_in", [each])),
      button(words.turn_down, answer("turn_down", [each])),
    ),
  );
  const all = fill(words.let_all_in, { count: plain.length });
  return h(
    "aside",
    { key: "claims", class: "rm-claims", "aria-live": "polite", "aria-label": words.claims },
    waiting.length > 0 && [
      h("h2", {}, words.claims),
      h("ul", {}, rows),
      plain.length > 1 && button(all, answer("let_in", plain), { look: "rm-main" }),
    ],
  );
}
