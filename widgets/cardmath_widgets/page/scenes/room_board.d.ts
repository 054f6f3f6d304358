// Written from cardmath.room.board_scenes by `python -m tests.scene_types`.

export interface Words {
  text: string;
  html: string | null;
}

export interface Person {
  name: string;
  is_here: boolean;
}

export interface InviteBoard {
  kind: "invite";
  head_count: string;
  people: Array<Person>;
}

export interface TableBoard {
  kind: "table";
}

export interface Share {
  label: string;
  text: string;
  range: string;
  count: string;
}

export interface Choice {
  text: string;
  html: string | null;
  before: number;
  after: number | null;
}

export interface Exact {
  value: number;
  text: string;
}

export interface ResultsBoard {
  kind: "results";
  ask: Words;
  predicted: string;
  share_predicted: number;
  predictions?: string;
  choices?: Array<Choice>;
  decided_again?: string;
  trail?: string;
  capped?: string;
  pooled?: Share;
  real?: Share;
  prose?: string;
  exact?: Exact;
}

export interface Bar {
  text: string;
  html: string | null;
  note: string;
  count: string;
  share: number;
  is_marked: boolean;
}

export interface QuestionsBoard {
  kind: "questions";
  rows: Array<Bar>;
}

export interface Answer {
  text: string;
  count: number;
  is_to_this: boolean;
}

export interface Answers {
  label: string;
  verdict: "hidden" | "right" | "wrong";
  answers: Array<Answer>;
}

export type View = "answers" | "figure" | "arguments";

export interface QuestionBoard {
  kind: "question";
  exercise: string;
  title: string;
  problem: Array<Words>;
  has_others: boolean;
  key: string | null;
  answered: string;
  note: string;
  view: "answers" | "figure" | "arguments";
  views: Array<"answers" | "figure" | "arguments">;
  is_sealed: boolean;
  groups: Array<Answers>;
  figure: string;
  arguments: Array<Bar>;
}

export interface Example {
  problem: Array<Words>;
  answer: Words;
}

export interface MistakesBoard {
  kind: "mistakes";
  rows: Array<Bar>;
  example: Example | null;
}

export interface Quote {
  text: string;
  idea: string;
}

export interface ReasonsBoard {
  kind: "reasons";
  rows: Array<Quote>;
}

export interface RealBoard {
  kind: "real";
  chart: string;
}

export type Board = InviteBoard | TableBoard | ResultsBoard | QuestionsBoard | QuestionBoard | MistakesBoard | ReasonsBoard | RealBoard | import("./room_tournament.js").TournamentBoard;

export interface ProjectorScene {
  kind: "projector";
  is_paused: boolean;
  board: InviteBoard | TableBoard | ResultsBoard | QuestionsBoard | QuestionBoard | MistakesBoard | ReasonsBoard | RealBoard | import("./room_tournament.js").TournamentBoard;
}
