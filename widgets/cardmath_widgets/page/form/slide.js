// @ts-check
// Blocks that belong on one screen, with a button that gives them the whole of it.
import { control } from "../drawing/controls.js";
import { h } from "../drawing/dom.js";

/** @import { Slide } from "../scenes/activity_form.js" */
/** @import { Form } from "./types.js" */

/** @param {Form} form @param {Slide} block */
export function slide(form, { blocks, label }) {
  const toggle = () =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : form.root.querySelector(".cm-slide")?.requestFullscreen();
  const look = { key: "toggle", class: "cm-button cm-slide-toggle" };
  return h(
    "div",
    { key: "slide", class: "cm-slide" },
    blocks.map(form.drawBlock),
    document.fullscreenEnabled && control(look, toggle, label),
  );
}
