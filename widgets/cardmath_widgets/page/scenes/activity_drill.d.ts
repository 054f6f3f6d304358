// Written from cardmath.activity.drill_scenes by `python -m tests.scene_types`.

export interface TallyRow {
  label: string;
  count: string;
  text: string;
  share: number;
}

export interface Prose {
  markup: string;
  dir: string;
}

export interface DrillScene {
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
  tally: Array<TallyRow>;
  is_decided: boolean;
  repeats: string | null;
}

export interface LessonDrillScene {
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
  tally: Array<TallyRow>;
  is_decided: boolean;
  repeats: string | null;
  part: string;
  stamp: string;
  prose: Prose;
  how: string;
  trial: string | null;
  run: import("./activity_run.js").Run;
}
