// @ts-check
// Every kind of block. A block is drawn by the function that has the name of its kind.
import * as fields from "./fields.js";
import * as files from "./files.js";
import { grid } from "./grid.js";
import * as plain from "./plain.js";
import { projector } from "./projector.js";

/** @import { Block } from "../scenes/activity_form.js" */
/** @import { Drawing } from "../types.js" */
/** @import { Form } from "./types.js" */

/** @type {{ [Kind in Block["kind"]]: (form: Form, block: Block & { kind: Kind }) => Drawing }} */
const BLOCKS = { ...plain, ...fields, ...files, grid, projector };

/** @template {Block["kind"]} Kind @param {Form} form @param {Block & { kind: Kind }} block */
export function drawBlock(form, block) {
  /** @type {Kind} */
  const kind = block.kind;
  return BLOCKS[kind](form, block);
}
