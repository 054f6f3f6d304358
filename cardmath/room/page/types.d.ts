// What the room's views are given. The scenes themselves are described in Python.
import type { Status } from "../shared/scenes/activity.js";
import type { ProjectorScene } from "../shared/scenes/room_board.js";
import type { ClassConsole, GroupConsole, PreviewScene } from "../shared/scenes/room_console.js";
import type { DeskScene } from "../shared/scenes/room_desk.js";
import type { Door, Friend, Heading, Returning, Student } from "../shared/scenes/room_group.js";
import type { OfficeScene } from "../shared/scenes/room_unit.js";
import type { Scene, Words } from "../shared/types.js";

export interface Spoken {
  language: string;
  direction: string;
  other: { code: string; name: string };
  words: Words;
  shared_words: Words;
  invite?: { code: string; address: string; link: string; qr: string } | null;
}

export type Console = Status & Heading & (GroupConsole | ClassConsole);
type Others = Status & Heading & (Door | Returning | Student | Friend | ProjectorScene);

/** By their places on the page. */
export interface Scenes {
  room?: Console | Others | null;
  office?: (Status & OfficeScene) | null;
  lesson?: (Status & (DeskScene | PreviewScene)) | null;
  table?: Scene | null;
}

/** What every view is given. */
export interface Ui {
  spoken: Spoken;
  words: Words;
  scenes: Scenes;
  /** What is open, picked or typed in this page alone. */
  local: Record<string, string>;
  change(local: Record<string, string>): void;
  send(to: keyof Scenes, type: string, details?: object, whenAnswered?: () => void): void;
}
