// @ts-check
// A past mistake on the felt, as a puzzle.
import { button, control, tool } from "../drawing/controls.js";
import { h } from "../drawing/dom.js";
import { FELTS } from "../games/registry.js";
import { hintPanel, logPanel, oddsPanel, panel } from "./odds.js";

/** @import { Layout, PracticeState, Ui } from "./types.js" */

/** @param {Ui<PracticeState>} ui @returns {Layout} */
export function practiceLayout(ui) {
  const { state, words } = ui;
  const { people, heading, lines, is_answered, can_go_on } = state.practice;
  /** @param {object} details */
  const press = (details) => () => ui.send("practise", details);
  const choices = people.map(([seat, name, isChosen]) => {
    const props = { key: seat, class: "cm-button", "aria-pressed": String(isChosen) };
    return control(props, press({ seat }), name);
  });
  const chooser = choices.length > 0 && h("div", { key: "who", class: "cm-chooser" }, choices);
  const seat = people.find(([, , isChosen]) => isChosen)?.[0];
  const next = button(words.next_puzzle, press({ to: "next" }), is_answered ? "cm-strong" : "");
  const goOn = can_go_on && button(words.go_on_practising, press({ seat }), "cm-strong");
  const story = lines.map((line) => h("p", {}, line));
  const puzzle = () => [
    heading && panel("puzzle", words.practise, story),
    hintPanel(ui),
    oddsPanel(ui),
  ];
  return {
    title: heading ?? words.practise,
    tools: [
      tool("book", words.rules, () => ui.open("rules")),
      tool("cross", words.back_to_game, press({ to: "close" })),
    ],
    main: FELTS[state.game](ui, heading ? next : [goOn, chooser]),
    tabs: heading
      ? [
          { name: "odds", label: words.tab_puzzle, picture: "chart", draw: puzzle },
          { name: "log", label: words.tab_log, picture: "list", draw: () => logPanel(ui) },
        ]
      : [],
  };
}
