// @ts-check
// A table of any size to type or paste into. Its value is lines with tabs between their cells.
import { control } from "../drawing/controls.js";
import { fill, h } from "../drawing/dom.js";
import { icon } from "../drawing/icons.js";
import { asText, copiedCells, fromText, padded, pasted, tidy } from "./cells.js";
import { described } from "./inputs.js";

/** @import { Rows } from "./cells.js" */
/** @import { Field } from "../scenes/activity_form.js" */
/** @import { EventOn, Form } from "./types.js" */
/** @typedef {Field & { labels: Record<string, string> }} Grid */

const SMALLEST = 2; // the headings and one more line
const MOST_CELLS = 900;
/** @type {Record<string, number>} */
const ROW_STEPS = { ArrowUp: -1, ArrowDown: 1, Enter: 1 };

/** @param {Form} form @param {Field} field */
export function grid(form, field) {
  /** @type {Grid} */
  const block = { labels: {}, ...field };
  const { name, label, labels } = block;
  const text = String(form.values[name]);
  const rows = text ? padded(fromText(text), SMALLEST, SMALLEST) : padded([], 3, 3);
  const top = rows[0].map((_, x) => h("td", {}, remover(form, block, rows, 0, x)));
  const lines = rows.map((row, y) =>
    h(
      "tr",
      {},
      row.map((_, x) => h("td", {}, cell(form, block, rows, y, x))),
      h("td", {}, remover(form, block, rows, y, 0)),
    ),
  );
  const table = h("table", { role: "presentation" }, h("tbody", {}, h("tr", {}, top), lines));
  const isTooLarge = form.reshaped?.isTooLarge;
  return h(
    "fieldset",
    { key: name, class: "cm-grid-field" },
    h("legend", {}, label),
    h("div", { class: "cm-controls" }, tools(form, block, rows)),
    h("div", { class: "cm-cells" }, table),
    h("div", { role: "status" }, isTooLarge && h("p", { class: "cm-warning" }, labels.too_large)),
  );
}

/** The browser cannot undo such a change, so the form remembers what came before it.
 * @param {Form} form @param {Grid} block @param {Rows} rows */
function reshape(form, { name }, rows) {
  const before = String(form.values[name]);
  const isTooLarge = rows.flat().length > MOST_CELLS;
  form.reshaped = { before, isTooLarge };
  if (!isTooLarge) form.edit(name, asText(rows));
  form.draw();
}

/** They stand above the cells, so that they stay still as the table grows.
 * @param {Form} form @param {Grid} block @param {Rows} rows */
function tools(form, block, rows) {
  const { before = form.values[block.name] } = form.reshaped ?? {};
  const changes = {
    add_row: [...rows, [""]],
    add_column: rows.map((row) => [...row, ""]),
    clear: rows.flat().some(Boolean) && padded([], 3, 3),
    undo: before !== form.values[block.name] && fromText(String(before)),
  };
  return Object.entries(changes).map(([key, changed]) => {
    const press = changed && (() => reshape(form, block, changed));
    return control({ key, class: "cm-button" }, press, block.labels[key]);
  });
}

/** The button that takes out row `y` or column `x`.
 * @param {Form} form @param {Grid} block @param {Rows} rows @param {number} y @param {number} x */
function remover(form, block, rows, y, x) {
  if (x + y === 0) return null;
  const left = () => (y ? rows.toSpliced(y, 1) : rows.map((row) => row.toSpliced(x, 1)));
  const press = (y ? rows : rows[0]).length > SMALLEST && (() => reshape(form, block, left()));
  const label = fill(block.labels.remove, { line: lineName(block, rows, y, x) });
  const props = { class: "cm-remove", "aria-label": label, title: label, isMove: true };
  return control(props, press, icon("cross"));
}

/** @param {Grid} block @param {Rows} rows @param {number} y @param {number} x */
function lineName({ labels }, rows, y, x) {
  return tidy(rows[y][x]) || fill(y ? labels.row : labels.column, { number: y || x });
}

/** @param {Form} form @param {Grid} block @param {Rows} rows @param {number} y @param {number} x */
function cell(form, block, rows, y, x) {
  const { labels } = block;
  const isHeading = !(x && y);
  const heading = fill(y ? labels.row_heading : labels.column_heading, { number: y || x });
  const place = `${lineName(block, rows, y, 0)}, ${lineName(block, rows, 0, x)}`;
  const example = isHeading && !rows.flat().some(Boolean) && labels[`example_${y}_${x}`];
  return h("input", {
    value: rows[y][x],
    class: isHeading && "cm-cell-heading",
    "aria-label": x + y === 0 ? labels.corner : isHeading ? heading : place,
    "data-cell": `${y} ${x}`,
    placeholder: example,
    style: `--letters: ${(rows[y][x] || example || "").length}`,
    dir: "auto",
    autocomplete: "off",
    spellcheck: "false",
    ...described(form, block),
    /** @param {EventOn<HTMLInputElement>} event */
    oninput({ target }) {
      const typed = target.value.replace(/[\t\r\n]/g, " ");
      form.reshaped = undefined;
      form.edit(block.name, asText(rows.with(y, rows[y].with(x, typed))));
      form.draw();
    },
    /** @param {KeyboardEvent} event */
    onkeydown(event) {
      const next = form.root.querySelector(`[data-cell="${y + ROW_STEPS[event.key]} ${x}"]`);
      if (!(next instanceof HTMLInputElement)) return;
      event.preventDefault();
      next.focus();
      next.select();
    },
    /** @param {ClipboardEvent} event */
    onpaste(event) {
      const cells = event.clipboardData ? copiedCells(event.clipboardData) : [];
      if (cells && cells.flat().length < 2) return;
      event.preventDefault();
      reshape(form, block, cells ? pasted(rows, cells, y, x) : rows);
      if (!cells) form.send("paste", { text: event.clipboardData?.getData("text/plain") });
    },
  });
}
