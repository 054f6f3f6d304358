// Written from cardmath.room.tournament_scenes by `python -m tests.scene_types`.

export interface Ranked {
  key: number;
  name: string;
  place: number;
  value: number;
  is_close: boolean;
  share: string;
  range: string;
}

export interface TournamentBoard {
  kind: "tournament";
  title: string;
  done: number | null;
  rows: Array<Ranked>;
  note: string;
  offers: Array<[string, string]>;
}

export interface OwnPlace {
  title: string;
  done: number | null;
  lines: Array<string>;
  podium: Array<Ranked>;
}
