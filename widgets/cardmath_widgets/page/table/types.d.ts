import type { IconName } from "../drawing/icons.js";
import type { Status } from "../scenes/activity.js";
import type { DrillScene, LessonDrillScene } from "../scenes/activity_drill.js";
import type { CalculatorScene } from "../scenes/calculator.js";
import type { Face, Moment, Picks } from "../scenes/felt.js";
import type { PracticeScene, SetupForm, TableScene } from "../scenes/table.js";
import type { Drawing, Words } from "../types.js";

export type TableState = Status & TableScene;
export type PracticeState = Status & PracticeScene;
export type CalculatorState = Status & CalculatorScene;
export type DrillState = Status & (DrillScene | LessonDrillScene);
/** Any scene that has a felt. */
export type State = TableState | PracticeState | CalculatorState | DrillState;

export type SheetName = "setup" | "rules" | "options" | "steps" | "foul";

/** What has been picked or typed towards a move. It is forgotten with each new version. */
export interface Local extends Picks {
  /** At a shared screen, a move in a race that waits to be told whose it is. */
  unclaimed?: string | null;
  percent?: number;
  copied?: string;
}

/** The moments of the last move, which are shown one after another. */
export interface Moments {
  readonly now: Moment | undefined;
  /** Those that have begun, `now` included. */
  readonly begun: Moment[];
  readonly coming: Moment[];
  /** It differs for each moment, so that one like the last is still seen to begin. */
  readonly serial: number;
  /** Whether cards are being turned over, so that the result must not be given away yet. */
  readonly isCounting: boolean;
  skipCounting(): void;
}

/** All that a felt or a panel is drawn from, and what its controls can do. */
export interface Ui<Shown extends State = State> {
  readonly state: Shown;
  words: Words;
  local: Local;
  moments: Moments;
  /** Whether there is room for the panels beside the felt. */
  isWide: boolean;
  /** The name of the tab that is open over a narrow felt. */
  tab: string | null;
  sheet: SheetName | null;
  /** For each banner, the message that the player has closed. */
  closed: Record<string, string | undefined>;
  /** The set-up as it is being edited. */
  form?: SetupForm;
  /** The number whose steps are open. */
  figure?: number;
  toast?: { key: string | number; text: string };
  send(type: string, details?: object): void;
  change(changes?: Local): void;
  open(sheet: SheetName | null): void;
  openTab(name: string | null): void;
  play(action: string, seat?: number): void;
  showSteps(figure: number): void;
}

/** Some panels. A wide table has them at its side, and a narrow one behind a button. */
export interface Tab {
  /** The tab named "odds" opens by itself for a hint or a review. */
  name: string;
  label: string;
  picture: IconName;
  /** Whether it holds something that the player is asked to do. */
  isCalling?: boolean;
  draw(): Drawing;
}

export interface Layout {
  /** In place of the scene's own title. */
  title?: string;
  tools?: Drawing;
  notes?: Drawing;
  main: Drawing;
  /** One or two. With these, the whole table fits the screen. */
  tabs?: Tab[];
  /** In place of tabs: panels that are always in sight, under the felt if it is narrow. */
  side?: Drawing;
  showsErrors?: boolean;
}

/** A calculator's keys, which are drawn with the prompt and in its place. */
export type Keypad = (prompt: string) => Drawing;

/** What a game's index.js exports. Each is given only that game's scenes and cards. */
export interface GameLook {
  felt(ui: Ui, moreButtons: Drawing, keypad?: Keypad): Drawing;
  face(card: Face): Drawing;
}
