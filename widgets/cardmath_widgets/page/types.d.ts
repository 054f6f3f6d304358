// What passes between an activity and its page. `cardmath/activity/base.py` is the other end.

/** The fields that every scene has. On the site, Python's None may arrive as a missing key. */
export interface Scene {
  kind: "table" | "drill" | "calculator" | "form" | "lesson";
  title?: string;
  version: number;
  language: string;
  direction: "ltr" | "rtl";
  error?: string | null;
  notice?: string | null;
  notices?: number;
  unsaved?: string | null;
  working?: Record<string, number>;
  /** Milliseconds until the page should send a "tick". A host with its own timer leaves it out. */
  wake_in?: number | null;
  /** The scene was made ahead of time, and Python has not started yet. */
  is_early?: boolean;
}

export interface Message {
  type: string;
  [field: string]: unknown;
}

export type Words = Record<string, string>;

export interface Listener {
  /** Draw this scene. */
  show(scene: Scene): void;
  /** The activity has dealt with a message. Call it after `show`, once for each message. */
  answered(): void;
}

/** The way to one viewer's activity: Jupyter's comm, a Web Worker or a socket. */
export interface Transport {
  /** `cardmath.language.section("page")`, in the viewer's language. */
  words: Words;
  /** Milliseconds with no answer before the page shows `words.no_kernel`. Leave it out for never. */
  patience?: number;
  /** The address of a lesson's picture, by the name that a scene gives it. */
  picture?(name: string): string | undefined;
  send(message: Message): void;
  /** Give the listener the present scene, if there is one, and each later one. Returns "stop". */
  listen(listener: Listener): () => void;
}

/** What a view may ask of the link to its activity. */
export interface Line {
  words: Words;
  send(message: Message): void;
  isSilent(): boolean;
  /** While this is on, the bots wait. */
  pause(isPaused: boolean): void;
}

/** Something on the screen that shows one kind of scene. */
export interface View<Shown extends Scene = Scene> {
  show(scene: Shown): void;
  redraw(): void;
  answered(): void;
  close(): void;
}

export type OpenView = (parent: Element, line: Line, kind: Scene["kind"]) => View;

/** What `h` gives, or a piece of text. Whatever is false is not drawn. */
export type Drawing = object | string | number | false | null | undefined;
