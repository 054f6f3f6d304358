// @ts-check
// What comes out at a trial, and what it comes from. `run.css` gives each its shape and its motion.
import { h } from "../drawing/dom.js";
import { FACES } from "../games/registry.js";

/** @import { Piece, Run } from "../scenes/activity_run.js" */

/** A die's spots on a grid of three by three. @type {Record<string, string>} */
const SPOTS = { 1: "4", 2: "08", 3: "048", 4: "0268", 5: "02468", 6: "023568" };
/** @type {Record<string, string>} */
const MARKS = { hit: "✓", miss: "✗", bag: "", deck: "", wheel: "" };
const SHORT = /^(.|[\d./−-]{2,3})$/u; // enough to be written on a ball

/** @param {Piece} piece @param {Run} run @param {string} game @param {number} place */
export function drawPiece(piece, run, game, place) {
  const { look, name, paint, turn = 0, face } = piece;
  const fits = ["word", "coin", "die"].includes(look) || SHORT.test(name);
  const mark = piece.mark ?? MARKS[look] ?? (fits ? name : "");
  const isNamed = name !== "?" && (look === "wheel" || (look === "ball" && !fits));
  const wheel = look === "wheel" && run.sectors.length ? `--wheel:${sectors(run)};` : "";
  const style = `${wheel}--place:${place};--turn:${turn}turn;${paint ? `--paint:${paint}` : ""}`;
  const isRed = look === "card" && /[♥♦]/.test(mark);
  const inside = face ? FACES[game](face) : look === "die" ? die(mark) : h("b", {}, mark);
  const shape = face ? "cm-as-face" : `cm-as-${look}${isRed ? " cm-as-red" : ""}`;
  const props = { class: "cm-piece", style };
  return h("div", props, h("div", { class: shape }, inside), isNamed && h("bdi", {}, name));
}

/** @param {string} mark */
function die(mark) {
  /** @param {number} at */
  const spot = (at) => h("i", { style: `grid-area:${1 + Math.floor(at / 3)}/${1 + (at % 3)}` });
  return mark in SPOTS ? [...SPOTS[mark]].map(Number).map(spot) : h("b", {}, mark);
}

/** As a conic gradient, with a line between each two. @param {Run} run */
function sectors(run) {
  let end = 0;
  const stops = run.sectors.map(([paint, share]) => {
    end += share;
    return `${paint} 0 calc(${end}turn - 1deg), #1c1c1c 0 ${end}turn`;
  });
  return `conic-gradient(${stops})`;
}
