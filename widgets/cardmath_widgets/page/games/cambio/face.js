// @ts-check
// A Cambio card: its rank and suit, its power, and in the corner what it is worth.
import { classes, h } from "../../drawing/dom.js";
import { icon, isIcon } from "../../drawing/icons.js";

/** @import { IconName } from "../../drawing/icons.js" */
/** @import { CambioFace } from "../../scenes/cambio.js" */

/** @type {Record<string, IconName[]>} */
const POWER_ICONS = {
  look_own: ["eye"],
  look_other: ["eye"],
  blind_trade: ["trade"],
  smart_trade: ["eye", "trade"],
};

/** @param {CambioFace} card */
export function face({ rank, suit, is_red, power, worth }) {
  const look = classes("cm-card cm-face", { "cm-red": is_red, "cm-joker": !suit });
  return h(
    "span",
    { key: "face", class: look, dir: "ltr", "aria-hidden": "true" },
    h("span", { class: "cm-rank" }, suit ? rank : icon("star")),
    h("span", { class: "cm-powers" }, power && POWER_ICONS[power].map(icon)),
    h("span", { class: "cm-pip" }, icon(isIcon(suit) ? suit : "star")),
    h("span", { class: "cm-worth" }, worth),
  );
}
