// Written from cardmath.room.unit_scenes by `python -m tests.scene_types`.

export interface CourseLesson {
  lesson: number;
  title: string;
  idea: string;
}

export interface LessonRow {
  serial: number;
  title: string;
  label: string;
  day: string;
  took_part: string;
  is_current: boolean;
}

export interface Claim {
  device: string;
  name: string;
  doubt: string | null;
}

export interface UnitScene {
  name: string;
  lessons: Array<LessonRow>;
  students: Array<[string, Array<string>]>;
  next_lesson: number;
  has_tables: boolean;
  claims: Array<Claim>;
}

export interface ListedGroup {
  code: string;
  title: string;
  about: Array<string>;
  damaged: Array<string>;
}

export interface Reach {
  can_choose: boolean;
  shared: string;
  url: string;
  choices: Array<Record<string, string>>;
  other_links: Array<Record<string, string>>;
}

export interface OfficeScene {
  kind: "office";
  lessons: Array<CourseLesson>;
  most_bytes: number;
  suffixes: string;
  groups: Array<ListedGroup>;
  damaged: Array<string>;
  damaged_files: Array<string>;
  network: Reach;
  opened: string | null;
}
