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

export interface FormPreview {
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
  key: Array<Sheet>;
}

export interface DrillPreview {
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
  key: Array<Sheet>;
}

export interface QuestionPreview {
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
  key: Array<Sheet>;
}

export type PreviewScene = FormPreview | DrillPreview | QuestionPreview;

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
  is_quiz_waiting: boolean;
  is_quiz_over: boolean;
  doubts: string;
  mistakes: Array<Mistake>;
  reasons: Array<Reason>;
  file: import("./activity_form.js").Download | null;
}
