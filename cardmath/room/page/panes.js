// @ts-check
// The tabs beside the teacher's grid: the board and its controls, mistakes, reasons and tables.
import { h } from "../shared/drawing/dom.js";
import { copyText } from "../shared/drawing/transfer.js";
import { bar, board, exampleOf } from "./board.js";
import { reach } from "./office.js";
import {
  button,
  grave,
  names,
  numbered,
  panel,
  project,
  seatingForm,
  toggle,
  typed,
} from "./parts.js";
import { tournamentControls } from "./tournament.js";

/** @import { Drawing } from "../shared/types.js" */
/** @import { QuestionBoard } from "../shared/scenes/room_board.js" */
/** @import { ClassConsole } from "../shared/scenes/room_console.js" */
/** @import { Console, Ui } from "./types.js" */

const USUAL_SEATS = 4;

/** @param {Ui} ui @param {Console} scene */
export function boardPane(ui, scene) {
  const { words } = ui;
  const { network, error } = ui.scenes.office ?? {};
  const pick = (/** @type {string} */ what) =>
    toggle(words[`board_${what}`], what === scene.showing, () => ui.send("room", "show", { what }));
  return [
    network?.can_choose &&
      !network.shared &&
      scene.showing === "invite" &&
      panel(words.network, reach(ui), h("p", { role: "alert" }, error)),
    board(ui, scene),
    h("div", { key: scene.showing, class: "rm-row" }, controls(ui, scene)),
    h("h2", {}, words.board),
    h("div", { class: "rm-row" }, ("steps" in scene ? scene.boards : ["invite"]).map(pick)),
    "steps" in scene && h("div", { class: "rm-row" }, questions(ui, scene)),
  ];
}

/** @param {Ui} ui @param {ClassConsole} scene */
function questions(ui, { steps, first, showing }) {
  return steps.map(({ short_title: title, exercises }, step) =>
    exercises.map(({ name, label }) => {
      const what = `question ${name}`;
      const text = numbered(first, step, `${title} ${label}`);
      return toggle(text, what === showing, () => ui.send("room", "show", { what }));
    }),
  );
}

/** @param {Ui} ui @param {Console} scene @returns {Drawing} */
function controls(ui, scene) {
  const { words } = ui;
  const shown = scene.board;
  if (shown.kind === "tournament") return tournamentControls(ui, shown);
  if (shown.kind === "question") return questionControls(ui, shown);
  if (shown.kind === "results" && "steps" in scene) {
    const stages = ["nothing", scene.has_prediction && "predictions", "trials", "exact"];
    return stages.map(
      (name, stage) =>
        name &&
        toggle(words[`reveal_${name}`], stage === scene.revealed, () =>
          ui.send("room", "reveal", { stage }),
        ),
    );
  }
  if (shown.kind !== "invite" || scene.is_ended) return null;
  const link = ui.spoken.invite?.link ?? "";
  const copy = async () => ui.change({ copied: String(await copyText(link, document.body)) });
  return [
    button(ui.local.copied === "true" ? words.copied : words.copy_link, copy),
    h("a", { href: link, target: "_blank", rel: "noopener", class: "rm-button" }, words.join_here),
  ];
}

/** @param {Ui} ui @param {QuestionBoard} shown */
function questionControls(ui, { exercise, key, view, views, is_sealed: isSealed, has_others }) {
  const { words } = ui;
  const send = (/** @type {object} */ what) => () =>
    ui.send("room", "spotlight", { exercise, ...what });
  return [
    !isSealed &&
      button(key ? words.hide_key : words.show_key, send({ on: !key }), { look: "rm-main" }),
    has_others && button(words.other_numbers, send({}), { key: "others" }),
    views.length > 1 &&
      views.map((each) => toggle(words[`view_${each}`], each === view, send({ view: each }))),
  ];
}

/** @param {Ui} ui @param {ClassConsole} scene */
export function mistakesPane(ui, { mistakes }) {
  const rows = mistakes.map((row) => {
    const { exercise, mistake, student } = row;
    return h(
      "li",
      { key: `${exercise} ${mistake}` },
      bar(row),
      h("small", {}, names(row.who)),
      row.example && exampleOf(ui, row.example),
      !row.is_sealed && project(ui, { what: "mistakes", exercise, mistake, student }),
    );
  });
  return cards(rows, ui.words.no_mistakes);
}

/** @param {Ui} ui @param {ClassConsole} scene */
export function reasonsPane(ui, { reasons }) {
  const rows = reasons.map(({ student, exercise, text, name, idea, is_quoted: isQuoted }) =>
    h(
      "li",
      { key: `${student} ${exercise}` },
      h("p", { dir: "auto" }, text),
      h("small", {}, typed(name), " · ", idea),
      toggle(ui.words.project, isQuoted, () =>
        ui.send("room", "quote", { student, exercise, text, on: !isQuoted }),
      ),
    ),
  );
  return cards(rows, ui.words.no_reasons);
}

/** @param {Ui} ui @param {Console} scene */
export function tablesPane(ui, scene) {
  const { words } = ui;
  const rows = scene.tables.map(({ what, title, people, state }) =>
    h(
      "li",
      { key: what },
      h("p", {}, h("strong", {}, title), " · ", state),
      h("small", {}, names(people)),
      project(ui, { what }),
    ),
  );
  const action = "steps" in scene ? words.seat_class : words.deal;
  const clear = () => ui.send("room", "clear_tables");
  return [
    seatingForm(ui, scene, { action, fewest: 2, usual: USUAL_SEATS }),
    rows.length > 0 && grave(words.clear_tables, words.sure_clear_tables, clear),
    cards(rows, ""),
  ];
}

/** @param {Drawing[]} rows @param {string} ifNone */
const cards = (rows, ifNone) =>
  rows.length ? h("ul", { class: "rm-cards" }, rows) : h("p", { class: "rm-fine" }, ifNone);
