// Written from cardmath.activity.table.scenes by `python -m tests.scene_types`.

export interface ShownOptions {
  odds: string;
  reminders: boolean;
  timed: boolean;
}

export interface SetupSeat {
  name: string;
  kind: string;
  colour: string;
}

export interface SetupForm {
  seats: Array<SetupSeat>;
  most: number;
  first: number;
  rules: Record<string, boolean | number>;
  colours: Array<string>;
  seed: string;
}

export interface Calibration {
  points: Array<[number, number, number]>;
  chart: string;
}

export interface RaceClock {
  id: number;
  length: number | null;
}

export interface ReviewPanel {
  title: string;
  chart: string;
  mistakes: Array<number>;
  summary: string;
  note: string;
}

export interface ReplayPanel {
  at: number;
  moves: number;
  seat: number;
  seats: Array<[number, string]>;
  review: ReviewPanel | null;
  can_play: boolean;
  is_former: boolean;
}

export interface RematchNote {
  text: string;
  same: boolean;
  is_willing: boolean;
}

export interface Playing {
  race: RaceClock | null;
  racers: Array<[number, string]>;
  curtain: string | null;
  is_holding_look: boolean;
  guess: string | null;
  guessed: string | null;
}

export interface Seated {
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
  odds: Array<import("./felt.js").Odds> | null;
  slow_odds: Array<import("./felt.js").Odds> | null;
  hint: import("./felt.js").Hint | null;
  steps: import("./felt.js").WorkedSteps | null;
  earlier_odds: Array<import("./felt.js").Odds>;
  kind: "table";
  shown_to: number | null;
  legend: import("./felt.js").Legend;
  wants_odds: boolean;
}

export interface TableScene {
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
  odds: Array<import("./felt.js").Odds> | null;
  slow_odds: Array<import("./felt.js").Odds> | null;
  hint: import("./felt.js").Hint | null;
  steps: import("./felt.js").WorkedSteps | null;
  earlier_odds: Array<import("./felt.js").Odds>;
  kind: "table";
  shown_to: number | null;
  legend: import("./felt.js").Legend;
  wants_odds: boolean;
  race: RaceClock | null;
  racers: Array<[number, string]>;
  curtain: string | null;
  is_holding_look: boolean;
  guess: string | null;
  guessed: string | null;
  replay: ReplayPanel | null;
  repeat: string | null;
  options: ShownOptions;
  switches: Array<"timed" | "reminders">;
  setup: SetupForm | null;
  score: Array<[string, string]>;
  seed: string | null;
  offer: string | null;
  aside: Array<string>;
  saves: Array<string>;
  tip: string | null;
  calibration: Calibration;
  is_strict: boolean;
  is_away: boolean;
  can_undo: boolean;
  can_hint: boolean;
  can_replay: boolean;
  can_skip: boolean;
  can_foul: boolean;
  can_guide: boolean;
  can_practise: boolean;
  is_watching: boolean;
  rematch: RematchNote | null;
}

export interface PracticePanel {
  people: Array<[number, string, boolean]>;
  heading: string | null;
  lines: Array<string>;
  is_answered: boolean;
  can_go_on: boolean;
}

export interface PracticeScene {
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
  odds: Array<import("./felt.js").Odds> | null;
  slow_odds: Array<import("./felt.js").Odds> | null;
  hint: import("./felt.js").Hint | null;
  steps: import("./felt.js").WorkedSteps | null;
  earlier_odds: Array<import("./felt.js").Odds>;
  kind: "table";
  shown_to: number | null;
  legend: import("./felt.js").Legend;
  wants_odds: boolean;
  practice: PracticePanel;
}
