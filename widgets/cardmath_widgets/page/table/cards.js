// @ts-check
// What the cards of every game have in common. Each game draws its own faces.
import { h } from "../drawing/dom.js";

/** @import { Drawing } from "../types.js" */

/** @param {Drawing[]} children */
export const back = (...children) =>
  h("span", { key: "back", class: "cm-card cm-back", "aria-hidden": "true" }, children);

export const emptySpace = () =>
  h("span", { key: "space", class: "cm-card cm-space", "aria-hidden": "true" });

/** A small round sign on a card's corner. @param {Drawing} content */
export const mark = (content) => h("span", { key: "mark", class: "cm-mark" }, content);
