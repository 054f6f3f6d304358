// @ts-check
// A student's trials, played one by one. Python has already run them: this only sets their pace.
import { fill, h, patch } from "../drawing/dom.js";
import { drawPiece } from "./pieces.js";

/** @import { Run } from "../scenes/activity_run.js" */

const TAG = "cardmath-run";
const STRIP = 100;
// The first of a batch are slow enough to follow, and a hundred take about five seconds.
const [FIRST_MS, FASTEST_MS, SPEEDING] = [800, 26, 0.72];
const STILL_MS = 340; // the pieces change no more often than this, so that nothing flashes

/** The element keeps its own pace, whenever the page round it is drawn.
 * @param {Run} run @param {string} [game] whose cards it turns */
export function trialRun(run, game = "") {
  return h(TAG, { key: "run", markup: "", "data-run": JSON.stringify([run, game]) });
}

class Player extends HTMLElement {
  static observedAttributes = ["data-run"];
  /** @type {Run | undefined} */
  #run;
  #game = "";
  #counted = 0; // the trials that the count and the plot have reached
  #staged = 0; // the trial whose pieces are on show
  #stagedAt = 0;
  #pause = 0; // after the last trial, or 0 when nothing is playing
  #isLive = false; // the pieces on show have just come out, and were not found there

  /** @param {string} _name @param {string | null} _before @param {string} data */
  attributeChangedCallback(_name, _before, data) {
    /** @type {[Run, string]} */
    const [run, game] = JSON.parse(data);
    const isNews = run.whose === this.#run?.whose && run.trials >= this.#counted;
    [this.#run, this.#game] = [run, game];
    if (!isNews || matchMedia("(prefers-reduced-motion: reduce)").matches) {
      [this.#counted, this.#staged, this.#isLive] = [run.trials, run.trials, false];
    }
    if (!this.#pause) this.#next();
  }

  #next() {
    const run = this.#run;
    if (!run) return;
    if (this.#counted < run.trials && this.isConnected) {
      this.#counted = Math.max(this.#counted + 1, run.trials - run.recent.length + 1);
      this.#pause = this.#pause ? Math.max(FASTEST_MS, this.#pause * SPEEDING) : FIRST_MS;
      const isDue = performance.now() - this.#stagedAt > STILL_MS || this.#pause === FIRST_MS;
      if (isDue || this.#counted === run.trials) {
        [this.#staged, this.#stagedAt, this.#isLive] = [this.#counted, performance.now(), true];
      }
      // A single trial leaves nothing to wait for, so the next press is played at once.
      if (this.#counted < run.trials) setTimeout(() => this.#next(), this.#pause);
    } else [this.#counted, this.#staged] = [run.trials, run.trials];
    const isSlow = this.#pause > STILL_MS || this.#counted === run.trials;
    if (this.#counted >= run.trials) this.#pause = 0;
    this.toggleAttribute("data-playing", this.#pause > 0);
    this.style.setProperty("--reached", String(this.#counted / run.until));
    const summary = h("p", { class: "cm-fine", markup: run.summary });
    patch(this, [
      h("div", { "aria-hidden": "true" }, this.#stage(run, isSlow), tally(run, this.#counted)),
      h("div", { class: "cm-run-chart", markup: run.chart }),
      h("div", { role: "status" }, !this.#pause && run.summary && summary),
    ]);
  }

  /** @param {Run} run @param {boolean} isSlow */
  #stage(run, isSlow) {
    const [places, score] = run.recent.at(this.#staged - run.trials - 1) ?? [[], 0];
    const pieces = places.map((at, place) => drawPiece(run.pieces[at], run, this.#game, place));
    const hasSource = ["bag", "deck"].includes(run.source.look) || !pieces.length;
    const verdict = run.is_mean
      ? h("bdi", { dir: "ltr" }, rounded(score))
      : [h("b", {}, score ? "✓" : "✗"), h("bdi", { markup: run.verdicts[score ? 1 : 0] })];
    const size = pieces.length > 6 ? "small" : pieces.length > 3 && "middling";
    const beat = this.#isLive ? (isSlow ? 1 : 0.2) : 0;
    return h(
      "div",
      {
        key: this.#staged,
        class: "cm-run-stage",
        style: `--beat:${beat}s;--count:${pieces.length}`,
      },
      h("span", {}, pieces.length > 0 && fill(run.trial, { number: this.#staged })),
      h(
        "div",
        { class: "cm-run-pieces", "data-size": size },
        hasSource && h("div", { class: "cm-source" }, drawPiece(run.source, run, this.#game, 0)),
        h("div", { class: "cm-came-out" }, pieces),
      ),
      pieces.length > 0 &&
        h("div", { class: "cm-run-verdict", "data-hit": !run.is_mean && score > 0 && "" }, verdict),
    );
  }
}

/** The count after this many trials, with a dot for each trial of the present hundred.
 * @param {Run} run @param {number} counted */
function tally(run, counted) {
  const later = run.recent.slice(run.recent.length - (run.trials - counted));
  const score = later.reduce((left, [, each]) => left - each, run.score);
  const share = run.is_mean ? rounded(score / counted) : `${Math.round((100 * score) / counted)}%`;
  const first = Math.max(0, Math.ceil(counted / STRIP) - 1) * STRIP;
  const dots = Array.from({ length: run.is_mean ? 0 : STRIP }, (_, place) => {
    const result = first + place < counted && run.strip.at(first + place - run.trials);
    return h("i", { "data-result": result });
  });
  return h(
    "div",
    { class: "cm-run-tally" },
    h("bdi", { markup: run.counted }),
    h("span", { dir: "ltr" }, counted > 0 && [`${rounded(score)} / ${counted}`, h("b", {}, share)]),
    h("div", { class: "cm-strip", dir: "ltr" }, dots),
  );
}

/** @param {number} number */
const rounded = (number) => String(Number(number.toFixed(2)) + 0).replace("-", "−");

// A notebook may load the page's script more than once.
if (!customElements.get(TAG)) customElements.define(TAG, Player);
