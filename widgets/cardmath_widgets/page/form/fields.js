// @ts-check
// Blocks that hold one value: boxes to type in, choices and sliders.
import { h } from "../drawing/dom.js";
import { written } from "../drawing/written.js";
import { labelled, toned, typedInput } from "./inputs.js";

/** @import { Field } from "../scenes/activity_form.js" */
/** @import { EventOn, Form } from "./types.js" */

/** It has no limit, at which a browser would silently cut what is pasted.
 * @param {Form} form @param {Field} block */
export function phrase(form, block) {
  return labelled(block, typedInput(form, block, "input", { dir: "auto" }));
}

/** @param {Form} form @param {Field} block */
export function line(form, block) {
  return labelled(block, typedInput(form, block, "input", { dir: "auto", maxlength: 60 }));
}

/**
 * Arithmetic runs left to right in Hebrew too, unless it is put in words.
 * @param {Form} form @param {Field} block
 */
export function sum(form, block) {
  return labelled(block, typedInput(form, block, "input", { dir: "auto", maxlength: 200 }));
}

/** @param {Form} form @param {Field} block */
export function number(form, block) {
  const props = { type: "number", min: block.low, max: block.high };
  /** @param {string} typed */
  const read = (typed) => (typed === "" ? "" : Number(typed));
  return labelled(block, typedInput(form, block, "input", props, read));
}

/** @param {Form} form @param {Field} block */
export function area(form, block) {
  const { lines, example } = block;
  const props = { rows: lines ?? 5, wrap: !lines && "off", dir: "auto", placeholder: example };
  return labelled(block, typedInput(form, block, "textarea", props));
}

/** @param {Form} form @param {Field} block @param {number} place */
function choose(form, block, place) {
  form.edit(block.name, place);
  form.draw();
  if (block.press) form.send(block.press);
}

/** @param {Form} form @param {Field} block */
export function select(form, block) {
  /** @param {EventOn<HTMLSelectElement>} event */
  const onchange = ({ target }) => choose(form, block, Number(target.value));
  const options = block.options?.map((option, value) => h("option", { value }, option));
  const props = { name: block.name, value: form.values[block.name], onchange };
  return labelled(block, h("select", props, options));
}

/** @param {Form} form @param {Field} block */
export function choice(form, block) {
  const options = block.options?.map((option, place) => {
    const radio = h("input", {
      type: "radio",
      name: form.id + block.name,
      checked: form.values[block.name] === place,
      onchange: () => choose(form, block, place),
    });
    return h("label", { class: "cm-choice" }, radio, written(option, block.htmls?.[place]));
  });
  const question = h("legend", { class: "cm-question" }, written(block.label, block.html));
  const props = {
    key: block.name,
    class: block.look ? `cm-${block.look}` : toned(block),
    disabled: block.is_fixed && "",
    dir: block.dir,
    "aria-describedby": block.note && form.id + block.note,
  };
  return h("fieldset", props, question, options);
}

/** @param {Form} form @param {Field} block */
export function slider(form, { name, label, low, high, step, names, dir }) {
  const value = String(form.values[name]);
  /** @param {EventOn<HTMLInputElement>} event */
  const oninput = ({ target }) => form.move(name, Number(target.value));
  const shown = names?.[Number(value)] ?? value.replace("-", "−");
  return h(
    "label",
    { key: name, class: "cm-entry-field cm-slider-field", dir },
    h("span", {}, label, ": ", h("b", { dir: "ltr" }, shown)),
    h("input", { type: "range", name, dir: "ltr", min: low, max: high, step, value, oninput }),
  );
}
