// @ts-check
// Messages that can be closed. One that has been stays shut until there is another in its place.
import { control } from "./controls.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";

/** @import { Scene } from "../types.js" */

/** The count tells the same words, said again, from the ones that were closed.
 * @param {Scene} scene @param {Scene["error"]} words */
export const told = (scene, words) => (words ? `${scene.notices} ${words}` : undefined);

/**
 * @param {{ closed: Record<string, string | undefined>, label: string, redraw(): void }} page
 *   `closed` has the message that was closed under each key
 * @param {{ key: string, class: string, role?: string }} props
 * @param {string | false | null | undefined} text
 * @param {string} [message] what tells two with one text apart
 */
export function closable({ closed, label, redraw }, props, text, message = text || undefined) {
  if (closed[props.key] !== message) closed[props.key] = undefined;
  if (!text || closed[props.key]) return null;
  const close = () => {
    closed[props.key] = message;
    redraw();
  };
  const cross = control({ class: "cm-close", "aria-label": label }, close, icon("cross"));
  return h("div", { ...props, class: `${props.class} cm-closable` }, h("span", {}, text), cross);
}
