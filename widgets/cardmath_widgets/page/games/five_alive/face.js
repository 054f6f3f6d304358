// @ts-check
// A 5 Alive card. A wild that has a picture of its own name shows it in place of a symbol.
import { h } from "../../drawing/dom.js";
import { icon, isIcon } from "../../drawing/icons.js";

/** @import { FiveAliveFace } from "../../scenes/five_alive.js" */

/** @param {FiveAliveFace} card */
export const face = ({ name, symbol, family, caption }) =>
  h(
    "span",
    { key: "face", class: `cm-card cm-face cm-five cm-${family}`, "aria-hidden": "true" },
    h("span", { class: "cm-oval", dir: "ltr" }, isIcon(name) ? icon(name) : symbol),
    h("span", { class: "cm-caption" }, caption),
  );
