// @ts-check
// What is new in a scene that the player must not miss.

/** @import { State } from "./types.js" */

/** @param {State} state */
export const viewerOf = (state) => (state.kind === "table" ? (state.shown_to ?? null) : null);

/** @param {State} state */
export const raceOf = (state) => ("race" in state ? state.race : null);

/** @param {State} state */
const replayOf = (state) => ("replay" in state ? state.replay : null);

/** 0 with no hint, 1 while the coach thinks, and 2 once it has answered. @param {State} state */
const hintStage = (state) => ("hint" in state && state.hint ? 2 : Number("hint" in state.working));

/** Whether the coach has begun on a hint or a review. A calculator's coach is always at work.
 * @param {State} last @param {State} state */
export function isCoachCalled(last, state) {
  const isHintNew = hintStage(last) === 0 && hintStage(state) > 0;
  const isReviewNew = Boolean(replayOf(state)?.review) && !replayOf(last);
  return state.kind === "table" && (isHintNew || isReviewNew);
}

/** Whether the cards now matter more than a tab that is open over them.
 * @param {State} last @param {State} state */
export function isFeltNeeded(last, state) {
  /** @param {State} each */
  const subject = (each) =>
    [
      viewerOf(each),
      each.over,
      !replayOf(each),
      "practice" in each && each.practice.heading,
    ].join();
  const race = raceOf(state);
  return subject(last) !== subject(state) || Boolean(race?.length && race.id !== raceOf(last)?.id);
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
