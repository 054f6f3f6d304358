// @ts-check
// Blocks that belong on one screen, with a button that gives them the whole of it.
import { h } from "../drawing/dom.js";

/** @import { Slide } from "../scenes/activity_form.js" */
/** @import { Form } from "./types.js" */

/** @param {Form} form @param {Slide} block */
export function slide(form, { blocks, label }) {
  /** @param {{ currentTarget: HTMLElement }} event */
  const onclick = ({ currentTarget }) =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : currentTarget.parentElement?.requestFullscreen();
  const toggle = { key: "toggle", type: "button", class: "cm-button cm-slide-toggle", onclick };
  return h(
    "div",
    { key: "slide", class: "cm-slide" },
    blocks.map(form.drawBlock),
    document.fullscreenEnabled && h("button", toggle, label),
  );
}
