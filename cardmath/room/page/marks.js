// @ts-check
// A quiz on the teacher's page: each student's marks, and the button that ends it.
import { classes, h } from "../shared/drawing/dom.js";
import { grave, typed } from "./parts.js";

/** @import { Marks, StaffScene, Ui } from "./types.js" */

/** @param {Ui} ui @param {StaffScene} scene @param {Marks} marks */
export function marksPanel(ui, scene, { columns, rows, worth }) {
  const { words } = ui;
  const headings = columns.map(({ label, title }) => h("th", { title }, typed(label)));
  /** @param {string} text */
  const name = (text) => h("th", { scope: "row" }, typed(text));
  const lines = rows.map((row) =>
    h(
      "tr",
      { key: row.student },
      name(row.name),
      row.cells.map(({ text, answer, is_right: isRight }) => {
        const look = classes("", { "rm-right": isRight, "rm-wrong": text && !isRight });
        return h("td", { class: look, title: answer }, text);
      }),
      h("td", {}, h("b", {}, row.total)),
    ),
  );
  const worths = [...columns, { worth }].map((each) => h("td", {}, each.worth));
  const table = h(
    "table",
    {},
    h(
      "thead",
      {},
      h("tr", {}, h("th", {}, words.students), headings, h("th", {}, words.total)),
      h("tr", { class: "rm-fine" }, name(words.out_of), worths),
    ),
    h("tbody", {}, lines),
  );
  const end = () => ui.send("room", "end_quiz");
  return [
    h("p", { class: "rm-fine" }, scene.is_quiz_over ? words.quiz_is_over : words.about_marks),
    h("div", { class: "rm-marks", tabindex: 0, role: "group", "aria-label": words.marks }, table),
    !scene.is_quiz_over &&
      h("div", { class: "rm-row" }, grave(words.end_quiz, words.sure_end_quiz, end)),
  ];
}
