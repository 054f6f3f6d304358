// Written from cardmath.room.group_scenes by `python -m tests.scene_types`.

export interface Heading {
  title: string;
  is_ended: boolean;
  shelf: string;
}

export interface GameOnOffer {
  game: string;
  name: string;
}

export interface Door {
  kind: "door";
  is_removed: boolean;
  namesakes?: Array<string>;
  free_name?: string;
  waits_as?: string;
}

export interface Returning {
  kind: "returning";
  name: string;
}

export interface Student {
  kind: "student";
  name: string;
  is_paused: boolean;
  has_hand_up: boolean;
  result: string | null;
  tournament: import("./room_tournament.js").OwnPlace | null;
}

export interface Friend {
  kind: "friends";
  name: string;
  people: Array<string>;
  games: Array<GameOnOffer>;
  most_seats: number;
  is_seated: boolean;
}
