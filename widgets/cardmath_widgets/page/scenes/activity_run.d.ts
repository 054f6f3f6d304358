// Written from cardmath.activity.run_scenes by `python -m tests.scene_types`.

export type Look = "bag" | "deck" | "ball" | "card" | "coin" | "die" | "wheel" | "word" | "hit" | "miss";

export interface Piece {
  look: "bag" | "deck" | "ball" | "card" | "coin" | "die" | "wheel" | "word" | "hit" | "miss";
  name: string;
  mark?: string;
  paint?: string;
  turn?: number;
  face?: import("./felt.js").Face;
}

export interface Run {
  kind: "run";
  whose: string;
  source: Piece;
  sectors: Array<[string, number]>;
  pieces: Array<Piece>;
  recent: Array<[Array<number>, number]>;
  strip: string;
  trials: number;
  score: number;
  is_mean: boolean;
  chart: string;
  until: number;
  trial: string;
  counted: string;
  verdicts: [string, string];
  summary: string;
}
