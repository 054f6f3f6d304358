// @ts-check
// A drill: the felt, and the tally beside it.
import { button, control } from "../drawing/controls.js";
import { fill, h } from "../drawing/dom.js";
import { trialRun } from "../form/run.js";
import { FELTS } from "../games/registry.js";

/** @import { TallyRow } from "../scenes/activity_drill.js" */
/** @import { DrillState, Layout, Ui } from "./types.js" */

const BATCHES = [10, 100];

/** @param {Ui<DrillState>} ui @returns {Layout} */
export function drillLayout(ui) {
  const { state, words } = ui;
  const lesson = "how" in state ? state : null;
  const own = state.repeats ? fill(words.repeat, { action: state.repeats }) : words.try_first;
  const batches = BATCHES.map((times) => {
    const props = { key: times, class: "cm-button", "data-repeat": times };
    const press = state.repeats && (() => ui.send("repeat", { times }));
    return control(props, press, fill(words.times, { times }));
  });
  const hasRows = state.tally.length > 0;
  return {
    main: FELTS[state.game](ui, buttons(ui)),
    side: h(
      "div",
      { class: "cm-panel cm-tally" },
      lesson && h("div", { key: "prose", ...lesson.prose }),
      h("div", { key: "repeats", class: "cm-repeats" }, h("p", {}, lesson?.how ?? own), batches),
      hasRows && h("div", { key: "heading", class: "cm-heading" }, words.tally),
      state.tally.map(tallyRow),
      lesson && trialRun(lesson.run, state.game),
    ),
  };
}

/** @param {Ui<DrillState>} ui */
function buttons(ui) {
  const { state, words } = ui;
  if (state.is_decided) return button(words.next_deal, () => ui.send("deal"), "cm-strong");
  const trial = "trial" in state && state.trial;
  const props = { key: "trial", class: "cm-button cm-strong", "data-trial": "" };
  return trial && control(props, () => ui.send("play", { action: "" }), trial);
}

/** @param {TallyRow} row */
function tallyRow({ label, count, text, share }) {
  return h(
    "div",
    { key: label, class: "cm-trials" },
    h("bdi", { class: "cm-label" }, label),
    h("b", { dir: "ltr" }, count),
    h("div", { class: "cm-meter", style: `--share:${share}` }),
    h("span", { class: "cm-fine" }, text),
  );
}
