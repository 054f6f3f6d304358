// @ts-check
// What stands around the felt of a game: its tools, its notes, its buttons and its panels.
import { button, control, tool } from "../drawing/controls.js";
import { fill, h } from "../drawing/dom.js";
import { FELTS } from "../games/registry.js";
import { closableNote, note, offerNote } from "./banners.js";
import { hintPanel, logPanel, oddsPanel, panel } from "./odds.js";
import { replayPanel, stepper } from "./replay.js";
import { foulButton } from "./sheets.js";

/** @import { Layout, Tab, TableState, Ui } from "./types.js" */
/** @typedef {Ui<TableState>} TableUi */

/** @param {TableUi} ui @returns {Layout} */
export function tableLayout(ui) {
  const log = () => [logPanel(ui), foulButton(ui)];
  return {
    tools: tools(ui),
    notes: notes(ui),
    main: FELTS[ui.state.game](ui, buttons(ui)),
    tabs: [oddsTab(ui), { name: "log", label: ui.words.tab_log, picture: "list", draw: log }],
  };
}

/** @param {TableUi} ui */
function tools(ui) {
  const { state, words } = ui;
  const rules = tool("book", words.rules, () => ui.open("rules"));
  if (state.is_watching) return rules;
  const toggleReplay = () => ui.send("replay", state.replay ? { to: "close" } : {});
  function askCoach() {
    ui.send("hint");
    if (!ui.isWide) ui.openTab("odds");
  }
  function openOptions() {
    if (!state.is_strict) ui.send("saves");
    ui.open("options");
  }
  function openSetup() {
    ui.form = structuredClone(state.setup ?? undefined);
    ui.open("setup");
  }
  return [
    tool("bulb", words.hint, state.can_hint && askCoach),
    !state.is_strict && tool("undo", words.undo, state.can_undo && (() => ui.send("undo"))),
    state.replay
      ? tool("cross", words.back_to_game, toggleReplay)
      : tool("replay", words.replay, state.can_replay && toggleReplay),
    rules,
    tool("sliders", words.options, openOptions),
    !state.is_strict && tool("plus", words.new_game, Boolean(state.setup) && openSetup),
  ];
}

/** @param {TableUi} ui */
function notes(ui) {
  const { state, words } = ui;
  const { rematch } = state;
  const agree = () => ui.send("again", { same: rematch?.same });
  const decline = () => ui.send("again", { decline: true });
  const join = () => ui.send("replay", { to: "close" });
  return [
    offerNote(ui),
    rematch &&
      note(
        rematch.same ? "same-deal" : "new-deal",
        rematch.text,
        !rematch.is_willing && button(words.agree, agree, "cm-strong"),
        button(rematch.is_willing ? words.cancel : words.not_yet, decline),
      ),
    state.replay?.is_former &&
      note("former", words.next_has_begun, button(words.join_next, join, "cm-strong")),
    closableNote(ui, "repeat", state.repeat),
  ];
}

/** The buttons that are the table's, and not the game's. @param {TableUi} ui */
function buttons(ui) {
  const { state, words } = ui;
  /** @param {string} label @param {string} type @param {object} [details] */
  const strong = (label, type, details) => button(label, () => ui.send(type, details), "cm-strong");
  if (state.replay) return !ui.isWide && stepper(ui, state.replay);
  if (state.is_holding_look) return strong(words.done, "done");
  if (state.over)
    return [strong(words.again, "again"), button(words.review, () => ui.send("replay"))];
  if (state.is_away) return strong(words.come_back, "away", { is_away: false });
  if (state.can_skip) return strong(words.skip, "skip");
  if (ui.local.unclaimed) return whoSticks(ui, ui.local.unclaimed);
  const isFresh = state.can_guide && !state.can_replay && !state.tip && state.options.timed;
  return isFresh && button(words.guide, () => ui.send("guide"), "cm-quiet");
}

/** At a shared screen, a tap on a card does not say whose hand it was.
 * @param {TableUi} ui @param {string} action */
function whoSticks(ui, action) {
  const people = ui.state.racers.map(([seat, name]) =>
    control({ key: seat, class: "cm-button cm-strong" }, () => ui.play(action, seat), name),
  );
  return [
    h("div", { key: "who", class: "cm-chooser" }, h("strong", {}, ui.words.who_sticks), people),
    button(ui.words.cancel, () => ui.change({ unclaimed: null })),
  ];
}

/** @param {TableUi} ui @returns {Tab} */
function oddsTab(ui) {
  const { state, words } = ui;
  /** @param {string} label @param {Tab["draw"]} main @returns {Tab} */
  const tab = (label, main) => ({
    name: "odds",
    label,
    picture: "chart",
    isCalling: Boolean(state.guess),
    draw: () => [hintPanel(ui), main(), !ui.moments.isCounting && scorePanel(ui)],
  });
  const { replay, guess } = state;
  const practise = () =>
    state.can_practise &&
    h(
      "div",
      { key: "practise" },
      button(words.practise, () => ui.send("practise")),
    );
  if (replay) return tab(words.review, () => [replayPanel(ui, replay), oddsPanel(ui)]);
  if (state.over) return tab(words.tab_results, () => [endPanel(ui), practise()]);
  if (guess) return tab(words.odds_guess, () => [guessPanel(ui, guess), practise()]);
  const why = state.options.odds === "hide" ? words.odds_are_hidden : words.no_odds;
  const none = !state.is_watching && h("p", { key: "none", class: "cm-fine" }, why);
  return tab(words.odds, () => [oddsPanel(ui) || none, practise()]);
}

/** @param {TableUi} ui */
function scorePanel({ state, words }) {
  if (state.score.every(([, wins]) => wins === "0")) return null;
  const entries = state.score.map(([name, wins]) =>
    h("span", {}, h("bdi", {}, name), " ", h("b", { dir: "ltr" }, wins)),
  );
  return panel("score", words.score, h("div", { class: "cm-wins" }, entries));
}

/** @param {TableUi} ui */
function endPanel(ui) {
  const { seed, tip } = ui.state;
  const sharing = seed && h("p", { key: "seed" }, fill(ui.words.share_seed, { seed }));
  const again = button(ui.words.same_deal, () => ui.send("again", { same: true }));
  return [!tip && panel("end", ui.words.this_deal, sharing, again), calibrationPanel(ui)];
}

/** @param {TableUi} ui */
function calibrationPanel({ state, words }) {
  if (!state.calibration.chart) return null;
  const chart = h("div", { key: "chart", markup: state.calibration.chart });
  const fine = h("p", { class: "cm-fine" }, words.calibration_note);
  return panel("calibration", words.your_guesses, chart, fine);
}

/** @param {TableUi} ui @param {string} question */
function guessPanel(ui, question) {
  const { words } = ui;
  const percent = ui.local.percent ?? 50;
  /** @param {{ currentTarget: HTMLInputElement }} event */
  const oninput = (event) => ui.change({ percent: Number(event.currentTarget.value) });
  const slider = { type: "range", min: 0, max: 100, step: 5, value: percent, dir: "ltr", oninput };
  const say = () => ui.send("guess", { percent });
  const asking = panel(
    "guess",
    words.odds_guess,
    h("p", { class: "cm-question" }, question),
    h("input", { ...slider, "aria-label": question }),
    control({ class: "cm-button cm-strong" }, say, fill(words.guess, { percent })),
    h("p", { class: "cm-fine" }, words.guess_note),
  );
  return [asking, calibrationPanel(ui)];
}
