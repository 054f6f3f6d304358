import type { Drawing, Scene, Words } from "../types.js";

/** The fields of a table's, a drill's or a calculator's scene that are the same in every game. */
export interface TableScene extends Scene {
  game: string;
  over: boolean;
  flights: [from: string, to: string][];
  latest?: string;
  prompt?: string;
  tip?: string | null;
  trouble?: string | null;
  offer?: string | null;
  /** The seat whose private cards are showing, if any are. */
  shown_to?: number | null;
  /** A calculator keeps `Ui.local` in Python, since its screen may be a few taps behind. */
  picks?: Record<string, unknown>;
  repeat?: string | null;
  rematch?: { text: string } | null;
  race?: { id: number; length?: number | null } | null;
  racers?: [seat: number, name: string][];
  curtain?: string | null;
  replay?: object | null;
  /** While a past mistake is on the felt in place of the game. */
  practice?: PracticePanel;
  hint?: { verdict: string } | null;
  odds?: object[] | null;
  setup?: object;
  /** In a room, nobody undoes, saves or sets up a game. */
  is_strict?: boolean;
  /** A projector has no tool but the rules. */
  is_watching?: boolean;
}

export interface PracticePanel {
  /** Only where several people share the screen. */
  people: [seat: number, name: string, isChosen: boolean][];
  heading?: string;
  lines?: string[];
  is_answered?: boolean;
  can_go_on?: boolean;
}

export type SheetName = "setup" | "rules" | "options" | "steps" | "foul";

/** All that a felt or a panel is drawn from, and what its controls can do. */
export interface Ui {
  state: TableScene;
  words: Words;
  /** What has been picked towards a move. It is forgotten with each new version. */
  local: Record<string, unknown>;
  sheet: SheetName | null;
  /** For each banner, the message that the player has closed. */
  closed: Record<string, string | undefined>;
  /** The set-up as it is being edited. */
  form?: object;
  /** The last odds that came. They hold the place of the next ones. */
  odds?: object[];
  /** The number whose steps are open. */
  figure?: number;
  toast?: { key: string | number; text: string };
  send(type: string, details?: object): void;
  change(changes?: object): void;
  open(sheet: SheetName | null): void;
  play(action: string, seat?: number | null): void;
  showSteps(figure: number): void;
}

export interface Layout {
  tools?: Drawing;
  notes?: Drawing;
  main: Drawing;
  side: Drawing;
  showsErrors?: boolean;
}

/** What a game's index.js exports. `keypad` is given only by a calculator. */
export interface GameLook {
  felt(ui: Ui, moreButtons: Drawing, keypad?: (prompt: string) => Drawing): Drawing;
  face(card: object): Drawing;
}
