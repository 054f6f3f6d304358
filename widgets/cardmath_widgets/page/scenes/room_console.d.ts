// Written from cardmath.room.console_scenes by `python -m tests.scene_types`.

export interface Player {
  name: string;
  is_here: boolean;
  id: string;
}

export interface TableRow {
  what: string;
  title: string;
  people: Array<string>;
  state: string;
}

export interface GroupConsole {
  kind: "teacher";
  is_paused: boolean;
  is_locked: boolean;
  hides_names: boolean;
  showing: string;
  board: import("./room_board.js").InviteBoard | import("./room_board.js").TableBoard | import("./room_board.js").ResultsBoard | import("./room_board.js").QuestionsBoard | import("./room_board.js").QuestionBoard | import("./room_board.js").MistakesBoard | import("./room_board.js").ReasonsBoard | import("./room_board.js").RealBoard | import("./room_tournament.js").TournamentBoard;
  head_count: string;
  students: Array<Player>;
  damaged: Array<string>;
  tables: Array<TableRow>;
  games: Array<import("./room_group.js").GameOnOffer>;
  most_seats: number;
  unit?: import("./room_unit.js").UnitScene;
}

export type Mark = "none" | "begun" | "done" | "right" | "helped" | "partly" | "wrong" | "stuck";

export interface GridRow {
  step: number | null;
  marks: Array<"none" | "begun" | "done" | "right" | "helped" | "partly" | "wrong" | "stuck">;
  earned: Array<string>;
  total: string;
  trials: string | null;
  stuck_on: string | null;
  has_hand_up: boolean;
  is_damaged: boolean;
}

export interface Exercise {
  name: string;
  label: string;
}

export interface Step {
  title: string;
  short_title: string;
  students: number;
  is_open: boolean;
  gives_value: boolean;
  exercises: Array<Exercise>;
}

export interface Fact {
  label: string;
  value: import("./room_board.js").Words;
  look: "plain" | "right" | "wrong";
}

export interface Sheet {
  title: string;
  problem: Array<import("./room_board.js").Words>;
  facts: Array<Fact>;
  steps?: string;
  exercise?: string;
  number?: number;
}

export interface Cell {
  student: string;
  step: number;
  sheets: Array<Sheet>;
}

export interface Preview {
  key: Array<Sheet>;
}

export interface Mistake {
  text: string;
  html: string | null;
  note: string;
  count: string;
  share: number;
  is_marked: boolean;
  exercise: string;
  mistake: string;
  who: Array<string>;
  student: string;
  example: import("./room_board.js").Example | null;
  is_sealed: boolean;
}

export interface Reason {
  text: string;
  idea: string;
  student: string;
  exercise: string;
  name: string;
  is_quoted: boolean;
}

export interface ClassConsole {
  kind: "teacher";
  is_paused: boolean;
  is_locked: boolean;
  hides_names: boolean;
  showing: string;
  board: import("./room_board.js").InviteBoard | import("./room_board.js").TableBoard | import("./room_board.js").ResultsBoard | import("./room_board.js").QuestionsBoard | import("./room_board.js").QuestionBoard | import("./room_board.js").MistakesBoard | import("./room_board.js").ReasonsBoard | import("./room_board.js").RealBoard | import("./room_tournament.js").TournamentBoard;
  head_count: string;
  students: Array<Player>;
  damaged: Array<string>;
  tables: Array<TableRow>;
  games: Array<import("./room_group.js").GameOnOffer>;
  most_seats: number;
  unit?: import("./room_unit.js").UnitScene;
  grid: Record<string, GridRow>;
  steps: Array<Step>;
  first: number;
  cell: Cell | null;
  boards: Array<string>;
  revealed: number;
  has_prediction: boolean;
  worth: string | null;
  is_quiz_over: boolean;
  doubts: string;
  mistakes: Array<Mistake>;
  reasons: Array<Reason>;
  file: import("./activity_form.js").Download | null;
}
