// The blocks that `cardmath/activity/forms.py` makes.
import type { Scene } from "../types.js";

export type Value = string | number | boolean | null;

export interface Block {
  kind: string;
  blocks?: Block[];
  is_field?: boolean;
  stamp?: string | number;
  /** For a lesson's own words, which may run the other way from the page. */
  dir?: "ltr" | "rtl";
}

export interface Field extends Block {
  name: string;
  label: string;
  /** The label and the options, where they are a teacher's words with markup. */
  html?: string;
  htmls?: string[];
  value: Value;
  /** The message that Enter, or a new choice, sends. */
  press?: string;
  is_fixed?: boolean;
  /** Its value is what this page typed, come back from the activity. */
  is_draft?: boolean;
  /** The name of the note that describes it. */
  note?: string;
  is_refused?: boolean;
}

export interface FormScene extends Scene {
  blocks: Block[];
  /** With a stamp, drafts are sent as they are typed. A new stamp resets every field. */
  stamp?: string;
  student?: string;
}

/** All that a block is drawn from, and what its controls can do. */
export interface Form {
  id: string;
  root: HTMLElement;
  values: Record<string, Value>;
  copied?: string | false;
  /** A grid's text before the last change to its shape, until a cell is typed in. */
  reshaped?: { before: string; isTooLarge: boolean };
  draw(): void;
  drawBlock(block: Block): object;
  send(type: string, details?: object): void;
  /** Put a value in a field, as the user has just done. */
  edit(name: string, value: Value): void;
  /** Move a slider. */
  move(name: string, value: number): void;
}

export type EventOn<Control> = Event & { target: Control };
