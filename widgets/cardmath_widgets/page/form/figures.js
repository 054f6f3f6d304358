// @ts-check
// A tree and a two-way table, with a box to type in wherever a number is missing.
import { h } from "../drawing/dom.js";
import { SIGNS, toned, typedInput } from "./inputs.js";

/** @import { Field, FillInTable, Tree, Twig } from "../scenes/activity_form.js" */
/** @import { Drawing } from "../types.js" */
/** @import { Form } from "./types.js" */

/** Its root is on the left in Hebrew too, as in the worked steps.
 * @param {Form} form @param {Tree} block */
export function tree(form, { label, blocks, twigs }) {
  /** @param {Twig[]} fork @returns {Drawing} */
  const branches = (fork) => fork.length > 0 && h("ul", {}, fork.map(branch));
  /** @param {Twig} twig */
  function branch({ html, chance, twigs }) {
    const name = h("bdi", { class: "cm-outcome", markup: html });
    const step = h("div", { class: "cm-twig" }, name, numberOrBox(form, blocks, chance));
    return h("li", {}, step, branches(twigs));
  }
  return framed(label, "ltr", h("div", { class: "cm-tree" }, branches(twigs)));
}

/** @param {Form} form @param {FillInTable} block */
export function table(form, { label, blocks, dir, columns, rows }) {
  const top = columns.map((markup) => h(markup ? "th" : "td", { markup }));
  const lines = rows.map(([markup, cells]) => {
    const numbers = cells.map((cell) => h("td", {}, numberOrBox(form, blocks, cell)));
    return h("tr", {}, h("th", { scope: "row", markup }), numbers);
  });
  const parts = [h("thead", {}, h("tr", {}, top)), h("tbody", {}, lines)];
  return framed(label, dir, h("table", { class: "cm-two-way" }, parts));
}

/** @param {string} label @param {string} dir @param {Drawing} figure */
function framed(label, dir, figure) {
  const inside = h("div", { class: "cm-scrolls", dir }, figure);
  return h("fieldset", { key: "figure", class: "cm-fill-in" }, h("legend", {}, label), inside);
}

/** @param {Form} form @param {Field[]} fields @param {string | number} given or a field's place */
function numberOrBox(form, fields, given) {
  if (typeof given === "string") return h("span", { class: "cm-given", dir: "ltr" }, given);
  const field = fields[given];
  const { label, verdict, press, is_fixed: isFixed } = field;
  const input = typedInput(form, field, "input", {
    "aria-label": label,
    "aria-invalid": verdict === "wrong" && "true",
    placeholder: !isFixed && "?",
    dir: "ltr",
    maxlength: 60,
    /** Enter goes on to an empty box, and checks the figure once there is none.
     * @param {KeyboardEvent} event */
    onkeydown({ key, repeat }) {
      if (key !== "Enter" || repeat || isFixed) return;
      const others = [...fields.slice(given + 1), ...fields.slice(0, given)];
      const empty = others.find(({ name }) => !String(form.values[name]).trim());
      const next = empty && form.root.querySelector(`[name="${empty.name}"]`);
      if (next instanceof HTMLElement) next.focus();
      else if (press) form.send(press);
    },
  });
  const sign = verdict && h("b", { "aria-hidden": "true" }, SIGNS[verdict]);
  return h("span", { class: `cm-blank ${toned(field)}` }, input, sign);
}
