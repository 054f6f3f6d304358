// @ts-check
// What is new in a scene that the player must not miss.

/** @import { TableScene } from "./types.js" */

/**
 * On a phone the table is taller than the screen, so what a press brings up may be out of sight.
 * @param {TableScene} last
 * @param {TableScene} state
 * @param {{ isSheetOpen: boolean, hasSheetClosed: boolean }} sheets
 * @returns {string[]} selectors of what to scroll into view, in order
 */
export function broughtUp(last, state, { isSheetOpen, hasSheetClosed }) {
  const isUncovered = (last.curtain && !state.curtain) || (last.replay && !state.replay);
  if (state.error && state.error !== last.error) {
    return [isSheetOpen ? ".cm-sheet-error" : ".cm-banner"];
  }
  if (state.curtain && !last.curtain) return [".cm-curtain button"];
  const isOtherFelt =
    !state.practice !== !last.practice || state.practice?.heading !== last.practice?.heading;
  if (hasSheetClosed || isUncovered || isOtherFelt) return [".cm-own", ".cm-middle"];
  if (hintStage(state) > hintStage(last)) return [".cm-hint"];
  return state.replay && !last.replay ? [".cm-replay"] : [];
}

/**
 * 0 with no hint, 1 while the coach thinks, and 2 once it has answered.
 * @param {TableScene} state
 */
function hintStage(state) {
  return state.hint ? 2 : Number("hint" in (state.working ?? {}));
}

const READING_MS = 1500;

/** A message stays up for its few seconds, though a quick next press has cleared it. */
export function watchMessages() {
  let refusedAt = 0;
  /** @param {TableScene | undefined} last @param {TableScene} state */
  return (last, state) => {
    if (state.error && !last?.error) refusedAt = performance.now();
    if (last?.error && !state.error && performance.now() - refusedAt < READING_MS) {
      return { key: refusedAt, text: last.error };
    }
    return state.notice ? { key: `${state.notices} ${state.notice}`, text: state.notice } : null;
  };
}
