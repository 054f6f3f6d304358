// @ts-check
// The board: what the teacher shows to the whole class. It grows with the space that it is given.
import { classes, fill, h } from "../shared/drawing/dom.js";
import { written } from "../shared/drawing/written.js";
import { intervals, predictionsChart, trailChart } from "./charts.js";
import { chips, meter, names, typed } from "./parts.js";
import { slot } from "./slots.js";

/** @import { Drawing } from "../shared/types.js" */
/** @import { Estimate, Mistake, Reason, Results, StaffScene, Ui } from "./types.js" */

/** @param {Ui} ui @param {StaffScene} scene */
export function board(ui, scene) {
  if (scene.board.kind === "table")
    return h("div", { key: "board", class: "rm-watching" }, slot("table"));
  const { words, spoken } = ui;
  const corner =
    scene.board.kind !== "invite" &&
    !scene.is_ended &&
    h("span", {}, words.code, " ", h("b", {}, spoken.invite?.code));
  return h(
    "div",
    { key: "board", class: "rm-board-frame" },
    h(
      "div",
      { class: "rm-board", "data-board": scene.board.kind },
      h(
        "div",
        { class: "rm-board-top" },
        h("span", {}, scene.title),
        scene.is_paused && h("b", {}, words.pause),
        corner,
      ),
      content(ui, scene),
    ),
  );
}

/** @param {Ui} ui @param {StaffScene} scene @returns {Drawing} */
function content(ui, scene) {
  const { words } = ui;
  const shown = scene.board;
  const heading = h("h3", {}, words[`board_${shown.kind}`]);
  const note = (/** @type {string} */ text) => h("p", { class: "rm-fine" }, text);
  switch (shown.kind) {
    case "results":
      return results(ui, shown);
    case "questions":
      return [
        heading,
        h("div", { class: classes("", { "rm-long": shown.rows.length > 5 }) }, bars(shown.rows)),
      ];
    case "mistakes":
      return [heading, mistakeList(ui, shown.rows)];
    case "reasons":
      return [heading, reasonList(shown.rows, words.none_quoted)];
    case "real":
      return [
        heading,
        intervals(shown.rows),
        note(shown.rows.length ? words.about_real : words.no_real),
      ];
    case "tournament":
      if (!shown.game) return [heading, note(words.no_tournament)];
      return [
        h("h3", {}, fill(words.tournament_of, { name: shown.game })),
        intervals(shown.rows, 0.5),
        note(words.about_tournament),
      ];
    default:
      return invitation(ui, scene);
  }
}

/** @param {Ui} ui @param {StaffScene} scene */
function invitation({ words, spoken: { invite } }, scene) {
  if (scene.is_ended) return h("div", { class: "rm-waiting" }, h("p", {}, words.board_ended));
  if (!invite) return null;
  const address = invite.address.replace(/^http:\/\//, "").replace(/\/$/, "");
  return [
    h(
      "div",
      { class: "rm-invite" },
      h(
        "div",
        {},
        h("p", {}, words.go_to),
        h("p", { class: "rm-address" }, h("bdi", { dir: "ltr" }, address)),
        h("p", {}, words.type_code),
        h("p", { class: "rm-code" }, h("bdi", { dir: "ltr" }, invite.code)),
      ),
      h("img", { src: invite.qr, alt: words.qr }),
    ),
    h("p", { class: "rm-fine" }, scene.head_count),
    chips(scene.students),
  ];
}

/** @param {Ui} ui @param {Results} shown */
function results({ words }, shown) {
  const { predictions, choices = [], trail, pooled, real, exact } = shown;
  const ask = h("h3", {}, written(shown.ask.text, shown.ask.html));
  if (!predictions && !trail) {
    return [
      ask,
      h("div", { class: "rm-waiting" }, h("p", {}, shown.predicted), meter(shown.share_predicted)),
    ];
  }
  /** @param {string} title @param {Drawing[]} inside */
  const figure = (title, ...inside) =>
    h("figure", { key: title }, h("figcaption", {}, title), inside);
  const votes = choices.map(({ text, html, before, after }) =>
    h(
      "li",
      {},
      written(text, html),
      " ",
      h("b", {}, after === null ? before : fill(words.before_and_after, { before, after })),
    ),
  );
  return [
    ask,
    h(
      "div",
      { class: classes("rm-figures", { "rm-single": !trail || !predictions }) },
      predictions &&
        figure(
          shown.predicted,
          predictionsChart(shown, !trail),
          h("ul", { class: "rm-chips" }, votes),
          shown.decided_again && h("p", { class: "rm-fine" }, shown.decided_again),
        ),
      trail &&
        figure(
          words.trail,
          trailChart(shown, words.trail),
          shown.capped && h("p", { class: "rm-fine" }, shown.capped),
        ),
    ),
    h(
      "div",
      { class: "rm-numbers" },
      trail && !pooled && h("p", {}, words.no_trials),
      pooled && number(pooled, pooled.label, "rm-pooled"),
      exact &&
        h(
          "p",
          { class: "rm-exact" },
          h("span", {}, words.exact),
          h("b", {}, h("bdi", { dir: "ltr" }, exact.text)),
        ),
      real && number(real, `${words.board_real}: ${real.label}`, "rm-real"),
    ),
    shown.prose && h("div", { key: "prose", class: "rm-prose", ...shown.prose }),
  ];
}

/** @param {Estimate} estimate @param {string} label @param {string} look */
function number({ text, range, count }, label, look) {
  const detail = h("span", {}, count, " · ", h("bdi", { dir: "ltr" }, range));
  return h(
    "p",
    { key: look, class: look },
    h("span", {}, label),
    h("b", {}, h("bdi", { dir: "ltr" }, text)),
    detail,
  );
}

/** @param {Ui} ui @param {Mistake[]} mistakes */
export function mistakeList({ words }, mistakes) {
  if (!mistakes.length) return h("p", { class: "rm-fine" }, words.no_mistakes);
  return bars(mistakes);
}

/** @param {Mistake[]} counts */
function bars(counts) {
  const rows = counts.map(({ text, count, share, who }) =>
    h(
      "li",
      {},
      h("strong", {}, text),
      meter(share),
      h("span", { class: "rm-fine" }, count, who.length > 0 && ": ", names(who)),
    ),
  );
  return h("ul", { class: "rm-mistakes" }, rows);
}

/** @param {Reason[]} reasons @param {string} ifNone @param {(reason: Reason) => Drawing} control */
export function reasonList(reasons, ifNone, control = () => null) {
  if (!reasons.length) return h("p", { class: "rm-fine" }, ifNone);
  const rows = reasons.map((reason) =>
    h(
      "li",
      { key: `${reason.student} ${reason.exercise}` },
      h(
        "div",
        { class: "rm-grow" },
        h("p", { dir: "auto" }, reason.text),
        h("span", { class: "rm-fine" }, typed(reason.name), " · ", reason.idea),
      ),
      control(reason),
    ),
  );
  return h("ul", { class: "rm-reasons", tabindex: 0 }, rows);
}
