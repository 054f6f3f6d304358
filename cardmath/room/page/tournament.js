// @ts-check
// A tournament: the leaders' race while it is played, and then its podium.
import { fill, h } from "../shared/drawing/dom.js";
import { button, typed } from "./parts.js";

/** @import { OwnPlace, Ranked, TournamentBoard } from "../shared/scenes/room_tournament.js" */
/** @import { Ui } from "./types.js" */

const LEADERS = 8;
const NAMES_ON_A_STEP = 6; // a larger tie is only counted there, so that nobody is favoured
const MOST_LISTED = 38;

/** @param {Ui} ui @param {TournamentBoard} shown */
export function tournamentBoard(ui, { title, done, rows, note }) {
  const heading = h("h3", {}, title);
  const words = h("p", { class: "rm-verdict" }, note);
  if (done !== null) return [heading, progress(title, done), words, race(rows)];
  if (!rows.length) return [heading, h("p", { class: "rm-to-come" }, note)];
  const named = steps(rows).flatMap((step) => (step.length > NAMES_ON_A_STEP ? [] : step));
  const others = rows.filter((row) => !named.includes(row));
  const final = h("div", { key: "final", class: "rm-final" }, podium(ui, rows), rest(ui, others));
  return [heading, final, words];
}

/** @param {Ui} ui @param {TournamentBoard} shown */
export function tournamentControls({ words, send }, { done, offers }) {
  if (done !== null) {
    return button(words.stop_tournament, () => send("room", "stop", { name: "tournament" }));
  }
  return offers.map(([game, label]) =>
    button(label, () => send("room", "tournament", { game }), { key: game, look: "rm-main" }),
  );
}

/** On a student's own page. @param {Ui} ui @param {OwnPlace} own */
export function ownPlace(ui, { title, done, lines, podium: rows }) {
  return h(
    "section",
    { key: "tournament", class: "rm-own-place" },
    h(
      "div",
      { "aria-live": done === null ? "polite" : "off" },
      h("h2", {}, title),
      done !== null && progress(title, done),
      lines.map((line) => h("p", {}, line)),
    ),
    rows.length > 0 && podium(ui, rows),
  );
}

/** @param {string} label @param {number} value */
const progress = (label, value) =>
  h("progress", { key: "progress", class: "rm-progress", value, "aria-label": label });

/** The rows keep their order in the page, so that each can slide to its place. @param {Ranked[]} rows */
function race(rows) {
  const lanes = rows.map(({ key, place, name, value, share }, lane) => {
    const style = `--lane:${Math.min(lane, LEADERS - 1)};--share:${value}`;
    const cells = [h("b", {}, place), h("span", {}, typed(name)), h("i"), h("b", {}, share)];
    return { key, drawn: h("li", { key, style, class: lane >= LEADERS && "rm-behind" }, cells) };
  });
  return h(
    "ul",
    { key: "race", class: "rm-race" },
    lanes.sort((one, other) => one.key - other.key).map((each) => each.drawn),
  );
}

/** The bots in each of the first three places. After a tie, a place may have none. @param {Ranked[]} rows */
const steps = (rows) => [1, 2, 3].map((place) => rows.filter((row) => row.place === place));

/** @param {Ui} ui @param {Ranked[]} rows */
function podium({ words }, rows) {
  const drawn = steps(rows).map(
    (step, index) =>
      step.length > 0 &&
      h(
        "li",
        { key: index, "data-place": index + 1, class: step.length > 1 && "rm-tied" },
        step.length > NAMES_ON_A_STEP
          ? h("p", {}, fill(words.many_bots, { count: step.length }))
          : step.map(({ name }) => h("strong", {}, typed(name))),
        h(
          "div",
          {},
          h("b", {}, index + 1),
          step.length > 1 && h("span", {}, words.tied),
          h("span", {}, h("bdi", { dir: "ltr" }, step[0].share, step[0].is_close && "*")),
        ),
      ),
  );
  return h("ol", { key: "podium", class: "rm-podium" }, drawn);
}

/** @param {Ui} ui @param {Ranked[]} rows */
function rest({ words }, rows) {
  if (!rows.length) return null;
  const listed = rows.length > MOST_LISTED ? rows.slice(0, MOST_LISTED - 1) : rows;
  const more = rows.length - listed.length;
  return h(
    "ol",
    { class: "rm-rest", "data-long": rows.length > MOST_LISTED / 2 && "" },
    listed.map(({ place, name, share, range, is_close: isClose }) =>
      h(
        "li",
        { title: range, class: isClose && "rm-close-behind" },
        h("b", {}, place),
        h("span", {}, typed(name)),
        h("bdi", { dir: "ltr" }, share, h("i", {}, isClose && "*")),
      ),
    ),
    more > 0 && h("li", {}, h("b"), fill(words.and_more, { count: more })),
  );
}
