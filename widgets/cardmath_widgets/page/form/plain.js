// @ts-check
// Blocks that hold no value: sentences, pictures and buttons.
import { control } from "../drawing/controls.js";
import { classes, h } from "../drawing/dom.js";
import { written } from "../drawing/written.js";
import { SIGNS } from "./inputs.js";

/** @import { Button, Markup, Note, Panel, Reply, Row, Text } from "../scenes/activity_form.js" */
/** @import { Form } from "./types.js" */

/** @param {Form} _form @param {Text} block */
export function text(_form, { text, html, look, dir }) {
  return h(html ? "div" : "p", { class: look && `cm-${look}`, dir }, written(text, html));
}

/** @param {Form} _form @param {Markup} block */
export function markup(_form, { html, name, dir }) {
  return h("div", { key: name, class: `cm-markup cm-${name}`, markup: html, dir });
}

/** @param {Form} _form @param {Reply} block */
export function reply(_form, { text, html, look, number, dir }) {
  const sign = look in SIGNS && h("b", {}, SIGNS[look]);
  const props = { key: number, class: `cm-reply cm-is-${look}`, dir };
  const words = html ? written(text, html) : h("span", { key: "words" }, text);
  const said = text && h(html ? "div" : "p", props, sign, words);
  return h("div", { role: "status" }, said);
}

/** @param {Form} form @param {Row} block */
export function row(form, { blocks, look }) {
  const props = { class: classes("cm-controls", { "cm-minor": look }) };
  return h("div", props, blocks.map(form.drawBlock));
}

/** One with a label may scroll, so the keyboard can reach it.
 * @param {Form} form @param {Panel} block */
export function panel(form, { blocks, name, label }) {
  const region = label && { role: "group", "aria-label": label, tabindex: 0 };
  return h("div", { key: name, class: `cm-${name}`, ...region }, blocks.map(form.drawBlock));
}

/** A refusal takes the place of the hint, and no more, so that nothing under it moves.
 * @param {Form} form @param {Note} block */
export function note(form, { name, hint, refusal }) {
  return h(
    "div",
    { key: `note ${name}`, id: form.id + name, class: "cm-field-note" },
    h("p", { class: "cm-fine" }, hint),
    h("div", { role: "status" }, refusal && h("p", { class: "cm-refusal", tabindex: 0 }, refusal)),
  );
}

/** @param {Form} form @param {Button} block */
export function button(form, { label, press, details, is_main: isMain, is_off: isOff }) {
  const look = classes("cm-button", { "cm-strong": isMain });
  const props = { key: `${press} ${JSON.stringify(details)}`, class: look, "data-press": press };
  return control(props, !isOff && (() => form.send(press, details)), label);
}
