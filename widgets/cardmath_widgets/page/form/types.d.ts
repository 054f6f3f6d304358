// What a form's scripts share. The blocks themselves are described in `form_scenes.py`.
import type { Status } from "../scenes/activity.js";
import type { Block, FormScene, Value } from "../scenes/activity_form.js";
import type { Drawing } from "../types.js";

export type Shown = FormScene & Status;

/** All that a block is drawn from, and what its controls can do. */
export interface Form {
  id: string;
  root: HTMLElement;
  values: Record<string, Value>;
  copied?: string | false;
  /** A grid's text before the last change to its shape, until a cell is typed in. */
  reshaped?: { before: string; isTooLarge: boolean };
  draw(): void;
  drawBlock(block: Block): Drawing;
  send(type: string, details?: object): void;
  /** Put a value in a field, as the user has just done. */
  edit(name: string, value: Value): void;
  /** Move a slider. */
  move(name: string, value: number): void;
}

export type EventOn<Control> = Event & { target: Control };
