// @ts-check
// What is new in a scene that the player must not miss.

/** @import { State } from "./types.js" */

/** @param {State} state */
export const viewerOf = (state) => (state.kind === "table" ? (state.shown_to ?? null) : null);

/** @param {State} state */
export const raceOf = (state) => ("race" in state ? state.race : null);

/** @param {State} state */
const replayOf = (state) => ("replay" in state ? state.replay : null);

/** Whether the coach has something new to say: a review, a hint, or a verdict on a puzzle.
 * @param {State} last @param {State} state */
export function isCoachCalled(last, state) {
  if (last.kind !== "table" || state.kind !== "table") return false;
  const isAnotherTry = "practice" in state && state.version !== last.version;
  const isHintNew = Boolean(state.hint) && (!last.hint || isAnotherTry);
  return isHintNew || (Boolean(replayOf(state)?.review) && !replayOf(last));
}

/** What the felt is showing, and to whom. @param {State} state */
function subjectOf(state) {
  if (replayOf(state)) return "replay";
  return [viewerOf(state), state.over, "practice" in state && state.practice.heading].join();
}

/** Whether the cards now matter more than a tab that is open over them.
 * @param {State} last @param {State} state */
export function isFeltNeeded(last, state) {
  const race = raceOf(state);
  const isRaceNew = Boolean(race?.length) && race?.id !== raceOf(last)?.id;
  return isRaceNew || subjectOf(last) !== subjectOf(state);
}

/** What to scroll to, should the page have left that part of the table out of sight.
 * @param {State} last @param {State} state */
export function broughtUp(last, state) {
  if (state.error && state.error !== last.error) return ".cm-banner";
  const curtain = (/** @type {State} */ each) => "curtain" in each && each.curtain;
  return curtain(state) && !curtain(last) ? ".cm-curtain button" : null;
}

const READING_MS = 1500;

/** A message stays up for its few seconds, though a quick next press has cleared it. */
export function watchMessages() {
  let refusedAt = 0;
  /** @param {State | undefined} last @param {State} state */
  return (last, state) => {
    if (state.error && !last?.error) refusedAt = performance.now();
    if (last?.error && !state.error && performance.now() - refusedAt < READING_MS) {
      return { key: refusedAt, text: last.error };
    }
    return state.notice ? { key: `${state.notices} ${state.notice}`, text: state.notice } : null;
  };
}
