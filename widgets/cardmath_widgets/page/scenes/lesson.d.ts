// Written from cardmath.activity.lesson.scenes by `python -m tests.scene_types`.

export type PartScene = import("./activity_form.js").FormScene | import("./activity_drill.js").LessonDrillScene;

export interface PartsScene {
  kind: "lesson";
  parts: Array<import("./activity_form.js").FormScene | import("./activity_drill.js").LessonDrillScene>;
  pressed: string | null;
  part?: string;
  title?: string;
}

export type BoxScene = import("./activity_form.js").FormScene | import("./activity_drill.js").LessonDrillScene | PartsScene;

export interface Step {
  part: string;
  title: string;
  is_open: boolean;
  is_done: boolean;
}

export interface Steps {
  steps: Array<Step>;
  step: number;
  first: number;
  why_shut: string;
  at_the_end: string;
}

export interface PlaceScene {
  steps: Array<Step>;
  step: number;
  first: number;
  why_shut: string;
  at_the_end: string;
  kind: "place";
  stamp: string;
  whose: string;
  students: Array<import("./activity_form.js").Button>;
}
