// Written from cardmath.activity.form_scenes by `python -m tests.scene_types`.

export type Value = string | number;

export type FieldKind = "phrase" | "line" | "sum" | "number" | "area" | "grid" | "select" | "choice" | "slider" | "files";

export interface Worded {
  html?: string;
  dir?: string;
}

export interface Text {
  html?: string;
  dir?: string;
  kind: "text";
  text: string;
  look: string;
}

export interface Reply {
  html?: string;
  dir?: string;
  kind: "reply";
  text: string;
  look: string;
  number: number;
  is_fault?: boolean;
}

export interface Markup {
  kind: "markup";
  html: string;
  name: string;
  dir?: string;
}

export interface Note {
  kind: "note";
  name: string;
  hint: string;
  refusal: string;
}

export interface Button {
  kind: "button";
  label: string;
  press: string;
  is_main: boolean;
  details: Record<string, unknown>;
  is_off?: boolean;
}

export interface Copy {
  kind: "copy";
  label: string;
  text: string;
  done: string;
}

export interface Download {
  kind: "download";
  label: string;
  name: string;
  data: string;
  stamp: number;
}

export interface Page {
  kind: "page";
  label: string;
  save: string;
  title: string;
  name: string;
  html: string;
}

export interface FieldSettings {
  press?: string;
  stamp?: number;
  is_fixed?: boolean;
  is_draft?: boolean;
  is_refused?: boolean;
  note?: string;
  look?: string;
  verdict?: string;
  options?: Array<string>;
  low?: number;
  high?: number;
  step?: number;
  names?: Array<string>;
  lines?: number;
  example?: string;
  labels?: Record<string, string>;
  most?: number;
  most_files?: number;
}

export interface Field {
  press?: string;
  stamp?: number;
  is_fixed?: boolean;
  is_draft?: boolean;
  is_refused?: boolean;
  note?: string;
  look?: string;
  verdict?: string;
  options?: Array<string>;
  low?: number;
  high?: number;
  step?: number;
  names?: Array<string>;
  lines?: number;
  example?: string;
  labels?: Record<string, string>;
  most?: number;
  most_files?: number;
  html?: string;
  dir?: string;
  kind: "phrase" | "line" | "sum" | "number" | "area" | "grid" | "select" | "choice" | "slider" | "files";
  name: string;
  label: string;
  value: string | number;
  is_field: true;
  htmls?: Array<string>;
}

export interface Row {
  kind: "row";
  blocks: Array<Text | Reply | Markup | Note | Button | Copy | Download | Page | Field | Row | Panel | Projector | Slide | Tree | FillInTable | import("./activity_run.js").Run>;
  look: string;
}

export interface Panel {
  kind: "panel";
  blocks: Array<Text | Reply | Markup | Note | Button | Copy | Download | Page | Field | Row | Panel | Projector | Slide | Tree | FillInTable | import("./activity_run.js").Run>;
  name: string;
  label: string;
}

export interface Projector {
  kind: "projector";
  blocks: Array<Text | Reply | Markup | Note | Button | Copy | Download | Page | Field | Row | Panel | Projector | Slide | Tree | FillInTable | import("./activity_run.js").Run>;
  shown: number;
}

export interface Slide {
  kind: "slide";
  blocks: Array<Text | Reply | Markup | Note | Button | Copy | Download | Page | Field | Row | Panel | Projector | Slide | Tree | FillInTable | import("./activity_run.js").Run>;
  label: string;
}

export interface Twig {
  html: string;
  chance: string | number;
  twigs: Array<Twig>;
}

export interface Tree {
  kind: "tree";
  label: string;
  blocks: Array<Field>;
  twigs: Array<Twig>;
}

export interface FillInTable {
  kind: "table";
  label: string;
  blocks: Array<Field>;
  dir: string;
  columns: Array<string>;
  rows: Array<[string, Array<string | number>]>;
}

export type Plain = Text | Reply | Markup | Note | Button | Copy | Download | Page;

export type Block = Text | Reply | Markup | Note | Button | Copy | Download | Page | Field | Row | Panel | Projector | Slide | Tree | FillInTable | import("./activity_run.js").Run;

export interface FormScene {
  kind: "form";
  title: string;
  blocks: Array<Text | Reply | Markup | Note | Button | Copy | Download | Page | Field | Row | Panel | Projector | Slide | Tree | FillInTable | import("./activity_run.js").Run>;
  stamp?: string;
  part?: string;
  student?: string;
  whose?: string;
}
