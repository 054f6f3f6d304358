// Written from cardmath.activity.games.cambio.scenes by `python -m tests.scene_types`.

export type Mark = "looked" | "traded" | "new" | "wrong";

export interface CambioFace {
  label: string;
  rank: string;
  suit: string | null;
  is_red: boolean;
  worth: string;
  power: string | null;
}

export interface CambioSlot {
  slot: number;
  tag: string;
  label: string;
  is_empty: boolean;
  card: CambioFace | null;
  is_recalled: boolean;
  mark: "looked" | "traded" | "new" | "wrong" | null;
}

export interface CambioSeat {
  seat: number;
  name: string;
  label: string;
  is_mine: boolean;
  is_bot: boolean;
  is_turn: boolean;
  is_winner: boolean;
  badge: string | null;
  slots: Array<CambioSlot>;
}

export interface CambioFelt {
  prompt: string;
  seats: Array<CambioSeat>;
  phase: string;
  stock: number;
  top: CambioFace | null;
  drawn: CambioFace | null;
  is_holding: boolean;
}
