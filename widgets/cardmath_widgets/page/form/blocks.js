// @ts-check
// Every kind of block. A block is drawn by the function that has the name of its kind.
import * as fields from "./fields.js";
import * as figures from "./figures.js";
import * as files from "./files.js";
import { grid } from "./grid.js";
import * as plain from "./plain.js";
import { projector } from "./projector.js";
import { trialRun } from "./run.js";
import { slide } from "./slide.js";

/** @import { Block } from "../scenes/activity_form.js" */
/** @import { Run } from "../scenes/activity_run.js" */
/** @import { Drawing } from "../types.js" */
/** @import { Form } from "./types.js" */

/** @param {Form} _form @param {Run} block */
const run = (_form, block) => trialRun(block);

/** @type {{ [Kind in Block["kind"]]: (form: Form, block: Block & { kind: Kind }) => Drawing }} */
const BLOCKS = { ...plain, ...fields, ...figures, ...files, grid, projector, run, slide };

/** @template {Block["kind"]} Kind @param {Form} form @param {Block & { kind: Kind }} block */
export function drawBlock(form, block) {
  /** @type {Kind} */
  const kind = block.kind;
  return BLOCKS[kind](form, block);
}
