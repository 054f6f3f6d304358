// Written from cardmath.room.desk_scenes by `python -m tests.scene_types`.

export interface FormStep {
  kind: "form";
  title: string;
  blocks: Array<import("./activity_form.js").Text | import("./activity_form.js").Reply | import("./activity_form.js").Markup | import("./activity_form.js").Note | import("./activity_form.js").Button | import("./activity_form.js").Copy | import("./activity_form.js").Download | import("./activity_form.js").Page | import("./activity_form.js").Field | import("./activity_form.js").Row | import("./activity_form.js").Panel | import("./activity_form.js").Projector | import("./activity_form.js").Slide | import("./activity_form.js").Tree | import("./activity_form.js").FillInTable | import("./activity_run.js").Run>;
  stamp?: string;
  part?: string;
  student?: string;
  whose?: string;
  steps: Array<import("./lesson.js").Step>;
  step: number;
  first: number;
  why_shut: string;
  at_the_end: string;
}

export interface DrillStep {
  prompt: string;
  game: string;
  title: string;
  over: boolean;
  names: Array<string>;
  legal: Array<string>;
  log: Array<string>;
  latest: string;
  flights: Array<[string, string]>;
  moments: Array<import("./felt.js").Stamp | import("./felt.js").TurnedCard>;
  kind: "drill";
  tally: Array<import("./activity_drill.js").TallyRow>;
  is_decided: boolean;
  repeats: string | null;
  part: string;
  stamp: string;
  prose: import("./activity_drill.js").Prose;
  how: string;
  trial: string | null;
  run: import("./activity_run.js").Run;
  steps: Array<import("./lesson.js").Step>;
  step: number;
  first: number;
  why_shut: string;
  at_the_end: string;
}

export interface QuestionStep {
  kind: "lesson";
  parts: Array<import("./activity_form.js").FormScene | import("./activity_drill.js").LessonDrillScene>;
  pressed: string | null;
  part?: string;
  title?: string;
  steps: Array<import("./lesson.js").Step>;
  step: number;
  first: number;
  why_shut: string;
  at_the_end: string;
}

export type DeskScene = FormStep | DrillStep | QuestionStep;
