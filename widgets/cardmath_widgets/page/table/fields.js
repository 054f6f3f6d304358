// @ts-check
// The labelled inputs of the sheets and of a calculator's form.
import { h } from "../drawing/dom.js";

/** @import { Props } from "../drawing/dom.js" */
/** @import { Drawing } from "../types.js" */
/** @typedef {{ currentTarget: HTMLInputElement }} Changed */

/** @param {string} label @param {Drawing} input */
export const field = (label, input) =>
  h("label", { key: label, class: "cm-field" }, h("span", {}, label), input);

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => void} set */
export function checkbox(label, checked, set) {
  const onchange = (/** @type {Changed} */ event) => set(event.currentTarget.checked);
  const box = h("input", { type: "checkbox", checked, onchange });
  return h("label", { key: label, class: "cm-check" }, box, label);
}

/** @param {Props} props @param {(text: string) => void} set */
export function textBox(props, set) {
  const oninput = (/** @type {Changed} */ event) => set(event.currentTarget.value);
  return h("input", { ...props, oninput });
}

/**
 * @template {string | number} Value
 * @param {string} label @param {Value} value
 * @param {[value: Value, text: string | number][]} choices @param {(value: Value) => void} set
 */
export function select(label, value, choices, set) {
  const options = choices.map(([key, text]) => h("option", { key, value: String(key) }, text));
  /** @param {{ currentTarget: HTMLSelectElement }} event */
  const onchange = (event) => set(choices[event.currentTarget.selectedIndex][0]);
  return h("select", { "aria-label": label, value: String(value), onchange }, options);
}

/** The whole numbers from `low` to `high` as choices. `names` are for the lowest of them.
 * @param {number} low @param {number} high @param {string[]} names
 * @returns {[number, string | number][]} */
export const wholeNumbers = (low, high, names = []) =>
  Array.from({ length: high - low + 1 }, (_, index) => [low + index, names[index] ?? low + index]);
