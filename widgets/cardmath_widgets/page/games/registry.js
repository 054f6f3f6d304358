// @ts-check
// Each game's felt and card face, by the name that its scenes give.
// `cardmath/page_files.py` adds every folder here that has an index.js.

/** @import { GameLook } from "../table/types.js" */

/** @type {Record<string, GameLook["felt"]>} */
export const FELTS = {};
/** @type {Record<string, GameLook["face"]>} */
export const FACES = {};

/** @param {string} name @param {GameLook} look */
export function addGame(name, { felt, face }) {
  FELTS[name] = felt;
  FACES[name] = face;
}
