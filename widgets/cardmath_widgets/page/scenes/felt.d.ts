// Written from cardmath.activity.felt.scenes by `python -m tests.scene_types`.

export type Switch = "timed" | "reminders";

export interface Face {
  label: string;
}

export interface Plate {
  seat: number;
  name: string;
  label: string;
  is_mine: boolean;
  is_bot: boolean;
  is_turn: boolean;
  is_winner: boolean;
}

export interface Felt {
  prompt: string;
}

export interface Stamp {
  kind: "call" | "bust" | "bomb" | "go_out" | "win";
  text: string;
  seats: Array<number>;
}

export interface TurnedCard {
  kind: "turn";
  seat: number;
  slot: number;
  sum: string;
  badge: string;
}

export type Moment = Stamp | TurnedCard;

export interface Board {
  prompt: string;
  game: string;
  title: string;
  over: boolean;
  names: Array<string>;
  legal: Array<string>;
  log: Array<string>;
  latest: string;
  flights: Array<[string, string]>;
  moments: Array<Stamp | TurnedCard>;
}

export interface Picks {
  wantsTrade?: boolean;
  picked?: string | null;
}

export interface LegendCard {
  card: Face;
  text: string;
}

export interface Legend {
  lines: Array<string>;
  cards: Array<LegendCard>;
}

export interface OddsFigure {
  id: number;
  text: string;
  share: number | null;
  method: string;
}

export interface OddsRow {
  label: string;
  figures: Array<OddsFigure>;
}

export interface Odds {
  title: string;
  rows: Array<OddsRow>;
}

export interface HintOption {
  label: string;
  text: string;
  range: string;
  tags: Array<string>;
  is_good: boolean;
}

export interface ReasonPiece {
  text: string;
  id?: number;
}

export interface Hint {
  action: string;
  options: Array<HintOption>;
  verdict: string;
  reason: Array<ReasonPiece>;
  note: string | null;
}

export interface WorkedSteps {
  figure: number;
  markup: string;
}

export interface Made {
  odds: Array<Odds> | null;
  slow_odds: Array<Odds> | null;
  hint: Hint | null;
  steps: WorkedSteps | null;
}

export interface Help {
  odds: Array<Odds> | null;
  slow_odds: Array<Odds> | null;
  hint: Hint | null;
  steps: WorkedSteps | null;
  earlier_odds: Array<Odds>;
}

export interface EnteredCard {
  name: string;
  card: Face | null;
  is_chosen: boolean;
}

export interface EntryPile {
  id: string;
  label: string;
  is_chosen: boolean;
  has_slots: boolean;
  cards: Array<EnteredCard>;
}

export interface EntryNumber {
  id: string;
  label: string;
  value: number;
  is_main: boolean;
  range: [number, number];
  words: Array<string>;
}

export interface EntryForm {
  piles: Array<EntryPile>;
  numbers: Array<EntryNumber>;
}
