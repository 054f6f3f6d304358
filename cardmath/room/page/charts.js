// @ts-check
// The board's pictures. Their axes run left to right in every language.
import { h } from "../shared/drawing/dom.js";
import { typed } from "./parts.js";

/** @import { Drawing } from "../shared/types.js" */
/** @import { Estimate, Results } from "./types.js" */

const [WIDTH, HEIGHT, TOP, BOTTOM] = [520, 270, 14, 238];
const STACKS = 20; // of predictions, along the axis
const LONG_LIST = 14;

const percent = (/** @type {number} */ share) => `${Math.round(1000 * share) / 10}%`;
const plain = (/** @type {number} */ mean) => String(mean).replace("-", "−");

/** @param {string} label @param {number} width @param {Drawing[]} shapes */
const chart = (label, width, ...shapes) =>
  h(
    "svg",
    { class: "rm-chart", viewBox: `0 0 ${width} ${HEIGHT}`, role: "img", "aria-label": label },
    shapes,
  );

/** @param {string} look @param {number[]} ends */
const line = (look, ...[x1, y1, x2, y2]) => h("line", { class: look, x1, y1, x2, y2 });

/** @param {number} x @param {number} y @param {string} words */
const text = (x, y, words, anchor = "middle") => h("text", { x, y, "text-anchor": anchor }, words);

/**
 * A dot for each prediction, stacked to the nearest twentieth of the axis.
 * @param {Results} shown @param {boolean} isWide
 */
export function predictionsChart(shown, isWide) {
  const { predictions = [], ticks = [], predicted: label } = shown;
  const [exact, write] = [shown.exact?.value, shown.is_mean ? plain : percent];
  const width = isWide ? 1.6 * WIDTH : WIDTH;
  const along = (/** @type {number} */ value) =>
    (value - ticks[0]) / (Math.max(...ticks) - ticks[0]);
  const x = (/** @type {number} */ share) => 30 + share * (width - 60);
  const places = predictions.map((value) => Math.round(along(value) * STACKS));
  const levels = places.map((place, index) => index - places.indexOf(place)); // they come sorted
  const size = Math.min(26, x(1 / STACKS) - x(0));
  const step = Math.min(size, (BOTTOM - TOP - size) / Math.max(1, ...levels));
  const dots = places.map((place, index) =>
    h("circle", {
      class: "rm-dot",
      cx: x(place / STACKS),
      cy: BOTTOM - size / 2 - levels[index] * step,
      r: 0.45 * size,
    }),
  );
  return chart(
    label,
    width,
    line("rm-axis", x(0), BOTTOM, x(1), BOTTOM),
    ticks.map((tick) => text(x(along(tick)), BOTTOM + 24, write(tick))),
    dots,
    exact !== undefined && line("rm-truth", x(along(exact)), TOP, x(along(exact)), BOTTOM),
  );
}

/**
 * The pooled estimate and its interval, against the number of trials on a scale of tens.
 * @param {Results} shown @param {string} label
 */
export function trailChart(shown, label) {
  const { trail = [], levels = [] } = shown;
  const [exact, write] = [shown.exact?.value, shown.is_mean ? plain : percent];
  const last = trail.at(-1);
  const from = Math.floor(Math.log10(trail[0]?.[0] ?? 1));
  const to = Math.max(from + 1, Math.ceil(Math.log10(last?.[0] ?? 100)));
  const [low, high] = [levels[0], Math.max(...levels)];
  const x = (/** @type {number} */ trials) =>
    62 + ((Math.log10(trials) - from) / (to - from)) * (WIDTH - 100);
  const y = (/** @type {number} */ share) =>
    BOTTOM - ((share - low) / (high - low)) * (BOTTOM - TOP);
  const points = (/** @type {number} */ column) =>
    trail.map((point) => `${x(point[0])},${y(point[column])}`);
  const tens = Array.from({ length: to - from + 1 }, (_, n) => 10 ** (from + n));
  return chart(
    label,
    WIDTH,
    levels.map((share) => [
      line("rm-grid", x(10 ** from), y(share), x(10 ** to), y(share)),
      text(54, y(share) + 6, write(share), "end"),
    ]),
    tens.map((trials) => text(x(trials), BOTTOM + 24, trials.toLocaleString("en"))),
    // An inner picture cuts off whatever runs past the axis.
    h(
      "svg",
      {
        key: "inside",
        y: TOP,
        width: WIDTH,
        height: BOTTOM - TOP,
        viewBox: `0 ${TOP} ${WIDTH} ${BOTTOM - TOP}`,
      },
      h("polyline", { class: "rm-band", points: [...points(3), ...points(2).reverse()].join(" ") }),
      h("polyline", { class: "rm-curve", points: points(1).join(" ") }),
    ),
    last && h("circle", { key: "now", class: "rm-dot", cx: x(last[0]), cy: y(last[1]), r: 7 }),
    exact !== undefined && line("rm-truth", x(10 ** from), y(exact), x(10 ** to), y(exact)),
  );
}

/** Each estimate as a dot in its interval. @param {Estimate[]} rows @param {number} [fair] gets a line */
export function intervals(rows, fair) {
  // Around a fair share, the scale reaches just past the farthest interval.
  const middle = fair ?? 0.5;
  const farthest = Math.max(...rows.flatMap(({ low, high }) => [middle - low, high - middle]));
  const reach = fair === undefined ? 0.5 : 1.1 * farthest;
  const long = (/** @type {number} */ share) => `${(50 * share) / reach}%`;
  const at = (/** @type {number} */ share) => long(share - middle + reach);
  const drawn = rows.map(({ label, value, low, high, text: share, range, count }, place) =>
    h(
      "li",
      {},
      h(
        "span",
        { title: count },
        fair !== undefined && `${place + 1}. `,
        typed(label),
        fair === undefined && h("small", {}, count),
      ),
      h(
        "div",
        { class: "rm-track", role: "img", "aria-label": range, title: range },
        fair !== undefined && h("u", { style: `left:${at(fair)}` }),
        h("s", { style: `left:${at(low)};width:${long(high - low)}` }),
        h("i", { style: `left:${at(value)}` }),
      ),
      h("b", {}, share),
    ),
  );
  return h("ol", { class: `rm-intervals ${rows.length > LONG_LIST ? "rm-long" : ""}` }, drawn);
}
