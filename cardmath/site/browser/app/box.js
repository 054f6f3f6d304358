// @ts-check
// One table, calculator or part of a lesson on the page. The worker is its transport.
import { mount } from "./page/page.js";

/** @import { Listener, Message, Words } from "./page/types.js" */

/**
 * @param {Element} place It holds a line of waiting until the first scene comes.
 * @param {Words} words
 * @param {(message: Message) => void} send
 * @param {Record<string, string>} pictures A lesson's, by name.
 * @returns {Listener}
 */
export function openBox(place, words, send, pictures) {
  /** @type {Listener | undefined} */
  let box;
  /** @param {Listener} listener */
  function listen(listener) {
    box = listener;
    return () => {};
  }
  mount(place, { words, send, listen, picture: (name) => pictures[name] });
  return {
    show(scene) {
      place.querySelector(":scope > .cm-unopened")?.remove();
      box?.show(scene);
    },
    answered: () => box?.answered(),
  };
}
