// @ts-check
// A table or a step of a lesson, drawn by the same code as in a notebook.
import { h } from "../shared/drawing/dom.js";
import { mount } from "../shared/page.js";
import { followStep } from "../shared/stepper.js";

/** @import { Listener, Scene } from "../shared/types.js" */
/** @import { Ui } from "./types.js" */

const BETWEEN_MOVES_MS = 60; // of a slider, which would otherwise pass the room's rate

/** Where it goes. `markup` tells `patch` to leave the inside alone. @param {string} place */
export const slot = (place) => h("div", { key: place, id: `rm-${place}`, markup: "" });

export class Slot {
  /** @type {Listener | undefined} */
  #listener;
  /** @type {{ element: Element, part?: string, unmount(): void } | undefined} */
  #mounted;
  /** @type {Scene | undefined} */
  #shown;
  #place;

  /** @param {"lesson" | "table"} place */
  constructor(place) {
    this.#place = place;
  }

  /** Call it after each drawing of the page. @param {Ui} ui */
  follow(ui) {
    const scene = ui.scenes[this.#place];
    const element = scene && document.getElementById(`rm-${this.#place}`);
    const part = this.#place === "lesson" ? ui.scenes.lesson?.part : undefined;
    if (this.#mounted && (this.#mounted.element !== element || this.#mounted.part !== part)) {
      this.#mounted.unmount();
      this.#mounted = this.#shown = undefined;
    }
    if (!scene || !element) return;
    this.#mounted ??= { element, part, unmount: this.#mount(ui, element, part) };
    if (scene !== this.#shown) this.#listener?.show(scene);
    this.#shown = scene;
    followStep();
  }

  /** @param {Ui} ui @param {Element} element @param {string | undefined} part */
  #mount(ui, element, part) {
    const answered = () => setTimeout(() => this.#listener?.answered(), BETWEEN_MOVES_MS);
    return mount(element, {
      words: ui.spoken.shared_words,
      send: (message) => ui.send(this.#place, message.type, { part, ...message }, answered),
      listen: (listener) => {
        this.#listener = listener;
        return () => {
          this.#listener = undefined;
        };
      },
    });
  }
}
