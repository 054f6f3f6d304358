// @ts-check
// Jupyter's comm as a transport. `cardmath_widgets/adapter.py` is the other end.
import { mount } from "../mount.js";

/** @import { Words } from "../types.js" */
/**
 * The part of anywidget's model that is used here.
 * @typedef {object} Model
 * @property {{ (name: "_state"): string, (name: "_pictures"): Words }} get
 * @property {(message: object) => void} send
 * @property {(event: string, callback: () => void) => void} on
 * @property {(event: string, callback: () => void) => void} off
 */

/** @param {{ model: Model, el: HTMLElement }} widget @param {Record<string, Words>} words */
export function render({ model, el }, words) {
  // A widget's focus() in Python lands here, and scrolls the notebook to it.
  el.tabIndex = -1;
  el.onfocus = () => el.querySelector("div")?.focus();
  return mount(el, {
    words: words[JSON.parse(model.get("_state")).language],
    patience: Number(document.body.dataset.cardmathPatience ?? 5000), // JupyterLite asks for more
    picture: (name) => model.get("_pictures")?.[name],
    send: (message) => model.send(message),
    listen({ show, answered }) {
      const showState = () => show(JSON.parse(model.get("_state")));
      // Both may change in one message, in either order, and the scene must be drawn first.
      const answer = () => queueMicrotask(answered);
      model.on("change:_state", showState);
      model.on("change:_answers", answer);
      showState();
      return () => {
        model.off("change:_state", showState);
        model.off("change:_answers", answer);
      };
    },
  });
}
