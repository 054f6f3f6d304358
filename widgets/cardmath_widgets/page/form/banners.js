// @ts-check
// What a form says under its blocks. Each message can be closed, and shows again when it is news.
import { closable, told } from "../drawing/closable.js";
import { h } from "../drawing/dom.js";

/** @import { Line, Scene } from "../types.js" */

export class Banners {
  /** The message that was closed in each place. @type {Record<string, string | undefined>} */
  #closed = {};
  #line;
  #redraw;

  /** @param {Line} line @param {() => void} redraw */
  constructor(line, redraw) {
    this.#line = line;
    this.#redraw = redraw;
  }

  /** Whether there was one to close. @param {Scene} scene */
  closeRefusal(scene) {
    const refusal = told(scene, scene.error);
    const isShown = Boolean(refusal) && this.#closed.error !== refusal;
    this.#closed.error = refusal;
    return isShown;
  }

  /** The live regions stay in the page, so that a screen reader hears what is put in them.
   * @param {Scene} scene */
  draw(scene) {
    const { error, notice, unsaved } = scene;
    const silence = this.#line.isSilent() ? this.#line.words.no_kernel : null;
    const troubles = [
      this.#one("silence", "cm-banner", silence),
      this.#one("error", "cm-banner", error, told(scene, error)),
      this.#one("unsaved", "cm-banner", unsaved),
    ];
    const news = this.#one("notice", "cm-warning", notice, told(scene, notice));
    return [
      h("div", { key: "notice", "aria-live": "polite" }, news),
      h("div", { key: "banner", role: "alert" }, troubles),
    ];
  }

  /** @param {string} key @param {string} look @param {Scene["error"]} words @param {string} [message] */
  #one(key, look, words, message) {
    const page = { closed: this.#closed, label: this.#line.words.close, redraw: this.#redraw };
    return closable(page, { key, class: look }, words, message);
  }
}
