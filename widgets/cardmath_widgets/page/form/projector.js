// @ts-check
// Steps on a projector. They scroll in a box of their own, so the buttons above it never move.
import { h } from "../drawing/dom.js";

/** @import { Projector } from "../scenes/activity_form.js" */
/** @import { Form } from "./types.js" */

/** A presenter's remote sends these keys. @type {Record<string, number>} */
const STEPS = { PageDown: 1, PageUp: -1 };

/** @param {Form} form @param {Projector} block */
export function projector(form, { blocks, shown }) {
  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (!(event.key in STEPS)) return;
    event.preventDefault();
    if (!event.repeat) form.send("step", { by: STEPS[event.key] });
  }
  const props = { key: "projector", class: "cm-projector", "data-shown": shown, onkeydown };
  return h("div", props, blocks.map(form.drawBlock));
}

/**
 * Call this just before a scene is drawn, and call what it gives just after.
 * @param {HTMLElement} root
 */
export function followSteps(root) {
  const shown = () => root.querySelector(".cm-projector")?.getAttribute("data-shown");
  const [before, hadFocus] = [shown(), root.contains(document.activeElement)];
  return () => {
    if (shown() === before) return;
    if (hadFocus && !(before && shown())) {
      root.scrollIntoView({ block: "start" });
      const main = root.querySelector("[data-press=step], [data-press=project]");
      if (main instanceof HTMLElement) main.focus({ preventScroll: true });
    }
    const stage = root.querySelector(".cm-stage");
    if (stage) showLastStep(stage);
  };
}

/** @param {Element} stage */
async function showLastStep(stage) {
  // A picture has no height until it has loaded.
  await Promise.allSettled([...stage.querySelectorAll("img")].map((picture) => picture.decode()));
  const step = stage.querySelector("ol > li:last-child")?.getBoundingClientRect();
  const box = stage.getBoundingClientRect();
  // The least that shows all of it or, if it is too tall for that, its start.
  const away = step ? Math.min(step.top - box.top, step.bottom - box.bottom + 12) : -Infinity;
  stage.scrollTop = Math.max(0, stage.scrollTop + away);
}
