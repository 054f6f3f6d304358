// Written from cardmath.activity.calculator.scenes by `python -m tests.scene_types`.

export interface Key {
  name: string;
  label: string;
  card: import("./felt.js").Face | null;
  left: number;
}

export interface Keyed {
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
  form: import("./felt.js").EntryForm | null;
  keys: Array<Key>;
  actor: number | null;
  stickers: Array<number>;
  can_foul: boolean;
}

export interface CalculatorScene {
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
  form: import("./felt.js").EntryForm | null;
  keys: Array<Key>;
  actor: number | null;
  stickers: Array<number>;
  can_foul: boolean;
  odds: Array<import("./felt.js").Odds> | null;
  slow_odds: Array<import("./felt.js").Odds> | null;
  hint: import("./felt.js").Hint | null;
  steps: import("./felt.js").WorkedSteps | null;
  earlier_odds: Array<import("./felt.js").Odds>;
  kind: "calculator";
  can_undo: boolean;
  wants_odds: boolean;
  picks: import("./felt.js").Picks;
  text: string;
  has_links: boolean;
  offer: string | null;
  trouble: string | null;
}
