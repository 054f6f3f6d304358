// Written from cardmath.activity.scenes by `python -m tests.scene_types`.

export interface Status {
  version: number;
  language: string;
  direction: "ltr" | "rtl";
  error: string | null;
  notice: string | null;
  notices: number;
  unsaved: string | null;
  working: Record<string, number>;
  wake_in?: number | null;
  ticks?: number;
  is_early?: boolean;
}
