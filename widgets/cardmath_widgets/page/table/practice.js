// @ts-check
// A past mistake on the felt, as a puzzle.
import { button, control, tool } from "../drawing/controls.js";
import { h } from "../drawing/dom.js";
import { FELTS } from "../games/registry.js";
import { note } from "./banners.js";
import { hintPanel, logPanel, oddsPanel, panel } from "./odds.js";

/** @import { Layout, PracticePanel, Ui } from "./types.js" */

/** @param {Ui} ui */
export const practiseButton = (ui) => button(ui.words.practise, () => ui.send("practise"));

/** @param {Ui} ui @returns {Layout} */
export function practiceLayout(ui) {
  const { state, words } = ui;
  const practice = /** @type {PracticePanel} */ (state.practice);
  const { people, heading, lines = [], is_answered, can_go_on } = practice;
  /** @param {object} details */
  const press = (details) => () => ui.send("practise", details);
  const person = people.map(([seat, name, isChosen]) => {
    const props = { key: seat, class: "cm-button", "aria-pressed": String(isChosen) };
    return control(props, press({ seat }), name);
  });
  const seat = people.find(([, , isChosen]) => isChosen)?.[0];
  const next = button(words.next_puzzle, press({ to: "next" }), is_answered ? "cm-strong" : "");
  const back = button(words.back_to_game, press({ to: "close" }));
  const goOn = can_go_on && button(words.go_on_practising, press({ seat }), "cm-strong");
  const story = lines.map((line) => h("p", {}, line));
  return {
    tools: tool("book", words.rules, () => ui.open("rules")),
    notes: note("practice", heading ?? words.practise, back),
    main: FELTS[state.game](ui, heading ? next : [goOn, person]),
    side: [
      heading && panel("puzzle", words.practise, story),
      hintPanel(ui),
      oddsPanel(ui),
      heading && logPanel(ui),
    ],
  };
}
