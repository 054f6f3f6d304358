// @ts-check
// A call, a bust, a bomb and a win are each shown for a moment, and hands are turned over in turn.
// The scene is always the present one, so every control works meanwhile.
import { h } from "../drawing/dom.js";
import { icon } from "../drawing/icons.js";
import { prefersStillness } from "../drawing/motion.js";

/** @import { IconName } from "../drawing/icons.js" */
/** @import { Moment, Stamp } from "../scenes/felt.js" */
/** @import { State, Ui } from "./types.js" */

/** @type {Record<Stamp["kind"], { picture: IconName, ms: number }>} */
const STAMPS = {
  call: { picture: "star", ms: 1000 },
  bust: { picture: "broken", ms: 1300 },
  bomb: { picture: "bomb", ms: 1400 },
  go_out: { picture: "star", ms: 1400 },
  win: { picture: "crown", ms: 2200 },
};
const [CARD_MS, ALL_CARDS_MS, AFTER_A_HAND_MS] = [380, 4200, 450];
const CONFETTI = 28;

/** @param {Moment} moment */
const isTurn = (moment) => moment.kind === "turn";

/** @param {State} state */
const isEnding = (state) =>
  state.kind === "drill" ? state.is_decided : state.over && !("replay" in state && state.replay);

/** @param {() => void} redraw */
export function playMoments(redraw) {
  /** @type {Moment[]} */
  let queue = [];
  let at = 0;
  /** @type {number | undefined} */
  let timer;

  /** @param {Moment} moment */
  function duration(moment) {
    if (moment.kind !== "turn") return STAMPS[moment.kind].ms;
    const next = queue.at(at + 1);
    const endsHand = next?.kind !== "turn" || next.seat !== moment.seat;
    const share = ALL_CARDS_MS / queue.filter(isTurn).length;
    return Math.min(CARD_MS, share) + (endsHand ? AFTER_A_HAND_MS : 0);
  }

  /** @param {number} index */
  function begin(index) {
    clearTimeout(timer);
    at = index;
    const now = queue.at(at);
    Object.assign(moments, {
      now,
      begun: queue.slice(0, at + 1),
      coming: queue.slice(at + 1),
      serial: moments.serial + 1,
      isCounting: queue.slice(at).some(isTurn),
    });
    if (now) timer = setTimeout(() => goTo(at + 1), duration(now));
  }

  /** @param {number} index */
  function goTo(index) {
    begin(index);
    redraw();
  }

  /** @param {Moment[]} next */
  function start(next) {
    queue = prefersStillness() ? next.filter((moment) => !isTurn(moment)) : next;
    begin(0);
  }

  /** @type {Ui["moments"]} */
  const moments = {
    now: undefined,
    begun: [],
    coming: [],
    serial: 0,
    isCounting: false,
    skipCounting: () => moments.isCounting && goTo(queue.findLastIndex(isTurn) + 1),
  };

  return {
    moments,
    /** Take in a scene of a new version. @param {State} last @param {State} scene */
    follow(last, scene) {
      // A stamp outlasts the next move. An ending is shown once, and goes when its cards do.
      const isNews = isEnding(last) ? !isEnding(scene) : scene.moments.length > 0;
      if (isNews) start(scene.moments);
    },
    stop: () => clearTimeout(timer),
  };
}

/** The word across the table. A screen reader gets the same news from the log's line.
 * @param {Ui} ui */
export function stamp({ moments: { now, serial } }) {
  if (!now || now.kind === "turn") return null;
  const { picture, ms } = STAMPS[now.kind];
  const piece = (/** @type {number} */ n) => h("i", { style: `--n:${n};--far:${(n * 7) % 5}` });
  return h(
    "div",
    {
      key: `stamp ${serial}`,
      class: `cm-stamp cm-stamp-${now.kind}`,
      style: `--lasts:${ms}ms`,
      "aria-hidden": "true",
    },
    now.kind === "win" && [...Array(CONFETTI).keys()].map(piece),
    h("b", {}, icon(picture), h("bdi", {}, now.text)),
  );
}
