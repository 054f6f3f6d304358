// @ts-check
// Every kind of block. A block is drawn by the function that has the name of its kind.
import * as fields from "./fields.js";
import * as files from "./files.js";
import { grid } from "./grid.js";
import * as plain from "./plain.js";
import { projector } from "./projector.js";

/** @import { Block, Form } from "./types.js" */

/** @type {Record<string, (form: Form, block: never) => object>} */
const BLOCKS = { ...plain, ...fields, ...files, grid, projector };

/** @param {Form} form @param {Block} block */
export function drawBlock(form, block) {
  // Each function states the fields of its own kind.
  return BLOCKS[block.kind](form, /** @type {never} */ (block));
}
