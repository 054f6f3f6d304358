// @ts-check
// Blocks that take something from the user's computer, or give it something.
import { control } from "../drawing/controls.js";
import { h } from "../drawing/dom.js";
import { copyText, readFiles, saveFile } from "../drawing/transfer.js";

/** @import { Copy, Download, Field, Page } from "../scenes/activity_form.js" */
/** @import { EventOn, Form } from "./types.js" */

/** @param {Form} form @param {Field} block */
export function files(form, { label, press = "", most = 0, most_files: mostFiles }) {
  /** @param {EventOn<HTMLInputElement>} event */
  async function onchange({ target }) {
    const read = await readFiles([...(target.files ?? [])].slice(0, (mostFiles ?? 0) + 1), most);
    target.value = ""; // so that the same file, corrected, can be chosen again
    form.send(press, { files: read });
  }
  const input = h("input", { type: "file", multiple: mostFiles && "", onchange });
  return h("label", { key: press, class: "cm-button cm-ready cm-upload" }, label, input);
}

/** @param {Form} form @param {Copy} block */
export function copy(form, { label, text, done }) {
  async function press() {
    form.copied = (await copyText(text, form.root)) && text;
    form.draw();
  }
  const cells = text.split("\t").map((cell) => h("bdi", {}, cell, "\t"));
  return h(
    "div",
    { key: "copy", class: "cm-controls cm-copy" },
    control({ class: "cm-button cm-strong" }, press, label),
    h("code", { dir: "ltr" }, cells),
    h("span", { role: "status" }, form.copied === text && done),
  );
}

/** @param {Form} _form @param {Download} block */
export function download(_form, { label, name, data }) {
  const bytes = () => Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0));
  const props = { key: "download", class: "cm-download" };
  return control(props, () => saveFile(name, bytes()), h("bdi", {}, label));
}

/** @param {Form} form @param {Page} block */
export function page(form, { label, save, title, name, html }) {
  const print = () => form.root.querySelector("iframe")?.contentWindow?.print();
  const buttons = [
    control({ class: "cm-button cm-strong" }, print, label),
    control({ class: "cm-button" }, () => saveFile(name, html), save),
  ];
  const preview = h("iframe", { title, srcdoc: html });
  return h("div", { key: "page" }, h("div", { class: "cm-controls" }, buttons), preview);
}
