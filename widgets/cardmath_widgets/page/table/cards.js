// The faces and backs of the cards. The library says what is on each: no rule lives here.
import { classes, h } from "../drawing/dom.js";
import { icon } from "../drawing/icons.js";

const POWER_ICONS = {
  look_own: ["eye"],
  look_other: ["eye"],
  blind_trade: ["trade"],
  smart_trade: ["eye", "trade"],
};
const WILD_ICONS = new Set(["pass", "reverse", "skip", "redeal", "bomb"]);

export function back(...children) {
  return h("span", { key: "back", class: "cm-card cm-back", "aria-hidden": "true" }, children);
}

export function emptySpace() {
  return h("span", { key: "space", class: "cm-card cm-space", "aria-hidden": "true" });
}

export function cambioFace(card) {
  const look = classes("cm-card cm-face", { "cm-red": card.is_red, "cm-joker": !card.suit });
  return h(
    "span",
    { key: "face", class: look, dir: "ltr", "aria-hidden": "true" },
    h("span", { class: "cm-rank" }, card.suit ? card.rank : icon("star")),
    h("span", { class: "cm-powers" }, (POWER_ICONS[card.power] ?? []).map(icon)),
    h("span", { class: "cm-pip" }, icon(card.suit ?? "star")),
    h("span", { class: "cm-worth" }, card.worth),
  );
}

export function fiveAliveFace(card) {
  const hasIcon = WILD_ICONS.has(card.name);
  return h(
    "span",
    { key: "face", class: `cm-card cm-face cm-five cm-${card.family}`, "aria-hidden": "true" },
    h("span", { class: "cm-oval", dir: "ltr" }, hasIcon ? icon(card.name) : card.symbol),
    h("span", { class: "cm-caption" }, card.caption),
  );
}
