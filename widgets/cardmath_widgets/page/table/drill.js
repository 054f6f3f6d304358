// A drill: the felt, and the tally beside it.
import { button, control } from "../drawing/controls.js";
import { fill, h } from "../drawing/dom.js";
import { FACES, FELTS } from "../games/registry.js";
import { panel } from "./odds.js";

export function drillLayout(ui) {
  const { state, words } = ui;
  const repeat = (times) =>
    control({ key: times, class: "cm-button", "data-repeat": times },
      state.repeats && (() => ui.send("repeat", { times })), fill(words.times, { times }));
  const row = ({ label, count, text, share }) =>
    h("div", { key: label, class: "cm-trials" },
      h("div", { class: "cm-option" }, h("bdi", { class: "cm-question" }, label), h("b", { dir: "ltr" }, count)),
      h("div", { class: "cm-meter", style: `--share:${share}` }),
      h("span", { class: "cm-fine" }, text));
  const how = state.how ?? (state.repeats ? fill(words.repeat, { action: state.repeats }) : words.try_first);
  const face = (card) => h("span", { role: "img", "aria-label": card.label }, FACES[state.game](card));
  const trial = state.trial && control({ key: "trial", class: "cm-button cm-strong", "data-trial": "" }, () => ui.send("play", { action: "" }), state.trial);
  const turned = state.turned?.length > 0 && h("div", { key: "turned", class: "cm-turned-over" },
    h("span", {}, words.turned_over), h("div", { class: "cm-turned", dir: "ltr" }, state.turned.map(face)));
  return {
    main: FELTS[state.game](ui, state.is_decided ? [turned, button(words.next_deal, () => ui.send("deal"), "cm-strong")] : trial),
    side: [panel("tally", words.tally, state.tally.map(row), state.prose && h("div", { key: "prose", ...state.prose }), h("p", { key: "how" }, how),
      h("div", { key: "repeats", class: "cm-wrap" }, [10, 100].map(repeat)))],
  };
}
