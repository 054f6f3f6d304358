// The scenes that cardmath/room/ draws. A table's and a lesson's are in ../shared/types.d.ts.
import type { Scene, Words } from "../shared/types.js";

export interface Spoken {
  language: string;
  direction: string;
  other: { code: string; name: string };
  words: Words;
  shared_words: Words;
  invite?: { code: string; address: string; link: string; qr: string } | null;
}

type Common = Omit<Scene, "kind">;
export type Game = { game: string; name: string };

export interface MemberScene extends Common {
  kind: "door" | "student" | "friends";
  is_ended: boolean;
  is_removed?: boolean;
  name?: string;
  is_paused?: boolean;
  has_hand_up?: boolean;
  result?: string | null;
  people: string[];
  games: Game[];
  most_seats: number;
  is_seated?: boolean;
}

export interface LessonScene extends Scene {
  part: string;
  step: number;
  /** The number that the first step is shown with. */
  first: number;
  may_go_on: boolean;
  steps: { part: string; title: string; is_open: boolean }[];
}

export interface Estimate {
  label: string;
  value: number;
  low: number;
  high: number;
  text: string;
  range: string;
  count: string;
}

export type Mistake = { text: string; count: string; share: number; who: string[] };
export type Reason = {
  student: string;
  exercise: string;
  name: string;
  idea: string;
  text: string;
  is_quoted: boolean;
};
/** The trials so far, and the estimate with its interval. */
export type TrailPoint = [trials: number, value: number, low: number, high: number];

type Written = { text: string; html: string | null };

export interface Marks {
  columns: { label: string; title: string; worth: string }[];
  rows: {
    student: string;
    name: string;
    cells: { text: string; answer: string; is_right: boolean }[];
    total: string;
  }[];
  worth: string;
}

export interface Results {
  kind: "results";
  ask: Written;
  predicted: string;
  share_predicted: number;
  predictions?: number[];
  choices?: (Written & { before: number; after: number | null })[];
  is_mean: boolean;
  /** The axes of the predictions and of the trail. */
  ticks?: number[];
  levels?: number[];
  prose?: { markup: string; dir: string };
  decided_again?: string | null;
  capped?: string | null;
  trail?: TrailPoint[];
  pooled?: Estimate | null;
  real?: Estimate | null;
  exact?: { value: number; text: string };
}

export type Board =
  | Results
  | { kind: "invite" | "table" }
  | { kind: "questions" | "mistakes"; rows: Mistake[] }
  | { kind: "reasons"; rows: Reason[] }
  | { kind: "real"; rows: Estimate[] }
  | { kind: "tournament"; rows: Estimate[]; game: string | null };

export interface Student {
  id: string;
  name: string;
  is_here: boolean;
  place?: string;
  trials?: string | null;
  solved?: boolean[];
  is_stuck?: boolean;
  stuck_on?: string | null;
  is_damaged?: boolean;
  has_hand_up?: boolean;
}

export interface StaffScene extends Common {
  kind: "teacher" | "projector";
  board: Board;
  showing: string;
  head_count: string;
  students: Student[];
  tables: { what: string; title: string; people: string[]; state: string }[];
  games: Game[];
  most_seats: number;
  is_ended: boolean;
  damaged: string[];
  is_locked: boolean;
  hides_names: boolean;
  is_lesson?: boolean;
  is_paused?: boolean;
  boards?: string[];
  revealed?: number;
  doubts?: string;
  has_prediction?: boolean;
  first?: number;
  is_quiz_over?: boolean;
  marks?: Marks | null;
  steps?: { title: string; students: number; is_open: boolean; gives_value: boolean }[];
  mistakes?: Mistake[];
  reasons?: Reason[];
  file?: { name: string; data: string; stamp: number } | null;
}

export interface OfficeScene extends Common {
  kind: "office";
  lessons: { lesson: number; title: string; idea: string }[];
  groups: {
    code: string;
    title: string;
    opened: string;
    head_count: string;
    is_ended: boolean;
    is_lesson: boolean;
    damaged: string[];
  }[];
  damaged: string[];
  damaged_files: string[];
  network: {
    can_choose: boolean;
    shared: string;
    url: string;
    choices: { address: string; name: string }[];
    other_links: { address: string; label: string }[];
  };
  opened: string | null;
  most_bytes: number;
  suffixes: string;
}

/** By their places on the page. */
export interface Scenes {
  room?: MemberScene | StaffScene | null;
  office?: OfficeScene | null;
  lesson?: LessonScene | null;
  table?: Scene | null;
}

/** What every view is given. */
export interface Ui {
  spoken: Spoken;
  words: Words;
  scenes: Scenes;
  /** What is open, picked or typed in this page alone. */
  local: Record<string, string>;
  change(local: Record<string, string>): void;
  send(to: keyof Scenes, type: string, details?: object, whenAnswered?: () => void): void;
}
