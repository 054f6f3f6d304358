// What stands around the felt of a table: its tools, its odds, the replay and the log.
import { note, offerNote } from "./banners.js";
import { calibrationChart, reviewChart } from "./charts.js";
import { button, control, tool } from "../drawing/controls.js";
import { fill, h } from "../drawing/dom.js";
import { FELTS } from "../games/registry.js";
import { hintPanel, logPanel, oddsPanel, panel } from "./odds.js";
import { practiseButton } from "./practice.js";
import { foulButton } from "./sheets.js";

export function tableLayout(ui) {
  const { state, words } = ui;
  const when = (allowed, type, details) => allowed && (() => ui.send(type, details));
  const rules = tool("book", words.rules, () => ui.open("rules"));
  return {
    tools: state.is_watching ? [rules] : [
      tool("bulb", words.hint, when(state.can_hint, "hint")),
      !state.is_strict && tool("undo", words.undo, when(state.can_undo, "undo")),
      tool("replay", words.replay, when(state.can_replay, "replay", state.replay ? { to: "close" } : {})),
      rules,
      tool("sliders", words.options, () => (state.is_strict || ui.send("saves"), ui.open("options"))),
      !state.is_strict && tool("plus", words.new_game, () => ((ui.form = structuredClone(state.setup)), ui.open("setup"))),
    ],
    notes: [
      offerNote(ui),
      state.repeat && note("repeat", state.repeat),
      state.rematch && note(state.rematch.same ? "same-deal" : "new-deal", state.rematch.text,
        !state.rematch.is_willing && button(words.agree, () => ui.send("again", { same: state.rematch.same }), "cm-strong"),
        button(state.rematch.is_willing ? words.cancel : words.not_yet, () => ui.send("again", { decline: true }))),
      state.replay?.is_former && note("former", words.next_has_begun,
        button(words.join_next, () => ui.send("replay", { to: "close" }), "cm-strong")),
    ],
    main: FELTS[state.game](ui, tableButtons(ui)),
    side: [
      state.replay && replayPanel(ui),
      hintPanel(ui),
      state.over && !state.replay ? endPanel(ui) : state.guess ? guessPanel(ui) : oddsPanel(ui),
      state.can_practise && !state.replay && h("div", { key: "practise" }, practiseButton(ui)),
      scoreLine(ui),
      logPanel(ui),
      foulButton(ui),
    ],
  };
}

function tableButtons(ui) {
  const { state, words } = ui;
  if (state.replay) return [];
  if (state.is_holding_look) return [button(words.done, () => ui.send("done"), "cm-strong")];
  if (state.over) {
    return [button(words.again, () => ui.send("again"), "cm-strong"), button(words.review, () => ui.send("replay"))];
  }
  if (state.is_away) return [button(words.come_back, () => ui.send("away", { is_away: false }), "cm-strong")];
  if (state.can_skip) return [button(words.skip, () => ui.send("skip"), "cm-strong")];
  // At a shared screen, a click on a card does not say whose hand it was.
  if (ui.local.unclaimed) {
    const claim = ([seat, name]) => button(name, () => ui.play(ui.local.unclaimed, seat), "cm-strong");
    return [state.racers.map(claim), button(words.cancel, () => ui.change({ unclaimed: null }))];
  }
  const isFresh = state.can_guide && !state.can_replay && !state.tip && state.options.timed;
  return [isFresh && button(words.guide, () => ui.send("guide"), "cm-quiet")];
}

function scoreLine({ state, words }) {
  if (state.score.every(([, wins]) => wins === "0")) return null;
  const entry = ([name, wins]) => h("span", {}, h("bdi", {}, name), " ", h("b", { dir: "ltr" }, wins));
  return panel("score", words.score, h("div", { class: "cm-wins" }, state.score.map(entry)));
}

function endPanel(ui) {
  const { state, words } = ui;
  return [
    !state.tip && panel("end", words.this_deal,
      state.seed && h("p", { key: "seed" }, fill(words.share_seed, { seed: state.seed })),
      button(words.same_deal, () => ui.send("again", { same: true }))),
    calibrationPanel(ui),
  ];
}

function calibrationPanel({ state, words }) {
  if (!state.calibration.points.length) return null;
  const chart = calibrationChart(state.calibration, words);
  return panel("calibration", words.your_guesses, chart, h("p", { class: "cm-fine" }, words.calibration_note));
}

function guessPanel(ui) {
  const { state, words, local } = ui;
  const percent = local.percent ?? 50;
  const slider = { type: "range", min: 0, max: 100, step: 5, value: percent, dir: "ltr", "aria-label": state.guess };
  return [
    panel("guess", words.odds_guess,
      h("p", { class: "cm-question" }, state.guess),
      h("input", { ...slider, oninput: (event) => ui.change({ percent: Number(event.target.value) }) }),
      control({ class: "cm-button cm-strong" }, () => ui.send("guess", { percent }), fill(words.guess, { percent })),
      h("p", { class: "cm-fine" }, words.guess_note)),
    calibrationPanel(ui),
  ];
}

function replayPanel(ui) {
  const { at, moves, review, seat, seats, can_play } = ui.state.replay;
  const { words } = ui;
  const go = (to) => () => ui.send("replay", { to });
  const step = (by) => () => ui.send("replay", { by });
  const person = ([number, name]) =>
    control({ key: number, class: "cm-button", "aria-pressed": String(number === seat) }, () => ui.send("replay", { seat: number }), name);
  const slider = { type: "range", min: 0, max: moves, value: at, "aria-label": words.replay };
  return panel("replay", review?.title ?? words.replay,
    seats.length > 0 && h("div", { key: "people", class: "cm-wrap" }, seats.map(person)),
    review && [reviewChart(review, at, moves, words), h("p", { key: "summary", class: "cm-fine" }, review.summary)],
    h("div", { key: "steps", class: "cm-stepper", dir: "ltr" },
      tool("left", words.back, at > 0 && step(-1)),
      h("input", { ...slider, onchange: (event) => go(Number(event.target.value))() }),
      tool("right", words.forward, at < moves && step(1))),
    review && h("p", { key: "note", role: "status" }, review.note),
    h("div", { key: "buttons", class: "cm-wrap" },
      review?.mistakes.length > 0 && button(words.next_mistake, go("mistake"), "cm-strong"),
      can_play && button(words.play_from_here, go("play")),
      button(words.close, go("close"))));
}
