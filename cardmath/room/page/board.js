// @ts-check
// The board: what the teacher shows to the whole class. It grows with the space that it is given.
import { classes, fill, h } from "../shared/drawing/dom.js";
import { written } from "../shared/drawing/written.js";
import { chips, meter, wording } from "./parts.js";
import { slot } from "./slots.js";
import { tournamentBoard } from "./tournament.js";

/** @import { Drawing } from "../shared/types.js" */
/** @import * as Shown from "../shared/scenes/room_board.js" */
/** @import { Heading } from "../shared/scenes/room_group.js" */
/** @import { Ui } from "./types.js" */

const LONG_LIST = 6;
const [SMALLEST, SHRINK] = [0.4, 0.94];

/** A teacher's own words may be of any length, so whatever overflows is set smaller. */
function fit() {
  for (const box of document.querySelectorAll(".rm-fit")) {
    if (!(box instanceof HTMLElement)) continue;
    for (let size = 1; size > SMALLEST; size *= SHRINK) {
      box.style.setProperty("--fit", String(size));
      if (box.scrollHeight <= box.clientHeight + 1 && box.scrollWidth <= box.clientWidth + 1) break;
    }
  }
}
addEventListener("resize", fit);
document.addEventListener("load", fit, true); // of a picture

/** @param {Ui} ui @param {Heading & Omit<Shown.ProjectorScene, "kind">} scene */
export function board(ui, scene) {
  const { words, spoken } = ui;
  const shown = scene.board;
  if (shown.kind === "table")
    return h("div", { key: "table", class: "rm-watching" }, slot("table"));
  queueMicrotask(fit);
  const hasCode = shown.kind !== "invite" && !scene.is_ended;
  return h(
    "div",
    { key: "board", class: "rm-board-frame" },
    h(
      "div",
      { key: shown.kind, class: "rm-board rm-fit", "data-board": shown.kind },
      h(
        "div",
        { class: "rm-board-top" },
        h("span", {}, scene.title),
        scene.is_paused && h("b", {}, words.pause),
        hasCode && h("span", {}, words.code, " ", h("b", {}, spoken.invite?.code)),
      ),
      scene.is_ended && shown.kind === "invite" ? waiting(words.board_ended) : content(ui, shown),
    ),
  );
}

/** @param {string | undefined} text */
const note = (text) => text && h("p", { class: "rm-fine" }, text);

/** @param {string} text @param {Drawing} [more] */
const waiting = (text, more) => h("div", { class: "rm-waiting" }, h("p", {}, text), more);

/** @param {string} markup */
const chart = (markup) => h("div", { key: "chart", class: "rm-chart", markup });

/** @param {Drawing[]} inside */
const paper = (...inside) => h("div", { key: "paper", class: "rm-paper rm-fit" }, inside);

/** @param {Ui} ui @param {Exclude<Shown.Board, Shown.TableBoard>} shown @returns {Drawing} */
function content(ui, shown) {
  const { words } = ui;
  const heading = h("h3", {}, words[`board_${shown.kind}`]);
  switch (shown.kind) {
    case "invite":
      return invitation(ui, shown);
    case "results":
      return results(ui, shown);
    case "question":
      return question(ui, shown);
    case "questions":
      return [heading, bars(shown.rows, shown.rows.length > LONG_LIST)];
    case "mistakes":
      return [heading, shown.rows.length ? mistakes(ui, shown) : waiting(words.no_mistakes)];
    case "reasons":
      if (!shown.rows.length) return [heading, waiting(words.none_quoted)];
      return quotes(words.board_reasons, shown.rows);
    case "real":
      return [
        heading,
        shown.chart ? [chart(shown.chart), note(words.about_real)] : waiting(words.no_real),
      ];
    case "tournament":
      return tournamentBoard(ui, shown);
  }
}

/** @param {Ui} ui @param {Shown.InviteBoard} shown */
function invitation({ words, spoken: { invite } }, shown) {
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
    note(shown.head_count),
    chips(shown.people),
  ];
}

/** @param {Ui} ui @param {Shown.ResultsBoard} shown */
function results({ words }, shown) {
  const { predictions, choices = [], trail, pooled, real, exact } = shown;
  const ask = h("h3", {}, written(shown.ask.text, shown.ask.html));
  if (!predictions && !trail) return [ask, waiting(shown.predicted, meter(shown.share_predicted))];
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
      { class: classes("rm-figures", { "rm-alone": !trail }) },
      predictions &&
        figure(
          [shown.predicted, shown.decided_again].filter(Boolean).join(" · "),
          chart(predictions),
          h("ul", { class: "rm-chips" }, votes),
        ),
      trail && figure(words.trail, chart(trail), note(shown.capped)),
    ),
    h(
      "div",
      { class: "rm-numbers" },
      trail && !pooled && h("p", {}, words.no_trials),
      pooled && share(pooled, pooled.label, "rm-pooled"),
      exact && number(words.exact, exact.text, "rm-exact"),
      real && share(real, `${words.board_real}: ${real.label}`, "rm-real"),
    ),
    shown.prose && h("div", { key: "prose", class: "rm-fine", markup: shown.prose }),
  ];
}

/** @param {string} label @param {string} text @param {string} look @param {Drawing} [detail] */
const number = (label, text, look, detail) =>
  h("p", { key: look, class: look }, h("span", {}, label), h("b", {}, h("bdi", {}, text)), detail);

/** @param {Shown.Share} estimate @param {string} label @param {string} look */
const share = ({ text, range, count }, label, look) =>
  number(label, text, look, h("span", {}, count, " · ", h("bdi", { dir: "ltr" }, range)));

/** @param {Ui} ui @param {Shown.QuestionBoard} shown */
function question({ words }, shown) {
  /** @param {Shown.Answer} answer */
  const tile = ({ text, count, is_to_this: isToThis }) =>
    h(
      "li",
      { class: classes("", { "rm-to-this": isToThis }) },
      h("bdi", {}, text),
      count > 1 && h("b", {}, count),
    );
  const groups = shown.groups.map(({ label, verdict, answers }) =>
    h(
      "section",
      { key: label, "data-verdict": verdict },
      h("h4", {}, label),
      h("ul", { class: "rm-tiles" }, answers.map(tile)),
    ),
  );
  const beside = {
    answers: groups.length
      ? h("div", { key: "wall", class: "rm-wall rm-fit" }, groups)
      : waiting(shown.answered),
    figure: h("div", { key: "figure", class: "rm-paper rm-figure rm-fit", markup: shown.figure }),
    arguments: bars(shown.arguments),
  };
  return [
    h(
      "h3",
      { class: "rm-split" },
      shown.title,
      groups.length > 0 && h("small", {}, shown.answered),
    ),
    h(
      "div",
      { class: "rm-halves" },
      paper(wording(shown.problem), shown.key && number(words.key, shown.key, "rm-key")),
      beside[shown.view],
    ),
    note(shown.note),
  ];
}

/** @param {Ui} ui @param {Shown.MistakesBoard} shown */
const mistakes = (ui, { rows, example }) =>
  h("div", { class: "rm-halves" }, bars(rows), example && paper(exampleOf(ui, example)));

/** @param {Ui} ui @param {Shown.Example} example */
export const exampleOf = ({ words }, { problem, answer }) => [
  wording(problem),
  h(
    "div",
    { class: "rm-slip" },
    h("span", {}, words.example),
    h("b", {}, h("bdi", {}, written(answer.text, answer.html))),
  ),
];

/** @param {Shown.Bar} row */
export const bar = ({ text, html, note: about, count, share: part }) => [
  h("strong", {}, written(text, html)),
  about && h("small", {}, about),
  h("div", { class: "rm-count-of" }, meter(part), h("span", {}, count)),
];

/** @param {Shown.Bar[]} rows */
function bars(rows, isLong = false) {
  const drawn = rows.map((row) =>
    h("li", { class: classes("", { "rm-marked": row.is_marked }) }, bar(row)),
  );
  return h("ul", { class: classes("rm-bars", { "rm-long": isLong }) }, drawn);
}

/** @param {string} title @param {Shown.Quote[]} rows */
function quotes(title, rows) {
  const ideas = new Set(rows.map(({ idea }) => idea));
  const drawn = rows.map(({ text, idea }) =>
    h("li", {}, h("p", { dir: "auto" }, text), ideas.size > 1 && note(idea)),
  );
  return [
    h("h3", { class: "rm-split" }, title, ideas.size === 1 && h("small", {}, rows[0].idea)),
    h("ul", { class: classes("rm-quotes", { "rm-long": rows.length > 4 }) }, drawn),
  ];
}
