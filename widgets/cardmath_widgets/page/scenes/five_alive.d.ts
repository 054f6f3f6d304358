// Written from cardmath.activity.games.five_alive.scenes by `python -m tests.scene_types`.

export interface FiveAliveFace {
  label: string;
  name: string;
  symbol: string;
  family: string;
  caption: string;
}

export interface HeldCard {
  label: string;
  name: string;
  symbol: string;
  family: string;
  caption: string;
  key: string;
}

export interface FiveAliveSeat {
  seat: number;
  name: string;
  label: string;
  is_mine: boolean;
  is_bot: boolean;
  is_turn: boolean;
  is_winner: boolean;
  size: number;
  holding: string;
  lives: number;
  most_lives: number;
  is_out: boolean;
  colour: string;
}

export interface FiveAliveFelt {
  prompt: string;
  seats: Array<FiveAliveSeat>;
  hand: Array<HeldCard>;
  is_private: boolean;
  total: number;
  limit: number;
  is_dangerous: boolean;
  clockwise: boolean;
  stock: number;
  top: FiveAliveFace | null;
}
