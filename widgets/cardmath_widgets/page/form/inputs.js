// @ts-check
// What the blocks that are typed into share.
import { h } from "../drawing/dom.js";

/** @import { Field, Value } from "../scenes/activity_form.js" */
/** @import { EventOn, Form } from "./types.js" */

/** @param {Field} field @param {object} input */
export function labelled(field, input) {
  const { name, kind, label, dir } = field;
  const props = { key: name, class: `cm-entry-field cm-${kind}-field ${toned(field)}`, dir };
  return h("label", props, h("span", {}, label), input);
}

/** @param {Field} field */
export const toned = ({ verdict }) => (verdict ? `cm-is-${verdict}` : "");

/** What marks a reply or a box, so that colour is never the only sign.
 * @type {Record<string, string>} */
export const SIGNS = { right: "✓", wrong: "✗", again: "↻" };

/** Ties a field to the note beside it. @param {Form} form @param {Field} field */
export function described(form, { note, is_refused: isRefused }) {
  return { "aria-describedby": note && form.id + note, "aria-invalid": isRefused && "true" };
}

/**
 * @param {Form} form
 * @param {Field} field
 * @param {"input" | "textarea"} tag
 * @param {object} props
 * @param {(typed: string) => Value} read
 */
export function typedInput(form, field, tag, props, read = String) {
  const { name, press, is_fixed: isFixed } = field;
  return h(tag, {
    name,
    value: form.values[name],
    readonly: isFixed && "",
    autocomplete: "off",
    spellcheck: "false",
    /** @param {EventOn<HTMLInputElement>} event */
    oninput: ({ target }) => form.edit(name, read(target.value)),
    /** @param {KeyboardEvent} event */
    onkeydown({ key, repeat }) {
      if (key === "Enter" && !repeat && press && !isFixed) form.send(press);
    },
    ...described(form, field),
    ...props,
  });
}
